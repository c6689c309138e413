// Small steps that add up to a face that is too steep. Fine steps show in the rise over a few cells, and coarse steps
// in the pitch from one nosing to the next.
#include "bake/field.h"
#include "collide/ground.h"

// Steps are laid less exactly than ramps, so their gradient may be this much over the limit.
#define PITCH_ALLOWANCE 1.05

// Radii along a nosing within which its pitch is measured.
#define WINDER_REACH 1.5

bool wend__field_next_nosing(const Field* field, Vec nosing, double reach, Vec* next) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Range above = {nosing.y + metrics->tolerance / 2, nosing.y + metrics->step + metrics->skin};
    return wend__ground_beside(level_shapes(field->grid->level), vec2_xz(nosing), reach, above, metrics->min_normal_y,
                               next);
}

// Whether the ground runs on without a break just before a rim, as it does between two faces of a ramp.
static bool rim_is_seam(const Field* field, Vec rim, Vec from) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec2 before = vec2_add_scaled(vec2_xz(rim), vec2_unit(vec2_xz(vec_sub(from, rim))), metrics->skin);
    const Range heights = {rim.y - metrics->tolerance / 2, rim.y + metrics->tolerance / 2};
    Hit ground;
    return wend__ground_beneath(level_shapes(field->grid->level), before, heights, metrics->min_normal_y, &ground);
}

static bool nosings_are_too_steep(const Field* field, Vec2 at, Range riser) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Vec first = navgrid_position(field->grid, vec2_add_scaled(field->origin, at, 1), riser.high);
    Vec nosing = first;
    double run = field->grid->cell * RISER_PRECISION; // from nosing to nosing, since the stairs may turn
    // A few steps that together rise no more than the body's step may be as steep as they like.
    while (nosing.y - riser.low <= metrics->step + metrics->skin) {
        const Vec before = nosing;
        if (!wend__field_next_nosing(field, before, min_d(metrics->step / metrics->stair_gradient, metrics->step_run),
                                     &nosing)) {
            return false;
        }
        run += vec2_distance(vec2_xz(before), vec2_xz(nosing));
    }
    const double gradient = (nosing.y - first.y - metrics->skin) / (run * PITCH_ALLOWANCE);
    return gradient > metrics->climb_gradient ||
           (gradient > metrics->stair_gradient && !rim_is_seam(field, nosing, first));
}

// Winders are steep near their newel, where no feet can be. So their pitch is also measured to either side, along the
// edge of the tread, and the gentlest counts.
static bool tread_fans_out(const Field* field, Vec2 at, Range riser) {
    const double skin = field->grid->metrics.skin;
    const Surface* tread = wend__field_probe(field, at, (Range){riser.high - skin, riser.high + skin});
    if (tread == NULL) {
        return false;
    }
    const Vec2* corners = field->surface_corners.items + tread->first_corner;
    for (uint32_t i = 0; i < tread->corner_count; i++) {
        const Vec2 ends[2] = {corners[i], corners[(i + 1) % tread->corner_count]};
        if (vec2_distance_to_segment(at, ends[0], ends[1]) > RISER_PRECISION) {
            continue;
        }
        for (uint32_t k = 0; k < 2; k++) {
            const double away = max_d(vec2_distance(at, ends[k]), RISER_PRECISION);
            const Vec2 aside = vec2_lerp(at, ends[k], min_d(WINDER_REACH * field->radius / away, 1));
            const double rise = surface_height(tread, aside) - surface_height(tread, at);
            if (!nosings_are_too_steep(field, aside, (Range){riser.low + rise, riser.high + rise})) {
                return true;
            }
        }
    }
    return false;
}

static bool flight_is_too_steep(const Field* field, Vec2 at, Range riser) {
    return nosings_are_too_steep(field, at, riser) && !tread_fans_out(field, at, riser);
}

// Fine risers are left to the lines of samples, which cost less.
bool wend__field_stairs_too_steep(const Field* field, Vec2 at, Range riser) {
    return riser.high - riser.low >= field->grid->metrics.step / 4 && flight_is_too_steep(field, at, riser);
}

// One end of a line of samples that grows both ways from its middle.
typedef struct PitchEnd {
    uint32_t sample;
    double stepped; // how much of its height above the middle was gained at risers
} PitchEnd;

