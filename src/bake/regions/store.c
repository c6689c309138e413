// Adding a layer's regions and heights to the tile. A level region stores one height. Under any other, each block of
// cells is stored as a plane if one fits, and otherwise as a height patch.
#include "bake/regions/vertex.h"
#include "base/bits.h"
#include "nav/heights.h"

#include <string.h>

// The range of some cells' heights, and the least of their slacks.
typedef struct Summary {
    float min, max;
    float down, up;
    bool any_rough;
} Summary;

static const Summary empty_summary = {INFINITY, -INFINITY, INFINITY, INFINITY, false};

static void summary_add(Summary* summary, const Cell* cell) {
    *summary =
        (Summary){min_f(summary->min, cell->min), max_f(summary->max, cell->max), min_f(summary->down, cell->down),
                  min_f(summary->up, cell->up), summary->any_rough || cell->rough};
}

// Metres by which ground may miss a plane and still be stored as that plane. The skin absorbs it.
static double plane_tolerance(const Field* field) {
    return field->grid->metrics.skin / 4;
}

// Rounds towards the surface.
static Slack slack_encode(const Field* field, float down, float up) {
    const double scale = 255 / field->grid->metrics.tolerance;
    return (Slack){(uint8_t)min_d(down * scale, SLACK_SHARE * 255), (uint8_t)min_d(up * scale, SLACK_SHARE * 255)};
}

static Band band_encode(const Field* field, const Cell* cell) {
    const double unit = field->grid->riser_unit;
    if (cell->rough) {
        return (Band){{ROUGH, ROUGH},
                      (int8_t)ceil_i(max_d(-cell->down / unit, INT8_MIN)),
                      (int8_t)floor_i(min_d(cell->up / unit, INT8_MAX))};
    }
    return (Band){slack_encode(field, cell->down, cell->up),
                  (int8_t)ceil_i(clamp_d((cell->low - cell->corners[0]) / unit, INT8_MIN, INT8_MAX)),
                  (int8_t)floor_i(clamp_d((cell->high - cell->corners[0]) / unit, INT8_MIN, INT8_MAX))};
}

// The cells of one row that a region's inside touches.
static CellRect region_row(const Tile* tile, const Region* region, int32_t z) {
    Range row = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < region->corner_count; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 from = grid_point_xz(edge.from);
        const Vec2 to = grid_point_xz(edge.to);
        if (min_d(from.z, to.z) < z + 1 && max_d(from.z, to.z) > z) {
            const double rate = from.z != to.z ? (to.x - from.x) / (to.z - from.z) : 0;
            const double start = from.x + rate * (clamp_d(from.z, z, z + 1) - from.z);
            const double end = to.x + rate * (clamp_d(to.z, z, z + 1) - to.z);
            row = (Range){min_d(row.low, min_d(start, end)), max_d(row.high, max_d(start, end))};
        }
    }
    return (CellRect){floor_i(row.low + 1e-9), z, ceil_i(row.high - 1e-9) - 1, z};
}

// Finds a region's heights. If it is not level, adds the blocks that it touches to `blocks`, one bit each.
static void region_summarise(const Field* field, Region* region, uint64_t* blocks) {
    Summary summary = empty_summary;
    uint64_t touched = 0;
    for (int32_t z = region->min.z; z < region->max.z; z++) {
        const CellRect row = region_row(&field->tile, region, z);
        for (int32_t x = row.x0; x <= row.x1; x++) {
            WEND_ASSERT((field->layer.rows[z] >> (uint32_t)x & 1U) != 0); // a region lies wholly on its cells
            summary_add(&summary, &field->cells.items[field->layer.samples[z][x]]);
        }
        for (int32_t x = row.x0 / BLOCK_CELLS; x <= row.x1 / BLOCK_CELLS; x++) {
            touched |= (uint64_t)1 << (uint32_t)(z / BLOCK_CELLS * TILE_BLOCKS + x);
        }
    }
    if (summary.any_rough && summary.max - summary.min <= 2 * plane_tolerance(field)) {
        summary.max += (float)field->grid->metrics.tolerance; // a crease lies between corners that are level
    }
    const bool level = summary.max - summary.min <= 2 * plane_tolerance(field);
    region->low = level ? (summary.min + summary.max) / 2 : summary.min;
    region->high = level ? region->low : summary.max;
    region->slack = slack_encode(field, summary.down, summary.up);
    region->layer = (uint16_t)field->tile.layers.count;
    *blocks |= region_is_level(region) ? 0 : touched;
}

// One bit for each cell of a block that is in the layer, row by row. `first` is the block's first cell.
static uint64_t block_cells(const Field* field, CellCorner first) {
    uint64_t cells = 0;
    for (uint32_t z = 0; z < BLOCK_CELLS; z++) {
        cells |= (uint64_t)(uint8_t)(field->layer.rows[first.z + z] >> first.x) << z * BLOCK_CELLS;
    }
    return cells;
}

static void patch_draft(const Field* field, PatchDraft* draft, CellCorner first) {
    // Most cells have the whole slack and no riser.
    const float slack = (float)(field->grid->metrics.tolerance * SLACK_SHARE);
    const Band usual = {slack_encode(field, slack, slack), INT8_MAX, INT8_MIN};
    draft->cells = block_cells(field, first);
    for (uint64_t rest = draft->cells; rest != 0; rest &= rest - 1) {
        const uint32_t x = lowest_bit64(rest) % BLOCK_CELLS;
        const uint32_t z = lowest_bit64(rest) / BLOCK_CELLS;
        const Cell* cell = &field->cells.items[field->layer.samples[first.z + z][first.x + x]];
        memcpy(&draft->heights[z][x], &cell->corners[0], 2 * sizeof(float));
        memcpy(&draft->heights[z + 1][x], &cell->corners[2], 2 * sizeof(float));
        const bool is_usual = cell->down == slack && cell->up == slack && cell->low == INFINITY &&
                              cell->high == -INFINITY && !cell->rough;
        draft->bands[z][x] = is_usual ? usual : band_encode(field, cell);
    }
}

