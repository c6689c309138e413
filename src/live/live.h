// Keeping a live navgrid in step with the overlay. nav/live.h says what a live navgrid is, and reads it.
#ifndef WEND_LIVE_LIVE_H
#define WEND_LIVE_LIVE_H

#include "base/bytes.h"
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

// The shapes that say which tiles a prop bears on. A door bears on all that its box does, for which this gives null.
static inline const wend_level* prop_rebaked_shapes(PropKind kind, const wend_level* placed) {
    return kind != PROP_DOOR ? placed : NULL;
}

// Makes room, so that wend__live_mark_stale cannot fail for the same arguments.
bool wend__live_reserve_stale(Live* live, wend_bounds box, const wend_level* shapes);

// Queues for a rebake every tile that some shapes within a box could affect or, with null, that anything in it could.
void wend__live_mark_stale(Live* live, wend_bounds box, const wend_level* shapes);

// Queues one tile, for which room must have been made, or takes a stale one off the queue.
void wend__live_mark_tile_stale(Live* live, uint32_t index);
void wend__live_unmark_tile(Live* live, uint32_t index);

// Makes a new live navgrid catch up with what is already in the overlay. The tiles are only marked stale, not rebaked.
bool wend__live_follow_overlay(Live* live);

// The span that covers the level and, unless it is null, a box. It may be too large for a navgrid.
TileSpan wend__live_span_for(const Live* live, const wend_bounds* extent);
// Makes room for a span that holds the present one, and then gives it to the navgrid.
bool wend__live_reserve_span(Live* live, TileSpan span);
void wend__live_set_span(Live* live, TileSpan span);
// Both, for the span that the overlay asks for.
bool wend__live_take_extent(Live* live);

// Makes room for the tiles of a sector, and then queues them, once the overlay holds the sector.
bool wend__live_reserve_sector(Live* live, const wend_sector* sector);
void wend__live_take_sector(Live* live, const wend_sector* sector);

// Takes the tiles of a span out of the navgrid, and joins their neighbours anew. Null if memory ran out. Otherwise the
// navgrid must not be used until the drop is ended, which either frees the tiles or puts them back.
typedef struct TileDrop TileDrop;
TileDrop* wend__live_begin_drop(Live* live, TileSpan span);
void wend__live_end_drop(TileDrop* drop, bool commits);

// Rebakes a stale tile, and adds what that cost to `work`. The rebake of the first stale tile pauses once it has cost
// `limit`, and the tile then stays stale.
bool wend__live_rebake(Live* live, uint32_t index, int64_t limit, int64_t* work);

// The tile that the base, or a sector, has in a tile's place. Null if it has no ground there.
const Tile* wend__live_base_tile(const Live* live, uint32_t index);

// An empty tile to take the place of one. Null if memory ran out.
OwnTile* wend__live_new_tile(const Live* live, uint32_t index);

// Puts a new tile in place, and joins it to its neighbours. It takes over `own`, whether or not it succeeds.
bool wend__live_replace_tile(Live* live, uint32_t index, OwnTile* own, bool rebaked);

void wend__recipe_write(const Recipe* recipe, Writer* writer);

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

// Drops all the distance tables, for as many stale ones as a new span has blocks. Room must have been made.
void wend__live_reset_tables(Live* live, uint32_t block_count);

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

// Finds the landings of a ride's link. False unless the body can take the ride at the deck's middle.
bool wend__live_find_ride(const Live* live, const wend_link_def* link, Ride* ride, Location ends[2]);

// Whether a body is clear all through a ride, and has the deck beneath it. Doors do not count.
bool wend__ride_is_sound(const Ride* ride, const Props* props, const BodyMetrics* metrics);

// Makes room for the edges of `link_count` links in all.
bool wend__live_reserve_link_edges(Live* live, uint32_t link_count);

// Proves the edges of the links near a box again, and merges the parts anew. It cannot fail: true means that an edge
// has changed.
bool wend__live_refresh_link_edges(Live* live, wend_bounds box);

// Proves the edges of one link that has come or gone, and merges the parts anew.
void wend__live_refresh_link(Live* live, uint32_t slot);

#endif
