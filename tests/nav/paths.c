// Paths: the textbook's traps, the ground cases, and the promise between random places.
#include "support/scene.h"

static void open_ground_takes_one_straight_line(Scene* scene) {
    add_floor(scene, 30, 30);
    scene_bake(scene);
    assert_int_equal(good_path(scene, at(scene, -27, 0, -13), at(scene, 25, 0, 22)).waypoint_count, 2);
    assert_int_equal(good_path(scene, at(scene, 1, 0, 1), at(scene, 1, 0, 1)).waypoint_count, 1);
}

static void trap_a_v_shaped_path_keeps_its_corner(Scene* scene) {
    add_floor(scene, 8, 8);
    add_wall(scene, xyz(0, 0, -8), xyz(0, 0, 3), 0.1);
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -4, 0, -1), at(scene, 4, 0, -1));
    assert_between(path_extent(scene, &path).max.z, 3.29, 3.9);
    assert_between(path.length, 2 * hypot(4, 4.29), 2 * hypot(4, 4.3) * 1.08);
    assert_in_range(path.waypoint_count, 3, 8);
}

static double ridge(double x, double z) {
    (void)z;
    return fmax(0, 1.5 - fabs(x) / 2);
}

static void trap_a_path_over_a_hill_keeps_its_top(Scene* scene) {
    add_terrain(scene, 5, 2, 1, ridge);
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0));
    assert_near(path_extent(scene, &path).max.y, 1.5, 0.16);
}

static double mound_and_dip(double x, double z) {
    (void)z;
    return fabs(x + 5) < 4 ? 1 + cos((x + 5) * PI / 4) : fabs(x - 5) < 3 ? -0.5 - 0.5 * cos((x - 5) * PI / 3) : 0;
}

static void g1_feet_follow_a_mound_and_a_dip(Scene* scene) {
    add_terrain(scene, 11, 2, 0.25, mound_and_dip);
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -10, 0, 0), at(scene, 10, 0, 0));
    const wend_bounds extent = path_extent(scene, &path);
    assert_near(extent.max.y, 2, 0.051);
    assert_near(extent.min.y, -1, 0.051);
    assert_near(extent.max.z - extent.min.z, 0, 0.05);
    assert_in_range(path.waypoint_count, 6, 30);
}

static void g2_a_ramp_has_a_waypoint_at_each_crease(Scene* scene) {
    const double rise = 4 * tan(30 * DEGREE);
    add_floor(scene, 10, 4);
    add_ramp(scene, xyz(-2, 0, 0), 4, rise, 3);
    add_block(scene, xyz(2, 0, -1.5), xyz(8, rise, 1.5));
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -8, 0, 0), at(scene, 7, rise, 0));
    assert_int_equal(path.waypoint_count, 4);
    assert_at(path.waypoints[1], at(scene, -2, 0, 0), 0.35);
    assert_at(path.waypoints[2], at(scene, 2, rise, 0), 0.35);
}

static void g4_the_storey_changes_only_by_stairs(Scene* scene) {
    add_floor(scene, 9, 4);
    add_block(scene, xyz(0, 2.1, -3), xyz(6, 2.2, 3));
    add_block(scene, xyz(0, 4.3, -3), xyz(6, 4.4, 3));
    add_stairs(scene, xyz(-3.3, 0, 0), 11, 0.3, 0.2, 1.5);
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, 4, 0, 0), at(scene, 4, 2.2, 0));
    assert_between(path_extent(scene, &path).min.x, -4.5, -2.6);
    assert_no_path(scene, at(scene, 4, 2.2, 0), at(scene, 4, 4.4, 0), "unreachable");
    assert_no_path(scene, at(scene, 4, 4.4, 0), at(scene, 4, 0, 0), "unreachable");
    for (int storey = 0; storey < 3; storey++) {
        assert_near(good_path(scene, at(scene, 1, 2.2 * storey, 0), at(scene, 5, 2.2 * storey, 0)).length, 4, 0.01);
    }
}

