// The audit catches every overlap, and calls nothing else one.
#include "support/scene.h"

// The segment's overlap, which has an amount of 0 if there is none.
static wend_fault overlap_along(const Scene* scene, wend_vec3 from, wend_vec3 to) {
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(
        wend_audit_polyline(scene->level, &scene->body, (wend_vec3[]){from, to}, 2, faults, 2, &count, &last_error));
    return count > 0 && faults[0].kind == WEND_FAULT_OVERLAP ? faults[0] : (wend_fault){0};
}

static void a_centimetre_of_overlap_is_allowed(Scene* scene) {
    add_floor(scene, 10, 10);
    const uint32_t wall = add_block(scene, xyz(-5, 0, 0), xyz(5, 3, 1));
    scene_build(scene);
    assert_near(overlap_along(scene, at(scene, -8, 0, -0.291), at(scene, 8, 0, -0.291)).amount, 0, 0);
    const wend_fault fault = overlap_along(scene, at(scene, -8, 0, -0.289), at(scene, 8, 0, -0.289));
    assert_near(fault.amount, 0.011, ROUNDING);
    assert_int_equal(fault.id, wall);
}

static void a_graze_shorter_than_any_sample_is_found(Scene* scene) {
    add_floor(scene, 60, 10);
    const uint32_t spike = add_block(scene, xyz(7.312, 1, 0.2895), xyz(7.313, 1.001, 2));
    scene_build(scene);
    const wend_fault fault = overlap_along(scene, at(scene, -50, 0, 0), at(scene, 50, 0, 0));
    assert_near(fault.amount, 0.0105, ROUNDING);
    assert_int_equal(fault.id, spike);
    assert_at(fault.position, at(scene, 7.3125, 0, 0), 0.002);
}

static void a_sheet_across_the_way_is_found(Scene* scene) {
    add_floor(scene, 10, 10);
    const uint32_t sheet = add_quad(scene, xyz(1.4, -9, -20), xyz(1.4, 30, -20), xyz(1.4, 30, 9), xyz(1.4, -9, 9));
    scene_build(scene);
    const wend_fault fault = overlap_along(scene, at(scene, -5, 0, 0), at(scene, 5, 0, 0));
    assert_near(fault.amount, 0.3, ROUNDING);
    assert_int_equal(fault.id, sheet);
    assert_at(fault.position, at(scene, 1.4, 0, 0), ROUNDING);
}

static void a_wire_through_the_middle_of_the_sweep_is_found(Scene* scene) {
    add_floor(scene, 10, 10);
    add_block(scene, xyz(0.5, 1.1, -9), xyz(0.501, 1.101, 9));
    scene_build(scene);
    assert_near(overlap_along(scene, at(scene, 0.05, 0, 0), at(scene, 0.95, 0, 0)).amount, 0.3, ROUNDING);
}

static void solids_are_solid_and_meshes_are_hollow(Scene* scene) {
    const uint32_t rock = add_block(scene, xyz(-20, -10, -10), xyz(0, 10, 10));
    add_quad(scene, xyz(5, 5, -9), xyz(20, 5, -9), xyz(20, 5, 9), xyz(5, 5, 9));
    add_quad(scene, xyz(5, 0, -9), xyz(20, 0, -9), xyz(20, 0, 9), xyz(5, 0, 9));
    scene_build(scene);
    const wend_fault fault = overlap_along(scene, at(scene, -11, 0, 0), at(scene, -9, 0, 0));
    assert_between(fault.amount, 9, 11);
    assert_int_equal(fault.id, rock);
    assert_walkable(scene, ((wend_vec3[]){at(scene, 9, 0, 0), at(scene, 11, 0, 0)}), 2);
}

static void the_capsule_runs_from_the_step_to_the_height(Scene* scene) {
    add_block(scene, xyz(-1, 1.795, -1), xyz(1, 3, 1));
    add_block(scene, xyz(4, 1.75, -1), xyz(6, 3, 1));
    add_block(scene, xyz(9, 0, -1), xyz(11, 0.405, 1));
    add_block(scene, xyz(14, 0, -1), xyz(16, 0.47, 1));
    scene_build(scene);
    const double expected[] = {0, 0.05, 0, 0.07};
    for (int i = 0; i < 4; i++) {
        const wend_fault fault = overlap_along(scene, at(scene, 5 * i - 2, 0, 0), at(scene, 5 * i + 2, 0, 0));
        assert_near(fault.amount, expected[i], ROUNDING);
    }
}

static void a_short_body_is_a_sphere(Scene* scene) {
    scene->body.radius = 0.25F;
    scene->body.height = 0.5F;
    scene->body.step = 0.2F;
    add_block(scene, xyz(-1, 0.65, -1), xyz(1, 3, 1));
    scene_build(scene);
    assert_near(overlap_along(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0)).amount, 0.05, ROUNDING);
}

