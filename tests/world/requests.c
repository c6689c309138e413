// The order of requests, first legs, searches on threads, and what idle NPCs and wanderers cost.
#include "support/props.h"
#include "support/routines.h"

#include <stdlib.h>

enum {
    RUSH = 40,
    RUSH_BUDGET = 240, // at which RUSH requests take seconds
};

static void start_with_budget(Scene* scene, uint32_t budget) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = budget;
    scene_restart(scene, def);
}

static wend_entity spawn_idler(Scene* scene, wend_vec3 position) {
    return spawn_free(scene, FAST_PATH, position, xyz(0, 0, 0));
}

static bool is_searching(const Scene* scene, wend_entity npc) {
    return state_of(scene, npc).activity == WEND_ACTIVITY_SEARCHING;
}

static uint32_t searching_count(const Scene* scene) {
    return wend_world_get_info(scene->world).searching_count;
}

// Walls from alternate sides, 4 m apart, so that the way from x = -39 to 39 has many turns.
static void bake_serpentine(Scene* scene) {
    scene->tables = WEND_TABLES_ALWAYS;
    add_floor(scene, 40, 5);
    for (int i = 0; i < 19; i++) {
        add_wall(scene, xyz(4 * i - 36, 0, i % 2 ? -5 : -2), xyz(4 * i - 36, 0, i % 2 ? 2 : 5), 0.2);
    }
    scene_bake(scene);
}

static wend_entity send_across(Scene* scene, wend_flags flags, double z) {
    const wend_entity npc = spawn_free(scene, flags, at(scene, -39, 0, z), xyz(0, 0, 0));
    send_to(scene, npc, at(scene, 39, 0, -z));
    return npc;
}

static void start_rush(Scene* scene, wend_entity* npcs) {
    for (int i = 0; i < RUSH; i++) {
        npcs[i] = send_across(scene, i % 8 == 0 ? WEND_WAYPOINTS : FAST_PATH, 8.0 * i / RUSH - 4);
    }
}

static wend_entity start_wanderer(Scene* scene, wend_vec3 home, uint64_t seed) {
    const wend_entity npc = spawn_idler(scene, home);
    const wend_wander_def def = {.center = home, .radius = 5, .min_wait = 0.2F, .max_wait = 1, .seed = seed};
    assert_ok(wend_entity_wander(scene->world, npc, &def, &last_error));
    return npc;
}

// A wanderer whose first stop is out of its sight.
static wend_entity start_waiting_wanderer(Scene* scene) {
    for (;;) {
        const wend_entity npc = start_wanderer(scene, at(scene, -34, 0, 0), (uint64_t)draw(scene, 0, 1e9));
        if (is_searching(scene, npc)) {
            return npc;
        }
        assert_ok(wend_entity_destroy(scene->world, npc, &last_error));
    }
}

static wend_entity start_chaser(Scene* scene, wend_vec3 from, wend_vec3 to) {
    const wend_entity npc = spawn_idler(scene, from);
    wend_chase_def def = wend_chase_def_default();
    def.point = to;
    assert_ok(wend_entity_chase(scene->world, npc, &def, &last_error));
    return npc;
}

// The frames until an NPC has left the place where it stands.
static uint32_t frames_until_moving(Scene* scene, wend_entity npc) {
    const wend_vec3 from = position_of(scene, npc);
    uint32_t frames = 0;
    for (; distance(position_of(scene, npc), from) < 0.001 && frames < 10000; frames++) {
        step(scene, FRAME, NULL);
    }
    return frames;
}

static void a_straight_walk_needs_no_queue(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 1);
    send_across(scene, FAST_PATH, 0);
    const wend_entity npc = spawn_idler(scene, at(scene, -38, 0, -4));
    send_to(scene, npc, at(scene, -38, 0, 4));
    assert_int_equal(state_of(scene, npc).activity, WEND_ACTIVITY_WALKING);
    assert_int_equal(searching_count(scene), 1);
    EventLog log = {0};
    step(scene, 10, &log);
    assert_time(nth_event(&log, WEND_EVENT_ARRIVED, 0), 8, 0.01);
}

