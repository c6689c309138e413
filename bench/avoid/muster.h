// A block of NPCs that is ordered to one point, as in a strategy game.
#ifndef WEND_BENCH_MUSTER_H
#define WEND_BENCH_MUSTER_H

#include "common.h"

typedef struct Muster {
    double rest_seconds;  // of the world's clock, until every NPC has finished and stands still
    double frame_seconds; // an NPC's share of the mean frame until then
} Muster;

// Sends the NPCs 55 m and more, through a gap of some metres in a wall, or with 0 over open ground. Dies if any two
// overlap by a radius, or if they never come to rest.
Muster run_muster(uint32_t npc_count, double gap);

#endif
