#include "move/race.h"

#include "measure.h"
#include "move/verify.h"

#include <math.h>
#include <stdlib.h>

// Long enough to dwarf the cost of reading the clock.
static const double batch_seconds = 0.02;
enum {
    LANE_COUNT = 2,
    WARM_UP_FRAMES = FRAME_RATE,
    LEAST_BATCH_FRAMES = 4
};

typedef struct Runner {
    Lane* lane;
    double (*clock)(void);
    void* state;
    uint32_t batch_frames;
    double* samples; // seconds a frame, for each batch
} Runner;

// Seconds a frame.
static double time_frames(const Runner* runner, uint32_t frames) {
    void (*frame)(void*) = runner->lane->contender->frame;
    frame(runner->state); // untimed, to win the caches back from the other contender
    const double start = runner->clock();
    for (uint32_t i = 0; i < frames; i++) {
        frame(runner->state);
    }
    return (runner->clock() - start) / frames;
}

// Runs for a simulated second and a whole batch's time at least, and sizes the batch by what that shows.
static void warm_up(Runner* runner) {
    uint32_t frames = WARM_UP_FRAMES;
    double each = time_frames(runner, frames);
    while (each * frames < batch_seconds && frames < UINT32_MAX / 4) {
        frames *= 4;
        each = time_frames(runner, frames);
    }
    runner->batch_frames = (uint32_t)fmax(fmin(batch_seconds / each, frames), LEAST_BATCH_FRAMES);
}

static bool is_threaded(const Lane* lane) {
    return lane->contender && lane->contender->threaded;
}

void race(const Workload* workload, Lane* first, Lane* second, uint32_t batch_count) {
    Lane* lanes[LANE_COUNT] = {first, second};
    Runner runners[LANE_COUNT];
    Runner* end = runners;
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        lanes[i]->seconds = NAN;
        if (lanes[i]->contender) {
            *end = (Runner){.lane = lanes[i],
                            .clock = is_threaded(first) || is_threaded(second) ? stopwatch : thread_seconds,
                            .state = lanes[i]->contender->create(workload, lanes[i]->npc_count),
                            .samples = allocate(batch_count, sizeof(double))};
            warm_up(end++);
        }
    }
    for (uint32_t batch = 0; batch < batch_count; batch++) {
        for (Runner* runner = runners; runner < end; runner++) {
            runner->samples[batch] = time_frames(runner, runner->batch_frames);
        }
    }
    for (Runner* runner = runners; runner < end; runner++) {
        Lane* lane = runner->lane;
        verify_contender(lane->contender, runner->state, workload, lane->npc_count);
        lane->seconds = median(runner->samples, batch_count);
        lane->contender->destroy(runner->state);
        free(runner->samples);
    }
}