static void chases_come_before_errands_and_errands_before_wanders(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 1000);
    const wend_entity wanderer = start_waiting_wanderer(scene);
    wend_entity npcs[RUSH];
    start_rush(scene, npcs);
    const wend_entity neighbour = spawn_idler(scene, at(scene, -38, 0, 0));
    send_to(scene, neighbour, at(scene, -34, 0, 0));
    assert_true(is_searching(scene, neighbour));
    assert_int_equal(frames_until_moving(scene, start_chaser(scene, at(scene, 38, 0, 0), at(scene, 34, 0, 0))), 1);
    assert_false(is_searching(scene, neighbour));
    assert_false(is_searching(scene, npcs[0]));
    // The wanderer has aged, and so does not wait for the last errand.
    for (int frame = 0; frame < 3; frame++) {
        step(scene, FRAME, NULL);
    }
    assert_false(is_searching(scene, wanderer));
    assert_true(is_searching(scene, npcs[RUSH - 1]));
}

static void an_errand_comes_before_an_earlier_wander(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 1000);
    wend_entity wanderers[200];
    for (uint32_t i = 0; i < COUNT_OF(wanderers); i++) {
        wanderers[i] = start_waiting_wanderer(scene);
    }
    // A wanderer that is given an errand goes with the errands.
    const wend_entity last = wanderers[COUNT_OF(wanderers) - 1];
    step(scene, FRAME, NULL);
    send_to(scene, last, at(scene, 39, 0, 0));
    step(scene, FRAME, NULL);
    step(scene, FRAME, NULL);
    assert_false(is_searching(scene, last));
    assert_true(is_searching(scene, wanderers[COUNT_OF(wanderers) - 2]));
}

static void a_priority_goes_first_among_its_kind(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 1000);
    wend_entity npcs[RUSH];
    start_rush(scene, npcs);
    const wend_entity hero = spawn_idler(scene, at(scene, -39, 0, 0));
    assert_ok(wend_entity_set_priority(scene->world, hero, 1, &last_error));
    send_to(scene, hero, at(scene, 39, 0, 0));
    assert_int_equal(frames_until_moving(scene, hero), 1);
    assert_true(is_searching(scene, npcs[RUSH - 1]));
}

static void a_long_search_holds_up_no_short_one(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 16);
    const wend_entity traveller = send_across(scene, FAST_PATH, 0);
    for (int i = 0; i < 20; i++) {
        send_across(scene, FAST_PATH, 1);
    }
    step(scene, FRAME, NULL);
    const wend_entity neighbour = spawn_idler(scene, at(scene, -37, 0, -1.5));
    send_to(scene, neighbour, at(scene, -35, 0, -1.5));
    assert_true(is_searching(scene, neighbour));
    frames_until_moving(scene, neighbour);
    assert_in_range(searching_count(scene), 15, 21);
    assert_in_range(frames_until_moving(scene, traveller), 0, 1000);
}

static int index_among(const wend_entity* npcs, wend_entity npc) {
    int i = 0;
    while (npcs[i].id != npc.id) {
        i++;
    }
    return i;
}

// The bytes that a snapshot takes, which grow with the legs that have been laid.
static size_t snapshot_size(const Scene* scene) {
    return wend_world_save(scene->world, NULL, 0);
}

