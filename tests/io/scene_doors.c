// A scene's doors.
#include "io/scenes.h"
#include "wend/snapshot.h"
#include "wend/wnav.h"

#include <stdlib.h>

static void an_npc_waits_at_a_door_that_starts_shut_until_the_script_opens_it(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(HALL CROSSING "doors: {gate: {" IN_GATE ", open: false}, postern: {" IN_POSTERN ", open: false}}\n"
                                  "script: [{at: 10, open: gate}]");
    assert_int_equal(play_scene(scene, 9, 0) & WEND_EVENT_BLOCKED, WEND_EVENT_BLOCKED);
    assert_near(npc_position(scene, 0).x, -1, 0.6);
    assert_true(npc_state(scene, 0).door.id == wend_scene_get_door(scene, 0)->handle.id);
    play_scene(scene, 18, 0);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    wend_scene_destroy(scene);
}

static void an_npc_goes_round_unless_the_door_or_its_filter_says_to_wait(void** state) {
    (void)state;
    static const struct {
        const char* text;
        bool waits;
    } cases[] = {
        {HALL CROSSING "doors: {gate: {" IN_GATE "}}\nscript: [{at: 1, shut: gate}]", false},
        {HALL CROSSING "doors: {gate: {" IN_GATE ", wait: true}}\nscript: [{at: 1, shut: gate}]", true},
        {HALL
         "doors: {gate: {" IN_GATE "}}\nscript: [{at: 1, shut: gate}]\nfilters: {calm: {wait_at_doors: true}}\n"
         "routes: {cross: {mode: once, stops: [[-5, 0, 0], [5, 0, 0]]}}\nnpcs: [{name: a, route: cross, filter: calm}]",
         true},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = build_scene(cases[i].text);
        const wend_event_kinds kinds = play_scene(scene, 16, 0);
        assert_true(kinds & (cases[i].waits ? WEND_EVENT_BLOCKED : WEND_EVENT_REROUTED));
        assert_near(npc_position(scene, 0).x, cases[i].waits ? -1 : 5, 0.6);
        wend_scene_destroy(scene);
    }
}

static void a_door_that_shuts_on_an_npc_puts_it_aside(void** state) {
    (void)state;
    wend_scene* scene = build_scene(HALL CROSSING "doors: {gate: {" IN_GATE "}}\nscript: [{at: 5, shut: gate}]");
    assert_true(play_scene(scene, 6, 0) & WEND_EVENT_DISPLACED);
    wend_scene_destroy(scene);
}

static void the_boxes_of_a_door_have_ids_and_are_not_in_the_level(void** state) {
    (void)state;
    wend_scene* scene = build_scene(HALL "doors:\n  both:\n    open: false\n    color: '#102030'\n"
                                         "    boxes: [{" IN_GATE "}, {" IN_POSTERN ", name: leaf, color: '#ffffff'}]");
    const wend_vec3 west = {-2, 1, 4};
    const wend_vec3 east = {2, 1, 4};
    wend_hit hit;
    assert_false(wend_level_cast_ray(wend_scene_get_level(scene), west, east, NULL));
    assert_true(wend_level_cast_ray(wend_world_get_level(wend_scene_get_world(scene)), west, east, &hit));
    assert_string_equal(wend_scene_get_shape(scene, hit.id)->name, "leaf");
    assert_int_equal(wend_scene_get_shape(scene, hit.id)->color, 0xffffff);
    const wend_scene_shape* first = wend_scene_get_shape(scene, wend_scene_get_door(scene, 0)->def.shapes.boxes[0].id);
    assert_string_equal(first->name, "both");
    assert_int_equal(first->color, 0x102030);
    assert_int_equal(first->door, 0);
    assert_int_equal(first->obstacle, WEND_NO_INDEX);
    assert_int_equal(wend_scene_get_shape(scene, 1)->door, WEND_NO_INDEX);
    assert_null(wend_scene_get_door(scene, 1));
    wend_scene_destroy(scene);
}

static void write_room(void) {
    write_file("room.obj", "o floor\nv -8 0 -2\nv 8 0 -2\nv 8 0 2\nv -8 0 2\nf 1 2 3 4\n"
                           "o leaf\nv 0 0 -2\nv 0 0 2\nv 0 3 2\nv 0 3 -2\nf 5 6 7 8\n");
}

static void a_door_takes_meshes_out_of_the_level_file(void** state) {
    (void)state;
    write_room();
    wend_scene* scene = build_scene("level: {file: room.obj}\n" CROSSING
                                    "doors: {gate: {shapes: leaf, open: false}}\nscript: [{at: 8, open: gate}]");
    assert_int_equal(wend_level_get_info(wend_scene_get_level(scene)).triangle_count, 2);
    const wend_scene_shape* leaf = wend_scene_get_shape(scene, wend_scene_get_door(scene, 0)->def.shapes.meshes[0].id);
    assert_string_equal(leaf->name, "leaf");
    assert_int_equal(leaf->door, 0);
    play_scene(scene, 7, 0);
    assert_true(npc_position(scene, 0).x < 0);
    play_scene(scene, 16, 0);
    assert_near(npc_position(scene, 0).x, 5, 1e-3);
    wend_scene_destroy(scene);
}

