// The working data of one tile's bake, and its stages in order.
//
// A field is a tile with an apron round it, like Recast's heightfield with its border. Its horizontal coordinates count
// cells from the apron's corner, and a vertical line, or column, stands at every whole coordinate. Heights are metres.
//
// Nothing is voxelised. Each column gets a sample on every support (a surface that the body can stand on), and four
// neighbouring samples make a cell. Cells near a shape or a drop are clipped to the part that keeps the radius from it,
// or blocked. The rest are gathered into layers, whose outlines (Recast's contours) are split into convex regions. On
// stairs, a riser is the upright face of a step, and a nosing is the front edge of the tread above it.
//
// Why a cell is grounded: its four corners are true points of support, and a cell is at most half the radius wide, so
// all four are within the radius of any feet in it. Why it is clear: a plane parts each shape from the capsules over
// all that is left of the cell.
#ifndef WEND_BAKE_FIELD_H
#define WEND_BAKE_FIELD_H

#include "collide/low_face.h"
#include "nav/live.h"

enum {
    BIN_CELLS = 4,
    GROUP_CELLS = 4,
    TILE_GROUPS = TILE_CELLS / GROUP_CELLS,
    MAX_FIELD_SIDE = TILE_CELLS + 4 * MAX_CELLS_PER_RADIUS + 1,
    MAX_FIELD_BINS = MAX_FIELD_SIDE / BIN_CELLS + 1,
};

#define HALF_DIAGONAL 0.7072 // of a cell, rounded up

// Cells from a sample that bridges a crack to its support. The farthest case is where two cracks, each narrower than a
// cell, cross.
#define CRACK_REACH HALF_DIAGONAL

// The share of the ground tolerance by which stairs may lift feet that are beyond the radius of their nosing.
#define LIFT_SHARE 0.45

// Cells to within which risers are located.
#define RISER_PRECISION (1.0 / 16)

// Each direction is a left turn from the one before.
typedef enum Direction {
    EAST,
    SOUTH,
    WEST,
    NORTH,
    DIRECTION_COUNT
} Direction; // +X, +Z, -X, -Z

static inline Direction direction_turn(Direction direction, uint32_t left_turns) {
    return (Direction)(((uint32_t)direction + left_turns) % DIRECTION_COUNT);
}

static inline int32_t direction_x(Direction direction) {
    return (direction == EAST) - (direction == WEST);
}

static inline int32_t direction_z(Direction direction) {
    return (direction == SOUTH) - (direction == NORTH);
}

// A face that looks up. It lies to the left of its edges.
typedef struct Surface {
    uint32_t first_corner, corner_count; // in the field's `surface_corners`
    double height;                       // of its plane, at the field's origin
    Vec2 gradient;                       // metres a cell
    Vec2 min, max;
    Range heights;
    uint8_t joined;   // one bit for each of a triangle's edges: another support goes on from there
    uint8_t plain[3]; // for each of them, the 255ths of it, about its middle, to which no cell need be fitted
    uint32_t plane;   // the first support in the same plane, which samples name so that a flat mesh looks like one face
    ShapeRef shape;
    bool supports;  // false for the steep top of a solid, which matters only for what it covers
    bool listed;    // only within wend__field_list_supports
    bool no_ground; // its shape is marked so. It supports nothing, and covers whatever it is over
} Surface;

// Where a column passes through a surface.
typedef struct Crossing {
    float height;
    float underside; // the height of the solid's bottom; the same as `height` for a triangle
    uint32_t surface;
    uint32_t below; // the next crossing down the column, or NO_INDEX
} Crossing;

typedef enum SampleFlag {
    SAMPLE_FILLED = 1 << 0, // it bridges a crack: its support is up to CRACK_REACH away
    SAMPLE_STEEP = 1 << 1,  // the steps round it add up to more than the slope
    SAMPLE_LIFTED = 1 << 2, // its `height` is above its `ground`
    SAMPLE_RISER = 1 << 3,  // shifted left by a Direction: the ground breaks on the way to that neighbour
    ANY_RISER = SAMPLE_RISER * 15,
    SAMPLE_ON_LOW_FACE = 1 << 7, // its surface is its own, and has no corners: only a plane and the face's `heights`
} SampleFlag;

