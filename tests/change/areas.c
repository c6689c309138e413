// Areas and filters: costs and bans, at any angle.
#include "support/play.h"

#define WEST xyz(-8, 0, 0)
#define EAST xyz(8, 0, 0)

enum {
    LAWN = 1,
    ROAD = 2,
};

// Metres of a path that lie within a rectangle in plan.
static double length_within(const Scene* scene, const wend_path* path, wend_vec3 min, wend_vec3 max) {
    double total = 0;
    for (uint32_t i = 1; i < path->waypoint_count; i++) {
        const wend_vec3 a = in_scene(scene, path->waypoints[i - 1]);
        const wend_vec3 b = in_scene(scene, path->waypoints[i]);
        const int pieces = 1 + (int)(distance(a, b) / 0.01);
        for (int k = 0; k < pieces; k++) {
            const wend_vec3 p = lerp(a, b, (k + 0.5) / pieces);
            total += p.x > min.x && p.x < max.x && p.z > min.z && p.z < max.z ? distance(a, b) / pieces : 0;
        }
    }
    return total;
}

static void a_ban_is_never_entered_and_binds_only_its_filter(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 half = random_point(&scene->seed, 0.02, 4);
    const wend_vec3 min = scaled(half, -1);
    const wend_area lawn = make_area(stage, min, half, LAWN);
    const wend_filter villager = make_ban(stage, LAWN);
    catch_up(stage);
    for (int i = 0; i < 20; i++) {
        const wend_vec3 from = yawed(xyz(7, 0, 0), draw(scene, 0, 360));
        const wend_vec3 to = yawed(from, draw(scene, 120, 240));
        const wend_path path = good_live_path(stage, from, to, villager);
        assert_near(length_within(scene, &path, min, half), 0, 0);
    }
    const double round = 2 * hypot(8.0 - half.x, half.z) + 2 * half.x;
    assert_between(good_live_path(stage, WEST, EAST, villager).length, round, round + 0.8);
    assert_near(good_live_path(stage, WEST, EAST, NO_FILTER).length, 16, 0.01);
    assert_near(good_live_path(stage, WEST, EAST, make_ban(stage, ROAD)).length, 16, 0.01);

    assert_ok(wend_area_destroy(scene->world, lawn, &last_error));
    catch_up(stage);
    assert_near(good_live_path(stage, WEST, EAST, villager).length, 16, 0.01);
    assert_int_equal(wend_world_list_areas(scene->world, NULL, 0), 0);
}

static void a_dear_area_is_crossed_only_where_that_is_cheaper(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 min = xyz(-1, 0, -5);
    const wend_vec3 max = xyz(1, 0, 5);
    make_area(stage, min, max, LAWN);
    catch_up(stage);
    // Going round is 3.2 m further than crossing 2 m.
    wend_path path = good_live_path(stage, WEST, EAST, make_toll(stage, LAWN, 1.5));
    assert_between(path.length, 15.99, 16.8);
    path = good_live_path(stage, WEST, EAST, make_toll(stage, LAWN, 6));
    assert_near(length_within(scene, &path, min, max), 0, 0.05);
    assert_between(path.length, 19.2, 20.2);
}

static void straightening_keeps_to_a_bent_road(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_vec3 outline[] = {at(scene, -9, 0, -6), at(scene, 9, 0, -6), at(scene, 9, 0, 6),
                                 at(scene, 7, 0, 6),   at(scene, 7, 0, -4), at(scene, -9, 0, -4)};
    wend_area_def road = wend_area_def_default();
    road.points = outline;
    road.point_count = COUNT_OF(outline);
    road.kind = ROAD;
    assert_ok(wend_area_create(scene->world, &road, NULL, &last_error));
    catch_up(stage);
    const wend_filter filters[] = {make_toll(stage, 0, 10), make_ban(stage, 0)};
    for (uint32_t i = 0; i < COUNT_OF(filters); i++) {
        const wend_path path = good_live_path(stage, xyz(-8, 0, -5), xyz(8, 0, 5), filters[i]);
        // The road takes in every cell that it touches.
        assert_near(length_within(scene, &path, xyz(-12, 0, -3.75), xyz(6.75, 0, 8)), 0, 0);
        assert_between(path.length, 23.5, 24.8);
    }
}

static void the_highest_kind_counts_where_areas_overlap(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_filter villager = make_ban(stage, LAWN);
    make_area(stage, xyz(-3, 0, 3), xyz(3, 0, 5), ROAD);
    make_area(stage, xyz(-1, 0, -9), xyz(1, 0, 9), LAWN);
    catch_up(stage);
    const wend_path path = good_live_path(stage, WEST, EAST, villager);
    assert_between(path_extent(scene, &path).max.z, 2.75, 5);
    make_area(stage, xyz(-3, 0, -9), xyz(-2, 0, 9), WEND_AREA_KINDS - 1);
    catch_up(stage);
    assert_int_equal(live_path(stage, WEST, EAST, make_ban(stage, WEND_AREA_KINDS - 1)).status, WEND_PATH_UNREACHABLE);
}

static void add_overpass(Scene* scene) {
    add_field(scene);
    add_block(scene, xyz(-10, 2.8, -2), xyz(10, 3, 2));
}

