#include "sectors.h"

#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "wend/sector.h"

// The sectors that the threads bake at one time.
typedef struct Batch {
    const wend_directory* directory;
    const wend_level* level;
    uint32_t first;
    wend_sector* sectors[MAX_THREADS];
    wend_error errors[MAX_THREADS];
} Batch;

typedef struct Totals {
    size_t bytes, largest;
    uint64_t tiles;
} Totals;

static bool cut_level(const SectorJob* job, wend_directory** directory) {
    const wend_scene* scene = job->stages->scene;
    uint32_t first = 0;
    if (job->body != NULL && !stages_find_body(job->stages, job->body, &first)) {
        return false;
    }
    wend_body bodies[WEND_MAX_SECTOR_BODIES];
    wend_directory_def def = wend_directory_def_default();
    def.level = wend_scene_get_level(scene);
    def.bodies = bodies;
    def.body_count = job->body != NULL ? 1 : wend_scene_get_info(scene).body_count;
    def.sector_size = job->size > 0 ? job->size : def.sector_size;
    if (def.level == NULL || def.body_count > WEND_MAX_SECTOR_BODIES) {
        return def.level == NULL
                   ? REFUSE("%s has no level", wend_scene_get_info(scene).path)
                   : REFUSE("sectors hold at most %d bodies; choose one with --body", WEND_MAX_SECTOR_BODIES);
    }
    for (uint32_t i = 0; i < def.body_count; i++) {
        const wend_scene_body* body = wend_scene_get_body(scene, first + i);
        bodies[i] = body->body;
        def.cell = body->cell > 0 && (def.cell == 0 || body->cell < def.cell) ? body->cell : def.cell;
    }
    wend_error error;
    return wend_directory_create(&def, directory, &error) == WEND_OK || REFUSE("%s", error.message);
}

static void bake_task(uint32_t index, void* data) {
    Batch* batch = data;
    (void)wend_sector_bake(batch->directory, batch->first + index, batch->level, &batch->sectors[index],
                           &batch->errors[index]);
}

static bool write_file(const SectorJob* job, const char* path, const char* bytes, size_t size) {
    Output* out = output_spares_scene(job->stages->scene, path) ? output_open(path) : NULL;
    if (out != NULL) {
        output_bytes(out, bytes, size);
    }
    return out != NULL && output_close(out, true);
}

static bool write_sector(const SectorJob* job, const wend_sector* sector, Totals* totals) {
    const size_t size = wend_sector_save(sector, NULL, 0);
    const size_t stem = strlen(job->path) - strlen(".wdir");
    const size_t room = stem + sizeof ".4294967295.wsec";
    char* path = malloc(room + size);
    if (path == NULL) {
        return REFUSE("out of memory");
    }
    (void)snprintf(path, room, "%.*s.%u.wsec", (int)stem, job->path, wend_sector_get_info(sector).index);
    const bool written = write_file(job, path, path + room, wend_sector_save(sector, path + room, size));
    free(path);
    totals->bytes += size;
    totals->largest = size > totals->largest ? size : totals->largest;
    totals->tiles += wend_sector_get_info(sector).tile_count;
    return written;
}

static bool write_batches(const SectorJob* job, Batch* batch, Totals* totals) {
    const wend_jobs jobs = pool_jobs(job->stages->pool);
    const uint32_t total = wend_directory_get_info(batch->directory).sector_count;
    bool written = true;
    while (batch->first < total && written) {
        const uint32_t most = jobs.run != NULL ? jobs.thread_count : 1;
        const uint32_t count = total - batch->first < most ? total - batch->first : most;
        if (count > 1) {
            jobs.run(bake_task, batch, count, jobs.context);
        } else {
            bake_task(0, batch);
        }
        for (uint32_t i = 0; i < count; i++) {
            written = written && (batch->sectors[i] != NULL ? write_sector(job, batch->sectors[i], totals)
                                                            : REFUSE("%s", batch->errors[i].message));
            wend_sector_destroy(batch->sectors[i]);
        }
        batch->first += count;
    }
    return written;
}

static bool write_directory(const SectorJob* job, const wend_directory* directory, Totals* totals) {
    const size_t size = wend_directory_save(directory, NULL, 0);
    char* bytes = malloc(size);
    const bool written = bytes != NULL ? write_file(job, job->path, bytes, wend_directory_save(directory, bytes, size))
                                       : REFUSE("out of memory");
    free(bytes);
    totals->bytes += size;
    return written;
}

static void print_summary(const SectorJob* job, wend_directory_info info, Totals totals, double seconds) {
    if (job->prints_json) {
        printf("{\"sectors\": %u, \"columns\": %u, \"rows\": %u, \"sector_size\": %g, \"bodies\": %u, \"tiles\": %llu, "
               "\"bytes\": %zu, \"largest_bytes\": %zu, \"bake_ms\": %.3f}\n",
               info.sector_count, info.columns, info.rows, info.sector_size, info.body_count,
               (unsigned long long)totals.tiles, totals.bytes, totals.largest, 1e3 * seconds);
        return;
    }
    printf("sectors   %u by %u, of %g m a side\n", info.columns, info.rows, info.sector_size);
    printf("bodies    %u\n", info.body_count);
    printf("size      %zu bytes in all, and %zu in the largest sector\n", totals.bytes, totals.largest);
    printf("time      %.1f ms for %llu tiles\n", 1e3 * seconds, (unsigned long long)totals.tiles);
}

// The directory is written last, so a bake that fails leaves none that names sectors which are not there.
bool write_sectors(const SectorJob* job) {
    const double start = stopwatch();
    wend_directory* directory = NULL;
    Batch* batch = calloc(1, sizeof *batch);
    Totals totals = {0};
    bool written = batch != NULL ? cut_level(job, &directory) : REFUSE("out of memory");
    if (written) {
        batch->directory = directory;
        batch->level = wend_scene_get_level(job->stages->scene);
        written = write_batches(job, batch, &totals) && write_directory(job, directory, &totals);
    }
    if (written) {
        print_summary(job, wend_directory_get_info(directory), totals, stopwatch() - start);
    }
    wend_directory_destroy(directory);
    free(batch);
    return written;
}
