// Times two changers side by side, on boxes that come and go in the streets of a town.
#ifndef WEND_BENCH_DROPS_H
#define WEND_BENCH_DROPS_H

#include "change/changer.h"
#include "town.h"

// The boxes all lie west of x = -DROP_MARGIN metres, so that the east is more than a tile away from them.
enum {
    DROP_MARGIN = 12
};

typedef struct Dropper {
    Changer changer;
    const Town* town; // the same town and seed give the same boxes
    // The results in seconds, or NaN without a changer: the very first box, and then the means for the others.
    double first, block, clear;
} Dropper;

// They take turns, a box at a time, and then their changers are destroyed. Dies unless paths go round each box while
// it is there, and through its place afterwards.
void drop_boxes(Dropper* ours, Dropper* theirs, uint32_t count, uint64_t seed);

#endif
