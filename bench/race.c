#include "race.h"

#include "verify.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

// Long enough to dwarf the cost of reading the clock.
static const double batch_seconds = 0.02;
enum {
    WARM_UP_FRAMES = FRAME_RATE,
    LEAST_BATCH_FRAMES = 4
};

typedef struct Runner {
    const Contender* contender;
    Timing* timing;
    void* state;
    uint32_t batch_frames;
    double* samples; // seconds a frame, for each batch
} Runner;

static double thread_seconds(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        die(EXIT_FAULT, "this system has no clock of a thread's CPU time");
    }
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Seconds a frame.
static double time_frames(const Runner* runner, uint32_t frames) {
    // One untimed frame wins the caches back from the last contender.
    runner->contender->frame(runner->state);
    const double start = thread_seconds();
    for (uint32_t i = 0; i < frames; i++) {
        runner->contender->frame(runner->state);
    }
    return (thread_seconds() - start) / frames;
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

static int compare_seconds(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static Timing summarise(double* samples, uint32_t count) {
    qsort(samples, count, sizeof *samples, compare_seconds);
    return (Timing){.ran = true,
                    .median = (samples[(count - 1) / 2] + samples[count / 2]) / 2,
                    .lowest = samples[0],
                    .highest = samples[count - 1]};
}

Race race_run(const Workload* workload, uint32_t npc_count, const bool entered[CONTENDER_COUNT], uint32_t batch_count) {
    Race race = {.npc_count = npc_count};
    Runner runners[CONTENDER_COUNT];
    Runner* end = runners;
    for (uint32_t i = 0; i < CONTENDER_COUNT; i++) {
        if (entered[i] && npc_count <= contenders[i]->most_npcs) {
            *end = (Runner){.contender = contenders[i],
                            .timing = &race.timings[i],
                            .state = contenders[i]->create(workload, npc_count),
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
        verify_contender(runner->contender, runner->state, workload, npc_count);
        *runner->timing = summarise(runner->samples, batch_count);
        runner->contender->destroy(runner->state);
        free(runner->samples);
    }
    return race;
}
