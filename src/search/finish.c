// From a corridor to waypoints. Hops cut it into sections, each of which is straightened and draped by itself.
#include "search/search.h"

// Notes what a toll holds up. True if the path must end before it.
static bool search_meets(wend_search* search, Toll toll, bool stale) {
    Outcome* outcome = &search->outcome;
    outcome->stale |= stale;
    outcome->door = outcome->door != NO_INDEX || outcome->stale ? outcome->door : toll.door;
    outcome->waits &= toll.door == NO_INDEX || toll.waits;
    return search->quest.rules.halts && (stale || toll.door != NO_INDEX);
}

static bool search_meets_region(wend_search* search, RegionRef ref) {
    const Quest* quest = &search->quest;
    return search_meets(search, region_toll(quest->grid, &quest->rules, ref),
                        navgrid_tile_is_stale(quest->grid, ref.tile));
}

// Where the taut line leaves a passage's region.
static Location search_exit(const wend_search* search, Plan start, uint32_t index) {
    const Bend* bend = search->bends.items;
    for (; bend->passage < index; bend++) {
        start = bend->at;
    }
    const Passage* passage = &search->corridor.items[index];
    const double left = plan_side(start, bend->at, passage->left);
    const double spread = left - plan_side(start, bend->at, passage->right);
    const Plan at = bend->passage > index && fabs(spread) > 1e-9
                        ? plan_lerp(passage->left, passage->right, clamp_d(left / spread, 0, 1))
                        : bend->at;
    return navgrid_locate_in(search->quest.grid, passage->region, at);
}

// Adds the waypoints of the section in `corridor`, or of as much as may be walked.
static bool search_add_section(wend_search* search, const Location* start, Location goal, bool* halted) {
    if (!wend__search_straighten(search, start->at)) {
        return false;
    }
    Corridor* corridor = &search->corridor;
    for (uint32_t i = 1; search->quest.tolled && i < corridor->count && !*halted; i++) {
        *halted = search_meets_region(search, corridor->items[i].region);
        if (*halted) {
            goal = search_exit(search, start->at, i - 1);
            corridor->items[i - 1].left = corridor->items[i - 1].right = goal.at;
            corridor->count = i;
        }
    }
    return (!*halted || wend__search_straighten(search, start->at)) &&
           wend__search_drape(search, search->quest.grid, start, &goal);
}

static bool search_add_sections(wend_search* search) {
    const Quest* quest = &search->quest;
    const Corridor whole = search->corridor;
    search->corridor = search->whole_corridor;
    search->whole_corridor = whole;
    const Location* start = &quest->start;
    bool halted = search_meets_region(search, start->region);
    for (uint32_t first = 0, end = 0; end < whole.count && !halted; first = end) {
        while (whole.items[end++].hop == NULL && end < whole.count) {
        }
        const Hop* hop = whole.items[end - 1].hop;
        if (!ARRAY_RESERVE(&search->allocator, search->corridor, end - first)) {
            return false;
        }
        search->corridor.count = end - first;
        memcpy(search->corridor.items, whole.items + first, (end - first) * sizeof(Passage));
        if (!search_add_section(search, start, hop != NULL ? hop->from : quest->goal, &halted)) {
            return false;
        }
        halted = halted || hop == NULL ||
                 search_meets(search, zone_toll(quest->grid, &quest->rules, &hop->zone), false) ||
                 search_meets_region(search, hop->to.region);
        if (!halted) {
            const Landing landing = {search->waypoints.count, (uint32_t)(hop - quest->grid->live->hops.items)};
            if (!ARRAY_PUSH(&search->allocator, search->landings, landing) ||
                !ARRAY_PUSH(&search->allocator, search->waypoints, hop->flight.to)) {
                return false;
            }
            start = &hop->to;
        }
    }
    return true;
}

bool wend__search_finish(wend_search* search) {
    Quest* quest = &search->quest;
    quest->rules.as_begun = false;
    search->waypoints.count = search->landings.count = 0;
    if (search->corridor.count == 0) {
        return true;
    }
    bool halted = false;
    return ARRAY_PUSH(&search->allocator, search->waypoints, vec_round(quest->start.position)) &&
           (quest->tolled ? search_add_sections(search)
                          : search_add_section(search, &quest->start, quest->goal, &halted));
}

bool wend__search_between(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                          const Location* goal) {
    wend__search_begin(search, grid, rules, start, goal);
    return wend__search_continue(search, UINT64_MAX) && wend__search_finish(search);
}
