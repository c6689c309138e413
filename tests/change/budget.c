// Nothing big happens inside a call or in one step. Work is counted, never timed.
#include "support/castle.h"

#include <stdlib.h>

enum {
    PLOTS = 8, // along each side of the quarter
    TOUR_STOPS = 120,
};

// Houses 4 m high on plots of 8 m, each at its own angle. The streets cross at the multiples of 8.
static void add_quarter(Scene* scene) {
    add_floor(scene, 4 * PLOTS + 2, 4 * PLOTS + 2);
    for (int i = 0; i < PLOTS * PLOTS; i++) {
        const int row = i / PLOTS;
        add_turned_box(scene, xyz(i % PLOTS * 8 - 4 * PLOTS + 4, 2, row * 8 - 4 * PLOTS + 4), xyz(4, 4, 4), 37.0 * i);
    }
}

static wend_stop any_crossing(Scene* scene) {
    const double x = 8 * floor(draw(scene, 0, PLOTS + 1)) - 4 * PLOTS;
    return stop_at(scene, x, 0, 8 * floor(draw(scene, 0, PLOTS + 1)) - 4 * PLOTS);
}

// A loop that crosses the middle of the quarter again and again.
static wend_route make_tour(Scene* scene) {
    wend_stop stops[TOUR_STOPS];
    for (uint32_t i = 0; i < TOUR_STOPS; i++) {
        stops[i] = i % 4 < 2 ? stop_at(scene, i % 2 == 0 ? -8 : 8, 0, 0) : any_crossing(scene);
    }
    return make_route(scene, WEND_ROUTE_LOOP, stops, TOUR_STOPS);
}

static wend_world_def with_budget(uint32_t budget) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = budget;
    return def;
}

typedef struct Effort {
    double total, most; // work in all, and in one step
} Effort;

// Steps until nothing waits. Every so often a restored twin starts out too, and must keep to the same hash.
static Effort settle(Stage* stage, uint32_t budget) {
    Effort effort = {0};
    Scene twin = twin_of(stage->scene, with_budget(budget));
    for (uint32_t steps = 0; world_info(stage).stale_count + world_info(stage).mending_count > 0; steps++) {
        assert_in_range(steps, 0, 5000);
        if (steps % 3 == 0) {
            const Snapshot snapshot = take_snapshot(stage->scene);
            restore(&twin, snapshot);
            free(snapshot.bytes);
        }
        stage_step(stage, FRAME);
        step(&twin, FRAME, NULL);
        assert_true(wend_world_get_hash(twin.world) == wend_world_get_hash(stage->scene->world));
        effort.total += world_info(stage).work_done;
        effort.most = fmax(effort.most, world_info(stage).work_done);
    }
    wend_world_destroy(twin.world);
    return effort;
}

static void go_to_rebakes_only_the_ground_at_its_stop(Scene* scene) {
    Stage* stage = stage_start(scene, add_quarter);
    const wend_entity npc = enter_at(stage, xyz(-32, 0, -32), FAST_PATH, 2);
    for (int i = 0; i < 8; i++) {
        drop_crate(stage, xyz(8 * i - 24, 0, 24), xyz(2, 1.5, 2));
    }
    const uint32_t stale = world_info(stage).stale_count;
    const wend_stop in_the_air = stop_at(scene, -24, 9, -24);
    assert_refused(wend_entity_go_to(scene->world, npc, &in_the_air, &last_error), WEND_ERROR_NO_PATH);
    assert_int_equal(world_info(stage).stale_count, stale);

    send_to(scene, npc, at(scene, 0, 1.5, 24));
    assert_in_range(world_info(stage).rebaked_count, 1, 4);
    assert_true(world_info(stage).stale_count > 0);
}

static void only_routes_that_can_gain_are_searched_again(Scene* scene) {
    Stage* stage = stage_start(scene, add_quarter);
    for (int i = 0; i < 200; i++) {
        const wend_stop stops[] = {any_crossing(scene), any_crossing(scene)};
        make_route(scene, WEND_ROUTE_LOOP, stops, 2);
    }
    Prop* on_roof = drop_crate(stage, xyz(4, 4, 4), xyz(1, 1, 1));
    catch_up(stage);
    take_away(stage, on_roof);
    assert_int_equal(world_info(stage).mending_count, 0);

    stage_step(stage, FRAME);
    Prop* in_street = drop_crate(stage, xyz(4, 0, 0), xyz(1, 1, 1));
    const uint32_t crossed = world_info(stage).mending_count;
    assert_in_range(crossed, 1, 40);
    catch_up(stage);
    take_away(stage, in_street);
    assert_int_equal(world_info(stage).mending_count, crossed);
}

