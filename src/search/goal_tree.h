// A tree of ways to one goal: for each region, the exit by which to leave it. One flood from the goal then serves any
// number of NPCs.
//
// The tree is grown in slices, and again in place whenever its goal or the navgrid has changed. Each growth is a
// generation. A region that the present generation has reached leads only to others that it has reached, so the ways of
// the last generation stay usable meanwhile.
//
// The tree is plain data, and only advice. Each exit is checked against the navgrid as it is followed, so a tree that
// is out of date, or was read from a damaged snapshot, cannot lead through a wall or a shut door.
#ifndef WEND_SEARCH_GOAL_TREE_H
#define WEND_SEARCH_GOAL_TREE_H

#include "nav/locate.h"

// The kind of an exit, in its highest bits. The other bits are an index. Stored in snapshots.
#define TREE_EXIT_PORTAL 0x00000000U // among the region's portals
#define TREE_EXIT_LINK 0x40000000U   // among the navgrid's link edges
#define TREE_EXIT_LEDGE 0x80000000U  // among the tile's ledges
#define TREE_EXIT_ROOT 0xC0000000U   // the region holds the goal
#define TREE_EXIT_KINDS 0xC0000000U

typedef struct TreeNode {
    uint32_t generation; // that last reached the region, or 0
    uint32_t exit;
} TreeNode;

// The nodes of one tile's regions.
typedef struct TreeTile {
    uint32_t first, count;
} TreeTile;

// In cells from the world's origin.
typedef struct TreePoint {
    float x, z;
} TreePoint;

// A way from the goal into a region, as a funnel; see tables/funnel.h. Costs count cells.
typedef struct TreeLabel {
    float cost; // to the region's middle
    uint32_t place, region, exit;
    float apex_cost;
    TreePoint apex, left, right;
    TreePoint entry_left, entry_right; // the portal by which the way comes in
} TreeLabel;

typedef struct GoalTree {
    uint32_t generation;   // 0 until the tree is first planted
    uint32_t exhausted;    // the last generation that reached all that it could
    wend_vec3 roots[2];    // the goals of the present generation and of the one before
    ARRAY(TreeTile) tiles; // by place in the navgrid's span, which a restore keeps, unlike a tile's index
    ARRAY(TreeNode) nodes;
    ARRAY(TreeLabel) open; // a binary heap
} GoalTree;

// What a tree is grown over and followed on.
typedef struct TreeGround {
    const wend_navgrid* grid;
    uint32_t filter;
} TreeGround;

// Begins a generation. False, with nothing changed, if memory ran out.
bool wend__tree_plant(GoalTree* tree, const wend_navgrid* grid, const Location* goal, const wend_allocator* allocator);

// Whether the present generation has yet to reach some region within a cost, in metres.
static inline bool tree_is_growing(const GoalTree* tree, const wend_navgrid* grid, double reach) {
    return tree->open.count > 0 && tree->open.items[0].cost * grid->cell <= reach;
}

// Grows a tree out to a cost, in metres, while there is credit, and takes the work from that. False if memory ran out.
bool wend__tree_grow(GoalTree* tree, TreeGround ground, double reach, int64_t* credit, const wend_allocator* allocator);

static inline uint32_t tree_place(const wend_navgrid* grid, uint32_t tile_index) {
    const Tile* tile = &grid->tiles.items[tile_index];
    return (uint32_t)(tile->z / TILE_CELLS - grid->span.z) * grid->span.width +
           (uint32_t)(tile->x / TILE_CELLS - grid->span.x);
}

// A region's node, which is all zero if no generation has reached it.
static inline TreeNode tree_node(const GoalTree* tree, const wend_navgrid* grid, RegionRef ref) {
    const uint32_t place = tree_place(grid, ref.tile);
    return place < tree->tiles.count && ref.region < tree->tiles.items[place].count
               ? tree->nodes.items[tree->tiles.items[place].first + ref.region]
               : (TreeNode){0};
}

enum {
    TREE_CORNERS = 5
};

// The first corners of the taut line along a tree's way.
typedef struct TreeWay {
    Vec2 corners[TREE_CORNERS]; // in cells from the world's origin
    RegionRef regions[TREE_CORNERS];
    uint32_t count;
    bool ends;            // the last corner is the goal, or the start of `edge`. Otherwise the way goes on from there
    bool is_barred;       // beyond the last corner, the way meets a shut door, a stale tile or an exit that has gone
    const LinkEdge* edge; // or null
} TreeWay;

// Follows a tree from a location whose region has a node. The way has at least one corner.
void wend__tree_follow(const GoalTree* tree, TreeGround ground, const Location* start, TreeWay* way);

#endif
