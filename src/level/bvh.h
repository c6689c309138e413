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

// One tree, or several one after another. A walk that has finished them goes on into `next`, unless that is null.
typedef struct Bvh {
    BvhNode* items;
    uint32_t count, capacity;
    const struct Bvh* next;
} Bvh;

// Builds over `leaves`, of which only `bounds` and `item` are read, and reorders them. False if memory ran out.
bool wend__bvh_build(Bvh* bvh, const wend_allocator* allocator, BvhNode* leaves, uint32_t count);

// Completes one tree in which the leaves are filled in, and every other node has an `end` of 0. False unless that gives
// each of those nodes two children, and the first node all the rest.
bool wend__bvh_join_leaves(Bvh* bvh);

// A walk over the items whose boxes overlap a box:
//     for (BvhWalk walk = bvh_walk(bvh, bounds); bvh_next(&walk);) { use walk.item }
typedef struct BvhWalk {
    const Bvh* bvh;
    wend_bounds bounds;
    uint32_t node;
    uint32_t item;
} BvhWalk;

static inline BvhWalk bvh_walk(const Bvh* bvh, wend_bounds bounds) {
    return (BvhWalk){.bvh = bvh, .bounds = bounds};
}

static inline bool bvh_next(BvhWalk* walk) {
    for (uint32_t index = walk->node;; index = 0, walk->bvh = walk->bvh->next) {
        const BvhNode* nodes = walk->bvh->items;
        while (index < walk->bvh->count) {
            const BvhNode* node = &nodes[index];
            if (!bounds_overlap(&node->bounds, &walk->bounds)) {
                index = node->end;
            } else if (node->end == ++index) {
                walk->node = index;
                walk->item = node->item;
                return true;
            }
        }
        if (walk->bvh->next == NULL) {
            walk->node = index;
            return false;
        }
    }
}

// The leaf that the walk has just found.
static inline BvhNode bvh_leaf(const BvhWalk* walk) {
    WEND_ASSERT(walk->node > 0);
    return walk->bvh->items[walk->node - 1];
}

#endif
