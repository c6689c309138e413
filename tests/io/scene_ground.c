// The ground that a scene leaves out of its bake.
#include "io/scenes.h"

#define TWO_DECKS                                                                                                      \
    "o Floor\nv -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nf 1 2 3 4\n"                                                     \
    "o Roof\nv -4 3 -4\nv 4 3 -4\nv 4 3 4\nv -4 3 4\nf 5 6 7 8\n"

static uint32_t count_parts(const char* text) {
    wend_scene* scene = build_scene(text);
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    const uint32_t count = wend_navgrid_get_info(wend_scene_get_body(scene, 0)->navgrid).part_count;
    wend_scene_destroy(scene);
    return count;
}

static void shapes_are_marked_as_no_ground(void** state) {
    (void)state;
    write_file("decks.obj", TWO_DECKS);
    assert_int_equal(count_parts("level: {file: decks.obj}"), 2);
    assert_int_equal(count_parts("level: {file: decks.obj, no_ground: Roof}"), 1);
    assert_int_equal(count_parts(FLOOR "    - {center: [0, 1, 0], size: [2, 2, 2]}"), 2);
    assert_int_equal(count_parts(FLOOR "    - {center: [0, 1, 0], size: [2, 2, 2], ground: false}"), 1);
    wend_scene* scene = build_scene(FLOOR "obstacles: {cart: {center: [0, 1, 0], size: [2, 2, 2], ground: false}}");
    assert_true(wend_scene_get_obstacle(scene, 0)->def.shapes.boxes[0].no_ground);
    wend_scene_destroy(scene);
    const Refusal refusals[] = {{"level: {file: decks.obj, no_ground: [Roof, Rof]}", "no shape called 'Rof'"},
                                {"level: {no_ground: Roof}", "applies to a 'file'"}};
    check_refusals(refusals, COUNT_OF(refusals));
}

// Four islands of 4 m, along X.
#define ISLANDS                                                                                                        \
    "level:\n  boxes:\n    - {center: [0, -0.5, 0], size: [4, 1, 4]}\n    - {center: [5, -0.5, 0], size: [4, 1, 4]}\n" \
    "    - {center: [10, -0.5, 0], size: [4, 1, 4]}\n    - {center: [15, -0.5, 0], size: [4, 1, 4]}\n"

static void a_scene_keeps_the_ground_of_its_own_places(void** state) {
    (void)state;
    assert_int_equal(count_parts(ISLANDS), 4);
    assert_int_equal(count_parts(ISLANDS "  reachable_from: [5, 0, 0]"), 1);
    assert_int_equal(count_parts(ISLANDS "  reachable_from: [[5, 0, 0], [15, 0, 0]]"), 2);
    assert_int_equal(
        count_parts(ISLANDS
                    "  reachable_from: []\nroutes: {r: {stops: [[9, 0, 0], [11, 0, 0]]}}\nnpcs: [{name: a, route: r}]"),
        1);
    assert_int_equal(count_parts(ISLANDS "  reachable_from: []\nnpcs: [{name: a, position: [15, 0, 0]}]\n"
                                         "links: {gap: {from: [6.5, 0, 0], to: [8.5, 0, 0]}}"),
                     3);
    wend_scene* scene = build_scene(ISLANDS "  reachable_from: [[5, 0, 0], [5, 9, 0]]");
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    assert_true(has_note(scene, "(5, 9, 0)"));
    wend_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_marked_as_no_ground),
        cmocka_unit_test(a_scene_keeps_the_ground_of_its_own_places),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
