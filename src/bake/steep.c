// Small steps that add up to a face that is too steep. Fine ones show in the rise over a few cells, and coarse ones in
// the pitch from one nosing to the next.
#include "bake/field.h"
#include "level/ground.h"

// Steps are laid less exactly than ramps, so their gradient may be this much over the slope's.
#define PITCH_ALLOWANCE 1.05

bool wend__field_next_nosing(const Field* field, Vec nosing, double reach, Vec* next) {
    const Gauge* gauge = &field->grid->gauge;
    const Range above = {nosing.y + gauge->tolerance / 2, nosing.y + gauge->step + gauge->skin};
    return wend__ground_beside(level_shapes(field->grid->level), plan_of(nosing), reach, above, gauge->min_normal_y,
                               next);
}

bool wend__field_stairs_too_steep(const Field* field, Plan at, Range riser) {
    const Gauge* gauge = &field->grid->gauge;
    const Vec first = navgrid_position(field->grid, plan_add_scaled(field->origin, at, 1), riser.high);
    Vec nosing = first;
    if (riser.high - riser.low < gauge->step / 4) {
        return false;
    }
    // A few steps that together are no more than one may be as steep as they like.
    while (nosing.y - riser.low <= gauge->step + gauge->skin) {
        if (!wend__field_next_nosing(field, nosing, min_d(gauge->step / gauge->gradient, 2 * gauge->radius), &nosing)) {
            return false;
        }
    }
    const double run = plan_distance(plan_of(first), plan_of(nosing)) + field->grid->cell * RISER_PRECISION;
    return nosing.y - first.y > run * gauge->gradient * PITCH_ALLOWANCE + gauge->skin;
}

// One stride along an axis or, with `diagonal`, along it and then to the left.
static uint32_t pitch_stride(const Field* field, uint32_t sample, Direction direction, bool diagonal) {
    const uint32_t next = field_link(field, sample, direction);
    return diagonal ? field_link(field, next, direction_turn(direction, 1)) : next;
}

// Stairs at the steepest slope rise, between any two points, by the slope times the run and one riser more at most.
static bool pitch_is_too_steep(const Field* field, uint32_t center, Direction direction, bool diagonal) {
    const Gauge* gauge = &field->grid->gauge;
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
        const double rise = fabs((double)samples[ends[0]].height - samples[ends[1]].height) - 4 * gauge->skin;
        const uint32_t filled = (samples[ends[0]].flags & SAMPLE_FILLED) + (samples[ends[1]].flags & SAMPLE_FILLED);
        const double run = 2 * strides * stride + filled * CRACK_REACH * field->grid->cell;
        if (rise > gauge->step && rise > run * gauge->gradient + riser) {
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
