#include "change/drops.h"

#include "measure.h"

#include <math.h>

// Metres from the middle of a box to the ends of the path across it.
static const double path_reach = 1.4;
enum {
    LEG_SAMPLES = 100,
};

// In plan.
static bool passes_through(Polyline path, const wend_box* box) {
    for (uint32_t i = 1; i < path.count; i++) {
        for (int sample = 0; sample <= LEG_SAMPLES; sample++) {
            const wend_vec3 point = lerp(path.points[i - 1], path.points[i], (double)sample / LEG_SAMPLES);
            if (fmaxf(fabsf(point.x - box->center.x), fabsf(point.z - box->center.z)) < box->size.x / 2) {
                return true;
            }
        }
    }
    return false;
}

static void verify_path(const Changer* changer, const wend_box* box, bool blocked) {
    const wend_vec3 at = box->center;
    const Polyline path =
        changer->find_path(changer->state, xyz(at.x - path_reach, 0, at.z), xyz(at.x + path_reach, 0, at.z));
    if (path.count == 0 || passes_through(path, box) == blocked) {
        die(EXIT_NEGATIVE, "%s: no path leads %s at x = %.3f, z = %.3f", changer->name,
            blocked ? "round the box" : "through the place of the box that has gone", at.x, at.z);
    }
}

static double time_step(const Changer* changer) {
    if (!changer->step) {
        return 0;
    }
    const double start = thread_seconds();
    changer->step(changer->state);
    return thread_seconds() - start;
}

// It includes what the next step costs beyond the one before, so that nothing is gained by putting work off.
static double time_change(const Changer* changer, const wend_box* box, bool blocked) {
    time_step(changer); // to win the caches back from the other changer
    const double usual_step = time_step(changer);
    const double start = thread_seconds();
    if (blocked) {
        changer->block(changer->state, box);
    } else {
        changer->clear(changer->state);
    }
    const double change = thread_seconds() - start;
    const double put_off = time_step(changer) - usual_step;
    verify_path(changer, box, blocked);
    return change + put_off;
}

// Box 0 is the first, and the means are over boxes 1 to `count`.
static void drop_box(Dropper* dropper, uint32_t index, uint32_t count, uint64_t seed) {
    const Changer* changer = &dropper->changer;
    const wend_box box = town_street_box(dropper->town, -DROP_MARGIN, (seed << 32) + index);
    if (changer->prepare) {
        changer->prepare(changer->state, &box);
    }
    const double block = time_change(changer, &box, true);
    const double clear = time_change(changer, &box, false);
    if (index == 0) {
        dropper->first = block;
        dropper->block = dropper->clear = 0;
    } else {
        dropper->block += block / count;
        dropper->clear += clear / count;
    }
}

void drop_boxes(Dropper* ours, Dropper* theirs, uint32_t count, uint64_t seed) {
    theirs->first = theirs->block = theirs->clear = NAN;
    for (uint32_t i = 0; i <= count; i++) {
        drop_box(ours, i, count, seed);
        if (theirs->changer.state) {
            drop_box(theirs, i, count, seed);
        }
    }
    ours->changer.destroy(ours->changer.state);
    if (theirs->changer.state) {
        theirs->changer.destroy(theirs->changer.state);
    }
}
