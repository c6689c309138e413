// Snapping, ground height, straight walks, partial paths and baking an area.
#include "support/scene.h"

static void assert_no_snap(const Scene* scene, wend_vec3 point) {
    wend_place place;
    if (wend_navgrid_nearest(scene->navgrid, point, 1, &place)) {
        const wend_vec3 a = in_scene(scene, point);
        const wend_vec3 b = in_scene(scene, place.position);
        fail_msg("(%.4f, %.4f, %.4f) snaps to (%.4f, %.4f, %.4f)", a.x, a.y, a.z, b.x, b.y, b.z);
    }
}

// A slot too narrow to stand in, between walls or between slabs, with walkable ground just beyond both.
static void no_point_snaps_out_of_a_sealed_slot(Scene* scene) {
    const double thickness = draw_chance(scene, 0.5) ? 0 : draw(scene, 0.01, 0.1);
    const double top = draw_chance(scene, 0.5) ? 3 : 1.2;
    add_floor(scene, 6, 6);
    add_block(scene, xyz(-thickness, 0, -6), xyz(0, top, 6));
    add_block(scene, xyz(0.4, 0, -6), xyz(0.4 + thickness, top, 6));
    add_block(scene, xyz(2, 0.7, -3), xyz(6, 0.72 + thickness, 3));
    scene_bake(scene);
    for (int i = 0; i < 200; i++) {
        const wend_vec3 walled = at(scene, draw(scene, 0.002, 0.398), draw(scene, 0, 0.5), draw(scene, -4, 4));
        const wend_vec3 roofed = at(scene, draw(scene, 3.1, 5), draw(scene, 0, 0.68), draw(scene, -1.9, 1.9));
        assert_no_snap(scene, walled);
        assert_no_snap(scene, roofed);
    }
}

static void no_point_snaps_down_through_a_roof(Scene* scene) {
    scene->body = (wend_body){.radius = 0.1F, .height = 0.3F, .step = 0.1F, .slope = 30, .ground_tolerance = 0.02F};
    add_floor(scene, 2, 2);
    add_quad(scene, xyz(-2, 0.1, -2), xyz(-2, 0.1, 2), xyz(0, 2, 2), xyz(0, 2, -2));
    scene_bake(scene);
    for (int i = 0; i < 100; i++) {
        const double x = draw(scene, -1.6, -1.3);
        const wend_vec3 over = at(scene, x, 0.1 + 0.95 * (x + 2) + draw(scene, 0.005, 0.1), draw(scene, -0.5, 0.5));
        assert_no_snap(scene, over);
    }
}

static void the_nearest_place_is_nearer_than_any_drawn_in_sight(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    for (int i = 0; i < 40; i++) {
        const wend_vec3 point = at(scene, draw(scene, -14, 14), draw(scene, 3.1, 4), draw(scene, -14, 14));
        wend_place nearest;
        assert_true(wend_navgrid_nearest(scene->navgrid, point, 8, &nearest));
        assert_standing(scene, nearest.position);
        for (int k = 0; k < 300; k++) {
            wend_place other;
            assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &other));
            // The tops of the tall crates are smaller than the footprint, and so give way to any other ground.
            const bool is_tiny = fabsf(in_scene(scene, other.position).y - 2) < 0.01;
            if (!is_tiny && !wend_level_cast_ray(scene->level, point, plus(other.position, xyz(0, 0.4, 0)), NULL)) {
                assert_between(distance(point, nearest.position), 0, distance(point, other.position) + 0.45);
            }
        }
    }
}

// The floor is one region, and a shelf that is too narrow to stand on hides its nearest place.
static void a_point_snaps_past_what_hides_the_nearest_place(Scene* scene) {
    add_floor(scene, 3, 3);
    add_block(scene, xyz(-0.1, 2, -3), xyz(0.1, 2.05, 3));
    scene_bake(scene);
    const wend_vec3 point = at(scene, 0, 2.5, 0);
    wend_place place;
    assert_true(wend_navgrid_nearest(scene->navgrid, point, 4, &place));
    assert_between(fabsf(in_scene(scene, place.position).x), 0.27, 0.45);
    assert_between(distance(point, place.position), 2.5, 2.57);
}

static void ground_is_the_nearest_storey_on_the_vertical(Scene* scene) {
    add_floor(scene, 8, 4);
    add_block(scene, xyz(0, 2.9, -3), xyz(6, 3, 3));
    add_ramp(scene, xyz(-6, 0, 0), 6, 3, 3);
    scene_bake(scene);
    wend_place place;
    for (int i = 0; i < 50; i++) {
        const double x = draw(scene, 1, 5);
        const double z = draw(scene, -0.8, 0.8);
        assert_true(wend_navgrid_ground(scene->navgrid, at(scene, x, 1.4, z), 5, &place));
        assert_at(place.position, at(scene, x, 0, z), 0.01);
        assert_true(wend_navgrid_ground(scene->navgrid, at(scene, x, 1.6, z), 5, &place));
        assert_at(place.position, at(scene, x, 3, z), 0.01);
        assert_false(wend_navgrid_ground(scene->navgrid, at(scene, x, 1.5, z), 1.4F, &place));
        assert_true(wend_navgrid_ground(scene->navgrid, at(scene, -x, 9, z), 10, &place));
        assert_at(place.position, at(scene, -x, 3 - x / 2, z), 0.01);
    }
    assert_false(wend_navgrid_ground(scene->navgrid, at(scene, 7.9, 0, 0), 5, &place));
    assert_false(wend_navgrid_ground(scene->navgrid, xyz(NAN, 0, 0), 5, &place));
}

