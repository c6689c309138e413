// The scenes and the .wnav of release 1.0 mean what they meant then.
#include "io/files.h"

#include <stdlib.h>
#include <sys/stat.h>

static wend_scene* build(const char* path) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(path, wend_scene_build_world, &scene));
    return scene;
}

static bool sees(const wend_level* level, wend_vec3 from, wend_vec3 to) {
    return !wend_level_cast_ray(level, from, to, NULL);
}

// The screen is in, and the scaffold and the hatch are not.
static void check_yard(const wend_level* level) {
    const wend_level_info info = wend_level_get_info(level);
    assert_int_equal(info.solid_count, 7);
    assert_int_equal(info.triangle_count, 2);
    assert_false(sees(level, (wend_vec3){-7, 2, 9}, (wend_vec3){-5, 2, 9}));
    assert_true(sees(level, (wend_vec3){-7, 1, 0}, (wend_vec3){7, 1, 0}));
    assert_true(sees(level, (wend_vec3){-1, 1, 8}, (wend_vec3){1, 1, 8}));
    assert_near(surface_at(level, -9, -9), 3, 0.001);
    assert_near(surface_at(level, 7.2F, -5.7F), 1, 0.001); // A corner that only the turned well has.
}

static void a_mesh_file_with_boxes(void** state) {
    (void)state;
    wend_scene* scene = build(KEPT "yard.yaml");
    check_yard(wend_scene_get_level(scene));
    assert_false(sees(wend_world_get_level(wend_scene_get_world(scene)), (wend_vec3){-1, 1, 8}, (wend_vec3){1, 1, 8}));
    wend_hit hit;
    assert_true(wend_level_sample_ground(wend_scene_get_level(scene), (wend_vec3){3, 0, 0}, 1, 1, 45, &hit));
    assert_string_equal(wend_scene_get_shape(scene, hit.id)->name, "ground");
    assert_int_equal(wend_scene_get_shape(scene, hit.id)->color, 0x7fa65a);

    const wend_navgrid_info cart = wend_navgrid_get_info(wend_scene_get_body(scene, 1)->navgrid);
    assert_true(cart.body.radius == 0.6F && cart.body.height == 1.5F && cart.body.step == 0.3F);
    assert_true(cart.body.slope == 20 && cart.body.ground_tolerance == 0.04F && cart.cell == 0.25F);

    const wend_vec3 after_five_seconds[] = {{4, 0, 0}, {7, 0, 6}, {7, 0, 10}};
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(5), &last_error));
    for (uint32_t i = 0; i < COUNT_OF(after_five_seconds); i++) {
        assert_at(wend_entity_get_position(wend_scene_get_world(scene), wend_scene_get_entity(scene, i)),
                  after_five_seconds[i], 0.01);
    }
    wend_scene_destroy(scene);
}

static void a_baked_level(void** state) {
    (void)state;
    struct stat file;
    assert_int_equal(stat(KEPT "yard.wnav", &file), 0);
    char* bytes = read_file(KEPT "yard.wnav");
    wend_navgrid* navgrid = NULL;
    assert_ok(wend_navgrid_load(bytes, (size_t)file.st_size, NULL, &navgrid, &last_error));
    free(bytes);
    check_yard(wend_navgrid_get_level(navgrid));
    const wend_navgrid_info info = wend_navgrid_get_info(navgrid);
    assert_true(info.body.radius == 0.3F && info.body.height == 1.8F && info.cell == 0.15F);
    assert_int_equal(info.part_count, 4);
    assert_near(info.area, 492, 5);

    wend_search* search = NULL;
    assert_ok(wend_search_create(NULL, &search, &last_error));
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        const wend_vec3 from = {-3, 0, -4};
        wend_place to;
        wend_path path;
        uint32_t faults = 0;
        assert_true(wend_navgrid_random_reachable(navgrid, from, &seed, &to));
        assert_ok(wend_search_path(search, navgrid, from, to.position, NULL, &path, &last_error));
        assert_int_equal(path.status, WEND_PATH_OK);
        assert_ok(wend_audit_polyline(wend_navgrid_get_level(navgrid), &info.body, path.waypoints, path.waypoint_count,
                                      NULL, 0, &faults, &last_error));
        assert_int_equal(faults, 0);
    }
    wend_search_destroy(search);
    wend_navgrid_destroy(navgrid);
}

static void a_map_with_a_door_and_a_monster(void** state) {
    (void)state;
    wend_scene* scene = build(KEPT "hall.yaml");
    assert_int_equal(wend_scene_get_info(scene).npc_count, 2);
    assert_string_equal(wend_scene_get_route(scene, 0)->def.name, "west");
    const wend_door_def* door = &wend_scene_get_door(scene, 0)->def;
    assert_string_equal(door->name, "portal");
    assert_true(!door->open && door->wait);
    wend_scene_destroy(scene);
}

static void a_heightmap_in_json(void** state) {
    (void)state;
    wend_scene* scene = build(KEPT "hill.json");
    assert_near(surface_at(wend_scene_get_level(scene), 6, 3), 1.5, 0.001);
    wend_scene_destroy(scene);
}

static void what_moves_and_changes(void** state) {
    (void)state;
    wend_scene* scene = build(KEPT "play.yaml");
    const wend_scene_info info = wend_scene_get_info(scene);
    const uint32_t counts[][2] = {{info.body_count, 2},    {info.route_count, 9},    {info.group_count, 17},
                                  {info.npc_count, 61},    {info.schedule_count, 1}, {info.animation_count, 3},
                                  {info.action_count, 23}, {info.door_count, 2},     {info.obstacle_count, 2},
                                  {info.link_count, 4},    {info.area_count, 3},     {info.filter_count, 1}};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(counts[i][0], counts[i][1]);
    }
    const wend_route_def* errands = &wend_scene_get_route(scene, 2)->def;
    assert_true(errands->loop_from == 1 && errands->hours.to == 22 && errands->stops[2].hours.from == 22);
    const wend_route_def* parade = &wend_scene_get_route(scene, 3)->def;
    assert_true(parade->mode == WEND_ROUTE_PING_PONG && parade->lane_count == 3 && parade->lane_spacing == 0.8F);
    const wend_link_def* leap = &wend_scene_get_link(scene, 1)->def;
    assert_true(leap->kind == WEND_LINK_JUMP && leap->height == 1 && leap->cost == 3 && !leap->both_ways);
    const wend_filter_def* villager = &wend_scene_get_filter(scene, 0)->def;
    assert_true(villager->costs[0] == 4 && !villager->banned[1] && villager->banned[2] && villager->wait_at_doors);
    const wend_frame* walk = wend_scene_get_animation(scene, 0)->def.frames;
    assert_true(walk[1].duration == 0.25F && walk[2].image == 2 && walk[2].duration == 0.5F);
    assert_at(wend_scene_get_schedule(scene, 0)->slots[0].place.facing, ((wend_vec3){1, 0, 0}), 0.001);
    assert_string_equal(wend_scene_get_area(scene, 0)->name, "road");
    assert_int_equal(wend_scene_get_area(scene, 0)->part_count, 2);
    wend_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_file_with_boxes),          cmocka_unit_test(a_baked_level),
        cmocka_unit_test(a_map_with_a_door_and_a_monster), cmocka_unit_test(a_heightmap_in_json),
        cmocka_unit_test(what_moves_and_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
