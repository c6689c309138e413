// One run through the whole core, in plain C so that it builds wherever the core does. Every kernel on every platform
// must give the same bits.
#include "wend/wend.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Changes only with a deliberate change to the bake, the search or the movement. The run prints the new value.
#define PINNED_HASH 0xAA8C527449C44491U

enum {
    ROUTE_COUNT = 12,
    NPC_COUNT = 203,
    STEP_COUNT = 900,
    FIRST_CHANGE = 350,
};

static wend_error error;

static void must(wend_status status) {
    if (status != WEND_OK) {
        printf("failed: %s\n", error.message);
        exit(1); // NOLINT(concurrency-mt-unsafe): one thread
    }
}

// FNV-1a, over the bytes of a word from the lowest.
static uint64_t hash_word(uint64_t hash, uint64_t word) {
    for (uint32_t i = 0; i < 64; i += 8) {
        hash = (hash ^ (word >> i & 0xFFU)) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t hash_vectors(uint64_t hash, const wend_vec3* vectors, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits[3];
        memcpy(bits, &vectors[i], sizeof bits);
        hash = hash_word(hash_word(hash, (uint64_t)bits[0] << 32U | bits[1]), bits[2]);
    }
    return hash;
}

// A yard with houses at angles, a ramp and stairs up to a deck, and a hill of triangles.
static wend_level* make_level(void) {
    wend_level* level = NULL;
    must(wend_level_create(NULL, &level, &error));
    const wend_box boxes[] = {
        {.center = {0, -0.5F, 0}, .size = {40, 1, 40}},
        {.center = {-9, 1.5F, -8}, .size = {6, 3, 4}, .rotation = {0, 23, 0}},
        {.center = {2, 1.5F, -11}, .size = {5, 3, 5}, .rotation = {0, -41, 0}},
        {.center = {8, 1, 4}, .size = {6, 2, 6}},
        {.center = {2.3F, 0.9F, 4}, .size = {5.9F, 0.2F, 3}, .rotation = {0, 0, 20}},
    };
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        must(wend_level_add_box(level, &boxes[i], &error));
    }
    for (int step = 1; step < 10; step++) {
        const float height = 0.2F * (float)step;
        const wend_box tread = {.center = {8, height / 2, 9.85F - 0.3F * (float)step}, .size = {2, height, 0.3F}};
        must(wend_level_add_box(level, &tread, &error));
    }
    static const float hill[] = {-16, 0, 4, -16, 0, 16, -4, 0, 16, -4, 0, 4, -11, 2.5F, 9};
    static const uint16_t faces[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const wend_mesh mesh = {.vertices = hill, .vertex_count = 5, .indices16 = faces, .index_count = 12};
    must(wend_level_add_mesh(level, &mesh, &error));
    must(wend_level_build(level, &error));
    return level;
}

static void populate(wend_world* world, const wend_navgrid* navgrid, wend_entity* npcs) {
    uint64_t seed = 7;
    wend_route routes[ROUTE_COUNT];
    for (uint32_t r = 0; r < ROUTE_COUNT; r++) {
        wend_stop stops[4] = {{.position = {8, 2, 4}, .wait = 0.75F, .event = "deck"}};
        for (uint32_t i = 1; i < 4; i++) {
            wend_place place;
            must(wend_navgrid_random_reachable(navgrid, stops[0].position, &seed, &place) ? WEND_OK
                                                                                          : WEND_ERROR_NO_PATH);
            stops[i].position = place.position;
        }
        wend_route_def def = wend_route_def_default();
        def.stops = stops;
        def.stop_count = 4;
        def.mode = (wend_route_mode)(r % 3);
        must(wend_route_create(world, &def, &routes[r], &error));
    }
    for (uint32_t i = 0; i < NPC_COUNT; i++) {
        wend_entity_def def = wend_entity_def_default();
        def.route = routes[i % ROUTE_COUNT];
        def.speed = 0.5F + (float)i / 64;
        def.start_distance = i * 0.37;
        def.events = i % 5 == 0 ? WEND_ALL_EVENTS : 0;
        must(wend_entity_create(world, &def, &npcs[i], &error));
    }
}

// Every kind of change, each at its own steps.
typedef struct Changes {
    wend_door door;
    wend_obstacle crate;
} Changes;

static void furnish(wend_world* world, Changes* changes, const wend_entity* npcs) {
    const wend_box leaf = {.center = {8, 1.5F, 9}, .size = {2.4F, 3, 0.2F}};
    wend_door_def door = wend_door_def_default();
    door.shapes = (wend_shapes){.boxes = &leaf, .box_count = 1};
    must(wend_door_create(world, &door, &changes->door, &error));
    const wend_box box = {.center = {0, 0.6F, 0}, .size = {2, 1.2F, 1.5F}};
    const wend_obstacle_def crate = {.shapes = {.boxes = &box, .box_count = 1}, .position = {-3, 0, 0}};
    must(wend_obstacle_create(world, &crate, &changes->crate, &error));
    const wend_link_def ladder = {
        .from = {11.5F, 0, 4}, .to = {10.4F, 2, 4}, .kind = WEND_LINK_LADDER, .both_ways = true};
    wend_link link;
    must(wend_link_create(world, &ladder, &link, &error));
    const wend_vec3 outline[] = {{-18, 0, -3}, {18, 0, -5}, {18, 0, -2}, {-18, 0, 0}};
    wend_area_def road = wend_area_def_default();
    road.points = outline;
    road.point_count = 4;
    must(wend_area_create(world, &road, NULL, &error));
    wend_filter_def likes_roads = wend_filter_def_default();
    likes_roads.costs[0] = 3;
    wend_filter filter;
    must(wend_filter_create(world, &likes_roads, &filter, &error));
    must(wend_entity_set_filter(world, npcs[1], filter, &error));
    must(wend_entity_go_to(world, npcs[1], &(wend_stop){.position = {17, 0, -12}}, &error));
    must(wend_entity_chase(world, npcs[2], &(wend_chase_def){.target = npcs[150], .distance = 1}, &error));
    must(wend_entity_flee(world, npcs[3], &(wend_flee_def){.target = npcs[151], .distance = 12}, &error));
    must(wend_entity_follow(world, npcs[4], &(wend_follow_def){.leader = npcs[153], .behind = 1, .right = 1}, &error));
}

static void change(wend_world* world, Changes* changes, const wend_entity* npcs, uint32_t step) {
    if (step == FIRST_CHANGE) {
        furnish(world, changes, npcs);
    } else if (step > FIRST_CHANGE && step % 40 == 0) {
        const float along = (float)(step % 280) / 20;
        must(wend_door_set_open(world, changes->door, step % 80 == 0, &error));
        must(wend_obstacle_move(world, changes->crate, (wend_vec3){along - 9, 0, 1}, (wend_vec3){0, 9 * along, 0},
                                &error));
        must(wend_entity_push(world, npcs[step % NPC_COUNT], (wend_vec3){3, 2, -4}, &error));
    }
}

static uint64_t run(const wend_navgrid* navgrid, wend_kernel kernel) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    def.kernel = kernel;
    wend_world* world = NULL;
    must(wend_world_create(&def, &world, &error));
    wend_entity npcs[NPC_COUNT];
    populate(world, navgrid, npcs);

    Changes changes = {0};
    uint64_t hash = 0xCBF29CE484222325U;
    for (uint32_t step = 0; step < STEP_COUNT; step++) {
        // Each NPC in turn collides for a while, and then rejoins the fast path.
        must(wend_entity_set_flags(world, npcs[step % NPC_COUNT], WEND_WAYPOINTS, &error));
        const wend_flags avoid = step > FIRST_CHANGE && step % 3 == 0 ? WEND_AVOID : 0;
        must(wend_entity_set_flags(world, npcs[(step + NPC_COUNT - 9) % NPC_COUNT],
                                   WEND_WAYPOINTS | WEND_NOCLIP | avoid, &error));
        change(world, &changes, npcs, step);
        must(wend_world_step(world, step % 300 == 299 ? 100 : 1.0 / 30, &error));
        wend_vec3 vectors[NPC_COUNT];
        hash = hash_vectors(hash, vectors, wend_world_read_positions(world, 0, NPC_COUNT, vectors));
        hash = hash_vectors(hash, vectors, wend_world_read_facings(world, 0, NPC_COUNT, vectors));
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            hash = hash_word(hash_word(hash, (uint64_t)events.items[i].time), events.items[i].entity.id);
        }
    }
    hash = hash_word(hash, wend_world_get_hash(world));
    wend_world_destroy(world);
    return hash;
}

int main(void) {
    wend_level* level = make_level();
    wend_navgrid* navgrid = NULL;
    must(wend_navgrid_bake(level, NULL, &navgrid, &error));
    int failures = 0;
    for (wend_kernel kernel = WEND_KERNEL_SCALAR; kernel <= WEND_KERNEL_NEON; kernel++) {
        if (wend_kernel_is_available(kernel)) {
            const uint64_t hash = run(navgrid, kernel);
            printf("%-6s 0x%016" PRIX64 " %s\n", wend_kernel_name(kernel), hash,
                   hash == PINNED_HASH ? "ok" : "DIFFERS");
            failures += hash != PINNED_HASH;
        }
    }
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
    return failures != 0;
}
