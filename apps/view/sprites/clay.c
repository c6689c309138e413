#include "view/sprites/clay.h"

#include <string.h>

// The viewer looks down by 20 degrees.
static const float TILT_SINE = 0.342F;
static const float TILT_COSINE = 0.940F;

// A step in nearness that gets a line, in figure heights.
static const float CREASE = 0.075F;

// An egg in pixels of the cell, with Z toward the viewer.
typedef struct Egg {
    vec3s center;
    float radius, half_height;
    wend_color color;
} Egg;

void clay_begin(Clay* clay, float turn) {
    memset(clay, 0, sizeof *clay);
    clay->turn = turn;
}

static wend_color shaded(wend_color color, float red, float green, float blue) {
    return (wend_color){(uint8_t)fminf((float)color.r * red, 255), (uint8_t)fminf((float)color.g * green, 255),
                        (uint8_t)fminf((float)color.b * blue, 255), 255};
}

// Three flat tones, with cool shadows, read better at a few pixels than smooth shading does.
static wend_color toon(wend_color color, vec3s normal) {
    const float light = glms_vec3_dot(glms_vec3_normalize(normal), xyz(-0.45F, 0.62F, 0.64F));
    if (light > 0.86F) {
        return shaded(color, 1.13F, 1.12F, 1.06F);
    }
    return light > 0.12F ? shaded(color, 1, 1, 1) : shaded(color, 0.76F, 0.74F, 0.83F);
}

// Follows the pixel's ray in a space where the egg is the unit sphere.
static void paint_pixel(Clay* clay, const Egg* egg, int x, int y) {
    const float across = (float)x + 0.5F - egg->center.x;
    const float above = (float)y + 0.5F - egg->center.y;
    const vec3s size = xyz(egg->radius, egg->half_height, egg->radius);
    const vec3s start = glms_vec3_div(xyz(across, above * TILT_COSINE, -above * TILT_SINE), size);
    const vec3s ray = glms_vec3_div(xyz(0, TILT_SINE, TILT_COSINE), size);
    const float a = glms_vec3_dot(ray, ray);
    const float b = glms_vec3_dot(start, ray);
    const float discriminant = b * b - a * (glms_vec3_dot(start, start) - 1);
    if (discriminant < 0) {
        return;
    }
    const float travel = (sqrtf(discriminant) - b) / a;
    const float nearness = (egg->center.z + travel) / FIGURE_PIXELS;
    if (clay->colors[y][x].a == 0 || nearness > clay->nearness[y][x]) {
        clay->nearness[y][x] = nearness;
        clay->colors[y][x] = toon(egg->color, glms_vec3_div(along(start, ray, travel), size));
    }
}

void clay_egg(Clay* clay, vec3s center, float radius, float half_height, uint32_t color) {
    const vec3s at = glms_vec3_scale(center, FIGURE_PIXELS);
    const float across = at.x * cosf(clay->turn) + at.z * sinf(clay->turn);
    const float ahead = at.z * cosf(clay->turn) - at.x * sinf(clay->turn);
    const Egg egg = {
        .center = xyz(CELL_WIDTH / 2.0F + across, FOOT_PIXELS + at.y * TILT_COSINE - ahead * TILT_SINE,
                      at.y * TILT_SINE + ahead * TILT_COSINE),
        .radius = radius * FIGURE_PIXELS,
        .half_height = half_height * FIGURE_PIXELS,
        .color = color_from(color, 255),
    };
    // The outermost pixels are left for the outline.
    const float tall = hypotf(egg.half_height * TILT_COSINE, egg.radius * TILT_SINE);
    const int top = (int)fminf(egg.center.y + tall, CELL_HEIGHT - 3);
    const int right = (int)fminf(egg.center.x + egg.radius, CELL_WIDTH - 3);
    for (int y = (int)fmaxf(egg.center.y - tall, 2); y <= top; y++) {
        for (int x = (int)fmaxf(egg.center.x - egg.radius, 2); x <= right; x++) {
            paint_pixel(clay, &egg, x, y);
        }
    }
}

void clay_ball(Clay* clay, vec3s center, float radius, uint32_t color) {
    clay_egg(clay, center, radius, radius, color);
}

void clay_rod(Clay* clay, vec3s from, vec3s to, float from_radius, float to_radius, uint32_t color) {
    const int steps = 1 + (int)(3 * glms_vec3_distance(from, to) / (from_radius + to_radius));
    for (int i = 0; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        clay_ball(clay, glms_vec3_lerp(from, to, share), glm_lerp(from_radius, to_radius, share), color);
    }
}

// A pixel is inked, in a dark shade of its neighbour, where that is well in front of it.
static wend_color inked(const Clay* clay, int x, int y) {
    const wend_color own = clay->colors[y][x];
    const int reach = own.a == 0 ? 2 : 1;
    for (int v = y - reach; v <= y + reach; v++) {
        for (int u = x - reach; u <= x + reach; u++) {
            const bool near = abs(u - x) + abs(v - y) <= reach;
            if (!near || u < 0 || v < 0 || u >= CELL_WIDTH || v >= CELL_HEIGHT || clay->colors[v][u].a == 0) {
                continue;
            }
            if (own.a == 0) {
                return shaded(clay->colors[v][u], 0.27F, 0.22F, 0.27F);
            }
            if (clay->nearness[v][u] > clay->nearness[y][x] + CREASE) {
                return shaded(own, 0.62F, 0.57F, 0.62F);
            }
        }
    }
    return own;
}

void clay_finish(const Clay* clay, wend_color* cell) {
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < CELL_WIDTH; x++) {
            cell[y * SHEET_WIDTH + x] = inked(clay, x, y);
        }
    }
}
