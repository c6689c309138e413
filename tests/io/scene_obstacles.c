// A scene's obstacles.
#include "io/scenes.h"
#include "support/hooks.h"
#include "wend/snapshot.h"

#include <stdlib.h>

#define CRATE "obstacles: {crate: {center: [-2, 0.5, 0], size: [1, 1, 1], present: false}}\n"

static double route_length(wend_scene* scene) {
    wend_route_info route;
    assert_ok(
        wend_route_get_info(wend_scene_get_world(scene), wend_scene_get_walk(scene, 0)->handle, &route, &last_error));
    return route.length;
}

static wend_obstacle_info first_obstacle(wend_scene* scene) {
    const wend_world* world = wend_scene_get_world(scene);
    wend_obstacle_info info;
    assert_ok(wend_obstacle_get_info(
        world, wend_world_find_obstacle(world, wend_scene_get_obstacle(scene, 0)->def.name), &info, &last_error));
    return info;
}

static void the_script_adds_moves_and_removes_a_crate(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        HALL CROSSING CRATE
        "script:\n- {at: 1, add: crate, rotation: [0, 30, 0]}\n"
        "- {at: 4, move: crate, to: [3, 0.5, 0]}\n- {at: 12, remove: crate}\n- {at: 14, add: crate, to: [3, 0.5, 3]}");
    assert_near(route_length(scene), 10, 1e-3);
    assert_true(play_scene(scene, 3, 0) & WEND_EVENT_REROUTED);
    assert_true(route_length(scene) > 10.2);
    play_scene(scene, 5, 0);
    assert_near(first_obstacle(scene).position.x, 3, 0);
    assert_near(first_obstacle(scene).rotation.y, 30, 0);
    play_scene(scene, 15, 0);
    assert_near(route_length(scene), 10, 1e-3);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    assert_near(first_obstacle(scene).position.z, 3, 0);
    assert_near(first_obstacle(scene).rotation.y, 0, 0);
    wend_scene_destroy(scene);
}

static void the_boxes_of_an_obstacle_lie_round_its_center_and_turn_with_it(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(HALL "obstacles:\n  cart:\n    center: [4, 0, 0]\n    rotation: [0, 90, 0]\n"
                         "    boxes: [{center: [0, 0.5, 0], size: [1, 1, 1]}, {center: [2, 1, 0], size: [1, 2, 1]}]");
    const wend_level* level = wend_world_get_level(wend_scene_get_world(scene));
    assert_near(surface_at(level, 4, 0), 1, 1e-3);
    assert_near(surface_at(level, 4, -2), 2, 1e-3);
    assert_near(surface_at(wend_scene_get_level(scene), 4, 0), 0, 1e-3);
    assert_int_equal(wend_scene_get_shape(scene, wend_scene_get_obstacle(scene, 0)->def.shapes.boxes[1].id)->obstacle,
                     0);
    wend_scene_destroy(scene);
}

// The bridge is ground, so the route is planned with it. The plug is not, so the route is planned without.
static void a_plug_at_the_start_blocks_a_route_that_needs_a_bridge(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(BANKS CROSSING "obstacles:\n  bridge: {center: [0, -0.1, 0], size: [3, 0.2, 2]}\n"
                                   "  plug: {center: [3, 1, 0], size: [1, 2, 6]}\nscript: [{at: 10, remove: plug}]");
    assert_true(play_scene(scene, 9.5, 0) & WEND_EVENT_BLOCKED);
    assert_true(npc_position(scene, 0).x < 2.5);
    play_scene(scene, 22, 0);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    wend_scene_destroy(scene);
}

static void a_stop_under_a_crate_is_reached_once_that_has_gone(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(HALL CROSSING
                    "obstacles: {crate: {center: [5, 0.4, 0], size: [2, 0.8, 2]}}\nscript: [{at: 12, remove: crate}]");
    play_scene(scene, 2, 0);
    assert_true(npc_position(scene, 0).y < 0.1);
    play_scene(scene, 24, 0);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    assert_near(npc_position(scene, 0).y, 0, 1e-3);
    wend_scene_destroy(scene);
}

static void an_npc_that_starts_inside_an_obstacle_or_a_shut_door_is_put_aside(void** state) {
    (void)state;
    wend_scene* scene = build_scene(HALL "obstacles: {rock: {center: [4, 1, 0], size: [3, 2, 3]}}\n"
                                         "doors: {slab: {center: [-4, 1, 0], size: [3, 2, 3], open: false}}\nnpcs: "
                                         "[{name: a, position: [4, 0, 0]}, {name: b, position: [-4, 0, 0]}]");
    assert_true(play_scene(scene, 1, 0) & WEND_EVENT_DISPLACED);
    assert_near(npc_position(scene, 0).y, 0, 1e-3);
    assert_near(npc_position(scene, 1).y, 0, 1e-3);
    wend_scene_destroy(scene);
}

static void a_link_and_a_stop_may_stand_on_an_obstacle(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        HALL "obstacles: {stage: {center: [4, 1, 0], size: [3, 2, 3]}}\n"
             "links: {up: {kind: ladder, from: [1.9, 0, 0], to: [3.2, 2, 0]}}\n"
             "routes: {act: {mode: once, stops: [[-2, 0, 0], [4.5, 2, 0]]}}\nnpcs: [{name: a, route: act}]");
    play_scene(scene, 12, 0);
    assert_near(npc_position(scene, 0).y, 2, 1e-3);
    wend_scene_destroy(scene);
}

