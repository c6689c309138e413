// What an animator reads: facings and looks, the distance walked, a sprite's direction, and positions between steps.
#include "support/play.h"

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

static double degrees_off(const Stage* stage, wend_entity npc, wend_vec3 way) {
    return degrees_between(state_of(stage->scene, npc).facing, toward(stage->scene, way.x, 0, way.z));
}

static void a_facing_is_given_and_set(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_entity_def def = npc_def(scene, (wend_route){0}, draw_mover(scene), 1);
    def.position = at(scene, 0, 0, 0);
    def.facing = toward(scene, -3, 1, 0);
    wend_gait_def slow = wend_gait_def_default();
    slow.turn_rate = 90;
    def.gait = make_gait(stage, slow);
    const wend_entity npc = enter_with(stage, def);
    play(stage, 0.5);
    assert_near(degrees_off(stage, npc, xyz(-1, 0, 0)), 0, 0.05);

    assert_ok(wend_entity_set_facing(scene->world, npc, toward(scene, 0, 0, 1), false, &last_error));
    play(stage, 0.5);
    assert_between(degrees_off(stage, npc, xyz(0, 0, 1)), 44, 70);
    play(stage, 3);
    assert_near(degrees_off(stage, npc, xyz(0, 0, 1)), 0, 0.05);
    assert_between(record_of(stage, npc)->motion.turn_rate, 30, 92);

    assert_ok(wend_entity_set_facing(scene->world, npc, toward(scene, 0, 0, -1), true, &last_error));
    assert_near(degrees_off(stage, npc, xyz(0, 0, -1)), 0, 0.05);
    assert_invalid(wend_entity_set_facing(scene->world, npc, xyz(0, 1, 0), true, &last_error));
}

static void a_look_follows_its_target_until_it_is_released(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity guard = enter_patroller(stage, WEST, EAST, FAST_PATH, 1);
    const wend_entity player = enter_at(stage, xyz(0, 0, 4), 0, 0);
    set_velocity(stage, player, xyz(-0.5, 0, 0));
    assert_ok(wend_entity_look_at(scene->world, guard, player, &last_error));
    play(stage, 1);
    for (uint32_t i = 0; i < 6; i++) {
        play(stage, 1);
        assert_between(degrees_off(stage, guard, minus(place_of(stage, player), place_of(stage, guard))), 0, 3);
        wend_vec3 facings[2];
        assert_int_equal(wend_world_read_facings(scene->world, 0, 2, facings), 2);
        assert_at(facings[0], state_of(scene, guard).facing, 1e-4);
    }
    assert_int_equal(world_info(stage).fast_count, 1);
    if (draw_chance(scene, 0.5)) {
        assert_ok(wend_entity_look_away(scene->world, guard, &last_error));
    } else {
        assert_ok(wend_entity_destroy(scene->world, player, &last_error));
    }
    stage_step(stage, FRAME);
    assert_true(degrees_off(stage, guard, xyz(1, 0, 0)) > 45);
    play(stage, 1);
    assert_near(degrees_off(stage, guard, xyz(1, 0, 0)), 0, 0.05);
}

static void a_pause_a_look_and_a_resume_make_a_conversation(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = with_gait(stage, enter_patroller(stage, WEST, EAST, draw_mover(scene), 1.4));
    play(stage, 3);
    stage_forget(stage);
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    play(stage, 1);
    const wend_vec3 here = place_of(stage, npc);
    assert_ok(wend_entity_look_at_point(scene->world, npc, at(scene, here.x - 1, 1.6, 1), &last_error));
    play(stage, 2);
    assert_near(degrees_off(stage, npc, xyz(-1, 0, 1)), 0, 1);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    play(stage, 3);
    assert_near(degrees_off(stage, npc, xyz(1, 0, 0)), 0, 1);
    assert_smooth(stage, npc);
}

static void the_odometer_counts_what_is_walked(Scene* scene) {
    Stage* stage = stage_start(scene, add_village);
    const wend_route route = make_village_route(scene);
    const wend_entity npcs[] = {enter_on(stage, route, FAST_PATH | WEND_ODOMETER, 2),
                                with_gait(stage, enter_on(stage, route, FAST_PATH | WEND_ODOMETER, 2)),
                                enter_at(stage, xyz(-9, 0, -4), WEND_ODOMETER, 0)};
    const wend_entity uncounted = enter_on(stage, route, FAST_PATH, 2);
    set_velocity(stage, npcs[2], xyz(1, 0, 0));
    play(stage, 5);
    assert_ok(wend_entity_pause(scene->world, npcs[0], &last_error));
    play(stage, 1);
    assert_ok(wend_entity_resume(scene->world, npcs[0], &last_error));
    play(stage, 9);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_near(wend_entity_get_distance(scene->world, npcs[i]), record_of(stage, npcs[i])->motion.walked, 0.1);
    }
    assert_near(wend_entity_get_distance(scene->world, uncounted), 0, 0);
    const double before = wend_entity_get_distance(scene->world, npcs[0]);
    assert_ok(wend_entity_teleport(scene->world, npcs[0], at(scene, 9, 0, 0), &last_error));
    assert_near(wend_entity_get_distance(scene->world, npcs[0]), before, 1e-4);
    wend_entity entities[4];
    double distances[4];
    assert_int_equal(wend_world_read_entities(scene->world, 0, 4, entities), 4);
    assert_int_equal(wend_world_read_distances(scene->world, 0, 4, distances), 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_near(distances[i], wend_entity_get_distance(scene->world, entities[i]), 0);
    }
}

