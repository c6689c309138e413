// Times contenders side by side on one crowd.
#ifndef WEND_BENCH_RACE_H
#define WEND_BENCH_RACE_H

#include "contender.h"

// Seconds of thread CPU time a frame, over the batches.
typedef struct Timing {
    bool ran;
    double median, lowest, highest;
} Timing;

typedef struct Race {
    uint32_t npc_count;
    Timing timings[CONTENDER_COUNT];
} Race;

// The contenders take turns, a batch at a time, so that a busy spell of the machine falls on them all.
Race race_run(const Workload* workload, uint32_t npc_count, const bool entered[CONTENDER_COUNT], uint32_t batch_count);

#endif
