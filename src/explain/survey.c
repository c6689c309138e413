// Measurements along a line, and which of them stops the body.
#include "explain/probe.h"

#include "base/angle.h"
#include "collide/low_face.h"

enum {
    RISER_BISECTIONS = 10,
    PITCH_DIRECTIONS = 18,
};

static int32_t stretch_count(const Probe* probe, Stretch stretch) {
    return max_i(1, ceil_i(vec2_distance(vec2_xz(stretch.from), vec2_xz(stretch.to)) / probe->spacing));
}

static bool stretch_ground(const Probe* probe, Stretch stretch, double t, wend_hit* hit) {
    return probe_ground(probe, vec_lerp(stretch.from, stretch.to, t), stretch.window, stretch.window, hit);
}

// Closes in on the larger change of height between two points of the ground. What is left of it is a riser.
static Measurement find_riser(const Probe* probe, wend_hit a, wend_hit b) {
    const double rise = fabs((double)a.point.y - b.point.y);
    const double least = 4 * probe->metrics.skin;
    const Stretch between = {vec_from(a.point), vec_from(b.point), rise + least};
    Range part = {0, 1};
    wend_hit middle;
    for (int i = 0; i < RISER_BISECTIONS && rise > least; i++) {
        const double t = (part.low + part.high) / 2;
        if (!stretch_ground(probe, between, t, &middle)) {
            break;
        }
        const bool in_first_half = fabsf(middle.point.y - a.point.y) > fabsf(middle.point.y - b.point.y);
        *(in_first_half ? &b : &a) = middle;
        *(in_first_half ? &part.high : &part.low) = t;
    }
    const wend_hit* lower = a.point.y < b.point.y ? &a : &b;
    const wend_hit* upper = a.point.y < b.point.y ? &b : &a;
    const double height = (double)upper->point.y - lower->point.y;
    return (Measurement){height > least ? WEND_CAUSE_STEP_TOO_HIGH : WEND_CAUSE_NONE, upper->id, vec_from(lower->point),
                         height, false};
}

// The pitch of the stairs that climb from a riser in one direction, between the feet of risers that are more than a
// step apart in height. 0 if there is none.
static double stairs_pitch(const Probe* probe, const Measurement* first, Vec2 direction) {
    const BodyMetrics* metrics = &probe->metrics;
    const double reach = min_d(3 * metrics->step / max_d(metrics->stair_gradient, 0.1), 20 * metrics->radius);
    const double stride = probe->spacing / 2;
    wend_hit feet = {.point = vec_round(first->position)};
    for (int32_t i = 1; i * stride < reach; i++) {
        const Vec2 at = vec2_add_scaled(vec2_xz(first->position), direction, i * stride);
        wend_hit next;
        if (!probe_ground(probe, (Vec){at.x, feet.point.y, at.z}, metrics->step + metrics->skin, metrics->tolerance,
                          &next)) {
            break;
        }
        const Measurement riser = find_riser(probe, feet, next);
        const double rise = riser.position.y - first->position.y;
        if (riser.cause != WEND_CAUSE_NONE && rise + riser.measured > metrics->step + metrics->skin) {
            return wend__angle_of((Vec2){vec2_distance(vec2_xz(first->position), vec2_xz(riser.position)), rise});
        }
        feet = next;
    }
    return 0;
}

// The way may cross the stairs at a slant, so every direction is tried.
static Measurement measure_pitch(const Probe* probe, const Measurement* riser) {
    Measurement steepest = {WEND_CAUSE_TOO_STEEP, riser->id, riser->position, 0, true};
    for (int i = 0; i < 2 * PITCH_DIRECTIONS; i++) {
        const Vec2 direction = wend__angle_direction(180.0 * i / PITCH_DIRECTIONS);
        steepest.measured = max_d(steepest.measured, stairs_pitch(probe, riser, direction));
    }
    return steepest;
}

// A tie, to the millimetre, goes to the earlier measurement.
static void keep_most(Measurement* kept, Measurement other) {
    if (other.cause != WEND_CAUSE_NONE && (kept->cause == WEND_CAUSE_NONE || other.measured > kept->measured + 1e-3)) {
        *kept = other;
    }
}

