// Bodies that will not move: an NPC goes round them, takes another way, or stands still and says so.
#include "support/jostle.h"

#include <stdlib.h>

// A player, an NPC that has no speed, or a guard of higher priority.
static wend_entity enter_blocker(Stage* stage, wend_vec3 place) {
    const double kind = draw(stage->scene, 0, 4);
    if (kind < 2) {
        return enter_at(stage, place, 0, 0);
    }
    const wend_entity npc = enter_at(stage, place, AVOIDER, kind < 3 ? 0 : 1.4);
    assert_ok(wend_entity_set_priority(stage->scene->world, npc, kind < 3 ? 0 : 1, &last_error));
    return npc;
}

static wend_vec3 draw_in_doorway(Scene* scene, double z) {
    return xyz(draw(scene, -0.3, 0.3), 0, z + draw(scene, -0.03, 0.03));
}

static void enter_walkers(Stage* stage, uint32_t count) {
    Scene* scene = stage->scene;
    for (uint32_t i = 0; i < count; i++) {
        const double z = 1.3 * i - draw(scene, 3, 3.2);
        enter_crosser(stage, xyz(draw(scene, -8, -5), 0, z), xyz(7, 0, z), draw_mover(scene) | WEND_AVOID,
                      draw(scene, 1.3, 2.5));
    }
}

static void send_away(Stage* stage, wend_entity entity) {
    if (draw_chance(stage->scene, 0.5)) {
        assert_ok(wend_entity_destroy(stage->scene->world, entity, &last_error));
    } else {
        assert_ok(wend_entity_teleport(stage->scene->world, entity, at(stage->scene, -11, 0, 7), &last_error));
    }
    stage_allow_jumps(stage);
}

static void with_the_only_way_plugged_npcs_say_so_once_and_wait(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, draw_chance(scene, 0.6) ? add_narrow_doorway : add_narrow_corridor);
    const wend_entity blocker = enter_blocker(stage, draw_in_doorway(scene, 0));
    const uint32_t count = (uint32_t)draw(scene, 1, 5);
    enter_walkers(stage, count);
    assert_int_equal(play_jostling(stage, 25).overlaps, 0);
    for (uint32_t i = 1; i <= count; i++) {
        assert_int_equal(heard(stage, stage->records[i].entity, WEND_EVENT_BLOCKED), 1);
        assert_int_equal(activity_of(stage, stage->records[i].entity), WEND_ACTIVITY_BLOCKED);
    }
    assert_all_at_rest(stage, 5);
    send_away(stage, blocker);
    play_until_all_finish(stage, 20 + 3 * count);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED), count);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
}

static void with_one_doorway_plugged_npcs_take_the_other(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, add_two_narrow_doorways);
    enter_blocker(stage, draw_in_doorway(scene, 0));
    const uint32_t count = (uint32_t)draw(scene, 1, 5);
    enter_walkers(stage, count);
    play_until_all_finish(stage, 30 + 3 * count);
    assert_true(heard_from_all(stage, WEND_EVENT_REROUTED) > 0);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED) + heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
}

static void with_both_plugged_an_npc_tries_each_once(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, add_two_narrow_doorways);
    const wend_entity blockers[] = {enter_blocker(stage, draw_in_doorway(scene, 0)),
                                    enter_blocker(stage, draw_in_doorway(scene, FAR_DOORWAY_Z))};
    enter_walkers(stage, 1);
    play_until(stage, stage->records[2].entity, WEND_EVENT_BLOCKED, 25);
    play(stage, 1);
    assert_all_at_rest(stage, 5);
    send_away(stage, blockers[draw_chance(scene, 0.5)]);
    play_until_all_finish(stage, 25);
}

// A row of players that is bent towards the NPC, so that sliding along it leads nowhere.
static void an_npc_finds_its_way_out_of_a_pocket_of_players(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const int half = (int)draw(scene, 1, 5);
    const double bend = draw(scene, 0, 0.5);
    const double spacing = draw(scene, 0.6, 0.95);
    for (int i = -half; i <= half; i++) {
        enter_at(stage, xyz(-bend * abs(i), 0, spacing * i), 0, 0);
    }
    enter_crosser(stage, xyz(-7, 0, draw(scene, -0.5, 0.5)), xyz(7, 0, 0), AVOIDER, draw(scene, 1.3, 2.5));
    play_until_all_finish(stage, 30);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED), 0);
}

