#include "level/bvh.h"

enum {
    BVH_BINS = 12,
    BVH_MAX_SMART_DEPTH = 48, // deeper ranges are just halved, which bounds the recursion for any input
};

// Twice the centre, along axis 0, 1 or 2.
static float bvh_center(const BvhNode* node, uint32_t axis) {
    const wend_bounds* b = &node->bounds;
    if (axis == 0) {
        return b->min.x + b->max.x;
    }
    return axis == 1 ? b->min.y + b->max.y : b->min.z + b->max.z;
}

static float bvh_half_area(wend_bounds b) {
    const wend_vec3 size = {b.max.x - b.min.x, b.max.y - b.min.y, b.max.z - b.min.z};
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

typedef struct BvhBin {
    wend_bounds bounds;
    uint32_t count;
} BvhBin;

static BvhBin bvh_bin_join(BvhBin a, BvhBin b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    return (BvhBin){bounds_join(a.bounds, b.bounds), a.count + b.count};
}

// A plane across one axis: leaves in bins up to `last_bin` go first.
typedef struct BvhCut {
    uint32_t axis, last_bin;
    float origin, scale;
    float cost;
} BvhCut;

static uint32_t bvh_bin_of(const BvhCut* cut, const BvhNode* leaf) {
    return min_u((uint32_t)((bvh_center(leaf, cut->axis) - cut->origin) * cut->scale), BVH_BINS - 1);
}

// The surface area heuristic over bins (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007).
static BvhCut bvh_best_cut(const BvhNode* leaves, uint32_t count, uint32_t axis) {
    BvhCut cut = {.axis = axis, .origin = INFINITY, .cost = INFINITY};
    float high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        cut.origin = min_f(cut.origin, bvh_center(&leaves[i], axis));
        high = max_f(high, bvh_center(&leaves[i], axis));
    }
    if (high - cut.origin < 1e-6F) {
        return cut;
    }
    cut.scale = BVH_BINS / (high - cut.origin);
    BvhBin bins[BVH_BINS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        BvhBin* bin = &bins[bvh_bin_of(&cut, &leaves[i])];
        *bin = bvh_bin_join(*bin, (BvhBin){leaves[i].bounds, 1});
    }
    BvhBin after[BVH_BINS] = {0};
    for (uint32_t i = BVH_BINS - 1; i > 0; i--) {
        after[i - 1] = bvh_bin_join(after[i], bins[i]);
    }
    BvhBin before = {0};
    for (uint32_t i = 0; i + 1 < BVH_BINS; i++) {
        before = bvh_bin_join(before, bins[i]);
        const float cost =
            bvh_half_area(before.bounds) * (float)before.count + bvh_half_area(after[i].bounds) * (float)after[i].count;
        if (before.count > 0 && after[i].count > 0 && cost < cut.cost) {
            cut.cost = cost;
            cut.last_bin = i;
        }
    }
    return cut;
}

// Reorders the leaves into two groups, and returns the size of the first.
static uint32_t bvh_split(BvhNode* leaves, uint32_t count, uint32_t depth) {
    BvhCut best = {.cost = INFINITY};
    for (uint32_t axis = 0; axis < 3 && count > 2 && depth < BVH_MAX_SMART_DEPTH; axis++) {
        const BvhCut cut = bvh_best_cut(leaves, count, axis);
        best = cut.cost < best.cost ? cut : best;
    }
    if (isinf(best.cost)) {
        return count / 2;
    }
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const BvhNode leaf = leaves[i];
        if (bvh_bin_of(&best, &leaf) <= best.last_bin) {
            leaves[i] = leaves[first_count];
            leaves[first_count++] = leaf;
        }
    }
    return first_count;
}

// NOLINTNEXTLINE(misc-no-recursion): see BVH_MAX_SMART_DEPTH
static wend_bounds bvh_emit(Bvh* bvh, BvhNode* leaves, uint32_t count, uint32_t depth) {
    WEND_ASSERT(count > 0 && bvh->count < bvh->capacity);
    BvhNode* node = &bvh->items[bvh->count++];
    *node = leaves[0];
    if (count > 1) {
        const uint32_t first_count = bvh_split(leaves, count, depth);
        const wend_bounds first = bvh_emit(bvh, leaves, first_count, depth + 1);
        node->bounds = bounds_join(first, bvh_emit(bvh, leaves + first_count, count - first_count, depth + 1));
    }
    node->end = bvh->count;
    return node->bounds;
}

bool wend__bvh_build(Bvh* bvh, const wend_allocator* allocator, BvhNode* leaves, uint32_t count) {
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESIZE(allocator, *bvh, 2 * (uint64_t)count - 1)) {
        return false;
    }
    bvh_emit(bvh, leaves, count, 0);
    return true;
}

bool wend__bvh_join_leaves(Bvh* bvh) {
    WEND_ASSERT(bvh->count > 0);
    BvhNode* nodes = bvh->items;
    for (uint32_t i = bvh->count; i-- > 0;) {
        if (nodes[i].end == 0) {
            if (i + 1 == bvh->count || nodes[i + 1].end == bvh->count) {
                return false;
            }
            const BvhNode* second = &nodes[nodes[i + 1].end];
            nodes[i].bounds = bounds_join(nodes[i + 1].bounds, second->bounds);
            nodes[i].end = second->end;
        }
    }
    return nodes[0].end == bvh->count;
}
