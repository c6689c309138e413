#include "view/sim/clock.h"

#include "common/report.h"

// After a stall, time is dropped rather than made up for.
static const double LONGEST_FRAME = 0.1;

double clock_next_step(Clock* clock, double elapsed) {
    if (clock->held) {
        return 0;
    }
    if (!clock->paused) {
        clock->steps_owed = 0;
        return fmin(elapsed, LONGEST_FRAME) * clock->scale;
    }
    if (clock->steps_owed == 0) {
        return 0;
    }
    clock->steps_owed--;
    return FRAME_SECONDS;
}

void clock_rescale(Clock* clock, int doublings) {
    clock->scale = fmin(fmax(ldexp(clock->scale, doublings), 1.0 / 16), 256);
}

wend_status clock_step(const Sim* sim, wend_ticks until, Crowd* crowd, double* cost, wend_error* error) {
    const double start = stopwatch();
    const wend_status status = sim_step_to(sim, until, error);
    const double stepped = stopwatch();
    crowd_read_order(crowd, sim->world);
    const double ordered = stopwatch();
    crowd_read_positions(crowd, sim->world);
    const double seconds = (stepped - start) + (stopwatch() - ordered);
    *cost = *cost > 0 ? *cost + (seconds - *cost) / 8 : seconds;
    return status;
}

// Rebakes and mending go by the step, and a long step avoids nobody.
static bool needs_frames(const Sim* sim) {
    bool avoids = false;
    const wend_scene_group* group = NULL;
    for (uint32_t i = 0; (group = wend_scene_get_group(sim->scene, i)) != NULL; i++) {
        avoids |= (group->flags & WEND_AVOID) != 0;
    }
    return avoids || wend_scene_get_info(sim->scene).action_count > 0;
}

wend_ticks clock_next_seek(const Sim* sim, wend_ticks goal) {
    const wend_world* world = sim->world;
    const wend_world_info info = wend_world_get_info(world);
    const wend_ticks now = wend_world_get_time(world);
    const wend_ticks frame = wend_ticks_from_seconds(FRAME_SECONDS);
    // The fast path ends up in the same place by any steps. The last second is in frames, to time them.
    const wend_ticks stride = 60 * frame;
    const bool all_fast = info.fast_count == info.entity_count && info.searching_count == 0 && !needs_frames(sim);
    const wend_ticks next = now + (all_fast && goal - now > 2 * stride ? stride : frame);
    return next < goal ? next : goal;
}
