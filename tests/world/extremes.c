// Routines at their limits: no room, no time, and too much of either.
#include "support/hamlet.h"

#include <stdlib.h>

static void a_stroll_without_room_or_waits_does_not_spin(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_wander_def def = {.center = at(scene, 5, 0, 0), .radius = 1e-6F};
    for (int noclip = 0; noclip < 2; noclip++) {
        const wend_entity npc = spawn_free(scene, noclip ? FAST_PATH : WEND_WAYPOINTS, def.center, xyz(0, 0, 0));
        assert_ok(wend_entity_wander(scene->world, npc, &def, &last_error));
        for (int i = 0; i < 20; i++) {
            step(scene, 5, NULL);
            assert_in_range(wend_world_get_events(scene->world).count, 0, 10000);
        }
        assert_at(position_of(scene, npc), def.center, 0.01);
    }
}

static void a_long_stroll_holds_no_more_memory_than_a_short_one(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_entity npc = spawn_free(scene, FAST_PATH, at(scene, 5, 0, 0), xyz(0, 0, 0));
    const wend_wander_def def = {.center = at(scene, 0, 0, 0), .radius = 6, .seed = scene->seed};
    assert_ok(wend_entity_wander(scene->world, npc, &def, &last_error));
    size_t early = 0;
    for (int i = 0; i < 3000; i++) {
        step(scene, 5, NULL);
        early = i == 300 ? scene->ledger.bytes : early;
    }
    assert_in_range(scene->ledger.bytes, 0, early + 4096);
}

static void a_schedule_may_have_the_most_slots_and_no_more(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    static wend_slot slots[WEND_MAX_SLOTS + 1];
    for (uint32_t i = 0; i < COUNT_OF(slots); i++) {
        slots[i] = place_at(scene, 0.09 * i, i % 2 ? 4 : -4, 0, 0);
    }
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = COUNT_OF(slots);
    wend_schedule schedule;
    assert_int_not_equal(wend_schedule_create(scene->world, &def, &schedule, &last_error), WEND_OK);
    spawn_resident(scene, make_schedule(scene, slots, WEND_MAX_SLOTS), FAST_PATH, 5);
    step(scene, 1, NULL);
    EventLog log = {0};
    step(scene, DAY, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_SCHEDULE), WEND_MAX_SLOTS);
}

// In a day of a second nobody keeps any hours, and in the longest a shift has thousands of laps.
static void the_shortest_and_the_longest_day_can_be_skipped(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    static const double days[] = {1, 7, 1e7};
    for (uint32_t i = 0; i < COUNT_OF(days); i++) {
        wend_world_def def = hamlet_def();
        def.day_length = days[i];
        scene_restart(scene, def);
        Scene stepped = twin_of(scene, def);
        const Hamlet hamlet = hamlet_populate(scene);
        hamlet_populate(&stepped);
        skip_ahead(scene, 3000);
        step(&stepped, 3000, NULL);
        assert_same_entities(scene, &stepped);
        wend_world_destroy(stepped.world);
        skip_ahead(scene, 1e9);
        for (uint32_t npc = 0; npc < HAMLET_NPCS; npc++) {
            assert_standing(scene, position_of(scene, hamlet.npcs[npc]));
        }
    }
}

static void a_world_without_a_level_keeps_a_schedule_and_is_saved(Scene* scene) {
    start_day(scene, 5);
    const wend_slot slots[] = {place_at(scene, 0, 0, 0, 0), place_at(scene, 6, 6, 8, 0)};
    const wend_entity npc = spawn_resident(scene, make_schedule(scene, slots, COUNT_OF(slots)), FAST_PATH, 1);
    const Snapshot snapshot = take_snapshot(scene);
    start_day(scene, 0);
    restore(scene, snapshot);
    free(snapshot.bytes);
    step(scene, HOUR + 5, NULL);
    assert_at(position_of(scene, npc), at(scene, 3, 4, 0), 0.002);
}

static void an_event_keeps_its_name_when_its_errand_is_replaced(Scene* scene) {
    start_day(scene, 0);
    const wend_entity npc = spawn_free(scene, FAST_PATH, at(scene, 0, 0, 0), xyz(0, 0, 0));
    const wend_stop errand = {.position = at(scene, 1, 0, 0), .event = "delivered"};
    assert_ok(wend_entity_go_to(scene->world, npc, &errand, &last_error));
    EventLog log = {0};
    step(scene, 2, &log);
    send_to(scene, npc, at(scene, 5, 0, 0));
    assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    make_square_route(scene);
    assert_string_equal(nth_event(&log, WEND_EVENT_NAMED, 0)->name, "delivered");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_stroll_without_room_or_waits_does_not_spin),
        trial_test(a_long_stroll_holds_no_more_memory_than_a_short_one, 2),
        trial_test(a_schedule_may_have_the_most_slots_and_no_more, 2),
        scene_test(a_world_without_a_level_keeps_a_schedule_and_is_saved),
        scene_test(an_event_keeps_its_name_when_its_errand_is_replaced),
        trial_test(the_shortest_and_the_longest_day_can_be_skipped, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
