// The bytes that an NPC holds, and the most that a large bake does. They are counted at the allocator.
#include "groups/groups.h"
#include "measure.h"
#include "peers/peers.h"

#include <math.h>

// dtCrowd numbers its proximity grid's items with 16 bits, so it is measured at a size that it can run.
enum {
    CROWD_AGENTS = 10000
};

static wend_animation create_walk_cycle(wend_world* world) {
    static const wend_frame frames[] = {{.image = 0, .duration = 0.15F},
                                        {.image = 1, .duration = 0.15F},
                                        {.image = 2, .duration = 0.15F},
                                        {.image = 3, .duration = 0.15F}};
    wend_animation_def def = wend_animation_def_default();
    def.frames = frames;
    def.frame_count = COUNT_OF(frames);
    wend_error error;
    wend_animation animation;
    require(wend_animation_create(world, &def, &animation, &error), &error);
    return animation;
}

// All that the world holds after a second, its routes included, shared among the NPCs.
static double bytes_per_npc(const Workload* workload, uint32_t count, uint32_t capacity) {
    Meter meter = {0};
    wend_world_def def = wend_world_def_default();
    def.allocator = meter_allocator(&meter);
    def.capacity = capacity;
    wend_world* world = workload_world(workload, def);
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, world, routes);
    wend_entity_def npc = wend_entity_def_default();
    npc.flags |= WEND_SPRITE;
    npc.animation = create_walk_cycle(world);
    workload_add_npcs(workload, world, routes, npc, count);
    wend_error error;
    for (int frame = 0; frame < FRAME_RATE; frame++) {
        require(wend_world_step(world, 1.0 / FRAME_RATE, &error), &error);
    }
    require_fast_count(world, count);
    const double bytes = (double)meter.held / count;
    wend_world_destroy(world);
    return bytes;
}

static void measure_npcs(Bench* bench) {
    progress("Memory: NPCs");
    Workload workload = bench_workload(bench);
    const uint32_t count = bench_size(bench, 1000000, 1000);
    const Recast* recast = bench->peers->recast;
    const double agent = recast ? (double)recast->measure_crowd_bytes(CROWD_AGENTS) / CROWD_AGENTS : NAN;
    bench_add(bench, &(Row){"memory.npc.reserved", "World's memory, an NPC of 1,000,000 with sprites", "dtCrowd",
                            UNIT_BYTES, bytes_per_npc(&workload, count, count), agent, GOAL_UNDER, 96});
    bench_add(bench, &(Row){"memory.npc.grown", "The same in a world that grew to hold them", "dtCrowd", UNIT_BYTES,
                            bytes_per_npc(&workload, count, 0), agent, GOAL_UNDER, 0});
    workload_free(&workload);
}

static void measure_large_bake(Bench* bench) {
    Site site;
    if (!site_read(bench->data, "levels/truck_town/town_model.gltf", NULL, &site)) {
        return;
    }
    progress("Memory: truck_town");
    Meter meter = {0};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = meter_allocator(&meter);
    def.jobs = bench->two_threads;
    if (bench->quick) {
        def.bounds = (wend_bounds){{-20, 0, -20}, {20, 0, 20}};
    }
    wend_error error;
    wend_navgrid* navgrid = NULL;
    require(wend_navgrid_bake(site.level, &def, &navgrid, &error), &error);
    if (wend_navgrid_get_info(navgrid).area == 0) {
        die(EXIT_NEGATIVE, "truck_town has nothing walkable");
    }
    const double peak = (double)(meter.peak + wend_level_get_info(site.level).bytes);
    bench_add(bench, &(Row){"memory.truck_town", "Peak memory of level and bake, truck_town", "", UNIT_BYTES, peak, NAN,
                            GOAL_UNDER, 500e6});
    wend_navgrid_destroy(navgrid);
    site_free(&site);
}

void measure_memory(Bench* bench) {
    if (bench_wants(bench, "memory.npc")) {
        measure_npcs(bench);
    }
    if (bench_wants(bench, "memory.truck_town")) {
        measure_large_bake(bench);
    }
}
