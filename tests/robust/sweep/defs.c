#include "robust/sweep/defs.h"

#include "support/hooks.h"

wend_allocator some_allocator(void) {
    static Ledger ledger;
    wend_allocator allocator = ledger_allocator(&ledger);
    allocator.allocate = NEED(allocator.allocate);
    allocator.release = NEED(allocator.release);
    RESERVE(allocator);
    return allocator;
}

wend_body some_body(void) {
    wend_body body = CALL(wend_body_default, ());
    body.radius = number(0.4F);
    body.height = number(body.height);
    body.step = number(0.5F);
    body.slope = number(body.slope);
    body.ground_tolerance = number(body.ground_tolerance);
    RESERVE(body);
    return body;
}

const wend_box* some_box(void) {
    static wend_box box;
    box.center = point(2, 0, 2);
    box.size = extent(1, 1, 1);
    box.rotation = point(0, 10, 0);
    RESERVE(box);
    return NEED(&box);
}

const wend_convex* some_convex(void) {
    static wend_vec3 points[] = {{2, 0, 2}, {3, 0, 2}, {2, 0, 3}, {0, 0, 0}};
    static wend_convex convex;
    points[3] = point(2, 1, 2);
    convex.points = NEED(points);
    convex.point_count = whole(COUNT_OF(points));
    RESERVE(convex);
    return NEED(&convex);
}

const wend_mesh* some_mesh(void) {
    static wend_vec3 vertices[] = {{2, 0, 2}, {3, 0, 2}, {0, 0, 0}};
    static uint32_t indices[] = {0, 1, 2};
    static float transform[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    static wend_mesh mesh = {.vertex_count = COUNT_OF(vertices)};
    vertices[2] = point(2, 0, 3);
    indices[2] = whole(2);
    transform[0] = number(1);
    transform[13] = number(0);
    mesh.vertices = NEED(&vertices[0].x);
    mesh.indices32 = MAY(indices);
    mesh.index_count = whole(COUNT_OF(indices));
    mesh.transform = MAY(transform);
    RESERVE(mesh);
    return NEED(&mesh);
}

wend_stop some_stop(void) {
    wend_stop stop = {.position = point(6, 0, 3)};
    stop.wait = number(1);
    stop.event = MAY("halt");
    stop.animation = MAY_HANDLE(animation);
    stop.facing = point(1, 0, 1);
    stop.spread = number(0.5F);
    RESERVE(stop);
    return stop;
}