// Moves an end to a neighbour. False if there is none.
static bool pitch_end_advance(const Field* field, PitchEnd* end, Direction direction) {
    const Sample* from = &field->samples.items[end->sample];
    end->sample = from->neighbours[direction];
    if (end->sample != NO_INDEX && (from->flags & (uint32_t)SAMPLE_RISER << (uint32_t)direction) != 0) {
        end->stepped += (double)field->samples.items[end->sample].height - from->height;
    }
    return end->sample != NO_INDEX;
}

// A low face is one riser, however many cells wide it is.
static double sample_face_rise(const Field* field, const Sample* sample) {
    if ((sample->flags & SAMPLE_ON_LOW_FACE) == 0) {
        return 0;
    }
    const Range heights = field->surfaces.items[sample->surface].heights;
    return heights.high - heights.low;
}

// The steepest stairs rise, between any two points, by their gradient times the run and one riser more at most. The
// line runs along an axis or, with `diagonal`, along it and to the left by turns.
static bool pitch_is_too_steep(const Field* field, uint32_t center, Direction direction, bool diagonal) {
    const BodyMetrics* metrics = &field->grid->metrics;
    const Sample* samples = field->samples.items;
    const double stride = field->grid->cell * (diagonal ? 1.4142135623730951 : 1);
    PitchEnd ends[2] = {{center, 0}, {center, 0}};
    double riser = sample_face_rise(field, &samples[center]);
    for (int32_t strides = 1; strides <= field->apron; strides++) {
        for (uint32_t side = 0; side < 2; side++) {
            const double before = samples[ends[side].sample].height;
            if (!pitch_end_advance(field, &ends[side], direction_turn(direction, 2 * side)) ||
                (diagonal && !pitch_end_advance(field, &ends[side], direction_turn(direction, 2 * side + 1)))) {
                return false;
            }
            const Sample* next = &samples[ends[side].sample];
            riser = max_d(riser, max_d(fabs(next->height - before), sample_face_rise(field, next)));
        }
        const Sample* a = &samples[ends[0].sample];
        const Sample* b = &samples[ends[1].sample];
        const double rise = fabs((double)a->height - b->height) - 4 * metrics->skin;
        if (rise <= metrics->step) {
            continue;
        }
        const double stepped = min_d(rise, fabs(ends[0].stepped - ends[1].stepped) - 4 * metrics->skin);
        const uint32_t filled = (a->flags & SAMPLE_FILLED) + (b->flags & SAMPLE_FILLED);
        const double run = 2 * strides * stride + filled * CRACK_REACH * field->grid->cell;
        if (rise > run * metrics->climb_gradient + riser ||
            stepped > max_d(metrics->step, run * metrics->stair_gradient + riser)) {
            return true;
        }
    }
    return false;
}

// Whether a sample is on a level tread of stairs whose nosings are not too steep. A line of samples may still
// be, where it cuts across winders.
static bool tread_is_climbed(const Field* field, const Sample* sample) {
    const wend_navgrid* grid = field->grid;
    const Vec feet =
        navgrid_position(grid, (Vec2){field->origin.x + sample->x, field->origin.z + sample->z}, sample->ground);
    Vec nosing;
    return vec2_length(field->surfaces.items[sample->surface].gradient) < grid->metrics.skin &&
           wend__field_next_nosing(field, feet, grid->metrics.step_run, &nosing) &&
           !flight_is_too_steep(field, vec2_sub(vec2_scale(vec2_xz(nosing), 1 / grid->cell), field->origin),
                                (Range){feet.y, nosing.y});
}

void wend__field_mark_steep(Field* field) {
    for (uint32_t i = 0; i < field->samples.count; i++) {
        Sample* sample = &field->samples.items[i];
        if ((sample->flags & ANY_RISER) != 0 &&
            (pitch_is_too_steep(field, i, EAST, false) || pitch_is_too_steep(field, i, SOUTH, false) ||
             pitch_is_too_steep(field, i, EAST, true) || pitch_is_too_steep(field, i, SOUTH, true)) &&
            !tread_is_climbed(field, sample)) {
            sample->flags |= SAMPLE_STEEP;
        }
    }
}
