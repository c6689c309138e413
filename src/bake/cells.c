// Making a cell of each square of neighbouring samples. Where the corners lie on different surfaces, the cell's own
// surface misses the true ground, and the cell's slack shrinks by as much.
#include "bake/field.h"

// Widens `misfit` to how far the straight line between two samples runs over (+) or under (-) the true ground. Where
// that is known and is not only a bound, it widens `known` too.
static void misfit_add_line(Range* misfit, Range* known, const Field* field, const Sample* a, const Sample* b) {
    if (a->surface == b->surface) {
        return;
    }
    // How far each sample is above the other's plane.
    const Vec2 way = {b->x - a->x, b->z - a->z};
    const double rise = (double)b->ground - a->ground;
    const double b_over = rise - vec2_dot(field->surfaces.items[a->surface].gradient, way);
    const double a_over = vec2_dot(field->surfaces.items[b->surface].gradient, way) - rise;
    Range error = {min_d(a_over, b_over), max_d(a_over, b_over)}; // something else lies between the two planes
    if (a_over * b_over >= 0) {                                   // they meet in a crease
        error.low = error.high = a_over + b_over != 0 ? a_over * b_over / (a_over + b_over) : 0;
        *known = (Range){min_d(known->low, error.low), max_d(known->high, error.high)};
    }
    *misfit = (Range){min_d(misfit->low, error.low), max_d(misfit->high, error.high)};
}

// The middles of a cell's diagonals are over the same ground, so a misfit must be as wide as they are apart. Where it
// is not, a corner on a seam has hidden a face, and the ground there is probed.
static void misfit_add_middle(Range* misfit, const Field* field, const Sample* const corners[4]) {
    const double first = ((double)corners[0]->ground + corners[3]->ground) / 2;
    const double second = ((double)corners[1]->ground + corners[2]->ground) / 2;
    const Range middles = {min_d(first, second), max_d(first, second)};
    if (middles.high - middles.low <= misfit->high - misfit->low + field->grid->metrics.skin) {
        return;
    }
    const double reach = field->grid->cell * field->grid->metrics.gradient;
    const Vec2 at = {corners[0]->x + 0.5, corners[0]->z + 0.5};
    const Surface* surface = wend__field_probe(field, at, (Range){middles.low - reach, middles.high + reach});
    if (surface != NULL) {
        const double ground = surface_height(surface, at);
        *misfit = (Range){min_d(misfit->low, middles.low - ground), max_d(misfit->high, middles.high - ground)};
    }
}

// How far a rough cell's band reaches one way, and in `ground_units` how much of that must stay. Storing the band
// narrows it to whole units, which can be more than the slack of a body with a fine tolerance.
static float rough_reach(const wend_navgrid* grid, double misfit, double known, uint8_t* ground_units) {
    *ground_units = (uint8_t)min_d(ceil(known / grid->riser_unit), UINT8_MAX);
    return (float)max_d(misfit + grid->metrics.tolerance * SLACK_SHARE,
                        band_of_units(grid, ceil(misfit / grid->riser_unit)));
}

// What a line across the cell already misses the ground by comes out of the slack. It misses a crease by the most
// along one of the cell's sides or diagonals.
static void cell_find_slack(const Field* field, Cell* cell, const Sample* const corners[4]) {
    Range misfit = {0, 0};
    Range known = {0, 0};
    uint32_t flags = 0;
    uint32_t different_pairs = 0;
    for (uint32_t i = 0; i < 4; i++) {
        flags |= corners[i]->flags;
        for (uint32_t k = 0; k < i; k++) {
            misfit_add_line(&misfit, &known, field, corners[i], corners[k]);
            different_pairs += corners[i]->surface != corners[k]->surface;
        }
    }
    if ((flags & SAMPLE_ON_LOW_FACE) != 0) {
        misfit = (Range){0, 0}; // the ground is broken there, so the feet may be anywhere between the corners
    } else if (cell->low >= cell->high) {
        misfit_add_middle(&misfit, field, corners);
    }
    // Where three faces meet, their tip stands further out than any line between two corners shows.
    const double margin = different_pairs > 4 ? 1.5 : 1;
    const double slack = field->grid->metrics.tolerance * SLACK_SHARE;
    const double over = misfit.high * margin;
    const double under = -misfit.low * margin;
    const bool beside_riser = cell->low < cell->high;
    cell->rough = max_d(over, under) > slack && !beside_riser && (flags & (SAMPLE_LIFTED | SAMPLE_FILLED)) == 0;
    if (cell->rough) {
        cell->down = rough_reach(field->grid, over, known.high, &cell->ground_down);
        cell->up = rough_reach(field->grid, under, -known.low, &cell->ground_up);
    } else {
        cell->down = (float)max_d(0, slack - under);
        cell->up = (flags & SAMPLE_LIFTED) != 0 ? 0 : (float)max_d(0, slack - over); // the lift has used the tolerance
    }
}

