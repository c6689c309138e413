// Whatever rises less than the step is stepped on, by paths and by the mover, for random poses, bodies and cells.
#include "support/runner.h"
#include "support/scene.h"

// Requires a good path, and that a colliding player can follow it.
static void check_way(Scene* scene, wend_vec3 from, wend_vec3 to) {
    const wend_path path = good_path(scene, from, to);
    Runner runner = runner_start(scene->level, scene->body, path.waypoints[0]);
    runner_follow(&runner, &path, draw(scene, 4, 15) * scene->body.radius, 1.0 / 30);
    runner_end(&runner);
}

static void check_both_ways(Scene* scene, wend_vec3 a, wend_vec3 b) {
    scene_bake(scene);
    check_way(scene, a, b);
    check_way(scene, b, a);
}

// A strip of mesh that goes on from `*end`, a point of its middle line, and moves that point.
static void add_strip(Scene* scene, wend_vec3* end, double run, double rise, double width) {
    const wend_vec3 from = *end;
    *end = plus(from, xyz(run, rise, 0));
    add_quad(scene, xyz(from.x, from.y, -width / 2), xyz(from.x, from.y, width / 2), xyz(end->x, end->y, width / 2),
             xyz(end->x, end->y, -width / 2));
}

// Half of the faces are barely too steep, and so are as wide as can be.
static double draw_face_gradient(Scene* scene) {
    return tan(draw(scene, scene->body.slope + 0.1, draw_chance(scene, 0.5) ? scene->body.slope + 3 : 89) * DEGREE);
}

static double draw_rise(Scene* scene) {
    return scene->body.step * (draw_chance(scene, 0.5) ? 0.999 : draw(scene, 0.1, 1));
}

// One body in three has a gentle slope, for which a low face can be several radii wide. Returns a deck's width.
static double draw_body_and_deck(Scene* scene) {
    scene_draw_body(scene);
    scene->body.slope = draw_chance(scene, 0.3) ? (float)draw(scene, 15, 30) : scene->body.slope;
    return (draw_chance(scene, 0.5) ? 2 + 1 / 3.0 : 8) * scene->body.radius;
}

static void a_kerb_is_stepped_on_however_its_face_slopes(Scene* scene) {
    const double width = draw_body_and_deck(scene);
    const double radius = scene->body.radius;
    const double rise = draw_rise(scene);
    const double run = rise / draw_face_gradient(scene);
    wend_vec3 end = xyz(-5 * radius, 0, 0);
    add_strip(scene, &end, 5 * radius, 0, width);
    if (draw_chance(scene, 0.5)) {
        add_ramp(scene, end, run, rise, width);
        add_block(scene, xyz(run, 0, -width / 2), xyz(run + 5 * radius, rise, width / 2));
    } else {
        const int parts = 1 + (int)random_below(&scene->seed, 5);
        for (int i = 0; i < parts; i++) {
            add_strip(scene, &end, run / parts, rise / parts, width);
        }
        add_strip(scene, &end, 5 * radius, 0, width);
    }
    check_both_ways(scene, at(scene, -3 * radius, 0, 0), at(scene, run + 3 * radius, rise, 0));
}

// With a sharp crest, or a flat one.
static void a_sill_or_a_gutter_is_crossed(Scene* scene) {
    const double width = draw_body_and_deck(scene);
    const double radius = scene->body.radius;
    const double rise = draw_rise(scene) * (draw_chance(scene, 0.7) ? 1 : -1);
    wend_vec3 end = xyz(-5 * radius, 0, 0);
    add_strip(scene, &end, 5 * radius, 0, width);
    add_strip(scene, &end, fabs(rise) / draw_face_gradient(scene), rise, width);
    if (draw_chance(scene, 0.5)) {
        add_strip(scene, &end, draw(scene, 0.05, 1) * radius, 0, width);
    }
    add_strip(scene, &end, fabs(rise) / draw_face_gradient(scene), -rise, width);
    add_strip(scene, &end, 5 * radius, 0, width);
    check_both_ways(scene, at(scene, -3 * radius, 0, 0), at(scene, end.x - 2 * radius, 0, 0));
}

// The deck has no face that is gentle enough to stand on, and is so long that whole tiles lie within it. Half of the
// decks have a floor under them.
static void a_corrugated_deck_is_crossed(Scene* scene) {
    const double width = draw_body_and_deck(scene);
    const double radius = scene->body.radius;
    const double rise = scene->body.step * draw(scene, 0.1, 0.5);
    const double run = rise / tan((scene->body.slope + draw(scene, 1, 10)) * DEGREE);
    wend_vec3 end = xyz(-5 * radius, 0, 0);
    add_strip(scene, &end, 5 * radius, 0, width);
    while (end.x < 100 * radius) {
        add_strip(scene, &end, run, rise, width);
        add_strip(scene, &end, run, -rise, width);
    }
    add_strip(scene, &end, 5 * radius, 0, width);
    if (draw_chance(scene, 0.5)) {
        wend_vec3 below = xyz(0, -2 * headroom(&scene->body), 0);
        add_strip(scene, &below, end.x, 0, width);
    }
    check_both_ways(scene, at(scene, -3 * radius, 0, 0), at(scene, end.x - 2 * radius, 0, 0));
}

