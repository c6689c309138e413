// Doors that NPCs open.
#include "support/play.h"

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

static wend_door_info door_info(const Stage* stage, const Prop* door) {
    wend_door_info info;
    assert_ok(wend_door_get_info(stage->scene->world, door->door, &info, &last_error));
    return info;
}

static wend_entity maybe_with_gait(Stage* stage, wend_entity npc) {
    return draw_chance(stage->scene, 0.5) ? with_gait(stage, npc) : npc;
}

static wend_entity enter_with_key(Stage* stage, wend_filter key, wend_vec3 from, wend_vec3 to) {
    Scene* scene = stage->scene;
    const wend_stop stops[] = {stop_at(scene, from.x, 0, from.z), stop_at(scene, to.x, 0, to.z)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, 2);
    def.filter = key;
    return maybe_with_gait(stage, enter_on(stage, make_route_from(scene, &def), draw_mover(scene), 2));
}

static void an_npc_halts_opens_passes_and_the_door_shuts(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const bool door_first = draw_chance(scene, 0.5);
    const Prop* door = door_first ? add_house_door(stage, 0, NO_FILTER) : NULL;
    const wend_entity npc = enter_with_key(stage, NO_FILTER, xyz(-6, 0, draw(scene, -5, 5)), EAST);
    door = door_first ? door : add_house_door(stage, 0, NO_FILTER);
    play_until(stage, npc, WEND_EVENT_DOOR_OPENING, 6);
    assert_int_equal(last_heard(stage, npc, WEND_EVENT_DOOR_OPENING).door.id, door->door.id);
    const wend_vec3 before = place_of(stage, npc);
    assert_between(before.x, -1.2, -0.3);
    play(stage, 0.25);
    assert_near(door_info(stage, door).swing, 0.5, 0.05);
    play(stage, 0.2);
    assert_at(place_of(stage, npc), before, 0.01);
    play_until(stage, npc, WEND_EVENT_DOOR_SHUTTING, 2.5);
    assert_between(place_of(stage, npc).x, 0.3, 2.5);
    play_until(stage, npc, WEND_EVENT_FINISHED, 5);
    assert_near(door_info(stage, door).swing, 0, 0);
    assert_false(door_info(stage, door).open);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED) + heard(stage, npc, WEND_EVENT_DISPLACED), 0);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DOOR_OPENING), 1);
}

static void the_door_shuts_behind_the_last_one(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    add_house_door(stage, 0, NO_FILTER);
    const wend_entity first =
        enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(-4, 0, 0), EAST), draw_mover(scene), 2);
    const wend_entity last =
        enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(-5.2, 0, 0), EAST), draw_mover(scene), 2);
    play(stage, 10);
    assert_int_equal(heard(stage, first, WEND_EVENT_DOOR_OPENING) + heard(stage, last, WEND_EVENT_DOOR_OPENING), 1);
    assert_int_equal(heard(stage, first, WEND_EVENT_DOOR_SHUTTING) + heard(stage, last, WEND_EVENT_DOOR_SHUTTING), 1);
    assert_int_equal(heard(stage, first, WEND_EVENT_FINISHED) + heard(stage, last, WEND_EVENT_FINISHED), 2);
}

static void it_is_a_wall_to_everyone_else(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const wend_filter key = make_toll(stage, 1, 2);
    const Prop* door = add_house_door(stage, 0, key);
    const wend_entity stranger = enter_with_key(stage, NO_FILTER, xyz(-3, 0, 1), EAST);
    const wend_entity owner = enter_with_key(stage, key, WEST, EAST);
    play_until(stage, owner, WEND_EVENT_FINISHED, 10);
    assert_int_equal(activity_of(stage, stranger), WEND_ACTIVITY_BLOCKED);
    assert_int_equal(state_of(scene, stranger).door.id, door->door.id);
    assert_true(record_of(stage, stranger)->trail.max.z < 2 && record_of(stage, stranger)->trail.max.x < -0.29);
    assert_int_equal(live_path(stage, WEST, EAST, key).status, WEND_PATH_OK);
    assert_int_not_equal(live_path(stage, WEST, EAST, NO_FILTER).status, WEND_PATH_OK);
}

