// Each scene has one thing wrong, of a known size at a known place.
#include "support/scene.h"

typedef struct Expected {
    wend_cause cause;
    double measured, tolerance;
    uint32_t id; // 0 for any
} Expected;

static void assert_explains(const wend_explanation* found, Expected expected) {
    if (found->cause != expected.cause) {
        fail_msg("%s, not %s: %s", wend_cause_name(found->cause), wend_cause_name(expected.cause), found->problem);
    }
    assert_near(found->measured, expected.measured, expected.tolerance);
    assert_true(expected.id == 0 || found->id == expected.id);
    assert_true(found->problem[0] != '\0' && found->remedy[0] != '\0');
}

// Requires the same answer both ways, at an x in the scene.
static void check_barrier(Scene* scene, wend_vec3 from, wend_vec3 to, Expected expected, double low_x, double high_x) {
    const wend_explain_options options = {.allocator = ledger_allocator(&scene->ledger)};
    for (int way = 0; way < 2; way++) {
        wend_explanation found;
        assert_ok(wend_explain_path(scene->navgrid, way ? to : from, way ? from : to, &options, &found, &last_error));
        assert_explains(&found, expected);
        assert_between(in_scene(scene, found.position).x, low_x, high_x);
    }
}

static void g6_a_riser_just_over_the_step_is_measured(Scene* scene) {
    const double riser = draw_chance(scene, 0.5) ? 0.41 : draw(scene, 0.41, 3);
    add_floor(scene, 5, 2);
    const uint32_t id = add_block(scene, xyz(0, 0, -2), xyz(5, riser, 2));
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, 1), at(scene, 3, riser, -1),
                  (Expected){WEND_CAUSE_STEP_TOO_HIGH, riser, 0.002, id}, -0.02, 0.02);
}

static void g6_one_bad_riser_is_found_among_good_ones(Scene* scene) {
    add_floor(scene, 7, 1);
    add_stairs(scene, xyz(-2, 0, 0), 4, 0.5, 0.39, 2);
    const uint32_t id = add_block(scene, xyz(0, 0, -1), xyz(0.5, 2, 1));
    add_block(scene, xyz(0.5, 0, -1), xyz(4, 2.3, 1));
    scene_bake(scene);
    check_barrier(scene, at(scene, -5, 0, 0), at(scene, 3, 2.3, 0),
                  (Expected){WEND_CAUSE_STEP_TOO_HIGH, 0.44, 0.002, id}, -0.02, 0.02);
}

static void g6_a_low_beam_over_stairs_is_measured(Scene* scene) {
    add_floor(scene, 6, 3);
    add_stairs(scene, xyz(0, 0, 0), 8, 0.3, 0.2, 2);
    add_block(scene, xyz(2.4, 0, -1), xyz(5, 1.6, 1));
    const uint32_t id = add_block(scene, xyz(1.25, 2.65, -3), xyz(1.45, 2.9, 3));
    scene_bake(scene);
    // The head meets the beam from the tread after the one that it is over.
    check_barrier(scene, at(scene, -3, 0, 0), at(scene, 4, 1.6, 0), (Expected){WEND_CAUSE_TOO_LOW, 1.47, 0.03, id}, 1.2,
                  1.8);
}

// Two rooms with a doorway between them at z = 2, and a crate to be walked round on the way there.
static uint32_t add_rooms(Scene* scene, double width, double height, double thickness) {
    add_floor(scene, 5, 4);
    add_block(scene, xyz(-3, 0, -1), xyz(-2, 2, 3.5));
    add_block(scene, xyz(0, 0, -4), xyz(thickness, 3, 2 - width / 2));
    add_block(scene, xyz(0, 0, 2 + width / 2), xyz(thickness, 3, 4));
    const uint32_t lintel = add_block(scene, xyz(0, height, 1), xyz(thickness, 3, 3));
    scene_bake(scene);
    return lintel;
}

static void a_narrow_doorway_is_measured(Scene* scene) {
    const double width = draw(scene, 0.33, 0.59);
    const double thickness = draw_chance(scene, 0.5) ? 0.02 : 1;
    add_rooms(scene, width, 2.3, thickness);
    check_barrier(scene, at(scene, -4, 0, 3), at(scene, 3, 0, -3), (Expected){WEND_CAUSE_TOO_NARROW, width, 0.01, 0},
                  -0.05, thickness + 0.05);
}