static void a_player_at_either_end_of_a_ladder_plugs_it(Scene* scene) {
    const bool has_stairs = draw_chance(scene, 0.5);
    Stage* stage = stage_start(scene, has_stairs ? add_terrace_with_stairs : add_terrace);
    const wend_vec3 ends[] = {xyz(1.2, 0, -3), xyz(2.8, TERRACE_HEIGHT, -3)};
    make_link(stage, link_def(scene, WEND_LINK_LADDER, ends[0], ends[1], true));
    const wend_entity player =
        enter_at(stage, plus(ends[draw_chance(scene, 0.5)], xyz(0, 0, draw(scene, -0.3, 0.3))), 0, 0);
    const wend_entity npc =
        enter_crosser(stage, xyz(-4, 0, -4), xyz(7, TERRACE_HEIGHT, -4), draw_mover(scene) | WEND_AVOID, 2);
    if (!has_stairs) {
        play_until(stage, npc, WEND_EVENT_BLOCKED, 10);
        play(stage, 1);
        assert_all_at_rest(stage, 3);
        send_away(stage, player);
    }
    play_until_all_finish(stage, 30);
    assert_int_equal(heard(stage, npc, WEND_EVENT_LINK_ENTERED), !has_stairs);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), !has_stairs);
}

static void a_chaser_takes_the_other_doorway_or_waits(Scene* scene) {
    draw_narrow_width(scene);
    const bool has_other = draw_chance(scene, 0.5);
    Stage* stage = stage_start(scene, has_other ? add_two_narrow_doorways : add_narrow_doorway);
    const wend_entity blocker = enter_blocker(stage, draw_in_doorway(scene, 0));
    const wend_entity npc = enter_at(stage, xyz(-5, 0, draw(scene, -2, 1)), AVOIDER, 2);
    chase(stage, npc, enter_at(stage, xyz(6, 0, draw(scene, -2, 1)), 0, 0));
    if (!has_other) {
        play_until(stage, npc, WEND_EVENT_BLOCKED, 10);
        play(stage, 1);
        assert_all_at_rest(stage, 3);
        send_away(stage, blocker);
    }
    play_until(stage, npc, WEND_EVENT_REACHED, 20);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), !has_other);
}

// Every rule of avoidance is at work here. A twin is restored from the world again and again, and must
// then keep step with it.
static void a_restored_world_avoids_with_the_same_bits(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start_with(scene, add_two_narrow_doorways,
                                    draw_chance(scene, 0.5) ? slow_world() : wend_world_def_default());
    make_link(stage, link_def(scene, WEND_LINK_TELEPORT, xyz(-3, 0, -6), xyz(3, 0, -6), true));
    enter_blocker(stage, draw_in_doorway(scene, 0));
    enter_at(stage, draw_in_doorway(scene, FAR_DOORWAY_Z), AVOIDER, 1.4);
    const wend_stop stops[] = {stop_at(scene, 6, 0, 1), stop_at(scene, -6, 0, -1)};
    for (uint32_t i = 0; i < 30; i++) {
        const uint32_t row = i / 10;
        const wend_entity npc =
            enter_at(stage, xyz(row == 2 ? 5 : -5.0 - row, 0, i % 10 - 4.5), draw_mover(scene) | WEND_AVOID, 2);
        assert_ok(wend_entity_go_to(scene->world, npc, &stops[row == 2], &last_error));
        assert_ok(wend_entity_set_priority(scene->world, npc, i % 11 == 0, &last_error));
    }
    Scene twin = twin_of(scene, wend_world_def_default());
    for (uint32_t round = 0; round < 60; round++) {
        const Snapshot snapshot = take_snapshot(scene);
        restore(&twin, snapshot);
        free(snapshot.bytes);
        play(stage, 20 * FRAME);
        run(&twin, 20 * FRAME, NULL);
        assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
    }
    wend_world_destroy(twin.world);
    assert_true(heard_from_all(stage, WEND_EVENT_REROUTED) > 0 && heard_from_all(stage, WEND_EVENT_LINK_LEFT) > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(with_the_only_way_plugged_npcs_say_so_once_and_wait, 8),
        trial_test(with_one_doorway_plugged_npcs_take_the_other, 30),
        trial_test(with_both_plugged_an_npc_tries_each_once, 4),
        trial_test(an_npc_finds_its_way_out_of_a_pocket_of_players, 6),
        trial_test(a_player_at_either_end_of_a_ladder_plugs_it, 6),
        trial_test(a_chaser_takes_the_other_doorway_or_waits, 6),
        trial_test(a_restored_world_avoids_with_the_same_bits, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
