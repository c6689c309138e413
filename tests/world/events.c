// Events: which, when, in what order, and only once.
#include "support/npcs.h"

// Two seconds' walk at 2 m/s, a wait of 1.5 s, one more second, and a last wait of 0.5 s.
static wend_route make_errand(Scene* scene) {
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0),
                               {.position = at(scene, 4, 0, 0), .wait = 1.5F, .event = "salute"},
                               {.position = at(scene, 4, 0, 2), .wait = 0.5F}};
    return make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
}

static void an_errand_reports_each_event_at_its_time(Scene* scene) {
    static const struct {
        double time;
        const char* name;
        wend_event_kind kind;
        uint32_t stop;
    } expected[] = {
        {0, "arrived", WEND_EVENT_ARRIVED, 0},   {2, "arrived", WEND_EVENT_ARRIVED, 1},
        {2, "salute", WEND_EVENT_NAMED, 1},      {4.5, "arrived", WEND_EVENT_ARRIVED, 2},
        {5, "finished", WEND_EVENT_FINISHED, 2},
    };
    add_floor(scene, 8, 8);
    scene_bake(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        scene_restart(scene, wend_world_def_default());
        const wend_route route = make_errand(scene);
        const wend_entity npc = spawn_npc(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 2);
        EventLog log = {0};
        for (int frame = 0; frame < 100; frame++) {
            step(scene, 0.07, &log);
        }
        assert_int_equal(log.count, COUNT_OF(expected));
        for (uint32_t i = 0; i < log.count; i++) {
            const wend_event* event = &log.items[i];
            assert_true(event->entity.id == npc.id && event->route.id == route.id);
            assert_true(event->kind == expected[i].kind && event->stop == expected[i].stop);
            assert_string_equal(event->name, expected[i].name);
            assert_near(wend_ticks_to_seconds(event->time), expected[i].time, noclip ? 1e-4 : 0.07);
        }
    }
}

static void the_state_follows_the_errand(Scene* scene) {
    static const struct {
        double time, speed;
        wend_activity activity;
        uint32_t stop;
    } expected[] = {
        {1, 2, WEND_ACTIVITY_WALKING, 1},   {3, 0, WEND_ACTIVITY_WAITING, 1},  {4, 2, WEND_ACTIVITY_WALKING, 2},
        {4.8, 0, WEND_ACTIVITY_WAITING, 2}, {7, 0, WEND_ACTIVITY_FINISHED, 2},
    };
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_route route = make_errand(scene);
    const wend_entity npcs[] = {spawn_npc(scene, route, FAST_PATH, 2), spawn_npc(scene, route, WEND_WAYPOINTS, 2)};
    for (uint32_t i = 0; i < 2 * COUNT_OF(expected); i++) {
        run(scene, expected[i / 2].time - wend_ticks_to_seconds(wend_world_get_time(scene->world)), NULL);
        const wend_entity_state state = state_of(scene, npcs[i % 2]);
        assert_int_equal(state.activity, expected[i / 2].activity);
        assert_int_equal(state.stop, expected[i / 2].stop);
        assert_int_equal(state.waypoint, expected[i / 2].stop);
        assert_near(length(state.velocity), expected[i / 2].speed, 0.01);
        assert_true(state.grounded && state.route.id == route.id);
    }
}

static void an_event_on_a_frame_boundary_fires_once(Scene* scene) {
    EventLog whole = {0};
    EventLog cut = {0};
    scene_restart(scene, wend_world_def_default());
    spawn_npc(scene, make_errand(scene), FAST_PATH, 2);
    step(scene, 9, &whole);
    const wend_ticks arrival = whole.items[1].time;

    scene_restart(scene, wend_world_def_default());
    spawn_npc(scene, make_errand(scene), FAST_PATH, 2);
    step(scene, wend_ticks_to_seconds(arrival - 1), &cut);
    assert_int_equal(cut.count, 1);
    step(scene, wend_ticks_to_seconds(1), &cut);
    assert_int_equal(cut.count, 3);
    step(scene, 0, &cut);
    step(scene, 9, &cut);
    assert_same_events(&cut, &whole);
}

static void events_come_by_time_and_then_by_entity(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_route route = make_square_route(scene);
    for (int i = 0; i < 40; i++) {
        const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 1 + i % 4);
        if (i % 7 == 3) {
            // Out of the fast path and back, which shuffles the storage.
            assert_ok(wend_entity_set_flags(scene->world, npc, WEND_NOCLIP, &last_error));
            spawn_npc(scene, route, FAST_PATH, 2);
            assert_ok(wend_entity_set_flags(scene->world, npc, FAST_PATH, &last_error));
        }
    }
    EventLog log = {0};
    step(scene, 41, &log);
    assert_true(log.count > 400);
    for (uint32_t i = 1; i < log.count; i++) {
        assert_true(log.items[i - 1].time < log.items[i].time || log.items[i - 1].entity.id < log.items[i].entity.id);
    }
}

static void an_entity_reports_only_what_it_chose(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    wend_entity_def def = wend_entity_def_default();
    def.route = make_errand(scene);
    def.speed = 2;
    const wend_entity npc = spawn(scene, &def);
    spawn(scene, &def);
    EventLog log = {0};
    step(scene, 1, &log);
    assert_ok(wend_entity_set_events(scene->world, npc, WEND_EVENT_NAMED | WEND_EVENT_FINISHED, &last_error));
    step(scene, 9, &log);
    assert_int_equal(log.count, 2);
    assert_true(log.items[0].kind == WEND_EVENT_NAMED && log.items[1].kind == WEND_EVENT_FINISHED);
}

