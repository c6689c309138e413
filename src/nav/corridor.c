// A* over portals, at any angle.
//
// A node remembers the last corner that its way bent round and what it sees from there, so its cost is that of the
// taut line and not of a zigzag through the portals' middles (after Cui, Harabor and Grastien, "Compromise-free
// pathfinding on a navigation mesh", 2017). Unlike theirs it keeps one node a portal, which gives up a fraction of a
// percent of length and bounds the work by the number of portals.
#include "nav/search.h"

// Favours nodes that are nearer the goal, which spares the search the many ways that are all but equal.
#define SEARCH_GREED 1.02

enum {
    FIRST_SLOT_COUNT = 1024
};

static void open_push(wend_search* search, OpenNode entry) {
    OpenNode* heap = search->open.items;
    uint32_t place = search->open.count++;
    for (; place > 0 && heap[(place - 1) / 2].estimate > entry.estimate; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = entry;
}

static uint32_t open_pop(wend_search* search) {
    OpenNode* heap = search->open.items;
    const uint32_t best = heap[0].node;
    const uint32_t count = --search->open.count;
    const OpenNode last = heap[count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += heap[child + 1].estimate < heap[child].estimate; // at worst this reads `last`
        if (heap[child].estimate >= last.estimate) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    return best;
}

// The slot of a portal's node, or the free one where it belongs. Addresses decide only where nodes are filed.
static NodeSlot* slot_find(const wend_search* search, const Portal* portal) {
    const uint32_t mask = search->slots.capacity - 1;
    for (uint32_t i = (uint32_t)(((uint64_t)(uintptr_t)portal * 0x9E3779B97F4A7C15U) >> 32U);; i++) {
        NodeSlot* slot = &search->slots.items[i & mask];
        if (slot->stamp != search->stamp || search->nodes.items[slot->node].portal == portal) {
            return slot;
        }
    }
}

// Makes room for more nodes, with the table at most half full.
static bool nodes_reserve(wend_search* search, uint32_t more) {
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->nodes, more) ||
        !ARRAY_RESERVE_MORE(&search->allocator, search->open, more)) {
        return false;
    }
    const uint64_t needed = 2 * ((uint64_t)search->nodes.count + more);
    if (needed <= search->slots.capacity && search->stamp != 0) {
        return true;
    }
    uint64_t size = search->slots.capacity > 0 ? search->slots.capacity : FIRST_SLOT_COUNT;
    while (size < needed) {
        size *= 2;
    }
    if (!ARRAY_RESIZE(&search->allocator, search->slots, size)) {
        return false;
    }
    memset(search->slots.items, 0, ARRAY_BYTES(search->slots));
    search->stamp = 1;
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        *slot_find(search, search->nodes.items[i].portal) = (NodeSlot){search->stamp, i};
    }
    return true;
}

static void view_bend_at(View* view, Plan corner) {
    view->distance += plan_distance(view->root, corner);
    view->root = corner;
}

// The view of the next portal, from `left` to `right`, through the one by which the region was entered.
static View view_advance(View view, const Passage* entry, Plan left, Plan right) {
    for (uint32_t bends = 0; bends < 2; bends++) {
        if (plan_side(view.root, view.left, right) > 0) {
            view_bend_at(&view, view.left);
        } else if (plan_side(view.root, view.right, left) < 0) {
            view_bend_at(&view, view.right);
        } else {
            break;
        }
        view.left = entry->left;
        view.right = entry->right;
    }
    view.left = plan_side(view.root, view.left, left) <= 0 ? left : view.left;
    view.right = plan_side(view.root, view.right, right) >= 0 ? right : view.right;
    return view;
}

// The length of the shortest line from the start, through what is seen of a portal, to the goal.
static float view_estimate(View view, Plan left, Plan right, Plan goal) {
    const Plan along = plan_sub(left, right);
    double goal_beyond = -plan_cross(along, plan_sub(goal, right));
    if (goal_beyond < 0) { // the line must come back, which is as long as going on to the goal's mirror image
        goal_beyond = -goal_beyond;
        goal = plan_add_scaled(goal, (Plan){along.z, -along.x}, 2 * goal_beyond / plan_dot(along, along));
    }
    if (plan_side(view.root, view.left, goal) > 0) {
        view_bend_at(&view, view.left);
        if (plan_side(view.root, left, goal) > 0) {
            view_bend_at(&view, left);
        }
    } else if (plan_side(view.root, view.right, goal) < 0) {
        view_bend_at(&view, view.right);
        if (plan_side(view.root, right, goal) < 0) {
            view_bend_at(&view, right);
        }
    }
    const double root_before = fabs(plan_cross(along, plan_sub(view.root, right)));
    const double share_beyond = (goal_beyond + 1e-9) / (goal_beyond + root_before + 1e-9);
    return (float)(view.distance + plan_distance(view.root, goal) * (1 + (SEARCH_GREED - 1) * share_beyond));
}

static inline void way_cross(Way* way, const Tile* tile, const Portal* portal) {
    const Plan left = tile_plan(tile, portal->left);
    const Plan right = tile_plan(tile, portal->right);
    way->view = view_advance(way->view, &way->entry, left, right);
    way->entry = (Passage){way->region, left, right};
    way->region = portal_target(portal);
}

