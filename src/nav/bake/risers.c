// What breaks in the ground mean for the cells round them.
#include "nav/bake/field.h"

enum {
    ANY_RISER = SAMPLE_RISER * 15
};

// Cells to within which risers are located.
#define RISER_PRECISION (1.0 / 16)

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
    return (Witness){{sample->x, sample->z},
                     sample->height,
                     field->radius - ((sample->flags & SAMPLE_FILLED) != 0 ? CRACK_REACH : 0)};
}

static bool witness_covers_cell(const Witness* witness, int32_t x, int32_t z) {
    const Plan farthest = {fabs(witness->at.x - (x + 0.5)) + 0.5, fabs(witness->at.z - (z + 0.5)) + 0.5};
    return plan_dot(farthest, farthest) <= witness->reach * witness->reach;
}

// Whether the cell that has a sample as its first corner comes within a range of heights.
static bool cell_reaches(const Field* field, uint32_t first, Range heights) {
    const uint32_t east = field_link(field, first, EAST);
    const uint32_t corners[4] = {first, east, field_link(field, first, SOUTH), field_link(field, east, SOUTH)};
    Range own = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 4 && corners[i] != NO_INDEX; i++) {
        const double ground = field->samples.items[corners[i]].ground;
        own = (Range){min_d(own.low, ground), max_d(own.high, ground)};
    }
    return own.low <= heights.high && own.high >= heights.low;
}

// In a cell that is wholly within the radius of both sides of a riser, the feet may be anywhere between them.
static void riser_widen_cells(Field* field, const Witness* foot, const Witness* top) {
    const double tolerance = field->grid->gauge.tolerance;
    const Range heights = {foot->height - tolerance, top->height + tolerance};
    const double rounding = min_d(field->grid->riser_unit, tolerance / 2); // storing the band narrows it by as much
    const int32_t last = field->side - 1;
    for (int32_t z = max_i(ceil_i(top->at.z - field->radius), 0); z <= min_i(floor_i(top->at.z + field->radius), last);
         z++) {
        for (int32_t x = max_i(ceil_i(top->at.x - field->radius), 0);
             x <= min_i(floor_i(top->at.x + field->radius), last); x++) {
            const bool covered = witness_covers_cell(foot, x, z) && witness_covers_cell(top, x, z);
            for (uint32_t i = field_column(field, x, z); i != NO_INDEX; i = field->samples.items[i].next) {
                Sample* sample = &field->samples.items[i];
                if (covered && cell_reaches(field, i, heights)) {
                    sample->low = min_f(sample->low, (float)(foot->height - rounding));
                    sample->high = max_f(sample->high, (float)(top->height + rounding));
                }
                if (sample->ground >= heights.low && sample->ground < top->height - tolerance / 2) {
                    sample->nosing = min_f(sample->nosing, (float)top->height);
                }
            }
        }
    }
}

// Finds the risers on one link. Treads narrower than a cell put several there, so each half is tried as well.
// NOLINTNEXTLINE(misc-no-recursion): halves down to RISER_PRECISION
static void link_find_risers(Field* field, Witness a, Witness b) {
    const Gauge* gauge = &field->grid->gauge;
    const double run = plan_distance(a.at, b.at);
    const double rise = fabs(a.height - b.height);
    if (rise <= gauge->tolerance / 2) {
        return;
    }
    const Plan middle = plan_lerp(a.at, b.at, 0.5);
    const Range heights = {min_d(a.height, b.height) - gauge->tolerance, max_d(a.height, b.height) + gauge->tolerance};
    const Surface* surface = run > RISER_PRECISION ? wend_field_probe(field, middle, heights) : NULL;
    if (surface != NULL) {
        const Witness between = {middle, surface_height(surface, middle), field->radius};
        link_find_risers(field, a, between);
        link_find_risers(field, between, b);
        return;
    }
    // It is as near as it will be found, or is a bevel or a crack. A slope alone may explain the rise.
    const bool breaks =
        run > RISER_PRECISION || rise > run * field->grid->cell * gauge->gradient + gauge->tolerance / 2;
    if (breaks && rise <= gauge->step + gauge->skin) {
        riser_widen_cells(field, a.height < b.height ? &a : &b, a.height < b.height ? &b : &a);
    }
}

void wend_field_find_risers(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        const Sample* sample = &field->samples.items[i];
        for (Direction direction = EAST; direction <= SOUTH; direction++) {
            if ((sample->flags & ((uint32_t)SAMPLE_RISER << (uint32_t)direction)) != 0) {
                link_find_risers(field, witness_of(field, sample),
                                 witness_of(field, &field->samples.items[sample->links[direction]]));
            }
        }
    }
}
