// Pursuers that are off the navgrid: they get back onto it, or say that they cannot.
#include "support/play.h"

// A pit that is too narrow for the navgrid, at the origin, and a kerb as narrow, at x = 5.
static void add_pit_and_kerb(Scene* scene) {
    add_block(scene, xyz(-9, -3, -9), xyz(9, -1.2, 9));
    for (int side = -1; side <= 1; side += 2) {
        add_turned_box(scene, xyz(side * 4.68, -0.6, 0), xyz(8.72, 1.2, 18), 0);
        add_turned_box(scene, xyz(0, -0.6, side * 4.68), xyz(18, 1.2, 8.72), 0);
    }
    add_block(scene, xyz(4.9, 0, -4), xyz(5.1, 0.45, 4));
}

static void follow(Stage* stage, wend_entity npc, wend_entity leader) {
    wend_follow_def def = wend_follow_def_default();
    def.leader = leader;
    assert_ok(wend_entity_follow(stage->scene->world, npc, &def, &last_error));
}

static void a_pursuer_in_a_pit_says_once_that_it_is_blocked(Scene* scene) {
    void (*const orders[])(Stage*, wend_entity, wend_entity) = {chase, flee, follow};
    Stage* stage = stage_start(scene, add_pit_and_kerb);
    const wend_entity target = enter_at(stage, xyz(-6, 0, 0), 0, 0);
    for (uint32_t i = 0; i < COUNT_OF(orders); i++) {
        const wend_entity npc = enter_at(stage, xyz(0, -1.2, 0), FAST_PATH, 3);
        orders[i](stage, npc, target);
        play(stage, 4);
        assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
        assert_ok(wend_entity_teleport(scene->world, npc, at(scene, -2, 0, 0), &last_error));
        stage_allow_jumps(stage);
        play(stage, 1);
        assert_true(distance(place_of(stage, npc), xyz(-2, 0, 0)) > 2);
    }
}

static void a_chaser_in_a_pit_reaches_a_target_in_range_and_gives_up_on_one_that_leaves(Scene* scene) {
    Stage* stage = stage_start(scene, add_pit_and_kerb);
    const wend_entity npc = enter_at(stage, xyz(0, -1.2, 0), FAST_PATH, 3);
    wend_chase_def def = wend_chase_def_default();
    def.target = enter_at(stage, xyz(-1, 0, 0), 0, 0);
    def.distance = 2;
    def.give_up = 5;
    assert_ok(wend_entity_chase(scene->world, npc, &def, &last_error));
    play_until(stage, npc, WEND_EVENT_REACHED, 2);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    set_velocity(stage, def.target, xyz(-3, 0, 0));
    play_until(stage, npc, WEND_EVENT_LOST, 2);
}

static void a_chaser_steps_down_from_a_kerb(Scene* scene) {
    Stage* stage = stage_start(scene, add_pit_and_kerb);
    const wend_entity npc = enter_at(stage, xyz(draw(scene, 4.91, 5.09), 0.45, 0), FAST_PATH, draw(scene, 1, 4));
    chase(stage, npc, enter_at(stage, xyz(5, 0, 7), 0, 0));
    play_until(stage, npc, WEND_EVENT_REACHED, 12);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_pursuer_in_a_pit_says_once_that_it_is_blocked, 2),
        trial_test(a_chaser_in_a_pit_reaches_a_target_in_range_and_gives_up_on_one_that_leaves, 2),
        trial_test(a_chaser_steps_down_from_a_kerb, 8),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
