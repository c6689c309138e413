#include "verify.h"

#include <math.h>
#include <stdlib.h>

// Metres. With collision the feet follow each tread, where a leg takes the stairs in one line.
static const double furthest_from_patrol = 0.5;

// A frame with an arrival or a slope in it covers less ground in plan than the speed says.
static const double least_pace = 0.95;
static const double most_pace = 1.01;

// Strides of one NPC in one frame to average over, so that a small crowd is not judged by one arrival.
enum {
    LEAST_STRIDES = 10000
};

static double distance_from_leg(wend_vec3 point, wend_vec3 from, wend_vec3 to) {
    const double length = distance(from, to);
    const double before = distance(point, from);
    const double after = distance(point, to);
    const double t = 0.5 + (before * before - after * after) / (2 * length * length);
    return distance(point, lerp(from, to, fmin(fmax(t, 0), 1)));
}

static bool is_on_patrol(const Patrol* patrol, wend_vec3 point) {
    for (uint32_t leg = 0; leg < patrol->leg_count; leg++) {
        if (distance_from_leg(point, patrol->waypoints[leg], patrol->waypoints[leg + 1]) <= furthest_from_patrol) {
            return true;
        }
    }
    return false;
}

// Metres in plan that the crowd moves in the next frame. `after` gets the positions.
static double measure_stride(const Contender* contender, void* state, uint32_t count, wend_vec3* after) {
    wend_vec3* before = allocate(count, sizeof *before);
    contender->locate(state, before);
    contender->frame(state);
    contender->locate(state, after);
    double moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        moved += distance(before[i], (wend_vec3){after[i].x, before[i].y, after[i].z});
    }
    free(before);
    return moved;
}

void verify_contender(const Contender* contender, void* state, const Workload* workload, uint32_t count) {
    wend_vec3* positions = allocate(count, sizeof *positions);
    const uint32_t frames = 1 + LEAST_STRIDES / count;
    double moved = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        moved += measure_stride(contender, state, count, positions);
    }
    double expected = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        if (!is_on_patrol(&workload->patrols[walker.patrol], positions[i])) {
            die(EXIT_FAULT, "%s: NPC %u has left its patrol, and is at (%g, %g, %g)", contender->name, i,
                positions[i].x, positions[i].y, positions[i].z);
        }
        expected += (double)walker.speed * frames / FRAME_RATE;
    }
    free(positions);
    const double pace = moved / expected;
    if (!(pace >= least_pace && pace <= most_pace)) {
        die(EXIT_FAULT, "%s: %u NPCs move at %.1f%% of their speed", contender->name, count, 100 * pace);
    }
}
