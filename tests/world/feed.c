// The leg feed: whose legs it gives, and when. The soak checks that they tell all motion.
#include "support/npcs.h"

#include <stdlib.h>

enum {
    ROOM = 8
};

typedef struct Taken {
    wend_leg legs[ROOM];
    uint32_t count;
} Taken;

static Taken take(Scene* scene, uint32_t expected) {
    Taken taken;
    taken.count = wend_world_take_legs(scene->world, taken.legs, ROOM);
    assert_int_equal(taken.count, expected);
    return taken;
}

static void assert_leg(const wend_leg* leg, wend_entity entity, wend_leg_kind kind) {
    assert_true(leg->entity.id == entity.id && leg->kind == kind);
}

// An NPC that takes 5 s for each side of a square, in a world whose feed is on and empty.
static wend_entity start_feeding(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_entity npc = spawn_npc(scene, make_square_route(scene), FAST_PATH, 2);
    step(scene, 1, NULL);
    take(scene, 0);
    assert_ok(wend_world_set_leg_feed(scene->world, true, &last_error));
    assert_leg(take(scene, 1).legs, npc, WEND_LEG_CLOCKED);
    return npc;
}

static void a_leg_tells_the_future_and_is_fed_only_when_it_changes(Scene* scene) {
    const wend_entity npc = start_feeding(scene);
    wend_leg leg;
    assert_ok(wend_entity_get_leg(scene->world, npc, &leg, &last_error));
    assert_near(wend_ticks_to_seconds(leg.end_time), 5, 0.001);
    assert_at(wend_leg_get_position(&leg, wend_ticks_from_seconds(2.5)), at(scene, 0, 0, -5), 0.001);
    assert_at(wend_leg_get_position(&leg, wend_ticks_from_seconds(9)), at(scene, 5, 0, -5), 0.001);
    run(scene, 3.9, NULL);
    take(scene, 0);
    step(scene, 0.2, NULL);
    assert_near(wend_ticks_to_seconds(take(scene, 1).legs[0].end_time), 10, 0.001);

    assert_ok(wend_entity_set_speed(scene->world, npc, 0, &last_error));
    assert_true(take(scene, 1).legs[0].end_time == WEND_FOREVER);
    assert_ok(wend_world_skip(scene->world, 1000, &last_error));
    take(scene, 0);
    assert_ok(wend_entity_set_speed(scene->world, npc, 2, &last_error));
    run(scene, 20, NULL);
    take(scene, 1);
    assert_ok(wend_world_skip(scene->world, 1000, &last_error));
    leg = take(scene, 1).legs[0];
    assert_at(wend_leg_get_position(&leg, wend_world_get_time(scene->world)), position_of(scene, npc), 0.001);
}

static void a_player_is_fed_while_it_moves(Scene* scene) {
    start_feeding(scene);
    const wend_entity player = spawn_free(scene, 0, at(scene, 0, 0, 0), toward(scene, 1, 0, 0));
    for (int frame = 0; frame < 5; frame++) {
        const wend_ticks before = wend_world_get_time(scene->world);
        const wend_vec3 from = position_of(scene, player);
        step(scene, 0.1, NULL);
        const wend_leg leg = take(scene, 1).legs[0];
        assert_leg(&leg, player, WEND_LEG_STEPPED);
        assert_at(leg.end, position_of(scene, player), 0);
        assert_at(wend_leg_get_position(&leg, before), from, 0.001);
    }
    assert_ok(wend_entity_set_velocity(scene->world, player, xyz(0, 0, 0), &last_error));
    step(scene, 0.1, NULL);
    assert_at(take(scene, 1).legs[0].velocity, xyz(0, 0, 0), 0);
    run(scene, 1, NULL);
    take(scene, 0);
}

static void an_entity_is_gone_before_its_index_is_used_again(Scene* scene) {
    const wend_entity npc = start_feeding(scene);
    const size_t size = wend_world_save(scene->world, NULL, 0);
    void* snapshot = malloc(size);
    wend_world_save(scene->world, snapshot, size);
    assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    const wend_entity unseen = spawn_free(scene, 0, at(scene, 0, 0, 0), xyz(0, 0, 0));
    assert_ok(wend_entity_destroy(scene->world, unseen, &last_error));
    const wend_entity heir = spawn_free(scene, 0, at(scene, 0, 0, 0), xyz(0, 0, 0));
    const wend_entity extra = spawn_free(scene, 0, at(scene, 2, 0, 0), xyz(0, 0, 0));
    Taken taken = take(scene, 3);
    assert_leg(&taken.legs[0], npc, WEND_LEG_GONE);
    assert_leg(&taken.legs[1], heir, WEND_LEG_STEPPED);
    assert_true(taken.legs[0].index == 0 && taken.legs[1].index == 0 && taken.legs[2].index == 1);

    assert_ok(wend_world_restore(scene->world, snapshot, size, &last_error));
    free(snapshot);
    taken = take(scene, 3);
    assert_leg(&taken.legs[0], heir, WEND_LEG_GONE);
    assert_leg(&taken.legs[1], npc, WEND_LEG_CLOCKED);
    assert_leg(&taken.legs[2], extra, WEND_LEG_GONE);
}

static void a_position_follows_an_acceleration(void** state) {
    (void)state;
    const wend_leg leg = {
        .end_time = 3 * WEND_TICKS_PER_SECOND, .end = {9, 0, 0}, .velocity = {6, 0, 0}, .acceleration = {2, 0, 0}};
    assert_at(wend_leg_get_position(&leg, 2 * WEND_TICKS_PER_SECOND), xyz(4, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_leg_tells_the_future_and_is_fed_only_when_it_changes),
        scene_test(a_player_is_fed_while_it_moves),
        scene_test(an_entity_is_gone_before_its_index_is_used_again),
        cmocka_unit_test(a_position_follows_an_acceleration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
