// Obstacles, and case W2: a crate dropped on a shared route, and later removed.
#include "support/play.h"

#define WEST xyz(-8, 0, 0)
#define EAST xyz(8, 0, 0)
#define CRATE xyz(2, 1.2, 2)

static wend_world_def draw_world(Scene* scene) {
    return draw_chance(scene, 0.5) ? slow_world() : wend_world_def_default();
}

static double widest_swerve(Stage* stage, wend_entity npc) {
    const wend_bounds trail = record_of(stage, npc)->trail;
    return fmaxf(-trail.min.z, trail.max.z);
}

static void the_top_of_a_crate_is_counted_among_the_parts(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    drop_prop(stage, (Prop){.foot = xyz(0, 0, 0), .size = CRATE});
    assert_ok(wend_world_catch_up(scene->world, &last_error));
    const wend_navgrid* navgrid = wend_world_get_navgrid(scene->world, NULL);
    wend_place top;
    assert_true(wend_navgrid_ground(navgrid, at(scene, 0, 1.2, 0), 0.1F, &top));
    assert_in_range(top.part, 1, wend_navgrid_get_info(navgrid).part_count - 1);
}

static void w2_everyone_detours_and_then_reverts(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, WEST, EAST);
    wend_entity_def def = npc_def(scene, route, FAST_PATH, 4);
    wend_entity npcs[10];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        def.start_distance = 3.2 * i;
        def.flags = i == 0 ? WEND_WAYPOINTS : FAST_PATH;
        npcs[i] = enter_with(stage, def);
    }
    play(stage, draw(scene, 0, 1));
    const uint64_t routes = world_info(stage).routes_version;
    Prop* crate =
        drop_prop(stage, (Prop){.foot = xyz(draw(scene, -3, 3), 0, 0), .size = CRATE, .yaw = draw(scene, 0, 90)});
    stage_forget(stage);
    play(stage, 10);
    assert_true(world_info(stage).routes_version != routes);
    assert_between(route_info(scene, route).length, 32.2, 34);
    assert_int_equal(world_info(stage).fast_count, COUNT_OF(npcs) - 1);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_between(widest_swerve(stage, npcs[i]), 1.29, 2.2);
        assert_in_range(heard(stage, npcs[i], WEND_EVENT_ARRIVED), 2, 3);
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_BLOCKED), 0);
    }

    take_away(stage, crate);
    play(stage, 5);
    stage_forget(stage);
    play(stage, 8);
    assert_near(route_info(scene, route).length, 32, 0.01);
    assert_int_equal(world_info(stage).fast_count, COUNT_OF(npcs) - 1);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_near(widest_swerve(stage, npcs[i]), 0, 0.02);
        assert_in_range(heard(stage, npcs[i], WEND_EVENT_ARRIVED), 1, 3);
    }
}

// The crate leaves the first stop its proof, but often outside the new regions, and the way from it turns at once.
static void a_stop_beside_a_crate_is_left_by_a_proven_way(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, WEST, EAST);
    for (uint32_t i = 0; i < 25; i++) {
        const wend_vec3 foot =
            plus(WEST, xyz(0.5 + scene->body.radius + draw(scene, 0.02, 0.1), 0, draw(scene, -0.4, 0.4)));
        Prop* crate = drop_crate(stage, foot, xyz(1, 1, 1));
        catch_up(stage);
        const wend_route_info info = route_info(scene, route);
        uint32_t fault_count = 0;
        assert_ok(wend_audit_polyline(stage->reference.level, &scene->body, info.waypoints, info.waypoint_count, NULL,
                                      0, &fault_count, &last_error));
        assert_int_equal(fault_count, 0);
        take_away(stage, crate);
        catch_up(stage);
    }
}

static void one_that_turns_solid_in_a_crate_is_put_aside(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 2);
    play(stage, 4);
    assert_ok(wend_entity_set_flags(scene->world, npc, WEND_NOCLIP, &last_error));
    drop_crate(stage, xyz(0, 0, 0), xyz(2, 0.6, 2));
    play(stage, 0.5);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 0);
    assert_ok(wend_entity_set_flags(scene->world, npc, FAST_PATH, &last_error));
    stage_notice_props(stage);
    play(stage, 8);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 1);
    assert_near(record_of(stage, npc)->trail.max.x, EAST.x, 0.2);
}

