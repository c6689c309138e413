// On time: the fast path depends on the clock alone. The worlds have no level, so routes are exact polylines.
#include "support/npcs.h"

static double seconds_of(const wend_event* event) {
    return wend_ticks_to_seconds(event->time);
}

// Ten stops 1 m apart, there and back, in a new world.
static wend_entity start_sprinter(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_stop stops[10];
    for (int i = 0; i < 10; i++) {
        stops[i] = stop_at(scene, i, 0, 0);
    }
    return spawn_npc(scene, make_route(scene, WEND_ROUTE_PING_PONG, stops, 10), FAST_PATH, 20);
}

static void t1_frames_of_any_length_give_the_same_places_and_events(Scene* scene) {
    const double frames[] = {1.0 / 240, 1.0 / 15, 2};
    EventLog first = {0};
    for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
        EventLog log = {0};
        const wend_entity npc = start_sprinter(scene);
        for (long frame = 1; frame <= lround(6 / frames[i]); frame++) {
            step(scene, frames[i], &log);
            const double along = 9 - fabs(9 - fmod(20 * (double)frame * frames[i], 18));
            assert_at(position_of(scene, npc), at(scene, along, 0, 0), 0.001);
        }
        step(scene, 0.01, &log);
        assert_int_equal(log.count, 121);
        assert_arrivals(&log, "0123456789876543210123");
        first = i == 0 ? log : first;
        assert_same_events(&log, &first);
    }
    for (uint32_t i = 0; i < first.count; i++) {
        assert_near(seconds_of(&first.items[i]), i / 20.0, 5e-5);
    }
}

static void trap_a_frame_carries_on_round_the_corner(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_route route = make_square_route(scene);
    const wend_entity noclip = spawn_npc(scene, route, FAST_PATH, 4);
    const wend_entity solid = spawn_npc(scene, route, WEND_WAYPOINTS, 4);
    for (int frame = 0; frame < 4; frame++) {
        step(scene, 0.75, NULL);
    }
    assert_at(position_of(scene, noclip), at(scene, 5, 0, -3), 0.001);
    assert_at(position_of(scene, solid), at(scene, 5, 0, -3), 0.01);
}

static void t2_a_circle_is_walked_evenly_and_without_drift(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_stop stops[10];
    for (int i = 0; i < 10; i++) {
        stops[i] = stop_at(scene, 5 * cos(i * PI / 5), 0, 5 * sin(i * PI / 5));
    }
    const wend_route route = make_route(scene, WEND_ROUTE_LOOP, stops, 10);
    const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 2);
    EventLog log = {0};
    for (int frame = 0; frame < 10000; frame++) {
        const wend_entity_state before = state_of(scene, npc);
        step(scene, 0.1, &log);
        const wend_entity_state after = state_of(scene, npc);
        assert_near(length(after.velocity), 2, 1e-3);
        assert_between(distance(before.position, after.position), 0.2 * cos(18 * DEGREE) - 0.001, 0.201);
        assert_between(degrees_between(before.facing, after.facing), 0, 30.1);
    }
    const double lap = route_info(scene, route).lap_length / 2;
    assert_int_equal(log.count, (uint32_t)(10 * 1000 / lap) + 1);
    for (uint32_t i = 0; i < log.count; i += 10) {
        assert_near(seconds_of(&log.items[i]), i * lap / 10, 1e-6);
    }
}

static void assert_at_rest(const Scene* scene, wend_entity npc, wend_vec3 place) {
    const wend_entity_state state = state_of(scene, npc);
    assert_at(state.position, place, 0.002);
    assert_at(state.velocity, xyz(0, 0, 0), 1e-6);
    assert_near(length(state.facing), 1, 1e-4);
}

