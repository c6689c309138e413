// Ledges: the ways down that the bake finds for a body with a drop.
#include "support/play.h"

#include <stdlib.h>

#define BELOW xyz(-4, 0, 0)
#define ABOVE xyz(8, TERRACE_HEIGHT, 0)

static Stage* stage_with_drop(Scene* scene, Layout* layout, double drop) {
    scene->body.drop = (float)drop;
    return stage_start(scene, layout);
}

// Returns the waypoint that a path's only ledge leads to, or 0. All else must be walkable, and the ledge clear.
static uint32_t check_ledge(Scene* scene, const wend_path* path) {
    assert_int_equal(path->status, WEND_PATH_OK);
    uint32_t landing = 0;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        const wend_vec3 from = path->waypoints[i - 1];
        const wend_vec3 to = path->waypoints[i];
        if (path->links != NULL && wend_link_is_ledge(path->links[i])) {
            assert_int_equal(landing, 0);
            landing = i;
            check_audit(scene, (wend_vec3[]){from, {to.x, from.y, to.z}, to}, 3, false, __FILE__, __LINE__);
            assert_between(from.y - to.y, scene->body.step, scene->body.drop + 0.002);
        } else {
            assert_walkable(scene, &path->waypoints[i - 1], 2);
        }
    }
    return landing;
}

static void any_body_steps_off_a_ledge_no_higher_than_its_drop(Scene* scene) {
    scene_draw_body(scene);
    const double size = scene->body.radius;
    const double height = scene->body.step * draw(scene, 1.2, 6) + size;
    const bool may = draw_chance(scene, 0.7);
    scene->body.drop = (float)(height * (may ? draw(scene, 1, 3) : draw(scene, 0, 0.95)));
    add_floor(scene, 20 * size, 20 * size);
    add_block(scene, xyz(0, 0, -5 * size), xyz(10 * size, height, 5 * size));
    scene_bake(scene);
    const wend_vec3 top = at(scene, 5 * size, height, 0);
    const wend_vec3 ground = at(scene, -10 * size, 0, draw(scene, -10, 10) * size);
    assert_no_path(scene, ground, top, "unreachable");
    if (may) {
        const wend_path path = scene_path(scene, top, ground);
        assert_int_not_equal(check_ledge(scene, &path), 0);
        assert_between(path.length, 15 * size, distance(top, ground) + height + 2 * size);
    } else {
        assert_no_path(scene, top, ground, "unreachable");
    }
}

static void a_railing_leaves_only_its_gap(Scene* scene) {
    scene->body.drop = 3;
    add_terrace(scene);
    add_block(scene, xyz(2, TERRACE_HEIGHT, -8), xyz(2.1, TERRACE_HEIGHT + 1, 4));
    add_block(scene, xyz(2, TERRACE_HEIGHT, 5), xyz(2.1, TERRACE_HEIGHT + 1, 8));
    scene_bake(scene);
    const wend_path path = scene_path(scene, at(scene, 8, TERRACE_HEIGHT, 0), at(scene, -4, 0, 0));
    assert_between(in_scene(scene, path.waypoints[check_ledge(scene, &path)]).z, 4, 5);
}

static void a_loaded_navgrid_has_the_same_ledges(Scene* scene) {
    scene->body.drop = 3;
    add_terrace(scene);
    scene_bake(scene);
    const double length = scene_path(scene, at(scene, 8, TERRACE_HEIGHT, 3), at(scene, -4, 0, 0)).length;
    const size_t size = wend_navgrid_save(scene->navgrid, NULL, 0);
    void* bytes = malloc(size);
    assert_int_equal(wend_navgrid_save(scene->navgrid, bytes, size), size);
    wend_navgrid_destroy(scene->navgrid);
    assert_ok(wend_navgrid_load(bytes, size, NULL, &scene->navgrid, &last_error));
    free(bytes);
    const wend_path path = scene_path(scene, at(scene, 8, TERRACE_HEIGHT, 3), at(scene, -4, 0, 0));
    assert_int_not_equal(check_ledge(scene, &path), 0);
    assert_near(path.length, length, 0);
}

static void a_bake_keeps_the_ground_that_a_ledge_leads_to(Scene* scene) {
    add_terrace(scene);
    scene_build(scene);
    const wend_vec3 top = at(scene, 8, TERRACE_HEIGHT, 0);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    def.places = &top;
    def.place_count = 1;
    for (int drop = 1; drop <= 3; drop += 2) {
        def.body.drop = (float)drop;
        wend_navgrid* navgrid = NULL;
        assert_ok(wend_navgrid_bake(scene->level, &def, &navgrid, &last_error));
        assert_int_equal(wend_navgrid_get_info(navgrid).part_count, drop < TERRACE_HEIGHT ? 1 : 2);
        wend_navgrid_destroy(navgrid);
    }
}

