// Handles, bulk reads, kernels and threads: however the entities are stored and read, the bits are the same.
#include "support/npcs.h"

// Mostly on the fast path, with the other kinds of movement and sprites among them.
static void spawn_crowd(Scene* scene, uint32_t count, uint32_t others_every) {
    const wend_route routes[] = {make_square_route(scene), make_village_route(scene)};
    wend_animation_def walk = wend_animation_def_default();
    walk.frames =
        (wend_frame[]){{.image = 1, .duration = 0.1F}, {.image = 2, .duration = 0.2F}, {.image = 3, .duration = 0.15F}};
    walk.frame_count = 3;
    wend_animation animation;
    assert_ok(wend_animation_create(scene->world, &walk, &animation, &last_error));
    uint64_t seed = 11;
    for (uint32_t i = 0; i < count; i++) {
        const wend_flags flags = i % others_every ? FAST_PATH | (i & WEND_SPRITE) : i / others_every % 8;
        wend_entity_def def = npc_def(scene, routes[i / 2 % 2], flags, random_between(&seed, 0.5, 6));
        def.events = i % 64 < 3 ? EVERY_EVENT : 0;
        def.start_distance = random_between(&seed, 0, 40);
        def.velocity = random_point(&seed, -0.1, 0.1);
        def.animation = animation;
        def.animation_offset = (float)random_between(&seed, 0, 1);
        def.user = i;
        spawn(scene, &def);
    }
}

