// Doors, and case W1: a door shuts before a patroller, a chaser and a fleer, and on an NPC in the doorway.
#include "support/play.h"

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

static void assert_waits_at(Stage* stage, wend_entity npc, const Prop* door) {
    const wend_entity_state state = state_of(stage->scene, npc);
    assert_int_equal(state.activity, WEND_ACTIVITY_BLOCKED);
    assert_int_equal(state.door.id, door->door.id);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_BLOCKED).door.id, door->door.id);
    assert_between(place_of(stage, npc).x, -1.2, -0.29);
    assert_near(length(state.velocity), 0, 1e-6);
}

static void w1_a_patroller_waits_where_there_is_no_other_way(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, draw_mover(scene), 2);
    play(stage, draw(scene, 0, 2.6));
    set_open(stage, door, false);
    play(stage, 6);
    assert_waits_at(stage, npc, door);

    set_open(stage, door, true);
    assert_between(play_until(stage, npc, WEND_EVENT_ARRIVED, 5), 3, 3.8);
    assert_int_equal(state_of(scene, npc).door.id, 0);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 6.1);
    assert_string_equal(record_of(stage, npc)->arrivals, "010");
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 0);
}

static void w1_a_patroller_goes_round_and_later_straight_again(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, draw_mover(scene), 3);
    play(stage, draw(scene, 0.3, 1.7));
    set_open(stage, door, false);
    play(stage, 13);
    assert_true(heard(stage, npc, WEND_EVENT_REROUTED) > 0);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_REROUTED).door.id, door->door.id);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    assert_memory_equal(record_of(stage, npc)->arrivals, "010", 3);
    assert_between(record_of(stage, npc)->trail.max.z, FAR_DOORWAY_Z - DOORWAY / 2, FAR_DOORWAY_Z + DOORWAY / 2);

    set_open(stage, door, true);
    play(stage, 0.5);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 7);
    stage_forget(stage);
    assert_near(play_until(stage, npc, WEND_EVENT_ARRIVED, 5), 4, 0.05);
    assert_near(record_of(stage, npc)->trail.max.z, 0, 0.1);
}

