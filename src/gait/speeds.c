// The speeds of a shaped path: as fast as the limits allow, by one pass forward and one backward.
#include "gait/shaper.h"

// Metres: the shortest ramp. The direction of a shorter leg would be mostly rounding.
#define LEAST_RAMP 0.02

// A straight is not sped along for less than this share of the highest speed.
#define LEAST_GAIN_IN_SPEED 0.03

// The share of the highest speed at which a curve is taken that should start or end at rest.
#define CREEP 0.05

// Strokes that pass their start leave it at this share of the speed that they could. The path that is later laid up to
// them must end at that speed, perhaps on a tighter curve.
#define PASSING_SHARE 0.8

// The square of the speed that a stroke can gain or lose. A curve ends as fast as it starts.
static double stroke_gain(const Shaper* shaper, const Stroke* stroke) {
    return stroke->curves ? 0 : 2 * USED_ACCELERATION * shaper->gait->acceleration * stroke->length;
}

static void strokes_lower_speeds(const Shaper* shaper) {
    Stroke* strokes = shaper->memory->strokes.items;
    const uint32_t count = shaper->memory->strokes.count;
    for (uint32_t i = 0; i < count; i++) {
        double* speeds = strokes[i].speeds;
        speeds[0] = i > 0 ? min_d(speeds[0], strokes[i - 1].speeds[1]) : speeds[0];
        speeds[1] = min_d(speeds[1], sqrt(speeds[0] * speeds[0] + stroke_gain(shaper, &strokes[i])));
    }
    for (uint32_t i = count; i-- > 0;) {
        double* speeds = strokes[i].speeds;
        speeds[1] = i + 1 < count ? min_d(speeds[1], strokes[i + 1].speeds[0]) : speeds[1];
        speeds[0] = min_d(speeds[0], sqrt(speeds[1] * speeds[1] + stroke_gain(shaper, &strokes[i])));
    }
}

// Has the strokes leave one end at a speed, and come down to their own speeds as soon as they can. They still halt
// where they must. `side` is 0 for the start and 1 for the end.
static void strokes_force_speed(const Shaper* shaper, uint32_t side, double speed) {
    const uint32_t count = shaper->memory->strokes.count;
    for (uint32_t i = 0; i < count; i++) {
        Stroke* stroke = &shaper->memory->strokes.items[side == 0 ? i : count - 1 - i];
        if (speed <= stroke->speeds[side]) {
            return;
        }
        stroke->speeds[side] = speed;
        const bool is_held = i + 1 == count || stroke->speeds[!side] == 0;
        speed = is_held ? 0 : sqrt(max_d(speed * speed - stroke_gain(shaper, stroke), 0));
        stroke->speeds[!side] = max_d(stroke->speeds[!side], speed);
    }
}

EndSpeeds wend__shaper_time(const Shaper* shaper, Boundary entry, Boundary exit, uint32_t loop, bool may_lag) {
    Stroke* strokes = shaper->memory->strokes.items;
    const uint32_t count = shaper->memory->strokes.count;
    if (count == 0) {
        return (EndSpeeds){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        memcpy(strokes[i].speeds, strokes[i].limits, sizeof strokes[i].speeds);
    }
    double* first = &strokes[0].speeds[0];
    double* last = &strokes[count - 1].speeds[1];
    *first *= entry.kind == BOUNDARY_PASSING ? PASSING_SHARE : 1;
    *first = entry.kind != BOUNDARY_REST ? min_d(*first, entry.speed) : *first;
    *last = exit.kind != BOUNDARY_REST ? min_d(*last, exit.speed) : *last;
    strokes_lower_speeds(shaper);
    for (uint32_t round = 0; round < 2 && loop != NO_INDEX; round++) {
        *last = strokes[loop].speeds[0] = min_d(*last, strokes[loop].speeds[0]);
        strokes_lower_speeds(shaper);
    }
    const EndSpeeds allowed = {*first, *last};
    if (entry.kind == BOUNDARY_FIXED && strokes[0].limits[0] > 0) {
        strokes_force_speed(shaper, 0, entry.speed);
    }
    if (exit.kind == BOUNDARY_FIXED && strokes[count - 1].limits[1] > 0 && !may_lag) {
        strokes_force_speed(shaper, 1, exit.speed);
    }
    for (Stroke* stroke = strokes; stroke < strokes + count; stroke++) {
        if (stroke->curves) {
            stroke->speeds[0] = stroke->speeds[1] = max_d(max_d(stroke->speeds[0], stroke->speeds[1]),
                                                          min_d(CREEP * shaper->speed, stroke->limits[0] + 1e-3));
        }
    }
    return allowed;
}

uint32_t wend__stroke_ramps(const Shaper* shaper, const Stroke* stroke, Ramp ramps[3]) {
    const double from = stroke->speeds[0];
    const double to = stroke->speeds[1];
    const double gain = stroke_gain(shaper, stroke);
    const double faster = max_d(from, to);
    double peak = min_d(shaper->speed, sqrt((gain + from * from + to * to) / 2));
    peak = faster > 0 && peak < faster + LEAST_GAIN_IN_SPEED * shaper->speed ? faster : peak;
    const double least = LEAST_RAMP / stroke->length;
    double up = peak > from ? max_d((peak * peak - from * from) / gain, least) : 0;
    double down = peak > to ? max_d((peak * peak - to * to) / gain, least) : 0;
    const bool cruises = up + down == 0 || up + down + least <= 1;
    if (!cruises) {
        up /= up + down;
        down = 1 - up;
        peak = min_d(peak, sqrt(min_d(from * from + gain * up, to * to + gain * down)));
    }
    if (peak < faster || (!cruises && peak == faster)) {
        ramps[0] = (Ramp){1, {from, to}};
        return 1;
    }
    uint32_t count = 0;
    if (up > 0) {
        ramps[count++] = (Ramp){up, {from, peak}};
    }
    if (cruises) {
        ramps[count++] = (Ramp){1 - down, {peak, peak}};
    }
    if (down > 0) {
        ramps[count++] = (Ramp){1, {peak, to}};
    }
    return count;
}
