// From a scene's file to its description.
#include "io/files.h"

#include <stdio.h>

// These take four lines, and five.
#define ROUTE FLOOR "routes: {beat: {stops: [[0, 0, 0], [1, 0, 0]]}}\n"
#define NPCS ROUTE "npcs:\n"

static const char EVERYTHING[] = "level:\n"
                                 "  boxes:\n"
                                 "    - {center: [0, -0.5, 0], size: [40, 1, 40]}\n"
                                 "    - {center: [0, 1, 4], size: [6, 2, 0.3], rotation: [0, 30, 0],\n"
                                 "       name: fence, color: \"#A0522d\"}\n"
                                 "bodies:\n"
                                 "  ogre: &big {radius: 0.6, height: 2.6, step: 0.5, cell: 0.2}\n"
                                 "  troll: {<<: *big, height: 3}\n"
                                 "  default: {slope: 30}\n"
                                 "routes:\n"
                                 "  quiet: {plan: no, stops: [[0, 0, 0]]}\n"
                                 "  beat:\n"
                                 "    mode: Ping_Pong\n"
                                 "    loop_from: 1\n"
                                 "    stops:\n"
                                 "      - [-2, 0, 8]\n"
                                 "      - {at: [0, 0, 12], wait: 2, event: salute}\n"
                                 "npcs:\n"
                                 "  - {name: guard, route: beat, noclip: false, body: troll, start: 1}\n"
                                 "  - {name: nobody, route: beat, count: 0}\n"
                                 "  - {name: crowd, route: quiet, speed: 2, count: 1000000}\n"
                                 "  - {name: late, route: beat, position: [1, 0, 2], events: [arrived, finished]}\n";

static wend_status read_with(wend_scene_def def, const char* text, wend_scene** scene) {
    def.path = write_file("scene.yaml", text);
    return wend_scene_read(&def, scene, &last_error);
}

static wend_scene* read_everything(void) {
    wend_scene* scene = NULL;
    assert_ok(read_with(wend_scene_def_default(), EVERYTHING, &scene));
    return scene;
}

static void boxes_and_bodies_are_described(void** state) {
    (void)state;
    wend_scene* scene = read_everything();
    assert_null(wend_scene_get_shape(scene, 0));
    assert_string_equal(wend_scene_get_shape(scene, 1)->name, "boxes[0]");
    assert_false(wend_scene_get_shape(scene, 1)->has_color);
    const wend_scene_shape* fence = wend_scene_get_shape(scene, 2);
    assert_string_equal(fence->name, "fence");
    assert_int_equal(fence->color, 0xA0522D);
    assert_near(fence->box->rotation.y, 30, 0);
    assert_null(wend_scene_get_shape(scene, 3));

    assert_near(wend_scene_get_body(scene, 0)->body.slope, 30, 0);
    const wend_scene_body* troll = wend_scene_get_body(scene, 2);
    assert_near(troll->body.radius, 0.6f, 0);
    assert_near(troll->body.height, 3, 0);
    assert_near(troll->body.slope, 45, 0);
    assert_near(troll->cell, 0.2f, 0);
    wend_scene_destroy(scene);
}

static void routes_keep_the_places_of_their_stops(void** state) {
    (void)state;
    wend_scene* scene = read_everything();
    assert_false(wend_scene_get_route(scene, 0)->def.plan);
    const wend_scene_route* beat = wend_scene_get_route(scene, 1);
    assert_int_equal(beat->def.mode, WEND_ROUTE_PING_PONG);
    assert_int_equal(beat->def.loop_from, 1);
    assert_near(beat->def.stops[1].wait, 2, 0);
    assert_string_equal(beat->def.stops[1].event, "salute");
    assert_int_equal(beat->stop_sources[1].line, 17);
    assert_int_equal(beat->stop_sources[1].column, 9);
    wend_scene_destroy(scene);
}

