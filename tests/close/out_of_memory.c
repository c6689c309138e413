// Fails each allocation of each call in turn. The call must say so, leave the world as it was, and leak nothing. A step
// or a skip keeps the work that it has done, and must leave a world that can be saved and restored.
#include "support/play.h"

#include <stdlib.h>

typedef enum Call {
    ADD_GAIT,
    ADD_SEATS,
    ADD_DOOR,
    ADD_SCHEDULE,
    ADD_GUEST,
    ADD_SECOND_GUEST,
    ADD_PLAYER,
    ADD_USER_BYTES,
    FIRST_STEP,
    CHANGE_SPEED,
    LOOK,
    CROUCH,
    SKIP_TO_SEATS,
    SECOND_STEP,
    INVESTIGATE,
    THIRD_STEP,
    SEND_TO_SPREAD,
    TAKE_GAIT_AWAY,
    SKIP_A_DAY,
    ADD_ROUTE,
    ADD_GUARD,
    BLOCK_A_STOP,
    LAST_STEP,
    CALL_COUNT
} Call;

typedef struct Handles {
    wend_gait gait;
    wend_seats seats;
    wend_schedule schedule;
    wend_route route;
    wend_entity guests[2], player, guard;
} Handles;

static bool moves_time(Call call) {
    return call == FIRST_STEP || call == SECOND_STEP || call == THIRD_STEP || call == LAST_STEP ||
           call == SKIP_TO_SEATS || call == SKIP_A_DAY;
}

static wend_status add_things(const Scene* scene, Handles* made, Call call) {
    const wend_gait_def gait = wend_gait_def_default();
    const wend_seats_def seats = {.places = &(wend_seat){.position = at(scene, 5, 0, 0)}, .place_count = 1};
    Prop door = {.size = xyz(0.1, 2.5, DOORWAY), .solid = true, .opens_for_all = true};
    wend_slot slots[] = {place_at(scene, 0, -5, 0, 2), {.hour = 0.01F, .place.seats = made->seats}};
    slots[0].place.spread = 2;
    wend_schedule_def schedule = wend_schedule_def_default();
    schedule.slots = slots;
    schedule.slot_count = COUNT_OF(slots);
    wend_entity_def def = resident_def(scene, made->schedule, FAST_PATH | WEND_SOLID | WEND_ODOMETER, 2);
    def.gait = made->gait;
    wend_entity_def player = npc_def(scene, (wend_route){0}, 0, 0);
    player.position = at(scene, 3, 0, 1);
    switch (call) {
    case ADD_GAIT:
        return wend_gait_create(scene->world, &gait, &made->gait, &last_error);
    case ADD_SEATS:
        return wend_seats_create(scene->world, &seats, &made->seats, &last_error);
    case ADD_DOOR:
        return prop_make_door(scene, &door);
    case ADD_SCHEDULE:
        return wend_schedule_create(scene->world, &schedule, &made->schedule, &last_error);
    case ADD_USER_BYTES:
        return wend_world_set_user_bytes(scene->world, "gold", 4, &last_error);
    case ADD_PLAYER:
        return wend_entity_create(scene->world, &player, &made->player, &last_error);
    default:
        return wend_entity_create(scene->world, &def, &made->guests[call - ADD_GUEST], &last_error);
    }
}

// The crate leaves the guard no room to pass his middle stop, so the spans on both sides of it are laid again.
static wend_status add_patrol(const Scene* scene, Handles* made, Call call) {
    const wend_stop stops[] = {stop_at(scene, -8, 0, -6), stop_at(scene, -8, 0, -3), stop_at(scene, -8, 0, 0)};
    const wend_route_def route = route_def(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
    wend_entity_def guard = npc_def(scene, made->route, FAST_PATH, 2);
    guard.gait = made->gait;
    Prop crate = {.foot = xyz(-8, 0, -2), .size = xyz(1, 1, 1), .solid = true};
    switch (call) {
    case ADD_ROUTE:
        return wend_route_create(scene->world, &route, &made->route, &last_error);
    case ADD_GUARD:
        return wend_entity_create(scene->world, &guard, &made->guard, &last_error);
    default:
        return prop_make_crate(scene, &crate);
    }
}

static wend_status make_call(const Scene* scene, Handles* made, Call call) {
    wend_world* world = scene->world;
    wend_body crouch = scene->body;
    crouch.height = 1.1F;
    const wend_investigate_def noise = {.point = at(scene, -4, 0, -4), .radius = 2};
    const wend_stop green = {.position = at(scene, 8, 0, 4), .spread = 2};
    switch (call) {
    case CHANGE_SPEED:
        return wend_entity_set_speed(world, made->guests[0], 4, &last_error);
    case LOOK:
        return wend_entity_look_at(world, made->guests[0], made->player, &last_error);
    case CROUCH:
        return wend_entity_set_body(world, made->player, &crouch, &last_error);
    case INVESTIGATE:
        return wend_entity_investigate(world, made->guests[0], &noise, &last_error);
    case SEND_TO_SPREAD:
        return wend_entity_go_to(world, made->guests[0], &green, &last_error);
    case TAKE_GAIT_AWAY:
        return wend_entity_set_gait(world, made->guests[1], (wend_gait){0}, &last_error);
    case ADD_ROUTE:
    case ADD_GUARD:
    case BLOCK_A_STOP:
        return add_patrol(scene, made, call);
    case SKIP_TO_SEATS:
    case SKIP_A_DAY:
        return wend_world_skip(world, call == SKIP_A_DAY ? DAY : 40, &last_error);
    default:
        return moves_time(call) ? wend_world_step(world, 1, &last_error) : add_things(scene, made, call);
    }
}

// Returns how many allocations the call asked for.
static size_t call_failing(Scene* scene, Snapshot start, Handles made, Call call, size_t fail_at) {
    Scene copy = twin_of(scene, wend_world_def_default());
    restore(&copy, start);
    const uint64_t hash = wend_world_get_hash(copy.world);
    const size_t before = scene->ledger.calls;
    scene->ledger.fail_at = before + fail_at;
    const wend_status status = make_call(&copy, &made, call);
    const size_t calls = scene->ledger.calls - before;
    scene->ledger.fail_at = 0;
    assert_true(status == WEND_OK || status == WEND_ERROR_MEMORY);
    if (status != WEND_OK && !moves_time(call) && wend_world_get_hash(copy.world) != hash) {
        fail_msg("allocation %zu of call %d failed, and the world has changed", fail_at, call);
    }
    step(&copy, 0.5, NULL);
    const Snapshot after = take_snapshot(&copy);
    restore(&copy, after);
    free(after.bytes);
    wend_world_destroy(copy.world);
    return calls;
}

static void every_allocation_may_fail(Scene* scene) {
    stage_start(scene, add_one_doorway);
    Handles made = {0};
    size_t failures = 0;
    for (Call call = 0; call < CALL_COUNT; call++) {
        const Snapshot start = take_snapshot(scene);
        for (size_t fail_at = 1; call_failing(scene, start, made, call, fail_at) >= fail_at; fail_at++) {
            failures++;
        }
        free(start.bytes);
        assert_ok(make_call(scene, &made, call));
        if (call != BLOCK_A_STOP) { // whose mending is left to the step
            assert_ok(wend_world_catch_up(scene->world, &last_error));
        }
    }
    assert_true(failures > 100);
    assert_int_equal(state_of(scene, made.guests[1]).activity, WEND_ACTIVITY_SEATED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_allocation_may_fail, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
