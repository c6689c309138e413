// A live navgrid: a world's copy of a baked one, which follows the overlay.
//
// At first it borrows everything from the baked navgrid, its base. The first change gives it its own table of tiles,
// and from then on it owns only the tiles that were rebaked and their neighbours. A rebaked region takes the part of
// the ground that was there before, and parts that new ground or a link joins are merged. So two regions in different
// merged parts are still surely unreachable from each other, though a change may have cut one part in two.
//
// This header reads a live navgrid. live/live.h changes one.
#ifndef WEND_NAV_LIVE_H
#define WEND_NAV_LIVE_H

#include "base/digest.h"
#include "base/references.h"
#include "nav/grid.h"
#include "nav/link_arc.h"
#include "nav/overlay.h"

// The handle that every ledge has for its link. No pool gives it out.
#define LEDGE_LINK_ID UINT64_MAX

// One direction of an off-mesh link for one body, or a ledge. In a live navgrid's `link_edges`, the link in slot i has
// edge 2 * i forward and 2 * i + 1 backward.
struct LinkEdge {
    Portal portal;
    Location from, to;
    LinkArc arc;
    wend_link link;
    float cost, duration; // metres and seconds
    Zone zone;
    uint32_t next; // the next edge that starts in the same tile, plus one; 0 for none
    bool usable;
};

// What the overlay added to a tile when it was baked, along one line of its cells; see live/stamps.h.
typedef struct Stamp {
    uint64_t sum; // never 0
    uint32_t line;
} Stamp;

// What a rebaked tile was made from.
typedef struct Recipe {
    ARRAY(Stamp) stamps; // by line
    uint32_t prop_count; // of the props, areas and removed shapes near it
    uint32_t patches;    // how many windows have been baked into it since it was last made from the base
} Recipe;

enum {
    STAMP_LINES = 2 * (TILE_CELLS + 1),
    MAX_PATCHES = 12, // each cuts the regions round it, so then the tile is made from the base again
};

// The memory of a tile that is not borrowed from the base. It never changes once the tile is in place, so copies of a
// world share it.
typedef struct OwnTile {
    References references;
    Tile tile;
    Zones zones;
    Recipe recipe;
    Digest digest; // of `tile` and `recipe` as they are stored, if the tile is rebaked
} OwnTile;

// What a live navgrid keeps beside each tile.
typedef struct TileNote {
    OwnTile* own;             // holds the arrays of the tile and of `zones`; null if the tile is borrowed
    Zones zones;              // one for each region, or none if no door or area is near
    uint32_t first_link_edge; // the first link edge that starts in the tile, plus one; 0 for none
    uint32_t landings;        // how many link edges end in the tile
    bool rebaked;             // the tile is listed in the navgrid's `rebaked`
    bool stale;               // the tile waits for a rebake
    bool arriving;            // it is stale and empty, because its sector has only just come
    bool joins_parts;         // the tile has a portal between two parts
} TileNote;

enum {
    MAX_SHORTCUTS = 16
};

// A changed navgrid's distance tables: a set for each kind of doors, for no filter and for each of the first filters.
typedef struct LiveTables {
    ARRAY(Table*) sets;    // end to end
    ARRAY(uint64_t) stale; // for each block: 0 if its tables are up to date, or else a hash of their old inputs
    uint32_t filter_count; // that have sets, or will once no block is stale
} LiveTables;

typedef struct Field Field;

// Each array needs a row in the table of live/copy.c.
struct Live {
    wend_navgrid grid;
    const wend_navgrid* base;
    const Overlay* overlay;
    bool diverged;         // `grid` has its own table of tiles, and `notes` is filled
    bool changed;          // the overlay has been used, so queries must heed it. Implies `diverged`
    ARRAY(TileNote) notes; // one for each tile
    Indices stale;         // tiles, in the order in which they are to be rebaked
    Indices free_tiles;    // that a sector has left, and that are in no place
    Indices rebaked;       // tiles that differ from the base's
    ARRAY(LinkEdge) link_edges;
    uint32_t shortcuts[MAX_SHORTCUTS]; // the link edges that cost less than their length
    uint32_t shortcut_count;           // may exceed MAX_SHORTCUTS, and then the list is incomplete
    double cheapest_shortcut;          // the least cost of any shortcut, in cells
    Indices merged_parts;              // for each part, the lowest that it is merged with. Empty if none are merged
    uint32_t new_part;                 // the part of all ground that the base lacks: one past the base's last
    LiveTables tables;                 // empty if the base has none
    Field* field;                      // working memory for rebakes; null until the first

