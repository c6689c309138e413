// Crates and doors: beside DetourTileCache, and in a larger town or crowd, which should make no difference.
#include <math.h>

#include "change/drops.h"
#include "change/voxels.h"
#include "groups/groups.h"
#include "measure.h"
#include "peers/peers.h"

// Sixteen times the area, or a thousand times the NPCs, may cost this many times as much. The caches are colder.
static const double most_growth = 1.5;
enum {
    FEW_NPCS = 1000
};

static void drop(const Bench* bench, Dropper* ours, Dropper* theirs) {
    drop_boxes(ours, theirs, bench_size(bench, 200, 4), bench->seed);
}

static Dropper crate_dropper(const Workload* workload, wend_world* world) {
    return (Dropper){obstacle_changer(world), .town = &workload->site.town};
}

static wend_world* empty_world(const Workload* workload) {
    return workload_world(workload, wend_world_def_default());
}

static wend_world* patrolled_world(const Workload* workload) {
    wend_world* world = empty_world(workload);
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, world, routes);
    workload_add_npcs(workload, world, routes, wend_entity_def_default(), FEW_NPCS);
    return world;
}

static bool is_in_east(const Patrol* patrol) {
    for (uint32_t i = 0; i < patrol->leg_count; i++) {
        if (patrol->waypoints[i].x < 0) {
            return false;
        }
    }
    return true;
}

// Its NPCs share the patrols that are far from every box, and it has no others.
static wend_world* eastern_world(const Workload* workload, uint32_t npc_count) {
    wend_world* world = empty_world(workload);
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, world, routes);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        if (is_in_east(&workload->patrols[i])) {
            routes[kept++] = routes[i];
        } else {
            wend_error error;
            require(wend_route_destroy(world, routes[i], &error), &error);
        }
    }
    for (uint32_t i = kept; i < PATROL_COUNT; i++) {
        routes[i] = routes[i - kept];
    }
    workload_add_npcs(workload, world, routes, wend_entity_def_default(), npc_count);
    require_fast_count(world, npc_count);
    return world;
}

static void measure_crate(Bench* bench, const Workload* workload) {
    progress("Changes: a crate");
    Dropper ours = crate_dropper(workload, empty_world(workload));
    Dropper theirs = {.town = &workload->site.town};
    if (bench->peers->recast) {
        const wend_navgrid_info info = wend_navgrid_get_info(workload->navgrid);
        theirs.changer =
            bench->peers->recast->create_tile_cache(&(NavmeshDef){&workload->site.soup, info.body, .cell = info.cell});
    }
    drop(bench, &ours, &theirs);
    const char* against = "DetourTileCache, tiles of 48";
    bench_add(bench, &(Row){"change.crate.add", "Adding a crate and rebaking", against, UNIT_SECONDS, ours.block,
                            theirs.block, GOAL_FASTER, 0});
    bench_add(bench, &(Row){"change.crate.remove", "Removing it and rebaking", against, UNIT_SECONDS, ours.clear,
                            theirs.clear, GOAL_FASTER, 0});
}

static void measure_door(Bench* bench, const Workload* workload) {
    progress("Changes: a door");
    Dropper door = {door_changer(patrolled_world(workload)), .town = &workload->site.town};
    Dropper crate = crate_dropper(workload, patrolled_world(workload));
    drop(bench, &door, &crate);
    bench_add(bench, &(Row){"change.door.shut", "Shutting a door and mending routes, among 1,000 NPCs",
                            "adding a crate there", UNIT_SECONDS, door.block, crate.block, GOAL_FASTER, 0});
    bench_add(bench, &(Row){"change.door.open", "Opening it and mending routes", "removing the crate", UNIT_SECONDS,
                            door.clear, crate.clear, GOAL_FASTER, 0});
}

static void measure_town(Bench* bench, const Workload* workload) {
    progress("Changes: a larger town");
    Workload larger =
        workload_create(town_generate(bench_size(bench, 1024, 80), bench->seed), bench->seed, bench->two_threads);
    Dropper large = crate_dropper(&larger, empty_world(&larger));
    Dropper small = crate_dropper(workload, empty_world(workload));
    drop(bench, &large, &small);
    const char* against = "wend in the 256 m town";
    bench_add(bench, &(Row){"change.town.later", "A crate added and removed, 1,024 m town", against, UNIT_SECONDS,
                            large.block + large.clear, small.block + small.clear, GOAL_WITHIN, most_growth});
    bench_add(bench, &(Row){"change.town.first", "A world's first crate, 1,024 m town", against, UNIT_SECONDS,
                            large.first, small.first, GOAL_WITHIN, 0});
    workload_free(&larger);
}

