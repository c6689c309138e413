// Links: jumps, drops, ladders and teleports, in paths, routes and chases.
#include "support/play.h"

#include <stdlib.h>

// The stops, and the ends of a link between them, at the terrace.
#define BELOW xyz(-4, 0, 0)
#define FOOT xyz(1, 0, 0)
#define RIM xyz(3, TERRACE_HEIGHT, 0)
#define ABOVE xyz(8, TERRACE_HEIGHT, 0)

// The same at the ditch.
#define WEST xyz(-7, 0, 0)
#define WEST_RIM xyz(-2.2, 0, 0)
#define EAST_RIM xyz(2.2, 0, 0)
#define EAST xyz(7, 0, 0)

// The fixed poses go through the four kinds.
static wend_link_kind kind_of(const Scene* scene) {
    return (wend_link_kind)(scene->seed % 4);
}

static uint32_t count_links(const wend_path* path, wend_link link) {
    uint32_t count = 0;
    for (uint32_t i = 0; path->links != NULL && i < path->waypoint_count; i++) {
        count += path->links[i].id == link.id;
    }
    return count;
}

static void a_path_takes_a_link_only_the_way_that_it_goes(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    wend_link_def def = link_def(scene, kind_of(scene), RIM, FOOT, false);
    const wend_link down = make_link(stage, def);
    wend_path path = live_path(stage, ABOVE, BELOW, NO_FILTER);
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_true(count_links(&path, down) > 0);
    assert_int_equal(path.links[0].id, 0);
    assert_int_equal(live_path(stage, BELOW, ABOVE, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    assert_null(live_path(stage, BELOW, FOOT, NO_FILTER).links);

    assert_ok(wend_link_destroy(scene->world, down, &last_error));
    assert_int_equal(live_path(stage, ABOVE, BELOW, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    def.both_ways = true;
    const wend_link both = make_link(stage, def);
    path = live_path(stage, BELOW, ABOVE, NO_FILTER);
    assert_true(count_links(&path, both) > 0);
    wend_link listed;
    assert_int_equal(wend_world_list_links(scene->world, &listed, 1), 1);
    assert_int_equal(listed.id, both.id);
}

static void a_route_crosses_on_time_with_an_event_at_each_end(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    wend_link_def def = link_def(scene, kind_of(scene), FOOT, RIM, true);
    def.duration = 1.5F;
    def.value = 42;
    const wend_link link = make_link(stage, def);
    const wend_entity npc = enter_patroller(stage, BELOW, ABOVE, FAST_PATH, 2.5);
    for (int way = 0; way < 2; way++) {
        const double start = way * 5.5;
        play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 5);
        const wend_event entered = last_heard(stage, npc, WEND_EVENT_LINK_ENTERED);
        assert_time(&entered, start + 2, 0.01);
        assert_true(entered.link.id == link.id && entered.value == 42);
        play(stage, 0.7);
        const wend_entity_state state = state_of(scene, npc);
        assert_true(state.activity == WEND_ACTIVITY_CROSSING && state.link.id == link.id);
        if (def.kind == WEND_LINK_TELEPORT) {
            assert_at(place_of(stage, npc), way == 0 ? FOOT : RIM, 0.02);
        }
        play_until(stage, npc, WEND_EVENT_LINK_LEFT, 1);
        const wend_event left = last_heard(stage, npc, WEND_EVENT_LINK_LEFT);
        assert_near(wend_ticks_to_seconds(left.time - entered.time), 1.5, 1e-5);
        assert_true(left.link.id == link.id && left.value == 42);
        assert_at(place_of(stage, npc), way == 0 ? RIM : FOOT, 0.06);
        assert_int_equal(state_of(scene, npc).link.id, 0);
    }
    assert_int_equal(world_info(stage).fast_count, 1);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
}

static void frames_and_skips_make_no_difference(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    make_link(stage, link_def(scene, kind_of(scene), FOOT, RIM, true));
    wend_entity_def def = npc_def(scene, make_line(stage, WEND_ROUTE_LOOP, BELOW, ABOVE), FAST_PATH, 0);
    def.events = WEND_ALL_EVENTS;
    wend_entity npcs[6];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        def.speed = (float)draw(scene, 1, 5);
        npcs[i] = enter_with(stage, def);
    }
    stage_step(stage, 0);
    const Snapshot start = take_snapshot(scene);
    Scene strider = twin_of(scene, wend_world_def_default());
    Scene skipper = twin_of(scene, wend_world_def_default());
    restore(&strider, start);
    restore(&skipper, start);
    free(start.bytes);
    static EventLog framed;
    static EventLog strode;
    framed.count = strode.count = 0;
    for (int round = 0; round < 6; round++) {
        run(scene, 17, &framed);
        step(&strider, 17, &strode);
        skip_ahead(&skipper, 17);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            assert_at(position_of(&strider, npcs[i]), position_of(scene, npcs[i]), 0.001);
            assert_at(position_of(&skipper, npcs[i]), position_of(scene, npcs[i]), 0.001);
        }
    }
    assert_true(count_events(&framed, WEND_EVENT_LINK_LEFT) > 20);
    assert_same_events(&framed, &strode);
    wend_world_destroy(strider.world);
    wend_world_destroy(skipper.world);
}

static void a_walker_and_a_chaser_cross_too(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    make_link(stage, link_def(scene, kind_of(scene), FOOT, RIM, true));
    const wend_entity walker = enter_patroller(stage, BELOW, ABOVE, WEND_WAYPOINTS, 3);
    const wend_entity chaser = enter_at(stage, BELOW, draw_mover(scene), 3);
    const wend_entity quarry = enter_at(stage, ABOVE, 0, 0);
    for (int frame = 0; frame < 1200; frame++) {
        chase(stage, chaser, quarry);
        stage_step(stage, FRAME);
    }
    assert_memory_equal(record_of(stage, walker)->arrivals, "010", 3);
    assert_true(heard(stage, walker, WEND_EVENT_LINK_LEFT) >= 2);
    assert_int_equal(heard(stage, chaser, WEND_EVENT_REACHED), 1);
    assert_int_equal(heard(stage, chaser, WEND_EVENT_LINK_ENTERED), 1);
    assert_int_equal(heard(stage, chaser, WEND_EVENT_LINK_LEFT), 1);
}

static void a_jump_is_as_high_as_it_was_told(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    wend_link_def def = link_def(scene, WEND_LINK_JUMP, WEST_RIM, EAST_RIM, false);
    def.height = (float)draw(scene, 0.5, 3);
    const wend_link link = make_link(stage, def);
    const wend_entity npc = enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST), FAST_PATH, 3);
    play_until(stage, npc, WEND_EVENT_FINISHED, 7);
    // The height is rounded up to an eighth of a metre.
    assert_between(record_of(stage, npc)->trail.max.y, def.height - 0.05, def.height + 0.13);
    assert_near(record_of(stage, npc)->trail.min.y, 0, 0.05);
    assert_ok(wend_link_get_def(scene->world, link, &def, &last_error));
    assert_between(def.cost, 4.39, 10);
    const wend_ticks took =
        last_heard(stage, npc, WEND_EVENT_LINK_LEFT).time - last_heard(stage, npc, WEND_EVENT_LINK_ENTERED).time;
    assert_near(wend_ticks_to_seconds(took), def.duration, 1e-5);
    assert_between(def.duration, 0.3, 3);
}

