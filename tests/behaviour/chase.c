// Chases, and case W4: a chase that is retargeted every frame, with the target on a balcony.
#include "support/play.h"

#define WEST xyz(-8, 0, 0)
#define EAST xyz(8, 0, 0)

// One can walk under the balcony, and the pillars make the search take some work.
static void add_balcony(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(4, 2.8, -8), xyz(8, 3, 8));
    add_stairs(scene, xyz(-2, 0, 6.5), 15, 0.4, 0.2, 2);
    for (int i = 0; i < 8; i++) {
        add_turned_box(scene, xyz(-5 + i, 1, (i * 5) % 8 - 4), xyz(0.4, 2, 0.4), 10 * i);
    }
}

static void give_chase(Stage* stage, wend_entity npc, wend_chase_def def) {
    assert_ok(wend_entity_chase(stage->scene->world, npc, &def, &last_error));
}

// The target paces the balcony. The chaser starts right under it, and is told of it anew on every frame.
static void chase_onto_the_balcony(Scene* scene, uint32_t work_budget, bool by_point) {
    wend_world_def world = wend_world_def_default();
    world.work_budget = work_budget;
    Stage* stage = stage_start_with(scene, add_balcony, world);
    const wend_entity target = enter_patroller(stage, xyz(6, 3, -5), xyz(6, 3, 0), FAST_PATH, 1);
    const wend_entity npc = enter_at(stage, xyz(6, 0, -5), draw_mover(scene), 4);
    wend_chase_def def = wend_chase_def_default();
    def.distance = 3.2F;
    uint32_t idle_steps = 0;
    while (heard(stage, npc, WEND_EVENT_REACHED) == 0) {
        assert_between(seconds_now(scene), 0, work_budget < 100 ? 40 : 10);
        def.target = by_point ? (wend_entity){0} : target;
        def.point = position_of(scene, target);
        give_chase(stage, npc, def);
        const wend_vec3 before = place_of(stage, npc);
        stage_step(stage, FRAME);
        idle_steps += distance(before, place_of(stage, npc)) == 0;
    }
    assert_near(place_of(stage, npc).y, 3, 0.05);
    assert_between(record_of(stage, npc)->trail.min.x, -3.5, 0);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    assert_true(work_budget < 100 || idle_steps < 5);
}

static void w4_it_takes_the_stairs(Scene* scene) {
    chase_onto_the_balcony(scene, wend_world_def_default().work_budget, scene->seed % 2);
}

static void w4_a_tiny_budget_never_starves_the_search(Scene* scene) {
    chase_onto_the_balcony(scene, 2, scene->seed % 2);
}

static void w4_nor_does_a_pack_starve_an_errand(Scene* scene) {
    wend_world_def world = wend_world_def_default();
    world.work_budget = 30;
    Stage* stage = stage_start_with(scene, add_balcony, world);
    const wend_entity target = enter_patroller(stage, xyz(6, 3, -7), xyz(6, 3, 0), FAST_PATH, 2);
    wend_entity pack[8];
    for (uint32_t i = 0; i < COUNT_OF(pack); i++) {
        pack[i] = enter_at(stage, xyz(-10, 0, (double)i - 4), FAST_PATH, 5);
        chase(stage, pack[i], target);
    }
    play(stage, 0.5);
    const wend_entity porter = enter_at(stage, WEST, FAST_PATH, 5);
    send_to(scene, porter, at(scene, 6, 3, 6));
    play(stage, 20);
    assert_int_equal(heard(stage, porter, WEND_EVENT_FINISHED), 1);
    for (uint32_t i = 0; i < COUNT_OF(pack); i++) {
        assert_true(heard(stage, pack[i], WEND_EVENT_REACHED) > 0);
    }
}

static void it_stops_at_its_distance_and_sets_off_again(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_at(stage, WEST, draw_mover(scene), 1);
    wend_chase_def def = wend_chase_def_default();
    def.target = enter_at(stage, xyz(2, 0, 0), 0, 0);
    def.distance = 2;
    def.speed = 4;
    stage->haste = def.speed;
    give_chase(stage, npc, def);
    assert_near(play_until(stage, npc, WEND_EVENT_REACHED, 3), 2, 0.06);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_REACHED).other.id, def.target.id);
    play(stage, 1);
    const wend_entity_state state = state_of(scene, npc);
    assert_true(state.activity == WEND_ACTIVITY_CHASING && state.target.id == def.target.id && state.speed == 1);
    assert_between(gap_between(stage, npc, def.target), 1.9, 2.01);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 1);

    set_velocity(stage, def.target, xyz(6, 0, 0));
    play(stage, 1.5);
    set_velocity(stage, def.target, xyz(0, 0, 0));
    play_until(stage, npc, WEND_EVENT_REACHED, 2);
    assert_between(gap_between(stage, npc, def.target), 1.9, 2.01);
}

