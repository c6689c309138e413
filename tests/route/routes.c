// Compiling routes: modes, lead-ins, snapping, and what is refused.
#include "support/npcs.h"

static wend_route_info assert_proven(const Scene* scene, wend_route route) {
    const wend_route_info info = route_info(scene, route);
    assert_true(info.proven);
    assert_ptr_equal(info.navgrid, scene->navgrid);
    assert_walkable(scene, info.waypoints, info.waypoint_count);
    return info;
}

static void each_mode_has_its_lengths_and_its_order(Scene* scene) {
    static const struct {
        wend_route_mode mode;
        uint32_t loop_from;
        double length, lap_length;
        const char* arrivals;
    } cases[] = {
        {WEND_ROUTE_LOOP, 0, 14, 14, "012301230"},      {WEND_ROUTE_LOOP, 1, 16, 12, "012312312"},
        {WEND_ROUTE_PING_PONG, 0, 22, 22, "012321012"}, {WEND_ROUTE_PING_PONG, 1, 18, 14, "012321232"},
        {WEND_ROUTE_PING_PONG, 2, 15, 8, "012323232"},  {WEND_ROUTE_ONCE, 0, 11, 0, "0123"},
    };
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 4, 0, 0), stop_at(scene, 4, 0, 3),
                               stop_at(scene, 0, 0, 3)};
    for (uint32_t i = 0; i < 4 * COUNT_OF(cases); i++) {
        wend_route_def def = route_def(scene, cases[i / 4].mode, stops, COUNT_OF(stops));
        def.loop_from = cases[i / 4].loop_from;
        def.plan = i & 1;
        const wend_route route = make_route_from(scene, &def);
        const wend_route_info info = route_info(scene, route);
        assert_true(info.mode == def.mode && info.loop_from == def.loop_from && info.proven == def.plan);
        assert_near(info.length, cases[i / 4].length, 0.002);
        assert_near(info.lap_length, cases[i / 4].lap_length, 0.002);

        EventLog log = {0};
        const wend_entity npc = spawn_npc(scene, route, i & 2 ? FAST_PATH : WEND_WAYPOINTS, 4);
        run(scene, 10, &log);
        assert_arrivals(&log, cases[i / 4].arrivals);
        assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), def.mode == WEND_ROUTE_ONCE);
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void g3_a_stop_snaps_or_is_refused_by_name(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -3, 0, 0), stop_at(scene, 3, 0.5, 0), stop_at(scene, 0, -3, 3)};
    const wend_route_info info = assert_proven(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2));
    assert_int_equal(info.stop_count, 2);
    assert_at(info.stops[1], at(scene, 3, 0, 0), 0.05);

    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, 3);
    def.name = "cellar run";
    assert_refused(wend_route_create(scene->world, &def, &(wend_route){0}, &last_error), WEND_ERROR_NO_PATH);
    assert_message_has("cellar run");
    assert_message_has("stop 2");
    assert_message_has("nearest");
    assert_int_equal(wend_world_get_info(scene->world).route_count, 1);
}

static void a_stop_that_cannot_be_reached_is_refused(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -5, 0, 0), stop_at(scene, 0, 3, 0)};
    const wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 2);
    assert_refused(wend_route_create(scene->world, &def, &(wend_route){0}, &last_error), WEND_ERROR_NO_PATH);
    assert_message_has("stop 1");
}

// The straight line from the last stop to the first goes through the house.
static wend_route make_u_route(Scene* scene) {
    const wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, -4, 0, 5), stop_at(scene, 4, 0, 5),
                               stop_at(scene, 4, 0, 0)};
    return make_route(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
}

static void trap_the_closing_leg_is_planned(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_route_info info = assert_proven(scene, make_u_route(scene));
    assert_at(info.waypoints[info.waypoint_count - 1], info.waypoints[0], 0);
    assert_between(info.lap_length, 18 + 4 + 2 * hypot(2, 2.29), 30);
}

static void g10_joining_and_closing_legs_go_round_the_house(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_route route = make_u_route(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        wend_entity_def def = npc_def(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 3);
        def.join = true;
        def.position = at(scene, 6, 0, -1);
        const wend_entity npc = spawn(scene, &def);
        assert_at(position_of(scene, npc), def.position, ROUNDING);
        assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_SEARCHING);

        EventLog log = {0};
        for (int frame = 0; frame < 18 * 60; frame++) {
            run_watching(scene, npc, FRAME, &log);
            assert_standing(scene, position_of(scene, npc));
        }
        assert_arrivals(&log, "012301");
        assert_between(wend_ticks_to_seconds(log.items[0].time) - 18 * noclip, 10.5 / 3, 13.0 / 3);
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void a_plain_polyline_is_followed_as_it_is(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, 4, 6, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 2);
    def.plan = false;
    const wend_route route = make_route_from(scene, &def);
    const wend_route_info info = route_info(scene, route);
    assert_true(!info.proven && !info.navgrid && info.waypoint_count == 2);
    const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 2);
    step(scene, 2, NULL);
    assert_at(position_of(scene, npc), at(scene, -0.8, 2.4, 0), 0.001);
    assert_false(state_of(scene, npc).grounded);
}

