// The queue of requests in a town of houses: a rush hour, a siege, and a server's zone.
#include "groups/groups.h"
#include "groups/lookout.h"
#include "measure.h"
#include "peers/peers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Four times the default budget, in seconds.
#define MOST_STEP (4 * 4000 * 0.1e-6)

// Metres from which an NPC counts as having moved.
#define MOVED 0.05

enum {
    CROWD_FRAMES = 2 * FRAME_RATE, // for which dtCrowd runs
    ZONE_RATE = 20,
    FIGHT_SECONDS = 8,
#ifdef LACKS_index_entities
    LOOK_TICKS = 50, // each query looks at every entity, so a sample must do
#else
    LOOK_TICKS = 1,
#endif
};

static wend_entity add_entity(wend_world* world, wend_entity_def def, wend_vec3 position) {
    def.position = position;
    wend_entity entity;
    wend_error error;
    require(wend_entity_create(world, &def, &entity, &error), &error);
    return entity;
}

static void send_to(wend_world* world, wend_entity npc, wend_vec3 goal) {
    wend_error error;
    require(wend_entity_go_to(world, npc, &(wend_stop){.position = goal}, &error), &error);
}

static double time_step(wend_world* world, uint32_t rate) {
    wend_error error;
    const double start = thread_seconds();
    require(wend_world_step(world, 1.0 / rate, &error), &error);
    return thread_seconds() - start;
}

static void add_own_row(Bench* bench, const char* group, const char* name, const char* work, Unit unit, double figure,
                        double target) {
    Row row = {.against = "", .unit = unit, .wend = figure, .peer = NAN, .goal = GOAL_UNDER, .target = target};
    (void)snprintf(row.name, sizeof row.name, "%s.%s", group, name);
    (void)snprintf(row.work, sizeof row.work, "%s", work);
    bench_add(bench, &row);
}

// Citizens who are all sent across the town at once.
typedef struct Rush {
    wend_world* world;
    Meter meter;
    uint32_t count, started;
    const Ends* trips;
    wend_entity* citizens;
    wend_vec3* positions;
} Rush;

// Seconds, but for the last three.
typedef struct RushCosts {
    double idle_step, start, frame, worst_step;
    double bytes, stopped_share, early_paths;
} RushCosts;

// Counts the citizens that have left home, and returns how many of those wait for a search again.
static uint32_t rush_count_started(Rush* rush) {
    rush->started = 0;
    for (uint32_t i = 0; i < rush->count; i++) {
        const wend_vec3 position = wend_entity_get_position(rush->world, rush->citizens[i]);
        rush->started += distance(position, rush->trips[i].from) > MOVED ||
                         distance(rush->trips[i].to, rush->trips[i].from) <= 2 * MOVED;
    }
    const uint32_t waiting = wend_world_get_info(rush->world).searching_count;
    return waiting > rush->count - rush->started ? waiting - (rush->count - rush->started) : 0;
}

static void rush_require_arrivals(const Rush* rush) {
    wend_error error;
    require(wend_world_catch_up(rush->world, &error), &error);
    require(wend_world_step(rush->world, 1e5, &error), &error);
    for (uint32_t i = 0; i < rush->count; i++) {
        if (distance(wend_entity_get_position(rush->world, rush->citizens[i]), rush->trips[i].to) > MOVED) {
            die(EXIT_NEGATIVE, "citizen %u did not reach its goal", i);
        }
    }
}

static void rush_play(Rush* rush, uint32_t most_seconds, RushCosts* costs) {
    const uint32_t look_every = rush->count > 10000 ? FRAME_RATE : FRAME_RATE / 10;
    double* steps = allocate((size_t)most_seconds * FRAME_RATE, sizeof(double));
    uint32_t frames = 0;
    while (rush->started < rush->count && frames < most_seconds * FRAME_RATE) {
        const double start = thread_seconds();
        steps[frames++] = time_step(rush->world, FRAME_RATE);
        wend_world_read_positions(rush->world, 0, rush->count, rush->positions);
        costs->frame += thread_seconds() - start;
        if (frames % look_every == 0) {
            costs->stopped_share = fmax(costs->stopped_share, rush_count_started(rush) / (double)rush->count);
        }
        if (frames <= CROWD_FRAMES) {
            costs->early_paths = rush->count - wend_world_get_info(rush->world).searching_count;
        }
    }
    costs->frame /= frames;
    costs->start = (double)frames / FRAME_RATE * rush->count / fmax(rush->started, 1);
    costs->worst_step = quantile(steps, frames, 0.999);
    free(steps);
}