static void a_patrol_goes_up_the_stairs_and_down_the_ledge(Scene* scene) {
    Stage* stage = stage_with_drop(scene, add_terrace_with_stairs, 2.5);
    const wend_entity npc = enter_patroller(stage, BELOW, ABOVE, draw_mover(scene), 3);
    play_until(stage, npc, WEND_EVENT_LINK_ENTERED, 12);
    assert_string_equal(record_of(stage, npc)->arrivals, "01");
    assert_true(wend_link_is_ledge(last_heard(stage, npc, WEND_EVENT_LINK_ENTERED).link));
    play(stage, 0.3);
    const wend_entity_state state = state_of(scene, npc);
    assert_true(state.activity == WEND_ACTIVITY_CROSSING && wend_link_is_ledge(state.link));
    wend_link_def def;
    assert_stale(wend_link_get_def(scene->world, state.link, &def, &last_error));

    const Snapshot falling = take_snapshot(scene);
    Scene twin = twin_of(scene, wend_world_def_default());
    restore(&twin, falling);
    free(falling.bytes);
    for (int frame = 0; frame < 200; frame++) {
        stage_step(stage, FRAME);
        step(&twin, FRAME, NULL);
    }
    assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
    assert_string_equal(record_of(stage, npc)->arrivals, "010");
    wend_world_destroy(twin.world);
}

static void a_chaser_drops_after_its_target_and_never_climbs(Scene* scene) {
    Stage* stage = stage_with_drop(scene, add_terrace, 2.5);
    const wend_entity chaser = enter_at(stage, ABOVE, draw_mover(scene), 3);
    chase(stage, chaser, enter_at(stage, BELOW, 0, 0));
    play_until(stage, chaser, WEND_EVENT_REACHED, 6);
    assert_int_equal(heard(stage, chaser, WEND_EVENT_LINK_LEFT), 1);
    chase(stage, chaser, enter_at(stage, ABOVE, 0, 0));
    play_until(stage, chaser, WEND_EVENT_BLOCKED, 6);
    assert_near(place_of(stage, chaser).y, 0, 0.05);
}

static void a_crate_has_ledges_and_bars_those_that_it_is_under(Scene* scene) {
    Stage* stage = stage_with_drop(scene, add_terrace, 2.5);
    Prop* wall = drop_crate(stage, xyz(1.5, 0, -2), xyz(0.8, 6, 12));
    drop_crate(stage, xyz(-8, 0, 4), xyz(3, 1, 3));
    catch_up(stage);
    wend_path path = live_path(stage, ABOVE, BELOW, NO_FILTER);
    stage->reference.body = scene->body;
    assert_between(in_scene(scene, path.waypoints[check_ledge(&stage->reference, &path)]).z, 4, 8);
    path = live_path(stage, xyz(-8, 1, 4), BELOW, NO_FILTER);
    assert_int_not_equal(check_ledge(&stage->reference, &path), 0);

    const wend_entity npc = enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, ABOVE, BELOW), FAST_PATH, 3);
    play(stage, 0.5);
    move_crate(stage, wall, xyz(1.5, 0, 2), 0);
    play_until(stage, npc, WEND_EVENT_FINISHED, 10);
    assert_between(record_of(stage, npc)->trail.min.z, -8, -4);
}

static void add_loading_dock(Scene* scene) {
    add_terrace(scene);
    add_block(scene, xyz(1.9, 0, -8), xyz(2.1, 6, -DOORWAY / 2));
    add_block(scene, xyz(1.9, 0, DOORWAY / 2), xyz(2.1, 6, 8));
}

static void avoiders_take_turns_at_one_ledge(Scene* scene) {
    Stage* stage = stage_with_drop(scene, add_loading_dock, 2.5);
    wend_entity npcs[6];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const double z = 1.2 * i - 3;
        npcs[i] = enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(6, TERRACE_HEIGHT, z), xyz(-5, 0, z)),
                           FAST_PATH | WEND_AVOID, 2);
    }
    for (int frame = 0; frame < 25 * 60; frame++) {
        stage_step(stage, FRAME);
        for (uint32_t i = 1; i < COUNT_OF(npcs); i++) {
            for (uint32_t k = 0; k < i; k++) {
                assert_between(distance(place_of(stage, npcs[i]), place_of(stage, npcs[k])), scene->body.radius, 99);
            }
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(any_body_steps_off_a_ledge_no_higher_than_its_drop, 60),
        trial_test(a_railing_leaves_only_its_gap, 12),
        scene_test(a_loaded_navgrid_has_the_same_ledges),
        scene_test(a_bake_keeps_the_ground_that_a_ledge_leads_to),
        scene_test(a_patrol_goes_up_the_stairs_and_down_the_ledge),
        scene_test(a_chaser_drops_after_its_target_and_never_climbs),
        scene_test(a_crate_has_ledges_and_bars_those_that_it_is_under),
        scene_test(avoiders_take_turns_at_one_ledge),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
