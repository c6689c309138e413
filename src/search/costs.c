// What doors, areas and links add to the search.
//
// Where the cost changes, the cheapest path bends as light refracts. The crossing point is chosen as A* passes the
// portal, and the funnel is held to that point, so that straightening cannot trade cheap ground for dear.
#include "nav/ledges.h"
#include "search/astar.h"

// The cost of passing a shut door, in cells. It is more than any detour, and little enough to leave a float some
// digits.
#define DOOR_COST 2e5

enum {
    CROSSING_STEPS = 16,
    STRETCH_CELLS = 6,
    MAX_ENCLOSED_REGIONS = 256,
};

void wend__astar_begin_overlay(SearchState* astar) {
    WEND_ASSERT(astar->has_overlay);
    const Live* live = astar->grid->live;
    astar->aim = astar->goal.at;
    astar->door_cost = DOOR_COST;
    astar->goal_door = region_cost(astar->grid, &astar->rules, astar->goal.region).door;
    astar->shortcut_count = navgrid_has_changed(astar->grid) ? live->shortcut_count : 0;
    double nearest = astar->shortcut_count <= MAX_SHORTCUTS ? INFINITY : 0;
    for (uint32_t i = 0; i < min_u(astar->shortcut_count, MAX_SHORTCUTS); i++) {
        nearest = min_d(nearest, vec2_distance(live->link_edges.items[live->shortcuts[i]].to.at, astar->goal.at));
    }
    astar->after_shortcut = astar->shortcut_count > 0 ? live->cheapest_shortcut + nearest : INFINITY;
    astar->unreachable |= region_cost(astar->grid, &astar->rules, astar->goal.region).banned &&
                          !region_cost(astar->grid, &astar->rules, astar->start.region).banned;
}

static double crossing_cost(const PathLabel* label, double share, Range costs, Vec2 goal) {
    const Vec2 point = vec2_lerp(label->entry.left, label->entry.right, share);
    return costs.low * funnel_distance_to(label->funnel, point) + costs.high * vec2_distance(point, goal);
}

// Finds the cheapest point at which to cross a portal, by ternary search. `costs.low` is the cost before the portal,
// and `costs.high` the cost after it.
static Vec2 label_best_crossing(const PathLabel* label, Range costs, Vec2 goal) {
    Range shares = {0, 1};
    for (uint32_t i = 0; i < CROSSING_STEPS; i++) {
        const double third = (shares.high - shares.low) / 3;
        if (crossing_cost(label, shares.low + third, costs, goal) <
            crossing_cost(label, shares.high - third, costs, goal)) {
            shares.high -= third;
        } else {
            shares.low += third;
        }
    }
    return vec2_lerp(label->entry.left, label->entry.right, (shares.low + shares.high) / 2);
}

static bool label_enter(PathLabel* label, const SearchState* astar, TravelCost from, TravelCost travel) {
    if (travel.door != NO_INDEX && astar->rules.doors == DOORS_LAST_RESORT) {
        if (travel.door != from.door && travel.door != astar->goal_door && !travel.waits && astar->door_cost > 0) {
            label->cost_so_far += label->past_door ? astar->door_cost : 0;
            label->past_door = true;
        }
        travel.door = NO_INDEX;
    }
    return travel_is_allowed(travel, from);
}

static bool label_take_link_edge(PathLabel* label, const SearchState* astar, const LinkEdge* edge) {
    const wend_navgrid* grid = astar->grid;
    const TravelCost before = region_cost(grid, &astar->rules, label->region);
    const TravelCost during = wend__link_edge_cost(grid, &astar->rules, edge);
    label->cost_so_far +=
        before.cost * funnel_distance_to(label->funnel, edge->from.at) + during.cost * edge->cost / grid->cell;
    label->funnel = (Funnel){edge->to.at, edge->to.at, edge->to.at, 0};
    label->entry = (CorridorStep){edge->to.region, edge->to.at, edge->to.at, NULL, 0};
    label->region = edge->to.region;
    return !during.banned && label_enter(label, astar, before, during) &&
           label_enter(label, astar, before, region_cost(grid, &astar->rules, label->region));
}

bool wend__label_add_cost(PathLabel* label, const SearchState* astar, const Portal* portal) {
    if (portal->is_link) {
        return label_take_link_edge(label, astar, (const LinkEdge*)portal);
    }
    const TravelCost before = region_cost(astar->grid, &astar->rules, label->entry.region);
    const TravelCost after = region_cost(astar->grid, &astar->rules, label->region);
    if (before.cost != after.cost) {
        const Vec2 point = label_best_crossing(label, (Range){before.cost, after.cost}, astar->aim);
        label->cost_so_far += before.cost * funnel_distance_to(label->funnel, point);
        label->funnel = (Funnel){point, point, point, 0};
    }
    return label_enter(label, astar, before, after);
}

uint8_t wend__label_stretch(const PathLabel* label, const SearchState* astar, const Portal* portal) {
    if (portal->is_link || region_cost(astar->grid, &astar->rules, label->region).cost == 1) {
        return 0;
    }
    const CorridorStep step = corridor_step_through(astar->grid, label->region, portal);
    return (uint8_t)(vec2_project(step.left, step.right, label->funnel.apex) * vec2_distance(step.left, step.right) /
                     STRETCH_CELLS);
}

