// Saving and restoring worlds, and the state hash.
#include "support/envelope.h"
#include "support/hamlet.h"

#include <stdlib.h>

static uint64_t hash_of(const Scene* scene) {
    return wend_world_get_hash(scene->world);
}

static void assert_same_future(Scene* a, Scene* b, const Hamlet* hamlet, uint64_t seed) {
    for (int round = 0; round < 30; round++) {
        const double seconds = random_between(&seed, 0, 1);
        step(a, seconds, NULL);
        step(b, seconds, NULL);
        assert_same_last_events(a, b);
        assert_same_entities(a, b);
        assert_int_equal(hash_of(a), hash_of(b));
        const Order order = order_draw(&seed);
        assert_ok(order_give(a, hamlet, order));
        assert_ok(order_give(b, hamlet, order));
    }
}

// The second world shares nothing with the first, as in another process: not its navgrid, settings or memory.
static void t8_a_restored_world_has_the_future_of_an_unbroken_one(Scene* scene) {
    wend_world_def def = hamlet_def();
    def.work_budget = draw_chance(scene, 0.5) ? 20 : def.work_budget;
    Scene other;
    scene_begin(&other, scene->pose);
    other.seed = scene->seed;
    add_village(&other);
    scene_bake(&other);
    const Hamlet hamlet = hamlet_start(scene, def);
    for (uint64_t round = 0; round < 8; round++) {
        hamlet_stir(scene, &hamlet, scene->seed + round, 10);
        const Snapshot snapshot = take_snapshot(scene);
        scene_restart(&other, wend_world_def_default());
        restore(&other, snapshot);
        const Snapshot again = take_snapshot(&other);
        assert_int_equal(again.size, snapshot.size);
        assert_memory_equal(again.bytes, snapshot.bytes, snapshot.size);
        free(snapshot.bytes);
        free(again.bytes);
        assert_same_entities(scene, &other);
        assert_same_future(scene, &other, &hamlet, ~scene->seed + round);
    }
    scene_end(&other);
}

static void a_rollback_brings_back_the_handles(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    assert_ok(wend_entity_destroy(scene->world, hamlet.npcs[3], &last_error));
    assert_ok(wend_route_destroy(scene->world, hamlet.routes[1], &last_error));
    const Snapshot snapshot = take_snapshot(scene);
    const uint64_t hash = hash_of(scene);
    const wend_entity newcomer = spawn_npc(scene, hamlet.routes[0], FAST_PATH, 1);
    const wend_route new_route = make_square_route(scene);
    assert_ok(wend_entity_destroy(scene->world, hamlet.npcs[4], &last_error));
    assert_ok(wend_schedule_destroy(scene->world, hamlet.schedules[0], &last_error));
    step(scene, 30, NULL);
    const wend_world_info before = wend_world_get_info(scene->world);
    assert_int_not_equal(hash_of(scene), hash);

    restore(scene, snapshot);
    free(snapshot.bytes);
    assert_int_equal(hash_of(scene), hash);
    assert_int_equal(wend_world_get_events(scene->world).count, 0);
    const wend_world_info after = wend_world_get_info(scene->world);
    assert_true(after.order_version != before.order_version && after.routes_version != before.routes_version);
    assert_true(wend_entity_is_valid(scene->world, hamlet.npcs[4]));
    assert_false(wend_entity_is_valid(scene->world, hamlet.npcs[3]) || wend_entity_is_valid(scene->world, newcomer));
    assert_string_equal(route_info(scene, hamlet.routes[0]).name, "round");
    assert_refused(wend_route_destroy(scene->world, hamlet.routes[1], &last_error), WEND_ERROR_HANDLE);
    assert_int_equal(spawn_npc(scene, hamlet.routes[0], FAST_PATH, 1).id, newcomer.id);
    assert_int_equal(make_square_route(scene).id, new_route.id);
    assert_ok(wend_schedule_destroy(scene->world, hamlet.schedules[0], &last_error));
}

static void assert_turned_away(Scene* scene, const uint8_t* bytes, size_t size, wend_status status) {
    assert_refused(wend_world_restore(scene->world, bytes, size, &last_error), status);
}

static void another_level_or_body_is_refused(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    spawn_npc(scene, make_square_route(scene), FAST_PATH, 1);
    const Snapshot snapshot = take_snapshot(scene);
    for (int difference = 0; difference < 6; difference++) {
        Scene other;
        scene_begin(&other, scene->pose);
        add_floor(&other, 12, 12);
        add_block(&other, xyz(-2, 0, -2), xyz(difference == 0 ? 2.01 : 2, 3, 2));
        other.body.height += difference == 1 ? 0.1F : 0;
        other.cell = difference == 2 ? 0.1F : 0;
        other.body.stair_slope = difference == 4 ? 50 : 0;
        other.body.drop = difference == 5 ? 1 : 0;
        (difference == 3 ? scene_build : scene_bake)(&other);
        start_day(&other, 5);
        const uint64_t hash = hash_of(&other);
        assert_turned_away(&other, snapshot.bytes, snapshot.size, WEND_ERROR_MISMATCH);
        assert_int_equal(hash_of(&other), hash);
        scene_end(&other);
    }
    free(snapshot.bytes);
}

