// Which spans a change might improve. They get LEG_RECHECK, and mending searches for them again.
#ifndef WEND_CHANGE_REVIEW_H
#define WEND_CHANGE_REVIEW_H

#include "world/state.h"

// Flags the spans of a track that may gain from some shapes that leave. True if the track needs mending.
bool wend__track_review_opening(const wend_world* world, Track* track, const wend_level* leaving);

// Flags every span of a track. True if the track needs mending.
bool wend__track_review_whole(Track* track);

// Makes room for a review of all the tracks to queue them. False if memory ran out.
bool wend__review_reserve(wend_world* world);

// Has all the tracks reviewed, or all that have a filter, starting at once with as many as one step's budget allows.
// Room must have been made.
void wend__review_begin(wend_world* world, Review review);

// Goes on with that review while there is credit, and takes its cost from it. False if memory ran out.
bool wend__review_continue(wend_world* world, int64_t* credit);

#endif
