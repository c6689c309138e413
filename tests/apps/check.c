#include "apps/program.h"
#include "support/hooks.h"

// A floor, a plinth that is too high to step on, and a wall with a doorway of 1.2 m at z = 0. Seven lines.
#define YARD                                                                                                           \
    "level:\n  boxes:\n    - {center: [0, -0.5, 0], size: [24, 1, 12]}\n"                                              \
    "    - {name: plinth, center: [-7, 0.25, 0], size: [4, 0.5, 4]}\n"                                                 \
    "    - {name: north, center: [4, 2, -3.3], size: [0.2, 4, 5.4]}\n"                                                 \
    "    - {name: south, center: [4, 2, 3.3], size: [0.2, 4, 5.4]}\n"                                                  \
    "routes:\n"

static void a_sound_scene_exits_0(void** state) {
    (void)state;
    assert_exits("wend check " WEND_EXAMPLES "/town.yaml", 0);
    assert_has(last_stdout, "schedules checked, 0 faults\n");
    write_file("sound.yaml", YARD "  line: {plan: false, stops: [[0, 0, 0], [8, 0, 0]]}\n");
    assert_exits("wend check sound.yaml --json", 0);
    assert_string_equal(last_stdout, "{\"routes\": 1, \"findings\": []}\n");
}

static void every_fault_of_a_route_that_nobody_walks_is_listed(void** state) {
    (void)state;
    write_file("beat.yaml", YARD "  beat:\n    stops:\n      - [0, 0, 0]\n      - [0, 3, 2]\n      - [-7, 0.5, 0]\n");
    assert_exits("wend check beat.yaml", 1);
    assert_has(last_stdout, "beat.yaml:11:9: error: route 'beat': stop 1 is off the walkable ground: no ground at "
                            "(0.00, 3.00, 2.00): the nearest walkable ground is 3.00 m away");
    assert_has(last_stdout, "beat.yaml:11:9: note: move it to (0.00, 0.00, 2.00)\n");
    assert_has(last_stdout, "beat.yaml:12:9: error: route 'beat': stop 2 cannot be reached from stop 0: step too high "
                            "at (-5.00, 0.00, 0.00), shape 'plinth': the rise is 0.500 m");
    assert_has(last_stdout, "beat.yaml:10:9: error: route 'beat': stop 0 cannot be reached from stop 2");
    assert_has(last_stdout, "1 route checked, 3 faults\n");
}

static void the_remedy_mends_the_scene(void** state) {
    (void)state;
    write_file("up.yaml", YARD "  up: {mode: once, stops: [[0, 0, 0], [-7, 0.5, 0]]}\n"
                               "npcs: [{name: a, route: up, speed: 1}]\n");
    assert_exits("wend run up.yaml --seconds 1", 2);
    assert_has(last_stderr, "'wend check up.yaml'");
    assert_exits("wend check up.yaml", 1);
    assert_has(last_stdout, "a step of 0.50 m\n1 route checked, 1 fault\n");
    assert_exits("wend check up.yaml --step 0.50 && wend run up.yaml --seconds 1 --step 0.50", 0);
}

static void each_body_that_walks_a_route_is_checked(void** state) {
    (void)state;
    write_file("ogre.yaml", YARD "  'the \"gate\"': {mode: ping-pong, stops: [[0, 0, 0], [8, 0, 0]]}\n"
                                 "bodies: {ogre: {radius: 1, height: 2.6, step: 0.6}, idle: {radius: 0.8}}\n"
                                 "npcs:\n  - {name: man, route: 'the \"gate\"', speed: 1}\n"
                                 "  - {name: ogre, route: 'the \"gate\"', speed: 1, body: ogre}\n");
    assert_exits("wend check ogre.yaml --json", 1);
    assert_int_equal(count_of(last_stdout, "\"kind\""), 1);
    assert_has(last_stdout, "{\"kind\": \"stop-unreachable\", \"file\": \"ogre.yaml\", \"line\": 8, ");
    assert_has(last_stdout, "\"route\": \"the \\\"gate\\\"\", \"body\": \"ogre\", \"npc\": null, \"stop\": 1, "
                            "\"from_stop\": 0, \"cause\": \"too-narrow\"");
    assert_has(last_stdout, "\"measured\": 1.2000, \"needed\": 2.3333");
}

static void the_lines_of_a_plain_route_are_audited(void** state) {
    (void)state;
    write_file("plain.yaml", YARD "  plain: {plan: false, stops: [[0, 0, 4], [0, 0, 0], [8, 0, 0], [8, 0, 4]]}\n"
                                  "  hover: {plan: false, stops: [[0, 0.3, 0]]}\n"
                                  "npcs: [{name: late, route: plain, speed: 1, position: [9, 0, 4]}]\n");
    assert_exits("wend check plain.yaml", 1);
    assert_has(last_stdout, "the line from stop 3 to stop 0 cannot be walked: blocked at (4.");
    assert_has(last_stdout, "shape 'south'");
    assert_has(last_stdout, "the feet are 0.30 m above the ground");
    assert_has(last_stdout, "NPC 'late' cannot reach stop 0: blocked");
    assert_has(last_stdout, "2 routes checked, 3 faults\n");
}

