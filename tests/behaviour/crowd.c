// Many NPCs with one destination: a point, a shut door or a target.
#include "support/jostle.h"

static void send_block(Stage* stage, uint32_t count, wend_vec3 goal) {
    Scene* scene = stage->scene;
    const wend_stop stop = stop_at(scene, goal.x, 0, goal.z);
    const double speed = draw(scene, 2, 3);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / 8;
        const wend_entity npc = enter_at(stage, xyz(-4.0 - row, 0, i % 8 - 3.5), AVOIDER, speed);
        assert_ok(wend_entity_go_to(scene->world, npc, &stop, &last_error));
    }
}

static void a_crowd_fills_the_ground_round_a_point_and_rests(Scene* scene) {
    const bool has_wall = draw_chance(scene, 0.5);
    Stage* stage = stage_start(scene, has_wall ? add_one_doorway : add_field);
    const uint32_t count = (uint32_t)draw(scene, 30, 60);
    const wend_vec3 goal = xyz(7, 0, draw(scene, -2, 2));
    send_block(stage, count, goal);
    play_until_all_finish(stage, has_wall ? 50 : 25);
    play(stage, 5);
    assert_all_at_rest(stage, 2);
    // The bodies would cover a fifth of this disc.
    const double radius = scene->body.radius * sqrt(5.0 * count);
    wend_vec3 sum = {0};
    double nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 offset = minus(place_of(stage, stage->records[i].entity), goal);
        assert_between(length(offset), 0, radius);
        nearest = fmin(nearest, length(offset));
        sum = plus(sum, offset);
    }
    assert_between(nearest, 0, 2 * scene->body.radius);
    assert_between(length(sum) / count, 0, radius / 4);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED) + heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
}

static void a_crowd_rests_where_walls_leave_no_room_for_a_disc(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, add_narrow_corridor);
    send_block(stage, (uint32_t)draw(scene, 10, 30), draw_chance(scene, 0.5) ? xyz(0, 0, 0) : xyz(-3.7, 0, 7.3));
    play_until_all_finish(stage, 40);
    play(stage, 8);
    assert_all_at_rest(stage, 2);
}

static void a_household_waits_at_its_shut_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, draw_chance(scene, 0.5));
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-9, 0, draw(scene, -6, 6)), xyz(4, 0, 0));
    set_open(stage, door, false);
    const uint32_t count = (uint32_t)draw(scene, 3, 10);
    for (uint32_t i = 0; i < count; i++) {
        enter_on(stage, route, draw_mover(scene) | WEND_AVOID, 1.4);
        play(stage, 1.5);
    }
    play(stage, 20);
    double nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const wend_entity npc = stage->records[i].entity;
        assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_BLOCKED);
        assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
        nearest = fmin(nearest, length(place_of(stage, npc)));
    }
    assert_between(nearest, 0, 1);
    assert_all_at_rest(stage, 2);
    set_open(stage, door, true);
    play_until_all_finish(stage, 25);
}

// They stand round one stop when their waits end, and that must not count as a queue for the door.
static void a_household_that_sets_out_together_walks_up_to_the_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    wend_stop stops[] = {stop_at(scene, draw(scene, -8, -3), 0, 0), stop_at(scene, 4, 0, 0)};
    stops[0].wait = 4;
    const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
    set_open(stage, door, false);
    const uint32_t count = (uint32_t)draw(scene, 3, 7);
    for (uint32_t i = 0; i < count; i++) {
        enter_on(stage, route, AVOIDER, 1.4);
    }
    play(stage, 25);
    double nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        assert_between(length(place_of(stage, stage->records[i].entity)), 0, 2.8);
        nearest = fmin(nearest, length(place_of(stage, stage->records[i].entity)));
    }
    assert_between(nearest, 0, 1);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED), count);
}

static void an_npc_waits_behind_whoever_stands_at_a_shut_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-6, 0, 0), xyz(4, 0, 0));
    set_open(stage, door, false);
    enter_at(stage, xyz(draw(scene, -0.8, -0.6), 0, draw(scene, -0.2, 0.2)), draw_chance(scene, 0.5) ? AVOIDER : 0,
             1.4);
    const wend_entity npc = enter_on(stage, route, draw_mover(scene) | WEND_AVOID, 1.4);
    play(stage, 15);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_between(length(place_of(stage, npc)), 0, 1.8);
    assert_all_at_rest(stage, 2);
}

static void a_pack_rests_round_its_target_and_not_in_it(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity target = enter_at(stage, xyz(3, 0, 0), draw_chance(scene, 0.5) ? AVOIDER : 0, 1.4);
    const uint32_t count = (uint32_t)draw(scene, 4, 16);
    const double spread = draw(scene, 0, 1);
    for (uint32_t i = 0; i < count; i++) {
        chase(stage, enter_at(stage, xyz(-1 - 0.7 * i, 0, draw(scene, -spread, spread)), AVOIDER, 3), target);
    }
    assert_int_equal(play_jostling(stage, 20).overlaps, 0);
    assert_all_at_rest(stage, 2);
    assert_at(place_of(stage, target), xyz(3, 0, 0), 0.02);
    assert_true(heard_from_all(stage, WEND_EVENT_REACHED) >= 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_crowd_fills_the_ground_round_a_point_and_rests, 4),
        trial_test(a_crowd_rests_where_walls_leave_no_room_for_a_disc, 3),
        trial_test(a_household_waits_at_its_shut_door, 4),
        trial_test(a_household_that_sets_out_together_walks_up_to_the_door, 3),
        trial_test(an_npc_waits_behind_whoever_stands_at_a_shut_door, 4),
        trial_test(a_pack_rests_round_its_target_and_not_in_it, 4),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
