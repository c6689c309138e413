// Random levels of rotated boxes, ramps, stairs and terrain: clear and grounded by the audit, and complete and short
// by plain A* over cells.
#include "support/lattice.h"
#include "support/random_level.h"

// Returns half the level's side.
static double build_random_level(Scene* scene) {
    const double half = add_random_level(scene);
    scene_bake(scene);
    return half;
}

static void every_path_is_clear_and_grounded(Scene* scene) {
    build_random_level(scene);
    for (int i = 0; i < 12; i++) {
        wend_place home;
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &home));
        check_random_paths(scene, home.position, 2);
    }
}

// A point in the air tends to snap to the rim of the walkable ground, which is where mistakes are.
static void every_place_is_clear_and_grounded(Scene* scene) {
    const double half = build_random_level(scene);
    for (int i = 0; i < 600; i++) {
        wend_place place;
        assert_true(wend_navgrid_random(scene->navgrid, &scene->seed, &place));
        assert_standing(scene, place.position);
        const wend_vec3 point = random_point(&scene->seed, -half, half);
        if (wend_navgrid_nearest(scene->navgrid, at(scene, point.x, point.y / 5, point.z), (float)half / 4, &place)) {
            assert_standing(scene, place.position);
        }
    }
}

static void every_path_far_out_is_clear_and_grounded(Scene* scene) {
    scene->pose.offset = random_point(&scene->seed, -16000, 16000);
    every_path_is_clear_and_grounded(scene);
}

static void what_plain_a_star_finds_is_found_and_no_longer(Scene* scene) {
    Lattice* lattice = lattice_create(scene, build_random_level(scene));
    uint32_t ends[2];
    for (int i = 0; i < 30; i++) {
        if (!lattice_draw(lattice, &scene->seed, &ends[0]) || !lattice_draw(lattice, &scene->seed, &ends[1])) {
            break;
        }
        const double reference = lattice_search(lattice, ends[0], ends[1]);
        const wend_vec3 from = lattice_position(lattice, ends[0]);
        const wend_vec3 to = lattice_position(lattice, ends[1]);
        const wend_path path = scene_path(scene, from, to);
        const double limit = 1.05 * reference + 3 * scene->body.radius;
        if (isfinite(reference) && (path.status != WEND_PATH_OK || path.length > limit)) {
            const wend_vec3 a = in_scene(scene, from);
            const wend_vec3 b = in_scene(scene, to);
            fail_msg("from (%.2f, %.2f, %.2f) to (%.2f, %.2f, %.2f) is %s, %.2f m; A* over cells takes %.2f m", a.x,
                     a.y, a.z, b.x, b.y, b.z, wend_path_status_name(path.status), path.length, reference);
        }
    }
    lattice_destroy(lattice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_path_is_clear_and_grounded, 20),
        trial_test(every_place_is_clear_and_grounded, 10),
        trial_test(every_path_far_out_is_clear_and_grounded, 10),
        trial_test(what_plain_a_star_finds_is_found_and_no_longer, 10),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
