// Nearest, straight-line and random queries with a filter, and random places within a circle.
#include "support/npcs.h"

// Bans all of a 16 m floor from x = `from` to `to`, and returns the world's navgrid.
static const wend_navgrid* start_with_ban(Scene* scene, double from, double to, wend_filter* filter) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_vec3 points[] = {at(scene, from, 0, -9), at(scene, to, 0, -9), at(scene, to, 0, 9),
                                at(scene, from, 0, 9)};
    wend_area_def area = wend_area_def_default();
    area.points = points;
    area.point_count = 4;
    area.kind = 1;
    wend_area handle;
    assert_ok(wend_area_create(scene->world, &area, &handle, &last_error));
    wend_filter_def def = wend_filter_def_default();
    def.banned[1] = true;
    assert_ok(wend_filter_create(scene->world, &def, filter, &last_error));
    run(scene, 1, NULL);
    return wend_world_get_navgrid(scene->world, NULL);
}

static void queries_keep_off_banned_ground(Scene* scene) {
    wend_filter filter;
    const wend_navgrid* live = start_with_ban(scene, 0, 2, &filter);
    wend_place place;
    assert_true(wend_navgrid_nearest_filtered(live, at(scene, 0.5, 0, 0), 2, filter, &place));
    assert_between(in_scene(scene, place.position).x, -0.55, 0.1);
    assert_false(wend_navgrid_nearest_filtered(live, at(scene, 1, 0, 0), 0.5F, filter, &place));
    assert_false(wend_navgrid_nearest_filtered(scene->navgrid, at(scene, -3, 0, 0), 1, filter, &place));
    assert_true(wend_navgrid_walk_straight(live, at(scene, -4, 0, 0), at(scene, 4, 0, 0), NULL));
    assert_false(wend_navgrid_walk_straight_filtered(live, at(scene, -4, 0, 0), at(scene, 4, 0, 0), filter, &place));
    assert_between(in_scene(scene, place.position).x, -0.55, 0.1);
    assert_true(wend_navgrid_walk_straight_filtered(live, at(scene, 1, 0, 0), at(scene, 4, 0, 0), filter, NULL));
    int beyond = 0;
    for (int i = 0; i < 200; i++) {
        assert_true(wend_navgrid_random_filtered(live, filter, &scene->seed, &place));
        assert_between(fabsf(in_scene(scene, place.position).x - 1), 0.9, 9);
        beyond += in_scene(scene, place.position).x > 1;
        assert_ok(wend_search_random_in_circle(scene->search, live, at(scene, -1, 0, 0), 5, filter, &scene->seed,
                                               &place, &last_error));
        assert_between(in_scene(scene, place.position).x, -6.001, 0.1);
    }
    assert_in_range(beyond, 55, 115);
    assert_refused(wend_search_random_in_circle(scene->search, live, at(scene, 1, 0, 0), 0.5F, filter, &scene->seed,
                                                &place, &last_error),
                   WEND_ERROR_NO_PATH);
}

static void a_random_place_is_found_where_nearly_all_is_banned(Scene* scene) {
    wend_filter filter;
    const wend_navgrid* live = start_with_ban(scene, -9, 7.1, &filter);
    for (int i = 0; i < 100; i++) {
        wend_place place;
        assert_true(wend_navgrid_random_filtered(live, filter, &scene->seed, &place));
        assert_between(in_scene(scene, place.position).x, 7, 8);
    }
}

// The ground behind the wall is within the circle, but the way to it is not.
static void a_circle_gives_even_places_that_its_centre_reaches(Scene* scene) {
    add_floor(scene, 12, 12);
    add_block(scene, xyz(2.3, 0, -6), xyz(2.5, 3, 6));
    scene_bake(scene);
    const wend_vec3 center = at(scene, 0, 0, 0);
    int near = 0;
    wend_place place;
    for (int i = 0; i < 2000; i++) {
        assert_ok(wend_search_random_in_circle(scene->search, scene->navgrid, center, 4, (wend_filter){0}, &scene->seed,
                                               &place, &last_error));
        assert_between(distance(center, place.position), 0, 4.001);
        assert_between(in_scene(scene, place.position).x, -4.001, 2.01);
        near += distance(center, place.position) < 2;
    }
    assert_near(near / 2000.0, 12.57 / 40.44, 0.04); // the areas of the inner circle, and of the cut circle
    good_path(scene, center, place.position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(queries_keep_off_banned_ground, 4),
        trial_test(a_random_place_is_found_where_nearly_all_is_banned, 3),
        trial_test(a_circle_gives_even_places_that_its_centre_reaches, 4),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
