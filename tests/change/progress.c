// An NPC that has a way gets there, whatever changes elsewhere. One that has none says so, once.
#include "support/play.h"

static void add_long_field(Scene* scene) {
    add_floor(scene, 50, 8);
}

static void moving_crates_do_not_stop_mending(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = 1000; // less than the crates need
    Stage* stage = stage_start_with(scene, add_long_field, def);
    const wend_entity npc = enter_patroller(stage, xyz(-45, 0, 0), xyz(-37, 0, 0), FAST_PATH, 4);
    enum {
        CRATES = 3
    };
    Prop* crates[CRATES];
    for (uint32_t i = 0; i < CRATES; i++) {
        crates[i] = drop_crate(stage, xyz(15.0 * i, 0.01, 0), xyz(1, 1, 1));
    }
    drop_crate(stage, xyz(-37, 0, 0), xyz(1, 1, 1));
    for (int frame = 0; frame < 240; frame++) {
        for (uint32_t i = 0; i < CRATES; i++) {
            assert_ok(prop_move(scene, crates[i], xyz(15.0 * i + sin(frame / 9.0), 0.01, 0), 0));
        }
        stage_step(stage, 1 / 20.0);
    }
    assert_true(world_info(stage).stale_count > 0);
    assert_int_equal(world_info(stage).mending_count, 0);
    assert_in_range(heard(stage, npc, WEND_EVENT_ARRIVED), 5, 7);
}

static void every_lane_gets_round(Stage* stage, wend_filter filter, void (*spoil)(Stage* stage)) {
    Scene* scene = stage->scene;
    const wend_stop stops[] = {stop_at(scene, -6, 0, 0), stop_at(scene, 0, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_PING_PONG, stops, 2);
    def.lane_count = 3;
    def.lane_spacing = 1.5F;
    def.filter = filter;
    wend_entity_def walker = npc_def(scene, make_route_from(scene, &def), FAST_PATH, 3);
    wend_entity npcs[3];
    for (walker.lane = 0; walker.lane < 3; walker.lane++) {
        npcs[walker.lane] = enter_with(stage, walker);
    }
    spoil(stage);
    play(stage, 12);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_BLOCKED), 0);
        assert_in_range(heard(stage, npcs[i], WEND_EVENT_ARRIVED), 5, 8);
    }
}

static void ban_one_lanes_end(Stage* stage) {
    make_area(stage, xyz(-1, 0, draw(stage->scene, 0.4, 1.3)), xyz(2, 0, 3), 1);
}

static void a_lane_merges_where_its_end_is_banned(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    every_lane_gets_round(stage, make_ban(stage, 1), ban_one_lanes_end);
}

// It hovers a little, as a plank does on uneven ground.
static void lay_plank_over_lanes_end(Stage* stage) {
    drop_crate(stage, xyz(0, 0.004, 1.6), xyz(3, draw(stage->scene, 0.1, 0.9), 1.2));
}

static void a_lane_moves_its_end_from_under_a_plank(Scene* scene) {
    every_lane_gets_round(stage_start(scene, add_field), (wend_filter){0}, lay_plank_over_lanes_end);
}

static void add_long_way_round(Scene* scene) {
    add_floor(scene, 30, 8);
    add_wall_with_doorways(scene, xyz(0, 0, -8), xyz(0, 0, 8), (double[]){0, 6}, 2);
    add_wall(scene, xyz(-25, 0, 4), xyz(25, 0, 4), 0.3);
}

static void any_way_round_beats_waiting_at_a_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_long_way_round);
    set_open(stage, add_door(stage, 0, false), false);
    make_area(stage, xyz(-24, 0, 4), xyz(24, 0, 9), 1);
    const wend_filter dry = make_toll(stage, 1, WEND_MAX_COST);
    catch_up(stage);
    const wend_entity npc = enter_at(stage, xyz(-3, 0, 0), FAST_PATH, 20);
    assert_ok(wend_entity_set_filter(scene->world, npc, dry, &last_error));
    const wend_stop goal = stop_at(scene, 3, 0, 0);
    assert_ok(wend_entity_go_to(scene->world, npc, &goal, &last_error));
    play(stage, 7);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    assert_int_equal(heard(stage, npc, WEND_EVENT_FINISHED), 1);
}

static wend_entity enter_wanderer(Stage* stage, wend_vec3 center, double radius) {
    const wend_entity npc = enter_at(stage, center, FAST_PATH, 8);
    wend_wander_def def = wend_wander_def_default();
    def.center = at(stage->scene, center.x, center.y, center.z);
    def.radius = (float)radius;
    def.min_wait = def.max_wait = 0.1F;
    def.seed = (uint64_t)draw(stage->scene, 0, 1e9);
    assert_ok(wend_entity_wander(stage->scene->world, npc, &def, &last_error));
    return npc;
}

