// Saving and loading navgrids.
#include "support/envelope.h"
#include "support/scene.h"

#include <math.h>
#include <stdlib.h>

typedef struct Saved {
    uint8_t* bytes;
    size_t size;
} Saved;

static Saved save(const wend_navgrid* navgrid) {
    Saved saved = {.size = wend_navgrid_save(navgrid, NULL, 0)};
    saved.bytes = malloc(saved.size);
    assert_int_equal(wend_navgrid_save(navgrid, saved.bytes, saved.size), saved.size);
    return saved;
}

// A small level with one of everything: boxes, a hull, triangles, planes, reliefs and two storeys.
static Saved save_small_level(Scene* scene) {
    add_floor(scene, 2, 1.2);
    add_ramp(scene, xyz(-1, 0, 0), 1, 0.5, 2);
    add_quad(scene, xyz(-1, 3, -0.7), xyz(-1, 3, 0.7), xyz(0.4, 3, 0.7), xyz(0.4, 3, -0.7));
    scene_bake(scene);
    return save(scene->navgrid);
}

static void a_loaded_navgrid_gives_the_same_paths_and_collisions(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    const Saved saved = save(scene->navgrid);
    const wend_allocator allocator = ledger_allocator(&scene->ledger);
    wend_navgrid* loaded = NULL;
    assert_ok(wend_navgrid_load(saved.bytes, saved.size, &allocator, &loaded, &last_error));
    const Saved again = save(loaded);
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.bytes, saved.bytes, saved.size);
    free(saved.bytes);
    free(again.bytes);

    wend_search* search = NULL;
    assert_ok(wend_search_create(NULL, &search, &last_error));
    for (int i = 0; i < 100; i++) {
        wend_place from;
        wend_place to;
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &from));
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &to));
        const wend_path expected = scene_path(scene, from.position, to.position);
        wend_path path;
        assert_ok(wend_search_path(search, loaded, from.position, to.position, NULL, &path, &last_error));
        assert_int_equal(path.status, expected.status);
        assert_int_equal(path.waypoint_count, expected.waypoint_count);
        assert_memory_equal(path.waypoints, expected.waypoints, path.waypoint_count * sizeof(wend_vec3));
    }
    wend_hit hit;
    assert_true(wend_level_cast_ray(wend_navgrid_get_level(loaded), at(scene, -5, 1, 0), at(scene, 0, 1, 0), &hit));
    assert_at(hit.point, at(scene, -2, 1, 0), ROUNDING);
    wend_search_destroy(search);
    wend_navgrid_destroy(loaded);
}

static void two_loaded_bodies_of_one_level_share_a_world(Scene* scene) {
    const Saved first = save_small_level(scene);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = 0.2F;
    wend_navgrid* baked = NULL;
    assert_ok(wend_navgrid_bake(scene->level, &def, &baked, &last_error));
    const Saved saved[] = {first, save(baked)};
    wend_navgrid_destroy(baked);
    wend_world* world = NULL;
    wend_navgrid* loaded[COUNT_OF(saved)];
    assert_ok(wend_world_create(NULL, &world, &last_error));
    for (uint32_t i = 0; i < COUNT_OF(saved); i++) {
        assert_ok(wend_navgrid_load(saved[i].bytes, saved[i].size, NULL, &loaded[i], &last_error));
        assert_ok(wend_world_add_navgrid(world, loaded[i], &last_error));
        free(saved[i].bytes);
    }
    assert_near(wend_navgrid_get_info(wend_world_get_navgrid(world, loaded[1])).body.radius, 0.2F, 0);
    wend_world_destroy(world);
    wend_navgrid_destroy(loaded[0]);
    wend_navgrid_destroy(loaded[1]);
}

static void a_buffer_that_is_too_small_is_left_alone(Scene* scene) {
    const Saved saved = save_small_level(scene);
    memset(saved.bytes, 7, saved.size);
    assert_int_equal(wend_navgrid_save(scene->navgrid, saved.bytes, saved.size - 1), saved.size);
    assert_true(saved.bytes[0] == 7 && memcmp(saved.bytes, saved.bytes + 1, saved.size - 1) == 0);
    free(saved.bytes);
}

static void damage_is_refused_with_its_cause(Scene* scene) {
    const Saved saved = save_small_level(scene);
    wend_navgrid* loaded = NULL;
    for (size_t size = 0; size < saved.size; size++) {
        assert_refused(wend_navgrid_load(saved.bytes, size, NULL, &loaded, &last_error), WEND_ERROR_INVALID);
        assert_message_has(size < 4 ? "not a .wnav" : "cut short");
    }
    for (size_t i = 0; i < saved.size; i += i < ENVELOPE ? 1 : 13) {
        saved.bytes[i] ^= 0x10;
        assert_refused(wend_navgrid_load(saved.bytes, saved.size, NULL, &loaded, &last_error), status_of_damage(i));
        saved.bytes[i] ^= 0x10;
    }
    saved.bytes[VERSION_AT] = 200;
    assert_refused(wend_navgrid_load(saved.bytes, saved.size, NULL, &loaded, &last_error), WEND_ERROR_VERSION);
    assert_message_has("version 200");
    assert_null(loaded);
    free(saved.bytes);
}

