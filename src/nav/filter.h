// Who may go where on a live navgrid, and at what cost.
#ifndef WEND_NAV_FILTER_H
#define WEND_NAV_FILTER_H

#include "nav/live.h"

// The cost of a metre in a banned area. It is finite, so that an NPC that is already there leaves by the shortest way.
#define BANNED_COST 64.0

// The speed, in metres a second, at which the time to open a door is turned into a cost.
#define OPENING_SPEED 1.4

typedef enum DoorRule {
    DOORS_BAR, // a shut door is a wall
    DOORS_IGNORED,
    DOORS_LAST_RESORT, // a search goes through a shut door if it is one to wait at, or if there is no other way
} DoorRule;

// The options of a search or a raycast, like Detour's query filter. All zero is no filter, with shut doors as walls.
typedef struct Rules {
    uint32_t filter; // index in the overlay's `filters`, plus one; 0 for none
    DoorRule doors;
    bool halts;      // a path or a raycast ends before a shut door or a stale tile
    bool as_begun;   // doors count as they stood when the sliced search began; see Prop.flipped
    bool partial;    // a search that fails gives the way to the nearest place instead
    bool keeps_cost; // a raycast ends before ground that costs more
    float horizon;   // metres after which a search may end a path that it knows to lead on to the goal; 0 for none
} Rules;

// Whether a handle is null, or is of a filter of the navgrid's world.
static inline bool navgrid_has_filter(const wend_navgrid* grid, wend_filter filter) {
    return filter.id <= (grid->live != NULL ? grid->live->overlay->filters.count : 0);
}

// What a zone costs under some rules, and whether it may be entered.
typedef struct TravelCost {
    double cost;   // of a metre
    uint32_t door; // the prop slot of a shut door that bars the zone, or NO_INDEX
    bool waits;    // the NPC waits at that door for it to open
    bool banned;
} TravelCost;

// `zone` may be null.
static inline TravelCost zone_cost(const wend_navgrid* grid, const Rules* rules, const Zone* zone) {
    TravelCost travel = {.cost = 1, .door = NO_INDEX};
    const uint32_t area = zone != NULL ? zone->area : 0;
    if (rules->filter != 0) {
        WEND_ASSERT(grid->live != NULL && rules->filter <= grid->live->overlay->filters.count);
        WEND_ASSERT(area < WEND_AREA_KINDS);
        const Filter* filter = &grid->live->overlay->filters.items[rules->filter - 1];
        travel.banned = (filter->banned >> area & 1U) != 0;
        travel.cost = travel.banned ? BANNED_COST : filter->costs[area];
        travel.waits = filter->waits;
    }
    bool all_wait = true;
    float seconds = 0;
    for (uint32_t i = 0; zone != NULL && i < zone->door_count; i++) {
        WEND_ASSERT(zone->doors[i] < grid->live->overlay->props.items.count);
        const Prop* door = &grid->live->overlay->props.items.items[zone->doors[i]];
        if (door->kind != PROP_DOOR || door->shut == (rules->as_begun && door->flipped)) {
            continue;
        }
        if (prop_opens_for(door, rules->filter)) {
            seconds = max_f(seconds, door->openers.seconds);
        } else if (rules->doors != DOORS_IGNORED) {
            travel.door = zone->doors[i];
            all_wait &= door->waits;
        }
    }
    if (seconds > 0) { // spread over the door's zone, which is about a body's width and two cells deep
        travel.cost += seconds * OPENING_SPEED / (2 * (grid->metrics.radius + grid->cell));
    }
    travel.waits |= all_wait;
    return travel;
}

static inline TravelCost region_cost(const wend_navgrid* grid, const Rules* rules, RegionRef ref) {
    return zone_cost(grid, rules, navgrid_zone(grid, ref));
}

// Adds the doors that an arc goes through to a zone. False if they are too many.
bool wend__link_arc_find_doors(const LinkArc* arc, const Live* live, Zone* zone);

// What a link edge costs for each metre of its `cost`. If that is `banned`, no NPC may take it.
TravelCost wend__link_edge_cost(const wend_navgrid* grid, const Rules* rules, const LinkEdge* edge);

// Whether a move from one zone into another is allowed. A ban does not stop an NPC that is already on banned ground.
static inline bool travel_is_allowed(TravelCost travel, TravelCost from) {
    return travel.door == NO_INDEX && (!travel.banned || from.banned);
}

#endif
