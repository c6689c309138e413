// The right of way: NPCs that stand step aside and come back, one of two retreats, and a cart keeps its line.
#include "support/jostle.h"

typedef enum Stance {
    STANCE_NO_ROUTE,
    STANCE_PAUSED,
    STANCE_WAITING,
    STANCE_FINISHED,
    STANCE_COUNT
} Stance;

// An NPC that stands at a point in one of the ways that an NPC can. With a stop, it faces a random way.
static wend_entity enter_stander(Stage* stage, wend_vec3 place, Stance stance) {
    Scene* scene = stage->scene;
    const wend_flags flags = draw_mover(scene) | WEND_AVOID;
    if (stance == STANCE_NO_ROUTE) {
        return enter_at(stage, place, flags, 1.4);
    }
    wend_stop stops[] = {stop_at(scene, place.x, 0, place.z), stop_at(scene, 9, 0, 6)};
    stops[0].facing = yawed(xyz(1, 0, 0), draw(scene, 0, 360));
    stops[0].wait = stance == STANCE_FINISHED ? 0 : 1000;
    const wend_entity npc =
        enter_on(stage, make_route(scene, WEND_ROUTE_ONCE, stops, stance == STANCE_FINISHED ? 1 : 2), flags, 1.4);
    if (stance == STANCE_PAUSED) {
        assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    }
    return npc;
}

static void assert_is_back(Stage* stage, wend_entity npc, const wend_entity_state* before) {
    const wend_entity_state now = state_of(stage->scene, npc);
    assert_at(now.position, before->position, 0.02);
    assert_at(now.facing, before->facing, 0.01);
    assert_int_equal(now.activity, before->activity);
    assert_false(now.avoiding);
}

static void an_npc_in_a_narrow_way_steps_aside_and_returns(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, draw_chance(scene, 0.6) ? add_narrow_doorway : add_narrow_corridor);
    const wend_vec3 place = xyz(draw(scene, -0.4, 0.4), 0, draw(scene, -0.03, 0.03));
    const wend_entity stander = enter_stander(stage, place, (Stance)draw(scene, 0, STANCE_COUNT));
    play(stage, 1);
    const wend_entity_state before = state_of(scene, stander);
    stage_forget(stage);
    const wend_entity walker = enter_crosser(stage, xyz(-5, 0, draw(scene, -4, 4)), xyz(6, 0, draw(scene, -5, 5)),
                                             draw_mover(scene) | WEND_AVOID, draw(scene, 1.2, 3));
    assert_int_equal(play_jostling(stage, 30).overlaps, 0);
    assert_int_equal(heard(stage, walker, WEND_EVENT_FINISHED), 1);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED) + heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
    assert_int_equal(heard(stage, stander, WEND_EVENT_ARRIVED), 0);
    assert_is_back(stage, stander, &before);
    assert_all_at_rest(stage, 1);
}

static void a_shopkeeper_lets_a_player_by_and_turns_back(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity stander = enter_stander(stage, xyz(0, 0, 0), (Stance)draw(scene, 0, STANCE_COUNT));
    play(stage, 1);
    const wend_entity_state before = state_of(scene, stander);
    const wend_entity player = enter_at(stage, xyz(-4, 0, draw(scene, -0.3, 0.3)), 0, 0);
    const double speed = draw(scene, 1, 3);
    set_velocity(stage, player, xyz(speed, 0, 0));
    assert_int_equal(play_jostling(stage, 8 / speed).overlaps, 0);
    set_velocity(stage, player, xyz(0, 0, 0));
    play(stage, 5);
    assert_is_back(stage, stander, &before);
}

static void a_teleport_gives_an_npc_a_new_place(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity stander =
        enter_stander(stage, xyz(0, 0, 0), draw_chance(scene, 0.5) ? STANCE_NO_ROUTE : STANCE_PAUSED);
    set_velocity(stage, enter_at(stage, xyz(-2, 0, 0.1), 0, 0), xyz(1, 0, 0));
    play(stage, 2);
    assert_true(state_of(scene, stander).avoiding);
    assert_ok(wend_entity_teleport(scene->world, stander, at(scene, 0, 0, 5), &last_error));
    stage_allow_jumps(stage);
    play(stage, 3);
    assert_at(place_of(stage, stander), xyz(0, 0, 5), 0.02);
}

static void npcs_that_meet_in_a_corridor_pass_without_overlap(Scene* scene) {
    draw_narrow_width(scene);
    Stage* stage = stage_start(scene, add_narrow_corridor);
    const uint32_t count = (uint32_t)draw(scene, 2, 7);
    for (uint32_t i = 0; i < count; i++) {
        const double side = i % 2 ? 1 : -1;
        const double z = 1.3 * i - 3;
        enter_crosser(stage, xyz(side * draw(scene, 5, 7), 0, z), xyz(-side * 10, 0, z), draw_mover(scene) | WEND_AVOID,
                      draw(scene, 1.3, 2));
    }
    play_until_all_finish(stage, 25 + 10 * count);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED) + heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
}