static void keep_least(Measurement* kept, Measurement other) {
    if (other.cause != WEND_CAUSE_NONE && (kept->cause == WEND_CAUSE_NONE || other.measured < kept->measured - 1e-3)) {
        *kept = other;
    }
}

static void survey_room(const Probe* probe, Vec feet, Survey* survey) {
    keep_least(&survey->headroom, wend__probe_headroom(probe, feet));
    keep_least(&survey->width, wend__probe_width(probe, feet));
}

// Whether a point of the ground is on a low face.
static bool find_low_face(const Probe* probe, const wend_hit* ground, LowFace* face) {
    const Vec point = vec_from(ground->point);
    const Range heights = {point.y - probe->metrics.tolerance, point.y + probe->metrics.tolerance};
    return low_face_beneath(level_shapes(probe->level), &probe->metrics, vec2_xz(point), heights, face);
}

// The pitch from the top of a low face to the top of the first one that is more than a step above its foot.
static Measurement measure_face_pitch(const Probe* probe, const LowFace* first, uint32_t id) {
    const BodyMetrics* metrics = &probe->metrics;
    const Vec2 uphill = vec2_scale(vec2_unit(vec2_xz(first->hit.normal)), -1);
    const double stride = probe->spacing / 2;
    wend_hit ground = {.point = vec_round(first->top)};
    for (int32_t i = 1; i * stride < 2 * metrics->step_run; i++) {
        const Vec2 at = vec2_add_scaled(vec2_xz(first->top), uphill, i * stride);
        LowFace next;
        if (!probe_ground(probe, (Vec){at.x, ground.point.y, at.z}, metrics->step, metrics->tolerance, &ground)) {
            break;
        }
        if (find_low_face(probe, &ground, &next) && next.top.y - first->foot > metrics->step + 2 * metrics->skin) {
            const Vec2 climb = {vec2_distance(vec2_xz(first->top), vec2_xz(next.top)), next.top.y - first->top.y};
            return (Measurement){WEND_CAUSE_TOO_STEEP, id, first->hit.point, wend__angle_of(climb), true};
        }
    }
    return (Measurement){0};
}

void wend__survey_place(const Probe* probe, const wend_hit* ground, Survey* survey) {
    LowFace face;
    if (!find_low_face(probe, ground, &face)) {
        keep_most(&survey->slope, wend__probe_slope(ground));
    }
    survey_room(probe, vec_from(ground->point), survey);
}

void wend__survey_stretch(const Probe* probe, Stretch stretch, Survey* survey) {
    const int32_t count = stretch_count(probe, stretch);
    wend_hit before = {0};
    wend_hit gentle = {0}; // the last ground that was not too steep
    bool started = false;
    for (int32_t i = 0; i <= count; i++) {
        wend_hit ground;
        if (!stretch_ground(probe, stretch, (double)i / count, &ground)) {
            continue;
        }
        survey_room(probe, vec_from(ground.point), survey);
        LowFace face;
        const bool is_low = find_low_face(probe, &ground, &face);
        if (is_low) {
            keep_most(&survey->pitch, measure_face_pitch(probe, &face, ground.id));
        }
        gentle = !started || is_low || ground.normal.y >= probe->metrics.min_normal_y ? ground : gentle;
        // Any face that is narrower than a cell is stepped over like a crack.
        if (vec2_distance(vec2_xz(vec_from(gentle.point)), vec2_xz(vec_from(ground.point))) > probe->cell ||
            fabsf(gentle.point.y - ground.point.y) > probe->metrics.step) {
            keep_most(&survey->slope, wend__probe_slope(&ground));
        }
        const Measurement riser = started ? find_riser(probe, before, ground) : (Measurement){0};
        if (riser.cause != WEND_CAUSE_NONE) {
            keep_most(&survey->riser, riser);
            keep_most(&survey->pitch, measure_pitch(probe, &riser));
        }
        before = ground;
        started = true;
    }
}

