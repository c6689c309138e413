// Going back a frame in every frame, among doors, crates and chasers: by a snapshot, and by a copy.
#include "groups/groups.h"
#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DOORS = 20,
    CRATES = 50,
    ROUTE_STOPS = 4,
    NPCS_A_ROUTE = 4,
    NPCS_A_CHASER = 10,
};

typedef struct Match {
    const Workload* town;
    uint64_t seed;
    wend_world* world;
    wend_door doors[DOORS];
    wend_obstacle crates[CRATES];
    wend_world* kept; // the frame to go back to, if the match copies
    void* snapshot;   // the same, if it does not
    size_t size, capacity;
} Match;

static void match_add_props(Match* match) {
    wend_error error;
    for (uint32_t i = 0; i < DOORS; i++) {
        wend_box leaf = {.center = workload_draw_place(match->town, &match->seed), .size = {2, 2.5F, 0.2F}};
        leaf.center.y += leaf.size.y / 2;
        wend_door_def def = wend_door_def_default();
        def.shapes = (wend_shapes){.boxes = &leaf, .box_count = 1};
        require(wend_door_create(match->world, &def, &match->doors[i], &error), &error);
    }
    const wend_box cube = {.center = {0, 0.5F, 0}, .size = {1, 1, 1}};
    for (uint32_t i = 0; i < CRATES; i++) {
        wend_obstacle_def def = wend_obstacle_def_default();
        def.shapes = (wend_shapes){.boxes = &cube, .box_count = 1};
        def.position = workload_draw_place(match->town, &match->seed);
        require(wend_obstacle_create(match->world, &def, &match->crates[i], &error), &error);
    }
    require(wend_world_catch_up(match->world, &error), &error);
}

static wend_route match_add_route(Match* match) {
    wend_stop stops[ROUTE_STOPS] = {{.position = workload_draw_place(match->town, &match->seed)}};
    for (uint32_t i = 1; i < ROUTE_STOPS; i++) {
        stops[i] = (wend_stop){
            .position = workload_draw_place_near(match->town, &match->seed, stops[0].position, 5, 40), .wait = 1};
    }
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = ROUTE_STOPS;
    wend_route route;
    wend_error error;
    require(wend_route_create(match->world, &def, &route, &error), &error);
    return route;
}

static Match match_create(const Workload* town, uint32_t npc_count) {
    Match match = {.town = town, .seed = town->seed, .world = workload_world(town, wend_world_def_default())};
    const uint32_t full_routes = npc_count / NPCS_A_ROUTE;
    const uint32_t route_count = full_routes > 0 ? full_routes : 1;
    wend_route* routes = allocate(route_count, sizeof *routes);
    wend_entity* npcs = allocate(npc_count, sizeof *npcs);
    for (uint32_t i = 0; i < route_count; i++) {
        routes[i] = match_add_route(&match);
    }
    match_add_props(&match);
    wend_error error;
    for (uint32_t i = 0; i < npc_count; i++) {
        wend_entity_def def = wend_entity_def_default();
        def.route = routes[i % route_count];
        def.start_distance = random_between(&match.seed, 0, 50);
        require(wend_entity_create(match.world, &def, &npcs[i], &error), &error);
    }
    for (uint32_t i = 0; i < npc_count / NPCS_A_CHASER; i++) {
        wend_chase_def def = wend_chase_def_default();
        def.target = npcs[npc_count - 1 - i % 2];
        require(wend_entity_chase(match.world, npcs[i], &def, &error), &error);
    }
    free(routes);
    free(npcs);
    return match;
}

static void match_change(Match* match, uint32_t frame) {
    wend_error error;
    const uint32_t second = frame / FRAME_RATE;
    if (frame % (FRAME_RATE / 2) == 0) {
        require(wend_door_set_open(match->world, match->doors[second % DOORS], frame % FRAME_RATE != 0, &error),
                &error);
    }
    if (frame % FRAME_RATE == FRAME_RATE / 4) {
        const wend_vec3 place = workload_draw_place(match->town, &match->seed);
        require(wend_obstacle_move(match->world, match->crates[second % CRATES], place, xyz(0, 0, 0), &error), &error);
    }
}

