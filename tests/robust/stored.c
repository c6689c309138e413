// A .wnav and a snapshot with one of everything are cut and changed, and their envelopes are left or mended. Whatever
// is accepted must step, search and save.
#include "io/files.h"
#include "robust/everything.h"
#include "support/envelope.h"
#include "wend/wend.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIZE_AT = 8,
};

static wend_scene* scene;
static wend_search* search;

static int set_up(void** state) {
    const int result = enter_scratch_folder(state);
    assert_ok(stage_scene(write_file("everything.yaml", EVERYTHING), wend_scene_build_world, &scene));
    assert_ok(wend_search_create(NULL, &search, &last_error));
    for (int frame = 1; frame <= 7; frame++) {
        assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(0.05 * frame), &last_error));
    }
    // A build with assertions audits each path over tiles that are up to date, which forged shapes would fail.
    wend_world* world = wend_scene_get_world(scene);
    assert_ok(wend_obstacle_move(world, wend_world_find_obstacle(world, "crate"), xyz(3, 0.5, 5.4), xyz(0, 0, 0),
                                 &last_error));
    return result;
}

static int tear_down(void** state) {
    wend_search_destroy(search);
    wend_scene_destroy(scene);
    return leave_scratch_folder(state);
}

// Returns whether some bytes are accepted, after using what they hold.
typedef bool Reader(const uint8_t* bytes, size_t size);

static void search_across(const wend_navgrid* navgrid) {
    wend_path path;
    assert_ok(wend_search_path(search, navgrid, xyz(2, 0, 2), xyz(7.25, 1, 5.25), NULL, &path, &last_error));
    assert_ok(wend_search_path(search, navgrid, xyz(7, 0, 2), xyz(2, 0, 4), NULL, &path, &last_error));
}

// A changed speed or wait may make a step too long, which is then refused in the usual way.
static void step_and_save(wend_world* world) {
    const wend_status status = wend_world_step(world, 0.05, &last_error);
    assert_true(status == WEND_OK || status == WEND_ERROR_LIMIT || status == WEND_ERROR_INVALID);
    search_across(wend_world_get_navgrid(world, NULL));
    const size_t size = wend_world_save(world, NULL, 0);
    void* bytes = malloc(size);
    assert_int_equal(wend_world_save(world, bytes, size), size);
    free(bytes);
}

static bool read_navgrid(const uint8_t* bytes, size_t size) {
    wend_navgrid* navgrid = NULL;
    if (wend_navgrid_load(bytes, size, NULL, &navgrid, &last_error) != WEND_OK) {
        assert_int_not_equal(last_error.status, WEND_ERROR_MEMORY);
        assert_null(navgrid);
        return false;
    }
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    wend_world* world = NULL;
    assert_ok(wend_world_create(&def, &world, &last_error));
    wend_entity_def walker = wend_entity_def_default();
    walker.flags = WEND_WAYPOINTS;
    walker.position = xyz(2, 0, 2);
    wend_entity entity;
    assert_ok(wend_entity_create(world, &walker, &entity, &last_error));
    const wend_status sent = wend_entity_go_to(world, entity, &(wend_stop){.position = {6, 0, 3}}, &last_error);
    assert_true(sent == WEND_OK || sent == WEND_ERROR_NO_PATH);
    step_and_save(world);
    uint64_t seed = size;
    for (uint32_t i = 0; i < 8; i++) {
        wend_place place = {0};
        (void)wend_navgrid_random(navgrid, &seed, &place);
        assert_true(isfinite(place.position.y));
    }
    const size_t saved_size = wend_navgrid_save(navgrid, NULL, 0);
    void* saved = malloc(saved_size);
    wend_navgrid* again = NULL;
    assert_ok(wend_navgrid_load(saved, wend_navgrid_save(navgrid, saved, saved_size), NULL, &again, &last_error));
    wend_navgrid_destroy(again);
    free(saved);
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    return true;
}