// Most regions have just two portals, and so offer no choice. This gives the one that does not lead back to `from`.
// Null if the region has more, or is the goal's.
static inline const Portal* quest_only_way_on(const Quest* quest, RegionRef ref, RegionRef from) {
    const Tile* tile = &quest->grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    if (region->portal_count != 2 || region_ref_equal(ref, quest->goal_region) ||
        region_ref_equal(ref, quest->start_region)) {
        return NULL;
    }
    const Portal* portals = &tile->portals.items[region->first_portal];
    return portals + region_ref_equal(portal_target(portals), from);
}

// Follows a portal to the next choice, and makes or improves the node there. Room must have been reserved.
static inline void quest_offer(const Quest* quest, Way way, const Portal* first, uint32_t parent) {
    wend_search* search = quest->search;
    NodeSlot* slot = slot_find(search, first);
    const bool known = slot->stamp == search->stamp;
    if (known && search->nodes.items[slot->node].closed) {
        return;
    }
    const Portal* last = first;
    for (const Portal* portal = first; portal != NULL;
         portal = quest_only_way_on(quest, way.region, way.entry.region)) {
        way_cross(&way, &quest->grid->tiles.items[way.region.tile], portal);
        last = portal;
    }
    if (navgrid_region(quest->grid, way.region)->portal_count == 1 &&
        !region_ref_equal(way.region, quest->goal_region)) {
        return;
    }
    const float estimate = view_estimate(way.view, way.entry.left, way.entry.right, quest->goal);
    if (!known) {
        *slot = (NodeSlot){search->stamp, search->nodes.count++};
    } else if (search->nodes.items[slot->node].estimate <= estimate) {
        return;
    }
    search->nodes.items[slot->node] = (Node){way.view, first, last, way.entry.region, parent, estimate, false};
    open_push(search, (OpenNode){estimate, slot->node});
}

// Offers every way out of a region.
static bool quest_expand(const Quest* quest, const Way* way, uint32_t parent) {
    const Tile* tile = &quest->grid->tiles.items[way->region.tile];
    const Region* region = &tile->regions.items[way->region.region];
    if (!nodes_reserve(quest->search, region->portal_count)) {
        return false;
    }
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (!region_ref_equal(portal_target(portal), way->entry.region)) {
            quest_offer(quest, *way, portal, parent);
        }
    }
    return true;
}

static bool corridor_push(wend_search* search, const wend_navgrid* grid, RegionRef region, const Portal* portal) {
    const Tile* tile = &grid->tiles.items[region.tile];
    return ARRAY_PUSH(&search->allocator, search->corridor,
                      (Passage){region, tile_plan(tile, portal->left), tile_plan(tile, portal->right)});
}

// Turns the chain of parents round, and follows each node's way again.
static bool quest_trace(const Quest* quest, uint32_t last) {
    wend_search* search = quest->search;
    Node* nodes = search->nodes.items;
    uint32_t first = NO_INDEX;
    while (last != NO_INDEX) {
        const uint32_t parent = nodes[last].parent;
        nodes[last].parent = first;
        first = last;
        last = parent;
    }
    RegionRef region = quest->start_region;
    for (uint32_t i = first; i != NO_INDEX; i = nodes[i].parent) {
        for (const Portal* portal = nodes[i].portal; portal != NULL;) {
            if (!corridor_push(search, quest->grid, region, portal)) {
                return false;
            }
            const RegionRef from = region;
            region = portal_target(portal);
            portal = quest_only_way_on(quest, region, from);
        }
    }
    return ARRAY_PUSH(&search->allocator, search->corridor, (Passage){region, quest->goal, quest->goal});
}

void wend_search_begin(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal) {
    search->corridor.count = search->nodes.count = search->open.count = 0;
    search->stamp++;
    search->quest =
        (Quest){.search = search,
                .grid = grid,
                .start_region = start->region,
                .goal_region = goal->region,
                .goal = goal->at,
                .way = {{start->at, start->at, start->at, 0}, {start->region, start->at, start->at}, start->region},
                .node = NO_INDEX,
                .ended = navgrid_region(grid, start->region)->part != navgrid_region(grid, goal->region)->part};
}

// Takes the best open node in hand. False if there is none.
static bool quest_take_next(Quest* quest) {
    wend_search* search = quest->search;
    do {
        if (search->open.count == 0) {
            return false;
        }
        quest->node = open_pop(search);
    } while (search->nodes.items[quest->node].closed);
    Node* node = &search->nodes.items[quest->node];
    node->closed = true;
    const Tile* tile = &quest->grid->tiles.items[node->before.tile];
    quest->way = (Way){node->view,
                       {node->before, tile_plan(tile, node->last->left), tile_plan(tile, node->last->right)},
                       portal_target(node->last)};
    return true;
}

bool wend_search_continue(wend_search* search, uint64_t until) {
    Quest* quest = &search->quest;
    quest->search = search;
    for (; !quest->ended && quest->expansions < until; quest->expansions++) {
        if (region_ref_equal(quest->way.region, quest->goal_region)) {
            quest->ended = true;
            return quest_trace(quest, quest->node);
        }
        if (!quest_expand(quest, &quest->way, quest->node)) {
            return false;
        }
        quest->ended = !quest_take_next(quest);
    }
    return true;
}
