// Distance tables, against A* in a twin world that has none, while both change.
#include "support/play.h"

#include <stdlib.h>

enum {
    HALF = 36, // metres; the level is square
    PROPS = 10,
    TARGETS = 12,
};

// Houses, a walled yard with one doorway at (0, 0, 8), and a terrace that only a link leads up to.
static void add_quarter(Scene* scene) {
    add_floor(scene, HALF, HALF);
    for (int i = 0; i < 36; i++) {
        const wend_vec3 center = xyz(i % 6 * 12 - 30, 1.5, (int)(i / 6) * 12 - 30);
        if (fabsf(center.x) > 10 || fabsf(center.z) > 10) {
            add_turned_box(scene, center, xyz(5 + i % 3, i == 0 ? 1 : 3, 7 - i % 4), i * 37);
        }
    }
    add_wall_with_doorways(scene, xyz(-8, 0, 8), xyz(8, 0, 8), (const double[]){0}, 1);
    add_wall(scene, xyz(-8, 0, -8), xyz(8, 0, -8), 0.2);
    add_wall(scene, xyz(-8, 0, -8), xyz(-8, 0, 8), 0.2);
    add_wall(scene, xyz(8, 0, -8), xyz(8, 0, 8), 0.2);
}

typedef struct Twins {
    Scene* scenes[2]; // with tables, and without
    Prop props[2][PROPS];
    wend_filter filters[2];
} Twins;

static wend_vec3 draw_point(Scene* scene) {
    const double half = draw_chance(scene, 0.2) ? 7 : HALF - 1;
    return xyz(draw(scene, -half, half), 0, draw(scene, -half, half));
}

static void twins_begin(Twins* twins, Scene* scene, Scene* plain) {
    *twins = (Twins){.scenes = {scene, plain}};
    scene_begin(plain, scene->pose);
    scene->body.drop = plain->body.drop = draw_chance(scene, 0.5) ? 3.2F : 0;
    scene->tables = WEND_TABLES_ALWAYS;
    plain->tables = WEND_TABLES_NEVER;
    for (uint32_t i = 0; i < 2; i++) {
        add_quarter(twins->scenes[i]);
        scene_start(twins->scenes[i]);
        twins->props[i][0] = (Prop){.foot = {0, 0, 8}, .size = {2, 2.4F, 0.2F}};
        wend_filter_def def = wend_filter_def_default();
        def.banned[1] = true;
        assert_ok(wend_filter_create(twins->scenes[i]->world, &def, &twins->filters[1], &last_error));
        assert_ok(prop_make_door(twins->scenes[i], &twins->props[i][0]));
    }
}

// Makes the same change in both worlds.
static void twins_change(Twins* twins) {
    const double kind = draw(twins->scenes[0], 0, 1);
    const uint32_t slot = (uint32_t)draw(twins->scenes[0], 1, PROPS);
    const wend_vec3 a = draw_point(twins->scenes[0]);
    const wend_vec3 b = draw_point(twins->scenes[0]);
    const Prop wall = {.foot = a, .size = xyz(draw(twins->scenes[0], 2, 40), 2, 1.5), .yaw = b.x * 10, .solid = true};
    for (uint32_t i = 0; i < 2; i++) {
        const Scene* scene = twins->scenes[i];
        Prop* prop = &twins->props[i][slot];
        if (kind < 0.3) {
            assert_ok(prop_set_open(scene, &twins->props[i][0], twins->props[i][0].solid));
        } else if (kind < 0.75 && prop_exists(prop)) {
            assert_ok(prop_destroy(scene, prop));
        } else if (kind < 0.75) {
            *prop = wall;
            assert_ok(kind < 0.6 ? prop_make_crate(scene, prop) : prop_make_door(scene, prop));
        } else if (kind < 0.9) {
            const wend_link_def def = link_def(scene, WEND_LINK_TELEPORT, a, b, kind < 0.8);
            const wend_status status = wend_link_create(scene->world, &def, &(wend_link){0}, &last_error);
            assert_true(status == WEND_OK || status == WEND_ERROR_NO_PATH);
        } else {
            assert_ok(area_create(scene, a, xyz(a.x + 3, 0, a.z + 25), 1, NULL));
        }
    }
}

static wend_path world_path(const Scene* scene, wend_vec3 from, wend_vec3 to, const wend_path_options* options) {
    wend_path path;
    assert_ok(wend_search_path(scene->search, wend_world_get_navgrid(scene->world, NULL), from, to, options, &path,
                               &last_error));
    return path;
}

static float world_distance(const Scene* scene, wend_vec3 from, wend_vec3 to, const wend_path_options* options) {
    float metres = 0;
    assert_ok(wend_search_distance(scene->search, wend_world_get_navgrid(scene->world, NULL), from, to, options,
                                   &metres, &last_error));
    return metres;
}

