// The keys of a scene's day: the clock, animations, schedules, wanders and the script.
#include "io/files.h"

// These take four lines, five, and six.
#define ROUTE FLOOR "routes: {beat: {stops: [[0, 0, 0], [1, 0, 0]]}}\n"
#define NPC(keys) ROUTE "npcs: [{name: a, " keys "}]\n"
#define SCRIPT(action) NPC("route: beat, count: 2") "script: [" action "]\n"
#define STOP(keys) FLOOR "routes: {beat: {stops: [{at: [0, 0, 0], " keys "}]}}\n"

static const char DAY[] =
    FLOOR "clock: {day: 2400, start: 06:30}\n"
          "animations:\n"
          "  walk: {frames: [0, 1, 2, 3], duration: 0.25}\n"
          "  rest: {frames: [8]}\n"
          "  bow: {frames: [5, {image: 6, duration: 2}], loop: false}\n"
          "routes:\n"
          "  beat: {lanes: 3, lane_spacing: 1, stops: [[-9, 0, 0], [9, 0, 0]]}\n"
          "  rounds:\n"
          "    hours: [22, \"6:15\"]\n"
          "    stops:\n"
          "      - {at: [0, 0, 5], wait: 1, facing: [-1, 0, 0], event: e, value: 18446744073709551615}\n"
          "      - {at: [5, 0, 5], hours: [11 pm, 24:00]}\n"
          "schedules:\n"
          "  day:\n"
          "    24:00: {at: [0, 0, -9], facing: 90, animation: bow}\n"
          "    18.5: rounds\n"
          "    6: [9, 0, -9]\n"
          "npcs:\n"
          "  - {name: crowd, route: beat, count: 6, lane: 1, speed_spread: 0.5, animation: walk, idle: rest}\n"
          "  - {name: sleeper, schedule: day, count: 3, delay: 200, speed: 3, events: [lap, schedule, departed]}\n"
          "  - {name: idler, wander: {center: [0, 0, 9], radius: 4, wait: [2, 3]}, count: 2, seed: 7}\n"
          "  - {name: statue, position: [3, 0.5, 3], animation: walk, idle: rest}\n"
          "script:\n"
          "  - {at: \"7:00\", pause: crowd.1}\n";

static wend_scene* build_day(void) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(write_file("day.yaml", DAY), wend_scene_build_world, &scene));
    return scene;
}

static wend_entity_state state_of(wend_scene* scene, uint64_t npc) {
    wend_entity_state npc_state;
    assert_ok(
        wend_entity_get_state(wend_scene_get_world(scene), wend_scene_get_entity(scene, npc), &npc_state, &last_error));
    return npc_state;
}

static void times_of_day_read_as_people_type_them(void** state) {
    (void)state;
    static const struct {
        const char* text;
        double hour;
    } times[] = {{"6", 6},          {"6.5", 6.5}, {"6.25", 6.25},    {"6:30", 6.5}, {"06:30", 6.5}, {"24:00", 24},
                 {"0:00:36", 0.01}, {"6pm", 18},  {"12:30 AM", 0.5}, {"12 pm", 12}, {"6.300", 6.3}};
    static const char* const refused[] = {"",   "6.30", "6.45",  "6:3",  "6:60", "6:300",  "24:01", "25",
                                          "-1", ":30",  "13 pm", "0 am", "6:",   "6.5:30", "6,5",   "noon"};
    double hour = 0;
    for (uint32_t i = 0; i < COUNT_OF(times); i++) {
        assert_true(wend_text_to_hour(times[i].text, &hour));
        assert_near(hour, times[i].hour, 1e-12);
    }
    for (uint32_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(wend_text_to_hour(refused[i], &hour));
    }
}

