// Tables and benches: paths go round them, and points beside them snap to the floor.
#include "support/npcs.h"

// A table 0.75 m high at the origin, between two benches that are steps up to it.
static void add_table_with_benches(Scene* scene) {
    add_block(scene, xyz(-0.5, 0, -0.8), xyz(0.5, 0.75, 0.8));
    add_block(scene, xyz(-1, 0, -0.8), xyz(-0.55, 0.38, 0.8));
    add_block(scene, xyz(0.55, 0, -0.8), xyz(1, 0.38, 0.8));
}

static double climb_of(Scene* scene, wend_vec3 from, wend_vec3 to, double longest) {
    const wend_path path = good_path(scene, from, to);
    assert_between(path.length, 0, longest);
    return path_extent(scene, &path).max.y;
}

static void a_path_goes_round_a_table_and_its_benches(Scene* scene) {
    add_floor(scene, 8, 8);
    add_table_with_benches(scene);
    scene_bake(scene);
    assert_near(climb_of(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0), 7), 0, 0.05);
    for (int i = 0; i < 20; i++) {
        const wend_vec3 from = at(scene, draw(scene, -7, -2), 0, draw(scene, -1.5, 1.5));
        const wend_vec3 to = at(scene, draw(scene, 2, 7), 0, draw(scene, -1.5, 1.5));
        assert_between(climb_of(scene, from, to, distance(from, to) + 2), -0.05, 0.2);
    }
}

static void a_path_goes_round_each_bench_of_a_row(Scene* scene) {
    add_floor(scene, 12, 8);
    for (int i = -1; i <= 1; i++) {
        add_block(scene, xyz(4 * i - 0.2, 0, -0.8), xyz(4 * i + 0.2, 0.38, 0.8));
    }
    scene_bake(scene);
    assert_near(climb_of(scene, at(scene, -9, 0, 0.1), at(scene, 9, 0, 0.1), 19), 0, 0.05);
}

static void a_path_steps_over_what_is_long(Scene* scene) {
    add_floor(scene, 8, 8);
    add_block(scene, xyz(-0.4, 0, -5), xyz(0.4, 0.35, 5));
    scene_bake(scene);
    assert_between(climb_of(scene, at(scene, -3, 0, 0), at(scene, 3, 0, 0), 6.6), 0.3, 0.4);
}

static double hillock(double x, double z) {
    return fmax(0, 0.6 - 0.5 * hypot(x, z));
}

static void a_path_goes_straight_over_a_hillock(Scene* scene) {
    add_terrain(scene, 5, 5, 0.5, hillock);
    scene_bake(scene);
    assert_between(climb_of(scene, at(scene, -4, 0, 0), at(scene, 4, 0, 0), 8.35), 0.5, 0.65);
}

static void add_lone_table(Scene* scene) {
    add_floor(scene, 8, 8);
    add_block(scene, xyz(-0.6, 0, -1), xyz(0.6, 0.75, 1));
}

static void a_point_beside_a_table_snaps_to_the_floor(Scene* scene) {
    add_lone_table(scene);
    scene_bake(scene);
    const struct {
        wend_vec3 point, place;
    } cases[] = {{at(scene, -1, 0.9, 0), at(scene, -1, 0, 0)},
                 {at(scene, -0.8, 0.9, 0), at(scene, -0.9, 0, 0)},
                 {at(scene, -0.5, 0.9, 0), at(scene, -0.3, 0.75, 0)},   // over the table
                 {at(scene, -0.7, 0.75, 0), at(scene, -0.3, 0.75, 0)}}; // feet that overhang its rim
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_place place;
        assert_true(wend_navgrid_nearest(scene->navgrid, cases[i].point, 1, &place));
        assert_at(place.position, cases[i].place, 0.06);
    }
}

// Two floors with a gap between. The point is over the far floor's rim, and within reach of the near floor.
static void an_end_prefers_ground_that_connects(Scene* scene) {
    add_block(scene, xyz(-8, -1, -4), xyz(0, 0, 4));
    add_block(scene, xyz(0.3, -1, -2), xyz(3, 0, 2));
    scene_start(scene);
    const wend_vec3 home = at(scene, -5, 0, 0);
    const wend_vec3 point = at(scene, 0.35, 0.2, 0);
    const wend_vec3 rim = at(scene, -0.3, 0, 0);
    wend_path path = scene_path(scene, home, point);
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_at(path.waypoints[path.waypoint_count - 1], rim, 0.1);
    path = scene_path(scene, point, home);
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_at(path.waypoints[0], rim, 0.1);
    assert_no_path(scene, home, at(scene, 0.65, 0, 0), "unreachable");

    const wend_stop stops[] = {{.position = home}, {.position = point}};
    const wend_entity walker = spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, 2), FAST_PATH, 2);
    wend_entity_def def = npc_def(scene, (wend_route){0}, FAST_PATH, 2);
    def.position = home;
    const wend_entity sent = spawn(scene, &def);
    assert_ok(wend_entity_go_to(scene->world, sent, &stops[1], &last_error));
    const wend_entity chaser = spawn(scene, &def);
    wend_chase_def chase = wend_chase_def_default();
    chase.point = point;
    chase.distance = 0.1F;
    assert_ok(wend_entity_chase(scene->world, chaser, &chase, &last_error));
    run(scene, 4, NULL);
    assert_at(position_of(scene, walker), rim, 0.1);
    assert_at(position_of(scene, sent), rim, 0.1);
    assert_at(position_of(scene, chaser), rim, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_path_goes_round_a_table_and_its_benches, 10),
        trial_test(a_path_goes_round_each_bench_of_a_row, 10),
        trial_test(a_path_steps_over_what_is_long, 5),
        trial_test(a_path_goes_straight_over_a_hillock, 5),
        trial_test(a_point_beside_a_table_snaps_to_the_floor, 5),
        trial_test(an_end_prefers_ground_that_connects, 5),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