static void w1_a_door_or_a_filter_may_ask_for_waiting(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    const bool by_door = scene->seed % 2;
    Prop* door = add_door(stage, 0, by_door);
    const wend_stop stops[] = {stop_at(scene, -6, 0, 0), stop_at(scene, 6, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    const wend_entity hasty = enter_on(stage, make_route_from(scene, &def), FAST_PATH, 3);
    wend_filter_def patience = wend_filter_def_default();
    patience.wait_at_doors = true;
    assert_ok(wend_filter_create(scene->world, &patience, &def.filter, &last_error));
    const wend_entity patient = enter_on(stage, make_route_from(scene, &def), FAST_PATH, 3);
    play(stage, 0.5);
    set_open(stage, door, false);
    play(stage, 7);
    assert_waits_at(stage, patient, door);
    assert_string_equal(record_of(stage, hasty)->arrivals, by_door ? "0" : "01");
}

static void w1_a_chaser_waits_where_there_is_no_other_way(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc = enter_at(stage, WEST, draw_mover(scene), 3);
    chase(stage, npc, enter_at(stage, EAST, 0, 0));
    play(stage, draw(scene, 0, 1.7));
    set_open(stage, door, false);
    play(stage, 4);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 0);
    assert_between(place_of(stage, npc).x, -1.2, -0.29);
    set_open(stage, door, true);
    play_until(stage, npc, WEND_EVENT_REACHED, 3.5);
}

static void w1_a_chaser_goes_round(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc = enter_at(stage, WEST, draw_mover(scene), 3);
    // Near enough to be reached through the door, if doors did not count.
    chase(stage, npc, enter_at(stage, xyz(0.45, 0, 0), 0, 0));
    play(stage, draw(scene, 0.3, 1.5));
    set_open(stage, door, false);
    play_until(stage, npc, WEND_EVENT_REACHED, 6);
    assert_true(place_of(stage, npc).x > 0);
    assert_true(record_of(stage, npc)->trail.max.z > FAR_DOORWAY_Z - DOORWAY / 2);
    assert_true(heard(stage, npc, WEND_EVENT_REROUTED) > 0);
}

// A passage 2 m wide, which leaves a fleer no choice.
static void add_passage(Scene* scene) {
    add_one_doorway(scene);
    add_wall(scene, xyz(-12, 0, -1.15), xyz(0, 0, -1.15), 0.3);
    add_wall(scene, xyz(-12, 0, 1.15), xyz(0, 0, 1.15), 0.3);
}

static void w1_a_fleer_is_cornered_until_the_door_opens(Scene* scene) {
    Stage* stage = stage_start(scene, add_passage);
    Prop* door = add_door(stage, 0, false);
    const wend_entity npc = enter_at(stage, xyz(-4, 0, 0), draw_mover(scene), 3);
    const wend_entity threat = enter_at(stage, WEST, 0, 0);
    flee(stage, npc, threat);
    play(stage, draw(scene, 0, 1));
    set_open(stage, door, false);
    play(stage, 4);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_between(place_of(stage, npc).x, -1.2, -0.29);
    set_open(stage, door, true);
    play_until(stage, npc, WEND_EVENT_REACHED, 5);
    assert_between(gap_between(stage, npc, threat), 9.99, 13);
}

static void w1_whoever_is_in_the_doorway_is_put_aside(Scene* scene) {
    static const wend_flags movers[] = {FAST_PATH, FAST_PATH, WEND_WAYPOINTS, 0};
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    catch_up(stage);
    wend_entity npcs[COUNT_OF(movers)];
    wend_vec3 before[COUNT_OF(movers)];
    for (uint32_t i = 0; i < COUNT_OF(movers); i++) {
        wend_entity_def def = npc_def(scene, make_line(stage, WEND_ROUTE_LOOP, WEST, EAST), movers[i], 2);
        // The first is in the very middle, where neither side is nearer.
        def.start_distance = 6 + (i == 0 ? 0 : draw(scene, -0.25, 0.25));
        npcs[i] = enter_with(stage, def);
        before[i] = place_of(stage, npcs[i]);
    }
    set_open(stage, door, false);
    stage_step(stage, 0);
    for (uint32_t i = 0; i < COUNT_OF(movers); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_DISPLACED), 1);
        assert_int_equal(last_heard(stage, npcs[i], WEND_EVENT_DISPLACED).door.id, door->door.id);
        assert_between(distance(place_of(stage, npcs[i]), before[i]), 0.04, 1.1);
    }
    play(stage, 2);
    set_open(stage, door, true);
    play(stage, 11);
    for (uint32_t i = 0; movers[i] != 0; i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_TRAPPED), 0);
        assert_memory_equal(record_of(stage, npcs[i])->arrivals, "10", 2);
    }
    assert_int_equal(world_info(stage).fast_count, 2);
}

static void a_door_that_flaps_lets_nobody_through_it(Scene* scene) {
    Stage* stage = stage_start(scene, scene->seed % 2 ? add_one_doorway : add_two_doorways);
    Prop* door = add_door(stage, 0, false);
    wend_entity_def def = npc_def(scene, make_line(stage, WEND_ROUTE_LOOP, WEST, EAST), FAST_PATH, 4);
    for (uint32_t i = 0; i < 8; i++) {
        def.start_distance = 3.0 * i;
        def.flags = i % 4 == 3 ? WEND_WAYPOINTS : FAST_PATH;
        enter_with(stage, def);
    }
    for (int i = 0; i < 100; i++) {
        set_open(stage, door, i % 2);
        play(stage, FRAME * (1 + random_below(&scene->seed, 6)));
    }
    stage_forget(stage);
    play(stage, 9);
    for (uint32_t i = 0; i < stage->record_count; i++) {
        assert_true(heard(stage, stage->records[i].entity, WEND_EVENT_ARRIVED) >= 2);
    }
    assert_int_equal(world_info(stage).fast_count, 6);
}

static void paths_follow_a_door_at_once_and_without_a_rebake(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Prop* near = add_door(stage, 0, false);
    Prop* far = add_door(stage, FAR_DOORWAY_Z, false);
    catch_up(stage);
    const wend_world_info before = world_info(stage);
    assert_true(before.rebaked_count > 0);
    assert_near(good_live_path(stage, WEST, EAST, NO_FILTER).length, 12, 0.01);
    set_open(stage, near, false);
    assert_true(world_info(stage).changes_version != before.changes_version);
    assert_between(good_live_path(stage, WEST, EAST, NO_FILTER).length, 14.5, 16);
    set_open(stage, far, false);
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    set_open(stage, near, true);
    assert_near(good_live_path(stage, WEST, EAST, NO_FILTER).length, 12, 0.01);
    assert_int_equal(world_info(stage).stale_count, 0);
    play(stage, 0.5);
    assert_int_equal(world_info(stage).rebaked_count, before.rebaked_count);
    // The navgrid that the world was given is shared, and never changes.
    set_open(stage, near, false);
    assert_near(good_path(scene, at(scene, -6, 0, 0), at(scene, 6, 0, 0)).length, 12, 0.01);
}

