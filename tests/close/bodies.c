// Solid NPCs, queries on bodies, and the player's own body.
#include "support/play.h"

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

static Stage* start_field(Scene* scene, Layout* layout) {
    wend_world_def def = wend_world_def_default();
    def.index_entities = draw_chance(scene, 0.5);
    return stage_start_with(scene, layout, def);
}

// An NPC at the origin: without a route, paused, or waiting at a stop.
static wend_entity enter_bystander(Stage* stage, uint32_t kind, wend_flags flags) {
    Scene* scene = stage->scene;
    if (kind == 0) {
        return enter_at(stage, xyz(0, 0, 0), flags, 1.4);
    }
    wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 0, 0, 4)};
    stops[0].wait = 100;
    const wend_entity npc = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops, 2), flags, 1.4);
    if (kind == 1) {
        assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    }
    return npc;
}

static void a_player_never_walks_through_a_solid_npc(Scene* scene) {
    Stage* stage = start_field(scene, add_field);
    for (uint32_t kind = 0; kind < 6; kind++) {
        const wend_entity npc = enter_bystander(stage, kind % 3, FAST_PATH | WEND_SOLID | (kind < 3 ? WEND_AVOID : 0));
        const wend_entity player = enter_at(stage, xyz(-3, 0, 0), 0, 0);
        set_velocity(stage, player, xyz(3, 0, 0));
        for (uint32_t i = 0; i < 120; i++) {
            stage_step(stage, FRAME);
            assert_between(gap_between(stage, player, npc), 0.59, 4);
        }
        if (kind >= 3) { // one that avoids steps aside in time
            assert_int_equal(last_heard(stage, player, WEND_EVENT_TOUCHED).other.id, npc.id);
        }
        assert_ok(wend_entity_destroy(scene->world, player, &last_error));
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static void a_player_slides_round_and_has_a_contact(Scene* scene) {
    Stage* stage = start_field(scene, add_field);
    const wend_entity npc = enter_bystander(stage, 2, FAST_PATH | WEND_SOLID);
    const wend_entity player = enter_at(stage, xyz(-2, 0, 0.2), 0, 0);
    set_velocity(stage, player, xyz(3, 0, 0));
    play_until(stage, player, WEND_EVENT_TOUCHED, 1);
    assert_int_equal(wend_entity_get_contact(scene->world, player).id, npc.id);
    play(stage, 1.5);
    assert_int_equal(wend_entity_get_contact(scene->world, player).id, 0);
    assert_int_equal(heard(stage, player, WEND_EVENT_TOUCHED), 1);
    assert_between(place_of(stage, player).x, 2, 4.5);
    assert_between(place_of(stage, player).z, 0.59, 0.7);
    assert_at(position_of(scene, npc), at(scene, 0, 0, 0), 0.002);
}

static void a_solid_npc_nudges_a_player_aside_and_keeps_its_clock(Scene* scene) {
    Stage* stage = start_field(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH | WEND_SOLID, 2);
    const wend_entity player = enter_at(stage, xyz(0, 0, 0), 0, 0);
    for (uint32_t i = 0; i < 300; i++) {
        stage_step(stage, FRAME);
        assert_between(gap_between(stage, player, npc), 0.59, 7);
    }
    assert_at(position_of(scene, npc), at(scene, 4, 0, 0), 0.002);
    assert_between(length(place_of(stage, player)), 0.59, 1.2);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void rays_and_capsules_meet_entities(Scene* scene) {
    Stage* stage = start_field(scene, add_one_doorway);
    const wend_entity shooter = enter_at(stage, xyz(-6, 0, 3), 0, 0);
    const wend_entity ghost = enter_at(stage, xyz(-4, 0, 3), FAST_PATH, 1);
    const wend_entity solid = enter_patroller(stage, xyz(-2, 0, 2), xyz(-2, 0, 6), FAST_PATH | WEND_SOLID, 1);
    play(stage, 1);
    const wend_vec3 from = at(scene, -6, 1, 3);
    const wend_vec3 to = at(scene, 6, 1, 3);
    wend_hit hit;
    wend_entity met;
    assert_true(wend_world_cast_ray(scene->world, from, to, NULL, &hit, &met));
    assert_int_equal(met.id, ghost.id);
    assert_at(hit.point, at(scene, -4.3, 1, 3), 0.002);
    assert_at(hit.normal, toward(scene, -1, 0, 0), 0.01);
    wend_selection filter = {.flags = WEND_SOLID};
    assert_true(wend_world_cast_ray(scene->world, from, to, &filter, &hit, &met));
    assert_int_equal(met.id, solid.id);
    filter.except = solid;
    assert_true(wend_world_cast_ray(scene->world, from, to, &filter, &hit, &met));
    assert_int_equal(met.id, 0);
    assert_at(hit.point, at(scene, -0.15, 1, 3), 0.002);
    assert_false(wend_world_cast_ray(scene->world, at(scene, -7, 1.9, 3), at(scene, -1, 1.9, 3), NULL, NULL, NULL));

    const wend_capsule swing = {at(scene, -6, 1, 3.45), at(scene, -2, 1, 3.45), 0.2F};
    wend_entity found[3];
    filter = (wend_selection){.except = shooter};
    assert_int_equal(wend_world_overlap_capsule(scene->world, swing, &filter, found, 3), 2);
    assert_int_equal(found[0].id, ghost.id);
    assert_int_equal(found[1].id, solid.id);
    assert_int_equal(wend_world_overlap_capsule(scene->world, (wend_capsule){swing.a, swing.b, 0.1F}, NULL, NULL, 0),
                     0);
}

static void sight_has_a_range_a_cone_and_a_line(Scene* scene) {
    Stage* stage = start_field(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const wend_entity guard = enter_at(stage, xyz(-5, 0, 0), FAST_PATH, 1);
    assert_ok(wend_entity_set_facing(scene->world, guard, toward(scene, 1, 0, 0), true, &last_error));
    const wend_entity beyond_door = enter_at(stage, xyz(5, 0, 0), 0, 0);
    const wend_entity behind_wall = enter_at(stage, xyz(2, 0, 4), 0, 0);
    const wend_entity aside = enter_at(stage, xyz(-4, 0, 2), 0, 0);
    const wend_entity behind_crate = enter_at(stage, xyz(-1, 0, -3), 0, 0);
    drop_crate(stage, xyz(-2, 0, -2.25), xyz(0.6, 1.3, 1.5));
    wend_entity seen[4];
    assert_int_equal(wend_entity_find_seen(scene->world, guard, NULL, NULL, seen, 4), 2);
    assert_int_equal(seen[0].id, beyond_door.id);
    assert_int_equal(seen[1].id, behind_crate.id);
    wend_body crouch = scene->body;
    crouch.height = 1;
    assert_ok(wend_entity_set_body(scene->world, behind_crate, &crouch, &last_error));
    assert_false(wend_entity_sees(scene->world, guard, behind_crate, NULL));
    wend_sight_def sight = wend_sight_def_default();
    sight.cone = 130;
    assert_true(wend_entity_sees(scene->world, guard, aside, &sight));
    assert_false(wend_entity_sees(scene->world, guard, behind_wall, &sight));
    sight.range = 9.9F;
    assert_false(wend_entity_sees(scene->world, guard, beyond_door, &sight));
    set_open(stage, door, false);
    assert_false(wend_entity_sees(scene->world, guard, beyond_door, NULL));
}

static void add_low_beam(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(-1, 1.3, -8), xyz(1, 2, 8));
}

static void a_crouch_ends_only_where_there_is_room(Scene* scene) {
    Stage* stage = stage_start(scene, add_low_beam);
    const wend_entity player = enter_at(stage, xyz(-2, 0, 0), 0, 0);
    set_velocity(stage, player, xyz(2, 0, 0));
    play(stage, 1);
    assert_near(place_of(stage, player).x, -1.3, 0.02);
    wend_body crouch = scene->body;
    crouch.height = 1.1F;
    assert_ok(wend_entity_set_body(scene->world, player, &crouch, &last_error));
    play(stage, 0.7);
    assert_refused(wend_entity_set_body(scene->world, player, &scene->body, &last_error), WEND_ERROR_NO_ROOM);
    assert_near(state_of(scene, player).body.height, 1.1, 1e-6);
    play(stage, 0.8);
    assert_ok(wend_entity_set_body(scene->world, player, &scene->body, &last_error));
    play(stage, 0.1);
    assert_near(place_of(stage, player).x, 1.9, 0.03);
}

static void a_jump_can_be_cut_short(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity player = enter_at(stage, xyz(0, 0, 0), 0, 0);
    play(stage, 0.1);
    assert_ok(wend_entity_set_vertical_speed(scene->world, player, 6, &last_error));
    play(stage, 0.2);
    assert_between(place_of(stage, player).y, 0.7, 1.2);
    assert_ok(wend_entity_set_vertical_speed(scene->world, player, -10, &last_error));
    play(stage, 0.15);
    assert_true(state_of(scene, player).grounded);
}

static void the_camera_height_is_smooth_on_stairs(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace_with_stairs);
    const wend_entity player = enter_at(stage, xyz(-4, 0, 6), 0, 0);
    set_velocity(stage, player, xyz(1.5, 0, 0));
    double feet_jump = 0;
    double camera_jump = 0;
    for (uint32_t i = 0; i < 360; i++) {
        const wend_entity_state before = state_of(scene, player);
        stage_step(stage, FRAME);
        const wend_entity_state now = state_of(scene, player);
        feet_jump = fmax(feet_jump, fabsf(now.position.y - before.position.y));
        camera_jump = fmax(camera_jump, fabsf(now.smooth_y - before.smooth_y));
        assert_near(now.smooth_y, now.position.y, scene->body.step);
    }
    assert_between(camera_jump, 0.005, fmin(0.04, feet_jump / 2));
    assert_near(state_of(scene, player).smooth_y, at(scene, 0, TERRACE_HEIGHT, 0).y, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_player_never_walks_through_a_solid_npc, 4),
        trial_test(a_player_slides_round_and_has_a_contact, 4),
        trial_test(a_solid_npc_nudges_a_player_aside_and_keeps_its_clock, 4),
        trial_test(rays_and_capsules_meet_entities, 4),
        trial_test(sight_has_a_range_a_cone_and_a_line, 4),
        trial_test(a_crouch_ends_only_where_there_is_room, 2),
        trial_test(a_jump_can_be_cut_short, 1),
        trial_test(the_camera_height_is_smooth_on_stairs, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
