// Queries by place: a world with an index gives what a world without one gives.
#include "support/npcs.h"

#include <stdlib.h>

enum {
    CROWD = 3000, // more than a query can keep on its stack
    ROUTES = 40,
};

// The same entities in two worlds, of which the second has an index and threads.
typedef struct Pair {
    wend_world* worlds[2];
    wend_route routes[ROUTES];
    wend_entity entities[CROWD];
    wend_entity found[2][CROWD];
    Ledger ledger;
    uint32_t thread_runs;
    uint64_t seed;
    double size; // metres from the middle
} Pair;

#define BOTH(pair, function, ...)                                                                                      \
    for (int side = 0; side < 2; side++) {                                                                             \
        assert_ok(function((pair)->worlds[side], __VA_ARGS__, &last_error));                                           \
    }

static uint32_t any_below(Pair* pair, uint32_t count) {
    return (uint32_t)random_between(&pair->seed, 0, count) % count;
}

static wend_vec3 any_point(Pair* pair, double size) {
    const double x = random_between(&pair->seed, -size, size);
    const double y = random_between(&pair->seed, 0, 3);
    return xyz(x, y, random_between(&pair->seed, -size, size));
}

// From a crawl, whose legs outlast the columns' epoch, to a speed that crosses many cells in a step.
static float any_speed(Pair* pair) {
    static const float speeds[] = {0, 0.05F, 1.4F, 1.4F, 1.4F, 6, 900};
    return speeds[any_below(pair, COUNT_OF(speeds))];
}

static void add_entity(Pair* pair, uint32_t index) {
    wend_entity_def def = wend_entity_def_default();
    if (any_below(pair, 10) == 0) {
        def.flags = any_below(pair, 2) == 0 ? WEND_NOCLIP : 0;
        def.position = any_point(pair, pair->size);
        def.velocity = any_point(pair, 3);
    } else {
        def.route = pair->routes[any_below(pair, ROUTES)];
        def.speed = any_speed(pair);
        def.start_distance = any_below(pair, 4) == 0 ? 0 : random_between(&pair->seed, 0, 10 * pair->size);
    }
    BOTH(pair, wend_entity_create, &def, &pair->entities[index])
}

static Pair* pair_create(uint64_t seed, double size, wend_kernel kernel) {
    Pair* pair = calloc(1, sizeof *pair);
    assert_non_null(pair);
    pair->seed = seed;
    pair->size = size;
    wend_world_def def = wend_world_def_default();
    def.allocator = ledger_allocator(&pair->ledger);
    assert_ok(wend_world_create(&def, &pair->worlds[0], &last_error));
    def.index_entities = true;
    def.kernel = kernel;
    def.jobs = two_thread_jobs(3, &pair->thread_runs);
    assert_ok(wend_world_create(&def, &pair->worlds[1], &last_error));
    assert_int_equal(wend_world_find_nearest(pair->worlds[1], xyz(0, 0, 0), INFINITY, pair->found[1], 3), 0);
    for (uint32_t i = 0; i < ROUTES; i++) {
        wend_stop stops[3];
        for (uint32_t stop = 0; stop < COUNT_OF(stops); stop++) {
            stops[stop] = (wend_stop){.position = any_point(pair, size), .wait = (float)(i % 2)};
        }
        wend_route_def route = wend_route_def_default();
        route.stops = stops;
        route.stop_count = COUNT_OF(stops);
        route.plan = false;
        BOTH(pair, wend_route_create, &route, &pair->routes[i])
    }
    for (uint32_t i = 0; i < CROWD; i++) {
        add_entity(pair, i);
    }
    return pair;
}

static void pair_destroy(Pair* pair) {
    wend_world_destroy(pair->worlds[0]);
    wend_world_destroy(pair->worlds[1]);
    assert_int_equal(pair->ledger.bytes + pair->ledger.misuses, 0);
    free(pair);
}

// Half of the queries have an entity exactly on their surface.
static wend_find any_find(Pair* pair) {
    static const float radii[] = {0, 1, 5, 20, 70, 1e4F, INFINITY};
    static const uint32_t capacities[] = {0, 1, 7, 200, 1100, CROWD, CROWD};
    const wend_vec3 feet = wend_entity_get_position(pair->worlds[0], pair->entities[any_below(pair, CROWD)]);
    const float radius = radii[any_below(pair, COUNT_OF(radii))];
    wend_find find = {.kind = (wend_find_kind)any_below(pair, 3), .center = feet, .radius = radius};
    find.capacity = capacities[any_below(pair, COUNT_OF(capacities))];
    find.box = (wend_bounds){{feet.x, feet.y - radius, feet.z - radius}, {feet.x + radius, feet.y + radius, feet.z}};
    if (any_below(pair, 2) == 0) {
        const wend_vec3 off = any_point(pair, fminf(radius, 100));
        find.center = xyz(feet.x + off.x, off.y, feet.z + off.z);
        find.radius = (float)distance(find.center, feet);
    }
    return find;
}

