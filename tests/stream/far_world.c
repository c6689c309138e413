// Entities in a world whose sectors come and go.
#include <stdlib.h>

#include "support/play.h"
#include "support/routines.h"
#include "support/streamed.h"

static wend_schedule make_commute(Scene* scene) {
    const wend_slot slots[] = {place_at(scene, 0, -27, 0, 0), place_at(scene, 1, 27, 0, -5),
                               place_at(scene, 2, 8, 2.5, 6.5)};
    return make_schedule(scene, slots, COUNT_OF(slots));
}

static void npcs_on_proven_routes_walk_through_absent_sectors(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    streamed_hold_all(&streamed);
    const wend_stop stops[] = {stop_at(scene, -27, 0, 0), stop_at(scene, 27, 0, 0)};
    const wend_entity npcs[] = {spawn_npc(scene, make_route(scene, WEND_ROUTE_PING_PONG, stops, 2), FAST_PATH, 3),
                                spawn_resident(scene, make_commute(scene), FAST_PATH, 2)};
    assert_ok(wend_world_catch_up(scene->world, &last_error));
    Scene twin = {.world = streamed_make_world(&streamed, wend_world_def_default())};
    assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
    for (int second = 0; second < 180; second++) {
        streamed_hold(&streamed, at(scene, draw(scene, -40, 40), 0, 0), draw(scene, 0, 8));
        step(scene, 1, NULL);
        step(&twin, 1, NULL);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            assert_at(position_of(scene, npcs[i]), position_of(&twin, npcs[i]), 0);
        }
        assert_int_equal(wend_world_list_wanted_sectors(scene->world, NULL, 0), 0);
    }
    wend_world_destroy(twin.world);
    streamed_end(&streamed);
}

static void a_player_stops_at_an_absent_sector_and_says_which(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    const wend_entity player = spawn_free(scene, 0, at(scene, -28, 0, -6), toward(scene, 6, 0, 0));
    run(scene, 1, NULL);
    assert_at(position_of(scene, player), at(scene, -28, 0, -6), 1e-3);
    uint32_t halts = 0;
    for (int second = 0; in_scene(scene, position_of(scene, player)).x < 20; second++) {
        assert_true(second < 60);
        halts += streamed_serve(&streamed) > 0;
        run(scene, 1, NULL);
        assert_standing(scene, position_of(scene, player));
    }
    assert_true(halts >= 4);
    streamed_end(&streamed);
}

static void an_errand_waits_for_each_sector_on_its_way(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    wend_entity_def def = npc_def(scene, (wend_route){0}, draw_mover(scene), 5);
    def.position = at(scene, -27, 0, 0);
    const wend_entity npc = spawn(scene, &def);
    send_to(scene, npc, at(scene, 27, 0, 0));
    static EventLog log;
    log.count = 0;
    run(scene, 1, &log);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_STALLED);
    for (int round = 0; count_events(&log, WEND_EVENT_FINISHED) == 0; round++) {
        assert_true(round < 200);
        streamed_serve(&streamed);
        run(scene, 0.25, &log);
        assert_clear(scene, position_of(scene, npc));
    }
    assert_at(position_of(scene, npc), at(scene, 27, 0, 0), 0.05);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 0);
    streamed_end(&streamed);
}

static void a_route_is_refused_or_waits(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    const wend_stop stops[] = {stop_at(scene, -27, 0, 0), stop_at(scene, 27, 0, 0)};
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = 2;
    wend_route route;
    assert_refused(wend_route_create(scene->world, &def, &route, &last_error), WEND_ERROR_ABSENT);
    assert_true(last_error.sector < streamed.info.sector_count);
    def.deferred = true;
    route = make_route_from(scene, &def);
    for (int round = 0; route_info(scene, route).pending; round++) {
        assert_true(round < 200);
        streamed_serve(&streamed);
        run(scene, 0.1, NULL);
    }
    const wend_route_info info = route_info(scene, route);
    assert_false(info.barred || info.no_path);
    assert_walkable(scene, info.waypoints, info.waypoint_count);
    streamed_end(&streamed);
}

static void a_crate_in_an_absent_sector_stops_npcs_until_that_is_loaded(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    streamed_hold_all(&streamed);
    const wend_stop stops[] = {stop_at(scene, -27, 0, -6), stop_at(scene, 27, 0, -6)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, 2), FAST_PATH, 6);
    streamed_drop_all(&streamed);
    Prop crate = {.foot = {5, 0, -6}, .size = {1, 2, 2}};
    assert_ok(prop_make_crate(scene, &crate));
    run(scene, 15, NULL);
    assert_true(in_scene(scene, position_of(scene, npc)).x < 4.3);
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_STALLED);
    for (int round = 0; state_of(scene, npc).activity != WEND_ACTIVITY_FINISHED; round++) {
        assert_true(round < 200);
        streamed_serve(&streamed);
        run(scene, 0.25, NULL);
    }
    streamed_end(&streamed);
}

