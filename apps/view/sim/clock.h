// The pace of simulated time, and what a step costs.
#ifndef WEND_VIEW_CLOCK_H
#define WEND_VIEW_CLOCK_H

#include "view/sim/crowd.h"

#define FRAME_SECONDS (1.0 / 60)

typedef struct Clock {
    bool paused;
    bool held;                // The pointer has the slider, and time waits for it.
    wend_ticks held_midnight; // The time at the slider's left end, while it is held.
    double scale;             // Simulated seconds in a real one.
    uint32_t steps_owed;      // Single steps that were asked for and are not yet taken.
    // Real seconds of a step with the read of every position, smoothed. Each is 0 until it has been measured.
    double noclip_cost, collision_cost;
} Clock;

// The simulated seconds that a frame should take, after `elapsed` real ones.
double clock_next_step(Clock* clock, double elapsed);

// Doubles or halves the scale, within limits.
void clock_rescale(Clock* clock, int doublings);

// Steps the world, reads every position into the crowd, and blends the real time of both into `cost`.
wend_status clock_step(const Sim* sim, wend_ticks until, Crowd* crowd, double* cost, wend_error* error);

// The end of the next step on the way to a later time. While any NPC collides or waits for a search, a step is one
// frame, as in a game.
wend_ticks clock_next_seek(const Sim* sim, wend_ticks goal);

#endif