// The check must agree with what a run does.
static void the_way_to_a_route_is_checked(void** state) {
    (void)state;
    write_file("join.yaml", YARD "  beat: {stops: [[0, 0, 0], [0, 0, 3]]}\nnpcs:\n"
                                 "  - {name: faller, route: beat, speed: 1, position: [8, 6, 0]}\n"
                                 "  - {name: statue, route: beat, speed: 1, position: [-7, 0.5, 0]}\n"
                                 "  - {name: lost, route: beat, speed: 1, position: [40, 0, 0]}\n");
    assert_exits("wend check join.yaml", 1);
    assert_has(last_stdout, "join.yaml:11:5: error: route 'beat': NPC 'statue' cannot reach stop 0: step too high");
    assert_has(last_stdout, "join.yaml:12:5: error: route 'beat': NPC 'lost' starts off the walkable ground");
    assert_has(last_stdout, "2 faults\n");
    assert_exits("wend run join.yaml --seconds 20 --events -", 0);
    assert_has(last_stdout, "statue,blocked");
    assert_int_equal(count_of(last_stdout, "faller,blocked"), 0);
}

static void the_places_and_transfers_of_a_schedule_are_checked(void** state) {
    (void)state;
    write_file("day.yaml", YARD "  beat: {stops: [[0, 0, 0], [0, 0, 3]]}\nschedules:\n  day:\n"
                                "    6:30: beat\n    12: [0, 3, 2]\n    22: [-7, 0.5, 0]\n"
                                "npcs: [{name: a, schedule: day}]\n");
    assert_exits("wend check day.yaml", 1);
    assert_has(last_stdout, "day.yaml:12:5: error: schedule 'day': slot 12:00 is off the walkable ground: no ground");
    assert_has(last_stdout, "day.yaml:12:5: note: move it to (0.00, 0.00, 2.00)\n");
    assert_has(last_stdout, "day.yaml:13:5: error: schedule 'day': slot 22:00 cannot be reached from the one before: "
                            "step too high");
    assert_has(last_stdout, "1 route and 1 schedule checked, 3 faults\n");
    assert_exits("wend check day.yaml --json", 1);
    assert_has(last_stdout, "\"route\": null, \"body\": \"default\", \"npc\": null, \"stop\": null, ");
    assert_has(last_stdout, "\"schedule\": \"day\", \"slot\": \"06:30\", ");
    assert_exits("wend run day.yaml --seconds 1", 2);
    assert_has(last_stderr, "day.yaml:12:5: ");
}

static void the_places_of_wanderers_and_of_the_script_are_checked(void** state) {
    (void)state;
    write_file("sent.yaml", YARD "npcs:\n  - {name: a, wander: {center: [0, 9, 0], radius: 2}}\n"
                                 "  - {name: b, position: [0, 0, 0]}\n"
                                 "script:\n  - {at: 500, npc: b, go_to: [0, 3, 2]}\n");
    assert_exits("wend check sent.yaml", 1);
    assert_has(last_stdout, "sent.yaml:9:5: error: the destination of NPC 'a' is off the walkable ground");
    assert_has(last_stdout, "sent.yaml:12:5: error: the destination of NPC 'b' is off the walkable ground");
    assert_has(last_stdout, "2 faults\n");
}

static void each_seat_that_is_off_the_ground_is_listed(void** state) {
    (void)state;
    write_file("seats.yaml", FLOOR "seats: {bar: {places: [[0, 0, 0], [2, 5, 0]], queue: [[90, 0, 0]]}}\n"
                                   "routes: {r: {stops: [[5, 0, 5], {seats: bar}]}}\n");
    assert_exits("wend check seats.yaml", 1);
    assert_has(last_stdout, "at (2.00, 5.00, 0.00): no NPC can get onto this seat of 'bar'");
    assert_has(last_stdout, "at (90.00, 0.00, 0.00): no NPC can get onto this place in the queue of 'bar'");
    assert_exits("wend check seats.yaml --json", 1);
    assert_int_equal(count_of(last_stdout, "seat-off-ground"), 2);
}

static void bad_input_exits_2(void** state) {
    (void)state;
    write_file("typo.yaml", FLOOR "rutes: {}\n");
    assert_exits("wend check typo.yaml --json", 2);
    assert_string_equal(last_stdout, "");
    assert_exits("wend check", 2);
    write_file("floor.yaml", FLOOR);
    assert_exits("wend check floor.yaml > /dev/full", 2);
}

static void running_out_of_memory_leaks_nothing(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("small.yaml", "level: {boxes: [{center: [0, -1, 0], size: [3, 2, 3]}]}\n"
                                        "routes: {a: {stops: [[0, 0, 0], [0, 5, 0]]}}\n");
    wend_status status = WEND_ERROR_MEMORY;
    for (size_t call = 1; status == WEND_ERROR_MEMORY; call++) {
        Ledger ledger = {0};
        def.allocator = ledger_allocator(&ledger);
        wend_scene* scene = NULL;
        wend_check* check = NULL;
        assert_ok(wend_scene_read(&def, &scene, &last_error));
        ledger.fail_at = ledger.calls + call;
        status = wend_scene_check(scene, &check, NULL);
        assert_int_equal(status, check != NULL ? WEND_OK : WEND_ERROR_MEMORY);
        assert_int_equal(wend_check_get_count(check), status == WEND_OK);
        wend_check_destroy(check);
        wend_scene_destroy(scene);
        assert_int_equal(ledger.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_scene_exits_0),
        cmocka_unit_test(every_fault_of_a_route_that_nobody_walks_is_listed),
        cmocka_unit_test(the_remedy_mends_the_scene),
        cmocka_unit_test(each_body_that_walks_a_route_is_checked),
        cmocka_unit_test(the_lines_of_a_plain_route_are_audited),
        cmocka_unit_test(the_way_to_a_route_is_checked),
        cmocka_unit_test(the_places_and_transfers_of_a_schedule_are_checked),
        cmocka_unit_test(the_places_of_wanderers_and_of_the_script_are_checked),
        cmocka_unit_test(each_seat_that_is_off_the_ground_is_listed),
        cmocka_unit_test(bad_input_exits_2),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
