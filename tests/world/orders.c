// Orders given on the fly. None but a teleport may move an NPC at once.
#include "support/routines.h"

static wend_flags draw_flags(Scene* scene) {
    return draw_chance(scene, 0.6) ? FAST_PATH : WEND_WAYPOINTS;
}

// On the square round the yard's house at 5 m/s, so 2 s a side, and half way from stop 1 to stop 2.
static wend_entity start_patrol(Scene* scene, wend_route_mode mode) {
    add_yard(scene);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -5, 0, -5), stop_at(scene, 5, 0, -5), stop_at(scene, 5, 0, 5),
                               stop_at(scene, -5, 0, 5)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, mode, stops, 4), draw_flags(scene), 5);
    run(scene, 3, NULL);
    return npc;
}

static void go_to_walks_round_the_house_and_loses_no_time(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    const wend_stop goal = {.position = at(scene, -6, 0, 0.5), .wait = 1, .event = "there", .value = 9};
    const double metres = good_path(scene, position_of(scene, npc), goal.position).length;
    assert_ok(wend_entity_go_to(scene->world, npc, &goal, &last_error));
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_SEARCHING);
    EventLog log = {0};
    run_until(scene, npc, WEND_ACTIVITY_FINISHED, 10, &log);
    assert_int_equal(log.count, 3);
    const double tolerance = state_of(scene, npc).flags == FAST_PATH ? 1e-3 : 0.05;
    assert_time(nth_event(&log, WEND_EVENT_ARRIVED, 0), 3 + metres / 5, tolerance);
    assert_time(nth_event(&log, WEND_EVENT_FINISHED, 0), 4 + metres / 5, tolerance);
    assert_int_equal(nth_event(&log, WEND_EVENT_NAMED, 0)->value, 9);
    assert_at(position_of(scene, npc), goal.position, 0.01);
}

static void go_to_says_when_there_is_no_way(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    const uint64_t hash = wend_world_get_hash(scene->world);
    const wend_stop nowhere[] = {stop_at(scene, 30, 0, 0), {.position = {NAN, 0, 0}}};
    assert_refused(wend_entity_go_to(scene->world, npc, &nowhere[0], &last_error), WEND_ERROR_NO_PATH);
    assert_refused(wend_entity_go_to(scene->world, npc, &nowhere[1], &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_entity_go_to(scene->world, npc, NULL, &last_error), WEND_ERROR_INVALID);
    assert_int_equal(wend_world_get_hash(scene->world), hash);

    const wend_vec3 before = position_of(scene, npc);
    send_to(scene, npc, at(scene, 0, 3, 0));
    EventLog log = {0};
    run(scene, 5, &log);
    assert_true(log.count == 1 && log.items[0].kind == WEND_EVENT_BLOCKED);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_BLOCKED);
    assert_at(position_of(scene, npc), before, 0.002);
    send_to(scene, npc, before);
    run_until(scene, npc, WEND_ACTIVITY_FINISHED, 1, NULL);
}

static void go_to_without_a_navgrid_walks_straight(Scene* scene) {
    start_day(scene, 0);
    const wend_entity npc = spawn_free(scene, FAST_PATH, at(scene, 0, 0, 0), xyz(0, 0, 0));
    send_to(scene, npc, at(scene, 6, 8, 0));
    step(scene, 5, NULL);
    assert_at(position_of(scene, npc), at(scene, 3, 4, 0), 0.002);
}

static wend_entity spawn_wanderer(Scene* scene, wend_flags flags, const wend_wander_def* def) {
    const wend_entity npc = spawn_free(scene, flags, at(scene, 4, 0, 0), xyz(0, 0, 0));
    assert_ok(wend_entity_set_speed(scene->world, npc, 4, &last_error));
    assert_ok(wend_entity_wander(scene->world, npc, def, &last_error));
    return npc;
}

