// A small headless game, written against release 1.0 in C99 and with the public headers alone. Every later release must
// build and pass it as it is, so it never changes. It is one file, so that any build can take it.
//
//     game FOLDER    where FOLDER is the one that holds this file
//
// A wall along x = 0 parts a yard from a market. It has a wide gate at z = 0 and a narrow postern at z = 12.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/io.h>
#include <wend/wend.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define CALL(call) require((call) == WEND_OK, error.message, __LINE__)

enum {
    HZ = 30,
    MAX_ACTORS = 32,
    CROWD = 12
};
enum {
    GROUND = 1,
    WALL,
    TOWER,
    RAMP,
    ROCK,
    GATE,
    CRATE
}; // Shape ids.
enum {
    EXTRA,
    PLAYER,
    GUARD,
    OGRE,
    MERCHANT,
    LOOKOUT,
    CAPTAIN,
    SOLDIER,
    ROLE_COUNT
}; // Values of `user`.
enum {
    ROAD = 1,
    CLIMB
}; // Kinds of area.

// What the entities of one role have reported since the game last began a scene.
typedef struct Log {
    wend_event_kinds kinds;
    wend_event named; // The last, without its name.
} Log;

typedef struct Game {
    size_t bytes_held;
    uint32_t tasks_run;
    wend_allocator allocator;
    wend_level* level;
    wend_navgrid* people;
    wend_navgrid* ogres;
    wend_world* world;
    wend_search* search;
    wend_animation walking, standing;
    wend_door gate;
    wend_route beat;
    wend_entity player, guard;
    Log logs[ROLE_COUNT];
} Game;

static wend_error error;

static void require(bool holds, const char* what, int line) {
    if (!holds) {
        (void)fprintf(stderr, "game.c:%d: %s\n", line, what);
        exit(EXIT_FAILURE);
    }
}

static wend_vec3 at(float x, float y, float z) {
    const wend_vec3 point = {x, y, z};
    return point;
}

