// A scene for the viewer's tests, and ways to read what the viewer prints and draws.
#ifndef WEND_TESTS_VIEWER_H
#define WEND_TESTS_VIEWER_H

#include "apps/program.h"

// A green yard with a wall down its middle, and a tower whose top cannot be reached.
#define YARD_LEVEL                                                                                                     \
    "level:\n"                                                                                                         \
    "  boxes:\n"                                                                                                       \
    "    - {center: [0, -0.5, 0], size: [24, 1, 20], color: '#308030'}\n"                                              \
    "    - {name: wall, center: [0, 1, 0], size: [1, 2, 8], color: '#e0e0e0'}\n"                                       \
    "    - {name: tower, center: [8, 0.5, 6], size: [3, 1, 3], color: '#e0e0e0'}\n"

// With one NPC that stands at (-8, 0, 5), and four that pace along z = -7.
#define YARD                                                                                                           \
    YARD_LEVEL "routes:\n"                                                                                             \
               "  post: {mode: once, stops: [{at: [-8, 0, 5], wait: 9999}]}\n"                                         \
               "  beat: {mode: ping-pong, stops: [[0, 0, -7], [10, 0, -7]]}\n"                                         \
               "npcs:\n"                                                                                               \
               "  - {name: sentry, route: post, speed: 1}\n"                                                           \
               "  - {name: guard, route: beat, speed: 1, count: 4}\n"

// A day of 2,400 s from noon, in which the baker is at (-8, 0, 5) from 6:00 and at (-8, 0, -5) from 20:00.
#define YARD_WITH_A_DAY                                                                                                \
    YARD_LEVEL                                                                                                         \
    "clock: {day: 2400, start: 12}\n"                                                                                  \
    "schedules:\n"                                                                                                     \
    "  work: {6: [-8, 0, 5], 20: [-8, 0, -5]}\n"                                                                       \
    "npcs:\n"                                                                                                          \
    "  - {name: baker, schedule: work, speed: 1}\n"

// Flags that look straight down on the origin, with X to the right and Z toward the bottom.
#define FROM_ABOVE " --size 640x480 --target 0,0,0 --orbit 0,90,40 "

typedef struct Pixel {
    int x, y;
} Pixel;

// Where a point appears from above.
Pixel pixel_of(double x, double y, double z);

// The value of a key in what the viewer printed, as far as the end of the text. Empty if the key is not there.
const char* value_in(const char* state, const char* key);
wend_vec3 point_in(const char* state, const char* key);
double number_in(const char* state, const char* key);

typedef struct Shot {
    uint8_t* rgb;
    int width, height;
} Shot;

// Replaces the last one read, which holds until then.
const Shot* read_shot(const char* path);

typedef bool ColorTest(const uint8_t* rgb);
ColorTest is_grass, is_red, is_blue, is_wood, is_dark;

// How many pixels pass, of those up to `reach` from a centre along each axis.
uint32_t count_near(const Shot* shot, Pixel center, int reach, ColorTest* test);
uint32_t count_all(const Shot* shot, ColorTest* test);

#endif