static void a_vertical_segment_is_swept_too(Scene* scene) {
    add_block(scene, xyz(0.2, 10, -1), xyz(2, 10.01, 1));
    scene_build(scene);
    const wend_fault fault = overlap_along(scene, at(scene, 0, 0, 0), at(scene, 0, 20, 0));
    assert_near(fault.amount, 0.1, ROUNDING);
    assert_between(in_scene(scene, fault.position).y, 8.49, 9.32);
}

// The default capsule against the block from (-1, 0, -1) to (1, 2, 1), one axis at a time.
static double overlap_with_block(wend_vec3 feet) {
    const double x = fmax(fabs((double)feet.x) - 1, 0);
    const double z = fmax(fabs((double)feet.z) - 1, 0);
    const double y = fmax(fmax(feet.y + 0.7 - 2, -(feet.y + 1.5)), 0);
    return 0.3 - sqrt(x * x + y * y + z * z);
}

static void random_segments_agree_with_dense_sampling(Scene* scene) {
    add_block(scene, xyz(-1, 0, -1), xyz(1, 2, 1));
    scene_build(scene);
    uint32_t grazes = 0;
    for (int trial = 0; trial < 300; trial++) {
        const wend_vec3 from = random_point(&scene->seed, -2.5, 2.5);
        const wend_vec3 to = plus(from, random_point(&scene->seed, -1.5, 1.5));
        double deepest = 0;
        for (int i = 0; i <= 2000; i++) {
            deepest = fmax(deepest, overlap_with_block(lerp(from, to, i / 2000.0)));
        }
        const wend_fault fault = overlap_along(scene, at(scene, from.x, from.y, from.z), at(scene, to.x, to.y, to.z));
        if (deepest < 0.009) {
            assert_near(fault.amount, 0, 0);
        } else if (deepest > 0.011) {
            assert_near(fmin(fault.amount, 0.3), deepest, 0.001);
            assert_near(overlap_with_block(in_scene(scene, fault.position)), deepest, 0.001);
            grazes += deepest < 0.29;
        }
    }
    assert_true(grazes > 15);
}

static void faults_are_counted_past_the_capacity(Scene* scene) {
    add_yard(scene);
    scene_build(scene);
    const wend_vec3 points[] = {at(scene, -5, 0, 5), at(scene, -5, 0, 0), at(scene, 5, 0.2, 0), at(scene, 5, 0, 5)};
    wend_fault faults[3] = {[2] = {.id = 99}};
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(scene->level, &scene->body, points, 4, faults, 2, &count, &last_error));
    assert_int_equal(count, 3);
    assert_true(faults[0].kind == WEND_FAULT_OVERLAP && faults[0].segment == 1);
    assert_true(faults[1].kind == WEND_FAULT_FLOATING && faults[1].segment == 1);
    assert_int_equal(faults[2].id, 99);

    const size_t calls = scene->ledger.calls;
    assert_ok(wend_audit_polyline(scene->level, &scene->body, points, 4, NULL, 0, &count, &last_error));
    assert_int_equal(count, 3);
    assert_ok(wend_audit_polyline(scene->level, &scene->body, NULL, 0, NULL, 0, &count, &last_error));
    assert_int_equal(count, 0);
    assert_int_equal(scene->ledger.calls, calls);
}

static void bad_arguments_are_refused(Scene* scene) {
    const wend_vec3 points[] = {{0, 0, 0}, {NAN, 0, 0}, {1e9F, 0, 0}};
    const wend_body flat = {0};
    const wend_body* body = &scene->body;
    uint32_t count = 0;
    add_floor(scene, 1, 1);
    assert_refused(wend_audit_polyline(scene->level, body, points, 1, NULL, 0, &count, &last_error),
                   WEND_ERROR_INVALID);
    scene_build(scene);
    const wend_level* level = scene->level;
    assert_refused(wend_audit_polyline(level, body, points, 2, NULL, 0, &count, &last_error), WEND_ERROR_INVALID);
    assert_message_has("point 1");
    assert_refused(wend_audit_polyline(level, body, points + 2, 1, NULL, 0, &count, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_audit_polyline(level, &flat, points, 1, NULL, 0, &count, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_audit_polyline(level, body, points, 1, NULL, 1, &count, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_audit_polyline(NULL, body, points, 1, NULL, 0, &count, &last_error), WEND_ERROR_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_centimetre_of_overlap_is_allowed),
        scene_test(a_graze_shorter_than_any_sample_is_found),
        scene_test(a_sheet_across_the_way_is_found),
        scene_test(a_wire_through_the_middle_of_the_sweep_is_found),
        scene_test(solids_are_solid_and_meshes_are_hollow),
        scene_test(the_capsule_runs_from_the_step_to_the_height),
        scene_test(a_short_body_is_a_sphere),
        scene_test(a_vertical_segment_is_swept_too),
        scene_test(random_segments_agree_with_dense_sampling),
        scene_test(faults_are_counted_past_the_capacity),
        scene_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
