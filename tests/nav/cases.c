// Scenes that navigation is known to get wrong.
#include "support/scene.h"

static void g5_open_stairs_are_climbed_wherever_a_tile_border_falls(Scene* scene) {
    const Pose pose = scene->pose;
    // Tiles are 9.6 m square, and one has a corner at the origin.
    for (int shift = 0; shift < 24; shift++) {
        scene_end(scene);
        scene_begin(scene, (Pose){pose.yaw, yawed(xyz(-1 - 0.05 * shift, pose.offset.y, 0), pose.yaw)});
        add_floor(scene, 7, 2.5);
        for (int i = 0; i < 14; i++) {
            add_block(scene, xyz(0.28 * i, 0.18 * i + 0.14, -0.6), xyz(0.28 * i + 0.3, 0.18 * i + 0.18, 0.6));
        }
        add_block(scene, xyz(3.92, 2.48, -1), xyz(6, 2.52, 1));
        scene_bake(scene);
        const wend_path path = good_path(scene, at(scene, 5, 0, 0), at(scene, 5, 2.52, 0));
        assert_between(path_extent(scene, &path).min.x, -1, 0.56);
    }
}

static void g6_risers_connect_up_to_the_step(Scene* scene) {
    static const double risers[] = {0.39, 0.4, 0.415};
    add_floor(scene, 4, 8);
    for (int i = 0; i < 3; i++) {
        add_block(scene, xyz(0, 0, 5 * i - 6.5), xyz(3, risers[i], 5 * i - 3.5));
    }
    scene_bake(scene);
    good_path(scene, at(scene, -2, 0, -5), at(scene, 1.5, risers[0], -5));
    good_path(scene, at(scene, -2, 0, 0), at(scene, 1.5, risers[1], 0));
    assert_no_path(scene, at(scene, -2, 0, 5), at(scene, 1.5, risers[2], 5), "unreachable");
}

static void g6_stairs_under_a_low_beam_are_no_way(Scene* scene) {
    add_floor(scene, 6, 3);
    add_stairs(scene, xyz(0, 0, 0), 8, 0.3, 0.2, 2);
    add_block(scene, xyz(2.4, 0, -1), xyz(5, 1.6, 1));
    add_block(scene, xyz(1.25, 2.45, -3), xyz(1.45, 2.7, 3));
    scene_bake(scene);
    assert_no_path(scene, at(scene, -3, 0, 0), at(scene, 4, 1.6, 0), "unreachable");
}

static void g7_no_target_is_in_a_solid_or_on_its_roof(Scene* scene) {
    add_floor(scene, 8, 8);
    add_block(scene, xyz(-3, 0, -3), xyz(3, 6, 3));
    scene_bake(scene);
    for (int i = 0; i < 10000; i++) {
        wend_place place;
        assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 6, 0, 6), &scene->seed, &place));
        const wend_vec3 feet = in_scene(scene, place.position);
        assert_near(feet.y, 0, 0.051);
        assert_between(hypot(fmax(fabsf(feet.x) - 3, 0), fmax(fabsf(feet.z) - 3, 0)), 0.29, INFINITY);
    }
}

static void g8_the_narrowest_corridor_turns_a_corner(Scene* scene) {
    const double cell = scene_draw_body(scene);
    const double width = 2 * scene->body.radius + 3 * cell;
    const double arm = 5 * width;
    add_floor(scene, arm, arm);
    add_block(scene, xyz(width, 0, width), xyz(arm, 4, arm));
    add_block(scene, xyz(-1, 0, -1), xyz(arm, 4, 0));
    add_block(scene, xyz(-1, 0, -1), xyz(0, 4, arm));
    scene_bake(scene);
    const wend_path path =
        scene_path(scene, at(scene, arm - width, 0, width / 2), at(scene, width / 2, 0, arm - width));
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_walkable(scene, path.waypoints, path.waypoint_count);
}

static void g8_a_thin_wall_and_a_thin_pole_are_walked_round(Scene* scene) {
    add_floor(scene, 6, 6);
    add_wall(scene, xyz(-2, 0, -3), xyz(-2, 0, 3), 0.02);
    add_block(scene, xyz(2.98, 0, -0.02), xyz(3.02, 3, 0.02));
    scene_bake(scene);
    assert_between(good_path(scene, at(scene, -3, 0, 0), at(scene, -1, 0, 0)).length, 6.8, 8);
    const wend_path path = good_path(scene, at(scene, 1, 0, 0), at(scene, 5, 0, 0));
    assert_between(path.length, 4.04, 4.3);
}

static void g9_a_corner_is_no_way_into_a_pocket(Scene* scene) {
    scene_draw_body(scene);
    add_block(scene, xyz(-5, -1, -5), xyz(0, 0, 0));
    add_block(scene, xyz(0, -1, 0), xyz(5, 0, 5));
    if (draw_chance(scene, 0.5)) {
        add_block(scene, xyz(-5, -1, 0), xyz(0, 3, 5));
        add_block(scene, xyz(0, -1, -5), xyz(5, 3, 0));
    }
    scene_bake(scene);
    assert_no_path(scene, at(scene, -2.5, 0, -2.5), at(scene, 2.5, 0, 2.5), "unreachable");
}

