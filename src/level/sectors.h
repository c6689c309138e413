// The squares into which a streamed level is cut. A sector's index counts row by row.
#ifndef WEND_LEVEL_SECTORS_H
#define WEND_LEVEL_SECTORS_H

#include "base/pool.h"
#include "base/vec.h"

// All zero for a level that is whole.
typedef struct SectorGrid {
    int32_t x, z; // of the first sector, in sides from the world's origin
    uint32_t width, depth;
    double side;   // metres
    double margin; // metres beyond its square within which a sector holds every shape
} SectorGrid;

// A rectangle of a grid's columns and rows.
typedef struct SectorSpan {
    uint32_t column, row, width, depth;
} SectorSpan;

// The sectors whose squares a box comes within some metres of, seen from above.
static inline SectorSpan sectors_near(const SectorGrid* grid, wend_bounds box, double metres) {
    const double scale = 1 / grid->side;
    const uint32_t column = (uint32_t)clamp_d((box.min.x - metres) * scale - grid->x, 0, grid->width);
    const uint32_t row = (uint32_t)clamp_d((box.min.z - metres) * scale - grid->z, 0, grid->depth);
    return (SectorSpan){column, row,
                        (uint32_t)clamp_d((box.max.x + metres) * scale - grid->x + 1, column, grid->width) - column,
                        (uint32_t)clamp_d((box.max.z + metres) * scale - grid->z + 1, row, grid->depth) - row};
}

// The sectors that hold a shape with some bounds.
static inline SectorSpan sectors_holding(const SectorGrid* grid, wend_bounds box) {
    return sectors_near(grid, box, grid->margin);
}

static inline SectorSpan sector_spans_meet(SectorSpan a, SectorSpan b) {
    const uint32_t column = max_u(a.column, b.column);
    const uint32_t row = max_u(a.row, b.row);
    return (SectorSpan){column, row, max_u(min_u(a.column + a.width, b.column + b.width), column) - column,
                        max_u(min_u(a.row + a.depth, b.row + b.depth), row) - row};
}

// The index of the sector at a place in a span, counted row by row.
static inline uint32_t sector_in_span(const SectorGrid* grid, SectorSpan span, uint32_t place) {
    const uint32_t row = place / max_u(span.width, 1);
    return (span.row + row) * grid->width + span.column + place - row * span.width;
}

// The sector whose square holds a point in XZ, or NO_INDEX.
static inline uint32_t sector_at(const SectorGrid* grid, Vec2 at) {
    const Vec2 place = {at.x / grid->side - grid->x, at.z / grid->side - grid->z};
    return place.x >= 0 && place.x < grid->width && place.z >= 0 && place.z < grid->depth
               ? (uint32_t)place.z * grid->width + (uint32_t)place.x
               : NO_INDEX;
}

// A sector's square, at every height.
static inline wend_bounds sector_bounds(const SectorGrid* grid, uint32_t index) {
    const int32_t x = grid->x + (int32_t)(index % grid->width);
    const int32_t z = grid->z + (int32_t)(index / grid->width);
    return bounds_column(
        bounds_around((Vec){x * grid->side, 0, z * grid->side}, (Vec){(x + 1) * grid->side, 0, (z + 1) * grid->side}));
}

#endif
