// Skipping time, and snapshots, in a town of 100,000 NPCs.
#include "groups/groups.h"
#include "measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HOUR 3600.0
#define DAY (24 * HOUR)

enum {
    ROUNDS = 5,
    YARDSTICK_FRAMES = 200,
};

typedef enum Habit {
    HABIT_PATROL,
    HABIT_SCHEDULE,
} Habit;

// A world, and room for its positions.
typedef struct Population {
    wend_world* world;
    wend_vec3* positions;
    uint32_t count;
} Population;

// Two shifts on a patrol, with a break and a night at two of its stops.
static wend_schedule create_working_day(wend_world* world, const Patrol* patrol, wend_route route) {
    const wend_slot slots[] = {{.hour = 6, .route = route},
                               {.hour = 12, .place = patrol->stops[PATROL_STOPS / 2]},
                               {.hour = 14, .route = route},
                               {.hour = 22, .place = patrol->stops[1]}};
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = COUNT_OF(slots);
    wend_error error;
    wend_schedule schedule;
    require(wend_schedule_create(world, &def, &schedule, &error), &error);
    return schedule;
}

static void add_workers(const Workload* workload, wend_world* world, const wend_route* routes, uint32_t count) {
    wend_schedule schedules[PATROL_COUNT] = {0};
    wend_entity_def npc = wend_entity_def_default();
    wend_error error;
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        wend_schedule* schedule = &schedules[walker.patrol];
        if (schedule->id == 0) {
            *schedule = create_working_day(world, &workload->patrols[walker.patrol], routes[walker.patrol]);
        }
        npc.schedule = *schedule;
        npc.speed = walker.speed;
        npc.delay = (float)(i % 600);
        require(wend_entity_create(world, &npc, NULL, &error), &error);
    }
}

// A smaller population is the start of a larger one.
static Population population_create(const Workload* workload, Habit habit, uint32_t count) {
    wend_world_def def = wend_world_def_default();
    def.day_length = DAY;
    def.start_hour = 9;
    const Population population = {workload_world(workload, def), allocate(count, sizeof(wend_vec3)), count};
    wend_route routes[PATROL_COUNT];
    workload_add_routes(workload, population.world, routes);
    if (habit == HABIT_PATROL) {
        workload_add_npcs(workload, population.world, routes, wend_entity_def_default(), count);
    } else {
        add_workers(workload, population.world, routes, count);
    }
    require_fast_count(population.world, count);
    return population;
}

static void population_free(Population* population) {
    wend_world_destroy(population->world);
    free(population->positions);
}

static double time_frames(const Population* population, uint32_t frame_count) {
    wend_error error;
    const double start = thread_seconds();
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        require(wend_world_step(population->world, 1.0 / FRAME_RATE, &error), &error);
        wend_world_read_positions(population->world, 0, population->count, population->positions);
    }
    return thread_seconds() - start;
}

// With the frame after it, so that a skip gains nothing by putting work off.
static double time_skip(const Population* population, double seconds) {
    wend_error error;
    const double start = thread_seconds();
    require(wend_world_skip(population->world, seconds, &error), &error);
    time_frames(population, 1);
    return thread_seconds() - start;
}

// Steps the first NPCs through all the time that has passed, in a world of their own.
static void require_same_as_stepping(const Workload* workload, Habit habit, const Population* skipped, uint32_t count) {
    Population stepped = population_create(workload, habit, count);
    const wend_ticks end = wend_world_get_time(skipped->world);
    const wend_ticks stride = wend_ticks_from_seconds(HOUR / 6);
    wend_error error;
    for (wend_ticks time = end % stride; time <= end; time += stride) {
        require(wend_world_step_to(stepped.world, time, &error), &error);
    }
    wend_entity npc;
    for (uint32_t i = 0; wend_world_read_entities(stepped.world, i, 1, &npc) == 1; i++) {
        const double apart =
            distance(wend_entity_get_position(stepped.world, npc), wend_entity_get_position(skipped->world, npc));
        if (apart != 0) {
            die(EXIT_NEGATIVE, "a skip left NPC %u %g m from where stepping puts it", i, apart);
        }
    }
    population_free(&stepped);
}

// Median seconds.
typedef struct SkipCosts {
    double frames, hours, month;
} SkipCosts;

static SkipCosts time_skips(const Bench* bench, const Workload* workload, Habit habit) {
    Population population = population_create(workload, habit, bench_size(bench, 100000, 200));
    const uint32_t rounds = bench_size(bench, ROUNDS, 1);
    double frames[ROUNDS];
    double hours[ROUNDS];
    double months[ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        frames[round] = time_frames(&population, YARDSTICK_FRAMES);
        hours[round] = time_skip(&population, 8 * HOUR);
        months[round] = time_skip(&population, 30 * DAY);
    }
    require_fast_count(population.world, population.count);
    require_same_as_stepping(workload, habit, &population, bench_size(bench, 200, 10));
    population_free(&population);
    return (SkipCosts){median(frames, rounds), median(hours, rounds), median(months, rounds)};
}

