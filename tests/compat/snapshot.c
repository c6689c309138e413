// The snapshot of release 1.0 restores what it held, and plays on. No test here pins the bits of a later step.
#include "apps/program.h"

#include <stdlib.h>
#include <sys/stat.h>

// The NPCs of play.yaml, by number. A crowd has the number of its first.
enum {
    GUARD = 0,
    CLIMBER = 1,
    RUNNER = 2,
    BAKER = 3,
    PORTER = 5,
    COURIER = 6,
    BAND = 7,
    SHOPPER = 10,
    CAT = 12,
    THIEF = 13,
    DOG = 14,
    SQUIRE = 15,
    PAGE = 17,
    CLERK = 18,
    GHOST = 19,
    DRUNK = 20,
    MOB = 21,
    NPC_COUNT = 61,
};

static wend_scene* scene;
static wend_world* world;

static int restore(void** state) {
    (void)state;
    struct stat file;
    assert_int_equal(stat(KEPT "play.save", &file), 0);
    char* bytes = read_file(KEPT "play.save");
    assert_ok(stage_scene(KEPT "play.yaml", wend_scene_build_world, &scene));
    assert_ok(wend_scene_restore(scene, bytes, (size_t)file.st_size, &last_error));
    free(bytes);
    world = wend_scene_get_world(scene);
    return 0;
}

static int destroy(void** state) {
    (void)state;
    wend_scene_destroy(scene);
    return 0;
}

static uint64_t id_of(uint32_t npc) {
    return wend_scene_get_entity(scene, npc).id;
}

static wend_entity_state state_of(uint32_t npc) {
    wend_entity_state state;
    assert_ok(wend_entity_get_state(world, wend_scene_get_entity(scene, npc), &state, &last_error));
    assert_int_equal(state.user, npc);
    return state;
}

static void the_world_is_as_saved(void** state) {
    (void)state;
    assert_int_equal(wend_world_get_time(world), INT64_C(7056000000));
    assert_near(wend_world_get_day_time(world).hour, 8.5, 1e-6);
    const wend_world_info info = wend_world_get_info(world);
    assert_int_equal(info.entity_count, NPC_COUNT - 1);
    assert_true(info.stale_count > 0);
    assert_between(info.searching_count, 1, NPC_COUNT - MOB - 1);
    assert_int_equal(wend_world_list_doors(world, NULL, 0), 2);
    assert_int_equal(wend_world_list_obstacles(world, NULL, 0), 2);
    assert_int_equal(wend_world_list_links(world, NULL, 0), 4);
    assert_int_equal(wend_world_list_areas(world, NULL, 0), 3);

    wend_obstacle_info crate;
    assert_ok(wend_obstacle_get_info(world, wend_world_find_obstacle(world, "crate"), &crate, &last_error));
    assert_at(crate.position, ((wend_vec3){6, 0.5F, 3}), 0);
    wend_link_def ladder;
    assert_ok(wend_link_get_def(world, state_of(CLIMBER).link, &ladder, &last_error));
    assert_true(ladder.kind == WEND_LINK_LADDER && ladder.duration == 4 && ladder.value == 11);
    wend_route_info beat;
    assert_ok(wend_route_get_info(world, state_of(GUARD).route, &beat, &last_error));
    assert_string_equal(beat.name, "beat");
    assert_near(beat.lap_length, 24, 0.01);
}

// A game stores these numbers in its own saves.
static void handles_keep_their_numbers(void** state) {
    (void)state;
    const uint64_t first = UINT64_C(1) << 32;
    assert_int_equal(state_of(SQUIRE).target.id, first + GUARD);
    assert_int_equal(state_of(DOG).target.id, first + RUNNER);
    assert_int_equal(state_of(CLIMBER).link.id, first);
    assert_int_equal(state_of(COURIER).door.id, first + 1);
    assert_int_equal(wend_world_find_door(world, "hatch").id, first + 1);
    assert_int_equal(state_of(GUARD).route.id, first);
    assert_true(wend_entity_is_valid(world, (wend_entity){first + DRUNK}));
    assert_false(wend_entity_is_valid(world, (wend_entity){first + GHOST}));
}

