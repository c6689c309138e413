// Bad input to pushes, behaviours and avoidance. Each refusal has a message, and leaves the world as it was.
#include "support/play.h"

typedef struct Cast {
    wend_entity npc, player, gone;
    uint64_t hash;
} Cast;

static Cast cast_start(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    Cast cast = {.gone = enter_at(stage, xyz(0, 0, 0), FAST_PATH, 1)};
    assert_ok(wend_entity_destroy(scene->world, cast.gone, &last_error));
    cast.npc = enter_patroller(stage, xyz(-5, 0, 0), xyz(5, 0, 0), FAST_PATH, 1);
    cast.player = enter_at(stage, xyz(0, 0, 3), 0, 0);
    play(stage, 1);
    cast.hash = wend_world_get_hash(scene->world);
    return cast;
}

static void bad_pushes_are_refused(Scene* scene) {
    const Cast cast = cast_start(scene);
    const wend_vec3 velocities[] = {{NAN, 0, 0}, {0, -INFINITY, 0}, {0, 0, 2 * WEND_MAX_SPEED}};
    for (uint32_t i = 0; i < COUNT_OF(velocities); i++) {
        assert_out_of_range(wend_entity_push(scene->world, cast.npc, velocities[i], &last_error));
    }
    assert_invalid(wend_entity_push(NULL, cast.npc, xyz(1, 0, 0), &last_error));
    assert_stale(wend_entity_push(scene->world, cast.gone, xyz(1, 0, 0), &last_error));
    assert_int_equal(wend_world_get_hash(scene->world), cast.hash);

    const float frictions[] = {0, -1, NAN, INFINITY};
    for (uint32_t i = 0; i < COUNT_OF(frictions); i++) {
        wend_world_def def = wend_world_def_default();
        def.friction = frictions[i];
        assert_out_of_range(wend_world_create(&def, &(wend_world*){NULL}, &last_error));
    }
}

static void bad_chases_are_refused(Scene* scene) {
    const Cast cast = cast_start(scene);
    const wend_chase_def good = wend_chase_def_default();
    wend_chase_def defs[] = {good, good, good, good, good, good, good, good, good, good, good, good, good};
    defs[0].point.x = NAN;
    defs[1].point.z = 1e9F;
    defs[2].speed = -1;
    defs[3].speed = NAN;
    defs[4].speed = 2 * WEND_MAX_SPEED;
    defs[5].distance = -1;
    defs[6].distance = NAN;
    defs[7].give_up = -1;
    defs[8].give_up = NAN;
    defs[9].target = cast.npc;
    defs[10].leash = -1;
    defs[11].leash = NAN;
    defs[12].leash = 5;
    defs[12].home.y = NAN;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_out_of_range(wend_entity_chase(scene->world, cast.npc, &defs[i], &last_error));
    }
    defs[9].target = cast.gone;
    assert_stale(wend_entity_chase(scene->world, cast.npc, &defs[9], &last_error));
    assert_stale(wend_entity_chase(scene->world, cast.gone, &good, &last_error));
    assert_invalid(wend_entity_chase(NULL, cast.npc, &good, &last_error));
    assert_invalid(wend_entity_chase(scene->world, cast.npc, NULL, &last_error));
    assert_invalid(wend_entity_chase(scene->world, cast.player, &good, &last_error));
    assert_message_has("WAYPOINTS");
    assert_int_equal(wend_world_get_hash(scene->world), cast.hash);
}

static void bad_flights_are_refused(Scene* scene) {
    const Cast cast = cast_start(scene);
    const wend_flee_def good = wend_flee_def_default();
    wend_flee_def defs[] = {good, good, good, good, good, good};
    defs[0].point.y = INFINITY;
    defs[1].speed = -1;
    defs[2].speed = NAN;
    defs[3].distance = -1;
    defs[4].distance = NAN;
    defs[5].target = cast.npc;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_out_of_range(wend_entity_flee(scene->world, cast.npc, &defs[i], &last_error));
    }
    defs[5].target = cast.gone;
    assert_stale(wend_entity_flee(scene->world, cast.npc, &defs[5], &last_error));
    assert_stale(wend_entity_flee(scene->world, cast.gone, &good, &last_error));
    assert_invalid(wend_entity_flee(NULL, cast.npc, &good, &last_error));
    assert_invalid(wend_entity_flee(scene->world, cast.npc, NULL, &last_error));
    assert_invalid(wend_entity_flee(scene->world, cast.player, &good, &last_error));
    assert_int_equal(wend_world_get_hash(scene->world), cast.hash);
}

