// Stops that a change comes near, and orders and shifts that change while an NPC is held up.
#include "support/play.h"

// A shut door closes whole cells, and so a little more ground than it covers.
static void a_stop_just_clear_of_a_shut_door_is_reached(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    Prop* door = add_door(stage, 0, false);
    set_open(stage, door, false);
    const wend_entity npc = enter_at(stage, xyz(-5, 0, 1), draw_mover(scene), 3);
    const wend_vec3 goal = at(scene, -0.05 - scene->body.radius - draw(scene, 0.01, 0.1), 0, draw(scene, -0.5, 0.5));
    send_to(scene, npc, goal);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 3);
    assert_at(position_of(scene, npc), goal, 0.04);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

// The route runs along the wall, so that the stop of one outer lane lies in the doorway.
static void a_lane_whose_stop_a_door_covers_merges(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const double x = draw(scene, -0.85, -0.65);
    const wend_stop stops[] = {stop_at(scene, x, 0, -5), stop_at(scene, x, 0, 0), stop_at(scene, x, 0, 5)};
    wend_route_def def = route_def(scene, WEND_ROUTE_PING_PONG, stops, COUNT_OF(stops));
    def.lane_count = 3;
    wend_entity_def walker = npc_def(scene, make_route_from(scene, &def), FAST_PATH, 3);
    wend_entity npcs[3];
    for (walker.lane = 0; walker.lane < COUNT_OF(npcs); walker.lane++) {
        npcs[walker.lane] = enter_with(stage, walker);
    }
    set_open(stage, door, false);
    play(stage, 8);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_memory_equal(record_of(stage, npcs[i])->arrivals, "01210", 5);
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_BLOCKED), 0);
    }
}

static void a_shift_that_ends_while_an_npc_is_blocked_is_reported(Scene* scene) {
    wend_world_def world = wend_world_def_default();
    world.start_hour = 9 - 6 / HOUR;
    Stage* stage = stage_start_with(scene, add_one_doorway, world);
    Prop* door = add_door(stage, 0, false);
    wend_stop stops[] = {stop_at(scene, -3, 0, 0), stop_at(scene, 3, 0, 0), stop_at(scene, 3, 0, 3)};
    stops[2].hours = (wend_hours){9, 18};
    const wend_entity npc = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops, 3), draw_mover(scene), 3);
    set_open(stage, door, false);
    play(stage, 8);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_BLOCKED);
    set_open(stage, door, true);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 3);
    assert_int_equal(heard(stage, npc, WEND_EVENT_SCHEDULE), 1);
}

// The stage fails the test if the NPC jumps from the old stop to the new.
static void a_new_stop_is_walked_to_after_a_crate_has_landed_behind(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    const wend_entity npc = enter_at(stage, xyz(-6, 0, -5), FAST_PATH, 3);
    send_to(scene, npc, at(scene, 10, 0, -5));
    play(stage, 3.5);
    drop_crate(stage, xyz(-5, 0, -4), xyz(1, 1, 1));
    const wend_vec3 goal = at(scene, 10, 0, draw(scene, -4.5, -3));
    send_to(scene, npc, goal);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 5);
    assert_at(position_of(scene, npc), goal, 0.01);
}

static void a_route_is_not_reversed_through_a_crate_that_has_just_covered_a_stop(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, 4, 0, 0), stop_at(scene, 0, 0, 4)};
    const wend_entity npc = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops, 3), FAST_PATH, 4);
    play(stage, 1);
    Prop* crate = drop_crate(stage, xyz(-4.4, 0, 0), xyz(0.6, 1.5, 2));
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    play(stage, 5);
    assert_memory_equal(record_of(stage, npc)->arrivals, "0021", 4);
    take_away(stage, crate);
    stage_forget(stage);
    play(stage, 5);
    assert_near(record_of(stage, npc)->trail.min.x, -4, 0.07);
}

static void a_click_or_a_stroll_in_a_banned_area_ends_at_its_edge(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    make_area(stage, xyz(0, 0, -6), xyz(10, 0, 6), 1);
    catch_up(stage);
    const wend_filter ban = make_ban(stage, 1);
    const wend_entity npcs[] = {enter_at(stage, xyz(-5, 0, 0), FAST_PATH, 4),
                                enter_at(stage, xyz(-5, 0, 0), FAST_PATH, 4)};
    assert_ok(wend_entity_set_filter(scene->world, npcs[0], ban, &last_error));
    assert_ok(wend_entity_set_filter(scene->world, npcs[1], ban, &last_error));
    const wend_stop stop = stop_at(scene, 2, 0, 0);
    assert_ok(wend_entity_go_near(scene->world, npcs[0], &stop, &last_error));
    wend_wander_def stroll = wend_wander_def_default();
    stroll.center = stop.position;
    stroll.radius = 1;
    assert_ok(wend_entity_wander(scene->world, npcs[1], &stroll, &last_error));
    play(stage, 2);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_ARRIVED), 1);
        assert_at(place_of(stage, npcs[i]), xyz(-0.15, 0, 0), 0.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_stop_just_clear_of_a_shut_door_is_reached, 12),
        trial_test(a_lane_whose_stop_a_door_covers_merges, 6),
        trial_test(a_shift_that_ends_while_an_npc_is_blocked_is_reported, 3),
        trial_test(a_new_stop_is_walked_to_after_a_crate_has_landed_behind, 3),
        trial_test(a_route_is_not_reversed_through_a_crate_that_has_just_covered_a_stop, 3),
        trial_test(a_click_or_a_stroll_in_a_banned_area_ends_at_its_edge, 4),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