static void stops_and_slots_are_described(void** state) {
    (void)state;
    wend_scene* scene = build_day();
    const wend_route_def* rounds = &wend_scene_get_route(scene, 1)->def;
    assert_near(rounds->hours.to, 6.25, 0);
    assert_true(rounds->stops[0].value == UINT64_MAX);
    assert_near(rounds->stops[0].facing.x, -1, 0);
    assert_near(rounds->stops[1].hours.from, 23, 0);
    const wend_scene_slot* slots = wend_scene_get_schedule(scene, 0)->slots;
    assert_near(slots[0].hour, 0, 0);
    assert_near(slots[0].place.facing.x, 1, 0);
    assert_near(slots[0].place.facing.z, 0, 0);
    assert_int_equal(slots[1].source.line, 20);
    assert_int_equal(slots[2].route, 1);
    const wend_scene_animation* bow = wend_scene_get_animation(scene, 2);
    assert_int_equal(slots[0].place.animation.id, bow->handle.id);
    assert_false(bow->def.loop);
    assert_near(bow->def.frames[1].duration, 2, 0);
    assert_null(wend_scene_get_animation(scene, 3));
    assert_int_equal(wend_scene_get_timetable(scene, 0)->handle.id, state_of(scene, 6).schedule.id);
    assert_null(wend_scene_get_timetable(scene, 1));
    const wend_day_time clock = wend_world_get_day_time(wend_scene_get_world(scene));
    assert_near(clock.hour, 6.5, 1e-9);
    assert_near(clock.day_length, 2400, 0);
    wend_scene_destroy(scene);
}

static void a_crowd_is_spread_in_lane_speed_and_step(void** state) {
    (void)state;
    wend_scene* scene = build_day();
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(0.01), &last_error));
    uint32_t frames = 0;
    for (uint32_t npc = 0; npc < 6; npc++) {
        const wend_entity_state one = state_of(scene, npc);
        assert_int_equal(one.lane % 3, (npc + 1) % 3);
        assert_near(one.speed, 1.4, 0.7001);
        assert_true(one.speed != state_of(scene, (npc + 1) % 6).speed);
        frames |= 1U << one.frame;
    }
    assert_int_equal(frames, 0xF);
    wend_scene_destroy(scene);
}

static void each_npc_starts_where_its_occupation_has_it(void** state) {
    (void)state;
    wend_scene* scene = build_day();
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(0.5), &last_error));
    // The first got up half an hour ago. The last is two hours behind, and still bows at its bedside.
    assert_near(state_of(scene, 6).position.x, 9, 1e-3);
    assert_near(state_of(scene, 8).position.x, 0, 1e-3);
    assert_int_equal(state_of(scene, 8).frame, 6);
    assert_int_equal(state_of(scene, 8).events, WEND_EVENT_LAP | WEND_EVENT_SCHEDULE | WEND_EVENT_DEPARTED);
    assert_near(state_of(scene, 9).position.z, 9, 4);
    assert_true(state_of(scene, 9).position.x != state_of(scene, 10).position.x);
    assert_near(wend_scene_get_group(scene, 2)->wander.max_wait, 3, 0);
    assert_int_equal(wend_scene_get_group(scene, 2)->seed, 7);
    assert_near(state_of(scene, 11).position.y, 0, 1e-3);
    assert_int_equal(state_of(scene, 11).frame, 8);
    assert_int_equal(wend_scene_get_entity(scene, 12).id, 0);
    wend_scene_destroy(scene);
}