static void bad_formations_are_refused(Scene* scene) {
    const Cast cast = cast_start(scene);
    wend_follow_def good = wend_follow_def_default();
    assert_stale(wend_entity_follow(scene->world, cast.npc, &good, &last_error));
    good.leader = cast.player;
    wend_follow_def defs[] = {good, good, good, good, good, good, good, good};
    defs[0].behind = -1;
    defs[1].behind = 101;
    defs[2].behind = NAN;
    defs[3].right = -101;
    defs[4].right = NAN;
    defs[5].speed = -1;
    defs[6].speed = NAN;
    defs[7].leader = cast.npc;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_out_of_range(wend_entity_follow(scene->world, cast.npc, &defs[i], &last_error));
    }
    assert_invalid(wend_entity_follow(scene->world, cast.player, &defs[7], &last_error));
    defs[7].leader = cast.gone;
    assert_stale(wend_entity_follow(scene->world, cast.npc, &defs[7], &last_error));
    assert_stale(wend_entity_follow(scene->world, cast.gone, &good, &last_error));
    assert_invalid(wend_entity_follow(NULL, cast.npc, &good, &last_error));
    assert_invalid(wend_entity_follow(scene->world, cast.npc, NULL, &last_error));
    assert_invalid(wend_entity_return(NULL, cast.npc, &last_error));
    assert_stale(wend_entity_return(scene->world, cast.gone, &last_error));
    // With nothing to end, it does nothing.
    assert_ok(wend_entity_return(scene->world, cast.npc, &last_error));
    assert_int_equal(wend_world_get_hash(scene->world), cast.hash);
}

static void behaviours_need_a_navgrid(Scene* scene) {
    add_field(scene);
    scene_build(scene);
    scene_restart(scene, wend_world_def_default());
    const wend_entity npc = spawn_free(scene, FAST_PATH, at(scene, 0, 0, 0), xyz(0, 0, 0));
    const wend_chase_def chase_def = wend_chase_def_default();
    const wend_flee_def flee_def = wend_flee_def_default();
    wend_follow_def follow_def = wend_follow_def_default();
    follow_def.leader = spawn_free(scene, 0, at(scene, 2, 0, 0), xyz(0, 0, 0));
    assert_invalid(wend_entity_chase(scene->world, npc, &chase_def, &last_error));
    assert_message_has("navgrid");
    assert_invalid(wend_entity_flee(scene->world, npc, &flee_def, &last_error));
    assert_invalid(wend_entity_follow(scene->world, npc, &follow_def, &last_error));
}

static void bad_points_of_interest_are_refused(Scene* scene) {
    const Cast cast = cast_start(scene);
    static const wend_vec3 points[WEND_MAX_INTERESTS + 1];
    const wend_vec3 broken[] = {{0, 0, 0}, {0, NAN, 0}};
    assert_invalid(wend_world_set_interest(NULL, points, 1, 5, &last_error));
    assert_invalid(wend_world_set_interest(scene->world, NULL, 1, 5, &last_error));
    assert_invalid(wend_world_set_interest(scene->world, broken, COUNT_OF(broken), 5, &last_error));
    assert_invalid(wend_world_set_interest(scene->world, points, 1, NAN, &last_error));
    assert_out_of_range(wend_world_set_interest(scene->world, points, 1, -1, &last_error));
    assert_refused(wend_world_set_interest(scene->world, points, COUNT_OF(points), 5, &last_error), WEND_ERROR_LIMIT);
    assert_int_equal(wend_world_get_hash(scene->world), cast.hash);
    assert_ok(wend_world_set_interest(scene->world, points, WEND_MAX_INTERESTS, 5, &last_error));
    assert_true(wend_world_get_hash(scene->world) != cast.hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(bad_pushes_are_refused, 1),    trial_test(bad_chases_are_refused, 1),
        trial_test(bad_flights_are_refused, 1),   trial_test(bad_formations_are_refused, 1),
        trial_test(behaviours_need_a_navgrid, 1), trial_test(bad_points_of_interest_are_refused, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
