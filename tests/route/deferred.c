// Routes and schedules whose planning is left to the steps.
#include "support/play.h"

#include <stdlib.h>

static wend_route make_deferred(Scene* scene, wend_route_def def) {
    def.deferred = true;
    return make_route_from(scene, &def);
}

static wend_slot_info slot_info(const Scene* scene, wend_schedule schedule, uint32_t slot) {
    wend_slot_info info;
    assert_ok(wend_schedule_get_slot(scene->world, schedule, slot, &info, &last_error));
    return info;
}

static wend_status create_deferred_schedule(const Scene* scene, const wend_slot* slots, uint32_t count,
                                            wend_schedule* schedule) {
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = count;
    def.deferred = true;
    return wend_schedule_create(scene->world, &def, schedule, &last_error);
}

static void it_gets_the_same_legs_as_a_route_planned_at_once(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_two_doorways, slow_world());
    if (draw_chance(scene, 0.5)) {
        set_open(stage, add_door(stage, 0, false), false);
        catch_up(stage);
    }
    wend_stop stops[5];
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i] = stop_at(scene, (i % 2 == 0 ? -1 : 1) * draw(scene, 2, 10), 0, draw(scene, -6, 2));
    }
    const wend_route_def def = route_def(scene, (wend_route_mode)draw(scene, 0, 3), stops, COUNT_OF(stops));
    const wend_route routes[] = {make_route_from(scene, &def), make_deferred(scene, def)};
    assert_true(route_info(scene, routes[1]).pending);
    play(stage, 3);
    const wend_route_info at_once = route_info(scene, routes[0]);
    const wend_route_info deferred = route_info(scene, routes[1]);
    assert_false(deferred.pending || deferred.no_path || deferred.barred);
    assert_int_equal(deferred.waypoint_count, at_once.waypoint_count);
    assert_memory_equal(deferred.waypoints, at_once.waypoints, at_once.waypoint_count * sizeof(wend_vec3));
}

static void its_npcs_wait_and_then_walk_it(Scene* scene) {
    wend_world_def slowest = wend_world_def_default();
    slowest.work_budget = 20;
    Stage* stage = stage_start_with(scene, add_one_doorway, slowest);
    const wend_stop stops[] = {stop_at(scene, -5, 0, -5), stop_at(scene, 5, 0, -5), stop_at(scene, -5, 0, 5)};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.lane_count = draw_chance(scene, 0.5) ? 1 : 3;
    const wend_route route = make_deferred(scene, def);
    wend_entity_def walker = npc_def(scene, route, draw_mover(scene), 5);
    walker.start_stop = 2; // the span from there is planned last
    const wend_entity npc = enter_with(stage, walker);
    const wend_vec3 start = place_of(stage, npc);
    stage_step(stage, FRAME);
    const Snapshot snapshot = take_snapshot(scene);
    restore(scene, snapshot);
    free(snapshot.bytes);
    assert_true(route_info(scene, route).pending);
    while (route_info(scene, route).pending) {
        assert_at(place_of(stage, npc), start, ROUNDING);
        assert_true(seconds_now(scene) < 30);
        stage_step(stage, FRAME);
    }
    play(stage, 12);
    assert_memory_equal(record_of(stage, npc)->arrivals, "2012", 4);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED) + heard(stage, npc, WEND_EVENT_REROUTED), 0);
}

static void a_route_without_a_path_says_so_until_a_way_opens(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    const wend_stop stops[] = {stop_at(scene, -5, 0, 0), stop_at(scene, 6, TERRACE_HEIGHT, 0)};
    const wend_route route = make_deferred(scene, route_def(scene, WEND_ROUTE_ONCE, stops, 2));
    const wend_entity npc = enter_on(stage, route, FAST_PATH, 4);
    assert_false(route_info(scene, route).no_path);
    play_until(stage, npc, WEND_EVENT_BLOCKED, 1);
    assert_true(route_info(scene, route).no_path && !route_info(scene, route).pending);

    make_link(stage, link_def(scene, WEND_LINK_LADDER, xyz(1.3, 0, 0), xyz(2.7, TERRACE_HEIGHT, 0), true));
    play_until(stage, npc, WEND_EVENT_FINISHED, 10);
    assert_false(route_info(scene, route).no_path);
}

static void a_schedule_is_deferred_too(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const wend_slot slots[] = {place_at(scene, 0.05, 6, 0, -5), place_at(scene, 12, -6, 0, -5)};
    wend_schedule schedule;
    assert_ok(create_deferred_schedule(scene, slots, 2, &schedule));
    const wend_entity npc = enter_with(stage, resident_def(scene, schedule, FAST_PATH, 4));
    assert_true(slot_info(scene, schedule, 0).pending);
    play(stage, 9);
    assert_at(place_of(stage, npc), xyz(6, 0, -5), 0.01);
    assert_int_equal(world_info(stage).fast_count, 1);
    assert_false(slot_info(scene, schedule, 0).pending || slot_info(scene, schedule, 0).no_path);
    assert_near(slot_info(scene, schedule, 0).transfer, slot_info(scene, make_schedule(scene, slots, 2), 1).transfer,
                1e-3);
}

static void a_schedule_names_the_slot_that_has_no_path(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    make_link(stage, link_def(scene, WEND_LINK_DROP, xyz(2.7, TERRACE_HEIGHT, 0), xyz(1.3, 0, 0), false));
    const wend_slot slots[] = {place_at(scene, 6, -6, 0, 0), place_at(scene, 12, 6, TERRACE_HEIGHT, 0)};
    wend_schedule schedule;
    assert_ok(create_deferred_schedule(scene, slots, 2, &schedule));
    catch_up(stage);
    assert_false(slot_info(scene, schedule, 0).no_path);
    assert_true(slot_info(scene, schedule, 1).no_path);
}

// The first deferred schedule also gives the world its index.
static void a_call_that_runs_out_of_memory_leaves_no_trace(Scene* scene) {
    stage_start(scene, add_one_doorway);
    const wend_slot slots[] = {place_at(scene, 6, 6, 0, -5), place_at(scene, 12, -6, 0, -5)};
    const uint64_t hash = wend_world_get_hash(scene->world);
    wend_status status = WEND_ERROR_MEMORY;
    size_t failing = 1;
    for (wend_schedule schedule; status == WEND_ERROR_MEMORY; failing++) {
        assert_true(wend_world_get_hash(scene->world) == hash);
        scene_restart(scene, wend_world_def_default());
        scene->ledger.fail_at = scene->ledger.calls + failing;
        status = create_deferred_schedule(scene, slots, 2, &schedule);
        scene->ledger.fail_at = 0;
    }
    assert_ok(status);
    assert_true(failing > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(it_gets_the_same_legs_as_a_route_planned_at_once, 8),
        trial_test(its_npcs_wait_and_then_walk_it, 6),
        trial_test(a_route_without_a_path_says_so_until_a_way_opens, 2),
        trial_test(a_schedule_is_deferred_too, 2),
        trial_test(a_schedule_names_the_slot_that_has_no_path, 2),
        trial_test(a_call_that_runs_out_of_memory_leaves_no_trace, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