static float distance(wend_vec3 a, wend_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

// The engine ----------------------------------------------------------------------------------------------------------

static void* allocate(size_t size, void* context) {
    ((Game*)context)->bytes_held += size;
    return malloc(size);
}

static void release(void* block, size_t size, void* context) {
    ((Game*)context)->bytes_held -= size;
    free(block);
}

// Backward, since tasks may run in any order.
static void run_tasks(wend_task* task, void* data, uint32_t count, void* context) {
    for (uint32_t i = count; i > 0; i--) {
        task(i - 1, data);
        ((Game*)context)->tasks_run++;
    }
}

static wend_entity_state state_of(const Game* game, wend_entity entity) {
    wend_entity_state state;
    CALL(wend_entity_get_state(game->world, entity, &state, &error));
    return state;
}

static bool is_near(const Game* game, wend_entity entity, wend_vec3 place, float metres) {
    return distance(wend_entity_get_position(game->world, entity), place) <= metres;
}

static bool heard(const Game* game, int role, wend_event_kinds kinds) {
    return (game->logs[role].kinds & kinds) == kinds;
}

static void hear_events(Game* game) {
    const wend_events events = wend_world_get_events(game->world);
    for (uint32_t i = 0; i < events.count; i++) {
        const wend_event* event = &events.items[i];
        REQUIRE(event->time <= wend_world_get_time(game->world) && (i == 0 || events.items[i - 1].time <= event->time));
        Log* log = &game->logs[state_of(game, event->entity).user];
        log->kinds |= event->kind;
        if (event->kind == WEND_EVENT_NAMED) {
            log->named = *event;
            log->named.name = NULL;
        }
    }
}

// Reads what a renderer would, and holds every NPC on the ground to the promise.
static void draw_actors(const Game* game) {
    wend_entity entities[MAX_ACTORS];
    wend_vec3 positions[MAX_ACTORS];
    wend_vec3 facings[MAX_ACTORS];
    uint64_t roles[MAX_ACTORS];
    const uint32_t count = wend_world_read_entities(game->world, 0, MAX_ACTORS, entities);
    REQUIRE(count == wend_world_get_info(game->world).entity_count);
    REQUIRE(wend_world_read_positions(game->world, 0, MAX_ACTORS, positions) == count);
    REQUIRE(wend_world_read_facings(game->world, 0, MAX_ACTORS, facings) == count);
    REQUIRE(wend_world_read_users(game->world, 0, MAX_ACTORS, roles) == count);
    for (uint32_t i = 0; i < count; i++) {
        const wend_entity_state state = state_of(game, entities[i]);
        REQUIRE(is_near(game, entities[i], positions[i], 0) && roles[i] == state.user);
        REQUIRE(fabsf(distance(facings[i], at(0, 0, 0)) - 1) < 0.01F);
        if ((state.flags & WEND_NOCLIP) != 0 && state.activity != WEND_ACTIVITY_CROSSING &&
            state.activity != WEND_ACTIVITY_PUSHED) {
            uint32_t faults = 0;
            CALL(wend_audit_polyline(wend_world_get_level(game->world), &state.body, &positions[i], 1, NULL, 0, &faults,
                                     &error));
            REQUIRE(faults == 0);
        }
    }
}

static void play(Game* game, int seconds) {
    for (int frame = 0; frame < seconds * HZ; frame++) {
        CALL(wend_world_step(game->world, 1.0 / HZ, &error));
        hear_events(game);
        if (frame % 5 == 0) {
            draw_actors(game);
        }
    }
}

// The level and the cast ----------------------------------------------------------------------------------------------

static void build_level(Game* game) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {32, 1, 32}, .id = GROUND},
                              {.center = {0, 2, -9}, .size = {0.5F, 4, 14}, .id = WALL},
                              {.center = {0, 2, 6.65F}, .size = {0.5F, 4, 9.3F}, .id = WALL},
                              {.center = {0, 2, 14.35F}, .size = {0.5F, 4, 3.3F}, .id = WALL},
                              {.center = {-12, 1.5F, -12}, .size = {4, 3, 4}, .id = TOWER}};
    const float vertices[] = {6, 0, -15, 14, 2, -15, 14, 2, -11, 6, 0, -11};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const wend_mesh ramp = {
        .vertices = vertices, .vertex_count = 4, .indices16 = indices, .index_count = 6, .id = RAMP};
    const wend_vec3 corners[] = {{-15, 0, 13}, {-13, 0, 13}, {-14, 0, 15}, {-14, 2, 14}};
    const wend_convex rock = {.points = corners, .point_count = COUNT(corners), .id = ROCK};

    wend_level_def def = wend_level_def_default();
    def.allocator = game->allocator;
    CALL(wend_level_create(&def, &game->level, &error));
    for (uint32_t i = 0; i < COUNT(boxes); i++) {
        CALL(wend_level_add_box(game->level, &boxes[i], &error));
    }
    CALL(wend_level_add_mesh(game->level, &ramp, &error));
    CALL(wend_level_add_convex(game->level, &rock, &error));
    CALL(wend_level_build(game->level, &error));
    const wend_level_info info = wend_level_get_info(game->level);
    REQUIRE(info.solid_count == 6 && info.triangle_count == 2);
}

// The people's navgrid goes through a .wnav, as a shipped one would.
static void bake(Game* game) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = game->allocator;
    def.jobs.run = run_tasks;
    def.jobs.context = game;
    def.jobs.thread_count = 4;
    wend_navgrid* baked = NULL;
    CALL(wend_navgrid_bake(game->level, &def, &baked, &error));
    const size_t size = wend_navgrid_save(baked, NULL, 0);
    void* wnav = malloc(size);
    REQUIRE(wnav != NULL && wend_navgrid_save(baked, wnav, size) == size);
    CALL(wend_navgrid_load(wnav, size, &game->allocator, &game->people, &error));
    REQUIRE(wend_navgrid_get_info(game->people).region_count == wend_navgrid_get_info(baked).region_count);
    free(wnav);
    wend_navgrid_destroy(baked);

    def.body.radius = 0.8F;
    def.body.height = 3;
    def.body.step = 0.6F;
    CALL(wend_body_check(&def.body, &error));
    CALL(wend_navgrid_bake(wend_navgrid_get_level(game->people), &def, &game->ogres, &error));
    REQUIRE(game->tasks_run > 0);
}

