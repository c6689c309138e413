// Collision: entities without NOCLIP, which move and slide.
#include "support/npcs.h"

static wend_entity start_player(Scene* scene, wend_vec3 position) {
    scene_build(scene);
    scene_restart(scene, wend_world_def_default());
    return spawn_free(scene, 0, position, xyz(0, 0, 0));
}

// Holds the stick for some frames, requires that the player stays clear, and returns its place in the scene.
static wend_vec3 push(Scene* scene, wend_entity player, double x, double z, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(wend_entity_set_velocity(scene->world, player, toward(scene, x, 0, z), &last_error));
        step(scene, FRAME, NULL);
        assert_clear(scene, position_of(scene, player));
    }
    return in_scene(scene, position_of(scene, player));
}

static void gravity_brings_a_player_down(Scene* scene) {
    add_quad(scene, xyz(-4, 0, -4), xyz(4, 0, -4), xyz(4, 0, 4), xyz(-4, 0, 4));
    const wend_entity player = start_player(scene, at(scene, 0, 200, 0));
    run(scene, 1, NULL);
    assert_false(state_of(scene, player).grounded);
    assert_near(state_of(scene, player).velocity.y, -9.81, 0.01);
    assert_at(position_of(scene, player), at(scene, 0, 200 - 9.81 / 2, 0), 0.1);
    run(scene, 8, NULL);
    assert_true(state_of(scene, player).grounded);
    assert_near(state_of(scene, player).velocity.y, 0, 1e-6);
    assert_at(position_of(scene, player), at(scene, 0, 0, 0), 0.005);
}

// The highest that the feet get in a jump at 5 m/s, which must end on the ground.
static double jump_height(Scene* scene, wend_entity player) {
    run(scene, 0.1, NULL);
    assert_ok(wend_entity_set_velocity(scene->world, player, xyz(0, 5, 0), &last_error));
    double highest = 0;
    for (int frame = 0; frame < 70; frame++) {
        step(scene, FRAME, NULL);
        assert_clear(scene, position_of(scene, player));
        highest = fmax(highest, in_scene(scene, position_of(scene, player)).y);
    }
    assert_true(state_of(scene, player).grounded);
    return highest;
}

static void a_jump_is_a_parabola_unless_a_ceiling_stops_it(Scene* scene) {
    add_floor(scene, 8, 8);
    add_block(scene, xyz(3, 2.3, -2), xyz(7, 2.4, 2));
    const wend_entity player = start_player(scene, at(scene, 0, 0, 0));
    assert_near(jump_height(scene, player), 25 / (2 * 9.81), 0.05);
    assert_near(jump_height(scene, spawn_free(scene, 0, at(scene, 5, 0, 0), xyz(0, 0, 0))), 0.5, 0.02);
}

static void a_riser_is_climbed_up_to_the_step(Scene* scene) {
    add_floor(scene, 8, 8);
    add_block(scene, xyz(0, 0, -2), xyz(8, 0.39, 2));
    add_block(scene, xyz(3, 0, -2), xyz(8, 0.39 + 0.43, 2));
    const wend_entity player = start_player(scene, at(scene, -1, 0, 0));
    assert_at(push(scene, player, 2, 0, 60), xyz(1, 0.39, 0), 0.02);
    const wend_vec3 end = push(scene, player, 2, 0, 120);
    assert_between(end.x, 2.68, 3);
    assert_near(end.y, 0.39, 0.005);
}

static void a_slope_is_climbed_up_to_the_limit(Scene* scene) {
    add_floor(scene, 8, 8);
    add_ramp(scene, xyz(0, 0, 0), 6, 6 * tan(44 * DEGREE), 3);
    add_ramp(scene, xyz(0, 0, 5), 6, 6 * tan(48 * DEGREE), 3);
    const wend_entity climber = start_player(scene, at(scene, -1, 0, 0));
    assert_at(push(scene, climber, 2, 0, 120), xyz(3, 3 * tan(44 * DEGREE), 0), 0.06);
    assert_at(push(scene, climber, 0, 0, 60), xyz(3, 3 * tan(44 * DEGREE), 0), 0.06);

    const wend_entity other = spawn_free(scene, 0, at(scene, -1, 0, 5), xyz(0, 0, 0));
    assert_between(push(scene, other, 2, 0, 240).y, -0.005, 0.41);
}

static void a_steep_face_is_slid_down(Scene* scene) {
    add_floor(scene, 12, 8);
    add_ramp(scene, xyz(0, 0, 0), 3, 6, 6);
    const wend_entity player = start_player(scene, at(scene, 2, 5, 0));
    assert_between(push(scene, player, 0, 0, 240).y, -0.005, 0.41);
    assert_true(state_of(scene, player).grounded);
}

