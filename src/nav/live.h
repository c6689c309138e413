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
    bool joins_parts; // it has a portal between two parts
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
    Indices merged_parts; // for each part, the first that it is joined to. The last part is all new ground. Empty if
                          // none are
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
static inline uint32_t navgrid_merged_part(const wend_navgrid* grid, uint32_t part) {
    return grid->live != NULL && grid->live->merged_parts.count > 0 ? grid->live->merged_parts.items[part] : part;
}

static inline uint32_t region_merged_part(const wend_navgrid* grid, RegionRef ref) {
    return navgrid_merged_part(grid, navgrid_region(grid, ref)->part);
}

// With the shut doors.
static inline const wend_level* navgrid_solid_level(const wend_navgrid* grid) {
    return grid->live != NULL ? &grid->live->overlay->props.solid : grid->level;
}

#endif
