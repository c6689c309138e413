#include "move/verify.h"

#include <stdlib.h>

// Of the speed. More would mean that NPCs jump.
static const double most_pace = 1.01;

// Strides of one NPC in one frame to average over, so that a small crowd is not judged by one arrival.
enum {
    LEAST_STRIDES = 10000
};

static bool is_on_patrol(const Patrol* patrol, wend_vec3 point, double leeway) {
    for (uint32_t leg = 0; leg < patrol->leg_count; leg++) {
        if (distance_from_leg(point, patrol->waypoints[leg], patrol->waypoints[leg + 1]) <= leeway) {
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
        moved += distance_in_plan(before[i], after[i]);
    }
    free(before);
    return moved;
}

static void verify_walking(const Contender* contender, void* state, const Workload* workload, uint32_t count) {
    wend_vec3* positions = allocate(count, sizeof *positions);
    const uint32_t frames = 1 + LEAST_STRIDES / count;
    double moved = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        moved += measure_stride(contender, state, count, positions);
    }
    double expected = 0;
    uint32_t strays = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        strays += !is_on_patrol(&workload->patrols[walker.patrol], positions[i], contender->leeway.metres);
        expected += (double)walker.speed * frames / FRAME_RATE;
    }
    free(positions);
    const double pace = moved / expected;
    if (strays > contender->leeway.strays * count || !(pace >= contender->leeway.least_pace && pace <= most_pace)) {
        die(EXIT_NEGATIVE, "%s: %u of %u NPCs have left their patrols, and they move at %.1f%% of their speed",
            contender->name, strays, count, 100 * pace);
    }
}

void verify_contender(const Contender* contender, void* state, const Workload* workload, uint32_t count) {
    if (contender->locate) {
        verify_walking(contender, state, workload, count);
    }
    if (contender->self_check && !contender->self_check(state)) {
        die(EXIT_NEGATIVE, "%s did not do its work", contender->name);
    }
}