double wend__label_arrival_cost(const PathLabel* label, const SearchState* astar) {
    return label->cost_so_far + region_cost(astar->grid, &astar->rules, label->region).cost *
                                    funnel_distance_to(label->funnel, astar->goal.at);
}

static double label_distance_to_portal(const PathLabel* label) {
    const CorridorStep* entry = &label->entry;
    const Vec2 apex = label->funnel.apex;
    const Vec2 nearest = vec2_lerp(entry->left, entry->right, vec2_project(entry->left, entry->right, apex));
    return label->funnel.distance + vec2_distance(apex, nearest);
}

// The least cost from where a label's funnel begins to the goal by any shortcut link, if no ground were dear.
static double label_least_by_shortcut(const PathLabel* label, const SearchState* astar, double to_portal) {
    double least = astar->shortcut_count <= MAX_SHORTCUTS ? INFINITY : to_portal;
    const Live* live = astar->grid->live;
    for (uint32_t i = 0; i < astar->shortcut_count && astar->shortcut_count <= MAX_SHORTCUTS; i++) {
        const Vec2 start = live->link_edges.items[live->shortcuts[i]].from.at;
        least = min_d(least, funnel_estimate(label->funnel, label->entry.left, label->entry.right, start));
    }
    return least + astar->after_shortcut;
}

double wend__label_shortcut_estimate(const PathLabel* label, const SearchState* astar) {
    const double cost = region_cost(astar->grid, &astar->rules, label->region).cost;
    const double to_portal = label_distance_to_portal(label);
    return label->cost_so_far + label_least_by_shortcut(label, astar, to_portal) + (cost - 1) * to_portal;
}

float wend__label_estimate(const PathLabel* label, const SearchState* astar) {
    const double cost = region_cost(astar->grid, &astar->rules, label->region).cost;
    const double plain = funnel_estimate(label->funnel, label->entry.left, label->entry.right, astar->goal.at);
    const double on_foot = cost == 1 || region_ref_equal(label->region, astar->goal.region)
                               ? label->cost_so_far + cost * plain
                               : label->cost_so_far + plain + (cost - 1) * label_distance_to_portal(label);
    return (float)(astar->shortcut_count == 0 ? on_foot : min_d(on_foot, wend__label_shortcut_estimate(label, astar)));
}

// The regions from which the goal can be reached, as far as they have been found.
typedef struct Enclosed {
    RegionRef regions[MAX_ENCLOSED_REGIONS];
    uint32_t count;
    Enclosure enclosure;
} Enclosed;

static void enclosed_add(Enclosed* enclosed, const SearchState* astar, RegionRef ref) {
    const TravelCost travel = region_cost(astar->grid, &astar->rules, ref);
    if (travel.door != NO_INDEX && enclosed->enclosure == ENCLOSURE_WALLS) {
        enclosed->enclosure = ENCLOSURE_DOORS;
    }
    if (!travel_is_allowed(travel, region_cost(astar->grid, &astar->rules, astar->start.region))) {
        return;
    }
    for (uint32_t i = enclosed->count; i > 0; i--) {
        if (region_ref_equal(enclosed->regions[i - 1], ref)) {
            return;
        }
    }
    if (enclosed->count == MAX_ENCLOSED_REGIONS) {
        enclosed->enclosure = ENCLOSURE_NONE;
    } else {
        enclosed->regions[enclosed->count++] = ref;
    }
}

static void enclosed_add_ledges(Enclosed* enclosed, const SearchState* astar, RegionRef landing) {
    const wend_navgrid* grid = astar->grid;
    const TileSpan span = tile_ledge_span(&grid->tiles.items[landing.tile]);
    for (uint32_t place = 0; place < span.width * span.depth; place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        for (uint32_t i = 0; index != NO_INDEX && i < grid->tiles.items[index].ledges.count; i++) {
            const LinkEdge* ledge = &grid->tiles.items[index].ledges.items[i];
            if (region_ref_equal(ledge->to.region, landing)) {
                enclosed_add(enclosed, astar, ledge->from.region);
            }
        }
    }
}

Enclosure wend__astar_find_enclosure(const SearchState* astar) {
    const wend_navgrid* grid = astar->grid;
    Enclosed enclosed = {{astar->goal.region}, 1, ENCLOSURE_WALLS};
    for (uint32_t next = 0; next < enclosed.count && enclosed.enclosure != ENCLOSURE_NONE; next++) {
        const RegionRef ref = enclosed.regions[next];
        if (region_ref_equal(ref, astar->start.region) || navgrid_note(grid, ref.tile)->landings != 0 ||
            (level_is_streamed(grid->level) && wend__region_awaited_sector(grid, ref) != NO_INDEX)) {
            return ENCLOSURE_NONE;
        }
        const Region* region = navgrid_region(grid, ref);
        for (uint32_t i = 0; i < region->portal_count; i++) {
            enclosed_add(&enclosed, astar,
                         portal_target(&grid->tiles.items[ref.tile].portals.items[region->first_portal + i]));
        }
        if (navgrid_has_ledges(grid)) {
            enclosed_add_ledges(&enclosed, astar, ref);
        }
    }
    return enclosed.enclosure;
}
