// A town after play has changed it: crates and shut doors stand in its streets.
#ifndef WEND_BENCH_CLUTTER_H
#define WEND_BENCH_CLUTTER_H

#include "site.h"

typedef struct Clutter {
    wend_world* world;    // has the crates and doors, and has caught up with them
    Town town;            // the town with the same boxes built in, after its own
    uint32_t first_added; // of that town's boxes
} Clutter;

// Adds `count` boxes to a world on the town's navgrid. Every third is a shut door, and the others are obstacles.
Clutter clutter_create(const Town* town, const wend_navgrid* navgrid, uint32_t count, uint64_t seed);

// Does nothing for a zeroed clutter.
void clutter_free(Clutter* clutter);

// Whether a crate or a door is on a point, or too near it for a body to be sure of standing there.
bool clutter_covers(const Clutter* clutter, wend_vec3 point);

// The changed town, for a peer to bake afresh. Free its triangles when done.
Soup clutter_soup(const Clutter* clutter);

#endif
