// Wherever feet are put down, the body is clear, or says that it is trapped.
#include "support/play.h"

static void add_thick_wall(Scene* scene) {
    add_floor(scene, 15, 10);
    add_block(scene, xyz(-4, 0, -10), xyz(4, 4, 8));
}

static void a_crowd_on_a_plugged_route_starts_outside_the_walls(Scene* scene) {
    Stage* stage = stage_start(scene, add_thick_wall);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, xyz(-8, 0, 0), xyz(8, 0, 0));
    drop_crate(stage, xyz(0, 0, 9), xyz(1, 2, 3));
    drop_crate(stage, xyz(-8, 0, 0), xyz(1, 2, 1));
    play(stage, draw(scene, 0, 1));
    for (int i = 0; i < 50; i++) {
        wend_entity_def def = npc_def(scene, route, draw_mover(scene), 1.4);
        def.start_distance = i;
        assert_standing(&stage->reference, position_of(scene, spawn(scene, &def)));
    }
}

static void an_entity_that_is_put_into_a_wall_is_moved_out(Scene* scene) {
    scene_draw_body(scene);
    add_floor(scene, 20, 20);
    add_block(scene, xyz(-3, 0, -6), xyz(3, 12, 6));
    scene_start(scene);
    const wend_flags flags[] = {0, WEND_WAYPOINTS, FAST_PATH};
    for (uint32_t i = 0; i < 2 * COUNT_OF(flags); i++) {
        const double x = draw(scene, 0.5, 3);
        const wend_vec3 inside = at(scene, x, 0, draw(scene, -1, 1));
        const wend_entity entity =
            spawn_free(scene, flags[i / 2], i % 2 == 0 ? inside : at(scene, 10, 0, 0), xyz(0, 0, 0));
        if (i % 2 != 0) {
            assert_ok(wend_entity_teleport(scene->world, entity, inside, &last_error));
        }
        assert_standing(scene, position_of(scene, entity));
        assert_between(in_scene(scene, position_of(scene, entity)).x, 3, 3 + 2 * scene->body.radius);
    }
}

static wend_entity spawn_listener(Scene* scene, wend_flags flags, wend_vec3 feet) {
    wend_entity_def def = npc_def(scene, (wend_route){0}, flags, 1.4);
    def.events = WEND_ALL_EVENTS;
    def.position = feet;
    return spawn(scene, &def);
}

static void it_is_reported_and_a_ghost_is_left_alone(Scene* scene) {
    add_thick_wall(scene);
    scene_start(scene);
    spawn_listener(scene, 0, at(scene, 3.5, 0, 0));
    const wend_entity ghost = spawn_listener(scene, WEND_NOCLIP, at(scene, 3.5, 0, 3));
    EventLog log = {0};
    step(scene, 0.1, &log);
    assert_int_equal(log.count, 1);
    assert_int_equal(log.items[0].kind, WEND_EVENT_DISPLACED);
    assert_at(position_of(scene, ghost), at(scene, 3.5, 0, 3), 1e-3);
    assert_ok(wend_entity_set_flags(scene->world, ghost, 0, &last_error));
    assert_standing(scene, position_of(scene, ghost));
}

static void add_closet(Scene* scene) {
    add_field(scene);
    for (int side = -1; side <= 1; side += 2) {
        add_wall(scene, xyz(side, 0, -1.1), xyz(side, 0, 1.1), 0.2);
        add_wall(scene, xyz(-1.1, 0, side), xyz(1.1, 0, side), 0.2);
    }
}

static void an_entity_that_starts_in_an_obstacle_with_no_way_out_is_trapped(Scene* scene) {
    Stage* stage = stage_start(scene, add_closet);
    Prop* crate = drop_crate(stage, xyz(0, 0, 0), xyz(1.7, 2.5, 1.7));
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), draw_mover(scene), 1.4);
    play(stage, 0.1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_TRAPPED), 1);
    take_away(stage, crate);
    play(stage, 0.5);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_FREE);
}

static void a_skip_along_a_polyline_does_not_end_in_a_wall(Scene* scene) {
    add_thick_wall(scene);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 2);
    def.plan = false;
    const wend_entity npc = spawn_npc(scene, make_route_from(scene, &def), WEND_WAYPOINTS, 1);
    wend_vec3 predicted;
    assert_ok(wend_entity_predict(scene->world, npc, wend_ticks_from_seconds(5), &predicted, &last_error));
    assert_ok(wend_world_skip(scene->world, 5, &last_error));
    assert_standing(scene, position_of(scene, npc));
    assert_at(position_of(scene, npc), predicted, 1e-3);
}

