// Flight from a target.
#include "support/play.h"

static void give_flight(Stage* stage, wend_entity npc, wend_flee_def def) {
    assert_ok(wend_entity_flee(stage->scene->world, npc, &def, &last_error));
}

static void it_runs_until_it_is_safe_and_keeps_its_distance(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_at(stage, xyz(-5, 0, 0), draw_mover(scene), 1);
    wend_flee_def def = wend_flee_def_default();
    def.target = enter_at(stage, xyz(-7, 0, 0), 0, 0);
    def.distance = 5;
    def.speed = 3;
    stage->haste = def.speed;
    give_flight(stage, npc, def);
    assert_between(play_until(stage, npc, WEND_EVENT_REACHED, 2), 0.98, 1.4);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_REACHED).other.id, def.target.id);
    play(stage, 1);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_FLEEING);
    assert_between(gap_between(stage, npc, def.target), 4.99, 6);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 1);

    set_velocity(stage, def.target, xyz(1.5, 0, 0));
    for (int frame = 0; frame < 240; frame++) {
        stage_step(stage, FRAME);
        assert_between(gap_between(stage, npc, def.target), 3.5, 7);
    }
}

static void it_flees_even_from_the_very_spot(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), FAST_PATH, 3);
    wend_flee_def def = wend_flee_def_default();
    def.point = position_of(scene, npc);
    def.distance = 6;
    give_flight(stage, npc, def);
    play_until(stage, npc, WEND_EVENT_REACHED, 2.5);
    assert_between(length(place_of(stage, npc)), 5.99, 6.5);
}

static void with_its_back_to_a_wall_it_finds_a_way_along_or_through(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const double z = draw(scene, -4, 4);
    const wend_entity npc = enter_at(stage, xyz(-0.7, 0, z), draw_mover(scene), 3);
    const wend_entity threat = enter_at(stage, xyz(-2.5, 0, z), 0, 0);
    flee(stage, npc, threat);
    play_until(stage, npc, WEND_EVENT_REACHED, 7);
    assert_between(gap_between(stage, npc, threat), 9.99, 11);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

static void it_does_not_flee_over_an_edge(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    const wend_entity npc = enter_at(stage, xyz(4, TERRACE_HEIGHT, 0), draw_mover(scene), 5);
    wend_flee_def def = wend_flee_def_default();
    def.point = at(scene, 7, TERRACE_HEIGHT, 0);
    def.distance = 50;
    give_flight(stage, npc, def);
    play(stage, 6);
    assert_near(record_of(stage, npc)->trail.min.y, TERRACE_HEIGHT, 0.05);
    assert_between(distance(position_of(scene, npc), def.point), 8, 10);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_REACHED), 0);
}

static void it_returns_once_it_is_safe_or_the_threat_is_gone(Scene* scene) {
    wend_flee_def def = wend_flee_def_default();
    def.once = scene->seed % 2;
    Stage* stage = stage_start(scene, add_yard);
    const wend_entity npc = enter_on(stage, make_square_route(scene), FAST_PATH, 4);
    play(stage, 3.5);
    def.target = enter_at(stage, xyz(5, 0, 1), 0, 0);
    def.distance = 7;
    give_flight(stage, npc, def);
    play_until(stage, npc, WEND_EVENT_REACHED, 2);
    if (!def.once) {
        assert_ok(wend_entity_destroy(scene->world, def.target, &last_error));
    }
    play(stage, 8);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LOST), !def.once);
    assert_memory_equal(record_of(stage, npc)->arrivals, "0123", 4);
    assert_int_equal(world_info(stage).fast_count, 1);
}

static void a_flight_keeps_to_its_filter(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    make_area(stage, xyz(2, 0, -9), xyz(13, 0, 9), 1);
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), FAST_PATH, 4);
    assert_ok(wend_entity_set_filter(scene->world, npc, make_ban(stage, 1), &last_error));
    flee(stage, npc, enter_at(stage, xyz(-2, 0, 0), 0, 0));
    play(stage, 5);
    assert_between(record_of(stage, npc)->trail.max.x, 0, 2);
    assert_true(distance(place_of(stage, npc), xyz(-2, 0, 0)) > 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(it_runs_until_it_is_safe_and_keeps_its_distance, 4),
        trial_test(it_flees_even_from_the_very_spot, 2),
        trial_test(with_its_back_to_a_wall_it_finds_a_way_along_or_through, 6),
        trial_test(it_does_not_flee_over_an_edge, 4),
        scene_test(it_returns_once_it_is_safe_or_the_threat_is_gone),
        trial_test(a_flight_keeps_to_its_filter, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
