// Putting measurements into words: a problem and a remedy.
#include "explain/probe.h"

#include "base/angle.h"

#include <stdio.h>

// The remedy asks for what the search is sure to find, which is more than the body itself needs.
static void say_too_narrow(const Probe* probe, wend_explanation* out) {
    const double body = 2 * probe->metrics.radius;
    const double sure = probe_sure_width(probe);
    out->needed = (float)sure;
    if (out->measured < body) {
        SAY(out->problem, "the way is %.2f m wide, and the body %.2f m", out->measured, body);
        SAY(out->remedy, "widen it to %.2f m, or give the body a smaller radius", sure);
    } else {
        SAY(out->problem, "the way is %.2f m wide, which leaves a body of %.2f m too little room to be sure of",
            out->measured, body);
        SAY(out->remedy, "widen it to %.2f m, or use a smaller radius", sure);
    }
}

static void say_too_low(const Probe* probe, wend_explanation* out) {
    const double body = probe->metrics.headroom;
    const double sure = probe_sure_headroom(probe);
    out->needed = (float)sure;
    if (out->measured < body) {
        SAY(out->problem, "the headroom is %.2f m, and the body needs %.2f m", out->measured, body);
        SAY(out->remedy, "raise the ceiling to %.2f m, or make the body lower", sure);
    } else {
        SAY(out->problem, "the headroom is %.2f m, which leaves a body of %.2f m too little room to be sure of",
            out->measured, body);
        SAY(out->remedy, "raise the ceiling to %.2f m, or use a lower body", sure);
    }
}

static void say_too_steep(const Probe* probe, wend_explanation* out) {
    out->needed = probe->body.slope;
    SAY(out->problem, "the ground rises at %.1f degrees, and the body's slope is %g", out->measured, out->needed);
    if (out->measured < 75) {
        SAY(out->remedy, "flatten it to %g degrees, or give the body a slope of %.0f", out->needed,
            floor(out->measured + 1.0));
    } else {
        SAY(out->remedy, "flatten it to %g degrees, or add stairs or a ramp", out->needed);
    }
}

static void say_stairs_too_steep(const Probe* probe, wend_explanation* out) {
    out->needed = body_stair_slope(&probe->body);
    SAY(out->problem, "the steps rise at %.1f degrees, and the body's stair slope is %g", out->measured, out->needed);
    // The capsule clears the nosings of any stairs up to the pitch that has this cosine.
    if (wend__angle_direction(out->measured).x > probe->metrics.radius / probe->metrics.axis_low) {
        SAY(out->remedy, "flatten them to %g degrees, or give the body a stair slope of %.0f", out->needed,
            floor(out->measured + 1.0));
    } else {
        SAY(out->remedy, "flatten them to %g degrees", out->needed);
    }
}

static void say_step_too_high(const Probe* probe, wend_explanation* out) {
    out->needed = probe->body.step;
    SAY(out->problem, "the rise is %.3f m, and the body's step is %g m", out->measured, out->needed);
    if (out->measured < probe->metrics.headroom / 2) {
        SAY(out->remedy, "lower it to %g m, add a tread, or give the body a step of %.2f m", out->needed,
            ceil(out->measured * 100 - 0.05) / 100);
    } else {
        SAY(out->remedy, "add stairs or a ramp");
    }
}

wend_explanation wend__measurement_explain(const Probe* probe, Measurement measurement) {
    wend_explanation out = {.cause = measurement.cause,
                            .position = vec_round(measurement.position),
                            .measured = (float)measurement.measured,
                            .id = measurement.id};
    switch (measurement.cause) {
    case WEND_CAUSE_TOO_NARROW:
        say_too_narrow(probe, &out);
        break;
    case WEND_CAUSE_TOO_LOW:
        say_too_low(probe, &out);
        break;
    case WEND_CAUSE_TOO_STEEP:
        (measurement.of_stairs ? say_stairs_too_steep : say_too_steep)(probe, &out);
        break;
    case WEND_CAUSE_STEP_TOO_HIGH:
        say_step_too_high(probe, &out);
        break;
    case WEND_CAUSE_NO_GROUND:
        out.needed = (float)probe->cell;
        SAY(out.problem, "there is a gap of %.2f m in the ground", out.measured);
        SAY(out.remedy, "close it to less than %.2f m, or bridge it with a deck %.2f m wide", probe->cell,
            probe_sure_width(probe));
        break;
    case WEND_CAUSE_BLOCKED:
        SAY(out.problem, "a wall is in the way");
        SAY(out.remedy, "make an opening %.2f m wide and %.2f m high", probe_sure_width(probe),
            probe_sure_headroom(probe));
        break;
    case WEND_CAUSE_NONE:
        break;
    }
    return out;
}

const char* wend_cause_name(wend_cause cause) {
    static const char* const names[] = {"none",          "too-narrow", "too-low", "too-steep",
                                        "step-too-high", "no-ground",  "blocked"};
    return (size_t)cause < sizeof names / sizeof *names ? names[cause] : "unknown";
}
