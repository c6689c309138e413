// Bad input to doors, obstacles, links, areas and filters. Each refusal has a message, and leaves the world as it was.
#include "support/play.h"

#include <stdlib.h>

static const wend_box cube = {.size = {1, 1, 1}};
static const wend_shapes one_cube = {.boxes = &cube, .box_count = 1};

static void bad_shapes_are_refused(Scene* scene) {
    stage_start(scene, add_field);
    const uint64_t hash = wend_world_get_hash(scene->world);
    const wend_box boxes[] = {cube,
                              {.center = {NAN, 0, 0}, .size = {1, 1, 1}},
                              {.size = {1, -1, 1}},
                              {.size = {1, 1, 1}, .rotation = {0, INFINITY, 0}},
                              {.center = {1e6F, 0, 0}, .size = {1, 1, 1}}};
    const wend_vec3 flat[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
    const wend_convex convexes[] = {{.points = flat, .point_count = 4}, {.point_count = 4}};
    const wend_mesh mesh = {
        .vertices = &flat[0].x, .vertex_count = 4, .indices16 = (uint16_t[]){0, 1, 4}, .index_count = 3};
    const wend_shapes sets[] = {
        {0},
        {.box_count = 1},
        {.convex_count = 1},
        {.mesh_count = 1},
        {.boxes = boxes, .box_count = 2},
        {.boxes = boxes + 2, .box_count = 1},
        {.boxes = boxes + 3, .box_count = 1},
        {.boxes = boxes + 4, .box_count = 1},
        {.boxes = boxes, .box_count = 1, .convexes = convexes, .convex_count = 1},
        {.convexes = convexes + 1, .convex_count = 1},
        {.meshes = &mesh, .mesh_count = 1},
    };
    for (uint32_t i = 0; i < COUNT_OF(sets); i++) {
        wend_door_def door = wend_door_def_default();
        wend_obstacle_def obstacle = wend_obstacle_def_default();
        door.shapes = obstacle.shapes = sets[i];
        assert_out_of_range(wend_door_create(scene->world, &door, &(wend_door){0}, &last_error));
        assert_out_of_range(wend_obstacle_create(scene->world, &obstacle, &(wend_obstacle){0}, &last_error));
    }
    assert_int_equal(wend_world_get_hash(scene->world), hash);
}

static void too_many_shapes_are_refused(Scene* scene) {
    stage_start(scene, add_field);
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes.box_count = WEND_MAX_OBSTACLE_SHAPES + 1;
    wend_box* boxes = malloc(def.shapes.box_count * sizeof *boxes);
    for (uint32_t i = 0; i < def.shapes.box_count; i++) {
        boxes[i] = cube;
    }
    def.shapes.boxes = boxes;
    assert_refused(wend_obstacle_create(scene->world, &def, &(wend_obstacle){0}, &last_error), WEND_ERROR_LIMIT);
    free(boxes);
}

static void bad_obstacles_are_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_world* world = scene->world;
    Prop* gone = drop_crate(stage, xyz(0, 0, 0), cube.size);
    const wend_obstacle stale = gone->obstacle;
    take_away(stage, gone);
    const wend_obstacle crate = drop_crate(stage, xyz(0, 0, 0), cube.size)->obstacle;
    const wend_door door = add_door(stage, 4, false)->door;
    const uint64_t hash = wend_world_get_hash(world);
    const wend_vec3 zero = {0};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = one_cube;
    wend_obstacle made;
    wend_obstacle_info info;
    assert_invalid(wend_obstacle_create(NULL, &def, &made, &last_error));
    assert_invalid(wend_obstacle_create(world, NULL, &made, &last_error));
    assert_invalid(wend_obstacle_move(NULL, crate, zero, zero, &last_error));
    assert_invalid(wend_obstacle_destroy(NULL, crate, &last_error));
    assert_invalid(wend_obstacle_get_info(NULL, crate, &info, &last_error));
    assert_invalid(wend_obstacle_get_info(world, crate, NULL, &last_error));
    const wend_vec3 poses[][2] = {
        {{NAN, 0, 0}, zero}, {{0, 2e4F, 0}, zero}, {zero, {0, NAN, 0}}, {zero, {INFINITY, 0, 0}}};
    for (uint32_t i = 0; i < COUNT_OF(poses); i++) {
        def.position = poses[i][0];
        def.rotation = poses[i][1];
        assert_out_of_range(wend_obstacle_create(world, &def, &made, &last_error));
        assert_out_of_range(wend_obstacle_move(world, crate, def.position, def.rotation, &last_error));
    }
    const wend_obstacle handles[] = {{0}, stale, {UINT64_MAX}, {door.id}};
    for (uint32_t i = 0; i < COUNT_OF(handles); i++) {
        assert_stale(wend_obstacle_move(world, handles[i], zero, zero, &last_error));
        assert_stale(wend_obstacle_destroy(world, handles[i], &last_error));
        assert_stale(wend_obstacle_get_info(world, handles[i], &info, &last_error));
    }
    assert_int_equal(wend_world_find_obstacle(NULL, "crate").id + wend_world_find_obstacle(world, NULL).id, 0);
    assert_int_equal(wend_world_list_obstacles(NULL, &made, 1), 0);
    assert_int_equal(wend_world_get_hash(world), hash);
}

