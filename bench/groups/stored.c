// The bytes of a .wnav, and the time to load it.
#include "groups/levels.h"
#include "measure.h"

#include <stdlib.h>

enum {
    LOAD_ROUNDS = 7
};

static double time_load(const Baked* baked, const void* bytes, size_t size) {
    wend_error error;
    wend_navgrid* loaded = NULL;
    const double start = thread_seconds();
    require(wend_navgrid_load(bytes, size, NULL, &loaded, &error), &error);
    const double seconds = thread_seconds() - start;
    const wend_navgrid_info saved = wend_navgrid_get_info(baked->navgrid);
    const wend_navgrid_info info = wend_navgrid_get_info(loaded);
    if (info.area != saved.area || info.region_count != saved.region_count || info.part_count != saved.part_count) {
        die(EXIT_NEGATIVE, "%s: the .wnav loads as another navgrid than was saved", baked->level->title);
    }
    wend_navgrid_destroy(loaded);
    return seconds;
}

void measure_wnav(Bench* bench, const Baked* baked) {
    const size_t size = wend_navgrid_save(baked->navgrid, NULL, 0);
    void* bytes = allocate(size, 1);
    Row row = level_row(baked->level, "bake", "wnav", ".wnav with its level");
    row.against = "";
    row.unit = UNIT_BYTES;
    row.goal = GOAL_UNDER;
    row.wend = (double)wend_navgrid_save(baked->navgrid, bytes, size);
    bench_add(bench, &row);

    double times[LOAD_ROUNDS];
    for (uint32_t round = 0; round < LOAD_ROUNDS; round++) {
        times[round] = time_load(baked, bytes, size);
    }
    row = level_row(baked->level, "bake", "load", "Loading the .wnav");
    row.against = "";
    row.goal = GOAL_UNDER;
    row.wend = median(times, LOAD_ROUNDS);
    bench_add(bench, &row);
    free(bytes);
}
