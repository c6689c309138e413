// The audit catches each way of leaving the ground, and allows what the promise allows.
#include "support/scene.h"

// Requires that the only fault of a segment is of this kind.
static wend_fault fault_along(const Scene* scene, wend_vec3 from, wend_vec3 to, wend_fault_kind kind) {
    wend_fault fault;
    uint32_t count = 0;
    assert_ok(
        wend_audit_polyline(scene->level, &scene->body, (wend_vec3[]){from, to}, 2, &fault, 1, &count, &last_error));
    assert_int_equal(count, 1);
    assert_string_equal(wend_fault_kind_name(fault.kind), wend_fault_kind_name(kind));
    return fault;
}

static wend_fault fault_at(const Scene* scene, wend_vec3 feet, wend_fault_kind kind) {
    return fault_along(scene, feet, feet, kind);
}

static void the_tolerance_holds_on_a_floor(Scene* scene) {
    const uint32_t floor = add_floor(scene, 10, 10);
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, -5, 0.049, 0), at(scene, 5, -0.049, 0)}), 2);

    const wend_fault floating = fault_along(scene, at(scene, -5, 0, 0), at(scene, 5, 0.052, 0), WEND_FAULT_FLOATING);
    assert_near(floating.amount, 0.052, ROUNDING);
    assert_at(floating.position, at(scene, 5, 0.052, 0), ROUNDING);
    assert_int_equal(floating.id, floor);
    assert_near(fault_along(scene, at(scene, -5, -0.2, 0), at(scene, 5, 0.1, 0), WEND_FAULT_SUNK).amount, 0.2,
                ROUNDING);

    scene->body.ground_tolerance = 0.01F;
    fault_at(scene, at(scene, 0, 0.02, 0), WEND_FAULT_FLOATING);
}

static void a_crack_in_a_slope_frees_the_feet_but_a_drop_does_not(Scene* scene) {
    add_quad(scene, xyz(-2, -1, -2), xyz(-2, -1, 2), xyz(0, 0, 2), xyz(0, 0, -2));
    add_quad(scene, xyz(0.1, 0.05, -2), xyz(0.1, 0.05, 2), xyz(2, 1, 2), xyz(2, 1, -2));
    scene_build(scene);
    assert_standing(scene, at(scene, -0.1, 0.04, 0));
    fault_at(scene, at(scene, -1, -0.41, 0), WEND_FAULT_FLOATING);
    fault_at(scene, at(scene, -1, -0.41, 1.9), WEND_FAULT_FLOATING);
}

static void a_pit_has_no_ground_but_a_crack_has(Scene* scene) {
    add_block(scene, xyz(-5, -1, -2), xyz(0, 0, 2));
    add_block(scene, xyz(0.1, -1, -2), xyz(3, 0, 2));
    add_block(scene, xyz(3.65, -1, -2), xyz(8, 0, 2));
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, -2, 0, 0), at(scene, 2, 0, 0)}), 2);
    const wend_fault fault = fault_along(scene, at(scene, 2, 0, 0), at(scene, 6, 0.1, 0), WEND_FAULT_NO_GROUND);
    assert_between(in_scene(scene, fault.position).x, 3.299, 3.351);
    assert_int_equal(fault.id, 0);
    fault_at(scene, at(scene, -2, 0.5, 0), WEND_FAULT_NO_GROUND);
    fault_at(scene, at(scene, 0.05, 0.1, 0), WEND_FAULT_FLOATING);
}

static void the_slope_is_a_limit(Scene* scene) {
    add_ramp(scene, xyz(0, 0, 0), 4, 4, 3);
    const uint32_t steep = add_ramp(scene, xyz(0, 0, 5), 4, 4 * tan(46 * DEGREE), 3);
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, 1, 1, 0), at(scene, 3, 3, 0)}), 2);
    const wend_fault fault = fault_at(scene, at(scene, 2, 2 * tan(46 * DEGREE), 5), WEND_FAULT_TOO_STEEP);
    assert_near(fault.amount, 46, 0.01);
    assert_int_equal(fault.id, steep);
}

// A bank of three strips, whose middle is more than the radius from the floors at its foot and its top.
static void add_bank(Scene* scene, double rise, double z) {
    const double xs[] = {-3, 0, 0.4, 0.8, 1.2, 4};
    for (int i = 0; i < 5; i++) {
        const double from = fmin(fmax(xs[i] / 1.2, 0), 1) * rise;
        const double to = fmin(fmax(xs[i + 1] / 1.2, 0), 1) * rise;
        add_quad(scene, xyz(xs[i], from, z - 1), xyz(xs[i], from, z + 1), xyz(xs[i + 1], to, z + 1),
                 xyz(xs[i + 1], to, z - 1));
    }
}

