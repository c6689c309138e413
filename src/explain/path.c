// Why no path joins two points.
//
// The level is baked again for more lenient bodies: thinner, lower, or with a higher step or slope, mildly at first.
// The first body that finds a path shows where the two real parts are nearly joined, and the level is measured there.
// If no body finds a path, the level is measured where the parts come closest.
#include "wend/path.h"
#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "explain/probe.h"

#include <stdio.h>

enum {
    PART_DRAWS = 512, // random places that stand for a part
    APPROACH_ROUNDS = 3,
    MARGIN_RADII = 50, // baked round the smaller part: room for a flight of stairs between the two
};

// Factors of the body's measures, and the share of the way from its slope to the vertical.
typedef struct Leniency {
    wend_cause suspect;
    float step, radius, height, slope;
} Leniency;

static const Leniency leniencies[] = {
    {WEND_CAUSE_TOO_NARROW, 1, 0.6F, 1, 0},      {WEND_CAUSE_TOO_LOW, 1, 1, 0.75F, 0},
    {WEND_CAUSE_STEP_TOO_HIGH, 1.5F, 1, 1, 0},   {WEND_CAUSE_TOO_STEEP, 1, 1, 1, 0.33F},
    {WEND_CAUSE_TOO_NARROW, 1, 0.3F, 1, 0},      {WEND_CAUSE_TOO_LOW, 1, 0.6F, 0.1F, 0},
    {WEND_CAUSE_NONE, 1.5F, 0.6F, 0.75F, 0.33F}, {WEND_CAUSE_TOO_STEEP, 1, 0.6F, 1, 0.67F},
    {WEND_CAUSE_STEP_TOO_HIGH, 3, 1, 1, 0},
};

typedef struct Inquiry {
    const wend_navgrid* navgrid;
    Probe probe;
    wend_search* search;
    wend_navgrid_def def;  // of the bakes, but for the body
    wend_place inner;      // the end in the smaller part
    wend_place outer;      // the other end
    bool from_inner;       // the caller's path starts at `inner`
    wend_place closest[2]; // where the inner and the outer part come nearest
    wend_error* error;
} Inquiry;

static wend_body body_with(wend_body body, Leniency leniency) {
    body.radius = max_f(body.radius * leniency.radius, 0.01F);
    body.height = max_f(body.height * leniency.height, 0.01F);
    body.stair_slope = min_f(body_stair_slope(&body) + (90 - body_stair_slope(&body)) * leniency.slope, 85);
    body.slope = min_f(body.slope + (90 - body.slope) * leniency.slope, 85);
    const double least_step = body.radius * (1 / wend__angle_direction(body.slope).x - 1) + body.ground_tolerance;
    body.step = (float)min_d(max_d(body.step * leniency.step, least_step), 200);
    return body;
}

// Finds where the two parts come closest. In turn, a partial path takes each end as near the other as its part allows.
static wend_status inquiry_find_closest(Inquiry* inquiry) {
    wend_path_options options = wend_path_options_default();
    options.partial = true;
    wend_place* closest = inquiry->closest;
    closest[0] = inquiry->inner;
    closest[1] = inquiry->outer;
    for (int i = 1; i <= 2 * APPROACH_ROUNDS; i++) {
        wend_path path;
        const wend_status status = wend_search_path(inquiry->search, inquiry->navgrid, closest[i % 2].position,
                                                    closest[1 - i % 2].position, &options, &path, inquiry->error);
        if (status != WEND_OK) {
            return status;
        }
        if (path.waypoint_count > 0) {
            closest[i % 2].position = path.waypoints[path.waypoint_count - 1];
        }
    }
    return WEND_OK;
}

// Every way out of the smaller part starts in this box.
static wend_bounds inquiry_area(const Inquiry* inquiry) {
    const double margin = MARGIN_RADII * inquiry->probe.metrics.radius;
    wend_bounds area =
        bounds_of_segment(vec_from(inquiry->inner.position), vec_from(inquiry->closest[1].position), margin);
    uint64_t seed = 1;
    wend_place place;
    for (int i = 0;
         i < PART_DRAWS && wend_navgrid_random_reachable(inquiry->navgrid, inquiry->inner.position, &seed, &place);
         i++) {
        area = bounds_join(area, bounds_of_segment(vec_from(place.position), vec_from(place.position), margin));
    }
    return area;
}

