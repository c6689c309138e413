// Avoidance, and case W7: twenty NPCs cross a 2 m bridge both ways, and two swap places exactly head-on.
#include "support/jostle.h"

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

static void add_bridge(Scene* scene) {
    add_block(scene, xyz(-12, -1, -6), xyz(-3, 0, 6));
    add_block(scene, xyz(3, -1, -6), xyz(12, 0, 6));
    add_block(scene, xyz(-3, -0.3, -1), xyz(3, 0, 1));
}

static void w7_twenty_cross_a_bridge_both_ways(Scene* scene) {
    Stage* stage = stage_start(scene, add_bridge);
    wend_entity npcs[20];
    wend_vec3 goals[COUNT_OF(npcs)];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const double side = i % 2 ? 1 : -1;
        const double row = i < 10 ? 0 : 1.5;
        const double z = (double)(i / 2 % 5) * 1.5 - 3;
        goals[i] = xyz(-side * (10.5 - row), 0, z);
        const wend_flags flags = i % 7 == 6 ? WEND_WAYPOINTS | WEND_AVOID : AVOIDER;
        npcs[i] = enter_crosser(stage, xyz(side * (5 + row), 0, z), goals[i], flags, draw(scene, 1.3, 1.7));
    }
    uint32_t arrived = 0;
    while (arrived < COUNT_OF(npcs)) {
        assert_between(seconds_now(scene), 0, 60);
        play(stage, 1);
        arrived = 0;
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            arrived += heard(stage, npcs[i], WEND_EVENT_FINISHED);
        }
    }
    play(stage, 2);
    assert_int_equal(stage->grounded_count, stage->walking_count);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_string_equal(record_of(stage, npcs[i])->arrivals, "01");
        assert_near(record_of(stage, npcs[i])->trail.min.y, 0, 0.05);
        assert_at(place_of(stage, npcs[i]), goals[i], 0.1);
    }
}

static void w7_two_swap_places_exactly_head_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_bridge);
    const wend_entity npcs[] = {enter_crosser(stage, WEST, EAST, AVOIDER, 1.5),
                                enter_crosser(stage, EAST, WEST, AVOIDER, 1.5)};
    const Jostle jostle = play_jostling(stage, 10);
    assert_between(jostle.nearest, 0.57, 1.4);
    assert_int_equal(jostle.most_off_legs, 2);
    assert_at(place_of(stage, npcs[0]), EAST, 0.02);
    assert_at(place_of(stage, npcs[1]), WEST, 0.02);
    assert_int_equal(stage->grounded_count, stage->walking_count);
    assert_int_equal(world_info(stage).avoiding_count, 0);
}

static uint32_t overlaps_of_a_ring(Stage* stage, wend_flags flags) {
    wend_entity npcs[12];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const wend_vec3 from = yawed(EAST, 30.0 * i);
        npcs[i] = enter_crosser(stage, from, scaled(from, -1), flags, 2);
    }
    const uint32_t overlaps = play_jostling(stage, flags & WEND_AVOID ? 30 : 7).overlaps;
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
        assert_ok(wend_entity_destroy(stage->scene->world, npcs[i], &last_error));
    }
    return overlaps;
}

static void a_ring_that_meets_in_the_middle_hardly_overlaps(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const uint32_t heedless = overlaps_of_a_ring(stage, FAST_PATH);
    assert_true(heedless > 1000);
    assert_in_range(overlaps_of_a_ring(stage, AVOIDER), 0, heedless / 10);
}

static void it_goes_round_a_player_and_back_to_its_legs(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_flags flags = draw_mover(scene) | WEND_AVOID;
    const wend_entity npc = enter_patroller(stage, WEST, xyz(10, 0, 0), flags, 2);
    const wend_entity player = enter_at(stage, xyz(0, 0, draw(scene, -0.2, 0.2)), 0, 0);
    set_velocity(stage, player, xyz(draw_chance(scene, 0.5) ? -1 : 0, 0, 0));
    const Jostle jostle = play_jostling(stage, 7);
    assert_between(jostle.nearest, 0.57, 1.5);
    assert_int_equal(jostle.most_off_legs, 1);
    assert_false(state_of(scene, npc).avoiding);
    assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_WALKING);
    assert_int_equal(world_info(stage).fast_count, flags == AVOIDER);
    assert_between(play_until(stage, npc, WEND_EVENT_ARRIVED, 3), 0.98, 2);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
    assert_near(record_of(stage, player)->trail.max.z - record_of(stage, player)->trail.min.z, 0, 0.005);
}

static void a_player_on_its_stop_does_not_hold_it_for_good(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, WEST, EAST, AVOIDER, 3);
    enter_at(stage, EAST, 0, 0);
    play(stage, 20);
    assert_memory_equal(record_of(stage, npc)->arrivals, "010", 3);
}

