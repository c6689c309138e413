#include "level/shape.h"

#include "level/props.h"

const wend_level* wend__props_owner(const Props* props, ShapeRef* ref) {
    WEND_ASSERT(props != NULL);
    const ShapeRef whole = *ref;
    if ((whole & SHAPE_PROP) != 0) {
        *ref = whole & (SHAPE_SOLID | ((1U << PROP_SHIFT) - 1));
        return props->items.items[shape_prop_slot(whole)].placed;
    }
    *ref = whole & (SHAPE_SOLID | ((1U << SECTOR_SHIFT) - 1));
    return props->sector_levels.items[(whole & (SHAPE_SECTOR - 1)) >> SECTOR_SHIFT];
}

Shape wend__props_shape(const Props* props, ShapeRef ref) {
    ShapeRef own = ref;
    const wend_level* owner = wend__props_owner(props, &own);
    Shape shape = level_own_shape(owner, own);
    if ((ref & SHAPE_PROP) != 0 && props->trees[PROP_DECK].count > 0) {
        shape.origin = vec_add(shape.origin, props->items.items[shape_prop_slot(ref)].offset);
    }
    return shape;
}

wend_bounds wend__shape_bounds(const Shape* shape) {
    wend_bounds local = {shape->points[0], shape->points[0]};
    for (uint32_t i = 1; i < shape->point_count; i++) {
        local = bounds_join(local, (wend_bounds){shape->points[i], shape->points[i]});
    }
    if (shape->face_count == 0 && vec_dot(shape->origin, shape->origin) == 0) {
        return local;
    }
    return bounds_around(vec_add(shape->origin, vec_from(local.min)), vec_add(shape->origin, vec_from(local.max)));
}

void wend__level_grow_bounds(wend_level* level, ShapeRef ref) {
    const Shape shape = level_shape(level, ref);
    const wend_bounds bounds = wend__shape_bounds(&shape);
    level->bounds = level->triangles.count + level->solids.count == 1 ? bounds : bounds_join(level->bounds, bounds);
}
