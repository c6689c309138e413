// examples/house.yaml, turned to any angle, is walked from its cellar to its attic.
#include "apps/program.h"
#include "support/npcs.h"
#include "wend/wend.h"

// A box that may lean about Z cannot also be turned by its own rotation, so it is added as its corners.
static void add_house_box(Scene* scene, wend_box box) {
    assert_true(box.rotation.x == 0 && box.rotation.y == 0);
    const double lean = box.rotation.z * (3.14159265358979323846 / 180);
    wend_vec3 points[8];
    for (uint32_t i = 0; i < 8; i++) {
        const double x = box.size.x * ((i & 1U) - 0.5);
        const double y = box.size.y * ((i >> 1U & 1U) - 0.5);
        points[i] = at(scene, box.center.x + x * cos(lean) - y * sin(lean),
                       box.center.y + x * sin(lean) + y * cos(lean), box.center.z + box.size.z * ((i >> 2U) - 0.5));
    }
    const wend_convex convex = {.points = points, .point_count = 8, .no_ground = box.no_ground};
    box.center = at(scene, box.center.x, box.center.y, box.center.z);
    box.rotation.y = (float)scene->pose.yaw;
    assert_ok(lean != 0 ? wend_level_add_convex(scene->level, &convex, &last_error)
                        : wend_level_add_box(scene->level, &box, &last_error));
}

static void start_house(Scene* scene) {
    wend_scene* house = NULL;
    assert_ok(stage_scene(WEND_EXAMPLES "/house.yaml", wend_scene_build_level, &house));
    for (uint32_t id = 1; id <= wend_scene_get_info(house).shape_count; id++) {
        add_house_box(scene, *wend_scene_get_shape(house, id)->box);
    }
    wend_scene_destroy(house);
    scene_start(scene);
}

static void every_kind_of_npc_walks_from_cellar_to_attic(Scene* scene) {
    start_house(scene);
    // By way of the kitchen and a bedroom, so that doors are passed too.
    const wend_stop stops[] = {stop_at(scene, 2, -2.6, 2), stop_at(scene, 0, 0, 1), stop_at(scene, -3.9, 0, 1),
                               stop_at(scene, 3.4, 2.8, 3), stop_at(scene, 0, 5.6, 2)};
    const wend_vec3 attic = stops[4].position;
    good_path(scene, stops[0].position, attic);
    const wend_path past_table = good_path(scene, stops[1].position, stops[2].position);
    assert_between(path_extent(scene, &past_table).max.y, -0.05, 0.2); // it may graze a bench's corner

    const wend_route route = make_route(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
    wend_entity_def def = npc_def(scene, (wend_route){0}, WEND_WAYPOINTS, 1.4);
    def.position = stops[0].position;
    const wend_entity npcs[] = {spawn_npc(scene, route, FAST_PATH, 1.4), spawn_npc(scene, route, WEND_WAYPOINTS, 1.4),
                                spawn_npc(scene, route, FAST_PATH | WEND_AVOID, 1.4), spawn(scene, &def)};
    wend_chase_def chase = wend_chase_def_default();
    chase.point = attic;
    chase.distance = 0.1F;
    assert_ok(wend_entity_chase(scene->world, npcs[3], &chase, &last_error));
    const int frames = (int)(30 * (route_info(scene, route).length / 1.4 + 5));
    for (int frame = 0; frame < frames; frame++) {
        step(scene, 1.0 / 30, NULL);
        for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
            assert_clear(scene, position_of(scene, npcs[i]));
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        const wend_vec3 end = in_scene(scene, position_of(scene, npcs[i]));
        if (distance(position_of(scene, npcs[i]), attic) > 0.15) {
            fail_msg("NPC %u ends at (%.2f, %.2f, %.2f)", i, end.x, end.y, end.z);
        }
    }
}

static void the_example_passes_its_check(void** state) {
    (void)state;
    assert_exits("wend check '" WEND_EXAMPLES "/house.yaml'", 0);
    assert_exits("wend bake '" WEND_EXAMPLES "/house.yaml' -o house.wnav", 0);
    assert_has(last_stdout, "parts     1,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_kind_of_npc_walks_from_cellar_to_attic, 20),
        cmocka_unit_test(the_example_passes_its_check),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
