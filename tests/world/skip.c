// Skipping time, asking where an NPC will be, and finding NPCs by place.
#include "support/hamlet.h"

static void add_patrols(Scene* scene, uint32_t count) {
    const wend_route routes[] = {make_village_route(scene), make_square_route(scene)};
    wend_entity_def def = wend_entity_def_default();
    def.speed_spread = 0.5F;
    for (uint32_t i = 0; i < count; i++) {
        def.route = routes[i % 2];
        def.seed = i;
        def.start_distance = 0.001 * i;
        spawn(scene, &def);
    }
}

static void t5_patrols_skipped_an_hour_are_where_ticking_puts_them(Scene* scene) {
    add_village(scene);
    scene_start(scene);
    Scene ticked = twin_of(scene, wend_world_def_default());
    add_patrols(scene, 50000);
    add_patrols(&ticked, 50000);
    skip_ahead(scene, 3600);
    for (int i = 0; i < 60; i++) {
        step(&ticked, 60, NULL);
    }
    assert_same_entities(scene, &ticked);
    wend_world_destroy(ticked.world);
}

static void tick_to(Scene* scene, wend_ticks time, uint64_t* seed) {
    while (wend_world_get_time(scene->world) < time) {
        const wend_ticks next = wend_world_get_time(scene->world) + wend_ticks_from_seconds(random_between(seed, 0, 2));
        assert_ok(wend_world_step_to(scene->world, next < time ? next : time, &last_error));
    }
}

static void a_skip_equals_ticking_and_so_does_what_follows(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    Scene ticked = twin_of(scene, hamlet_def());
    hamlet_populate(&ticked);
    for (int round = 0; round < 40; round++) {
        // A new speed leaves an NPC out of step with its timetable.
        const Order order = {ORDER_SPEED, random_below(&scene->seed, HAMLET_NPCS), scene->seed};
        assert_ok(order_give(scene, &hamlet, order));
        assert_ok(order_give(&ticked, &hamlet, order));
        skip_ahead(scene, draw(scene, 0, round % 4 ? 5 : 5 * HAMLET_DAY));
        assert_int_equal(wend_world_get_events(scene->world).count, 0);
        tick_to(&ticked, wend_world_get_time(scene->world), &scene->seed);
        assert_same_entities(scene, &ticked);
        step(scene, 3, NULL);
        step(&ticked, 3, NULL);
        assert_same_last_events(scene, &ticked);
    }
    wend_world_destroy(ticked.world);
}

// A cost that grew with the time skipped would not end.
static void a_skip_of_decades_keeps_the_hours(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    wend_entity_state before[HAMLET_NPCS];
    for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
        before[i] = state_of(scene, hamlet.npcs[i]);
    }
    skip_ahead(scene, 1e7 * HAMLET_DAY);
    for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
        assert_standing(scene, position_of(scene, hamlet.npcs[i]));
        if (before[i].schedule.id != 0) {
            assert_at(position_of(scene, hamlet.npcs[i]), before[i].position, 0.002);
        }
    }
}

// No leg of the lap turns an NPC, so it keeps the facing that the lead-in gave it.
static void a_skip_into_a_lap_that_only_waits_keeps_the_last_facing(Scene* scene) {
    start_day(scene, 0);
    const wend_stop stops[] = {
        stop_at(scene, 0, 0, 0), stop_at(scene, 4, 0, 0), {.position = at(scene, 4, 0, 4), .wait = 1}};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.loop_from = 2;
    const wend_entity npc = spawn_npc(scene, make_route_from(scene, &def), FAST_PATH, 2);
    skip_ahead(scene, 100);
    assert_at(state_of(scene, npc).facing, toward(scene, 0, 0, 1), 0.02);
}

static void a_skip_leaves_the_others_where_they_are(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    const wend_entity others[] = {hamlet.npcs[0], hamlet.npcs[1], hamlet.npcs[5],
                                  spawn_free(scene, WEND_NOCLIP, at(scene, 0, 9, 0), xyz(1, 0, 0)),
                                  spawn_free(scene, 0, at(scene, 5, 9, 0), xyz(1, 0, 0))};
    send_to(scene, others[0], at(scene, 10, 0, 10));
    assert_ok(order_give(scene, &hamlet, (Order){ORDER_WANDER, 1, scene->seed}));
    assert_ok(wend_entity_pause(scene->world, others[2], &last_error));
    run(scene, 0.5, NULL);
    wend_vec3 before[COUNT_OF(others)];
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        before[i] = position_of(scene, others[i]);
    }
    skip_ahead(scene, 1000.3);
    step(scene, 0, NULL);
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        assert_at(position_of(scene, others[i]), before[i], 0.002);
    }
    run_until(scene, others[0], WEND_ACTIVITY_FINISHED, 30, NULL);
    assert_at(position_of(scene, others[0]), at(scene, 10, 0, 10), 0.002);
}