// A place of the outer part that the lenient body reaches from the inner end. The outer end itself may be beyond the
// area.
static bool inquiry_find_target(const Inquiry* inquiry, const wend_navgrid* lenient, wend_vec3* target) {
    const float reach = (float)inquiry->probe.metrics.step;
    wend_place start;
    wend_place place;
    if (!wend_navgrid_nearest(lenient, inquiry->inner.position, reach, &start)) {
        return false;
    }
    *target = inquiry->outer.position;
    if (wend_navgrid_nearest(lenient, *target, reach, &place) && place.part == start.part) {
        return true;
    }
    uint64_t seed = 1;
    for (int i = 0; i < PART_DRAWS && wend_navgrid_random_reachable(lenient, start.position, &seed, &place); i++) {
        *target = place.position;
        if (wend_navgrid_ground(inquiry->navgrid, *target, inquiry->probe.body.ground_tolerance, &place) &&
            place.part == inquiry->outer.part) {
            return true;
        }
    }
    return false;
}

// Metres along a path, from the last place that is beside its first part to the next that is beside any other. The
// lenient body cuts corners, so merely leaving the navgrid means nothing.
static Range inquiry_find_crossing(const Inquiry* inquiry, const wend_path* path) {
    const Probe* probe = &inquiry->probe;
    const uint32_t home = inquiry->from_inner ? inquiry->inner.part : inquiry->outer.part;
    const double reach = probe->metrics.radius + 2 * probe->cell;
    Range crossing = {0, INFINITY};
    double walked = 0;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        const Vec from = vec_from(path->waypoints[i - 1]);
        const Vec to = vec_from(path->waypoints[i]);
        const double length = vec_distance(from, to);
        const int32_t count = max_i(1, ceil_i(length / probe->cell));
        for (int32_t k = 1; k <= count; k++) {
            const double along = walked + length * k / count;
            wend_place place;
            if (wend_navgrid_nearest(inquiry->navgrid, vec_round(vec_lerp(from, to, (double)k / count)), (float)reach,
                                     &place)) {
                crossing =
                    place.part == home ? (Range){along, INFINITY} : (Range){crossing.low, min_d(crossing.high, along)};
            }
        }
        walked += length;
    }
    return (Range){crossing.low - 2 * reach, crossing.high + 2 * reach};
}

static Measurement inquiry_measure(const Inquiry* inquiry, const wend_path* path, double window, wend_cause suspect) {
    const Range crossing = inquiry_find_crossing(inquiry, path);
    Survey survey = {0};
    double walked = 0;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        const Vec from = vec_from(path->waypoints[i - 1]);
        const Vec to = vec_from(path->waypoints[i]);
        const double length = vec_distance(from, to);
        const Range part = {max_d(crossing.low - walked, 0), min_d(crossing.high - walked, length)};
        if (part.low < part.high) {
            const Stretch stretch = {vec_lerp(from, to, part.low / length), vec_lerp(from, to, part.high / length),
                                     window};
            wend__survey_stretch(&inquiry->probe, stretch, &survey);
        }
        walked += length;
    }
    return wend__survey_verdict(&inquiry->probe, &survey, suspect);
}

static wend_status inquiry_try(const Inquiry* inquiry, Leniency leniency, Measurement* measurement) {
    wend_navgrid_def def = inquiry->def;
    def.body = body_with(inquiry->probe.body, leniency);
    def.cell = (float)inquiry->probe.cell * leniency.radius;
    wend_navgrid* lenient = NULL;
    wend_status status = wend_navgrid_bake(inquiry->probe.level, &def, &lenient, inquiry->error);
    wend_vec3 ends[2] = {inquiry->inner.position};
    if (status == WEND_OK && inquiry_find_target(inquiry, lenient, &ends[1])) {
        wend_path path;
        status = wend_search_path(inquiry->search, lenient, ends[!inquiry->from_inner], ends[inquiry->from_inner], NULL,
                                  &path, inquiry->error);
        if (status == WEND_OK) {
            *measurement = inquiry_measure(inquiry, &path, def.body.step + def.body.ground_tolerance, leniency.suspect);
        }
    }
    wend_navgrid_destroy(lenient);
    return status;
}

