// Times two contenders side by side.
#ifndef WEND_BENCH_RACE_H
#define WEND_BENCH_RACE_H

#include "move/contender.h"

enum {
    RACE_BATCHES = 21 // in a full run
};

typedef struct Lane {
    const Contender* contender; // null leaves the lane empty
    uint32_t npc_count;
    double seconds; // the result: the median for one frame, or NaN in an empty lane
} Lane;

// They take turns, a batch of frames at a time, so that a busy spell of the machine falls on both. Dies unless both
// then pass their checks.
void race(const Workload* workload, Lane* first, Lane* second, uint32_t batch_count);

#endif
