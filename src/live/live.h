// Keeping a live navgrid in step with the overlay. nav/live.h says what a live navgrid is, and reads it.
#ifndef WEND_LIVE_LIVE_H
#define WEND_LIVE_LIVE_H

#include "base/copier.h"
#include "nav/live.h"

// Functions that return bool are false if memory ran out.

// Null if memory ran out.
Live* wend__live_create(const wend_navgrid* base, const Overlay* overlay, const wend_allocator* allocator);
void wend__live_destroy(Live* live);

// What a live navgrid owns once it has diverged, and what each of its own tiles does.
const Member* wend__live_members(void);
const SharedType* wend__own_tile_type(void);

// Empties the arrays that a navgrid borrows until it diverges, so that all its members are its own.
static inline void live_forget_borrowed(Live* live) {
    if (!live->diverged) {
        const wend_navgrid none = {0};
        live->grid.tiles = none.tiles;
        live->grid.tile_at = none.tile_at;
        live->grid.part_ledges = none.part_ledges;
    }
}

// Both must have the same base.
void wend__live_copy(Copier* copier, Live* to, const Live* from);

// Gives the navgrid its own table of tiles, unless it has one. That must come before any change.
bool wend__live_diverge(Live* live);

// The tile at a column and row within the span, which is added, empty, if there is none. NO_INDEX if memory ran out.
uint32_t wend__live_need_tile(Live* live, int32_t x, int32_t z);

// Makes room, so that wend__live_mark_stale cannot fail for the same box.
bool wend__live_reserve_stale(Live* live, wend_bounds box);

// Queues for a rebake every tile that a shape or an area within a box could affect.
void wend__live_mark_stale(Live* live, wend_bounds box);

// Makes a new live navgrid catch up with what is already in the overlay. The tiles are only marked stale, not rebaked.
bool wend__live_follow_overlay(Live* live);

// Rebakes a stale tile, and adds what that cost to `work`. The rebake of the first stale tile pauses once it has cost
// `limit`, and the tile then stays stale.
bool wend__live_rebake(Live* live, uint32_t index, int64_t limit, int64_t* work);

// Gives a tile new regions and zones, and joins it to its neighbours. It takes over `tile` and `zones`, whether or not
// it succeeds.
bool wend__live_replace_tile(Live* live, uint32_t index, Tile tile, Zones zones, bool rebaked);

// Gives a tile the base's regions again.
bool wend__live_revert_tile(Live* live, uint32_t index);

// Makes a navgrid that has only just diverged share all the tiles of another, which has the same base and allocator.
// None counts as rebaked until wend__live_list_rebaked is called for it; any other that was must be reverted.
bool wend__live_adopt_tiles(Live* live, const Live* other);
bool wend__live_list_rebaked(Live* live, uint32_t index);

// Makes stale the distance tables that hold one tile, or whatever a door or an obstacle within a box bears on.
void wend__live_mark_tables(Live* live, uint32_t tile);
void wend__live_mark_tables_if_ground(Live* live, uint32_t tile);
void wend__live_mark_tables_near(Live* live, wend_bounds box);

// Makes stale the distance tables that the overlay's new filters need.
void wend__live_notice_filters(Live* live);

// Updates stale distance tables while there is credit, and takes their cost from it.
bool wend__live_update_tables(Live* live, int64_t* credit);

// Makes all the distance tables of a navgrid that was read from a snapshot. `lender` may be null; it is the navgrid
// that is being replaced.
bool wend__live_restore_tables(Live* live, const Live* lender);

// Gives the regions of a tile that was rebaked their parts.
void wend__live_label_tile(Live* live, uint32_t index);

// Works out anew which parts are merged, by the portals of rebaked tiles and by links.
void wend__live_merge_parts(Live* live);

// Checks that the body can take a link in one direction. If the edge is not usable, `why` gets a phrase for a message.
LinkEdge wend__live_prove_link_edge(const Live* live, const wend_link_def* link, bool backward, const char** why);

// Makes room for the edges of `link_count` links in all.
bool wend__live_reserve_link_edges(Live* live, uint32_t link_count);

// Proves the edges of the links near a box again, and merges the parts anew. It cannot fail: true means that an edge
// has changed.
bool wend__live_refresh_link_edges(Live* live, wend_bounds box);

// Proves the edges of one link that has come or gone, and merges the parts anew.
void wend__live_refresh_link(Live* live, uint32_t slot);

#endif