static void t3_equal_stops_in_a_row_are_each_reached(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 3, 0, 0), stop_at(scene, 3, 0, 0),
                               stop_at(scene, 0, 0, 0)};
    const wend_route route = make_route(scene, WEND_ROUTE_LOOP, stops, 4);
    for (int noclip = 0; noclip < 2; noclip++) {
        EventLog log = {0};
        const wend_entity npc = spawn_npc(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 3);
        run_watching(scene, npc, 4.5, &log);
        assert_arrivals(&log, "012301230");
        assert_int_equal(log.count, 9);
        assert_at(state_of(scene, npc).facing, toward(scene, 1, 0, 0), 0.6);
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void t3_a_route_without_length_stands_still(Scene* scene) {
    add_floor(scene, 4, 4);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, 1, 0, 1), stop_at(scene, 1, 0, 1)};
    for (uint32_t i = 0; i < 12; i++) {
        EventLog log = {0};
        const wend_route route = make_route(scene, (wend_route_mode)(i / 4), stops, 1 + i % 2);
        const wend_entity npc = spawn_npc(scene, route, i & 2 ? FAST_PATH : WEND_WAYPOINTS, 3);
        run(scene, 1, &log);
        step(scene, 20, &log);
        assert_in_range(count_events(&log, WEND_EVENT_ARRIVED), 1, 3);
        assert_at_rest(scene, npc, stops[0].position);
    }
}

static void t3_no_speed_and_no_time_move_nothing(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_route route = make_square_route(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        const wend_entity npc = spawn_npc(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 0);
        step(scene, 0, NULL);
        step(scene, 100, NULL);
        assert_at_rest(scene, npc, at(scene, -5, 0, -5));

        assert_ok(wend_entity_set_speed(scene->world, npc, 2, &last_error));
        run(scene, 1, NULL);
        const wend_vec3 before = position_of(scene, npc);
        assert_at(before, at(scene, -3, 0, -5), 0.002);
        step(scene, 0, NULL);
        assert_at(position_of(scene, npc), before, 0);
        assert_near(length(state_of(scene, npc).velocity), 2, 0.01);
    }
}

static void t4_a_patrol_is_the_same_ten_kilometres_out(Scene* scene) {
    // Eighths of a metre are exact in a float that far out, so both routes have the same lengths.
    const wend_vec3 side =
        xyz(round(16 * cos(scene->pose.yaw * DEGREE)) / 8, 0, round(16 * sin(scene->pose.yaw * DEGREE)) / 8);
    EventLog logs[2] = {0};
    for (int i = 0; i < 2; i++) {
        const wend_vec3 origin = xyz(10000 * i, 0, -10000 * i);
        const wend_stop stops[] = {{.position = origin}, {.position = plus(origin, side), .wait = 1, .event = "turn"}};
        scene_restart(scene, wend_world_def_default());
        const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), FAST_PATH, 0.5);
        for (int frame = 1; frame <= 240 * 100; frame++) {
            step(scene, 1.0 / 240, &logs[i]);
            const double walked = fmod(frame / 480.0, 2 * length(side) + 0.5);
            const double along = fmin(fmin(walked, length(side)), 2 * length(side) + 0.5 - walked);
            assert_at(position_of(scene, npc), add_scaled(origin, side, along / length(side)), 0.001 + 0.002 * i);
        }
    }
    assert_true(logs[0].count > 30);
    assert_same_events(&logs[0], &logs[1]);
}

static wend_entity start_silent_patrol(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_entity_def def = wend_entity_def_default();
    def.route = make_village_route(scene);
    def.start_distance = 7.7;
    return spawn(scene, &def);
}

static void a_long_skip_equals_ticking(Scene* scene) {
    const wend_ticks end = wend_ticks_from_seconds(3 * 3600 + (double)scene->seed * 5.3);
    wend_entity npc = start_silent_patrol(scene);
    while (wend_world_get_time(scene->world) < end - WEND_TICKS_PER_SECOND) {
        step(scene, random_between(&scene->seed, 0, 1), NULL);
    }
    assert_ok(wend_world_step_to(scene->world, end, &last_error));
    const wend_entity_state ticked = state_of(scene, npc);

    npc = start_silent_patrol(scene);
    assert_ok(wend_world_step_to(scene->world, end, &last_error));
    const wend_entity_state skipped = state_of(scene, npc);
    assert_at(skipped.position, ticked.position, 0.001);
    assert_at(skipped.facing, ticked.facing, 0.02);
    assert_int_equal(skipped.waypoint, ticked.waypoint);
}

