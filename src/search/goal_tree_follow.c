// Following a tree of ways: the funnel algorithm over a corridor that is read from the tree only as far as it is
// needed.
#include "search/goal_tree.h"

enum {
    MAX_TREE_GATES = 48
};

// A portal of the corridor. Both ends of the last gate are one point.
typedef struct TreeGate {
    Vec2 left, right;
    RegionRef region; // that the gate leads out of
} TreeGate;

typedef struct TreeCorridor {
    const GoalTree* tree;
    const wend_navgrid* grid;
    Rules rules;
    TreeWay* way;
    RegionRef region; // beyond the last gate
    TreeGate gates[MAX_TREE_GATES];
    uint32_t count;
    bool is_whole; // it has its last gate
} TreeCorridor;

static void tree_corridor_end(TreeCorridor* corridor, Vec2 at) {
    corridor->gates[corridor->count++] = (TreeGate){at, at, corridor->region};
    corridor->is_whole = true;
}

// The portal or the link edge that an exit names, or null if that has gone.
static const Portal* tree_exit_portal(const wend_navgrid* grid, RegionRef ref, uint32_t exit) {
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    const uint32_t index = exit & ~TREE_EXIT_KINDS;
    const LinkEdge* edge = NULL;
    if ((exit & TREE_EXIT_KINDS) == TREE_EXIT_PORTAL) {
        return index < region->portal_count ? &tile->portals.items[region->first_portal + index] : NULL;
    }
    if ((exit & TREE_EXIT_KINDS) == TREE_EXIT_LEDGE) {
        edge = index < tile->ledges.count ? &tile->ledges.items[index] : NULL;
    } else if (index < grid->live->link_edges.count && grid->live->link_edges.items[index].usable) {
        edge = &grid->live->link_edges.items[index];
    }
    return edge != NULL && region_ref_equal(edge->from.region, ref) ? &edge->portal : NULL;
}

static bool tree_corridor_may_pass(const TreeCorridor* corridor, const Portal* portal) {
    const wend_navgrid* grid = corridor->grid;
    const RegionRef next = portal_target(portal);
    if (!portal->is_link && corridor->count > 0 &&
        region_ref_equal(next, corridor->gates[corridor->count - 1].region)) {
        return false;
    }
    if (!navgrid_has_changed(grid)) {
        return true;
    }
    const TravelCost here = region_cost(grid, &corridor->rules, corridor->region);
    const TravelCost during =
        portal->is_link ? wend__link_edge_cost(grid, &corridor->rules, (const LinkEdge*)portal) : (TravelCost){0};
    return (!portal->is_link || (!during.banned && travel_is_allowed(during, here))) &&
           travel_is_allowed(region_cost(grid, &corridor->rules, next), here) &&
           !navgrid_tile_is_stale(grid, next.tile);
}

// Adds the next gate.
static void tree_corridor_extend(TreeCorridor* corridor) {
    const wend_navgrid* grid = corridor->grid;
    const RegionRef ref = corridor->region;
    const Tile* tile = &grid->tiles.items[ref.tile];
    const TreeNode node = tree_node(corridor->tree, grid, ref);
    TreeWay* way = corridor->way;
    if (node.exit >= TREE_EXIT_ROOT) {
        const Vec root = vec_from(corridor->tree->roots[node.generation != corridor->tree->generation]);
        way->ends = true;
        tree_corridor_end(corridor, navgrid_locate_in(grid, ref, vec2_scale(vec2_xz(root), 1 / grid->cell)).at);
        return;
    }
    const Portal* portal = node.generation != 0 ? tree_exit_portal(grid, ref, node.exit) : NULL;
    way->is_barred = portal == NULL || !tree_corridor_may_pass(corridor, portal);
    if (way->is_barred || corridor->count + 1 == MAX_TREE_GATES) {
        const Vec2 center = wend__region_center(tile, &tile->regions.items[ref.region]);
        tree_corridor_end(corridor, (Vec2){tile->x + center.x, tile->z + center.z});
    } else if (portal->is_link) {
        way->ends = true;
        way->edge = (const LinkEdge*)portal;
        tree_corridor_end(corridor, way->edge->from.at);
    } else {
        corridor->gates[corridor->count++] = (TreeGate){tile_xz(tile, portal->left), tile_xz(tile, portal->right), ref};
        corridor->region = portal_target(portal);
    }
}

// The gate, from `first` on, at one end of which the taut line from `*apex` next bends or ends. Moves the apex there.
static uint32_t tree_corridor_next_corner(TreeCorridor* corridor, uint32_t first, Vec2* apex) {
    const TreeGate* gates = corridor->gates;
    Vec2 left = *apex;
    Vec2 right = *apex;
    uint32_t left_gate = first;
    uint32_t right_gate = first;
    for (uint32_t i = first; i < corridor->count || !corridor->is_whole; i++) {
        if (i == corridor->count) {
            tree_corridor_extend(corridor);
        }
        if (vec2_side(*apex, left, gates[i].right) > 0) {
            *apex = left;
            return left_gate;
        }
        if (vec2_side(*apex, right, gates[i].left) < 0) {
            *apex = right;
            return right_gate;
        }
        if (vec2_side(*apex, left, gates[i].left) <= 0) {
            left = gates[i].left;
            left_gate = i;
        }
        if (vec2_side(*apex, right, gates[i].right) >= 0) {
            right = gates[i].right;
            right_gate = i;
        }
    }
    *apex = gates[corridor->count - 1].left;
    return corridor->count - 1;
}

void wend__tree_follow(const GoalTree* tree, TreeGround ground, const Location* start, TreeWay* way) {
    *way = (TreeWay){0};
    TreeCorridor corridor;
    corridor.tree = tree;
    corridor.grid = ground.grid;
    corridor.rules = (Rules){.filter = ground.filter};
    corridor.way = way;
    corridor.region = start->region;
    corridor.count = 0;
    corridor.is_whole = false;
    Vec2 apex = start->at;
    bool is_last = false;
    for (uint32_t first = 0; !is_last && way->count < TREE_CORNERS; way->count++) {
        const uint32_t gate = tree_corridor_next_corner(&corridor, first, &apex);
        way->corners[way->count] = apex;
        way->regions[way->count] = corridor.gates[gate].region;
        first = gate + 1;
        is_last = corridor.is_whole && first == corridor.count;
    }
    way->ends &= is_last;
    way->is_barred &= is_last;
    way->edge = is_last ? way->edge : NULL;
}
