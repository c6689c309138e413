// Times and judges two avoiding crowds, over the same simulated seconds.
#ifndef WEND_BENCH_TRIAL_H
#define WEND_BENCH_TRIAL_H

#include "move/contender.h"

typedef struct Trial {
    const Workload* workload;
    uint32_t npc_count;
    uint32_t settling_seconds; // not counted: NPCs start at random, and some inside others
    uint32_t seconds;
} Trial;

// Each is an NPC's share, and NaN for a contender that is not there.
typedef struct Score {
    double seconds;  // for a frame
    double overlaps; // pairs, in the mean frame
    double headway;  // metres made good in a simulated second
} Score;

typedef struct Scores {
    Score ours, theirs;
} Scores;

// They take turns, a simulated second at a time. `theirs` may be null. Dies if a crowd makes too little headway or more
// than its speed allows, or if ours breaks the promise.
Scores run_trial(const Trial* trial, const Contender* ours, const Contender* theirs);

#endif
