// What happens at a stop: every kind of event, the facing and the animation.
#include "support/routines.h"

typedef struct Expected {
    double time;
    wend_event_kind kind;
    uint32_t stop;
} Expected;

static void assert_log(const EventLog* log, const Expected* expected, uint32_t count, double tolerance) {
    for (uint32_t i = 0; i < log->count && i < count; i++) {
        assert_string_equal(wend_event_kind_name(log->items[i].kind), wend_event_kind_name(expected[i].kind));
        assert_int_equal(log->items[i].stop, expected[i].stop);
        assert_time(&log->items[i], expected[i].time, tolerance);
    }
    assert_int_equal(log->count, count);
}

// At 2 m/s its sides take 2, 1.5 and 2.5 s.
static wend_route make_triangle(Scene* scene, wend_route_mode mode, uint32_t loop_from) {
    const wend_stop stops[] = {{.position = at(scene, 0, 0, 0), .event = "home", .value = UINT64_MAX},
                               {.position = at(scene, 4, 0, 0), .wait = 1},
                               stop_at(scene, 4, 0, 3)};
    wend_route_def def = route_def(scene, mode, stops, COUNT_OF(stops));
    def.loop_from = loop_from;
    return make_route_from(scene, &def);
}

static void a_loop_reports_every_kind_in_order(Scene* scene) {
    static const Expected expected[] = {
        {0, WEND_EVENT_ARRIVED, 0},    {0, WEND_EVENT_NAMED, 0},    {0, WEND_EVENT_DEPARTED, 0},
        {2, WEND_EVENT_ARRIVED, 1},    {3, WEND_EVENT_DEPARTED, 1}, {4.5, WEND_EVENT_ARRIVED, 2},
        {4.5, WEND_EVENT_DEPARTED, 2}, {7, WEND_EVENT_ARRIVED, 0},  {7, WEND_EVENT_NAMED, 0},
        {7, WEND_EVENT_LAP, 0},        {7, WEND_EVENT_DEPARTED, 0},
    };
    add_floor(scene, 8, 8);
    scene_bake(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        start_day(scene, 0);
        spawn_reporter(scene, make_triangle(scene, WEND_ROUTE_LOOP, 0), noclip ? FAST_PATH : WEND_WAYPOINTS, 2);
        EventLog log = {0};
        run(scene, 8, &log);
        assert_log(&log, expected, COUNT_OF(expected), noclip ? 1e-4 : 0.07);
        assert_int_equal(nth_event(&log, WEND_EVENT_NAMED, 1)->value, UINT64_MAX);
        assert_string_equal(nth_event(&log, WEND_EVENT_LAP, 0)->name, "lap");
        assert_string_equal(nth_event(&log, WEND_EVENT_DEPARTED, 0)->name, "departed");
    }
}

static void a_route_that_ends_has_no_lap_and_no_last_departure(Scene* scene) {
    static const Expected expected[] = {
        {0, WEND_EVENT_DEPARTED, 0}, {3, WEND_EVENT_DEPARTED, 1}, {4.5, WEND_EVENT_FINISHED, 2}};
    start_day(scene, 0);
    wend_entity_def def = npc_def(scene, make_triangle(scene, WEND_ROUTE_ONCE, 0), FAST_PATH, 2);
    def.events = WEND_EVENT_DEPARTED | WEND_EVENT_LAP | WEND_EVENT_FINISHED;
    spawn(scene, &def);
    EventLog log = {0};
    step(scene, 100, &log);
    assert_log(&log, expected, COUNT_OF(expected), 1e-4);
}

static void a_lead_in_is_no_lap(Scene* scene) {
    static const Expected expected[] = {{6, WEND_EVENT_LAP, 1}, {10, WEND_EVENT_LAP, 1}, {14, WEND_EVENT_LAP, 1}};
    for (int back = 0; back < 2; back++) {
        start_day(scene, 0);
        const wend_route route = make_triangle(scene, back ? WEND_ROUTE_PING_PONG : WEND_ROUTE_LOOP, 1);
        wend_entity_def def = npc_def(scene, route, FAST_PATH, 2);
        def.events = WEND_EVENT_LAP;
        spawn(scene, &def);
        EventLog log = {0};
        step(scene, 15, &log);
        assert_log(&log, expected, COUNT_OF(expected), 2e-4);
    }
}

