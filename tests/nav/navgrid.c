// The bake, and places on a navgrid.
#include "support/scene.h"

static void info_describes_the_parts(Scene* scene) {
    add_block(scene, xyz(-10, -1, -5), xyz(0, 0, 5));
    add_block(scene, xyz(3, -1, -2), xyz(7, 0, 2));
    scene_bake(scene);
    const wend_navgrid_info info = wend_navgrid_get_info(scene->navgrid);
    assert_ptr_equal(wend_navgrid_get_level(scene->navgrid), scene->level);
    assert_near(info.cell, 0.15, 1e-6);
    assert_int_equal(info.part_count, 2);
    // The feet keep the radius from a drop, and the cells may cost a cell and a half more.
    assert_between(info.largest_part_area, pow(10 - 1.05, 2), pow(10 - 0.6, 2));
    assert_between(info.area - info.largest_part_area, pow(4 - 1.05, 2), pow(4 - 0.6, 2));

    wend_place place;
    assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, -5, 0, 0), 1, &place) && place.part == 0);
    assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, 5, 0, 0), 1, &place) && place.part == 1);
}

static void random_places_are_walkable_and_even_by_area(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    const wend_navgrid_info info = wend_navgrid_get_info(scene->navgrid);
    uint32_t on_roof = 0;
    uint32_t eastern = 0;
    for (int i = 0; i < 2000; i++) {
        wend_place place;
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &place));
        assert_standing(scene, place.position);
        on_roof += place.part != 0;
        eastern += in_scene(scene, place.position).x > 0;
        assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 5, 0, 5), &scene->seed, &place));
        assert_near(in_scene(scene, place.position).y, 0, 0.051);
    }
    assert_near(on_roof / 2000.0, 1 - info.largest_part_area / info.area, 0.012);
    assert_near(eastern, 1000, 90);
    assert_false(wend_navgrid_random_reachable(scene->navgrid, at(scene, 5, 2, 5), &scene->seed, &(wend_place){0}));
}

static void a_point_never_snaps_through_a_wall_or_a_floor(Scene* scene) {
    add_floor(scene, 6, 6);
    add_wall(scene, xyz(0, 0, -6), xyz(0, 0, 6), 0.02);
    add_wall(scene, xyz(0.4, 0, -6), xyz(0.4, 0, 6), 0.02);
    add_block(scene, xyz(-6, 2.1, -3), xyz(-2, 2.2, 3));
    scene_bake(scene);
    wend_place place;
    assert_false(wend_navgrid_nearest(scene->navgrid, at(scene, 0.2, 0.1, 0), 1, &place));
    assert_false(wend_navgrid_nearest(scene->navgrid, at(scene, -4, 1.7, 0), 1, &place));
    assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, -4, 1.7, 0), 2, &place));
    assert_at(place.position, at(scene, -4, 0, 0), 0.051);
    assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, -0.05, 0, 0), 1, &place));
    assert_between(in_scene(scene, place.position).x, -0.31 - 2 * 0.15, -0.3);
}

static void a_floor_just_under_a_sheet_is_not_walkable(Scene* scene) {
    add_floor(scene, 6, 6);
    add_quad(scene, xyz(-4, -0.5, -3), xyz(-4, -0.5, 3), xyz(4, 1.5, 3), xyz(4, 1.5, -3));
    scene_bake(scene);
    for (int i = 0; i < 100; i++) {
        wend_place place;
        assert_true(wend_navgrid_nearest(scene->navgrid, at(scene, -2.5 + 0.02 * i, 0, 0.3), 1, &place));
        assert_standing(scene, place.position);
    }
}

static void an_empty_level_bakes_to_nothing(Scene* scene) {
    scene_bake(scene);
    assert_int_equal(wend_navgrid_get_info(scene->navgrid).part_count, 0);
    assert_false(wend_navgrid_random(scene->navgrid, &scene->seed, &(wend_place){0}));
    assert_int_equal(scene_path(scene, xyz(0, 0, 0), xyz(1, 0, 0)).status, WEND_PATH_START_OFF_GRID);
}

static void bad_definitions_are_refused(Scene* scene) {
    wend_navgrid* navgrid = NULL;
    add_floor(scene, 2, 2);
    assert_refused(wend_navgrid_bake(scene->level, NULL, &navgrid, &last_error), WEND_ERROR_INVALID);
    scene_build(scene);
    const float cells[] = {-0.1F, 1e-9F, NAN};
    wend_navgrid_def def = wend_navgrid_def_default();
    for (uint32_t i = 0; i < COUNT_OF(cells); i++) {
        def.cell = cells[i];
        assert_refused(wend_navgrid_bake(scene->level, &def, &navgrid, &last_error), WEND_ERROR_INVALID);
    }
    def = wend_navgrid_def_default();
    def.body.step = 0.1F;
    assert_refused(wend_navgrid_bake(scene->level, &def, &navgrid, &last_error), WEND_ERROR_INVALID);
}