static void bad_doors_are_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    wend_world* world = scene->world;
    Prop* gone = add_door(stage, 0, false);
    const wend_door stale = gone->door;
    take_away(stage, gone);
    const wend_door door = add_door(stage, 0, false)->door;
    const wend_obstacle crate = drop_crate(stage, xyz(5, 0, 0), cube.size)->obstacle;
    const uint64_t hash = wend_world_get_hash(world);
    wend_door_def def = wend_door_def_default();
    def.shapes = one_cube;
    wend_door made;
    wend_door_info info;
    assert_invalid(wend_door_create(NULL, &def, &made, &last_error));
    assert_invalid(wend_door_create(world, NULL, &made, &last_error));
    assert_invalid(wend_door_set_open(NULL, door, false, &last_error));
    assert_invalid(wend_door_destroy(NULL, door, &last_error));
    assert_invalid(wend_door_get_info(NULL, door, &info, &last_error));
    assert_invalid(wend_door_get_info(world, door, NULL, &last_error));
    const wend_door handles[] = {{0}, stale, {UINT64_MAX}, {crate.id}};
    for (uint32_t i = 0; i < COUNT_OF(handles); i++) {
        assert_stale(wend_door_set_open(world, handles[i], false, &last_error));
        assert_stale(wend_door_destroy(world, handles[i], &last_error));
        assert_stale(wend_door_get_info(world, handles[i], &info, &last_error));
    }
    assert_int_equal(wend_world_find_door(NULL, "door").id + wend_world_find_door(world, NULL).id, 0);
    assert_int_equal(wend_world_list_doors(NULL, &made, 1), 0);
    assert_int_equal(wend_world_get_hash(world), hash);
}

static void bad_links_are_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    wend_world* world = scene->world;
    const wend_link_def good = link_def(scene, WEND_LINK_TELEPORT, xyz(-2, 0, 4), xyz(2, 0, 4), false);
    const wend_link stale = make_link(stage, good);
    assert_ok(wend_link_destroy(world, stale, &last_error));
    const wend_link link = make_link(stage, good);
    const uint64_t hash = wend_world_get_hash(world);
    wend_link_def defs[] = {good, good, good, good, good, good, good, good, good, good, good, good};
    defs[0].from.x = NAN;
    defs[1].to.y = INFINITY;
    defs[2].kind = (wend_link_kind)4;
    defs[3].cost = -1;
    defs[4].cost = NAN;
    defs[5].duration = -1;
    defs[6].duration = NAN;
    defs[7].duration = WEND_MAX_LINK_SECONDS + 1;
    defs[8].height = -1;
    defs[9].height = NAN;
    defs[10].height = 31;
    defs[11].area_kind = WEND_AREA_KINDS;
    wend_link made;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_out_of_range(wend_link_create(world, &defs[i], &made, &last_error));
    }
    wend_link_def def = good;
    def.to.y += 5;
    assert_refused(wend_link_create(world, &def, &made, &last_error), WEND_ERROR_NO_PATH);
    def = good;
    def.kind = WEND_LINK_JUMP;
    def.height = 0.5F;
    assert_refused(wend_link_create(world, &def, &made, &last_error), WEND_ERROR_NO_PATH);
    assert_invalid(wend_link_create(NULL, &good, &made, &last_error));
    assert_invalid(wend_link_create(world, NULL, &made, &last_error));
    assert_invalid(wend_link_destroy(NULL, link, &last_error));
    assert_invalid(wend_link_get_def(NULL, link, &def, &last_error));
    assert_invalid(wend_link_get_def(world, link, NULL, &last_error));
    const wend_link handles[] = {{0}, stale, {UINT64_MAX}};
    for (uint32_t i = 0; i < COUNT_OF(handles); i++) {
        assert_stale(wend_link_destroy(world, handles[i], &last_error));
        assert_stale(wend_link_get_def(world, handles[i], &def, &last_error));
    }
    assert_int_equal(wend_world_list_links(NULL, &made, 1), 0);
    assert_string_equal(wend_link_kind_name(WEND_LINK_LADDER), "ladder");
    assert_non_null(wend_link_kind_name(defs[2].kind));
    assert_int_equal(wend_world_get_hash(world), hash);
}