static void it_reaches_a_slower_target_that_keeps_moving_away(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_at(stage, xyz(-11, 0, 0), draw_mover(scene), 4);
    wend_chase_def def = wend_chase_def_default();
    def.target = enter_patroller(stage, WEST, xyz(11, 0, 0), FAST_PATH, 2.5);
    give_chase(stage, npc, def);
    const double seconds = 1 / draw(scene, 10, 90);
    while (heard(stage, npc, WEND_EVENT_REACHED) == 0) {
        assert_between(seconds_now(scene), 0, 2);
        stage_step(stage, seconds);
    }
    assert_between(gap_between(stage, npc, def.target), 0.95, 1.05 + 2.5 * seconds);
}

typedef enum Ending {
    ENDING_RETURN,
    ENDING_ONCE,
    ENDING_GIVE_UP,
    ENDING_TARGET_GONE,
} Ending;

// The fixed poses go through the four endings.
static void however_it_ends_the_route_goes_on_where_it_was_left(Scene* scene) {
    const Ending ending = (Ending)(scene->seed % 4);
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_on(stage, make_square_route(scene), FAST_PATH, 4);
    play(stage, 3.5);
    wend_chase_def def = wend_chase_def_default();
    def.target = enter_at(stage, xyz(-6, 0, 0), 0, 0);
    def.once = ending == ENDING_ONCE;
    def.give_up = 13;
    give_chase(stage, npc, def);
    play(stage, 2);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_CHASING);
    if (ending == ENDING_RETURN) {
        assert_ok(wend_entity_return(scene->world, npc, &last_error));
    } else if (ending == ENDING_GIVE_UP) {
        assert_ok(wend_entity_teleport(scene->world, def.target, at(scene, 11.5, 0, 11.5), &last_error));
        stage_allow_jumps(stage);
    } else if (ending == ENDING_TARGET_GONE) {
        assert_ok(wend_entity_destroy(scene->world, def.target, &last_error));
    }
    play(stage, 12);
    assert_memory_equal(record_of(stage, npc)->arrivals, "0123", 4);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), ending == ENDING_ONCE);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LOST), ending >= ENDING_GIVE_UP);
    assert_true(ending < ENDING_GIVE_UP || last_heard(stage, npc, WEND_EVENT_LOST).other.id == def.target.id);
    assert_int_equal(state_of(scene, npc).target.id, 0);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void without_a_way_it_comes_as_near_as_it_can(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    const wend_entity npc = enter_at(stage, xyz(-8, 0, 5), draw_mover(scene), 4);
    const wend_entity target = enter_at(stage, xyz(5, TERRACE_HEIGHT, -2), 0, 0);
    chase(stage, npc, target);
    play(stage, 5);
    assert_between(gap_between(stage, npc, target), hypot(3.3, TERRACE_HEIGHT) - 0.01, 4.2);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    // The target jumps down.
    set_velocity(stage, target, xyz(-4, 0, 2));
    play(stage, 2);
    set_velocity(stage, target, xyz(0, 0, 0));
    play(stage, 2);
    assert_between(gap_between(stage, npc, target), 0, 1.01);
    assert_true(heard(stage, npc, WEND_EVENT_REACHED) > 0);
}

static void a_crate_in_the_way_is_gone_round(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_field, scene->seed % 2 ? slow_world() : wend_world_def_default());
    const wend_entity npc = enter_at(stage, WEST, FAST_PATH, 6);
    chase(stage, npc, enter_at(stage, EAST, 0, 0));
    play(stage, 1);
    drop_crate(stage, xyz(draw(scene, -1, 3), 0, 0), xyz(1, 2, 6));
    play_until(stage, npc, WEND_EVENT_REACHED, 30);
    const wend_bounds trail = record_of(stage, npc)->trail;
    assert_between(trail.max.z - trail.min.z, 3.29, 4.5);
}

static void a_skip_leaves_it_and_a_new_order_ends_the_chase(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, xyz(-8, 0, 5), FAST_PATH, 3);
    chase(stage, npc, enter_at(stage, EAST, 0, 0));
    play(stage, 1);
    const wend_vec3 before = place_of(stage, npc);
    skip_watching(stage, HOUR);
    assert_at(place_of(stage, npc), before, ROUNDING);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_CHASING);
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    play(stage, 1);
    assert_at(place_of(stage, npc), before, ROUNDING);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    play(stage, 1);
    assert_near(distance(place_of(stage, npc), before), 3, 0.1);
    send_to(scene, npc, at(scene, -5, 0, -5));
    assert_int_equal(state_of(scene, npc).target.id, 0);
    play_until(stage, npc, WEND_EVENT_FINISHED, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(w4_it_takes_the_stairs),
        scene_test(w4_a_tiny_budget_never_starves_the_search),
        trial_test(w4_nor_does_a_pack_starve_an_errand, 2),
        trial_test(it_stops_at_its_distance_and_sets_off_again, 4),
        trial_test(it_reaches_a_slower_target_that_keeps_moving_away, 6),
        scene_test(however_it_ends_the_route_goes_on_where_it_was_left),
        trial_test(without_a_way_it_comes_as_near_as_it_can, 4),
        scene_test(a_crate_in_the_way_is_gone_round),
        trial_test(a_skip_leaves_it_and_a_new_order_ends_the_chase, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
