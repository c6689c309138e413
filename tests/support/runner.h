// A player that runs and jumps, and is judged after every step with the audit's geometry:
//
//   - it overlaps nothing;
//   - if it says that it is grounded, the audit agrees, or else it is held from two sides and its feet are under
//   nothing;
//   - it rises no faster than it jumped or than the ground, and gets no higher in the air than its jump takes it;
//   - it does not hang in the air.
#ifndef WEND_TESTS_RUNNER_H
#define WEND_TESTS_RUNNER_H

#include "support/check.h"

typedef struct Runner {
    const wend_level* level;
    wend_world* world;
    wend_entity entity;
    wend_entity_state state; // after the last step
    double jump;             // metres a second at which the present flight began
    double top;              // the height that the present flight may reach
    double hanging;          // seconds for which it has been in the air at about `hanging_height`
    double hanging_height;
    uint32_t steps, jumps, held_steps;
} Runner;

// Makes a world with the default gravity, and a player in it. The feet must be clear.
Runner runner_start(const wend_level* level, wend_body body, wend_vec3 feet);
void runner_end(Runner* runner);

// One judged step. An upward velocity is a jump, which is made only from the ground.
void runner_step(Runner* runner, wend_vec3 velocity, double seconds);

// Walks a planned path from its start, and requires that the player gets to every waypoint at full speed, or nearly.
void runner_follow(Runner* runner, const wend_path* path, double speed, double seconds);

// Runs and jumps at random, at one random frame time. It stops early if the player falls off the level.
void runner_play(Runner* runner, uint64_t* seed, uint32_t steps);

#endif
