// Who may go where on a live navgrid, and at what cost.
#ifndef WEND_NAV_FILTER_H
#define WEND_NAV_FILTER_H

#include "nav/live.h"

// Of a metre where the walker is banned, so that one who finds itself there leaves by the shortest way.
#define BANNED_COST 64.0

typedef enum DoorRule {
    DOORS_BAR,
    DOORS_IGNORED,
    DOORS_LAST_RESORT, // a search goes through a shut door if it is one to wait at, or if there is no other way
} DoorRule;

// All zero is a walker without a filter.
typedef struct Rules {
    uint32_t filter; // in the overlay's, plus one
    DoorRule doors;
    bool halts;      // a path or a walk ends before a shut door or a stale tile
    bool as_begun;   // doors are as they were before they `flipped`
    bool partial;    // a search that fails gives the way to the nearest place instead
    bool keeps_cost; // a straight walk ends before dearer ground
} Rules;

// What a zone means to one walker.
typedef struct TravelCost {
    double cost;   // of a metre
    uint32_t door; // among the props: one that is shut, or NO_INDEX
    bool waits;    // it is to be waited at
    bool banned;
} TravelCost;

// `zone` may be null.
static inline TravelCost zone_cost(const wend_navgrid* grid, const Rules* rules, const Zone* zone) {
    TravelCost travel = {.cost = 1, .door = NO_INDEX};
    const uint32_t area = zone != NULL ? zone->area : 0;
    if (rules->filter != 0) {
        const Filter* filter = &grid->live->overlay->filters.items[rules->filter - 1];
        travel.banned = (filter->banned >> area & 1U) != 0;
        travel.cost = travel.banned ? BANNED_COST : filter->costs[area];
        travel.waits = filter->waits;
    }
    bool all_wait = true;
    for (uint32_t i = 0; zone != NULL && i < zone->door_count && rules->doors != DOORS_IGNORED; i++) {
        const Prop* door = &grid->live->overlay->props.items.items[zone->doors[i]];
        if (door->is_door && door->shut != (rules->as_begun && door->flipped)) {
            travel.door = zone->doors[i];
            all_wait &= door->waits;
        }
    }
    travel.waits |= all_wait;
    return travel;
}

static inline TravelCost region_cost(const wend_navgrid* grid, const Rules* rules, RegionRef ref) {
    return zone_cost(grid, rules, navgrid_zone(grid, ref));
}

// A ban stops only those who are not yet within one.
static inline bool travel_is_allowed(TravelCost travel, TravelCost from) {
    return travel.door == NO_INDEX && (!travel.banned || from.banned);
}

#endif
