// Adding shapes: every way to describe one, and what is refused.
#include "support/scene.h"

static const float square[] = {0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2};

static void assert_square_at(const Scene* scene, wend_vec3 corner, uint32_t id) {
    const wend_vec3 inside[] = {plus(corner, xyz(1.5, 0, 0.5)), plus(corner, xyz(0.5, 0, 1.5))};
    for (int i = 0; i < 2; i++) {
        wend_hit hit;
        assert_true(wend_level_sample_ground(scene->level, inside[i], 0.5F, 0.5F, 45, &hit));
        assert_at(hit.point, inside[i], ROUNDING);
        assert_int_equal(hit.id, id);
    }
    assert_false(wend_level_sample_ground(scene->level, plus(corner, xyz(2.1, 0, 1)), 0.5F, 0.5F, 45, NULL));
}

static void meshes_take_any_indices_stride_and_transform(Scene* scene) {
    const uint16_t short_indices[] = {0, 1, 2, 0, 2, 3};
    const uint32_t long_indices[] = {0, 1, 2, 0, 2, 3};
    const float padded[6][4] = {{0, 0, 0, NAN}, {2, 0, 0, NAN}, {2, 0, 2, NAN},
                                {0, 0, 0, NAN}, {2, 0, 2, NAN}, {0, 0, 2, NAN}};
    wend_mesh meshes[] = {
        {.vertices = square, .vertex_count = 4, .indices16 = short_indices, .index_count = 6},
        {.vertices = square, .vertex_count = 4, .indices32 = long_indices, .index_count = 6},
        {.vertices = padded[0], .vertex_count = 6, .vertex_stride = sizeof padded[0]},
    };
    for (uint32_t i = 0; i < 3; i++) {
        const wend_vec3 shift = at(scene, 0, 5 * i, 0);
        // A quarter turn about Y, which brings the square back over itself after 2 m along Z.
        const float transform[] = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, shift.x, shift.y, shift.z + 2, 1};
        meshes[i].transform = transform;
        meshes[i].id = i + 1;
        assert_ok(wend_level_add_mesh(scene->level, &meshes[i], &last_error));
    }
    scene_build(scene);
    for (uint32_t i = 0; i < 3; i++) {
        assert_square_at(scene, at(scene, 0, 5 * i, 0), i + 1);
    }
}

static void info_counts_what_has_area(Scene* scene) {
    const uint16_t indices[] = {0, 1, 2, 0, 0, 1, 2, 3, 3};
    const wend_mesh mesh = {.vertices = square, .vertex_count = 4, .indices16 = indices, .index_count = 9};
    const wend_box box = {.center = {0, 5, 0}, .size = {2, 4, 6}, .rotation = {90, 90, 0}};
    assert_ok(wend_level_add_mesh(scene->level, &mesh, &last_error));
    assert_ok(wend_level_add_box(scene->level, &box, &last_error));
    scene_build(scene);
    const wend_level_info info = wend_level_get_info(scene->level);
    assert_int_equal(info.triangle_count, 1);
    assert_int_equal(info.solid_count, 1);
    assert_at(info.bounds.min, xyz(-2, 0, -1), 1e-4);
    assert_at(info.bounds.max, xyz(2, 8, 2), 1e-4);
    assert_int_equal(info.bytes, scene->ledger.bytes);
}

static void a_box_may_be_flat(Scene* scene) {
    add_block(scene, xyz(-2, 0, -2), xyz(2, 0, 2));
    scene_build(scene);
    wend_hit hit;
    assert_true(wend_level_cast_ray(scene->level, at(scene, 1, 1, 0), at(scene, 1, -1, 0), &hit));
    assert_at(hit.normal, xyz(0, 1, 0), 1e-5);
    assert_false(wend_level_cast_ray(scene->level, at(scene, 2.1, 1, 0), at(scene, 2.1, -1, 0), NULL));
    assert_standing(scene, at(scene, 0, 0, 0));
}

static void a_hull_ignores_inner_and_repeated_points(Scene* scene) {
    wend_vec3 points[WEND_MAX_CONVEX_POINTS];
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        const wend_vec3 inner = random_point(&scene->seed, -0.99, 0.99);
        const wend_vec3 point = i % 3 ? inner : xyz(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        points[i] = at(scene, point.x, point.y, point.z);
    }
    const wend_convex cube = {.points = points, .point_count = COUNT_OF(points)};
    assert_ok(wend_level_add_convex(scene->level, &cube, &last_error));
    scene_build(scene);
    wend_hit hit;
    assert_true(wend_level_cast_ray(scene->level, at(scene, 3, 0.9, 0.2), at(scene, 0, 0.9, 0.2), &hit));
    assert_at(hit.point, at(scene, 1, 0.9, 0.2), ROUNDING);
    assert_standing(scene, at(scene, 0.2, 1, -0.4));
}

