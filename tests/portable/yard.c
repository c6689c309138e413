#include "yard.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

enum {
    ROUTE_COUNT = 12,
    FIRST_EXTRA = 20, // The NPCs before this one get orders of their own.
    FURNISHED = 250,
    ORDERED = 300,
    CLEARED = 800,
    RUSHED = 840,
};

static const wend_vec3 deck = {8, 2, 4};
static const wend_vec3 roof = {2, 3, -11};

void yard_require(bool holds, const char* what, const char* why) {
    if (!holds) {
        (void)fprintf(stderr, "%s: %s\n", what, why);
        exit(EXIT_FAILURE);
    }
}

Bytes bytes_of_navgrid(const wend_navgrid* navgrid) {
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    void* data = malloc(size);
    REQUIRE(data != NULL && wend_navgrid_save(navgrid, data, size) == size);
    return (Bytes){data, size};
}

Bytes bytes_of_world(const wend_world* world) {
    const size_t size = wend_world_save(world, NULL, 0);
    void* data = malloc(size);
    REQUIRE(data != NULL && wend_world_save(world, data, size) == size);
    return (Bytes){data, size};
}

// FNV-1a. Numbers are hashed as they lie in memory, so the pinned value is that of little-endian machines.
uint64_t hash_bytes(uint64_t hash, const void* data, size_t size) {
    const unsigned char* bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t hash_word(uint64_t hash, uint64_t word) {
    return hash_bytes(hash, &word, sizeof word);
}

// A hill of triangles, a rock and a rough field.
static void add_nature(wend_level* level) {
    static const float hill[] = {-16, 0, 4, -16, 0, 16, -4, 0, 16, -4, 0, 4, -11, 2.5F, 9};
    static const uint16_t faces[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    const wend_mesh mesh = {.vertices = hill, .vertex_count = 5, .indices16 = faces, .index_count = COUNT(faces)};
    MUST(wend_level_add_mesh, level, &mesh);
    static const wend_vec3 corners[] = {{13, 0, -8}, {16, 0, -9}, {15, 0, -6}, {14, 2, -7.5F}, {15, 1.7F, -8}};
    const wend_convex rock = {.points = corners, .point_count = COUNT(corners)};
    MUST(wend_level_add_convex, level, &rock);
    static const uint8_t heights[] = {0, 0, 0, 0, 0, 255, 90, 0, 0, 140, 201, 0, 0, 0, 0, 0};
    const wend_heightmap field = {.image = {.pixels = heights, .width = 4, .height = 4, .channels = 1},
                                  .position = {0, 0, 12},
                                  .size = {6, 0.7F, 6}};
    MUST(wend_level_add_heightmap, level, &field);
}

// Houses at angles, and a ramp and stairs up to a deck.
wend_level* yard_make_level(void) {
    wend_level* level = NULL;
    MUST(wend_level_create, NULL, &level);
    static const wend_box boxes[] = {
        {.center = {0, -0.5F, 0}, .size = {40, 1, 40}},
        {.center = {-9, 1.5F, -8}, .size = {6, 3, 4}, .rotation = {0, 23, 0}},
        {.center = {2, 1.5F, -11}, .size = {5, 3, 5}, .rotation = {0, -41, 0}},
        {.center = {8, 1, 4}, .size = {6, 2, 6}},
        {.center = {2.3F, 0.9F, 4}, .size = {5.9F, 0.2F, 3}, .rotation = {0, 0, 20}},
    };
    for (uint32_t i = 0; i < COUNT(boxes); i++) {
        MUST(wend_level_add_box, level, &boxes[i]);
    }
    for (int step = 1; step < 10; step++) {
        const float height = 0.2F * (float)step;
        const float setback = 0.3F * (float)step;
        const wend_box tread = {.center = {8, height / 2, 9.85F - setback}, .size = {2, height, 0.3F}};
        MUST(wend_level_add_box, level, &tread);
    }
    add_nature(level);
    MUST(wend_level_build, level);
    return level;
}

static void make_routes(wend_world* world, const wend_navgrid* navgrid, wend_route* routes) {
    uint64_t seed = 7;
    for (uint32_t r = 0; r < ROUTE_COUNT; r++) {
        wend_stop stops[4] = {{.position = deck, .wait = 0.75F, .event = "deck", .facing = {1, 0, 2}}};
        for (uint32_t i = 1; i < COUNT(stops); i++) {
            wend_place place;
            REQUIRE(wend_navgrid_random_reachable(navgrid, deck, &seed, &place));
            stops[i].position = place.position;
        }
        if (r == 4) {
            stops[2].hours = (wend_hours){22, 6};
        }
        wend_route_def def = wend_route_def_default();
        def.stops = stops;
        def.stop_count = COUNT(stops);
        def.mode = (wend_route_mode)(r % 3);
        def.lane_count = r == 3 ? 3 : 1;
        def.deferred = r == 1;
        MUST(wend_route_create, world, &def, &routes[r]);
    }
}

static void make_schedule(wend_world* world, Play* play) {
    const wend_slot slots[] = {{.hour = 1, .route = play->route},
                               {.hour = 11, .place = {.position = {-17, 0, -17}, .event = "shop"}},
                               {.hour = 20, .place = {.position = {17, 0, 15}}}};
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = COUNT(slots);
    MUST(wend_schedule_create, world, &def, &play->schedule);
}

static void populate(wend_world* world, const wend_route* routes, Play* play) {
    static const wend_frame frames[] = {{.image = 3, .duration = 0.1F}, {.image = 5, .duration = 0.17F}};
    wend_animation_def walk = wend_animation_def_default();
    walk.frames = frames;
    walk.frame_count = COUNT(frames);
    wend_animation animation;
    MUST(wend_animation_create, world, &walk, &animation);
    for (uint32_t i = 0; i < YARD_NPCS; i++) {
        wend_entity_def def = wend_entity_def_default();
        if (i % 7 == 6) {
            def.schedule = play->schedule;
            def.delay = (float)i / 16;
        } else {
            def.route = routes[i % ROUTE_COUNT];
            def.start_distance = i * 0.37;
        }
        def.flags |= WEND_SPRITE;
        def.animation = animation;
        def.animation_offset = (float)i / 100;
        def.speed = 1 + (float)i / 64;
        def.speed_spread = 0.2F;
        def.seed = i;
        def.lane = i / ROUTE_COUNT;
        def.events = i < FIRST_EXTRA || i % 2 == 0 ? WEND_ALL_EVENTS : 0;
        MUST(wend_entity_create, world, &def, &play->npcs[i]);
    }
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.position = (wend_vec3){-2, 1, 4};
    MUST(wend_entity_create, world, &def, &play->player);
    def.flags = WEND_NOCLIP;
    def.velocity = (wend_vec3){0.1F, 0.03F, -0.07F};
    MUST(wend_entity_create, world, &def, NULL);
}

Play yard_begin(wend_world_def def, wend_world** world) {
    def.day_length = 170;
    MUST(wend_world_create, &def, world);
    wend_route routes[ROUTE_COUNT];
    make_routes(*world, def.navgrid, routes);
    Play play = {.hash = 1, .route = routes[0]};
    make_schedule(*world, &play);
    populate(*world, routes, &play);
    return play;
}

static void furnish(wend_world* world, Play* play) {
    const wend_box leaf = {.center = {8, 1.5F, 9}, .size = {2.4F, 3, 0.2F}};
    wend_door_def door = wend_door_def_default();
    door.shapes = (wend_shapes){.boxes = &leaf, .box_count = 1};
    MUST(wend_door_create, world, &door, &play->door);
    const wend_box box = {.center = {0, 0.6F, 0}, .size = {2, 1.2F, 1.5F}};
    const wend_obstacle_def crate = {.shapes = {.boxes = &box, .box_count = 1}, .position = {-3, 0, 0}};
    MUST(wend_obstacle_create, world, &crate, &play->crate);
    static const wend_link_def links[] = {
        {.from = {8, 2, 1.6F}, .to = {8, 0, -1.5F}, .kind = WEND_LINK_JUMP},
        {.from = {10.4F, 2, 2}, .to = {11.7F, 0, 2}, .kind = WEND_LINK_DROP},
        {.from = {-15, 0, -15}, .to = {14, 0, 12}, .kind = WEND_LINK_TELEPORT},
        {.from = {11.5F, 0, 4}, .to = {10.4F, 2, 4}, .kind = WEND_LINK_LADDER, .both_ways = true},
    };
    for (uint32_t i = 0; i < COUNT(links); i++) {
        MUST(wend_link_create, world, &links[i], &play->ladder);
    }
    static const wend_vec3 outline[] = {{-18, 0, -3}, {18, 0, -5}, {18, 0, -2}, {-18, 0, 0}};
    wend_area_def road = wend_area_def_default();
    road.points = outline;
    road.point_count = COUNT(outline);
    MUST(wend_area_create, world, &road, &play->road);
}

static void give_orders(wend_world* world, const Play* play) {
    const wend_entity* npcs = play->npcs;
    wend_filter_def likes_roads = wend_filter_def_default();
    likes_roads.costs[0] = 3;
    wend_filter filter;
    MUST(wend_filter_create, world, &likes_roads, &filter);
    MUST(wend_entity_set_filter, world, npcs[1], filter);
    const wend_stop corner = {.position = {17, 0, -12}};
    MUST(wend_entity_go_to, world, npcs[1], &corner);
    const wend_chase_def chase = {.target = npcs[150], .speed = 6, .distance = 1};
    MUST(wend_entity_chase, world, npcs[2], &chase);
    const wend_chase_def leashed = {.target = npcs[150], .speed = 6, .distance = 1, .home = {0, 0, 0}, .leash = 14};
    MUST(wend_entity_chase, world, npcs[14], &leashed);
    const wend_chase_def to_roof = {.point = roof, .speed = 9, .distance = 1};
    MUST(wend_entity_chase, world, npcs[4], &to_roof);
    MUST(wend_entity_teleport, world, npcs[11], roof);
    const wend_flee_def flee = {.target = play->player, .distance = 12};
    MUST(wend_entity_flee, world, npcs[3], &flee);
    for (uint32_t i = 0; i < 3; i++) {
        const wend_follow_def follow = {.leader = npcs[0], .behind = 1, .right = (float)i - 1};
        MUST(wend_entity_follow, world, npcs[7 + i], &follow);
    }
    const wend_wander_def wander = {.center = {-8, 0, 6}, .radius = 7, .min_wait = 0.1F, .max_wait = 0.5F, .seed = 5};
    MUST(wend_entity_wander, world, npcs[5], &wander);
    MUST(wend_entity_pause, world, npcs[10]);
    MUST(wend_entity_reverse, world, npcs[12]);
    MUST(wend_entity_teleport, world, npcs[13], ((wend_vec3){-11, 3, 9}));
    MUST(wend_entity_set_speed, world, npcs[15], 4.3F);
    MUST(wend_entity_set_schedule, world, npcs[16], play->schedule);
    MUST(wend_entity_set_route, world, npcs[17], play->route, 2);
}

static void unsettle(wend_world* world, const Play* play) {
    const float along = (float)(play->step % 280) / 20;
    MUST(wend_door_set_open, world, play->door, play->step % 80 == 0);
    MUST(wend_obstacle_move, world, play->crate, ((wend_vec3){along - 9, 0, 4}), ((wend_vec3){0, 9 * along, 0}));
    MUST(wend_entity_push, world, play->npcs[FIRST_EXTRA + play->step / 8], ((wend_vec3){3, 2, -4}));
    MUST(wend_entity_set_velocity, world, play->player, ((wend_vec3){6 - along, 3, along / 3 - 2}));
}

static void clear_up(wend_world* world, const Play* play) {
    const wend_box attic = {.size = {9, 6, 9}};
    const wend_obstacle_def trap = {.shapes = {.boxes = &attic, .box_count = 1}, .position = {roof.x, 6, roof.z}};
    wend_obstacle obstacle;
    MUST(wend_obstacle_create, world, &trap, &obstacle);
    MUST(wend_door_destroy, world, play->door);
    MUST(wend_obstacle_destroy, world, play->crate);
    MUST(wend_link_destroy, world, play->ladder);
    MUST(wend_area_destroy, world, play->road);
    MUST(wend_entity_destroy, world, play->npcs[0]);
    MUST(wend_entity_return, world, play->npcs[2]);
    MUST(wend_entity_resume, world, play->npcs[10]);
    const wend_stop stops[] = {{.position = deck}, {.position = {3, 0.5F, 15}, .wait = 1}};
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = COUNT(stops);
    MUST(wend_route_update, world, play->route, &def);
    MUST(wend_world_set_interest, world, &deck, 1, 9);
}

// Sends the extras to the far corners. The step after the next is so long that some get only their first legs.
static void start_rush(wend_world* world, const Play* play) {
    for (uint32_t i = FIRST_EXTRA; i < YARD_NPCS; i++) {
        const wend_vec3 from = wend_entity_get_position(world, play->npcs[i]);
        const wend_stop corner = {.position = {from.x < 0 ? 19 : -19, 0, from.z < 0 ? 19 : -19}};
        MUST(wend_entity_go_near, world, play->npcs[i], &corner);
    }
}

// The extras chase the player as one horde for a while, during which the game is saved.
static void direct_horde(wend_world* world, const Play* play) {
    const wend_chase_def chase = {.target = play->player, .speed = 4, .distance = 1};
    for (uint32_t i = FIRST_EXTRA; i < YARD_NPCS; i++) {
        if (play->step == YARD_BUSY_STEP - 20) {
            MUST(wend_entity_chase, world, play->npcs[i], &chase);
        } else if (play->step == YARD_BUSY_STEP + 40) {
            MUST(wend_entity_return, world, play->npcs[i]);
        }
    }
}

// Some extras get gaits, and go to two seats or to places of their own, by a door that they open.
static void open_tavern(wend_world* world, const Play* play) {
    wend_gait_def gait = wend_gait_def_default();
    wend_gait gaits[2];
    MUST(wend_gait_create, world, &gait, &gaits[0]);
    gait.least_turn_radius = 1.5F;
    MUST(wend_gait_create, world, &gait, &gaits[1]);
    const wend_box leaf = {.center = {-3, 1, -2}, .size = {0.1F, 2, 9}, .rotation = {0, 70, 0}};
    const wend_door_def door = {.shapes = {.boxes = &leaf, .box_count = 1}, .opens_for_all = true, .open_time = 0.5F};
    MUST(wend_door_create, world, &door, &(wend_door){0});
    const wend_seat places[] = {{.position = {-3, 0, -5}, .facing = {1, 0, 1}}, {.position = {-2, 0, -5}}};
    const wend_seats_def bench = {.places = places, .place_count = COUNT(places), .patience = 3};
    wend_stop stops[] = {{.position = {-3, 0, 0}, .spread = 3}, {.wait = 1}};
    MUST(wend_seats_create, world, &bench, &stops[1].seats);
    for (uint32_t i = FIRST_EXTRA; i < FIRST_EXTRA + 8; i++) {
        MUST(wend_entity_set_gait, world, play->npcs[i], gaits[i % 3 == 0]);
        MUST(wend_entity_go_to, world, play->npcs[i], &stops[i % 2]);
    }
    MUST(wend_entity_look_at, world, play->npcs[FIRST_EXTRA], play->player);
}

static double step_seconds(uint32_t step) {
    if (step % 300 == 279) {
        return 100;
    }
    return step == RUSHED + 1 ? 2 : 1.0 / 30;
}

static void direct(wend_world* world, Play* play) {
    // Each extra in turn collides for a while, and then rejoins the fast path.
    const uint32_t step = play->step;
    const uint32_t extras = YARD_NPCS - FIRST_EXTRA;
    const wend_flags avoid = step > ORDERED && step % 3 == 0 ? WEND_AVOID : 0;
    MUST(wend_entity_set_flags, world, play->npcs[FIRST_EXTRA + (step + 9) % extras], WEND_WAYPOINTS);
    MUST(wend_entity_set_flags, world, play->npcs[FIRST_EXTRA + step % extras], WEND_WAYPOINTS | WEND_NOCLIP | avoid);
    direct_horde(world, play);
    if (step == FURNISHED) {
        furnish(world, play);
    } else if (step == ORDERED) {
        give_orders(world, play);
    } else if (step == RUSHED) {
        start_rush(world, play);
    } else if (step == RUSHED + 10) {
        open_tavern(world, play);
    } else if (step == CLEARED) {
        clear_up(world, play);
    } else if (step > FURNISHED && step < CLEARED && step % 40 == 0) {
        unsettle(world, play);
    } else if (step % 500 == 150) {
        MUST(wend_world_skip, world, 40000.3);
    }
}

void yard_play_to(wend_world* world, Play* play, uint32_t step) {
    for (; play->step < step; play->step++) {
        direct(world, play);
        MUST(wend_world_step, world, step_seconds(play->step));
        play->hash = hash_word(play->hash, yard_read(world));
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            const wend_event* event = &events.items[i];
            const uint64_t words[] = {(uint64_t)event->time, event->entity.id, (uint64_t)event->kind, event->stop};
            play->hash = hash_bytes(play->hash, words, sizeof words);
            play->heard |= (wend_event_kinds)event->kind;
        }
        const uint32_t avoiding = wend_world_get_info(world).avoiding_count;
        play->most_avoiding = avoiding > play->most_avoiding ? avoiding : play->most_avoiding;
    }
}

static uint64_t hash_collisions(uint64_t hash, const wend_level* level, wend_vec3 from, wend_vec3 to) {
    const wend_capsule capsule = {{from.x, from.y + 0.7F, from.z}, {from.x, from.y + 1.5F, from.z}, 0.3F};
    wend_hit hits[3] = {0};
    (void)wend_level_cast_ray(level, capsule.b, to, &hits[0]);
    (void)wend_level_cast_capsule(level, capsule, (wend_vec3){to.x - from.x, to.y - from.y, to.z - from.z}, &hits[1]);
    (void)wend_level_sample_ground(level, to, 1, 1, 45, &hits[2]);
    wend_contact contacts[4] = {0};
    (void)wend_level_overlap_capsule(level, (wend_capsule){from, to, 0.5F}, contacts, COUNT(contacts));
    return hash_bytes(hash_bytes(hash, hits, sizeof hits), contacts, sizeof contacts);
}

uint64_t yard_query(const wend_navgrid* navgrid, uint64_t seed, uint32_t count) {
    wend_search* search = NULL;
    MUST(wend_search_create, NULL, &search);
    wend_path_options options = wend_path_options_default();
    options.partial = true;
    uint64_t hash = 1;
    for (uint32_t i = 0; i < count; i++) {
        wend_place places[4] = {0};
        REQUIRE(wend_navgrid_random(navgrid, &seed, &places[0]) && wend_navgrid_random(navgrid, &seed, &places[1]));
        const wend_vec3 from = places[0].position;
        const wend_vec3 to = places[1].position;
        (void)wend_navgrid_walk_straight(navgrid, from, to, &places[2]);
        (void)wend_navgrid_nearest(navgrid, (wend_vec3){from.x, 1, to.z}, 3, &places[3]);
        wend_path path;
        MUST(wend_search_path, search, navgrid, from, to, &options, &path);
        hash = hash_bytes(hash_word(hash, (uint64_t)path.status), places, sizeof places);
        hash = hash_bytes(hash, path.waypoints, path.waypoint_count * sizeof *path.waypoints);
        hash = hash_bytes(hash, &path.length, sizeof path.length);
        hash = hash_collisions(hash, wend_navgrid_get_level(navgrid), from, to);
    }
    wend_search_destroy(search);
    return hash;
}

// A line through a house and a way up to its roof. Their words are left out, since
// C libraries round printed numbers differently.
uint64_t yard_diagnose(const wend_navgrid* navgrid) {
    const wend_body body = wend_body_default();
    const wend_vec3 line[] = {{-15, 0, -9}, {-2, 0, -7}, {-11, 0, 9}};
    wend_fault faults[4] = {0};
    uint32_t count = 0;
    MUST(wend_audit_polyline, wend_navgrid_get_level(navgrid), &body, line, 3, faults, 4, &count);
    wend_explanation why;
    MUST(wend_explain_path, navgrid, line[0], ((wend_vec3){-9, 3, -8}), NULL, &why);
    REQUIRE(count > 0 && why.cause != WEND_CAUSE_NONE);
    const float measures[] = {why.position.x, why.position.y, why.position.z, why.measured, why.needed};
    return hash_bytes(hash_bytes(1, faults, sizeof faults), measures, sizeof measures);
}

uint64_t yard_read(const wend_world* world) {
    wend_vec3 vectors[YARD_NPCS];
    uint32_t frames[YARD_NPCS];
    uint64_t hash = hash_bytes(1, vectors, wend_world_read_positions(world, 0, YARD_NPCS, vectors) * sizeof *vectors);
    hash = hash_bytes(hash, vectors, wend_world_read_velocities(world, 0, YARD_NPCS, vectors) * sizeof *vectors);
    hash = hash_bytes(hash, vectors, wend_world_read_facings(world, 0, YARD_NPCS, vectors) * sizeof *vectors);
    hash = hash_bytes(hash, frames, wend_world_read_frames(world, 0, YARD_NPCS, frames) * sizeof *frames);
    wend_entity found[YARD_NPCS];
    hash = hash_bytes(hash, found, wend_world_find_nearest(world, (wend_vec3){8, 0, 4}, 20, found, 5) * sizeof *found);
    const uint32_t near = wend_world_find_in_sphere(world, (wend_vec3){-3, 0, 2}, 6, found, YARD_NPCS);
    hash = hash_bytes(hash, found, (near < YARD_NPCS ? near : YARD_NPCS) * sizeof *found);
    wend_leg leg;
    for (uint32_t i = 0; wend_world_read_legs(world, i, 1, &leg) == 1; i += 7) {
        const wend_vec3 ahead = wend_leg_get_position(&leg, wend_world_get_time(world) + WEND_TICKS_PER_SECOND);
        hash = hash_bytes(hash_word(hash, (uint64_t)leg.end_time), &ahead, sizeof ahead);
    }
    // Those that are last in storage order.
    return hash_bytes(hash, vectors, wend_world_read_positions(world, YARD_NPCS, YARD_NPCS, vectors) * sizeof *vectors);
}

static void hash_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    uint64_t* hashes = context;
    hashes[0] = hash_bytes(hashes[0], lines, count * sizeof *lines);
}

static void hash_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    uint64_t* hashes = context;
    hashes[1] = hash_bytes(hashes[1], triangles, count * sizeof *triangles);
}

uint64_t yard_draw(const wend_world* world) {
    uint64_t hashes[2] = {1, 1};
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = hash_lines;
    draw.triangles = hash_triangles;
    draw.context = hashes;
    wend_debug_draw_level(&draw, wend_world_get_level(world));
    wend_debug_draw_navgrid(&draw, wend_world_get_navgrid(world, NULL));
    wend_debug_draw_routes(&draw, world);
    wend_debug_draw_changes(&draw, world);
    wend_debug_draw_entities(&draw, world);
    return hash_word(hashes[0], hashes[1]);
}
