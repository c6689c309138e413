// Finished paths between the same pairs of places: how long they take, and how long they are.
#include "groups/levels.h"
#include "measure.h"

#include <math.h>
#include <stdlib.h>

// Metres between the heights that Detour is asked for, where it is asked.
static const float height_spacing = 0.5F;
enum {
    ROUNDS = 5,
    BATCH_PAIRS = 100, // that one finder answers before the next has its turn
    AUDITED_PATHS = 50,
    DRAWS_PER_PAIR = 50,
};

typedef enum Finder {
    FINDER_WEND,
    FINDER_DETOUR,
    FINDER_DETOUR_DRAPED,
    FINDER_COUNT
} Finder;

typedef struct Pair {
    wend_vec3 from, to;
    double seconds[FINDER_COUNT][ROUNDS]; // wall time: a thread's clock costs too much to read for each path
} Pair;

typedef struct Trial {
    const Baked* baked;
    const wend_navgrid* navgrid; // that is searched: the baked one, or a world's after its changes
    const wend_level* level;     // as it stands after those changes
    const Recast* recast;
    wend_search* search;
    NavmeshQuery* query;
    Pair* pairs;
    uint32_t pair_count, round_count;
    Finder finder_count;                  // the first few run
    double seconds[FINDER_COUNT][ROUNDS]; // thread CPU time for all pairs
} Trial;

static Polyline find(const Trial* trial, Finder finder, const Pair* pair) {
    if (finder == FINDER_DETOUR) {
        return trial->recast->find_path(trial->query, pair->from, pair->to);
    }
    if (finder == FINDER_DETOUR_DRAPED) {
        return trial->recast->find_draped_path(trial->query, pair->from, pair->to, height_spacing);
    }
    wend_error error;
    wend_path path;
    require(wend_search_path(trial->search, trial->navgrid, pair->from, pair->to, NULL, &path, &error), &error);
    return (Polyline){path.waypoints, path.waypoint_count};
}

static bool is_same_place(wend_vec3 a, wend_vec3 b) {
    return distance_in_plan(a, b) < 0.01 && fabsf(a.y - b.y) < 0.5F;
}

// Both paths must have the same ends. True without Detour.
static bool detour_has(const Trial* trial, wend_vec3 position) {
    wend_vec3 theirs;
    return !trial->query ||
           (trial->recast->nearest(trial->query, position, &theirs) && is_same_place(position, theirs));
}

// A place in the largest connected part.
static bool draw_place(const Trial* trial, uint64_t* seed, wend_vec3* position) {
    wend_place place;
    if (!wend_navgrid_random(trial->baked->navgrid, seed, &place) || place.part != 0) {
        return false;
    }
    *position = place.position;
    return !clutter_covers(&trial->baked->clutter, *position) && detour_has(trial, *position);
}

static bool draw_ends(const Trial* trial, uint64_t* seed, Pair* pair) {
    const wend_queries* queries = trial->baked->queries;
    if (!queries) {
        return draw_place(trial, seed, &pair->from) && draw_place(trial, seed, &pair->to);
    }
    const double index = random_between(seed, 0, wend_queries_get_count(queries));
    const wend_query* published = wend_queries_get(queries, (uint32_t)index);
    pair->from = published->from;
    pair->to = published->to;
    return detour_has(trial, pair->from) && detour_has(trial, pair->to);
}

static void draw_pairs(Trial* trial, uint64_t seed) {
    uint32_t drawn = 0;
    for (uint32_t draws = 0; drawn < trial->pair_count; draws++) {
        if (draws == DRAWS_PER_PAIR * trial->pair_count) {
            die(EXIT_NEGATIVE, "%s: too few pairs are connected for both", trial->baked->level->title);
        }
        Pair* pair = &trial->pairs[drawn];
        drawn += draw_ends(trial, &seed, pair) && (!trial->query || find(trial, FINDER_DETOUR, pair).count > 0);
    }
}

static void time_batch(Trial* trial, Finder finder, uint32_t round, uint32_t first) {
    const double start = thread_seconds();
    for (uint32_t i = first; i < first + BATCH_PAIRS && i < trial->pair_count; i++) {
        Pair* pair = &trial->pairs[i];
        const double wall_start = stopwatch();
        const Polyline path = find(trial, finder, pair);
        pair->seconds[finder][round] = stopwatch() - wall_start;
        if (path.count == 0 || !is_same_place(path.points[path.count - 1], pair->to)) {
            die(EXIT_NEGATIVE, "%s: %s's path from (%g, %g, %g) does not reach (%g, %g, %g)",
                trial->baked->level->title, finder == FINDER_WEND ? "wend" : "Detour", pair->from.x, pair->from.y,
                pair->from.z, pair->to.x, pair->to.y, pair->to.z);
        }
    }
    trial->seconds[finder][round] += thread_seconds() - start;
}

static void time_finders(Trial* trial) {
    for (uint32_t round = 0; round < trial->round_count; round++) {
        for (uint32_t first = 0; first < trial->pair_count; first += BATCH_PAIRS) {
            for (Finder finder = FINDER_WEND; finder < trial->finder_count; finder++) {
                time_batch(trial, finder, round, first);
            }
        }
    }
}

