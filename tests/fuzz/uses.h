// What a game does with a level, a navgrid or a world. Any call may be refused, and none may do harm.
#ifndef WEND_FUZZ_USES_H
#define WEND_FUZZ_USES_H

#include "fuzz/targets.h"
#include "wend/wend.h"

void use_level(const wend_level* level, uint64_t* seed);
void use_navgrid(const wend_navgrid* navgrid, uint64_t* seed);

// Reads and draws all that a world holds.
void look_at_world(const wend_world* world);

// Gives a world on a navgrid a bit of everything: filters, an animation, routes, a schedule and entities.
void populate_world(wend_world* world, uint64_t* seed);

// Does one thing to a world or to someone in it, and takes a step. Only a `costly` one may need a rebake.
void stir_world(wend_world* world, bool costly, uint64_t* seed);

// For the caller to free.
Bytes save_world(const wend_world* world);

#endif