static void a_sprite_advances_by_distance(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_frame frames[] = {
        {.image = 0, .duration = 0.5F}, {.image = 1, .duration = 0.5F}, {.image = 2, .duration = 0.5F}};
    wend_animation_def stride = wend_animation_def_default();
    stride.frames = frames;
    stride.frame_count = COUNT_OF(frames);
    stride.by_distance = true;
    wend_entity_def def =
        npc_def(scene, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST), FAST_PATH | WEND_SPRITE, draw(scene, 0.5, 3));
    assert_ok(wend_animation_create(scene->world, &stride, &def.animation, &last_error));
    def.gait = make_gait(stage, wend_gait_def_default());
    const wend_entity npc = enter_with(stage, def);
    for (uint32_t i = 0; i < 200; i++) {
        stage_step(stage, FRAME);
        const double strides = (place_of(stage, npc).x + 6) / 0.5;
        if (fabs(strides - round(strides)) > 0.01) {
            assert_int_equal(state_of(scene, npc).frame, (uint32_t)strides % 3);
        }
    }
}

static void a_camera_sees_the_right_side_of_a_sprite(Scene* scene) {
    // The camera looks along -Z, so the screen's right is +X.
    const wend_vec3 to_camera = toward(scene, 0, 2, 5);
    const wend_vec3 facings[] = {xyz(0, 0, 1), xyz(1, 0, 0), xyz(0, 0, -1), xyz(-1, 0, 0)};
    for (uint32_t i = 0; i < 4; i++) {
        const wend_vec3 facing = yawed(facings[i], scene->pose.yaw + draw(scene, -20, 20));
        assert_int_equal(wend_sprite_direction(facing, to_camera, 4), i);
        assert_int_equal(wend_sprite_direction(facing, to_camera, 8), 2 * i);
    }
    Stage* stage = stage_start(scene, add_field);
    enter_patroller(stage, WEST, EAST, FAST_PATH, 1);
    play(stage, 6);
    uint32_t direction = 0;
    assert_int_equal(wend_world_read_directions(scene->world, at(scene, 0, 2, -5), 8, 0, 1, &direction), 1);
    assert_int_equal(direction, 6);
}

static void positions_are_read_within_the_last_step(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.interpolate = true;
    Stage* stage = stage_start_with(scene, add_field, def);
    enter_patroller(stage, WEST, EAST, FAST_PATH, 2);
    enter_patroller(stage, WEST, EAST, WEND_WAYPOINTS, 2);
    set_velocity(stage, enter_at(stage, WEST, 0, 0), xyz(2, 0, 0));
    play(stage, 1);
    stage_step(stage, 0.1);
    const double times[] = {0.2, 1, 1.025, 1.1, 7};
    for (uint32_t i = 0; i < COUNT_OF(times); i++) {
        wend_vec3 read[3];
        assert_int_equal(wend_world_read_positions_at(scene->world, wend_ticks_from_seconds(times[i]), 0, 3, read), 3);
        for (uint32_t k = 0; k < 3; k++) {
            assert_at(read[k], at(scene, -6 + 2 * fmin(fmax(times[i], 1), 1.1), 0, 0), 0.002);
        }
    }
}

static void the_user_value_goal_wait_and_route_are_read_back(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_stop stops[] = {stop_at(scene, -2, 0, 0), stop_at(scene, 2, 0, 0)};
    stops[1].wait = 5;
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, 2);
    def.name = "beat";
    const wend_route route = make_route_from(scene, &def);
    const wend_entity npc = enter_on(stage, route, draw_mover(scene), 2);
    assert_int_equal(wend_world_find_route(scene->world, "beat").id, route.id);
    assert_int_equal(wend_world_find_route(scene->world, "bea").id, 0);
    assert_ok(wend_entity_set_user(scene->world, npc, 77, &last_error));
    assert_int_equal(wend_entity_get_user(scene->world, npc), 77);
    play(stage, 1);
    assert_at(state_of(scene, npc).goal, at(scene, 2, 0, 0), 0.002);
    assert_near(state_of(scene, npc).wait, 0, 0);
    play(stage, 2);
    assert_near(state_of(scene, npc).wait, 4, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_facing_is_given_and_set, 3),
        trial_test(a_look_follows_its_target_until_it_is_released, 4),
        trial_test(a_pause_a_look_and_a_resume_make_a_conversation, 3),
        trial_test(the_odometer_counts_what_is_walked, 2),
        trial_test(a_sprite_advances_by_distance, 2),
        trial_test(a_camera_sees_the_right_side_of_a_sprite, 3),
        trial_test(positions_are_read_within_the_last_step, 2),
        trial_test(the_user_value_goal_wait_and_route_are_read_back, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