static void everyone_is_as_saved(void** state) {
    (void)state;
    const struct {
        uint32_t npc;
        wend_activity activity;
    } doings[] = {
        {GUARD, WEND_ACTIVITY_WALKING},  {CLIMBER, WEND_ACTIVITY_CROSSING},       {BAKER, WEND_ACTIVITY_WAITING},
        {PORTER, WEND_ACTIVITY_WALKING}, {COURIER, WEND_ACTIVITY_BLOCKED},        {THIEF, WEND_ACTIVITY_FLEEING},
        {DOG, WEND_ACTIVITY_CHASING},    {SQUIRE, WEND_ACTIVITY_FOLLOWING},       {PAGE, WEND_ACTIVITY_PAUSED},
        {DRUNK, WEND_ACTIVITY_PUSHED},   {NPC_COUNT - 1, WEND_ACTIVITY_SEARCHING}};
    for (uint32_t i = 0; i < COUNT_OF(doings); i++) {
        assert_int_equal(state_of(doings[i].npc).activity, doings[i].activity);
    }
    assert_true(state_of(SHOPPER).avoiding);
    assert_true(state_of(PORTER).body.radius == 0.6F && (state_of(PORTER).flags & WEND_NOCLIP) == 0);
    assert_true(state_of(BAND).lane == 1 && (state_of(BAND).flags & WEND_AVOID) != 0);
    assert_true(state_of(PAGE).speed == 2);
    assert_int_equal(state_of(BAKER).frame, 9);

    char* trace = read_file(KEPT "play.csv");
    const char* row = strchr(trace, '\n') + 1;
    for (uint32_t npc = 0; npc < NPC_COUNT; npc++) {
        if (npc != GHOST) {
            double time = 0;
            wend_vec3 position;
            row = read_trace_row(row, &time, &position);
            assert_at(state_of(npc).position, position, 0.001);
        }
    }
    free(trace);
}

static void check_promise(void) {
    for (uint32_t npc = 0; npc < NPC_COUNT; npc++) {
        if (npc == GHOST || npc == PORTER) {
            continue;
        }
        const wend_entity_state state = state_of(npc);
        uint32_t faults = 0;
        assert_ok(wend_audit_polyline(wend_world_get_level(world), &state.body, &state.position, 1, NULL, 0, &faults,
                                      &last_error));
        assert_true(faults == 0 || state.activity == WEND_ACTIVITY_CROSSING);
    }
}

// Steps to a whole second, and returns how often an event fired on the way.
static uint32_t play_to(int second, const char* event) {
    uint32_t count = 0;
    while (wend_world_get_time(world) < wend_ticks_from_seconds(second)) {
        assert_ok(wend_scene_step_to(scene, wend_world_get_time(world) + wend_ticks_from_seconds(0.05), &last_error));
        const wend_events events = wend_scene_get_events(scene);
        for (uint32_t i = 0; i < events.count; i++) {
            count += strcmp(events.items[i].name, event) == 0;
        }
    }
    check_promise();
    return count;
}

static void it_plays_on(void** state) {
    (void)state;
    assert_int_equal(play_to(13, "salute"), 1);
    assert_at(state_of(GUARD).position, ((wend_vec3){6, 0, 0}), 0.001);
    assert_true(state_of(COURIER).position.x > 1);
    assert_int_equal(wend_world_find_obstacle(world, "crate").id, 0);

    assert_int_equal(play_to(15, "salute"), 0);
    assert_int_equal(state_of(CAT).target.id, id_of(THIEF));
    assert_int_equal(state_of(PAGE).target.id, id_of(BAKER));
    assert_int_equal(state_of(CLERK).activity, WEND_ACTIVITY_FLEEING);

    assert_int_equal(play_to(21, "landed"), 1);
    assert_int_not_equal(state_of(CLERK).activity, WEND_ACTIVITY_FLEEING);
    assert_int_equal(state_of(DOG).route.id, state_of(GUARD).route.id);
    assert_int_not_equal(state_of(THIEF).schedule.id, 0);
    assert_int_equal(state_of(BAKER).slot, 1);

    play_to(34, "");
    assert_int_equal(state_of(CLIMBER).activity, WEND_ACTIVITY_FINISHED);
    for (uint32_t npc = MOB; npc < NPC_COUNT; npc++) {
        assert_at(state_of(npc).position, ((wend_vec3){10, 0, -8}), 0.001);
    }

    // The script skips to half past eleven at night.
    play_to(40, "");
    assert_near(wend_ticks_to_seconds(wend_world_get_time(world)), 640, 1e-9);
    assert_at(state_of(BAKER).position, ((wend_vec3){4, 0, 5}), 0.001);
}

int main(void) {
    // Only the last changes the world.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_is_as_saved),
        cmocka_unit_test(handles_keep_their_numbers),
        cmocka_unit_test(everyone_is_as_saved),
        cmocka_unit_test(it_plays_on),
    };
    return cmocka_run_group_tests(tests, restore, destroy);
}
