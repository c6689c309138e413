// Making a directory, and the public questions about one.
#include "bake/field.h"
#include "base/error.h"
#include "level/stored.h"
#include "nav/ledges.h"
#include "stream/stream.h"

enum {
    MAX_SIDE_TILES = 64
};

// Metres.
#define USUAL_SECTOR_SIZE 76.8F

wend_directory_def wend_directory_def_default(void) {
    return (wend_directory_def){.sector_size = USUAL_SECTOR_SIZE};
}

static uint64_t float_hash(uint64_t hash, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return hash_mix(hash, bits);
}

// What a rebake, a ledge or a body reaches from within a sector's square.
static double navgrid_margin(const wend_navgrid* grid) {
    return field_reach(grid) + (MAX_LEDGE_RADII + 1) * grid->metrics.radius + grid->metrics.step * 2;
}

// Makes the empty navgrids, which all have the finest cell.
static wend_status directory_add_navgrids(wend_directory* directory, const wend_body* bodies, uint32_t count,
                                          float cell, wend_error* error) {
    wend_navgrid_def def = {.allocator = directory->allocator, .cell = cell != 0 ? cell : INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        def.cell = bodies[i].radius / 2 < def.cell || isinf(def.cell) ? bodies[i].radius / 2 : def.cell;
    }
    for (uint32_t i = 0; i < count; i++) {
        def.body = bodies[i];
        const wend_status status = wend__navgrid_create_empty(directory->level, &def, &directory->navgrids[i], error);
        if (status != WEND_OK) {
            return status;
        }
        wend_navgrid* grid = directory->navgrids[directory->body_count++];
        grid->span = (TileSpan){0};
        grid->body_index = i;
        grid->first_tiny_part = SECTOR_PART_TINY;
        if (navgrid_has_ledges(grid) && !ARRAY_RESIZE(&directory->allocator, grid->part_ledges, SECTOR_PARTS + 1)) {
            return FAIL_MEMORY(error);
        }
        while (grid->part_ledges.count < grid->part_ledges.capacity) {
            grid->part_ledges.items[grid->part_ledges.count++] = PART_LEDGE_OUT | PART_LEDGE_IN;
        }
    }
    return WEND_OK;
}

// The level has its bounds.
static wend_status directory_cut(wend_directory* directory, float sector_size, wend_error* error) {
    wend_level* level = directory->level;
    const double tile = directory->navgrids[0]->cell * TILE_CELLS;
    directory->side_tiles = (uint32_t)clamp_d(sector_size / tile + 0.5, 1, MAX_SIDE_TILES);
    const TileSpan span = span_round(level->bounds, directory->side_tiles * tile);
    const double count = (double)span.width * span.depth;
    if (count > WEND_MAX_SECTORS || count * directory->side_tiles * directory->side_tiles > MAX_SPAN_TILES) {
        return FAIL(error, WEND_ERROR_LIMIT, "the level would have more than %d sectors, or more than %d tiles of %g m",
                    WEND_MAX_SECTORS, MAX_SPAN_TILES, tile);
    }
    level->sectors = (SectorGrid){span.x, span.z, span.width, span.depth, directory->side_tiles * tile, 0};
    level->directory = directory;
    uint64_t hash =
        hash_mix(hash_mix(directory->identity, directory->side_tiles), (uint64_t)span.width << 32U | span.depth);
    hash =
        float_hash(hash_mix(hash_mix(hash, (uint32_t)span.x), (uint32_t)span.z), (float)directory->navgrids[0]->cell);
    for (uint32_t i = 0; i < directory->body_count; i++) {
        const wend_body* body = &directory->navgrids[i]->body;
        const float measures[] = {body->radius,           body->height,      body->step, body->slope,
                                  body->ground_tolerance, body->stair_slope, body->drop};
        for (size_t k = 0; k < sizeof measures / sizeof *measures; k++) {
            hash = float_hash(hash, measures[k]);
        }
        level->sectors.margin = max_d(level->sectors.margin, navgrid_margin(directory->navgrids[i]));
    }
    directory->settings = hash;
    return WEND_OK;
}

