// The search queue: a budget a step, answers in order, and nobody left waiting.
#include "support/routines.h"

#include <stdlib.h>

static void start_with_budget(Scene* scene, uint32_t budget) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = budget;
    scene_restart(scene, def);
}

static wend_entity spawn_idler(Scene* scene, wend_vec3 position) {
    return spawn_free(scene, FAST_PATH, position, xyz(0, 0, 0));
}

static bool is_searching(const Scene* scene, wend_entity npc) {
    return state_of(scene, npc).activity == WEND_ACTIVITY_SEARCHING;
}

// Walls from alternate sides, so that the way from x = -19 to 19 has many turns.
static void bake_serpentine(Scene* scene) {
    add_floor(scene, 20, 5);
    for (int i = 0; i < 18; i++) {
        add_wall(scene, xyz(2 * i - 17, 0, i % 2 ? -5 : -3), xyz(2 * i - 17, 0, i % 2 ? 3 : 5), 0.2);
    }
    scene_bake(scene);
}

static void w5_a_thousand_orders_in_one_frame_keep_to_the_budget(Scene* scene) {
    enum {
        COUNT = 1000,
        BUDGET = 4000
    };
    add_village(scene);
    scene_bake(scene);
    start_with_budget(scene, BUDGET);
    wend_entity npcs[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        npcs[i] = spawn_idler(scene, at(scene, draw(scene, -11, 11), 0, draw(scene, -4.5, -3)));
        send_to(scene, npcs[i], i % 2 ? at(scene, 0, 3, 0) : at(scene, 0, 1.5, 7.5));
    }
    assert_int_equal(wend_world_get_info(scene->world).searching_count, COUNT);
    EventLog log = {0};
    uint32_t steps = 0;
    for (uint32_t waiting = COUNT; waiting > 0; steps++) {
        step(scene, FRAME, &log);
        const wend_world_info info = wend_world_get_info(scene->world);
        // The path that crosses the budget is finished, and none here costs a quarter of it.
        assert_in_range(info.work_done, 1, BUDGET + BUDGET / 4);
        assert_true(info.searching_count < waiting);
        waiting = info.searching_count;
        assert_true(waiting == 0 || is_searching(scene, npcs[COUNT - waiting]));
        assert_false(is_searching(scene, npcs[COUNT - waiting - 1]));
    }
    assert_in_range(steps, 2, 300);
    step(scene, 60, &log);
    assert_int_equal(wend_world_get_info(scene->world).work_done, 0);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), COUNT / 2);
    assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), COUNT / 2);
}

static void a_long_search_spans_steps_and_finds_the_same_path(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 10);
    const wend_vec3 from = at(scene, -19, 0, 0);
    const wend_entity npc = spawn_idler(scene, from);
    send_to(scene, npc, at(scene, 19, 0, 0));
    uint32_t steps = 0;
    for (; is_searching(scene, npc) && steps < 10000; steps++) {
        assert_at(position_of(scene, npc), from, 0.001);
        step(scene, FRAME, NULL);
    }
    assert_in_range(steps, 3, 9999);
    // It did not walk while it waited.
    assert_at(position_of(scene, npc), from, FRAME + 0.002);
    EventLog log = {0};
    step(scene, 500, &log);
    const double metres = good_path(scene, from, at(scene, 19, 0, 0)).length;
    assert_time(nth_event(&log, WEND_EVENT_ARRIVED, 0), steps * FRAME + metres, 2 * FRAME);
}

static void an_npc_that_retargets_every_frame_starves_nobody(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 10);
    const wend_entity fickle = spawn_idler(scene, at(scene, -19, 0, 0));
    const wend_entity patient = spawn_idler(scene, at(scene, -19, 0, 1));
    send_to(scene, fickle, at(scene, 19, 0, 0));
    send_to(scene, patient, at(scene, 19, 0, 1));
    for (int frame = 0; frame < 3000 && is_searching(scene, patient); frame++) {
        step(scene, FRAME, NULL);
        send_to(scene, fickle, at(scene, 19, 0, draw(scene, -3, 3)));
        assert_in_range(wend_world_get_info(scene->world).searching_count, 0, 2);
    }
    assert_false(is_searching(scene, patient));
    // Nor is it starved itself: it walks on in nearly every frame.
    double walked = 0;
    for (int frame = 0; frame < 600; frame++) {
        const wend_vec3 before = position_of(scene, fickle);
        send_to(scene, fickle, at(scene, 19, 0, draw(scene, -3, 3)));
        step(scene, FRAME, NULL);
        walked += distance(before, position_of(scene, fickle));
    }
    assert_true(walked > 0.9 * 600 * FRAME);
}

static void the_last_order_is_the_one_that_counts(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 10);
    const wend_entity doomed = spawn_idler(scene, at(scene, -19, 0, 0));
    const wend_entity npc = spawn_idler(scene, at(scene, -19, 0, 0));
    send_to(scene, doomed, at(scene, 19, 0, 0));
    send_to(scene, npc, at(scene, 19, 0, 0));
    step(scene, FRAME, NULL);
    // The newcomer takes the freed place, and must not get the answer.
    assert_ok(wend_entity_destroy(scene->world, doomed, &last_error));
    const wend_entity newcomer = spawn_idler(scene, at(scene, -19, 0, 2));
    step(scene, FRAME, NULL);
    assert_ok(wend_entity_teleport(scene->world, npc, at(scene, 18.5, 0, 2), &last_error));
    send_to(scene, npc, at(scene, 16, 0, 0));
    assert_int_equal(wend_world_get_info(scene->world).searching_count, 1);
    run_until(scene, npc, WEND_ACTIVITY_FINISHED, 30, NULL);
    assert_at(position_of(scene, npc), at(scene, 16, 0, 0), 0.002);
    assert_at(position_of(scene, newcomer), at(scene, -19, 0, 2), 0.002);
}

static void t8_a_search_goes_on_from_a_snapshot(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 10);
    for (int i = 0; i < 3; i++) {
        send_to(scene, spawn_idler(scene, at(scene, -19, 0, i)), at(scene, 19, 0, -i));
    }
    Scene twin = twin_of(scene, wend_world_def_default());
    for (int frame = 0; wend_world_get_info(scene->world).searching_count > 0; frame++) {
        if (frame % 7 == 1) {
            const Snapshot snapshot = take_snapshot(scene);
            restore(&twin, snapshot);
            free(snapshot.bytes);
        }
        step(scene, FRAME, NULL);
        step(&twin, FRAME, NULL);
        if (frame > 0) {
            assert_same_entities(scene, &twin);
            assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
        }
        assert_in_range(frame, 0, 10000);
    }
    wend_world_destroy(twin.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(w5_a_thousand_orders_in_one_frame_keep_to_the_budget),
        scene_test(a_long_search_spans_steps_and_finds_the_same_path),
        scene_test(an_npc_that_retargets_every_frame_starves_nobody),
        scene_test(the_last_order_is_the_one_that_counts),
        scene_test(t8_a_search_goes_on_from_a_snapshot),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