// A point of support on a column, with room above it.
typedef struct Sample {
    float ground;    // the height of the support
    float height;    // of the feet: `ground`, unless they are lifted on stairs
    float low, high; // what the risers near it add to the band of the cell that has it as its first corner
    float nosing;    // the top of the lowest riser that goes up from near it, or infinite
    uint32_t surface;
    uint32_t next;                        // the next sample in the column, or NO_INDEX
    uint32_t neighbours[DIRECTION_COUNT]; // samples of the next columns, within a step, or NO_INDEX. Always mutual
    uint8_t x, z;
    uint8_t flags; // of SampleFlag
} Sample;

// Sets a sample member by member, because copying a struct that was just built stalls the processor, and this runs for
// every column.
static inline void sample_begin(Sample* sample, float height, uint32_t surface, int32_t x, int32_t z) {
    sample->ground = sample->height = height;
    sample->low = sample->nosing = INFINITY;
    sample->high = -INFINITY;
    sample->surface = surface;
    sample->neighbours[EAST] = sample->neighbours[SOUTH] = sample->neighbours[WEST] = sample->neighbours[NORTH] =
        NO_INDEX;
    sample->x = (uint8_t)x;
    sample->z = (uint8_t)z;
    sample->flags = 0;
}

typedef enum CellState {
    CELL_BLOCKED,
    CELL_WALKABLE,
    CELL_IN_LAYER,
    CELL_IN_OTHER_ZONE, // walkable, but not to be taken into a layer yet
} CellState;

// The stretch of a cell's side that the feet may be on, in CELL_UNITS from the side's start. It is empty unless `from`
// is less than `to`.
typedef struct SideSpan {
    int16_t from, to;
} SideSpan;

// The metres of a rough cell's band that are still some riser units after they have been rounded and stored.
static inline double band_of_units(const wend_navgrid* grid, double units) {
    return (units + 1e-3) * grid->riser_unit;
}

// The cell that has the sample of the same index as its first corner.
typedef struct Cell {
    float corners[4]; // heights; bit 0 of the index is +X and bit 1 is +Z
    float min, max;   // of `corners`
    float down, up;   // the Band's slack, in metres
    float low, high;  // the Band's ends beside a riser, as heights; infinite where they add nothing
    CellState state;
    bool rough;        // as in Band. If so, `down` and `up` take in the true ground
    bool clipped;      // only a part of the cell is walkable: the convex hull of its `sides`
    bool beside_break; // a riser, a crack or a low face is within the radius of the whole cell
    // Only if `rough`: how much of `down` and `up` the true ground needs, in the navgrid's riser units, up to UINT8_MAX
    uint8_t ground_down, ground_up;
    SideSpan
        sides[DIRECTION_COUNT]; // by the direction in which each runs, with the cell to its left. Only if `clipped`
} Cell;

// A test of a cell against a shape or a stretch of a drop, put off until the flat faces have clipped the cell.
typedef struct LateTest {
    uint32_t cell;
    ShapeRef shape;
    bool raised;   // see clearance.c
    Vec2 from, to; // of a drop
} LateTest;

// A cell that doors bar, as it was before any bypass clipped it.
typedef struct DoorCell {
    uint32_t index;
    Cell cell;
    Zone zone;
    Zone bypass_zone; // of the cell in the bypass that is being made
} DoorCell;

// The cells of one storey in a square of GROUP_CELLS a side, row by row.
typedef struct CellGroup {
    float low, high;   // of their bands
    uint32_t walkable; // one bit for each cell
    uint32_t cells[GROUP_CELLS * GROUP_CELLS];
} CellGroup;

// A support in one bin of a coarse grid over the field, with its heights, so that a probe can skip it quickly.
typedef struct Binned {
    float low, high;
    uint32_t surface;
} Binned;

// Some of the bins, each with a range of heights.
typedef struct BinSet {
    uint64_t rows[MAX_FIELD_BINS];                 // bit x of row z: the bin is in the set
    Range heights[MAX_FIELD_BINS][MAX_FIELD_BINS]; // [z][x]; only of those bins
} BinSet;

