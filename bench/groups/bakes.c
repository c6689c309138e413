// From geometry to ready to search: wend on one thread and on two, and Recast.
#include "groups/levels.h"
#include "measure.h"

#include <math.h>

// Rounds are repeated until they have taken this many seconds, so the largest level has only one.
static const double enough_seconds = 8;
enum {
    MOST_ROUNDS = 7
};

// Seconds, in each round.
typedef struct BakeTimes {
    double wend[MOST_ROUNDS], recast[MOST_ROUNDS];            // thread CPU time
    double one_thread[MOST_ROUNDS], two_threads[MOST_ROUNDS]; // wall time
} BakeTimes;

static wend_navgrid* bake_navgrid(const Site* site, wend_jobs jobs) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.jobs = jobs;
    wend_error error;
    wend_navgrid* navgrid = NULL;
    require(wend_navgrid_bake(site->level, &def, &navgrid, &error), &error);
    return navgrid;
}

static Navmesh* bake_navmesh(const Recast* recast, const Baked* baked, wend_jobs jobs) {
    const wend_navgrid_info info = wend_navgrid_get_info(baked->navgrid);
    return recast->bake(&(NavmeshDef){&baked->site.soup, info.body, info.cell, baked->level->tiled, jobs});
}

void bake_untimed(const Bench* bench, Baked* baked) {
    baked->navgrid = bake_navgrid(&baked->site, bench->two_threads);
    if (bench->peers->recast) {
        baked->navmesh = bake_navmesh(bench->peers->recast, baked, bench->two_threads);
    }
}

// Recast starts from raw triangles, so building the level's index counts against wend.
static void time_one_thread(Baked* baked, BakeTimes* times, uint32_t round) {
    wend_navgrid_destroy(baked->navgrid);
    const double start = thread_seconds();
    wend_level* level = site_rebuild_level(&baked->site);
    const double wall_start = stopwatch();
    baked->navgrid = bake_navgrid(&baked->site, (wend_jobs){0});
    times->one_thread[round] = stopwatch() - wall_start;
    times->wend[round] = thread_seconds() - start;
    wend_level_destroy(level);
}

static double time_two_threads(const Bench* bench, const Baked* baked) {
    const double start = stopwatch();
    wend_navgrid* navgrid = bake_navgrid(&baked->site, bench->two_threads);
    const double seconds = stopwatch() - start;
    const wend_navgrid_info one = wend_navgrid_get_info(baked->navgrid);
    const wend_navgrid_info two = wend_navgrid_get_info(navgrid);
    if (one.area != two.area || one.region_count != two.region_count || one.part_count != two.part_count) {
        die(EXIT_NEGATIVE, "%s: two threads baked another navgrid than one did", baked->level->title);
    }
    wend_navgrid_destroy(navgrid);
    return seconds;
}

static double time_recast(const Recast* recast, Baked* baked) {
    if (!recast) {
        return NAN;
    }
    if (baked->navmesh) {
        recast->destroy(baked->navmesh);
    }
    const double start = thread_seconds();
    baked->navmesh = bake_navmesh(recast, baked, (wend_jobs){0});
    return thread_seconds() - start;
}

void measure_bakes(Bench* bench, Baked* baked) {
    BakeTimes times;
    uint32_t rounds = 0;
    const double start = stopwatch();
    do {
        time_one_thread(baked, &times, rounds);
        times.recast[rounds] = time_recast(bench->peers->recast, baked);
        times.two_threads[rounds] = time_two_threads(bench, baked);
    } while (++rounds < bench_size(bench, MOST_ROUNDS, 1) && stopwatch() - start < enough_seconds);

    Row row = level_row(baked->level, "bake", "time", "Bake");
    row.against = baked->level->tiled ? "Recast, tiled" : "Recast";
    row.wend = median(times.wend, rounds);
    row.peer = median(times.recast, rounds);
    row.target = 2;
    bench_add(bench, &row);

    row = level_row(baked->level, "bake", "threads", "Bake on two threads");
    row.against = "wend on one";
    row.wend = median(times.two_threads, rounds);
    row.peer = median(times.one_thread, rounds);
    row.target = 1.7;
    bench_add(bench, &row);
}
