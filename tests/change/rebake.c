// Case W6: the cost of a change follows the patch, and the ground is a full bake's. Work is counted, never timed.
#include "support/castle.h"

static void add_small_plain(Scene* scene) {
    add_floor(scene, 48, 48);
}

static void add_wide_plain(Scene* scene) {
    add_floor(scene, 500, 500);
}

typedef struct Cost {
    double tiles;
    double work;
    double allocations;
    double bytes;
} Cost;

static void add_crowd(Stage* stage, uint32_t count) {
    wend_entity_def def = wend_entity_def_default();
    for (uint32_t i = 0; i < count; i++) {
        if (i % 50 == 0) {
            const double x = draw(stage->scene, 25, 45);
            def.route = make_line(stage, WEND_ROUTE_LOOP, xyz(x, 0, -40), xyz(x, 0, 40));
        }
        def.start_distance = i % 50;
        spawn(stage->scene, &def);
    }
}

// Returns the work that it took. The crowd is too large for the stage to watch.
static double settle(Stage* stage) {
    double work = 0;
    for (int frame = 0; frame < 120; frame++) {
        step(stage->scene, FRAME, NULL);
        work += world_info(stage).work_done;
    }
    const wend_world_info info = world_info(stage);
    assert_int_equal(info.stale_count + info.mending_count + info.searching_count, 0);
    assert_int_equal(info.fast_count, info.entity_count);
    return work;
}

// Of a crate that lands on one NPC's route, while a crowd walks elsewhere.
static Cost cost_of_a_crate(Pose pose, Layout* layout, uint32_t crowd) {
    static Scene scene;
    scene_begin(&scene, pose);
    Stage* stage = stage_start(&scene, layout);
    const wend_route route = make_line(stage, WEND_ROUTE_LOOP, xyz(-8, 0, 0), xyz(8, 0, 0));
    spawn_npc(&scene, route, FAST_PATH, 1);
    add_crowd(stage, crowd);
    // The first change of a world may build its indexes.
    Prop first = {.foot = {-30, 0, -30}, .size = {2, 1, 2}};
    assert_ok(prop_make_crate(&scene, &first));
    settle(stage);

    const Cost before = {(double)world_info(stage).rebaked_count, 0, (double)scene.ledger.calls,
                         (double)scene.ledger.bytes};
    Prop crate = {.foot = {2, 0, 0}, .size = {2, 1, 2}, .yaw = 20};
    assert_ok(prop_make_crate(&scene, &crate));
    Cost cost = {.work = settle(stage)};
    cost.tiles = (double)world_info(stage).rebaked_count - before.tiles;
    cost.allocations = (double)scene.ledger.calls - before.allocations;
    cost.bytes = (double)scene.ledger.bytes - before.bytes;
    assert_between(route_info(&scene, route).length, 32.2, 34);
    scene_end(&scene);
    return cost;
}

// Tiles may start from the level's corner, so the crate can meet them differently in a larger one.
static void assert_no_dearer(Cost cost, Cost base) {
    assert_between(cost.tiles, 1, 4);
    const double allowance = 1.5 * fmax(1, cost.tiles / base.tiles);
    assert_between(cost.work, 1, allowance * base.work);
    assert_between(cost.allocations, 1, allowance * base.allocations);
    assert_between(cost.bytes, -INFINITY, allowance * fmax(base.bytes, 16384));
}

static void w6_the_cost_follows_the_patch(Scene* scene) {
    const Cost base = cost_of_a_crate(scene->pose, add_small_plain, 50);
    assert_no_dearer(cost_of_a_crate(scene->pose, add_wide_plain, 50), base);
    const Cost crowded = cost_of_a_crate(scene->pose, add_small_plain, 20000);
    assert_no_dearer(crowded, base);
    assert_near(crowded.tiles, base.tiles, 0);
}

static void steps_keep_to_the_budget_on_average(Scene* scene) {
    const wend_world_def def = slow_world();
    Stage* stage = stage_start_with(scene, add_small_plain, def);
    drop_crate(stage, xyz(0, 0, 0), xyz(40, 1, 2));
    const uint32_t stale = world_info(stage).stale_count;
    assert_true(stale >= 4);
    assert_int_equal(world_info(stage).rebaked_count, 0);
    double work = 0;
    double largest = 0;
    for (uint32_t steps = 1; world_info(stage).stale_count > 0; steps++) {
        assert_true(steps < 100000);
        const uint64_t before = world_info(stage).rebaked_count;
        stage_step(stage, FRAME);
        work += world_info(stage).work_done;
        largest = fmax(largest, world_info(stage).work_done);
        assert_between(work, 0, (double)steps * def.work_budget + largest);
        assert_in_range(world_info(stage).rebaked_count - before, 0, 2);
    }
    assert_int_equal(world_info(stage).rebaked_count, stale);
}

// Sums over a navgrid's triangles that do not depend on their order.
typedef struct Faces {
    const wend_navgrid* other;
    uint64_t hash;
    double area;
    double stray; // the most metres from a triangle's middle to the other navgrid
} Faces;

