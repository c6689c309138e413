// Schedules: leaving on the hour, walking between slots, being late, and every day alike.
#include "support/hamlet.h"

enum {
    BED,
    SHOP
};

// In bed from 22 to 6, and else in the shop, 14 m away in a straight line.
static wend_schedule start_shopkeeping(Scene* scene, double hour) {
    add_yard(scene);
    scene_bake(scene);
    start_day(scene, hour);
    wend_slot slots[] = {[BED] = place_at(scene, 22, -7, 0, -5), [SHOP] = place_at(scene, 6, 7, 0, -5)};
    slots[SHOP].place.event = "open";
    slots[SHOP].place.value = 42;
    slots[SHOP].place.facing = toward(scene, 0, 0, 1);
    return make_schedule(scene, slots, COUNT_OF(slots));
}

static void t6_a_skip_past_dawn_finds_the_shopkeeper_on_the_way(Scene* scene) {
    const wend_schedule schedule = start_shopkeeping(scene, 21);
    const wend_entity npcs[] = {spawn_resident(scene, schedule, FAST_PATH, 1.4),
                                spawn_resident(scene, schedule, WEND_WAYPOINTS, 1.4)};
    assert_at(position_of(scene, npcs[0]), at(scene, 7, 0, -5), 0.002);
    skip_ahead(scene, 9 * HOUR + HOUR / 60);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const wend_entity_state state = state_of(scene, npcs[i]);
        assert_at(state.position, at(scene, -7 + 1.4, 0, -5), 0.002);
        assert_true(state.slot == SHOP && state.schedule.id == schedule.id && state.route.id == 0);
    }
    EventLog log = {0};
    run(scene, 10, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_SCHEDULE), 0);
    assert_int_equal(count_events(&log, WEND_EVENT_NAMED), 2);
    assert_at(position_of(scene, npcs[1]), at(scene, 7, 0, -5), 0.01);
}

static void a_change_of_slot_reports_its_events_in_order(Scene* scene) {
    static const wend_event_kind kinds[] = {WEND_EVENT_SCHEDULE, WEND_EVENT_DEPARTED, WEND_EVENT_ARRIVED,
                                            WEND_EVENT_NAMED};
    const wend_schedule schedule = start_shopkeeping(scene, 5.9);
    const wend_entity npc = spawn_resident(scene, schedule, draw_chance(scene, 0.5) ? FAST_PATH : WEND_WAYPOINTS, 2);
    step(scene, 1, NULL);
    EventLog log = {0};
    run_watching(scene, npc, 20, &log);
    assert_int_equal(log.count, COUNT_OF(kinds));
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_int_equal(log.items[i].kind, kinds[i]);
        assert_time(&log.items[i], i < 2 ? 6 : 13, state_of(scene, npc).flags == FAST_PATH ? 1e-4 : 0.04);
    }
    assert_true(log.items[0].value == SHOP && log.items[3].value == 42);
    assert_string_equal(log.items[3].name, "open");
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_WAITING);
    assert_at(state_of(scene, npc).facing, toward(scene, 0, 0, 1), 0.02);
}

static void a_delay_puts_the_whole_day_back(Scene* scene) {
    const wend_schedule schedule = start_shopkeeping(scene, 6);
    wend_entity_def def = resident_def(scene, schedule, FAST_PATH, 2);
    def.delay = 25;
    def.events = WEND_EVENT_SCHEDULE;
    assert_at(position_of(scene, spawn(scene, &def)), at(scene, -7, 0, -5), 0.002);
    EventLog log = {0};
    step(scene, DAY + HOUR, &log);
    assert_int_equal(log.count, 3);
    assert_time(&log.items[0], 25, 1e-6);
    assert_time(&log.items[1], 16 * HOUR + 25, 1e-6);
    assert_time(&log.items[2], DAY + 25, 1e-6);
}