static RushCosts time_rush(const Workload* town, const Ends* trips, uint32_t count, uint32_t most_seconds) {
    Rush rush = {.count = count,
                 .trips = trips,
                 .citizens = allocate(count, sizeof(wend_entity)),
                 .positions = allocate(count, sizeof(wend_vec3))};
    wend_world_def def = wend_world_def_default();
    def.allocator = meter_allocator(&rush.meter);
    rush.world = workload_world(town, def);
    for (uint32_t i = 0; i < count; i++) {
        rush.citizens[i] = add_entity(rush.world, wend_entity_def_default(), trips[i].from);
    }
    double idle_steps[15];
    for (uint32_t i = 0; i < COUNT_OF(idle_steps); i++) {
        idle_steps[i] = time_step(rush.world, FRAME_RATE);
    }
    RushCosts costs = {.idle_step = median(idle_steps, COUNT_OF(idle_steps)), .bytes = NAN};
    for (uint32_t i = 0; i < count; i++) {
        send_to(rush.world, rush.citizens[i], trips[i].to);
    }
    rush_play(&rush, most_seconds, &costs);
    if (count <= 10000) { // planning the whole of every path for more would take minutes
        wend_error error;
        require(wend_world_catch_up(rush.world, &error), &error);
        costs.bytes = (double)rush.meter.held / count;
        rush_require_arrivals(&rush);
    }
    wend_world_destroy(rush.world);
    free(rush.citizens);
    free(rush.positions);
    return costs;
}

static Ends* draw_trips(const Workload* town, uint32_t count) {
    uint64_t seed = town->seed;
    Ends* trips = allocate(count, sizeof(Ends));
    for (uint32_t i = 0; i < count; i++) {
        trips[i].from = workload_draw_place(town, &seed);
        trips[i].to = workload_draw_place(town, &seed);
    }
    return trips;
}

static CrowdRush time_crowd_rush(const Bench* bench, const Workload* town, const Ends* trips, uint32_t count) {
    const Recast* recast = bench->peers->recast;
    if (recast == NULL || bench->alone || !bench_wants(bench, "rush.10k.crowd")) {
        return (CrowdRush){NAN, NAN};
    }
    const wend_navgrid_info info = wend_navgrid_get_info(town->navgrid);
    Navmesh* navmesh =
        recast->bake(&(NavmeshDef){&town->site.soup, info.body, 2 * info.cell, true, bench->two_threads, false});
    const CrowdRush rush = recast->time_rush(navmesh, trips, count, CROWD_FRAMES);
    recast->destroy(navmesh);
    return rush;
}

static void measure_rush_hour(Bench* bench, const Workload* town) {
    progress("Rush hour: 10,000 citizens");
    const char* group = "rush.10k";
    const uint32_t count = bench_size(bench, 10000, 200);
    Ends* trips = draw_trips(town, count);
    const RushCosts costs = time_rush(town, trips, count, 20);
    const CrowdRush crowd = time_crowd_rush(bench, town, trips, count);
    add_own_row(bench, group, "idle", "A step while 10,000 citizens stand", UNIT_SECONDS, costs.idle_step, 0);
    add_own_row(bench, group, "start", "Until all have set out across a 1 km town", UNIT_SECONDS, costs.start, 10);
    add_own_row(bench, group, "frame", "A frame meanwhile", UNIT_SECONDS, costs.frame, 0);
    add_own_row(bench, group, "worst", "A step meanwhile, p99.9", UNIT_SECONDS, costs.worst_step, MOST_STEP);
    add_own_row(bench, group, "stopped", "The most that stand again meanwhile", UNIT_SHARE, costs.stopped_share, 0);
    add_own_row(bench, group, "bytes", "A citizen with its whole path", UNIT_BYTES, costs.bytes, 0);
    if (!bench->alone) {
        bench_add(bench, &(Row){"rush.10k.crowd.frame", "A frame of the rush hour", "dtCrowd", UNIT_SECONDS,
                                costs.frame, crowd.frame_seconds, GOAL_FASTER, 0});
        bench_add(bench, &(Row){"rush.10k.crowd.paths", "Citizens whose search has ended after 2 s", "dtCrowd",
                                UNIT_COUNT, costs.early_paths, crowd.answered_count, GOAL_AS_MUCH, 0});
    }
    free(trips);
}

