// What doors, areas and links add to the search.
//
// Where the cost changes, a way bends as light does. The point at which it crosses is chosen there and then, and the
// taut line is held to it, so that straightening cannot trade cheap ground for dear.
#include "search/astar.h"

// Cells. More than any way round, and little enough to leave a float some digits.
#define DOOR_TOLL 2e5

enum {
    CROSSING_STEPS = 16,
    MAX_ENCLOSED_REGIONS = 256,
};

static const wend_link_def* hop_link(const Live* live, const Hop* hop) {
    return &live->overlay->links.items[(hop - live->hops.items) / 2];
}

void wend__quest_begin_tolled(Quest* quest) {
    const Live* live = quest->grid->live;
    quest->aim = quest->goal.at;
    quest->door_toll = DOOR_TOLL;
    quest->goal_door = region_toll(quest->grid, &quest->rules, quest->goal.region).door;
    double nearest = live->shortcut_count <= MAX_SHORTCUTS ? INFINITY : 0;
    for (uint32_t i = 0; i < min_u(live->shortcut_count, MAX_SHORTCUTS); i++) {
        nearest = min_d(nearest, plan_distance(live->hops.items[live->shortcuts[i]].to.at, quest->goal.at));
    }
    quest->after_shortcut = live->cheapest_shortcut + nearest;
    quest->sealed |= region_toll(quest->grid, &quest->rules, quest->goal.region).banned &&
                     !region_toll(quest->grid, &quest->rules, quest->start.region).banned;
}

// The length of the taut line to a point beyond the portal that a view is of.
static double view_distance_to(View view, Plan point) {
    if (plan_side(view.root, view.left, point) > 0) {
        view_bend_at(&view, view.left);
    } else if (plan_side(view.root, view.right, point) < 0) {
        view_bend_at(&view, view.right);
    }
    return view.distance + plan_distance(view.root, point);
}

static double crossing_cost(const Way* way, double share, Range costs, Plan goal) {
    const Plan point = plan_lerp(way->entry.left, way->entry.right, share);
    return costs.low * view_distance_to(way->view, point) + costs.high * plan_distance(point, goal);
}

// A search by thirds. `costs` are those before and after.
static Plan way_best_crossing(const Way* way, Range costs, Plan goal) {
    Range shares = {0, 1};
    for (uint32_t i = 0; i < CROSSING_STEPS; i++) {
        const double third = (shares.high - shares.low) / 3;
        if (crossing_cost(way, shares.low + third, costs, goal) <
            crossing_cost(way, shares.high - third, costs, goal)) {
            shares.high -= third;
        } else {
            shares.low += third;
        }
    }
    return plan_lerp(way->entry.left, way->entry.right, (shares.low + shares.high) / 2);
}

static bool way_enter(Way* way, const Quest* quest, Toll from, Toll toll) {
    if (toll.door != NO_INDEX && quest->rules.doors == DOORS_LAST_RESORT) {
        way->paid += toll.door != from.door && toll.door != quest->goal_door && !toll.waits ? quest->door_toll : 0;
        toll.door = NO_INDEX;
    }
    return toll_admits(toll, from);
}

static bool way_take_hop(Way* way, const Quest* quest, const Hop* hop) {
    const wend_navgrid* grid = quest->grid;
    const Toll before = region_toll(grid, &quest->rules, way->region);
    const Toll during = zone_toll(grid, &quest->rules, &hop->zone);
    way->paid += before.cost * view_distance_to(way->view, hop->from.at) +
                 during.cost * hop_link(grid->live, hop)->cost / grid->cell;
    way->view = (View){hop->to.at, hop->to.at, hop->to.at, 0};
    way->entry = (Passage){hop->to.region, hop->to.at, hop->to.at, NULL};
    way->region = hop->to.region;
    return !during.banned && way_enter(way, quest, before, during) &&
           way_enter(way, quest, before, region_toll(grid, &quest->rules, way->region));
}

bool wend__way_pay(Way* way, const Quest* quest, const Portal* portal) {
    if (portal->is_hop) {
        return way_take_hop(way, quest, (const Hop*)portal);
    }
    const Toll before = region_toll(quest->grid, &quest->rules, way->entry.region);
    const Toll after = region_toll(quest->grid, &quest->rules, way->region);
    if (before.cost != after.cost) {
        const Plan point = way_best_crossing(way, (Range){before.cost, after.cost}, quest->aim);
        way->paid += before.cost * view_distance_to(way->view, point);
        way->view = (View){point, point, point, 0};
    }
    return way_enter(way, quest, before, after);
}

float wend__way_estimate(const Way* way, const Quest* quest) {
    const View view = way->view;
    const Passage* entry = &way->entry;
    const double cost = region_toll(quest->grid, &quest->rules, way->region).cost;
    const double plain = view_estimate(view, entry->left, entry->right, quest->goal.at);
    if (region_ref_equal(way->region, quest->goal.region)) {
        return (float)(way->paid + cost * plain);
    }
    double least = plain;
    const Live* live = quest->grid->live;
    for (uint32_t i = 0; i < min_u(live->shortcut_count, MAX_SHORTCUTS); i++) {
        const Plan start = live->hops.items[live->shortcuts[i]].from.at;
        const double away = live->shortcut_count <= MAX_SHORTCUTS ? plan_distance(view.root, start) : 0;
        least = min_d(least, view.distance + away + quest->after_shortcut);
    }
    if (cost > 1) {
        const Plan nearest = plan_lerp(entry->left, entry->right, plan_project(entry->left, entry->right, view.root));
        least += (cost - 1) * (view.distance + plan_distance(view.root, nearest));
    }
    return (float)(way->paid + least);
}

static bool regions_hold(const RegionRef* regions, uint32_t count, RegionRef ref) {
    for (uint32_t i = count; i > 0; i--) {
        if (region_ref_equal(regions[i - 1], ref)) {
            return true;
        }
    }
    return false;
}

Enclosure wend__quest_find_enclosure(const Quest* quest) {
    const wend_navgrid* grid = quest->grid;
    const Toll start = region_toll(grid, &quest->rules, quest->start.region);
    RegionRef regions[MAX_ENCLOSED_REGIONS] = {quest->goal.region};
    Enclosure enclosure = ENCLOSURE_WALLS;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        if (region_ref_equal(regions[next], quest->start.region) ||
            grid->live->notes.items[regions[next].tile].landings != 0) {
            return ENCLOSURE_NONE;
        }
        const Tile* tile = &grid->tiles.items[regions[next].tile];
        const Region* region = navgrid_region(grid, regions[next]);
        for (uint32_t i = 0; i < region->portal_count; i++) {
            const RegionRef ref = portal_target(&tile->portals.items[region->first_portal + i]);
            const Toll toll = region_toll(grid, &quest->rules, ref);
            enclosure = toll.door != NO_INDEX ? ENCLOSURE_DOORS : enclosure;
            if (toll_admits(toll, start) && !regions_hold(regions, count, ref)) {
                if (count == MAX_ENCLOSED_REGIONS) {
                    return ENCLOSURE_NONE;
                }
                regions[count++] = ref;
            }
        }
    }
    return enclosure;
}