// A corner of an outline or, once those are split, of a region.
typedef struct Vertex {
    int16_t x, z; // as in a GridPoint
    float error;  // in the same units: how far the edge that starts here may lie inside the traced outline
    uint32_t next, previous;
    uint32_t twin;   // if its edge is a diagonal: the vertex that starts the same edge on the other side
    uint16_t across; // ACROSS_WALL or ACROSS_OPEN, for any other edge
    uint16_t region;
    bool removed;
} Vertex;

// The layer that is being built. Its coordinates are the tile's.
typedef struct WorkingLayer {
    uint64_t rows[TILE_CELLS];                        // bit x of row z: the cell is in the layer
    uint32_t samples[TILE_CELLS + 1][TILE_CELLS + 1]; // [z][x]; NO_INDEX away from its cells
    uint64_t clipped[TILE_CELLS];                     // the same bits, of the cells that are clipped
    CellCorner min, max;                              // of its corners
} WorkingLayer;

// A rectangle of columns or cells, ends included.
typedef struct CellRect {
    int32_t x0, z0, x1, z1;
} CellRect;

#define WHOLE_TILE ((CellRect){0, 0, TILE_CELLS - 1, TILE_CELLS - 1})

static inline bool rect_holds(CellRect rect, int32_t x, int32_t z) {
    return x >= rect.x0 && x <= rect.x1 && z >= rect.z0 && z <= rect.z1;
}

static inline bool rect_is_empty(CellRect rect) {
    return rect.x0 > rect.x1 || rect.z0 > rect.z1;
}

// The stages of a tile's bake, between which a rebake may pause. Stored in snapshots.
typedef enum FieldStage {
    STAGE_GATHER = 0,
    STAGE_SAMPLE,
    STAGE_CONNECT,
    STAGE_CELLS,
    STAGE_CLEAR,
    STAGE_ERODE,
    STAGE_LAYERS,
    STAGE_DONE,
} FieldStage;

struct Field {
    const wend_navgrid* grid;
    const wend_allocator* allocator;
    double radius;    // in cells, less the skin
    int32_t apron;    // in cells
    int32_t side;     // in columns
    int32_t bins;     // along a side
    Vec2 origin;      // in cells from the world's origin
    CellRect window;  // the cells that are baked: the tile's, or in a rebake those near a change
    CellRect sampled; // the columns of those cells and of their apron
    CellRect used_bins;
    FieldStage stage; // the next

    ARRAY(BvhNode) shapes; // leaves
    ARRAY(Surface) surfaces;
    ARRAY(Vec2) surface_corners;
    ARRAY(Binned) binned;
    uint32_t bin_starts[MAX_FIELD_BINS * MAX_FIELD_BINS + 1];
    BinSet leaning;   // where a face that is too steep, but not upright, may be
    BinSet ridges;    // where such a face may be that rises less than a step
    BinSet low_faces; // near a sample on a low face
    ARRAY(Crossing) crossings;
    uint32_t columns[MAX_FIELD_SIDE * MAX_FIELD_SIDE]; // each column's first crossing, and later its first sample
    ARRAY(Sample) samples;
    bool stacked_rows[MAX_FIELD_SIDE]; // some column of the row has several samples
    bool has_risers;                   // the ground breaks between a pair of neighbouring samples
    ARRAY(Cell) cells;
    ARRAY(LateTest) late_tests;
    ARRAY(CellGroup) cell_groups;
    uint32_t cell_group_starts[TILE_GROUPS * TILE_GROUPS + 1];
    ARRAY(uint32_t) rim_table; // a hash table of triangles' edges: four times the surface, plus the edge
    WorkingLayer layer;
    ARRAY(uint32_t) pending; // scratch: listed supports, then cells to grow to, then outlines' ends, then loops
    ARRAY(Vertex) vertices;
    Tile tile;                           // what is made, in arrays that are kept from one tile to the next
    uint32_t kept_regions, kept_heights; // how much of `tile` a rebake has taken over from outside the window
    bool has_zones;
    Zones cell_zones, region_zones;
    ARRAY(DoorCell) door_cells;
    Indices sharing_doors; // the doors whose cells meet another door's
    Indices throats;       // cells from which a bypass is grown
};

// Metres from a tile within which a shape can matter to it.
static inline double field_reach(const wend_navgrid* grid) {
    return max_d(2 * grid->metrics.radius, grid->metrics.step_run) + 3 * grid->cell;
}