static wend_status directory_check(const wend_directory_def* def, wend_error* error) {
    if (!RESERVED_IS_CLEAR(def, wend_directory_def, error)) {
        return WEND_ERROR_INVALID;
    }
    if (def->body_count > WEND_MAX_SECTOR_BODIES || (def->bodies != NULL) != (def->body_count > 0)) {
        return FAIL(error, def->body_count > WEND_MAX_SECTOR_BODIES ? WEND_ERROR_LIMIT : WEND_ERROR_INVALID,
                    "a directory has null for the default body, or from 1 to %d bodies", WEND_MAX_SECTOR_BODIES);
    }
    if (!(def->sector_size > 0 && isfinite(def->sector_size)) || !(def->cell >= 0 && isfinite(def->cell))) {
        return FAIL(error, WEND_ERROR_INVALID, "a directory needs a sector_size above 0, and a cell of 0 or more");
    }
    if (def->level != NULL && (!def->level->built || def->level->props != NULL || level_is_streamed(def->level))) {
        return FAIL(error, WEND_ERROR_INVALID, "the level must be built, whole, and no world's view of one");
    }
    wend_bounds box = def->level != NULL ? def->level->bounds : def->bounds;
    box.min.y = box.max.y = 0;
    const double limit = WEND_MAX_COORDINATE + 1; // a level's bounds are rounded outward
    if (!vec_within(vec_from(box.min), limit) || !vec_within(vec_from(box.max), limit) || box.min.x > box.max.x ||
        box.min.z > box.max.z) {
        return FAIL(error, WEND_ERROR_INVALID, "the bounds must be within %d m of the origin, with min up to max",
                    WEND_MAX_COORDINATE);
    }
    return WEND_OK;
}

wend_status wend__directory_begin(const wend_directory_def* def, wend_directory** made, wend_error* error) {
    wend_allocator allocator;
    wend_status status = directory_check(def, error);
    if (status != WEND_OK || (status = wend__allocator_take(&def->allocator, &allocator, error)) != WEND_OK) {
        return status;
    }
    wend_directory* directory = *made = wend__allocate_zeroed(&allocator, sizeof *directory);
    if (directory == NULL) {
        return FAIL_MEMORY(error);
    }
    directory->allocator = allocator;
    directory->identity = def->level != NULL ? 0 : def->identity;
    status = wend_level_create(&(wend_level_def){.allocator = allocator}, &directory->level, error);
    status = status == WEND_OK ? wend_level_build(directory->level, error) : status;
    const wend_body usual = wend_body_default();
    status = status == WEND_OK ? directory_add_navgrids(directory, def->bodies != NULL ? def->bodies : &usual,
                                                        max_u(def->body_count, 1), def->cell, error)
                               : status;
    if (status != WEND_OK) {
        return status;
    }
    const wend_bounds flat = {{def->bounds.min.x, 0, def->bounds.min.z}, {def->bounds.max.x, 0, def->bounds.max.z}};
    directory->level->bounds = def->level != NULL ? def->level->bounds : flat;
    directory->level->fingerprint =
        def->level != NULL ? def->level->fingerprint : hash_mix(hash_mix(def->identity, 1), 1);
    return directory_cut(directory, def->sector_size, error);
}

// Lists the fingerprint and the ids of the next sector. False if memory ran out.
static bool directory_add_entry(wend_directory* directory, wend_level* level) {
    const uint32_t first = directory->ids.count;
    bool ok = wend__level_index_ids(level);
    for (uint32_t i = 0; i < level->id_runs.count && ok; i++) {
        const uint32_t id = keyed_key(level->id_runs.items[i]);
        if (directory->ids.count > first && id - directory->ids.items[directory->ids.count - 1].last <= 1) {
            directory->ids.items[directory->ids.count - 1].last = id;
        } else {
            ok = ARRAY_PUSH(&directory->allocator, directory->ids, (IdRange){id, id});
        }
    }
    return ok && ARRAY_PUSH(&directory->allocator, directory->entries,
                            (SectorEntry){wend__level_fingerprint(level), directory->ids.count});
}

