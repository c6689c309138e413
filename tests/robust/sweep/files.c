// Level files, lists of queries, scenes and their checks.
#include "robust/sweep/defs.h"

static wend_level_options level_options(void) {
    static const char* names[1];
    names[0] = NEED("spare");
    wend_level_options options = {.scale = seconds(1)};
    options.up = (wend_up)whole(WEND_UP_Y);
    options.exclude = NEED(names);
    options.exclude_count = COUNT_OF(names);
    options.image = (wend_image_kind)whole(WEND_IMAGE_DEFAULT);
    options.size = point(0, 0, 0);
    options.with = whole(1);
    RESERVE(options);
    return options;
}

static const char* write_triangles(void) {
    return write_file("two.obj", "v 2 0 2\nv 4 0 2\nv 2 0 4\no floor\nf 1 2 3\no spare\nf 3 2 1\n");
}

static const wend_level_file_def* file_def(const char* path) {
    static wend_level_file_def def;
    def = CALL(wend_level_file_def_default, ());
    def.path = NEED(path);
    def.options = level_options();
    def.allocator = some_allocator();
    RESERVE(def);
    return NEED(&def);
}

// For what the fixture has none of: null, and an index past the last, give nothing.
#define CHECK_NONE(function, owner)                                                                                    \
    assert_null(CALL(function, (NULL, 0)));                                                                            \
    assert_null(function(owner, UINT32_MAX))

#define SWEEP_ITEM(function, owner) SWEEP_QUERY(function, (NEED(owner), whole(0)), != NULL)

void sweep_level_files(void** state) {
    (void)state;
    const char* path = write_triangles();
    SWEEP(wend_level_file_read, file_def(path), MADE(file))
    wend_level_file* file = NULL;
    assert_ok(read_level(path, AS_IT_IS, &file));
    SWEEP_QUERY(wend_level_file_get_mesh_count, (NEED(file)), != 0)
    SWEEP_QUERY(wend_level_file_get_shape_count, (NEED(file)), != 0)
    SWEEP_ITEM(wend_level_file_get_mesh, file)
    SWEEP_ITEM(wend_level_file_get_shape_name, file)
    SWEEP_ITEM(wend_level_file_get_input, file)
    CHECK_NONE(wend_level_file_get_solid, file);
    CHECK_NONE(wend_level_file_get_door, file);
    CHECK_NONE(wend_level_file_get_marker, file);
    CHECK_NONE(wend_level_file_get_note, file);
    SWEEP(wend_level_add_file, NEED(fixture.made.open_level), NEED(file), any_whole(1))
    wend_level_file_destroy(file);

    path = write_file("queries.txt", "0 0 0 1 1 1\n");
    SWEEP(wend_queries_read, NEED(path), MAY((wend_allocator[]){some_allocator()}), MADE(queries))
    wend_queries* queries = NULL;
    assert_ok(wend_queries_read(path, NULL, &queries, &last_error));
    SWEEP_QUERY(wend_queries_get_count, (NEED(queries)), != 0)
    SWEEP_ITEM(wend_queries_get, queries)
    wend_queries_destroy(queries);
    assert_swept_clean();
}

static const wend_scene_def* scene_def(const char* path) {
    static wend_scene_def def;
    def = CALL(wend_scene_def_default, ());
    def.path = NEED(path);
    def.level = level_options();
    def.body.radius = any_number(0.3F);
    def.body.height = any_number(1.8F);
    def.body.step = any_number(0.4F);
    def.body.slope = any_number(45);
    RESERVE(def.body);
    def.body.cell = any_number(0.15F);
    def.allocator = some_allocator();
    RESERVE(def.jobs);
    def.jobs.thread_count = any_whole(1);
    RESERVE(def);
    return NEED(&def);
}

