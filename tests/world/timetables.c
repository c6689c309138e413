// Timetables drawn at random. However odd the hours, an NPC's day depends on the clock alone.
#include "support/routines.h"

#define SHORT_DAY 96.0

// Whole hours make slots, routes and stops change at the same moments.
static float draw_hour(Scene* scene) {
    const double hour = draw(scene, 0, 23.99);
    return (float)(draw_chance(scene, 0.5) ? 3 * floor(hour / 3) : hour);
}

static wend_hours draw_hours(Scene* scene, double chance) {
    const float from = draw_hour(scene);
    return draw_chance(scene, chance) ? (wend_hours){from, draw_hour(scene)} : (wend_hours){0};
}

// From a few places, so that stops often coincide.
static wend_stop draw_stop(Scene* scene) {
    static const wend_vec3 places[] = {{-4, 0, -4}, {4, 0, -4}, {4, 0, 3}, {-3, 0, 5}, {-10, 0, 0}};
    const wend_vec3 place = places[random_below(&scene->seed, COUNT_OF(places))];
    wend_stop stop = stop_at(scene, place.x, place.y, place.z);
    stop.wait = draw_chance(scene, 0.5) ? 0 : (float)draw(scene, 0.5, 9);
    stop.hours = draw_hours(scene, 0.25);
    stop.facing = draw_chance(scene, 0.5) ? toward(scene, 1, 0, 0) : xyz(0, 0, 0);
    return stop;
}

static wend_route draw_route(Scene* scene) {
    wend_stop stops[4];
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i] = draw_stop(scene);
    }
    wend_route_def def = route_def(scene, (wend_route_mode)random_below(&scene->seed, 3), stops, 1);
    def.stop_count += random_below(&scene->seed, COUNT_OF(stops));
    def.loop_from = def.mode == WEND_ROUTE_ONCE ? 0 : random_below(&scene->seed, def.stop_count);
    def.hours = draw_hours(scene, 0.3);
    def.lane_count = 1 + random_below(&scene->seed, 3);
    return make_route_from(scene, &def);
}

static wend_schedule draw_schedule(Scene* scene) {
    wend_slot slots[4] = {0};
    const uint32_t count = 1 + random_below(&scene->seed, COUNT_OF(slots));
    for (uint32_t i = 0; i < count; i++) {
        slots[i].hour = 6 * (float)i + draw_hour(scene) / 4;
        slots[i].place = draw_stop(scene);
        slots[i].route = draw_chance(scene, 0.6) ? draw_route(scene) : (wend_route){0};
    }
    return make_schedule(scene, slots, count);
}

static wend_world_def short_day(void) {
    wend_world_def def = wend_world_def_default();
    def.day_length = SHORT_DAY;
    def.start_hour = 3;
    return def;
}

// The same seed draws the same NPC in any world.
static wend_entity draw_npc(Scene* scene, uint64_t seed, wend_flags flags, wend_event_kinds events) {
    scene->seed = seed;
    wend_entity_def def = npc_def(scene, (wend_route){0}, flags, draw(scene, 0.2, 5));
    if (draw_chance(scene, 0.7)) {
        def.schedule = draw_schedule(scene);
    } else {
        def.route = draw_route(scene);
    }
    def.delay = draw_chance(scene, 0.5) ? 0 : (float)draw(scene, 0, SHORT_DAY);
    def.lane = random_below(&scene->seed, 3);
    def.events = events;
    return spawn(scene, &def);
}

static void start_yard(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    scene_restart(scene, short_day());
}