static void a_lap_that_only_waits_repeats(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_stop post = {.position = at(scene, 0, 0, 0), .wait = 2};
    spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, &post, 1), FAST_PATH, 1);
    EventLog log = {0};
    step(scene, 7, &log);
    assert_int_equal(log.count, 4);
    assert_int_equal(log.items[3].time, wend_ticks_from_seconds(6));
}

static void a_step_with_too_many_events_is_refused_whole(void** state) {
    (void)state;
    Scene scene;
    scene_begin(&scene, (Pose){0});
    scene_restart(&scene, wend_world_def_default());
    const wend_entity npc = spawn_npc(&scene, make_square_route(&scene), FAST_PATH, 1000);
    assert_refused(wend_world_step(scene.world, 1e9, &last_error), WEND_ERROR_LIMIT);
    assert_int_equal(wend_world_get_time(scene.world), 0);
    assert_at(position_of(&scene, npc), xyz(-5, 0, -5), 0.001);

    EventLog log = {0};
    step(&scene, 0.025, &log);
    assert_arrivals(&log, "012");
    scene_end(&scene);
}

// A crowd that is large enough for three tasks. NPCs of one speed arrive at the same tick.
static wend_world* listening_crowd(wend_world_def def, uint32_t count) {
    wend_world* world = NULL;
    assert_ok(wend_world_create(&def, &world, &last_error));
    const wend_stop stops[] = {
        {.position = {0, 0, 0}, .event = "home"}, {.position = {2, 0, 0}}, {.position = {2, 0, 1}, .wait = 0.1F}};
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = COUNT_OF(stops);
    route.plan = false;
    wend_entity_def npc = wend_entity_def_default();
    assert_ok(wend_route_create(world, &route, &npc.route, &last_error));
    for (uint32_t i = 0; i < count; i++) {
        npc.events = i % 5 == 0 ? 0 : WEND_ALL_EVENTS;
        npc.speed = 1 + (float)(i % 3);
        npc.start_distance = i % 4 == 0 ? 1.9 : i * 0.001;
        assert_ok(wend_entity_create(world, &npc, NULL, &last_error));
    }
    return world;
}

static void a_crowd_reports_in_order_on_any_threads_and_after_any_failure(void** state) {
    (void)state;
    const uint32_t count = 200000;
    Ledger ledger = {0};
    uint32_t thread_runs = 0;
    wend_world_def def = wend_world_def_default();
    wend_world* plain = listening_crowd(def, count);
    def.allocator = ledger_allocator(&ledger);
    def.jobs = two_thread_jobs(3, &thread_runs);
    wend_world* troubled = listening_crowd(def, count);
    uint32_t failures = 0;
    for (int round = 0; round < 3; round++) {
        const double seconds = 0.002 * pow(8, round);
        const uint64_t before = wend_world_get_hash(troubled);
        assert_ok(wend_world_step(plain, seconds, &last_error));
        // Each try gets one allocation further.
        for (ledger.fail_at = ledger.calls + 1; wend_world_step(troubled, seconds, NULL) != WEND_OK; failures++) {
            assert_true(wend_world_get_hash(troubled) == before);
            ledger.fail_at = ledger.calls + 2;
        }
        const wend_events expected = wend_world_get_events(plain);
        const wend_events events = wend_world_get_events(troubled);
        assert_true(events.count == expected.count && events.count > 100);
        for (uint32_t i = 0; i < events.count; i++) {
            const wend_event* event = &events.items[i];
            assert_true(event->time == expected.items[i].time && event->entity.id == expected.items[i].entity.id &&
                        event->kind == expected.items[i].kind && event->stop == expected.items[i].stop);
            const wend_event* last = i > 0 ? event - 1 : NULL;
            assert_true(last == NULL || last->time < event->time ||
                        (last->time == event->time && last->entity.id <= event->entity.id));
        }
    }
    assert_true(failures > 4 && thread_runs > 0);
    wend_world_destroy(plain);
    wend_world_destroy(troubled);
}

// Such stops turn an NPC on the spot or change its animation, so a game must not be told that it walks off.
static void nobody_departs_between_two_stops_on_one_point(Scene* scene) {
    static const wend_event_kind expected[] = {WEND_EVENT_ARRIVED, WEND_EVENT_DEPARTED, WEND_EVENT_ARRIVED,
                                               WEND_EVENT_ARRIVED, WEND_EVENT_DEPARTED, WEND_EVENT_ARRIVED};
    scene_restart(scene, wend_world_def_default());
    const wend_stop post = {.position = at(scene, 2, 0, 0), .wait = 1};
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), post, post, stop_at(scene, 4, 0, 0)};
    wend_entity_def def = npc_def(scene, make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops)), FAST_PATH, 2);
    def.events = WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED;
    spawn(scene, &def);
    EventLog log = {0};
    run(scene, 5, &log);
    assert_int_equal(log.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < log.count; i++) {
        assert_int_equal(log.items[i].kind, expected[i]);
    }
    assert_near(wend_ticks_to_seconds(log.items[4].time), 3, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(an_errand_reports_each_event_at_its_time),
        scene_test(the_state_follows_the_errand),
        scene_test(an_event_on_a_frame_boundary_fires_once),
        scene_test(events_come_by_time_and_then_by_entity),
        scene_test(an_entity_reports_only_what_it_chose),
        scene_test(a_lap_that_only_waits_repeats),
        cmocka_unit_test(a_crowd_reports_in_order_on_any_threads_and_after_any_failure),
        cmocka_unit_test(a_step_with_too_many_events_is_refused_whole),
        scene_test(nobody_departs_between_two_stops_on_one_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