static void feet_snap_down_stairs_and_ramps_but_not_cliffs(Scene* scene) {
    add_floor(scene, 12, 8);
    add_stairs(scene, xyz(-3, 0, -2), 10, 0.3, 0.2, 2);
    add_ramp(scene, xyz(-3, 0, 2), 3, 2, 2);
    add_block(scene, xyz(0, 0, -3), xyz(3, 2, 3));
    const wend_entity leaper = start_player(scene, at(scene, 1, 2, 0));
    assert_between(push(scene, leaper, 4, 0, 45).y, 1.3, 1.99);
    assert_false(state_of(scene, leaper).grounded);
    for (int side = -2; side <= 2; side += 4) {
        const wend_entity player = spawn_free(scene, 0, at(scene, 1, 2, side), xyz(0, 0, 0));
        for (int frame = 0; frame < 90; frame++) {
            push(scene, player, -4, 0, 1);
            assert_true(state_of(scene, player).grounded);
            assert_standing(scene, position_of(scene, player));
        }
        assert_at(position_of(scene, player), at(scene, -5, 0, side), 0.02);
    }
}

static void c2_flush_boxes_cost_no_speed_and_cause_no_hop(Scene* scene) {
    for (int i = 0; i < 100; i++) {
        add_block(scene, xyz(i * 0.5, -1, -2), xyz(i * 0.5 + 0.5, 0, 2));
        add_block(scene, xyz(i * 0.5, 0, 1), xyz(i * 0.5 + 0.5, 3, 2));
    }
    const wend_entity player = start_player(scene, at(scene, 1, 0, 0));
    double x = 1;
    for (int frame = 0; frame < 900; frame++) {
        const wend_vec3 feet = push(scene, player, 3, frame < 400 ? 0 : 2, 1);
        assert_near(feet.x - x, 3 * FRAME, 0.001);
        assert_near(feet.y, 0, 0.002);
        x = feet.x;
    }
    assert_near(in_scene(scene, position_of(scene, player)).z, 0.7, 0.011);
}

static void c3_nothing_tunnels_through_a_thin_wall(Scene* scene) {
    add_floor(scene, 12, 12);
    add_wall(scene, xyz(0, 0, -12), xyz(0, 0, 0), 0.02);
    add_quad(scene, xyz(0, 0, 0), xyz(0, 3, 0), xyz(0, 3, 12), xyz(0, 0, 12));
    start_player(scene, at(scene, -9, 0, 0));
    const double frames[] = {1.0 / 240, FRAME, 0.25, 2};
    for (uint32_t i = 0; i < 16; i++) {
        const wend_vec3 start = at(scene, random_between(&scene->seed, -5, -1), 0, i & 4 ? 5 : -5);
        const wend_entity bullet = spawn_free(scene, 0, start, toward(scene, i & 8 ? 5000 : 50, 0, 0));
        for (int frame = 0; frame < 2 + 0.15 / frames[i % 4]; frame++) {
            step(scene, frames[i % 4], NULL);
        }
        assert_between(in_scene(scene, position_of(scene, bullet)).x, -0.33, -0.29);
        assert_ok(wend_entity_destroy(scene->world, bullet, &last_error));
    }
}

static void c3_an_acute_corner_causes_no_jitter(Scene* scene) {
    add_floor(scene, 12, 12);
    add_wall(scene, xyz(-8, 0, 2), xyz(0, 0, 0), 0.02);
    add_wall(scene, xyz(-8, 0, -2), xyz(0, 0, 0), 0.02);
    const wend_entity player = start_player(scene, at(scene, -6, 0, 0.5));
    const wend_vec3 wedged = push(scene, player, 4, 0.3, 150);
    assert_at(wedged, xyz(-0.31 / sin(atan(0.25)), 0, 0), 0.06);
    for (int frame = 0; frame < 60; frame++) {
        assert_at(push(scene, player, 4, 0.3, 1), wedged, 0.001);
    }
    assert_near(push(scene, player, -2, 0, 30).x, wedged.x - 1, 0.01);
}

static void c4_any_planned_route_can_be_walked_with_collision(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    for (int trial = 0; trial < 8; trial++) {
        wend_stop stops[] = {{.wait = 0}, stop_at(scene, 0, 1.5, 7.5), {.wait = 0}, {.wait = 0}};
        for (int i = 0; i < 4; i += 1 + (i == 0)) {
            wend_place place;
            assert_true(wend_navgrid_random_reachable(scene->navgrid, stops[1].position, &scene->seed, &place));
            stops[i].position = place.position;
        }
        const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
        const double speed = 2 + trial;
        const wend_entity npc = spawn_npc(scene, route, WEND_WAYPOINTS, speed);
        EventLog log = {0};
        run_watching(scene, npc, 1.05 * route_info(scene, route).length / speed + 0.2, &log);
        assert_arrivals(&log, "0123");
        assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 0);
        assert_at(position_of(scene, npc), stops[3].position, 0.41);
    }
}

static void a_wanderer_never_ends_up_inside_anything(Scene* scene) {
    add_village(scene);
    const wend_entity player = start_player(scene, at(scene, 0, 0, 4));
    for (int leg = 0; leg < 60; leg++) {
        // Toward a point of the yard, so that it stays on the floor.
        const wend_vec3 way = minus(random_point(&scene->seed, -9, 9), in_scene(scene, position_of(scene, player)));
        const wend_vec3 feet = push(scene, player, way.x, way.z, 40);
        assert_between(feet.y, -0.005, 3);
    }
}