static void a_slow_leg_and_an_old_world_stay_exact(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    step(scene, 10 * 365 * 86400.0, NULL);
    const wend_route route = make_square_route(scene);
    const wend_entity snail = spawn_npc(scene, route, FAST_PATH, 1.0 / 512);
    const wend_entity runner = spawn_npc(scene, route, FAST_PATH, 16);
    const double lap = route_info(scene, route).lap_length / 16;
    for (int i = 1; i <= 300; i++) {
        step(scene, lap, NULL);
        assert_at(position_of(scene, snail), at(scene, -5 + i * lap / 512, 0, -5), 0.001);
        assert_at(position_of(scene, runner), at(scene, -5, 0, -5), 0.001);
    }
}

static void a_crowd_is_spread_along_its_route(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_entity_def def = npc_def(scene, make_square_route(scene), FAST_PATH, 1);
    def.start_stop = 1;
    const double distances[] = {0, 3, 15, 43};
    const wend_vec3 places[] = {at(scene, 5, 0, -5), at(scene, 5, 0, -2), at(scene, 0, 0, 5), at(scene, 5, 0, -2)};
    for (uint32_t i = 0; i < COUNT_OF(distances); i++) {
        def.start_distance = distances[i];
        assert_at(position_of(scene, spawn(scene, &def)), places[i], 0.001);
    }
    EventLog log = {0};
    step(scene, 1, &log);
    assert_int_equal(log.count, 1);
}

static void speed_changes_from_now_on(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_entity npc = spawn_npc(scene, make_square_route(scene), FAST_PATH, 1);
    const float speeds[] = {4, 0, 0.0005F, 2};
    const wend_vec3 places[] = {at(scene, 5, 0, -3), at(scene, 5, 0, -3), at(scene, 5, 0, -3), at(scene, 5, 0, 1)};
    EventLog log = {0};
    step(scene, 4, &log);
    for (uint32_t i = 0; i < COUNT_OF(speeds); i++) {
        const wend_vec3 before = position_of(scene, npc);
        assert_ok(wend_entity_set_speed(scene->world, npc, speeds[i], &last_error));
        assert_at(position_of(scene, npc), before, ROUNDING);
        assert_near(state_of(scene, npc).speed, speeds[i], 0);
        step(scene, 2, &log);
        assert_at(position_of(scene, npc), places[i], 0.001);
    }
    assert_int_equal(log.count, 2);
    assert_near(seconds_of(&log.items[1]), 5.5, 1e-4);
}

static void a_change_of_speed_leaves_a_wait_alone(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_stop stops[] = {{.position = at(scene, 0, 0, 0), .wait = 3}, stop_at(scene, 9, 0, 0)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, 2), FAST_PATH, 1);
    step(scene, 1, NULL);
    assert_ok(wend_entity_set_speed(scene->world, npc, 4, &last_error));
    step(scene, 3, NULL);
    assert_at(position_of(scene, npc), at(scene, 4, 0, 0), 0.001);
}

static void time_never_runs_backwards(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    step(scene, 2, NULL);
    assert_refused(wend_world_step(scene->world, -1, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_world_step(scene->world, NAN, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_world_step_to(scene->world, WEND_TICKS_PER_SECOND, &last_error), WEND_ERROR_INVALID);
    assert_int_equal(wend_world_get_time(scene->world), 2 * (wend_ticks)WEND_TICKS_PER_SECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(t1_frames_of_any_length_give_the_same_places_and_events),
        scene_test(trap_a_frame_carries_on_round_the_corner),
        scene_test(t2_a_circle_is_walked_evenly_and_without_drift),
        scene_test(t3_equal_stops_in_a_row_are_each_reached),
        scene_test(t3_a_route_without_length_stands_still),
        scene_test(t3_no_speed_and_no_time_move_nothing),
        scene_test(t4_a_patrol_is_the_same_ten_kilometres_out),
        scene_test(a_long_skip_equals_ticking),
        scene_test(a_slow_leg_and_an_old_world_stay_exact),
        scene_test(a_crowd_is_spread_along_its_route),
        scene_test(speed_changes_from_now_on),
        scene_test(a_change_of_speed_leaves_a_wait_alone),
        scene_test(time_never_runs_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
