#include "support/npcs.h"
#include "wend/debug.h"

#include <math.h>

enum {
    CAPACITY = 40000,
    EVERY_LAYER = (WEND_DEBUG_FAULTS << 1) - 1,
};

// All that the hooks were given since the last `fresh_draw`.
static struct {
    wend_debug_line lines[CAPACITY];
    wend_debug_sphere spheres[CAPACITY];
    wend_debug_triangle triangles[CAPACITY];
    uint32_t line_count, sphere_count, triangle_count, call_count;
} drawn;

static void keep(void* kept, uint32_t* kept_count, const void* items, uint32_t count, size_t size, void* context) {
    assert_ptr_equal(context, &drawn);
    assert_in_range(count, 1, CAPACITY - *kept_count);
    memcpy((char*)kept + *kept_count * size, items, count * size);
    *kept_count += count;
    drawn.call_count++;
}

static void keep_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    keep(drawn.lines, &drawn.line_count, lines, count, sizeof *lines, context);
}

static void keep_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    keep(drawn.spheres, &drawn.sphere_count, spheres, count, sizeof *spheres, context);
}

static void keep_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    keep(drawn.triangles, &drawn.triangle_count, triangles, count, sizeof *triangles, context);
}

static wend_debug_draw fresh_draw(wend_debug_layers layers) {
    drawn.line_count = drawn.sphere_count = drawn.triangle_count = drawn.call_count = 0;
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = keep_lines;
    draw.spheres = keep_spheres;
    draw.triangles = keep_triangles;
    draw.context = &drawn;
    draw.layers = layers;
    return draw;
}

static uint32_t drawn_count(void) {
    return drawn.line_count + drawn.sphere_count + drawn.triangle_count;
}

// Which channels are bright, as letters: yellow is "rg".
static const char* hue(wend_color color) {
    static const char* const hues[] = {"", "r", "g", "rg", "b", "rb", "gb", "rgb"};
    return hues[(color.r > 170) + 2 * (color.g > 170) + 4 * (color.b > 170)];
}

static void assert_lines_are(const char* expected) {
    assert_true(drawn.line_count > 0);
    for (uint32_t i = 0; i < drawn.line_count; i++) {
        assert_string_equal(hue(drawn.lines[i].color), expected);
    }
}

static wend_vec3 area_of(const wend_debug_triangle* triangle) {
    return scaled(cross(minus(triangle->b, triangle->a), minus(triangle->c, triangle->a)), 0.5);
}

static void start_village(Scene* scene, uint32_t npc_count) {
    add_village(scene);
    scene_start(scene);
    wend_entity_def def = npc_def(scene, make_village_route(scene), FAST_PATH, 1);
    for (uint32_t i = 0; i < npc_count; i++) {
        def.start_distance = 0.7 * i;
        spawn(scene, &def);
    }
}

static void draw_everything(const wend_debug_draw* draw, const Scene* scene) {
    wend_debug_draw_level(draw, scene->level);
    wend_debug_draw_navgrid(draw, scene->navgrid);
    wend_debug_draw_routes(draw, scene->world);
    wend_debug_draw_entities(draw, scene->world);
    wend_debug_draw_faults(draw, &scene->body, &(wend_fault){.position = at(scene, 0, 0, 0)}, 1);
}

static void each_layer_draws_its_own_share(Scene* scene) {
    start_village(scene, 3);
    uint32_t sum = 0;
    for (wend_debug_layers layer = 1; layer < EVERY_LAYER; layer <<= 1) {
        const wend_debug_draw one = fresh_draw(layer);
        draw_everything(&one, scene);
        assert_true(drawn_count() > 0);
        sum += drawn_count();
    }
    wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    draw_everything(&draw, scene);
    assert_int_equal(drawn_count(), sum);

    draw = fresh_draw(0);
    draw_everything(&draw, scene);
    assert_int_equal(drawn.call_count, 0);
    assert_int_equal(wend_debug_draw_default().layers, ((WEND_DEBUG_AREAS << 1) - 1) & ~WEND_DEBUG_SHAPE_FACES);
}

static void a_null_hook_loses_only_its_kind(Scene* scene) {
    start_village(scene, 3);
    wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    draw_everything(&draw, scene);
    const uint32_t sphere_count = drawn.sphere_count;

    draw = fresh_draw(EVERY_LAYER);
    draw.lines = NULL;
    draw.triangles = NULL;
    draw_everything(&draw, scene);
    assert_int_equal(drawn_count(), sphere_count);
}

