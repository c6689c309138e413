#include "support/random_level.h"

// The hills of the level in hand.
static struct { double height, wave, phase; } hills;

static double hill_height(double x, double z) {
    const double u = x * hills.wave + hills.phase;
    const double v = z * hills.wave - hills.phase;
    return hills.height * (sin(u) * cos(0.8 * v) + 0.2 * sin(2.3 * u + 1.9 * v));
}

// Each builder works round the scene's origin, in units of the body's radius where size matters.
typedef void Builder(Scene* scene, double unit);

static void add_random_box(Scene* scene, double unit) {
    const double height =
        draw_chance(scene, 0.5) ? draw(scene, 0.05, 1.5) * scene->body.step : draw(scene, 1, 9) * unit;
    const wend_vec3 size = xyz(draw(scene, 0.05, 12) * unit, 2 * height, draw(scene, 0.05, 12) * unit);
    add_turned_box(scene, xyz(0, 0, 0), size, 0);
}

static void add_tumbled_box(Scene* scene, double unit) {
    wend_box box = {.center = at(scene, 0, draw(scene, -1, 7) * unit, 0), .id = ++scene->shape_count};
    box.size = scaled(random_point(&scene->seed, 0.1, 10), unit);
    box.rotation = random_point(&scene->seed, -50, 50);
    assert_ok(wend_level_add_box(scene->level, &box, &last_error));
}

static void add_landing(Scene* scene, double unit, double x, double y, double width) {
    const double thickness = draw_chance(scene, 0.5) ? y : 0.1 * unit;
    add_block(scene, xyz(x, y - thickness, -width / 2), xyz(x + draw(scene, 4, 12) * unit, y, width / 2));
}

static void add_random_ramp(Scene* scene, double unit) {
    const double run = draw(scene, 3, 14) * unit;
    const double rise = run * tan(draw(scene, 5, scene->body.slope + 10) * DEGREE);
    const double half = draw(scene, 1, 5) * unit;
    if (draw_chance(scene, 0.5)) {
        add_ramp(scene, xyz(-run, 0, 0), run, rise, 2 * half);
    } else {
        add_quad(scene, xyz(-run, 0, -half), xyz(-run, 0, half), xyz(0, rise, half), xyz(0, rise, -half));
    }
    add_landing(scene, unit, 0, rise, 2 * half);
}

static void add_random_stairs(Scene* scene, double unit) {
    const double riser = draw(scene, 0.2, 1.1) * scene->body.step;
    const double tread = riser / tan(draw(scene, 12, scene->body.slope + 10) * DEGREE);
    const double half = draw(scene, 1, 5) * unit;
    const int count = 2 + (int)random_below(&scene->seed, 10);
    const bool open = draw_chance(scene, 0.5);
    for (int i = 0; i < count; i++) {
        const double y = (i + 1) * riser;
        add_block(scene, xyz((i - count) * tread, open ? y - riser / 4 : 0, -half),
                  xyz((i + 1 - count) * tread, y, half));
    }
    add_landing(scene, unit, 0, count * riser, 2 * half);
}

static void add_random_wall(Scene* scene, double unit) {
    const double half = draw(scene, 3, 14) * unit;
    const double lean = draw_chance(scene, 0.5) ? 0 : draw(scene, 0, 6) * unit;
    add_quad(scene, xyz(0, -unit, -half), xyz(0, -unit, half), xyz(lean, 8 * unit, half), xyz(lean, 8 * unit, -half));
}

double add_random_level(Scene* scene) {
    static Builder* const builders[] = {add_random_box,  add_random_box,    add_tumbled_box,
                                        add_random_ramp, add_random_stairs, add_random_wall};
    scene_draw_body(scene);
    scene->cell = fmaxf(scene->cell, scene->body.radius / 3);
    const double unit = scene->body.radius;
    const double half = 30 * unit;
    if (draw_chance(scene, 0.4)) {
        hills.height = draw(scene, 0.3, 4) * unit;
        hills.wave = draw(scene, 0.08, 0.3) / unit;
        hills.phase = draw(scene, 0, 7);
        add_terrain(scene, half, half, half / (4 + random_below(&scene->seed, 14)), hill_height);
    } else {
        add_floor(scene, half, half);
    }
    const Pose pose = scene->pose;
    for (uint32_t left = 6 + random_below(&scene->seed, 16); left > 0; left--) {
        const wend_vec3 place = random_point(&scene->seed, -0.8 * half, 0.8 * half);
        scene->pose = (Pose){draw(scene, 0, 360), at(scene, place.x, 0, place.z)};
        builders[random_below(&scene->seed, COUNT_OF(builders))](scene, unit);
        scene->pose = pose;
    }
    return half;
}
