#include "town.h"

#include <math.h>
#include <stdlib.h>

// The town is a grid of plots, and each holds one thing near its middle.
static const double plot_side = 8;
enum {
    MOST_ATTEMPTS = 10000, // to find room for a box in the streets
    STAIR_STEPS = 5,
    MOST_BOXES_IN_PLOT = STAIR_STEPS + 1
};

typedef struct Plot {
    Town* town;
    uint64_t* seed;
    wend_vec3 center;
    double yaw; // degrees
} Plot;

// By the right-hand rule about X and then Y, as the level turns a box. No box of the town turns about Z.
static wend_vec3 turned(wend_vec3 v, double pitch, double yaw) {
    const double y = v.y * cos(pitch * DEGREE) - v.z * sin(pitch * DEGREE);
    const double z = v.y * sin(pitch * DEGREE) + v.z * cos(pitch * DEGREE);
    return xyz(v.x * cos(yaw * DEGREE) + z * sin(yaw * DEGREE), y, z * cos(yaw * DEGREE) - v.x * sin(yaw * DEGREE));
}

static wend_vec3 sum(wend_vec3 a, wend_vec3 b) {
    return (wend_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static void add_box(const Plot* plot, wend_vec3 center, wend_vec3 size, double pitch) {
    Town* town = plot->town;
    town->boxes[town->box_count] = (wend_box){.center = sum(plot->center, turned(center, 0, plot->yaw)),
                                              .size = size,
                                              .rotation = xyz(pitch, plot->yaw, 0),
                                              .id = town->box_count};
    town->box_count++;
}

// An upright box on the ground, `z` along the plot.
static void add_block(const Plot* plot, double z, wend_vec3 size) {
    add_box(plot, xyz(0, size.y / 2, z), size, 0);
}

static void add_random_block(const Plot* plot, double z, wend_vec3 least, wend_vec3 most) {
    wend_vec3 size;
    size.x = (float)random_between(plot->seed, least.x, most.x);
    size.y = (float)random_between(plot->seed, least.y, most.y);
    size.z = (float)random_between(plot->seed, least.z, most.z);
    add_block(plot, z, size);
}

static void add_deck_with_ramp(const Plot* plot) {
    const double run = 3;
    const double rise = random_between(plot->seed, 0.8, 1.7);
    const double thickness = 0.2;
    const double pitch = atan2(rise, run) / DEGREE;
    add_block(plot, -1.25, xyz(2.5, rise, 2.5));
    // The slab's top runs from the deck's edge to the ground.
    const wend_vec3 center = sum(xyz(0, rise / 2, run / 2), turned(xyz(0, -thickness / 2, 0), pitch, 0));
    add_box(plot, center, xyz(2, thickness, hypot(run, rise)), pitch);
}

static void add_deck_with_stairs(const Plot* plot) {
    const double tread = 0.35;
    const double riser = random_between(plot->seed, 0.15, 0.25);
    add_block(plot, -1.25, xyz(2.5, riser * (STAIR_STEPS + 1), 2.5));
    for (int i = 0; i < STAIR_STEPS; i++) {
        add_block(plot, tread * (i + 0.5), xyz(2, riser * (STAIR_STEPS - i), tread));
    }
}

static void fill_plot(const Plot* plot) {
    const double kind = random_between(plot->seed, 0, 1);
    if (kind < 0.35) {
        add_random_block(plot, 0, xyz(2.5, 2.5, 2.5), xyz(5, 6, 5)); // a house
    } else if (kind < 0.5) {
        add_random_block(plot, 0, xyz(3, 1, 0.2), xyz(7, 2.5, 0.4)); // a wall
    } else if (kind < 0.75) {
        add_random_block(plot, -1.5, xyz(0.5, 0.2, 0.5), xyz(1.5, 1.5, 1.5)); // crates, some low enough to step on
        add_random_block(plot, 1.5, xyz(0.5, 0.2, 0.5), xyz(1.5, 1.5, 1.5));
    } else if (kind < 0.88) {
        add_deck_with_ramp(plot);
    } else {
        add_deck_with_stairs(plot);
    }
}

// With `across` plots along each side.
static Town generate(double size, uint32_t across, uint64_t seed) {
    Town town = {.size = size, .boxes = allocate(1 + (size_t)across * across * MOST_BOXES_IN_PLOT, sizeof(wend_box))};
    Plot plot = {.town = &town, .seed = &seed};
    add_box(&plot, xyz(0, -0.5, 0), xyz(size, 1, size), 0);
    for (uint32_t row = 0; row < across; row++) {
        for (uint32_t column = 0; column < across; column++) {
            plot.center.x = (float)((column + random_between(&seed, 0.4, 0.6)) * plot_side - size / 2);
            plot.center.z = (float)((row + random_between(&seed, 0.4, 0.6)) * plot_side - size / 2);
            plot.yaw = random_between(&seed, 0, 360);
            fill_plot(&plot);
        }
    }
    return town;
}

Town town_generate(double size, uint64_t seed) {
    return generate(size, (uint32_t)(size / plot_side), seed);
}

Town town_of_houses(double size, uint64_t seed) {
    const double side = 16;
    const uint32_t across = (uint32_t)(size / side);
    Town town = {.size = size, .boxes = allocate(1 + (size_t)across * across, sizeof(wend_box))};
    Plot plot = {.town = &town, .seed = &seed};
    add_box(&plot, xyz(0, -0.5, 0), xyz(size, 1, size), 0);
    for (uint32_t row = 0; row < across; row++) {
        for (uint32_t column = 0; column < across; column++) {
            plot.center = xyz((column + 0.5) * side - size / 2, 0, (row + 0.5) * side - size / 2);
            plot.yaw = random_between(&seed, 0, 360);
            const double width = random_between(&seed, 7, 10);
            const double depth = random_between(&seed, 7, 10);
            if (random_between(&seed, 0, 1) < 0.9) {
                add_box(&plot, xyz(0, 2, 0), xyz(width, 4, depth), 0);
            }
        }
    }
    return town;
}

Town town_empty(double size) {
    return generate(size, 0, 0);
}

void town_free(Town* town) {
    free(town->boxes);
    *town = (Town){0};
}

static bool is_in_street(const Town* town, wend_vec3 point, double clearing) {
    for (const wend_box* box = town->boxes + 1; box < town->boxes + town->box_count; box++) {
        if (distance_in_plan(box->center, point) < distance_in_plan(box->size, xyz(0, 0, 0)) / 2 + clearing) {
            return false;
        }
    }
    return true;
}

wend_box town_street_box(const Town* town, double east, uint64_t seed) {
    const double side = 1;
    const double clearing = 2; // metres from its middle to the nearest shape, and to the town's edge
    const double room = town->size / 2 - clearing;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const double x = random_between(&seed, -room, fmin(east - side, room));
        const wend_vec3 center = xyz(x, side / 2, random_between(&seed, -room, room));
        if (is_in_street(town, center, clearing)) {
            return (wend_box){.center = center, .size = xyz(side, side, side)};
        }
    }
    die(EXIT_NEGATIVE, "found no room for a box in %d attempts", MOST_ATTEMPTS);
}

static void add_hills(wend_level* level, double size) {
    const double spacing = 2;
    const uint32_t side = (uint32_t)(size / spacing) + 1;
    float* heights = allocate((size_t)side * side, sizeof *heights);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const double x = column * spacing;
            const double z = row * spacing;
            heights[row * side + column] = (float)(0.5 + 0.4 * sin(x / 19) * sin(z / 23) + 0.1 * cos(x / 5 - z / 6));
        }
    }
    const wend_heightmap hills = {
        .image = {.pixels = heights, .width = side, .height = side, .channels = 1, .sample_type = WEND_SAMPLE_FLOAT},
        .position = xyz(-size / 2, 0, -size / 2),
        .size = xyz(size, 1, size)};
    wend_error error;
    require(wend_level_add_heightmap(level, &hills, &error), &error);
    free(heights);
}

wend_level* town_level(const Town* town) {
    wend_error error;
    wend_level* level = NULL;
    require(wend_level_create(NULL, &level, &error), &error);
    for (uint32_t i = 0; i < town->box_count; i++) {
        require(wend_level_add_box(level, &town->boxes[i], &error), &error);
    }
    if (town->rolling) {
        add_hills(level, town->size);
    }
    require(wend_level_build(level, &error), &error);
    return level;
}
