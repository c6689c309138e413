// Following a leader in formation.
#include "support/play.h"

#define WEST xyz(-7, 0, 0)
#define EAST xyz(10, 0, 0)

enum {
    FOLLOWERS = 4
};

static const struct { float behind, right; } places[FOLLOWERS] = {{2, 1.5F}, {1, -1.5F}, {3, -2.5F}, {4, 2.5F}};

typedef struct Squad {
    wend_entity leader;
    wend_entity followers[FOLLOWERS];
} Squad;

static void follow(Stage* stage, wend_entity npc, wend_entity leader, uint32_t place) {
    wend_follow_def def = wend_follow_def_default();
    def.leader = leader;
    def.behind = places[place].behind;
    def.right = places[place].right;
    assert_ok(wend_entity_follow(stage->scene->world, npc, &def, &last_error));
}

// Whoever walks along +X, with Y up, has +Z to the right.
static wend_vec3 place_behind(wend_vec3 leader, uint32_t place) {
    return plus(leader, xyz(-places[place].behind, 0, places[place].right));
}

static Squad enter_squad(Stage* stage, wend_route route) {
    Squad squad = {.leader = enter_on(stage, route, FAST_PATH, 2)};
    for (uint32_t i = 0; i < FOLLOWERS; i++) {
        squad.followers[i] = enter_at(stage, place_behind(WEST, i), draw_mover(stage->scene), 2);
        follow(stage, squad.followers[i], squad.leader, i);
    }
    return squad;
}

static void assert_in_formation(Stage* stage, const Squad* squad, double tolerance) {
    for (uint32_t i = 0; i < FOLLOWERS; i++) {
        const wend_entity_state state = state_of(stage->scene, squad->followers[i]);
        assert_true(state.activity == WEND_ACTIVITY_FOLLOWING && state.target.id == squad->leader.id);
        assert_at(place_of(stage, squad->followers[i]), place_behind(place_of(stage, squad->leader), i), tolerance);
    }
}

static void each_keeps_its_place_on_the_march_and_at_rest(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const Squad squad = enter_squad(stage, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST));
    play(stage, 4);
    for (int frame = 0; frame < 200; frame++) {
        // Giving it again changes nothing.
        follow(stage, squad.followers[0], squad.leader, 0);
        stage_step(stage, FRAME);
        assert_in_formation(stage, &squad, 0.3);
    }
    play(stage, 3);
    assert_in_formation(stage, &squad, 0.15);
    assert_near(length(state_of(scene, squad.followers[0]).velocity), 0, 1e-3);
}

static void it_narrows_at_a_doorway_and_spreads_again(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const Squad squad = enter_squad(stage, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST));
    for (int frame = 0; frame < 660; frame++) {
        stage_step(stage, FRAME);
        for (uint32_t i = 0; i < FOLLOWERS; i++) {
            assert_between(place_of(stage, squad.leader).x - place_of(stage, squad.followers[i]).x, 0,
                           places[i].behind + 2.5);
            for (uint32_t k = 0; k < i; k++) {
                assert_between(gap_between(stage, squad.followers[i], squad.followers[k]), 0.3, 10);
            }
        }
    }
    assert_in_formation(stage, &squad, 0.15);
}

static void those_whom_a_door_cuts_off_catch_up(Scene* scene) {
    const bool has_detour = scene->seed % 2;
    Stage* stage = stage_start(scene, has_detour ? add_two_doorways : add_one_doorway);
    Prop* door = add_door(stage, 0, false);
    const Squad squad = enter_squad(stage, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST));
    play(stage, 3.8);
    set_open(stage, door, false);
    play(stage, 9);
    if (!has_detour) {
        assert_true(place_of(stage, squad.followers[FOLLOWERS - 1]).x < 0);
        set_open(stage, door, true);
        play(stage, 5);
    }
    assert_in_formation(stage, &squad, 0.15);
}

static void it_follows_up_stairs_and_over_a_link(Scene* scene) {
    const bool by_link = scene->seed % 2;
    Stage* stage = stage_start(scene, by_link ? add_terrace : add_terrace_with_stairs);
    if (by_link) {
        make_link(stage, link_def(scene, WEND_LINK_LADDER, xyz(1, 0, 0), xyz(3, TERRACE_HEIGHT, 0), true));
    }
    const wend_stop stops[] = {stop_at(scene, -7, 0, 0), stop_at(scene, 4, TERRACE_HEIGHT, 0),
                               stop_at(scene, 10, TERRACE_HEIGHT, 0)};
    const Squad squad = enter_squad(stage, make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops)));
    play_until(stage, squad.leader, WEND_EVENT_FINISHED, 20);
    play(stage, 6);
    assert_in_formation(stage, &squad, 0.3);
}

static void the_foremost_takes_over_from_a_lost_leader(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, WEST, EAST);
    const Squad squad = enter_squad(stage, route);
    play(stage, 3);
    // By how far behind they are.
    static const uint32_t heirs[] = {1, 0, 2, 3};
    wend_entity leader = squad.leader;
    for (uint32_t turn = 0; turn < FOLLOWERS; turn++) {
        assert_ok(wend_entity_destroy(scene->world, leader, &last_error));
        leader = squad.followers[heirs[turn]];
        play(stage, 1);
        const wend_entity_state state = state_of(scene, leader);
        assert_true(state.route.id == route.id && state.stop == 1 && state.target.id == 0);
        for (uint32_t i = turn; i < FOLLOWERS; i++) {
            const wend_entity npc = squad.followers[heirs[i]];
            assert_int_equal(heard(stage, npc, WEND_EVENT_LOST), turn + 1);
            assert_int_equal(last_heard(stage, npc, WEND_EVENT_LOST).other.id, leader.id);
            assert_int_equal(state_of(scene, npc).target.id, i == turn ? 0 : leader.id);
        }
    }
    play_until(stage, leader, WEND_EVENT_ARRIVED, 9);
    assert_string_equal(record_of(stage, leader)->arrivals, "1");
}

static void a_follower_of_a_player_returns_to_its_own_route(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_entity npc = enter_patroller(stage, xyz(-9, 0, -5), xyz(9, 0, -5), FAST_PATH, 3);
    const wend_entity player = enter_at(stage, WEST, 0, 0);
    set_velocity(stage, player, xyz(2, 0, 0));
    play(stage, 1);
    follow(stage, npc, player, 0);
    play(stage, 6);
    assert_at(place_of(stage, npc), place_behind(place_of(stage, player), 0), 0.3);
    set_velocity(stage, player, xyz(0, 0, 0));
    assert_ok(wend_entity_return(scene->world, npc, &last_error));
    play_until(stage, npc, WEND_EVENT_ARRIVED, 12);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
    assert_int_equal(world_info(stage).fast_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(each_keeps_its_place_on_the_march_and_at_rest, 3),
        trial_test(it_narrows_at_a_doorway_and_spreads_again, 5),
        scene_test(those_whom_a_door_cuts_off_catch_up),
        scene_test(it_follows_up_stairs_and_over_a_link),
        trial_test(the_foremost_takes_over_from_a_lost_leader, 3),
        trial_test(a_follower_of_a_player_returns_to_its_own_route, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