static void a_cell_is_never_coarser_than_half_the_radius(Scene* scene) {
    add_floor(scene, 2, 2);
    scene_build(scene);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.cell = scene->seed % 2 ? 0.5F : 0.1F;
    assert_ok(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    assert_near(wend_navgrid_get_info(scene->navgrid).cell, fminf(def.cell, 0.15F), 1e-6);
}

typedef struct Listener {
    uint32_t done, total;
    bool carry_on;
} Listener;

static bool listen_to_bake(uint32_t done, uint32_t total, void* context) {
    Listener* listener = context;
    assert_in_range(done, listener->done, total);
    listener->done = done;
    listener->total = total;
    return listener->carry_on;
}

static void progress_is_heard_and_can_cancel(Scene* scene) {
    add_yard(scene);
    scene_build(scene);
    Listener listener = {.carry_on = false};
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    def.progress = listen_to_bake;
    def.progress_context = &listener;
    wend_navgrid* cancelled = NULL;
    assert_refused(wend_navgrid_bake(scene->level, &def, &cancelled, &last_error), WEND_ERROR_CANCELLED);

    listener = (Listener){.carry_on = true};
    assert_ok(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    assert_true(listener.done > 0 && listener.done == listener.total);
    assert_int_equal(wend_navgrid_get_info(scene->navgrid).bytes + wend_level_get_info(scene->level).bytes,
                     scene->ledger.bytes);
}

// FNV-1a over the waypoints between seeded places.
static uint64_t hash_of_paths(Scene* scene) {
    uint64_t hash = 14695981039346656037U;
    uint64_t seed = 7;
    for (int trial = 0; trial < 30; trial++) {
        wend_place from;
        wend_place to;
        assert_true(wend_navgrid_random(scene->navgrid, &seed, &from));
        assert_true(wend_navgrid_random(scene->navgrid, &seed, &to));
        const wend_path path = scene_path(scene, from.position, to.position);
        assert_int_equal(path.status == WEND_PATH_OK, from.part == to.part);
        for (size_t i = 0; i < path.waypoint_count * sizeof(wend_vec3); i++) {
            hash = (hash ^ ((const uint8_t*)path.waypoints)[i]) * 1099511628211U;
        }
    }
    return hash;
}

static void threads_bake_the_same_navgrid(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    const uint64_t alone = hash_of_paths(scene);
    wend_navgrid_destroy(scene->navgrid);
    scene->navgrid = NULL;

    uint32_t runs = 0;
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    def.jobs = two_thread_jobs(2 + scene->seed % 3, &runs);
    assert_ok(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    assert_true(runs > 0);
    assert_int_equal(hash_of_paths(scene), alone);
}

static void a_search_allocates_only_to_grow(Scene* scene) {
    add_village(scene);
    scene_bake(scene);
    const uint64_t first = hash_of_paths(scene);
    const size_t calls = scene->ledger.calls;
    assert_int_equal(hash_of_paths(scene), first);
    assert_int_equal(scene->ledger.calls, calls);
}

static bool cancel_at_once(uint32_t done, uint32_t total, void* context) {
    (void)done;
    (void)total;
    (void)context;
    return false;
}

// Cancelled if the bake starts. The level is `storeys` slabs of 8 km square: 694,444 tiles each.
static wend_status start_large_bake(uint32_t storeys, float tilt, wend_navgrid_def def) {
    wend_level* level = NULL;
    assert_ok(wend_level_create(NULL, &level, &last_error));
    for (uint32_t i = 0; i < storeys; i++) {
        const wend_box slab = {.center = xyz(0, 5.0 * i, 0), .size = {8000, 1, 8000}, .rotation = {tilt, 0, 0}};
        assert_ok(wend_level_add_box(level, &slab, &last_error));
    }
    assert_ok(wend_level_build(level, &last_error));
    def.body = wend_body_default();
    def.progress = cancel_at_once;
    wend_navgrid* navgrid = NULL;
    const wend_status status = wend_navgrid_bake(level, &def, &navgrid, &last_error);
    wend_level_destroy(level);
    return status;
}

static void a_large_bake_starts_only_if_it_is_cheap_or_allowed(void** state) {
    (void)state;
    assert_int_equal(start_large_bake(1, 0, (wend_navgrid_def){0}), WEND_ERROR_CANCELLED);
    assert_int_equal(start_large_bake(2, 0, (wend_navgrid_def){0}), WEND_ERROR_LIMIT);
    assert_int_equal(start_large_bake(1, 1, (wend_navgrid_def){0}), WEND_ERROR_LIMIT);
    assert_int_equal(start_large_bake(1, 1, (wend_navgrid_def){.max_tiles = 690000}), WEND_ERROR_LIMIT);
    assert_int_equal(start_large_bake(1, 1, (wend_navgrid_def){.max_tiles = 700000}), WEND_ERROR_CANCELLED);
    assert_int_equal(start_large_bake(1, 1, (wend_navgrid_def){.bounds = {{0, 0, 0}, {9, 0, 9}}}),
                     WEND_ERROR_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_bake_starts_only_if_it_is_cheap_or_allowed),
        scene_test(info_describes_the_parts),
        scene_test(random_places_are_walkable_and_even_by_area),
        scene_test(a_point_never_snaps_through_a_wall_or_a_floor),
        scene_test(a_floor_just_under_a_sheet_is_not_walkable),
        scene_test(an_empty_level_bakes_to_nothing),
        scene_test(bad_definitions_are_refused),
        scene_test(a_cell_is_never_coarser_than_half_the_radius),
        scene_test(progress_is_heard_and_can_cancel),
        scene_test(threads_bake_the_same_navgrid),
        scene_test(a_search_allocates_only_to_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
