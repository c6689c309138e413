// How a navgrid is stored.
//
// A navgrid is a tiled navmesh that also keeps the heights of the cells that it was baked from. The XZ plane is cut
// into square cells, which are gathered into tiles. Horizontal coordinates here count cells from the world's origin
// or from a tile's, except in a GridPoint, which counts CELL_UNITS to a cell; heights are metres.
//
// Within a tile the walkable cells fall into layers, each with one height at every corner of its cells. Each layer is
// covered by regions: convex polygons that lie wholly on its cells. A part is a connected component of regions. The
// search runs over regions and the portals between them. Only draping, which gives a path its heights, looks at cells.
//
// What the bake proves of a cell: feet anywhere in it, within its Band, are clear and grounded. Those places form a
// convex set, so a straight line that enters and leaves a cell within the band stays in it.
#ifndef WEND_NAV_GRID_H
#define WEND_NAV_GRID_H

#include "base/pool.h"
#include "level/body_metrics.h"
#include "nav/table.h"
#include "wend/navgrid.h"

enum {
    TILE_CELLS = 64, // along a side; a row of cells is one uint64_t
    BLOCK_CELLS = 8, // along a side of the blocks that hold heights
    TILE_BLOCKS = TILE_CELLS / BLOCK_CELLS,
    CELL_UNITS = 256, // steps along a cell's side at which a region can have a corner
    TILE_UNITS = TILE_CELLS * CELL_UNITS,
    MAX_CELLS_PER_RADIUS = 16,
    MAX_CREASE_SAMPLES = 4096,
    ACROSS_WALL = 0xFFFF,
    ACROSS_OPEN = 0xFFFE,
    MAX_TILE_REGIONS = 0xFFF0,
    ROUGH = 0xFF, // as a Slack's `down` and `up`, it marks a rough cell; see Band
};

// The share of the ground tolerance by which a path's heights may miss the surface. The rest covers rounding, and bumps
// between the samples.
#define SLACK_SHARE 0.8

// A point of a tile, from 0 to TILE_UNITS.
typedef struct GridPoint {
    uint16_t x, z;
} GridPoint;

// A corner of a tile's cells, from 0 to TILE_CELLS.
typedef struct CellCorner {
    uint8_t x, z;
} CellCorner;

// A corner of a region, and the edge that starts there. A region lies to the left of its edges.
typedef struct Corner {
    GridPoint at;
    uint16_t across; // the region beyond the edge; ACROSS_WALL; or ACROSS_OPEN where another layer or tile may go on
} Corner;

// How far the feet may be under and over the surface, in 255ths of the ground tolerance.
typedef struct Slack {
    uint8_t down, up;
} Slack;

// The heights at which the feet may be in a cell: its surface with the slack and, beside a riser (the upright face of a
// step), everything down to `low` and up to `high`. Those two count units of `riser_unit` from the cell's first corner.
//
// A rough cell holds a crease that its surface misses by too much, so there the feet follow the level's own ground.
// Its slack is ROUGH, and `low` and `high` count from its surface: that far it is proven clear.
typedef struct Band {
    Slack slack;
    int8_t low, high; // INT8_MAX and INT8_MIN where they add nothing
} Band;

// The heights of a layer that has a region which is not level; see heights.h.
typedef struct Layer {
    uint32_t start;             // in the tile's `heights`
    uint8_t x, z, width, depth; // the rectangle of blocks that it lists
} Layer;

typedef struct Region {
    uint32_t first_corner, first_portal;
    uint32_t part;   // parts are numbered by falling area
    float low, high; // of its surface. If they are equal it is level, and has a `slack` in place of a `layer`
    uint16_t corner_count, portal_count;
    uint16_t layer;
    Slack slack;
    CellCorner min, max; // of the cells that the region touches
} Region;

// The ends of a portal that are known to touch a wall.
typedef enum PortalWalls {
    WALL_ON_LEFT = 1 << 0,
    WALL_ON_RIGHT = 1 << 1,
} PortalWalls;

// A stretch of a region's edge that leads into another region. Left and right are as seen when leaving.
typedef struct Portal {
    GridPoint left, right;
    uint32_t tile; // with `region`, where the portal leads
    uint16_t region;
    bool is_link;  // if so, the portal is the first member of a LinkEdge (see live.h), and has no `left` or `right`
    uint8_t walls; // PortalWalls
} Portal;

typedef struct LinkEdge LinkEdge;

typedef struct Tile {
    int32_t x, z; // of its first cell
    ARRAY(Region) regions;
    ARRAY(Corner) corners;
    ARRAY(Portal) portals;
    ARRAY(LinkEdge) ledges; // by region; see ledges.h
    ARRAY(Layer) layers;
    ARRAY(uint8_t) heights;
} Tile;

typedef struct RegionRef {
    uint32_t tile, region;
} RegionRef;

// The regions of one part in one tile, for picking random places evenly by area.
typedef struct Piece {
    uint32_t part, tile;
    double area_end; // square cells in this piece and all before it
} Piece;