static void nobody_advances_while_the_plan_is_pending(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = 1;
    Stage* stage = stage_start_with(scene, add_field, def);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 20);
    play(stage, 0.2);
    drop_crate(stage, xyz(draw(scene, -2.5, 3), 0, 0), xyz(2, 1.2, 10));
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_PENDING);
    play(stage, 0.5);
    stage_step(stage, 30);
    assert_true(world_info(stage).stale_count + world_info(stage).mending_count > 0);
    assert_string_equal(record_of(stage, npc)->arrivals, "0");
    while (heard(stage, npc, WEND_EVENT_ARRIVED) < 2 && seconds_now(scene) < 33) {
        catch_up(stage);
        stage_step(stage, FRAME);
    }
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
}

static void a_crate_on_an_npc_puts_it_aside(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_field, draw_world(scene));
    const wend_entity npc = enter_patroller(stage, WEST, EAST, draw_mover(scene), 4);
    play(stage, 2);
    const wend_vec3 before = place_of(stage, npc);
    const Prop* crate = drop_crate(stage, plus(before, xyz(draw(scene, -1, 1), 0, draw(scene, -1, 1))), CRATE);
    assert_between(distance(place_of(stage, npc), before), 0.28, 2);
    play_until(stage, npc, WEND_EVENT_DISPLACED, FRAME);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_DISPLACED).obstacle.id, crate->obstacle.id);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 40);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 1);
}

static void a_low_crate_is_stepped_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 4);
    play(stage, draw(scene, 1, 2.2));
    drop_crate(stage, xyz(0, 0, 0), xyz(3, 0.25, 6));
    play(stage, 8);
    assert_near(record_of(stage, npc)->trail.max.y, 0.25, 0.05);
    assert_between(widest_swerve(stage, npc), 0, 3);
    assert_memory_equal(record_of(stage, npc)->arrivals, "010", 3);
}

// A cell 2 m square, and a crate fills it.
static void add_cell(Scene* scene) {
    add_field(scene);
    const wend_vec3 corners[] = {{-1.1F, 0, -1.1F}, {1.1F, 0, -1.1F}, {1.1F, 0, 1.1F}, {-1.1F, 0, 1.1F}};
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        add_wall(scene, corners[i], corners[(i + 1) % COUNT_OF(corners)], 0.2);
    }
}

static void without_room_an_npc_is_trapped_and_not_put_through_a_wall(Scene* scene) {
    Stage* stage = stage_start(scene, add_cell);
    const wend_flags flags = scene->seed % 2 ? FAST_PATH : WEND_WAYPOINTS;
    const wend_entity npc = enter_patroller(stage, xyz(-0.4, 0, 0), xyz(0.4, 0, 0), flags, 1);
    play(stage, 0.3);
    const wend_vec3 before = place_of(stage, npc);
    Prop* crate = drop_crate(stage, xyz(0, 0, 0), xyz(1.9, 2.5, 1.9));
    play(stage, 2);
    assert_int_equal(heard(stage, npc, WEND_EVENT_TRAPPED), 1);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_TRAPPED).obstacle.id, crate->obstacle.id);
    assert_at(place_of(stage, npc), before, 0.002);
    take_away(stage, crate);
    play_until(stage, npc, WEND_EVENT_ARRIVED, 3);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
}

static void a_crate_on_a_stop_holds_nobody_for_good(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 4);
    play(stage, 1);
    // A stop under the small one moves to its side.
    const double side = scene->seed % 2 ? 0.6 : 7;
    Prop* crate = drop_crate(stage, EAST, xyz(side, 1.5, side));
    play(stage, 6);
    assert_string_equal(record_of(stage, npc)->arrivals, side > 1 ? "0" : "01");
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), side > 1);
    take_away(stage, crate);
    play(stage, 12);
    assert_memory_equal(record_of(stage, npc)->arrivals, "0101", 4);
    stage_forget(stage);
    play(stage, 8);
    assert_near(record_of(stage, npc)->trail.max.x, 8, 0.1);
}

static void a_bridge_carries_a_route_until_it_is_removed(Scene* scene) {
    Stage* stage = stage_start(scene, add_ditch);
    assert_int_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_UNREACHABLE);
    const wend_flags flags = scene->seed % 2 ? FAST_PATH : WEND_WAYPOINTS;
    const Prop planks = {.foot = {0, -0.1F, 0}, .size = {4, 0.2F, 2}};
    Prop* bridge = drop_prop(stage, planks);
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, WEST, EAST);
    wend_entity_def def = npc_def(scene, route, flags, 3);
    const wend_entity behind = enter_with(stage, def);
    def.start_distance = 5;
    const wend_entity ahead = enter_with(stage, def);
    play(stage, 1);
    assert_at(place_of(stage, ahead), xyz(0, 0.1, 0), 0.3);

    take_away(stage, bridge);
    play(stage, 1);
    assert_near(place_of(stage, ahead).y, -DITCH_DEPTH, 0.05);
    play_until(stage, ahead, WEND_EVENT_FINISHED, 9);
    assert_int_equal(activity_of(stage, behind), WEND_ACTIVITY_BLOCKED);
    assert_between(place_of(stage, behind).x, -5.1, -1.5);
    assert_near(record_of(stage, behind)->trail.min.y, 0, 0.05);

    drop_prop(stage, planks);
    play_until(stage, behind, WEND_EVENT_FINISHED, 6);
}

