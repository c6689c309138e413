// Sectors as data, and the navgrid that a world makes of them.
#include <stdlib.h>

#include "support/envelope.h"
#include "support/play.h"
#include "support/routines.h"
#include "support/streamed.h"

static wend_path streamed_path(Scene* scene, wend_vec3 from, wend_vec3 to) {
    wend_path path;
    assert_ok(wend_search_path(scene->search, wend_world_get_navgrid(scene->world, NULL), from, to, NULL, &path,
                               &last_error));
    return path;
}

static Snapshot sector_bytes(const wend_sector* sector) {
    Snapshot stored = {.size = wend_sector_save(sector, NULL, 0)};
    stored.bytes = malloc(stored.size);
    assert_int_equal(wend_sector_save(sector, stored.bytes, stored.size), stored.size);
    return stored;
}

static uint32_t sector_at(const Streamed* streamed, double x, double z) {
    uint32_t index = 0;
    assert_true(wend_directory_find_sectors(streamed->directory, at(streamed->scene, x, 0, z), 0, &index, 1) > 0);
    return index;
}

static void stored_sectors_give_the_paths_of_the_whole_level(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    uint8_t bytes[8192];
    const size_t size = wend_directory_save(streamed.directory, bytes, sizeof bytes);
    assert_in_range(size, 1, sizeof bytes);
    wend_world_destroy(scene->world);
    wend_directory_destroy(streamed.directory);
    const wend_allocator allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_directory_load(bytes, size, &allocator, &streamed.directory, &last_error));
    scene->world = streamed_make_world(&streamed, wend_world_def_default());
    for (uint32_t i = 0; i < streamed.info.sector_count; i++) {
        const Snapshot stored = sector_bytes(streamed.sectors[i]);
        wend_sector_destroy(streamed.sectors[i]);
        assert_ok(wend_sector_load(streamed.directory, stored.bytes, stored.size, &streamed.sectors[i], &last_error));
        free(stored.bytes);
    }
    streamed_hold_all(&streamed);
    assert_ok(wend_world_catch_up(scene->world, &last_error));
    for (int i = 0; i < 60; i++) {
        wend_place ends[2];
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &ends[0]));
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &ends[1]));
        const wend_path whole = scene_path(scene, ends[0].position, ends[1].position);
        const wend_path path = streamed_path(scene, ends[0].position, ends[1].position);
        assert_int_equal(path.status, whole.status);
        if (path.status == WEND_PATH_OK) {
            assert_near(path.length, whole.length, 0.06 * whole.length);
            assert_walkable(scene, path.waypoints, path.waypoint_count);
        }
    }
    streamed_end(&streamed);
}

static void add_street_with_a_table(Scene* scene) {
    add_street(scene);
    const wend_box table = {.center = at(scene, 0, 0.15, 0), .size = {1, 0.3F, 1}, .no_ground = true};
    assert_ok(wend_level_add_box(scene->level, &table, &last_error));
}

static void a_sector_keeps_what_is_no_ground(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street_with_a_table, wend_world_def_default());
    streamed_hold_all(&streamed);
    assert_ok(wend_world_catch_up(scene->world, &last_error));
    wend_place place;
    assert_false(wend_navgrid_ground(wend_world_get_navgrid(scene->world, NULL), at(scene, 0, 0.3, 0), 1, &place));
    streamed_end(&streamed);
}

static void a_search_names_each_sector_that_it_lacks(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    const wend_vec3 ends[] = {at(scene, -27, 0, draw(scene, -6, 4)), at(scene, 27, 0, draw(scene, -6, 4))};
    wend_path path = streamed_path(scene, ends[0], ends[1]);
    while (path.status == WEND_PATH_ABSENT) {
        assert_false(wend_world_has_sector(scene->world, path.sector));
        assert_ok(wend_world_add_sector(scene->world, streamed.sectors[path.sector], &last_error));
        assert_ok(wend_world_catch_up(scene->world, &last_error));
        path = streamed_path(scene, ends[0], ends[1]);
    }
    assert_int_equal(path.status, WEND_PATH_OK);
    assert_walkable(scene, path.waypoints, path.waypoint_count);
    assert_between(path.length, 54, 1.1 * scene_path(scene, ends[0], ends[1]).length);
    streamed_end(&streamed);
}