static void bad_areas_are_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_world* world = scene->world;
    const wend_area stale = make_area(stage, xyz(0, 0, 0), xyz(1, 0, 1), 1);
    assert_ok(wend_area_destroy(world, stale, &last_error));
    const wend_area area = make_area(stage, xyz(0, 0, 0), xyz(1, 0, 1), 1);
    const uint64_t hash = wend_world_get_hash(world);
    static const wend_vec3 points[WEND_MAX_AREA_POINTS + 1] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    wend_area_def good = wend_area_def_default();
    good.points = points;
    good.point_count = 3;
    wend_area_def defs[] = {good, good, good, good, good, good, good, good, good};
    defs[0].points = NULL;
    defs[1].point_count = 2;
    defs[2].point_count = COUNT_OF(points);
    defs[3].points = (wend_vec3[]){{0, 0, 0}, {NAN, 0, 0}, {0, 0, 1}};
    defs[4].points = (wend_vec3[]){{0, 0, 0}, {1e9F, 0, 0}, {0, 0, 1}};
    defs[5].kind = 0;
    defs[6].kind = WEND_AREA_KINDS;
    defs[7].min_y = NAN;
    defs[8].min_y = 2;
    defs[8].max_y = 1;
    for (uint32_t i = 0; i < COUNT_OF(defs); i++) {
        assert_out_of_range(wend_area_create(world, &defs[i], NULL, &last_error));
    }
    assert_invalid(wend_area_create(NULL, &good, NULL, &last_error));
    assert_invalid(wend_area_create(world, NULL, NULL, &last_error));
    assert_invalid(wend_area_destroy(NULL, area, &last_error));
    assert_stale(wend_area_destroy(world, stale, &last_error));
    assert_stale(wend_area_destroy(world, (wend_area){0}, &last_error));
    assert_int_equal(wend_world_list_areas(NULL, &(wend_area){0}, 1), 0);
    assert_int_equal(wend_world_get_hash(world), hash);
}

static void bad_filters_are_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_world* world = scene->world;
    const wend_entity npc = enter_at(stage, xyz(0, 0, 0), FAST_PATH, 1);
    const uint64_t hash = wend_world_get_hash(world);
    wend_filter_def def = wend_filter_def_default();
    wend_filter made;
    assert_invalid(wend_filter_create(NULL, &def, &made, &last_error));
    assert_invalid(wend_filter_create(world, NULL, &made, &last_error));
    assert_invalid(wend_filter_create(world, &def, NULL, &last_error));
    const float costs[] = {NAN, 0, 0.99F, WEND_MAX_COST + 1};
    for (uint32_t i = 0; i < COUNT_OF(costs); i++) {
        def.costs[WEND_AREA_KINDS - 1] = costs[i];
        assert_out_of_range(wend_filter_create(world, &def, &made, &last_error));
    }

    const wend_filter unknown = {77};
    const wend_slot slot = place_at(scene, 0, 0, 0, 0);
    wend_route_def route = route_def(scene, WEND_ROUTE_LOOP, &slot.place, 1);
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = &slot;
    day.slot_count = 1;
    wend_entity_def entity = wend_entity_def_default();
    wend_path_options options = wend_path_options_default();
    route.filter = day.filter = entity.filter = options.filter = unknown;
    assert_stale(wend_route_create(world, &route, &(wend_route){0}, &last_error));
    assert_stale(wend_schedule_create(world, &day, &(wend_schedule){0}, &last_error));
    assert_stale(wend_entity_create(world, &entity, NULL, &last_error));
    assert_stale(wend_entity_set_filter(world, npc, unknown, &last_error));
    assert_stale(wend_entity_set_filter(world, (wend_entity){0}, NO_FILTER, &last_error));
    assert_stale(wend_search_path(scene->search, wend_world_get_navgrid(world, NULL), slot.place.position,
                                  slot.place.position, &options, &(wend_path){0}, &last_error));
    assert_int_equal(wend_world_get_hash(world), hash);
}

