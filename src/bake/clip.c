#include "bake/clip.h"

// A cell is clipped this many skins further out than it need be, which gives back what the proof takes off the radius.
#define CLIP_MARGIN 2.25

// The share of the radius that a cell gives up in width, at most, in order to keep its band.
#define BAND_RESERVE (1.0 / 30)

// The index in a cell's `corners` at which each side starts. It ends where the next starts.
static const uint32_t side_corners[DIRECTION_COUNT + 1] = {0, 1, 3, 2, 0};

CellPolygon wend__cell_polygon(const Cell* cell) {
    CellPolygon polygon;
    polygon.count = 0;
    for (Direction side = EAST; side < DIRECTION_COUNT; side++) {
        const SideSpan span = cell_span(cell, side);
        if (span_is_empty(span)) {
            continue;
        }
        polygon.points[polygon.count++] = grid_point_xz(side_point(side, span.from));
        // A corner that the next side starts at is listed once.
        if (span.to < CELL_UNITS || cell_span(cell, direction_turn(side, 1)).from > 0) {
            polygon.points[polygon.count++] = grid_point_xz(side_point(side, span.to));
        }
    }
    return polygon;
}

// Keeps the part of a cell where some values at its corners blend to at least `least`. False if that has no area.
static bool cell_clip(Cell* cell, const double values[4], double least) {
    uint32_t empty = 0; // a bit for each side
    for (Direction side = EAST; side < DIRECTION_COUNT; side++) {
        const double start = values[side_corners[side]] - least;
        const double end = values[side_corners[side + 1]] - least;
        SideSpan span = cell_span(cell, side);
        if (start < 0 && end < 0) {
            span.to = 0;
        } else if (start < 0) {
            span.from = (int16_t)max_i(span.from, ceil_i(CELL_UNITS * start / (start - end)));
        } else if (end < 0) {
            span.to = (int16_t)min_i(span.to, floor_i(CELL_UNITS * start / (start - end)));
        }
        cell->sides[side] = span;
        empty |= (uint32_t)span_is_empty(span) << (uint32_t)side;
    }
    cell->clipped = true;
    // The polygon keeps off an empty side altogether, so that no outline touches another in the middle of an edge.
    uint32_t count = 0;
    for (Direction side = EAST; side < DIRECTION_COUNT; side++) {
        SideSpan* span = &cell->sides[side];
        span->from = (int16_t)max_i(span->from, (int32_t)(empty >> (uint32_t)direction_turn(side, 3) & 1U));
        span->to = (int16_t)min_i(span->to, CELL_UNITS - (int32_t)(empty >> (uint32_t)direction_turn(side, 1) & 1U));
        *span = span_is_empty(*span) ? (SideSpan){CELL_UNITS, 0} : *span;
        count += !span_is_empty(*span);
    }
    return count >= 2;
}

// The least that four values blend to in a polygon. A saddle is least on the rim: at a corner, or where a chord sags.
static double polygon_least(const CellPolygon* polygon, const double values[4]) {
    const double twist = values[0] - values[1] - values[2] + values[3];
    Vec2 from = polygon->points[polygon->count - 1];
    double start = cell_blend(values, from);
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const Vec2 to = polygon->points[i];
        const double end = cell_blend(values, to);
        const double sag = twist * (to.x - from.x) * (to.z - from.z);
        least =
            min_d(least, sag > fabs(end - start) ? start - (sag + start - end) * (sag + start - end) / (4 * sag) : end);
        from = to;
        start = end;
    }
    return least;
}

static void cell_narrow_band(Cell* cell, const CellPolygon* polygon, const double spares[4], double spare,
                             double normal_y) {
    // The heights at which the feet would touch the plane form a plane too, so the polygon's corners bound them.
    for (uint32_t i = 0; i < polygon->count; i++) {
        const float limit =
            (float)(cell_height(cell, polygon->points[i]) - cell_blend(spares, polygon->points[i]) / normal_y);
        cell->low = normal_y > 0 ? max_f(cell->low, limit) : cell->low;
        cell->high = normal_y > 0 ? cell->high : min_f(cell->high, limit);
    }
    float* slack = normal_y > 0 ? &cell->down : &cell->up;
    *slack = (float)min_d(*slack, max_d(spare, 0) / fabs(normal_y));
}

double wend__cell_least_band(const Field* field, const Cell* cell, double normal_y) {
    if (!cell->rough) {
        return 0;
    }
    const uint8_t units = normal_y > 0 ? cell->ground_down : cell->ground_up;
    const double whole = normal_y > 0 ? cell->down : cell->up;
    return units == 0 ? 0 : units < UINT8_MAX ? band_of_units(field->grid, units) : whole;
}

bool wend__cell_keep_behind(const Field* field, Cell* cell, const double spares[4], double normal_y) {
    const BodyMetrics* metrics = &field->grid->metrics;
    if (fabs(normal_y) < 1e-9) { // an upright plane leaves the band alone
        const double least = spares[0] + cell_least_along(cell, (Vec2){spares[1] - spares[0], spares[2] - spares[0]});
        return least >= 0 || cell_clip(cell, spares, CLIP_MARGIN * metrics->skin);
    }
    CellPolygon polygon = wend__cell_polygon(cell);
    double spare = polygon_least(&polygon, spares);
    if (spare < fabs(normal_y) * wend__cell_least_band(field, cell, normal_y)) {
        const double sag = fabs(spares[0] - spares[1] - spares[2] + spares[3]) / 4; // of any chord, at most
        // Feet in a rough cell follow the ground, and so need their whole band.
        const double band = fabs(normal_y) * (normal_y > 0 ? cell->down : cell->up);
        const double reserve = cell->rough ? band : min_d(band, BAND_RESERVE * metrics->radius);
        if (!cell_clip(cell, spares, sag + reserve + CLIP_MARGIN * metrics->skin)) {
            return false;
        }
        polygon = wend__cell_polygon(cell);
        spare = polygon_least(&polygon, spares);
    }
    cell_narrow_band(cell, &polygon, spares, spare, normal_y);
    return true;
}
