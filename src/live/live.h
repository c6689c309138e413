// Keeping a live navgrid in step with the overlay. nav/live.h says what a live navgrid is, and reads it.
#ifndef WEND_LIVE_LIVE_H
#define WEND_LIVE_LIVE_H

#include "nav/live.h"

// Functions that return bool are false if memory ran out.

// Null if memory ran out.
Live* wend__live_create(const wend_navgrid* base, const Overlay* overlay, const wend_allocator* allocator);
void wend__live_destroy(Live* live);

// Gets it ready for changes.
bool wend__live_diverge(Live* live);

// The tile at a column and row within the span, which is added, empty, if there is none. NO_INDEX if memory ran out.
uint32_t wend__live_need_tile(Live* live, int32_t x, int32_t z);

// Makes room, so that marking the tiles that a box matters to cannot fail. It is called once for each box.
bool wend__live_reserve_stale(Live* live, wend_bounds box);
void wend__live_mark_stale(Live* live, wend_bounds box);

// Makes a new one catch up with all that is already in the overlay, but for the rebakes.
bool wend__live_follow_overlay(Live* live);

// Rebakes the first stale tile, and adds what that cost to `work`.
bool wend__live_rebake_next(Live* live, int64_t* work);

// Gives a tile new regions and zones, and joins it to its neighbours. It takes them over, whether or not it succeeds.
bool wend__live_replace_tile(Live* live, uint32_t index, Tile tile, Zones zones, bool rebaked);

// Gives the regions of a tile that was rebaked their parts.
void wend__live_label_tile(Live* live, uint32_t index);

// Works out which parts are joined.
void wend__live_merge_parts(Live* live);

// Proves one direction of a link. `why`, if it is not usable, is a phrase.
LinkEdge wend__live_prove_link_edge(const Live* live, const wend_link_def* link, bool backward, const char** why);

// Makes room for the hops of some links.
bool wend__live_reserve_link_edges(Live* live, uint32_t link_count);

// Proves the hops of the links near a box again, and groups the parts. True if any has changed.
bool wend__live_refresh_link_edges(Live* live, wend_bounds box);

// The same for one link, which has come or gone.
void wend__live_refresh_link(Live* live, uint32_t slot);

#endif