static const Refusal MISTAKES[] = {
    {"clock: {day: 0}", "scene.yaml:1:14: 'day' must be from 1"},
    {"clock: {start: 25:00}", ":1:16: '25:00' is not a time of day"},
    {"clock: {start: 6.30}", ":1:16: the time 6.30 may have minutes or hundredths; write 6:30 or 6.300"},
    {"clock: {start: [6]}", "'start' needs a time of day"},
    {"clock: {strat: 6}", "did you mean 'start'?"},
    {"animations: {walk: {frames: []}}", ":1:14: an animation needs 'frames'"},
    {"animations: {walk: {frames: [1], duration: 0}}", "'duration' must be from"},
    {"animations: {walk: {frames: [{duration: 1}]}}", "a frame needs 'image'"},
    {STOP("hours: 6"), ":4:41: 'hours' needs two times of day"},
    {STOP("hours: [6, dusk]"), "'dusk' is not a time of day"},
    {STOP("facing: [0, 1, 0]"), "'facing' needs a direction whose x or z is not 0"},
    {STOP("facing: north"), "'facing' needs a finite number"},
    {STOP("event: e, value: -1"), "'value' needs a whole number"},
    {STOP("event: e, value: 18446744073709551616"), "fits in 64 bits"},
    {STOP("value: 1"), "needs an 'event' to carry it"},
    {STOP("animation: wave"), "there is no animation called 'wave'"},
    {FLOOR "routes: {r: {stops: [[0, 0, 0]], lanes: 0}}", "'lanes' must be from 1 to 16"},
    {FLOOR "routes: {r: {stops: [[0, 0, 0]], lane_spacing: 1}}", "'lane_spacing' goes with 'lanes'"},
    {ROUTE "schedules: {day: {}}", ":5:13: schedule 'day' needs from 1 to 256 entries"},
    {ROUTE "schedules: {day: {dawn: beat}}", ":5:19: 'dawn' is not a time of day"},
    {ROUTE "schedules: {day: {6: baet}}", "did you mean 'beat'?"},
    {ROUTE "schedules: {day: {6: }}", "'6' needs a route's name or a place"},
    {ROUTE "schedules: {day: {0: beat, 24:00: beat}}", ":5:28: '24:00' is the same time as '0' on line 5"},
    {ROUTE "schedules: {day: {6: {at: [0, 0, 0], wait: 1}}}", "a place has no key 'wait'"},
    {FLOOR "routes: {r: {stops: [[0, 0, 0]], plan: false}}\nschedules: {d: {6: r}}",
     ":5:20: a schedule on a level needs planned routes"},
    {NPC("speed: 1"), ":5:8: an NPC needs 'route', 'schedule', 'wander', 'follow', or a 'position'"},
    {NPC("route: beat, wander: {center: [0, 0, 0]}"), "only one of"},
    {NPC("schedule: day"), "there is no schedule called 'day'"},
    {NPC("position: [0, 0, 0], start: 1"), "'start' is a stop of a 'route'"},
    {NPC("route: beat, delay: 1441"), "'delay' must be from 0 to 1440"},
    {NPC("route: beat, speed_spread: 1"), "'speed_spread' must be from 0 to 0.99"},
    {NPC("route: beat, seed: 0.5"), "'seed' needs a whole number"},
    {NPC("route: beat, idle: nap"), "there is no animation called 'nap'"},
    {NPC("wander: {radius: 1}"), "a wander needs 'center'"},
    {NPC("wander: {center: [0, 0, 0], wait: [3, 2]}"), "the shorter time first"},
    {SCRIPT("{pause: a}"), ":6:10: an action needs 'at'"},
    {SCRIPT("{at: 1, npc: a}"), "an action needs something to do"},
    {SCRIPT("{at: 1, paws: a}"), "an action has no key 'paws'"},
    {SCRIPT("pause"), "an action must be a map"},
    {SCRIPT("{at: -1, pause: a}"), "'at' must be from 0"},
    {SCRIPT("{at: 1, pause: a.2}"), "there is no NPC called 'a.2'"},
    {SCRIPT("{at: 1, pause: a, skip: 1}"), "an action does one thing"},
    {SCRIPT("{at: 1, speed: 2}"), "this action needs 'npc'"},
    {SCRIPT("{at: 1, npc: a, skip: 2}"), "this action has no key 'npc'"},
    {SCRIPT("{at: 1, npc: a, route: beat, start: 2}"), "'start' must be from 0 to 1"},
    {SCRIPT("{at: 1, update: beat}"), "an update needs 'to'"},
    {SCRIPT("{at: 1e6, npc: a, go_to: [0, 5, 0]}"), ":6:10: NPC 'a' is sent to a place that is off the walkable"},
};

static void mistakes_have_a_place_and_a_cause(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        wend_scene* scene = NULL;
        assert_int_not_equal(stage_scene(write_file("scene.yaml", MISTAKES[i].text), wend_scene_build_world, &scene),
                             WEND_OK);
        assert_message_has(MISTAKES[i].message);
        wend_scene_destroy(scene);
    }
}

static void a_file_cut_at_any_length_is_read_or_refused(void** state) {
    (void)state;
    for (size_t length = 0; length < sizeof DAY; length++) {
        wend_scene* scene = NULL;
        if (stage_scene(write_bytes("cut.yaml", DAY, length), wend_scene_build_level, &scene) != WEND_OK) {
            assert_message_has("cut.yaml:");
        }
        wend_scene_destroy(scene);
    }
    check_every_allocation(write_file("day.yaml", DAY));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_of_day_read_as_people_type_them),
        cmocka_unit_test(stops_and_slots_are_described),
        cmocka_unit_test(a_crowd_is_spread_in_lane_speed_and_step),
        cmocka_unit_test(each_npc_starts_where_its_occupation_has_it),
        cmocka_unit_test(mistakes_have_a_place_and_a_cause),
        cmocka_unit_test(a_file_cut_at_any_length_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
