// Every path that threads take, for ThreadSanitizer to watch: see scripts/races.sh. Each must also give what one thread
// gives.
#define _POSIX_C_SOURCE 200809L

#include "common/threads.h"
#include "portable/yard.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 3,    // of the pool
    CALLERS = 2,    // the game's own
    BALLAST = 400,  // entities off the fast path, enough for a step to be split
    CROWD = 200000, // NPCs on it, enough for a bulk read to be split
};

// The programs' pool, with each task held until all have started. So no two share a thread, and the pool's lock never
// orders one after another, which would hide a race.
typedef struct Team {
    wend_jobs pool;
    atomic_uint full_batches; // those that had a task for every thread
} Team;

typedef struct Batch {
    wend_task* task;
    void* data;
    pthread_barrier_t started;
} Batch;

static void batch_task(uint32_t index, void* data) {
    Batch* batch = data;
    (void)pthread_barrier_wait(&batch->started);
    batch->task(index, batch->data);
}

static void team_run(wend_task* task, void* data, uint32_t count, void* context) {
    Team* team = context;
    Batch batch = {.task = task, .data = data};
    REQUIRE(count <= THREADS && pthread_barrier_init(&batch.started, NULL, count) == 0);
    team->pool.run(batch_task, &batch, count, team->pool.context);
    REQUIRE(pthread_barrier_destroy(&batch.started) == 0);
    atomic_fetch_add_explicit(&team->full_batches, count == THREADS, memory_order_relaxed);
}

static wend_jobs team_jobs(Team* team) {
    return (wend_jobs){.run = team_run, .context = team, .thread_count = THREADS};
}

static void team_require_batches(Team* team, uint32_t least, const char* what) {
    const uint32_t count = atomic_exchange(&team->full_batches, 0);
    printf("%s: %u batches on %d threads\n", what, count, THREADS);
    REQUIRE(count >= least);
}

// One of a game's own threads.
typedef struct Caller {
    const wend_navgrid* navgrid;
    wend_jobs jobs;
    wend_world* world;
    Play play;
    uint64_t hash;
} Caller;

static void call_at_once(void* (*call)(void*), Caller* callers) {
    pthread_t threads[CALLERS];
    for (uint32_t i = 0; i < CALLERS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, call, &callers[i]) == 0);
    }
    for (uint32_t i = 0; i < CALLERS; i++) {
        REQUIRE(pthread_join(threads[i], NULL) == 0);
        REQUIRE(callers[i].hash == callers[0].hash);
    }
}

static uint64_t hash_and_free(uint64_t hash, Bytes bytes) {
    hash = hash_bytes(hash, bytes.data, bytes.size);
    free(bytes.data);
    return hash;
}

static wend_navgrid* bake(const wend_level* level, Team* team) {
    wend_navgrid* alone = NULL;
    MUST(wend_navgrid_bake, level, NULL, &alone);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.jobs = team_jobs(team);
    wend_navgrid* navgrid = NULL;
    MUST(wend_navgrid_bake, level, &def, &navgrid);
    team_require_batches(team, 2, "the bake");
    REQUIRE(hash_and_free(1, bytes_of_navgrid(navgrid)) == hash_and_free(1, bytes_of_navgrid(alone)));
    wend_navgrid_destroy(alone);
    return navgrid;
}

static void* play_first_half(void* data) {
    Caller* caller = data;
    wend_world_def def = wend_world_def_default();
    def.navgrid = caller->navgrid;
    def.jobs = caller->jobs;
    caller->play = yard_begin(def, &caller->world);
    wend_entity_def ballast = wend_entity_def_default();
    ballast.velocity = (wend_vec3){0.01F, 0, 0};
    for (uint32_t i = 0; i < BALLAST; i++) {
        ballast.flags = i % 100 == 0 ? 0 : WEND_NOCLIP;
        ballast.position = (wend_vec3){-18, 0, (float)i / 25};
        MUST(wend_entity_create, caller->world, &ballast, NULL);
    }
    yard_play_to(caller->world, &caller->play, YARD_BUSY_STEP);
    caller->hash = caller->play.hash;
    return NULL;
}

static void* play_second_half(void* data) {
    Caller* caller = data;
    yard_play_to(caller->world, &caller->play, YARD_STEPS);
    caller->hash = caller->play.hash ^ wend_world_get_hash(caller->world);
    wend_world_destroy(caller->world);
    return NULL;
}