static void add_plank(Scene* scene) {
    add_block(scene, xyz(-8, -1, -0.55), xyz(8, 0, 0.55));
}

static void in_a_true_deadlock_one_squeezes_past_and_says_so(Scene* scene) {
    Stage* stage = stage_start(scene, add_plank);
    const wend_entity npcs[] = {enter_crosser(stage, xyz(-2, 0, 0), xyz(6, 0, 0), AVOIDER, 2),
                                enter_crosser(stage, xyz(2, 0, 0), xyz(-6, 0, 0), AVOIDER, 2)};
    play(stage, 60);
    assert_at(place_of(stage, npcs[0]), xyz(6, 0, 0), 0.02);
    assert_at(place_of(stage, npcs[1]), xyz(-6, 0, 0), 0.02);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_SQUEEZED), 1);
    const uint32_t first = heard(stage, npcs[1], WEND_EVENT_SQUEEZED);
    assert_int_equal(last_heard(stage, npcs[first], WEND_EVENT_SQUEEZED).other.id, npcs[1 - first].id);
    assert_int_equal(stage->grounded_count, stage->walking_count);
}

static void a_cart_keeps_its_line_through_a_crowd(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_entity_def def = npc_def(scene, make_line(stage, WEND_ROUTE_ONCE, xyz(-9, 0, 0), xyz(9, 0, 0)), AVOIDER, 1.5);
    const bool from_start = draw_chance(scene, 0.5);
    def.priority = from_start ? 3 : 0;
    const wend_entity cart = enter_with(stage, def);
    if (!from_start) {
        assert_ok(wend_entity_set_priority(scene->world, cart, 3, &last_error));
    }
    assert_int_equal(state_of(scene, cart).priority, 3);
    for (uint32_t i = 0; i < 4; i++) {
        const double x = 3.0 * i - 5;
        enter_stander(stage, xyz(x, 0, draw(scene, -0.4, 0.4)), i % 2 ? STANCE_PAUSED : STANCE_NO_ROUTE);
        enter_crosser(stage, xyz(x + 4.5, 0, draw(scene, -0.3, 0.3)), xyz(-10.5, 0, 1.5 * i - 2), AVOIDER, 1.4);
    }
    play_until_all_finish(stage, 30);
    const wend_bounds trail = record_of(stage, cart)->trail;
    assert_between(trail.max.z - trail.min.z, 0, 0.05);
    assert_between(wend_ticks_to_seconds(last_heard(stage, cart, WEND_EVENT_FINISHED).time), 11.99, 13);
    assert_out_of_range(wend_entity_set_priority(scene->world, cart, WEND_MAX_PRIORITY + 1, &last_error));
    def.priority = WEND_MAX_PRIORITY + 1;
    assert_out_of_range(wend_entity_create(scene->world, &def, NULL, &last_error));
}

static void npcs_take_turns_on_a_link(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    const wend_link_kind kind = draw_chance(scene, 0.6) ? WEND_LINK_LADDER : WEND_LINK_JUMP;
    make_link(stage, link_def(scene, kind, xyz(1.2, 0, 0), xyz(2.8, TERRACE_HEIGHT, 0), true));
    const uint32_t count = (uint32_t)draw(scene, 3, 11);
    const bool both_ways = draw_chance(scene, 0.6);
    for (uint32_t i = 0; i < count; i++) {
        const double z = 1.1 * i - 5;
        const wend_vec3 ends[] = {xyz(-4, 0, z), xyz(8, TERRACE_HEIGHT, z)};
        const bool down = both_ways && i % 2;
        enter_crosser(stage, ends[down], ends[!down], draw_mover(scene) | WEND_AVOID, draw(scene, 1.3, 2));
    }
    while (heard_from_all(stage, WEND_EVENT_FINISHED) < count) {
        assert_between(seconds_now(scene), 0, 15 + 6 * count);
        const Jostle jostle = play_jostling(stage, 1);
        assert_in_range(jostle.most_on_links, 0, 1);
        assert_int_equal(jostle.overlaps, 0);
    }
    assert_int_equal(heard_from_all(stage, WEND_EVENT_LINK_ENTERED), count);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_BLOCKED) + heard_from_all(stage, WEND_EVENT_SQUEEZED), 0);
}

// Three NPCs come to a slow ladder, one after the other. The first is on it, and the others have waited for some time.
static Stage* queue_at_ladder(Scene* scene, wend_entity npcs[3]) {
    Stage* stage = stage_start(scene, add_terrace);
    wend_link_def ladder = link_def(scene, WEND_LINK_LADDER, xyz(1.2, 0, 0), xyz(2.8, TERRACE_HEIGHT, 0), false);
    ladder.duration = 20;
    make_link(stage, ladder);
    const wend_vec3 starts[] = {xyz(0, 0, 0), xyz(-3, 0, -3), xyz(-5, 0, 5)};
    for (uint32_t i = 0; i < 3; i++) {
        npcs[i] =
            enter_crosser(stage, starts[i], xyz(8, TERRACE_HEIGHT, 2.0 * i - 2), draw_mover(scene) | WEND_AVOID, 1.5);
    }
    play_jostling(stage, 10);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_LINK_ENTERED), 1);
    return stage;
}

