#include "support/streamed.h"

#include <stdlib.h>

void assert_sector_can_be_stored(const wend_directory* directory, const wend_sector* sector) {
    const size_t size = wend_sector_save(sector, NULL, 0);
    uint8_t* bytes = malloc(2 * size);
    wend_sector* loaded = NULL;
    assert_ok(wend_sector_load(directory, bytes, wend_sector_save(sector, bytes, size), &loaded, &last_error));
    assert_int_equal(wend_sector_save(loaded, bytes + size, size), size);
    assert_memory_equal(bytes, bytes + size, size);
    wend_sector_destroy(loaded);
    free(bytes);
}

wend_world* streamed_make_world(const Streamed* streamed, wend_world_def def) {
    wend_world* world = NULL;
    def.navgrid = wend_directory_get_navgrid(streamed->directory, 0);
    def.allocator = ledger_allocator(&streamed->scene->ledger);
    assert_ok(wend_world_create(&def, &world, &last_error));
    return world;
}

Streamed streamed_start(Scene* scene, Layout* layout, wend_world_def def) {
    Streamed streamed = {.scene = scene};
    layout(scene);
    scene_bake(scene);
    wend_directory_def cut = wend_directory_def_default();
    cut.level = scene->level;
    cut.bodies = &scene->body;
    cut.body_count = 1;
    cut.sector_size = 1;
    cut.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_directory_create(&cut, &streamed.directory, &last_error));
    streamed.info = wend_directory_get_info(streamed.directory);
    assert_in_range(streamed.info.sector_count, 1, STREAMED_SECTORS);
    for (uint32_t i = 0; i < streamed.info.sector_count; i++) {
        assert_ok(wend_sector_bake(streamed.directory, i, scene->level, &streamed.sectors[i], &last_error));
        assert_sector_can_be_stored(streamed.directory, streamed.sectors[i]);
    }
    scene->world = streamed_make_world(&streamed, def);
    return streamed;
}

void streamed_end(Streamed* streamed) {
    for (uint32_t i = 0; i < streamed->info.sector_count; i++) {
        wend_sector_destroy(streamed->sectors[i]);
    }
    wend_world_destroy(streamed->scene->world);
    streamed->scene->world = NULL;
    wend_directory_destroy(streamed->directory);
}

void streamed_hold(const Streamed* streamed, wend_vec3 point, double radius) {
    uint32_t near[STREAMED_SECTORS];
    const uint32_t count = wend_directory_find_sectors(streamed->directory, point, (float)radius, near, COUNT_OF(near));
    bool keeps[STREAMED_SECTORS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        keeps[near[i]] = true;
    }
    for (uint32_t i = 0; i < streamed->info.sector_count; i++) {
        assert_ok(keeps[i] ? wend_world_add_sector(streamed->scene->world, streamed->sectors[i], &last_error)
                           : wend_world_remove_sector(streamed->scene->world, i, &last_error));
    }
}

void streamed_hold_all(const Streamed* streamed) {
    streamed_hold(streamed, at(streamed->scene, 0, 0, 0), 1000);
}

void streamed_drop_all(const Streamed* streamed) {
    streamed_hold(streamed, at(streamed->scene, 5000, 0, 0), 0);
}

uint32_t streamed_serve(const Streamed* streamed) {
    uint32_t wanted[STREAMED_SECTORS];
    const uint32_t count = wend_world_list_wanted_sectors(streamed->scene->world, wanted, COUNT_OF(wanted));
    for (uint32_t i = 0; i < count; i++) {
        assert_false(wend_world_has_sector(streamed->scene->world, wanted[i]));
        assert_ok(wend_world_add_sector(streamed->scene->world, streamed->sectors[wanted[i]], &last_error));
    }
    return count;
}

void add_street(Scene* scene) {
    add_floor(scene, 30, 8);
    for (int i = -2; i <= 2; i++) {
        add_block(scene, xyz(10 * i - 1.5, 0, i % 2 ? -2 : -4), xyz(10 * i + 1.5, 3, i % 2 ? 4 : 2));
    }
    add_ramp(scene, xyz(-8, 0, 6.5), 5, 2.5, 2);
    add_block(scene, xyz(-3, 2.3, 5.5), xyz(12, 2.5, 7.5));
}
