// Debug drawing.
#include "robust/sweep/defs.h"

static uint32_t drawn_count;

static void count_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    (void)lines;
    *(uint32_t*)context += count;
}

static void count_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    (void)spheres;
    *(uint32_t*)context += count;
}

static void count_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    (void)triangles;
    *(uint32_t*)context += count;
}

static const wend_debug_draw* renderer(void) {
    static wend_debug_draw draw;
    draw = CALL(wend_debug_draw_default, ());
    drawn_count = 0;
    draw.context = &drawn_count;
    draw.lines = MAY(count_lines);
    draw.spheres = MAY(count_spheres);
    draw.triangles = MAY(count_triangles);
    draw.cull.min = any_point(0, -5, 0);
    draw.cull.max = any_point(9, 5, 9);
    draw.layers = any_whole(draw.layers);
    draw.lift = any_number(draw.lift);
    return NEED(&draw);
}

static const wend_path* some_path(void) {
    static wend_vec3 points[2] = {{3, 0, 3}};
    static wend_path path = {.waypoint_count = COUNT_OF(points)};
    points[1] = any_point(5, 0, 3);
    path.waypoints = NEED(points);
    return NEED(&path);
}

#define SWEEP_DRAW(function, ...)                                                                                      \
    for (sweep_begin(#function); sweep_next();) {                                                                      \
        function(renderer(), __VA_ARGS__);                                                                             \
        judge_answer(drawn_count != 0);                                                                                \
    }

void sweep_drawing(void** state) {
    (void)state;
    SWEEP_DRAW(wend_debug_draw_level, LEVEL)
    SWEEP_DRAW(wend_debug_draw_navgrid, NAVGRID)
    SWEEP_DRAW(wend_debug_draw_path, some_path())
    SWEEP_DRAW(wend_debug_draw_route, WORLD, HANDLE(route))
    SWEEP_DRAW(wend_debug_draw_routes, WORLD)
    SWEEP_DRAW(wend_debug_draw_changes, WORLD)
    SWEEP_DRAW(wend_debug_draw_entity, WORLD, HANDLE(entity))
    SWEEP_DRAW(wend_debug_draw_entities, WORLD)
    SWEEP_DRAW(wend_debug_draw_faults, NEED((wend_body[]){some_body()}),
               NEED((wend_fault[]){{.position = any_point(3, 0, 3)}}), 1)
    assert_swept_clean();
}