static void an_npc_may_be_sent_onto_what_the_script_adds(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        "level: {boxes: [{center: [-5, -0.5, 0], size: [4, 1, 4]}, {center: [5, -0.5, 0], size: [4, 1, 4]}]}\n"
        "obstacles: {bridge: {center: [0, -0.1, 0], size: [7, 0.2, 2], present: false}}\nnpcs: [{name: a, position: "
        "[-5, 0, 0]}]\n"
        "script: [{at: 1, add: bridge}, {at: 1, npc: a, go_to: [0, 0, 0]}]");
    play_scene(scene, 8, 0);
    assert_near(npc_position(scene, 0).x, 0, 1e-3);
    wend_scene_destroy(scene);
}

// The scene that loads it has never seen the crate's handle.
static void the_script_finds_a_crate_that_a_snapshot_brought(void** state) {
    (void)state;
    const char* text = HALL CROSSING CRATE "script: [{at: 1, add: crate}, {at: 3, move: crate, to: [3, 0.5, 0]}]";
    wend_scene* first = build_scene(text);
    wend_scene* second = build_scene(text);
    step_scene(first, 1);
    const size_t size = wend_world_save(wend_scene_get_world(first), NULL, 0);
    void* snapshot = malloc(size);
    wend_world_save(wend_scene_get_world(first), snapshot, size);
    assert_ok(wend_scene_restore(second, snapshot, size, &last_error));
    play_scene(first, 5, 0);
    play_scene(second, 5, 0);
    assert_near(first_obstacle(second).position.x, 3, 0);
    assert_true(wend_world_get_hash(wend_scene_get_world(first)) == wend_world_get_hash(wend_scene_get_world(second)));
    free(snapshot);
    wend_scene_destroy(first);
    wend_scene_destroy(second);
}

#define FURNISHED                                                                                                      \
    "level: {boxes: [{center: [2, -0.5, 2], size: [3, 1, 3]}]}\ndoors: {d: {center: [1, 1, 1], size: [1, 2, 0.1], "    \
    "open: false}}\n"                                                                                                  \
    "obstacles: {o: {center: [3, 1, 3], size: [0.2, 2, 0.2]}}\nareas: {a: {center: [2, 0, 2], size: [1, 0, 1]}}\n"     \
    "filters: {f: {costs: {a: 2}}}\nlinks: {l: {kind: teleport, from: [1.5, 0, 2], to: [2.5, 0, 2]}}\n"                \
    "routes: {r: {stops: [[1.5, 0, 2], [2.5, 0, 2]]}}\nnpcs: [{name: a, route: r, filter: f}, {name: b, follow: "      \
    "a}]\nscript: [{at: 0, remove: o}]"

static void running_out_of_memory_leaks_nothing(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("play.yaml", FURNISHED);
    check_every_allocation(def.path);
    bool failed = true;
    for (size_t call = 1; failed; call++) {
        Ledger ledger = {0};
        def.allocator = ledger_allocator(&ledger);
        wend_scene* scene = NULL;
        assert_ok(wend_scene_read(&def, &scene, &last_error));
        assert_ok(wend_scene_bake_used(scene, &last_error));
        ledger.fail_at = ledger.calls + call;
        const wend_status status = wend_scene_build_world(scene, NULL);
        failed = ledger.calls >= ledger.fail_at;
        assert_true(status == WEND_OK || (failed && status == WEND_ERROR_MEMORY));
        wend_scene_destroy(scene);
        assert_int_equal(ledger.bytes, 0);
    }
}

static void mistakes_are_refused_with_their_place(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {"obstacles: {a: {center: [0, 0, 0], size: [1, 1, 1]}}", ":1:1: 'obstacles' need a 'level'"},
        {HALL "obstacles: {a: {size: [1, 1, 1]}}", "an obstacle needs 'center'"},
        {HALL "obstacles: {a: {center: [0, 0, 0]}}", ":7:16: an obstacle needs either a 'size' or some 'boxes'"},
        {HALL "obstacles: {a: {center: [0, 0, 0], size: [0, 0, 1], present: false}}", "only one of the three numbers"},
        {HALL CRATE "script: [{at: 1, remove: crate}]", ":8:10: obstacle 'crate' is not there at 1 s; 'add' it first"},
        {HALL CRATE "script: [{at: 2, add: crate}, {at: 1, add: crate}]",
         ":8:10: obstacle 'crate' is already there at 2 s"},
        {HALL CRATE "script: [{at: 1, add: crate}, {at: 2, move: crate}]", "a move needs 'to'"},
        {HALL CRATE "script: [{at: 1, add: cart}]", "there is no obstacle called 'cart'"},
        {BANKS CROSSING "obstacles: {bridge: {center: [0, -0.1, 0], size: [3, 0.2, 2], present: false}}",
         "route \"cross\", stop 1"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_script_adds_moves_and_removes_a_crate),
        cmocka_unit_test(the_boxes_of_an_obstacle_lie_round_its_center_and_turn_with_it),
        cmocka_unit_test(a_plug_at_the_start_blocks_a_route_that_needs_a_bridge),
        cmocka_unit_test(a_stop_under_a_crate_is_reached_once_that_has_gone),
        cmocka_unit_test(an_npc_that_starts_inside_an_obstacle_or_a_shut_door_is_put_aside),
        cmocka_unit_test(a_link_and_a_stop_may_stand_on_an_obstacle),
        cmocka_unit_test(an_npc_may_be_sent_onto_what_the_script_adds),
        cmocka_unit_test(the_script_finds_a_crate_that_a_snapshot_brought),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