// The route was first planned round the gate, and never came near it.
static void a_route_takes_an_opening_that_it_never_passed(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Prop* gate = drop_crate(stage, xyz(0, 0, 0), xyz(0.5, 2.5, 2));
    const wend_route route = make_line(stage, WEND_ROUTE_ONCE, xyz(-8, 0, -4), xyz(8, 0, -4));
    assert_true(route_info(scene, route).length > 22);
    take_away(stage, gate);
    catch_up(stage);
    assert_between(route_info(scene, route).length, 17, 18.5);
}

static void a_long_route_is_mended_in_slices(Scene* scene) {
    const uint32_t budget = 600;
    Stage* stage = stage_start_with(scene, add_quarter, with_budget(budget));
    const wend_route tour = make_tour(scene);
    const double length = route_info(scene, tour).length;
    wend_entity_def def = npc_def(scene, tour, FAST_PATH, 6);
    for (int i = 0; i < 16; i++) {
        def.start_distance = length * i / 16;
        enter_with(stage, def);
    }
    Prop* crate = drop_crate(stage, xyz(0, 0, 0), xyz(1, 2, 3));
    const Effort effort = settle(stage, budget);
    assert_between(effort.most, 1, 4 * budget);
    assert_between(effort.total, 8 * budget, INFINITY);
    assert_false(route_info(scene, tour).barred);
    assert_true(route_info(scene, tour).length > length + 10);

    take_away(stage, crate);
    assert_between(settle(stage, budget).most, 1, 4 * budget);
    assert_near(route_info(scene, tour).length, length, 1e-3 * length);
}

static void a_tile_is_rebaked_in_slices(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_quarter, with_budget(100));
    drop_crate(stage, xyz(0, 0, 0), xyz(1, 1, 1));
    settle(stage, 100);
    assert_true(good_live_path(stage, xyz(-3, 0, 0), xyz(3, 0, 0), NO_FILTER).length > 6.1);
    drop_crate(stage, xyz(0, 0, 0), xyz(30, 0.1, 30));
    const uint32_t tiles = world_info(stage).stale_count;
    const Effort effort = settle(stage, 100);
    assert_between(effort.most, 1, 0.9 * effort.total / tiles);
}

static void a_crate_that_keeps_moving_still_has_its_tiles_rebaked(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_field, slow_world());
    Prop* crate = drop_crate(stage, xyz(0, 0, 0), xyz(1, 1, 1));
    for (int frame = 0; frame < 120; frame++) {
        assert_ok(prop_move(scene, crate, xyz(0.1 * sin(frame), 0, 0), 0));
        step(scene, FRAME, NULL);
    }
    assert_true(world_info(stage).rebaked_count >= 2);
}

static void a_new_link_has_the_routes_reviewed_in_slices(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_one_doorway, slow_world());
    wend_route last = {0};
    for (int i = 0; i < 500; i++) {
        last = make_line(stage, WEND_ROUTE_ONCE, xyz(-3, 0, -6), xyz(3, 0, -6));
    }
    make_link(stage, link_def(scene, WEND_LINK_TELEPORT, xyz(-2, 0, -6), xyz(2, 0, -6), false));
    assert_in_range(world_info(stage).mending_count, 1, 201);
    catch_up(stage);
    assert_int_equal(world_info(stage).mending_count, 0);
    assert_non_null(route_info(scene, last).links);
}

static void a_long_route_is_reversed_in_slices(Scene* scene) {
    const uint32_t budget = 1000;
    Stage* stage = stage_start_with(scene, add_quarter, with_budget(budget));
    wend_entity_def def = npc_def(scene, make_tour(scene), FAST_PATH, 20);
    def.start_stop = 5;
    def.start_distance = 1;
    const wend_entity npc = enter_with(stage, def);
    assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    assert_int_equal(world_info(stage).mending_count, 1);
    const Effort effort = settle(stage, budget);
    assert_between(effort.most, 1, 4 * budget);
    assert_true(effort.total > 4 * budget);
    play(stage, 12);
    assert_memory_equal(record_of(stage, npc)->arrivals, "543", 3);
    assert_int_equal(heard(stage, npc, WEND_EVENT_BLOCKED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(go_to_rebakes_only_the_ground_at_its_stop, 2),
        trial_test(only_routes_that_can_gain_are_searched_again, 2),
        trial_test(a_route_takes_an_opening_that_it_never_passed, 4),
        trial_test(a_long_route_is_mended_in_slices, 1),
        trial_test(a_tile_is_rebaked_in_slices, 2),
        trial_test(a_crate_that_keeps_moving_still_has_its_tiles_rebaked, 2),
        trial_test(a_new_link_has_the_routes_reviewed_in_slices, 1),
        trial_test(a_long_route_is_reversed_in_slices, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
