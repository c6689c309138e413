// Lifting the feet on stairs.
//
// A wide body on steep stairs would touch a nosing further up while its feet are still on a lower tread.
// docs/promise.md lets the feet rise towards the tread ahead, so such samples are raised as far as they need and may
// be. This depends only on what is round a sample, so both tiles that share it agree.
#include "bake/field.h"
#include "collide/ground.h"

enum {
    MAX_NOSINGS = 4 // that one sample looks ahead
};

// The highest that a sample may be, with the feet still grounded in all four cells round it.
static double sample_ceiling(const Field* field, uint32_t index) {
    const uint32_t west = field_neighbour(field, index, WEST);
    const uint32_t firsts[4] = {index, west, field_neighbour(field, index, NORTH), field_neighbour(field, west, NORTH)};
    double ceiling = INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t east = field_neighbour(field, firsts[i], EAST);
        const uint32_t corners[4] = {firsts[i], east, field_neighbour(field, firsts[i], SOUTH),
                                     field_neighbour(field, east, SOUTH)};
        if (corners[2] != NO_INDEX && corners[3] != NO_INDEX) {
            float high = field->samples.items[firsts[i]].high;
            bool is_broken = !isinf(high);
            for (uint32_t k = 0; k < 4; k++) {
                high = max_f(high, field->samples.items[corners[k]].ground);
                is_broken |= (field->samples.items[corners[k]].flags & (SAMPLE_FILLED | SAMPLE_ON_LOW_FACE)) != 0;
            }
            ceiling = min_d(ceiling, is_broken ? high : field->samples.items[index].ground);
        }
    }
    return ceiling;
}

// The most cells that any point of the four cells round `at` is from a tread, which is `away` cells from `at`. The
// distance from a convex face is greatest at a corner. Of a tread that slopes, only the nearest point is sure to count.
static double farthest_from_tread(const Field* field, Vec2 at, double away, Range heights) {
    double height = 0;
    const Surface* tread = wend__field_probe_beside(field, at, away + RISER_PRECISION, heights, &height);
    if (tread == NULL || surface_slopes(tread)) {
        return away + 2 * HALF_DIAGONAL;
    }
    double farthest = away;
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 corner = {at.x + ((i & 1U) != 0 ? 1 : -1), at.z + ((i & 2U) != 0 ? 1 : -1)};
        farthest = max_d(farthest, vec2_distance(corner, wend__surface_nearest_on_rim(field, tread, corner)));
    }
    return min_d(farthest, away + 2 * HALF_DIAGONAL);
}

// How far a sample that is `away` cells from a tread may rise, although some of a cell round it is beyond the radius of
// the tread. A corner's share in the height of a point fades with distance, so out there the feet keep the tolerance.
static double spare_lift(const Field* field, double away, double farthest) {
    return farthest > field->radius
               ? LIFT_SHARE * field->grid->metrics.tolerance * (farthest - away) / (farthest - field->radius)
               : INFINITY;
}

// How far above a line of some gradient the feet must be, for the capsule to clear it. It is usually negative.
static double rise_to_clear(const BodyMetrics* metrics, double gradient) {
    return metrics->radius * sqrt(1 + gradient * gradient) - metrics->axis_low;
}

// The height at which the capsule clears the line from each nosing to the next, from a first nosing on. What is above
// such a line is convex, so a cell is clear if its corners are. Distances are measured from the feet, since the nosings
// of winders do not lie one behind another.
static double height_to_clear(const Field* field, Vec2 feet, Vec nosing) {
    const BodyMetrics* metrics = &field->grid->metrics;
    // The steepest line that the capsule clears with its feet on it.
    const double steepest = sqrt(metrics->step * (metrics->step + 2 * metrics->radius)) / metrics->radius;
    double gradient = metrics->climb_gradient;
    double away = vec2_distance(vec2_xz(nosing), feet);
    // The stairs below the first nosing may be steeper than those above it, as they are before a landing.
    double height = nosing.y - gradient * away + rise_to_clear(metrics, gradient);
    for (uint32_t i = 0; i < MAX_NOSINGS && away < metrics->radius + field->grid->cell; i++) {
        Vec next;
        const double reach = away + metrics->radius + 2 * field->grid->cell;
        const bool goes_on = wend__field_next_nosing(field, (Vec){feet.x, nosing.y, feet.z}, reach, &next);
        const double next_away = goes_on ? vec2_distance(vec2_xz(next), feet) : INFINITY;
        if (goes_on) {
            gradient = (next.y - nosing.y) / max_d(next_away - away, (next.y - nosing.y) / steepest);
        }
        height = max_d(height, nosing.y - gradient * away + rise_to_clear(metrics, gradient));
        nosing = next;
        away = next_away;
    }
    return height;
}

static void sample_lift(Field* field, uint32_t index) {
    const wend_navgrid* grid = field->grid;
    const BodyMetrics* metrics = &grid->metrics;
    Sample* sample = &field->samples.items[index];
    const Vec2 feet =
        vec2_xz(navgrid_position(grid, (Vec2){field->origin.x + sample->x, field->origin.z + sample->z}, 0));
    const Range tread = {sample->nosing - metrics->tolerance / 2, sample->nosing + metrics->tolerance / 2};
    Vec nosing;
    if (sample->nosing + rise_to_clear(metrics, WINDER_STEEPNESS * metrics->climb_gradient) <= sample->ground ||
        !wend__ground_beside(level_shapes(grid->level), feet, metrics->radius, tread, metrics->min_normal_y, &nosing)) {
        return;
    }
    const double wanted = height_to_clear(field, feet, nosing);
    if (wanted > sample->ground) {
        double ceiling = sample_ceiling(field, index);
        if (ceiling < wanted) {
            const double away = vec2_distance(vec2_xz(nosing), feet) / grid->cell;
            const double farthest = farthest_from_tread(field, (Vec2){sample->x, sample->z}, away, tread);
            ceiling = max_d(ceiling, min_d(sample->ground + spare_lift(field, away, farthest), nosing.y));
        }
        sample->height = (float)min_d(min_d(wanted, ceiling), sample->ground + metrics->step);
        sample->flags |= SAMPLE_LIFTED;
    }
}

void wend__field_lift_on_stairs(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        if (!isinf(field->samples.items[i].nosing)) {
            sample_lift(field, i);
        }
    }
}
