// NPCs that take a lift or a ferry on their way.
#include <stdlib.h>

#include "support/play.h"
#include "support/routines.h"

// The lift stands in a pit beside the terrace, flush with the floor at its first stop.
static void add_lift_hall(Scene* scene) {
    add_block(scene, xyz(-12, -1, -8), xyz(-1, 0, 8));
    add_block(scene, xyz(2, -1, -8), xyz(12, 4, 8));
}

static void add_river(Scene* scene) {
    add_block(scene, xyz(-12, -1, -8), xyz(-6, 0, 8));
    add_block(scene, xyz(6, -1, -8), xyz(12, 0, 8));
}

static Prop* add_lift(Stage* stage) {
    return add_platform(stage, 2.9, (wend_vec3[]){xyz(0.5, 0, 0), xyz(0.5, 4, 0)}, 2, 2, 3);
}

static Prop* add_ferry(Stage* stage) {
    return add_platform(stage, 2.9, (wend_vec3[]){xyz(-4.5, 0, 0), xyz(4.5, 0, 0)}, 2, 3, 3);
}

static wend_platform_info info_of(const Stage* stage, const Prop* platform) {
    wend_platform_info info;
    assert_ok(wend_platform_get_info(stage->scene->world, platform->platform, &info, &last_error));
    return info;
}

// Plays, and requires that an NPC on the link is on the deck whenever that moves. Returns the seconds of that.
static double ride(Stage* stage, const Prop* platform, const wend_entity* npcs, uint32_t count, double seconds) {
    double ridden = 0;
    for (int frame = 0; frame < seconds / FRAME; frame++) {
        stage_step(stage, FRAME);
        for (uint32_t i = 0; i < count && info_of(stage, platform).wait == 0; i++) {
            const wend_vec3 feet = minus(place_of(stage, npcs[i]), platform->foot);
            if (fabsf(feet.x) < 1.45F && fabsf(feet.z) < 1.45F && state_of(stage->scene, npcs[i]).link.id != 0) {
                assert_near(feet.y, 0.2, 0.01);
                ridden += FRAME;
            }
        }
    }
    return ridden;
}

static void a_platform_keeps_to_its_timetable(Scene* scene) {
    Stage* stage = stage_start(scene, add_lift_hall);
    const Prop* lift = add_lift(stage);
    catch_up(stage);
    assert_int_equal(wend_world_find_platform(scene->world, "lift").id, lift->platform.id);
    assert_near(info_of(stage, lift).period, 10, 1e-4);
    assert_int_equal(info_of(stage, lift).served_stops, 3);
    const uint64_t rebaked = world_info(stage).rebaked_count;
    const double heights[] = {0, 0, 0, 2, 4, 4, 4, 4, 2, 0};
    for (uint32_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        stage_step(stage, 1);
        assert_near(lift->foot.y + 0.2, heights[i % COUNT_OF(heights)], 1e-3);
    }
    assert_int_equal(world_info(stage).rebaked_count, rebaked);
}

static void an_npc_waits_boards_rides_and_gets_off(Scene* scene) {
    const bool is_ferry = draw_chance(scene, 0.5);
    Stage* stage = stage_start(scene, is_ferry ? add_river : add_lift_hall);
    const Prop* platform = is_ferry ? add_ferry(stage) : add_lift(stage);
    const wend_vec3 goal = xyz(9, is_ferry ? 0 : 4, 3);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-9, 0, draw(scene, -6, 6)), goal);
    const wend_entity npc = enter_on(stage, route, draw_mover(scene), draw(scene, 1, 3));
    if (draw_chance(scene, 0.4)) {
        with_gait(stage, npc);
    }
    assert_near(ride(stage, platform, &npc, 1, 40), is_ferry ? 3 : 2, 0.1);
    assert_at(place_of(stage, npc), goal, 0.05);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 1);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_LINK_LEFT).platform.id, platform->platform.id);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED) + heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