// An hour lasts a minute, and the game starts at eight.
static void replace_world(Game* game) {
    wend_world_destroy(game->world);
    wend_world_def def = wend_world_def_default();
    def.navgrid = game->people;
    def.start_hour = 8;
    def.allocator = game->allocator;
    CALL(wend_world_create(&def, &game->world, &error));
    CALL(wend_world_add_navgrid(game->world, game->ogres, &error));
}

static wend_animation create_animation(Game* game, uint32_t first_image) {
    const wend_frame frames[] = {{.image = first_image, .duration = 1}, {.image = first_image + 1, .duration = 1}};
    wend_animation_def def = wend_animation_def_default();
    def.frames = frames;
    def.frame_count = COUNT(frames);
    wend_animation animation;
    CALL(wend_animation_create(game->world, &def, &animation, &error));
    return animation;
}

// To and fro between two places, with a second's halt at the far one.
static wend_route create_patrol(Game* game, wend_vec3 from, wend_vec3 to, const wend_navgrid* navgrid) {
    const wend_stop stops[] = {{.position = from}, {.position = to, .wait = 1, .event = "halt", .value = 7}};
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = COUNT(stops);
    def.mode = WEND_ROUTE_PING_PONG;
    def.navgrid = navgrid;
    wend_route route;
    CALL(wend_route_create(game->world, &def, &route, &error));
    return route;
}

static wend_entity_def actor(const Game* game, uint64_t role, wend_vec3 position) {
    wend_entity_def def = wend_entity_def_default();
    def.flags |= WEND_SPRITE;
    def.events = WEND_ALL_EVENTS;
    def.speed = 2;
    def.position = position;
    def.animation = game->walking;
    def.idle_animation = game->standing;
    def.user = role;
    return def;
}

static wend_entity spawn(Game* game, wend_entity_def def) {
    wend_entity entity;
    CALL(wend_entity_create(game->world, &def, &entity, &error));
    return entity;
}

static void send(Game* game, wend_entity entity, wend_vec3 place) {
    const wend_stop stop = {.position = place};
    CALL(wend_entity_go_to(game->world, entity, &stop, &error));
}

// A new world, with the gate open, the player in the yard and a guard whose beat leads through the gate.
static void begin(Game* game) {
    replace_world(game);
    memset(game->logs, 0, sizeof game->logs);
    game->walking = create_animation(game, 10);
    game->standing = create_animation(game, 20);

    const wend_box leaf = {.center = {0, 2, 0}, .size = {0.3F, 4, 4}, .id = GATE};
    wend_door_def gate = wend_door_def_default();
    gate.name = "gate";
    gate.shapes.boxes = &leaf;
    gate.shapes.box_count = 1;
    CALL(wend_door_create(game->world, &gate, &game->gate, &error));

    wend_entity_def player = actor(game, PLAYER, at(-4, 0, -6));
    player.flags = 0;
    game->player = spawn(game, player);
    wend_entity_def guard = actor(game, GUARD, at(0, 0, 0));
    guard.route = game->beat = create_patrol(game, at(-6, 0, 0), at(6, 0, 0), NULL);
    game->guard = spawn(game, guard);
}

// The scenes ----------------------------------------------------------------------------------------------------------

