// Switching flags and routes: never a jump, and always a checked way back.
#include "support/npcs.h"

enum {
    EVERY_FLAG = WEND_SPRITE | FAST_PATH
};

static void switch_flags(Scene* scene, wend_entity entity, wend_flags flags) {
    const wend_entity_state before = state_of(scene, entity);
    assert_ok(wend_entity_set_flags(scene->world, entity, flags, &last_error));
    const wend_entity_state after = state_of(scene, entity);
    assert_int_equal(after.flags, flags);
    assert_at(after.position, before.position, 0.001);
    assert_at(after.facing, before.facing, 0.02);
}

// Takes an NPC off its route, through whatever is in the way.
static void carry(Scene* scene, wend_entity npc, wend_vec3 to) {
    switch_flags(scene, npc, WEND_NOCLIP);
    assert_ok(wend_entity_set_velocity(scene->world, npc, minus(to, position_of(scene, npc)), &last_error));
    step(scene, 1, NULL);
    assert_ok(wend_entity_set_velocity(scene->world, npc, xyz(0, 0, 0), &last_error));
    assert_at(position_of(scene, npc), to, 0.001);
}

static void noclip_alone_flies_by_its_velocity(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_entity ghost = spawn_free(scene, WEND_NOCLIP, at(scene, -4, 1, 0), toward(scene, 2, -1, 0));
    run(scene, 4, NULL);
    const wend_entity_state state = state_of(scene, ghost);
    assert_at(state.position, at(scene, 4, -3, 0), 0.001);
    assert_at(state.velocity, toward(scene, 2, -1, 0), 1e-6);
    assert_at(state.facing, toward(scene, 1, 0, 0), 0.02);
    assert_true(state.activity == WEND_ACTIVITY_FREE && !state.grounded);
}

static void waypoints_without_a_route_stand_still(Scene* scene) {
    add_floor(scene, 4, 4);
    scene_start(scene);
    const wend_entity solid = spawn_free(scene, WEND_WAYPOINTS, at(scene, 1, 0, 1), xyz(1, 0, 0));
    const wend_entity noclip = spawn_free(scene, FAST_PATH, at(scene, 1, 0, 1), xyz(1, 0, 0));
    run(scene, 1, NULL);
    assert_at(position_of(scene, solid), at(scene, 1, 0, 1), 0.002);
    assert_at(position_of(scene, noclip), at(scene, 1, 0, 1), 0.002);
}

static void every_switch_keeps_the_promise_and_the_order_of_stops(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    const wend_entity npc = spawn_npc(scene, make_village_route(scene), FAST_PATH, 4);
    EventLog log = {0};
    for (wend_flags pair = 0; pair < 64; pair++) {
        const wend_flags turns[] = {pair / 8 & EVERY_FLAG, pair & EVERY_FLAG};
        for (int i = 0; i < 2; i++) {
            switch_flags(scene, npc, turns[i]);
            const wend_vec3 before = position_of(scene, npc);
            run_watching(scene, npc, random_between(&scene->seed, 0.05, 1), &log);
            if (!(turns[i] & WEND_WAYPOINTS)) {
                assert_near(distance_in_plan(position_of(scene, npc), before), 0, 0.002);
            }
        }
    }
    assert_arrivals(&log, "012301230");
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 0);
}

static void switching_noclip_every_frame_still_gets_round(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    const wend_route route = make_village_route(scene);
    const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 4);
    EventLog log = {0};
    for (int frame = 0; frame * FRAME < 1.2 * route_info(scene, route).length / 4 + 0.5; frame++) {
        switch_flags(scene, npc, frame % 2 ? FAST_PATH : WEND_WAYPOINTS);
        run_watching(scene, npc, FRAME, &log);
    }
    assert_arrivals(&log, "01230");
}

static void an_npc_carried_behind_a_house_comes_back_round_it(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_route route = make_square_route(scene);
    for (int noclip = 0; noclip < 2; noclip++) {
        EventLog log = {0};
        const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 5);
        step(scene, 1, &log);
        carry(scene, npc, at(scene, -1, 0, 3.5));
        switch_flags(scene, npc, noclip ? FAST_PATH : WEND_WAYPOINTS);
        run_watching(scene, npc, FRAME, &log);
        assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_JOINING);
        run_watching(scene, npc, 8, &log);
        assert_arrivals(&log, "0123");
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void an_npc_off_the_navgrid_walks_back_to_it(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_route route = make_square_route(scene);
    const wend_vec3 places[] = {at(scene, 0, 0, 2.301), at(scene, 11.9, 0, 0), at(scene, 4, 2, 0)};
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        EventLog log = {0};
        const wend_entity npc = spawn_npc(scene, route, FAST_PATH, 5);
        step(scene, 1, &log);
        carry(scene, npc, places[i]);
        switch_flags(scene, npc, FAST_PATH);
        run_watching(scene, npc, 8, &log);
        assert_arrivals(&log, "012");
        assert_int_equal(wend_world_get_info(scene->world).fast_count, 1);
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void an_npc_with_no_way_back_stays_and_says_so(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_entity npc = spawn_npc(scene, make_square_route(scene), FAST_PATH, 5);
    carry(scene, npc, at(scene, 0, 3, 0));
    switch_flags(scene, npc, FAST_PATH);
    EventLog log = {0};
    run(scene, 5, &log);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_BLOCKED);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 1);
    assert_at(position_of(scene, npc), at(scene, 0, 3, 0), 0.01);
}

static void a_new_route_is_joined_by_a_planned_path(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    const wend_entity npc = spawn_npc(scene, make_square_route(scene), FAST_PATH, 5);
    step(scene, 1, NULL);
    const wend_route route = make_village_route(scene);
    assert_refused(wend_entity_set_route(scene->world, npc, route, 4, &last_error), WEND_ERROR_INVALID);
    assert_ok(wend_entity_set_route(scene->world, npc, route, 1, &last_error));
    assert_at(position_of(scene, npc), at(scene, 0, 0, -5), 0.01);
    EventLog log = {0};
    run_watching(scene, npc, 12, &log);
    assert_arrivals(&log, "123");

    const wend_vec3 before = position_of(scene, npc);
    assert_ok(wend_entity_set_route(scene->world, npc, (wend_route){0}, 0, &last_error));
    run(scene, 1, NULL);
    assert_at(position_of(scene, npc), before, 0.001);
    assert_int_equal(state_of(scene, npc).route.id, 0);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_FREE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(noclip_alone_flies_by_its_velocity),
        scene_test(waypoints_without_a_route_stand_still),
        scene_test(every_switch_keeps_the_promise_and_the_order_of_stops),
        scene_test(switching_noclip_every_frame_still_gets_round),
        scene_test(an_npc_carried_behind_a_house_comes_back_round_it),
        scene_test(an_npc_off_the_navgrid_walks_back_to_it),
        scene_test(an_npc_with_no_way_back_stays_and_says_so),
        scene_test(a_new_route_is_joined_by_a_planned_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