static void a_snapshot_without_the_doors_is_refused(void** state) {
    (void)state;
    wend_scene* bare = build_scene(HALL CROSSING);
    wend_scene* scene = build_scene(HALL CROSSING "doors: {gate: {" IN_GATE "}}");
    const size_t size = wend_world_save(wend_scene_get_world(bare), NULL, 0);
    void* snapshot = malloc(size);
    wend_world_save(wend_scene_get_world(bare), snapshot, size);
    assert_refused(wend_scene_restore(scene, snapshot, size, &last_error), WEND_ERROR_MISMATCH);
    assert_message_has("doors of play.yaml");
    free(snapshot);
    wend_scene_destroy(scene);
    wend_scene_destroy(bare);
}

static void mistakes_are_refused_with_their_place(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {"doors: {gate: {" IN_GATE "}}", ":1:1: 'doors' need a 'level'"},
        {HALL "doors: [gate]", "'doors' needs a map"},
        {HALL "doors: {gate: {open: false}}", ":7:9: door 'gate' needs a 'center' and a 'size', 'boxes' or 'shapes'"},
        {HALL "doors: {gate: {center: [0, 0, 0]}}", "a door needs 'size'"},
        {HALL "doors: {gate: {center: [0, 0, 0], size: [0, 0, 1]}}", ":7:9: door 'gate': "},
        {HALL "doors: {gate: {" IN_GATE ", shut: true}}", "a door has no key 'shut'"},
        {HALL "doors: {gate: {" IN_GATE ", boxes: []}}", "a door with 'boxes' has no 'center'"},
        {HALL "doors: {gate: {" IN_GATE "}, gate: {" IN_GATE "}}", "gate"},
        {HALL "doors: {gate: {shapes: wall}}", "give the door 'boxes'"},
        {HALL "doors: {gate: {" IN_GATE "}}\nscript: [{at: 1, shut: gat}]",
         ":8:24: there is no door called 'gat'; did you mean 'gate'?"},
        {"level: {file: room.obj}\ndoors: {gate: {shapes: [lead]}}",
         ":2:25: room.obj has no shape called 'lead'; did you mean 'leaf'?"},
        {"level: {file: room.obj}\ndoors: {a: {shapes: leaf}, b: {shapes: leaf}}",
         "'leaf' is already a part of door 'a'"},
        {"level: {file: room.obj, doors: ajar}", "'doors' cannot be 'ajar'"},
    };
    write_room();
    check_refusals(refusals, COUNT_OF(refusals));
}

static void the_shapes_of_a_wnav_are_not_taken_for_a_door_or_an_obstacle(void** state) {
    (void)state;
    wend_scene* source = build_scene(HALL CROSSING);
    const wend_navgrid* navgrid = wend_scene_get_body(source, 0)->navgrid;
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    void* bytes = test_malloc(size);
    write_bytes("hall.wnav", bytes, wend_navgrid_save(navgrid, bytes, size));
    test_free(bytes);
    wend_scene_destroy(source);

    wend_scene* scene = build_scene("level: {file: hall.wnav}\ndoors: {gate: {" IN_GATE ", open: false}}\n"
                                    "obstacles: {cart: {" IN_POSTERN "}}\n");
    const wend_level* level = wend_world_get_level(wend_scene_get_world(scene));
    static const struct {
        wend_vec3 to;
        const char* name;
    } rays[] = {{{-2, -1, 0}, ""},  {{2, 1, -3}, ""},    {{2, 1, 2}, ""},
                {{2, 1, 5.5F}, ""}, {{2, 1, 0}, "gate"}, {{2, 1, 4}, "cart"}};
    for (uint32_t i = 0; i < COUNT_OF(rays); i++) {
        wend_hit hit;
        assert_true(wend_level_cast_ray(level, (wend_vec3){-2, 1, rays[i].to.z}, rays[i].to, &hit));
        const wend_scene_shape* shape = wend_scene_get_shape(scene, hit.id);
        assert_string_equal(shape != NULL ? shape->name : "", rays[i].name);
        assert_in_range(hit.id, 1, wend_scene_get_info(scene).shape_count);
    }
    wend_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shapes_of_a_wnav_are_not_taken_for_a_door_or_an_obstacle),
        cmocka_unit_test(an_npc_waits_at_a_door_that_starts_shut_until_the_script_opens_it),
        cmocka_unit_test(an_npc_goes_round_unless_the_door_or_its_filter_says_to_wait),
        cmocka_unit_test(a_door_that_shuts_on_an_npc_puts_it_aside),
        cmocka_unit_test(the_boxes_of_a_door_have_ids_and_are_not_in_the_level),
        cmocka_unit_test(a_door_takes_meshes_out_of_the_level_file),
        cmocka_unit_test(a_snapshot_without_the_doors_is_refused),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