static void stale_handles_are_refused(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_world* world = scene->world;
    const wend_entity gone = spawn_free(scene, WEND_NOCLIP, xyz(1, 2, 3), xyz(0, 0, 0));
    assert_ok(wend_entity_destroy(world, gone, &last_error));
    assert_true(wend_entity_is_valid(world, spawn_free(scene, WEND_NOCLIP, xyz(4, 5, 6), xyz(0, 0, 0))));

    const wend_entity stale[] = {gone, {0}, {UINT64_MAX}};
    for (uint32_t i = 0; i < COUNT_OF(stale); i++) {
        assert_false(wend_entity_is_valid(world, stale[i]));
        assert_at(position_of(scene, stale[i]), xyz(0, 0, 0), 0);
        assert_refused(wend_entity_destroy(world, stale[i], &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_get_state(world, stale[i], &(wend_entity_state){0}, &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_set_flags(world, stale[i], 0, &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_set_speed(world, stale[i], 1, &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_set_velocity(world, stale[i], xyz(0, 0, 0), &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_set_route(world, stale[i], (wend_route){0}, 0, &last_error), WEND_ERROR_HANDLE);
        assert_refused(wend_entity_set_events(world, stale[i], 0, &last_error), WEND_ERROR_HANDLE);
    }
}

static void bad_entities_are_refused(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_route route = make_square_route(scene);
    wend_entity_def defs[8];
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        defs[i] = npc_def(scene, i < 5 ? route : (wend_route){0}, i < 5 ? FAST_PATH : 0, 1);
    }
    defs[0].flags = 1U << 20;
    defs[1].speed = -1;
    defs[2].speed = NAN;
    defs[3].start_stop = 4;
    defs[4].start_distance = INFINITY;
    defs[5].position.x = NAN;
    defs[6].velocity.z = INFINITY;
    defs[7].body.radius = 0;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_refused(wend_entity_create(scene->world, &defs[i], NULL, &last_error), WEND_ERROR_INVALID);
    }
    assert_int_equal(wend_world_get_info(scene->world).entity_count, 0);

    const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 1);
    assert_int_not_equal(wend_entity_set_speed(scene->world, npc, 2 * WEND_MAX_SPEED, NULL), WEND_OK);
    assert_refused(wend_entity_set_flags(scene->world, npc, 1U << 20, &last_error), WEND_ERROR_INVALID);
    assert_near(state_of(scene, npc).speed, 1, 0);
}

enum {
    CROWD = 101
};

typedef struct Columns {
    wend_entity entities[CROWD];
    wend_vec3 positions[CROWD + 1], velocities[CROWD], facings[CROWD];
    float speeds[CROWD];
    uint32_t waypoints[CROWD], frames[CROWD];
    wend_flags flags[CROWD];
    uint64_t users[CROWD];
} Columns;

static void assert_bulk_equals_single(const Scene* scene, uint32_t first, uint32_t asked) {
    const wend_world* world = scene->world;
    const wend_world_info info = wend_world_get_info(world);
    const uint32_t left = first < info.entity_count ? info.entity_count - first : 0;
    const uint32_t count = asked < left ? asked : left;
    Columns read = {0};
    read.positions[count].x = 12345;
    assert_int_equal(wend_world_read_entities(world, first, asked, read.entities), count);
    assert_int_equal(wend_world_read_positions(world, first, asked, read.positions), count);
    assert_int_equal(wend_world_read_velocities(world, first, asked, read.velocities), count);
    assert_int_equal(wend_world_read_facings(world, first, asked, read.facings), count);
    assert_int_equal(wend_world_read_speeds(world, first, asked, read.speeds), count);
    assert_int_equal(wend_world_read_waypoints(world, first, asked, read.waypoints), count);
    assert_int_equal(wend_world_read_frames(world, first, asked, read.frames), count);
    assert_int_equal(wend_world_read_flags(world, first, asked, read.flags), count);
    assert_int_equal(wend_world_read_users(world, first, asked, read.users), count);
    assert_near(read.positions[count].x, 12345, 0);
    for (uint32_t i = 0; i < count; i++) {
        const wend_entity_state state = state_of(scene, read.entities[i]);
        assert_at(read.positions[i], position_of(scene, read.entities[i]), 0);
        assert_at(read.positions[i], state.position, 0);
        assert_at(read.velocities[i], state.velocity, 0);
        assert_at(read.facings[i], state.facing, 0);
        assert_true(read.speeds[i] == state.speed && read.waypoints[i] == state.waypoint);
        assert_true(read.frames[i] == state.frame && read.flags[i] == state.flags && read.users[i] == state.user);
        assert_true(first + i >= info.fast_count || (state.flags & FAST_PATH) == FAST_PATH);
    }
}

static void bulk_reads_equal_single_reads(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    for (wend_kernel kernel = WEND_KERNEL_SCALAR; kernel <= WEND_KERNEL_NEON; kernel++) {
        if (wend_kernel_is_available(kernel)) {
            wend_world_def def = wend_world_def_default();
            def.kernel = kernel;
            scene_restart(scene, def);
            spawn_crowd(scene, CROWD, 5);
            for (uint32_t i = 0; i < 30; i++) {
                step(scene, 0.1, NULL);
                assert_bulk_equals_single(scene, i, UINT32_MAX);
                assert_bulk_equals_single(scene, random_below(&scene->seed, CROWD + 20), i);
            }
        }
    }
}

// Destroys or switches one entity, and requires that no other is disturbed and that a new order is announced.
static void churn(Scene* scene) {
    Columns before;
    const wend_world_info info = wend_world_get_info(scene->world);
    wend_world_read_entities(scene->world, 0, CROWD, before.entities);
    wend_world_read_positions(scene->world, 0, CROWD, before.positions);
    wend_world_read_users(scene->world, 0, CROWD, before.users);
    const uint32_t chosen = random_below(&scene->seed, info.entity_count);
    const wend_flags flags = random_below(&scene->seed, 10);
    assert_ok(flags < 8 ? wend_entity_set_flags(scene->world, before.entities[chosen], flags, &last_error)
                        : wend_entity_destroy(scene->world, before.entities[chosen], &last_error));

    wend_entity after[CROWD];
    const uint32_t count = wend_world_read_entities(scene->world, 0, CROWD, after);
    assert_int_equal(count, info.entity_count - (flags >= 8));
    assert_true(wend_world_get_info(scene->world).order_version != info.order_version ||
                memcmp(after, before.entities, count * sizeof *after) == 0);
    for (uint32_t i = 0; i < info.entity_count; i++) {
        if (i != chosen) {
            assert_at(position_of(scene, before.entities[i]), before.positions[i], 0);
            assert_int_equal(state_of(scene, before.entities[i]).user, before.users[i]);
        }
    }
}

static void handles_outlast_changes_of_the_storage_order(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    spawn_crowd(scene, CROWD, 5);
    for (int i = 0; i < 250; i++) {
        churn(scene);
        step(scene, FRAME, NULL);
    }
    assert_bulk_equals_single(scene, 0, CROWD);
}

// FNV-1a, a word at a time.
static uint64_t mix(uint64_t hash, const void* words, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char*)words + offset, sizeof word);
        hash = (hash ^ word) * 1099511628211U;
    }
    return hash;
}

