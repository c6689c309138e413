// From a scene's description to its level, navgrids and world.
#include "io/files.h"
#include "support/hooks.h"
#include "wend/wend.h"

#include <sys/stat.h>

static const char SQUARE[] = "o floor\nv -2 0 -2\nv 2 0 -2\nv 2 0 2\nv -2 0 2\nf 1 2 3 4\no spare\nf 1 2 3\n";

static wend_scene* open_path(const char* path) {
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    wend_scene* scene = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    return scene;
}

static wend_scene* open_text(const char* text) {
    return open_path(write_file("scene.yaml", text));
}

static wend_vec3 position_of(wend_scene* scene, uint64_t npc) {
    const wend_world* world = wend_scene_get_world(scene);
    uint32_t slot = 0;
    for (uint64_t user = 0; wend_world_read_users(world, slot, 1, &user) == 1 && user != npc;) {
        slot++;
    }
    wend_vec3 position;
    assert_int_equal(wend_world_read_positions(world, slot, 1, &position), 1);
    return position;
}

static const char* name_beneath(const wend_scene* scene, float x, float z) {
    wend_hit hit;
    assert_true(wend_level_cast_ray(wend_scene_get_level(scene), (wend_vec3){x, 9, z}, (wend_vec3){x, -9, z}, &hit));
    return wend_scene_get_shape(scene, hit.id)->name;
}

static void hits_lead_back_to_names_and_files_are_found_beside_the_scene(void** state) {
    (void)state;
    assert_int_equal(mkdir("maps", 0700), 0);
    write_file("maps/square.obj", SQUARE);
    wend_scene* scene = open_path(write_file("maps/scene.yaml", "level: {file: .\\square.obj, scale: 2, exclude: spare,"
                                                                " boxes: [{center: [0, 1, 0], size: [1, 1, 1]}]}"));
    assert_ok(wend_scene_build_level(scene, &last_error));
    assert_int_equal(wend_scene_get_info(scene).shape_count, 2);
    assert_string_equal(name_beneath(scene, 0, 0), "boxes[0]");
    assert_string_equal(name_beneath(scene, 3, -3.5f), "floor");
    assert_string_equal(wend_scene_get_input(scene, 1), "maps/./square.obj");
    assert_null(wend_scene_get_input(scene, 2));
    wend_scene_destroy(scene);
}

static void a_level_file_is_a_scene_with_nothing_in_it(void** state) {
    (void)state;
    wend_scene* scene = open_path(write_file("square.obj", SQUARE));
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_int_equal(wend_world_get_info(wend_scene_get_world(scene)).entity_count, 0);
    assert_null(wend_scene_get_body(scene, 0)->navgrid);
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    assert_between(wend_navgrid_get_info(wend_scene_get_body(scene, 0)->navgrid).area, 8, 16);
    assert_null(wend_scene_get_input(scene, 1));
    wend_scene_destroy(scene);
}

static void each_body_that_walks_has_a_navgrid_and_its_own_route(void** state) {
    (void)state;
    wend_scene* scene = open_text(FLOOR "    - {center: [0, 1, 0], size: [1, 2, 4]}\n"
                                        "bodies: {ogre: {radius: 1, step: 0.6}, unused: {}}\n"
                                        "routes: {round: {stops: [[-4, 0, 0], [4, 0, 0]]}}\n"
                                        "npcs: [{name: a, route: round}, {name: b, route: round, body: ogre},"
                                        " {name: c, route: round}]\n");
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_null(wend_scene_get_body(scene, 2)->navgrid);
    assert_int_equal(wend_scene_get_info(scene).walk_count, 2);
    wend_route_info routes[2];
    for (uint32_t i = 0; i < 2; i++) {
        const wend_route handle = wend_scene_get_walk(scene, i)->handle;
        assert_ok(wend_route_get_info(wend_scene_get_world(scene), handle, &routes[i], &last_error));
        assert_ptr_equal(routes[i].navgrid, wend_scene_get_body(scene, i)->navgrid);
    }
    assert_true(routes[1].length > routes[0].length + 1);
    wend_scene_destroy(scene);
}