static void the_way_of_a_link_is_clear_and_is_the_one_taken(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    const wend_link_kind kind = (wend_link_kind)(scene->seed % WEND_LINK_TELEPORT);
    const wend_link link = make_link(stage, link_def(scene, kind, RIM, FOOT, false));
    wend_vec3 way[64] = {0};
    const uint32_t count = wend_link_get_way(scene->world, link, NULL, way, 1);
    assert_in_range(count, 3, COUNT_OF(way));
    assert_at(way[1], xyz(0, 0, 0), 0);
    assert_int_equal(wend_link_get_way(scene->world, link, scene->navgrid, way, COUNT_OF(way)), count);
    assert_at(in_scene(scene, way[0]), RIM, 0.02);
    assert_at(in_scene(scene, way[count - 1]), FOOT, 0.02);
    for (uint32_t i = 0; i < count; i++) {
        assert_clear(scene, way[i]);
    }
    const wend_entity npc = enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, ABOVE, BELOW), FAST_PATH, 4);
    play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 2);
    while (heard(stage, npc, WEND_EVENT_LINK_LEFT) == 0) {
        const wend_vec3 feet = position_of(scene, npc);
        double detour = INFINITY;
        for (uint32_t i = 1; i < count; i++) {
            detour = fmin(detour, distance(way[i - 1], feet) + distance(feet, way[i]) - distance(way[i - 1], way[i]));
        }
        assert_near(detour, 0, 0.001);
        stage_step(stage, FRAME);
    }
    drop_crate(stage, xyz(0, 0, 0), xyz(4, 4, 6));
    catch_up(stage);
    assert_int_equal(wend_link_get_way(scene->world, link, NULL, NULL, 0), 0);
    assert_int_equal(wend_link_get_way(scene->world, (wend_link){0}, NULL, way, COUNT_OF(way)), 0);
    assert_int_equal(wend_link_get_way(NULL, link, NULL, way, COUNT_OF(way)), 0);
}