static void damaged_and_foreign_sectors_are_refused(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    const uint32_t index = sector_at(&streamed, 0, 3);
    const Snapshot stored = sector_bytes(streamed.sectors[index]);
    wend_sector* sector = NULL;
    for (size_t at = 0; at < stored.size; at += 1 + at / 8) {
        stored.bytes[at] ^= 0x10U;
        assert_refused(wend_sector_load(streamed.directory, stored.bytes, stored.size, &sector, &last_error),
                       status_of_damage(at));
        stored.bytes[at] ^= 0x10U;
        assert_refused(wend_sector_load(streamed.directory, stored.bytes, at, &sector, &last_error),
                       WEND_ERROR_INVALID);
    }

    wend_directory_def def = wend_directory_def_default();
    def.bounds = streamed.info.bounds;
    def.sector_size = 1;
    def.identity = 7;
    wend_directory* other = NULL;
    assert_ok(wend_directory_create(&def, &other, &last_error));
    assert_refused(wend_sector_load(other, stored.bytes, stored.size, &sector, &last_error), WEND_ERROR_MISMATCH);
    assert_ok(wend_sector_bake(other, index, scene->level, &sector, &last_error));
    const uint64_t hash = wend_world_get_hash(scene->world);
    assert_refused(wend_world_add_sector(scene->world, sector, &last_error), WEND_ERROR_MISMATCH);
    assert_int_equal(wend_world_get_hash(scene->world), hash);
    wend_sector_destroy(sector);
    wend_directory_destroy(other);
    free(stored.bytes);
    streamed_end(&streamed);
}

static void sectors_arrive_within_the_budget_and_leave_no_memory(Scene* scene) {
    wend_world_def def = wend_world_def_default();
    def.work_budget = 300;
    Streamed streamed = streamed_start(scene, add_street, def);
    size_t held[3];
    for (uint32_t round = 0; round < COUNT_OF(held); round++) {
        streamed_hold_all(&streamed);
        uint32_t steps = 0;
        for (; wend_world_get_info(scene->world).stale_count > 0; steps++) {
            step(scene, FRAME, NULL);
            assert_in_range(wend_world_get_info(scene->world).work_done, 0, 4 * def.work_budget);
        }
        assert_true(steps > 3);
        const size_t full = scene->ledger.bytes;
        streamed_drop_all(&streamed);
        held[round] = scene->ledger.bytes;
        assert_true(held[round] < full);
    }
    assert_in_range(held[2], 0, held[1]);
    streamed_end(&streamed);
}

static void an_absent_sector_remembers_its_changes(Scene* scene) {
    Streamed streamed = streamed_start(scene, add_street, wend_world_def_default());
    Prop crate = {.foot = {25, 0, 0}, .size = {1, 2, 6}};
    assert_ok(prop_make_crate(scene, &crate));
    const uint32_t middle_house = 4;
    assert_refused(wend_world_remove_shapes(scene->world, middle_house, &last_error), WEND_ERROR_ABSENT);
    streamed_hold_all(&streamed);
    assert_ok(wend_world_remove_shapes(scene->world, middle_house, &last_error));
    for (int round = 0; round < 2; round++) {
        assert_ok(wend_world_catch_up(scene->world, &last_error));
        assert_near(streamed_path(scene, at(scene, -4, 0, 0), at(scene, 4, 0, 0)).length, 8, 0.05);
        assert_between(streamed_path(scene, at(scene, 23, 0, 0), at(scene, 27, 0, 0)).length, 8, 10);
        streamed_drop_all(&streamed);
        run(scene, 0.1, NULL);
        streamed_hold_all(&streamed);
    }
    streamed_end(&streamed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(stored_sectors_give_the_paths_of_the_whole_level, 2),
        trial_test(a_sector_keeps_what_is_no_ground, 1),
        trial_test(a_search_names_each_sector_that_it_lacks, 3),
        trial_test(damaged_and_foreign_sectors_are_refused, 1),
        trial_test(sectors_arrive_within_the_budget_and_leave_no_memory, 1),
        trial_test(an_absent_sector_remembers_its_changes, 2),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