static void a_low_doorway_is_measured(Scene* scene) {
    const double height = draw(scene, 0.9, 1.78);
    const double thickness = draw_chance(scene, 0.5) ? 0.02 : 1;
    const uint32_t id = add_rooms(scene, 1.5, height, thickness);
    check_barrier(scene, at(scene, -4, 0, 3), at(scene, 3, 0, -3), (Expected){WEND_CAUSE_TOO_LOW, height, 0.005, id},
                  -0.1, thickness + 0.1);
}

static void a_sealed_wall_is_named(Scene* scene) {
    add_floor(scene, 4, 2);
    const uint32_t id = add_wall(scene, xyz(0, 0, -2), xyz(0, 0, 2), 0.2);
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, 1), at(scene, 3, 0, 0), (Expected){WEND_CAUSE_BLOCKED, 0, 0, id}, -0.11,
                  0.11);
}

static void add_banks(Scene* scene, double gap, double rise) {
    add_block(scene, xyz(-4, -1, -2), xyz(0, 0, 2));
    add_block(scene, xyz(gap, -1, -2), xyz(gap + 4, rise, 2));
}

static void a_narrow_plank_is_measured(Scene* scene) {
    const double width = draw(scene, 0.33, 0.59);
    add_banks(scene, 3, 0);
    const uint32_t id = add_block(scene, xyz(0, -0.1, 0), xyz(3, 0, width));
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, 6, 0, -1), (Expected){WEND_CAUSE_TOO_NARROW, width, 0.01, id},
                  0, 3);
}

static void a_gap_is_measured(Scene* scene) {
    const double gap = draw(scene, 0.3, 4);
    add_banks(scene, gap, 0);
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, gap + 3, 0, 1),
                  (Expected){WEND_CAUSE_NO_GROUND, gap * 1.02, 0.02 * gap + 0.03, 0}, -0.02, gap + 0.02);
}

static void a_steep_ramp_is_measured(Scene* scene) {
    const double slope = draw(scene, 46, 80);
    const double run = 3 / tan(slope * DEGREE);
    add_banks(scene, run, 3);
    const uint32_t id = add_ramp(scene, xyz(0, 0, 0), run, 3, 4);
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, run + 3, 3, 1),
                  (Expected){WEND_CAUSE_TOO_STEEP, slope, 0.05, id}, 0, run);
}

// It is barely higher than the step.
static void a_low_bank_that_is_too_steep_is_measured(Scene* scene) {
    const double slope = draw(scene, 46, 50);
    const double run = 0.42 / tan(slope * DEGREE);
    add_banks(scene, run, 0.42);
    const uint32_t id = add_ramp(scene, xyz(0, 0, 0), run, 0.42, 4);
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, 3, 0.42, 1), (Expected){WEND_CAUSE_TOO_STEEP, slope, 0.05, id},
                  0, run);
}

static void steep_stairs_are_measured(Scene* scene) {
    scene->body.stair_slope = draw_chance(scene, 0.5) ? 0 : 30;
    const double pitch = scene->body.stair_slope > 0 ? draw(scene, 38, 44) : draw(scene, 54, 66);
    const double tread = 0.25 / tan(pitch * DEGREE);
    add_banks(scene, 12 * tread, 3);
    add_stairs(scene, xyz(0, 0, 0), 12, tread, 0.25, 4);
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, 12 * tread + 3, 3, 1),
                  (Expected){WEND_CAUSE_TOO_STEEP, pitch, 0.5, 0}, -0.01, 12 * tread);
}

static void steep_steps_with_sloping_faces_are_measured(Scene* scene) {
    const double pitch = draw(scene, 54, 60);
    const double tread = 0.25 / tan(pitch * DEGREE);
    add_banks(scene, 12 * tread, 3);
    for (int i = 0; i < 12; i++) {
        add_ramp(scene, xyz(i * tread, i * 0.25, 0), tread / 2, 0.25, 4);
        add_block(scene, xyz((i + 0.5) * tread, 0, -2), xyz((i + 1) * tread, (i + 1) * 0.25, 2));
    }
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, 12 * tread + 3, 3, 1),
                  (Expected){WEND_CAUSE_TOO_STEEP, pitch, 0.5, 0}, -0.01, 12 * tread);
}