// The explanation of last resort, where no single measurement stops the body.
static wend_explanation explain_closest(const Inquiry* inquiry) {
    const wend_vec3 near_place = inquiry->closest[!inquiry->from_inner].position;
    const wend_vec3 far_place = inquiry->closest[inquiry->from_inner].position;
    wend_explanation out = {.cause = WEND_CAUSE_NO_GROUND,
                            .position = near_place,
                            .measured = (float)vec_distance(vec_from(near_place), vec_from(far_place))};
    SAY(out.problem, "the walkable ground ends, and begins again %.2f m on at (%.2f, %.2f, %.2f)", out.measured,
        XYZ(far_place));
    SAY(out.remedy, "join the two by even ground %.2f m wide with %.2f m of headroom",
        probe_sure_width(&inquiry->probe), probe_sure_headroom(&inquiry->probe));
    return out;
}

static wend_status inquiry_run(Inquiry* inquiry, wend_explanation* explanation) {
    wend_status status = inquiry_find_closest(inquiry);
    inquiry->def.bounds = inquiry_area(inquiry);
    Measurement measurement = {0};
    for (size_t i = 0; i < sizeof leniencies / sizeof *leniencies; i++) {
        if (status == WEND_OK && measurement.cause == WEND_CAUSE_NONE) {
            status = inquiry_try(inquiry, leniencies[i], &measurement);
        }
    }
    if (status != WEND_OK) {
        return status;
    }
    if (measurement.cause == WEND_CAUSE_NONE) {
        measurement = wend__probe_between(&inquiry->probe, vec_from(inquiry->closest[!inquiry->from_inner].position),
                                          vec_from(inquiry->closest[inquiry->from_inner].position));
    }
    *explanation = measurement.cause != WEND_CAUSE_NONE ? wend__measurement_explain(&inquiry->probe, measurement)
                                                        : explain_closest(inquiry);
    const bool descends =
        inquiry->closest[!inquiry->from_inner].position.y > inquiry->closest[inquiry->from_inner].position.y;
    const float drop = inquiry->probe.body.drop;
    if (measurement.cause == WEND_CAUSE_STEP_TOO_HIGH && descends && drop > 0 && drop < measurement.measured) {
        SAY(explanation->remedy, "add stairs or a ramp, or raise the body's drop from %g m to %.2f m", drop,
            ceil(measurement.measured * 100 - 0.05) / 100);
    }
    return WEND_OK;
}

wend_status wend_explain_path(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                              const wend_explain_options* options, wend_explanation* explanation, wend_error* error) {
    wend_place start;
    wend_place goal;
    if (navgrid == NULL || explanation == NULL) {
        return FAIL_NULL(error);
    }
    wend_allocator allocator = {0};
    if (options != NULL && (!RESERVED_IS_CLEAR(options, wend_explain_options, error) ||
                            !RESERVED_IS_CLEAR(&options->jobs, wend_jobs, error) ||
                            wend__allocator_take(&options->allocator, &allocator, error) != WEND_OK)) {
        return WEND_ERROR_INVALID;
    }
    if (!wend_navgrid_nearest(navgrid, from, EXPLAIN_REACH, &start)) {
        return wend_explain_point(navgrid, from, explanation, error);
    }
    if (!wend_navgrid_nearest(navgrid, to, EXPLAIN_REACH, &goal)) {
        return wend_explain_point(navgrid, to, explanation, error);
    }
    if (start.part == goal.part) {
        return wend__explain_change(navgrid, start.position, goal.position, &allocator, explanation, error);
    }
    const wend_navgrid_info info = wend_navgrid_get_info(navgrid);
    const bool from_inner = start.part > goal.part;
    Inquiry inquiry = {.navgrid = navgrid,
                       .probe = wend__probe_of(wend_navgrid_get_level(navgrid), &info.body, info.cell),
                       .def = wend_navgrid_def_default(),
                       .inner = from_inner ? start : goal,
                       .outer = from_inner ? goal : start,
                       .from_inner = from_inner,
                       .error = error};
    if (options != NULL) {
        inquiry.def.allocator = allocator;
        inquiry.def.jobs = options->jobs;
    }
    wend_status status = wend_search_create(&inquiry.def.allocator, &inquiry.search, error);
    if (status == WEND_OK) {
        status = inquiry_run(&inquiry, explanation);
    }
    wend_search_destroy(inquiry.search);
    return status;
}