// The rectangle of tiles that covers the level, counted in tiles.
typedef struct TileSpan {
    int32_t x, z;
    uint32_t width, depth;
} TileSpan;

static inline bool span_holds(TileSpan span, int32_t x, int32_t z) {
    return (uint32_t)(x - span.x) < span.width && (uint32_t)(z - span.z) < span.depth;
}

static inline bool spans_equal(TileSpan a, TileSpan b) {
    return a.x == b.x && a.z == b.z && a.width == b.width && a.depth == b.depth;
}

// The tiles of some side that a box touches.
static inline TileSpan span_round(wend_bounds box, double side) {
    const int32_t x = floor_i(box.min.x / side);
    const int32_t z = floor_i(box.min.z / side);
    return (TileSpan){x, z, (uint32_t)(floor_i(box.max.x / side) - x + 1),
                      (uint32_t)(floor_i(box.max.z / side) - z + 1)};
}

enum {
    MAX_SPAN_TILES = 1 << 24
};

typedef struct Live Live;

struct wend_navgrid {
    wend_allocator allocator;
    const wend_level* level;
    wend_level* own_level; // `level` again if the navgrid owns it, as a loaded one does; else null
    wend_body body;
    BodyMetrics metrics;
    double cell;        // metres
    double riser_unit;  // metres; see Band
    double height_unit; // metres: a power of two, to which the heights of a patch are rounded
    // The fewest heights that a line takes in a rough cell, so that no chord cuts a crease by half the tolerance
    int32_t crease_samples;
    TileSpan span;
    ARRAY(uint32_t) tile_at; // row by row over the span; NO_INDEX where nothing is walkable
    ARRAY(Tile) tiles;
    ARRAY(Piece) pieces;        // by part
    ARRAY(uint8_t) part_ledges; // PartLedges of each part, and of one more. Empty unless the body has a drop
    TableSet tables;            // as baked; empty for a navgrid that is better off without
    wend_tables wants_tables;
    const Kernel* kernel;
    uint32_t first_tiny_part; // the first part that is smaller than the body's footprint
    uint32_t selection;       // a hash of which parts the bake left out, or 0 if it left out none
    uint32_t body_index;      // among the bodies of the level's directory, if that is streamed
    bool has_old_tiles;       // they were baked by a release whose cells may not meet those of a rebake
    Live* live;               // null, except in a world's copy of a navgrid; see live.h
};

static inline bool grid_point_equal(GridPoint a, GridPoint b) {
    return a.x == b.x && a.z == b.z;
}

static inline Vec2 grid_point_xz(GridPoint point) {
    return (Vec2){point.x * (1.0 / CELL_UNITS), point.z * (1.0 / CELL_UNITS)};
}

// The inverse of grid_point_xz, for a point that it could have given.
static inline GridPoint grid_point_at(Vec2 local) {
    return (GridPoint){(uint16_t)(local.x * CELL_UNITS), (uint16_t)(local.z * CELL_UNITS)};
}

static inline Vec2 tile_xz(const Tile* tile, GridPoint point) {
    return (Vec2){tile->x + point.x * (1.0 / CELL_UNITS), tile->z + point.z * (1.0 / CELL_UNITS)};
}

static inline Vec2 tile_local(const Tile* tile, Vec2 at) {
    return (Vec2){at.x - tile->x, at.z - tile->z};
}

// The tile at a column and row of tiles, or NO_INDEX.
static inline uint32_t navgrid_tile_at(const wend_navgrid* grid, int32_t x, int32_t z) {
    const uint32_t column = (uint32_t)(x - grid->span.x);
    const uint32_t row = (uint32_t)(z - grid->span.z);
    return column < grid->span.width && row < grid->span.depth ? grid->tile_at.items[row * grid->span.width + column]
                                                               : NO_INDEX;
}

// The entry of `tile_at` for a column and row of tiles, which must be within the span.
static inline uint32_t* navgrid_tile_place(wend_navgrid* grid, int32_t x, int32_t z) {
    WEND_ASSERT((uint32_t)(x - grid->span.x) < grid->span.width && (uint32_t)(z - grid->span.z) < grid->span.depth);
    return &grid->tile_at.items[(uint32_t)(z - grid->span.z) * grid->span.width + (uint32_t)(x - grid->span.x)];
}

// The navgrid's tiles that a box, in metres, touches.
static inline TileSpan navgrid_tiles_within(const wend_navgrid* grid, Vec min, Vec max) {
    const TileSpan all = grid->span;
    const double side = grid->cell * TILE_CELLS;
    const Vec2 end = {(double)all.x + all.width, (double)all.z + all.depth};
    const int32_t x = floor_i(clamp_d(min.x / side, all.x, end.x));
    const int32_t z = floor_i(clamp_d(min.z / side, all.z, end.z));
    const int32_t width = floor_i(clamp_d(max.x / side + 1, x, end.x)) - x;
    const int32_t depth = floor_i(clamp_d(max.z / side + 1, z, end.z)) - z;
    return (TileSpan){x, z, (uint32_t)width, (uint32_t)depth};
}

