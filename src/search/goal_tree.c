// Growing a tree of ways: Dijkstra's search backward from the goal, with one label for each region.
//
// A label is costed by its taut line to the region's middle, so the ways run at any angle. Only the open labels hold
// funnels, so all that is kept of a region that has been reached is its exit.
#include "search/goal_tree.h"

#include "nav/ledges.h"
#include "tables/funnel.h"

// The cost of a shut door that NPCs do not wait at, in cells. It is more than any detour.
#define TREE_DOOR_COST 2e5

// What growing costs, in the units of a world's budget.
enum {
    WORK_TREE_LABEL = 1,
    WORK_TREE_REGION = 2,
    TREE_EDGES_A_UNIT = 32, // link edges that are looked through
};

typedef struct Growth {
    GoalTree* tree;
    const wend_navgrid* grid;
    Rules rules;
    const wend_allocator* allocator;
    int64_t credit;

    // The region that has just been reached.
    RegionRef region;
    TravelCost travel;
    double apex_cost;
    Funnel funnel; // with no distance
    Vec2 entry_left, entry_right;
} Growth;

static TreePoint tree_point(Vec2 at) {
    return (TreePoint){(float)at.x, (float)at.z};
}

static Vec2 tree_point_xz(TreePoint point) {
    return (Vec2){point.x, point.z};
}