// The box that reaches field_reach, less half a cell, round a window of the tile whose first cell is (x, z).
static inline wend_bounds window_bounds(const wend_navgrid* grid, int32_t x, int32_t z, CellRect window) {
    return bounds_column(bounds_of_segment(navgrid_position(grid, (Vec2){x + window.x0, z + window.z0}, 0),
                                           navgrid_position(grid, (Vec2){x + window.x1 + 1, z + window.z1 + 1}, 0),
                                           field_reach(grid) - grid->cell / 2));
}

static inline wend_bounds field_bounds(const wend_navgrid* grid, int32_t x, int32_t z) {
    return window_bounds(grid, x, z, WHOLE_TILE);
}

static inline uint32_t field_column(const Field* field, int32_t x, int32_t z) {
    WEND_ASSERT(rect_holds(field->sampled, x, z));
    return field->columns[z * field->side + x];
}

// A sample's neighbour, or NO_INDEX. `sample` may be NO_INDEX too, so that calls can be chained.
static inline uint32_t field_neighbour(const Field* field, uint32_t sample, Direction direction) {
    WEND_ASSERT(sample == NO_INDEX || sample < field->samples.count);
    return sample != NO_INDEX ? field->samples.items[sample].neighbours[direction] : NO_INDEX;
}

// Metres by which a bump may use up the ground tolerance unnoticed. Creases too slight to be fitted may use as much.
static inline double field_bump_leeway(const Field* field) {
    return field->grid->metrics.tolerance * (1 - SLACK_SHARE) / 2;
}

static inline bool surface_slopes(const Surface* surface) {
    return surface->heights.low < surface->heights.high;
}

static inline double surface_height(const Surface* surface, Vec2 at) {
    return surface->height + vec2_dot(surface->gradient, at);
}

static inline bool surface_holds(const Field* field, const Surface* surface, Vec2 at) {
    const Vec2* corners = field->surface_corners.items + surface->first_corner;
    Vec2 from = corners[surface->corner_count - 1];
    for (uint32_t i = 0; i < surface->corner_count; i++) {
        if (vec2_side(from, corners[i], at) < -1e-7) {
            return false;
        }
        from = corners[i];
    }
    return true;
}

// The window's cells that come within `reach` of a rectangle.
static inline CellRect field_cells_near(const Field* field, Vec2 min, Vec2 max, double reach) {
    const CellRect all = field->window;
    return (CellRect){
        floor_i(clamp_d(min.x - reach, all.x0, all.x1 + 1)), floor_i(clamp_d(min.z - reach, all.z0, all.z1 + 1)),
        floor_i(clamp_d(max.x + reach, all.x0 - 1, all.x1)), floor_i(clamp_d(max.z + reach, all.z0 - 1, all.z1))};
}

// The point of a surface's rim that is nearest to `at`, in cells.
Vec2 wend__surface_nearest_on_rim(const Field* field, const Surface* surface, Vec2 at);

// Stages that return bool are false if memory ran out.

// Finds the shapes that reach the field, and their surfaces.
bool wend__field_gather(Field* field);

// Sorts the surfaces into bins, for the three queries below.
bool wend__field_bin_surfaces(Field* field);

// The highest support at a point, within some heights. Null if there is none.
const Surface* wend__field_probe(const Field* field, Vec2 at, Range heights);

// Lists in `pending`, which must have room for every surface, the supports whose bounds meet a box.
void wend__field_list_supports(Field* field, Vec2 min, Vec2 max, Range heights);

// The support whose rim is nearest to a point, within `reach` cells and some heights, and its height there. Of supports
// that are about as near, the highest wins.
const Surface* wend__field_probe_beside(const Field* field, Vec2 at, double reach, Range heights, double* height);

// Adds the bins that a rectangle touches to a set.
void wend__field_add_bins(const Field* field, BinSet* set, Vec2 min, Vec2 max, Range heights);

// Whether the highest ground at a point, within some heights, is a low face. It looks only in the given bins.
bool wend__field_probe_low_face(const Field* field, const BinSet* bins, Vec2 at, Range heights, LowFace* face);

