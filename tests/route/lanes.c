// Lanes and the spread of speeds, which keep a crowd out of single file.
#include "support/routines.h"

static wend_route_info lane_info(const Scene* scene, wend_route route, uint32_t lane) {
    wend_route_info info;
    assert_ok(wend_route_get_lane(scene->world, route, lane, &info, &last_error));
    return info;
}

// The scene's z at which a lane first crosses its x.
static double crossing(const Scene* scene, const wend_route_info* lane, double x) {
    for (uint32_t i = 1; i < lane->waypoint_count; i++) {
        const wend_vec3 a = in_scene(scene, lane->waypoints[i - 1]);
        const wend_vec3 b = in_scene(scene, lane->waypoints[i]);
        if (a.x <= x && x < b.x) {
            return lerp(a, b, (x - a.x) / (b.x - a.x)).z;
        }
    }
    return NAN;
}

static double width_at(const Scene* scene, wend_route route, double x) {
    double least = INFINITY;
    double most = -INFINITY;
    for (uint32_t i = 0; i < route_info(scene, route).lane_count; i++) {
        const wend_route_info lane = lane_info(scene, route, i);
        const double z = crossing(scene, &lane, x);
        assert_between(z, -8, 8);
        least = fmin(least, z);
        most = fmax(most, z);
    }
    return most - least;
}

// 36 m along X, through a doorway 1.1 m wide at x = 0.
static wend_route start_doorway(Scene* scene, uint32_t lane_count) {
    add_floor(scene, 20, 6);
    add_wall(scene, xyz(0, 0, -6), xyz(0, 0, -0.55), 0.3);
    add_wall(scene, xyz(0, 0, 0.55), xyz(0, 0, 6), 0.3);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -18, 0, 0), stop_at(scene, 18, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_PING_PONG, stops, 2);
    def.lane_count = lane_count;
    def.lane_spacing = 0.8F;
    return make_route_from(scene, &def);
}

static void lanes_are_apart_in_the_open_and_merge_in_a_doorway(Scene* scene) {
    const wend_route route = start_doorway(scene, 4);
    assert_near(width_at(scene, route, -9), 2.4, 0.3);
    assert_between(width_at(scene, route, 0), 0, 0.52);
    assert_near(width_at(scene, route, 9), 2.4, 0.3);
    for (uint32_t i = 0; i < 4; i++) {
        const wend_route_info lane = lane_info(scene, route, i);
        assert_true(lane.proven);
        assert_walkable(scene, lane.waypoints, lane.waypoint_count);
    }
    wend_route_info info;
    assert_refused(wend_route_get_lane(scene->world, route, 4, &info, &last_error), WEND_ERROR_INVALID);
}

static void an_npc_keeps_to_its_lane_counted_round(Scene* scene) {
    const wend_route route = start_doorway(scene, 3);
    wend_entity npcs[6];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        wend_entity_def def = npc_def(scene, route, i < 3 ? FAST_PATH : WEND_WAYPOINTS, 3);
        def.lane = i;
        npcs[i] = spawn(scene, &def);
    }
    run(scene, 3, NULL);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const wend_route_info lane = lane_info(scene, route, i % 3);
        const wend_vec3 feet = in_scene(scene, position_of(scene, npcs[i]));
        assert_near(feet.z, crossing(scene, &lane, feet.x), 0.01);
    }
}

static void every_lane_of_a_random_route_passes_the_audit(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    wend_stop stops[6] = {0};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        wend_place place;
        assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 0, 0, -4), &scene->seed, &place));
        stops[i].position = place.position;
    }
    stops[2].position = at(scene, 0, 1.5, draw(scene, 6.5, 8.5));
    stops[4] = stops[draw_chance(scene, 0.3) ? 3 : 4];
    wend_route_def def = route_def(scene, (wend_route_mode)random_below(&scene->seed, 3), stops, COUNT_OF(stops));
    def.loop_from = def.mode == WEND_ROUTE_ONCE ? 0 : random_below(&scene->seed, 3);
    def.lane_count = 2 + random_below(&scene->seed, 5);
    def.lane_spacing = (float)draw(scene, 0.1, draw_chance(scene, 0.8) ? 1 : 10);
    const wend_route route = make_route_from(scene, &def);
    wend_entity_def npc = npc_def(scene, route, FAST_PATH, 20);
    for (; npc.lane < def.lane_count; npc.lane++) {
        const wend_route_info lane = lane_info(scene, route, npc.lane);
        assert_walkable(scene, lane.waypoints, lane.waypoint_count);
    }
    // The seam between two laps is in no lane's waypoints.
    npc.lane = 0;
    run_watching(scene, spawn(scene, &npc), 2.2 * lane_info(scene, route, 0).length / npc.speed, NULL);
}

static void lanes_that_make_no_sense_are_refused(Scene* scene) {
    start_day(scene, 0);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 9, 0, 0)};
    static const float spacings[] = {-1, 11, NAN};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, 2);
    wend_route route;
    def.lane_count = WEND_MAX_LANES + 1;
    assert_int_not_equal(wend_route_create(scene->world, &def, &route, &last_error), WEND_OK);
    def.lane_count = 2;
    for (uint32_t i = 0; i < COUNT_OF(spacings); i++) {
        def.lane_spacing = spacings[i];
        assert_refused(wend_route_create(scene->world, &def, &route, &last_error), WEND_ERROR_INVALID);
    }
}

static void neighbouring_seeds_spread_speeds_evenly(Scene* scene) {
    start_day(scene, 0);
    wend_entity_def def = npc_def(scene, make_square_route(scene), FAST_PATH, 2);
    def.speed_spread = 0.25F;
    uint32_t quarters[4] = {0};
    for (def.seed = 0; def.seed < 400; def.seed++) {
        const wend_entity pair[] = {spawn(scene, &def), spawn(scene, &def)};
        step(scene, FRAME, NULL);
        const double speed = length(state_of(scene, pair[0]).velocity);
        assert_between(speed, 1.4999, 2.5001);
        assert_near(length(state_of(scene, pair[1]).velocity), speed, 0);
        quarters[(int)fmin((speed - 1.5) * 4, 3)]++;
    }
    for (uint32_t i = 0; i < COUNT_OF(quarters); i++) {
        assert_in_range(quarters[i], 65, 135);
    }
    def.speed_spread = 1;
    assert_refused(wend_entity_create(scene->world, &def, NULL, &last_error), WEND_ERROR_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(lanes_are_apart_in_the_open_and_merge_in_a_doorway),
        scene_test(an_npc_keeps_to_its_lane_counted_round),
        trial_test(every_lane_of_a_random_route_passes_the_audit, 20),
        trial_test(lanes_that_make_no_sense_are_refused, 1),
        trial_test(neighbouring_seeds_spread_speeds_evenly, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