static void a_box_has_twelve_edges_and_faces_outward(Scene* scene) {
    const uint32_t id = add_block(scene, xyz(-1, 0, -2), xyz(1, 3, 2));
    scene_build(scene);
    const wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    wend_debug_draw_level(&draw, scene->level);
    assert_int_equal(drawn.line_count, 12);
    double area = 0;
    for (uint32_t i = 0; i < drawn.triangle_count; i++) {
        const wend_debug_triangle* triangle = &drawn.triangles[i];
        assert_int_equal(triangle->id, id);
        assert_true(dot(area_of(triangle), minus(triangle->a, at(scene, 0, 1.5, 0))) > 0);
        area += length(area_of(triangle));
    }
    assert_near(area, 2 * (6 + 8 + 12), 0.01);
}

static void the_navgrid_is_covered_once_and_coloured_by_part(Scene* scene) {
    add_floor(scene, 5, 5);
    add_block(scene, xyz(7, -1, -2), xyz(11, 0, 2));
    scene_bake(scene);
    wend_debug_draw draw = fresh_draw(WEND_DEBUG_NAVGRID_FACES);
    draw.lift = 0.25F;
    wend_debug_draw_navgrid(&draw, scene->navgrid);
    double area = 0;
    for (uint32_t i = 0; i < drawn.triangle_count; i++) {
        const wend_debug_triangle* triangle = &drawn.triangles[i];
        const wend_debug_triangle* first = &drawn.triangles[0];
        assert_int_equal(triangle->id, in_scene(scene, triangle->a).x > 6);
        assert_int_equal(memcmp(&triangle->color, &first->color, sizeof first->color) == 0, triangle->id == first->id);
        assert_in_range(triangle->color.a, 1, 254);
        assert_near(in_scene(scene, triangle->a).y, 0.25, 0.01);
        area += area_of(triangle).y;
    }
    assert_near(area, wend_navgrid_get_info(scene->navgrid).area, 0.05);
}

static void a_path_is_blue_legs_between_yellow_spheres(Scene* scene) {
    add_yard(scene);
    scene_bake(scene);
    const wend_path path = scene_path(scene, at(scene, -6, 0, 0), at(scene, 6, 0, 0));
    const wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    wend_debug_draw_path(&draw, &path);
    assert_true(path.waypoint_count > 2);
    assert_int_equal(drawn.sphere_count, path.waypoint_count);
    assert_int_equal(drawn.line_count, path.waypoint_count - 1);
    assert_lines_are("b");
    for (uint32_t i = 0; i < path.waypoint_count; i++) {
        assert_at(drawn.spheres[i].center, plus(path.waypoints[i], xyz(0, draw.lift, 0)), ROUNDING);
        assert_string_equal(hue(drawn.spheres[i].color), "rg");
        assert_between(drawn.spheres[i].radius, 0.01, scene->body.radius / 2);
    }
}

static void unproven_legs_are_magenta_and_a_stale_route_is_nothing(Scene* scene) {
    add_yard(scene);
    scene_start(scene);
    const wend_stop stops[] = {stop_at(scene, -6, 0, 0), stop_at(scene, 6, 0, 0)};
    wend_route_def def = route_def(scene, WEND_ROUTE_ONCE, stops, COUNT_OF(stops));
    def.plan = false;
    const wend_route route = make_route_from(scene, &def);
    wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    wend_debug_draw_route(&draw, scene->world, route);
    assert_lines_are("rb");
    assert_int_equal(drawn.sphere_count, COUNT_OF(stops));

    assert_ok(wend_route_destroy(scene->world, route, &last_error));
    draw = fresh_draw(EVERY_LAYER);
    wend_debug_draw_route(&draw, scene->world, route);
    wend_debug_draw_routes(&draw, scene->world);
    assert_int_equal(drawn.call_count, 0);
}

static void a_body_is_green_and_its_arrow_points_ahead(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_start(scene);
    const wend_entity npc = spawn_npc(scene, make_square_route(scene), FAST_PATH, 1);
    run(scene, 3, NULL);
    const wend_vec3 feet = position_of(scene, npc);
    wend_debug_draw draw = fresh_draw(WEND_DEBUG_BODIES);
    wend_debug_draw_entity(&draw, scene->world, npc);
    assert_lines_are("g");
    double top = 0;
    double reach = 0;
    for (uint32_t i = 0; i < drawn.line_count; i++) {
        top = fmax(top, drawn.lines[i].b.y - feet.y);
        reach = fmax(reach, distance_in_plan(drawn.lines[i].b, feet));
    }
    assert_near(top, scene->body.height, 0.001);
    assert_near(reach, scene->body.radius, 0.001);

    draw = fresh_draw(WEND_DEBUG_FACING);
    wend_debug_draw_entities(&draw, scene->world);
    assert_lines_are("rgb");
    assert_near(degrees_between(minus(drawn.lines[0].b, drawn.lines[0].a), toward(scene, 1, 0, 0)), 0, 1);
}

