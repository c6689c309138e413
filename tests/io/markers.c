#include "io/files.h"

#include <stdio.h>

// A floor of two triangles that are one mesh, the second mirrored by a matrix, and empties under a moved, scaled
// parent.
static void write_yard(void) {
    const float corners[] = {0, 0, -20, 20, 0, 0, 0, 0, 20};
    write_bytes("yard.bin", corners, sizeof corners);
    write_json(
        "yard.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1, 2, 7, 8, 9, 10]}], 'nodes': ["
        " {'name': 'ROUTE.003', 'mesh': 0}, {'mesh': 0, 'matrix': [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]},"
        " {'name': 'guards', 'children': [3, 4, 5, 6], 'translation': [0, 0, 1], 'scale': [-2, 1, 1]},"
        " {'name': 'ROUTE.10', 'translation': [3, 0, 0]}, {'name': 'ROUTE.002', 'translation': [2, 0, 0]},"
        " {'name': 'ROUTE', 'translation': [-1, 0, 0]}, {'name': 'ROUTE.001', 'translation': [1, 0, 0]},"
        " {'name': 'ROUTES.001'}, {'name': 'twin.1'}, {'name': 'twin_01'},"
        " {'name': 'sun', 'translation': [0, 99999, 0]}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'uri': 'yard.bin', 'byteLength': 36}]}");
}

static const char* write_scene(const char* routes) {
    char text[256];
    (void)snprintf(text, sizeof text, "level: {file: yard.gltf, scale: 2}\nroutes:\n  %s\n", routes);
    write_yard();
    return write_file("yard.yaml", text);
}

static void empties_give_stops_in_the_order_of_their_numbers(void** state) {
    (void)state;
    static const char* const routes[] = {
        "ROUTE:\nnpcs: [{name: a, route: ROUTE}]",
        "ROUTE: {mode: ping-pong}\nnpcs: [{name: a, route: ROUTE}]",
        "beat: {markers: ROUTE, loop_from: 3}\nnpcs: [{name: a, route: beat}]",
    };
    static const float xs[] = {4, -4, -8, -12};
    for (uint32_t i = 0; i < COUNT_OF(routes); i++) {
        wend_scene* scene = NULL;
        // The route is planned across the seam between the mesh and its mirror image.
        assert_ok(stage_scene(write_scene(routes[i]), wend_scene_build_world, &scene));
        const wend_route_def* route = &wend_scene_get_route(scene, 0)->def;
        assert_int_equal(route->stop_count, COUNT_OF(xs));
        for (uint32_t k = 0; k < COUNT_OF(xs); k++) {
            assert_at(route->stops[k].position, ((wend_vec3){xs[k], 0, 2}), 1e-5);
        }
        wend_scene_destroy(scene);
    }
    check_every_allocation("yard.yaml");
}

static void mistakes_are_placed(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {"beat: {markers: route}", "yard.yaml:3:19: route 'beat' needs 'stops', or empties called route.001"},
        {"route: {}", "did you mean 'ROUTE'?"},
        {"twin:", "have the same number"},
        {"beat: {markers: ROUTE, stops: [[0, 0, 0]]}", "not both"},
    };
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        wend_scene* scene = NULL;
        assert_refused(stage_scene(write_scene(refusals[i].text), wend_scene_build_level, &scene), WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empties_give_stops_in_the_order_of_their_numbers),
        cmocka_unit_test(mistakes_are_placed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