static void an_area_keeps_to_its_heights(Scene* scene) {
    Stage* stage = stage_start(scene, add_overpass);
    const wend_vec3 outline[] = {at(scene, -1, 0, -9), at(scene, 1, 0, -9), at(scene, 1, 0, 9), at(scene, -1, 0, 9)};
    wend_area_def def = wend_area_def_default();
    def.points = outline;
    def.point_count = COUNT_OF(outline);
    def.min_y = scene->pose.offset.y + 2;
    def.max_y = scene->pose.offset.y + 4;
    assert_ok(wend_area_create(scene->world, &def, NULL, &last_error));
    catch_up(stage);
    const wend_filter villager = make_ban(stage, LAWN);
    assert_near(good_live_path(stage, WEST, EAST, villager).length, 16, 0.01);
    assert_int_equal(live_path(stage, xyz(-8, 3, 0), xyz(8, 3, 0), villager).status, WEND_PATH_UNREACHABLE);
}

// Plays, and requires that these NPCs stay off a lawn that is 4 m square.
static void play_off_the_lawn(Stage* stage, const wend_entity* npcs, uint32_t count, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        stage_step(stage, FRAME);
        for (uint32_t i = 0; i < count; i++) {
            const wend_vec3 feet = place_of(stage, npcs[i]);
            assert_between(fmaxf(fabsf(feet.x), fabsf(feet.z)), 1.999, INFINITY);
        }
    }
}

static void villagers_keep_off_what_guards_may_enter(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, 0)};
    wend_route_def route = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    const wend_entity guard = enter_on(stage, make_route_from(scene, &route), FAST_PATH, 3);
    route.filter = make_ban(stage, LAWN);
    route.lane_count = 3;
    wend_entity_def def = npc_def(scene, make_route_from(scene, &route), FAST_PATH, 3);
    wend_entity villagers[6];
    for (def.lane = 0; def.lane < 3; def.lane++) {
        villagers[def.lane] = enter_with(stage, def);
    }
    const wend_slot slots[] = {place_at(scene, 0.02, 8, 0, 0), place_at(scene, 12, -8, 0, 0)};
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = slots;
    day.slot_count = COUNT_OF(slots);
    day.filter = route.filter;
    def = resident_def(scene, (wend_schedule){0}, FAST_PATH, 3);
    assert_ok(wend_schedule_create(scene->world, &day, &def.schedule, &last_error));
    villagers[3] = enter_with(stage, def);
    for (uint32_t i = 4; i < COUNT_OF(villagers); i++) {
        villagers[i] = enter_at(stage, WEST, FAST_PATH, 3);
        assert_ok(wend_entity_set_filter(scene->world, villagers[i], route.filter, &last_error));
    }
    send_to(scene, villagers[4], stops[1].position);
    chase(stage, villagers[5], enter_at(stage, EAST, 0, 0));
    play(stage, draw(scene, 0, 1.5));

    make_area(stage, xyz(-2, 0, -2), xyz(2, 0, 2), LAWN);
    play_off_the_lawn(stage, villagers, COUNT_OF(villagers), 9);
    for (uint32_t i = 0; i < COUNT_OF(villagers); i++) {
        assert_between(record_of(stage, villagers[i])->trail.max.x, 6.9, 8.7);
        assert_int_equal(state_of(scene, villagers[i]).filter.id, route.filter.id);
    }
    assert_near(record_of(stage, guard)->trail.max.z - record_of(stage, guard)->trail.min.z, 0, 0.02);
    assert_int_equal(heard(stage, guard, WEND_EVENT_REROUTED), 0);
}

static void an_npc_that_finds_itself_banned_walks_out(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, 0)};
    wend_route_def route = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    route.filter = make_ban(stage, LAWN);
    const wend_entity npc = enter_on(stage, make_route_from(scene, &route), FAST_PATH, 4);
    play(stage, draw(scene, 1.6, 2.4));
    make_area(stage, xyz(-2, 0, -2), xyz(2, 0, 2), LAWN);
    play(stage, 2);
    play_off_the_lawn(stage, &npc, 1, 8);
    assert_memory_equal(record_of(stage, npc)->arrivals, "010", 3);
}

static void a_route_to_a_banned_stop_is_refused(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    make_area(stage, xyz(5, 0, -3), xyz(11, 0, 3), LAWN);
    const wend_stop stops[] = {stop_at(scene, -8, 0, 0), stop_at(scene, 8, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_LOOP, stops, COUNT_OF(stops));
    def.filter = make_ban(stage, LAWN);
    wend_route route;
    assert_refused(wend_route_create(scene->world, &def, &route, &last_error), WEND_ERROR_NO_PATH);
    assert_message_has("stop 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_ban_is_never_entered_and_binds_only_its_filter, 8),
        trial_test(a_dear_area_is_crossed_only_where_that_is_cheaper, 8),
        trial_test(straightening_keeps_to_a_bent_road, 8),
        trial_test(the_highest_kind_counts_where_areas_overlap, 3),
        trial_test(an_area_keeps_to_its_heights, 3),
        trial_test(villagers_keep_off_what_guards_may_enter, 3),
        trial_test(an_npc_that_finds_itself_banned_walks_out, 4),
        trial_test(a_route_to_a_banned_stop_is_refused, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
