// The feet keep to the ground over ridges and valleys, however fine the tolerance and however low the step.
#include "support/routines.h"

// Half of the bodies have the least step that their slope allows. Returns the gradient of a face that they can climb.
static double draw_fussy_body(Scene* scene) {
    wend_body* body = &scene->body;
    body->radius = (float)draw(scene, 0.2, 0.8);
    body->slope = (float)draw(scene, 4, 60);
    body->ground_tolerance = (float)exp(draw(scene, log(0.001), log(0.05)));
    const double least_step = body->radius * (1 / cos(body->slope * DEGREE) - 1) + body->ground_tolerance + 1e-4;
    body->step = (float)(least_step + (draw_chance(scene, 0.5) ? draw(scene, 0, 0.5) : 0));
    return tan(draw(scene, 0.3, 0.99) * body->slope * DEGREE);
}

static void add_slope(Scene* scene, double x0, double y0, double x1, double y1) {
    add_quad(scene, xyz(x0, y0, -4), xyz(x0, y0, 4), xyz(x1, y1, 4), xyz(x1, y1, -4));
}

// A floor with a ridge along x = 0, or with a negative rise a ditch.
static void add_fold(Scene* scene, double rise) {
    add_slope(scene, -4, 0, -1, 0);
    add_slope(scene, -1, 0, 0, rise);
    add_slope(scene, 0, rise, 1, 0);
    add_slope(scene, 1, 0, 4, 0);
}

static wend_vec3 draw_place(Scene* scene, double rise) {
    const double x = draw(scene, -2, 2);
    return at(scene, x, rise * fmax(0, 1 - fabs(x)), draw(scene, -2, 2));
}

// Returns whether there is a path.
static bool check_any_path(Scene* scene, wend_vec3 from, wend_vec3 to) {
    const wend_path path = scene_path(scene, from, to);
    if (path.status == WEND_PATH_OK) {
        assert_walkable(scene, path.waypoints, path.waypoint_count);
    }
    return path.status == WEND_PATH_OK;
}

static void check_paths_about_fold(Scene* scene, double rise) {
    add_fold(scene, rise);
    scene_bake(scene);
    int found = 0;
    for (int i = 0; i < 30; i++) {
        const wend_vec3 from = draw_place(scene, rise);
        found += check_any_path(scene, from, draw_place(scene, rise));
    }
    assert_true(found > 0);
}

static void paths_follow_a_ridge_or_a_ditch(Scene* scene) {
    const double gradient = draw_fussy_body(scene);
    check_paths_about_fold(scene, draw_chance(scene, 0.5) ? gradient : -gradient);
}

static void any_body_crosses_a_ridge_or_a_ditch(Scene* scene) {
    const double gradient = draw_fussy_body(scene);
    add_fold(scene, draw_chance(scene, 0.5) ? gradient : -gradient);
    scene_bake(scene);
    const double z = draw(scene, -2, 2);
    const wend_path path = good_path(scene, at(scene, -2, 0, z), at(scene, 2, 0, z));
    const wend_bounds extent = path_extent(scene, &path);
    assert_true(extent.max.z - extent.min.z < 0.01); // no cell of the crease is in the way
}

// Feet that find no ground in the crack are lower than its rims.
static void paths_keep_clear_of_a_cracked_ridge(Scene* scene) {
    const double rise = draw_fussy_body(scene);
    const double crack = draw(scene, 0.01, 0.1) * scene->body.radius;
    const double rim = draw(scene, 0, 0.2) * scene->body.radius;
    add_slope(scene, -4, -3 * rise, 0, rise);
    add_slope(scene, 0, rise, rim, rise * (1 - rim));
    add_slope(scene, rim + crack, rise * (1 - rim - crack), 4, -3 * rise);
    scene_bake(scene);
    int found = 0;
    for (int i = 0; i < 30; i++) {
        const double x = draw(scene, -1, 1);
        found += check_any_path(scene, at(scene, x, rise * (1 - fabs(x)), -2), at(scene, rim, rise, draw(scene, 0, 2)));
    }
    assert_true(found > 0);
}

// In these trials a cell rises by more than the step, so the crack is no excuse for feet at its lower end.
static void a_crack_frees_only_feet_within_a_step_of_it(Scene* scene) {
    in_trials(scene, paths_keep_clear_of_a_cracked_ridge, 170, 711, 5211, 5385);
}