static void a_kerb_is_not_blamed_for_the_gap_beyond_it(Scene* scene) {
    add_banks(scene, 0.35, 0.39);
    add_ramp(scene, xyz(0, 0, 0), 0.35, 0.39, 4);
    add_block(scene, xyz(0.4, 0, 0.25), xyz(0.6, 3, 9));
    add_block(scene, xyz(0.4, 0, -9), xyz(0.6, 3, -0.25));
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, -1), at(scene, 3, 0.39, 1), (Expected){WEND_CAUSE_TOO_NARROW, 0.5, 0.02, 0},
                  0.2, 0.8);
}

static void a_balcony_needs_stairs(Scene* scene) {
    add_floor(scene, 4, 4);
    const uint32_t id = add_block(scene, xyz(0, 2.9, -2), xyz(3, 3, 2));
    scene_bake(scene);
    check_barrier(scene, at(scene, -3, 0, 0), at(scene, 2, 3, 0), (Expected){WEND_CAUSE_STEP_TOO_HIGH, 3, 0.002, id}, 0,
                  3);
}

static void check_point(const Scene* scene, wend_vec3 point, Expected expected) {
    wend_explanation found;
    assert_ok(wend_explain_point(scene->navgrid, point, &found, &last_error));
    assert_explains(&found, expected);
    assert_ok(wend_explain_path(scene->navgrid, at(scene, 0, 0, 0), point, NULL, &found, &last_error));
    assert_explains(&found, expected);
}