static void a_route_takes_a_new_link_only_if_it_is_worth_it(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace_with_stairs);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, BELOW, ABOVE);
    const double by_stairs = route_info(scene, route).length;
    const wend_entity npc = enter_on(stage, route, FAST_PATH, 4);
    wend_link_def def = link_def(scene, WEND_LINK_LADDER, FOOT, RIM, true);
    def.cost = 30;
    make_link(stage, def);
    play(stage, 10);
    assert_null(route_info(scene, route).links);
    def.cost = 2;
    def.area_kind = 3;
    const wend_link cheap = make_link(stage, def);
    play_until(stage, npc, WEND_EVENT_LINK_LEFT, 15);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_LINK_LEFT).link.id, cheap.id);
    assert_non_null(route_info(scene, route).links);
    good_live_path(stage, BELOW, ABOVE, make_ban(stage, 3));
    good_live_path(stage, BELOW, ABOVE, make_toll(stage, 3, 20));

    assert_ok(wend_link_destroy(scene->world, cheap, &last_error));
    stage_forget(stage);
    play(stage, 12);
    assert_near(route_info(scene, route).length, by_stairs, 0.01);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 0);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 2);
}

// Returns an NPC that is half way across the ditch.
static wend_entity enter_jumper(Stage* stage, wend_link* link) {
    wend_link_def def = link_def(stage->scene, WEND_LINK_JUMP, WEST_RIM, EAST_RIM, true);
    def.duration = 1;
    def.height = 1;
    *link = make_link(stage, def);
    const wend_flags flags = draw_mover(stage->scene);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, flags, 4);
    play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 2);
    play(stage, 0.4);
    return npc;
}

// On open ground one region may hold the start, the goal and both ends of the link, or any of them.
static void a_cheap_link_is_taken_wherever_the_goal_is(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 foot = xyz(draw(scene, -8, 0), 0, draw(scene, -4, 4));
    const wend_vec3 landing = xyz(foot.x + 6, 0, foot.z);
    wend_link_def def = link_def(scene, WEND_LINK_TELEPORT, foot, landing, draw_chance(scene, 0.5));
    def.cost = 1;
    const wend_link link = make_link(stage, def);
    for (int i = 0; i < 200; i++) {
        const wend_vec3 from = xyz(foot.x + draw(scene, -3, 3), 0, foot.z + draw(scene, -3, 3));
        const wend_vec3 to = xyz(landing.x + draw(scene, -3, 3), 0, landing.z + draw(scene, -3, 3));
        const double by_link = distance_in_plan(from, foot) + def.cost + distance_in_plan(landing, to);
        const double on_foot = distance_in_plan(from, to);
        const wend_path path = live_path(stage, from, to, NO_FILTER);
        assert_int_equal(path.status, WEND_PATH_OK);
        if (fabs(by_link - on_foot) > 0.05 * on_foot) {
            assert_int_equal(count_links(&path, link) > 0, by_link < on_foot);
        }
    }
}

static void a_link_is_finished_before_a_new_order(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    wend_link link;
    const wend_entity npc = enter_jumper(stage, &link);
    if (draw_chance(scene, 0.5)) {
        send_to(scene, npc, at(scene, -5, 0, 3));
    } else {
        chase(stage, npc, enter_at(stage, xyz(-5, 0, 3), 0, 0));
    }
    assert_near(play_until(stage, npc, WEND_EVENT_LINK_LEFT, 1), 0.6, 0.04);
    assert_at(place_of(stage, npc), EAST_RIM, 0.1);
    play(stage, 4);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_LEFT), 2);
    assert_at(place_of(stage, npc), xyz(-5, 0, 3), 1.01);
}

