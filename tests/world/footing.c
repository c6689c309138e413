// What the mover stands on, slides down and is held by. The runner judges every step.
#include "support/npcs.h"
#include "support/props.h"
#include "support/random_level.h"
#include "support/runner.h"
#include "support/stance.h"

#define JUMP 5.0 // metres a second, which reaches 1.27 m

static Runner start_at(Scene* scene, double x, double y, double z) {
    return runner_start(scene->level, scene->body, at(scene, x, y, z));
}

// Holds the stick, and returns the player's place in the scene. It jumps whenever it can if `stick.y` is set.
static wend_vec3 hold(Scene* scene, Runner* runner, wend_vec3 stick, double seconds) {
    const double frame = 1.0 / (30U << random_below(&scene->seed, 4));
    for (long left = lround(seconds / frame); left > 0; left--) {
        runner_step(runner, toward(scene, stick.x, stick.y, stick.z), frame);
    }
    return in_scene(scene, runner->state.position);
}

static wend_vec3 rest(Scene* scene, Runner* runner) {
    const wend_vec3 feet = hold(scene, runner, xyz(0, 0, 0), 3);
    assert_true(runner->state.grounded);
    return feet;
}

static void a_seam_in_a_wall_is_no_foothold(Scene* scene) {
    add_floor(scene, 8, 8);
    const double course = draw(scene, 0.1, 0.9);
    for (int i = 0; i * course < 5; i++) {
        add_block(scene, xyz(0, i * course, -8), xyz(1, (i + 1) * course, 8));
    }
    scene_build(scene);
    Runner runner = start_at(scene, -1, 0, 0);
    hold(scene, &runner, xyz(3, JUMP, draw(scene, -1, 1)), 4);
    assert_near(rest(scene, &runner).y, 0, 0.002);
    runner_end(&runner);
}

static void a_jump_gets_onto_what_it_reaches_and_no_higher(Scene* scene) {
    const double low = draw(scene, 0.5, 1.25);
    add_floor(scene, 8, 8);
    add_block(scene, xyz(0, 0, -4), xyz(8, low, -1));
    add_block(scene, xyz(0, 0, 1), xyz(8, draw(scene, 1.29, 1.7), 4));
    scene_build(scene);
    for (int side = -1; side <= 1; side += 2) {
        Runner runner = start_at(scene, -0.5, 0, 2.5 * side);
        hold(scene, &runner, xyz(2, JUMP, 0), 2);
        assert_near(rest(scene, &runner).y, side < 0 ? low : 0, 0.002);
        runner_end(&runner);
    }
}

// Two faces that meet along Z, from -8 to 8. The crease is at the height `fall * z`.
static void add_crease(Scene* scene, double left_degrees, double right_degrees, double fall) {
    const double degrees[] = {left_degrees, right_degrees};
    for (int side = 0; side < 2; side++) {
        const double x = (2 * side - 1) * 4 / tan(degrees[side] * DEGREE);
        add_quad(scene, xyz(0, -8 * fall, -8), xyz(0, 8 * fall, 8), xyz(x, 4 + 8 * fall, 8), xyz(x, 4 - 8 * fall, -8));
    }
}

static void a_gentle_crease_is_stood_in_and_walked_along(Scene* scene) {
    const double fall = draw_chance(scene, 0.3) ? 0 : draw(scene, 0, 0.6);
    add_crease(scene, draw(scene, 48, 80), draw(scene, 48, 80), fall);
    scene_build(scene);
    Runner runner = start_at(scene, draw(scene, -0.3, 0.3), 4, 0);
    const wend_vec3 held = rest(scene, &runner);
    assert_between(held.y - fall * held.z, -0.002, 1.3);
    for (int way = -1; way <= 1; way += 2) {
        const wend_vec3 from = in_scene(scene, runner.state.position);
        assert_near(hold(scene, &runner, xyz(0, 0, 2 * way), 1).z, from.z + 2 * way, 0.1);
        assert_true(runner.state.grounded);
    }
    assert_between(hold(scene, &runner, xyz(0, JUMP, 0), 0.5).y - held.y, 1.1, 1.4);
    runner_end(&runner);
}