static wend_entity start_on_polyline(Scene* scene, const wend_stop* stops, uint32_t count, double speed) {
    scene_build(scene);
    scene_restart(scene, wend_world_def_default());
    return spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, count), WEND_WAYPOINTS, speed);
}

static void trap_a_waypoint_above_the_ground_is_reached_at_full_speed(Scene* scene) {
    add_floor(scene, 8, 8);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 1, 0.5, 0), stop_at(scene, 2, 0.5, 0),
                               stop_at(scene, 4, 0, 0)};
    const wend_entity npc = start_on_polyline(scene, stops, COUNT_OF(stops), 1);
    EventLog log = {0};
    for (int frame = 1; frame <= 250; frame++) {
        step(scene, FRAME, &log);
        assert_at(position_of(scene, npc), at(scene, fmin(frame * FRAME, 4), 0, 0), 0.005);
    }
    assert_arrivals(&log, "0123");
}

static void trap_a_waypoint_straight_overhead_divides_by_nothing(Scene* scene) {
    add_floor(scene, 8, 8);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 0, 0.5, 0), stop_at(scene, 2, 0, 0)};
    const wend_entity npc = start_on_polyline(scene, stops, COUNT_OF(stops), 2);
    run_watching(scene, npc, 2, NULL);
    assert_at(position_of(scene, npc), at(scene, 2, 0, 0), 0.005);
    assert_at(state_of(scene, npc).facing, toward(scene, 1, 0, 0), 0.02);
}

static void trap_speed_is_in_plan_with_collision_and_along_the_leg_without(Scene* scene) {
    add_floor(scene, 8, 8);
    add_ramp(scene, xyz(-4, 0, 0), 8, 6, 3);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -3, 0.75, 0), stop_at(scene, 3, 5.25, 0)};
    const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, 2);
    const wend_entity solid = spawn_npc(scene, route, WEND_WAYPOINTS, 2);
    const wend_entity noclip = spawn_npc(scene, route, FAST_PATH, 2);
    run(scene, 2, NULL);
    assert_at(position_of(scene, solid), at(scene, 1, 3.75, 0), 0.06);
    assert_at(position_of(scene, noclip), at(scene, 0.2, 3.15, 0), 0.06);
}

static void a_walker_that_a_wall_stops_says_so_once(Scene* scene) {
    add_yard(scene);
    const wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, 4, 0, 0)};
    const wend_entity npc = start_on_polyline(scene, stops, 2, 2);
    EventLog log = {0};
    run_watching(scene, npc, 10, &log);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_BLOCKED);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 1);
    assert_at(position_of(scene, npc), at(scene, -2.3, 0, 0), 0.02);
}

static void a_small_body_cycles_through_five_stops_for_ten_minutes(Scene* scene) {
    scene->body = (wend_body){.radius = 0.25F, .height = 0.5F, .step = 0.2F, .slope = 45, .ground_tolerance = 0.05F};
    add_floor(scene, 8, 15);
    scene_bake(scene);
    const wend_stop stops[] = {stop_at(scene, -2, 0, 8), stop_at(scene, 0, 0, 12), stop_at(scene, 3, 0, 11),
                               stop_at(scene, 3, 0.5, 8), stop_at(scene, 4, 0, 11)};
    const double lap = hypot(2, 4) + hypot(3, 1) + 3 + hypot(1, 3) + hypot(6, 3);
    for (int noclip = 0; noclip < 2; noclip++) {
        scene_restart(scene, wend_world_def_default());
        const wend_route route = make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
        wend_entity_def def = npc_def(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 6);
        def.start_stop = 2;
        spawn(scene, &def);
        EventLog log = {0};
        run(scene, 600, &log);
        assert_near(log.count, 5 * 600 * 6 / lap, 2);
        for (uint32_t i = 0; i < log.count; i++) {
            assert_true(log.items[i].kind == WEND_EVENT_ARRIVED && log.items[i].stop == (2 + i) % 5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(gravity_brings_a_player_down),
        scene_test(a_jump_is_a_parabola_unless_a_ceiling_stops_it),
        scene_test(a_riser_is_climbed_up_to_the_step),
        scene_test(a_slope_is_climbed_up_to_the_limit),
        scene_test(a_steep_face_is_slid_down),
        scene_test(feet_snap_down_stairs_and_ramps_but_not_cliffs),
        scene_test(c2_flush_boxes_cost_no_speed_and_cause_no_hop),
        scene_test(c3_nothing_tunnels_through_a_thin_wall),
        scene_test(c3_an_acute_corner_causes_no_jitter),
        scene_test(c4_any_planned_route_can_be_walked_with_collision),
        scene_test(a_wanderer_never_ends_up_inside_anything),
        scene_test(trap_a_waypoint_above_the_ground_is_reached_at_full_speed),
        scene_test(trap_a_waypoint_straight_overhead_divides_by_nothing),
        scene_test(trap_speed_is_in_plan_with_collision_and_along_the_leg_without),
        scene_test(a_walker_that_a_wall_stops_says_so_once),
        scene_test(a_small_body_cycles_through_five_stops_for_ten_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
