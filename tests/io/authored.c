// Scenes that are marked in a level file, and the names by which a scene refers to its objects.
#include "io/scenes.h"

#include <math.h>
#include <stdio.h>

#define TURNED_EAST "'rotation': [0, 0.70710678, 0, 0.70710678]"

// Mesh 0 is a level square of 1 m, mesh 1 an upright one that is see-through, and mesh 2 three edges in disorder. The
// nodes follow a floor of 20 m.
static const char* write_level(uint32_t count, const char* nodes) {
    static const float corners[] = {-0.5F, 0,    -0.5F, 0.5F, 0,    -0.5F, 0.5F, 0,     0.5F, -0.5F, 0, 0.5F, -0.5F, 0,
                                    0,     0.5F, 0,     0,    0.5F, 1,     0,    -0.5F, 1,    0,     0, 0,    3,     0,
                                    0,     0,    3,     0,    3,    0,     0,    3,     3,    0,     3, 3,    0,     6};
    write_bytes("level.bin", corners, sizeof corners);
    char roots[512] = "0";
    for (uint32_t i = 1; i <= count; i++) {
        (void)snprintf(roots + strlen(roots), 8, ", %u", i);
    }
    return write_json(
        "level.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [%s]}],"
        " 'nodes': [{'name': 'Floor', 'mesh': 0, 'scale': [20, 1, 20]}, %s],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 6}]},"
        "  {'primitives': [{'attributes': {'POSITION': 1}, 'mode': 6, 'material': 0}]},"
        "  {'primitives': [{'attributes': {'POSITION': 2}, 'mode': 1}]}], 'materials': [{'alphaMode': 'MASK'}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 168}], 'buffers': [{'uri': 'level.bin', 'byteLength': 168}]}",
        roots, nodes);
}

#define ON_LEVEL "level: {file: level.gltf}\n"

static const char EVERY_ROLE[] =
    "{'name': 'Gate', 'children': [12], 'translation': [0, 0, -8], 'extras': {'wend_door': true, 'Wend-Opens-For': "
    "'all'}},"
    "{'name': 'Crate', 'mesh': 1, 'translation': [5, 0, -8], 'extras': {'wend_obstacle': 1}},"
    "{'name': 'Lift', 'mesh': 0, 'translation': [-8, 0.1, 8], 'extras': {'wend_platform': 'hoist', 'wend_to': [-8, 3, "
    "8]}},"
    "{'name': 'Road.001', 'mesh': 0, 'scale': [20, 1, 2], 'extras': {'wend_area': 1, 'wend_ignore': 1}},"
    "{'name': 'Hop', 'children': [13], 'translation': [-5, 0, -5], 'extras': {'wend_link': 1, 'wend_area': 'Road'}},"
    "{'name': 'Stool', 'translation': [8, 0, 8], " TURNED_EAST ", 'extras': {'wend_seat': 'bar', 'wend_patience': 9}},"
    "{'name': 'Beat (2)', 'translation': [-4, 0, 4], " TURNED_EAST
    ", 'extras': {'wend_stop': 1, 'wend_mode': 'ping-pong'}},"
    "{'name': 'Beat (1)', 'translation': [4, 0, 4], 'extras': {'wend_stop': 1, 'wend_wait': 2}},"
    "{'name': 'Guard', 'mesh': 1, 'translation': [1, 0, 4], 'extras': {'wend_npc': 1, 'wend_route': 'Beat', "
    "'wend_gait': 'walk', 'wend_speed': 2}},"
    "{'name': 'Path', 'mesh': 2, 'extras': {'wend_route': 1}},"
    "{'name': 'Settings', 'extras': {'wend_scene': 1, 'wend_gaits': {'walk': {'margin': 0.2}}}},"
    "{'name': 'Leaf', 'mesh': 1}, {'name': 'End', 'translation': [2, 0, 0]}";