static uint32_t compare_finds(Pair* pair, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        wend_find finds[2];
        finds[0] = finds[1] = any_find(pair);
        for (int side = 0; side < 2; side++) {
            finds[side].out = pair->found[side];
            assert_ok(wend_world_find_many(pair->worlds[side], &finds[side], 1, &last_error));
        }
        assert_int_equal(finds[1].count, finds[0].count);
        const uint32_t written = finds[0].count < finds[0].capacity ? finds[0].count : finds[0].capacity;
        assert_true(memcmp(pair->found[1], pair->found[0], written * sizeof(wend_entity)) == 0);
        total += written;
    }
    return total;
}

static void stir(Pair* pair) {
    const uint32_t index = any_below(pair, CROWD);
    const float speed = any_speed(pair);
    const wend_vec3 point = any_point(pair, pair->size);
    const wend_flags flags = any_below(pair, 2) == 0 ? WEND_NOCLIP : FAST_PATH;
    BOTH(pair, wend_entity_set_speed, pair->entities[(index + 1) % CROWD], speed)
    if (index % 3 == 0) {
        BOTH(pair, wend_entity_destroy, pair->entities[index])
        add_entity(pair, index);
    } else if (index % 3 == 1) {
        BOTH(pair, wend_entity_teleport, pair->entities[index], point)
    } else {
        BOTH(pair, wend_entity_set_flags, pair->entities[index], flags)
    }
}

static void the_index_changes_no_result(void** state) {
    (void)state;
    static const double sizes[] = {15, 150, 9000};
    static const double steps[] = {0, 0.016, 0.05, 0.05, 0.3, 2, 30};
    for (uint32_t trial = 0; trial < 2 * COUNT_OF(sizes); trial++) {
        Pair* pair = pair_create(trial, sizes[trial / 2], trial % 2 == 0 ? WEND_KERNEL_BEST : WEND_KERNEL_SCALAR);
        uint32_t total = 0;
        for (uint32_t round = 1; round <= 80; round++) {
            const double seconds = steps[any_below(pair, COUNT_OF(steps))];
            if (round % 25 == 0) {
                BOTH(pair, wend_world_skip, 1000 * seconds)
            } else if (round % 33 == 0) {
                assert_ok(wend_world_step(pair->worlds[0], 5, &last_error));
                assert_ok(wend_world_copy(pair->worlds[1], pair->worlds[0], &last_error));
            } else {
                BOTH(pair, wend_world_step, seconds)
            }
            total += compare_finds(pair, 8);
            for (int i = 0; i < 5; i++) {
                stir(pair);
            }
            total += compare_finds(pair, 4);
        }
        assert_true(total > 10 * CROWD);
        assert_true(wend_world_get_hash(pair->worlds[0]) == wend_world_get_hash(pair->worlds[1]));
        pair_destroy(pair);
    }
}

static void the_nearest_come_in_order_and_none_is_nearer(void** state) {
    (void)state;
    Pair* pair = pair_create(5, 100, WEND_KERNEL_BEST);
    const wend_world* world = pair->worlds[1];
    for (uint32_t wanted = 1; wanted < CROWD; wanted *= 3) {
        const wend_vec3 center = any_point(pair, 150);
        assert_int_equal(wend_world_find_nearest(world, center, INFINITY, pair->found[0], wanted), wanted);
        float furthest = 0;
        for (uint32_t i = 0; i < wanted; i++) {
            const float metres = (float)distance(wend_entity_get_position(world, pair->found[0][i]), center);
            assert_true(metres >= furthest);
            furthest = metres;
        }
        const float nearer = furthest - 0.001F;
        const uint32_t count = wend_world_find_in_sphere(pair->worlds[0], center, nearer, NULL, 0);
        assert_in_range(count, 0, wanted - 1);
        assert_int_equal(wend_world_find_nearest(world, center, nearer, pair->found[0], wanted), count);
    }
    pair_destroy(pair);
}

static void a_batch_runs_on_the_threads_and_allocates_nothing(void** state) {
    (void)state;
    Pair* pair = pair_create(6, 100, WEND_KERNEL_BEST);
    wend_find finds[100];
    const uint32_t room = CROWD / COUNT_OF(finds);
    for (uint32_t i = 0; i < COUNT_OF(finds); i++) {
        finds[i] = (wend_find){.center = any_point(pair, 60), .radius = 9, .capacity = room};
        finds[i].out = pair->found[1] + (size_t)i * room;
    }
    BOTH(pair, wend_world_step, 1)
    const size_t calls = pair->ledger.calls;
    BOTH(pair, wend_world_step, 20)
    pair->thread_runs = 0;
    assert_ok(wend_world_find_many(pair->worlds[1], finds, COUNT_OF(finds), &last_error));
    assert_true(pair->thread_runs == 1 && pair->ledger.calls == calls);
    for (const wend_find* find = finds; find < finds + COUNT_OF(finds); find++) {
        assert_int_equal(wend_world_find_in_sphere(pair->worlds[0], find->center, 9, pair->found[0], room),
                         find->count);
        assert_true(
            memcmp(pair->found[0], find->out, (find->count < room ? find->count : room) * sizeof(wend_entity)) == 0);
    }
    pair_destroy(pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_changes_no_result),
        cmocka_unit_test(the_nearest_come_in_order_and_none_is_nearer),
        cmocka_unit_test(a_batch_runs_on_the_threads_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