static void a_steep_face_is_support_only_if_it_is_low_and_has_ground_at_both_ends(Scene* scene) {
    scene->body.slope = 10;
    add_bank(scene, 0.4, 0);
    add_bank(scene, 0.42, 4);
    add_quad(scene, xyz(0, 0, 7), xyz(0, 0, 9), xyz(1.2, 0.3, 9), xyz(1.2, 0.3, 7));
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, 0, 0, 0), at(scene, 1.2, 0.4, 0)}), 2);
    fault_at(scene, at(scene, 0.6, 0.37, 0), WEND_FAULT_FLOATING);
    fault_at(scene, at(scene, 0.6, 0.21, 4), WEND_FAULT_TOO_STEEP);
    fault_at(scene, at(scene, 0.6, 0.15, 8), WEND_FAULT_TOO_STEEP);
}

static double hill(double x, double z) {
    return 2 - (x * x + z * z) / 12;
}

// The finer mesh has more triangles near a body than the audit keeps in its list.
static void a_smooth_hill_excuses_nothing(Scene* scene) {
    add_terrain(scene, 4, 1, scene->seed % 2 ? 0.5 : 0.05, hill);
    scene_build(scene);
    for (int i = -8; i <= 8; i++) {
        const double x = i * 0.41;
        assert_standing(scene, at(scene, x, hill(x, 0.13), 0.13));
        fault_at(scene, at(scene, x, hill(x, 0.13) + 0.1, 0.13), WEND_FAULT_FLOATING);
        fault_at(scene, at(scene, x, hill(x, 0.13) - 0.1, 0.13), WEND_FAULT_SUNK);
    }
}

static void a_flight_of_stairs_is_one_segment(Scene* scene) {
    add_floor(scene, 10, 10);
    add_stairs(scene, xyz(0, 0, 0), 10, 0.3, 0.2, 2);
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, -0.15, 0, 0), at(scene, 2.85, 2, 0)}), 2);
    fault_along(scene, at(scene, -0.15, 0.35, 0), at(scene, 2.85, 2.35, 0), WEND_FAULT_FLOATING);
}

static void a_riser_excuses_only_its_own_height_and_radius(Scene* scene) {
    add_floor(scene, 10, 10);
    add_block(scene, xyz(0, 0, 0), xyz(5, 0.3, 5));
    scene_build(scene);
    assert_standing(scene, at(scene, -0.29, 0.15, 2));
    assert_standing(scene, at(scene, 0.29, 0.15, 2));
    assert_standing(scene, at(scene, -0.2, 0.15, -0.2));
    fault_at(scene, at(scene, -0.31, 0.15, 2), WEND_FAULT_FLOATING);
    fault_at(scene, at(scene, -0.22, 0.15, -0.22), WEND_FAULT_FLOATING);
    fault_at(scene, at(scene, 0.31, 0.15, 2), WEND_FAULT_SUNK);
    assert_near(fault_at(scene, at(scene, -0.1, 0.38, 2), WEND_FAULT_FLOATING).amount, 0.08, ROUNDING);
    assert_near(fault_at(scene, at(scene, 0.1, -0.08, 2), WEND_FAULT_SUNK).amount, 0.08, ROUNDING);
}

// Up to a centimetre above the step the feet are sunk, and from there the capsule overlaps.
static void feet_inside_a_block_of_any_height_are_a_fault(Scene* scene) {
    add_floor(scene, 30, 10);
    for (int i = 0; i < 10; i++) {
        add_block(scene, xyz(3 * i - 1, 0, -1), xyz(3 * i + 1, scene->body.step + 0.002 * (i - 2), 1));
    }
    scene_build(scene);
    for (int i = 0; i < 10; i++) {
        const wend_vec3 feet = at(scene, 3 * i, 0, 0);
        uint32_t faults = 0;
        assert_int_equal(wend_audit_polyline(scene->level, &scene->body, &feet, 1, NULL, 0, &faults, NULL), WEND_OK);
        assert_in_range(faults, 1, 2);
    }
}

// Only a corner of the floor shows, between two slabs that overlap.
static void a_riser_counts_however_little_of_it_is_near(Scene* scene) {
    add_floor(scene, 10, 10);
    add_block(scene, xyz(-5, 0, -5), xyz(0, 0.3, 5));
    add_block(scene, xyz(-5, 0, -5), xyz(5, 0.3, 0));
    scene_build(scene);
    assert_standing(scene, at(scene, -0.21, 0.15, -0.21));
    fault_at(scene, at(scene, -0.215, 0.15, -0.215), WEND_FAULT_SUNK);
}

