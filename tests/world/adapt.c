// A snapshot that is opened on a level which has been patched.
#include <stdlib.h>

#include "support/play.h"
#include "support/routines.h"

typedef struct Patched {
    Scene scene;
    wend_adaptations report;
} Patched;

// Saves the scene, and adapts that to a layout with one more block, if it has a size.
static Patched* patch(Scene* scene, Layout* layout, wend_vec3 min, wend_vec3 max) {
    static Patched patched;
    scene_begin(&patched.scene, scene->pose);
    layout(&patched.scene);
    if (max.y > min.y) {
        add_block(&patched.scene, min, max);
    }
    scene_start(&patched.scene);
    const Snapshot snapshot = take_snapshot(scene);
    assert_refused(wend_world_restore(patched.scene.world, snapshot.bytes, snapshot.size, &last_error),
                   WEND_ERROR_MISMATCH);
    assert_message_has("--adapt");
    assert_ok(wend_world_adapt(patched.scene.world, snapshot.bytes, snapshot.size, &patched.report, &last_error));
    free(snapshot.bytes);
    return &patched;
}

static const wend_adaptation* reported(const Patched* patched, wend_adaptation_kind kind) {
    for (uint32_t i = 0; i < patched->report.count; i++) {
        if (patched->report.items[i].kind == kind) {
            return &patched->report.items[i];
        }
    }
    fail_msg("nothing was %s", wend_adaptation_kind_name(kind));
    return NULL;
}

static wend_route make_patrol(Scene* scene) {
    const wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, 0)};
    return make_route(scene, WEND_ROUTE_PING_PONG, stops, 2);
}

static void what_is_still_provable_goes_on_exactly(Scene* scene) {
    Stage* stage = stage_start(scene, add_two_doorways);
    add_house_door(stage, 0, NO_FILTER);
    drop_crate(stage, xyz(4, 0, 0), xyz(1, 1, 1));
    with_gait(stage, enter_on(stage, make_patrol(scene), FAST_PATH, 2));
    const wend_slot slots[] = {place_at(scene, 0, -8, 0, 4), place_at(scene, 0.2, 8, 0, 6)};
    spawn_resident(scene, make_schedule(scene, slots, 2), FAST_PATH, 1.4);
    send_to(scene, enter_at(stage, xyz(-10, 0, 6), FAST_PATH, 1), at(scene, 10, 0, 3));
    run(scene, draw(scene, 1, 10), NULL);
    Patched* patched = patch(scene, add_two_doorways, xyz(9, 0, -7), xyz(10, 1, -6));
    assert_int_equal(patched->report.count, 0);
    run(scene, 30, NULL);
    run(&patched->scene, 30, NULL);
    assert_same_entities(scene, &patched->scene);
    scene_end(&patched->scene);
}

static void a_route_goes_round_a_new_wall(Scene* scene) {
    stage_start(scene, add_field);
    const wend_route route = make_patrol(scene);
    const wend_entity npc = spawn_npc(scene, route, draw_mover(scene), 2);
    run(scene, 4, NULL);
    Patched* patched = patch(scene, add_field, xyz(-0.3, 0, -3), xyz(0.3, 3, 3));
    assert_int_equal(reported(patched, WEND_ADAPT_REPLANNED)->route.id, route.id);
    const wend_adaptation* displaced = reported(patched, WEND_ADAPT_DISPLACED);
    assert_int_equal(displaced->entity.id, npc.id);
    assert_at(displaced->to, position_of(&patched->scene, npc), 1e-3);
    assert_between(distance(displaced->from, displaced->to), 0.3, 1);
    static EventLog log;
    log.count = 0;
    run_watching(&patched->scene, npc, 30, &log);
    assert_arrivals(&log, "101");
    scene_end(&patched->scene);
}

static void a_stop_follows_its_ground(Scene* scene) {
    stage_start(scene, add_field);
    const wend_entity npc = spawn_npc(scene, make_patrol(scene), FAST_PATH, 2);
    const wend_entity player = spawn_free(scene, 0, at(scene, 8, 0, 4), xyz(0, 0, 0));
    run(scene, 1, NULL);
    Patched* patched = patch(scene, add_field, xyz(5, 0, -8), xyz(12, 0.3, 8));
    assert_at(reported(patched, WEND_ADAPT_MOVED_STOP)->to, at(scene, 8, 0.3, 0), 0.1);
    assert_int_equal(reported(patched, WEND_ADAPT_SNAPPED)->entity.id, player.id);
    assert_standing(&patched->scene, position_of(&patched->scene, player));
    static EventLog log;
    log.count = 0;
    run_watching(&patched->scene, npc, 20, &log);
    assert_arrivals(&log, "10");
    scene_end(&patched->scene);
}

