// Finding the risers between neighbouring samples, by bisection. Near a riser the feet may be at any height between its
// foot and its top, so the cells there get a wider band. That lets a flight of stairs be one straight leg.
#include "bake/field.h"

// A true point of support on one side of a riser.
typedef struct SupportPoint {
    Vec2 at;
    double height;
    const Surface* surface;
    double reach; // cells within which it supports the feet
} SupportPoint;

static SupportPoint support_point_of(const Field* field, const Sample* sample) {
    return (SupportPoint){{sample->x, sample->z},
                          sample->height,
                          &field->surfaces.items[sample->surface],
                          field->radius - ((sample->flags & SAMPLE_FILLED) != 0 ? CRACK_REACH : 0)};
}

static bool support_point_covers_cell(const SupportPoint* support, int32_t x, int32_t z) {
    const Vec2 farthest = {fabs(support->at.x - (x + 0.5)) + 0.5, fabs(support->at.z - (z + 0.5)) + 0.5};
    return vec2_dot(farthest, farthest) <= support->reach * support->reach;
}

// Whether the cell that has a sample as its first corner comes within a range of heights.
static bool cell_reaches(const Field* field, uint32_t first, Range heights) {
    const uint32_t east = field_neighbour(field, first, EAST);
    const uint32_t corners[4] = {first, east, field_neighbour(field, first, SOUTH),
                                 field_neighbour(field, east, SOUTH)};
    Range own = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 4 && corners[i] != NO_INDEX; i++) {
        const double ground = field->samples.items[corners[i]].ground;
        own = (Range){min_d(own.low, ground), max_d(own.high, ground)};
    }
    return own.low <= heights.high && own.high >= heights.low;
}

// In a cell that is wholly within the radius of both sides of a riser, the feet may be anywhere between them.
static void riser_widen_cells(Field* field, const SupportPoint* foot, const SupportPoint* top) {
    const double tolerance = field->grid->metrics.tolerance;
    const Range heights = {foot->height - tolerance, top->height + tolerance};
    const double rounding = min_d(field->grid->riser_unit, tolerance / 2); // storing the band narrows it by as much
    const double nosing = top->surface->supports ? top->height : top->surface->heights.high;
    const CellRect all = field->sampled;
    for (int32_t z = max_i(ceil_i(top->at.z - field->radius), all.z0);
         z <= min_i(floor_i(top->at.z + field->radius), all.z1); z++) {
        for (int32_t x = max_i(ceil_i(top->at.x - field->radius), all.x0);
             x <= min_i(floor_i(top->at.x + field->radius), all.x1); x++) {
            const bool covered = support_point_covers_cell(foot, x, z) && support_point_covers_cell(top, x, z);
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                Sample* sample = &field->samples.items[i];
                if (covered && cell_reaches(field, i, heights)) {
                    sample->low = min_f(sample->low, (float)(foot->height - rounding));
                    sample->high = max_f(sample->high, (float)(top->height + rounding));
                }
                if (sample->ground >= heights.low && sample->ground < top->height - tolerance / 2) {
                    sample->nosing = min_f(sample->nosing, (float)nosing);
                }
            }
        }
    }
}

// Finds the risers between two points of support. Treads narrower than a cell put several there, so both halves are
// tried. False if one of them starts stairs that are too steep.
// NOLINTNEXTLINE(misc-no-recursion): halves down to RISER_PRECISION
static bool risers_find_between(Field* field, SupportPoint a, SupportPoint b) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const double run = vec2_distance(a.at, b.at);
    const SupportPoint* foot = a.height < b.height ? &a : &b;
    const SupportPoint* top = a.height < b.height ? &b : &a;
    const double rise = top->height - foot->height;
    if (rise <= metrics->tolerance / 2) {
        return true;
    }
    const Vec2 middle = vec2_lerp(a.at, b.at, 0.5);
    // Either side may go on sloping. A probe that stopped short of the top's brink would find the floor beneath it, and
    // one that stopped short of a dip would take the dip for a crack.
    const double slope_rise = run * field->grid->cell * metrics->gradient;
    const double leeway = metrics->tolerance + slope_rise / 2;
    const Range heights = {foot->height - leeway, top->height + leeway};
    const Surface* surface = run > RISER_PRECISION ? wend__field_probe(field, middle, heights) : NULL;
    if (surface != NULL) {
        const SupportPoint between = {middle, surface_height(surface, middle), surface, field->radius};
        return risers_find_between(field, a, between) && risers_find_between(field, between, b);
    }
    // It is as near as it will be found, or is a bevel or a crack. A slope alone may explain the rise.
    const bool located = run <= RISER_PRECISION;
    if ((located && rise <= slope_rise + metrics->tolerance / 2) || rise > metrics->step + metrics->skin) {
        return true;
    }
    riser_widen_cells(field, foot, top);
    return !located || !top->surface->supports ||
           !wend__field_stairs_too_steep(field, top->at, (Range){foot->height, top->height});
}

void wend__field_find_risers(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        Sample* sample = &field->samples.items[i];
        for (Direction direction = EAST; direction <= SOUTH && (sample->flags & ANY_RISER) != 0; direction++) {
            if ((sample->flags & ((uint32_t)SAMPLE_RISER << (uint32_t)direction)) == 0) {
                continue;
            }
            Sample* other = &field->samples.items[sample->neighbours[direction]];
            if (!risers_find_between(field, support_point_of(field, sample), support_point_of(field, other))) {
                (sample->height < other->height ? other : sample)->flags |= SAMPLE_STEEP;
            }
        }
    }
}