static void a_player_collides_with_a_shut_door_alone(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    set_open(stage, door, false);
    const wend_entity player = enter_at(stage, xyz(-3, 0, 0), 0, 0);
    const wend_level* level = wend_world_get_level(scene->world);
    assert_true(wend_level_cast_ray(level, at(scene, -3, 1, 0), at(scene, 3, 1, 0), NULL));
    assert_false(wend_level_cast_ray(scene->level, at(scene, -3, 1, 0), at(scene, 3, 1, 0), NULL));
    set_velocity(stage, player, xyz(50, 0, 0));
    play(stage, 0.5);
    assert_between(place_of(stage, player).x, -0.36, -0.29);
    set_open(stage, door, true);
    assert_false(wend_level_cast_ray(level, at(scene, -3, 1, 0), at(scene, 3, 1, 0), NULL));
    set_velocity(stage, player, xyz(4, 0, 0));
    play(stage, 1);
    assert_between(place_of(stage, player).x, 3.6, 3.75);
}

static void a_shut_door_is_no_ground_for_paths(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    Prop* bridge = &stage->props[0];
    *bridge = (Prop){.foot = {0, -0.2F, 0}, .size = {4, 0.2F, 3}, .solid = true};
    assert_ok(prop_make_door(scene, bridge));
    stage_notice_props(stage);
    catch_up(stage);
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_UNREACHABLE);
}

static void destroying_a_shut_door_frees_those_who_wait(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, true);
    set_open(stage, door, false);
    // A route is planned as if every door were open.
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, WEST, EAST);
    const wend_entity npc = enter_on(stage, route, FAST_PATH, 3);
    play(stage, 3);
    assert_true(route_info(scene, route).barred);
    assert_waits_at(stage, npc, door);
    take_away(stage, door);
    play_until(stage, npc, WEND_EVENT_FINISHED, 3);
    assert_false(route_info(scene, route).barred);
}

static void doors_are_found_listed_and_described(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Prop* near = add_door(stage, 0, false);
    Prop* far = add_door(stage, FAR_DOORWAY_Z, true);
    set_open(stage, far, false);
    wend_door doors[2] = {0};
    assert_int_equal(wend_world_list_doors(scene->world, doors, 1), 2);
    assert_true(doors[0].id == near->door.id && doors[1].id == 0);
    assert_int_equal(wend_world_find_door(scene->world, "door").id, near->door.id);
    assert_int_equal(wend_world_find_door(scene->world, "gate").id, 0);
    assert_int_equal(wend_world_list_obstacles(scene->world, NULL, 0), 0);
    wend_door_info info;
    assert_ok(wend_door_get_info(scene->world, far->door, &info, &last_error));
    assert_string_equal(info.name, "door");
    assert_true(!info.open && info.wait);
    assert_at(lerp(info.bounds.min, info.bounds.max, 0.5), at(scene, 0, 1.25, FAR_DOORWAY_Z), 0.01);
    take_away(stage, near);
    assert_int_equal(wend_world_find_door(scene->world, "door").id, far->door.id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(w1_a_patroller_waits_where_there_is_no_other_way, 6),
        trial_test(w1_a_patroller_goes_round_and_later_straight_again, 6),
        scene_test(w1_a_door_or_a_filter_may_ask_for_waiting),
        trial_test(w1_a_chaser_waits_where_there_is_no_other_way, 4),
        trial_test(w1_a_chaser_goes_round, 4),
        trial_test(w1_a_fleer_is_cornered_until_the_door_opens, 4),
        trial_test(w1_whoever_is_in_the_doorway_is_put_aside, 6),
        scene_test(a_door_that_flaps_lets_nobody_through_it),
        scene_test(paths_follow_a_door_at_once_and_without_a_rebake),
        scene_test(a_player_collides_with_a_shut_door_alone),
        trial_test(a_shut_door_is_no_ground_for_paths, 2),
        trial_test(destroying_a_shut_door_frees_those_who_wait, 2),
        trial_test(doors_are_found_listed_and_described, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
