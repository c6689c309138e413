#include "groups/levels.h"

#include <math.h>
#include <stdio.h>

static const LevelCase level_cases[] = {
    {"town256", "256 m town", .town_size = 256, .quick_size = 32, .pair_count = 2000, .mean_target = 2,
     .tail_target = 2},
    {"town1024", "1,024 m town", .town_size = 1024, .quick_size = 48, .pair_count = 500, .tiled = true,
     .mean_target = 10},
    {"nav_test", "nav_test.obj", "levels/nav_test.obj", .pair_count = 2000, .mean_target = 1},
    {"dungeon", "dungeon.obj", "levels/dungeon.obj", .pair_count = 2000, .mean_target = 1},
    {"undulating", "undulating.obj", "levels/undulating.obj", .pair_count = 2000, .mean_target = 1},
};

Row level_row(const LevelCase* level, const char* group, const char* measure, const char* work) {
    Row row = {.peer = NAN};
    (void)snprintf(row.name, sizeof row.name, "%s.%s.%s", group, level->name, measure);
    (void)snprintf(row.work, sizeof row.work, "%s, %s", work, level->title);
    return row;
}

static void measure_bytes(Bench* bench, const Baked* baked) {
    Row row = level_row(baked->level, "bake", "bytes", "Navgrid with its search data");
    row.against = "Detour's navmesh";
    row.unit = UNIT_BYTES;
    row.wend = (double)wend_navgrid_get_info(baked->navgrid).bytes;
    row.peer = baked->navmesh ? (double)bench->peers->recast->get_info(baked->navmesh).bytes : NAN;
    row.goal = GOAL_WITHIN;
    row.target = baked->level->file ? 0 : 4;
    bench_add(bench, &row);
}

static void measure_level(Bench* bench, const LevelCase* level) {
    Baked baked = {.level = level};
    if (!level->file) {
        baked.site = site_of_town(town_generate(bench_size(bench, level->town_size, level->quick_size), bench->seed));
    } else if (!site_read(bench->data, level->file, NULL, &baked.site)) {
        return;
    }
    progress("Baking: %s", level->title);
    if (bench_wants(bench, "bake.%s.time", level->name) || bench_wants(bench, "bake.%s.threads", level->name)) {
        measure_bakes(bench, &baked);
    } else {
        bake_untimed(bench, &baked);
    }
    measure_bytes(bench, &baked);
    if (bench_wants(bench, "path.%s", level->name)) {
        progress("Paths: %s", level->title);
        measure_paths(bench, &baked);
    }
    if (baked.navmesh) {
        bench->peers->recast->destroy(baked.navmesh);
    }
    wend_navgrid_destroy(baked.navgrid);
    site_free(&baked.site);
}

void measure_levels(Bench* bench) {
    for (const LevelCase* level = level_cases; level < level_cases + COUNT_OF(level_cases); level++) {
        if (bench_wants(bench, "bake.%s", level->name) || bench_wants(bench, "path.%s", level->name)) {
            measure_level(bench, level);
        }
    }
}