static void an_npc_sets_out_on_its_first_legs_and_never_stops(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, RUSH_BUDGET);
    wend_entity npcs[RUSH];
    start_rush(scene, npcs);
    double set_out[RUSH] = {0};
    EventLog log = {0};
    // Frames of 0.25 s make the queue long.
    while (searching_count(scene) > 0) {
        for (int i = 0; i < RUSH; i++) {
            set_out[i] = is_searching(scene, npcs[i]) ? seconds_now(scene) : set_out[i];
        }
        step(scene, 0.25, &log);
    }
    const size_t with_first_legs = snapshot_size(scene);
    for (int frame = 0; frame < 240; frame++) {
        step(scene, 0.25, &log);
        assert_int_equal(searching_count(scene), 0);
    }
    assert_true(snapshot_size(scene) > with_first_legs);
    assert_int_equal(log.count, 0);
    step(scene, 200, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), RUSH);
    assert_int_equal(log.count, 2 * RUSH);
    for (uint32_t k = 0; k < RUSH; k++) {
        const wend_event* event = nth_event(&log, WEND_EVENT_ARRIVED, k);
        const int i = index_among(npcs, event->entity);
        const double z = 8.0 * i / RUSH - 4;
        assert_time(event, set_out[i] + good_path(scene, at(scene, -39, 0, z), at(scene, 39, 0, -z)).length, 0.1);
    }
}

// Steps a rush until half of its NPCs are on their first legs.
static void start_first_legs(Scene* scene, wend_entity* npcs) {
    start_with_budget(scene, RUSH_BUDGET);
    start_rush(scene, npcs);
    while (searching_count(scene) > RUSH / 2) {
        step(scene, 0.25, NULL);
    }
}

static void first_legs_outlast_a_skip_and_a_change(Scene* scene) {
    bake_serpentine(scene);
    wend_entity npcs[RUSH];
    start_first_legs(scene, npcs);
    Prop door = {.foot = {32, 0, 3.5F}, .size = {0.4F, 3, 3.2F}, .solid = true};
    assert_ok(prop_make_door(scene, &door));
    EventLog log = {0};
    for (int frame = 0; frame < 1200; frame++) {
        step(scene, 0.25, &log);
    }
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), RUSH);
    assert_int_equal(count_events(&log, WEND_EVENT_ARRIVED), 0);
    assert_ok(prop_set_open(scene, &door, true));
    for (int frame = 0; frame < 400; frame++) {
        step(scene, 0.25, &log);
    }
    assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), RUSH);

    start_first_legs(scene, npcs);
    const wend_vec3 before = position_of(scene, npcs[RUSH / 4 + 1]);
    skip_ahead(scene, 1000);
    assert_at(position_of(scene, npcs[RUSH / 4 + 1]), before, 0.001);
    log.count = 0;
    step(scene, 300, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_FINISHED), RUSH);
}

// Sends a group across, to one goal or each to its own, and returns the work until all have their whole paths.
static uint32_t send_group(Scene* scene, wend_entity* npcs, double goal_spacing) {
    start_with_budget(scene, 100000);
    for (int i = 0; i < RUSH; i++) {
        npcs[i] = spawn_idler(scene, at(scene, -39, 0, 0.05 * i));
        send_to(scene, npcs[i], at(scene, 39, 0, goal_spacing * i));
    }
    step(scene, 0, NULL);
    assert_int_equal(searching_count(scene), 0);
    return wend_world_get_info(scene->world).work_done;
}

static void neighbours_with_one_goal_share_a_path(Scene* scene) {
    bake_serpentine(scene);
    wend_entity npcs[RUSH];
    const uint32_t alone = send_group(scene, npcs, 0.01);
    assert_true(2 * send_group(scene, npcs, 0) < alone);
    EventLog log = {0};
    run_watching(scene, npcs[RUSH - 1], 20, &log);
    step(scene, 200, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_ARRIVED), RUSH);
    for (uint32_t k = 0; k < RUSH; k++) {
        const wend_event* event = nth_event(&log, WEND_EVENT_ARRIVED, k);
        const wend_vec3 from = at(scene, -39, 0, 0.05 * index_among(npcs, event->entity));
        assert_time(event, good_path(scene, from, at(scene, 39, 0, 0)).length, 0.5);
    }
}