static void sum_faces(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Faces* faces = context;
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 corners[] = {triangles[i].a, triangles[i].b, triangles[i].c};
        uint32_t words[9];
        memcpy(words, corners, sizeof words);
        uint64_t hash = 0;
        for (uint32_t k = 0; k < COUNT_OF(words); k++) {
            hash = (hash ^ hash >> 29U ^ words[k]) * 0x9E3779B97F4A7C15U;
        }
        faces->hash += hash;
        const wend_vec3 u = minus(corners[1], corners[0]);
        const wend_vec3 v = minus(corners[2], corners[0]);
        faces->area += fabs((double)u.x * v.z - (double)u.z * v.x) / 2;
        const wend_vec3 middle = plus(corners[0], scaled(plus(u, v), 1.0 / 3));
        wend_place near;
        assert_true(wend_navgrid_nearest(faces->other, middle, 1, &near));
        faces->stray = fmax(faces->stray, distance_in_plan(near.position, middle));
    }
}

static Faces faces_of(const wend_navgrid* navgrid, const wend_navgrid* other) {
    Faces faces = {.other = other};
    wend_debug_draw draw = wend_debug_draw_default();
    draw.triangles = sum_faces;
    draw.context = &faces;
    draw.layers = WEND_DEBUG_NAVGRID_FACES;
    wend_debug_draw_navgrid(&draw, navgrid);
    return faces;
}

// A rebake cuts the ground into other regions, and may trim a wall otherwise by part of a cell.
static void assert_as_a_full_bake(Stage* stage, bool exactly) {
    Scene* scene = stage->scene;
    static Scene full;
    scene_begin(&full, scene->pose);
    stage_describe(stage, &full);
    scene_bake(&full);
    catch_up(stage);
    const wend_navgrid* live = wend_world_get_navgrid(scene->world, NULL);
    const Faces faces = faces_of(live, full.navgrid);
    const Faces expected = faces_of(full.navgrid, live);
    assert_true(faces.area > 0);
    assert_near(faces.area, expected.area, 0.003 * expected.area);
    assert_between(fmax(faces.stray, expected.stray), 0, scene->body.radius / 2);
    assert_true(!exactly || faces.hash == expected.hash);
    for (int i = 0; i < 20; i++) {
        wend_place ends[2];
        assert_true(wend_navgrid_random(full.navgrid, &scene->seed, &ends[0]));
        assert_true(wend_navgrid_random(full.navgrid, &scene->seed, &ends[1]));
        wend_path path;
        assert_ok(wend_search_path(scene->search, live, ends[0].position, ends[1].position, NULL, &path, &last_error));
        const wend_path wanted = scene_path(&full, ends[0].position, ends[1].position);
        assert_int_equal(path.status, wanted.status);
        assert_near(path.length, wanted.length, 0.02 * wanted.length);
        if (path.status == WEND_PATH_OK) {
            assert_walkable(&full, path.waypoints, path.waypoint_count);
        }
    }
    scene_end(&full);
}

static Prop draw_crate(Scene* scene) {
    Prop crate = {.size = random_point(&scene->seed, 0.2, 2.5), .yaw = draw(scene, 0, 90)};
    crate.foot.x = (float)draw(scene, -10, 10);
    crate.foot.z = (float)draw(scene, -8, 8);
    return crate;
}

static void w6_the_tiles_equal_a_full_bake(Scene* scene) {
    Stage* stage = stage_start(scene, add_castle);
    for (uint32_t i = 0; i < 4; i++) {
        drop_prop(stage, draw_crate(scene));
        stage_step(stage, FRAME);
    }
    assert_as_a_full_bake(stage, false);
    move_crate(stage, &stage->props[0], draw_crate(scene).foot, 10);
    take_away(stage, &stage->props[1]);
    assert_as_a_full_bake(stage, false);
    take_away(stage, &stage->props[0]);
    take_away(stage, &stage->props[2]);
    take_away(stage, &stage->props[3]);
    assert_as_a_full_bake(stage, true);
}

static void w6_so_do_those_of_a_wide_level(Scene* scene) {
    Stage* stage = stage_start(scene, add_wide_plain);
    drop_prop(stage, (Prop){.foot = {412.3F, 0, -377.7F}, .size = {2, 1, 2}, .yaw = draw(scene, 0, 90)});
    assert_as_a_full_bake(stage, false);
    assert_in_range(world_info(stage).rebaked_count, 1, 4);
}

static void changes_that_are_undone_do_not_pile_up_memory(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    enter_patroller(stage, xyz(-8, 0, 0), xyz(8, 0, 0), FAST_PATH, 4);
    size_t held[3];
    for (uint32_t round = 0; round < COUNT_OF(held); round++) {
        for (int i = 0; i < 8; i++) {
            Prop* crate = drop_prop(stage, (Prop){.size = {2, 1, 2}});
            play(stage, 0.5);
            take_away(stage, crate);
            play(stage, 0.5);
        }
        held[round] = scene->ledger.bytes;
    }
    assert_in_range(held[2], 0, held[1] + 2048);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(w6_the_cost_follows_the_patch, 2),
        trial_test(w6_the_tiles_equal_a_full_bake, 3),
        trial_test(w6_so_do_those_of_a_wide_level, 1),
        trial_test(steps_keep_to_the_budget_on_average, 2),
        trial_test(changes_that_are_undone_do_not_pile_up_memory, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