static void a_wanderer_stops_in_its_area_and_follows_its_seed(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    // The house's roof is in the area, and cannot be reached.
    wend_wander_def def = {.center = at(scene, 2.5, 0, 0), .radius = 4, .min_wait = 0.5F, .max_wait = 1, .seed = 5};
    const wend_flags flags = draw_flags(scene);
    const wend_entity npc = spawn_wanderer(scene, flags, &def);
    const wend_entity alike = spawn_wanderer(scene, flags, &def);
    def.seed++;
    const wend_entity other = spawn_wanderer(scene, flags, &def);
    uint32_t stops = 0;
    double apart = 0;
    for (int i = 0; i < 15; i++) {
        EventLog log = {0};
        run_until(scene, npc, WEND_ACTIVITY_WAITING, 8, &log);
        const wend_vec3 place = position_of(scene, npc);
        assert_between(distance_in_plan(place, def.center), 0, def.radius + 0.01);
        assert_at(position_of(scene, alike), place, 0.1);
        apart += distance(position_of(scene, other), place);
        const double arrival = seconds_now(scene);
        while (state_of(scene, npc).activity == WEND_ACTIVITY_WAITING && seconds_now(scene) < arrival + 2) {
            step(scene, FRAME, &log);
        }
        assert_between(seconds_now(scene) - arrival, def.min_wait - 0.04, def.max_wait + 0.04);
        stops += count_events(&log, WEND_EVENT_BLOCKED) + count_events(&log, WEND_EVENT_FINISHED) == 0;
    }
    assert_int_equal(stops, 15);
    assert_between(apart / 15, 1, 8);
}

static void a_stroll_that_makes_no_sense_is_refused(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    const wend_wander_def defs[] = {{.radius = -1},
                                    {.radius = NAN},
                                    {.radius = 1, .min_wait = 2, .max_wait = 1},
                                    {.radius = 1, .min_wait = -1},
                                    {.radius = 1, .center = {0, INFINITY, 0}}};
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_refused(wend_entity_wander(scene->world, npc, &defs[i], &last_error), WEND_ERROR_INVALID);
    }
}

static void an_updated_route_is_rejoined_at_the_same_stop_or_the_last(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    const wend_route route = state_of(scene, npc).route;
    const wend_stop stops[] = {stop_at(scene, 8, 0, 8), stop_at(scene, 8, 0, -8), stop_at(scene, -8, 0, 0),
                               stop_at(scene, 0, 0, 8), stop_at(scene, 40, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, 5);
    const uint64_t hash = wend_world_get_hash(scene->world);
    assert_refused(wend_route_update(scene->world, route, &def, &last_error), WEND_ERROR_NO_PATH);
    assert_int_equal(wend_world_get_hash(scene->world), hash);

    const wend_vec3 before = position_of(scene, npc);
    const uint64_t version = wend_world_get_info(scene->world).routes_version;
    def.stop_count = 4;
    assert_ok(wend_route_update(scene->world, route, &def, &last_error));
    assert_at(position_of(scene, npc), before, 0.002);
    assert_int_not_equal(wend_world_get_info(scene->world).routes_version, version);
    EventLog log = {0};
    run_watching(scene, npc, 4, &log);
    def.stop_count = 2;
    assert_ok(wend_route_update(scene->world, route, &def, &last_error));
    run_watching(scene, npc, 12, &log);
    assert_arrivals(&log, "2101");
    assert_int_equal(state_of(scene, npc).route.id, route.id);
}

static void a_pause_holds_a_leg_and_a_wait(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), {.position = at(scene, 4, 0, 0), .wait = 2}};
    const wend_entity npc = spawn_reporter(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), draw_flags(scene), 2);
    EventLog log = {0};
    for (int i = 0; i < 3; i++) {
        run(scene, 1.25, &log);
        const wend_vec3 before = position_of(scene, npc);
        assert_ok(wend_entity_pause(scene->world, npc, &last_error));
        run(scene, 3, &log);
        assert_ok(wend_entity_pause(scene->world, npc, &last_error));
        skip_ahead(scene, 97);
        const wend_entity_state state = state_of(scene, npc);
        assert_true(state.activity == WEND_ACTIVITY_PAUSED && length(state.velocity) == 0);
        assert_at(state.position, before, 0.001);
        assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    }
    run_watching(scene, npc, 1, &log);
    assert_int_equal(log.count, 4);
    assert_time(nth_event(&log, WEND_EVENT_ARRIVED, 1), 102, 0.04);
    assert_time(nth_event(&log, WEND_EVENT_DEPARTED, 1), 304, 0.04);
}