static void npcs_have_names_and_listen_only_where_it_matters(void** state) {
    (void)state;
    wend_scene* scene = read_everything();
    const wend_scene_group* guard = wend_scene_get_group(scene, 0);
    assert_int_equal(guard->flags, WEND_WAYPOINTS);
    assert_int_equal(guard->body, 2);
    assert_int_equal(guard->start_stop, 1);
    assert_int_equal(guard->events, WEND_EVENT_NAMED | WEND_EVENT_BLOCKED);
    assert_int_equal(wend_scene_get_group(scene, 2)->events, 0);
    assert_int_equal(wend_scene_get_group(scene, 3)->events, WEND_EVENT_ARRIVED | WEND_EVENT_FINISHED);

    static const uint64_t npcs[] = {0, 1, 1000000, 1000001, 1000002};
    static const char* const names[] = {"guard", "crowd.0", "crowd.999999", "late", ""};
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        char name[16];
        assert_int_equal(wend_scene_get_npc_name(scene, npcs[i], name, sizeof name), strlen(names[i]));
        assert_string_equal(name, names[i]);
    }
    wend_scene_destroy(scene);
}

static void overrides_replace_the_values_of_every_body(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    def.body.slope = 0;
    wend_scene* scene = NULL;
    assert_ok(read_with(def, "bodies: {ogre: {radius: 1, slope: 80}}", &scene));
    assert_near(wend_scene_get_body(scene, 0)->body.slope, 0, 0);
    assert_near(wend_scene_get_body(scene, 1)->body.slope, 0, 0);
    assert_near(wend_scene_get_body(scene, 1)->body.radius, 1, 0);
    wend_scene_destroy(scene);
    def.level.scale = 2;
    assert_refused(read_with(def, FLOOR, &scene), WEND_ERROR_INVALID);
    assert_message_has("apply to a level file");
}

static const Refusal MISTAKES[] = {
    {"rootes: {}", "scene.yaml:1:1: a scene has no key 'rootes'; did you mean 'routes'?"},
    {"weather: rain", "the choices are level, doors, obstacles, links, areas, filters, bodies, clock"},
    {"[1, 2]", ":1:1: a scene must be a map"},
    {FLOOR "level: {}", ":4:1: 'level' is given twice; the first is on line 1"},
    {FLOOR "Level: {}", ":4:1: 'Level' is given twice"},
    {FLOOR "---\nnpcs: []", "a second document"},
    {FLOOR "npcs: [}", ":4:8: not valid YAML"},
    {"// town\n{\n\"npcs\": []}", "a comment starts with #"},
    {"npcs: &loop [*loop]", "no anchor '&loop' ends before"},
    {"level: {up: z}", ":1:9: 'up' applies to a 'file'"},
    {"level: {file: a.obj, up: x}", ":1:26: 'up' cannot be 'x'"},
    {FLOOR "    - {center: [0, 0, 0]}", ":4:7: a box needs 'size'"},
    {FLOOR "    - {center: [0, 0], size: [1, 1, 1]}", ":4:16: 'center' needs three numbers"},
    {FLOOR "    - {center: [0, 0, .nan], size: [1, 1, 1]}", ":4:23: 'center' needs a finite number, not '.nan'"},
    {FLOOR "    - {center: [0, 0, 0], size: [1, -1, 1]}", ":4:37: 'size' must be from 0"},
    {FLOOR "    - center: [0, 0, 0]\n      size: [1, 1, 1]\n      color: #ff0000", "in quotes"},
    {FLOOR "    - &a {center: [0, 0, 0], size: [1, 1, 1], name: a}\n    - *a", "already called 'a'"},
    {"bodies:\n  ogre: {radius: 1}", ":2:3: body 'ogre': "},
    {"routes:\n  beat: {stops: [[0, 0, 0]]}", ":2:3: route 'beat' has no level to be planned on"},
    {FLOOR "routes: {beat: {stops: []}}", ":4:17: a route needs at least one stop"},
    {FLOOR "routes: {beat: {stops: [[0, 0, 0]], loop_from: 1}}", "'loop_from' must be from 0 to 0, not 1"},
    {FLOOR "routes: {beat: {stops: [[0, 0, 0]], mode: pingpong}}", "did you mean 'ping-pong'?"},
    {FLOOR "routes: {beat: {stops: [{at: [0, 0, 0], wait: -1}]}}", "'wait' must be from 0"},
    {NPCS "  - {name: a, route: baet}", ":6:22: there is no route called 'baet'; did you mean 'beat'?"},
    {NPCS "  - {name: a, route: beat, body: ogre}", "there is no body called 'ogre'"},
    {NPCS "  - {name: a, route: beat, speed: 1,5}", "write decimals with a point"},
    {NPCS "  - {name: a, route: beat, speed:1}", "put a space after the colon"},
    {NPCS "  - {name: a, route: beat, speed: }", ":6:28: 'speed' needs a finite number, but has no value"},
    {NPCS "  - {name: a, route: beat, count: 1.5}", "'count' needs a whole number"},
    {NPCS "  - {name: a, route: beat, start: 2}", "'start' must be from 0 to 1"},
    {NPCS "  - {name: a, route: beat, noclip: maybe}", "'noclip' needs true or false"},
    {NPCS "  - {name: a, route: beat, events: [arived]}", "did you mean 'arrived'?"},
    {NPCS "  - {name: a, route: beat, count: 2, position: [0, 0, 0]}", "'position' is for one NPC"},
    {NPCS "  - {name: a, route: beat}\n  - {name: a, route: beat}", ":7:12: the NPC on line 6 is already called 'a'"},
    {NPCS "  - {name: a.3, route: beat}\n  - {name: a, route: beat, count: 4}", "already called 'a.3'"},
};