static void a_prediction_is_where_a_skip_leads(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    for (int round = 0; round < 30; round++) {
        hamlet_stir(scene, &hamlet, scene->seed, 3);
        const double seconds = draw(scene, 0, round % 2 ? 3 : 900);
        const wend_ticks then = wend_world_get_time(scene->world) + wend_ticks_from_seconds(seconds);
        wend_vec3 predicted[HAMLET_NPCS];
        bool searching[HAMLET_NPCS];
        for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
            assert_ok(wend_entity_predict(scene->world, hamlet.npcs[i], then, &predicted[i], &last_error));
            searching[i] = state_of(scene, hamlet.npcs[i]).activity == WEND_ACTIVITY_SEARCHING;
            assert_true(!searching[i] || distance(predicted[i], position_of(scene, hamlet.npcs[i])) == 0);
        }
        skip_ahead(scene, seconds);
        for (uint32_t i = 0; i < HAMLET_NPCS; i++) {
            if (!searching[i]) {
                assert_at(position_of(scene, hamlet.npcs[i]), predicted[i], 0.001);
            }
        }
    }
    wend_vec3 position;
    assert_refused(wend_entity_predict(scene->world, hamlet.npcs[0], 0, &position, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_world_skip(scene->world, -1, &last_error), WEND_ERROR_INVALID);
    assert_refused(wend_world_skip(scene->world, NAN, &last_error), WEND_ERROR_INVALID);
}

enum {
    CROWD = 1500
};

typedef struct Found {
    wend_entity entities[CROWD + HAMLET_NPCS];
    uint32_t count;
} Found;

static bool is_in_box(wend_vec3 p, wend_bounds box) {
    return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y && p.z >= box.min.z &&
           p.z <= box.max.z;
}

static void assert_same_found(const Found* a, const Found* b) {
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->entities, b->entities, a->count * sizeof *a->entities);
}

static void finding_by_place_equals_looking_at_everyone(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    add_patrols(scene, CROWD);
    step(scene, 200, NULL);
    uint32_t total = 0;
    for (int round = 0; round < 20; round++) {
        hamlet_stir(scene, &hamlet, scene->seed, 3);
        const wend_vec3 center = position_of(scene, hamlet.npcs[round % HAMLET_NPCS]);
        const float radius = (float)draw(scene, 0, 8);
        const wend_bounds box = {plus(center, random_point(&scene->seed, -6, 0)),
                                 plus(center, random_point(&scene->seed, 0, 6))};
        Found in_box = {0};
        Found in_sphere = {0};
        wend_entity entity;
        for (uint32_t i = 0; wend_world_read_entities(scene->world, i, 1, &entity) == 1; i++) {
            in_box.entities[in_box.count] = in_sphere.entities[in_sphere.count] = entity;
            in_box.count += is_in_box(position_of(scene, entity), box);
            in_sphere.count += distance(position_of(scene, entity), center) <= radius;
        }
        Found found;
        found.count = wend_world_find_in_box(scene->world, box, found.entities, COUNT_OF(found.entities));
        assert_same_found(&found, &in_box);
        found.count = wend_world_find_in_sphere(scene->world, center, radius, found.entities, COUNT_OF(found.entities));
        assert_same_found(&found, &in_sphere);
        assert_int_equal(wend_world_find_in_box(scene->world, box, NULL, 0), in_box.count);
        assert_int_equal(wend_world_find_in_sphere(scene->world, center, radius, &entity, 1), in_sphere.count);
        assert_int_equal(wend_world_find_in_sphere(scene->world, center, -5, NULL, 0), 0);
        total += in_box.count;
    }
    assert_true(total > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(t5_patrols_skipped_an_hour_are_where_ticking_puts_them, 1),
        trial_test(a_skip_equals_ticking_and_so_does_what_follows, 6),
        scene_test(a_skip_of_decades_keeps_the_hours),
        scene_test(a_skip_into_a_lap_that_only_waits_keeps_the_last_facing),
        scene_test(a_skip_leaves_the_others_where_they_are),
        trial_test(a_prediction_is_where_a_skip_leads, 6),
        scene_test(finding_by_place_equals_looking_at_everyone),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