// The capsule all but clears the rail, so feet that sank within the tolerance would bring it down on the rail.
static void paths_keep_clear_of_a_low_rail_along_a_crease(Scene* scene) {
    scene->body.ground_tolerance = (float)draw(scene, 0.03, 0.06);
    const double rise = draw(scene, 0.7, 0.95) * (draw_chance(scene, 0.5) ? 1 : -1);
    const double rail = rise + scene->body.step + draw(scene, -0.06, 0.02);
    add_quad(scene, xyz(0, rail, -4), xyz(0, rail, 4), xyz(0, rail - 0.01, 4), xyz(0, rail - 0.01, -4));
    check_paths_about_fold(scene, rise);
}

// Peaks, pits and saddles, where up to eight faces meet, with a few low blocks among them.
static void paths_follow_crumpled_ground(Scene* scene) {
    enum {
        SIDE = 9
    };
    const double gradient = draw_fussy_body(scene);
    const double spacing = scene->body.radius * draw(scene, 0.6, 2.5);
    wend_vec3 points[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            points[z][x] = xyz(x * spacing, draw(scene, 0, 0.7) * gradient * spacing, z * spacing);
            if (x > 0 && z > 0) {
                add_quad(scene, points[z - 1][x - 1], points[z][x - 1], points[z][x], points[z - 1][x]);
            }
        }
    }
    for (int i = 0; i < 3; i++) {
        const wend_vec3 foot = points[2 + i][(int)draw(scene, 2, 7)];
        add_block(scene, xyz(foot.x, -1, foot.z),
                  xyz(foot.x + 0.05, foot.y + scene->body.step * draw(scene, 0.5, 1.2), foot.z + 0.05));
    }
    scene_bake(scene);
    int found = 0;
    for (int i = 0; i < 20; i++) {
        const wend_vec3 from = points[(int)draw(scene, 2, 7)][(int)draw(scene, 2, 7)];
        const wend_vec3 to = points[(int)draw(scene, 2, 7)][(int)draw(scene, 2, 7)];
        found += check_any_path(scene, at(scene, from.x, from.y, from.z), at(scene, to.x, to.y, to.z));
    }
    assert_true(found > 0);
}

static void a_face_may_hide_between_the_corners_of_a_cell(Scene* scene) {
    in_trials(scene, paths_follow_crumpled_ground, 652, 892, 993, 1389);
}

static void feet_that_a_riser_lifts_follow_the_ground_beyond_it(Scene* scene) {
    in_trials(scene, paths_follow_crumpled_ground, 376, 762, 1567, 2655);
}

// Audits each leg of an NPC's first lap as the curve that it is.
static void check_lap(Scene* scene, wend_entity npc) {
    static EventLog log;
    log.count = 0;
    while (count_events(&log, WEND_EVENT_ARRIVED) < 5) {
        wend_leg leg;
        assert_ok(wend_entity_get_leg(scene->world, npc, &leg, &last_error));
        const double seconds = wend_ticks_to_seconds(leg.end_time) - seconds_now(scene);
        const wend_vec3 control = add_scaled(leg.end, leg.velocity, -seconds / 2);
        uint32_t faults = 0;
        assert_ok(wend_audit_curve(scene->level, &scene->body, position_of(scene, npc), control, leg.end, NULL, 0,
                                   &faults, &last_error));
        assert_int_equal(faults, 0);
        step(scene, seconds + 1e-6, &log);
    }
}

static void a_gait_follows_a_ridge_or_a_ditch(Scene* scene) {
    const double rise = draw_fussy_body(scene) * (draw_chance(scene, 0.5) ? 1 : -1);
    add_fold(scene, rise);
    scene_start(scene);
    wend_gait gait;
    const wend_gait_def gait_def = wend_gait_def_default();
    assert_ok(wend_gait_create(scene->world, &gait_def, &gait, &last_error));
    uint32_t laps = 0;
    for (int i = 0; i < 12; i++) {
        wend_stop stops[4] = {0};
        for (uint32_t j = 0; j < COUNT_OF(stops); j++) {
            stops[j].position = draw_place(scene, rise);
        }
        const wend_route_def route = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
        wend_entity_def def = npc_def(scene, (wend_route){0}, FAST_PATH, draw(scene, 0.5, 4));
        def.gait = gait;
        if (wend_route_create(scene->world, &route, &def.route, NULL) == WEND_OK) {
            const wend_entity npc = spawn(scene, &def);
            check_lap(scene, npc);
            assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
            laps++;
        }
    }
    assert_true(laps > 0);
}