static void measure_large_rush_hour(Bench* bench, const Workload* town) {
    progress("Rush hour: 100,000 citizens");
    const char* group = "rush.100k";
    const uint32_t count = bench_size(bench, 100000, 400);
    Ends* trips = draw_trips(town, count);
    const RushCosts costs = time_rush(town, trips, count, 100);
    add_own_row(bench, group, "start", "Until 100,000 citizens have set out", UNIT_SECONDS, costs.start, 100);
    add_own_row(bench, group, "frame", "A frame meanwhile", UNIT_SECONDS, costs.frame, 0);
    add_own_row(bench, group, "worst", "A step meanwhile, p99.9", UNIT_SECONDS, costs.worst_step, MOST_STEP);
    add_own_row(bench, group, "stopped", "The most that stand again meanwhile", UNIT_SHARE, costs.stopped_share, 0);
    free(trips);
}

static void measure_group(Bench* bench, const Workload* town) {
    progress("A group with one goal");
    uint64_t seed = town->seed;
    const uint32_t count = bench_size(bench, 2000, 50);
    const double corner = 0.3 * town->site.town.size;
    const wend_vec3 goal = workload_draw_place_near(town, &seed, xyz(corner, 0, corner / 2), 0, 10);
    Ends* trips = allocate(count, sizeof(Ends));
    for (uint32_t i = 0; i < count; i++) {
        trips[i] = (Ends){workload_draw_place_near(town, &seed, xyz(-corner, 0, -corner), 0, 20), goal};
    }
    add_own_row(bench, "rush.group", "start", "Until 2,000 neighbours have set out for one far goal", UNIT_SECONDS,
                time_rush(town, trips, count, 20).start, 0);
    free(trips);
}

// Four obstacles round the origin.
static void build_fort(wend_world* world, float half) {
    wend_error error;
    for (uint32_t side = 0; side < 4; side++) {
        const float away = side % 2 == 0 ? half : -half;
        const wend_box wall = side < 2 ? (wend_box){.center = {away, 1, 0}, .size = {0.3F, 2, 2 * half}}
                                       : (wend_box){.center = {0, 1, away}, .size = {2 * half, 2, 0.3F}};
        wend_obstacle_def def = wend_obstacle_def_default();
        def.shapes = (wend_shapes){.boxes = &wall, .box_count = 1};
        wend_obstacle obstacle;
        require(wend_obstacle_create(world, &def, &obstacle, &error), &error);
    }
    require(wend_world_catch_up(world, &error), &error);
}

static wend_entity_def player_def(void) {
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    return def;
}

static void start_chase(wend_world* world, wend_entity npc, wend_entity target) {
    wend_chase_def chase = wend_chase_def_default();
    chase.target = target;
    chase.speed = 4;
    wend_error error;
    require(wend_entity_chase(world, npc, &chase, &error), &error);
}

// A goal that takes a search.
static wend_vec3 draw_hidden_place(const Workload* town, uint64_t* seed, wend_vec3 from, wend_vec3 home) {
    for (;;) {
        const wend_vec3 place = workload_draw_place_near(town, seed, home, 5, 20);
        if (!wend_navgrid_walk_straight(town->navgrid, from, place, NULL)) {
            return place;
        }
    }
}

static void measure_siege(Bench* bench, const Workload* town) {
    progress("A siege");
    uint64_t seed = town->seed;
    wend_world* world = workload_world(town, wend_world_def_default());
    build_fort(world, 32);
    const wend_entity player = add_entity(world, player_def(), xyz(0, 0, 0));
    for (uint32_t i = 0; i < bench_size(bench, 200, 10); i++) {
        const wend_vec3 place = workload_draw_place_near(town, &seed, xyz(0, 0, 0), 50, 60);
        start_chase(world, add_entity(world, wend_entity_def_default(), place), player);
    }
    const double corner = 0.4 * town->site.town.size;
    const wend_vec3 home = workload_draw_place_near(town, &seed, xyz(corner, 0, corner), 0, 10);
    const wend_entity bystander = add_entity(world, wend_entity_def_default(), home);
    const uint32_t frame_count = bench_size(bench, 20, 2) * FRAME_RATE;
    double* steps = allocate(frame_count, sizeof(double));
    uint32_t waited = 0;
    uint32_t longest_wait = 0;
    wend_error error;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        const wend_vec3 pacing = {frame / 40 % 2 == 0 ? 1.5F : -1.5F, 0, 0};
        require(wend_entity_set_velocity(world, player, pacing, &error), &error);
        if (waited == 0 && frame % FRAME_RATE == 1) {
            send_to(world, bystander, draw_hidden_place(town, &seed, wend_entity_get_position(world, bystander), home));
        }
        steps[frame] = time_step(world, FRAME_RATE);
        wend_entity_state state;
        require(wend_entity_get_state(world, bystander, &state, &error), &error);
        waited = state.activity == WEND_ACTIVITY_SEARCHING ? waited + 1 : 0;
        longest_wait = waited > longest_wait ? waited : longest_wait;
    }
    add_own_row(bench, "rush.siege", "wait", "A bystander's longest wait, while 200 chase a player in a fort",
                UNIT_SECONDS, (double)longest_wait / FRAME_RATE, 0.1);
    add_own_row(bench, "rush.siege", "worst", "A step meanwhile, p99.9", UNIT_SECONDS,
                quantile(steps, frame_count, 0.999), MOST_STEP);
    free(steps);
    wend_world_destroy(world);
}