static void a_schedule_is_joined_by_a_planned_path(Scene* scene) {
    const wend_schedule schedule = start_shopkeeping(scene, 21.9);
    const wend_entity early = spawn_free(scene, FAST_PATH, at(scene, 3, 0, -4), xyz(0, 0, 0));
    assert_ok(wend_entity_set_schedule(scene->world, early, schedule, &last_error));
    // Still on its way to the shop when that shuts.
    wend_entity_def def = resident_def(scene, schedule, FAST_PATH, 2);
    def.join = true;
    def.position = at(scene, -6, 0, 7);
    const wend_entity late = spawn(scene, &def);
    assert_ok(wend_schedule_destroy(scene->world, schedule, &last_error));
    assert_refused(wend_entity_set_schedule(scene->world, late, schedule, &last_error), WEND_ERROR_HANDLE);
    run_watching(scene, late, 5, NULL);
    assert_at(position_of(scene, early), at(scene, 7, 0, -5), 0.002);
    run_watching(scene, late, 20, NULL);
    assert_at(position_of(scene, early), at(scene, -7, 0, -5), 0.002);
    assert_at(position_of(scene, late), at(scene, -7, 0, -5), 0.002);
}

static void a_pause_makes_an_npc_late_for_one_day_only(Scene* scene) {
    const wend_schedule schedule = start_shopkeeping(scene, 5.9);
    const wend_entity late = spawn_resident(scene, schedule, FAST_PATH, 2);
    const wend_entity punctual = spawn_resident(scene, schedule, FAST_PATH, 2);
    assert_ok(wend_entity_pause(scene->world, late, &last_error));
    step(scene, 20, NULL);
    assert_at(position_of(scene, late), at(scene, -7, 0, -5), 0.002);
    assert_ok(wend_entity_resume(scene->world, late, &last_error));
    run_watching(scene, late, 15, NULL);
    assert_at(position_of(scene, late), at(scene, 7, 0, -5), 0.002);
    step(scene, DAY + 9 - seconds_now(scene), NULL);
    assert_at(position_of(scene, late), at(scene, -1, 0, -5), 0.002);
    assert_at(position_of(scene, late), position_of(scene, punctual), 0.002);
}

static void t7_a_slot_too_short_to_reach_is_reported_and_runs_on(Scene* scene) {
    add_floor(scene, 12, 12);
    scene_start(scene);
    const wend_slot slots[] = {place_at(scene, 12.0625, 10, 0, 6), place_at(scene, 1, -10, 0, 0),
                               place_at(scene, 12, 10, 0, 0)};
    const wend_schedule schedule = make_schedule(scene, slots, COUNT_OF(slots));
    wend_slot_info info;
    assert_ok(wend_schedule_get_slot(scene->world, schedule, 2, &info, &last_error));
    assert_near(info.seconds, 3.75, 1e-6);
    assert_near(info.transfer, 20, 0.002);
    assert_ok(wend_schedule_get_slot(scene->world, schedule, 0, &info, &last_error));
    assert_near(info.seconds, 12.9375 * HOUR, 1e-6);
    assert_refused(wend_schedule_get_slot(scene->world, schedule, 3, &info, &last_error), WEND_ERROR_INVALID);

    const wend_entity npc = spawn_resident(scene, schedule, FAST_PATH, 2);
    step(scene, 12 * HOUR - 1, NULL);
    for (int day = 0; day < 30; day++) {
        step(scene, 9, NULL);
        assert_at(position_of(scene, npc), at(scene, 6, 0, 0), 0.002);
        step(scene, 4, NULL);
        assert_at(position_of(scene, npc), at(scene, 10, 0, 4), 0.002);
        step(scene, DAY - 13, NULL);
    }
}

static void t7_every_day_is_alike(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    enum {
        SAMPLES = 48
    };
    wend_vec3 first_day[SAMPLES][HAMLET_NPCS];
    for (uint32_t sample = 0; sample < 30 * SAMPLES; sample++) {
        for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
            const wend_entity_state state = state_of(scene, hamlet.npcs[i]);
            if (sample < SAMPLES) {
                first_day[sample][i] = state.position;
                assert_standing(scene, state.position);
            } else if (state.schedule.id != 0) {
                assert_at(state.position, first_day[sample % SAMPLES][i], 0.001);
            }
        }
        step(scene, HAMLET_DAY / SAMPLES, NULL);
    }
}