static void a_shut_door_does_not_move_where_a_schedule_starts(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_slot slots[] = {{.hour = 0, .place = stop_at(scene, -8, 0, 0)},
                               {.hour = 6, .place = stop_at(scene, 8, 0, 3)}};
    wend_schedule_def schedule = wend_schedule_def_default();
    schedule.slots = slots;
    schedule.slot_count = 2;
    wend_entity_def def = npc_def(scene, (wend_route){0}, FAST_PATH, 1.4);
    assert_ok(wend_schedule_create(scene->world, &schedule, &def.schedule, &last_error));
    set_open(stage, door, false);
    assert_at(position_of(scene, spawn(scene, &def)), at(scene, 8, 0, 3), 0.01);
}

static void add_slope_by_field(Scene* scene) {
    add_field(scene);
    add_ramp(scene, xyz(0.6, 0, 0), 3, 4, 12);
}

static void a_displaced_npc_is_not_left_on_a_steep_face(Scene* scene) {
    Stage* stage = stage_start(scene, add_slope_by_field);
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), FAST_PATH, 1.4);
    drop_crate(stage, xyz(draw(scene, -1, -0.8), 0, 0), xyz(2, 1, 3));
    assert_standing(&stage->reference, position_of(scene, npc));
}

static void an_npc_steps_down_from_furniture(Scene* scene) {
    const double height = draw(scene, 0.42, 0.9);
    const double half_width = draw(scene, 0.15, 0.6);
    add_floor(scene, 10, 10);
    add_block(scene, xyz(-1.2, 0, -half_width), xyz(1.2, height, half_width));
    scene_start(scene);
    const wend_entity npc =
        spawn_free(scene, draw_mover(scene), at(scene, draw(scene, -0.8, 0.8), height, 0), xyz(0, 0, 0));
    const wend_stop goal = stop_at(scene, 5, 0, 5);
    assert_ok(wend_entity_go_to(scene->world, npc, &goal, &last_error));
    run(scene, 12, NULL);
    assert_at(position_of(scene, npc), goal.position, 0.05);
}

static void an_entity_walks_on_the_smallest_navgrid_that_holds_it(Scene* scene) {
    add_one_doorway(scene);
    scene_start(scene);
    const float radii[] = {1.2F, 0.9F, 0.2F};
    wend_navgrid* navgrids[COUNT_OF(radii)];
    for (uint32_t i = 0; i < COUNT_OF(radii); i++) {
        wend_navgrid_def def = wend_navgrid_def_default();
        def.body.radius = radii[i];
        def.body.height = 3;
        def.body.step = 0.6F;
        assert_ok(wend_navgrid_bake(scene->level, &def, &navgrids[i], &last_error));
        assert_ok(wend_world_add_navgrid(scene->world, navgrids[i], &last_error));
    }
    const struct {
        float radius, height, chosen;
        bool too_large;
    } cases[] = {{0.85F, 2, 0.9F, false},
                 {0.1F, 1, 0.2F, false},
                 {0.25F, 1.8F, 0.3F, false},
                 {0.25F, 2, 0.9F, false},
                 {1.5F, 3, 0.3F, true}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_entity_def def = npc_def(scene, (wend_route){0}, FAST_PATH, 1.4);
        def.body.radius = cases[i].radius;
        def.body.step = cases[i].radius;
        def.body.height = cases[i].height;
        def.position = at(scene, -6, 0, 0);
        const wend_entity npc = spawn(scene, &def);
        const wend_stop goal = stop_at(scene, -4, 0, 0);
        assert_ok(wend_entity_go_to(scene->world, npc, &goal, &last_error));
        assert_near(state_of(scene, npc).body.radius, cases[i].chosen, 0);
        assert_int_equal(state_of(scene, npc).too_large, cases[i].too_large);
    }
    scene_restart(scene, wend_world_def_default());
    for (uint32_t i = 0; i < COUNT_OF(radii); i++) {
        wend_navgrid_destroy(navgrids[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_crowd_on_a_plugged_route_starts_outside_the_walls, 4),
        trial_test(an_entity_that_is_put_into_a_wall_is_moved_out, 8),
        trial_test(it_is_reported_and_a_ghost_is_left_alone, 2),
        trial_test(an_entity_that_starts_in_an_obstacle_with_no_way_out_is_trapped, 3),
        trial_test(a_skip_along_a_polyline_does_not_end_in_a_wall, 3),
        trial_test(a_shut_door_does_not_move_where_a_schedule_starts, 2),
        trial_test(a_displaced_npc_is_not_left_on_a_steep_face, 8),
        trial_test(an_npc_steps_down_from_furniture, 24),
        trial_test(an_entity_walks_on_the_smallest_navgrid_that_holds_it, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
