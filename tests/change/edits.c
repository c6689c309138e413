// Shapes of the baked level that go and come back, and ground that is added beyond it.
#include <stdlib.h>

#include "support/play.h"
#include "support/routines.h"

enum {
    FLOOR_ID = 1,
    WALL_ID = 2,
    BRIDGE_ID = 3
};

static void add_parted_field(Scene* scene) {
    add_field(scene);
    add_wall(scene, xyz(0, 0, -8), xyz(0, 0, 5), 0.3);
}

static void add_banks(Scene* scene) {
    add_block(scene, xyz(-12, -1, -8), xyz(-2, 0, 8));
    add_block(scene, xyz(2, -1, -8), xyz(12, 0, 8));
}

static void add_bridged_banks(Scene* scene) {
    add_banks(scene);
    add_block(scene, xyz(-2, -0.3, -1), xyz(2, 0, 1));
}

static void edit(Stage* stage, uint32_t id, bool removes, Layout* becomes) {
    assert_ok((removes ? wend_world_remove_shapes : wend_world_restore_shapes)(stage->scene->world, id, &last_error));
    stage->layout = becomes;
    stage_notice_props(stage);
}

static void routes_follow_a_wall_that_goes_and_comes_back(Scene* scene) {
    Stage* stage = stage_start(scene, add_parted_field);
    const wend_route route = make_line(stage, WEND_ROUTE_PING_PONG, xyz(-6, 0, -4), xyz(6, 0, -4));
    const double round = route_info(scene, route).length;
    const wend_entity npc = enter_on(stage, route, draw_mover(scene), 4);
    play(stage, draw(scene, 0, 5));
    edit(stage, WALL_ID, true, add_field);
    uint32_t id = 0;
    assert_int_equal(wend_world_list_removed_shapes(scene->world, &id, 1), 1);
    assert_int_equal(id, WALL_ID);
    assert_false(
        wend_level_cast_ray(wend_world_get_level(scene->world), at(scene, -1, 1, 0), at(scene, 1, 1, 0), NULL));
    assert_true(wend_level_cast_ray(scene->level, at(scene, -1, 1, 0), at(scene, 1, 1, 0), NULL));
    play(stage, draw(scene, 6, 12));
    assert_near(route_info(scene, route).length, 24, 0.1);
    edit(stage, WALL_ID, false, add_parted_field);
    stage_forget(stage);
    play(stage, 15);
    assert_near(route_info(scene, route).length, round, 0.01);
    assert_true(heard(stage, npc, WEND_EVENT_ARRIVED) >= 2);
    assert_int_equal(wend_world_list_removed_shapes(scene->world, NULL, 0), 0);
}

static void a_bridge_that_goes_drops_and_blocks(Scene* scene) {
    Stage* stage = stage_start(scene, add_bridged_banks);
    const wend_entity walker = enter_patroller(stage, xyz(-9, 0, 0), xyz(9, 0, 0), draw_mover(scene), 2);
    const wend_entity idler = enter_at(stage, xyz(0, 0, 0), draw_mover(scene), 2);
    edit(stage, BRIDGE_ID, true, add_banks);
    play_until(stage, walker, WEND_EVENT_BLOCKED, 10);
    play(stage, 1);
    assert_true(place_of(stage, idler).y < -1);
    assert_ok(wend_entity_destroy(scene->world, idler, &last_error));
    edit(stage, BRIDGE_ID, false, add_bridged_banks);
    stage_forget(stage);
    play_until(stage, walker, WEND_EVENT_ARRIVED, 15);
}

static void ground_is_added_beyond_the_baked_bounds(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 middle = at(scene, 0, 0, 0);
    const wend_bounds bounds = {minus(middle, xyz(80, 0, 80)), plus(middle, xyz(80, 0, 80))};
    assert_ok(wend_world_extend(scene->world, bounds, &last_error));
    drop_crate(stage, xyz(42, -0.5, 0), xyz(60, 0.5, 3));
    const wend_entity npc = enter_at(stage, xyz(0, 0, 5), draw_mover(scene), 8);
    send_to(scene, npc, at(scene, 70, 0, 0));
    play(stage, 3);
    Scene twin = twin_of(scene, wend_world_def_default());
    const Snapshot snapshot = take_snapshot(scene);
    restore(&twin, snapshot);
    play(stage, 8);
    run(&twin, 8, NULL);
    assert_at(place_of(stage, npc), xyz(70, 0, 0), 0.05);
    assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
    free(snapshot.bytes);
    wend_world_destroy(twin.world);
}

static void snapshots_and_copies_hold_the_edits(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_parted_field, slow_world());
    enter_patroller(stage, xyz(-6, 0, -4), xyz(6, 0, -4), FAST_PATH, 4);
    const Snapshot before = take_snapshot(scene);
    edit(stage, WALL_ID, true, add_field);
    play(stage, draw(scene, 0, 1));
    const Snapshot after = take_snapshot(scene);
    Scene twins[] = {twin_of(scene, slow_world()), twin_of(scene, slow_world())};
    restore(&twins[0], after);
    assert_ok(wend_world_copy(twins[1].world, scene->world, &last_error));
    run(scene, 10, NULL);
    for (Scene* twin = twins; twin < twins + COUNT_OF(twins); twin++) {
        const wend_vec3 ends[] = {at(scene, -1, 1, 0), at(scene, 1, 1, 0)};
        run(twin, 10, NULL);
        assert_int_equal(wend_world_get_hash(twin->world), wend_world_get_hash(scene->world));
        assert_false(wend_level_cast_ray(wend_world_get_level(twin->world), ends[0], ends[1], NULL));
        restore(twin, before);
        assert_true(wend_level_cast_ray(wend_world_get_level(twin->world), ends[0], ends[1], NULL));
        wend_world_destroy(twin->world);
    }
    free(before.bytes);
    free(after.bytes);
}

static void an_unknown_id_is_refused(Scene* scene) {
    stage_start(scene, add_field);
    const uint64_t hash = wend_world_get_hash(scene->world);
    assert_invalid(wend_world_remove_shapes(scene->world, 0, &last_error));
    assert_message_has("0 is no id");
    assert_invalid(wend_world_remove_shapes(scene->world, FLOOR_ID + 7, &last_error));
    assert_message_has("8");
    assert_int_equal(wend_world_get_hash(scene->world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(routes_follow_a_wall_that_goes_and_comes_back, 4),
        trial_test(a_bridge_that_goes_drops_and_blocks, 4),
        trial_test(ground_is_added_beyond_the_baked_bounds, 2),
        trial_test(snapshots_and_copies_hold_the_edits, 3),
        trial_test(an_unknown_id_is_refused, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