static double length_in_plan(const wend_path* path) {
    double total = 0;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        total += distance_in_plan(path->waypoints[i - 1], path->waypoints[i]);
    }
    return total;
}

static void a_straight_walk_ends_where_a_straight_path_can(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    int arrivals = 0;
    for (int i = 0; i < 100; i++) {
        wend_place from;
        wend_place to;
        wend_place end;
        assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 5, 0, 0), &scene->seed, &from));
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &to));
        const bool arrived = wend_navgrid_walk_straight(scene->navgrid, from.position, to.position, &end);
        arrivals += arrived;
        assert_int_equal(end.part, from.part);
        assert_standing(scene, end.position);
        const double walked = distance_in_plan(from.position, end.position);
        const double left = distance_in_plan(end.position, to.position);
        assert_near(walked + left, distance_in_plan(from.position, to.position), 0.002);
        if (arrived) {
            assert_near(left, 0, 0.002);
            const wend_path path = good_path(scene, from.position, to.position);
            assert_between(length_in_plan(&path), walked - 0.002, walked * 1.05 + 0.3);
        }
    }
    assert_in_range(arrivals, 15, 85);
}

static void a_straight_walk_stops_at_a_wall_and_keeps_to_its_storey(Scene* scene) {
    add_yard(scene);
    add_block(scene, xyz(4, 2.4, -3), xyz(9, 2.5, 3));
    scene_bake(scene);
    wend_place end = {.part = 7};
    assert_false(wend_navgrid_walk_straight(scene->navgrid, at(scene, -8, 5, 0), at(scene, -5, 0, 0), &end));
    assert_int_equal(end.part, 7);
    assert_false(wend_navgrid_walk_straight(scene->navgrid, at(scene, -8, 0, 0), at(scene, 8, 0, 0), &end));
    assert_between(in_scene(scene, end.position).x, -2.65, -2.29);
    assert_false(wend_navgrid_walk_straight(scene->navgrid, at(scene, 6, 0, -8), at(scene, 6, 2.5, 0), &end));
    assert_at(end.position, at(scene, 6, 0, 0), 0.01);
    assert_true(wend_navgrid_walk_straight(scene->navgrid, at(scene, 6, 0, 1), at(scene, 6, 0, 1), NULL));
}

static void a_partial_path_ends_as_near_as_it_can(Scene* scene) {
    add_yard(scene);
    add_block(scene, xyz(15, -1, -2), xyz(19, 0, 2));
    scene_bake(scene);
    wend_path_options options = wend_path_options_default();
    options.partial = true;
    const struct {
        wend_vec3 goal, end;
        wend_path_status status;
    } cases[] = {{at(scene, 17, 0, 0), at(scene, 11.7, 0, 0), WEND_PATH_PARTIAL},
                 {at(scene, 1, 3, 0), at(scene, 2.3, 0, 0), WEND_PATH_PARTIAL},
                 {at(scene, 6, 40, 6), at(scene, 6, 0, 6), WEND_PATH_PARTIAL},
                 {at(scene, 6, 0, 6), at(scene, 6, 0, 6), WEND_PATH_OK}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_path path;
        assert_ok(wend_search_path(scene->search, scene->navgrid, at(scene, -8, 0, 0), cases[i].goal, &options, &path,
                                   &last_error));
        assert_int_equal(path.status, cases[i].status);
        assert_walkable(scene, path.waypoints, path.waypoint_count);
        const double least = distance(cases[i].end, cases[i].goal);
        assert_between(distance(path.waypoints[path.waypoint_count - 1], cases[i].goal), least - 0.011, least + 0.3);
    }
}

static void an_area_bakes_as_it_does_in_the_whole_level(Scene* scene) {
    add_village(scene);
    add_floor(scene, 30, 30);
    scene_bake(scene);
    const wend_vec3 center = at(scene, 0, 0, 6);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.bounds = (wend_bounds){minus(center, xyz(5, 0, 5)), plus(center, xyz(5, 0, 5))};
    wend_navgrid* patch = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &def, &patch, &last_error));
    assert_in_range(wend_navgrid_get_info(patch).tile_count, 4, 9);
    for (int i = 0; i < 2000; i++) {
        const wend_vec3 point = plus(center, random_point(&scene->seed, -5, 5));
        wend_place whole = {0};
        wend_place part = {0};
        assert_int_equal(wend_navgrid_ground(patch, point, 9, &part),
                         wend_navgrid_ground(scene->navgrid, point, 9, &whole));
        assert_at(part.position, whole.position, ROUNDING);
    }
    assert_false(wend_navgrid_ground(patch, at(scene, 0, 0, -25), 1, NULL));
    wend_navgrid_destroy(patch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(no_point_snaps_out_of_a_sealed_slot, 10),
        trial_test(no_point_snaps_down_through_a_roof, 5),
        trial_test(the_nearest_place_is_nearer_than_any_drawn_in_sight, 3),
        trial_test(a_point_snaps_past_what_hides_the_nearest_place, 8),
        trial_test(ground_is_the_nearest_storey_on_the_vertical, 5),
        trial_test(a_straight_walk_ends_where_a_straight_path_can, 5),
        trial_test(a_straight_walk_stops_at_a_wall_and_keeps_to_its_storey, 5),
        trial_test(a_partial_path_ends_as_near_as_it_can, 5),
        trial_test(an_area_bakes_as_it_does_in_the_whole_level, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
