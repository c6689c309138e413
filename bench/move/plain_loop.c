// The noclip loop that a game would write for itself: one pass over packed entities, with one square root and one
// division each. It is given the waypoints that wend planned.
#include "move/contender.h"

#include <math.h>
#include <stdlib.h>

typedef struct Waypoint {
    wend_vec3 position;
    uint32_t next; // so that a loop needs no modulo, and an entity no route
} Waypoint;

typedef struct Entity {
    wend_vec3 position;
    wend_vec3 velocity;
    float speed;
    uint32_t waypoint;
} Entity;
_Static_assert(sizeof(Entity) == 32, "two entities to a cache line");

typedef struct Game {
    Waypoint* waypoints;
    Entity* entities;
    uint32_t count;
} Game;

static void frame(void* state) {
    const Game* game = state;
    const Waypoint* restrict waypoints = game->waypoints;
    Entity* restrict entities = game->entities;
    const uint32_t count = game->count;
    const float seconds = 1.0F / FRAME_RATE;
    for (uint32_t i = 0; i < count; i++) {
        Entity* entity = &entities[i];
        const Waypoint* target = &waypoints[entity->waypoint];
        const float x = target->position.x - entity->position.x;
        const float y = target->position.y - entity->position.y;
        const float z = target->position.z - entity->position.z;
        const float remaining = sqrtf(x * x + y * y + z * z);
        if (remaining <= entity->speed * seconds) {
            entity->position = target->position;
            entity->waypoint = target->next;
            continue;
        }
        const float scale = entity->speed / remaining;
        entity->velocity = (wend_vec3){x * scale, y * scale, z * scale};
        entity->position.x += entity->velocity.x * seconds;
        entity->position.y += entity->velocity.y * seconds;
        entity->position.z += entity->velocity.z * seconds;
    }
}

static void* create(const Workload* workload, uint32_t count) {
    Game* game = allocate(1, sizeof *game);
    *game = (Game){.waypoints = allocate((size_t)PATROL_COUNT * PATROL_CAPACITY, sizeof(Waypoint)),
                   .entities = allocate(count, sizeof(Entity)),
                   .count = count};
    uint32_t firsts[PATROL_COUNT];
    uint32_t used = 0;
    for (uint32_t i = 0; i < PATROL_COUNT; i++) {
        const Patrol* patrol = &workload->patrols[i];
        firsts[i] = used;
        for (uint32_t leg = 0; leg < patrol->leg_count; leg++) {
            game->waypoints[used++] = (Waypoint){patrol->waypoints[leg], firsts[i] + (leg + 1) % patrol->leg_count};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const Walker walker = workload_walker(workload, i);
        const PatrolPlace start = patrol_place(&workload->patrols[walker.patrol], walker.start_distance);
        game->entities[i] = (Entity){.position = start.position,
                                     .speed = walker.speed,
                                     .waypoint = game->waypoints[firsts[walker.patrol] + start.leg].next};
    }
    return game;
}

static void locate(void* state, wend_vec3* positions) {
    const Game* game = state;
    for (uint32_t i = 0; i < game->count; i++) {
        positions[i] = game->entities[i].position;
    }
}

static void destroy(void* state) {
    Game* game = state;
    free(game->waypoints);
    free(game->entities);
    free(game);
}

const Contender plain_loop_contender = {
    .name = "the plain noclip loop",
    .leeway = {.metres = 0.5, .least_pace = 0.95},
    .create = create,
    .frame = frame,
    .locate = locate,
    .destroy = destroy,
};
