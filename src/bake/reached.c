// Leaving out the parts of a baked navgrid that none of the caller's places reaches.
#include "base/error.h"
#include "base/random.h"
#include "nav/heights.h"
#include "nav/locate.h"

typedef struct Pruning {
    wend_navgrid* grid;
    ARRAY(bool) kept;        // for each part
    ARRAY(uint16_t) numbers; // the new number of each of a tile's regions, and later of its layers
} Pruning;

static void tile_keep_regions(const Pruning* pruning, Tile* tile) {
    uint16_t* numbers = pruning->numbers.items;
    uint32_t count = 0;
    uint32_t corner_count = 0;
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        Region region = tile->regions.items[r];
        numbers[r] = pruning->kept.items[region.part] ? (uint16_t)count : ACROSS_WALL;
        if (numbers[r] != ACROSS_WALL) {
            WEND_ASSERT(corner_count <= region.first_corner);
            memmove(tile->corners.items + corner_count, tile->corners.items + region.first_corner,
                    region.corner_count * sizeof(Corner));
            region.first_corner = corner_count;
            corner_count += region.corner_count;
            tile->regions.items[count++] = region;
        }
    }
    tile->regions.count = count;
    tile->corners.count = corner_count;
    for (uint32_t i = 0; i < corner_count; i++) {
        uint16_t* across = &tile->corners.items[i].across;
        *across = *across < MAX_TILE_REGIONS ? numbers[*across] : *across;
    }
}

// A freshly baked tile has its layers end to end in the pool of heights.
static void tile_keep_layers(const Pruning* pruning, Tile* tile) {
    uint16_t* numbers = pruning->numbers.items; // at first, whether a layer is used
    memset(numbers, 0, tile->layers.count * sizeof *numbers);
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        if (!region_is_level(&tile->regions.items[r])) {
            numbers[tile->regions.items[r].layer] = 1;
        }
    }
    uint32_t count = 0;
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < tile->layers.count; i++) {
        Layer layer = tile->layers.items[i];
        const uint32_t end =
            i + 1 < tile->layers.count ? tile->layers.items[i + 1].start : tile->heights.count - POOL_PADDING;
        WEND_ASSERT(bytes <= layer.start && layer.start <= end);
        if (numbers[i] != 0) {
            const uint32_t size = end - layer.start;
            memmove(tile->heights.items + bytes, tile->heights.items + layer.start, size);
            layer.start = bytes;
            bytes += size;
            numbers[i] = (uint16_t)count;
            tile->layers.items[count++] = layer;
        }
    }
    tile->layers.count = count;
    tile->heights.count = count > 0 ? bytes + POOL_PADDING : 0;
    if (count > 0) {
        memset(tile->heights.items + bytes, 0, POOL_PADDING);
    }
    for (uint32_t r = 0; r < tile->regions.count; r++) {
        Region* region = &tile->regions.items[r];
        region->layer = region_is_level(region) ? 0 : numbers[region->layer];
    }
}

static bool tile_prune(Pruning* pruning, Tile* tile) {
    const wend_allocator* allocator = &pruning->grid->allocator;
    if (!ARRAY_RESERVE(allocator, pruning->numbers, (uint64_t)tile->regions.count + tile->layers.count)) {
        return false;
    }
    tile_keep_regions(pruning, tile);
    tile_keep_layers(pruning, tile);
    return ARRAY_RESIZE(allocator, tile->regions, tile->regions.count) &&
           ARRAY_RESIZE(allocator, tile->corners, tile->corners.count) &&
           ARRAY_RESIZE(allocator, tile->layers, tile->layers.count) &&
           ARRAY_RESIZE(allocator, tile->heights, tile->heights.count);
}

static bool navgrid_prune(Pruning* pruning, const wend_jobs* jobs) {
    wend_navgrid* grid = pruning->grid;
    for (uint32_t i = 0; i < grid->tiles.count; i++) {
        if (!tile_prune(pruning, &grid->tiles.items[i])) {
            return false;
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->tiles.count; i++) {
        Tile* tile = &grid->tiles.items[i];
        *navgrid_tile_place(grid, tile->x / TILE_CELLS, tile->z / TILE_CELLS) =
            tile->regions.count > 0 ? count : NO_INDEX;
        if (tile->regions.count > 0) {
            grid->tiles.items[count++] = *tile;
        } else {
            wend__tile_release(tile, &grid->allocator);
        }
    }
    grid->tiles.count = count;
    return wend__navgrid_join_tiles(grid, jobs);
}

// Keeps each part that a ledge of a kept part leads to. False if there were no more.
static bool pruning_follow_ledges(const Pruning* pruning) {
    const wend_navgrid* grid = pruning->grid;
    bool more = false;
    for (uint32_t t = 0; t < grid->tiles.count; t++) {
        for (uint32_t i = 0; i < grid->tiles.items[t].ledges.count; i++) {
            const LinkEdge* ledge = &grid->tiles.items[t].ledges.items[i];
            bool* below = &pruning->kept.items[navgrid_region(grid, ledge->to.region)->part];
            if (!*below && pruning->kept.items[navgrid_region(grid, ledge->from.region)->part]) {
                more = *below = true;
            }
        }
    }
    return more;
}

// Marks the parts to keep. False if no place has ground.
static bool pruning_mark_parts(const Pruning* pruning, const wend_navgrid_def* def) {
    bool found = false;
    for (uint32_t i = 0; i < def->place_count; i++) {
        Location location;
        if (wend__navgrid_locate(pruning->grid, vec_from(def->places[i]), SNAP_REACH, &location)) {
            pruning->kept.items[navgrid_region(pruning->grid, location.region)->part] = true;
            found = true;
        }
    }
    while (pruning_follow_ledges(pruning)) {
    }
    return found;
}

wend_status wend__navgrid_keep_reached(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error) {
    const uint32_t part_count = grid->pieces.count > 0 ? grid->pieces.items[grid->pieces.count - 1].part + 1 : 0;
    Pruning pruning = {.grid = grid};
    if (!ARRAY_RESIZE(&grid->allocator, pruning.kept, part_count)) {
        return FAIL_MEMORY(error);
    }
    while (pruning.kept.count < part_count) {
        pruning.kept.items[pruning.kept.count++] = false;
    }
    const bool found = pruning_mark_parts(&pruning, def);
    for (uint32_t part = 0; part < part_count; part++) {
        uint64_t seed = (uint64_t)grid->selection << 32U | part;
        grid->selection = pruning.kept.items[part] ? grid->selection : (uint32_t)random_bits(&seed) | 1U;
    }
    const bool pruned = found && (grid->selection == 0 || navgrid_prune(&pruning, &def->jobs));
    ARRAY_RELEASE(&grid->allocator, pruning.kept);
    ARRAY_RELEASE(&grid->allocator, pruning.numbers);
    if (!found) {
        return FAIL(error, WEND_ERROR_NO_PATH,
                    "no place to keep, such as (%g, %g, %g), has walkable ground within %g m, so all would be left out",
                    XYZ(def->places[0]), SNAP_REACH);
    }
    return pruned ? WEND_OK : FAIL_MEMORY(error);
}