static void riders_have_places_of_their_own(Scene* scene) {
    Stage* stage = stage_start(scene, add_lift_hall);
    const Prop* lift = add_lift(stage);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-8, 0, 0), xyz(8, 4, 0));
    wend_entity npcs[5];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        npcs[i] = enter_on(stage, route, draw_mover(scene), 1.4);
    }
    ride(stage, lift, npcs, COUNT_OF(npcs), 14);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_near(place_of(stage, npcs[i]).y, 2, 0.05);
        for (uint32_t k = 0; k < i; k++) {
            assert_true(gap_between(stage, npcs[i], npcs[k]) >= 2 * scene->body.radius - 0.01);
        }
    }
}

// A door over the river that reaches to within 0.6 m of the ferry's middle line.
static Prop* add_boom(Stage* stage, bool shut) {
    Prop* door = &stage->props[STAGE_PROPS - 1];
    *door = (Prop){.foot = xyz(1, 0.5, 1.6), .size = xyz(0.2, 2, 2), .solid = shut};
    assert_ok(prop_make_door(stage->scene, door));
    stage_notice_props(stage);
    return door;
}

// The door is shut all along, shuts during the ride, or is made during the ride.
static void no_rider_is_carried_through_a_door(Scene* scene, uint32_t kind) {
    Stage* stage = stage_start(scene, add_river);
    add_ferry(stage);
    Prop* door = kind < 2 ? add_boom(stage, kind == 0) : NULL;
    stage->haste = kind < 2 ? 0 : 6; // the deck carries a rider whose ride has ended
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-8, 0, 0), xyz(8, 0, 0));
    wend_entity npcs[12];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        npcs[i] = enter_on(stage, route, draw_mover(scene), 2);
    }
    for (int frame = 0; place_of(stage, npcs[0]).x < -3.5; frame++) {
        assert_true(frame < 2000);
        stage_step(stage, FRAME);
    }
    if (kind > 0) {
        set_open(stage, door != NULL ? door : add_boom(stage, false), false);
    }
    play(stage, 8);
    uint32_t across = 0;
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        across += heard(stage, npcs[i], WEND_EVENT_FINISHED) == 1 && heard(stage, npcs[i], WEND_EVENT_DISPLACED) == 0;
    }
    assert_in_range(across, kind < 2 ? COUNT_OF(npcs) : 1, COUNT_OF(npcs));
}

static void riders_keep_clear_of_a_shut_door(Scene* scene) {
    no_rider_is_carried_through_a_door(scene, 0);
}

static void riders_keep_clear_of_a_door_that_may_shut(Scene* scene) {
    no_rider_is_carried_through_a_door(scene, 1);
}

static void a_new_door_ends_the_ride_of_those_that_it_bars(Scene* scene) {
    no_rider_is_carried_through_a_door(scene, 2);
}

static void avoiding_npcs_all_get_across(Scene* scene) {
    Stage* stage = stage_start(scene, add_river);
    const Prop* ferry = add_ferry(stage);
    wend_entity npcs[6];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const double side = i % 2 ? 10 : -10;
        const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(side, 0, i - 3.0), xyz(-side, 0, i - 3.0));
        npcs[i] = enter_on(stage, route, draw_mover(scene) | WEND_AVOID, 1.4);
    }
    ride(stage, ferry, npcs, COUNT_OF(npcs), 30);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
    }
}

static void add_hall_with_far_ramp(Scene* scene) {
    add_lift_hall(scene);
    add_block(scene, xyz(-12, -1, 8), xyz(2, 0, 10));
    add_ramp(scene, xyz(-8, 0, 9), 10, 4, 2);
    add_block(scene, xyz(2, -1, 8), xyz(12, 4, 10));
}

