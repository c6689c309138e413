// One entity that goes from one world to another.
#include "support/envelope.h"
#include "support/play.h"
#include "support/routines.h"

typedef struct Exported {
    uint8_t bytes[2048];
    size_t size;
} Exported;

static Exported export_of(const Scene* scene, wend_entity entity) {
    Exported exported;
    exported.size = wend_entity_export(scene->world, entity, exported.bytes, sizeof exported.bytes);
    assert_in_range(exported.size, 1, sizeof exported.bytes);
    return exported;
}

static wend_entity send_over(const Scene* from, wend_entity entity, Scene* to, const wend_import_def* def) {
    const Exported exported = export_of(from, entity);
    wend_imported imported;
    assert_ok(wend_entity_import(to->world, exported.bytes, exported.size, def, &imported, &last_error));
    assert_false(imported.lost_orders);
    return imported.entity;
}

static wend_route make_round(Stage* stage) {
    Scene* scene = stage->scene;
    wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, -4), stop_at(scene, 8, 0, 6)};
    stops[1].event = "bell";
    stops[1].wait = 0.7F;
    stops[1].facing = toward(scene, 1, 0, 0);
    stops[2].animation = make_flicker(scene, 4);
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.name = "round";
    def.filter = make_toll(stage, 2, 3);
    return make_route_from(scene, &def);
}

static void an_npc_takes_its_route_and_its_traits_along(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    wend_entity_def def = npc_def(scene, make_round(stage), draw_mover(scene) | WEND_SPRITE | WEND_ODOMETER, 2);
    def.user = 42;
    def.priority = 3;
    def.gait = make_gait(stage, wend_gait_def_default());
    def.animation = make_flicker(scene, 0);
    const wend_entity npc = spawn(scene, &def);
    const bool reverses = draw_chance(scene, 0.5);
    run(scene, 2.7, NULL);
    if (reverses) {
        assert_ok(wend_entity_reverse(scene->world, npc, &last_error));
    }
    Scene twin = twin_of(scene, wend_world_def_default());
    const wend_entity copy = send_over(scene, npc, &twin, NULL);
    const wend_entity_state was = state_of(scene, npc);
    const wend_entity_state now = state_of(&twin, copy);
    assert_at(now.position, was.position, 1e-3);
    assert_true(now.user == 42 && now.priority == 3 && now.flags == was.flags && now.events == was.events);
    assert_true(now.speed == was.speed && now.stop == was.stop && now.frame == was.frame && now.gait.id != 0);
    assert_near(wend_entity_get_distance(twin.world, copy), wend_entity_get_distance(scene->world, npc), 1e-3);
    static EventLog log;
    log.count = 0;
    run_watching(&twin, copy, 40, &log);
    assert_arrivals(&log, reverses ? "021" : "120");
    assert_string_equal(nth_event(&log, WEND_EVENT_NAMED, 0)->name, "bell");
    wend_world_destroy(twin.world);
}

static void the_worlds_own_route_and_schedule_serve(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    const wend_route route = make_round(stage);
    const wend_slot slots[] = {
        place_at(scene, 23, -8, 0, 4), {.route = route, .hour = 0.5F}, place_at(scene, 9, 3, 0, 3)};
    const wend_schedule schedule = make_schedule(scene, slots, COUNT_OF(slots));
    const wend_entity walker = spawn_npc(scene, route, FAST_PATH, 2);
    const wend_entity resident = spawn_resident(scene, schedule, FAST_PATH, 2);
    run(scene, 3, NULL);
    assert_int_equal(state_of(scene, send_over(scene, walker, scene, NULL)).route.id, route.id);
    assert_int_equal(state_of(scene, send_over(scene, resident, scene, NULL)).schedule.id, schedule.id);

    Scene twin = twin_of(scene, wend_world_def_default());
    const wend_entity copy = send_over(scene, resident, &twin, NULL);
    skip_ahead(&twin, 10 * HOUR);
    assert_at(position_of(&twin, copy), at(scene, 3, 0, 3), 0.01);
    skip_ahead(&twin, 14 * HOUR);
    assert_at(position_of(&twin, copy), at(scene, -8, 0, 4), 0.01);
    wend_world_destroy(twin.world);
}