static void the_guard_patrols(Game* game) {
    wend_vec3 foretold;
    CALL(wend_entity_predict(game->world, game->guard, wend_ticks_from_seconds(10), &foretold, &error));
    play(game, 2);
    REQUIRE(is_near(game, game->guard, at(-2, 0, 0), 0.01F));
    REQUIRE(state_of(game, game->guard).animation.id == game->walking.id);
    uint32_t images[2];
    REQUIRE(wend_world_read_frames(game->world, 0, 2, images) == 2);
    REQUIRE((images[0] == 10 || images[0] == 11) && images[1] == 0);

    play(game, 8);
    const wend_event halt = game->logs[GUARD].named;
    REQUIRE(halt.value == 7 && halt.stop == 1 && halt.route.id == game->beat.id);
    REQUIRE(fabs(wend_ticks_to_seconds(halt.time) - 6) < 0.01);
    REQUIRE(is_near(game, game->guard, foretold, 0.001F) && distance(foretold, at(0, 0, 0)) < 0.02F);

    CALL(wend_entity_pause(game->world, game->guard, &error));
    play(game, 1);
    REQUIRE(is_near(game, game->guard, foretold, 0.001F));
    REQUIRE(state_of(game, game->guard).animation.id == game->standing.id);
    CALL(wend_entity_resume(game->world, game->guard, &error));
    play(game, 4);
    REQUIRE(heard(game, GUARD, WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED | WEND_EVENT_LAP));
}

static void the_player_explores(Game* game) {
    CALL(wend_entity_set_velocity(game->world, game->player, at(4, 0, 0), &error));
    play(game, 2);
    REQUIRE(is_near(game, game->player, at(-0.55F, 0, -6), 0.1F) && state_of(game, game->player).grounded);
    wend_hit hit;
    REQUIRE(wend_level_cast_ray(game->level, at(-4, 1, -6), at(4, 1, -6), &hit));
    REQUIRE(hit.id == WALL && hit.normal.x < -0.99F && fabsf(hit.point.x + 0.25F) < 0.01F);

    CALL(wend_entity_teleport(game->world, game->player, at(4, 0, -13), &error));
    CALL(wend_entity_set_velocity(game->world, game->player, at(3, 0, 0), &error));
    play(game, 2);
    const wend_vec3 feet = wend_entity_get_position(game->world, game->player);
    REQUIRE(wend_level_sample_ground(game->level, feet, 0.5F, 0.5F, 45, &hit) && hit.id == RAMP && feet.y > 0.5F);
    wend_entity found[2];
    REQUIRE(wend_world_find_in_sphere(game->world, feet, 2, found, 2) == 1 && found[0].id == game->player.id);
}

static void the_gate_shuts(Game* game) {
    wend_entity_def def = actor(game, OGRE, at(0, 0, 0));
    def.route = create_patrol(game, at(-8, 0, 0), at(8, 0, 0), game->ogres);
    const wend_entity ogre = spawn(game, def);
    play(game, 1);
    CALL(wend_door_set_open(game->world, wend_world_find_door(game->world, "gate"), false, &error));
    wend_hit hit;
    REQUIRE(wend_level_cast_ray(wend_world_get_level(game->world), at(-4, 1, 0), at(4, 1, 0), &hit) && hit.id == GATE);

    // Only the guard fits through the postern.
    play(game, 20);
    REQUIRE(heard(game, GUARD, WEND_EVENT_REROUTED | WEND_EVENT_NAMED));
    REQUIRE(heard(game, OGRE, WEND_EVENT_BLOCKED) && !heard(game, OGRE, WEND_EVENT_NAMED));
    REQUIRE(state_of(game, ogre).door.id == game->gate.id && state_of(game, ogre).position.x < 0);
    CALL(wend_door_set_open(game->world, game->gate, true, &error));
    play(game, 8);
    REQUIRE(heard(game, OGRE, WEND_EVENT_NAMED));
}

static double length_of(const Game* game, wend_route route) {
    wend_route_info info;
    CALL(wend_world_catch_up(game->world, &error));
    CALL(wend_route_get_info(game->world, route, &info, &error));
    REQUIRE(info.proven && !info.barred);
    return info.lap_length;
}

