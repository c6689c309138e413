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

typedef struct Quest {
    wend_search* search;
    const wend_navgrid* grid;
    RegionRef goal_region;
    Plan goal;
} Quest;

static bool open_push(wend_search* search, OpenNode entry) {
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->open, 1)) {
        return false;
    }
    OpenNode* heap = search->open.items;
    uint32_t place = search->open.count++;
    for (; place > 0 && heap[(place - 1) / 2].estimate > entry.estimate; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = entry;
    return true;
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
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->nodes, more)) {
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

static Passage node_passage(const wend_navgrid* grid, const Node* node, RegionRef region) {
    const Tile* tile = &grid->tiles.items[node->tile];
    return (Passage){region, tile_plan(tile, node->portal->left), tile_plan(tile, node->portal->right)};
}

// Offers every way out of a region that was entered by `entry`, whose own region is the one before.
static bool quest_expand(const Quest* quest, RegionRef ref, const Passage* entry, View view, uint32_t parent) {
    wend_search* search = quest->search;
    const Tile* tile = &quest->grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    if (!nodes_reserve(search, region->portal_count)) {
        return false;
    }
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        const RegionRef target = portal_target(portal);
        if (region_ref_equal(target, entry->region) ||
            (navgrid_region(quest->grid, target)->portal_count == 1 && !region_ref_equal(target, quest->goal_region))) {
            continue;
        }
        NodeSlot* slot = slot_find(search, portal);
        const bool known = slot->stamp == search->stamp;
        if (known && search->nodes.items[slot->node].closed) {
            continue;
        }
        const Plan left = tile_plan(tile, portal->left);
        const Plan right = tile_plan(tile, portal->right);
        const View next = view_advance(view, entry, left, right);
        const float estimate = view_estimate(next, left, right, quest->goal);
        if (!known) {
            *slot = (NodeSlot){search->stamp, search->nodes.count++};
        } else if (search->nodes.items[slot->node].estimate <= estimate) {
            continue;
        }
        search->nodes.items[slot->node] = (Node){next, portal, ref.tile, parent, estimate, false};
        if (!open_push(search, (OpenNode){estimate, slot->node})) {
            return false;
        }
    }
    return true;
}

// The region that a node's portal leaves.
static RegionRef node_source(const wend_search* search, const Node* node, RegionRef start) {
    return node->parent != NO_INDEX ? portal_target(search->nodes.items[node->parent].portal) : start;
}

static bool quest_trace_back(const Quest* quest, RegionRef start, uint32_t last) {
    wend_search* search = quest->search;
    uint32_t count = 1;
    for (uint32_t i = last; i != NO_INDEX; i = search->nodes.items[i].parent) {
        count++;
    }
    if (!ARRAY_RESERVE(&search->allocator, search->corridor, count)) {
        return false;
    }
    search->corridor.count = count;
    search->corridor.items[--count] = (Passage){quest->goal_region, quest->goal, quest->goal};
    for (uint32_t i = last; i != NO_INDEX; i = search->nodes.items[i].parent) {
        const Node* node = &search->nodes.items[i];
        search->corridor.items[--count] = node_passage(quest->grid, node, node_source(search, node, start));
    }
    return true;
}

bool wend_search_corridor(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal) {
    const Quest quest = {search, grid, goal->region, goal->at};
    search->corridor.count = search->nodes.count = search->open.count = 0;
    if (navgrid_region(grid, start->region)->part != navgrid_region(grid, goal->region)->part) {
        return true;
    }
    if (region_ref_equal(start->region, goal->region)) {
        return quest_trace_back(&quest, start->region, NO_INDEX);
    }
    search->stamp++;
    const Passage origin = {start->region, start->at, start->at};
    if (!quest_expand(&quest, start->region, &origin, (View){start->at, start->at, start->at, 0}, NO_INDEX)) {
        return false;
    }
    while (search->open.count > 0) {
        const uint32_t index = open_pop(search);
        Node* node = &search->nodes.items[index];
        if (node->closed) {
            continue;
        }
        node->closed = true;
        const RegionRef region = portal_target(node->portal);
        if (region_ref_equal(region, goal->region)) {
            return quest_trace_back(&quest, start->region, index);
        }
        const Passage entry = node_passage(grid, node, node_source(search, node, start->region));
        if (!quest_expand(&quest, region, &entry, node->view, index)) {
            return false;
        }
    }
    return true;
}