static void g11_each_body_takes_the_nearest_gap_that_fits(Scene* scene) {
    const bool large = draw_chance(scene, 0.5);
    if (large) {
        scene->body = (wend_body){.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F};
    }
    add_floor(scene, 7, 14);
    add_wall(scene, xyz(0, 0, -14), xyz(0, 0, -0.6), 0.3);
    add_wall(scene, xyz(0, 0, 0.6), xyz(0, 0, 8), 0.3);
    add_wall(scene, xyz(0, 0, 12), xyz(0, 0, 14), 0.3);
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -4, 0, -1), at(scene, 4, 0, -1));
    assert_between(path_extent(scene, &path).max.z, large ? 8.99 : -0.31, large ? 11 : 0.3);
}

static void g12_a_serpentine_of_a_thousand_turns_is_walked_whole(Scene* scene) {
    add_floor(scene, 1002, 2);
    for (int i = 0; i < 1000; i++) {
        add_wall(scene, xyz(2 * i - 999, 0, i % 2 ? -2 : -0.5), xyz(2 * i - 999, 0, i % 2 ? 0.5 : 2), 0.1);
    }
    scene_bake(scene);
    const wend_path path = good_path(scene, at(scene, -1000.5, 0, 0), at(scene, 1000.5, 0, 0));
    assert_true(path.waypoint_count > 1000);
    assert_between(path.length, 1000 * hypot(2, 1.58), 1000 * hypot(2, 1.6) * 1.15);
}

static void g13_a_ledge_is_reached_by_its_ramp_or_not_at_all(Scene* scene) {
    const bool has_ramp = draw_chance(scene, 0.5);
    add_floor(scene, 25, 4);
    add_block(scene, xyz(-18, 0, 1), xyz(24, 0.9, 3));
    if (has_ramp) {
        add_ramp(scene, xyz(-21, 0, 2), 3, 0.9, 2);
    }
    scene_bake(scene);
    if (has_ramp) {
        const wend_path path = good_path(scene, at(scene, 20, 0, 0), at(scene, 20, 0.9, 1.6));
        assert_between(path_extent(scene, &path).min.x, -22, -19.3);
    } else {
        assert_no_path(scene, at(scene, 20, 0, 0), at(scene, 20, 0.9, 1.6), "unreachable");
    }
}

static wend_vec3 on_circle(double radius, double y, double degrees) {
    return yawed(xyz(radius, y, 0), degrees);
}

// Three turns of open treads round a newel, so that a column holds four storeys.
static void a_spiral_stair_is_climbed(Scene* scene) {
    const double sweep = draw_chance(scene, 0.5) ? 22.5 : -22.5;
    const bool solid = draw_chance(scene, 0.5);
    add_floor(scene, 4, 4);
    add_block(scene, xyz(-0.15, 0, -0.15), xyz(0.15, 12, 0.15));
    for (int i = 0; i < 52; i++) {
        const double y = 0.18 * fmin(i + 1, 48);
        wend_vec3 tread[8];
        for (int k = 0; k < 8; k++) {
            tread[k] = on_circle(k % 4 < 2 ? 0.1 : 1.8, k < 4 ? y : y - 0.05, sweep * (i + (k % 4 == 1 || k % 4 == 2)));
        }
        if (solid) {
            add_convex(scene, tread, 8);
        } else {
            add_quad(scene, tread[0], tread[1], tread[2], tread[3]);
        }
    }
    scene_bake(scene);
    const wend_vec3 top = on_circle(1.1, 0.18 * 48, sweep * 49.5);
    assert_between(good_path(scene, at(scene, 3, 0, 3), at(scene, top.x, top.y, top.z)).length, 14, 30);
    check_random_paths(scene, at(scene, 3, 0, 3), 5);
}

// Each quad's halves wind opposite ways, so half of this house is flipped.
static void a_house_of_bare_sheets_has_walls_and_floors(Scene* scene) {
    add_quad(scene, xyz(-6, 0, -4), xyz(6, 0, -4), xyz(6, 0, 4), xyz(-6, 0, 4));
    add_quad(scene, xyz(0, 2.2, -4), xyz(0, 2.2, 4), xyz(6, 2.2, 4), xyz(6, 2.2, -4));
    add_quad(scene, xyz(-4, 0, 2), xyz(-4, 0, 4), xyz(0, 2.2, 4), xyz(0, 2.2, 2));
    add_quad(scene, xyz(3, 0, -4), xyz(3, 2.2, -4), xyz(3, 2.2, 4), xyz(3, 0, 4));
    add_block(scene, xyz(3, 2.2, -2), xyz(3, 5, 4));
    scene_bake(scene);
    assert_no_path(scene, at(scene, 2, 0, 0), at(scene, 4, 0, 0), "unreachable");
    const wend_path path = good_path(scene, at(scene, 2, 0, 0), at(scene, 4, 2.2, 0));
    assert_between(path_extent(scene, &path).min.z, -3.7, -2.29);
    check_random_paths(scene, at(scene, 2, 0, 0), 10);
}

