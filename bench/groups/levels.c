#include "groups/levels.h"

#include <math.h>
#include <stdio.h>

// A map of Nathan Sturtevant's Moving AI benchmarks, with its published queries. The body fits a gap of one 1 m tile.
// Recast's cell is twice wend's: that still fits the tiles exactly, and Detour searches the result faster.
#define MOVING_AI(map)                                                                                                 \
    {                                                                                                                  \
        map, map, "tiles/" map ".map", "tiles/" map ".map.scen",                                                       \
            .radius = 0.25F, .recast_cell = 0.25F, .pair_count = 250, .tiled = true, .paths_only = true, .slow = true, \
            .mean_target = 1                                                                                           \
    }

static const LevelCase level_cases[] = {
    {"town256", "256 m town", .town_size = 256, .quick_size = 32, .pair_count = 2000, .mean_target = 2,
     .tail_target = 2},
    {"town256-changed", "256 m town with 200 crates and 100 shut doors", .change_count = 300, .town_size = 256,
     .quick_size = 32, .pair_count = 2000, .paths_only = true, .mean_target = 2},
    {"town1024", "1,024 m town", .town_size = 1024, .quick_size = 48, .pair_count = 500, .tiled = true,
     .mean_target = 10},
    {"rolling256", "256 m rolling town", .town_size = 256, .quick_size = 16, .pair_count = 500, .rolling = true,
     .uneven = true},
    {"nav_test", "nav_test.obj", "levels/nav_test.obj", .pair_count = 2000, .uneven = true, .mean_target = 1},
    {"dungeon", "dungeon.obj", "levels/dungeon.obj", .pair_count = 2000, .uneven = true, .mean_target = 1},
    {"undulating", "undulating.obj", "levels/undulating.obj", .pair_count = 2000, .uneven = true, .mean_target = 1},
    MOVING_AI("maze512-2-5"),
    MOVING_AI("Milan_1_1024"),
    MOVING_AI("8room_000"),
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
    row.target = baked->level->uneven ? 0 : 4;
    bench_add(bench, &row);
}

// False if a file is not there.
static bool load_level(const Bench* bench, Baked* baked) {
    const LevelCase* level = baked->level;
    if (!level->file) {
        Town town = town_generate(bench_size(bench, level->town_size, level->quick_size), bench->seed);
        town.rolling = level->rolling;
        baked->site = site_of_town(town);
        return true;
    }
    return site_read(bench->data, level->file, NULL, &baked->site) &&
           (!level->queries || site_read_queries(bench->data, level->queries, &baked->queries));
}

static bool wants_bake_row(const Bench* bench, const LevelCase* level, const char* measure) {
    return !level->paths_only && bench_wants(bench, "bake.%s.%s", level->name, measure);
}

static void measure_level(Bench* bench, const LevelCase* level) {
    const bool timed = wants_bake_row(bench, level, "time") || wants_bake_row(bench, level, "monotone") ||
                       wants_bake_row(bench, level, "threads");
    const bool sized = wants_bake_row(bench, level, "bytes");
    const bool stored = wants_bake_row(bench, level, "wnav") || wants_bake_row(bench, level, "load");
    const bool searched = bench_wants(bench, "path.%s", level->name);
    Baked baked = {.level = level};
    if (!(timed || sized || stored || searched) || !load_level(bench, &baked)) {
        site_free(&baked.site);
        return;
    }
    progress("Baking: %s", level->title);
    if (timed) {
        measure_bakes(bench, &baked);
    } else {
        bake_untimed(bench, &baked);
    }
    if (sized) {
        measure_bytes(bench, &baked);
    }
    if (stored) {
        measure_wnav(bench, &baked);
    }
    if (searched) {
        progress("Paths: %s", level->title);
        measure_paths(bench, &baked);
    }
    if (baked.navmesh) {
        bench->peers->recast->destroy(baked.navmesh);
    }
    wend_queries_destroy(baked.queries);
    clutter_free(&baked.clutter);
    wend_navgrid_destroy(baked.navgrid);
    site_free(&baked.site);
}

void measure_levels(Bench* bench) {
    for (const LevelCase* level = level_cases; level < level_cases + COUNT_OF(level_cases); level++) {
        if (!level->slow || !bench->quick || bench->only) {
            measure_level(bench, level);
        }
    }
}
