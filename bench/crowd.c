#include "crowd.h"

#include <stdlib.h>

typedef struct Crowd {
    wend_world* world;
    wend_vec3* positions; // in storage order
    uint32_t count;
} Crowd;

void* crowd_create(const Workload* workload, uint32_t count, wend_flags flags) {
    Crowd* crowd = allocate(1, sizeof *crowd);
    *crowd = (Crowd){.world = workload_world(workload, flags & WEND_NOCLIP ? count : 0),
                     .positions = allocate(count, sizeof(wend_vec3)),
                     .count = count};
    wend_error error;
    wend_route routes[PATROL_COUNT];
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        require(patrol_create_route(&workload->patrols[i], crowd->world, &routes[i], &error), &error);
    }
    wend_entity_def def = wend_entity_def_default();
    def.flags = flags;
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        def.route = routes[walker.patrol];
        def.speed = walker.speed;
        def.start_distance = walker.start_distance;
        def.user = i;
        require(wend_entity_create(crowd->world, &def, NULL, &error), &error);
    }
    return crowd;
}

void crowd_frame(void* state) {
    const Crowd* crowd = state;
    wend_error error;
    require(wend_world_step(crowd->world, 1.0 / FRAME_RATE, &error), &error);
    wend_world_read_positions(crowd->world, 0, crowd->count, crowd->positions);
}

void crowd_locate(const void* state, wend_vec3* positions) {
    const Crowd* crowd = state;
    uint64_t* walkers = allocate(crowd->count, sizeof *walkers);
    wend_world_read_users(crowd->world, 0, crowd->count, walkers);
    for (uint32_t i = 0; i < crowd->count; i++) {
        positions[walkers[i]] = crowd->positions[i];
    }
    free(walkers);
}

void crowd_destroy(void* state) {
    Crowd* crowd = state;
    wend_world_destroy(crowd->world);
    free(crowd->positions);
    free(crowd);
}
