// Walking a line through a region's cells (Amanatides and Woo, "A fast voxel traversal algorithm", 1987).
#include "search/height_samples.h"

#include "nav/heights.h"

enum {
    MAX_ROUGH_SAMPLES = 16 // in one cell, unless the navgrid's `crease_samples` are more
};

// Appends height samples. Each piece of the line narrows the sample at which it starts, and adds a sample where it
// ends.
typedef struct SampleWriter {
    HeightSample* last;
    double slack_unit;
} SampleWriter;

static inline void height_sample_narrow(HeightSample* sample, double low, double high) {
    HeightRange* range = &sample->range;
    range->low = min_d(max_d(range->low, low), range->surface);
    range->high = max_d(min_d(range->high, high), range->surface);
}

// `beside_riser` is the flat part of the band: empty where there is none.
static inline void samples_add_piece(SampleWriter* writer, double distance, double surface, Slack slack,
                                     Range beside_riser) {
    const double down = slack.down * writer->slack_unit;
    const double up = slack.up * writer->slack_unit;
    HeightSample* last = writer->last;
    height_sample_narrow(last, min_d(last->range.surface - down, beside_riser.low),
                         max_d(last->range.surface + up, beside_riser.high));
    if (distance - last->distance >= SAMPLE_MERGE) {
        *++writer->last = (HeightSample){
            distance, {surface, min_d(surface - down, beside_riser.low), max_d(surface + up, beside_riser.high)}};
    }
}

static const Range no_riser = {INFINITY, -INFINITY};

// One axis of the walk.
typedef struct Traversal {
    int32_t cell, step;
    double next, stride; // distances along the line: to the next cell, and across one
    double origin, rate; // the coordinate is origin + rate * distance
} Traversal;

static inline Traversal traversal_start(double from, double to, Range distances) {
    const int32_t cell = min_i((int32_t)from, TILE_CELLS - 1);
    const int32_t last = min_i((int32_t)to, TILE_CELLS - 1);
    const double rate = (to - from) / (distances.high - distances.low);
    const double origin = from - rate * distances.low;
    if (cell == last) {
        return (Traversal){cell, 0, INFINITY, 0, origin, rate};
    }
    const double stride = 1 / fabs(rate);
    const double next = distances.low + (last > cell ? cell + 1 - from : from - cell) * stride;
    return (Traversal){cell, last > cell ? 1 : -1, next, stride, origin, rate};
}

// The cells between the present cell and the side of its block that the walk heads for.
static inline int32_t traversal_room(const Traversal* axis) {
    const int32_t within = (int32_t)((uint32_t)axis->cell % BLOCK_CELLS);
    return axis->step > 0 ? BLOCK_CELLS - 1 - within : within;
}

static inline void traversal_advance(Traversal* axis, int32_t cells) {
    axis->cell += axis->step * cells;
    axis->next += axis->stride * cells;
}

static inline double traversal_at(const Traversal* axis, double distance) {
    return axis->origin + axis->rate * distance;
}

// The place at a distance, relative to the cell that the walk is in.
static inline Vec2 traversal_within(const Traversal* x, const Traversal* z, double distance) {
    return (Vec2){traversal_at(x, distance) - x->cell, traversal_at(z, distance) - z->cell};
}

// Crosses a rough cell in short pieces, the more the rougher it is. Returns the new last sample.
static HeightSample* height_samples_follow_ground(HeightSample* last, const wend_navgrid* grid, const Tile* tile,
                                                  CellSurface cell, Band band, Traversal x, Traversal z, double exit) {
    const double roughness = (band.high - band.low) * grid->riser_unit / grid->metrics.tolerance;
    const int32_t pieces = max_i(ceil_i(clamp_d(2 * roughness, 1, MAX_ROUGH_SAMPLES)), grid->crease_samples);
    const double entry = last->distance;
    for (int32_t i = 0; i <= pieces; i++) {
        const double distance = entry + (exit - entry) * i / pieces;
        const Vec2 within = traversal_within(&x, &z, distance);
        const Vec2 at = {tile->x + x.cell + within.x, tile->z + z.cell + within.z};
        const HeightRange range = wend__rough_height_range(grid, band, at, cell_surface_at(&cell, within));
        if (distance - last->distance >= SAMPLE_MERGE) {
            *++last = (HeightSample){distance, range};
        } else {
            height_sample_narrow(last, range.low, range.high);
        }
    }
    return last;
}

// cross_plane and cross_cell go to the end of the line, or else into the next block or cell, and return the distance
// there.

