// What a fault of the audit means for whoever drew the line.
#include "base/error.h"
#include "explain/probe.h"

#include <stdio.h>

// The part of a segment that is within some metres of a place.
static Stretch stretch_round(Stretch segment, Vec place, double reach) {
    const Vec2 from = vec2_xz(segment.from);
    const Vec2 to = vec2_xz(segment.to);
    const double t = vec2_project(from, to, vec2_xz(place));
    const double share = reach / max_d(vec2_distance(from, to), reach);
    return (Stretch){vec_lerp(segment.from, segment.to, max_d(t - share, 0)),
                     vec_lerp(segment.from, segment.to, min_d(t + share, 1)), segment.window};
}

// Measures what would stop the body at any height of the same line. Finds nothing if the line is only misplaced.
static Measurement fault_measure(const Probe* probe, Stretch segment, const wend_fault* fault) {
    const BodyMetrics* metrics = &probe->metrics;
    const Vec place = vec_from(fault->position);
    Survey survey = {0};
    if (fault->kind == WEND_FAULT_TOO_STEEP) {
        return (Measurement){WEND_CAUSE_TOO_STEEP, fault->id, place, fault->amount, false};
    }
    if (fault->kind == WEND_FAULT_OVERLAP) {
        wend__survey_stretch(probe, stretch_round(segment, place, metrics->radius), &survey);
        const Measurement barrier = wend__survey_barrier(probe, &survey, WEND_CAUSE_TOO_LOW);
        if (barrier.cause != WEND_CAUSE_NONE) {
            return barrier;
        }
    } else if (fabs(segment.to.y - segment.from.y) <= metrics->step) {
        return (Measurement){0};
    }
    segment.window = metrics->headroom - metrics->radius;
    wend__survey_stretch(probe, stretch_round(segment, place, 4 * metrics->headroom), &survey);
    const bool to_blame = fault->kind != WEND_FAULT_OVERLAP || survey.riser.id == fault->id;
    return wend__survey_barrier(probe, &(Survey){.riser = to_blame ? survey.riser : (Measurement){0}}, WEND_CAUSE_NONE);
}

static wend_explanation explain_misplaced_line(const Probe* probe, const wend_fault* fault) {
    wend_explanation out = {.cause = WEND_CAUSE_NO_GROUND,
                            .position = fault->position,
                            .measured = fault->amount,
                            .needed = probe->body.ground_tolerance,
                            .id = fault->id};
    if (fault->kind == WEND_FAULT_OVERLAP) {
        out.cause = WEND_CAUSE_BLOCKED;
        out.needed = 0.01F;
        SAY(out.problem, "the body goes %.2f m into a shape", out.measured);
        SAY(out.remedy, "keep the line %.2f m from it, or let the route be planned", probe->metrics.radius);
        return out;
    }
    wend_hit ground = {.point = fault->position};
    ground.point.y += fault->kind == WEND_FAULT_SUNK ? fault->amount : -fault->amount;
    if (fault->kind == WEND_FAULT_NO_GROUND) {
        const Vec feet = vec_from(fault->position);
        if (!probe_ground(probe, feet, 0, 2.0 * WEND_MAX_COORDINATE, &ground) &&
            !probe_ground(probe, feet, probe->metrics.headroom, 0, &ground)) {
            SAY(out.problem, "there is no ground under the line");
            SAY(out.remedy, "lead it over the ground, or let the route be planned");
            return out;
        }
        out.measured = fabsf(ground.point.y - fault->position.y);
        out.id = ground.id;
    }
    SAY(out.problem, "the feet are %.2f m %s the ground", out.measured,
        ground.point.y > fault->position.y ? "under" : "above");
    SAY(out.remedy, "lead the line through (%.2f, %.2f, %.2f), or let the route be planned", XYZ(ground.point));
    return out;
}

wend_status wend_explain_fault(const wend_level* level, const wend_body* body, const wend_vec3* points,
                               uint32_t point_count, const wend_fault* fault, wend_explanation* explanation,
                               wend_error* error) {
    if (level == NULL || points == NULL || fault == NULL || explanation == NULL) {
        return FAIL_NULL(error);
    }
    if (wend_body_check(body, error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    const uint32_t next = min_u(fault->segment + 1, point_count - 1);
    if ((uint32_t)fault->kind > WEND_FAULT_NO_GROUND || fault->segment >= point_count ||
        !vec_in_range(points[fault->segment]) || !vec_in_range(points[next]) || !vec_in_range(fault->position)) {
        return FAIL(error, WEND_ERROR_INVALID, "the fault is not one that the audit found on these points");
    }
    const Probe probe = wend__probe_of(level, body, body->radius / 2.0);
    const Stretch segment = {vec_from(points[fault->segment]), vec_from(points[next]), probe.metrics.step};
    const Measurement measurement = fault_measure(&probe, segment, fault);
    *explanation = measurement.cause != WEND_CAUSE_NONE ? wend__measurement_explain(&probe, measurement)
                                                        : explain_misplaced_line(&probe, fault);
    return WEND_OK;
}
