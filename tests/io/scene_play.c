// A scene's script, as time passes.
#include "io/scenes.h"
#include "support/hooks.h"
#include "wend/snapshot.h"

#include <stdlib.h>

#include <stdio.h>

// At 1 m/s along +X, so that until the script acts an NPC's x is the time. The script starts on line 11.
#define STAGE                                                                                                          \
    "level: {boxes: [{center: [5, -0.5, 0], size: [14, 1, 14]}]}\n"                                                    \
    "routes:\n"                                                                                                        \
    "  east: {mode: ping-pong, stops: [{at: [0, 0, 0], event: west}, {at: [10, 0, 0], event: east}]}\n"                \
    "  short: {mode: once, stops: [[0, 0, 0], {at: [5, 0, 0], event: short}]}\n"                                       \
    "schedules: {bed: {0: [2, 0, -4]}}\n"                                                                              \
    "npcs:\n"                                                                                                          \
    "  - {name: a, route: east, speed: 1}\n"                                                                           \
    "  - {name: b, route: east, speed: 1, count: 2, events: []}\n"                                                     \
    "  - {name: c, position: [0, 0, 5]}\n"                                                                             \
    "script:\n"

static void each_action_happens_at_its_time_at_any_rate(void** state) {
    (void)state;
    static const struct {
        const char* text;
        float x, z; // Of the first NPC, after 8 s.
    } cases[] = {
        {STAGE "- {at: 0, pause: a}", 0, 0},
        {STAGE "- {at: 5.3, resume: a}\n- {at: 2.1, pause: a}", 4.8f, 0},
        {STAGE "- {at: 2, pause: a}\n- {at: 2, resume: a}", 8, 0},
        {STAGE "- {at: \"0:03\", pause: a}", 3, 0},
        {STAGE "- {at: 6.1, reverse: a}", 4.2f, 0},
        {STAGE "- {at: 2.2, npc: a, speed: 0.5}", 5.1f, 0},
        {STAGE "- {at: 4.1, npc: a, go_to: [4.1, 0, 6]}", 4.1f, 3.9f},
        {STAGE "- {at: 2, npc: a, schedule: bed}", 2, -4},
        {STAGE "- {at: 6, npc: a, route: short, start: 1}", 5, 0},
        {STAGE "- {at: 2, update: east, to: short}", 5, 0},
        {STAGE "- {at: 1, pause: a}\n- {at: 2, npc: a, teleport: [3, 0, 3]}", 3, 3},
        {STAGE "- {at: 1, skip: 5}\n- {at: 3, pause: a}\n- {at: 4, resume: a}", 7, 0},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        for (int steps = 1; steps <= 64; steps *= 64) {
            wend_scene* scene = build_scene(cases[i].text);
            for (int step = 1; step <= steps; step++) {
                if (wend_world_get_time(wend_scene_get_world(scene)) < wend_ticks_from_seconds(8.0 * step / steps)) {
                    step_scene(scene, 8.0 * step / steps);
                }
            }
            assert_near(npc_position(scene, 0).x, cases[i].x, 1e-3);
            assert_near(npc_position(scene, 0).z, cases[i].z, 1e-3);
            wend_scene_destroy(scene);
        }
    }
}

static void an_action_names_a_crowd_or_one_of_it(void** state) {
    (void)state;
    wend_scene* scene = build_scene(STAGE "- {at: 1, pause: b.1}\n- {at: 3, pause: b}\n"
                                          "- {at: 1, npc: c, wander: {center: [9, 0, 4], radius: 1}}");
    step_scene(scene, 30);
    assert_near(npc_position(scene, 1).x, 3, 1e-3);
    assert_near(npc_position(scene, 2).x, 9, 1e-3);
    assert_near(npc_position(scene, 3).x, 9, 1.5);
    wend_scene_destroy(scene);
}

// The second order frees the stop whose event has just fired.
static void one_step_keeps_the_events_from_before_and_after_its_actions(void** state) {
    (void)state;
    wend_scene* scene = build_scene(STAGE "- {at: 11, npc: a, go_to: {at: [9, 0, 2], event: first}}\n"
                                          "- {at: 15, npc: a, go_to: {at: [9, 0, 5], event: second, value: 7}}");
    step_scene(scene, 20);
    static const char* const names[] = {"west", "east", "first", "second"};
    static const double times[] = {0, 10, 13, 18};
    const wend_events events = wend_scene_get_events(scene);
    assert_int_equal(events.count, COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(events.items[i].name, names[i]);
        assert_near(wend_ticks_to_seconds(events.items[i].time), times[i], 1e-3);
    }
    assert_int_equal(events.items[3].value, 7);
    step_scene(scene, 21);
    assert_int_equal(wend_scene_get_events(scene).count, 0);
    wend_scene_destroy(scene);
}