static inline double cross_plane(SampleWriter* writer, PlaneBlock plane, Traversal* x, Traversal* z, double end) {
    const int32_t x_room = traversal_room(x);
    const int32_t z_room = traversal_room(z);
    const double x_exit = x->next + x->stride * x_room;
    const double z_exit = z->next + z->stride * z_room;
    const double exit = min_d(min_d(x_exit, z_exit), end);
    const Vec2 at = {traversal_at(x, exit), traversal_at(z, exit)};
    samples_add_piece(writer, exit, plane_surface(&plane, at), plane.slack, no_riser);
    const int32_t x_cells = min_i((int32_t)max_d((exit - x->next) * fabs(x->rate) + 1, 0), x_room);
    const int32_t z_cells = min_i((int32_t)max_d((exit - z->next) * fabs(z->rate) + 1, 0), z_room);
    traversal_advance(x, x_exit < z_exit ? x_room + 1 : x_cells);
    traversal_advance(z, x_exit < z_exit ? z_cells : z_room + 1);
    return exit;
}

static inline double cross_cell(SampleWriter* writer, const wend_navgrid* grid, const Tile* tile,
                                const HeightPatch* patch, Traversal* x, Traversal* z, double end) {
    const double exit = min_d(min_d(x->next, z->next), end);
    const uint32_t column = (uint32_t)x->cell % BLOCK_CELLS;
    const uint32_t row = (uint32_t)z->cell % BLOCK_CELLS;
    const Band band = patch_band(patch, column, row);
    const CellSurface cell = patch_cell(patch, column, row);
    if (band.slack.down != ROUGH) {
        samples_add_piece(writer, exit, cell_surface_at(&cell, traversal_within(x, z, exit)), band.slack,
                          band_beside_riser(grid, band, &cell));
    } else {
        writer->last = height_samples_follow_ground(writer->last, grid, tile, cell, band, *x, *z, exit);
    }
    const int32_t along_x = x->next < z->next;
    traversal_advance(x, along_x);
    traversal_advance(z, 1 - along_x);
    return exit;
}

static void samples_cross_layer(SampleWriter* writer, const wend_navgrid* grid, const Tile* tile, const Region* region,
                                const Vec2 ends[2], Range distances) {
    const Layer* layer = &tile->layers.items[region->layer];
    Traversal x = traversal_start(ends[0].x, ends[1].x, distances);
    Traversal z = traversal_start(ends[0].z, ends[1].z, distances);
    SampleWriter local = *writer;
    for (double distance = distances.low; distance < distances.high;) {
        const uint32_t first_x = (uint32_t)x.cell;
        const uint32_t first_z = (uint32_t)z.cell;
        const uint8_t* block = layer_block(tile, layer, first_x, first_z);
        if (block_is_plane(block)) {
            distance = cross_plane(&local, block_plane(block), &x, &z, distances.high);
            continue;
        }
        const HeightPatch patch = block_patch(block, grid->height_unit);
        do {
            distance = cross_cell(&local, grid, tile, &patch, &x, &z, distances.high);
        } while (distance < distances.high &&
                 (((uint32_t)x.cell ^ first_x) | ((uint32_t)z.cell ^ first_z)) < BLOCK_CELLS);
    }
    *writer = local;
}

bool wend__height_samples_cross_region(wend_search* search, const wend_navgrid* grid, RegionRef ref, const Line* line,
                                       Range distances) {
    WEND_ASSERT(search->samples.count > 0);
    if (distances.high - distances.low < SAMPLE_MERGE) {
        return true;
    }
    const uint64_t most = (uint64_t)(2 * TILE_CELLS + 4) * (uint64_t)max_i(MAX_ROUGH_SAMPLES, grid->crease_samples);
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->samples, most)) {
        return false;
    }
    const Tile* tile = &grid->tiles.items[ref.tile];
    const Region* region = &tile->regions.items[ref.region];
    SampleWriter writer = {&search->samples.items[search->samples.count - 1], navgrid_slack_unit(grid)};
    if (region_is_level(region)) {
        samples_add_piece(&writer, distances.high, region->low, region->slack, no_riser);
    } else {
        const Vec2 center = wend__region_center(tile, region);
        const Vec2 origin = tile_local(tile, line->from);
        const Vec2 ends[2] = {region_inside(region, center, vec2_add_scaled(origin, line->direction, distances.low)),
                              region_inside(region, center, vec2_add_scaled(origin, line->direction, distances.high))};
        samples_cross_layer(&writer, grid, tile, region, ends, distances);
    }
    search->samples.count = (uint32_t)(writer.last - search->samples.items) + 1;
    return true;
}
