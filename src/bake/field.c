// One tile's bake, stage by stage.
#include "bake/field.h"

#include <string.h>

Field* wend__field_create(const wend_navgrid* grid) {
    Field* field = wend__allocate_zeroed(&grid->allocator, sizeof *field);
    if (field == NULL) {
        return NULL;
    }
    field->grid = grid;
    field->allocator = &grid->allocator;
    // Two skins less, so that a body fits a gap of exactly its width and a riser of exactly its step.
    field->radius = (grid->metrics.radius - 2 * grid->metrics.skin) / grid->cell;
    field->apron = ceil_i(2 * field->radius);
    field->side = TILE_CELLS + 2 * field->apron + 1;
    field->bins = field->side / BIN_CELLS + 1;
    WEND_ASSERT(field->side <= MAX_FIELD_SIDE);
    WEND_ASSERT(field->bins <= MAX_FIELD_BINS);
    memset(field->layer.samples, 0xFF, sizeof field->layer.samples);
    return field;
}

void wend__field_destroy(Field* field) {
    if (field == NULL) {
        return;
    }
    const wend_allocator* allocator = field->allocator;
    ARRAY_RELEASE(allocator, field->shapes);
    ARRAY_RELEASE(allocator, field->surfaces);
    ARRAY_RELEASE(allocator, field->surface_corners);
    ARRAY_RELEASE(allocator, field->binned);
    ARRAY_RELEASE(allocator, field->crossings);
    ARRAY_RELEASE(allocator, field->samples);
    ARRAY_RELEASE(allocator, field->cells);
    ARRAY_RELEASE(allocator, field->cell_groups);
    ARRAY_RELEASE(allocator, field->late_tests);
    ARRAY_RELEASE(allocator, field->rim_table);
    ARRAY_RELEASE(allocator, field->pending);
    ARRAY_RELEASE(allocator, field->vertices);
    ARRAY_RELEASE(allocator, field->cell_zones);
    ARRAY_RELEASE(allocator, field->door_cells);
    ARRAY_RELEASE(allocator, field->sharing_doors);
    ARRAY_RELEASE(allocator, field->throats);
    ARRAY_RELEASE(allocator, field->region_zones);
    wend__tile_release(&field->tile, allocator);
    wend__release(allocator, field, sizeof *field);
}

// The one level surface that covers the whole field, if nothing rises above it and no storey fits below.
static const Surface* field_open_ground(const Field* field) {
    const Range any = {-INFINITY, INFINITY};
    const CellRect all = field->sampled;
    const Surface* ground = wend__field_probe(field, (Vec2){all.x0, all.z0}, any);
    if (ground == NULL || ground->heights.low != ground->heights.high ||
        wend__field_probe(field, (Vec2){all.x1, all.z0}, any) != ground ||
        wend__field_probe(field, (Vec2){all.x0, all.z1}, any) != ground ||
        wend__field_probe(field, (Vec2){all.x1, all.z1}, any) != ground) {
        return NULL;
    }
    const BodyMetrics* metrics = &field->grid->metrics;
    for (uint32_t i = 0; i < field->surfaces.count; i++) {
        if (field->surfaces.items[i].heights.low < ground->heights.low - metrics->headroom + 4 * metrics->skin) {
            return NULL;
        }
    }
    for (uint32_t i = 0; i < field->shapes.count; i++) {
        const Shape shape = level_shape(field->grid->level, field->shapes.items[i].item);
        if (wend__shape_bounds(&shape).max.y > ground->heights.low + metrics->skin) {
            return NULL;
        }
    }
    return ground;
}