static void points_off_the_navgrid_say_why(Scene* scene) {
    add_floor(scene, 12, 12);
    const uint32_t house = add_block(scene, xyz(2, 0, 2), xyz(8, 6, 8));
    const uint32_t table = add_block(scene, xyz(-8, 1.3, 2), xyz(-2, 1.4, 8));
    const uint32_t ramp = add_ramp(scene, xyz(2, 0, -6), 4, 6, 4);
    add_block(scene, xyz(-6, 0, -9), xyz(-5, 3, -2));
    add_block(scene, xyz(-4.5, 0, -9), xyz(-4, 3, -2));
    scene_bake(scene);
    check_point(scene, at(scene, 0, 2.5, -3), (Expected){WEND_CAUSE_NO_GROUND, 2.5, 0.01, 0});
    check_point(scene, at(scene, 0, -3, 0), (Expected){WEND_CAUSE_NO_GROUND, 3, 0.01, 0});
    check_point(scene, at(scene, 900, 0, 0), (Expected){WEND_CAUSE_NO_GROUND, 0, 0, 0});
    check_point(scene, at(scene, 5, 2.6, 5), (Expected){WEND_CAUSE_BLOCKED, 3, 0.1, house});
    check_point(scene, at(scene, -5, 0, 5), (Expected){WEND_CAUSE_TOO_LOW, 1.3, 0.005, table});
    check_point(scene, at(scene, 4, 3, -6), (Expected){WEND_CAUSE_TOO_STEEP, 56.31, 0.05, ramp});
    check_point(scene, at(scene, -4.7, 0, -5), (Expected){WEND_CAUSE_TOO_NARROW, 0.5, 0.01, 0});

    wend_explanation found;
    assert_ok(wend_explain_path(scene->navgrid, at(scene, 0, 0.5, 0), at(scene, 10, 0, 10), NULL, &found, &last_error));
    assert_int_equal(found.cause, WEND_CAUSE_NONE);
    assert_refused(wend_explain_point(scene->navgrid, xyz(NAN, 0, 0), &found, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_explain_point(NULL, xyz(0, 0, 0), &found, &last_error), WEND_ERROR_INVALID);
}

// Explains the first fault of a line along X.
static void check_line(const Scene* scene, double z, double end_x, double end_y, Expected expected) {
    const wend_vec3 line[] = {at(scene, -3, 0, z), at(scene, end_x, end_y, z)};
    wend_fault fault;
    uint32_t count = 0;
    wend_explanation found;
    assert_ok(wend_audit_polyline(scene->level, &scene->body, line, 2, &fault, 1, &count, &last_error));
    assert_true(count > 0);
    assert_ok(wend_explain_fault(scene->level, &scene->body, line, 2, &fault, &found, &last_error));
    assert_explains(&found, expected);
    fault.segment = 2;
    assert_refused(wend_explain_fault(scene->level, &scene->body, line, 2, &fault, &found, &last_error),
                   WEND_ERROR_INVALID);
}

static void faults_of_a_plain_line_say_why(Scene* scene) {
    const uint32_t floor = add_floor(scene, 5, 20);
    const uint32_t wall = add_block(scene, xyz(0, 0, -13), xyz(0.02, 3, -11));
    const uint32_t beam = add_block(scene, xyz(0, 1.5, -9), xyz(0.2, 1.6, -7));
    const uint32_t ledge = add_block(scene, xyz(0, 0, -5), xyz(4, 0.9, -3));
    add_block(scene, xyz(0, 0, -1), xyz(1, 3, -0.25));
    add_block(scene, xyz(0, 0, 0.25), xyz(1, 3, 1));
    const uint32_t ramp = add_ramp(scene, xyz(-3, 0, 4), 2, 2.4, 2);
    scene_build(scene);
    check_line(scene, -12, 3, 0, (Expected){WEND_CAUSE_BLOCKED, 0.3, 0.02, wall});
    check_line(scene, -8, 3, 0, (Expected){WEND_CAUSE_TOO_LOW, 1.5, 0.005, beam});
    check_line(scene, -4, 3, 0, (Expected){WEND_CAUSE_STEP_TOO_HIGH, 0.9, 0.005, ledge});
    check_line(scene, -4, 3, 0.9, (Expected){WEND_CAUSE_STEP_TOO_HIGH, 0.9, 0.005, ledge});
    check_line(scene, 0, 3, 0, (Expected){WEND_CAUSE_TOO_NARROW, 0.5, 0.005, 0});
    check_line(scene, 4, -1.5, 1.8, (Expected){WEND_CAUSE_TOO_STEEP, 50.19, 0.05, ramp});
    check_line(scene, 8, 3, 0.3, (Expected){WEND_CAUSE_NO_GROUND, 0.3, 0.005, floor});
    check_line(scene, 8, 9, 0, (Expected){WEND_CAUSE_NO_GROUND, 0, 0, 0});
}

static void running_out_of_memory_is_reported_and_leaks_nothing(Scene* scene) {
    add_floor(scene, 2, 1);
    add_block(scene, xyz(0, 0, -1), xyz(2, 0.5, 1));
    scene_bake(scene);
    wend_status status = WEND_ERROR_MEMORY;
    for (size_t call = 1; status == WEND_ERROR_MEMORY; call += 3) {
        Ledger ledger = {.fail_at = call};
        const wend_explain_options options = {.allocator = ledger_allocator(&ledger)};
        wend_explanation found;
        status = wend_explain_path(scene->navgrid, at(scene, -1, 0, 0), at(scene, 1, 0.5, 0), &options, &found, NULL);
        assert_int_equal(status, ledger.calls < call ? WEND_OK : WEND_ERROR_MEMORY);
        assert_int_equal(ledger.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(g6_a_riser_just_over_the_step_is_measured, 6),
        trial_test(g6_one_bad_riser_is_found_among_good_ones, 3),
        trial_test(g6_a_low_beam_over_stairs_is_measured, 3),
        trial_test(a_narrow_doorway_is_measured, 6),
        trial_test(a_low_doorway_is_measured, 6),
        trial_test(a_sealed_wall_is_named, 3),
        trial_test(a_narrow_plank_is_measured, 4),
        trial_test(a_gap_is_measured, 3),
        trial_test(a_steep_ramp_is_measured, 5),
        trial_test(a_low_bank_that_is_too_steep_is_measured, 4),
        trial_test(steep_stairs_are_measured, 6),
        trial_test(steep_steps_with_sloping_faces_are_measured, 4),
        trial_test(a_kerb_is_not_blamed_for_the_gap_beyond_it, 4),
        trial_test(a_balcony_needs_stairs, 2),
        trial_test(points_off_the_navgrid_say_why, 4),
        trial_test(faults_of_a_plain_line_say_why, 4),
        trial_test(running_out_of_memory_is_reported_and_leaks_nothing, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
