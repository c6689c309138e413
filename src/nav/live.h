// A live navgrid: a world's copy of a baked one, which follows the overlay.
//
// At first it borrows everything. The first change gives it its own table of tiles, and from then on it owns only the
// tiles that were rebaked and their neighbours. A rebaked region takes the part of the ground that was there before, so
// parts still prove what is unreachable, once those that new ground or a link joins are counted as one.
#ifndef WEND_NAV_LIVE_H
#define WEND_NAV_LIVE_H

#include "nav/grid.h"
#include "nav/link_arc.h"
#include "nav/overlay.h"

typedef struct Location {
    RegionRef region;
    Vec2 at;      // in cells from the world's origin, and strictly inside the region
    Vec position; // on the surface
    HeightRange range;
} Location;

// One direction of a link, for one body. Those of the link in slot i are 2 * i and, backward, the next.
typedef struct LinkEdge {
    Portal portal;
    Location from, to;
    LinkArc arc;
    Zone zone;
    uint32_t next; // that starts in the same tile, plus one
    bool usable;
} LinkEdge;

typedef struct TileNote {
    Zones zones;              // one a region, or none
    uint32_t first_link_edge; // plus one
    uint32_t landings;        // hops that end in it
    bool owned;
    bool rebaked;
    bool stale;
    bool bridges; // it has a portal between two parts
} TileNote;

enum {
    MAX_SHORTCUTS = 16
};

typedef struct Field Field;

struct Live {
    wend_navgrid grid;
    const wend_navgrid* base;
    const Overlay* overlay;
    bool diverged;         // it has all of what follows
    bool changed;          // and the overlay has been used
    ARRAY(TileNote) notes; // one a tile
    Indices stale;         // tiles, in the order in which they are to be rebaked
    Indices rebaked;       // tiles that differ from the base's
    ARRAY(LinkEdge) link_edges;
    uint32_t shortcuts[MAX_SHORTCUTS]; // the hops that cost less than their length
    uint32_t shortcut_count;           // of which there may be more
    double cheapest_shortcut;          // cells
    Indices groups; // for each part, the first that it is joined to. The last part is all new ground. Empty if none are
    uint32_t new_part;
    Field* field;
};

static inline bool navgrid_has_changed(const wend_navgrid* grid) {
    return grid->live != NULL && grid->live->changed;
}

static inline bool navgrid_tile_is_stale(const wend_navgrid* grid, uint32_t tile) {
    return navgrid_has_changed(grid) && grid->live->notes.items[tile].stale;
}

// Null for plain ground.
static inline const Zone* navgrid_zone(const wend_navgrid* grid, RegionRef ref) {
    const Zones* zones = navgrid_has_changed(grid) ? &grid->live->notes.items[ref.tile].zones : NULL;
    return zones != NULL && zones->count > 0 ? &zones->items[ref.region] : NULL;
}

// No path leads from one group to another.
static inline uint32_t navgrid_part_group(const wend_navgrid* grid, uint32_t part) {
    return grid->live != NULL && grid->live->groups.count > 0 ? grid->live->groups.items[part] : part;
}

static inline uint32_t navgrid_group(const wend_navgrid* grid, RegionRef ref) {
    return navgrid_part_group(grid, navgrid_region(grid, ref)->part);
}

// With the shut doors.
static inline const wend_level* navgrid_solid_level(const wend_navgrid* grid) {
    return grid->live != NULL ? &grid->live->overlay->props.solid : grid->level;
}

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
void wend__live_group_parts(Live* live);

// Proves one direction of a link. `why`, if it is not usable, is a phrase.
LinkEdge wend__live_prove_link_edge(const Live* live, const wend_link_def* link, bool backward, const char** why);

// Makes room for the hops of some links.
bool wend__live_reserve_link_edges(Live* live, uint32_t link_count);

// Proves the hops of the links near a box again, and groups the parts. True if any has changed.
bool wend__live_refresh_link_edges(Live* live, wend_bounds box);

// The same for one link, which has come or gone.
void wend__live_refresh_link(Live* live, uint32_t slot);

#endif
