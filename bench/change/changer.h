// One way of putting a box in a level that is ready to search, and taking it away.
#ifndef WEND_BENCH_CHANGER_H
#define WEND_BENCH_CHANGER_H

#include "common.h"

typedef struct Changer {
    const char* name;
    void* state; // what the functions take; null for a peer that is not there

    // Optional and untimed: hears of the box that comes next.
    void (*prepare)(void* state, const wend_box* box);
    // The timed work. Each returns only once searches know of the change. The box is not turned.
    void (*block)(void* state, const wend_box* box);
    void (*clear)(void* state);
    // Optional: a step of the world.
    void (*step)(void* state);
    // It holds until the next, and is empty unless it reaches the goal.
    Polyline (*find_path)(void* state, wend_vec3 from, wend_vec3 to);
    void (*destroy)(void* state);
} Changer;

// wend's, by an obstacle and by a door. Each takes over the world, and audits its paths against the level as it stands.
Changer obstacle_changer(wend_world* world);
Changer door_changer(wend_world* world);

#endif