// Finds every column's samples.
bool wend__field_sample(Field* field);

// Makes neighbours of the samples in adjacent columns that are within a step, and bridges cracks and low faces.
bool wend__field_connect_samples(Field* field);

// Marks the samples where small steps add up to a face that is too steep.
void wend__field_mark_steep(Field* field);

// The rim of a support that is up to a step above a nosing, and nearest to it within `reach`. The points and the reach
// are in metres.
bool wend__field_next_nosing(const Field* field, Vec nosing, double reach, Vec* next);

// Whether the stairs that go on from a riser, whose top is at `at`, are steeper than the body climbs.
bool wend__field_stairs_too_steep(const Field* field, Vec2 at, Range riser);

// Finds how far the feet may be from the ground beside each riser, and the nosings.
void wend__field_find_risers(Field* field);

// Raises the samples at which the capsule would touch the stairs ahead.
void wend__field_lift_on_stairs(Field* field);

// Marks the supports' `joined` edges, and how much of each is `plain`.
bool wend__field_find_joins(Field* field);

// Makes a walkable cell of every square of neighbouring samples in the tile.
bool wend__field_make_cells(Field* field);

// Finds the slack of a new cell whose corners are not simply on one plane. They are in the order of its `corners`.
void wend__cell_find_slack(const Field* field, Cell* cell, const Sample* const corners[4]);

// Narrows the slack of the new cells in which the ground has bumps that their corners do not show.
void wend__field_fit_edges(Field* field);

// Sorts the walkable cells into cell groups, for the next two stages.
bool wend__field_make_cell_groups(Field* field);

// Clips or blocks the cells in which the body would touch a shape, and narrows the bands of those in which it nearly
// would.
bool wend__field_prove_clear(Field* field);

// Clips or blocks the cells that are within the radius of a drop.
bool wend__field_erode_at_drops(Field* field);

// Finds each walkable cell's zone.
bool wend__field_mark_zones(Field* field);

// Sets aside the walkable cells whose zone is not that of `seed`, and makes walkable again the cells that share its
// zone.
void wend__field_choose_zone(Field* field, uint32_t seed);

// Once every cell is in a layer, lists the `door_cells` and the `sharing_doors`.
bool wend__field_list_door_cells(Field* field);

// Frees the cells beside one door again, or with NO_INDEX beside all, clipped to keep clear of it. Lists the `throats`.
bool wend__field_find_bypasses(Field* field, uint32_t door);

// Grows the working layer from a walkable cell, over cells that are in no layer yet.
bool wend__layer_grow(Field* field, uint32_t seed);

// Traces the working layer's outlines into `vertices`, and leaves in `pending` the index at which each ends.
bool wend__layer_outline(Field* field);

// Simplifies the outlines, only ever inward.
void wend__layer_simplify(Field* field);

// Splits the outlines into convex loops.
bool wend__layer_split(Field* field);

// Adds the convex loops to the tile as regions, with their heights.
wend_status wend__layer_store(Field* field);

// Bakes the tile whose first cell is (x, z) into `tile`, which gets no regions if nothing is walkable. It fails with
// WEND_ERROR_MEMORY, or with WEND_ERROR_LIMIT if the tile is too intricate to store.
wend_status wend__field_bake_tile(Field* field, int32_t x, int32_t z, Tile* tile);

// The same in stages, for a window of the tile's cells. wend__field_advance does the next stage, and adds its cost to
// `work`, in the units of a world's budget. After STAGE_DONE, wend__field_copy_tile gives the result; it is false if
// memory ran out.
void wend__field_begin_tile(Field* field, int32_t x, int32_t z, CellRect window);
wend_status wend__field_advance(Field* field, int64_t* work);
bool wend__field_copy_tile(const Field* field, Tile* tile);

// Bakes the tiles of an empty navgrid's span, and joins them. It leaves no message if memory ran out.
wend_status wend__navgrid_bake_span(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error);

// About how many tiles of ground the level has within a navgrid's span, so that a small file cannot start an enormous
// bake unasked. Each storey counts.
double wend__estimate_tiles(const wend_navgrid* grid);

// Null if memory ran out.
Field* wend__field_create(const wend_navgrid* grid);
void wend__field_destroy(Field* field);

#endif
