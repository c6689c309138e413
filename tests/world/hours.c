// The time of day, and stops and routes that are on for only a part of it.
#include "support/routines.h"

static void the_clock_tells_the_time_of_day(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.day_length = 480;
    def.start_hour = 22.5;
    scene_restart(scene, def);
    assert_near(wend_world_get_day_time(scene->world).hour, 22.5, 1e-9);
    assert_ok(wend_world_step_to(scene->world, wend_ticks_from_seconds(30) - 1, &last_error));
    wend_day_time now = wend_world_get_day_time(scene->world);
    assert_true(now.day == 0 && now.hour < 24 && now.hour > 23.999 && now.day_length == 480);
    step(scene, wend_ticks_to_seconds(1), NULL);
    now = wend_world_get_day_time(scene->world);
    assert_true(now.day == 1 && now.hour == 0);
    skip_ahead(scene, 480 * 1e5 + 130);
    now = wend_world_get_day_time(scene->world);
    assert_int_equal(now.day, 100001);
    assert_near(now.hour, 6.5, 1e-6);
}

static void a_day_that_makes_no_sense_is_refused(void** state) {
    (void)state;
    static const double days[][2] = {{0.5, 0}, {-1, 0}, {2e7, 0}, {NAN, 0}, {60, -1}, {60, 25}, {60, NAN}};
    for (uint32_t i = 0; i < COUNT_OF(days); i++) {
        wend_world_def def = wend_world_def_default();
        def.day_length = days[i][0];
        def.start_hour = days[i][1];
        wend_world* world = NULL;
        assert_refused(wend_world_create(&def, &world, &last_error), WEND_ERROR_INVALID);
    }
}

static bool is_night(double hour, double margin) {
    return hour >= 22 - margin || hour < 6 + margin;
}

// Without the corner, the straight way from its one neighbour to the other is through the house.
static void a_stop_that_is_off_is_left_out_by_a_planned_way(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    start_day(scene, 20);
    wend_stop stops[] = {stop_at(scene, -5, 0, -5), stop_at(scene, 5, 0, -5), stop_at(scene, 5, 0, 5),
                         stop_at(scene, -5, 0, 5)};
    stops[1].hours = (wend_hours){22, 6};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 4), FAST_PATH, 2);
    uint32_t visits[2][4] = {0};
    while (seconds_now(scene) < DAY + 4 * HOUR) {
        EventLog log;
        log.count = 0;
        const wend_vec3 before = position_of(scene, npc);
        step(scene, 0.25, &log);
        assert_between(distance(position_of(scene, npc), before), 0, 0.502);
        assert_standing(scene, position_of(scene, npc));
        for (uint32_t i = 0; i < log.count; i++) {
            assert_int_equal(log.items[i].kind, WEND_EVENT_ARRIVED);
            assert_at(position_of(scene, npc), stops[log.items[i].stop].position, 0.502);
            visits[is_night(wend_world_get_day_time(scene->world).hour, 0.01)][log.items[i].stop]++;
        }
    }
    assert_int_equal(visits[false][1], 0);
    assert_in_range(visits[true][1], 27, 32);
    assert_in_range(visits[false][2], 55, 64);
}

static void a_route_that_is_off_keeps_its_npcs_at_the_first_stop(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    const wend_stop stops[] = {stop_at(scene, -5, 0, 0), stop_at(scene, 5, 0, 0)};
    for (int noclip = 0; noclip < 2; noclip++) {
        start_day(scene, 23.4);
        wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, 2);
        def.hours = (wend_hours){23.5F, 0.25F};
        const wend_route route = make_route_from(scene, &def);
        const wend_entity npc = spawn_reporter(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 3);
        EventLog log = {0};
        run_watching(scene, npc, 5.9, &log);
        assert_at(position_of(scene, npc), stops[0].position, 0.01);
        run_watching(scene, npc, 55, &log);
        assert_time(nth_event(&log, WEND_EVENT_DEPARTED, 0), 6, 0.02);
        assert_in_range(count_events(&log, WEND_EVENT_ARRIVED), 10, 14);
        assert_at(position_of(scene, npc), stops[0].position, 0.01);
        assert_int_equal(state_of(scene, npc).route.id, route.id);
        assert_int_equal(state_of(scene, npc).schedule.id, 0);
        assert_refused(wend_entity_reverse(scene->world, npc, &last_error), WEND_ERROR_INVALID);
    }
}

static void while_no_stop_is_on_npcs_stand_at_the_first(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_stop stops[] = {{.position = at(scene, -5, 0, 0), .hours = {8, 12}},
                               {.position = at(scene, 5, 0, 0), .hours = {10, 14}}};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), FAST_PATH, 2);
    static const struct {
        double hour;
        uint32_t stop;
    } expected[] = {{3, 0}, {9, 0}, {13, 1}, {15, 0}, {24 + 13, 1}};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        step(scene, expected[i].hour * HOUR - seconds_now(scene), NULL);
        assert_at(position_of(scene, npc), stops[expected[i].stop].position, 0.002);
        assert_int_equal(state_of(scene, npc).stop, expected[i].stop);
    }
}

static void equal_hours_mean_all_day(Scene* scene) {
    static const wend_hours all_day[] = {{7, 7}, {0, 24}, {24, 24}};
    for (uint32_t i = 0; i < COUNT_OF(all_day); i++) {
        start_day(scene, 0);
        const wend_stop stops[] = {stop_at(scene, 0, 0, 0), {.position = at(scene, 7, 0, 0), .hours = all_day[i]}};
        spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), FAST_PATH, 1);
        EventLog log = {0};
        step(scene, 7 * 300 + 1, &log);
        assert_int_equal(log.count, 301);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(the_clock_tells_the_time_of_day),
        cmocka_unit_test(a_day_that_makes_no_sense_is_refused),
        scene_test(a_stop_that_is_off_is_left_out_by_a_planned_way),
        scene_test(a_route_that_is_off_keeps_its_npcs_at_the_first_stop),
        scene_test(while_no_stop_is_on_npcs_stand_at_the_first),
        scene_test(equal_hours_mean_all_day),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
