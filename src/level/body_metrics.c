#include "level/body_metrics.h"

#include "base/angle.h"
#include "base/error.h"

// A ramp built at exactly the slope must count as support, whichever way its corners were rounded.
#define SLOPE_ALLOWANCE_DEGREES 0.005

wend_body wend_body_default(void) {
    return (wend_body){.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F};
}

static wend_status check_measure(const char* name, float value, float low, float high, const char* unit,
                                 wend_error* error) {
    if (!(value >= low && value <= high)) {
        return FAIL(error, WEND_ERROR_INVALID, "the body's %s is %g; it must be from %g to %g %s", name, (double)value,
                    (double)low, (double)high, unit);
    }
    return WEND_OK;
}

wend_status wend_body_check(const wend_body* body, wend_error* error) {
    if (body == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(body, wend_body, error) ||
        check_measure("radius", body->radius, 0.01F, 50, "m", error) != WEND_OK ||
        check_measure("height", body->height, 0.01F, 200, "m", error) != WEND_OK ||
        check_measure("step", body->step, 0, 200, "m", error) != WEND_OK ||
        check_measure("slope", body->slope, 0, 85, "degrees", error) != WEND_OK ||
        check_measure("stair slope", body->stair_slope, 0, 85, "degrees", error) != WEND_OK ||
        check_measure("drop", body->drop, 0, 200, "m", error) != WEND_OK ||
        check_measure("ground tolerance", body->ground_tolerance, 0.001F, 10, "m", error) != WEND_OK) {
        return WEND_ERROR_INVALID;
    }
    const double needed = body->radius * (1 / wend__angle_direction(body->slope).x - 1) + body->ground_tolerance;
    if (body->step < needed - 1e-6) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a body of radius %g m would touch a slope of %g degrees: it needs a step of at least %.3f m, "
                    "and has %g m",
                    (double)body->radius, (double)body->slope, ceil(needed * 1000 - 1e-3) / 1000, (double)body->step);
    }
    return WEND_OK;
}

double wend__slope_min_normal_y(double degrees) {
    return wend__angle_direction(degrees + SLOPE_ALLOWANCE_DEGREES).x;
}

BodyMetrics wend__body_metrics(const wend_body* body) {
    WEND_ASSERT(wend_body_check(body, NULL) == WEND_OK);
    const double radius = body->radius;
    const double axis_low = body->step + radius;
    const double axis_high = max_d(axis_low, body->height - radius);
    const Vec2 steepest = wend__angle_direction(body->slope + SLOPE_ALLOWANCE_DEGREES);
    const Vec2 stairs = wend__angle_direction(body_stair_slope(body) + SLOPE_ALLOWANCE_DEGREES);
    const double gradient = steepest.z / steepest.x;
    const double stair_gradient = stairs.z / stairs.x;
    const double skin = min_d(0.001, radius / 100);
    return (BodyMetrics){.radius = radius,
                         .step = body->step,
                         .axis_low = axis_low,
                         .axis_high = axis_high,
                         .headroom = axis_high + radius,
                         .min_normal_y = steepest.x,
                         .gradient = gradient,
                         .stair_gradient = stair_gradient,
                         .climb_gradient = max_d(gradient, stair_gradient),
                         .step_run = min_d(body->step / min_d(gradient, stair_gradient), 10 * radius),
                         .tolerance = body->ground_tolerance,
                         .skin = skin,
                         .height_skin = min_d(skin, body->ground_tolerance / 50.0)};
}
