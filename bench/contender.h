// One way of moving the workload's NPCs. To add one, write a file in contenders/ and list it in contender.c.
#ifndef WEND_BENCH_CONTENDER_H
#define WEND_BENCH_CONTENDER_H

#include "workload.h"

typedef struct Contender {
    const char* name; // for --rows and the JSON
    const char* description;
    uint32_t most_npcs; // it sits out larger crowds

    // Sets up the workload's first `count` walkers, and returns the state that the other functions take.
    void* (*create)(const Workload* workload, uint32_t count);
    // The timed work: moves every NPC by one frame, and leaves every position in memory.
    void (*frame)(void* state);
    // Copies out the positions that the last frame left, in the order of the walkers.
    void (*locate)(const void* state, wend_vec3* positions);
    void (*destroy)(void* state);
} Contender;

extern const Contender fast_path_contender;
extern const Contender plain_loop_contender;
extern const Contender collision_contender;

enum {
    CONTENDER_COUNT = 3
};

// The fast path is first, and the others are compared with it.
extern const Contender* const contenders[CONTENDER_COUNT];

#endif