// A corner in a crack is no point of support, so a support of about its height must be within the radius of the whole
// cell.
static bool crack_corner_supports(const Field* field, const Sample* corner, Vec2 center) {
    const double leeway = field->grid->metrics.tolerance * (1 - SLACK_SHARE) +
                          1.5 * vec2_length(field->surfaces.items[corner->surface].gradient);
    const Range heights = {corner->ground - leeway, corner->ground + leeway};
    double height = 0;
    return wend__field_probe(field, center, heights) != NULL ||
           wend__field_probe_beside(field, center, field->radius - HALF_DIAGONAL, heights, &height) != NULL;
}

static bool corners_bear_a_cell(const Field* field, const Sample* const corners[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        if ((corners[i]->flags & SAMPLE_STEEP) != 0 ||
            ((corners[i]->flags & SAMPLE_FILLED) != 0 &&
             !crack_corner_supports(field, corners[i], (Vec2){corners[0]->x + 0.5, corners[0]->z + 0.5}))) {
            return false;
        }
    }
    return true;
}

static void cell_make(const Field* field, Cell* cell, const Sample* const corners[4], float slack) {
    const float heights[4] = {corners[0]->height, corners[1]->height, corners[2]->height, corners[3]->height};
    for (uint32_t i = 0; i < 4; i++) {
        cell->corners[i] = heights[i];
    }
    cell->min = min_f(min_f(heights[0], heights[1]), min_f(heights[2], heights[3]));
    cell->max = max_f(max_f(heights[0], heights[1]), max_f(heights[2], heights[3]));
    cell->down = cell->up = slack;
    cell->rough = cell->clipped = false;
    cell->low = corners[0]->low;
    cell->high = corners[0]->high;
    const uint32_t surface = corners[0]->surface;
    const uint32_t unusual = (surface ^ corners[1]->surface) | (surface ^ corners[2]->surface) |
                             (surface ^ corners[3]->surface) | corners[0]->flags | corners[1]->flags |
                             corners[2]->flags | corners[3]->flags;
    cell->state = unusual == 0 || corners_bear_a_cell(field, corners) ? CELL_WALKABLE : CELL_BLOCKED;
    if (unusual != 0) {
        cell_find_slack(field, cell, corners);
    }
}

bool wend__field_make_cells(Field* field) {
    field->cells.count = 0;
    if (!ARRAY_RESERVE(field->allocator, field->cells, field->samples.count)) {
        return false;
    }
    const uint32_t count = field->cells.count = field->samples.count;
    const Sample* samples = field->samples.items;
    Cell* cells = field->cells.items;
    const CellRect window = field->window;
    const float slack = (float)(field->grid->metrics.tolerance * SLACK_SHARE);
    for (uint32_t i = 0; i < count; i++) {
        cells[i].state = CELL_BLOCKED;
        const uint32_t east = samples[i].neighbours[EAST];
        const uint32_t south = samples[i].neighbours[SOUTH];
        if (!rect_holds(window, samples[i].x, samples[i].z) || east == NO_INDEX || south == NO_INDEX) {
            continue;
        }
        const uint32_t opposite = samples[east].neighbours[SOUTH];
        if (opposite != NO_INDEX && opposite == samples[south].neighbours[EAST]) {
            cell_make(field, &cells[i],
                      (const Sample* const[]){&samples[i], &samples[east], &samples[south], &samples[opposite]}, slack);
        }
    }
    return true;
}