static void measure_crowd(Bench* bench, const Workload* workload) {
    progress("Changes: a larger crowd");
    Dropper many = crate_dropper(workload, eastern_world(workload, bench_size(bench, 1000000, 2 * FEW_NPCS)));
    Dropper few = crate_dropper(workload, eastern_world(workload, FEW_NPCS));
    drop(bench, &many, &few);
    const char* against = "wend with 1,000";
    bench_add(bench, &(Row){"change.crowd.later", "A crate added and removed, 1,000,000 NPCs elsewhere", against,
                            UNIT_SECONDS, many.block + many.clear, few.block + few.clear, GOAL_WITHIN, most_growth});
    bench_add(bench, &(Row){"change.crowd.first", "A world's first crate, 1,000,000 NPCs elsewhere", against,
                            UNIT_SECONDS, many.first, few.first, GOAL_WITHIN, 0});
}

// Its crates stand in rows in the east.
static wend_world* cluttered_world(const Workload* workload, uint32_t count) {
    wend_world* world = empty_world(workload);
    const wend_box crate = {.center = {0, 0.25F, 0}, .size = {0.5F, 0.5F, 0.5F}};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &crate, .box_count = 1};
    wend_error error;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / 100;
        def.position = xyz(DROP_MARGIN + row, 0, workload->site.town.size * (i % 100 / 100.0 - 0.5));
        require(wend_obstacle_create(world, &def, &(wend_obstacle){0}, &error), &error);
    }
    require(wend_world_catch_up(world, &error), &error);
    return world;
}

// The seconds that a ray takes, down onto the west of the town.
static double time_ray(const Workload* workload, const wend_world* world) {
    const uint32_t count = 2000;
    const double half = workload->site.town.size / 2 - 1;
    uint64_t seed = workload->seed;
    const double start = thread_seconds();
    for (uint32_t i = 0; i < count; i++) {
        const double x = random_between(&seed, -half, -DROP_MARGIN);
        const double z = random_between(&seed, -half, half);
        if (!wend_level_cast_ray(wend_world_get_level(world), xyz(x, 20, z), xyz(x, -1, z), &(wend_hit){0})) {
            die(EXIT_NEGATIVE, "a ray misses the ground at (%g, %g)", x, z);
        }
    }
    return (thread_seconds() - start) / count;
}

static void measure_clutter(Bench* bench, const Workload* workload) {
    progress("Changes: many obstacles");
    wend_world* worlds[] = {cluttered_world(workload, bench_size(bench, 10000, 100)), empty_world(workload)};
    double rays[2][7];
    for (uint32_t round = 0; round < COUNT_OF(rays[0]); round++) {
        rays[0][round] = time_ray(workload, worlds[0]);
        rays[1][round] = time_ray(workload, worlds[1]);
    }
    Dropper many = crate_dropper(workload, worlds[0]);
    Dropper none = crate_dropper(workload, worlds[1]);
    drop(bench, &many, &none);
    const char* against = "wend with none";
    bench_add(bench, &(Row){"change.clutter.later", "A crate added and removed, 10,000 obstacles elsewhere", against,
                            UNIT_SECONDS, many.block + many.clear, none.block + none.clear, GOAL_WITHIN, 2});
    bench_add(bench, &(Row){"change.clutter.ray", "A ray, 10,000 obstacles elsewhere", against, UNIT_SECONDS,
                            median(rays[0], COUNT_OF(rays[0])), median(rays[1], COUNT_OF(rays[1])), GOAL_WITHIN, 2});
}

static void measure_voxels(Bench* bench) {
    progress("Changes: voxels");
    const uint32_t side = bench_size(bench, 8, 2);
    bench_add(bench, &(Row){"change.voxel", "Raising one block of a 16 m chunk, and rebaking", "", UNIT_SECONDS,
                            time_voxel_edits(side, side * side), NAN, GOAL_UNDER, 0});
}

void measure_changes(Bench* bench) {
    if (!bench_wants(bench, "change")) {
        return;
    }
    Workload workload = bench_workload(bench);
    if (bench_wants(bench, "change.crate")) {
        measure_crate(bench, &workload);
    }
    if (bench_wants(bench, "change.door")) {
        measure_door(bench, &workload);
    }
    if (bench_wants(bench, "change.town")) {
        measure_town(bench, &workload);
    }
    if (bench_wants(bench, "change.crowd")) {
        measure_crowd(bench, &workload);
    }
    if (bench_wants(bench, "change.clutter")) {
        measure_clutter(bench, &workload);
    }
    if (bench_wants(bench, "change.voxel")) {
        measure_voxels(bench);
    }
    workload_free(&workload);
}