// Open level ground is one rectangle, and needs no cells.
static bool field_store_rectangle(Field* field, float height) {
    const CellRect window = field->window;
    const uint8_t slack = (uint8_t)(SLACK_SHARE * 255);
    const Region region = {.first_corner = field->tile.corners.count,
                           .low = height,
                           .high = height,
                           .corner_count = 4,
                           .slack = {slack, slack},
                           .min = {(uint8_t)(window.x0 - field->apron), (uint8_t)(window.z0 - field->apron)},
                           .max = {(uint8_t)(window.x1 + 1 - field->apron), (uint8_t)(window.z1 + 1 - field->apron)}};
    for (uint32_t i = 0; i < 4; i++) {
        const Vec2 at = {i == 1 || i == 2 ? region.max.x : region.min.x, i >= 2 ? region.max.z : region.min.z};
        if (!ARRAY_PUSH(field->allocator, field->tile.corners, (Corner){grid_point_at(at), ACROSS_OPEN})) {
            return false;
        }
    }
    return ARRAY_PUSH(field->allocator, field->tile.regions, region);
}

static bool field_find_cells(Field* field) {
    if (field->has_risers) {
        wend__field_mark_steep(field);
        wend__field_find_risers(field);
        wend__field_lift_on_stairs(field);
    }
    return wend__field_find_joins(field) && wend__field_make_cells(field) && wend__field_make_cell_groups(field);
}

static wend_status field_add_layer(Field* field, uint32_t seed) {
    if (!wend__layer_grow(field, seed) || !wend__layer_outline(field)) {
        return WEND_ERROR_MEMORY;
    }
    wend__layer_simplify(field);
    const wend_status status = wend__layer_split(field) ? wend__layer_store(field) : WEND_ERROR_MEMORY;
    while (status == WEND_OK && field->has_zones && field->region_zones.count < field->tile.regions.count) {
        if (!ARRAY_PUSH(field->allocator, field->region_zones, field->cell_zones.items[seed])) {
            return WEND_ERROR_MEMORY;
        }
    }
    return status;
}

// Adds the layer that holds a cell, unless the cell is blocked or has one.
static wend_status field_add_layer_at(Field* field, uint32_t cell) {
    if (field->cells.items[cell].state == CELL_IN_OTHER_ZONE) {
        wend__field_choose_zone(field, cell);
    }
    return field->cells.items[cell].state == CELL_WALKABLE ? field_add_layer(field, cell) : WEND_OK;
}

static wend_status field_add_bypasses(Field* field) {
    const Indices* doors = &field->sharing_doors;
    wend_status status = wend__field_list_door_cells(field) ? WEND_OK : WEND_ERROR_MEMORY;
    for (uint32_t pass = 0; status == WEND_OK && pass <= doors->count; pass++) {
        status = wend__field_find_bypasses(field, pass < doors->count ? doors->items[pass] : NO_INDEX)
                     ? WEND_OK
                     : WEND_ERROR_MEMORY;
        for (uint32_t i = 0; status == WEND_OK && i < field->throats.count; i++) {
            status = field_add_layer_at(field, field->throats.items[i]);
        }
    }
    return status;
}

static wend_status field_add_layers(Field* field) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; status == WEND_OK && i < field->cells.count; i++) {
        status = field_add_layer_at(field, i);
    }
    return status == WEND_OK && field->has_zones ? field_add_bypasses(field) : status;
}

static bool field_may_have_ground(const Field* field) {
    uint64_t ridges = 0;
    for (int32_t z = 0; z < field->bins; z++) {
        ridges |= field->ridges.rows[z];
    }
    return field->surfaces.count > 0 || ridges != 0;
}

// A tile without ground, or of open ground, needs no other stage.
static bool field_find_surfaces(Field* field) {
    if (!wend__field_gather(field)) {
        return false;
    }
    const bool has_ground = field_may_have_ground(field);
    if (has_ground && !wend__field_bin_surfaces(field)) {
        return false;
    }
    const Surface* ground = has_ground && !field->has_zones ? field_open_ground(field) : NULL;
    field->stage = !has_ground || ground != NULL ? STAGE_DONE : field->stage;
    return ground == NULL || field_store_rectangle(field, (float)ground->heights.low);
}

