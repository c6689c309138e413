// How far each cell's surface misses the true ground. The cell's slack shrinks by as much, or the cell becomes rough.
//
// The planes of a cell's corners show a crease, also where one shape passes through another. They do not show a peak, a
// pit or a thin face between the corners, so the cells are then fitted to the supports' edges too.
#include "bake/clip.h"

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

// A corner in a crack may have the height of the nearest rim, and so be off the plane of that rim's support.
static void misfit_add_cracks(Range* misfit, const Field* field, const Sample* const corners[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        const Sample* corner = corners[i];
        const double over =
            corner->ground - surface_height(&field->surfaces.items[corner->surface], (Vec2){corner->x, corner->z});
        *misfit = (Range){min_d(misfit->low, over), max_d(misfit->high, over)};
    }
}

// How far a rough cell's band reaches one way, and in `ground_units` how much of that must stay. Storing the band
// narrows it to whole units, which can be more than the slack of a body with a fine tolerance.
static float rough_reach(const wend_navgrid* grid, double misfit, double known, uint8_t* ground_units) {
    *ground_units = (uint8_t)min_d(ceil(known / grid->riser_unit), UINT8_MAX);
    return (float)max_d(misfit + grid->metrics.tolerance * SLACK_SHARE,
                        band_of_units(grid, ceil(misfit / grid->riser_unit)));
}

// Gives a cell what is left of the slack, or makes it rough. `known` is the part of `misfit` that is not only a bound.
static void cell_set_slack(const wend_navgrid* grid, Cell* cell, Range misfit, Range known, bool feet_are_free) {
    const double slack = grid->metrics.tolerance * SLACK_SHARE;
    cell->rough = max_d(misfit.high, -misfit.low) > slack && !feet_are_free;
    if (cell->rough) {
        cell->down = rough_reach(grid, misfit.high, known.high, &cell->ground_down);
        cell->up = rough_reach(grid, -misfit.low, -known.low, &cell->ground_up);
    } else {
        cell->down = (float)max_d(0, slack + misfit.low);
        cell->up = (float)max_d(0, slack - misfit.high);
    }
}

// What stairs may have added to the height of a cell's surface. `flags` are those of all its corners.
static double lift_misfit(const Field* field, uint32_t flags) {
    return (flags & SAMPLE_LIFTED) != 0 ? LIFT_SHARE * field->grid->metrics.tolerance : 0;
}

// A riser or a crack frees the feet from the ground only while it is within a step of their height. It may not be, in a
// cell whose own supports rise by more.
static bool slopes_rise_within_step(const Field* field, const Sample* const corners[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        const Surface* surface = &field->surfaces.items[corners[i]->surface];
        if (surface->supports && fabs(surface->gradient.x) + fabs(surface->gradient.z) > field->grid->metrics.step) {
            return false;
        }
    }
    return true;
}

// What a line across the cell already misses the ground by comes out of the slack. It misses a crease by the most
// along one of the cell's sides or diagonals.
void wend__cell_find_slack(const Field* field, Cell* cell, const Sample* const corners[4]) {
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
    } else if (!cell->beside_break) {
        misfit_add_middle(&misfit, field, corners);
    }
    cell->beside_break |= (flags & (SAMPLE_FILLED | SAMPLE_ON_LOW_FACE)) != 0;
    const bool feet_are_free =
        (flags & SAMPLE_ON_LOW_FACE) != 0 || (cell->beside_break && slopes_rise_within_step(field, corners));
    if (!feet_are_free && (flags & SAMPLE_FILLED) != 0) {
        misfit_add_cracks(&misfit, field, corners);
    }
    // Where three faces meet, their tip stands further out than any line between two corners shows.
    const double margin = different_pairs > 4 ? 1.5 : 1;
    misfit = (Range){misfit.low * margin, misfit.high * margin + lift_misfit(field, flags)};
    // What looks like a crease beside a break may be the break itself.
    cell_set_slack(field->grid, cell, misfit, cell->beside_break ? (Range){0, 0} : known, feet_are_free);
    if (!cell->rough && (flags & SAMPLE_LIFTED) != 0) {
        cell->up = 0; // the feet rise no further than the lift
    }
}

// Whether a cell's band is right for a point at which its surface is `over` metres above the ground, before any `lift`.
static bool cell_fits_ground(const Field* field, const Cell* cell, double over, double lift) {
    const wend_navgrid* grid = field->grid;
    const double leeway = field_bump_leeway(field);
    if (cell->rough) {
        const uint8_t units = over > 0 ? cell->ground_down : cell->ground_up;
        return fabs(over) <= units * grid->riser_unit + leeway;
    }
    return (over > 0 ? over + lift + cell->up : cell->down - over) <= grid->metrics.tolerance * SLACK_SHARE + leeway;
}

static void cell_add_misfit(const wend_navgrid* grid, Cell* cell, double over, double lift) {
    if (cell->rough) {
        uint8_t* units = over > 0 ? &cell->ground_down : &cell->ground_up;
        float* reach = over > 0 ? &cell->down : &cell->up;
        *reach = max_f(*reach, rough_reach(grid, fabs(over), fabs(over), units));
    } else {
        const double slack = grid->metrics.tolerance * SLACK_SHARE;
        const Range misfit = {min_d(cell->down - slack, over), max_d(slack - cell->up, over + lift)};
        cell_set_slack(grid, cell, misfit, misfit, false);
    }
}

