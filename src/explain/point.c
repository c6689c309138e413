// Why a point is off the navgrid.
#include "base/error.h"
#include "explain/probe.h"

#include <stdio.h>

enum {
    FARTHEST_HINT = 256 // metres
};

// The nearest walkable place that is in sight, or straight above or below.
static bool find_better_place(const wend_navgrid* navgrid, wend_vec3 point, wend_place* best) {
    const bool on_vertical = wend_navgrid_ground(navgrid, point, 2.0F * WEND_MAX_COORDINATE, best);
    const double limit = on_vertical ? fabsf(best->position.y - point.y) : FARTHEST_HINT;
    for (int32_t reach = 2; reach <= 2 * FARTHEST_HINT; reach *= 4) {
        wend_place place;
        if (wend_navgrid_nearest(navgrid, point, (float)min_d(reach, limit), &place)) {
            *best = place;
            return true;
        }
    }
    return on_vertical;
}

// What keeps the body from the ground at a point. Nothing, if there is no ground.
static Measurement point_measure(const Probe* probe, Vec point) {
    const BodyMetrics* metrics = &probe->metrics;
    const double knee = metrics->step + probe->spacing;
    wend_hit ground;
    const bool grounded = probe_ground(probe, point, metrics->step, EXPLAIN_REACH, &ground);
    const Vec feet = grounded ? vec_from(ground.point) : point;
    const Measurement buried = wend__probe_overlap(probe, feet, (Range){knee, knee}, metrics->skin);
    if (buried.cause != WEND_CAUSE_NONE || !grounded) {
        return buried;
    }
    Survey survey = {0};
    wend__survey_place(probe, &ground, &survey);
    const Measurement verdict = wend__survey_verdict(probe, &survey, WEND_CAUSE_NONE);
    return verdict.cause != WEND_CAUSE_NONE
               ? verdict
               : wend__probe_overlap(probe, feet, (Range){metrics->axis_low, metrics->axis_high}, metrics->radius);
}

static wend_explanation explain_missing_ground(wend_vec3 point, const wend_place* better) {
    wend_explanation out = {.cause = WEND_CAUSE_NO_GROUND, .position = point, .needed = EXPLAIN_REACH};
    if (better == NULL) {
        SAY(out.problem, "there is no walkable ground above it, below it or in sight within %d m", FARTHEST_HINT);
        SAY(out.remedy, "move it onto the level, or check the level's scale and up axis");
        return out;
    }
    out.measured = (float)vec_distance(vec_from(point), vec_from(better->position));
    SAY(out.problem, "the nearest walkable ground is %.2f m away%s", out.measured,
        out.measured <= EXPLAIN_REACH ? ", but beyond a floor" : ", and a point snaps within 1 m");
    SAY(out.remedy, "move it to (%.2f, %.2f, %.2f)", XYZ(better->position));
    return out;
}

static wend_explanation explain_measurement(const Probe* probe, Measurement measurement, const wend_place* better) {
    wend_explanation out = wend__measurement_explain(probe, measurement);
    if (measurement.cause == WEND_CAUSE_BLOCKED) {
        SAY(out.problem, "a body there is %.2f m deep in a shape", out.measured);
        SAY(out.remedy, "clear the place");
    }
    if (better != NULL) {
        const wend_explanation in_level = out;
        SAY(out.remedy, "move it to (%.2f, %.2f, %.2f); or %.150s", XYZ(better->position), in_level.remedy);
    }
    return out;
}

wend_status wend_explain_point(const wend_navgrid* navgrid, wend_vec3 point, wend_explanation* explanation,
                               wend_error* error) {
    if (navgrid == NULL || explanation == NULL) {
        return FAIL_NULL(error);
    }
    if (!vec_in_range(point)) {
        return FAIL(error, WEND_ERROR_INVALID, "(%g, %g, %g) is not within %d m of the origin", XYZ(point),
                    WEND_MAX_COORDINATE);
    }
    if (wend_navgrid_nearest(navgrid, point, EXPLAIN_REACH, NULL)) {
        *explanation = (wend_explanation){.position = point};
        return WEND_OK;
    }
    const wend_navgrid_info info = wend_navgrid_get_info(navgrid);
    const Probe probe = wend__probe_of(wend_navgrid_get_level(navgrid), &info.body, info.cell);
    const Measurement measurement = point_measure(&probe, vec_from(point));
    wend_place place;
    const wend_place* better = find_better_place(navgrid, point, &place) ? &place : NULL;
    *explanation = measurement.cause != WEND_CAUSE_NONE ? explain_measurement(&probe, measurement, better)
                                                        : explain_missing_ground(point, better);
    return WEND_OK;
}