static void* ask_everything(void* data) {
    Caller* caller = data;
    const wend_world* world = caller->world;
    const wend_navgrid* live = wend_world_get_navgrid(world, NULL);
    const uint64_t answers[] = {yard_query(caller->navgrid, 1, 30),
                                yard_query(live, 2, 30),
                                yard_diagnose(caller->navgrid),
                                yard_read(world),
                                yard_draw(world),
                                wend_world_get_hash(world),
                                wend_world_find_in_sphere(world, (wend_vec3){8, 2, 4}, 5, NULL, 0)};
    uint64_t hash = hash_bytes(1, answers, sizeof answers);
    for (uint32_t i = 0; i < YARD_NPCS; i++) {
        wend_entity_state state;
        MUST(wend_entity_get_state, world, caller->play.npcs[i], &state);
        wend_vec3 places[2] = {state.position};
        const wend_ticks later = wend_world_get_time(world) + wend_ticks_from_seconds(500);
        MUST(wend_entity_predict, world, caller->play.npcs[i], later, &places[1]);
        hash = hash_bytes(hash, places, sizeof places);
    }
    caller->hash = hash_and_free(hash_and_free(hash, bytes_of_world(world)), bytes_of_navgrid(caller->navgrid));
    return NULL;
}

// Worlds side by side on one navgrid, of which one splits its steps. Halfway, both threads question that one.
static void share_a_navgrid(const wend_navgrid* navgrid, Team* team) {
    Caller players[CALLERS] = {{.navgrid = navgrid, .jobs = team_jobs(team)}, {.navgrid = navgrid}};
    call_at_once(play_first_half, players);
    Caller askers[CALLERS] = {players[0], players[0]};
    call_at_once(ask_everything, askers);
    call_at_once(play_second_half, players);
    REQUIRE(players[0].play.heard == WEND_ALL_EVENTS && players[0].play.most_avoiding > 0);
    team_require_batches(team, YARD_STEPS, "the steps");
}

static void* copy_and_play(void* data) {
    Caller* caller = data;
    wend_world_def def = wend_world_def_default();
    def.navgrid = caller->navgrid;
    const wend_world* original = caller->world;
    MUST(wend_world_create, &def, &caller->world);
    MUST(wend_world_copy, caller->world, original);
    return play_second_half(caller);
}

// Two threads copy one world, and then change and free the blocks that all three share.
static void share_a_past(const wend_navgrid* navgrid) {
    Caller original = {.navgrid = navgrid};
    play_first_half(&original);
    Caller players[CALLERS] = {original, original};
    call_at_once(copy_and_play, players);
    play_second_half(&original);
    REQUIRE(original.hash == players[0].hash);
}

static void* read_crowd(void* data) {
    Caller* caller = data;
    wend_vec3* positions = malloc(CROWD * sizeof *positions);
    REQUIRE(positions != NULL && wend_world_read_positions(caller->world, 0, CROWD, positions) == CROWD);
    caller->hash = hash_and_free(1, (Bytes){positions, CROWD * sizeof *positions});
    return NULL;
}

// Two threads read one crowd, and so call the pool at once.
static void share_a_crowd(Team* team) {
    wend_world_def def = wend_world_def_default();
    def.jobs = team_jobs(team);
    def.capacity = CROWD;
    wend_world* world = NULL;
    MUST(wend_world_create, &def, &world);
    const wend_stop stops[] = {{.position = {0, 0, 0}}, {.position = {30, 0, 10}}};
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = 2;
    route.plan = false;
    wend_entity_def npc = wend_entity_def_default();
    MUST(wend_route_create, world, &route, &npc.route);
    for (uint32_t i = 0; i < CROWD; i++) {
        npc.start_distance = i * 0.01;
        MUST(wend_entity_create, world, &npc, NULL);
    }
    MUST(wend_world_step, world, 1);
    Caller readers[CALLERS] = {{.world = world}, {.world = world}};
    call_at_once(read_crowd, readers);
    team_require_batches(team, 1 + CALLERS, "the crowd");
    wend_world_destroy(world);
}

int main(void) {
    ThreadPool* pool = pool_create(THREADS);
    REQUIRE(pool != NULL);
    Team team = {.pool = pool_jobs(pool)};
    wend_level* level = yard_make_level();
    wend_navgrid* navgrid = bake(level, &team);
    share_a_navgrid(navgrid, &team);
    share_a_past(navgrid);
    share_a_crowd(&team);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    pool_destroy(pool);
    return 0;
}