// Whether every cell of a block lies in the plane of the first one's surface, away from risers. It fills in the plane.
static bool block_fit_plane(const Field* field, PlaneBlock* plane, CellCorner first) {
    const double tolerance = plane_tolerance(field);
    const uint64_t cells = block_cells(field, first);
    Summary summary = empty_summary;
    for (uint64_t rest = cells; rest != 0; rest &= rest - 1) {
        const uint32_t x = first.x + lowest_bit64(rest) % BLOCK_CELLS;
        const uint32_t z = first.z + lowest_bit64(rest) / BLOCK_CELLS;
        const uint32_t sample = field->layer.samples[z][x];
        const Cell* cell = &field->cells.items[sample];
        if (rest == cells) {
            const Surface* surface = &field->surfaces.items[field->samples.items[sample].surface];
            plane->height = (float)surface_height(surface, (Vec2){field->apron, field->apron});
            plane->rise_x = (float)surface->gradient.x;
            plane->rise_z = (float)surface->gradient.z;
        }
        const double height = plane_surface(plane, (Vec2){x, z});
        if (fabs(cell->corners[0] - height) > tolerance ||
            fabs(cell->corners[1] - height - plane->rise_x) > tolerance ||
            fabs(cell->corners[2] - height - plane->rise_z) > tolerance ||
            fabs(cell->corners[3] - height - plane->rise_x - plane->rise_z) > tolerance || cell->rough ||
            cell->low < cell->min - cell->down || cell->high > cell->max + cell->up) {
            return false;
        }
        summary_add(&summary, cell);
    }
    plane->slack = slack_encode(field, summary.down, summary.up);
    return true;
}

static wend_status layer_store_heights(Field* field, uint64_t blocks) {
    if (!wend__layer_begin(&field->tile, field->allocator, blocks)) {
        return WEND_ERROR_MEMORY;
    }
    for (; blocks != 0; blocks &= blocks - 1) {
        const uint32_t place = lowest_bit64(blocks);
        const CellCorner first = {(uint8_t)(place % TILE_BLOCKS * BLOCK_CELLS),
                                  (uint8_t)(place / TILE_BLOCKS * BLOCK_CELLS)};
        PlaneBlock plane = {0};
        if (block_fit_plane(field, &plane, first)) {
            wend__layer_add_plane(&field->tile, place, plane);
        } else {
            PatchDraft draft;
            patch_draft(field, &draft, first);
            wend__layer_add_patch(&field->tile, place, &draft, field->grid->height_unit);
        }
    }
    return WEND_OK;
}

// Gives each loop its region's number, and lists a vertex of each in `pending`.
static wend_status loops_number(Field* field) {
    Vertex* vertices = field->vertices.items;
    for (uint32_t i = 0; i < field->vertices.count; i++) {
        vertices[i].region = ACROSS_WALL;
    }
    field->pending.count = 0;
    for (uint32_t first = 0; first < field->vertices.count; first++) {
        const uint32_t region = field->tile.regions.count + field->pending.count;
        if (vertices[first].removed || vertices[first].region != ACROSS_WALL) {
            continue;
        }
        if (region >= MAX_TILE_REGIONS) {
            return WEND_ERROR_LIMIT;
        }
        if (!ARRAY_PUSH(field->allocator, field->pending, first)) {
            return WEND_ERROR_MEMORY;
        }
        for (uint32_t i = first; vertices[i].region == ACROSS_WALL; i = vertices[i].next) {
            vertices[i].region = (uint16_t)region;
        }
    }
    return WEND_OK;
}

static Region loop_to_region(Field* field, uint32_t first) {
    const Vertex* vertices = field->vertices.items;
    Tile* tile = &field->tile;
    Region region = {.first_corner = tile->corners.count};
    uint32_t i = first;
    do {
        const Vertex* vertex = &vertices[i];
        WEND_ASSERT(tile->corners.count < tile->corners.capacity);
        tile->corners.items[tile->corners.count++] =
            (Corner){{(uint16_t)vertex->x, (uint16_t)vertex->z},
                     vertex->twin != NO_INDEX ? vertices[vertex->twin].region : vertex->across};
        region.corner_count++;
        i = vertex->next;
    } while (i != first);
    wend__region_find_bounds(tile, &region);
    return region;
}

wend_status wend__layer_store(Field* field) {
    Tile* tile = &field->tile;
    const wend_status status = loops_number(field);
    if (status != WEND_OK) {
        return status;
    }
    if (!ARRAY_RESERVE_MORE(field->allocator, tile->regions, field->pending.count) ||
        !ARRAY_RESERVE_MORE(field->allocator, tile->corners, field->vertices.count)) {
        return WEND_ERROR_MEMORY;
    }
    uint64_t blocks = 0;
    for (uint32_t i = 0; i < field->pending.count; i++) {
        Region* region = &tile->regions.items[tile->regions.count++];
        *region = loop_to_region(field, field->pending.items[i]);
        region_summarise(field, region, &blocks);
    }
    return blocks != 0 ? layer_store_heights(field, blocks) : WEND_OK;
}