static wend_status field_run_stage(Field* field, FieldStage stage) {
    bool ok = true;
    switch (stage) {
    case STAGE_GATHER:
        ok = field_find_surfaces(field);
        break;
    case STAGE_SAMPLE:
        ok = wend__field_sample(field);
        break;
    case STAGE_CONNECT:
        ok = wend__field_connect_samples(field);
        break;
    case STAGE_CELLS:
        ok = field_find_cells(field);
        break;
    case STAGE_CLEAR:
        ok = wend__field_prove_clear(field);
        break;
    case STAGE_ERODE:
        ok = wend__field_erode_at_drops(field) && (!field->has_zones || wend__field_mark_zones(field));
        break;
    default:
        return field_add_layers(field);
    }
    return ok ? WEND_OK : WEND_ERROR_MEMORY;
}

// What a stage has cost, in units of 0.1 us. The weights are fitted to tiles of a town, a dungeon and a terrain.
static int64_t field_stage_work(const Field* field, FieldStage stage) {
    const int64_t shapes = field->shapes.count;
    const int64_t surfaces = field->surfaces.count;
    const int64_t samples = field->samples.count;
    const int64_t works[STAGE_DONE] = {
        [STAGE_GATHER] = 30 + 2 * shapes,
        [STAGE_SAMPLE] = field->crossings.count / 10,
        [STAGE_CONNECT] = samples / 11 + 10 * surfaces,
        [STAGE_CELLS] = samples / (field->has_risers ? 5 : 8),
        [STAGE_CLEAR] = samples / 10 + 6 * shapes + 4 * (int64_t)field->late_tests.count,
        [STAGE_ERODE] = samples / 20 + 10 * surfaces,
        [STAGE_LAYERS] = samples / 10 + 70 * (int64_t)(field->tile.regions.count - field->kept_regions) +
                         (field->tile.heights.count - field->kept_heights) / 10};
    return works[stage];
}

void wend__field_begin_tile(Field* field, int32_t x, int32_t z, CellRect window) {
    WEND_ASSERT(x % TILE_CELLS == 0 && z % TILE_CELLS == 0 && !rect_is_empty(window));
    Tile* made = &field->tile;
    made->regions.count = made->corners.count = made->layers.count = made->heights.count = 0;
    field->kept_regions = field->kept_heights = field->region_zones.count = 0;
    const wend_navgrid* grid = field->grid;
    field->has_zones =
        grid->live != NULL && wend__overlay_has_zones(grid->live->overlay, window_bounds(grid, x, z, window));
    const int32_t apron = field->apron;
    field->origin = (Vec2){x - apron, z - apron};
    field->window = (CellRect){window.x0 + apron, window.z0 + apron, window.x1 + apron, window.z1 + apron};
    field->sampled = (CellRect){window.x0, window.z0, window.x1 + 2 * apron + 1, window.z1 + 2 * apron + 1};
    field->stage = STAGE_GATHER;
}

wend_status wend__field_advance(Field* field, int64_t* work) {
    WEND_ASSERT(field->stage < STAGE_DONE);
    const FieldStage stage = field->stage++;
    const wend_status status = field_run_stage(field, stage);
    *work += field_stage_work(field, stage);
    return status;
}

bool wend__field_copy_tile(const Field* field, Tile* tile) {
    WEND_ASSERT(field->stage == STAGE_DONE);
    const wend_allocator* allocator = field->allocator;
    const Tile* made = &field->tile;
    return ARRAY_COPY(allocator, tile->regions, made->regions) && ARRAY_COPY(allocator, tile->corners, made->corners) &&
           ARRAY_COPY(allocator, tile->layers, made->layers) && ARRAY_COPY(allocator, tile->heights, made->heights);
}

wend_status wend__field_bake_tile(Field* field, int32_t x, int32_t z, Tile* tile) {
    *tile = (Tile){.x = x, .z = z};
    wend__field_begin_tile(field, x, z, WHOLE_TILE);
    wend_status status = WEND_OK;
    for (int64_t work = 0; status == WEND_OK && field->stage != STAGE_DONE;) {
        status = wend__field_advance(field, &work);
    }
    return status != WEND_OK || wend__field_copy_tile(field, tile) ? status : WEND_ERROR_MEMORY;
}