static void threads_and_restores_change_no_bit(Scene* scene) {
    bake_serpentine(scene);
    start_with_budget(scene, 1200);
    wend_entity npcs[RUSH];
    for (int wave = 0; wave < 3; wave++) {
        start_rush(scene, npcs);
        for (int i = 0; i < 10; i++) {
            send_across(scene, FAST_PATH, wave); // these share a path
        }
        start_chaser(scene, at(scene, 38, 0, wave), at(scene, -38, 0, 0));
        start_wanderer(scene, at(scene, 2, 0, wave), (uint64_t)wave);
    }
    uint32_t runs = 0;
    wend_world_def def = wend_world_def_default();
    def.jobs = two_thread_jobs(3, &runs);
    Scene twin = twin_of(scene, def);
    for (int frame = 0; frame < 150; frame++) {
        if (frame % 50 == 0 || frame == 9) {
            const Snapshot snapshot = take_snapshot(scene);
            restore(&twin, snapshot);
            free(snapshot.bytes);
        }
        step(scene, 0.25, NULL);
        step(&twin, 0.25, NULL);
        assert_int_equal(wend_world_get_info(twin.world).work_done, wend_world_get_info(scene->world).work_done);
        assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
    }
    assert_true(runs >= 10); // the world is too small for anything else to use the threads
    wend_world_destroy(twin.world);
}

static void an_idle_entity_wakes_for_whatever_moves_it(Scene* scene) {
    add_floor(scene, 10, 10);
    scene_bake(scene);
    start_with_budget(scene, 4000);
    Prop crate = {.foot = {5, 0, 5}, .size = {2, 1, 2}};
    assert_ok(prop_make_crate(scene, &crate));
    const wend_entity player = spawn_free(scene, 0, at(scene, 0, 0, 0), xyz(0, 0, 0));
    const wend_entity ghost = spawn_free(scene, WEND_NOCLIP, at(scene, 0, 1, 2), xyz(0, 0, 0));
    const wend_entity sentry = spawn_free(scene, WEND_WAYPOINTS, at(scene, 5, 1, 5), xyz(0, 0, 0));
    run(scene, 1, NULL);
    assert_ok(wend_entity_set_velocity(scene->world, player, toward(scene, 1, 0, 0), &last_error));
    assert_ok(wend_entity_set_velocity(scene->world, ghost, toward(scene, 0, 1, 0), &last_error));
    assert_ok(prop_destroy(scene, &crate));
    run(scene, 2, NULL);
    assert_at(position_of(scene, player), at(scene, 2, 0, 0), 0.02);
    assert_at(position_of(scene, ghost), at(scene, 0, 3, 2), 0.02);
    assert_at(position_of(scene, sentry), at(scene, 5, 0, 5), 0.02);
}

static void steady_wandering_allocates_nothing(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    start_with_budget(scene, 4000);
    wend_entity npc = {0};
    for (uint32_t i = 0; i < 20; i++) {
        npc = start_wanderer(scene, at(scene, -6, 0, -6), i);
    }
    // Memory is taken only while more of them walk a path of some length than ever before.
    for (int frame = 0; frame < 4000; frame++) {
        step(scene, 0.5, NULL);
    }
    const size_t calls = scene->ledger.calls;
    double walked = 0;
    for (int frame = 0; frame < 400; frame++) {
        const wend_vec3 before = position_of(scene, npc);
        step(scene, 0.5, NULL);
        walked += distance(before, position_of(scene, npc));
    }
    assert_true(walked > 100);
    assert_in_range(scene->ledger.calls - calls, 0, 2); // for some 700 walks
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_straight_walk_needs_no_queue),
        trial_test(chases_come_before_errands_and_errands_before_wanders, 2),
        trial_test(an_errand_comes_before_an_earlier_wander, 2),
        trial_test(a_priority_goes_first_among_its_kind, 2),
        trial_test(a_long_search_holds_up_no_short_one, 2),
        trial_test(an_npc_sets_out_on_its_first_legs_and_never_stops, 2),
        trial_test(first_legs_outlast_a_skip_and_a_change, 1),
        trial_test(neighbours_with_one_goal_share_a_path, 2),
        trial_test(threads_and_restores_change_no_bit, 1),
        scene_test(an_idle_entity_wakes_for_whatever_moves_it),
        trial_test(steady_wandering_allocates_nothing, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