static void a_search_counts_the_delay(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    add_house_door(stage, 0, NO_FILTER);
    catch_up(stage);
    // By the open doorway it is 0.2 m further for the first pair, and 2.5 m for the second.
    wend_path path = live_path(stage, xyz(-6, 0, 2.3), xyz(6, 0, 2.3), NO_FILTER);
    assert_true(path_extent(scene, &path).max.z > 4);
    path = live_path(stage, xyz(-6, 0, 0.5), xyz(6, 0, 0.5), NO_FILTER);
    assert_true(path_extent(scene, &path).max.z < 1);
}

static void the_baker_leaves_his_house_during_a_skip(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_house_door(stage, 0, NO_FILTER);
    set_open(stage, door, true);
    const wend_slot slots[] = {place_at(scene, 0, -4, 0, 0), place_at(scene, 6, 10, 0, 3)};
    const wend_entity baker = maybe_with_gait(
        stage, enter_with(stage, resident_def(scene, make_schedule(scene, slots, 2), draw_mover(scene), 1.4)));
    skip_watching(stage, 3 * HOUR);
    set_open(stage, door, false);
    skip_watching(stage, 9 * HOUR);
    assert_at(position_of(scene, baker), at(scene, 10, 0, 3), 0.002);
    assert_false(door_info(stage, door).held);

    // A skip may end at any moment of his way home.
    skip_watching(stage, 12 * HOUR + draw(scene, 6.5, 10));
    play(stage, 8);
    assert_at(position_of(scene, baker), at(scene, -4, 0, 0), 0.002);
    assert_int_equal(heard(stage, baker, WEND_EVENT_DISPLACED), 0);
    assert_false(door_info(stage, door).held);
}

static void orders_chases_and_avoiders_open_doors(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const Prop* door = add_house_door(stage, 0, NO_FILTER);
    const wend_flags flags = draw_mover(scene) | (draw_chance(scene, 0.5) ? WEND_AVOID : 0);
    const wend_entity npc = maybe_with_gait(stage, enter_at(stage, xyz(-5, 0, 3), flags, 2));
    send_to(scene, npc, at(scene, 4, 0, 2));
    play_until(stage, npc, WEND_EVENT_FINISHED, 10);
    chase(stage, npc, enter_at(stage, xyz(-4, 0, -3), 0, 0));
    play_until(stage, npc, WEND_EVENT_REACHED, 10);
    play(stage, 1);
    assert_int_equal(heard(stage, npc, WEND_EVENT_DOOR_OPENING), 2);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
    assert_false(door_info(stage, door).held);
}

static void a_player_slips_through_and_is_not_shut_in_the_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    const Prop* door = add_house_door(stage, 0, NO_FILTER);
    const wend_entity npc = enter_with_key(stage, NO_FILTER, WEST, EAST);
    const wend_entity player = enter_at(stage, xyz(1, 0, 0.4), 0, 0);
    set_velocity(stage, player, xyz(-1, 0, 0));
    play(stage, 2);
    assert_near(place_of(stage, player).x, 0.33, 0.04);
    play_until(stage, npc, WEND_EVENT_DOOR_OPENING, 2);
    play(stage, 0.35);
    set_velocity(stage, player, xyz(0, 0, 0));
    play_until(stage, npc, WEND_EVENT_FINISHED, 6);
    assert_true(door_info(stage, door).held);
    set_velocity(stage, player, xyz(-1, 0, 0));
    play(stage, 1);
    assert_false(door_info(stage, door).held);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_npc_halts_opens_passes_and_the_door_shuts, 8),
        trial_test(the_door_shuts_behind_the_last_one, 4),
        trial_test(it_is_a_wall_to_everyone_else, 4),
        trial_test(a_search_counts_the_delay, 3),
        trial_test(the_baker_leaves_his_house_during_a_skip, 8),
        trial_test(orders_chases_and_avoiders_open_doors, 8),
        trial_test(a_player_slips_through_and_is_not_shut_in_the_door, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