static void measure_skips(Bench* bench, const Workload* workload) {
    if (bench_wants(bench, "skip.patrol")) {
        progress("Skips: patrols");
        const SkipCosts costs = time_skips(bench, workload, HABIT_PATROL);
        bench_add(bench, &(Row){"skip.patrol.hours", "Skipping 8 hours, 100,000 NPCs on patrol", "200 frames",
                                UNIT_SECONDS, costs.hours, costs.frames, GOAL_WITHIN, 1});
        bench_add(bench, &(Row){"skip.patrol.month", "Skipping 30 days, the same NPCs", "8 hours", UNIT_SECONDS,
                                costs.month, costs.hours, GOAL_WITHIN, 1.5});
    }
    if (bench_wants(bench, "skip.schedule")) {
        progress("Skips: schedules");
        const SkipCosts costs = time_skips(bench, workload, HABIT_SCHEDULE);
        bench_add(bench, &(Row){"skip.schedule.hours", "Skipping 8 hours, 100,000 NPCs on schedules", "200 frames",
                                UNIT_SECONDS, costs.hours, costs.frames, GOAL_WITHIN, 0});
        bench_add(bench, &(Row){"skip.schedule.month", "Skipping 30 days, the same NPCs", "8 hours", UNIT_SECONDS,
                                costs.month, costs.hours, GOAL_WITHIN, 0});
    }
}

// Seconds.
typedef struct SnapshotCosts {
    double save, restore, hash;
} SnapshotCosts;

// Saves one world and restores it in the other.
static SnapshotCosts time_snapshot(const Population* from, const Population* to, void* buffer, size_t size) {
    wend_error error;
    const double start = thread_seconds();
    const size_t written = wend_world_save(from->world, buffer, size);
    const double saved = thread_seconds();
    require(wend_world_restore(to->world, buffer, written <= size ? written : 0, &error), &error);
    const double restored = thread_seconds();
    const uint64_t hash = wend_world_get_hash(from->world);
    const double hashed = thread_seconds();
    if (hash != wend_world_get_hash(to->world)) {
        die(EXIT_NEGATIVE, "a restored world has another hash than the saved one");
    }
    return (SnapshotCosts){saved - start, restored - saved, hashed - restored};
}

static void require_same_future(const Population* a, const Population* b) {
    time_frames(a, FRAME_RATE);
    time_frames(b, FRAME_RATE);
    if (memcmp((const void*)a->positions, (const void*)b->positions, a->count * sizeof(wend_vec3)) != 0) {
        die(EXIT_NEGATIVE, "a restored world moves otherwise than the saved one");
    }
}

static void add_snapshot_row(Bench* bench, Row row, double figure) {
    row.against = "";
    row.wend = figure;
    row.peer = NAN;
    row.goal = GOAL_UNDER;
    bench_add(bench, &row);
}

static void measure_snapshots(Bench* bench, const Workload* workload) {
    progress("Snapshots");
    Population from = population_create(workload, HABIT_PATROL, bench_size(bench, 100000, 200));
    Population to = population_create(workload, HABIT_PATROL, from.count);
    time_frames(&from, FRAME_RATE);
    const size_t size = wend_world_save(from.world, NULL, 0);
    void* buffer = allocate(size, 1);
    const uint32_t rounds = bench_size(bench, ROUNDS, 1);
    double saves[ROUNDS];
    double restores[ROUNDS];
    double hashes[ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        const SnapshotCosts costs = time_snapshot(&from, &to, buffer, size);
        saves[round] = costs.save;
        restores[round] = costs.restore;
        hashes[round] = costs.hash;
    }
    require_same_future(&from, &to);
    add_snapshot_row(bench, (Row){"snapshot.save", "Saving 100,000 NPCs on 1,024 routes", .unit = UNIT_SECONDS},
                     median(saves, rounds));
    add_snapshot_row(bench, (Row){"snapshot.restore", "Restoring them", .unit = UNIT_SECONDS},
                     median(restores, rounds));
    add_snapshot_row(bench, (Row){"snapshot.hash", "Hashing them", .unit = UNIT_SECONDS}, median(hashes, rounds));
    add_snapshot_row(bench, (Row){"snapshot.bytes", "Their snapshot", .unit = UNIT_BYTES}, (double)size);
    free(buffer);
    population_free(&from);
    population_free(&to);
}

void measure_routines(Bench* bench) {
    if (!bench_wants(bench, "skip") && !bench_wants(bench, "snapshot")) {
        return;
    }
    Workload workload = bench_workload(bench);
    measure_skips(bench, &workload);
    if (bench_wants(bench, "snapshot")) {
        measure_snapshots(bench, &workload);
    }
    workload_free(&workload);
}
