// From geometry to ready to search: wend on one thread and on two, and Recast.
#include "groups/levels.h"
#include "measure.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROUNDS = 7
};

// Seconds, in each round.
typedef struct BakeTimes {
    double wend[MOST_ROUNDS], recast[MOST_ROUNDS], monotone[MOST_ROUNDS]; // thread CPU time
    double one_thread[MOST_ROUNDS], two_threads[MOST_ROUNDS];             // wall time
} BakeTimes;

static wend_navgrid* bake_navgrid(const Baked* baked, wend_jobs jobs) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = baked->level->radius > 0 ? baked->level->radius : def.body.radius;
    def.jobs = jobs;
    wend_error error;
    wend_navgrid* navgrid = NULL;
    require(wend_navgrid_bake(baked->site.level, &def, &navgrid, &error), &error);
    return navgrid;
}

static NavmeshDef navmesh_def(const Baked* baked) {
    const wend_navgrid_info info = wend_navgrid_get_info(baked->navgrid);
    const float cell = baked->level->recast_cell > 0 ? baked->level->recast_cell : info.cell;
    return (NavmeshDef){&baked->site.soup, info.body, cell, .tiled = baked->level->tiled};
}

void bake_untimed(const Bench* bench, Baked* baked) {
    baked->navgrid = bake_navgrid(baked, bench->two_threads);
    if (baked->level->change_count > 0) {
        const uint32_t count = bench_size(bench, baked->level->change_count, 6);
        baked->clutter = clutter_create(&baked->site.town, baked->navgrid, count, bench->seed);
        // Detour gets a navmesh baked afresh, which has fewer polygons to search than a tile cache's.
        free(baked->site.soup.triangles);
        baked->site.soup = clutter_soup(&baked->clutter);
    }
    if (bench->peers->recast) {
        NavmeshDef def = navmesh_def(baked);
        def.jobs = bench->two_threads;
        baked->navmesh = bench->peers->recast->bake(&def);
    }
}

// Recast starts from raw triangles, so building the level's index counts against wend.
static void time_one_thread(Baked* baked, BakeTimes* times, uint32_t round) {
    wend_navgrid_destroy(baked->navgrid);
    const double start = thread_seconds();
    wend_level* level = site_rebuild_level(&baked->site);
    const double wall_start = stopwatch();
    baked->navgrid = bake_navgrid(baked, (wend_jobs){0});
    times->one_thread[round] = stopwatch() - wall_start;
    times->wend[round] = thread_seconds() - start;
    wend_level_destroy(level);
}

static double time_two_threads(const Bench* bench, const Baked* baked) {
    const double start = stopwatch();
    wend_navgrid* navgrid = bake_navgrid(baked, bench->two_threads);
    const double seconds = stopwatch() - start;
    const wend_navgrid_info one = wend_navgrid_get_info(baked->navgrid);
    const wend_navgrid_info two = wend_navgrid_get_info(navgrid);
    if (one.area != two.area || one.region_count != two.region_count || one.part_count != two.part_count) {
        die(EXIT_NEGATIVE, "%s: two threads baked another navgrid than one did", baked->level->title);
    }
    wend_navgrid_destroy(navgrid);
    return seconds;
}

static double time_recast(const Recast* recast, Baked* baked, bool monotone) {
    if (!recast) {
        return NAN;
    }
    if (baked->navmesh) {
        recast->destroy(baked->navmesh);
    }
    NavmeshDef def = navmesh_def(baked);
    def.monotone = monotone;
    const double start = thread_seconds();
    baked->navmesh = recast->bake(&def);
    return thread_seconds() - start;
}

void measure_bakes(Bench* bench, Baked* baked) {
    BakeTimes times;
    uint32_t rounds = 0;
    const double start = stopwatch();
    do {
        time_one_thread(baked, &times, rounds);
        times.monotone[rounds] = time_recast(bench->peers->recast, baked, true);
        times.recast[rounds] = time_recast(bench->peers->recast, baked, false); // last, as the paths use its navmesh
        times.two_threads[rounds] = time_two_threads(bench, baked);
    } while (bench_has_time(bench, start, ++rounds, MOST_ROUNDS));

    Row row = level_row(baked->level, "bake", "time", "Bake");
    row.against = baked->level->tiled ? "Recast, tiled" : "Recast";
    row.wend = median(times.wend, rounds);
    row.peer = median(times.recast, rounds);
    row.target = 2;
    bench_add(bench, &row);

    if (!bench->alone) {
        row = level_row(baked->level, "bake", "monotone", "Bake");
        row.against = baked->level->tiled ? "Recast, tiled and monotone" : "Recast, monotone";
        row.wend = median(times.wend, rounds);
        row.peer = median(times.monotone, rounds);
        bench_add(bench, &row);
    }

    row = level_row(baked->level, "bake", "threads", "Bake on two threads");
    row.against = "wend on one";
    row.wend = median(times.two_threads, rounds);
    row.peer = median(times.one_thread, rounds);
    row.target = 1.7;
    bench_add(bench, &row);
}