// What `terrain_height` gives: a plane, in whole quanta if there are any, with noise.
static struct { double rise_x, rise_z, quantum, noise; } terrain;

static double terrain_height(double x, double z) {
    const double plane = terrain.rise_x * x + terrain.rise_z * z;
    uint64_t seed = (uint64_t)lround(x * 1000 + 1e5) << 32U | (uint64_t)lround(z * 1000 + 1e5);
    return (terrain.quantum > 0 ? floor(plane / terrain.quantum + 0.3) * terrain.quantum : plane) +
           random_between(&seed, -terrain.noise, terrain.noise);
}

// Adds a square of terrain about `half` metres each way, whose plane rises at `gradient` in any direction.
static void add_rough_terrain(Scene* scene, double half, double spacing, double gradient) {
    const double heading = draw(scene, 0, 360) * DEGREE;
    terrain.rise_x = gradient * cos(heading);
    terrain.rise_z = gradient * sin(heading);
    spacing = round(spacing * 1000) / 1000;
    add_terrain(scene, ceil(half / spacing) * spacing, ceil(half / spacing) * spacing, spacing, terrain_height);
    scene_bake(scene);
}

// The place of the navgrid that is over or under a point of the terrain's plane.
static wend_vec3 terrain_place(Scene* scene, double x, double z) {
    const wend_vec3 point = at(scene, x, terrain.rise_x * x + terrain.rise_z * z, z);
    wend_place place;
    assert_true(wend_navgrid_nearest(scene->navgrid, point, 2 * scene->body.step, &place));
    return place.position;
}

static void check_terrain_is_open(Scene* scene, double half) {
    for (int i = 0; i < 3; i++) {
        const wend_vec3 end = yawed(xyz(half, 0, 0), draw(scene, 0, 360));
        const wend_vec3 from = terrain_place(scene, end.x, end.z);
        const wend_vec3 to = terrain_place(scene, -end.x, -end.z);
        assert_true(wend_navgrid_walk_straight(scene->navgrid, from, to, NULL));
        check_way(scene, from, to);
    }
}

// Each terrace is at least three pixels deep, and its edge is one pixel wide and too steep.
static void the_terraces_of_a_heightmap_are_climbed(Scene* scene) {
    scene_draw_body(scene);
    const double radius = scene->body.radius;
    const double limit = tan(scene->body.slope * DEGREE);
    terrain.noise = 0;
    terrain.quantum = scene->body.step * draw(scene, 0.4, 0.999);
    const double spacing = terrain.quantum / limit / draw(scene, 0.8, 2);
    add_rough_terrain(scene, 6 * radius, spacing, terrain.quantum / spacing / draw(scene, 3, 8));
    check_terrain_is_open(scene, 4 * radius);
}

static void a_scanned_floor_is_open_ground(Scene* scene) {
    scene_draw_body(scene);
    const double radius = scene->body.radius;
    terrain.quantum = 0;
    terrain.noise = draw(scene, 0.01, 0.04);
    add_rough_terrain(scene, 4 * radius, draw(scene, 0.1, 0.4) * radius, draw(scene, 0, 0.15));
    check_terrain_is_open(scene, 2.5 * radius);
}

static void assert_not_climbed(Scene* scene, wend_vec3 top) {
    scene_bake(scene);
    assert_no_path(scene, at(scene, -3 * scene->body.radius, 0, 0), at(scene, top.x - 2 * scene->body.radius, top.y, 0),
                   "unreachable");
}

static void a_face_that_is_higher_than_the_step_is_not_climbed_however_it_is_divided(Scene* scene) {
    const double width = draw_body_and_deck(scene);
    const double rise = scene->body.step * draw(scene, 1.05, 3);
    const double run = rise / draw_face_gradient(scene);
    const int parts = 1 + (int)random_below(&scene->seed, 12);
    wend_vec3 end = xyz(-5 * scene->body.radius, 0, 0);
    add_strip(scene, &end, 5 * scene->body.radius, 0, width);
    for (int i = 0; i < parts; i++) {
        add_strip(scene, &end, run / parts, rise / parts, width);
    }
    add_strip(scene, &end, 5 * scene->body.radius, 0, width);
    assert_not_climbed(scene, end);
}

static void low_faces_with_ledges_between_never_add_up_to_a_cliff(Scene* scene) {
    scene_draw_body(scene);
    const double radius = scene->body.radius;
    const double rise = scene->body.step * draw(scene, 0.1, 1);
    const double run = rise / tan(draw(scene, scene->body.slope + 8, 80) * DEGREE);
    const double ledge = run * draw(scene, 0.05, 0.9);
    wend_vec3 end = xyz(-5 * radius, 0, 0);
    add_strip(scene, &end, 5 * radius, 0, 12 * radius);
    while (end.y < 10 * scene->body.step) {
        add_strip(scene, &end, run - ledge, rise, 12 * radius);
        add_strip(scene, &end, ledge, 0, 12 * radius);
    }
    add_strip(scene, &end, 5 * radius, 0, 12 * radius);
    assert_not_climbed(scene, end);
}

