// The scene's builders.
#include "support/scene.h"

static wend_vec3 placed(const Scene* scene, wend_vec3 point) {
    return at(scene, point.x, point.y, point.z);
}

uint32_t add_turned_box(Scene* scene, wend_vec3 center, wend_vec3 size, double yaw) {
    const wend_box box = {.center = placed(scene, center),
                          .size = size,
                          .rotation = xyz(0, scene->pose.yaw + yaw, 0),
                          .id = ++scene->shape_count};
    assert_ok(wend_level_add_box(scene->level, &box, &last_error));
    return box.id;
}

uint32_t add_block(Scene* scene, wend_vec3 min, wend_vec3 max) {
    return add_turned_box(scene, lerp(min, max, 0.5), minus(max, min), 0);
}

uint32_t add_floor(Scene* scene, double half_x, double half_z) {
    return add_block(scene, xyz(-half_x, -1, -half_z), xyz(half_x, 0, half_z));
}

uint32_t add_wall(Scene* scene, wend_vec3 from, wend_vec3 to, double thickness) {
    const wend_vec3 center = plus(lerp(from, to, 0.5), xyz(0, 1.5, 0));
    const double yaw = atan2((double)from.z - to.z, (double)to.x - from.x) / DEGREE;
    return add_turned_box(scene, center, xyz(distance(from, to), 3, thickness), yaw);
}

uint32_t add_convex(Scene* scene, const wend_vec3* points, uint32_t count) {
    wend_vec3 corners[16];
    assert_in_range(count, 4, COUNT_OF(corners));
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = placed(scene, points[i]);
    }
    const wend_convex convex = {.points = corners, .point_count = count, .id = ++scene->shape_count};
    assert_ok(wend_level_add_convex(scene->level, &convex, &last_error));
    return convex.id;
}

uint32_t add_ramp(Scene* scene, wend_vec3 foot, double run, double rise, double width) {
    wend_vec3 points[6];
    for (int i = 0; i < 6; i++) {
        points[i] = plus(foot, xyz(i % 3 > 0 ? run : 0, i % 3 == 2 ? rise : 0, i < 3 ? -width / 2 : width / 2));
    }
    return add_convex(scene, points, 6);
}

void add_stairs(Scene* scene, wend_vec3 foot, int count, double tread, double riser, double width) {
    for (int i = 0; i < count; i++) {
        add_block(scene, plus(foot, xyz(i * tread, 0, -width / 2)),
                  plus(foot, xyz((i + 1) * tread, (i + 1) * riser, width / 2)));
    }
}

static void add_triangles(Scene* scene, const wend_vec3* corners, uint32_t count, uint32_t id) {
    const wend_mesh mesh = {.vertices = &corners->x, .vertex_count = count, .id = id};
    assert_ok(wend_level_add_mesh(scene->level, &mesh, &last_error));
}

static void add_quad_with_id(Scene* scene, const wend_vec3 quad[4], uint32_t id) {
    // The two halves wind opposite ways, which must not matter.
    static const int order[] = {0, 1, 2, 0, 3, 2};
    wend_vec3 corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = placed(scene, quad[order[i]]);
    }
    add_triangles(scene, corners, 6, id);
}

uint32_t add_quad(Scene* scene, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d) {
    add_quad_with_id(scene, (wend_vec3[]){a, b, c, d}, ++scene->shape_count);
    return scene->shape_count;
}

uint32_t add_terrain(Scene* scene, double half_x, double half_z, double spacing, double (*height)(double x, double z)) {
    const long columns = lround(2 * half_x / spacing);
    const long rows = lround(2 * half_z / spacing);
    scene->shape_count++;
    for (long cell = 0; cell < columns * rows; cell++) {
        wend_vec3 quad[4];
        for (int i = 0; i < 4; i++) {
            const long column = cell % columns + (i == 1 || i == 2);
            const long row = cell / columns + (i >= 2);
            const double x = (double)column * spacing - half_x;
            const double z = (double)row * spacing - half_z;
            quad[i] = xyz(x, height(x, z), z);
        }
        add_quad_with_id(scene, quad, scene->shape_count);
    }
    return scene->shape_count;
}

void add_yard(Scene* scene) {
    add_floor(scene, 12, 12);
    add_block(scene, xyz(-2, 0, -2), xyz(2, 3, 2));
}

void add_village(Scene* scene) {
    add_yard(scene);
    add_ramp(scene, xyz(-6, 0, 7.5), 4, 1.5, 3);
    add_block(scene, xyz(-2, 0, 6), xyz(2, 1.5, 9));
    for (int i = 1; i < 6; i++) {
        add_block(scene, xyz(2 + 0.4 * (i - 1), 0, 6), xyz(2 + 0.4 * i, 1.5 - 0.25 * i, 9));
    }
    for (int i = 0; i < 7; i++) {
        const double height = i % 2 ? 0.3 : 2;
        const wend_vec3 center = xyz(3 * i - 9, height / 2, random_between(&scene->seed, -9, -6));
        add_turned_box(scene, center, xyz(1.5, height, 0.9), random_between(&scene->seed, 0, 180));
    }
}