static void a_paused_npc_keeps_its_orders_for_later(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    const wend_vec3 before = position_of(scene, npc);
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    send_to(scene, npc, at(scene, -6, 0, 0));
    run(scene, 2, NULL);
    assert_at(position_of(scene, npc), before, 0.002);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    run_until(scene, npc, WEND_ACTIVITY_FINISHED, 5, NULL);
    assert_at(position_of(scene, npc), at(scene, -6, 0, 0), 0.01);
}

static void reverse_walks_the_stops_the_other_way(Scene* scene) {
    static const char* const backward[] = {
        [WEND_ROUTE_LOOP] = "10321", [WEND_ROUTE_PING_PONG] = "10123", [WEND_ROUTE_ONCE] = "10"};
    const wend_route_mode mode = (wend_route_mode)random_below(&scene->seed, 3);
    const wend_entity npc = start_patrol(scene, mode);
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    EventLog log = {0};
    run_watching(scene, npc, 10, &log);
    assert_arrivals(&log, backward[mode]);
    assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), mode == WEND_ROUTE_ONCE);
    assert_time(&log.items[0], 4, 0.05);

    static const char* const forward[] = {
        [WEND_ROUTE_LOOP] = "123", [WEND_ROUTE_PING_PONG] = "321", [WEND_ROUTE_ONCE] = "123"};
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    log.count = 0;
    run_watching(scene, npc, 7, &log);
    assert_arrivals(&log, forward[mode]);
}

static void reversing_twice_changes_nothing(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    EventLog log = {0};
    run_watching(scene, npc, 6, &log);
    assert_arrivals(&log, "230");
}

static void a_teleported_npc_walks_back_to_its_route(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    assert_refused(wend_entity_teleport(scene->world, npc, xyz(NAN, 0, 0), &last_error), WEND_ERROR_INVALID);
    assert_ok(wend_entity_teleport(scene->world, npc, at(scene, -4, 0, -1), &last_error));
    assert_at(position_of(scene, npc), at(scene, -4, 0, -1), 0.002);
    EventLog log = {0};
    run_watching(scene, npc, 9, &log);
    assert_arrivals(&log, "230");
}

static void a_stale_handle_takes_no_orders(Scene* scene) {
    const wend_entity npc = start_patrol(scene, WEND_ROUTE_LOOP);
    wend_world* world = scene->world;
    const wend_stop stop = stop_at(scene, 4, 0, 0);
    const wend_wander_def stroll = wend_wander_def_default();
    wend_vec3 position;
    assert_ok(wend_entity_destroy(world, npc, &last_error));
    assert_refused(wend_entity_go_to(world, npc, &stop, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_wander(world, npc, &stroll, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_pause(world, npc, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_resume(world, npc, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_reverse(world, npc, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_teleport(world, npc, stop.position, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_predict(world, npc, wend_world_get_time(world), &position, &last_error),
                   WEND_ERROR_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(go_to_walks_round_the_house_and_loses_no_time, 8),
        trial_test(go_to_says_when_there_is_no_way, 6),
        scene_test(go_to_without_a_navgrid_walks_straight),
        trial_test(a_wanderer_stops_in_its_area_and_follows_its_seed, 6),
        trial_test(a_stroll_that_makes_no_sense_is_refused, 1),
        trial_test(an_updated_route_is_rejoined_at_the_same_stop_or_the_last, 8),
        trial_test(a_pause_holds_a_leg_and_a_wait, 8),
        trial_test(a_paused_npc_keeps_its_orders_for_later, 6),
        trial_test(reverse_walks_the_stops_the_other_way, 20),
        trial_test(reversing_twice_changes_nothing, 6),
        trial_test(a_teleported_npc_walks_back_to_its_route, 6),
        trial_test(a_stale_handle_takes_no_orders, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
