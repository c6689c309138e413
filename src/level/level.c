// A level's life: creation, building and destruction.
#include "base/error.h"
#include "level/stored.h"

wend_level_def wend_level_def_default(void) {
    return (wend_level_def){0};
}

wend_status wend_level_create(const wend_level_def* def, wend_level** level, wend_error* error) {
    if (level == NULL) {
        return FAIL_NULL(error);
    }
    *level = NULL;
    wend_allocator allocator;
    if ((def != NULL && !RESERVED_IS_CLEAR(def, wend_level_def, error)) ||
        wend__allocator_take(def != NULL ? &def->allocator : NULL, &allocator, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    *level = wend__allocate_zeroed(&allocator, sizeof **level);
    if (*level == NULL) {
        return FAIL_MEMORY(error);
    }
    (*level)->allocator = allocator;
    return WEND_OK;
}

const SharedType* wend__level_type(void) {
    static const Member members[] = {
        MEMBER(STATE, wend_level, triangles),        MEMBER(STATE, wend_level, solids),
        MEMBER(STATE, wend_level, points),           MEMBER(STATE, wend_level, faces),
        MEMBER(STATE, wend_level, corners),          MEMBER(STATE, wend_level, no_ground_triangles),
        MEMBER(STATE, wend_level, no_ground_solids), MEMBER(STATE, wend_level, bvh),
        MEMBER(STATE, wend_level, id_runs),          {0},
    };
    static const SharedType type = {sizeof(wend_level), members};
    return &type;
}

void wend_level_destroy(wend_level* level) {
    if (level != NULL) {
        const wend_allocator allocator = level->allocator;
        wend__shared_release(level, wend__level_type(), &allocator);
    }
}

bool wend__level_build_tree(wend_level* level) {
    Bvh leaves = {0};
    if (!ARRAY_RESIZE(&level->allocator, leaves, level_shape_count(level))) {
        return false;
    }
    for (uint32_t i = 0; i < leaves.capacity; i++) {
        const ShapeRef ref = i < level->triangles.count ? i : (i - level->triangles.count) | SHAPE_SOLID;
        const Shape shape = level_shape(level, ref);
        leaves.items[i] = (BvhNode){.bounds = wend__shape_bounds(&shape), .item = ref};
    }
    level->built = wend__bvh_build(&level->bvh, &level->allocator, leaves.items, leaves.capacity);
    ARRAY_RELEASE(&level->allocator, leaves);
    return level->built;
}

wend_status wend_level_build(wend_level* level, wend_error* error) {
    if (level == NULL) {
        return FAIL_NULL(error);
    }
    if (level->built) {
        return WEND_OK;
    }
    if (!wend__level_index_ids(level) || !wend__level_build_tree(level)) {
        ARRAY_RELEASE(&level->allocator, level->id_runs);
        return FAIL_MEMORY(error);
    }
    level->fingerprint = wend__level_fingerprint(level);
    return WEND_OK;
}

wend_level_info wend_level_get_info(const wend_level* level) {
    if (level == NULL) {
        return (wend_level_info){0};
    }
    return (wend_level_info){.bounds = level->bounds,
                             .solid_count = level->solids.count,
                             .triangle_count = level->triangles.count,
                             .bytes = sizeof *level + ARRAY_BYTES(level->triangles) + ARRAY_BYTES(level->solids) +
                                      ARRAY_BYTES(level->points) + ARRAY_BYTES(level->faces) +
                                      ARRAY_BYTES(level->corners) + ARRAY_BYTES(level->bvh) +
                                      ARRAY_BYTES(level->id_runs) + ARRAY_BYTES(level->no_ground_triangles) +
                                      ARRAY_BYTES(level->no_ground_solids)};
}
