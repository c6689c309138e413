// How costs grow with ten times the NPCs, stops or area.
#include "groups/groups.h"
#include "measure.h"
#include "move/race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// Ten times the work may cost this many times as much.
static const double most_growth = 12;
enum {
    ROUNDS = 5,
    GROWTH = 10,
};

typedef struct Cost {
    double seconds;
    double bytes; // the most held at once; 0 where it is not measured
} Cost;

typedef struct Scaling {
    const char* name;
    const char* work;
    Cost (*cost)(const Workload* workload, uint32_t size);
    uint32_t size, quick_size; // the smaller of the two that are compared
} Scaling;

static wend_world* metered_world(const Workload* workload, Meter* meter) {
    wend_world_def def = wend_world_def_default();
    def.allocator = meter_allocator(meter);
    return workload_world(workload, def);
}

// The world is not told how many are coming.
static Cost cost_of_creating(const Workload* workload, uint32_t count) {
    Meter meter = {0};
    wend_world* world = metered_world(workload, &meter);
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, world, routes);
    const size_t before = meter.held;
    const double start = thread_seconds();
    workload_add_npcs(workload, world, routes, wend_entity_def_default(), count);
    const Cost cost = {thread_seconds() - start, (double)(meter.peak - before)};
    require_fast_count(world, count);
    wend_world_destroy(world);
    return cost;
}

static void set_all_flags(wend_world* world, const wend_entity* entities, uint32_t count, wend_flags flags) {
    wend_error error;
    for (uint32_t i = 0; i < count; i++) {
        require(wend_entity_set_flags(world, entities[i], flags, &error), &error);
    }
    require_fast_count(world, flags & WEND_NOCLIP ? count : 0);
}

static Cost cost_of_switching(const Workload* workload, uint32_t count) {
    wend_world* world = workload_world(workload, wend_world_def_default());
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, world, routes);
    workload_add_npcs(workload, world, routes, wend_entity_def_default(), count);
    wend_entity* entities = allocate(count, sizeof *entities);
    wend_world_read_entities(world, 0, count, entities);
    const double start = thread_seconds();
    set_all_flags(world, entities, count, WEND_WAYPOINTS);
    set_all_flags(world, entities, count, WEND_WAYPOINTS | WEND_NOCLIP);
    const Cost cost = {.seconds = thread_seconds() - start};
    free(entities);
    wend_world_destroy(world);
    return cost;
}

// Round and round the first few patrols, so that a longer route has legs of the same kind.
static Cost cost_of_stops(const Workload* workload, uint32_t count) {
    const uint32_t patrol_count = 12;
    wend_stop* stops = allocate(count, sizeof *stops);
    for (uint32_t i = 0; i < count; i++) {
        stops[i] = workload->patrols[i / PATROL_STOPS % patrol_count].stops[i % PATROL_STOPS];
    }
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = count;
    Meter meter = {0};
    wend_world* world = metered_world(workload, &meter);
    const size_t before = meter.held;
    wend_error error;
    wend_route route;
    const double start = thread_seconds();
    require(wend_route_create(world, &def, &route, &error), &error);
    const Cost cost = {thread_seconds() - start, (double)(meter.peak - before)};
    wend_world_destroy(world);
    free(stops);
    return cost;
}

static Cost cost_of_area(const Workload* workload, uint32_t square_metres) {
    Town town = town_generate(round(sqrt(square_metres)), workload->seed);
    Meter meter = {0};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = meter_allocator(&meter);
    wend_error error;
    wend_navgrid* navgrid = NULL;
    const double start = thread_seconds();
    wend_level* level = town_level(&town);
    require(wend_navgrid_bake(level, &def, &navgrid, &error), &error);
    const Cost cost = {thread_seconds() - start, (double)meter.peak};
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    town_free(&town);
    return cost;
}

// glibc keeps small blocks for reuse and returns large ones, so only the larger size would pay for fresh pages.
static Cost cost_from_cold(const Scaling* scaling, const Workload* workload, uint32_t size) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return scaling->cost(workload, size);
}

static void add_growth(Bench* bench, const char* name, const char* work, Unit unit, double small, double large) {
    Row row = {.against = "wend with a tenth",
               .unit = unit,
               .wend = large,
               .peer = small,
               .goal = GOAL_WITHIN,
               .target = most_growth};
    const bool is_time = unit == UNIT_SECONDS;
    (void)snprintf(row.name, sizeof row.name, "scale.%s.%s", name, is_time ? "time" : "bytes");
    (void)snprintf(row.work, sizeof row.work, "%s%s", work, is_time ? "" : ", peak memory");
    bench_add(bench, &row);
}

static void measure_growth(Bench* bench, const Workload* workload, const Scaling* scaling) {
    progress("Scaling: %s", scaling->name);
    const uint32_t size = bench_size(bench, scaling->size, scaling->quick_size);
    Cost small = {0};
    Cost large = {0};
    double small_seconds[ROUNDS];
    double large_seconds[ROUNDS];
    uint32_t rounds = 0;
    const double start = stopwatch();
    do {
        small = cost_from_cold(scaling, workload, size);
        large = cost_from_cold(scaling, workload, GROWTH * size);
        small_seconds[rounds] = small.seconds;
        large_seconds[rounds] = large.seconds;
    } while (bench_has_time(bench, start, ++rounds, ROUNDS));
    add_growth(bench, scaling->name, scaling->work, UNIT_SECONDS, median(small_seconds, rounds),
               median(large_seconds, rounds));
    if (large.bytes > 0) {
        add_growth(bench, scaling->name, scaling->work, UNIT_BYTES, small.bytes, large.bytes);
    }
}

static void measure_frames(Bench* bench, const Workload* workload) {
    progress("Scaling: frame");
    Lane small = {.contender = &fast_path_contender, .npc_count = bench_size(bench, 100000, 100)};
    Lane large = {.contender = &fast_path_contender, .npc_count = GROWTH * small.npc_count};
    race(workload, &small, &large, bench_size(bench, RACE_BATCHES, 1));
    add_growth(bench, "frame", "Frame of 1,000,000 NPCs", UNIT_SECONDS, small.seconds, large.seconds);
}

void measure_scaling(Bench* bench) {
    static const Scaling scalings[] = {
        {"create", "Creating 1,000,000 NPCs", cost_of_creating, 100000, 100},
        {"flags", "Noclip off and on for 1,000,000 NPCs", cost_of_switching, 100000, 100},
        {"stops", "Planning a route of 10,000 stops", cost_of_stops, 1000, 10},
        {"area", "Bake, 810 m town", cost_of_area, 256 * 256, 16 * 16},
    };
    if (!bench_wants(bench, "scale")) {
        return;
    }
    Workload workload = bench_workload(bench);
    if (bench_wants(bench, "scale.frame")) {
        measure_frames(bench, &workload);
    }
    for (uint32_t i = 0; i < COUNT_OF(scalings); i++) {
        if (bench_wants(bench, "scale.%s", scalings[i].name)) {
            measure_growth(bench, &workload, &scalings[i]);
        }
    }
    workload_free(&workload);
}