// The tile at a place in a span, counted row by row, or NO_INDEX.
static inline uint32_t navgrid_span_tile(const wend_navgrid* grid, TileSpan span, uint32_t place) {
    WEND_ASSERT(place < span.width * span.depth);
    return navgrid_tile_at(grid, span.x + (int32_t)(place % span.width), span.z + (int32_t)(place / span.width));
}

static inline const Region* navgrid_region(const wend_navgrid* grid, RegionRef ref) {
    WEND_ASSERT(ref.tile < grid->tiles.count && ref.region < grid->tiles.items[ref.tile].regions.count);
    return &grid->tiles.items[ref.tile].regions.items[ref.region];
}

static inline Vec navgrid_position(const wend_navgrid* grid, Vec2 at, double height) {
    return (Vec){at.x * grid->cell, height, at.z * grid->cell};
}

static inline bool region_ref_equal(RegionRef a, RegionRef b) {
    return a.tile == b.tile && a.region == b.region;
}

static inline RegionRef portal_target(const Portal* portal) {
    return (RegionRef){portal->tile, portal->region};
}

static inline bool region_is_level(const Region* region) {
    return region->low == region->high;
}

// The edge that starts at corner `index` of a region.
typedef struct Edge {
    GridPoint from, to;
    uint16_t across;
} Edge;

static inline Edge region_edge(const Tile* tile, const Region* region, uint32_t index) {
    WEND_ASSERT(index < region->corner_count);
    const Corner* corners = tile->corners.items + region->first_corner;
    return (Edge){corners[index].at, corners[index + 1 < region->corner_count ? index + 1 : 0].at,
                  corners[index].across};
}

// Sets `min` and `max` from the corners.
void wend__region_find_bounds(const Tile* tile, Region* region);

// The area in square cells.
double wend__region_area(const Tile* tile, const Region* region);

// Whether a point, relative to the tile, is inside or on the rim.
bool wend__region_holds(const Tile* tile, const Region* region, Vec2 point);

// A point well inside, relative to the tile.
Vec2 wend__region_center(const Tile* tile, const Region* region);

// Moves a point of a region, relative to the tile, a hair towards `center`, so that it lies in one of its cells.
// Rounding may have left the point further out than that, beside an edge that runs along the cells' sides.
static inline Vec2 region_inside(const Region* region, Vec2 center, Vec2 point) {
    const Vec2 moved = vec2_lerp(point, center, 1e-6);
    return (Vec2){clamp_d(moved.x, region->min.x, region->max.x - 1e-9),
                  clamp_d(moved.z, region->min.z, region->max.z - 1e-9)};
}

// The height of the surface at one point in XZ, and the lowest and highest that the feet may be there.
typedef struct HeightRange {
    double surface, low, high;
} HeightRange;

// A point on the navgrid, with the region that holds it.
typedef struct Location {
    RegionRef region;
    Vec2 at;      // in cells from the world's origin, and strictly inside the region
    Vec position; // on the surface
    HeightRange range;
} Location;

// Metres that one unit of a Slack stands for.
static inline double navgrid_slack_unit(const wend_navgrid* grid) {
    return grid->metrics.tolerance * (1.0 / 255);
}

// The heights at a point in a rough cell. `at` counts cells from the world's origin, and `surface` is the stored height
// there.
HeightRange wend__rough_height_range(const wend_navgrid* grid, Band band, Vec2 at, double surface);

// The heights at a point strictly inside a region, relative to the tile.
HeightRange wend__region_height_range(const wend_navgrid* grid, const Tile* tile, const Region* region, Vec2 point);

// The stored surface at such a point. It is continuous from cell to cell, as the ground in a rough cell need not be.
double wend__region_stored_height(const wend_navgrid* grid, const Tile* tile, const Region* region, Vec2 point);

// Checks a definition, and makes a navgrid that lacks only its tiles.
wend_status wend__navgrid_create_empty(const wend_level* level, const wend_navgrid_def* def, wend_navgrid** grid,
                                       wend_error* error);

// Derives the portals and the ledges of one tile. False if memory ran out.
bool wend__tile_connect(wend_navgrid* grid, uint32_t tile_index);

// The same for a tile beside a span that has changed. `before` is the tile as it was connected, with the same regions.
bool wend__tile_reconnect(wend_navgrid* grid, uint32_t tile_index, const Tile* before, TileSpan changed);

// Derives portals and parts from the tiles. False if memory ran out.
bool wend__navgrid_join_tiles(wend_navgrid* grid, const wend_jobs* jobs);

void wend__tile_release(Tile* tile, const wend_allocator* allocator);

// Frees the parts that none of a definition's places snaps to, and joins the tiles again.
wend_status wend__navgrid_keep_reached(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error);

// Numbers the connected parts, and lists the pieces. False if memory ran out.
bool wend__navgrid_label_parts(wend_navgrid* grid);

#endif