static void wanderers_draw_again_when_a_stop_fails(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, draw_chance(scene, 0.5));
    wend_entity npcs[8];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        npcs[i] = enter_wanderer(stage, xyz(-2, 0, 0), 7);
    }
    play(stage, 1);
    set_open(stage, door, false);
    drop_crate(stage, xyz(-7, 0, 3), xyz(7, 3, 7));
    play(stage, 2);
    stage_forget(stage);
    play(stage, 8);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_BLOCKED), 0);
        assert_true(heard(stage, npcs[i], WEND_EVENT_ARRIVED) >= 4);
    }
}

static void a_wanderers_walks_stay_about_its_circle(Scene* scene) {
    add_floor(scene, 30, 30);
    add_wall(scene, xyz(1.5, 0, -20), xyz(1.5, 0, 20), 0.2);
    scene_start(scene);
    const wend_entity npc = spawn_free(scene, FAST_PATH, at(scene, 0, 0, 0), xyz(0, 0, 0));
    wend_wander_def def = wend_wander_def_default();
    def.center = at(scene, 0, 0, 0);
    def.radius = 5;
    def.seed = scene->seed;
    assert_ok(wend_entity_wander(scene->world, npc, &def, &last_error));
    double farthest = 0;
    for (int i = 0; i < 2000; i++) {
        step(scene, 0.25, NULL);
        farthest = fmax(farthest, distance(position_of(scene, npc), def.center));
    }
    assert_between(farthest, 4, 5.01);
}

static void add_rampart(Scene* scene) {
    add_floor(scene, 12, 20);
    add_block(scene, xyz(-1.5, 0, -16), xyz(1.5, 3, 16));
}

static void a_chaser_waits_on_its_own_side_of_a_rampart(Scene* scene) {
    Stage* stage = stage_start(scene, add_rampart);
    const wend_entity target = enter_at(stage, xyz(1, 3, 0), 0, 0);
    const wend_entity npc = enter_at(stage, xyz(-8, 0, draw(scene, -4, 4)), FAST_PATH, 5);
    chase(stage, npc, target);
    for (int i = 0; i < 6; i++) {
        set_velocity(stage, target, xyz(i % 2 == 0 ? -1 : 1, 0, 0));
        play(stage, 2);
    }
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_at(place_of(stage, npc), xyz(-1.9, 0, 0), 0.8);
    assert_true(record_of(stage, npc)->trail.max.x < 0);
}

static void a_target_in_range_and_in_sight_is_reached(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const double height = draw(scene, 0.5, 1.2);
    drop_crate(stage, xyz(0, 0, 0), xyz(2, height, 2));
    const wend_entity target = enter_at(stage, xyz(-0.5, height, 0), FAST_PATH, 0);
    const wend_entity npc = enter_at(stage, xyz(-9, 0, 1), FAST_PATH, 3);
    wend_chase_def def = wend_chase_def_default();
    def.target = target;
    def.distance = 2.5F;
    assert_ok(wend_entity_chase(scene->world, npc, &def, &last_error));
    play(stage, 5);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    assert_near(gap_between(stage, npc, target), 2.5, 0.1);
}

// Sends an NPC from the west as near as it can to a point, and returns where it arrives.
static wend_vec3 go_near(Stage* stage, wend_vec3 point) {
    const wend_entity npc = enter_at(stage, xyz(-8, 0, -5), draw_mover(stage->scene), 5);
    const wend_stop stop = stop_at(stage->scene, point.x, point.y, point.z);
    assert_ok(wend_entity_go_near(stage->scene->world, npc, &stop, &last_error));
    play(stage, 5);
    assert_int_equal(heard(stage, npc, WEND_EVENT_FINISHED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    return place_of(stage, npc);
}

static void an_npc_goes_as_near_as_it_can(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    assert_at(go_near(stage, xyz(5, 0, 4)), xyz(5, 0, 4), 0.05);
    assert_at(go_near(stage, xyz(-5, 30, 4)), xyz(-5, 0, 4), 0.05);
    assert_at(go_near(stage, xyz(-40, 0, 0)), xyz(-11.5, 0, 0), 1.5);
    set_open(stage, add_door(stage, 0, true), false);
    assert_at(go_near(stage, xyz(5, 0, 4)), xyz(-0.6, 0, 4), 0.8);
    drop_crate(stage, xyz(-5, 0, 4), xyz(3, 2, 3));
    assert_near(distance(go_near(stage, xyz(-5, 2, 3.5)), xyz(-5, 0, 3.5)), 1.5, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(moving_crates_do_not_stop_mending, 1),
        trial_test(a_lane_merges_where_its_end_is_banned, 6),
        trial_test(a_lane_moves_its_end_from_under_a_plank, 8),
        trial_test(any_way_round_beats_waiting_at_a_door, 2),
        trial_test(wanderers_draw_again_when_a_stop_fails, 6),
        trial_test(a_wanderers_walks_stay_about_its_circle, 3),
        trial_test(a_chaser_waits_on_its_own_side_of_a_rampart, 6),
        trial_test(a_target_in_range_and_in_sight_is_reached, 6),
        trial_test(an_npc_goes_as_near_as_it_can, 6),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