static void bad_solids_are_refused(Scene* scene) {
    const wend_box boxes[] = {
        {.size = {1, 0, 0}},
        {.size = {1, -1, 1}},
        {.size = {1, NAN, 1}},
        {.size = {1, 1, 1}, .center = {INFINITY, 0, 0}},
        {.size = {1, 1, 1}, .rotation = {0, NAN, 0}},
    };
    for (uint32_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_int_not_equal(wend_level_add_box(scene->level, &boxes[i], NULL), WEND_OK);
    }
    const wend_box too_far = {.center = {WEND_MAX_COORDINATE, 0, 0}, .size = {4, 4, 4}};
    assert_int_not_equal(wend_level_add_box(scene->level, &too_far, NULL), WEND_OK);
    wend_convex flat = {.points = (wend_vec3[]){{0, 0, 0}, {1, 1, 0}, {1, 1, 1}, {0, 0, 1}}, .point_count = 4};
    assert_refused(wend_level_add_convex(scene->level, &flat, &last_error), WEND_ERROR_INVALID);
    flat.point_count = 3;
    assert_refused(wend_level_add_convex(scene->level, &flat, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_level_add_box(scene->level, NULL, &last_error), WEND_ERROR_INVALID);
    assert_int_equal(wend_level_get_info(scene->level).solid_count, 0);
}

static void a_bad_mesh_adds_none_of_its_triangles(Scene* scene) {
    const uint16_t past_the_end[] = {0, 1, 2, 0, 2, 4};
    const uint32_t good[] = {0, 1, 2, 0, 2, 3};
    const float broken[] = {0, 0, 0, 2, 0, 0, 2, 0, 2, 0, NAN, 2};
    const wend_mesh meshes[] = {
        {.vertices = square, .vertex_count = 4, .indices16 = past_the_end, .index_count = 6},
        {.vertices = square, .vertex_count = 4, .indices32 = good, .index_count = 5},
        {.vertices = square, .vertex_count = 4, .indices16 = past_the_end, .indices32 = good, .index_count = 3},
        {.vertices = square, .vertex_count = 4},
        {.vertices = broken, .vertex_count = 4, .indices32 = good, .index_count = 6},
        {.vertex_count = 3},
    };
    for (uint32_t i = 0; i < COUNT_OF(meshes); i++) {
        assert_int_not_equal(wend_level_add_mesh(scene->level, &meshes[i], NULL), WEND_OK);
        assert_int_equal(wend_level_get_info(scene->level).triangle_count, 0);
    }
}

static void building_opens_queries_and_closes_the_level(Scene* scene) {
    add_floor(scene, 2, 2);
    assert_false(wend_level_cast_ray(scene->level, at(scene, 0, 1, 0), at(scene, 0, -1, 0), NULL));
    scene_build(scene);
    assert_true(wend_level_cast_ray(scene->level, at(scene, 0, 1, 0), at(scene, 0, -1, 0), NULL));
    assert_refused(wend_level_add_box(scene->level, &(wend_box){.size = {1, 1, 1}}, &last_error), WEND_ERROR_INVALID);
}

static void an_empty_level_holds_nothing(Scene* scene) {
    scene_build(scene);
    assert_at(wend_level_get_info(scene->level).bounds.max, xyz(0, 0, 0), 0);
    assert_false(wend_level_cast_ray(scene->level, xyz(0, 1, 0), xyz(0, -1, 0), NULL));
    assert_int_equal(wend_level_overlap_capsule(scene->level, (wend_capsule){.radius = 5}, NULL, 0), 0);
}

static void half_an_allocator_is_refused(void** state) {
    (void)state;
    Ledger ledger = {0};
    wend_level* level = NULL;
    wend_level_def def = wend_level_def_default();
    def.allocator = ledger_allocator(&ledger);
    def.allocator.release = NULL;
    assert_refused(wend_level_create(&def, &level, &last_error), WEND_ERROR_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(meshes_take_any_indices_stride_and_transform),
        scene_test(info_counts_what_has_area),
        scene_test(a_box_may_be_flat),
        scene_test(a_hull_ignores_inner_and_repeated_points),
        scene_test(bad_solids_are_refused),
        scene_test(a_bad_mesh_adds_none_of_its_triangles),
        scene_test(building_opens_queries_and_closes_the_level),
        scene_test(an_empty_level_holds_nothing),
        cmocka_unit_test(half_an_allocator_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