static void frames_one_long_step_and_a_skip_agree(Scene* scene) {
    start_yard(scene);
    const uint64_t seed = scene->seed;
    const wend_entity npc = draw_npc(scene, seed, FAST_PATH, EVERY_KIND);
    static EventLog framed;
    static EventLog whole;
    framed.count = whole.count = 0;
    for (int frame = 0; frame < 3 * SHORT_DAY * 8; frame++) {
        const wend_entity_state before = state_of(scene, npc);
        step(scene, 0.125, &framed);
        const wend_entity_state after = state_of(scene, npc);
        assert_between(distance(after.position, before.position), 0, before.speed * 0.125 + 0.002);
        assert_between(degrees_between(after.facing, before.facing), 0, 2 * 180 * 0.125 / 0.6);
        assert_standing(scene, after.position);
    }
    Scene twin = twin_of(scene, short_day());
    draw_npc(&twin, seed, FAST_PATH, EVERY_KIND);
    step(&twin, 3 * SHORT_DAY, &whole);
    assert_same_events(&whole, &framed);
    assert_same_entities(&twin, scene);
    wend_world_destroy(twin.world);

    twin = twin_of(scene, short_day());
    draw_npc(&twin, seed, FAST_PATH, EVERY_KIND);
    skip_ahead(&twin, 3 * SHORT_DAY);
    assert_same_entities(&twin, scene);
    wend_world_destroy(twin.world);
}

static void a_silent_npc_keeps_pace_with_one_that_reports(Scene* scene) {
    start_yard(scene);
    const uint64_t seed = scene->seed;
    const wend_entity heard = draw_npc(scene, seed, FAST_PATH, EVERY_KIND);
    const wend_entity silent = draw_npc(scene, seed, FAST_PATH, 0);
    for (int round = 0; round < 30; round++) {
        step(scene, draw(scene, 0, round % 3 ? 10 : 9 * SHORT_DAY), NULL);
        assert_at(position_of(scene, silent), position_of(scene, heard), 0);
        assert_at(state_of(scene, silent).facing, state_of(scene, heard).facing, 0);
    }
}

// The yard is flat, so speed in plan is speed along the leg.
static void a_colliding_npc_keeps_the_same_hours(Scene* scene) {
    start_yard(scene);
    const uint64_t seed = scene->seed;
    const wend_entity solid = draw_npc(scene, seed, WEND_WAYPOINTS, EVERY_KIND);
    const wend_entity noclip = draw_npc(scene, seed, FAST_PATH, 0);
    EventLog log = {0};
    skip_ahead(scene, draw(scene, 0, 5 * SHORT_DAY));
    assert_at(position_of(scene, solid), position_of(scene, noclip), 0.002);
    run_watching(scene, solid, SHORT_DAY, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 0);
}

static void arrivals_and_departures_take_turns(Scene* scene) {
    start_yard(scene);
    draw_npc(scene, scene->seed, FAST_PATH, WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED);
    EventLog log = {0};
    step(scene, 3 * SHORT_DAY, &log);
    for (uint32_t i = 1; i < log.count; i++) {
        if (log.items[i].kind == WEND_EVENT_DEPARTED) {
            assert_int_equal(log.items[i - 1].kind, WEND_EVENT_ARRIVED);
            assert_int_equal(log.items[i - 1].stop, log.items[i].stop);
        }
    }
}

static void a_schedule_keeps_a_route_as_it_was(Scene* scene) {
    start_yard(scene);
    const wend_route square = make_square_route(scene);
    const wend_schedule schedule = make_schedule(scene, &(wend_slot){.route = square}, 1);
    const wend_stop elsewhere = stop_at(scene, 11, 0, 11);
    const wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, &elsewhere, 1);
    assert_ok(wend_route_update(scene->world, square, &def, &last_error));
    assert_ok(wend_route_destroy(scene->world, square, &last_error));
    const wend_entity npc = spawn_resident(scene, schedule, FAST_PATH, 5);
    EventLog log = {0};
    for (int second = 0; second < 2 * SHORT_DAY; second++) {
        step(scene, 1, &log);
        const wend_vec3 feet = in_scene(scene, position_of(scene, npc));
        assert_between(fmaxf(fabsf(feet.x), fabsf(feet.z)), 2.29, 5.01);
    }
    assert_in_range(count_events(&log, WEND_EVENT_LAP), 18, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(frames_one_long_step_and_a_skip_agree, 60),
        trial_test(a_silent_npc_keeps_pace_with_one_that_reports, 60),
        trial_test(a_colliding_npc_keeps_the_same_hours, 20),
        trial_test(arrivals_and_departures_take_turns, 60),
        scene_test(a_schedule_keeps_a_route_as_it_was),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
