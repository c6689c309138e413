// Plays the example game without a window.
#include "game/game.h"

#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAME (1.0 / 30)

static Game game;

static int start(void** state) {
    (void)state;
    game_create(&game);
    return 0;
}

static int end(void** state) {
    (void)state;
    game_destroy(&game);
    return 0;
}

static void hold(Input input, double seconds) {
    for (int frame = 0; frame < lround(seconds / FRAME); frame++) {
        game_update(&game, &input, FRAME);
    }
}

static void stand_at(float x, float z) {
    must(wend_entity_teleport(game.world, game.player, (wend_vec3){x, 0, z}, &error));
    hold((Input){0}, 0.1);
}

static void use(float x, float z) {
    hold((Input){.look = {x, 0, z}, .use = true}, FRAME);
}

static wend_vec3 feet(void) {
    return wend_entity_get_position(game.world, game.player);
}

static int count_doing(const wend_entity* people, int count, wend_activity activity) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += state_of(&game, people[i]).activity == activity;
    }
    return found;
}

static int guards_doing(wend_activity activity) {
    return count_doing(game.guards, GUARD_COUNT, activity);
}

static void wait_till(double hour) {
    while (fabs(wend_world_get_day_time(game.world).hour - hour) > 0.01) {
        hold((Input){0}, FRAME);
    }
}

static void the_player_jumps_onto_a_crate_and_crouches_under_a_roof(void** state) {
    (void)state;
    stand_at(6.2F, -7.5F);
    hold((Input){.move = {0, 0, -1}}, 1);
    assert_near(feet().y, 0, 0.03);
    hold((Input){.move = {0, 0, -1}, .jump = true}, FRAME);
    hold((Input){.move = {0, 0, -1}}, 1);
    assert_near(feet().y, 0.8, 0.03);

    stand_at(-9, 6);
    hold((Input){.move = {0, 0, 1}}, 1);
    assert_between(feet().z, 7, 8);
    hold((Input){.move = {0, 0, 1}, .crouch = true}, 0.8);
    hold((Input){0}, 0.5);
    assert_near(state_of(&game, game.player).body.height, 1.1, 1e-6);
    hold((Input){.move = {0, 0, 1}}, 2);
    assert_near(state_of(&game, game.player).body.height, 1.8, 1e-6);
}

static void the_player_opens_the_door_and_sleeps_till_the_tavern_is_full(void** state) {
    (void)state;
    hold((Input){.move = {0, 0, 1}}, 2);
    assert_between(feet().z, 5, 6);
    use(0, 1);
    hold((Input){.move = {0, 0, 1}}, 1.1);
    use(-1, 0);
    assert_near(wend_world_get_day_time(game.world).hour, 12, 0.01);
    hold((Input){0}, 2);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_SEATED), 6);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_QUEUEING), 4);
}

static void the_villagers_keep_their_day(void** state) {
    (void)state;
    wait_till(13);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_SEATED), 6);
    wait_till(21);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_SEATED), 6);
    wait_till(2);
    for (int i = 0; i < VILLAGER_COUNT; i++) {
        assert_between(wend_entity_get_position(game.world, game.villagers[i]).z, -14, -8);
    }
}

static void a_villager_is_bumped_and_talks_until_the_player_leaves(void** state) {
    (void)state;
    wait_till(9);
    const wend_vec3 there = wend_entity_get_position(game.world, game.villagers[0]);
    stand_at(there.x + 0.9F, there.z);
    use(-1, 0);
    assert_non_null(strstr(game.message, "turnips"));
    hold((Input){0}, 1);
    assert_near(state_of(&game, game.villagers[0]).facing.x, 1, 0.05);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_PAUSED), 1);
    hold((Input){.move = {-1, 0, 0}}, 0.3);
    assert_non_null(strstr(game.message, "Mind"));
    stand_at(0, 0);
    assert_int_equal(count_doing(game.villagers, VILLAGER_COUNT, WEND_ACTIVITY_PAUSED), 0);
}

static void be_seen(void) {
    stand_at(16, -6);
    for (int frame = 0; frame < 600 && guards_doing(WEND_ACTIVITY_CHASING) == 0; frame++) {
        hold((Input){0}, FRAME);
    }
    assert_int_not_equal(guards_doing(WEND_ACTIVITY_CHASING), 0);
}

static void guards_catch_a_trespasser_who_stands_still(void** state) {
    (void)state;
    stand_at(16, -3);
    hold((Input){0}, 30);
    assert_null(game.message);
    be_seen();
    hold((Input){0}, 8);
    assert_non_null(strstr(game.message, "Got you"));
    assert_near(feet().x, PLAYER_START.x, 0.01);
}

static void guards_search_for_one_who_runs_and_then_patrol_again(void** state) {
    (void)state;
    be_seen();
    hold((Input){.move = {0, 0, 1}}, 1.2);
    hold((Input){.move = {-1, 0, 0}}, 2);
    assert_int_not_equal(guards_doing(WEND_ACTIVITY_INVESTIGATING), 0);
    hold((Input){.move = {-1, 0, 0}}, 6);
    hold((Input){0}, 60);
    assert_int_equal(guards_doing(WEND_ACTIVITY_WALKING) + guards_doing(WEND_ACTIVITY_WAITING), GUARD_COUNT);
}

static void a_save_from_a_chase_goes_on_in_a_new_game(void** state) {
    (void)state;
    be_seen();
    const size_t size = wend_world_save(game.world, NULL, 0);
    void* data = malloc(size);
    wend_world_save(game.world, data, size);
    hold((Input){0}, 10);
    const uint64_t hash = wend_world_get_hash(game.world);
    game_destroy(&game);
    game_create(&game);
    must(wend_world_adapt(game.world, data, size, NULL, &error));
    free(data);
    hold((Input){0}, 10);
    assert_int_equal(wend_world_get_hash(game.world), hash);
}

#define game_test(test) cmocka_unit_test_setup_teardown(test, start, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_player_jumps_onto_a_crate_and_crouches_under_a_roof),
        game_test(the_player_opens_the_door_and_sleeps_till_the_tavern_is_full),
        game_test(the_villagers_keep_their_day),
        game_test(a_villager_is_bumped_and_talks_until_the_player_leaves),
        game_test(guards_catch_a_trespasser_who_stands_still),
        game_test(guards_search_for_one_who_runs_and_then_patrol_again),
        game_test(a_save_from_a_chase_goes_on_in_a_new_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