static void whatever_happens_in_the_air_an_npc_lands_and_goes_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    wend_link link;
    const wend_entity npc = enter_jumper(stage, &link);
    Prop* crate = NULL;
    switch (random_below(&scene->seed, 3)) {
    case 0:
        push(stage, npc, xyz(0, 0, 2));
        break;
    case 1:
        crate = drop_crate(stage, xyz(1, -DITCH_DEPTH, 0), xyz(0.6, 6, 3));
        break;
    default:
        assert_ok(wend_link_destroy(scene->world, link, &last_error));
    }
    play(stage, 2);
    assert_true(state_of(scene, npc).grounded);
    if (crate != NULL) {
        take_away(stage, crate);
    }
    play(stage, 8);
    assert_memory_equal(record_of(stage, npc)->arrivals, "01", 2);
}

static void a_crate_in_its_way_closes_a_link_until_it_goes(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    make_link(stage, link_def(scene, WEND_LINK_JUMP, WEST_RIM, EAST_RIM, true));
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 4);
    play(stage, draw(scene, 0, 1));
    Prop* crate = draw_chance(scene, 0.5) ? drop_crate(stage, xyz(0, -DITCH_DEPTH, 0), xyz(0.4, 40, 4))
                                          : drop_crate(stage, xyz(3.5, 0, 0), xyz(4, 2, 4));
    play(stage, 4);
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 0);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    take_away(stage, crate);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 6);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_LEFT), 1);
}

static void nobody_jumps_through_a_shut_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    set_open(stage, door, false);
    wend_link_def def = link_def(scene, WEND_LINK_JUMP, WEST_RIM, EAST_RIM, true);
    def.cost = 1;
    def.height = 0.3F;
    make_link(stage, def);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 4);
    play(stage, 4);
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), 0);
    assert_int_equal(state_of(scene, npc).door.id, door->door.id);
    set_open(stage, door, true);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 4);
}

static void an_npc_that_is_put_past_a_one_way_link_goes_on_to_its_stop(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    drop_crate(stage, xyz(0, 0, 0), xyz(1, 3, 60));
    make_link(stage, link_def(scene, WEND_LINK_TELEPORT, xyz(-2, 0, 0), xyz(2, 0, 0), false));
    catch_up(stage);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-8, 0, 0), xyz(8, 0, 0));
    const wend_entity npc = enter_on(stage, route, draw_mover(scene), 3);
    play(stage, 0.5);
    assert_ok(wend_entity_teleport(scene->world, npc, at(scene, 5, 0, 3), &last_error));
    stage_allow_jumps(stage);
    play_until(stage, npc, WEND_EVENT_FINISHED, 3);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

// The tops of four walls make a ring, every part of which has one way in and one way on.
static void add_ramparts(Scene* scene) {
    add_floor(scene, 40, 16);
    const double outer = 8;
    const double inner = 6.8;
    for (int side = -1; side <= 1; side += 2) {
        const double low = fmin(side * inner, side * outer);
        const double high = fmax(side * inner, side * outer);
        add_block(scene, xyz(low, 0, -outer), xyz(high, 3, outer));
        add_block(scene, xyz(-outer, 0, low), xyz(outer, 3, high));
    }
}

static void a_search_ends_though_a_link_leads_onto_a_ring(Scene* scene) {
    Stage* stage = stage_start(scene, add_ramparts);
    const wend_link link = make_link(stage, link_def(scene, WEND_LINK_TELEPORT, xyz(-35, 0, 0), xyz(7.4, 3, 0), false));
    const wend_path path = good_live_path(stage, xyz(-36, 0, 0), xyz(20, 0, 0), NO_FILTER);
    assert_int_equal(count_links(&path, link), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_path_takes_a_link_only_the_way_that_it_goes),
        scene_test(a_route_crosses_on_time_with_an_event_at_each_end),
        scene_test(frames_and_skips_make_no_difference),
        scene_test(a_walker_and_a_chaser_cross_too),
        trial_test(a_jump_is_as_high_as_it_was_told, 3),
        scene_test(the_way_of_a_link_is_clear_and_is_the_one_taken),
        trial_test(a_route_takes_a_new_link_only_if_it_is_worth_it, 3),
        trial_test(a_cheap_link_is_taken_wherever_the_goal_is, 12),
        trial_test(a_link_is_finished_before_a_new_order, 6),
        trial_test(whatever_happens_in_the_air_an_npc_lands_and_goes_on, 9),
        trial_test(a_crate_in_its_way_closes_a_link_until_it_goes, 4),
        trial_test(nobody_jumps_through_a_shut_door, 3),
        trial_test(an_npc_that_is_put_past_a_one_way_link_goes_on_to_its_stop, 3),
        scene_test(a_search_ends_though_a_link_leads_onto_a_ring),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