static void faults_are_red_where_the_audit_found_them(Scene* scene) {
    add_yard(scene);
    scene_build(scene);
    const wend_vec3 through_the_house[] = {at(scene, -6, 0, 0), at(scene, 6, 0, 0)};
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(scene->level, &scene->body, through_the_house, 2, faults, 2, &count, &last_error));
    const wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    wend_debug_draw_faults(&draw, &scene->body, faults, count);
    assert_lines_are("r");
    assert_int_equal(drawn.sphere_count, count);
    assert_at(drawn.spheres[0].center, faults[0].position, 0);
}

static bool line_touches(const wend_debug_line* line, wend_bounds box) {
    return fmaxf(line->a.x, line->b.x) >= box.min.x && fminf(line->a.x, line->b.x) <= box.max.x &&
           fmaxf(line->a.y, line->b.y) >= box.min.y && fminf(line->a.y, line->b.y) <= box.max.y &&
           fmaxf(line->a.z, line->b.z) >= box.min.z && fminf(line->a.z, line->b.z) <= box.max.z;
}

static uint32_t count_lines_touching(wend_bounds box) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < drawn.line_count; i++) {
        count += line_touches(&drawn.lines[i], box);
    }
    return count;
}

static void culling_keeps_exactly_what_touches_the_box(Scene* scene) {
    start_village(scene, 60);
    const wend_vec3 center = at(scene, 0, 1.5, 7);
    const wend_bounds box = {minus(center, xyz(3, 1.2, 3)), plus(center, xyz(3, 1.2, 3))};
    wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    draw_everything(&draw, scene);
    const uint32_t touching = count_lines_touching(box);
    assert_in_range(touching, 100, drawn.line_count / 2);

    draw = fresh_draw(EVERY_LAYER);
    draw.cull = box;
    draw_everything(&draw, scene);
    assert_int_equal(drawn.line_count, touching);
    assert_int_equal(count_lines_touching(box), touching);

    draw = fresh_draw(EVERY_LAYER);
    draw.cull = (wend_bounds){plus(center, xyz(0, 50, 0)), plus(center, xyz(9, 60, 9))};
    draw_everything(&draw, scene);
    assert_int_equal(drawn.call_count, 0);
}

static void a_crowd_comes_in_large_batches_without_allocating(Scene* scene) {
    start_village(scene, 500);
    const size_t allocations = scene->ledger.calls;
    wend_debug_draw draw = fresh_draw(WEND_DEBUG_FACING);
    wend_debug_draw_entities(&draw, scene->world);
    assert_int_equal(drawn.line_count, 3 * 500);

    draw = fresh_draw(EVERY_LAYER);
    draw_everything(&draw, scene);
    assert_true(drawn_count() / drawn.call_count >= 100);
    assert_int_equal(scene->ledger.calls, allocations);
}

static void null_arguments_draw_nothing(Scene* scene) {
    start_village(scene, 1);
    const wend_debug_draw draw = fresh_draw(EVERY_LAYER);
    draw_everything(NULL, scene);
    wend_debug_draw_level(&draw, NULL);
    wend_debug_draw_navgrid(&draw, NULL);
    wend_debug_draw_path(&draw, NULL);
    wend_debug_draw_route(&draw, NULL, (wend_route){0});
    wend_debug_draw_routes(&draw, NULL);
    wend_debug_draw_entity(&draw, scene->world, (wend_entity){0});
    wend_debug_draw_entities(&draw, NULL);
    wend_debug_draw_faults(&draw, NULL, NULL, 1);
    assert_int_equal(drawn.call_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(each_layer_draws_its_own_share),
        scene_test(a_null_hook_loses_only_its_kind),
        scene_test(a_box_has_twelve_edges_and_faces_outward),
        scene_test(the_navgrid_is_covered_once_and_coloured_by_part),
        scene_test(a_path_is_blue_legs_between_yellow_spheres),
        scene_test(unproven_legs_are_magenta_and_a_stale_route_is_nothing),
        scene_test(a_body_is_green_and_its_arrow_points_ahead),
        scene_test(faults_are_red_where_the_audit_found_them),
        scene_test(culling_keeps_exactly_what_touches_the_box),
        scene_test(a_crowd_comes_in_large_batches_without_allocating),
        scene_test(null_arguments_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
