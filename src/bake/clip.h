// Clipping a cell to the part of it that keeps away from something.
//
// That part is convex, and is kept as a span of each of the cell's sides. Their hull is the cell's polygon. Two cells
// meet where their spans overlap, so outlines follow the true offset of a wall, however narrow the way between two.
#ifndef WEND_BAKE_CLIP_H
#define WEND_BAKE_CLIP_H

#include "bake/field.h"

enum {
    MAX_CELL_POINTS = 2 * DIRECTION_COUNT
};

// A corner of a cell's polygon, from 0 to 1 in the cell.
typedef struct CellPolygon {
    Vec2 points[MAX_CELL_POINTS];
    uint32_t count;
} CellPolygon;

static inline SideSpan cell_span(const Cell* cell, Direction side) {
    return cell->clipped ? cell->sides[side] : (SideSpan){0, CELL_UNITS};
}

static inline bool span_is_empty(SideSpan span) {
    return span.from >= span.to;
}

// The point some units along a side, in units from the cell's first corner.
static inline GridPoint side_point(Direction side, int32_t along) {
    const int32_t x = (side == SOUTH || side == WEST ? CELL_UNITS : 0) + direction_x(side) * along;
    const int32_t z = (side == WEST || side == NORTH ? CELL_UNITS : 0) + direction_z(side) * along;
    return (GridPoint){(uint16_t)x, (uint16_t)z};
}

// Interpolates between four values that are in the order of a cell's `corners`.
static inline double cell_blend(const double values[4], Vec2 at) {
    const double first = values[0] + (values[1] - values[0]) * at.x;
    return first + (values[2] + (values[3] - values[2]) * at.x - first) * at.z;
}

static inline double cell_height(const Cell* cell, Vec2 at) {
    return cell_blend((const double[]){cell->corners[0], cell->corners[1], cell->corners[2], cell->corners[3]}, at);
}

// The first corner of a cell, in the field.
static inline Vec2 field_cell_corner(const Field* field, uint32_t cell) {
    return (Vec2){field->samples.items[cell].x, field->samples.items[cell].z};
}

// The least dot product of a direction with any point of a cell's polygon.
static inline double cell_least_along(const Cell* cell, Vec2 way) {
    if (!cell->clipped) {
        return min_d(way.x, 0) + min_d(way.z, 0);
    }
    const SideSpan* sides = cell->sides;
    const Vec2 unit = vec2_scale(way, 1.0 / CELL_UNITS);
    const double starts[] = {0, way.x, way.x + way.z, way.z};
    const double rates[] = {unit.x, unit.z, -unit.x, -unit.z};
    double least = INFINITY;
    for (uint32_t i = 0; i < DIRECTION_COUNT; i++) {
        least = span_is_empty(sides[i])
                    ? least
                    : min_d(least, starts[i] + rates[i] * (rates[i] > 0 ? sides[i].from : sides[i].to));
    }
    return least;
}

CellPolygon wend__cell_polygon(const Cell* cell);

// How far a cell's band may be narrowed on the side that faces a plane: a rough cell's must still hold its ground.
double wend__cell_least_band(const Field* field, const Cell* cell, double normal_y);

// Whether feet that follow the ground in a rough cell carry the capsule over a shape. `first` is the cell's first
// corner. It uses the field's `pending`, which must have room for every surface.
bool wend__cell_ground_is_clear(Field* field, const Cell* cell, Vec2 first, const Shape* shape);

// Keeps a cell's feet on the far side of a plane, by narrowing its band and, if that is not enough, by clipping it.
// `spares` are the metres by which the feet at its corners are beyond the plane, and `normal_y` is what they gain for
// each metre that they rise. False if nothing is left of the cell.
bool wend__cell_keep_behind(const Field* field, Cell* cell, const double spares[4], double normal_y);

#endif