static void paths_count_the_wait(Scene* scene) {
    Stage* stage = stage_start(scene, add_hall_with_far_ramp);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-3, 0, -4), xyz(4, 4, -4));
    assert_null(route_info(scene, route).links);
    const wend_vec3 stops[] = {xyz(0.5, 0, -4), xyz(0.5, 4, -4)};
    Prop* slow = add_platform(stage, 2.9, stops, 2, 2, 200);
    catch_up(stage);
    assert_null(route_info(scene, route).links);
    take_away(stage, slow);
    add_platform(stage, 2.9, stops, 2, 2, 2);
    catch_up(stage);
    assert_non_null(route_info(scene, route).links);
}

static void a_route_with_a_ride_takes_a_shorter_way_that_opens(Scene* scene) {
    Stage* stage = stage_start(scene, add_river);
    add_ferry(stage);
    Prop* wall = drop_crate(stage, xyz(-9, 0, -2), xyz(0.3, 2, 12));
    const wend_route route = make_line(stage, WEND_ROUTE_PING_PONG, xyz(-11, 0, -1), xyz(11, 0, 0));
    const wend_entity npc = with_gait(stage, enter_on(stage, route, FAST_PATH, 2));
    take_away(stage, wall);
    catch_up(stage);
    stage_forget(stage);
    play(stage, 10);
    assert_between(record_of(stage, npc)->trail.max.z, -1, 1);
}

static void a_skip_equals_ticking(Scene* scene) {
    Stage* stage = stage_start(scene, add_lift_hall);
    add_lift(stage);
    const wend_route route = make_line(stage, WEND_ROUTE_PING_PONG, xyz(-8, 0, 2), xyz(8, 4, -3));
    const wend_entity npc = enter_on(stage, route, FAST_PATH, draw(scene, 1, 3));
    catch_up(stage);
    Scene twin = twin_of(scene, wend_world_def_default());
    assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
    const int seconds = (int)draw(scene, 100, 400);
    for (int i = 0; i < 4 * seconds; i++) {
        step(scene, 0.25, NULL);
    }
    skip_ahead(&twin, seconds);
    assert_at(position_of(&twin, npc), position_of(scene, npc), 1e-3);
    assert_int_equal(state_of(&twin, npc).activity, state_of(scene, npc).activity);
    wend_world_destroy(twin.world);
}

static void a_snapshot_in_mid_ride_goes_on_the_same(Scene* scene) {
    Stage* stage = stage_start(scene, add_river);
    add_ferry(stage);
    const wend_route route = make_line(stage, WEND_ROUTE_PING_PONG, xyz(-8, 0, 2), xyz(8, 0, -3));
    enter_on(stage, route, FAST_PATH, 2);
    enter_on(stage, route, WEND_WAYPOINTS, 2);
    spawn_free(scene, 0, at(scene, -4.5, 0, 1), xyz(0, 0, 0));
    run(scene, draw(scene, 0, 30), NULL);
    Scene twin = twin_of(scene, wend_world_def_default());
    const Snapshot snapshot = take_snapshot(scene);
    restore(&twin, snapshot);
    run(scene, 20, NULL);
    run(&twin, 20, NULL);
    assert_same_entities(scene, &twin);
    assert_int_equal(wend_world_get_hash(scene->world), wend_world_get_hash(twin.world));
    free(snapshot.bytes);
    wend_world_destroy(twin.world);
}

static void a_chaser_takes_the_lift(Scene* scene) {
    Stage* stage = stage_start(scene, add_lift_hall);
    const Prop* lift = add_lift(stage);
    const wend_entity npc = enter_at(stage, xyz(-8, 0, 3), draw_mover(scene), 2);
    chase(stage, npc, enter_at(stage, xyz(8, 4, 0), 0, 1));
    assert_near(ride(stage, lift, &npc, 1, 30), 2, 0.1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 1);
}