// Fits a cell to the ground along a stretch of an edge, whose ends are from 0 to 1 in the cell, with their heights.
static void cell_fit_edge(const Field* field, uint32_t index, const Vec ends[2]) {
    Cell* cell = &field->cells.items[index];
    const Sample* first = &field->samples.items[index];
    const Sample* east = &field->samples.items[first->neighbours[EAST]];
    const Sample* south = &field->samples.items[first->neighbours[SOUTH]];
    const Sample* last = &field->samples.items[east->neighbours[SOUTH]];
    const double grounds[4] = {first->ground, east->ground, south->ground, last->ground};
    const double lift = lift_misfit(field, (uint32_t)(first->flags | east->flags | south->flags | last->flags));
    const double start = cell_blend(grounds, vec2_xz(ends[0])) - ends[0].y;
    const double end = cell_blend(grounds, vec2_xz(ends[1])) - ends[1].y;
    // The cell's surface is a saddle, so the misfit is a parabola, and is greatest at an end or where that turns.
    const double twist = grounds[0] - grounds[1] - grounds[2] + grounds[3];
    const double bend = twist * (ends[1].x - ends[0].x) * (ends[1].z - ends[0].z);
    const double shares[3] = {0, 1, fabs(bend) > fabs(end - start) ? 0.5 - (end - start) / (2 * bend) : 0};
    const double reach = 2 * HALF_DIAGONAL * field->grid->cell * field->grid->metrics.gradient;
    for (uint32_t i = 0; i < 3; i++) {
        const double share = shares[i];
        const double over = start + (end - start) * share - bend * share * (1 - share);
        if (fabs(over) > reach || cell_fits_ground(field, cell, over, lift)) {
            continue;
        }
        // The edge may be buried.
        const Vec point = vec_lerp(ends[0], ends[1], share);
        const Vec2 at = {first->x + point.x, first->z + point.z};
        const Surface* top = wend__field_probe(field, at, (Range){point.y, point.y + over + reach});
        const double misfit = top != NULL ? point.y + over - surface_height(top, at) : over;
        if (!cell_fits_ground(field, cell, misfit, lift)) {
            cell_add_misfit(field->grid, cell, misfit, lift);
        }
    }
}

// The shares of an edge, within `shares`, at which a coordinate is in one row or column of cells.
static Range edge_shares_in(double start, double per_cell, int32_t cell, Range shares) {
    if (isinf(per_cell)) {
        return shares;
    }
    const double a = (cell - start) * per_cell;
    const double b = (cell + 1 - start) * per_cell;
    return (Range){max_d(shares.low, min_d(a, b)), min_d(shares.high, max_d(a, b))};
}

// Fits the cells that an edge crosses. Its ends are in the field, with their heights.
static void cells_fit_edge(Field* field, Vec from, Vec to) {
    const Vec along = vec_sub(to, from);
    const Vec2 per_cell = {fabs(along.x) > 1e-9 ? 1 / along.x : INFINITY,
                           fabs(along.z) > 1e-9 ? 1 / along.z : INFINITY};
    const CellRect all = field_cells_near(field, (Vec2){min_d(from.x, to.x), min_d(from.z, to.z)},
                                          (Vec2){max_d(from.x, to.x), max_d(from.z, to.z)}, 0);
    for (int32_t z = all.z0; z <= all.z1 && all.x0 <= all.x1; z++) {
        const Range row = edge_shares_in(from.z, per_cell.z, z, (Range){0, 1});
        const double xs[2] = {from.x + along.x * row.low, from.x + along.x * row.high};
        const int32_t last = floor_i(clamp_d(max_d(xs[0], xs[1]), all.x0 - 1, all.x1));
        for (int32_t x = floor_i(clamp_d(min_d(xs[0], xs[1]), all.x0, all.x1 + 1)); x <= last; x++) {
            const Range part = edge_shares_in(from.x, per_cell.x, x, row);
            const Vec start = {from.x - x, from.y, from.z - z};
            const Vec ends[2] = {vec_add_scaled(start, along, part.low), vec_add_scaled(start, along, part.high)};
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                const Cell* cell = &field->cells.items[i];
                if (cell->state == CELL_WALKABLE && !cell->beside_break) {
                    cell_fit_edge(field, i, ends);
                }
            }
        }
    }
}

static void cells_fit_support(Field* field, const Surface* support) {
    const Vec2* corners = field->surface_corners.items + support->first_corner;
    for (uint32_t i = 0; i < support->corner_count; i++) {
        const uint8_t plain = i < 3 ? support->plain[i] : 0;
        if (plain == UINT8_MAX) {
            continue;
        }
        const Vec2 next = corners[(i + 1) % support->corner_count];
        const Vec from = {corners[i].x, surface_height(support, corners[i]), corners[i].z};
        const Vec to = {next.x, surface_height(support, next), next.z};
        if (plain == 0) {
            cells_fit_edge(field, from, to);
        } else {
            const double share = (UINT8_MAX - plain) / (2.0 * UINT8_MAX);
            cells_fit_edge(field, from, vec_lerp(from, to, share));
            cells_fit_edge(field, vec_lerp(to, from, share), to);
        }
    }
}

// Every crease is an edge of a support that slopes.
void wend__field_fit_edges(Field* field) {
    for (uint32_t i = 0; i < field->surfaces.count; i++) {
        const Surface* surface = &field->surfaces.items[i];
        if (surface->supports && surface_slopes(surface)) {
            cells_fit_support(field, surface);
        }
    }
}