static void properties_make_a_scene(void** state) {
    (void)state;
    wend_scene* scene = NULL;
    assert_ok(stage_scene(write_level(11, EVERY_ROLE), wend_scene_build_world, &scene));
    assert_int_equal(wend_level_get_info(wend_scene_get_level(scene)).triangle_count, 2);
    assert_true(wend_scene_get_door(scene, 0)->def.opens_for_all);
    assert_int_equal(wend_scene_get_door(scene, 0)->def.shapes.mesh_count, 1);
    assert_at(wend_scene_get_obstacle(scene, 0)->def.position, xyz(5, 0.5, -8), 1e-6);
    assert_string_equal(wend_scene_get_platform(scene, 0)->def.name, "hoist");
    assert_at(wend_scene_get_platform(scene, 0)->def.stops[1].position, xyz(0, 2.9, 0), 1e-6);
    assert_string_equal(wend_scene_get_area(scene, 0)->name, "Road");
    assert_at(wend_scene_get_link(scene, 0)->def.to, xyz(-3, 0, -5), 0);
    assert_int_equal(wend_scene_get_link(scene, 0)->def.area_kind, 1);
    assert_at(wend_scene_get_seats(scene, 0)->def.places[0].facing, xyz(1, 0, 0), 0);
    assert_near(wend_scene_get_seats(scene, 0)->def.patience, 9, 0);

    const wend_route_def* path = &wend_scene_get_route(scene, 0)->def;
    assert_int_equal(path->stop_count, 4);
    assert_at(path->stops[1].position, xyz(0, 0, 3), 0);
    assert_at(path->stops[3].position, xyz(3, 0, 6), 0);
    const wend_route_def* beat = &wend_scene_get_route(scene, 1)->def;
    assert_int_equal(beat->mode, WEND_ROUTE_PING_PONG);
    assert_near(beat->stops[0].wait, 2, 0);
    assert_at(beat->stops[0].facing, xyz(0, 0, 0), 0);
    assert_at(beat->stops[1].facing, xyz(1, 0, 0), 0);
    assert_at(npc_position(scene, 0), xyz(1, 0, 4), 1e-3);
    play_scene(scene, 3.5, 0);
    assert_at(npc_position(scene, 0), xyz(4, 0, 4), 1e-3);
    wend_scene_destroy(scene);
    check_every_allocation("level.gltf");
}

static void a_scene_adds_to_the_level_and_overrides_it(void** state) {
    (void)state;
    write_level(11, EVERY_ROLE);
    wend_scene* scene =
        build_scene(ON_LEVEL "doors: {Gate: {open_time: 3}}\nroutes: {Beat: {mode: loop}}\n"
                             "npcs: [{name: cook, position: Stool}, {name: Guard, wander: {center: End}}]\n"
                             "script: [{at: 1, move: Crate, to: [7, 0.5, -8]}]");
    assert_true(wend_scene_get_door(scene, 0)->def.opens_for_all);
    assert_near(wend_scene_get_door(scene, 0)->def.open_time, 3, 0);
    assert_int_equal(wend_scene_get_route(scene, 0)->def.mode, WEND_ROUTE_LOOP);
    assert_int_equal(wend_scene_get_route(scene, 0)->def.stop_count, 2);
    assert_int_equal(wend_scene_get_info(scene).npc_count, 2);
    assert_at(npc_position(scene, 0), xyz(8, 0, 8), 1e-3);
    assert_at(wend_scene_get_group(scene, 1)->wander.center, xyz(-3, 0, -5), 0);
    assert_near(wend_scene_get_group(scene, 1)->speed, 2, 0);
    play_scene(scene, 2, 0);
    assert_true(
        wend_level_cast_ray(wend_world_get_level(wend_scene_get_world(scene)), xyz(7, 0.5, -7), xyz(7, 0.5, -9), NULL));
    wend_scene_destroy(scene);

    scene = build_scene("level: {file: level.gltf, properties: false}");
    assert_int_equal(wend_scene_get_info(scene).npc_count + wend_scene_get_info(scene).door_count, 0);
    wend_scene_destroy(scene);
}