// They lie beyond the level, so that no tile needs a rebake.
static void the_limits_on_numbers_hold(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_world* world = scene->world;
    for (uint32_t i = 0; i < WEND_MAX_FILTERS; i++) {
        make_ban(stage, 1);
    }
    const wend_filter_def filter = wend_filter_def_default();
    assert_refused(wend_filter_create(world, &filter, &(wend_filter){0}, &last_error), WEND_ERROR_LIMIT);

    wend_obstacle_def crate = wend_obstacle_def_default();
    wend_door_def door = wend_door_def_default();
    crate.shapes = door.shapes = one_cube;
    wend_obstacle last = {0};
    for (uint32_t i = 0; i < WEND_MAX_OBSTACLES; i++) {
        const uint32_t row = i / 128;
        crate.position = xyz(500 + 2 * (i % 128), 0, 2 * row);
        assert_ok(wend_obstacle_create(world, &crate, &last, &last_error));
    }
    assert_refused(wend_obstacle_create(world, &crate, &(wend_obstacle){0}, &last_error), WEND_ERROR_LIMIT);
    assert_refused(wend_door_create(world, &door, &(wend_door){0}, &last_error), WEND_ERROR_LIMIT);
    assert_ok(wend_obstacle_destroy(world, last, &last_error));
    assert_ok(wend_door_create(world, &door, &(wend_door){0}, &last_error));

    for (uint32_t i = 0; i < WEND_MAX_AREAS; i++) {
        make_area(stage, xyz(500, 0, 0), xyz(501, 0, 1), 1);
    }
    assert_refused(area_create(scene, xyz(500, 0, 0), xyz(501, 0, 1), 1, NULL), WEND_ERROR_LIMIT);
}

static void the_limit_on_links_holds(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_link_def def = {0};
    for (uint32_t i = 0; i < WEND_MAX_LINKS; i++) {
        const wend_vec3 from = xyz(draw(scene, -11, 10), 0, (double)(i % 15) - 7);
        def = link_def(scene, WEND_LINK_TELEPORT, from, plus(from, xyz(1, 0, 0)), false);
        make_link(stage, def);
    }
    assert_refused(wend_link_create(scene->world, &def, &(wend_link){0}, &last_error), WEND_ERROR_LIMIT);
}

static void a_world_without_a_level_takes_no_changes(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    assert_invalid(prop_make_crate(scene, &(Prop){.size = cube.size}));
    assert_invalid(prop_make_door(scene, &(Prop){.size = cube.size}));
    assert_null(wend_world_get_level(scene->world));
    assert_null(wend_world_get_navgrid(scene->world, NULL));
    assert_null(wend_world_get_level(NULL));
    assert_null(wend_world_get_navgrid(NULL, NULL));
    assert_ok(wend_world_catch_up(scene->world, &last_error));
    assert_invalid(wend_world_catch_up(NULL, &last_error));
}

static void a_live_navgrid_stays_with_its_world(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    drop_crate(stage, xyz(0, 0, 0), cube.size);
    wend_world_def def = wend_world_def_default();
    def.navgrid = wend_world_get_navgrid(scene->world, scene->navgrid);
    assert_ptr_equal(def.navgrid, wend_world_get_navgrid(scene->world, NULL));
    wend_world* other = NULL;
    assert_invalid(wend_world_create(&def, &other, &last_error));
    assert_int_equal(wend_navgrid_save(def.navgrid, NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(bad_shapes_are_refused, 1),
        trial_test(too_many_shapes_are_refused, 1),
        trial_test(bad_obstacles_are_refused, 1),
        trial_test(bad_doors_are_refused, 1),
        trial_test(bad_links_are_refused, 1),
        trial_test(bad_areas_are_refused, 1),
        trial_test(bad_filters_are_refused, 1),
        trial_test(the_limits_on_numbers_hold, 1),
        trial_test(the_limit_on_links_holds, 1),
        trial_test(a_world_without_a_level_takes_no_changes, 1),
        trial_test(a_live_navgrid_stays_with_its_world, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
