// Every sort of route and order meets a doorway that a door or a crate has closed, with and without another way.
#include "support/play.h"

#include <stdlib.h>

#define WEST xyz(-6, 0, 0)
#define EAST xyz(6, 0, 0)

typedef struct Barrier {
    Stage* stage;
    bool has_detour;
    Prop* door; // null where a crate does the closing
    Prop* crate;
} Barrier;

// The fixed poses go through the four cases.
static Barrier barrier_start(Scene* scene) {
    const uint64_t trial = scene->seed;
    Barrier barrier = {.has_detour = trial & 1U};
    barrier.stage = stage_start(scene, barrier.has_detour ? add_two_doorways : add_one_doorway);
    barrier.door = trial & 2U ? add_door(barrier.stage, 0, false) : NULL;
    catch_up(barrier.stage);
    return barrier;
}

static void barrier_close(Barrier* barrier) {
    if (barrier->door != NULL) {
        set_open(barrier->stage, barrier->door, false);
    } else {
        barrier->crate = drop_crate(barrier->stage, xyz(0, 0, 0), xyz(1, 1.5, DOORWAY - 0.1));
    }
}

static void barrier_clear(Barrier* barrier) {
    if (barrier->door != NULL) {
        set_open(barrier->stage, barrier->door, true);
    } else {
        take_away(barrier->stage, barrier->crate);
    }
}

// An NPC that set out from the west has by now got to the east by the far doorway, or else waits.
static void assert_round_or_waiting(const Barrier* barrier, wend_entity npc) {
    Stage* stage = barrier->stage;
    const wend_bounds trail = record_of(stage, npc)->trail;
    if (barrier->has_detour) {
        assert_between(trail.max.x, 5, 12);
        assert_between(trail.max.z, FAR_DOORWAY_Z - DOORWAY / 2, 8);
    } else {
        assert_between(trail.max.x, -12, -0.29);
        assert_int_equal(activity_of(stage, npc), WEND_ACTIVITY_BLOCKED);
        assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 1);
    }
}

static void a_ping_pong_in_lanes_keeps_the_order_of_its_stops(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_stop stops[] = {stop_at(scene, -9, 0, -3), stop_at(scene, -6, 0, 0), stop_at(scene, 6, 0, 0)};
    wend_route_def route = route_def(scene, WEND_ROUTE_PING_PONG, stops, COUNT_OF(stops));
    route.lane_count = 3;
    wend_entity_def def = npc_def(scene, make_route_from(scene, &route), FAST_PATH, 4);
    wend_entity npcs[3];
    for (def.lane = 0; def.lane < COUNT_OF(npcs); def.lane++) {
        npcs[def.lane] = enter_with(stage, def);
    }
    play(stage, draw(scene, 0, 2));
    barrier_close(&barrier);
    play(stage, 7);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_round_or_waiting(&barrier, npcs[i]);
    }
    barrier_clear(&barrier);
    play(stage, 12);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_memory_equal(record_of(stage, npcs[i])->arrivals, "0121012", 7);
        assert_int_equal(state_of(scene, npcs[i]).lane, i);
    }
    assert_int_equal(world_info(stage).fast_count, COUNT_OF(npcs));
}

static void an_errand_is_done_in_the_end(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_entity early = enter_at(stage, WEST, FAST_PATH, 3);
    const wend_entity late = enter_at(stage, WEST, draw_mover(scene), 3);
    send_to(scene, early, at(scene, 6, 0, 0));
    play(stage, draw(scene, 0, 1.5));
    barrier_close(&barrier);
    send_to(scene, late, at(scene, 6, 0, 0));
    play(stage, 7);
    assert_round_or_waiting(&barrier, early);
    assert_round_or_waiting(&barrier, late);
    barrier_clear(&barrier);
    play(stage, 5);
    assert_at(place_of(stage, early), EAST, 0.02);
    assert_at(place_of(stage, late), EAST, 0.02);
    assert_int_equal(heard(stage, early, WEND_EVENT_FINISHED), 1);
    assert_int_equal(heard(stage, late, WEND_EVENT_FINISHED), 1);
}

static wend_entity enter_commuter(Stage* stage) {
    Scene* scene = stage->scene;
    const wend_slot slots[] = {place_at(scene, 0.05, 6, 0, 0), place_at(scene, 12, -6, 0, 0)};
    return enter_with(stage, resident_def(scene, make_schedule(scene, slots, COUNT_OF(slots)), FAST_PATH, 3));
}

static void a_schedule_goes_on_when_the_way_is_clear(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_entity npc = enter_commuter(stage);
    play(stage, draw(scene, 0, 4));
    barrier_close(&barrier);
    play(stage, 10);
    assert_round_or_waiting(&barrier, npc);
    barrier_clear(&barrier);
    play(stage, 5);
    assert_at(place_of(stage, npc), EAST, 0.02);
    assert_int_equal(heard(stage, npc, WEND_EVENT_SCHEDULE), 1);
    skip_watching(stage, 13 * HOUR + 3 * DAY);
    assert_at(place_of(stage, npc), WEST, 0.02);
}