static void errands_wandering_pauses_and_chases_go_on(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Scene twin = twin_of(scene, wend_world_def_default());
    const wend_entity npc = enter_at(stage, xyz(-8, 0, 0), FAST_PATH, 4);
    send_to(scene, npc, at(scene, 8, 0, 3));
    const wend_entity runner = send_over(scene, npc, &twin, NULL);
    assert_ok(wend_entity_pause(scene->world, npc, &last_error));
    const wend_entity paused = send_over(scene, npc, &twin, NULL);
    assert_ok(wend_entity_resume(scene->world, npc, &last_error));
    wend_wander_def wander = wend_wander_def_default();
    wander.center = at(scene, 8, 0, -5);
    wander.radius = 2;
    assert_ok(wend_entity_wander(scene->world, npc, &wander, &last_error));
    const wend_entity wanderer = send_over(scene, npc, &twin, NULL);
    chase(stage, npc, enter_at(stage, xyz(0, 0, 0), 0, 1));
    const wend_entity chaser = send_over(
        scene, npc, &twin, &(wend_import_def){.moves = true, .position = at(scene, 5, 0, 5), .target = paused});
    assert_at(position_of(&twin, chaser), at(scene, 5, 0, 5), 1e-3);
    run(&twin, 12, NULL);
    assert_at(position_of(&twin, runner), at(scene, 8, 0, 3), 0.01);
    assert_at(position_of(&twin, paused), at(scene, -8, 0, 0), 0.01);
    assert_at(position_of(&twin, wanderer), wander.center, 2.1);
    assert_at(position_of(&twin, chaser), position_of(&twin, paused), 1.1);
    wend_world_destroy(twin.world);
}

static void orders_that_cannot_be_followed_are_said_to_be_lost(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    const Exported exported = export_of(scene, spawn_npc(scene, make_round(stage), FAST_PATH, 2));
    static Scene room;
    scene_begin(&room, scene->pose);
    add_floor(&room, 3, 3);
    scene_start(&room);
    wend_imported imported;
    const wend_import_def def = {.moves = true, .position = at(scene, 0, 0, 0)};
    assert_ok(wend_entity_import(room.world, exported.bytes, exported.size, &def, &imported, &last_error));
    assert_true(imported.lost_orders);
    run(&room, 1, NULL);
    assert_at(position_of(&room, imported.entity), def.position, 1e-3);
    scene_end(&room);
}

static void a_key_stays_with_its_holder(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_filter twins[] = {make_toll(stage, 1, 2), make_toll(stage, 1, 2)};
    Scene twin = twin_of(scene, wend_world_def_default());
    assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
    for (uint32_t i = 0; i < COUNT_OF(twins); i++) {
        const wend_entity npc = enter_at(stage, xyz(i, 0, 0), FAST_PATH, 1);
        assert_ok(wend_entity_set_filter(scene->world, npc, twins[i], &last_error));
        assert_int_equal(state_of(&twin, send_over(scene, npc, &twin, NULL)).filter.id, twins[i].id);
    }
    wend_world_destroy(twin.world);
}

static void a_player_leaves_the_speed_of_its_ferry_behind(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    Scene twin = twin_of(scene, wend_world_def_default());
    const wend_platform_stop stops[] = {{.position = at(scene, -6, 3, 0)}, {.position = at(scene, 6, 3, 0)}};
    wend_platform_def ferry = wend_platform_def_default();
    ferry.size = xyz(3, 0.2, 3);
    ferry.stops = stops;
    ferry.stop_count = COUNT_OF(stops);
    assert_ok(wend_platform_create(scene->world, &ferry, &(wend_platform){0}, &last_error));
    const wend_entity player = enter_at(stage, xyz(-6, 3.1, 0), 0, 1);
    run(scene, 2, NULL);
    assert_between(distance(state_of(scene, player).velocity, xyz(0, 0, 0)), 0.5, 5);
    const wend_import_def def = {.moves = true, .position = at(scene, 0, 0, 5)};
    const wend_entity landed = send_over(scene, player, &twin, &def);
    run(&twin, 2, NULL);
    assert_at(position_of(&twin, landed), def.position, 1e-3);
    wend_world_destroy(twin.world);
}

static void damage_is_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    Exported exported = export_of(scene, spawn_npc(scene, make_round(stage), FAST_PATH, 2));
    const uint64_t hash = wend_world_get_hash(scene->world);
    wend_imported imported;
    for (size_t at = 0; at < exported.size; at++) {
        exported.bytes[at] ^= 0x10U;
        assert_refused(wend_entity_import(scene->world, exported.bytes, exported.size, NULL, &imported, &last_error),
                       status_of_damage(at));
        exported.bytes[at] ^= 0x10U;
    }
    assert_int_equal(wend_world_get_hash(scene->world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(an_npc_takes_its_route_and_its_traits_along, 6),
        trial_test(the_worlds_own_route_and_schedule_serve, 2),
        trial_test(errands_wandering_pauses_and_chases_go_on, 2),
        trial_test(orders_that_cannot_be_followed_are_said_to_be_lost, 1),
        trial_test(a_key_stays_with_its_holder, 1),
        trial_test(a_player_leaves_the_speed_of_its_ferry_behind, 2),
        trial_test(damage_is_refused, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
