// A bounding volume hierarchy over numbered boxes.
#ifndef WEND_LEVEL_BVH_H
#define WEND_LEVEL_BVH_H

#include "base/memory.h"
#include "base/vec.h"

// Nodes lie in depth-first order, so a walk needs no stack: a node's first child is the next node.
typedef struct BvhNode {
    wend_bounds bounds;
    uint32_t end;  // the first node after this one's subtree; the next node for a leaf
    uint32_t item; // leaves only
} BvhNode;

typedef struct Props Props;

// One tree, or several one after another. A walk that has finished them goes on into `next`, unless that is null.
typedef struct Bvh {
    BvhNode* items;
    uint32_t count, capacity;
    const struct Bvh* next;
    const Props* props; // null, unless a world has a say in what the leaves stand for; see level/walk.c
    bool holds_props;   // the leaves are props, and not the shapes of a level
} Bvh;

// Builds over `leaves`, of which only `bounds` and `item` are read, and reorders them. False if memory ran out.
bool wend__bvh_build(Bvh* bvh, const wend_allocator* allocator, BvhNode* leaves, uint32_t count);

// Completes one tree in which the leaves are filled in, and every other node has an `end` of 0. False unless that gives
// each of those nodes two children, and the first node all the rest.
bool wend__bvh_join_leaves(Bvh* bvh);

// A walk over the items whose boxes overlap a box:
//     for (BvhWalk walk = bvh_walk(bvh, bounds); bvh_next(&walk);) { use walk.item }
typedef struct BvhWalk {
    const BvhNode* nodes; // of `bvh`, or of a prop or a sector that it leads into
    uint32_t count, node;
    wend_bounds bounds; // less `offset`
    uint32_t item;
    const Bvh* bvh;
    // The rest is used only in a tree that has `props`.
    bool finds_removed; // the walk is over only those of a level's shapes that the world has removed
    uint32_t tag;       // goes into each item of a prop or a sector
    uint32_t resume;    // within a prop: the next node of `bvh`. Among sectors: how many have been passed
    const Vec* offset;  // by which the shapes of `nodes` have moved, or null
    wend_bounds wanted; // `bounds` as it was given
} BvhWalk;

// With every member given, GCC does not first clear the struct, which takes longer than many a walk.
static inline BvhWalk bvh_walk(const Bvh* bvh, wend_bounds bounds) {
    return (BvhWalk){bvh->items, bvh->count, 0, bounds, 0, bvh, false, 0, 0, NULL, bounds};
}

bool wend__walk_take_leaf(BvhWalk* walk);
bool wend__walk_go_on(BvhWalk* walk);

// For a walk that has come to the leaf before `node`: whether that is an item. If not, the walk may have other nodes.
static inline bool bvh_take_leaf(BvhWalk* walk, uint32_t node) {
    walk->node = node;
    walk->item = walk->nodes[node - 1].item;
    return walk->bvh->props == NULL || wend__walk_take_leaf(walk);
}

// Gives a walk that has passed all its nodes the next ones. False if there are none.
static inline bool bvh_go_on(BvhWalk* walk) {
    walk->node = walk->count;
    return (walk->bvh->next != NULL || walk->bvh->props != NULL) && wend__walk_go_on(walk);
}

// The node after the next leaf that overlaps the walk's box, or 0 if its present nodes have no more.
static inline uint32_t bvh_find_leaf(const BvhWalk* walk) {
    const BvhNode* nodes = walk->nodes;
    const wend_bounds bounds = walk->bounds;
    for (uint32_t index = walk->node, count = walk->count; index < count;) {
        const BvhNode* node = &nodes[index];
        if (!bounds_overlap(&node->bounds, &bounds)) {
            index = node->end;
        } else if (node->end == ++index) {
            return index;
        }
    }
    return 0;
}

static inline bool bvh_next(BvhWalk* walk) {
    for (;;) {
        const uint32_t after = bvh_find_leaf(walk);
        if (after != 0 ? bvh_take_leaf(walk, after) : !bvh_go_on(walk)) {
            return after != 0;
        }
    }
}

// The leaf that the walk has just found.
static inline BvhNode bvh_leaf(const BvhWalk* walk) {
    WEND_ASSERT(walk->node > 0);
    const wend_bounds bounds = walk->nodes[walk->node - 1].bounds;
    return (BvhNode){walk->offset != NULL ? bounds_move(bounds, *walk->offset) : bounds, walk->node, walk->item};
}

#endif
