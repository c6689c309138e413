// One way of moving the workload's NPCs.
#ifndef WEND_BENCH_CONTENDER_H
#define WEND_BENCH_CONTENDER_H

#include "move/workload.h"

// How closely a crowd must keep to its patrols for its time to count.
typedef struct Leeway {
    double metres;     // from its patrol
    double strays;     // the share of NPCs that may be further
    double least_pace; // the share of their speed that they must make in plan
} Leeway;

typedef struct Contender {
    const char* name;
    bool threaded; // so it is timed by the wall clock
    Leeway leeway; // in a race; a trial of avoidance has its own checks

    // Sets up the workload's first `count` walkers, and returns the state that the other functions take.
    void* (*create)(const Workload* workload, uint32_t count);
    // The timed work: moves every NPC by one frame.
    void (*frame)(void* state);
    // Copies out the positions after the last frame, in the order of the walkers.
    void (*locate)(void* state, wend_vec3* positions);
    // Optional, for work that the positions do not show: whether more frames do it. A yardstick has no `locate`.
    bool (*self_check)(void* state);
    void (*destroy)(void* state);
} Contender;

// wend's. Each frame ends with the bulk read of every position, but for the step alone.
extern const Contender fast_path_contender;
extern const Contender listening_contender; // also reads an event for every arrival at a stop
extern const Contender gait_contender;
extern const Contender two_threads_contender;
extern const Contender step_alone_contender;
extern const Contender step_alone_two_threads_contender;
extern const Contender collision_contender;
extern const Contender avoid_contender;
extern const Contender interest_contender; // avoids only within 50 m of one point

// Yardsticks that need no library.
extern const Contender plain_loop_contender;
extern const Contender memcpy_contender;

#endif