static void those_who_do_not_count_are_walked_through(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    enter_crosser(stage, WEST, EAST, AVOIDER, 3);
    enter_crosser(stage, EAST, WEST, FAST_PATH, 3);
    enter_at(stage, xyz(2, 0, 0), WEND_NOCLIP, 0);
    Jostle jostle = play_jostling(stage, 4.1);
    assert_true(jostle.nearest < 0.06 && jostle.most_off_legs == 0);

    // With the flag, one that has no waypoints does count.
    enter_crosser(stage, xyz(-6, 0, 5), xyz(6, 0, 5), AVOIDER, 3);
    enter_at(stage, xyz(0, 0, 5), WEND_NOCLIP | WEND_AVOID, 0);
    jostle = play_jostling(stage, 5);
    assert_true(jostle.nearest > 0.57 && jostle.most_off_legs == 1);
}

static void add_gallery(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(-8, 2.3, -2), xyz(8, 2.5, 2));
}

static void with_nobody_in_its_way_it_keeps_every_bit(Scene* scene) {
    Stage* stage = stage_start(scene, add_gallery);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, WEST, EAST);
    const wend_entity npc = enter_on(stage, route, AVOIDER, 2);
    const wend_entity heedless = enter_on(stage, route, FAST_PATH, 2);
    // One passes overhead, and one well to the side.
    enter_patroller(stage, xyz(6, 2.5, 0), xyz(-6, 2.5, 0), AVOIDER, 2);
    enter_patroller(stage, xyz(6, 0, 3), xyz(-6, 0, 3), AVOIDER, 2);
    play(stage, 13);
    const size_t calls = scene->ledger.calls;
    assert_int_equal(play_jostling(stage, 7).most_off_legs, 0);
    assert_int_equal(scene->ledger.calls, calls);
    assert_at(position_of(scene, npc), position_of(scene, heedless), 0);
    assert_int_equal(world_info(stage).fast_count, 4);
}

static void only_those_near_a_point_of_interest_avoid(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_entity npcs[2];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const double x = i == 0 ? -9 : 9;
        npcs[i] = enter_patroller(stage, xyz(x, 0, -5), xyz(x, 0, 5), AVOIDER, 2.5);
        enter_at(stage, xyz(x, 0, 0), 0, 0);
    }
    const wend_vec3 points[] = {at(scene, 300, 0, 0), at(scene, -9, 0, 0), at(scene, 9, 0, 0)};
    // Near the first, near the second, near neither, and without a limit.
    static const struct {
        uint32_t first, count;
        float distance;
        bool swerves[2];
    } phases[] = {
        {0, 2, 7, {true, false}}, {2, 1, 7, {false, true}}, {0, 0, 7, {false, false}}, {0, 0, 0, {true, true}}};
    for (uint32_t p = 0; p < COUNT_OF(phases); p++) {
        assert_ok(wend_world_set_interest(scene->world, points + phases[p].first, phases[p].count, phases[p].distance,
                                          &last_error));
        play(stage, 5);
        stage_forget(stage);
        play(stage, 5);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            const wend_bounds trail = record_of(stage, npcs[i])->trail;
            const double swerve = trail.max.x - trail.min.x;
            assert_between(swerve, phases[p].swerves[i] ? 0.5 : 0, phases[p].swerves[i] ? 3 : 0.02);
        }
    }
}

static void a_long_step_avoids_nobody(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_crosser(stage, WEST, EAST, AVOIDER, 2);
    enter_at(stage, xyz(0, 0, 0), 0, 0);
    for (int i = 0; i < 10; i++) {
        stage_step(stage, 0.3);
    }
    assert_at(place_of(stage, npc), xyz(0, 0, 0), 0.01);
}

static void a_crowd_at_a_door_is_never_pressed_through_it(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    wend_entity npcs[10];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const double z = 1.2 * i - 5.4;
        npcs[i] = enter_crosser(stage, xyz(-4, 0, z), xyz(8, 0, z), AVOIDER, 2);
    }
    play(stage, draw(scene, 1, 3));
    set_open(stage, door, false);
    play(stage, 4);
    set_open(stage, door, true);
    play(stage, 15);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(w7_twenty_cross_a_bridge_both_ways, 3),
        scene_test(w7_two_swap_places_exactly_head_on),
        trial_test(a_ring_that_meets_in_the_middle_hardly_overlaps, 1),
        trial_test(it_goes_round_a_player_and_back_to_its_legs, 6),
        trial_test(a_player_on_its_stop_does_not_hold_it_for_good, 2),
        trial_test(those_who_do_not_count_are_walked_through, 1),
        trial_test(with_nobody_in_its_way_it_keeps_every_bit, 2),
        trial_test(only_those_near_a_point_of_interest_avoid, 2),
        trial_test(a_long_step_avoids_nobody, 1),
        trial_test(a_crowd_at_a_door_is_never_pressed_through_it, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
