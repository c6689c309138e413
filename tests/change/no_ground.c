// Shapes that are marked as no ground.
#include "support/npcs.h"
#include "wend/wend.h"

#include <stdlib.h>

static wend_box bench_box(const Scene* scene, double height) {
    return (wend_box){.center = at(scene, 0, height / 2, 0),
                      .size = xyz(1, height, 10),
                      .rotation = xyz(0, scene->pose.yaw, 0),
                      .no_ground = true};
}

// A slab 1 m by 10 m across the origin, as a box, a convex solid or a mesh of its top.
static void add_marked_slab(Scene* scene, int form, double height) {
    wend_vec3 points[8];
    for (uint32_t i = 0; i < 8; i++) {
        points[i] = at(scene, i & 1U ? 0.5 : -0.5, i & 4U ? 0 : height, i & 2U ? 5 : -5);
    }
    const wend_box box = bench_box(scene, height);
    const wend_convex convex = {.points = points, .point_count = 8, .no_ground = true};
    const wend_mesh mesh = {.vertices = &points[0].x,
                            .vertex_count = 4,
                            .indices16 = (uint16_t[]){0, 1, 2, 1, 3, 2},
                            .index_count = 6,
                            .no_ground = true};
    assert_ok(form == 0   ? wend_level_add_box(scene->level, &box, &last_error)
              : form == 1 ? wend_level_add_convex(scene->level, &convex, &last_error)
                          : wend_level_add_mesh(scene->level, &mesh, &last_error));
}

static void assert_no_ground_on_slab(const Scene* scene, const wend_navgrid* navgrid) {
    for (int i = -4; i <= 4; i++) {
        assert_false(wend_navgrid_ground(navgrid, at(scene, 0.18 * i, 0, i), 5, NULL));
        assert_true(wend_navgrid_ground(navgrid, at(scene, 1, 0, i), 5, NULL));
    }
}

static void paths_keep_their_radius_from_a_marked_shape(Scene* scene) {
    add_floor(scene, 8, 8);
    add_marked_slab(scene, (int)draw(scene, 0, 3), draw_chance(scene, 0.7) ? draw(scene, 0.33, 0.39) : 1.5);
    scene_bake(scene);
    assert_no_ground_on_slab(scene, scene->navgrid);
    assert_int_equal(wend_navgrid_get_info(scene->navgrid).part_count, 1);
    assert_between(good_path(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0)).length, 12, 13.2);
}

static void paths_go_round_a_marked_rug(Scene* scene) {
    add_floor(scene, 8, 8);
    add_marked_slab(scene, (int)draw(scene, 0, 3), 0.02);
    scene_bake(scene);
    assert_between(good_path(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0)).length, 11.9, 13.2);
}

static void the_mover_walks_over_a_marked_shape(Scene* scene) {
    add_floor(scene, 8, 8);
    add_marked_slab(scene, 0, 0.3);
    scene_start(scene);
    const wend_entity player = spawn_free(scene, 0, at(scene, -2, 0, 0), toward(scene, 1, 0, 0));
    run(scene, 2, NULL);
    assert_at(position_of(scene, player), at(scene, 0, 0.3, 0), 0.02);
}

static void a_wnav_keeps_the_marks(Scene* scene) {
    add_floor(scene, 8, 8);
    add_marked_slab(scene, (int)draw(scene, 0, 3), 0.35);
    scene_bake(scene);
    const size_t size = wend_navgrid_save(scene->navgrid, NULL, 0);
    char* bytes = malloc(size);
    wend_navgrid_save(scene->navgrid, bytes, size);
    wend_navgrid* loaded = NULL;
    wend_navgrid* again = NULL;
    assert_ok(wend_navgrid_load(bytes, size, NULL, &loaded, &last_error));
    assert_ok(wend_navgrid_bake(wend_navgrid_get_level(loaded), NULL, &again, &last_error));
    assert_no_ground_on_slab(scene, again);
    wend_navgrid_destroy(again);
    wend_navgrid_destroy(loaded);
    free(bytes);
}

static void a_snapshot_keeps_the_marks_of_an_obstacle(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_box box = bench_box(scene, 0.35);
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    wend_obstacle obstacle;
    assert_ok(wend_obstacle_create(scene->world, &def, &obstacle, &last_error));
    const size_t size = wend_world_save(scene->world, NULL, 0);
    char* bytes = malloc(size);
    wend_world_save(scene->world, bytes, size);
    scene_restart(scene, wend_world_def_default());
    assert_ok(wend_world_restore(scene->world, bytes, size, &last_error));
    free(bytes);
    run(scene, 1, NULL);
    assert_no_ground_on_slab(scene, wend_world_get_navgrid(scene->world, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(paths_keep_their_radius_from_a_marked_shape, 15), trial_test(paths_go_round_a_marked_rug, 6),
        trial_test(the_mover_walks_over_a_marked_shape, 2),          trial_test(a_wnav_keeps_the_marks, 6),
        trial_test(a_snapshot_keeps_the_marks_of_an_obstacle, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
