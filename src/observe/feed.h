// The leg feed: a bit for each slot whose leg has changed, and which entity its reader believes to be there.
#ifndef WEND_OBSERVE_FEED_H
#define WEND_OBSERVE_FEED_H

#include "world/state.h"

// Makes room for this many slots. False if memory ran out.
bool wend__feed_reserve(wend_world* world, uint32_t slot_count);

void wend__feed_note_all(wend_world* world);

static inline void feed_note(LegFeed* feed, uint32_t slot) {
    WEND_ASSERT(slot < feed->known.count);
    uint64_t* word = &feed->changed.items[slot / 64];
    feed->changed_count += (uint32_t)(~*word >> slot % 64 & 1U);
    *word |= (uint64_t)1 << slot % 64;
    feed->first_word = min_u(feed->first_word, slot / 64);
}

#endif
