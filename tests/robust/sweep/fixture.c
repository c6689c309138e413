#include "robust/everything.h"
#include "robust/sweep/sweep.h"

#include <stdlib.h>

Fixture fixture;

static wend_scene* build(const char* path, const char* text) {
    wend_scene* scene = NULL;
    assert_ok(stage_scene(write_file(path, text), wend_scene_build_world, &scene));
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    return scene;
}

static void* save(const wend_world* world, size_t* size) {
    *size = wend_world_save(world, NULL, 0);
    void* bytes = malloc(*size);
    assert_int_equal(wend_world_save(world, bytes, *size), *size);
    return bytes;
}

static void make_stale_handles(void) {
    wend_world* world = fixture.world;
    const wend_scene* scene = fixture.scene;
    Handles* stale = &fixture.stale;
    const wend_entity_def entity = wend_entity_def_default();
    assert_ok(wend_entity_create(world, &entity, &stale->entity, &last_error));
    assert_ok(wend_entity_destroy(world, stale->entity, &last_error));
    assert_ok(wend_route_create(world, &wend_scene_get_route(scene, 0)->def, &stale->route, &last_error));
    wend_schedule_def schedule = wend_schedule_def_default();
    schedule.slots = &(wend_slot){.route = stale->route};
    schedule.slot_count = 1;
    assert_ok(wend_schedule_create(world, &schedule, &stale->schedule, &last_error));
    assert_ok(wend_schedule_destroy(world, stale->schedule, &last_error));
    assert_ok(wend_route_destroy(world, stale->route, &last_error));
    assert_ok(wend_door_create(world, &wend_scene_get_door(scene, 0)->def, &stale->door, &last_error));
    assert_ok(wend_door_destroy(world, stale->door, &last_error));
    assert_ok(wend_obstacle_create(world, &wend_scene_get_obstacle(scene, 0)->def, &stale->obstacle, &last_error));
    assert_ok(wend_obstacle_destroy(world, stale->obstacle, &last_error));
    assert_ok(wend_link_create(world, &wend_scene_get_link(scene, 0)->def, &stale->link, &last_error));
    assert_ok(wend_link_destroy(world, stale->link, &last_error));
    assert_ok(wend_area_create(world, wend_scene_get_area(scene, 0)->parts, &stale->area, &last_error));
    assert_ok(wend_area_destroy(world, stale->area, &last_error));
    assert_ok(wend_platform_create(world, &wend_scene_get_platform(scene, 0)->def, &stale->platform, &last_error));
    assert_ok(wend_platform_destroy(world, stale->platform, &last_error));
    stale->filter.id = fixture.live.filter.id + 1;
    stale->gait.id = fixture.live.gait.id + 2;
    stale->seats.id = fixture.live.seats.id + 1;
    stale->animation.id = fixture.live.animation.id + 1;
}

int fixture_open(void** state) {
    const int result = enter_scratch_folder(state);
    fixture.foreign = build("foreign.yaml", "level: {boxes: [{center: [2, -0.5, 2], size: [1, 1, 1]}]}");
    fixture.foreign_level = wend_scene_get_level(fixture.foreign);
    fixture.foreign_navgrid = wend_scene_get_body(fixture.foreign, 0)->navgrid;
    wend_scene* scene = fixture.scene = build("everything.yaml", EVERYTHING);
    fixture.level = wend_scene_get_level(scene);
    fixture.navgrid = wend_scene_get_body(scene, 0)->navgrid;
    fixture.world = wend_scene_get_world(scene);
    fixture.live = (Handles){.entity = wend_scene_get_entity(scene, 0),
                             .route = wend_scene_get_walk(scene, 0)->handle,
                             .schedule = wend_scene_get_timetable(scene, 0)->handle,
                             .door = wend_scene_get_door(scene, 0)->handle,
                             .obstacle = wend_world_find_obstacle(fixture.world, "crate"),
                             .platform = wend_world_find_platform(fixture.world, "lift"),
                             .link = wend_scene_get_link(scene, 0)->handle,
                             .area = wend_scene_get_area(scene, 0)->handles[0],
                             .filter = wend_scene_get_filter(scene, 0)->handle,
                             .animation = wend_scene_get_animation(scene, 0)->handle,
                             .gait = wend_scene_get_gait(scene, 0)->handle,
                             .seats = wend_scene_get_seats(scene, 0)->handle};
    wend_entity_def player = wend_entity_def_default();
    player.flags = 0;
    player.position = xyz(3, 0, 2);
    assert_ok(wend_entity_create(fixture.world, &player, &fixture.player, &last_error));
    make_stale_handles();
    assert_ok(wend_world_catch_up(fixture.world, &last_error));
    assert_ok(wend_search_create(NULL, &fixture.search, &last_error));
    assert_ok(wend_level_create(NULL, &fixture.made.open_level, &last_error));
    fixture.snapshot = save(fixture.world, &fixture.snapshot_size);
    fixture.hash = wend_world_get_hash(fixture.world);
    return result;
}