static void a_skip_stops_short_or_goes_round(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_entity npcs[] = {enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, WEST, EAST), FAST_PATH, 2),
                                enter_commuter(stage)};
    play(stage, 1);
    barrier_close(&barrier);
    skip_watching(stage, 2 * DAY + 5 * HOUR);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        if (barrier.has_detour) {
            assert_at(place_of(stage, npcs[i]), EAST, 0.02);
        } else {
            assert_between(place_of(stage, npcs[i]).x, -6.01, -0.29);
        }
    }
    barrier_clear(&barrier);
    play(stage, 7);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_at(place_of(stage, npcs[i]), EAST, 0.02);
    }
}

static void a_skip_and_a_prediction_agree_with_stepping(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_entity npc = enter_patroller(stage, WEST, EAST, FAST_PATH, 3);
    play(stage, 1);
    barrier_close(&barrier);
    play(stage, 0.5);
    catch_up(stage);
    stage_step(stage, FRAME);
    Scene twin = twin_of(scene, wend_world_def_default());
    const Snapshot snapshot = take_snapshot(scene);
    restore(&twin, snapshot);
    free(snapshot.bytes);
    wend_vec3 predicted;
    const wend_ticks then = wend_world_get_time(scene->world) + wend_ticks_from_seconds(25);
    assert_ok(wend_entity_predict(scene->world, npc, then, &predicted, &last_error));
    skip_ahead(&twin, 25);
    play(stage, 25);
    assert_at(position_of(&twin, npc), position_of(scene, npc), 0.001);
    assert_at(predicted, position_of(scene, npc), 0.001);
    wend_world_destroy(twin.world);
}

static void a_wanderer_keeps_to_what_it_can_reach(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    const wend_entity npc = enter_at(stage, xyz(-2, 0, 0), FAST_PATH, 5);
    wend_wander_def def = wend_wander_def_default();
    def.center = at(scene, -1, 0, 0);
    def.radius = 4;
    def.min_wait = def.max_wait = 0;
    def.seed = scene->seed;
    assert_ok(wend_entity_wander(scene->world, npc, &def, &last_error));
    barrier_close(&barrier);
    play(stage, 15);
    assert_true(barrier.has_detour || record_of(stage, npc)->trail.max.x < 0);
    barrier_clear(&barrier);
    stage_forget(stage);
    play(stage, 12);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 3);
}

static void those_whom_nothing_disturbs_keep_every_bit(Scene* scene) {
    Barrier barrier = barrier_start(scene);
    Stage* stage = barrier.stage;
    Scene calm = twin_of(scene, wend_world_def_default());
    // One passes within 2 m, over the same tiles.
    const wend_stop stops[][2] = {{stop_at(scene, -2, 0, -7), stop_at(scene, -2, 0, 7)},
                                  {stop_at(scene, 11, 0, -7), stop_at(scene, 11, 0, 7)}};
    wend_entity npcs[COUNT_OF(stops)];
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        npcs[i] = enter_on(stage, make_route(scene, WEND_ROUTE_LOOP, stops[i], 2), FAST_PATH, 3);
        assert_int_equal(spawn_npc(&calm, make_route(&calm, WEND_ROUTE_LOOP, stops[i], 2), FAST_PATH, 3).id,
                         npcs[i].id);
    }
    enter_patroller(stage, WEST, EAST, FAST_PATH, 3);
    for (int frame = 0; frame < 600; frame++) {
        if (frame % 200 == 50) {
            barrier_close(&barrier);
        } else if (frame % 200 == 150) {
            barrier_clear(&barrier);
        }
        stage_step(stage, FRAME);
        step(&calm, FRAME, NULL);
        wend_entity fast[3] = {0};
        wend_world_read_entities(scene->world, 0, world_info(stage).fast_count, fast);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            assert_at(position_of(scene, npcs[i]), position_of(&calm, npcs[i]), 0);
            assert_true(fast[0].id == npcs[i].id || fast[1].id == npcs[i].id || fast[2].id == npcs[i].id);
            assert_int_equal(heard(stage, npcs[i], WEND_EVENT_REROUTED), 0);
        }
    }
    wend_world_destroy(calm.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_ping_pong_in_lanes_keeps_the_order_of_its_stops),
        scene_test(an_errand_is_done_in_the_end),
        scene_test(a_schedule_goes_on_when_the_way_is_clear),
        scene_test(a_skip_stops_short_or_goes_round),
        scene_test(a_skip_and_a_prediction_agree_with_stepping),
        scene_test(a_wanderer_keeps_to_what_it_can_reach),
        scene_test(those_whom_nothing_disturbs_keep_every_bit),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
