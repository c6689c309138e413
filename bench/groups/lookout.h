// Players who each look for the entities near them and in sight: by wend's queries, and by a grid of the game's own.
#ifndef WEND_BENCH_LOOKOUT_H
#define WEND_BENCH_LOOKOUT_H

#include "common.h"

typedef struct Lookout Lookout;

// For a level of up to 1 km about the origin.
Lookout* lookout_create(uint32_t entity_count);
void lookout_destroy(Lookout* lookout);

typedef struct LookCost {
    double grid, wend; // seconds
} LookCost;

// The two worlds hold the same. The grid reads the first, and the second is queried. Dies unless both find as many.
LookCost lookout_look(Lookout* lookout, const wend_world* plain, const wend_world* indexed, const wend_vec3* players,
                      uint32_t player_count);

#endif
