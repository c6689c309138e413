// A scene's platforms, and what its script demolishes.
#include "io/scenes.h"

#define RIVER "level: {boxes: [{center: [-6, -0.5, 0], size: [6, 1, 6]}, {center: [6, -0.5, 0], size: [6, 1, 6]}]}\n"
#define TRIP "speed: 2, stops: [{at: [-2, -0.1, 0], wait: 2}, {at: [2, -0.1, 0], wait: 2}]"
#define FERRY "platforms: {ferry: {size: [2, 0.2, 2], " TRIP "}}\n"
#define PARTED                                                                                                         \
    "level: {boxes: [{center: [0, -0.5, 0], size: [16, 1, 12]}, {name: wall, center: [0, 1, -1], size: [1, 2, "        \
    "10]}]}\n"

// Two banks, and a raft that is drawn far from both.
static const char BANKS_AND_RAFT[] = "o west\nv -9 0 -3\nv -3 0 -3\nv -3 0 3\nv -9 0 3\nf 4 3 2 1\n"
                                     "o east\nv 3 0 -3\nv 9 0 -3\nv 9 0 3\nv 3 0 3\nf 8 7 6 5\n"
                                     "o raft\nv 20 5 20\nv 22 5 20\nv 22 5 22\nv 20 5 22\nf 12 11 10 9\n";

static void an_npc_takes_the_ferry(void** state) {
    (void)state;
    write_file("banks.obj", BANKS_AND_RAFT);
    static const char* const scenes[] = {
        RIVER FERRY CROSSING,
        RIVER "platforms: {ferry: {boxes: [{center: [0, 0, 0], size: [2, 0.2, 2]}], " TRIP "}}\n" CROSSING,
        "level: {file: banks.obj}\nplatforms: {ferry: {shapes: raft, speed: 2,"
        " stops: [{at: [-2, 0, 0], wait: 2}, {at: [2, 0, 0], wait: 2}]}}\n" CROSSING,
    };
    for (uint32_t i = 0; i < COUNT_OF(scenes); i++) {
        wend_scene* scene = build_scene(scenes[i]);
        assert_null(wend_scene_get_note(scene, 0));
        assert_int_equal(wend_scene_get_shape(scene, 3)->platform, 0);
        assert_true(npc_state(scene, 0).events & WEND_EVENT_LINK_ENTERED);
        assert_true(npc_state(scene, 0).events & WEND_EVENT_TRAPPED);
        play_scene(scene, 20, 0);
        assert_at(npc_position(scene, 0), xyz(5, 0, 0), 1e-3);
        wend_check* check = NULL;
        assert_ok(wend_scene_check(scene, &check, &last_error));
        assert_int_equal(wend_check_get_count(check), 0);
        wend_check_destroy(check);
        wend_scene_destroy(scene);
    }
}

static void a_platform_that_nobody_can_board_gets_a_note(void** state) {
    (void)state;
    wend_scene* scene = build_scene(RIVER "platforms: {ferry: {size: [2, 0.2, 2], stops: [{at: [-2, -0.1, 0]}, "
                                          "{at: [2, -0.1, 0]}]}}");
    assert_true(has_note(scene, ":2:13: no NPC can use platform 'ferry'"));
    wend_scene_destroy(scene);
}

static void the_script_demolishes_and_rebuilds(void** state) {
    (void)state;
    wend_scene* scene = build_scene(PARTED CROSSING "script: [{at: 1, demolish: wall}, {at: 15, rebuild: [wall]}]");
    const wend_level* level = wend_world_get_level(wend_scene_get_world(scene));
    assert_true(npc_state(scene, 0).events & WEND_EVENT_REROUTED);
    play_scene(scene, 11.5, 0);
    assert_at(npc_position(scene, 0), xyz(5, 0, 0), 1e-3);
    assert_near(surface_at(level, 0, 0), 0, 1e-4);
    play_scene(scene, 16, 0);
    assert_near(surface_at(level, 0, 0), 2, 1e-4);
    wend_scene_destroy(scene);

    write_file("banks.obj", BANKS_AND_RAFT);
    scene = build_scene("level: {file: banks.obj}\nscript: [{at: 0, demolish: east}]");
    assert_true(isnan(surface_at(wend_world_get_level(wend_scene_get_world(scene)), 5, 0)));
    wend_scene_destroy(scene);
}

static void an_obstacle_adds_ground_beyond_the_level(void** state) {
    (void)state;
    wend_scene* scene = build_scene(HALL "obstacles: {pier: {center: [28, -0.1, 0], size: [40, 0.2, 2]}}\n"
                                         "routes: {out: {mode: once, stops: [[5, 0, 0], [47, 0, 0]]}}\n"
                                         "npcs: [{name: a, route: out, speed: 10}]");
    play_scene(scene, 5, 0);
    assert_near(npc_position(scene, 0).x, 47, 1e-3);
    wend_scene_destroy(scene);
}

static void a_move_may_carry(void** state) {
    (void)state;
    wend_scene* scene = build_scene(HALL "obstacles: {cart: {center: [4, 0.5, 0], size: [2, 1, 2]}}\n"
                                         "npcs: [{name: a, position: [4, 1, 0]}]\n"
                                         "script: [{at: 1, move: cart, to: [4, 0.5, 3], carry: true}]");
    step_scene(scene, 2);
    assert_at(npc_position(scene, 0), xyz(4, 1, 3), 1e-3);
    wend_scene_destroy(scene);
}

static void mistakes_are_refused_with_their_place(void** state) {
    (void)state;
    write_file("banks.obj", BANKS_AND_RAFT);
    static const Refusal refusals[] = {
        {FERRY, ":1:1: 'platforms' need a 'level'"},
        {RIVER "platforms: {a: {" TRIP "}}", ":2:16: a platform needs one of 'size', 'boxes' and 'shapes'"},
        {RIVER "platforms: {a: {size: [1, 1, 1]}}", "a platform needs 'stops'"},
        {RIVER "platforms: {a: {size: [1, 1, 1], stops: [{at: [0, 0, 0]}]}}", "needs from 2 to 16 stops"},
        {RIVER "platforms: {a: {size: [1, 1, 1], stops: [{at: [0, 0, 0]}, {at: [0, 0, 0]}]}}", ":2:13: platform 'a': "},
        {RIVER "platforms: {a: {shapes: raft, " TRIP "}}", "give the platform 'boxes'"},
        {PARTED "script: [{at: 1, demolish: wal}]", ":2:28: the level has no box, mesh or brush called 'wal'; did you"},
        {PARTED "script: [{at: 1, demolish: []}]", "'demolish' needs the name of a part of the level"},
        {"level: {file: banks.obj}\ndoors: {d: {shapes: raft}}\nscript: [{at: 1, demolish: raft}]",
         "'raft' is already a part of door 'd'"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_takes_the_ferry),
        cmocka_unit_test(a_platform_that_nobody_can_board_gets_a_note),
        cmocka_unit_test(the_script_demolishes_and_rebuilds),
        cmocka_unit_test(an_obstacle_adds_ground_beyond_the_level),
        cmocka_unit_test(a_move_may_carry),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