// Reading leaves the level's options and the cell to the stages that use them.
static wend_status read_and_bake(const wend_scene_def* def, wend_scene** scene, wend_error* error) {
    wend_status status = CALL(wend_scene_read, (def, scene, error));
    if (status == WEND_OK && (status = wend_scene_bake(*scene, 0, error)) != WEND_OK) {
        wend_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

static void sweep_scene_items(void) {
    SWEEP_QUERY(wend_scene_get_info, (SCENE), .npc_count != 0)
    SWEEP_QUERY(wend_scene_get_shape, (SCENE, whole(1)), != NULL)
    SWEEP_ITEM(wend_scene_get_input, fixture.scene)
    CHECK_NONE(wend_scene_get_note, fixture.scene);
    SWEEP_ITEM(wend_scene_get_door, fixture.scene)
    SWEEP_ITEM(wend_scene_get_obstacle, fixture.scene)
    SWEEP_ITEM(wend_scene_get_platform, fixture.scene)
    SWEEP_ITEM(wend_scene_get_link, fixture.scene)
    SWEEP_ITEM(wend_scene_get_area, fixture.scene)
    SWEEP_ITEM(wend_scene_get_filter, fixture.scene)
    SWEEP_ITEM(wend_scene_get_body, fixture.scene)
    SWEEP_ITEM(wend_scene_get_route, fixture.scene)
    SWEEP_ITEM(wend_scene_get_animation, fixture.scene)
    SWEEP_ITEM(wend_scene_get_gait, fixture.scene)
    SWEEP_ITEM(wend_scene_get_seats, fixture.scene)
    SWEEP_ITEM(wend_scene_get_schedule, fixture.scene)
    SWEEP_ITEM(wend_scene_get_group, fixture.scene)
    SWEEP_ITEM(wend_scene_find_group, fixture.scene)
    SWEEP_ITEM(wend_scene_get_walk, fixture.scene)
    SWEEP_ITEM(wend_scene_get_timetable, fixture.scene)
    char name[8];
    SWEEP_QUERY(wend_scene_get_npc_name, (SCENE, whole(1), MAY(name), sizeof name), != 0)
    SWEEP_QUERY(wend_scene_get_entity, (SCENE, whole(1)), .id != 0)
    SWEEP_QUERY(wend_scene_find_npc, (SCENE, HANDLE(entity)), != WEND_NO_INDEX)
}

void sweep_scenes(void** state) {
    (void)state;
    const char* path = write_triangles();
    SWEEP(read_and_bake, scene_def(path), MADE(scene))
    SWEEP(wend_scene_build_level, SCENE)
    SWEEP(wend_scene_bake, SCENE, whole(0))
    SWEEP(wend_scene_bake_used, SCENE)
    SWEEP(wend_scene_build_world, SCENE)
    SWEEP_QUERY(wend_scene_get_level, (SCENE), != NULL)
    SWEEP_QUERY(wend_scene_get_world, (SCENE), != NULL)
    SWEEP(wend_scene_step_to, SCENE, ticks(wend_ticks_from_seconds(0.5)))
    SWEEP(wend_scene_skip, SCENE, seconds(1))
    SWEEP(wend_scene_restore, SCENE, NEED(fixture.snapshot), fixture.snapshot_size)
    assert_int_equal(CALL(wend_scene_get_events, (NULL)).count, 0);
    sweep_scene_items();

    wend_scene* faulty = NULL;
    assert_ok(stage_scene(write_file("faulty.yaml", FLOOR "routes: {a: {stops: [[0, 9, 0]]}}"), wend_scene_build_level,
                          &faulty));
    SWEEP(wend_scene_check, NEED(faulty), MADE(check))
    wend_check* check = NULL;
    assert_ok(wend_scene_check(faulty, &check, &last_error));
    SWEEP_QUERY(wend_check_get_count, (NEED(check)), != 0)
    SWEEP_ITEM(wend_check_get_finding, check)
    wend_check_destroy(check);
    wend_scene_destroy(faulty);
    assert_swept_clean();
}