static void crowds_are_spread_evenly_even_without_a_level(void** state) {
    (void)state;
    wend_scene* scene =
        open_text("routes:\n"
                  "  ring: {plan: false, stops: [[0, 0, 0], [6, 0, 0], [6, 0, 2], [0, 0, 2]]}\n"
                  "  line: {plan: false, mode: once, stops: [[0, 0, 0], [4, 0, 0], [10, 0, 0]]}\n"
                  "npcs: [{name: a, route: ring, count: 4}, {name: b, route: line, count: 2, start: 1}]");
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_null(wend_scene_get_level(scene));
    static const wend_vec3 places[] = {{0, 0, 0}, {4, 0, 0}, {6, 0, 2}, {2, 0, 2}, {4, 0, 0}, {7, 0, 0}};
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        assert_at(position_of(scene, i), places[i], 1e-3);
    }
    wend_scene_destroy(scene);
}

static void an_npc_with_a_position_walks_to_its_route(void** state) {
    (void)state;
    wend_scene* scene = open_text(FLOOR "routes: {post: {stops: [[5, 0, 0]]}}\n"
                                        "npcs: [{name: a, route: post, speed: 2, position: [-5, 0, 0]}]");
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_at(position_of(scene, 0), ((wend_vec3){-5, 0, 0}), 1e-3);
    assert_ok(wend_world_step(wend_scene_get_world(scene), 6, &last_error));
    assert_at(position_of(scene, 0), ((wend_vec3){5, 0, 0}), 1e-3);
    wend_scene_destroy(scene);
}

#define WALKER "npcs: [{name: a, route: beat}]\nroutes:\n  beat:\n    stops:\n      - [0, 0, 0]\n"

static void a_bad_stop_is_pointed_at_and_leaves_the_level(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {FLOOR WALKER "      - [5, -3, 0]\n      - [9, 0, 0]\n", "scene.yaml:9:9: "},
        {FLOOR "    - {center: [10, 2, 0], size: [4, 4, 4]}\n" WALKER "      - [1, 0, 0]\n      - {at: [10, 4, 0]}\n",
         "scene.yaml:11:9: "},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = open_text(cases[i].text);
        assert_refused(wend_scene_build_world(scene, &last_error), WEND_ERROR_NO_PATH);
        assert_message_has(cases[i].message);
        assert_message_has("beat");
        assert_null(wend_scene_get_world(scene));
        assert_non_null(wend_scene_get_level(scene));
        assert_non_null(wend_scene_get_body(scene, 0)->navgrid);
        wend_scene_destroy(scene);
    }
}

static void a_bad_level_is_pointed_at(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"level:\n  file: absent.obj", "scene.yaml:2:9: absent.obj: cannot be read"},
        {"level:\n  file: bad.obj", "scene.yaml:2:9: bad.obj:1:5: 'x'"},
        {"level:\n  file: square.obj\n  exclude: [spare, flor]", "scene.yaml:3:20: square.obj: has no node"},
        {FLOOR "    - {center: [0, 0, 0], size: [0, 0, 1]}", "scene.yaml:4:7: "},
    };
    write_file("square.obj", SQUARE);
    write_file("bad.obj", "v 0 x 0");
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = open_text(cases[i].text);
        assert_int_not_equal(wend_scene_build_level(scene, &last_error), WEND_OK);
        assert_message_has(cases[i].message);
        wend_scene_destroy(scene);
    }
}

static void any_allocation_may_fail(void** state) {
    (void)state;
    write_file("square.obj", SQUARE);
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("scene.yaml", "level: {file: square.obj, exclude: spare}\n" WALKER "      - [1, 0, 1]\n");
    wend_status status = WEND_ERROR_MEMORY;
    for (size_t call = 1; status != WEND_OK; call++) {
        Ledger ledger = {.fail_at = call};
        def.allocator = ledger_allocator(&ledger);
        wend_scene* scene = NULL;
        status = wend_scene_read(&def, &scene, NULL);
        status = status == WEND_OK ? wend_scene_build_world(scene, NULL) : status;
        assert_int_equal(status, ledger.calls >= call ? WEND_ERROR_MEMORY : WEND_OK);
        wend_scene_destroy(scene);
        assert_int_equal(ledger.bytes, 0);
        assert_int_equal(ledger.misuses, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_lead_back_to_names_and_files_are_found_beside_the_scene),
        cmocka_unit_test(a_level_file_is_a_scene_with_nothing_in_it),
        cmocka_unit_test(each_body_that_walks_has_a_navgrid_and_its_own_route),
        cmocka_unit_test(crowds_are_spread_evenly_even_without_a_level),
        cmocka_unit_test(an_npc_with_a_position_walks_to_its_route),
        cmocka_unit_test(a_bad_stop_is_pointed_at_and_leaves_the_level),
        cmocka_unit_test(a_bad_level_is_pointed_at),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
