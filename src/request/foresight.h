// Searching on the job hook's threads, ahead of the queue.
#ifndef WEND_REQUEST_FORESIGHT_H
#define WEND_REQUEST_FORESIGHT_H

#include "world/foresight.h"
#include "world/state.h"

// The search for a tier's first ticket. If that has not been made, this makes it now, in parallel with those of the
// next tickets. Null if threads would not help, or if memory ran out.
const Foreseen* wend__foresee(wend_world* world, Tier tier);

// Forgets the searches, which are of no use once the navgrids may have changed.
static inline void foresight_clear(Foresight* foresight) {
    for (uint32_t tier = 0; foresight != NULL && tier < TIER_COUNT; tier++) {
        foresight->batches[tier].count = 0;
    }
}

#endif