// Every position and event of a run that crosses 64 s, where the lanes are counted anew.
static uint64_t hash_of_run(Scene* scene, wend_world_def def, uint32_t count) {
    scene_restart(scene, def);
    step(scene, 63, NULL);
    spawn_crowd(scene, count, 1000);
    wend_vec3* positions = test_malloc(count * sizeof *positions);
    uint64_t hash = 14695981039346656037U;
    for (int frame = 0; frame < 12; frame++) {
        step(scene, 0.17, NULL);
        assert_int_equal(wend_world_read_positions(scene->world, 0, count, positions), count);
        hash = mix(hash, positions, count * sizeof *positions);
        const wend_events events = wend_world_get_events(scene->world);
        for (uint32_t i = 0; i < events.count; i++) {
            const wend_event* event = &events.items[i];
            const uint64_t fields[] = {(uint64_t)event->time, event->entity.id, event->kind, event->stop};
            hash = mix(hash, fields, sizeof fields);
        }
    }
    test_free(positions);
    return hash;
}

static void every_kernel_gives_the_same_bits(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    wend_world_def def = wend_world_def_default();
    const uint64_t best = hash_of_run(scene, def, 3003);
    assert_true(wend_kernel_is_available(WEND_KERNEL_SCALAR));
    for (def.kernel = WEND_KERNEL_SCALAR; def.kernel <= WEND_KERNEL_NEON; def.kernel++) {
        if (wend_kernel_is_available(def.kernel)) {
            assert_int_equal(hash_of_run(scene, def, 3003), best);
            assert_int_equal(wend_world_get_info(scene->world).kernel, def.kernel);
        } else {
            assert_refused(wend_world_create(&def, &(wend_world*){NULL}, &last_error), WEND_ERROR_INVALID);
        }
    }
}

static void every_thread_count_gives_the_same_bits(void** state) {
    (void)state;
    enum {
        LARGE_CROWD = 150001
    };
    Scene scene;
    scene_begin(&scene, (Pose){.yaw = 31});
    add_village(&scene);
    scene_bake(&scene);
    wend_world_def def = wend_world_def_default();
    const uint64_t alone = hash_of_run(&scene, def, LARGE_CROWD);
    for (uint32_t threads = 2; threads <= 7; threads += 5) {
        uint32_t runs = 0;
        def.jobs = two_thread_jobs(threads, &runs);
        assert_int_equal(hash_of_run(&scene, def, LARGE_CROWD), alone);
        assert_true(runs > 0);
    }
    scene_end(&scene);
}

static void a_steady_step_allocates_nothing(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    spawn_crowd(scene, CROWD, 5);
    // A long step grows the event array past what any frame needs.
    step(scene, 10, NULL);
    const size_t calls = scene->ledger.calls;
    const uint64_t order = wend_world_get_info(scene->world).order_version;
    for (int frame = 0; frame < 700; frame++) {
        wend_vec3 positions[CROWD];
        step(scene, 0.1, NULL);
        wend_world_read_positions(scene->world, 0, CROWD, positions);
    }
    assert_int_equal(scene->ledger.calls, calls);
    assert_int_equal(wend_world_get_info(scene->world).order_version, order);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(stale_handles_are_refused),        scene_test(bad_entities_are_refused),
        scene_test(bulk_reads_equal_single_reads),    scene_test(handles_outlast_changes_of_the_storage_order),
        scene_test(every_kernel_gives_the_same_bits), cmocka_unit_test(every_thread_count_gives_the_same_bits),
        scene_test(a_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