static void an_npc_keeps_its_turn_when_it_gets_a_new_path(Scene* scene) {
    wend_entity npcs[3];
    Stage* stage = queue_at_ladder(scene, npcs);
    const wend_stop goal = {.position = at(scene, 9, TERRACE_HEIGHT, 0)};
    const wend_flags flags = state_of(scene, npcs[1]).flags;
    const uint32_t cause = random_below(&scene->seed, 3);
    assert_ok(cause == 0   ? wend_entity_go_to(scene->world, npcs[1], &goal, &last_error)
              : cause == 1 ? wend_entity_set_flags(scene->world, npcs[1], flags ^ WEND_NOCLIP, &last_error)
                           : wend_entity_push(scene->world, npcs[1], (wend_vec3){0.5F, 0, 0}, &last_error));
    record_of(stage, npcs[1])->shove = 0.5;
    play_jostling(stage, 17);
    assert_int_equal(heard(stage, npcs[1], WEND_EVENT_LINK_ENTERED), 1);
    assert_int_equal(heard(stage, npcs[2], WEND_EVENT_LINK_ENTERED), 0);
}

static void an_npc_that_is_sent_away_from_a_link_stops_avoiding(Scene* scene) {
    wend_entity npcs[3];
    Stage* stage = queue_at_ladder(scene, npcs);
    const wend_stop goal = {.position = at(scene, -10, 0, -7)};
    assert_ok(wend_entity_go_to(scene->world, npcs[1], &goal, &last_error));
    play_jostling(stage, 4);
    assert_int_equal(heard(stage, npcs[1], WEND_EVENT_FINISHED), 0);
    assert_false(state_of(scene, npcs[1]).avoiding);
}

// The stage requires that none outruns its speed. Some get their gait in the very step in which they land.
static void npcs_with_a_gait_set_out_from_rest_after_a_teleport(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    make_link(stage, link_def(scene, WEND_LINK_TELEPORT, xyz(-1, 0, 0), xyz(6, TERRACE_HEIGHT, 0), false));
    const bool has_gait = draw_chance(scene, 0.5);
    wend_entity npcs[4];
    for (uint32_t i = 0; i < 4; i++) {
        npcs[i] = enter_crosser(stage, xyz(-5, 0, 1.1 * i - 2), xyz(9, TERRACE_HEIGHT, 2.0 * i - 3),
                                draw_mover(scene) | WEND_AVOID, 1.5);
        npcs[i] = has_gait ? with_gait(stage, npcs[i]) : npcs[i];
    }
    while (heard_from_all(stage, WEND_EVENT_FINISHED) < 4) {
        assert_between(seconds_now(scene), 0, 40);
        stage_step(stage, 1.0 / 30);
        for (uint32_t i = 0; i < 4; i++) {
            if (heard(stage, npcs[i], WEND_EVENT_LINK_LEFT) > 0 && state_of(scene, npcs[i]).gait.id == 0) {
                with_gait(stage, npcs[i]);
            }
            assert_between(place_of(stage, npcs[i]).x, -6, 10);
        }
    }
    assert_int_equal(heard_from_all(stage, WEND_EVENT_LINK_LEFT), 4);
}

static void chasers_take_turns_on_a_link(Scene* scene) {
    Stage* stage = stage_start(scene, add_terrace);
    make_link(stage, link_def(scene, WEND_LINK_LADDER, xyz(1.2, 0, 0), xyz(2.8, TERRACE_HEIGHT, 0), true));
    const wend_entity player = enter_at(stage, xyz(9, TERRACE_HEIGHT, draw(scene, -3, 3)), 0, 0);
    for (uint32_t i = 0; i < 5; i++) {
        chase(stage, enter_at(stage, xyz(-4, 0, 1.1 * i - 2), AVOIDER, draw(scene, 2, 3)), player);
    }
    const Jostle jostle = play_jostling(stage, 35);
    assert_int_equal(jostle.most_on_links, 1);
    assert_int_equal(jostle.overlaps, 0);
    assert_int_equal(heard_from_all(stage, WEND_EVENT_LINK_LEFT), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_npc_in_a_narrow_way_steps_aside_and_returns, 12),
        trial_test(a_shopkeeper_lets_a_player_by_and_turns_back, 8),
        trial_test(a_teleport_gives_an_npc_a_new_place, 2),
        trial_test(npcs_that_meet_in_a_corridor_pass_without_overlap, 6),
        scene_test(in_a_true_deadlock_one_squeezes_past_and_says_so),
        trial_test(a_cart_keeps_its_line_through_a_crowd, 4),
        trial_test(npcs_take_turns_on_a_link, 6),
        trial_test(an_npc_keeps_its_turn_when_it_gets_a_new_path, 12),
        trial_test(an_npc_that_is_sent_away_from_a_link_stops_avoiding, 2),
        trial_test(npcs_with_a_gait_set_out_from_rest_after_a_teleport, 12),
        trial_test(chasers_take_turns_on_a_link, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