static void a_steep_crease_is_slid_down(Scene* scene) {
    const double fall = draw(scene, 1.1, 2);
    add_crease(scene, draw(scene, 30, 70), draw(scene, 30, 70), fall);
    add_block(scene, xyz(-9, -4, -20), xyz(9, -3, 0));
    scene_build(scene);
    Runner runner = start_at(scene, draw(scene, -0.3, 0.3), 4, 0);
    assert_near(rest(scene, &runner).y, -3, scene->body.ground_tolerance);
    runner_end(&runner);
}

static void an_npc_that_is_pushed_into_a_ditch_stands_in_it_and_says_so(Scene* scene) {
    const double half = draw(scene, 0.7, 1.1);
    for (int side = -1; side <= 1; side += 2) {
        const double x = side * half;
        add_quad(scene, xyz(0, 0, -8), xyz(0, 0, 8), xyz(x, 1.2, 8), xyz(x, 1.2, -8));
        add_quad(scene, xyz(8 * side, 1.2, -8), xyz(8 * side, 1.2, 8), xyz(x, 1.2, 8), xyz(x, 1.2, -8));
    }
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -2, 1.2, -5), stop_at(scene, -2, 1.2, 5)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), FAST_PATH, 1.4);
    run(scene, 2, NULL);
    assert_ok(wend_entity_push(scene->world, npc, toward(scene, 5.3, 0, 0), &last_error));
    EventLog log = {0};
    run(scene, 8, &log);
    const wend_vec3 feet = position_of(scene, npc);
    assert_near(in_scene(scene, feet).y, 0, 0.01);
    assert_true(state_of(scene, npc).grounded);
    run(scene, 8, &log);
    assert_at(position_of(scene, npc), feet, 0.002);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 1);
}

static void feet_stop_at_the_foot_of_a_steep_face_and_cross_a_bevel(Scene* scene) {
    const double run = 1 / tan(draw(scene, 50, 75) * DEGREE); // for each metre of height
    const double kerb = draw(scene, 0.1, 0.35);
    add_quad(scene, xyz(-2, 0, -4), xyz(-2, 0, 4), xyz(0, 0, 4), xyz(0, 0, -4));
    add_quad(scene, xyz(0, 0, -4), xyz(0, 0, 4), xyz(3 * run, 3, 4), xyz(3 * run, 3, -4));
    add_quad(scene, xyz(-2, 0, -4), xyz(-2, 0, 4), xyz(-2 - kerb * run, kerb, 4), xyz(-2 - kerb * run, kerb, -4));
    add_quad(scene, xyz(-9, kerb, -4), xyz(-9, kerb, 4), xyz(-2 - kerb * run, kerb, 4), xyz(-2 - kerb * run, kerb, -4));
    scene_build(scene);
    Runner runner = start_at(scene, -1, 0, 0);
    const wend_vec3 foot = hold(scene, &runner, xyz(2, 0, 0), 1);
    assert_between(foot.x, -0.14, foot.y * run + 0.002);
    assert_at(hold(scene, &runner, xyz(-2, 0, 0), 2), xyz(foot.x - 4, kerb, 0), 0.01);
    runner_end(&runner);
}