// Four shards of floor, whose cracks cross at any angle.
static void slanting_cracks_are_ground(Scene* scene) {
    const double crack = draw(scene, 0.005, 0.149);
    const double angle = draw(scene, 40, 90);
    for (int i = 0; i < 4; i++) {
        const double from = (i / 2 == 1 ? 180 : 0) + (i % 2 ? angle : 0);
        const double opening = i % 2 ? 180 - angle : angle;
        const wend_vec3 tip = on_circle(crack / 2 / sin(opening / 2 * DEGREE), 0, from + opening / 2);
        add_quad(scene, tip, plus(tip, on_circle(6, 0, from)), plus(tip, on_circle(6, 0, from + opening / 2)),
                 plus(tip, on_circle(6, 0, from + opening)));
    }
    scene_bake(scene);
    for (int i = 0; i < 8; i++) {
        const wend_vec3 end = on_circle(3, 0, draw(scene, 0, 360));
        assert_between(good_path(scene, at(scene, end.x, 0, end.z), at(scene, -end.x, 0, -end.z)).length, 5.99, 6.4);
    }
}

// Where the floor has too little headroom, what is buried under it has enough, and must not pass for a crack's rim.
static void buried_ground_is_no_way_under_a_beam(Scene* scene) {
    add_quad(scene, xyz(-3, 0, -3), xyz(3, 0, -3), xyz(3, 0, 3), xyz(-3, 0, 3));
    add_block(scene, xyz(0, -1, -3), xyz(1, -draw(scene, 0.1, 0.38), 3));
    add_block(scene, xyz(draw(scene, -0.1, 0), 1.79, -3), xyz(draw(scene, 0.02, 0.1), 2, 3));
    scene_bake(scene);
    for (int i = 0; i < 300; i++) {
        wend_place place;
        if (wend_navgrid_ground(scene->navgrid, at(scene, draw(scene, -0.2, 0.2), 0, draw(scene, -2, 2)), 1, &place)) {
            assert_standing(scene, place.position);
        }
    }
    check_random_paths(scene, at(scene, -2, 0, 0), 5);
}

// Six faces meet at a corner of the grid, and one seam runs along the diagonals of cells. Each sample on that seam
// names only one of its two faces.
static void a_face_that_no_sample_names_is_not_sunk_into(Scene* scene) {
    scene->pose = (Pose){.offset = {5046, 0.278616369F, 5082}};
    const wend_vec3 rim[] = {xyz(0, -1.70764166, -2), xyz(2, -1.15447957, -2), xyz(2, -0.10784975, 0),
                             xyz(0, 1.63942663, 2),   xyz(-2, 1.91227919, 2),  xyz(-2, 0.03963479, 0)};
    for (uint32_t i = 0; i < COUNT_OF(rim); i += 2) {
        add_quad(scene, xyz(0, 0, 0), scaled(rim[i], 2), scaled(rim[i + 1], 2),
                 scaled(rim[(i + 2) % COUNT_OF(rim)], 2));
    }
    scene_bake(scene);
    for (int i = 0; i < 300; i++) {
        wend_place ends[2];
        for (uint32_t k = 0; k < 2; k++) {
            const double along = draw(scene, 0.5, 1.2) * (k == 0 ? 1 : -1);
            const wend_vec3 point = at(scene, along + draw(scene, 0.1, 0.2), 1.2 * along + 0.6, along);
            assert_true(wend_navgrid_ground(scene->navgrid, point, 3, &ends[k]));
        }
        good_path(scene, ends[0].position, ends[1].position);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_face_that_no_sample_names_is_not_sunk_into, 5),
        trial_test(g5_open_stairs_are_climbed_wherever_a_tile_border_falls, 4),
        trial_test(g6_risers_connect_up_to_the_step, 10),
        trial_test(g6_stairs_under_a_low_beam_are_no_way, 10),
        trial_test(g7_no_target_is_in_a_solid_or_on_its_roof, 3),
        trial_test(g8_the_narrowest_corridor_turns_a_corner, 30),
        trial_test(g8_a_thin_wall_and_a_thin_pole_are_walked_round, 10),
        trial_test(g9_a_corner_is_no_way_into_a_pocket, 20),
        trial_test(g11_each_body_takes_the_nearest_gap_that_fits, 10),
        trial_test(g12_a_serpentine_of_a_thousand_turns_is_walked_whole, 1),
        trial_test(g13_a_ledge_is_reached_by_its_ramp_or_not_at_all, 10),
        trial_test(a_spiral_stair_is_climbed, 8),
        trial_test(a_house_of_bare_sheets_has_walls_and_floors, 10),
        trial_test(buried_ground_is_no_way_under_a_beam, 20),
        trial_test(slanting_cracks_are_ground, 20),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
