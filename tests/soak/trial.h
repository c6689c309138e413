// Plays in a child process, so that a crash, a failed assertion or a hang is a fault like any other, and can be shrunk.
#ifndef WEND_TESTS_SOAK_TRIAL_H
#define WEND_TESTS_SOAK_TRIAL_H

#include "soak/game.h"

// It lies in memory that the child shares.
typedef struct Trial {
    const Site* site;
    const char* without; // see Game
    uint32_t narration;
    bool is_muted; // the child's messages are dropped
    uint64_t seed;
    Script script;
    Verdict verdict;
    Tally tally;
} Trial;

Trial* trial_create(void);
void trial_destroy(Trial* trial);

// Plays `seed` and every `stride`th seed after it, up to `last`. Returns true at the first that has a fault, and leaves
// that seed, its script and its verdict in the trial.
bool trial_find_fault(Trial* trial, uint64_t last, uint64_t stride);

// Plays the script, and returns whether it has a fault. If so, the script is cut off after the operation at fault.
bool trial_replay(Trial* trial);

// Makes a script with a fault as short as it can be, with the same kind of fault.
void trial_shrink(Trial* trial);

#endif