static void the_narrowest_promised_gap_is_found(Scene* scene) {
    const double half = (2 * 0.3 + 3 * 0.15) / 2;
    add_floor(scene, 4, 4);
    add_wall(scene, xyz(0, 0, -4), xyz(0, 0, -half), 0.4);
    add_wall(scene, xyz(0, 0, half), xyz(0, 0, 4), 0.4);
    add_block(scene, xyz(-0.2, 1.8 + 2 * 0.15, -1), xyz(0.2, 3, 1));
    scene_bake(scene);
    good_path(scene, at(scene, -3, 0, -3), at(scene, 3, 0, -2));
}

static void the_narrowest_promised_deck_is_found(Scene* scene) {
    add_block(scene, xyz(-6, -1, -2), xyz(-3, 0, 2));
    add_block(scene, xyz(-3, -0.1, -0.525), xyz(3, 0, 0.525));
    add_block(scene, xyz(3, -1, -2), xyz(6, 0, 2));
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -5, 0, 1), at(scene, 5, 0, 1));
    assert_between(path_extent(scene, &path).min.z, -0.225, 0.225 + ROUNDING);
}

static void a_gap_too_narrow_or_too_low_is_no_way(Scene* scene) {
    add_floor(scene, 4, 4);
    add_wall(scene, xyz(0, 0, -4), xyz(0, 0, -2), 0.02);
    add_wall(scene, xyz(0, 0, -1.43), xyz(0, 0, 1), 0.02);
    add_block(scene, xyz(-0.01, 1.78, 1), xyz(0.01, 3, 4));
    scene_bake(scene);
    assert_no_path(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0), "unreachable");
}

static void risers_are_climbed_up_to_the_step(Scene* scene) {
    add_floor(scene, 8, 8);
    add_stairs(scene, xyz(0, 0, -4), 5, 0.4, 0.4, 2);
    add_block(scene, xyz(2, 0, -5), xyz(5, 2, -3));
    add_block(scene, xyz(2, 0, 3), xyz(5, 0.42, 6));
    scene_bake(scene);
    good_path(scene, at(scene, -3, 0, -4), at(scene, 4, 2, -4));
    assert_no_path(scene, at(scene, -3, 0, 4), at(scene, 3.5, 0.42, 4.5), "unreachable");
}

static void small_steps_do_not_add_up_to_a_steep_face(Scene* scene) {
    add_floor(scene, 8, 8);
    add_stairs(scene, xyz(0, 0, -4), 20, 0.05, 0.1, 3);
    add_ramp(scene, xyz(-0.6, 0, 4), 1.6, 2, 3);
    add_block(scene, xyz(1, 0, -6), xyz(5, 2, 6));
    scene_bake(scene);
    assert_no_path(scene, at(scene, -3, 0, 0), at(scene, 3, 2, 0), "unreachable");
}

static void cracks_are_ground(Scene* scene) {
    for (int plank = -6; plank < 6; plank++) {
        add_block(scene, xyz(plank * 0.7, -0.1, -1.5), xyz(plank * 0.7 + 0.58, 0, 1.5));
    }
    scene_bake(scene);
    assert_near(good_path(scene, at(scene, -3.2, 0, 0), at(scene, 3.1, 0, 0)).length, 6.3, 0.05);
}

static void ends_snap_within_reach_or_say_which_is_off(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    const wend_path path = scene_path(scene, at(scene, -5, 0.9, 5), at(scene, 5, 0, 5));
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_at(path.waypoints[0], at(scene, -5, 0, 5), 0.051);
    assert_no_path(scene, at(scene, -5, 1.2, 5), at(scene, 5, 0, 5), "start-off-grid");
    assert_no_path(scene, at(scene, -5, 0, 5), at(scene, 0, 0, 0), "goal-off-grid");

    wend_path_options options = wend_path_options_default();
    options.reach = 2;
    wend_path further;
    assert_ok(wend_search_path(scene->search, scene->navgrid, at(scene, -5, 1.8, 5), at(scene, 5, 0, 5), &options,
                               &further, &last_error));
    assert_int_equal(further.status, WEND_PATH_OK);
    assert_refused(wend_search_path(scene->search, scene->navgrid, xyz(NAN, 0, 0), at(scene, 5, 0, 5), NULL, &further,
                                    &last_error),
                   WEND_ERROR_INVALID);
}

