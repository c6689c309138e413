// Platforms, edits, sectors, adapting restores and exported entities.
#include "robust/sweep/defs.h"
#include "robust/sweep/sweep.h"

static const wend_platform_def* platform_def(void) {
    static wend_platform_stop stops[2] = {{.position = {3, 0, 3}}};
    static wend_platform_def def;
    def = CALL(wend_platform_def_default, ());
    stops[1] = (wend_platform_stop){.position = point(3, 2, 3), .has_landing = true};
    stops[1].wait = number(1);
    stops[1].landing = point(4, 0, 3);
    RESERVE(stops[1]);
    def.name = MAY("platform");
    def.size = extent(1, 0.2F, 1);
    def.stops = NEED(stops);
    def.stop_count = whole(COUNT_OF(stops));
    def.speed = number(1);
    def.area_kind = whole(1);
    RESERVE(def);
    return NEED(&def);
}

static wend_bounds some_bounds(void) {
    wend_bounds bounds = {{0, 0, 0}, {9, 0, 9}};
    bounds.max.x = number(20);
    return bounds;
}

void sweep_platforms_and_edits(void** state) {
    (void)state;
    wend_platform_info info;
    uint32_t id = 0;
    SWEEP(wend_platform_create, WORLD, platform_def(),
          scribble(NEED(&fixture.made.handles.platform), sizeof(wend_platform)))
    SWEEP(wend_platform_destroy, WORLD, HANDLE(platform))
    SWEEP(wend_platform_get_info, WORLD, HANDLE(platform), NEED(&info))
    SWEEP_QUERY(wend_world_find_platform, (WORLD, NEED("lift")), .id != 0)
    SWEEP_QUERY(wend_world_list_platforms, (WORLD, MAY(&fixture.made.handles.platform), any_whole(1)), != 0)
    SWEEP(wend_obstacle_carry, WORLD, HANDLE(obstacle), point(4, 0.5F, 3), point(0, 5, 0))
    SWEEP(wend_world_remove_shapes, WORLD, whole(2))
    SWEEP(wend_world_restore_shapes, WORLD, whole(2))
    SWEEP(wend_world_extend, WORLD, some_bounds())
    assert_int_equal(CALL(wend_world_list_removed_shapes, (NULL, &id, 1)), 0);
    assert_swept_clean();
}

static const wend_directory_def* directory_def(void) {
    static wend_body body;
    static wend_directory_def def;
    def = CALL(wend_directory_def_default, ());
    body = some_body();
    def.bounds = some_bounds();
    def.bodies = NEED(&body);
    def.body_count = whole(1);
    def.cell = number(0.1F);
    def.sector_size = number(10);
    def.allocator = some_allocator();
    RESERVE(def);
    return NEED(&def);
}

static void sweep_streamed_world(const wend_directory* directory, wend_sector* sector) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = wend_directory_get_navgrid(directory, 0);
    wend_world* world = NULL;
    uint32_t index = 0;
    assert_ok(wend_world_create(&def, &world, &last_error));
    wend_entity_def player = wend_entity_def_default();
    player.flags = 0;
    player.position = xyz(2, 0, 2);
    assert_ok(wend_entity_create(world, &player, NULL, &last_error));
    SWEEP_QUERY(wend_world_list_wanted_sectors, (NEED(world), MAY(&index), any_whole(1)), != 0)
    SWEEP(wend_world_add_sector, NEED(world), NEED(sector))
    assert_refused(wend_world_add_sector(fixture.world, sector, &last_error), WEND_ERROR_INVALID);
    SWEEP_QUERY(wend_world_has_sector, (NEED(world), whole(0)), )
    SWEEP_QUERY(wend_world_list_sectors, (NEED(world), MAY(&index), any_whole(1)), != 0)
    SWEEP(wend_world_remove_sector, NEED(world), whole(0))
    wend_world_destroy(world);
}

void sweep_sectors(void** state) {
    (void)state;
    static uint8_t bytes[1 << 13];
    SWEEP(wend_directory_create, directory_def(), MADE(directory))
    wend_directory_def def = wend_directory_def_default();
    def.level = fixture.level;
    wend_directory* directory = NULL;
    wend_sector* sector = NULL;
    uint32_t index = 0;
    assert_ok(wend_directory_create(&def, &directory, &last_error));
    assert_ok(wend_sector_bake(directory, 0, fixture.level, &sector, &last_error));
    SWEEP_QUERY(wend_directory_get_info, (NEED(directory)), .sector_count != 0)
    SWEEP_QUERY(wend_directory_get_navgrid, (NEED(directory), whole(0)), != NULL)
    SWEEP_QUERY(wend_directory_get_bounds, (NEED(directory), whole(0)), .max.x != 0)
    SWEEP_QUERY(wend_directory_find_sectors, (NEED(directory), any_point(2, 0, 2), any_number(1), MAY(&index), 1), != 0)
    SWEEP_QUERY(wend_directory_save, (NEED(directory), MAY(bytes), sizeof bytes), != 0)
    size_t size = wend_directory_save(directory, bytes, sizeof bytes);
    SWEEP(wend_directory_load, NEED(bytes), size, MAY((wend_allocator[]){some_allocator()}), MADE(directory))
    SWEEP(wend_sector_bake, NEED(directory), whole(0), LEVEL, MADE(sector))
    SWEEP_QUERY(wend_sector_get_info, (NEED(sector)), .tile_count != 0)
    SWEEP_QUERY(wend_sector_save, (NEED(sector), MAY(bytes), sizeof bytes), != 0)
    size = wend_sector_save(sector, bytes, sizeof bytes);
    SWEEP(wend_sector_load, NEED(directory), NEED(bytes), size, MADE(sector))
    sweep_streamed_world(directory, sector);
    wend_sector_destroy(sector);
    wend_directory_destroy(directory);
    assert_swept_clean();
}

static const wend_import_def* import_def(void) {
    static wend_import_def def;
    def = CALL(wend_import_def_default, ());
    def.moves = true;
    def.position = point(3, 0, 3);
    def.target = MAY_HANDLE(entity);
    RESERVE(def);
    return MAY(&def);
}

void sweep_adapting(void** state) {
    (void)state;
    static uint8_t bytes[1 << 10];
    wend_adaptations report;
    wend_imported imported;
    SWEEP(wend_world_adapt, WORLD, NEED(fixture.snapshot), fixture.snapshot_size, MAY(&report))
    SWEEP(wend_scene_adapt, SCENE, NEED(fixture.snapshot), fixture.snapshot_size, MAY(&report))
    SWEEP(wend_world_set_user_bytes, WORLD, NEED(bytes), 8)
    assert_ok(wend_world_set_user_bytes(fixture.world, bytes, 8, NULL));
    SWEEP_QUERY(wend_world_get_user_bytes, (WORLD, MAY(bytes), sizeof bytes), != 0)
    SWEEP_QUERY(wend_entity_export, (WORLD, HANDLE(entity), MAY(bytes), sizeof bytes), != 0)
    const size_t size = wend_entity_export(fixture.world, fixture.live.entity, bytes, sizeof bytes);
    SWEEP(wend_entity_import, WORLD, NEED(bytes), size, import_def(), NEED(&imported))
    assert_swept_clean();
}