static void a_marker_serves_wherever_a_point_does(void** state) {
    (void)state;
    write_level(4, "{'name': 'Well', 'translation': [3, 0, 0], " TURNED_EAST
                   "}, {'name': 'Inn', 'translation': [-3, 0, 2]},"
                   "{'name': 'Twin'}, {'name': 'Twin'}");
    wend_scene* scene =
        build_scene("level: {file: level.gltf, reachable_from: [Well, Inn]}\n"
                    "routes: {r: {stops: [Well, {at: Inn, wait: 1}]}}\nschedules: {day: {6: Inn, 18: r}}\n"
                    "links: {hop: {from: Well, to: Inn}}\nseats: {s: {places: [Well], queue: [Inn]}}\n"
                    "npcs: [{name: a, position: Inn, chase: Well}]\nscript: [{at: 9, npc: a, go_to: Inn}]");
    assert_at(wend_scene_get_route(scene, 0)->def.stops[0].facing, xyz(1, 0, 0), 0);
    assert_at(wend_scene_get_schedule(scene, 0)->slots[0].place.position, xyz(-3, 0, 2), 0);
    play_scene(scene, 8, 0);
    assert_at(npc_position(scene, 0), xyz(3, 0, 0), 1.05);
    wend_scene_destroy(scene);
    static const Refusal refusals[] = {
        {ON_LEVEL "npcs: [{name: a, position: Wel}]", "2:28: 'position' needs three numbers, [x, y, z], or a marker, "
                                                      "and level.gltf has none called 'Wel'; did you mean 'Well'?"},
        {ON_LEVEL "npcs: [{name: a, position: Twin}]", "has several objects called 'Twin'"},
        {"level: {file: absent.gltf}\nnpcs: [{name: a, route: Beat}]", "absent.gltf: cannot be read"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

static void copies_are_stops_however_they_are_numbered(void** state) {
    (void)state;
    static const struct {
        const char *second, *third, *more, *note;
    } cases[] = {
        {"Beat (1)", "Beat (2)", "{}", NULL},
        {"Beat2", "Beat10", "{}", NULL},
        {"Beat.001', 'children': [5], 'tag': '", "Beat.002", "{}, {'name': 'Look'}", NULL},
        {"Beat.001", "Beat.002", "{'name': 'Beat2'}",
         "'Beat2' is no stop of route 'Beat', since it is numbered in another way"},
        {"Beat.001", "Beat.002", "{'name': 'Beat.003', 'mesh': 0}",
         "'Beat.003' is no stop of route 'Beat', since it has a mesh"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        char nodes[512];
        (void)snprintf(nodes, sizeof nodes,
                       "{'name': '%s', 'translation': [3, 0, 0]}, {'name': 'Beat', 'translation': [1, 0, 0]}, {'name': "
                       "'%s', 'translation': [2, 0, 0]}, %s",
                       cases[i].third, cases[i].second, cases[i].more);
        write_level(4, nodes);
        wend_scene* scene = build_scene(ON_LEVEL "routes: {Beat: }");
        const wend_route_def* route = &wend_scene_get_route(scene, 0)->def;
        assert_int_equal(route->stop_count, 3);
        for (uint32_t k = 0; k < 3; k++) {
            assert_near(route->stops[k].position.x, k + 1, 0);
        }
        assert_true(cases[i].note != NULL ? has_note(scene, cases[i].note) : wend_scene_get_note(scene, 0) == NULL);
        wend_scene_destroy(scene);
    }
}

static void mistakes_name_their_object(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {"{'name': 'Ann', 'extras': {'wend_npc': 1, 'wend_speed': 'fast'}}",
         "level.gltf: in the properties of 'Ann': 'speed' needs a finite number, not 'fast'"},
        {"{'name': 'Ann', 'extras': {'wend_npc': 1, 'wend_wander': '{radius: 3'}}",
         "in the properties of 'Ann': not valid YAML"},
        {"{'name': 'Path', 'mesh': 0, 'extras': {'wend_route': 1}}", "'Path': it has no loose edges"},
        {"{'name': 'Hop', 'extras': {'wend_link': 1}}", "'Hop': a link needs 'to'"},
        {"{'name': 'All', 'extras': {'wend_scene': 1, 'wend_gait': 'x'}}", "did you mean 'gaits'?"},
    };
    wend_scene* scene = NULL;
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_refused(stage_scene(write_level(1, refusals[i].text), wend_scene_build_level, &scene),
                       WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
    write_level(3, "{'name': 'Gate', 'mesh': 1, 'extras': {'wend_dor': 1}}, {'name': 'B.1', 'extras': {'wend_stop': "
                   "1}}, {'name': 'B.2'}");
    assert_ok(stage_scene("level.gltf", wend_scene_build_level, &scene));
    assert_true(has_note(scene, "wend_dor of 'Gate' is skipped") && has_note(scene, "did you mean 'door'?"));
    assert_true(has_note(scene, "'B.2' is no stop of route 'B', since it lacks the property wend_stop"));
    wend_scene_destroy(scene);
}

static void names_say_what_is_solid_on_request(void** state) {
    (void)state;
    static const wend_level_options asked = {.with = WEND_WITH_ENGINE_NAMES};
    write_level(
        4, "{'name': 'Wall-noimp.001', 'mesh': 1}, {'name': 'Rock_LOD0', 'mesh': 1}, {'name': 'Rock_LOD1', 'mesh': 1},"
           "{'name': 'UCX_Floor_00', 'mesh': 0, 'scale': [6, 1, 6]}");
    assert_int_equal(measure_level("level.gltf", AS_IT_IS).triangle_count, 10);
    assert_int_equal(measure_level("level.gltf", WITHOUT("*_LOD?")).triangle_count, 6);
    assert_int_equal(measure_level("level.gltf", asked).triangle_count, 4);
    assert_near(measure_level("level.gltf", asked).bounds.max.x, 3, 1e-3);
    wend_scene* scene = build_scene("level: {file: level.gltf, no_ground: 'UCX*'}\ndoors: {d: {shapes: 'Rock*'}}");
    assert_true(has_note(scene, "such as 'Wall-noimp.001'; they say what is solid only --with engine-names"));
    assert_int_equal(wend_scene_get_door(scene, 0)->def.shapes.mesh_count, 2);
    wend_scene_destroy(scene);
    write_level(2, "{'name': 'Deck-col', 'mesh': 0}, {'name': 'Rail-colonly', 'mesh': 1}");
    assert_near(measure_level("level.gltf", asked).bounds.max.x, 0.5, 1e-3);
}

static void many_cards_get_a_note(void** state) {
    (void)state;
    for (uint32_t count = 19; count <= 20; count++) {
        char nodes[2048] = "";
        for (uint32_t i = 0; i < count; i++) {
            (void)snprintf(nodes + strlen(nodes), 64, "%s{'name': 'Grass.%03u', 'mesh': 1}", i > 0 ? ", " : "", i + 1);
        }
        write_level(count, nodes);
        wend_scene* scene = build_scene(ON_LEVEL);
        assert_int_equal(has_note(scene, "leave them out with --exclude 'Grass*'"), count == 20);
        wend_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_make_a_scene),
        cmocka_unit_test(a_scene_adds_to_the_level_and_overrides_it),
        cmocka_unit_test(a_marker_serves_wherever_a_point_does),
        cmocka_unit_test(copies_are_stops_however_they_are_numbered),
        cmocka_unit_test(mistakes_name_their_object),
        cmocka_unit_test(names_say_what_is_solid_on_request),
        cmocka_unit_test(many_cards_get_a_note),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