static wend_status directory_list_sectors(wend_directory* directory, const wend_level* whole, wend_error* error) {
    const uint32_t count = directory->level->sectors.width * directory->level->sectors.depth;
    wend_status status = ARRAY_RESIZE(&directory->allocator, directory->entries, count) ? WEND_OK : FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count && status == WEND_OK; i++) {
        wend_level* level = NULL;
        status = wend__sector_gather(directory, i, whole, &level, error);
        status = status != WEND_OK || directory_add_entry(directory, level) ? status : FAIL_MEMORY(error);
        wend_level_destroy(level);
    }
    return status;
}

wend_status wend_directory_create(const wend_directory_def* def, wend_directory** directory, wend_error* error) {
    if (directory != NULL) {
        *directory = NULL;
    }
    if (def == NULL || directory == NULL) {
        return FAIL_NULL(error);
    }
    wend_status status = wend__directory_begin(def, directory, error);
    status = status == WEND_OK && def->level != NULL ? directory_list_sectors(*directory, def->level, error) : status;
    if (status != WEND_OK) {
        wend_directory_destroy(*directory);
        *directory = NULL;
    }
    return status;
}

void wend_directory_destroy(wend_directory* directory) {
    if (directory == NULL) {
        return;
    }
    const wend_allocator allocator = directory->allocator;
    for (uint32_t i = 0; i < directory->body_count; i++) {
        wend_navgrid_destroy(directory->navgrids[i]);
    }
    wend_level_destroy(directory->level);
    ARRAY_RELEASE(&allocator, directory->entries);
    ARRAY_RELEASE(&allocator, directory->ids);
    wend__release(&allocator, directory, sizeof *directory);
}

wend_directory_info wend_directory_get_info(const wend_directory* directory) {
    if (directory == NULL) {
        return (wend_directory_info){0};
    }
    const SectorGrid* grid = &directory->level->sectors;
    const uint32_t count = grid->width * grid->depth;
    return (wend_directory_info){.bounds = bounds_join(sector_bounds(grid, 0), sector_bounds(grid, count - 1)),
                                 .sector_count = count,
                                 .columns = grid->width,
                                 .rows = grid->depth,
                                 .body_count = directory->body_count,
                                 .sector_size = (float)grid->side,
                                 .margin = (float)(grid->margin + 0.01),
                                 .bytes = sizeof *directory + sizeof(wend_level) +
                                          directory->body_count * sizeof(wend_navgrid) +
                                          ARRAY_BYTES(directory->entries) + ARRAY_BYTES(directory->ids)};
}

const wend_navgrid* wend_directory_get_navgrid(const wend_directory* directory, uint32_t body) {
    return directory != NULL && body < directory->body_count ? directory->navgrids[body] : NULL;
}

wend_bounds wend_directory_get_bounds(const wend_directory* directory, uint32_t index) {
    return index < wend_directory_get_info(directory).sector_count ? sector_bounds(&directory->level->sectors, index)
                                                                   : (wend_bounds){0};
}

uint32_t wend_directory_find_sectors(const wend_directory* directory, wend_vec3 point, float radius, uint32_t* out,
                                     uint32_t capacity) {
    if (directory == NULL || !vec_within(vec_from(point), 0x1p100) || !(radius >= 0)) {
        return 0;
    }
    const SectorGrid* grid = &directory->level->sectors;
    const SectorSpan span = sectors_near(grid, (wend_bounds){point, point}, radius);
    uint32_t count = 0;
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const wend_bounds box = sector_bounds(grid, sector_in_span(grid, span, i));
        const Vec2 nearest = {clamp_d(point.x, box.min.x, box.max.x), clamp_d(point.z, box.min.z, box.max.z)};
        const bool is_near = vec2_distance(nearest, vec2_xz(vec_from(point))) <= radius;
        if (is_near && out != NULL && count < capacity) {
            out[count] = sector_in_span(grid, span, i);
        }
        count += is_near;
    }
    return count;
}
