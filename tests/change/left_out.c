// Bakes that leave out the parts that no place reaches.
#include "support/npcs.h"
#include "wend/wend.h"

#include <stdlib.h>

static double rolling(double x, double z) {
    return 6 + 0.3 * sin(x) * cos(z);
}

// A village under a rolling roof. Only the village is kept, and the whole navgrid is returned.
static wend_navgrid* bake_village_only(Scene* scene) {
    add_village(scene);
    add_terrain(scene, 22, 12, 1, rolling);
    scene_bake(scene);
    wend_navgrid* whole = scene->navgrid;
    const wend_vec3 places[] = {at(scene, 0, 40, 0), at(scene, 5, 0, 0)};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    def.places = places;
    def.place_count = 1;
    assert_refused(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error), WEND_ERROR_NO_PATH);
    def.place_count = 2;
    assert_ok(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    return whole;
}

static void the_kept_part_is_unchanged_and_the_rest_is_freed(Scene* scene) {
    wend_navgrid* whole = bake_village_only(scene);
    const wend_navgrid_info info = wend_navgrid_get_info(scene->navgrid);
    assert_int_equal(info.part_count, 1);
    assert_true(info.bytes < wend_navgrid_get_info(whole).bytes / 2);
    wend_place home;
    assert_true(wend_navgrid_nearest(whole, at(scene, 5, 0, 0), 1, &home));
    for (int i = 0; i < 2000; i++) {
        wend_place place;
        wend_place kept;
        assert_true(wend_navgrid_random(whole, &scene->seed, &place));
        assert_int_equal(wend_navgrid_ground(scene->navgrid, place.position, 0.1F, &kept), place.part == home.part);
        if (place.part == home.part) {
            assert_at(kept.position, place.position, 0.01);
        }
    }
    check_random_paths(scene, home.position, 30);
    wend_navgrid_destroy(whole);
}

static bool roof_is_ground(const Scene* scene) {
    return wend_navgrid_ground(wend_world_get_navgrid(scene->world, NULL), at(scene, 6, 6, 0), 1, NULL);
}

static void a_rebake_brings_ground_back_for_a_while_and_snapshots_agree(Scene* scene) {
    wend_navgrid* whole = bake_village_only(scene);
    scene_restart(scene, wend_world_def_default());
    assert_false(roof_is_ground(scene));
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &(wend_box){.center = at(scene, 6, 0.5, 0), .size = {1, 1, 1}}, .box_count = 1};
    wend_obstacle crate;
    assert_ok(wend_obstacle_create(scene->world, &def, &crate, &last_error));
    run(scene, 1, NULL);
    assert_true(roof_is_ground(scene));
    const size_t size = wend_world_save(scene->world, NULL, 0);
    char* snapshot = malloc(size);
    wend_world_save(scene->world, snapshot, size);
    assert_ok(wend_obstacle_destroy(scene->world, crate, &last_error));
    run(scene, 1, NULL);
    assert_false(roof_is_ground(scene));

    // The snapshot suits the same navgrid from a file, but not the whole one.
    wend_navgrid* kept = scene->navgrid;
    const size_t file_size = wend_navgrid_save(kept, NULL, 0);
    char* file = malloc(file_size);
    wend_navgrid_save(kept, file, file_size);
    wend_navgrid* loaded = NULL;
    assert_ok(wend_navgrid_load(file, file_size, NULL, &loaded, &last_error));
    scene->navgrid = loaded;
    scene_restart(scene, wend_world_def_default());
    assert_ok(wend_world_restore(scene->world, snapshot, size, &last_error));
    assert_true(roof_is_ground(scene));
    scene->navgrid = whole;
    scene_restart(scene, wend_world_def_default());
    assert_int_not_equal(wend_world_restore(scene->world, snapshot, size, &last_error), WEND_OK);
    assert_message_has("other parts left out");
    wend_navgrid_destroy(loaded);
    wend_navgrid_destroy(kept);
    free(file);
    free(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(the_kept_part_is_unchanged_and_the_rest_is_freed, 3),
        trial_test(a_rebake_brings_ground_back_for_a_while_and_snapshots_agree, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