// Whatever still loads must be safe to use, which the sanitizers judge.
static void a_forged_checksum_does_no_harm(Scene* scene) {
    const Saved saved = save_small_level(scene);
    const wend_allocator allocator = ledger_allocator(&scene->ledger);
    uint32_t refused = 0;
    for (size_t i = ENVELOPE + scene->seed % 5; i < saved.size; i += 5) {
        const uint8_t original = saved.bytes[i];
        saved.bytes[i] = (uint8_t)(i % 3 == 0 ? 0xFF : original + 1);
        forge_checksum(saved.bytes, saved.size);
        wend_navgrid* loaded = NULL;
        refused += wend_navgrid_load(saved.bytes, saved.size, &allocator, &loaded, NULL) != WEND_OK;
        wend_place from;
        wend_place to;
        if (wend_navgrid_random(loaded, &scene->seed, &from) && wend_navgrid_random(loaded, &scene->seed, &to)) {
            wend_path path;
            assert_ok(wend_search_path(scene->search, loaded, from.position, to.position, NULL, &path, &last_error));
            wend_navgrid_walk_straight(loaded, from.position, to.position, NULL);
        }
        wend_navgrid_destroy(loaded);
        saved.bytes[i] = original;
    }
    assert_true(refused > 20);
    free(saved.bytes);
}

static void every_allocation_of_a_load_may_fail(Scene* scene) {
    const Saved saved = save_small_level(scene);
    wend_status status = WEND_ERROR_MEMORY;
    for (size_t call = 1; status == WEND_ERROR_MEMORY; call++) {
        Ledger ledger = {.fail_at = call};
        const wend_allocator allocator = ledger_allocator(&ledger);
        wend_navgrid* loaded = NULL;
        status = wend_navgrid_load(saved.bytes, saved.size, &allocator, &loaded, &last_error);
        assert_int_equal(status, ledger.calls < call ? WEND_OK : WEND_ERROR_MEMORY);
        wend_navgrid_destroy(loaded);
        assert_int_equal(ledger.bytes + ledger.misuses, 0);
    }
    free(saved.bytes);
}

// The ground is a mesh with a point at every second corner of the cells, so the navgrid samples it exactly there.
static void uneven_ground_is_stored_closely_in_few_bytes(void** state) {
    (void)state;
    enum {
        SIDE = 41
    };
    static float heights[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t row = i / SIDE;
        heights[i] = (float)(0.5 + 0.4 * sin(i % SIDE * 0.3) * cos(row * 0.2));
    }
    const wend_heightmap ground = {
        .image = {.pixels = heights, .width = SIDE, .height = SIDE, .channels = 1, .sample_type = WEND_SAMPLE_FLOAT},
        .position = {-10, -7.3F, -10},
        .size = {20, 1, 20}};
    wend_level* level = NULL;
    assert_ok(wend_level_create(NULL, &level, &last_error));
    assert_ok(wend_level_add_heightmap(level, &ground, &last_error));
    assert_ok(wend_level_build(level, &last_error));
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.radius = 0.5F;
    wend_navgrid* navgrid = NULL;
    assert_ok(wend_navgrid_bake(level, &def, &navgrid, &last_error));
    for (uint32_t row = 2; row < SIDE - 2; row++) {
        for (uint32_t column = 2; column < SIDE - 2; column++) {
            const wend_vec3 point = xyz(column * 0.5 - 10, heights[row * SIDE + column] - 7.3, row * 0.5 - 10);
            wend_place place;
            assert_true(wend_navgrid_ground(navgrid, point, 1, &place));
            assert_true(fabsf(place.position.y - point.y) < 0.00026F);
        }
    }
    const wend_navgrid_info info = wend_navgrid_get_info(navgrid);
    assert_true((double)info.bytes < 3 * info.area / (info.cell * info.cell));
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_ground_is_stored_closely_in_few_bytes),
        scene_test(a_loaded_navgrid_gives_the_same_paths_and_collisions),
        scene_test(two_loaded_bodies_of_one_level_share_a_world),
        scene_test(a_buffer_that_is_too_small_is_left_alone),
        scene_test(damage_is_refused_with_its_cause),
        scene_test(a_forged_checksum_does_no_harm),
        scene_test(every_allocation_of_a_load_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
