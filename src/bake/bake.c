// Baking a whole level: its tiles, in batches over the engine's threads, and then the portals and the parts.
#include "bake/field.h"
#include "base/error.h"
#include "base/jobs.h"
#include "tables/build.h"

enum {
    BATCH_TILES_PER_TASK = 128, // between two reports of progress
};

typedef struct Bake {
    wend_navgrid* grid;
    uint32_t task_count;
    Field* fields[MAX_TASKS];
    wend_status statuses[MAX_TASKS];
    uint32_t batch_first; // in the span
    ARRAY(Tile) batch;
    Tickets tickets; // places in the batch
} Bake;

// Each task takes the next tile that is left, since tiles differ in cost and threads in speed.
static void bake_task(uint32_t index, void* data) {
    Bake* bake = data;
    WEND_ASSERT(index < bake->task_count);
    const TileSpan span = bake->grid->span;
    for (uint32_t i = tickets_take(&bake->tickets); i < bake->batch.count && bake->statuses[index] == WEND_OK;
         i = tickets_take(&bake->tickets)) {
        const uint32_t place = bake->batch_first + i;
        bake->statuses[index] =
            wend__field_bake_tile(bake->fields[index], (span.x + (int32_t)(place % span.width)) * TILE_CELLS,
                                  (span.z + (int32_t)(place / span.width)) * TILE_CELLS, &bake->batch.items[i]);
    }
}

static wend_status bake_batch(Bake* bake, const wend_jobs* jobs, wend_error* error) {
    wend_navgrid* grid = bake->grid;
    memset(bake->batch.items, 0, bake->batch.count * sizeof(Tile));
    bake->tickets.next = 0;
    jobs_run(jobs, bake_task, bake, bake->task_count);
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < bake->task_count && status == WEND_OK; i++) {
        status = bake->statuses[i];
        if (status == WEND_ERROR_LIMIT) {
            const Vec corner = navgrid_position(grid, bake->fields[i]->origin, 0);
            wend__error_write(error, status, "the level has too many storeys and pieces near x = %.0f, z = %.0f",
                              corner.x, corner.z);
        }
    }
    for (uint32_t i = 0; i < bake->batch.count; i++) {
        Tile* tile = &bake->batch.items[i];
        grid->tile_at.items[grid->tile_at.count++] = tile->regions.count > 0 ? grid->tiles.count : NO_INDEX;
        if (status == WEND_OK && tile->regions.count > 0 && !ARRAY_PUSH(&grid->allocator, grid->tiles, *tile)) {
            status = WEND_ERROR_MEMORY;
        }
        if (status != WEND_OK) {
            wend__tile_release(tile, &grid->allocator);
        }
    }
    return status;
}

static wend_status bake_tiles(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error) {
    const uint32_t total = grid->span.width * grid->span.depth;
    Bake bake = {.grid = grid, .task_count = jobs_task_count(&def->jobs, total, 1)};
    bool ready = ARRAY_RESIZE(&grid->allocator, grid->tile_at, total) &&
                 ARRAY_RESIZE(&grid->allocator, bake.batch, (uint64_t)bake.task_count * BATCH_TILES_PER_TASK);
    for (uint32_t i = 0; i < bake.task_count && ready; i++) {
        bake.fields[i] = wend__field_create(grid);
        ready = bake.fields[i] != NULL;
    }
    wend_status status = ready ? WEND_OK : WEND_ERROR_MEMORY;
    while (status == WEND_OK && bake.batch_first < total) {
        bake.batch.count = min_u(bake.batch.capacity, total - bake.batch_first);
        status = bake_batch(&bake, &def->jobs, error);
        bake.batch_first += bake.batch.count;
        if (status == WEND_OK && def->progress != NULL &&
            !def->progress(bake.batch_first, total, def->progress_context)) {
            status = FAIL(error, WEND_ERROR_CANCELLED, "the bake was cancelled");
        }
    }
    for (uint32_t i = 0; i < bake.task_count; i++) {
        wend__field_destroy(bake.fields[i]);
    }
    ARRAY_RELEASE(&grid->allocator, bake.batch);
    return status;
}

static wend_status bake_check_size(const wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error) {
    const double limit = def->max_tiles != 0 ? (double)def->max_tiles : WEND_DEFAULT_MAX_TILES;
    const double estimate = ceil(wend__estimate_tiles(grid));
    if (estimate > limit) {
        return FAIL(error, WEND_ERROR_LIMIT,
                    "the bake is estimated at %.0f tiles of %g m, and the limit is %.0f; is the level in metres? Bake "
                    "less of it, or raise max_tiles (--max-tiles)",
                    estimate, grid->cell * TILE_CELLS, limit);
    }
    return WEND_OK;
}

wend_status wend__navgrid_bake_span(wend_navgrid* grid, const wend_navgrid_def* def, wend_error* error) {
    wend_status status = bake_check_size(grid, def, error);
    status = status == WEND_OK ? bake_tiles(grid, def, error) : status;
    return status != WEND_OK || wend__navgrid_join_tiles(grid, &def->jobs) ? status : WEND_ERROR_MEMORY;
}

wend_status wend_navgrid_bake(const wend_level* level, const wend_navgrid_def* def, wend_navgrid** navgrid,
                              wend_error* error) {
    if (navgrid != NULL) {
        *navgrid = NULL;
    }
    if (level == NULL || navgrid == NULL) {
        return FAIL_NULL(error);
    }
    const wend_navgrid_def fallback = wend_navgrid_def_default();
    def = def != NULL ? def : &fallback;
    wend_navgrid* grid = NULL;
    wend_status status = wend__navgrid_create_empty(level, def, &grid, error);
    if (status != WEND_OK) {
        return status;
    }
    status = level_is_streamed(level)
                 ? FAIL(error, WEND_ERROR_INVALID, "the level is streamed; bake its sectors with wend_sector_bake")
                 : wend__navgrid_bake_span(grid, def, error);
    status = status == WEND_OK && def->place_count > 0 ? wend__navgrid_keep_reached(grid, def, error) : status;
    status = status != WEND_OK || wend__navgrid_make_tables(grid) ? status : WEND_ERROR_MEMORY;
    if (status == WEND_OK) {
        *navgrid = grid;
        return WEND_OK;
    }
    wend_navgrid_destroy(grid);
    return status == WEND_ERROR_MEMORY ? FAIL_MEMORY(error) : status;
}
