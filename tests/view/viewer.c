#include "view/viewer.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>

Pixel pixel_of(double x, double y, double z) {
    const double focal_length = 240 / tan(17.5 * M_PI / 180);
    return (Pixel){(int)lround(320 + x * focal_length / (40 - y)), (int)lround(240 + z * focal_length / (40 - y))};
}

const char* value_in(const char* state, const char* key) {
    const size_t size = strlen(key);
    for (const char* line = state; *line != '\0'; line += strcspn(line, "\n") + (strchr(line, '\n') != NULL)) {
        if (strncmp(line, key, size) == 0 && line[size] == ':') {
            return line + size + 2;
        }
    }
    return "";
}

double number_in(const char* state, const char* key) {
    const char* value = value_in(state, key);
    assert_string_not_equal(value, "");
    return strtod(value, NULL);
}

wend_vec3 point_in(const char* state, const char* key) {
    const char* value = value_in(state, key);
    assert_string_not_equal(value, "");
    char* at = NULL;
    wend_vec3 point = {.x = strtof(value, &at)};
    point.y = strtof(at + 1, &at);
    point.z = strtof(at + 1, &at);
    return point;
}

const Shot* read_shot(const char* path) {
    static Shot shot;
    stbi_image_free(shot.rgb);
    shot.rgb = stbi_load(path, &shot.width, &shot.height, NULL, 3);
    assert_non_null(shot.rgb);
    return &shot;
}

bool is_grass(const uint8_t* rgb) {
    return rgb[1] > 1.6 * rgb[0] && rgb[1] > 1.6 * rgb[2];
}

bool is_red(const uint8_t* rgb) {
    return rgb[0] > 110 && rgb[0] > 2.5 * rgb[1] && rgb[0] > 2.5 * rgb[2];
}

bool is_blue(const uint8_t* rgb) {
    return rgb[2] > 200 && rgb[2] > 3 * rgb[0];
}

bool is_wood(const uint8_t* rgb) {
    return rgb[0] > 1.1 * rgb[1] && rgb[1] > 1.2 * rgb[2];
}

bool is_dark(const uint8_t* rgb) {
    return rgb[0] < 85 && rgb[1] < 85 && rgb[2] < 85;
}

uint32_t count_near(const Shot* shot, Pixel center, int reach, ColorTest* test) {
    uint32_t count = 0;
    for (int y = 0; y < shot->height; y++) {
        for (int x = 0; x < shot->width; x++) {
            const bool near = abs(x - center.x) <= reach && abs(y - center.y) <= reach;
            count += near && test(shot->rgb + 3 * (y * shot->width + x));
        }
    }
    return count;
}

uint32_t count_all(const Shot* shot, ColorTest* test) {
    return count_near(shot, (Pixel){0, 0}, shot->width + shot->height, test);
}
