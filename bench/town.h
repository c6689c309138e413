// A seeded town of boxes: houses, walls, crates, and decks with ramps and stairs, each at its own angle.
#ifndef WEND_BENCH_TOWN_H
#define WEND_BENCH_TOWN_H

#include "common.h"

// The ground is the first box. Its top is at 0, and its middle at the origin.
typedef struct Town {
    double size; // metres along each side
    wend_box* boxes;
    uint32_t box_count;
    bool rolling; // its level also has low hills, as a heightmap
} Town;

// The density is the same at every size: about 2,000 boxes at 256 m.
Town town_generate(double size, uint64_t seed);
// Plots of 16 m, of which nine in ten hold one house, 7 to 10 m wide.
Town town_of_houses(double size, uint64_t seed);
// The ground alone.
Town town_empty(double size);
void town_free(Town* town);

// A cube of 1 m on the ground, with room to walk round it. It lies west of x = `east` metres.
wend_box town_street_box(const Town* town, double east, uint64_t seed);

// A built level, for the caller to destroy.
wend_level* town_level(const Town* town);

#endif
