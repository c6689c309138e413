#include "level/shape.h"

#include "level/props.h"

Shape wend__props_shape(const Props* props, ShapeRef ref) {
    const uint32_t slot = (ref & ~(SHAPE_SOLID | SHAPE_PROP)) >> PROP_SHIFT;
    WEND_ASSERT(props != NULL && slot < props->items.count);
    return level_own_shape(props->items.items[slot].placed, ref & (SHAPE_SOLID | (WEND_MAX_OBSTACLE_SHAPES - 1U)));
}

wend_bounds wend__shape_bounds(const Shape* shape) {
    wend_bounds local = {shape->points[0], shape->points[0]};
    for (uint32_t i = 1; i < shape->point_count; i++) {
        local = bounds_join(local, (wend_bounds){shape->points[i], shape->points[i]});
    }
    if (shape->face_count == 0 && shape->origin.y == 0) { // only the bake moves a triangle, and only upward
        return local;
    }
    return bounds_around(vec_add(shape->origin, vec_from(local.min)), vec_add(shape->origin, vec_from(local.max)));
}

void wend__level_grow_bounds(wend_level* level, ShapeRef ref) {
    const Shape shape = level_shape(level, ref);
    const wend_bounds bounds = wend__shape_bounds(&shape);
    level->bounds = level->triangles.count + level->solids.count == 1 ? bounds : bounds_join(level->bounds, bounds);
}
