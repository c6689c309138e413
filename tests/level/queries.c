// Queries at their edges: starting inside, touching, and with nonsense.
#include "support/scene.h"

static wend_capsule sphere(wend_vec3 center, double radius) {
    return (wend_capsule){center, center, (float)radius};
}

static void c1_a_sphere_at_the_centre_of_a_box_takes_the_shortest_way_out(Scene* scene) {
    add_block(scene, xyz(-2, -3, -0.5), xyz(2, 3, 0.5));
    scene_build(scene);
    wend_contact contact;
    assert_int_equal(wend_level_overlap_capsule(scene->level, sphere(at(scene, 0, 0, 0), 0.3), &contact, 1), 1);
    assert_near(fabs(dot(contact.normal, toward(scene, 0, 0, 1))), 1, 1e-5);
    assert_near(contact.depth, 0.8, ROUNDING);
}

static void a_capsule_through_a_shape_is_pushed_wholly_out(Scene* scene) {
    add_block(scene, xyz(-1, -1, -1), xyz(1, 1, 1));
    add_quad(scene, xyz(5, 0, -9), xyz(40, 0, -9), xyz(40, 0, 30), xyz(5, 0, 30));
    scene_build(scene);
    // This one cuts an upright edge, so its way out is no face's normal.
    const wend_capsule slanting = {at(scene, 2.8, 0, -1), at(scene, -1, 0, 2.8), 0.2F};
    wend_contact contact;
    assert_int_equal(wend_level_overlap_capsule(scene->level, slanting, &contact, 1), 1);
    assert_at(contact.normal, toward(scene, sqrt(0.5), 0, sqrt(0.5)), 1e-3);
    assert_near(contact.depth, 0.2 + 0.1 * sqrt(2), ROUNDING);

    const wend_capsule upright = {at(scene, 25, -0.2, 0), at(scene, 25, 1, 0), 0.3F};
    assert_int_equal(wend_level_overlap_capsule(scene->level, upright, &contact, 1), 1);
    assert_at(contact.normal, xyz(0, 1, 0), 1e-5);
    assert_near(contact.depth, 0.5, ROUNDING);
}

static void a_short_array_gets_the_deepest_contacts(Scene* scene) {
    for (int i = 0; i < 9; i++) {
        add_block(scene, xyz(-1, -1, -1), xyz(1, 0.1 * (i * 4 % 9), 1));
    }
    scene_build(scene);
    wend_contact contacts[2];
    assert_int_equal(wend_level_overlap_capsule(scene->level, sphere(at(scene, 0, 1, 0), 0.95), contacts, 2), 8);
    assert_near(contacts[0].depth, 0.75, ROUNDING);
    assert_near(contacts[1].depth, 0.65, ROUNDING);
}

static void a_ray_leaves_a_solid_unhindered(Scene* scene) {
    add_block(scene, xyz(-1, -1, -1), xyz(1, 1, 1));
    const uint32_t beyond = add_block(scene, xyz(3, -1, -1), xyz(4, 1, 1));
    scene_build(scene);
    wend_hit hit;
    assert_true(wend_level_cast_ray(scene->level, at(scene, 0, 0, 0), at(scene, 6, 0, 0), &hit));
    assert_int_equal(hit.id, beyond);
    assert_near(hit.fraction, 0.5, ROUNDING);
}

static double flat(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

static void nothing_slips_between_triangles(Scene* scene) {
    add_terrain(scene, 3, 3, 1, flat);
    scene_build(scene);
    for (int i = -20; i <= 20; i++) {
        const double along = i / 8.0;
        assert_true(wend_level_cast_ray(scene->level, at(scene, along, 1, along), at(scene, along, -1, along), NULL));
        assert_true(wend_level_sample_ground(scene->level, at(scene, along, 0, 1), 1, 1, 45, NULL));
    }
}

static void an_overlapping_capsule_may_only_move_out(Scene* scene) {
    add_floor(scene, 5, 5);
    scene_build(scene);
    const wend_capsule sunk = sphere(at(scene, 0, 0.2, 0), 0.3);
    wend_hit hit;
    assert_true(wend_level_cast_capsule(scene->level, sunk, toward(scene, 1, -1, 0), &hit));
    assert_near(hit.fraction, 0, 0);
    assert_false(wend_level_cast_capsule(scene->level, sunk, toward(scene, 1, 1, 0), &hit));
}

static void a_long_sweep_stops_at_a_sheet(Scene* scene) {
    add_quad(scene, xyz(0, -2, -2), xyz(0, 2, -2), xyz(0, 2, 2), xyz(0, -2, 2));
    scene_build(scene);
    wend_hit hit;
    assert_true(
        wend_level_cast_capsule(scene->level, sphere(at(scene, -100, 0, 0), 0.05), toward(scene, 1000, 0, 0), &hit));
    assert_near(hit.fraction * 1000, 99.95, 0.002);
    assert_at(hit.normal, toward(scene, -1, 0, 0), 1e-3);
}

static void ground_is_the_highest_gentle_surface_in_reach(Scene* scene) {
    const uint32_t floor = add_floor(scene, 9, 9);
    const uint32_t shelf = add_block(scene, xyz(-5, 2, -1), xyz(-3, 2.2, 1));
    const uint32_t roof = add_quad(scene, xyz(0, 1, -1), xyz(1, 3, -1), xyz(1, 3, 1), xyz(0, 1, 1));
    scene_build(scene);
    wend_hit hit;
    assert_true(wend_level_sample_ground(scene->level, at(scene, -4, 1, 0), 2, 2, 45, &hit) && hit.id == shelf);
    assert_true(wend_level_sample_ground(scene->level, at(scene, -4, 1, 0), 1.1F, 2, 45, &hit) && hit.id == floor);
    assert_false(wend_level_sample_ground(scene->level, at(scene, -4, 1, 0), 0.9F, 0.9F, 45, &hit));
    assert_true(wend_level_sample_ground(scene->level, at(scene, 0.5, 1, 0), 2, 2, 63, &hit) && hit.id == floor);
    assert_true(wend_level_sample_ground(scene->level, at(scene, 0.5, 1, 0), 2, 2, 64, &hit) && hit.id == roof);
}

static void what_is_not_finite_finds_nothing(Scene* scene) {
    add_floor(scene, 5, 5);
    scene_build(scene);
    const wend_vec3 above = at(scene, 0, 1, 0);
    const float bad[] = {NAN, INFINITY};
    for (int i = 0; i < 2; i++) {
        assert_false(wend_level_cast_ray(scene->level, above, xyz(above.x, -bad[i], above.z), NULL));
        assert_false(wend_level_cast_capsule(scene->level, sphere(above, 0.3), xyz(0, -bad[i], 0), NULL));
        assert_int_equal(wend_level_overlap_capsule(scene->level, sphere(above, bad[i]), NULL, 0), 0);
        assert_false(wend_level_sample_ground(scene->level, xyz(bad[i], above.y, above.z), 2, 2, 45, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(c1_a_sphere_at_the_centre_of_a_box_takes_the_shortest_way_out),
        scene_test(a_capsule_through_a_shape_is_pushed_wholly_out),
        scene_test(a_short_array_gets_the_deepest_contacts),
        scene_test(a_ray_leaves_a_solid_unhindered),
        scene_test(nothing_slips_between_triangles),
        scene_test(an_overlapping_capsule_may_only_move_out),
        scene_test(a_long_sweep_stops_at_a_sheet),
        scene_test(ground_is_the_highest_gentle_surface_in_reach),
        scene_test(what_is_not_finite_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