static void seats_and_their_holders_rise_with_the_floor(Scene* scene) {
    stage_start(scene, add_field);
    const wend_seats_def def = {.places = &(wend_seat){.position = at(scene, 8, 0, 0)}, .place_count = 1};
    wend_stop stops[] = {stop_at(scene, 3, 0, 0), {.wait = 100}};
    assert_ok(wend_seats_create(scene->world, &def, &stops[1].seats, &last_error));
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 2), draw_mover(scene), 2);
    run(scene, 6, NULL);
    Patched* patched = patch(scene, add_field, xyz(5, 0, -8), xyz(12, 0.3, 8));
    assert_int_equal(reported(patched, WEND_ADAPT_SNAPPED)->entity.id, npc.id);
    run(&patched->scene, 6, NULL);
    assert_int_equal(state_of(&patched->scene, npc).activity, WEND_ACTIVITY_SEATED);
    assert_at(position_of(&patched->scene, npc), at(scene, 8, 0.3, 0), 0.01);
    scene_end(&patched->scene);
}

static void the_users_bytes_go_with_the_world(Scene* scene) {
    stage_start(scene, add_field);
    const uint64_t hash = wend_world_get_hash(scene->world);
    assert_ok(wend_world_set_user_bytes(scene->world, "gold", 5, &last_error));
    assert_int_not_equal(wend_world_get_hash(scene->world), hash);
    Patched* patched = patch(scene, add_field, xyz(9, 0, -7), xyz(10, 1, -6));
    char text[5] = "none";
    assert_int_equal(wend_world_get_user_bytes(patched->scene.world, text, 4), 5);
    assert_string_equal(text, "none");
    assert_int_equal(wend_world_get_user_bytes(patched->scene.world, text, 5), 5);
    assert_string_equal(text, "gold");
    assert_ok(wend_world_set_user_bytes(scene->world, NULL, 0, &last_error));
    assert_int_equal(wend_world_get_hash(scene->world), hash);
    scene_end(&patched->scene);
}

static void a_way_that_is_walled_up_is_reported(Scene* scene) {
    stage_start(scene, add_one_doorway);
    const wend_route route = make_patrol(scene);
    const wend_entity npc = spawn_npc(scene, route, draw_mover(scene), 2);
    Patched* patched = patch(scene, add_one_doorway, xyz(-0.2, 0, -1), xyz(0.2, 3, 1));
    assert_int_equal(reported(patched, WEND_ADAPT_BLOCKED)->route.id, route.id);
    static EventLog log;
    log.count = 0;
    run_watching(&patched->scene, npc, 20, &log);
    assert_int_equal(count_events(&log, WEND_EVENT_BLOCKED), 1);
    scene_end(&patched->scene);
}

static void bodies_may_be_added(Scene* scene) {
    stage_start(scene, add_one_doorway);
    spawn_npc(scene, make_patrol(scene), FAST_PATH, 2);
    run(scene, 3, NULL);
    wend_navgrid_def bake = wend_navgrid_def_default();
    bake.body.radius = 0.5F;
    wend_navgrid* wide = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &bake, &wide, &last_error));
    wend_world_def def = wend_world_def_default();
    def.navgrid = wide;
    Scene twin = {.pose = scene->pose};
    assert_ok(wend_world_create(&def, &twin.world, &last_error));
    assert_ok(wend_world_add_navgrid(twin.world, scene->navgrid, &last_error));
    const Snapshot snapshot = take_snapshot(scene);
    assert_refused(wend_world_restore(twin.world, snapshot.bytes, snapshot.size, &last_error), WEND_ERROR_MISMATCH);
    wend_adaptations report;
    assert_ok(wend_world_adapt(twin.world, snapshot.bytes, snapshot.size, &report, &last_error));
    assert_int_equal(report.count, 0);
    run(scene, 20, NULL);
    run(&twin, 20, NULL);
    assert_same_entities(scene, &twin);
    free(snapshot.bytes);
    wend_world_destroy(twin.world);
    wend_navgrid_destroy(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(what_is_still_provable_goes_on_exactly, 3),
        trial_test(a_route_goes_round_a_new_wall, 4),
        trial_test(a_stop_follows_its_ground, 2),
        trial_test(a_way_that_is_walled_up_is_reported, 2),
        trial_test(bodies_may_be_added, 1),
        trial_test(seats_and_their_holders_rise_with_the_floor, 2),
        trial_test(the_users_bytes_go_with_the_world, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