static void a_crate_falls(Game* game) {
    const wend_box box = {.size = {1.5F, 1.5F, 1.5F}, .id = CRATE};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes.boxes = &box;
    def.shapes.box_count = 1;
    def.position = at(3, 0.75F, 0);
    wend_obstacle crate;
    CALL(wend_obstacle_create(game->world, &def, &crate, &error));
    play(game, 8);
    REQUIRE(heard(game, GUARD, WEND_EVENT_NAMED) && length_of(game, game->beat) > 24.2);

    CALL(wend_obstacle_move(game->world, crate, at(-4, 0.75F, -6), at(0, 30, 0), &error));
    play(game, 1);
    REQUIRE(heard(game, PLAYER, WEND_EVENT_DISPLACED) && !is_near(game, game->player, at(-4, 0, -6), 0.75F));
    CALL(wend_obstacle_destroy(game->world, crate, &error));
    REQUIRE(wend_obstacle_destroy(game->world, crate, NULL) == WEND_ERROR_HANDLE);
    REQUIRE(fabs(length_of(game, game->beat) - 24) < 0.01);
}

static wend_path find_path(const Game* game, wend_vec3 from, wend_vec3 to, wend_filter filter) {
    wend_path_options options = wend_path_options_default();
    options.filter = filter;
    wend_path path;
    CALL(wend_world_catch_up(game->world, &error));
    CALL(wend_search_path(game->search, wend_world_get_navgrid(game->world, NULL), from, to, &options, &path, &error));
    return path;
}

static void the_lookout_climbs(Game* game) {
    const wend_vec3 yard = {-6, 0, -12};
    const wend_vec3 top = {-12, 3, -12};
    const wend_filter none = {0};
    wend_explanation why;
    REQUIRE(find_path(game, yard, top, none).status == WEND_PATH_UNREACHABLE);
    CALL(wend_explain_point(game->people, at(-6, 9, -12), &why, &error));
    REQUIRE(why.cause == WEND_CAUSE_NO_GROUND);

    wend_link_def def = wend_link_def_default();
    def.from = at(-9.4F, 0, -12);
    def.to = at(-10.6F, 3, -12);
    def.kind = WEND_LINK_LADDER;
    def.area_kind = CLIMB;
    wend_link ladder;
    CALL(wend_link_create(game->world, &def, &ladder, &error));
    const wend_entity lookout = spawn(game, actor(game, LOOKOUT, yard));
    send(game, lookout, top);
    play(game, 10);
    REQUIRE(heard(game, LOOKOUT, WEND_EVENT_LINK_ENTERED | WEND_EVENT_LINK_LEFT) && is_near(game, lookout, top, 0.06F));
    REQUIRE(find_path(game, top, yard, none).status == WEND_PATH_UNREACHABLE);

    wend_filter_def timid = wend_filter_def_default();
    timid.banned[CLIMB] = true;
    wend_filter filter;
    CALL(wend_filter_create(game->world, &timid, &filter, &error));
    REQUIRE(find_path(game, yard, top, filter).status == WEND_PATH_UNREACHABLE);
}

static void the_merchant_keeps_hours(Game* game) {
    const wend_vec3 stall = {4, 0, 4};
    const wend_vec3 home = {14, 0, 4};
    const wend_vec3 outline[] = {{3, 0, 3},  {5, 0, 3},  {5, 0, 8},   {13, 0, 8},
                                 {13, 0, 3}, {15, 0, 3}, {15, 0, 10}, {3, 0, 10}};
    wend_area_def road = wend_area_def_default();
    road.points = outline;
    road.point_count = COUNT(outline);
    road.kind = ROAD;
    CALL(wend_area_create(game->world, &road, NULL, &error));
    wend_filter_def tidy = wend_filter_def_default();
    tidy.costs[0] = 10;

    const wend_slot slots[] = {{.hour = 6, .place = {.position = stall}},
                               {.hour = 8.1F, .place = {.position = home, .event = "home", .value = 1}},
                               {.hour = 20, .route = game->beat}};
    wend_schedule_def day = wend_schedule_def_default();
    day.slots = slots;
    day.slot_count = COUNT(slots);
    CALL(wend_filter_create(game->world, &tidy, &day.filter, &error));
    REQUIRE(find_path(game, stall, home, day.filter).length > 15);
    wend_entity_def def = actor(game, MERCHANT, stall);
    CALL(wend_schedule_create(game->world, &day, &def.schedule, &error));
    const wend_entity merchant = spawn(game, def);

    play(game, 5);
    REQUIRE(is_near(game, merchant, stall, 0.01F));
    play(game, 5);
    REQUIRE(heard(game, MERCHANT, WEND_EVENT_SCHEDULE) && state_of(game, merchant).position.z > 7.5F);
    play(game, 10);
    REQUIRE(game->logs[MERCHANT].named.value == 1 && is_near(game, merchant, home, 0.01F));
    CALL(wend_world_skip(game->world, 23 * 60, &error));
    const wend_day_time now = wend_world_get_day_time(game->world);
    REQUIRE(now.day == 1 && (int)now.hour == 7 && is_near(game, merchant, stall, 0.01F));
}

