// Fails each allocation of the whole flow in turn. The call must say so and leave its object as it was, so that trying
// again gives what an undisturbed run gives, and nothing may leak.
#include "support/npcs.h"

// The ledger fails only once.
#define PERSIST(call) assert_ok(ran_out(call) ? (call) : WEND_OK)

static bool ran_out(wend_status status) {
    if (status != WEND_OK) {
        assert_int_equal(status, WEND_ERROR_MEMORY);
        assert_int_equal(last_error.status, WEND_ERROR_MEMORY);
    }
    return status != WEND_OK;
}

static void build_level(Scene* scene) {
    wend_level_def def = wend_level_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    PERSIST(wend_level_create(&def, &scene->level, &last_error));

    const wend_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 4, 0}};
    const float ground[] = {-5, 0, -5, 5, 0, -5, 5, 0, 5, -5, 0, 5};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const wend_convex spire = {.points = points, .point_count = 4};
    const wend_box kerb = {.center = {0, 0, 3}, .size = {2, 0.4F, 2}, .rotation = {0, 20, 0}};
    const wend_mesh floor = {.vertices = ground, .vertex_count = 4, .indices16 = indices, .index_count = 6};
    PERSIST(wend_level_add_convex(scene->level, &spire, &last_error));
    PERSIST(wend_level_add_box(scene->level, &kerb, &last_error));
    PERSIST(wend_level_add_mesh(scene->level, &floor, &last_error));
    PERSIST(wend_level_build(scene->level, &last_error));
    const wend_level_info info = wend_level_get_info(scene->level);
    assert_true(info.solid_count == 2 && info.triangle_count == 2);
}

// What a run comes to, for comparison.
typedef struct Outcome {
    double path_length;
    wend_vec3 positions[24];
    uint32_t event_count;
} Outcome;

static void bake_and_search(Scene* scene, Outcome* outcome) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    PERSIST(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    PERSIST(wend_search_create(&def.allocator, &scene->search, &last_error));
    wend_path path;
    PERSIST(wend_search_path(scene->search, scene->navgrid, xyz(0, 0, -4), xyz(0, 0.2, 3), NULL, &path, &last_error));
    outcome->path_length = path.length;
}

static wend_entity_def open_world(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = scene->navgrid;
    def.allocator = ledger_allocator(&scene->ledger);
    def.index_entities = true;
    PERSIST(wend_world_create(&def, &scene->world, &last_error));

    const wend_stop stops[] = {{.position = {-3, 0, 0}, .event = "west"}, {.position = {3, 0, 0}, .wait = 0.5F}};
    wend_route_def beat = route_def(scene, WEND_ROUTE_LOOP, stops, 2);
    beat.name = "beat";
    wend_animation_def walk = wend_animation_def_default();
    walk.frames = &(wend_frame){.image = 1, .duration = 0.1F};
    walk.frame_count = 1;
    wend_entity_def npc = npc_def(scene, (wend_route){0}, FAST_PATH, 3);
    PERSIST(wend_route_create(scene->world, &beat, &npc.route, &last_error));
    PERSIST(wend_animation_create(scene->world, &walk, &npc.animation, &last_error));
    assert_int_equal(wend_world_get_info(scene->world).route_count, 1);
    return npc;
}

static void advance(Scene* scene, Outcome* outcome) {
    const wend_ticks before = wend_world_get_time(scene->world);
    PERSIST(wend_world_step(scene->world, 2, &last_error));
    assert_int_equal(wend_world_get_time(scene->world), before + 2 * (wend_ticks)WEND_TICKS_PER_SECOND);
    outcome->event_count += wend_world_get_events(scene->world).count;
}

static void simulate(Scene* scene, Outcome* outcome) {
    wend_entity_def def = open_world(scene);
    wend_entity npcs[COUNT_OF(outcome->positions)];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        PERSIST(wend_world_set_leg_feed(scene->world, i >= 3, &last_error));
        def.flags = i % 8;
        def.join = i / 8 == 1;
        def.position = xyz(2, 0, -3);
        PERSIST(wend_entity_create(scene->world, &def, &npcs[i], &last_error));
    }
    assert_int_equal(wend_world_get_info(scene->world).entity_count, COUNT_OF(npcs));
    advance(scene, outcome);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        PERSIST(wend_entity_set_flags(scene->world, npcs[i], i < 16 ? FAST_PATH : WEND_WAYPOINTS, &last_error));
        PERSIST(wend_entity_set_speed(scene->world, npcs[i], 4, &last_error));
    }
    advance(scene, outcome);
    PERSIST(wend_entity_set_route(scene->world, npcs[6], def.route, 1, &last_error));
    advance(scene, outcome);
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        outcome->positions[i] = position_of(scene, npcs[i]);
    }
    wend_leg legs[COUNT_OF(npcs) + 1];
    assert_int_equal(wend_world_take_legs(scene->world, legs, COUNT_OF(legs)), COUNT_OF(npcs));
    assert_int_equal(wend_world_find_in_sphere(scene->world, xyz(0, 0, 0), 1000, NULL, 0), COUNT_OF(npcs));
}

// Returns how many allocations were asked for.
static size_t run_flow(size_t fail_at, Outcome* outcome) {
    Scene scene = {.body = wend_body_default(), .ledger.fail_at = fail_at};
    build_level(&scene);
    bake_and_search(&scene, outcome);
    simulate(&scene, outcome);
    scene_end(&scene);
    return scene.ledger.calls;
}

static void every_allocation_may_fail(void** state) {
    (void)state;
    Outcome expected = {0};
    const size_t calls = run_flow(0, &expected);
    assert_true(calls > 10 && expected.path_length > 7 && expected.event_count > 24);
    for (size_t fail_at = 1; fail_at <= calls; fail_at++) {
        Outcome outcome = {0};
        run_flow(fail_at, &outcome);
        assert_near(outcome.path_length, expected.path_length, 0);
        assert_int_equal(outcome.event_count, expected.event_count);
        assert_memory_equal(outcome.positions, expected.positions, sizeof expected.positions);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