// The capsule comes down on the crate's edge while the feet are over the ramp, and meets the beam before they do.
static void a_crate_and_a_beam_never_hold_the_feet_off_a_ramp(Scene* scene) {
    const double gradient = draw(scene, 0.3, 0.9);
    add_floor(scene, 12, 12);
    add_ramp(scene, xyz(-6, 0, 0), 12, 12 * gradient, 12);
    add_turned_box(scene, xyz(0, 6 * gradient, 0), xyz(1, draw(scene, 0.6, 1.4), 1), draw(scene, 0, 90));
    add_block(scene, xyz(1, 7.5 * gradient + 1.8, -6), xyz(4, 7.5 * gradient + 2, 6));
    scene_build(scene);
    for (int i = 0; i < 6; i++) {
        Runner runner = start_at(scene, -1.5, 4.5 * gradient, draw(scene, -1, 1));
        hold(scene, &runner, xyz(2, i % 2 * 3, 0), 2.5);
        hold(scene, &runner, xyz(-2, 0, draw(scene, -0.5, 0.5)), 1);
        rest(scene, &runner);
        assert_int_equal(runner.held_steps, 0);
        runner_end(&runner);
    }
}

// The capsule meets the step while the feet are still further down the ramp.
static void a_full_step_is_climbed_from_a_ramp(Scene* scene) {
    const double rise = 3 * draw(scene, 0.2, 0.5);
    const double top = rise + draw(scene, 0.37, 0.4);
    add_floor(scene, 8, 8);
    add_ramp(scene, xyz(-3, 0, 0), 6, 2 * rise, 4);
    add_block(scene, xyz(0, 0, -2), xyz(3, top, 2));
    scene_build(scene);
    Runner runner = start_at(scene, -1.5, rise / 2, 0);
    assert_at(hold(scene, &runner, xyz(1.7, 0, 0), 1), xyz(0.2, top, 0), 0.05);
    runner_end(&runner);
}

static void a_player_keeps_the_rules_on_random_levels(Scene* scene) {
    add_random_level(scene);
    scene_bake(scene);
    for (int i = 0; i < 4; i++) {
        wend_place from;
        wend_place to;
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &from));
        assert_true(wend_navgrid_random_reachable(scene->navgrid, from.position, &scene->seed, &to));
        const wend_path path = scene_path(scene, from.position, to.position);
        Runner runner = runner_start(scene->level, scene->body, from.position);
        runner_follow(&runner, &path, draw(scene, 5, 25) * scene->body.radius, FRAME);
        runner_play(&runner, &scene->seed, 500);
        runner_end(&runner);
    }
}

// The capsule meets the corner of the second tread, with the first beside it and a seam of the ground nearer.
static void a_player_cuts_the_corner_of_a_flight_as_a_path_does(Scene* scene) {
    in_trials(scene, a_player_keeps_the_rules_on_random_levels, 67);
}

// The seam is within a step below the feet, and the ground beneath them is not.
static void feet_that_are_put_over_a_hillside_do_not_stand_on_its_seam(Scene* scene) {
    const double gradient = draw(scene, 0.5, 0.9);
    for (int x = -4; x <= 0; x += 4) {
        const double low = x * gradient;
        const double high = (x + 4) * gradient;
        add_quad(scene, xyz(x, low, -4), xyz(x, low, 4), xyz(x + 4, high, 4), xyz(x + 4, high, -4));
    }
    scene_build(scene);
    Runner runner = start_at(scene, -0.25, draw(scene, 0.3, 0.39), 0);
    assert_at(rest(scene, &runner), xyz(-0.25, -0.25 * gradient, 0), 0.002);
    runner_end(&runner);
}

static void a_step_of_no_time_does_not_end_a_jump(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_build(scene);
    Runner runner = start_at(scene, 0, 0, 0);
    runner_step(&runner, xyz(0, JUMP, 0), 0);
    assert_near(hold(scene, &runner, xyz(0, 0, 0), 0.5).y, 1.27, 0.05);
    runner_end(&runner);
}