static void damage_is_refused_and_the_world_untouched(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    hamlet_stir(scene, &hamlet, scene->seed, 30);
    const Snapshot snapshot = take_snapshot(scene);
    step(scene, 1, NULL);
    const uint64_t hash = hash_of(scene);
    assert_turned_away(scene, NULL, snapshot.size, WEND_ERROR_INVALID);
    for (size_t size = 0; size < snapshot.size; size++) {
        assert_turned_away(scene, snapshot.bytes, size, WEND_ERROR_INVALID);
    }
    for (size_t i = 0; i < snapshot.size; i += i < ENVELOPE ? 1 : 61) {
        snapshot.bytes[i] ^= 0x80;
        assert_turned_away(scene, snapshot.bytes, snapshot.size, status_of_damage(i));
        snapshot.bytes[i] ^= 0x80;
    }
    snapshot.bytes[VERSION_AT] = 200;
    assert_turned_away(scene, snapshot.bytes, snapshot.size, WEND_ERROR_VERSION);
    assert_message_has("version 200");
    assert_int_equal(hash_of(scene), hash);

    memset(snapshot.bytes, 7, snapshot.size);
    assert_true(wend_world_save(scene->world, snapshot.bytes, 100) > 100);
    assert_true(snapshot.bytes[0] == 7 && memcmp(snapshot.bytes, snapshot.bytes + 1, snapshot.size - 1) == 0);
    assert_int_equal(wend_world_save(NULL, NULL, 0), 0);
    free(snapshot.bytes);
}

// Any call may be refused, but each must return.
static void use_blindly(const Scene* scene, const Hamlet* hamlet, uint64_t* seed) {
    wend_entity_state state;
    for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
        (void)wend_entity_get_state(scene->world, hamlet->npcs[i], &state, NULL);
    }
    (void)wend_world_step(scene->world, 0.5, NULL);
    (void)order_give(scene, hamlet, order_draw(seed));
    (void)wend_world_skip(scene->world, 70, NULL);
    (void)wend_world_step(scene->world, 0.5, NULL);
    (void)wend_entity_destroy(scene->world, hamlet->npcs[random_below(seed, HAMLET_NPCS)], NULL);
}

// Whatever still loads must be safe to use, which the sanitizers and the ledger judge.
static void a_forged_checksum_does_no_harm(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    hamlet_stir(scene, &hamlet, scene->seed, 30);
    const Snapshot snapshot = take_snapshot(scene);
    forge_checksum(snapshot.bytes, snapshot.size);
    restore(scene, snapshot);
    uint32_t refused = 0;
    for (int trial = 0; trial < 500; trial++) {
        const size_t i = ENVELOPE + random_below(&scene->seed, (uint32_t)snapshot.size - ENVELOPE);
        const uint8_t original = snapshot.bytes[i];
        snapshot.bytes[i] = (uint8_t)(trial % 3 == 0 ? 0xFF : original + 1);
        forge_checksum(snapshot.bytes, snapshot.size);
        const uint64_t hash = hash_of(scene);
        if (wend_world_restore(scene->world, snapshot.bytes, snapshot.size, NULL) == WEND_OK) {
            use_blindly(scene, &hamlet, &scene->seed);
        } else {
            assert_int_equal(hash_of(scene), hash);
            refused++;
        }
        snapshot.bytes[i] = original;
    }
    assert_true(refused > 20);
    free(snapshot.bytes);
}

static uint64_t hash_of_a_run(Scene* scene, wend_world_def def) {
    scene_restart(scene, def);
    const Hamlet hamlet = hamlet_populate(scene);
    // Enough for the step to be shared between threads.
    wend_entity_def crowd = wend_entity_def_default();
    crowd.speed_spread = 0.3F;
    for (; crowd.seed < 140000; crowd.seed++) {
        crowd.route = hamlet.routes[0];
        crowd.lane = (uint32_t)crowd.seed;
        spawn(scene, &crowd);
    }
    for (uint32_t i = 0; i < 20; i++) {
        assert_ok(order_give(scene, &hamlet, (Order){(OrderKind)(i % ORDER_UPDATE_ROUTE), i % HAMLET_NPCS, i}));
        step(scene, 0.4, NULL);
    }
    skip_ahead(scene, 1000);
    step(scene, 2, NULL);
    return hash_of(scene);
}

static void the_hash_is_the_same_for_every_kernel_and_number_of_threads(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    wend_world_def def = hamlet_def();
    const uint64_t expected = hash_of_a_run(scene, def);
    uint32_t shared_runs = 0;
    for (uint32_t kernel = WEND_KERNEL_SCALAR; kernel <= WEND_KERNEL_NEON; kernel++) {
        def.kernel = (wend_kernel)kernel;
        def.jobs = two_thread_jobs(kernel + 1, &shared_runs);
        def.capacity = 1000 * kernel;
        if (wend_kernel_is_available(def.kernel)) {
            assert_int_equal(hash_of_a_run(scene, def), expected);
        }
    }
    assert_true(shared_runs > 0);
}

static void the_hash_notices_a_single_change(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    step(scene, 1, NULL);
    const Snapshot snapshot = take_snapshot(scene);
    const uint64_t hash = hash_of(scene);
    static const OrderKind kinds[] = {ORDER_GO_TO,    ORDER_WANDER, ORDER_PAUSE,    ORDER_REVERSE,
                                      ORDER_TELEPORT, ORDER_SPEED,  ORDER_SCHEDULE, ORDER_UPDATE_ROUTE};
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_ok(order_give(scene, &hamlet, (Order){kinds[i], 0, scene->seed}));
        assert_int_not_equal(hash_of(scene), hash);
        restore(scene, snapshot);
    }
    step(scene, wend_ticks_to_seconds(1), NULL);
    assert_int_not_equal(hash_of(scene), hash);
    free(snapshot.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(t8_a_restored_world_has_the_future_of_an_unbroken_one, 6),
        scene_test(a_rollback_brings_back_the_handles),
        trial_test(another_level_or_body_is_refused, 2),
        trial_test(damage_is_refused_and_the_world_untouched, 1),
        trial_test(the_hash_is_the_same_for_every_kernel_and_number_of_threads, 1),
        trial_test(the_hash_notices_a_single_change, 2),
        trial_test(a_forged_checksum_does_no_harm, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
