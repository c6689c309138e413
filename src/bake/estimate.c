// A shape costs the tiles that it covers, seen from above, and those that its outline passes through. Empty space costs
// a bake little, and so does open level ground, which needs no cells.
#include "bake/field.h"

#include "level/shape.h"

// What a tile of the floor counts as. The floor is every level top at the height of the largest one.
#define FLOOR_SHARE (1.0 / 8)

// What a shape has within some bounds, seen from above.
typedef struct Cover {
    double area;   // square metres
    double length; // metres, from corner to corner of its box
    float top;
    bool is_level; // all of that area is at `top`
} Cover;

static double triangle_area_from_above(Vec a, Vec b, Vec c) {
    return fabs(vec2_side(vec2_xz(a), vec2_xz(b), vec2_xz(c))) / 2;
}

static Cover shape_cover(const wend_level* level, BvhNode leaf, wend_bounds within) {
    const Shape shape = level_shape(level, leaf.item);
    const wend_bounds box = leaf.bounds;
    Cover cover = {.top = box.max.y, .is_level = shape.face_count > 0 || box.min.y == box.max.y};
    if (shape.face_count == 0) {
        cover.area = triangle_area_from_above(shape_point(&shape, 0), shape_point(&shape, 1), shape_point(&shape, 2));
    }
    for (const Face* face = shape.faces; face != NULL && face < shape.faces + shape.face_count; face++) {
        for (uint32_t i = 2; i < face->corner_count && face->normal.y > 1e-9; i++) {
            cover.area += triangle_area_from_above(shape_corner(&shape, face, 0), shape_corner(&shape, face, i - 1),
                                                   shape_corner(&shape, face, i));
            cover.is_level &= face->normal.y > 1 - 1e-15;
        }
    }
    const Vec2 size = {min_d(box.max.x, within.max.x) - max_d(box.min.x, within.min.x),
                       min_d(box.max.z, within.max.z) - max_d(box.min.z, within.min.z)};
    cover.area = min_d(cover.area, size.x * size.z);
    cover.length = vec2_length(size);
    return cover;
}

double wend__estimate_tiles(const wend_navgrid* grid) {
    const TileSpan span = grid->span;
    const double side = grid->cell * TILE_CELLS;
    const Vec min = {span.x * side, 0, span.z * side};
    const wend_bounds within =
        bounds_column(bounds_around(min, vec_add(min, (Vec){span.width * side, 0, span.depth * side})));
    Cover largest = {0};
    double area = 0;
    double length = 0;
    for (BvhWalk walk = bvh_walk(&grid->level->bvh, within); bvh_next(&walk);) {
        const Cover cover = shape_cover(grid->level, bvh_leaf(&walk), within);
        largest = cover.is_level && cover.area > largest.area ? cover : largest;
        area += cover.area;
        length += cover.length;
    }
    wend_bounds floor_bounds = within;
    floor_bounds.min.y = floor_bounds.max.y = largest.top;
    for (BvhWalk walk = bvh_walk(&grid->level->bvh, floor_bounds); bvh_next(&walk);) {
        const Cover cover = shape_cover(grid->level, bvh_leaf(&walk), within);
        area -= cover.is_level && cover.top == largest.top ? cover.area * (1 - FLOOR_SHARE) : 0;
    }
    // The outlines of a fine mesh pass through the same tiles many times.
    return area / (side * side) + min_d(length / side, (double)span.width * span.depth);
}