    // The rebake of the first stale tile may have paused. A snapshot keeps only how far it had come, since doing as
    // many stages again gives the same state.
    uint32_t baked_stages;
    bool holds_stages; // `field` holds those stages, which need not be done again
    bool hurries;      // a change has undone the stages, so this time the rebake does not pause
};

static inline bool navgrid_has_changed(const wend_navgrid* grid) {
    return grid->live != NULL && grid->live->changed;
}

static inline bool navgrid_tile_is_stale(const wend_navgrid* grid, uint32_t tile) {
    return navgrid_has_changed(grid) && grid->live->notes.items[tile].stale;
}

static inline bool live_tables_are_stale(const Live* live) {
    return live->tables.stale.count > 0 && live->tables.stale.items[0] != 0;
}

// A navgrid's distance tables for a metric. Null if it has none, or if they are stale.
static inline Table* const* navgrid_tables(const wend_navgrid* grid, Metric metric) {
    if (!navgrid_has_changed(grid)) {
        return grid->tables.items;
    }
    const LiveTables* own = &grid->live->tables;
    const size_t blocks = own->stale.count;
    if (blocks == 0 || metric.filter > own->filter_count || live_tables_are_stale(grid->live)) {
        return NULL;
    }
    // A set that has not been made would be a copy of the set without a filter, or of the base's.
    const size_t first = ((size_t)metric.filter * TABLE_DOOR_KINDS + metric.doors) * blocks;
    return first < own->sets.count ? own->sets.items + first
           : own->sets.count > 0   ? own->sets.items + (size_t)metric.doors * blocks
                                   : grid->tables.items;
}

// The first sector whose ground within a box is not there yet, as it is absent or only arriving. NO_INDEX if none.
uint32_t wend__navgrid_awaited_sector(const wend_navgrid* grid, wend_bounds box);

// The same within some metres of a point.
static inline uint32_t navgrid_awaited_near(const wend_navgrid* grid, Vec point, double metres) {
    return level_is_streamed(grid->level) ? wend__navgrid_awaited_sector(grid, bounds_of_segment(point, point, metres))
                                          : NO_INDEX;
}

static inline const TileNote* navgrid_note(const wend_navgrid* grid, uint32_t tile) {
    static const TileNote unchanged = {0};
    return navgrid_has_changed(grid) ? &grid->live->notes.items[tile] : &unchanged;
}

// A region's zone, or null if its tile has no door or area.
static inline const Zone* navgrid_zone(const wend_navgrid* grid, RegionRef ref) {
    const Zones* zones = navgrid_has_changed(grid) ? &grid->live->notes.items[ref.tile].zones : NULL;
    WEND_ASSERT(zones == NULL || zones->count == 0 || ref.region < zones->count);
    return zones != NULL && zones->count > 0 ? &zones->items[ref.region] : NULL;
}

// The number that a part shares with all that are merged with it. Only a ledge joins two whose numbers differ.
static inline uint32_t navgrid_merged_part(const wend_navgrid* grid, uint32_t part) {
    WEND_ASSERT(grid->live == NULL || part <= grid->live->new_part);
    return grid->live != NULL && grid->live->merged_parts.count > 0 ? grid->live->merged_parts.items[part] : part;
}

static inline uint32_t region_merged_part(const wend_navgrid* grid, RegionRef ref) {
    return navgrid_merged_part(grid, navgrid_region(grid, ref)->part);
}

// The level that bodies collide with: in a world, with its obstacles and shut doors.
static inline const wend_level* navgrid_solid_level(const wend_navgrid* grid) {
    return grid->live != NULL ? &grid->live->overlay->props.solid : grid->level;
}

#endif