// A player, and the mob that it has drawn on.
typedef struct Fight {
    wend_entity player, mob;
    wend_vec3 from; // where the mob was
    uint32_t began; // the tick
    bool has_moved;
} Fight;

typedef struct Zone {
    const Workload* town;
    wend_world* world;
    wend_world* indexed; // gets the same calls, so that the difference in their steps is the upkeep of its index
    uint64_t seed;
    wend_entity* mobs;
    uint32_t mob_count, next_mob;
    double* reactions; // seconds
    uint32_t reaction_count;
    uint64_t allocation_count;
    Lookout* lookout;
    LookCost looks; // summed, with the upkeep
    uint32_t look_count;
} Zone;

static void* zone_allocate(size_t size, void* context) {
    ((Zone*)context)->allocation_count++;
    return malloc(size);
}

static void zone_release(void* block, size_t size, void* context) {
    (void)size;
    (void)context;
    free(block);
}

static void zone_add_mobs(Zone* zone) {
    wend_error error;
    for (uint32_t i = 0; i < zone->mob_count; i++) {
        wend_wander_def wander = wend_wander_def_default();
        wander.center = workload_draw_place(zone->town, &zone->seed);
        wander.seed = zone->seed;
        zone->mobs[i] = add_entity(zone->world, wend_entity_def_default(), wander.center);
        require(wend_entity_wander(zone->world, zone->mobs[i], &wander, &error), &error);
        add_entity(zone->indexed, wend_entity_def_default(), wander.center);
        require(wend_entity_wander(zone->indexed, zone->mobs[i], &wander, &error), &error);
    }
}

// Lets the last mob go, and puts the player near the next.
static void fight_begin(Zone* zone, Fight* fight, uint32_t tick) {
    wend_error error;
    if (fight->mob.id != 0) {
        require(wend_entity_return(zone->world, fight->mob, &error), &error);
        require(wend_entity_return(zone->indexed, fight->mob, &error), &error);
    }
    *fight = (Fight){.player = fight->player, .mob = zone->mobs[zone->next_mob++ % zone->mob_count], .began = tick};
    fight->from = wend_entity_get_position(zone->world, fight->mob);
    const wend_vec3 place = workload_draw_place_near(zone->town, &zone->seed, fight->from, 5, 12);
    require(wend_entity_teleport(zone->world, fight->player, place, &error), &error);
    start_chase(zone->world, fight->mob, fight->player);
    require(wend_entity_teleport(zone->indexed, fight->player, place, &error), &error);
    start_chase(zone->indexed, fight->mob, fight->player);
}

// A mob that has not moved by the end of its fight counts with the fight's whole length.
static void fight_watch(Zone* zone, Fight* fight, uint32_t ticks_done) {
    const uint32_t ticks = ticks_done - fight->began;
    if (fight->mob.id != 0 && !fight->has_moved &&
        (ticks == FIGHT_SECONDS * ZONE_RATE ||
         distance(wend_entity_get_position(zone->world, fight->mob), fight->from) > MOVED)) {
        fight->has_moved = true;
        zone->reactions[zone->reaction_count++] = (double)ticks / ZONE_RATE;
    }
}

static void zone_look(Zone* zone, const Fight* fights, uint32_t player_count, double upkeep) {
    wend_vec3* players = allocate(player_count, sizeof *players);
    for (uint32_t i = 0; i < player_count; i++) {
        players[i] = wend_entity_get_position(zone->world, fights[i].player);
    }
    const LookCost cost = lookout_look(zone->lookout, zone->world, zone->indexed, players, player_count);
    zone->looks.grid += cost.grid;
    zone->looks.wend += cost.wend + upkeep;
    zone->look_count++;
    free(players);
}