static void a_stop_turns_those_who_stand_at_it(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_bake(scene);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0),
                               {.position = at(scene, 4, 0, 0), .wait = 2, .facing = toward(scene, 0, 5, -3)},
                               {.position = at(scene, 4, 0, 4), .facing = toward(scene, -1, 0, 0)}};
    for (int noclip = 0; noclip < 2; noclip++) {
        start_day(scene, 0);
        const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
        const wend_entity npc = spawn_npc(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 2);
        const wend_vec3 each_two_seconds[] = {{1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}};
        for (int frame = 0; frame < 480; frame++) {
            const wend_vec3 before = state_of(scene, npc).facing;
            step(scene, FRAME, NULL);
            const wend_vec3 facing = state_of(scene, npc).facing;
            assert_between(degrees_between(before, facing), 0, frame < 60 ? 180 : 2 * 180 * FRAME / 0.6);
            if (frame % 120 == 90) {
                assert_at(facing, yawed(each_two_seconds[frame / 120], scene->pose.yaw), 0.02);
            }
        }
    }
}

static void animations_follow_the_movement(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_bake(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        start_day(scene, 0);
        // The bow starts at 1.25 s, out of step with the clock.
        const wend_stop stops[] = {stop_at(scene, 0, 0, 0),
                                   {.position = at(scene, 2.5, 0, 0), .wait = 1, .animation = make_flicker(scene, 30)},
                                   {.position = at(scene, 2.5, 0, 2), .wait = 1}};
        wend_entity_def def = npc_def(scene, make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops)),
                                      WEND_SPRITE | (noclip ? FAST_PATH : WEND_WAYPOINTS), 2);
        def.animation = make_flicker(scene, 10);
        def.idle_animation = make_flicker(scene, 20);
        const wend_entity npc = spawn(scene, &def);
        static const struct {
            double time;
            uint32_t least, most;
        } frames[] = {{1, 10, 11}, {1.6, 30, 30}, {2.1, 31, 31}, {2.8, 10, 11}, {3.8, 20, 21}, {4.8, 10, 11}};
        for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
            run(scene, frames[i].time - seconds_now(scene), NULL);
            uint32_t in_bulk = 0;
            wend_world_read_frames(scene->world, 0, 1, &in_bulk);
            assert_in_range(in_bulk, frames[i].least, frames[i].most);
            assert_int_equal(state_of(scene, npc).frame, in_bulk);
        }
        assert_ok(wend_entity_pause(scene->world, npc, &last_error));
        step(scene, FRAME, NULL);
        assert_int_equal(state_of(scene, npc).animation.id, def.idle_animation.id);
        assert_ok(wend_entity_set_idle_animation(scene->world, npc, (wend_animation){0}, &last_error));
        assert_int_equal(state_of(scene, npc).animation.id, def.animation.id);
    }
}

static void a_stop_that_makes_no_sense_is_refused(Scene* scene) {
    start_day(scene, 0);
    const wend_stop stops[] = {{.facing = {NAN, 0, 0}}, {.hours = {-1, 3}}, {.hours = {3, 25}}, {.hours = {NAN, 3}}};
    wend_route route;
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        const wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, &stops[i], 1);
        assert_refused(wend_route_create(scene->world, &def, &route, &last_error), WEND_ERROR_INVALID);
    }
    const wend_stop unknown = {.animation = {99}};
    const wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, &unknown, 1);
    assert_refused(wend_route_create(scene->world, &def, &route, &last_error), WEND_ERROR_HANDLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_loop_reports_every_kind_in_order),
        scene_test(a_route_that_ends_has_no_lap_and_no_last_departure),
        scene_test(a_lead_in_is_no_lap),
        scene_test(a_stop_turns_those_who_stand_at_it),
        scene_test(animations_follow_the_movement),
        scene_test(a_stop_that_makes_no_sense_is_refused),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
