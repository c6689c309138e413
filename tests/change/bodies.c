// Changes in a world with two bodies, and with bodies other than a person's.
#include "support/play.h"

#define WEST xyz(-8, 0, 0)
#define EAST xyz(8, 0, 0)

static void each_body_takes_the_gap_that_fits_it(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_navgrid_def bake = wend_navgrid_def_default();
    bake.body = (wend_body){.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F};
    wend_navgrid* ogres = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &bake, &ogres, &last_error));
    const wend_entity person = enter_patroller(stage, WEST, EAST, FAST_PATH, 4);
    // One crate comes before the second navgrid, and one after. They leave 1.2 m in the middle and 4 m at the side.
    drop_crate(stage, xyz(0, 0, -4.6), xyz(1, 3, 8));
    assert_null(wend_world_get_navgrid(scene->world, ogres));
    assert_ok(wend_world_add_navgrid(scene->world, ogres, &last_error));
    const wend_stop stops[] = {stop_at(scene, -8, 0, 3), stop_at(scene, 8, 0, 3)};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.navgrid = ogres;
    const wend_entity ogre = enter_on(stage, make_route_from(scene, &def), FAST_PATH, 4);
    play(stage, 0.5);
    drop_crate(stage, xyz(0, 0, 2.05), xyz(1, 3, 2.9));
    play(stage, 11);
    assert_memory_equal(record_of(stage, person)->arrivals, "010", 3);
    assert_memory_equal(record_of(stage, ogre)->arrivals, "010", 3);
    assert_near(record_of(stage, person)->trail.max.z, 0, 0.3);
    assert_between(record_of(stage, ogre)->trail.max.z, 4.49, 7);
    scene_restart(scene, wend_world_def_default());
    wend_navgrid_destroy(ogres);
}

// An NPC takes the body of its route, or of the route that it had when a pursuit began.
static void an_npc_that_gets_a_larger_body_is_moved_from_the_wall(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    wend_navgrid_def bake = wend_navgrid_def_default();
    bake.body = (wend_body){.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F};
    wend_navgrid* ogres = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &bake, &ogres, &last_error));
    assert_ok(wend_world_add_navgrid(scene->world, ogres, &last_error));
    const wend_stop stops[] = {stop_at(scene, -0.6, 0, -4), stop_at(scene, -6, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 1);
    const wend_route route = make_route_from(scene, &def);
    const wend_entity walker = enter_on(stage, route, draw_mover(scene), 3);
    const wend_entity chaser = enter_on(stage, route, draw_mover(scene), 3);
    chase(stage, chaser, enter_at(stage, xyz(-0.6, 0, -3.5), 0, 0));
    def.stops = &stops[1];
    def.navgrid = ogres;
    assert_ok(wend_route_update(scene->world, route, &def, &last_error));
    assert_ok(wend_entity_return(scene->world, chaser, &last_error));
    stage_notice_props(stage);
    play(stage, 4);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(heard(stage, i == 0 ? walker : chaser, WEND_EVENT_DISPLACED), 1);
        assert_at(position_of(scene, i == 0 ? walker : chaser), stops[1].position, 0.1);
    }
    scene_restart(scene, wend_world_def_default());
    wend_navgrid_destroy(ogres);
}

static void any_body_is_put_aside_and_goes_round(Scene* scene) {
    scene_draw_body(scene);
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, draw_mover(scene), 4);
    play(stage, 2);
    Prop* door = add_door(stage, draw(scene, -0.5, 0.5), false);
    set_open(stage, door, false);
    play(stage, 0.1);
    drop_prop(stage, (Prop){.foot = place_of(stage, npc), .size = {1.5F, 2, 1.5F}, .yaw = draw(scene, 0, 90)});
    play(stage, 14);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 2);
    assert_memory_equal(record_of(stage, npc)->arrivals, "010", 3);
}

static void a_world_without_a_navgrid_still_has_doors(Scene* scene) {
    add_one_doorway(scene);
    scene_build(scene);
    scene_restart(scene, wend_world_def_default());
    Prop door = {.size = {0.1F, 2.5F, (float)DOORWAY}, .solid = true};
    assert_ok(prop_make_door(scene, &door));
    const wend_stop stops[] = {stop_at(scene, -3, 0, 0), stop_at(scene, 3, 0, 0)};
    const wend_entity walker = spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, 2), WEND_WAYPOINTS, 3);
    run(scene, 3, NULL);
    assert_near(in_scene(scene, position_of(scene, walker)).x, -0.35, 0.02);
    assert_ok(prop_set_open(scene, &door, true));
    run(scene, 3, NULL);
    assert_at(position_of(scene, walker), stops[1].position, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(each_body_takes_the_gap_that_fits_it, 3),
        trial_test(an_npc_that_gets_a_larger_body_is_moved_from_the_wall, 4),
        trial_test(any_body_is_put_aside_and_goes_round, 6),
        trial_test(a_world_without_a_navgrid_still_has_doors, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