static void twins_compare(const Twins* twins) {
    Scene* scene = twins->scenes[0];
    wend_path_options options = wend_path_options_default();
    options.filter = twins->filters[draw_chance(scene, 0.4)];
    const wend_vec3 start = draw_point(scene);
    const wend_vec3 from = at(scene, start.x, 0, start.z);
    wend_vec3 targets[TARGETS];
    float distances[TARGETS];
    for (uint32_t i = 0; i < TARGETS; i++) {
        const wend_vec3 goal = draw_point(scene);
        targets[i] = at(scene, goal.x, 0, goal.z);
    }
    assert_ok(wend_search_distances(scene->search, wend_world_get_navgrid(scene->world, NULL), from, targets, TARGETS,
                                    &options, distances, &last_error));
    for (uint32_t i = 0; i < TARGETS; i++) {
        options.partial = false;
        const wend_path_status status = world_path(twins->scenes[1], from, targets[i], &options).status;
        assert_int_equal(world_path(scene, from, targets[i], &options).status, status);
        assert_true((distances[i] < INFINITY) == (status == WEND_PATH_OK));
        const float single = world_distance(scene, from, targets[i], &options);
        if (status == WEND_PATH_OK) {
            const float exact = world_distance(twins->scenes[1], from, targets[i], &options);
            assert_between(single, 0.9 * exact - 1, 1.2 * exact);
            assert_between(distances[i], 0.9 * exact - 1, 1.2 * exact);
        } else if (status == WEND_PATH_UNREACHABLE) {
            assert_true(single == INFINITY);
            options.partial = true;
            const wend_path near = world_path(scene, from, targets[i], &options);
            const wend_path other = world_path(twins->scenes[1], from, targets[i], &options);
            assert_int_equal(near.status, WEND_PATH_PARTIAL);
            assert_between(distance(near.waypoints[near.waypoint_count - 1], targets[i]), 0,
                           distance(other.waypoints[other.waypoint_count - 1], targets[i]) + 1);
        }
    }
}

static void tables_follow_doors_obstacles_links_ledges_and_filters(Scene* scene) {
    Scene plain;
    Twins twins;
    twins_begin(&twins, scene, &plain);
    for (int round = 0; round < 24; round++) {
        twins_change(&twins);
        assert_ok(wend_world_catch_up(scene->world, &last_error));
        assert_ok(wend_world_catch_up(plain.world, &last_error));
        twins_compare(&twins);
    }
    scene_end(&plain);
}

static void a_path_from_tables_is_walkable_and_about_as_short(Scene* scene) {
    Scene plain;
    Twins twins;
    twins_begin(&twins, scene, &plain);
    double lengths[2] = {0, 0};
    for (int trip = 0; trip < 60; trip++) {
        wend_place ends[2];
        for (uint32_t i = 0; i < 2; i++) {
            while (!wend_navgrid_random(scene->navgrid, &scene->seed, &ends[i]) || ends[i].part != 0) {
            }
        }
        const double length = good_path(scene, ends[0].position, ends[1].position).length;
        const double shortest = good_path(&plain, ends[0].position, ends[1].position).length;
        assert_between(length, 0.95 * shortest, 1.15 * shortest);
        lengths[0] += length;
        lengths[1] += shortest;
    }
    assert_between(lengths[0], 0.99 * lengths[1], 1.015 * lengths[1]);
    assert_true(wend_navgrid_get_info(scene->navgrid).bytes > wend_navgrid_get_info(plain.navgrid).bytes);
    scene_end(&plain);
}

// The budget is small, so the tables are often stale when the world is saved.
static void a_restored_or_copied_world_keeps_its_tables_in_step(Scene* scene) {
    Scene plain;
    Twins twins;
    twins_begin(&twins, scene, &plain);
    wend_world_def def = wend_world_def_default();
    def.work_budget = 1500;
    scene_restart(scene, def);
    twins.props[0][0] = (Prop){.foot = {0, 0, 8}, .size = {2, 2.4F, 0.2F}};
    assert_ok(prop_make_door(scene, &twins.props[0][0]));
    wend_entity npcs[8];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        wend_entity_def npc = wend_entity_def_default();
        npc.position = at(scene, -24, 0, 8.0 * i - 28);
        assert_ok(wend_entity_create(scene->world, &npc, &npcs[i], &last_error));
    }
    def.kernel = WEND_KERNEL_SCALAR;
    Scene twin = twin_of(scene, def);
    for (int round = 0; round < 40; round++) {
        twins_change(&twins);
        step(scene, FRAME, NULL);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            const wend_vec3 goal = draw_point(scene);
            assert_ok(wend_entity_go_near(scene->world, npcs[i], &(wend_stop){.position = at(scene, goal.x, 0, goal.z)},
                                          &last_error));
            const int frames = (int)draw(scene, 0, 4);
            if (draw_chance(scene, 0.3)) {
                assert_ok(wend_world_copy(twin.world, scene->world, &last_error));
            } else {
                const Snapshot snapshot = take_snapshot(scene);
                restore(&twin, snapshot);
                free(snapshot.bytes);
            }
            for (int frame = 0; frame < frames; frame++) {
                step(scene, FRAME, NULL);
                step(&twin, FRAME, NULL);
            }
            assert_int_equal(wend_world_get_hash(twin.world), wend_world_get_hash(scene->world));
        }
    }
    wend_world_destroy(twin.world);
    scene_end(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_path_from_tables_is_walkable_and_about_as_short, 3),
        trial_test(tables_follow_doors_obstacles_links_ledges_and_filters, 3),
        trial_test(a_restored_or_copied_world_keeps_its_tables_in_step, 3),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