static void a_snapshot_holds_no_sector_and_opens_with_any(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, slow_world());
    streamed_hold_all(&streamed);
    const wend_entity npc = spawn_resident(scene, make_commute(scene), FAST_PATH, 2);
    Prop crate = {.foot = {25, 0, 5}, .size = {1, 2, 1}};
    assert_ok(prop_make_crate(scene, &crate));
    streamed_hold(&streamed, at(scene, 25, 0, 0), 10);
    streamed_hold(&streamed, at(scene, 15, 0, 0), 15);
    run(scene, draw(scene, 0, 1), NULL);
    const Snapshot snapshot = take_snapshot(scene);
    assert_in_range(snapshot.size, 1, 20000);
    run(scene, 90, NULL);
    const uint64_t hash = wend_world_get_hash(scene->world);
    const wend_vec3 place = position_of(scene, npc);
    restore(scene, snapshot);
    run(scene, 90, NULL);
    assert_int_equal(wend_world_get_hash(scene->world), hash);

    streamed_hold(&streamed, at(scene, -20, 0, 0), 10);
    const uint32_t held = wend_world_list_sectors(scene->world, NULL, 0);
    restore(scene, snapshot);
    assert_int_equal(wend_world_list_sectors(scene->world, NULL, 0), held);
    run(scene, 90, NULL);
    assert_at(position_of(scene, npc), place, 0);
    free(snapshot.bytes);
    streamed_end(&streamed);
}

// Sectors come and go at random under NPCs of every kind. None may leave the ground, or enter a shape.
static void nobody_falls_or_guesses(Scene* scene) {
    Streamed streamed =
        streamed_start(scene, add_street, draw_chance(scene, 0.5) ? slow_world() : wend_world_def_default());
    wend_entity npcs[8];
    wend_gait gait;
    const wend_gait_def walk = wend_gait_def_default();
    assert_ok(wend_gait_create(scene->world, &walk, &gait, &last_error));
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        wend_entity_def def = npc_def(scene, (wend_route){0}, draw_mover(scene) | (i % 2 ? WEND_AVOID : 0), 3);
        def.position = at(scene, 7.0 * i - 25, 0, -6);
        def.gait = i % 3 == 0 ? gait : (wend_gait){0};
        npcs[i] = spawn(scene, &def);
    }
    for (int round = 0; round < 150; round++) {
        const wend_entity npc = npcs[(uint32_t)draw(scene, 0, COUNT_OF(npcs))];
        const wend_vec3 goal = at(scene, draw(scene, -28, 28), 0, -6);
        const double choice = draw(scene, 0, 10);
        if (choice < 1) {
            streamed_hold(&streamed, goal, draw(scene, 0, 25));
        } else if (choice < 4) {
            streamed_serve(&streamed);
        } else if (choice < 6) {
            send_to(scene, npc, goal);
        } else if (choice < 7) {
            wend_chase_def chase = wend_chase_def_default();
            chase.point = goal;
            assert_ok(wend_entity_chase(scene->world, npc, &chase, &last_error));
        } else if (choice < 8) {
            wend_wander_def wander = wend_wander_def_default();
            wander.center = goal;
            assert_ok(wend_entity_wander(scene->world, npc, &wander, &last_error));
        } else if (choice < 9) {
            assert_ok(wend_entity_push(scene->world, npc, toward(scene, draw(scene, -2, 2), 0, 0), &last_error));
        }
        for (int frame = 0; frame < 5; frame++) {
            step(scene, 0.05, NULL);
            for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
                assert_clear(scene, position_of(scene, npcs[i]));
                assert_true(in_scene(scene, position_of(scene, npcs[i])).y > -0.1);
            }
        }
    }
    streamed_hold_all(&streamed);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        send_to(scene, npcs[i], at(scene, 7.0 * i - 25, 0, -6));
    }
    for (int frame = 0; frame < 1200; frame++) {
        step(scene, 0.05, NULL);
    }
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(state_of(scene, npcs[i]).activity, WEND_ACTIVITY_FINISHED);
    }
    streamed_end(&streamed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(npcs_on_proven_routes_walk_through_absent_sectors, 2),
        trial_test(a_player_stops_at_an_absent_sector_and_says_which, 2),
        trial_test(an_errand_waits_for_each_sector_on_its_way, 3),
        trial_test(a_route_is_refused_or_waits, 2),
        trial_test(a_crate_in_an_absent_sector_stops_npcs_until_that_is_loaded, 2),
        trial_test(a_snapshot_holds_no_sector_and_opens_with_any, 2),
        trial_test(nobody_falls_or_guesses, 4),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