static void a_tread_without_a_riser_face_breaks_the_ground(Scene* scene) {
    add_floor(scene, 10, 10);
    add_quad(scene, xyz(0, 0.3, -2), xyz(4, 0.3, -2), xyz(4, 0.3, 2), xyz(0, 0.3, 2));
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, -0.25, 0, 0), at(scene, 0.25, 0.3, 0)}), 2);
    fault_at(scene, at(scene, 2, 0.15, 0), WEND_FAULT_SUNK);
}

static void a_sharp_crease_breaks_the_ground_and_a_gentle_one_does_not(Scene* scene) {
    add_floor(scene, 10, 10);
    add_quad(scene, xyz(0, 0, -2), xyz(4, 3, -2), xyz(4, 3, 2), xyz(0, 0, 2));
    add_quad(scene, xyz(0, 0, 4), xyz(4, 1.6, 4), xyz(4, 1.6, 8), xyz(0, 0, 8));
    scene_build(scene);
    assert_standing(scene, at(scene, -0.02, 0.1, 0));
    fault_at(scene, at(scene, -0.02, 0.1, 6), WEND_FAULT_FLOATING);
}

static void the_open_side_of_a_gentle_ramp_is_a_riser(Scene* scene) {
    add_floor(scene, 10, 10);
    add_quad(scene, xyz(0, 0, -2), xyz(4, 1.6, -2), xyz(4, 1.6, 2), xyz(0, 0, 2));
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, 0.25, 0.1, 2.2), at(scene, 0.25, 0, 1.8)}), 2);
    fault_at(scene, at(scene, 0.25, 0, 1.6), WEND_FAULT_SUNK);
    fault_at(scene, at(scene, 0.25, 0.1, 2.4), WEND_FAULT_FLOATING);
}

static void the_floor_under_a_ramp_excuses_nothing(Scene* scene) {
    add_floor(scene, 10, 10);
    const uint32_t ramp = add_ramp(scene, xyz(0, 0, 0), 5, 3, 3);
    scene_build(scene);
    assert_standing(scene, at(scene, 0.5, 0.3, 0));
    assert_int_equal(fault_at(scene, at(scene, 0.5, 0.2, 0), WEND_FAULT_SUNK).id, ramp);
    fault_at(scene, at(scene, 0.5, 0.4, 0), WEND_FAULT_FLOATING);
}

static void seams_of_flush_boxes_excuse_nothing(Scene* scene) {
    add_floor(scene, 10, 10);
    add_block(scene, xyz(-3, 0, -3), xyz(0, 0.3, 3));
    add_block(scene, xyz(0, 0, -3), xyz(3, 0.3, 3));
    scene_build(scene);
    fault_at(scene, at(scene, 0.1, 0.2, 0), WEND_FAULT_SUNK);
}

static void tolerances_grow_far_out(Scene* scene) {
    scene->pose.offset = xyz(16000, 9000, -12000);
    add_floor(scene, 10, 10);
    scene_build(scene);
    assert_walkable(scene, ((wend_vec3[]){at(scene, -5, 0.051, 0), at(scene, 5, -0.051, 0)}), 2);
    fault_at(scene, at(scene, 0, 0.054, 0), WEND_FAULT_FLOATING);
}

static void kinds_have_names(void** state) {
    (void)state;
    static const char* const names[] = {"overlap", "floating", "sunk", "too-steep", "no-ground", "unknown"};
    for (uint32_t kind = 0; kind < COUNT_OF(names); kind++) {
        assert_string_equal(wend_fault_kind_name((wend_fault_kind)kind), names[kind]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(the_tolerance_holds_on_a_floor),
        scene_test(a_crack_in_a_slope_frees_the_feet_but_a_drop_does_not),
        scene_test(a_pit_has_no_ground_but_a_crack_has),
        scene_test(the_slope_is_a_limit),
        scene_test(a_steep_face_is_support_only_if_it_is_low_and_has_ground_at_both_ends),
        scene_test(a_smooth_hill_excuses_nothing),
        scene_test(a_flight_of_stairs_is_one_segment),
        scene_test(a_riser_excuses_only_its_own_height_and_radius),
        scene_test(feet_inside_a_block_of_any_height_are_a_fault),
        scene_test(a_riser_counts_however_little_of_it_is_near),
        scene_test(a_tread_without_a_riser_face_breaks_the_ground),
        scene_test(a_sharp_crease_breaks_the_ground_and_a_gentle_one_does_not),
        scene_test(the_open_side_of_a_gentle_ramp_is_a_riser),
        scene_test(the_floor_under_a_ramp_excuses_nothing),
        scene_test(seams_of_flush_boxes_excuse_nothing),
        scene_test(tolerances_grow_far_out),
        cmocka_unit_test(kinds_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