static void a_chaser_reports_a_ride_once_as_it_boards(Scene* scene) {
    Stage* stage = stage_start(scene, add_lift_hall);
    const Prop* lift = add_lift(stage);
    const wend_entity npc = enter_at(stage, xyz(-8, 0, 3), draw_mover(scene), 2);
    const wend_entity target = enter_at(stage, xyz(8, 4, 0), 0, 1);
    chase(stage, npc, target);
    play(stage, 6);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 0);
    chase(stage, npc, target);
    play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 5);
    assert_near(lift->foot.y + 0.2, 0, 1e-3);
    play_until(stage, npc, WEND_EVENT_REACHED, 20);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_LEFT), 1);
}

static void a_new_goal_in_mid_ride_is_taken_from_the_landing(Scene* scene) {
    Stage* stage = stage_start(scene, add_river);
    const Prop* ferry = add_ferry(stage);
    const wend_entity npc = enter_at(stage, xyz(-8, 0, 0), draw_mover(scene), 2);
    send_to(scene, npc, at(scene, 9, 0, 0));
    play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 30);
    play(stage, draw(scene, 0, 6));
    send_to(scene, npc, at(scene, -9, 0, 5));
    ride(stage, ferry, &npc, 1, 40);
    assert_at(place_of(stage, npc), xyz(-9, 0, 5), 0.05);
}

static void riders_fall_when_the_platform_goes(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    Prop* lift = add_platform(stage, 2.9, (wend_vec3[]){xyz(0.5, 0.2, 0), xyz(0.5, TERRACE_HEIGHT, 0)}, 2, 1, 3);
    const wend_entity npc = enter_patroller(stage, xyz(-4, 0, 0), xyz(6, TERRACE_HEIGHT, 0), draw_mover(scene), 2);
    for (int frame = 0; place_of(stage, npc).y < 1; frame++) {
        assert_true(frame < 2000);
        stage_step(stage, FRAME);
    }
    take_away(stage, lift);
    play_until(stage, npc, WEND_EVENT_BLOCKED, 10);
    play(stage, 2);
    assert_near(place_of(stage, npc).y, 0, 0.01);
}

static void a_lift_with_three_stops_serves_each(Scene* scene) {
    add_lift_hall(scene);
    add_block(scene, xyz(-12, 7.5, -8), xyz(-1, 8, 8));
    scene_start(scene);
    Prop lift = {.size = {2.9F, 0.2F, 2.9F}};
    const wend_vec3 halts[] = {xyz(0.5, -0.2, 0), xyz(0.5, 3.8, 0), xyz(0.5, 7.8, 0)};
    assert_ok(prop_make_platform(scene, &lift, halts, 3, 2, 3));
    const wend_stop stops[] = {stop_at(scene, -5, 0, 0), stop_at(scene, -5, 8, 0), stop_at(scene, 6, 4, 0)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 3), draw_mover(scene), 2);
    static EventLog log;
    log.count = 0;
    run(scene, 140, &log);
    assert_arrivals(&log, "01201");
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 0);
    assert_true(wend_entity_is_valid(scene->world, npc));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_platform_keeps_to_its_timetable, 2),
        trial_test(an_npc_waits_boards_rides_and_gets_off, 6),
        trial_test(riders_have_places_of_their_own, 2),
        trial_test(riders_keep_clear_of_a_shut_door, 2),
        trial_test(riders_keep_clear_of_a_door_that_may_shut, 2),
        trial_test(a_new_door_ends_the_ride_of_those_that_it_bars, 2),
        trial_test(avoiding_npcs_all_get_across, 2),
        trial_test(paths_count_the_wait, 2),
        trial_test(a_route_with_a_ride_takes_a_shorter_way_that_opens, 1),
        trial_test(a_skip_equals_ticking, 3),
        trial_test(a_snapshot_in_mid_ride_goes_on_the_same, 4),
        trial_test(a_chaser_takes_the_lift, 2),
        trial_test(a_chaser_reports_a_ride_once_as_it_boards, 2),
        trial_test(a_new_goal_in_mid_ride_is_taken_from_the_landing, 3),
        trial_test(riders_fall_when_the_platform_goes, 2),
        trial_test(a_lift_with_three_stops_serves_each, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