// In this trial a straight runs along a region's edge, and rounding puts it just outside.
static void a_gait_may_run_along_the_side_of_a_cell(Scene* scene) {
    in_trials(scene, a_gait_follows_a_ridge_or_a_ditch, 3376);
}

static void feet_never_sink_into_a_ridge_to_pass_under_a_ceiling(Scene* scene) {
    const double gradient = draw_fussy_body(scene);
    const double ceiling = gradient + headroom(&scene->body) + draw(scene, -0.2, 0.05) * gradient * scene->body.radius;
    add_slope(scene, -4, ceiling, 4, ceiling);
    check_paths_about_fold(scene, gradient);
}

static void the_least_step_gets_up_a_ramp(Scene* scene) {
    const double gradient = draw_fussy_body(scene);
    add_slope(scene, -4, 0, 0, 0);
    add_slope(scene, 0, 0, 2, 2 * gradient);
    add_slope(scene, 2, 2 * gradient, 6, 2 * gradient);
    scene_bake(scene);
    good_path(scene, at(scene, -2, 0, 0), at(scene, 4, 2 * gradient, 1));
}

// The floor goes on under the ramp, and must not be taken for the foot of a riser before the ramp ends.
static void paths_keep_to_a_ramp_until_they_are_near_its_brink(Scene* scene) {
    const float radius = (float)draw(scene, 0.3, 0.8);
    const float tolerance = (float)draw(scene, 0.01, 0.05);
    scene->body = (wend_body){.radius = radius, .height = 3, .step = 0.9F, .slope = 45, .ground_tolerance = tolerance};
    const double run = draw(scene, 1.2, 2.5);
    const double rise = draw(scene, 0.6, 0.8);
    add_floor(scene, 6, 6);
    add_slope(scene, -run, 0, 0, rise);
    scene_bake(scene);
    for (int i = 0; i < 40; i++) {
        const double x = -radius * draw(scene, 0.7, 1.4);
        const double y = rise * (1 + x / run);
        assert_true(check_any_path(scene, at(scene, draw(scene, 0.1, 1), 0, -3), at(scene, x, y, draw(scene, -2, 3))));
    }
}

// Near the slab's side the feet may leave the ground, and further along its toe they may not.
static void a_path_may_end_on_the_side_of_a_cell(Scene* scene) {
    scene->body = (wend_body){.radius = 0.6F, .height = 1.8F, .step = 0.5F, .slope = 45, .ground_tolerance = 0.01F};
    scene->pose = (Pose){0};
    const double toe = draw(scene, 0.1, 0.25);
    add_floor(scene, 6, 6);
    add_ramp(scene, xyz(toe, 0, 0), 2, draw(scene, 0.6, 0.9), draw(scene, 3, 3.2));
    scene_bake(scene);
    for (int row = 1; row < 6; row++) {
        for (int i = 1; i < 10; i++) {
            const wend_vec3 side = xyz(0.03 * i, 0, 0.3 * row + 2e-6);
            assert_true(check_any_path(scene, xyz(0.03 * i, 0, -3), side));
            assert_true(check_any_path(scene, side, xyz(0.03 * i, 0, -3)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(paths_follow_a_ridge_or_a_ditch, 60),
        trial_test(any_body_crosses_a_ridge_or_a_ditch, 300),
        trial_test(paths_keep_clear_of_a_cracked_ridge, 100),
        trial_test(a_crack_frees_only_feet_within_a_step_of_it, 1),
        trial_test(paths_keep_clear_of_a_low_rail_along_a_crease, 100),
        trial_test(paths_follow_crumpled_ground, 60),
        trial_test(a_face_may_hide_between_the_corners_of_a_cell, 1),
        trial_test(feet_that_a_riser_lifts_follow_the_ground_beyond_it, 1),
        trial_test(a_gait_follows_a_ridge_or_a_ditch, 200),
        trial_test(a_gait_may_run_along_the_side_of_a_cell, 1),
        trial_test(feet_never_sink_into_a_ridge_to_pass_under_a_ceiling, 40),
        trial_test(the_least_step_gets_up_a_ramp, 40),
        trial_test(paths_keep_to_a_ramp_until_they_are_near_its_brink, 60),
        trial_test(a_path_may_end_on_the_side_of_a_cell, 6),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