static void tree_push(GoalTree* tree, const TreeLabel* label) {
    WEND_ASSERT(tree->open.count < tree->open.capacity);
    TreeLabel* heap = tree->open.items;
    uint32_t place = tree->open.count++;
    for (; place > 0 && heap[(place - 1) / 2].cost > label->cost; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = *label;
}

static void tree_pop(GoalTree* tree) {
    TreeLabel* heap = tree->open.items;
    const uint32_t count = --tree->open.count;
    const TreeLabel last = heap[count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += heap[child + 1].cost < heap[child].cost; // at worst this reads `last`
        if (heap[child].cost >= last.cost) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
}

// A label whose way starts afresh at a point.
static TreeLabel tree_label_at(Vec2 at, double cost, uint32_t exit) {
    const TreePoint point = tree_point(at);
    return (TreeLabel){0, 0, 0, exit, (float)cost, point, point, point, point, point};
}

bool wend__tree_plant(GoalTree* tree, const wend_navgrid* grid, const Location* goal, const wend_allocator* allocator) {
    if (!ARRAY_RESERVE(allocator, tree->tiles, grid->tile_at.count) || !ARRAY_RESERVE(allocator, tree->open, 1)) {
        return false;
    }
    while (tree->tiles.count < grid->tile_at.count) {
        tree->tiles.items[tree->tiles.count++] = (TreeTile){0};
    }
    tree->generation++;
    tree->roots[1] = tree->roots[0];
    tree->roots[0] = vec_round(goal->position);
    tree->open.count = 1;
    tree->open.items[0] = tree_label_at(goal->at, 0, TREE_EXIT_ROOT);
    tree->open.items[0].place = tree_place(grid, goal->region.tile);
    tree->open.items[0].region = goal->region.region;
    return true;
}

// What it adds to a way to go from one zone into another. Infinite if that is not allowed.
static double tree_toll(TravelCost from, TravelCost to) {
    if (to.banned && !from.banned) {
        return INFINITY;
    }
    return to.door != NO_INDEX && to.door != from.door && !to.waits ? TREE_DOOR_COST : 0;
}

// Opens a label that leads out of a region, at whose ground each cell costs `rate`. Room must have been made.
static void growth_open(const Growth* growth, TreeLabel label, RegionRef ref, double rate) {
    const Tile* tile = &growth->grid->tiles.items[ref.tile];
    const Vec2 center = wend__region_center(tile, &tile->regions.items[ref.region]);
    const Funnel funnel = {tree_point_xz(label.apex), tree_point_xz(label.left), tree_point_xz(label.right), 0};
    const double cost =
        label.apex_cost + rate * funnel_distance_to(funnel, (Vec2){tile->x + center.x, tile->z + center.z});
    if (cost < INFINITY) {
        label.cost = (float)cost;
        label.place = tree_place(growth->grid, ref.tile);
        label.region = ref.region;
        tree_push(growth->tree, &label);
    }
}

static bool growth_has_reached(const Growth* growth, RegionRef ref) {
    return tree_node(growth->tree, growth->grid, ref).generation == growth->tree->generation;
}

// Opens the region beyond a portal, whose exit is the portal back.
static void growth_cross(const Growth* growth, const Tile* tile, const Portal* portal) {
    const RegionRef ref = portal_target(portal);
    const Region* region = navgrid_region(growth->grid, ref);
    const Portal* portals = growth->grid->tiles.items[ref.tile].portals.items + region->first_portal;
    uint32_t back = 0;
    while (back < region->portal_count && !region_ref_equal(portal_target(&portals[back]), growth->region)) {
        back++;
    }
    if (back == region->portal_count) {
        return;
    }
    const Vec2 left = tile_xz(tile, portal->left);
    const Vec2 right = tile_xz(tile, portal->right);
    const TravelCost travel = region_cost(growth->grid, &growth->rules, ref);
    const Funnel funnel = funnel_advance(growth->funnel, growth->entry_left, growth->entry_right, left, right);
    const double cost = growth->apex_cost + tree_toll(travel, growth->travel);
    TreeLabel label;
    if (travel.cost != growth->travel.cost) {
        const Vec2 crossing = vec2_lerp(left, right, vec2_project(left, right, funnel.apex));
        label = tree_label_at(crossing, cost + growth->travel.cost * funnel_distance_to(funnel, crossing), back);
    } else {
        label = tree_label_at(funnel.apex, cost + travel.cost * funnel.distance, back);
        label.left = tree_point(funnel.left);
        label.right = tree_point(funnel.right);
    }
    label.entry_left = tree_point(left);
    label.entry_right = tree_point(right);
    growth_open(growth, label, ref, travel.cost);
}

// Opens the start of each link edge of an array that lands in the region. With `opens` false it only counts them.
static uint32_t growth_take_edges(Growth* growth, const LinkEdge* edges, uint32_t count, uint32_t kind, bool opens) {
    const wend_navgrid* grid = growth->grid;
    uint32_t landings = 0;
    growth->credit -= count / TREE_EDGES_A_UNIT;
    for (uint32_t i = 0; i < count; i++) {
        const LinkEdge* edge = &edges[i];
        if (!region_ref_equal(edge->to.region, growth->region) || (kind == TREE_EXIT_LINK && !edge->usable) ||
            growth_has_reached(growth, edge->from.region)) {
            continue;
        }
        landings++;
        const TravelCost during = wend__link_edge_cost(grid, &growth->rules, edge);
        if (opens && !during.banned) {
            const TravelCost before = region_cost(grid, &growth->rules, edge->from.region);
            const double cost =
                growth->apex_cost + growth->travel.cost * funnel_distance_to(growth->funnel, edge->to.at) +
                during.cost * edge->cost / grid->cell + tree_toll(before, during) + tree_toll(before, growth->travel);
            growth_open(growth, tree_label_at(edge->from.at, cost, kind | i), edge->from.region, before.cost);
        }
    }
    return landings;
}

// The same for all the links and ledges that could land in the region.
static uint32_t growth_take_landings(Growth* growth, bool opens) {
    const wend_navgrid* grid = growth->grid;
    uint32_t landings = 0;
    if (navgrid_note(grid, growth->region.tile)->landings > 0) {
        landings += growth_take_edges(growth, grid->live->link_edges.items, grid->live->link_edges.count,
                                      TREE_EXIT_LINK, opens);
    }
    const TileSpan span = tile_ledge_span(&grid->tiles.items[growth->region.tile]);
    for (uint32_t place = 0; navgrid_has_ledges(grid) && place < span.width * span.depth; place++) {
        const uint32_t index = navgrid_span_tile(grid, span, place);
        if (index != NO_INDEX) {
            const Tile* tile = &grid->tiles.items[index];
            landings += growth_take_edges(growth, tile->ledges.items, tile->ledges.count, TREE_EXIT_LEDGE, opens);
        }
    }
    return landings;
}

// Gives a tile a node for each of its regions. A rebake may have given it more regions than it has nodes.
static bool growth_need_nodes(const Growth* growth, uint32_t place, uint32_t count) {
    GoalTree* tree = growth->tree;
    TreeTile* tile = &tree->tiles.items[place];
    if (tile->count >= count) {
        return true;
    }
    count += tile->count; // so that a tile that keeps growing leaves few unused nodes behind
    if (!ARRAY_RESERVE_MORE(growth->allocator, tree->nodes, count)) {
        return false;
    }
    *tile = (TreeTile){tree->nodes.count, count};
    memset(tree->nodes.items + tile->first, 0, count * sizeof(TreeNode));
    tree->nodes.count += count;
    return true;
}

// Takes the cheapest open label. False if memory ran out, and then the label is still open.
static bool growth_advance(Growth* growth) {
    GoalTree* tree = growth->tree;
    const TreeLabel label = tree->open.items[0];
    const RegionRef ref = {growth->grid->tile_at.items[label.place], label.region};
    const Tile* tile = ref.tile != NO_INDEX ? &growth->grid->tiles.items[ref.tile] : NULL;
    growth->credit -= WORK_TREE_LABEL;
    if (tile == NULL || ref.region >= tile->regions.count || growth_has_reached(growth, ref)) {
        tree_pop(tree);
        return true;
    }
    const Region* region = &tile->regions.items[ref.region];
    growth->region = ref;
    const uint32_t landings = growth_take_landings(growth, false);
    if (!ARRAY_RESERVE_MORE(growth->allocator, tree->open, region->portal_count + landings) ||
        !growth_need_nodes(growth, label.place, tile->regions.count)) {
        return false;
    }
    tree_pop(tree);
    tree->nodes.items[tree->tiles.items[label.place].first + ref.region] = (TreeNode){tree->generation, label.exit};
    growth->credit -= WORK_TREE_REGION;
    growth->travel = region_cost(growth->grid, &growth->rules, ref);
    growth->apex_cost = label.apex_cost;
    growth->funnel = (Funnel){tree_point_xz(label.apex), tree_point_xz(label.left), tree_point_xz(label.right), 0};
    growth->entry_left = tree_point_xz(label.entry_left);
    growth->entry_right = tree_point_xz(label.entry_right);
    for (uint32_t i = 0; i < region->portal_count; i++) {
        const Portal* portal = &tile->portals.items[region->first_portal + i];
        if (!growth_has_reached(growth, portal_target(portal))) {
            growth_cross(growth, tile, portal);
        }
    }
    if (landings > 0) {
        growth_take_landings(growth, true);
    }
    return true;
}

bool wend__tree_grow(GoalTree* tree, TreeGround ground, double reach, int64_t* credit,
                     const wend_allocator* allocator) {
    Growth growth = {tree, ground.grid, {.filter = ground.filter}, allocator, .credit = *credit};
    bool ok = true;
    while (ok && growth.credit > 0 && tree_is_growing(tree, ground.grid, reach)) {
        ok = growth_advance(&growth);
    }
    tree->exhausted = tree->open.count == 0 ? tree->generation : tree->exhausted;
    *credit = growth.credit;
    return ok;
}