// Keeps the present frame, or goes back to the one that was kept. Returns the seconds that count.
typedef double Keeper(Match* match, bool goes_back);

static double keep_as_snapshot(Match* match, bool goes_back) {
    wend_error error;
    const double start = thread_seconds();
    if (goes_back) {
        require(wend_world_restore(match->world, match->snapshot, match->size, &error), &error);
    } else if ((match->size = wend_world_save(match->world, match->snapshot, match->capacity)) > match->capacity) {
        die(EXIT_NEGATIVE, "a snapshot has grown to %zu bytes", match->size);
    }
    return thread_seconds() - start;
}

// One copy does the work of a save and a restore, so the two copies count half each.
static double keep_as_copy(Match* match, bool goes_back) {
#ifdef LACKS_wend_world_copy
    return keep_as_snapshot(match, goes_back);
#else
    wend_error error;
    const double start = thread_seconds();
    require(wend_world_copy(goes_back ? match->world : match->kept, goes_back ? match->kept : match->world, &error),
            &error);
    return (thread_seconds() - start) / 2;
#endif
}

// Mean seconds.
typedef struct RollbackCosts {
    double keeping, step;
} RollbackCosts;

static RollbackCosts time_rollbacks(const Workload* town, uint32_t npc_count, uint32_t frame_count, Keeper* keep) {
    Match match = match_create(town, npc_count);
    match.kept = workload_world(town, wend_world_def_default());
    match.capacity = 4 * wend_world_save(match.world, NULL, 0);
    match.snapshot = allocate(match.capacity, 1);
    keep(&match, false);
    RollbackCosts costs = {0};
    wend_error error;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        match_change(&match, frame);
        costs.keeping += keep(&match, false);
        require(wend_world_step(match.world, 1.0 / FRAME_RATE, &error), &error);
        double start = thread_seconds();
        const uint64_t hash = wend_world_get_hash(match.world);
        costs.keeping += thread_seconds() - start;
        costs.keeping += keep(&match, true);
        start = thread_seconds();
        require(wend_world_step(match.world, 1.0 / FRAME_RATE, &error), &error);
        costs.step += thread_seconds() - start;
        if (wend_world_get_hash(match.world) != hash) {
            die(EXIT_NEGATIVE, "frame %u came out otherwise when it was played again", frame);
        }
    }
    wend_world_destroy(match.world);
    wend_world_destroy(match.kept);
    free(match.snapshot);
    return (RollbackCosts){costs.keeping / frame_count, costs.step / frame_count};
}

static void add_rollback_row(Bench* bench, uint32_t npc_count, const char* name, const char* work, double seconds) {
    Row row = {.against = "", .unit = UNIT_SECONDS, .wend = seconds, .peer = NAN, .goal = GOAL_UNDER};
    (void)snprintf(row.name, sizeof row.name, "rollback.%u.%s", npc_count, name);
    (void)snprintf(row.work, sizeof row.work, "%s, %u NPCs among doors and crates", work, npc_count);
    bench_add(bench, &row);
}

void measure_rollback(Bench* bench) {
    if (!bench_wants(bench, "rollback")) {
        return;
    }
    progress("Rollback");
    Workload town =
        workload_create(town_of_houses(bench_size(bench, 256, 96), bench->seed), bench->seed, bench->two_threads);
    const uint32_t frame_count = bench_size(bench, 4 * FRAME_RATE, FRAME_RATE / 3);
    for (uint32_t count = 200; count <= 2000; count *= 10) {
        const uint32_t npc_count = bench_size(bench, count, 20);
        if (bench_wants(bench, "rollback.%u.snapshot", count)) {
            const RollbackCosts costs = time_rollbacks(&town, npc_count, frame_count, keep_as_snapshot);
            add_rollback_row(bench, count, "snapshot", "Save, hash and restore", costs.keeping);
        }
        if (bench_wants(bench, "rollback.%u.copy", count) || bench_wants(bench, "rollback.%u.step", count)) {
            const RollbackCosts costs = time_rollbacks(&town, npc_count, frame_count, keep_as_copy);
            add_rollback_row(bench, count, "copy", "Copy and hash", costs.keeping);
            add_rollback_row(bench, count, "step", "The step after a copy", costs.step);
        }
    }
    workload_free(&town);
}
