// What a platform or a moved obstacle does to those who stand on it, or in its way.
#include "support/play.h"

static void a_player_on_a_platform_stays_grounded(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 stops[] = {xyz(0, 4, 0), xyz(draw(scene, -6, 6), draw(scene, 1, 9), draw(scene, -4, 4))};
    const Prop* platform = add_platform(stage, 4, stops, 2, draw(scene, 0.5, 8), draw(scene, 0, 1));
    const wend_entity player = enter_at(stage, xyz(-1, 4, 0), 0, 1);
    set_velocity(stage, player, xyz(0.2, 0, 0));
    for (int frame = 1; frame <= 600; frame++) {
        stage_step(stage, FRAME);
        assert_true(state_of(scene, player).grounded);
        assert_at(minus(place_of(stage, player), platform->foot), xyz(-1 + 0.2 * frame * FRAME, 0.2, 0), 0.03);
    }
    assert_int_equal(heard(stage, player, WEND_EVENT_DISPLACED), 0);
}

static void an_npc_that_was_pushed_aboard_is_carried_and_finds_its_way(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    stage->haste = 2;
    const Prop* raft = add_platform(stage, 4, (wend_vec3[]){xyz(0, 0.2, 0), xyz(8, 0.2, 0)}, 2, 1, 0.5);
    const wend_entity npc = enter_at(stage, xyz(-2.5, 0, 0), draw_mover(scene), 1);
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    push(stage, npc, xyz(6, 0, 0));
    play(stage, 6);
    assert_near(place_of(stage, npc).y, 0.2, 0.01);
    assert_near(place_of(stage, npc).x, raft->foot.x, 2);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    assert_ok(wend_entity_go_to(scene->world, npc, &(wend_stop){.position = at(scene, -8, 0, 6)}, &last_error));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 60);
}

static void a_platform_never_crushes_in_silence(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const double side = draw_chance(scene, 0.5) ? 2 : 15;
    const Prop* press = add_platform(stage, side, (wend_vec3[]){xyz(0, 4, 0), xyz(0, 0.8, 0)}, 2, 2, 0.5);
    const wend_entity victim = enter_at(stage, xyz(0.3, 0, 0), draw_chance(scene, 0.5) ? 0 : draw_mover(scene), 1);
    play(stage, 4.5);
    const wend_event_kind kind = heard(stage, victim, WEND_EVENT_TRAPPED) ? WEND_EVENT_TRAPPED : WEND_EVENT_DISPLACED;
    assert_int_equal(last_heard(stage, victim, kind).platform.id, press->platform.id);
    assert_false(record_of(stage, victim)->inside);
}

static void routes_keep_out_of_a_platforms_way(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, xyz(-8, 0, 0), xyz(8, 0, 0), draw_mover(scene), 3);
    add_platform(stage, 2, (wend_vec3[]){xyz(0, 1, -3), xyz(0, 1, 3)}, 2, 3, 0);
    play(stage, 30);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DISPLACED), 0);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 4);
}

static void a_moved_obstacle_carries_if_asked(Scene* scene) {
    add_field(scene);
    scene_start(scene);
    Prop crate = {.foot = {0, 3.8F, 0}, .size = {4, 0.2F, 4}};
    assert_ok(prop_make_crate(scene, &crate));
    const wend_entity player = spawn_free(scene, 0, at(scene, 1, 4, 0), xyz(0, 0, 0));
    run(scene, 0.2, NULL);
    for (int frame = 1; frame <= 90; frame++) {
        assert_ok(wend_obstacle_carry(scene->world, crate.obstacle, at(scene, frame / 30.0, 3.9 - frame / 30.0, 0),
                                      xyz(0, scene->pose.yaw + frame, 0), &last_error));
        step(scene, FRAME, NULL);
        assert_true(state_of(scene, player).grounded);
    }
    assert_at(position_of(scene, player), at(scene, 3, 1, -1), 0.02);
    assert_ok(prop_move(scene, &crate, xyz(4, 0.8, 0), 90));
    assert_at(position_of(scene, player), at(scene, 3, 1, -1), 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_player_on_a_platform_stays_grounded, 6),
        trial_test(an_npc_that_was_pushed_aboard_is_carried_and_finds_its_way, 3),
        trial_test(a_platform_never_crushes_in_silence, 8),
        trial_test(routes_keep_out_of_a_platforms_way, 2),
        trial_test(a_moved_obstacle_carries_if_asked, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