static void mistakes_have_a_place_and_a_cause(void** state) {
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        wend_scene* scene = NULL;
        assert_refused(read_with(wend_scene_def_default(), MISTAKES[i].text, &scene), WEND_ERROR_INVALID);
        assert_message_has(MISTAKES[i].message);
    }
    wend_scene* scene = NULL;
    const char* deep = "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]";
    assert_refused(read_with(wend_scene_def_default(), deep, &scene), WEND_ERROR_LIMIT);
    assert_message_has("nested more than 32 deep");
}

static void a_file_cut_at_any_length_is_read_or_refused(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    for (size_t length = 0; length < sizeof EVERYTHING; length++) {
        def.path = write_bytes("cut.yaml", EVERYTHING, length);
        wend_scene* scene = NULL;
        if (wend_scene_read(&def, &scene, &last_error) != WEND_OK) {
            assert_null(scene);
            assert_message_has("cut.yaml:");
        }
        wend_scene_destroy(scene);
    }
}

static void single_quotes_hold_apostrophes_and_folded_lines(void** state) {
    (void)state;
    static const char* const names[][2] = {{"'it''s'", "it's"},
                                           {"'6'''' nail'", "6'' nail"},
                                           {"' \xC3\xA9  \\n \"#'", " \xC3\xA9  \\n \"#"},
                                           {"'west  \n   gate'", "west gate"},
                                           {"'west\r\n \r\n\r\n  gate\r\n  '", "west\n\ngate "}};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "\xEF\xBB\xBF# caf\xC3\xA9\nlevel: {boxes: [{center: [0, 0, 0], size: [1, 1, 1], name: %s}]}",
                       names[i][0]);
        wend_scene* scene = NULL;
        assert_ok(read_with(wend_scene_def_default(), text, &scene));
        assert_string_equal(wend_scene_get_shape(scene, 1)->name, names[i][1]);
        wend_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_bodies_are_described),
        cmocka_unit_test(routes_keep_the_places_of_their_stops),
        cmocka_unit_test(npcs_have_names_and_listen_only_where_it_matters),
        cmocka_unit_test(overrides_replace_the_values_of_every_body),
        cmocka_unit_test(single_quotes_hold_apostrophes_and_folded_lines),
        cmocka_unit_test(mistakes_have_a_place_and_a_cause),
        cmocka_unit_test(a_file_cut_at_any_length_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
