// Pushes, and case W3: stopped on leg 5, pushed behind a wall, and released.
#include "support/play.h"

#define WEST xyz(-8, 0, 0)
#define EAST xyz(8, 0, 0)

static void run_out_the_push(Stage* stage, wend_entity npc) {
    for (int frame = 0; activity_of(stage, npc) == WEND_ACTIVITY_PUSHED; frame++) {
        assert_true(frame < 300);
        stage_step(stage, FRAME);
    }
}

static void add_screen(Scene* scene) {
    add_field(scene);
    add_wall(scene, xyz(-1, 0, 4), xyz(9, 0, 4), 0.2);
}

static void w3_it_plans_its_way_back_to_the_same_leg(Scene* scene) {
    Stage* stage = stage_start(scene, add_screen);
    wend_stop stops[] = {stop_at(scene, 6, 0, -4),  stop_at(scene, 2, 0, -5), stop_at(scene, -2, 0, -4),
                         stop_at(scene, -6, 0, -2), stop_at(scene, -7, 0, 2), stop_at(scene, 7, 0, 2)};
    stops[4].event = "corner";
    const wend_entity npc = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops)), FAST_PATH, 3);
    play_until(stage, npc, WEND_EVENT_NAMED, 7);
    play(stage, draw(scene, 0.7, 1.4));
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    // Friction stops 8 m/s in 4 m, and 10 m/s in 6.25 m.
    push(stage, npc, xyz(0, 0, 8));
    run_out_the_push(stage, npc);
    push(stage, npc, xyz(10, 0, 0));
    run_out_the_push(stage, npc);
    const wend_vec3 rest = place_of(stage, npc);
    assert_between(rest.x, 1, 3.8);
    assert_near(rest.z, 6, 0.15);
    play(stage, 1);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_PAUSED);
    assert_at(place_of(stage, npc), rest, ROUNDING);

    stage_forget(stage);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    assert_int_equal(state_of(scene, npc).stop, 5);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 9);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DEPARTED), 1);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_DEPARTED).stop, 5);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 3);
    assert_string_equal(record_of(stage, npc)->arrivals, "50");
    assert_int_equal(heard(stage, npc, WEND_EVENT_NAMED), 0);
    assert_int_equal(world_info(stage).fast_count, 1);
    assert_int_equal(state_of(scene, npc).flags, FAST_PATH);
}

static void friction_decides_how_far_it_goes(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.friction = (float)draw(scene, 4, 20);
    Stage* stage = stage_start_with(scene, add_field, def);
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), draw_mover(scene), 1);
    // Pushes add up.
    push(stage, npc, xyz(3, 0, 0));
    push(stage, npc, xyz(0, 0, 4));
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_PUSHED);
    run_out_the_push(stage, npc);
    assert_near(seconds_now(scene), 5 / def.friction, 2 * FRAME);
    assert_at(place_of(stage, npc), scaled(xyz(0.6, 0, 0.8), 12.5 / def.friction), 0.06);
}

static void no_push_goes_through_a_wall_or_a_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    set_open(stage, add_door(stage, 0, false), false);
    const wend_entity npc = enter_patroller(stage, xyz(-2, 0, -2), xyz(-2, 0, 2), FAST_PATH, 2);
    play(stage, draw(scene, 0, 2));
    push(stage, npc, xyz(draw(scene, 20, 200), 0, 0));
    stage_step(stage, draw(scene, 0.1, 1));
    assert_between(place_of(stage, npc).x, -0.47, -0.29);
    stage_forget(stage);
    play(stage, 6);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 2);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void pushed_off_a_terrace_it_returns_by_the_stairs_or_says_that_it_cannot(Scene* scene) {
    const bool stairs = scene->seed % 2;
    Stage* stage = stage_start(scene, stairs ? add_terrace_with_stairs : add_terrace);
    const wend_entity npc =
        enter_patroller(stage, xyz(3, TERRACE_HEIGHT, -4), xyz(3, TERRACE_HEIGHT, 2), draw_mover(scene), 3);
    play(stage, 0.5);
    push(stage, npc, xyz(-7, 0, 0));
    run_out_the_push(stage, npc);
    assert_near(place_of(stage, npc).y, 0, 0.05);
    play(stage, 10);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), !stairs);
    assert_near(place_of(stage, npc).y, stairs ? TERRACE_HEIGHT : 0, 0.05);
}

static void an_upward_push_is_a_hop(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 2);
    play(stage, 1);
    push(stage, npc, xyz(0, 5, 0));
    play(stage, 0.5);
    assert_false(state_of(scene, npc).grounded);
    assert_near(place_of(stage, npc).y, 1.27, 0.06);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 9);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void a_push_during_a_wait_repeats_no_event(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, 0, 0, 0), stop_at(scene, 4, 0, 0)};
    stops[1].wait = 4;
    stops[1].event = "rest";
    const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
    const wend_entity npc = enter_on(stage, route, draw_mover(scene), 2);
    play(stage, 3);
    push(stage, npc, yawed(xyz(5, 0, 0), draw(scene, 0, 360)));
    play_until(stage, npc, WEND_EVENT_FINISHED, 10);
    // Nor does one after the end.
    push(stage, npc, yawed(xyz(5, 0, 0), draw(scene, 0, 360)));
    play(stage, 4);
    assert_string_equal(record_of(stage, npc)->arrivals, "012");
    assert_int_equal(heard(stage, npc, WEND_EVENT_NAMED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_FINISHED), 1);
    assert_at(place_of(stage, npc), xyz(4, 0, 0), 0.02);
}

static void a_pushed_chaser_goes_on_chasing(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_at(stage, WEST, draw_mover(scene), 4);
    chase(stage, npc, enter_at(stage, EAST, 0, 0));
    play(stage, 1);
    push(stage, npc, xyz(-4, 0, 6));
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_PUSHED);
    play_until(stage, npc, WEND_EVENT_REACHED, 6);
    assert_true(record_of(stage, npc)->trail.max.z > 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(w3_it_plans_its_way_back_to_the_same_leg, 6),
        trial_test(friction_decides_how_far_it_goes, 4),
        trial_test(no_push_goes_through_a_wall_or_a_door, 6),
        scene_test(pushed_off_a_terrace_it_returns_by_the_stairs_or_says_that_it_cannot),
        trial_test(an_upward_push_is_a_hop, 2),
        trial_test(a_push_during_a_wait_repeats_no_event, 6),
        trial_test(a_pushed_chaser_goes_on_chasing, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