static void the_guard_gives_chase(Game* game) {
    CALL(wend_entity_teleport(game->world, game->player, at(5, 0, -7), &error));
    wend_chase_def chase = wend_chase_def_default();
    chase.target = game->player;
    chase.speed = 4;
    CALL(wend_entity_chase(game->world, game->guard, &chase, &error));
    play(game, 6);
    REQUIRE(heard(game, GUARD, WEND_EVENT_REACHED) && is_near(game, game->guard, at(5, 0, -7), 1.1F));

    wend_flee_def flee = wend_flee_def_default();
    flee.target = game->player;
    flee.distance = 4;
    CALL(wend_entity_push(game->world, game->guard, at(0, 0, 3), &error));
    CALL(wend_entity_flee(game->world, game->guard, &flee, &error));
    play(game, 5);
    REQUIRE(!is_near(game, game->guard, at(5, 0, -7), 3.9F));
    CALL(wend_entity_return(game->world, game->guard, &error));
    play(game, 16);
    REQUIRE(heard(game, GUARD, WEND_EVENT_NAMED));
}

static void the_soldiers_march(Game* game) {
    wend_entity_def def = actor(game, CAPTAIN, at(0, 0, 0));
    def.route = create_patrol(game, at(-7, 0, -6), at(-7, 0, 12), NULL);
    wend_follow_def place = wend_follow_def_default();
    place.leader = spawn(game, def);
    wend_entity soldiers[2];
    for (int i = 0; i < 2; i++) {
        soldiers[i] = spawn(game, actor(game, SOLDIER, at(-7, 0, -8 - (float)i)));
        place.right = i == 0 ? 1 : -1;
        CALL(wend_entity_follow(game->world, soldiers[i], &place, &error));
    }
    // Y is up, so whoever faces +Z has -X on the right.
    play(game, 7);
    REQUIRE(is_near(game, soldiers[0], at(-8, 0, 6.5F), 0.5F) && is_near(game, soldiers[1], at(-6, 0, 6.5F), 0.5F));

    CALL(wend_entity_destroy(game->world, place.leader, &error));
    REQUIRE(!wend_entity_is_valid(game->world, place.leader));
    play(game, 6);
    REQUIRE(heard(game, SOLDIER, WEND_EVENT_LOST | WEND_EVENT_NAMED));
}

static void the_crowd_gives_way(Game* game) {
    wend_entity crowd[CROWD];
    wend_vec3 goals[CROWD];
    for (int i = 0; i < CROWD; i++) {
        const int row = i / 2;
        const float side = i % 2 == 0 ? 5 : -5;
        wend_entity_def def = actor(game, EXTRA, at(9 + side, 0, 2 + (2 * (float)row)));
        def.flags |= WEND_AVOID;
        crowd[i] = spawn(game, def);
        goals[i] = at(9 - side, 0, def.position.z);
        send(game, crowd[i], goals[i]);
    }
    for (int frame = 0; frame < 15 * HZ; frame++) {
        CALL(wend_world_step(game->world, 1.0 / HZ, &error));
        for (int i = 0; i < CROWD; i += 2) {
            REQUIRE(!is_near(game, crowd[i], wend_entity_get_position(game->world, crowd[i + 1]), 0.5F));
        }
    }
    for (int i = 0; i < CROWD; i++) {
        REQUIRE(is_near(game, crowd[i], goals[i], 0.5F));
    }
}