// A cliff from x = 0 that is 4 m high, between two level grounds.
static double cliff_height(double x, double z) {
    return terrain_height(x, z) - terrain.rise_x * x + fmin(fmax(terrain.rise_x * x, 0), 4);
}

static void noise_never_makes_a_cliff_climbable(Scene* scene) {
    terrain.rise_x = tan(draw(scene, 57, 80) * DEGREE);
    terrain.rise_z = terrain.quantum = 0;
    terrain.noise = draw(scene, 0.02, 0.08);
    add_terrain(scene, 4.2, 1.2, 0.03 * (2 + random_below(&scene->seed, 4)), cliff_height);
    assert_not_climbed(scene, xyz(4.1, 4, 0));
}

// The face is so wide that its middle is beyond the radius from the floors at both ends.
static void paths_keep_the_radius_from_the_end_of_a_low_face(Scene* scene) {
    scene_draw_body(scene);
    scene->body.slope = 15;
    const double radius = scene->body.radius;
    const double rise = 0.99 * scene->body.step;
    const double run = rise / tan(16 * DEGREE);
    wend_vec3 end = xyz(-5 * radius, 0, 0);
    add_strip(scene, &end, 5 * radius, 0, 6 * radius);
    add_strip(scene, &end, run, rise, 6 * radius);
    add_strip(scene, &end, 5 * radius, 0, 6 * radius);
    scene_bake(scene);
    for (int i = 0; i <= 20; i++) {
        wend_place place;
        assert_true(
            wend_navgrid_nearest(scene->navgrid, at(scene, run * i / 20, rise * i / 20, 3 * radius), 3, &place));
        assert_between(3 * radius - in_scene(scene, place.position).z, 0.95 * radius, 4 * radius / 3);
    }
}

// A box with no thickness is a wall, as a mesh's is. Its upper edge has no area, and so holds up no feet.
static void the_edge_of_a_flat_box_is_no_support(Scene* scene) {
    scene_draw_body(scene);
    const double radius = scene->body.radius;
    const double top = draw_rise(scene);
    add_floor(scene, 10 * radius, 10 * radius);
    add_turned_box(scene, xyz(0, top / 2, 0), xyz(0, top, 6 * radius), 0);
    scene_bake(scene);
    for (int i = 0; i < 4; i++) {
        check_way(scene, at(scene, -4 * radius, 0, 0), at(scene, i * radius / 3, 0, draw(scene, -4, 4) * radius));
    }
    Runner runner = runner_start(scene->level, scene->body, at(scene, 0, 2 * top, 0));
    for (int i = 0; i < 60; i++) {
        runner_step(&runner, xyz(0, 0, 0), 1.0 / 30);
    }
    assert_near(in_scene(scene, runner.state.position).y, 0, 0.002);
    runner_play(&runner, &scene->seed, 100);
    runner_end(&runner);
}

static void flat_boxes_at_any_tilt_keep_the_promise(Scene* scene) {
    scene_draw_body(scene);
    const double radius = scene->body.radius;
    add_floor(scene, 14 * radius, 14 * radius);
    for (int i = 0; i < 5; i++) {
        const wend_box plate = {.center = at(scene, draw(scene, -5, 5) * radius,
                                             draw(scene, -0.5, 1) * scene->body.step, draw(scene, -5, 5) * radius),
                                .size = xyz(0, draw(scene, 0.5, 3) * scene->body.step, draw(scene, 1, 8) * radius),
                                .rotation = xyz(draw_chance(scene, 0.5) ? 0 : draw(scene, 0, 90), draw(scene, 0, 360),
                                                draw_chance(scene, 0.5) ? 0 : draw(scene, 0, 90))};
        assert_int_equal(wend_level_add_box(scene->level, &plate, NULL), WEND_OK);
    }
    scene_bake(scene);
    check_random_paths(scene, at(scene, -12 * radius, 0, 0), 20);
    Runner runner = runner_start(scene->level, scene->body, at(scene, 0, 4 * scene->body.step, 0));
    runner_play(&runner, &scene->seed, 300);
    runner_end(&runner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_kerb_is_stepped_on_however_its_face_slopes, 40),
        trial_test(a_sill_or_a_gutter_is_crossed, 40),
        trial_test(a_corrugated_deck_is_crossed, 6),
        trial_test(the_terraces_of_a_heightmap_are_climbed, 15),
        trial_test(a_scanned_floor_is_open_ground, 8),
        trial_test(a_face_that_is_higher_than_the_step_is_not_climbed_however_it_is_divided, 40),
        trial_test(low_faces_with_ledges_between_never_add_up_to_a_cliff, 40),
        trial_test(noise_never_makes_a_cliff_climbable, 6),
        trial_test(paths_keep_the_radius_from_the_end_of_a_low_face, 10),
        trial_test(the_edge_of_a_flat_box_is_no_support, 20),
        trial_test(flat_boxes_at_any_tilt_keep_the_promise, 20),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
