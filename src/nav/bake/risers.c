// What breaks in the ground mean for the cells round them.
#include "nav/bake/field.h"

enum {
    ANY_RISER = SAMPLE_RISER * 15,
    RISER_BISECTIONS = 4,
};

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
        if (rise > gauge->step && rise > 2 * strides * stride * gauge->gradient + riser) {
            return true;
        }
    }
    return false;
}

void wend_field_mark_steep(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        Sample* sample = &field->samples.items[i];
        if ((sample->flags & ANY_RISER) != 0 &&
            (pitch_is_too_steep(field, i, EAST, false) || pitch_is_too_steep(field, i, SOUTH, false) ||
             pitch_is_too_steep(field, i, EAST, true) || pitch_is_too_steep(field, i, SOUTH, true))) {
            sample->flags |= SAMPLE_STEEP;
        }
    }
}

// A true point of support on one side of a riser.
typedef struct Witness {
    Plan at;
    double height;
    double reach; // cells within which it supports the feet
} Witness;

static Witness witness_of(const Field* field, const Sample* sample) {
    return (Witness){
        {sample->x, sample->z}, sample->height, field->radius - ((sample->flags & SAMPLE_FILLED) != 0 ? 0.5 : 0)};
}

// Brings two witnesses together until the riser is just between them. False if the ground there proves unbroken.
static bool riser_locate(const Field* field, Witness sides[2]) {
    const Gauge* gauge = &field->grid->gauge;
    const Range heights = {min_d(sides[0].height, sides[1].height) - gauge->tolerance,
                           max_d(sides[0].height, sides[1].height) + gauge->tolerance};
    for (uint32_t i = 0; i < RISER_BISECTIONS; i++) {
        const Plan middle = plan_lerp(sides[0].at, sides[1].at, 0.5);
        const Surface* surface = wend_field_probe(field, middle, heights);
        if (surface == NULL) {
            return true; // a bevel or a crack
        }
        const double height = surface_height(surface, middle);
        sides[fabs(height - sides[0].height) > fabs(height - sides[1].height)] =
            (Witness){middle, height, field->radius};
    }
    const double run = plan_distance(sides[0].at, sides[1].at) * field->grid->cell;
    const double rise = fabs(sides[0].height - sides[1].height);
    return rise > run * gauge->gradient + gauge->tolerance / 2 && rise <= gauge->step + gauge->skin;
}

static bool witness_covers_cell(const Witness* witness, int32_t x, int32_t z) {
    const Plan farthest = {fabs(witness->at.x - (x + 0.5)) + 0.5, fabs(witness->at.z - (z + 0.5)) + 0.5};
    return plan_dot(farthest, farthest) <= witness->reach * witness->reach;
}

// In a cell that is wholly within the radius of both sides of a riser, the feet may be anywhere between them.
static void riser_widen_cells(Field* field, const Witness sides[2]) {
    const float low = (float)min_d(sides[0].height, sides[1].height);
    const float high = (float)max_d(sides[0].height, sides[1].height);
    const double tolerance = field->grid->gauge.tolerance;
    const Patch patch = field_cells_near(field, sides[0].at, sides[0].at, field->radius - 1);
    for (int32_t z = patch.z0; z <= patch.z1; z++) {
        for (int32_t x = patch.x0; x <= patch.x1; x++) {
            if (!witness_covers_cell(&sides[0], x, z) || !witness_covers_cell(&sides[1], x, z)) {
                continue;
            }
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                Cell* cell = &field->cells.items[i];
                if (cell->state == CELL_WALKABLE && cell->min <= high + tolerance && cell->max >= low - tolerance) {
                    cell->low = min_f(cell->low, low);
                    cell->high = max_f(cell->high, high);
                }
            }
        }
    }
}

void wend_field_widen_at_risers(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        const Sample* sample = &field->samples.items[i];
        for (Direction direction = EAST; direction <= SOUTH; direction++) {
            if ((sample->flags & ((uint32_t)SAMPLE_RISER << (uint32_t)direction)) == 0) {
                continue;
            }
            Witness sides[2] = {witness_of(field, sample),
                                witness_of(field, &field->samples.items[sample->links[direction]])};
            if (riser_locate(field, sides)) {
                riser_widen_cells(field, sides);
            }
        }
    }
}