static bool read_snapshot(const uint8_t* bytes, size_t size) {
    wend_world* world = wend_scene_get_world(scene);
    const wend_world_info before = wend_world_get_info(world);
    if (wend_world_restore(world, bytes, size, &last_error) != WEND_OK) {
        assert_int_not_equal(last_error.status, WEND_ERROR_MEMORY);
        assert_int_equal(wend_world_get_info(world).entity_count, before.entity_count);
        return false;
    }
    step_and_save(world);
    return true;
}

// From a block of just that size, so that the sanitizers see a read past its end.
static bool read_copy(Reader* read, const uint8_t* bytes, size_t size, bool mend) {
    uint8_t* copy = memcpy(malloc(size + (size == 0)), bytes, size);
    if (mend) {
        for (uint32_t i = 0; i < 8; i++) {
            copy[SIZE_AT + i] = (uint8_t)((uint64_t)size >> 8 * i);
        }
        forge_checksum(copy, size);
    }
    const bool accepted = read(copy, size);
    free(copy);
    return accepted;
}

static void damage(Reader* read, uint8_t* bytes, size_t size) {
    uint32_t counts[2] = {0};
    assert_true(read_copy(read, bytes, size, true));
    for (size_t i = 0; i < size; i++) {
        assert_false(read_copy(read, bytes, i, false));
        assert_false(read_copy(read, bytes, i, i >= ENVELOPE));
        const uint8_t original = bytes[i];
        const uint8_t changes[] = {(uint8_t)(original + 1), (uint8_t)~original, original ^ 0x40U};
        bytes[i] = changes[i % COUNT_OF(changes)];
        assert_false(read_copy(read, bytes, size, false));
        counts[read_copy(read, bytes, size, true)]++;
        bytes[i] = original;
    }
    print_message("of %zu bytes, %u changes were accepted and %u refused\n", size, counts[true], counts[false]);
    assert_true(counts[true] > 20 && counts[false] > 20);
}

static void a_damaged_navgrid_does_no_harm(void** state) {
    (void)state;
    const wend_navgrid* navgrid = wend_scene_get_body(scene, 0)->navgrid;
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    uint8_t* bytes = malloc(size);
    damage(read_navgrid, bytes, wend_navgrid_save(navgrid, bytes, size));
    free(bytes);
}

// A hipped roof of triangles that share corners and have two ids, with a kerb on it: planes, creases and risers.
static void damaged_heights_and_meshes_do_no_harm(void** state) {
    (void)state;
    static const wend_vec3 vertices[] = {{1, 0, 1}, {8, 0, 1}, {8, 0, 6}, {1, 0, 6}, {4, 0.7F, 3}};
    static const uint16_t indices[2][6] = {{0, 4, 1, 1, 4, 2}, {2, 4, 3, 3, 4, 0}};
    wend_level* level = NULL;
    assert_ok(wend_level_create(NULL, &level, &last_error));
    for (uint32_t i = 0; i < 2; i++) {
        const wend_mesh mesh = {
            .vertices = &vertices->x, .vertex_count = 5, .indices16 = indices[i], .index_count = 6, .id = 200 * i};
        assert_ok(wend_level_add_mesh(level, &mesh, &last_error));
    }
    assert_ok(wend_level_add_box(level, &(wend_box){.center = {6, 0.3F, 3}, .size = {1, 0.6F, 1}}, &last_error));
    assert_ok(wend_level_build(level, &last_error));
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = 0.5F;
    wend_navgrid* navgrid = NULL;
    assert_ok(wend_navgrid_bake(level, &def, &navgrid, &last_error));
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    uint8_t* bytes = malloc(size);
    damage(read_navgrid, bytes, wend_navgrid_save(navgrid, bytes, size));
    free(bytes);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
}

static void a_damaged_snapshot_does_no_harm(void** state) {
    (void)state;
    const wend_world* world = wend_scene_get_world(scene);
    const size_t size = wend_world_save(world, NULL, 0);
    uint8_t* bytes = malloc(size);
    damage(read_snapshot, bytes, wend_world_save(world, bytes, size));
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_navgrid_does_no_harm),
        cmocka_unit_test(damaged_heights_and_meshes_do_no_harm),
        cmocka_unit_test(a_damaged_snapshot_does_no_harm),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