static void a_patrol_is_left_on_the_hour_from_a_stop(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        start_day(scene, 7.9);
        const wend_route square = make_square_route(scene);
        const wend_slot slots[] = {{.hour = 8, .route = square}, place_at(scene, 8.5, -9, 0, -5)};
        const wend_schedule schedule = make_schedule(scene, slots, COUNT_OF(slots));
        const wend_entity npc = spawn_resident(scene, schedule, noclip ? FAST_PATH : WEND_WAYPOINTS, 2);
        // It reaches the square at 8 s, and a corner every 5 s from then. The one at 38 s would be too late.
        run_watching(scene, npc, 35, NULL);
        assert_at(position_of(scene, npc), at(scene, 5, 0, -5), 0.01);
        assert_int_equal(state_of(scene, npc).route.id, square.id);
        EventLog log = {0};
        run_watching(scene, npc, 10, &log);
        assert_time(nth_event(&log, WEND_EVENT_SCHEDULE, 0), 36, 0.02);
        assert_time(nth_event(&log, WEND_EVENT_ARRIVED, 0), 43, 0.04);
        assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), 0);
    }
}

// Too slow to get anywhere in a day, and then too slow to move at all.
static void a_schedule_that_cannot_be_kept_makes_nobody_jump(Scene* scene) {
    const wend_schedule schedule = start_shopkeeping(scene, 3);
    static const double speeds[] = {0.012, 0.004, 0};
    for (uint32_t i = 0; i < COUNT_OF(speeds); i++) {
        const wend_entity npc = spawn_resident(scene, schedule, FAST_PATH, speeds[i]);
        for (int hour = 0; hour < 200; hour++) {
            const wend_vec3 before = position_of(scene, npc);
            step(scene, HOUR, NULL);
            assert_between(distance(position_of(scene, npc), before), 0, speeds[i] * HOUR + 0.002);
        }
    }
}

static void a_schedule_that_makes_no_sense_is_refused(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const struct {
        wend_slot slot;
        wend_status status;
    } cases[] = {
        {place_at(scene, 6, 5, 0, 5), WEND_ERROR_INVALID},   {place_at(scene, -1, 5, 0, 5), WEND_ERROR_INVALID},
        {place_at(scene, NAN, 5, 0, 5), WEND_ERROR_INVALID}, {place_at(scene, 25, 5, 0, 5), WEND_ERROR_INVALID},
        {{.hour = 9, .route = {77}}, WEND_ERROR_HANDLE},     {place_at(scene, 9, 0, 3, 0), WEND_ERROR_NO_PATH},
        {place_at(scene, 9, 40, 0, 0), WEND_ERROR_NO_PATH},
    };
    wend_schedule_def def = wend_schedule_def_default();
    wend_schedule schedule;
    assert_refused(wend_schedule_create(scene->world, &def, &schedule, &last_error), WEND_ERROR_INVALID);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const wend_slot slots[] = {place_at(scene, 6, -5, 0, 0), cases[i].slot};
        def.slots = slots;
        def.slot_count = COUNT_OF(slots);
        assert_refused(wend_schedule_create(scene->world, &def, &schedule, &last_error), cases[i].status);
        if (cases[i].status == WEND_ERROR_NO_PATH) {
            assert_message_has("slot");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(t6_a_skip_past_dawn_finds_the_shopkeeper_on_the_way),
        trial_test(a_change_of_slot_reports_its_events_in_order, 8),
        scene_test(a_delay_puts_the_whole_day_back),
        scene_test(a_schedule_is_joined_by_a_planned_path),
        scene_test(a_pause_makes_an_npc_late_for_one_day_only),
        scene_test(t7_a_slot_too_short_to_reach_is_reported_and_runs_on),
        scene_test(t7_every_day_is_alike),
        scene_test(a_patrol_is_left_on_the_hour_from_a_stop),
        scene_test(a_schedule_that_cannot_be_kept_makes_nobody_jump),
        scene_test(a_schedule_that_makes_no_sense_is_refused),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
