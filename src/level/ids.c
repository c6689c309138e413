// Finding a level's shapes by their id, and copying shapes from one level to another.
#include "level/shape.h"

// Metres by which a patch may move shapes that are still to count as the same.
#define LONGEST_PATCH 2.0

static uint32_t level_shape_id(const wend_level* level, ShapeRef ref) {
    return (ref & SHAPE_SOLID) != 0 ? level->solids.items[ref & ~SHAPE_SOLID].id : level->triangles.items[ref].id;
}

static bool level_has_shape(const wend_level* level, ShapeRef ref) {
    return (ref & ~SHAPE_SOLID) < ((ref & SHAPE_SOLID) != 0 ? level->solids.count : level->triangles.count);
}

// Counts the runs, and writes them unless `runs` is null.
static uint32_t level_list_id_runs(const wend_level* level, Keyed* runs) {
    static const ShapeRef firsts[] = {0, SHAPE_SOLID};
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < 2; kind++) {
        for (ShapeRef ref = firsts[kind]; level_has_shape(level, ref); ref++) {
            const bool begins = ref == firsts[kind] || level_shape_id(level, ref) != level_shape_id(level, ref - 1);
            if (begins && runs != NULL) {
                runs[count] = keyed(level_shape_id(level, ref), ref);
            }
            count += begins;
        }
    }
    return count;
}

bool wend__level_index_ids(wend_level* level) {
    const uint32_t count = level_list_id_runs(level, NULL);
    if (count == 0) {
        return true;
    }
    ARRAY(Keyed) scratch = {0};
    const bool ok =
        ARRAY_RESIZE(&level->allocator, level->id_runs, count) && ARRAY_RESIZE(&level->allocator, scratch, count);
    if (ok) {
        level->id_runs.count = level_list_id_runs(level, level->id_runs.items);
        wend__sort_keyed(level->id_runs.items, count, 32, scratch.items, count);
    }
    ARRAY_RELEASE(&level->allocator, scratch);
    return ok;
}

static bool level_copy_solid(wend_level* level, const wend_level* source, Solid solid) {
    const wend_allocator* allocator = &level->allocator;
    const Solid copy = {solid.origin,      solid.id,           level->points.count,
                        solid.point_count, level->faces.count, solid.face_count};
    bool ok = true;
    for (uint32_t i = 0; i < solid.point_count && ok; i++) {
        ok = ARRAY_PUSH(allocator, level->points, source->points.items[solid.first_point + i]);
    }
    for (uint32_t i = 0; i < solid.face_count && ok; i++) {
        const Face face = source->faces.items[solid.first_face + i];
        ok = ARRAY_PUSH(allocator, level->faces,
                        (Face){face.normal, face.offset, level->corners.count, face.corner_count});
        for (uint32_t k = 0; k < face.corner_count && ok; k++) {
            ok = ARRAY_PUSH(allocator, level->corners, source->corners.items[face.first_corner + k]);
        }
    }
    return ok && ARRAY_PUSH(allocator, level->solids, copy);
}

bool wend__level_copy_shape(wend_level* level, const wend_level* source, ShapeRef ref) {
    const bool is_solid = (ref & SHAPE_SOLID) != 0;
    const uint32_t index = is_solid ? level->solids.count : level->triangles.count;
    Marks* marks = is_solid ? &level->no_ground_solids : &level->no_ground_triangles;
    if (!(is_solid ? level_copy_solid(level, source, source->solids.items[ref & ~SHAPE_SOLID])
                   : ARRAY_PUSH(&level->allocator, level->triangles, source->triangles.items[ref]))) {
        return false;
    }
    wend__level_grow_bounds(level, index | (ref & SHAPE_SOLID));
    if (wend__shape_is_no_ground(source, ref)) {
        if (!ARRAY_RESERVE_MORE(&level->allocator, *marks, 2)) {
            return false;
        }
        wend__marks_add(marks, index, index + 1);
    }
    return true;
}

// The first run whose id is at least this.
static uint32_t level_first_run(const wend_level* level, uint32_t id) {
    uint32_t first = 0;
    for (uint32_t end = level->id_runs.count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (keyed_key(level->id_runs.items[middle]) < id) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

// Runs the next statement for each of a level's own shapes that has an id, as `ref`.
#define EACH_SHAPE_OF_ID(level, id)                                                                                    \
    for (uint32_t run = level_first_run(level, id);                                                                    \
         run < (level)->id_runs.count && keyed_key((level)->id_runs.items[run]) == (id); run++)                        \
        for (ShapeRef ref = keyed_value((level)->id_runs.items[run]);                                                  \
             level_has_shape(level, ref) && level_shape_id(level, ref) == (id); ref++)

bool wend__level_copy_id(wend_level* level, const wend_level* source, uint32_t id) {
    EACH_SHAPE_OF_ID(source, id) {
        if (!wend__level_copy_shape(level, source, ref)) {
            return false;
        }
    }
    return true;
}

wend_bounds wend__level_id_bounds(const wend_level* level, uint32_t id) {
    wend_bounds bounds = bounds_none();
    EACH_SHAPE_OF_ID(level, id) {
        const Shape shape = level_own_shape(level, ref);
        bounds = bounds_join(bounds, wend__shape_bounds(&shape));
    }
    return bounds;
}

static double corners_apart(wend_bounds a, wend_bounds b) {
    return max_d(vec_distance(vec_from(a.min), vec_from(b.min)), vec_distance(vec_from(a.max), vec_from(b.max)));
}

bool wend__level_find_id_again(const wend_level* level, wend_bounds bounds, uint32_t* id) {
    const double moved = corners_apart(wend__level_id_bounds(level, *id), bounds);
    uint32_t tried = *id;
    wend_bounds side = bounds;
    side.max.x = side.min.x;
    for (BvhWalk walk = bvh_walk(&level->bvh, side); moved > 0 && bvh_next(&walk);) {
        const Shape shape = level_own_shape(level, walk.item);
        if (shape.id != tried && wend__shape_bounds(&shape).min.x == bounds.min.x) {
            tried = shape.id;
            if (corners_apart(wend__level_id_bounds(level, tried), bounds) == 0) {
                *id = tried;
                return true;
            }
        }
    }
    return moved <= LONGEST_PATCH;
}