static void count_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    for (uint32_t i = 0; i < count; i++) {
        *(uint32_t*)context += lines[i].color.a > 0;
    }
}

static void the_designer_looks(Game* game) {
    uint32_t lines[5] = {0};
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = count_lines;
    draw.context = &lines[0];
    wend_debug_draw_level(&draw, game->level);
    draw.context = &lines[1];
    wend_debug_draw_navgrid(&draw, game->people);
    draw.context = &lines[2];
    wend_debug_draw_routes(&draw, game->world);
    draw.context = &lines[3];
    wend_debug_draw_changes(&draw, game->world);
    draw.context = &lines[4];
    wend_debug_draw_entities(&draw, game->world);
    for (uint32_t i = 0; i < COUNT(lines); i++) {
        REQUIRE(lines[i] > 0);
    }
}

static void the_game_is_saved(Game* game) {
    wend_wander_def stroll = wend_wander_def_default();
    stroll.center = at(8, 0, 8);
    stroll.radius = 5;
    CALL(wend_entity_wander(game->world, spawn(game, actor(game, EXTRA, stroll.center)), &stroll, &error));
    CALL(wend_door_set_open(game->world, game->gate, false, &error));
    play(game, 3);
    const size_t size = wend_world_save(game->world, NULL, 0);
    void* save = malloc(size);
    REQUIRE(save != NULL && wend_world_save(game->world, save, size) == size);
    play(game, 5);
    const uint64_t hash = wend_world_get_hash(game->world);

    replace_world(game);
    REQUIRE(wend_world_restore(game->world, save, size - 1, NULL) != WEND_OK);
    CALL(wend_world_restore(game->world, save, size, &error));
    free(save);
    REQUIRE(state_of(game, game->guard).user == GUARD);
    play(game, 5);
    REQUIRE(wend_world_get_hash(game->world) == hash);
}

static void play_scene_file(const Game* game, const char* folder) {
    char path[4096];
    REQUIRE(snprintf(path, sizeof path, "%s/yard.yaml", folder) < (int)sizeof path);
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    def.allocator = game->allocator;
    wend_scene* scene = NULL;
    CALL(wend_scene_read(&def, &scene, &error));
    CALL(wend_scene_build_world(scene, &error));
    CALL(wend_scene_step_to(scene, wend_ticks_from_seconds(5), &error));

    const wend_events events = wend_scene_get_events(scene);
    REQUIRE(events.count == 1 && strcmp(events.items[0].name, "salute") == 0);
    char name[16];
    wend_scene_get_npc_name(scene, wend_scene_find_npc(scene, events.items[0].entity), name, sizeof name);
    REQUIRE(strcmp(name, "porter") == 0);
    wend_scene_destroy(scene);
}

int main(int argc, char** argv) {
    void (*const scenes[])(Game*) = {the_guard_patrols,     the_player_explores, the_gate_shuts,
                                     a_crate_falls,         the_lookout_climbs,  the_merchant_keeps_hours,
                                     the_guard_gives_chase, the_soldiers_march,  the_crowd_gives_way,
                                     the_designer_looks,    the_game_is_saved};
    require(argc == 2, "usage: game FOLDER", __LINE__);
    Game game = {0};
    game.allocator.allocate = allocate;
    game.allocator.release = release;
    game.allocator.context = &game;
    build_level(&game);
    bake(&game);
    CALL(wend_search_create(&game.allocator, &game.search, &error));
    for (uint32_t i = 0; i < COUNT(scenes); i++) {
        begin(&game);
        scenes[i](&game);
    }
    play_scene_file(&game, argv[1]);

    REQUIRE(game.bytes_held > 0);
    wend_world_destroy(game.world);
    wend_search_destroy(game.search);
    wend_navgrid_destroy(game.ogres);
    wend_navgrid_destroy(game.people);
    wend_level_destroy(game.level);
    REQUIRE(game.bytes_held == 0);
    printf("The game ran on wend %s.\n", wend_version());
    return EXIT_SUCCESS;
}