static void a_path_has_no_cap_on_its_length(Scene* scene) {
    enum {
        WALLS = 150
    };
    add_floor(scene, WALLS * 0.75 + 2, 2.5);
    for (int i = 0; i < WALLS; i++) {
        const double x = 1.5 * i - WALLS * 0.75;
        add_wall(scene, xyz(x, 0, i % 2 ? -2.5 : -1), xyz(x, 0, i % 2 ? 1 : 2.5), 0.1);
    }
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -WALLS * 0.75 - 1, 0, 0), at(scene, WALLS * 0.75, 0, 0));
    assert_true(path.waypoint_count > WALLS);
}

static void random_paths_through_a_village_keep_the_promise(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    check_random_paths(scene, at(scene, 5, 0, 0), 40);
}

static double rolling(double x, double z) {
    return 0.9 * sin(x * 0.9) * cos(z * 0.7) + 0.15 * sin(2.3 * x + 1.9 * z);
}

static void random_paths_over_hills_keep_the_promise(Scene* scene) {
    add_terrain(scene, 8, 8, 0.5, rolling);
    add_block(scene, xyz(3, -2, -4), xyz(5, 0.6, 4));
    scene_bake(scene);
    check_random_paths(scene, at(scene, -1.7, rolling(-1.7, 0), 0), 40);
}

// As in a level whose pieces were pushed into one another: tilted slabs and loose sheets, half sunk in the floor.
static void random_paths_over_rubble_keep_the_promise(Scene* scene) {
    add_floor(scene, 9, 9);
    for (int i = 0; i < 14; i++) {
        const wend_vec3 p = random_point(&scene->seed, -5, 5);
        wend_box slab = {.center = at(scene, p.x, p.y / 20, p.z), .size = {3, 0.3F, 2}};
        slab.rotation = random_point(&scene->seed, -30, 30);
        assert_ok(wend_level_add_box(scene->level, &slab, &last_error));

        const wend_vec3 q = random_point(&scene->seed, -6, 3);
        const double top = random_between(&scene->seed, 0.1, 1.5);
        add_quad(scene, xyz(q.x, -0.2, q.z), xyz(q.x + 3, top, q.z), xyz(q.x + 3, top, q.z + 2),
                 xyz(q.x, -0.2, q.z + 2));
    }
    scene_bake(scene);
    check_random_paths(scene, at(scene, 8, 0, 8), 40);
}

static void other_bodies_keep_the_promise(Scene* scene) {
    static const wend_body bodies[] = {
        {.radius = 0.25F, .height = 0.5F, .step = 0.2F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 0.2F, .height = 1.2F, .step = 0.35F, .slope = 60, .ground_tolerance = 0.01F},
    };
    scene->body = bodies[scene->seed % COUNT_OF(bodies)];
    add_village(scene);
    scene_bake(scene);
    check_random_paths(scene, at(scene, 5, 0, 0), 40);
}

static void paths_keep_the_promise_far_out(Scene* scene) {
    scene->pose.offset = plus(scene->pose.offset, xyz(-15000, 3000, 9000));
    add_village(scene);
    scene_bake(scene);
    good_path(scene, at(scene, 0, 0, -4), at(scene, 0, 1.5, 7.5));
    check_random_paths(scene, at(scene, 5, 0, 0), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(open_ground_takes_one_straight_line),
        scene_test(trap_a_v_shaped_path_keeps_its_corner),
        scene_test(trap_a_path_over_a_hill_keeps_its_top),
        scene_test(g1_feet_follow_a_mound_and_a_dip),
        scene_test(g2_a_ramp_has_a_waypoint_at_each_crease),
        scene_test(g4_the_storey_changes_only_by_stairs),
        scene_test(the_narrowest_promised_gap_is_found),
        scene_test(the_narrowest_promised_deck_is_found),
        scene_test(a_gap_too_narrow_or_too_low_is_no_way),
        scene_test(risers_are_climbed_up_to_the_step),
        scene_test(small_steps_do_not_add_up_to_a_steep_face),
        scene_test(cracks_are_ground),
        scene_test(ends_snap_within_reach_or_say_which_is_off),
        scene_test(a_path_has_no_cap_on_its_length),
        scene_test(random_paths_through_a_village_keep_the_promise),
        scene_test(random_paths_over_hills_keep_the_promise),
        scene_test(random_paths_over_rubble_keep_the_promise),
        scene_test(other_bodies_keep_the_promise),
        scene_test(paths_keep_the_promise_far_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