// Speed must not be bought with the promise.
static void audit_some_paths(const Trial* trial) {
    for (uint32_t i = 0; i < AUDITED_PATHS && i < trial->pair_count; i++) {
        const Polyline path = find(trial, FINDER_WEND, &trial->pairs[i]);
        require_promise(trial->level, wend_navgrid_get_info(trial->navgrid).body, path, trial->baked->level->title);
    }
}

// This and the next three are NaN for a finder that did not run.
static double mean_seconds(Trial* trial, Finder finder) {
    return finder < trial->finder_count ? median(trial->seconds[finder], trial->round_count) / trial->pair_count : NAN;
}

// A pair's time is its median over the rounds, so the tail is that of the searches and not of the machine.
static double tail_seconds(Trial* trial, Finder finder) {
    if (finder >= trial->finder_count) {
        return NAN;
    }
    double* samples = allocate(trial->pair_count, sizeof *samples);
    for (uint32_t i = 0; i < trial->pair_count; i++) {
        samples[i] = median(trial->pairs[i].seconds[finder], trial->round_count);
    }
    const double tail = quantile(samples, trial->pair_count, 0.99);
    free(samples);
    return tail;
}

static double mean_length(Trial* trial, Finder finder) {
    if (finder >= trial->finder_count) {
        return NAN;
    }
    double length = 0;
    for (uint32_t i = 0; i < trial->pair_count; i++) {
        length += length_in_plan(find(trial, finder, &trial->pairs[i]));
    }
    return length / trial->pair_count;
}

// Of the paths, those that stop short of the goal unless the caller sizes buffers for the level.
static double partial_share(Trial* trial, Finder finder) {
    if (finder >= trial->finder_count) {
        return NAN;
    }
    Trial cramped = *trial;
    cramped.query = trial->query ? trial->recast->create_query(trial->baked->navmesh, BUFFERS_DEFAULT) : NULL;
    double partial = 0;
    for (uint32_t i = 0; i < trial->pair_count; i++) {
        partial += find(&cramped, finder, &trial->pairs[i]).count == 0;
    }
    if (cramped.query) {
        trial->recast->destroy_query(cramped.query);
    }
    return partial / trial->pair_count;
}

typedef struct Measure {
    const char* name;
    const char* work;
    double (*take)(Trial* trial, Finder finder);
    Finder peer;
    Unit unit;
    Goal goal;
    double target;
} Measure;

static void add_row(Bench* bench, Trial* trial, Measure measure) {
    Row row = level_row(trial->baked->level, "path", measure.name, measure.work);
    row.against = measure.peer == FINDER_DETOUR ? "Detour" : "Detour with heights";
    row.unit = measure.unit;
    row.wend = measure.take(trial, FINDER_WEND);
    row.peer = measure.take(trial, measure.peer);
    row.goal = measure.goal;
    row.target = measure.target;
    bench_add(bench, &row);
}

static void add_rows(Bench* bench, Trial* trial, Finder peer) {
    const LevelCase* level = trial->baked->level;
    add_row(bench, trial, (Measure){"mean", "Path, mean", mean_seconds, peer, .target = level->mean_target});
    add_row(bench, trial, (Measure){"p99", "Path, 99th percentile", tail_seconds, peer, .target = level->tail_target});
    if (peer != FINDER_DETOUR && !bench->alone) {
        add_row(bench, trial, (Measure){"corners", "Path, mean", mean_seconds, .peer = FINDER_DETOUR});
    }
    add_row(bench, trial,
            (Measure){"length", "Mean length in plan", mean_length, FINDER_DETOUR, UNIT_METRES, GOAL_WITHIN, 1.01});
    if (!level->uneven && !bench->alone) {
        add_row(bench, trial,
                (Measure){"partial", "Partial with default buffers", partial_share, FINDER_DETOUR, .unit = UNIT_SHARE});
    }
}

void measure_paths(Bench* bench, const Baked* baked) {
    const wend_world* world = baked->clutter.world;
    const Finder peer = baked->level->uneven ? FINDER_DETOUR_DRAPED : FINDER_DETOUR;
    Trial trial = {.baked = baked,
                   .navgrid = world ? wend_world_get_navgrid(world, NULL) : baked->navgrid,
                   .level = world ? wend_world_get_level(world) : baked->site.level,
                   .recast = bench->peers->recast,
                   .pair_count = bench_size(bench, baked->level->pair_count, 20),
                   .round_count = bench_size(bench, ROUNDS, 1),
                   .finder_count = (baked->navmesh ? peer : FINDER_WEND) + 1};
    trial.pairs = allocate(trial.pair_count, sizeof *trial.pairs);
    wend_error error;
    require(wend_search_create(NULL, &trial.search, &error), &error);
    if (baked->navmesh) {
        trial.query = trial.recast->create_query(baked->navmesh, BUFFERS_AMPLE);
    }
    draw_pairs(&trial, bench->seed);
    time_finders(&trial);
    audit_some_paths(&trial);
    add_rows(bench, &trial, peer);
    if (trial.query) {
        trial.recast->destroy_query(trial.query);
    }
    wend_search_destroy(trial.search);
    free(trial.pairs);
}