Measurement wend__probe_gap(const Probe* probe, Stretch stretch) {
    const int32_t count = 4 * stretch_count(probe, stretch);
    const double stride = vec2_distance(vec2_xz(stretch.from), vec2_xz(stretch.to)) / count;
    wend_hit brink = {.point = vec_round(stretch.from)};
    int32_t missing = 0;
    for (int32_t i = 1; i <= count; i++) {
        wend_hit ground;
        if (!stretch_ground(probe, stretch, (double)i / count, &ground)) {
            missing++;
        } else if (missing * stride > probe->cell) {
            break;
        } else {
            missing = 0;
            brink = ground;
        }
    }
    const wend_cause cause = missing * stride > probe->cell ? WEND_CAUSE_NO_GROUND : WEND_CAUSE_NONE;
    return (Measurement){cause, brink.id, vec_from(brink.point), missing * stride, false};
}

static bool measurement_bars(const Probe* probe, const Measurement* measurement) {
    const BodyMetrics* metrics = &probe->metrics;
    switch (measurement->cause) {
    case WEND_CAUSE_STEP_TOO_HIGH:
        return measurement->measured > metrics->step + metrics->skin;
    case WEND_CAUSE_TOO_STEEP:
        return measurement->measured >
               (measurement->of_stairs ? body_stair_slope(&probe->body) : probe->body.slope) + 0.05;
    case WEND_CAUSE_TOO_LOW:
        return measurement->measured < metrics->headroom;
    case WEND_CAUSE_TOO_NARROW:
        return measurement->measured < 2 * metrics->radius;
    default:
        return false;
    }
}

Measurement wend__survey_barrier(const Probe* probe, const Survey* survey, wend_cause suspect) {
    const Measurement all[] = {survey->riser, survey->pitch, survey->slope, survey->headroom, survey->width};
    Measurement barrier = {0};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (measurement_bars(probe, &all[i]) && (barrier.cause == WEND_CAUSE_NONE || all[i].cause == suspect)) {
            barrier = all[i];
        }
    }
    return barrier;
}

Measurement wend__survey_verdict(const Probe* probe, const Survey* survey, wend_cause suspect) {
    const Measurement barrier = wend__survey_barrier(probe, survey, suspect);
    if (barrier.cause != WEND_CAUSE_NONE) {
        return barrier;
    }
    const bool low = survey->headroom.cause != WEND_CAUSE_NONE &&
                     (suspect == WEND_CAUSE_TOO_LOW || survey->width.cause == WEND_CAUSE_NONE);
    return low ? survey->headroom : survey->width;
}

// A face that leans back is ground that is too steep, and any other is a wall.
static Measurement measurement_of_face(const wend_hit* face, double floor) {
    const Vec foot = {face->point.x, floor, face->point.z};
    return face->normal.y > 0.05F ? wend__probe_slope(face)
                                  : (Measurement){WEND_CAUSE_BLOCKED, face->id, foot, 0, false};
}

Measurement wend__probe_between(const Probe* probe, Vec a, Vec b) {
    const BodyMetrics* metrics = &probe->metrics;
    const Vec low = a.y < b.y ? a : b;
    const Vec high = a.y < b.y ? b : a;
    const double rise = high.y - low.y;
    const Vec knee = vec_raise(high, metrics->step + metrics->skin);
    wend_hit face;
    if (probe_ray(probe, knee, (Vec){low.x, knee.y, low.z}, &face) && face.normal.y < metrics->min_normal_y) {
        return measurement_of_face(&face, high.y);
    }
    const Measurement gap = wend__probe_gap(probe, (Stretch){a, b, rise + metrics->step});
    if (gap.cause != WEND_CAUSE_NONE) {
        return gap;
    }
    Survey survey = {0};
    wend__survey_stretch(probe, (Stretch){a, b, rise + metrics->step}, &survey);
    const Measurement barrier = wend__survey_barrier(probe, &survey, WEND_CAUSE_NONE);
    if (barrier.cause != WEND_CAUSE_NONE) {
        return barrier;
    }
    // One storey over another, with nothing between them.
    if (rise > metrics->step + metrics->gradient * vec2_distance(vec2_xz(a), vec2_xz(b))) {
        const bool named = probe_ground(probe, high, metrics->step, metrics->step, &face);
        return (Measurement){WEND_CAUSE_STEP_TOO_HIGH, named ? face.id : 0, low, rise, false};
    }
    return wend__survey_verdict(probe, &survey, WEND_CAUSE_NONE);
}