static void a_crate_that_moves_every_frame_starves_nobody(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, WEST, EAST);
    const wend_entity npcs[] = {enter_on(stage, route, FAST_PATH, 4), enter_on(stage, route, WEND_WAYPOINTS, 3)};
    Prop* crate = drop_crate(stage, xyz(0, 0, -6), CRATE);
    for (int frame = 0; frame < 240; frame++) {
        move_crate(stage, crate, xyz(0, 0, -6 + frame * 0.05), frame * 0.5);
        stage_step(stage, FRAME);
    }
    stage_forget(stage);
    play(stage, 13);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_true(heard(stage, npcs[i], WEND_EVENT_ARRIVED) >= 2);
    }
    assert_int_equal(world_info(stage).stale_count, 0);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void a_player_meets_a_crate_before_any_rebake(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_field, slow_world());
    const wend_entity player = enter_at(stage, xyz(-2, 0, 0), 0, 0);
    Prop* crate = drop_crate(stage, xyz(0, 0, 0), CRATE);
    set_velocity(stage, player, xyz(60, 0, 0));
    stage_step(stage, 0.1);
    assert_near(place_of(stage, player).x, -1.3, 0.02);

    // It stands on top, and is not carried along.
    set_velocity(stage, player, xyz(0, 0, 0));
    assert_ok(wend_entity_teleport(scene->world, player, at(scene, 0, CRATE.y, 0), &last_error));
    stage_allow_jumps(stage);
    play(stage, 0.3);
    assert_near(place_of(stage, player).y, CRATE.y, 0.01);
    move_crate(stage, crate, xyz(5, 0, 0), 30);
    play(stage, 1);
    assert_at(place_of(stage, player), xyz(0, 0, 0), 0.01);
}

static void obstacles_are_found_listed_and_described(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    Prop* first = drop_crate(stage, WEST, CRATE);
    Prop* second = drop_crate(stage, EAST, CRATE);
    move_crate(stage, second, xyz(3, 0, 2), 20);
    wend_obstacle obstacles[2] = {0};
    assert_int_equal(wend_world_list_obstacles(scene->world, obstacles, 1), 2);
    assert_true(obstacles[0].id == first->obstacle.id && obstacles[1].id == 0);
    assert_int_equal(wend_world_find_obstacle(scene->world, "crate").id, first->obstacle.id);
    assert_int_equal(wend_world_find_obstacle(scene->world, "barrel").id, 0);
    assert_int_equal(wend_world_find_door(scene->world, "crate").id, 0);
    wend_obstacle_info info;
    assert_ok(wend_obstacle_get_info(scene->world, second->obstacle, &info, &last_error));
    assert_string_equal(info.name, "crate");
    assert_at(info.position, at(scene, 3, CRATE.y / 2, 2), ROUNDING);
    assert_at(info.rotation, xyz(0, scene->pose.yaw + 20, 0), 0);
    assert_at(lerp(info.bounds.min, info.bounds.max, 0.5), info.position, 0.01);
    assert_near(info.bounds.max.y - info.bounds.min.y, CRATE.y, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(w2_everyone_detours_and_then_reverts, 4),
        trial_test(a_stop_beside_a_crate_is_left_by_a_proven_way, 4),
        trial_test(one_that_turns_solid_in_a_crate_is_put_aside, 2),
        trial_test(nobody_advances_while_the_plan_is_pending, 4),
        trial_test(a_crate_on_an_npc_puts_it_aside, 8),
        trial_test(a_low_crate_is_stepped_on, 4),
        trial_test(the_top_of_a_crate_is_counted_among_the_parts, 1),
        scene_test(without_room_an_npc_is_trapped_and_not_put_through_a_wall),
        scene_test(a_crate_on_a_stop_holds_nobody_for_good),
        scene_test(a_bridge_carries_a_route_until_it_is_removed),
        trial_test(a_crate_that_moves_every_frame_starves_nobody, 2),
        trial_test(a_player_meets_a_crate_before_any_rebake, 3),
        trial_test(obstacles_are_found_listed_and_described, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
