// Small steps that add up to a face that is too steep. Fine steps show in the rise over a few cells, and coarse steps
// in the pitch from one nosing to the next.
#include "bake/field.h"
#include "level/ground.h"

// Steps are laid less exactly than ramps, so their gradient may be this much over the slope's.
#define PITCH_ALLOWANCE 1.05

bool wend__field_next_nosing(const Field* field, Vec nosing, double reach, Vec* next) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Range above = {nosing.y + metrics->tolerance / 2, nosing.y + metrics->step + metrics->skin};
    return wend__ground_beside(level_shapes(field->grid->level), vec2_xz(nosing), reach, above, metrics->min_normal_y,
                               next);
}

bool wend__field_stairs_too_steep(const Field* field, Vec2 at, Range riser) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec first = navgrid_position(field->grid, vec2_add_scaled(field->origin, at, 1), riser.high);
    Vec nosing = first;
    if (riser.high - riser.low < metrics->step / 4) {
        return false;
    }
    // A few steps that together rise no more than the body's step may be as steep as they like.
    while (nosing.y - riser.low <= metrics->step + metrics->skin) {
        if (!wend__field_next_nosing(field, nosing, min_d(metrics->step / metrics->gradient, 2 * metrics->radius),
                                     &nosing)) {
            return false;
        }
    }
    const double run = vec2_distance(vec2_xz(first), vec2_xz(nosing)) + field->grid->cell * RISER_PRECISION;
    return nosing.y - first.y > run * metrics->gradient * PITCH_ALLOWANCE + metrics->skin;
}

// One stride along an axis or, with `diagonal`, along it and then to the left.
static uint32_t pitch_stride(const Field* field, uint32_t sample, Direction direction, bool diagonal) {
    const uint32_t next = field_neighbour(field, sample, direction);
    return diagonal ? field_neighbour(field, next, direction_turn(direction, 1)) : next;
}

// Stairs at the steepest slope rise, between any two points, by the slope times the run and one riser more at most.
static bool pitch_is_too_steep(const Field* field, uint32_t center, Direction direction, bool diagonal) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Sample* samples = field->samples.items;
    const double stride = field->grid->cell * (diagonal ? 1.4142135623730951 : 1);
    uint32_t ends[2] = {center, center};
    double riser = 0;
    for (int32_t strides = 1; strides <= field->apron; strides++) {
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t next = pitch_stride(field, ends[side], direction_turn(direction, 2 * side), diagonal);
            if (next == NO_INDEX) {
                return false;
            }
            riser = max_d(riser, fabs((double)samples[next].height - samples[ends[side]].height));
            ends[side] = next;
        }
        const double rise = fabs((double)samples[ends[0]].height - samples[ends[1]].height) - 4 * metrics->skin;
        const uint32_t filled = (samples[ends[0]].flags & SAMPLE_FILLED) + (samples[ends[1]].flags & SAMPLE_FILLED);
        const double run = 2 * strides * stride + filled * CRACK_REACH * field->grid->cell;
        if (rise > metrics->step && rise > run * metrics->gradient + riser) {
            return true;
        }
    }
    return false;
}

void wend__field_mark_steep(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        Sample* sample = &field->samples.items[i];
        if ((sample->flags & ANY_RISER) != 0 &&
            (pitch_is_too_steep(field, i, EAST, false) || pitch_is_too_steep(field, i, SOUTH, false) ||
             pitch_is_too_steep(field, i, EAST, true) || pitch_is_too_steep(field, i, SOUTH, true))) {
            sample->flags |= SAMPLE_STEEP;
        }
    }
}
