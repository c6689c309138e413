// Pulling the line through a corridor taut.
#include "search/search.h"

enum {
    MAX_MENDING_PASSES = 24,
    MAX_FAN_REGIONS = 64, // round one corner
};

// The funnel algorithm (Lee and Preparata, 1984), in the form that starts again from each corner that it finds.
static bool funnel_find_bends(wend_search* search, Plan start) {
    const Passage* passages = search->corridor.items;
    const uint32_t count = search->corridor.count;
    search->bends.count = 0;
    if (!ARRAY_RESERVE(&search->allocator, search->bends, count)) {
        return false;
    }
    Plan apex = start;
    Bend left = {start, 0, true};
    Bend right = {start, 0, false};
    for (uint32_t i = 0; i < count; i++) {
        const Passage* passage = &passages[i];
        const bool past_left = plan_side(apex, left.at, passage->right) > 0;
        if (past_left || plan_side(apex, right.at, passage->left) < 0) {
            const Bend bend = past_left ? left : right;
            search->bends.items[search->bends.count++] = bend;
            apex = left.at = right.at = bend.at;
            i = bend.passage;
            continue;
        }
        if (plan_side(apex, left.at, passage->left) <= 0) {
            left = (Bend){passage->left, i, true};
        }
        if (plan_side(apex, right.at, passage->right) >= 0) {
            right = (Bend){passage->right, i, false};
        }
    }
    search->bends.items[search->bends.count++] = (Bend){passages[count - 1].left, count - 1, true};
    return true;
}

static bool passage_ends_at(const Passage* passage, const Bend* bend) {
    return plan_equal(bend->left ? passage->left : passage->right, bend->at);
}

// Finds the portal of a passage's region that has the bend at its other hand, and the region that it leads to.
static bool passage_turn_other_way(const wend_navgrid* grid, Passage* passage, const Bend* bend, RegionRef* next) {
    const Tile* tile = &grid->tiles.items[passage->region.tile];
    const Region* region = &tile->regions.items[passage->region.region];
    const Plan local = tile_local(tile, bend->at);
    const Spot spot = {(uint8_t)local.x, (uint8_t)local.z};
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (spot_equal(bend->left ? portal->right : portal->left, spot)) {
            passage->left = tile_plan(tile, portal->left);
            passage->right = tile_plan(tile, portal->right);
            *next = portal_target(portal);
            return true;
        }
    }
    return false;
}

// Whether a corridor may go through one region in place of another.
static bool regions_are_alike(const Quest* quest, RegionRef a, RegionRef b) {
    const Toll first = region_toll(quest->grid, &quest->rules, a);
    const Toll second = region_toll(quest->grid, &quest->rules, b);
    return first.cost == second.cost && first.banned == second.banned && first.door == second.door;
}

// The passages from one region to another on the other side of a bend. None if a wall touches the bend.
static uint32_t fan_other_way(const Quest* quest, const Bend* bend, RegionRef from, RegionRef to, Passage* fan) {
    for (uint32_t count = 0; count < MAX_FAN_REGIONS; count++) {
        fan[count] = (Passage){.region = from};
        if (!passage_turn_other_way(quest->grid, &fan[count], bend, &from) ||
            (quest->tolled && !regions_are_alike(quest, fan[count].region, from))) {
            return 0;
        }
        if (region_ref_equal(from, to)) {
            return count + 1;
        }
    }
    return 0;
}

static bool corridor_append(wend_search* search, const Passage* passages, uint32_t count) {
    Corridor* corridor = &search->spare_corridor;
    if (!ARRAY_RESERVE_MORE(&search->allocator, *corridor, count + 1)) {
        return false;
    }
    memcpy(corridor->items + corridor->count, passages, count * sizeof *passages);
    corridor->count += count;
    return true;
}

// A bend with open ground all round it, such as the corner of a tile, is there only because the corridor passes it on
// the wrong side. This builds the corridor that passes such bends on the other, as the spare; empty if there are none.
static bool corridor_mend(wend_search* search) {
    const Passage* passages = search->corridor.items;
    search->spare_corridor.count = 0;
    uint32_t copied = 0;
    for (uint32_t b = 0; b + 1 < search->bends.count; b++) {
        const Bend* bend = &search->bends.items[b];
        uint32_t first = bend->passage;
        uint32_t end = bend->passage + 1;
        while (first > 0 && passage_ends_at(&passages[first - 1], bend)) {
            first--;
        }
        while (end + 1 < search->corridor.count && passage_ends_at(&passages[end], bend)) {
            end++;
        }
        Passage fan[MAX_FAN_REGIONS];
        const uint32_t count =
            first >= copied && !plan_equal(passages[bend->passage].left, passages[bend->passage].right)
                ? fan_other_way(&search->quest, bend, passages[first].region, passages[end].region, fan)
                : 0;
        if (count > 0) {
            if (!corridor_append(search, passages + copied, first - copied) || !corridor_append(search, fan, count)) {
                return false;
            }
            copied = end;
        }
    }
    return copied == 0 || corridor_append(search, passages + copied, search->corridor.count - copied);
}

bool wend__search_straighten(wend_search* search, Plan start) {
    for (uint32_t pass = 0; pass < MAX_MENDING_PASSES; pass++) {
        if (!funnel_find_bends(search, start) || !corridor_mend(search)) {
            return false;
        }
        if (search->spare_corridor.count == 0) {
            return true;
        }
        const Corridor mended = search->spare_corridor;
        search->spare_corridor = search->corridor;
        search->corridor = mended;
    }
    return funnel_find_bends(search, start);
}