static void a_skip_applies_the_actions_that_it_passes_over(void** state) {
    (void)state;
    wend_scene* scene = build_scene(STAGE "- {at: 20000003.25, pause: a}");
    assert_ok(wend_scene_skip(scene, 3e7, &last_error));
    assert_near(npc_position(scene, 0).x, 3.25, 1e-3);
    assert_true(wend_world_get_time(wend_scene_get_world(scene)) == wend_ticks_from_seconds(3e7));
    assert_refused(wend_scene_skip(scene, -1, &last_error), WEND_ERROR_INVALID);
    wend_scene_destroy(scene);
}

// The save falls on the first action, which a second application would undo.
static void the_script_follows_a_restored_clock(void** state) {
    (void)state;
    wend_scene* scene = build_scene(STAGE "- {at: 6, reverse: a}\n- {at: 7, pause: a}");
    const wend_world* world = wend_scene_get_world(scene);
    step_scene(scene, 6);
    const size_t size = wend_world_save(world, NULL, 0);
    void* snapshot = malloc(size);
    assert_int_equal(wend_world_save(world, snapshot, size), size);
    step_scene(scene, 9);
    const uint64_t hash = wend_world_get_hash(world);
    assert_ok(wend_scene_restore(scene, snapshot, size, &last_error));
    step_scene(scene, 9);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    assert_true(wend_world_get_hash(world) == hash);
    free(snapshot);
    wend_scene_destroy(scene);
}

static void an_action_that_fails_names_its_line(void** state) {
    (void)state;
    wend_scene* scene = build_scene(STAGE "- {at: 2, reverse: c}");
    assert_int_not_equal(wend_scene_step_to(scene, wend_ticks_from_seconds(5), &last_error), WEND_OK);
    assert_message_has("play.yaml:11:3: NPC 'c': ");
    step_scene(scene, 5);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    wend_scene_destroy(scene);
}

static void running_out_of_memory_leaks_nothing(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("play.yaml", STAGE "- {at: 0, npc: c, schedule: bed}\n- {at: 2, update: east, to: short}");
    bool failed = true;
    for (size_t call = 1; failed; call++) {
        Ledger ledger = {0};
        def.allocator = ledger_allocator(&ledger);
        wend_scene* scene = NULL;
        assert_ok(wend_scene_read(&def, &scene, &last_error));
        assert_ok(wend_scene_bake_used(scene, &last_error));
        ledger.fail_at = ledger.calls + call;
        wend_status status = wend_scene_build_world(scene, NULL);
        status = status == WEND_OK ? wend_scene_step_to(scene, wend_ticks_from_seconds(3), NULL) : status;
        assert_true(status == WEND_OK || status == WEND_ERROR_MEMORY);
        failed = ledger.calls >= ledger.fail_at;
        wend_scene_destroy(scene);
        assert_int_equal(ledger.bytes, 0);
    }
}

static size_t bytes_with(const char* key) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "%s\nroutes: {beat: {plan: false, stops: [[0, 0, 0], [9, 0, 0]]}}\n"
                   "npcs: [{name: a, route: beat, speed: 1, count: 1000}]\n",
                   key);
    Ledger ledger = {0};
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("index.yaml", text);
    def.allocator = ledger_allocator(&ledger);
    wend_scene* scene = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    assert_ok(wend_scene_build_level(scene, &last_error));
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_int_equal(wend_world_find_in_sphere(wend_scene_get_world(scene), xyz(0, 0, 0), 10, NULL, 0), 1000);
    const size_t bytes = ledger.bytes;
    wend_scene_destroy(scene);
    return bytes;
}

static void only_a_scene_that_asks_has_an_index(void** state) {
    (void)state;
    assert_in_range(bytes_with("index_entities: true") - bytes_with("index_entities: false"), 50 * 1000, 100 * 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_scene_that_asks_has_an_index),
        cmocka_unit_test(each_action_happens_at_its_time_at_any_rate),
        cmocka_unit_test(an_action_names_a_crowd_or_one_of_it),
        cmocka_unit_test(one_step_keeps_the_events_from_before_and_after_its_actions),
        cmocka_unit_test(a_skip_applies_the_actions_that_it_passes_over),
        cmocka_unit_test(the_script_follows_a_restored_clock),
        cmocka_unit_test(an_action_that_fails_names_its_line),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
