#include "groups/lookout.h"

#include "measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRID_CELL = 16, // metres
    GRID_SIDE = 64,
};

// Metres.
static const float near_radius = 12;
static const float sight_radius = 50;

// The grid is a list of entities for each cell, by their places in the storage order.
struct Lookout {
    uint32_t count;
    wend_entity* found;
    wend_vec3* positions;
    int32_t* next;
    int32_t heads[GRID_SIDE * GRID_SIDE];
};

Lookout* lookout_create(uint32_t entity_count) {
    Lookout* lookout = allocate(1, sizeof *lookout);
    lookout->count = entity_count;
    lookout->found = allocate(entity_count, sizeof(wend_entity));
    lookout->positions = allocate(entity_count, sizeof(wend_vec3));
    lookout->next = allocate(entity_count, sizeof(int32_t));
    return lookout;
}

void lookout_destroy(Lookout* lookout) {
    free(lookout->found);
    free(lookout->positions);
    free(lookout->next);
    free(lookout);
}

static int grid_cell(float metres) {
    const int cell = (int)((metres + 0.5F * GRID_CELL * GRID_SIDE) / GRID_CELL);
    return cell < 0 ? 0 : cell < GRID_SIDE ? cell : GRID_SIDE - 1;
}

static void grid_fill(Lookout* lookout, const wend_world* world) {
    const uint32_t count = wend_world_read_positions(world, 0, lookout->count, lookout->positions);
    memset(lookout->heads, -1, sizeof lookout->heads);
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3 feet = lookout->positions[i];
        int32_t* head = &lookout->heads[grid_cell(feet.z) * GRID_SIDE + grid_cell(feet.x)];
        lookout->next[i] = *head;
        *head = (int32_t)i;
    }
}

// Answers both queries in one walk. It lists those in sight, in no order, and only counts the near ones.
static uint32_t grid_look(const Lookout* lookout, wend_vec3 feet) {
    uint32_t seen = 0;
    uint32_t near = 0;
    for (int z = grid_cell(feet.z - sight_radius); z <= grid_cell(feet.z + sight_radius); z++) {
        for (int x = grid_cell(feet.x - sight_radius); x <= grid_cell(feet.x + sight_radius); x++) {
            for (int32_t i = lookout->heads[z * GRID_SIDE + x]; i >= 0; i = lookout->next[i]) {
                const wend_vec3 at = lookout->positions[i];
                const wend_vec3 way = {at.x - feet.x, at.y - feet.y, at.z - feet.z};
                const float squared = way.x * way.x + way.y * way.y + way.z * way.z;
                if (squared <= sight_radius * sight_radius) {
                    lookout->found[seen++].id = (uint64_t)i;
                }
                near += squared <= near_radius * near_radius;
            }
        }
    }
    return seen + near;
}

LookCost lookout_look(Lookout* lookout, const wend_world* plain, const wend_world* indexed, const wend_vec3* players,
                      uint32_t player_count) {
    double by_grid = 0;
    double by_wend = 0;
    const double start = thread_seconds();
    grid_fill(lookout, plain);
    for (uint32_t i = 0; i < player_count; i++) {
        by_grid += grid_look(lookout, players[i]);
    }
    const double middle = thread_seconds();
    for (uint32_t i = 0; i < player_count; i++) {
        by_wend += wend_world_find_in_sphere(indexed, players[i], near_radius, lookout->found, lookout->count);
        by_wend += wend_world_find_in_sphere(indexed, players[i], sight_radius, lookout->found, lookout->count);
    }
    const LookCost cost = {middle - start, thread_seconds() - middle};
    if (fabs(by_wend - by_grid) > 2 + by_grid / 1e5) { // the grid's floats may misjudge an entity on a rim
        die(EXIT_NEGATIVE, "wend's queries found %.0f entities, and the game's own grid %.0f", by_wend, by_grid);
    }
    return cost;
}