// The rail touches only the capsule, far above the feet.
static void a_body_falls_when_a_side_of_its_crease_is_taken_away(Scene* scene) {
    const double gap = draw(scene, 0.575, 0.585);
    add_floor(scene, 8, 8);
    add_block(scene, xyz(-3, 0, -4), xyz(0, 5, 4));
    scene_start(scene);
    Prop rail = {.foot = xyz(gap, 1.98, 0), .size = xyz(0, 0.02, 4), .form = PROP_PANEL, .solid = true};
    assert_ok(prop_make_crate(scene, &rail));
    const wend_entity player = spawn_free(scene, 0, at(scene, 0.31, 3, 0), xyz(0, 0, 0));
    run(scene, 2, NULL);
    assert_true(state_of(scene, player).grounded);
    assert_between(in_scene(scene, position_of(scene, player)).y, 1.3, 1.6);
    assert_ok(prop_destroy(scene, &rail));
    run(scene, 2, NULL);
    assert_near(in_scene(scene, position_of(scene, player)).y, 0, 0.002);
}

// A shelf runs on under the foot of a steep rock, and ends there. The rock goes on down to the floor, and is hollow or
// solid. A roof may leave no room to come out on top of it.
static void a_jump_from_under_the_foot_of_a_rock_never_ends_in_the_level(Scene* scene) {
    const double run = 1 / tan(draw(scene, 47, 58) * DEGREE); // for each metre of height
    const wend_vec3 rock[] = {xyz(-2 * run, 0, -9), xyz(-2 * run, 0, 9), xyz(3 * run, 5, 9),
                              xyz(3 * run, 5, -9),  xyz(3 * run, 0, 9),  xyz(3 * run, 0, -9)};
    add_floor(scene, 30, 30);
    if (draw_chance(scene, 0.5)) {
        add_quad(scene, rock[0], rock[1], rock[2], rock[3]);
    } else {
        add_convex(scene, rock, COUNT_OF(rock));
    }
    const double end = draw(scene, 0.1, 1);
    add_quad(scene, xyz(-3, 2, -0.5), xyz(-3, 2, 0.5), xyz(end, 2, 0.5), xyz(end, 2, -0.5));
    if (draw_chance(scene, 0.4)) {
        add_block(scene, xyz(-3, draw(scene, 3.81, 4.1), -2), xyz(3, 4.5, 2));
    }
    scene_build(scene);
    for (int i = 0; i < 6; i++) {
        Runner runner = start_at(scene, -0.5, 2, 0);
        hold(scene, &runner, xyz(2, 0, 0), 0.6);
        assert_true(stance_is_covered((Stance){scene->level, scene->body, runner.state.position}));
        hold(scene, &runner, xyz(draw(scene, 0, 4), i * draw(scene, 0, 1), draw(scene, -3, 3)), 1);
        const wend_vec3 feet = rest(scene, &runner);
        const bool is_on_shelf = fabsf(feet.y - 2) < 0.01 && fabsf(feet.z) < 0.81;
        assert_true(is_on_shelf || feet.y > 2 + feet.x / run - scene->body.step);
        assert_true(feet.y > -0.002);
        runner_end(&runner);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_seam_in_a_wall_is_no_foothold, 10),
        trial_test(a_jump_gets_onto_what_it_reaches_and_no_higher, 10),
        trial_test(a_gentle_crease_is_stood_in_and_walked_along, 10),
        trial_test(a_steep_crease_is_slid_down, 10),
        trial_test(an_npc_that_is_pushed_into_a_ditch_stands_in_it_and_says_so, 6),
        trial_test(feet_stop_at_the_foot_of_a_steep_face_and_cross_a_bevel, 10),
        trial_test(a_crate_and_a_beam_never_hold_the_feet_off_a_ramp, 10),
        trial_test(a_full_step_is_climbed_from_a_ramp, 10),
        trial_test(a_player_keeps_the_rules_on_random_levels, 20),
        trial_test(a_player_cuts_the_corner_of_a_flight_as_a_path_does, 1),
        trial_test(feet_that_are_put_over_a_hillside_do_not_stand_on_its_seam, 4),
        trial_test(a_step_of_no_time_does_not_end_a_jump, 1),
        trial_test(a_body_falls_when_a_side_of_its_crease_is_taken_away, 4),
        trial_test(a_jump_from_under_the_foot_of_a_rock_never_ends_in_the_level, 10),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