static void names_are_copied(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    char name[] = "beat";
    const wend_stop stop = {.event = name};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, &stop, 1);
    assert_non_null(route_info(scene, make_route_from(scene, &def)).name);
    def.name = name;
    const wend_route route = make_route_from(scene, &def);
    name[0] = 'x';
    assert_string_equal(route_info(scene, route).name, "beat");

    EventLog log = {0};
    spawn_npc(scene, route, FAST_PATH, 1);
    step(scene, 1, &log);
    assert_int_equal(log.items[1].kind, WEND_EVENT_NAMED);
    assert_string_equal(log.items[1].name, "beat");
}

static void bad_definitions_are_refused(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_stop stops[] = {{.wait = 1}, {.wait = -1}, {.wait = NAN}, {.position = {0, NAN, 0}}};
    wend_route_def defs[] = {
        route_def(scene, WEND_ROUTE_LOOP, stops, 0),     route_def(scene, WEND_ROUTE_LOOP, NULL, 1),
        route_def(scene, (wend_route_mode)3, stops, 1),  route_def(scene, WEND_ROUTE_LOOP, stops + 1, 1),
        route_def(scene, WEND_ROUTE_LOOP, stops + 2, 1), route_def(scene, WEND_ROUTE_LOOP, stops + 3, 1),
        route_def(scene, WEND_ROUTE_LOOP, stops, 1),     route_def(scene, WEND_ROUTE_LOOP, stops, 1),
    };
    defs[6].loop_from = 1;
    defs[7].plan = true; // in a world without a navgrid
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_refused(wend_route_create(scene->world, &defs[i], &(wend_route){0}, &last_error), WEND_ERROR_INVALID);
    }
    assert_int_equal(wend_world_get_info(scene->world).route_count, 0);
}

static void npcs_keep_to_a_destroyed_route(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_route route = make_square_route(scene);
    const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 1);
    assert_ok(wend_route_destroy(scene->world, route, &last_error));
    assert_int_not_equal(make_village_route(scene).id, route.id);

    const wend_entity_def def = npc_def(scene, route, FAST_PATH, 1);
    assert_refused(wend_route_destroy(scene->world, route, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_route_get_info(scene->world, route, &(wend_route_info){0}, &last_error), WEND_ERROR_HANDLE);
    assert_refused(wend_entity_create(scene->world, &def, NULL, &last_error), WEND_ERROR_HANDLE);
    step(scene, 55, NULL);
    assert_at(position_of(scene, npc), at(scene, 5, 0, 0), 0.001);
}

static void a_route_is_planned_for_its_own_body(Scene* scene) {
    add_floor(scene, 6, 9);
    add_wall(scene, xyz(0, 0, -9), xyz(0, 0, -4.6), 0.2);
    add_wall(scene, xyz(0, 0, -3.4), xyz(0, 0, 3), 0.2);
    scene_start(scene);
    scene->body = (wend_body){.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F};
    wend_navgrid_def bake = wend_navgrid_def_default();
    bake.body = scene->body;
    wend_navgrid* wide = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &bake, &wide, &last_error));

    const wend_stop stops[] = {stop_at(scene, -3, 0, -4), stop_at(scene, 3, 0, -4)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 2);
    assert_near(route_info(scene, make_route_from(scene, &def)).length, 6, 0.1);
    def.navgrid = wide;
    assert_refused(wend_route_create(scene->world, &def, &(wend_route){0}, &last_error), WEND_ERROR_INVALID);
    assert_ok(wend_world_add_navgrid(scene->world, wide, &last_error));
    const wend_route route = make_route_from(scene, &def);
    const wend_route_info info = route_info(scene, route);
    assert_walkable(scene, info.waypoints, info.waypoint_count);

    wend_entity_def giant = wend_entity_def_default();
    giant.route = route;
    assert_near(state_of(scene, spawn(scene, &giant)).body.radius, 1, 0);
    scene_restart(scene, wend_world_def_default());
    wend_navgrid_destroy(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(each_mode_has_its_lengths_and_its_order),
        scene_test(g3_a_stop_snaps_or_is_refused_by_name),
        scene_test(a_stop_that_cannot_be_reached_is_refused),
        scene_test(trap_the_closing_leg_is_planned),
        scene_test(g10_joining_and_closing_legs_go_round_the_house),
        scene_test(a_plain_polyline_is_followed_as_it_is),
        scene_test(names_are_copied),
        scene_test(bad_definitions_are_refused),
        scene_test(npcs_keep_to_a_destroyed_route),
        scene_test(a_route_is_planned_for_its_own_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