// Most are null, which each must allow.
static void destroy_made(void) {
    const Made* made = &fixture.made;
    CALL(wend_check_destroy, (made->check));
    CALL(wend_scene_destroy, (made->scene));
    CALL(wend_queries_destroy, (made->queries));
    CALL(wend_level_file_destroy, (made->file));
    CALL(wend_world_destroy, (made->world));
    CALL(wend_sector_destroy, (made->sector));
    CALL(wend_directory_destroy, (made->directory));
    CALL(wend_search_destroy, (made->search));
    CALL(wend_navgrid_destroy, (made->navgrid));
    CALL(wend_level_destroy, (made->level));
    wend_level_destroy(made->open_level);
    fixture.made = (Made){0};
}

int fixture_close(void** state) {
    destroy_made();
    free(fixture.snapshot);
    wend_search_destroy(fixture.search);
    wend_scene_destroy(fixture.scene);
    wend_scene_destroy(fixture.foreign);
    return leave_scratch_folder(state);
}

static bool is_finite(wend_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static const char* use_world(wend_world* world) {
    for (int i = 0; i < 2; i++) {
        if (wend_world_step(world, 0.1, &last_error) != WEND_OK) {
            return "the world no longer steps";
        }
    }
    wend_entity entity;
    for (uint32_t i = 0; wend_world_read_entities(world, i, 1, &entity) == 1; i++) {
        wend_entity_state state;
        assert_ok(wend_entity_get_state(world, entity, &state, &last_error));
        if (!is_finite(state.position) || !is_finite(state.velocity) || !is_finite(state.facing)) {
            return "an entity's state is not finite";
        }
    }
    size_t size = 0;
    void* bytes = save(world, &size);
    const wend_status status = wend_world_restore(world, bytes, size, &last_error);
    free(bytes);
    return status == WEND_OK ? NULL : "the world refuses its own snapshot";
}

static const char* use_navgrid(const wend_navgrid* navgrid) {
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    void* bytes = malloc(size);
    wend_navgrid* loaded = NULL;
    const wend_status status =
        wend_navgrid_load(bytes, wend_navgrid_save(navgrid, bytes, size), NULL, &loaded, &last_error);
    wend_navgrid_destroy(loaded);
    free(bytes);
    return status == WEND_OK ? NULL : "the navgrid cannot be loaded again";
}

static const char* use_made(bool accepted) {
    Made* made = &fixture.made;
    const wend_level_info level = wend_level_get_info(made->open_level);
    const bool has_shapes = level.solid_count + level.triangle_count != 0;
    if (!accepted) {
        return has_shapes ? "it is refused, and yet has added shapes" : NULL;
    }
    if (has_shapes && (wend_level_build(made->open_level, &last_error) != WEND_OK ||
                       wend_navgrid_bake(made->open_level, NULL, &made->navgrid, &last_error) != WEND_OK)) {
        return "the level no longer bakes";
    }
    if (made->navgrid != NULL) {
        return use_navgrid(made->navgrid);
    }
    return made->world != NULL ? use_world(made->world) : NULL;
}

const char* fixture_settle(bool accepted) {
    const char* fault = use_made(accepted);
    destroy_made();
    assert_ok(wend_level_create(NULL, &fixture.made.open_level, NULL));
    if (wend_world_get_hash(fixture.world) != fixture.hash) {
        fault = accepted ? use_world(fixture.world) : "it is refused, and yet has changed the world";
        assert_ok(wend_world_restore(fixture.world, fixture.snapshot, fixture.snapshot_size, NULL));
    }
    return fault;
}
