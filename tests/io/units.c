#include "io/files.h"

#include <stdio.h>

// An OBJ building with four walls and evenly spaced floors, the lowest at 0.
static const char* write_building(wend_vec3 size, int floors, bool z_up) {
    FILE* file = fopen("building.obj", "w");
    assert_non_null(file);
    for (int storey = 0; storey <= floors; storey++) {
        const float y = size.y * (float)storey / (float)floors;
        for (int corner = 0; corner < 4; corner++) {
            const float z = corner < 2 ? 0 : size.z;
            (void)fprintf(file, "v %g %g %g\n", corner % 3 == 0 ? 0 : size.x, z_up ? -z : y, z_up ? y : z);
        }
        if (storey > 0) {
            (void)fputs("f -8 -7 -6 -5\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n", file);
        }
    }
    assert_int_equal(fclose(file), 0);
    return "building.obj";
}

static wend_status bake_default(wend_scene* scene, wend_error* error) {
    return wend_scene_bake(scene, 0, error);
}

// Null expects no note.
static void expect_note(const char* path, wend_status (*stage)(wend_scene*, wend_error*), const char* note) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(path, stage, &scene));
    if (note != NULL) {
        assert_true(has_note(scene, note));
    } else if (wend_scene_get_note(scene, 0) != NULL) {
        fail_msg("%s", wend_scene_get_note(scene, 0));
    }
    wend_scene_destroy(scene);
}

static void the_flag_is_suggested(void** state) {
    (void)state;
    expect_note(write_building((wend_vec3){30, 3, 20}, 1, true), wend_scene_build_level, "try --up z");
    expect_note(write_building((wend_vec3){600, 300, 500}, 1, false), wend_scene_build_level, "try --scale 0.01");
    expect_note(write_building((wend_vec3){3, 6, 3}, 20, false), bake_default, "try a larger --scale");
    expect_note(write_building((wend_vec3){0.3F, 0.03F, 0.2F}, 1, false), bake_default, "nothing is walkable");
}

static void a_huge_bake_waits_for_a_scale(void** state) {
    (void)state;
    wend_scene* scene = NULL;
    const char* path = write_building((wend_vec3){9000, 300, 8000}, 1, false);
    assert_refused(stage_scene(path, bake_default, &scene), WEND_ERROR_INVALID);
    assert_message_has("--scale 0.01 for centimetres");
    assert_non_null(wend_scene_get_level(scene));
    wend_scene_destroy(scene);
    expect_note(write_file("meant.yaml", "level: {file: building.obj, scale: 1}"), wend_scene_build_level, NULL);
    expect_note(write_file("scaled.yaml", "level: {file: building.obj, scale: 0.01}"), bake_default, NULL);
}

static void odd_shapes_raise_no_alarm(void** state) {
    (void)state;
    expect_note(write_building((wend_vec3){10, 60, 10}, 20, false), bake_default, NULL);
    expect_note(write_building((wend_vec3){40, 4, 2}, 1, false), bake_default, NULL);
    expect_note(write_building((wend_vec3){3, 2.4F, 3}, 1, false), bake_default, NULL);
    expect_note(write_building((wend_vec3){3000, 10, 3000}, 1, false), wend_scene_build_level, NULL);
}

static void the_samples_are_judged_rightly(void** state) {
    (void)state;
    static const char* const good[] = {"levels/nav_test.obj", "levels/dungeon.obj", "levels/undulating.obj",
                                       "levels/dive_level.glb", "levels/zdm2.glb"};
    for (uint32_t i = 0; i < COUNT_OF(good); i++) {
        expect_note(sample_path(good[i]), bake_default, NULL);
    }
    expect_note(sample_path("levels/truck_town/town_model.gltf"), wend_scene_build_level, NULL);
    expect_note(sample_path("levels/tower-big.glb"), bake_default, "miniature");
    wend_scene* scene = NULL;
    assert_refused(stage_scene(sample_path("levels/cloverleaf.obj"), bake_default, &scene), WEND_ERROR_INVALID);
    assert_message_has("--up z");
    assert_message_has("--scale 0.0254");
    wend_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flag_is_suggested),
        cmocka_unit_test(a_huge_bake_waits_for_a_scale),
        cmocka_unit_test(odd_shapes_raise_no_alarm),
        cmocka_unit_test(the_samples_are_judged_rightly),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