static void measure_zone(Bench* bench, const Workload* town) {
    progress("A zone of 50,000 wanderers");
    const uint32_t player_count = bench_size(bench, 500, 5);
    const uint32_t tick_count = bench_size(bench, 30, 10) * ZONE_RATE;
    Zone zone = {.town = town, .seed = town->seed, .mob_count = 100 * player_count};
    zone.lookout = lookout_create(zone.mob_count + player_count);
    zone.mobs = allocate(zone.mob_count, sizeof(wend_entity));
    zone.reactions = allocate((size_t)player_count * (tick_count / (FIGHT_SECONDS * ZONE_RATE) + 1), sizeof(double));
    wend_world_def def = wend_world_def_default();
    def.allocator = (wend_allocator){.allocate = zone_allocate, .release = zone_release, .context = &zone};
    zone.world = workload_world(town, def);
    def.allocator = (wend_allocator){0};
#ifndef LACKS_index_entities
    def.index_entities = true;
#endif
    zone.indexed = workload_world(town, def);
    zone_add_mobs(&zone);
    Fight* fights = allocate(player_count, sizeof(Fight));
    for (uint32_t i = 0; i < player_count; i++) {
        const wend_vec3 place = workload_draw_place(town, &zone.seed);
        fights[i].player = add_entity(zone.world, player_def(), place);
        add_entity(zone.indexed, player_def(), place);
    }
    double* steps = allocate(tick_count, sizeof(double));
    double* allocations = allocate(tick_count, sizeof(double));
    for (uint32_t tick = 0; tick < tick_count; tick++) {
        for (uint32_t i = tick % (FIGHT_SECONDS * ZONE_RATE); i < player_count; i += FIGHT_SECONDS * ZONE_RATE) {
            fight_begin(&zone, &fights[i], tick);
        }
        zone.allocation_count = 0;
        steps[tick] = time_step(zone.world, ZONE_RATE);
        allocations[tick] = (double)zone.allocation_count;
        const double upkeep = time_step(zone.indexed, ZONE_RATE) - steps[tick];
        if (tick >= tick_count / 2 && tick % LOOK_TICKS == 0) {
            zone_look(&zone, fights, player_count, upkeep);
        }
        for (uint32_t i = 0; i < player_count; i++) {
            fight_watch(&zone, &fights[i], tick + 1);
        }
    }
    const uint32_t half = tick_count / 2;
    add_own_row(bench, "rush.zone", "reaction", "From a chase order to the first move, among 50,000 wanderers, p99",
                UNIT_SECONDS, quantile(zone.reactions, zone.reaction_count, 0.99), 0.1);
    add_own_row(bench, "rush.zone", "step", "A step meanwhile", UNIT_SECONDS, median(steps + half, half), 0);
    add_own_row(bench, "rush.zone", "worst", "A step meanwhile, p99.9", UNIT_SECONDS,
                quantile(steps + half, half, 0.999), 0);
    add_own_row(bench, "rush.zone", "allocations", "Allocations in a step", UNIT_COUNT,
                median(allocations + half, half), 0);
    bench_add(bench, &(Row){"rush.zone.queries", "Two queries for each of 500 players, and the index's upkeep",
                            "the game's own grid", UNIT_SECONDS, zone.looks.wend / zone.look_count,
                            zone.looks.grid / zone.look_count, GOAL_WITHIN, 1});
    lookout_destroy(zone.lookout);
    wend_world_destroy(zone.indexed);
    wend_world_destroy(zone.world);
    void* const blocks[] = {zone.mobs, zone.reactions, fights, steps, allocations};
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
}

void measure_requests(Bench* bench) {
    if (!bench_wants(bench, "rush")) {
        return;
    }
    Workload town =
        workload_create(town_of_houses(bench_size(bench, 1024, 160), bench->seed), bench->seed, bench->two_threads);
    if (bench_wants(bench, "rush.10k")) {
        measure_rush_hour(bench, &town);
    }
    if (bench_wants(bench, "rush.100k")) {
        measure_large_rush_hour(bench, &town);
    }
    if (bench_wants(bench, "rush.group")) {
        measure_group(bench, &town);
    }
    if (bench_wants(bench, "rush.siege")) {
        measure_siege(bench, &town);
    }
    if (bench_wants(bench, "rush.zone")) {
        measure_zone(bench, &town);
    }
    workload_free(&town);
}
