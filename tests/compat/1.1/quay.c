// A small headless game, written against release 1.1 in C99 and with the public headers alone. It calls every function
// that 1.1 added. Every later release must build and pass it as it is, so it never changes.
//
//     quay FOLDER           plays, and opens the files that are kept in the folder that holds this file
//     quay FOLDER --write   wrote those files
//
// A wall along x = 0 has a gate at z = 0. Beyond it are a bench, and a tower with a lift.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/io.h>
#include <wend/wend.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define CALL(call) require((call) == WEND_OK, error.message, __LINE__)
#define V(x, y, z) ((wend_vec3){x, y, z})

typedef enum ShapeId {
    GROUND = 1,
    WALL,
    TOWER,
    FENCE
} ShapeId;

// Values of `user`.
typedef enum Role {
    PLAYER,
    PORTER,
    GUEST,
    LATECOMER,
    GUARD,
    ROLE_COUNT
} Role;

typedef struct Bytes {
    unsigned char data[1 << 20];
    size_t size;
} Bytes;

static wend_error error;
static const char* folder;
static bool writes;
static Bytes bytes;

static void require(bool holds, const char* what, int line) {
    if (!holds) {
        (void)fprintf(stderr, "quay.c:%d: %s\n", line, what);
        exit(1);
    }
}

static bool is_near(wend_vec3 a, wend_vec3 b, float distance) {
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y) <= distance;
}

// Replaces `bytes`, which this release has just made, with the file of that name that release 1.1 made.
static void swap_for_kept(const char* name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    REQUIRE(bytes.size > 0 && bytes.size <= sizeof bytes.data);
    FILE* file = fopen(path, writes ? "wb" : "rb");
    require(file != NULL, path, __LINE__);
    bytes.size = writes ? fwrite(bytes.data, 1, bytes.size, file) : fread(bytes.data, 1, sizeof bytes.data, file);
    REQUIRE(fclose(file) == 0);
}

static wend_level* build_level(float fence_x) {
    const wend_box boxes[] = {{.center = {0, -0.5F, 0}, .size = {40, 1, 18}, .id = GROUND},
                              {.center = {0, 1.5F, -5}, .size = {0.4F, 3, 8}, .id = WALL, .no_ground = true},
                              {.center = {0, 1.5F, 5}, .size = {0.4F, 3, 8}, .id = WALL, .no_ground = true},
                              {.center = {17, 2, -5}, .size = {6, 4, 8}, .id = TOWER},
                              {.center = {fence_x, 0.5F, -6}, .size = {0.2F, 1, 4}, .id = FENCE}};
    wend_level* level = NULL;
    CALL(wend_level_create(NULL, &level, &error));
    for (uint32_t i = 0; i < COUNT(boxes); i++) {
        CALL(wend_level_add_box(level, &boxes[i], &error));
    }
    CALL(wend_level_build(level, &error));
    return level;
}

static wend_navgrid* bake(const wend_level* level) {
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body.stair_slope = 55;
    def.body.drop = 1;
    def.tables = WEND_TABLES_ALWAYS;
    def.max_tiles = 1000;
    wend_navgrid* navgrid = NULL;
    CALL(wend_navgrid_bake(level, &def, &navgrid, &error));
    return navgrid;
}

static wend_world* create_world(const wend_navgrid* navgrid) {
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    def.index_entities = def.interpolate = true;
    wend_world* world = NULL;
    CALL(wend_world_create(&def, &world, &error));
    return world;
}

static wend_entity who(const wend_world* world, Role role) {
    wend_entity all[2 * ROLE_COUNT];
    for (uint32_t i = wend_world_read_entities(world, 0, COUNT(all), all); i-- > 0;) {
        if (wend_entity_get_user(world, all[i]) == (uint64_t)role) {
            return all[i];
        }
    }
    return (wend_entity){0};
}

static wend_entity_state state_of(const wend_world* world, Role role) {
    wend_entity_state state;
    CALL(wend_entity_get_state(world, who(world, role), &state, &error));
    return state;
}

// Returns the kinds of event that were reported.
static wend_event_kinds play(wend_world* world, double seconds) {
    wend_event_kinds kinds = 0;
    for (int frame = 0; frame < seconds * 20; frame++) {
        CALL(wend_world_step(world, 0.05, &error));
        const wend_events events = wend_world_get_events(world);
        for (uint32_t i = 0; i < events.count; i++) {
            kinds |= (wend_event_kinds)events.items[i].kind;
        }
    }
    return kinds;
}

static void play_until(wend_world* world, Role role, wend_activity activity) {
    for (int frame = 0; frame < 2400 && state_of(world, role).activity != activity; frame++) {
        play(world, 0.05);
    }
    REQUIRE(state_of(world, role).activity == activity);
}

static wend_route add_route(wend_world* world, const char* name, wend_stop from, wend_stop to) {
    const wend_stop stops[] = {from, to};
    wend_route_def def = wend_route_def_default();
    def.name = name;
    def.stops = stops;
    def.stop_count = 2;
    def.deferred = true;
    wend_route route;
    CALL(wend_route_create(world, &def, &route, &error));
    return route;
}

static wend_seats furnish(wend_world* world) {
    const wend_box leaf = {.center = {0, 1.5F, 0}, .size = {0.2F, 3, 2}};
    wend_door_def door = wend_door_def_default();
    door.name = "gate";
    door.shapes = (wend_shapes){.boxes = &leaf, .box_count = 1};
    door.open = false;
    door.opens_for_all = true;
    door.open_time = 1;
    wend_door gate;
    CALL(wend_door_create(world, &door, &gate, &error));

    const wend_platform_stop landings[] = {{.position = {12.75F, 0.1F, -5}, .wait = 4},
                                           {.position = {12.75F, 3.9F, -5}, .wait = 4}};
    wend_platform_def lift = wend_platform_def_default();
    lift.name = "lift";
    lift.size = V(2.4F, 0.2F, 2.4F);
    lift.stops = landings;
    lift.stop_count = 2;
    wend_platform platform;
    CALL(wend_platform_create(world, &lift, &platform, &error));

    const wend_seat seat = {.position = {6, 0, 5}, .facing = {1, 0, 0}};
    const wend_vec3 queue = {4, 0, 5};
    wend_seats_def bench = wend_seats_def_default();
    bench.places = &seat;
    bench.queue = &queue;
    bench.place_count = bench.queue_count = 1;
    wend_seats seats;
    CALL(wend_seats_create(world, &bench, &seats, &error));
    return seats;
}

static void add(wend_world* world, wend_entity_def def, Role role) {
    wend_entity entity;
    CALL(wend_entity_create(world, &def, &entity, &error));
    CALL(wend_entity_set_user(world, entity, role, &error));
}

// Ends with the porter on the lift, a guest seated and another in the queue, the guard searching, and the fence gone.
static void populate(wend_world* world) {
    const wend_seats bench = furnish(world);
    const wend_frame frames[] = {{.image = 1, .duration = 0.5F}, {.image = 2, .duration = 0.5F}};
    wend_animation_def stride = wend_animation_def_default();
    stride.frames = frames;
    stride.frame_count = 2;
    stride.by_distance = true;
    const wend_gait_def walk = wend_gait_def_default();
    wend_entity_def def = wend_entity_def_default();
    def.flags |= WEND_SOLID | WEND_SPRITE;
    def.events = WEND_KNOWN_EVENTS;
    def.priority = 2;
    CALL(wend_gait_create(world, &walk, &def.gait, &error));
    CALL(wend_animation_create(world, &stride, &def.animation, &error));
    def.route = add_route(world, "evening", (wend_stop){.position = {-4, 0, 0}, .spread = 1},
                          (wend_stop){.seats = bench, .wait = 60});
    add(world, def, GUEST);
    def.speed = 1;
    add(world, def, LATECOMER);
    def.route = add_route(world, "beat", (wend_stop){.position = {-16, 0, 6}}, (wend_stop){.position = {-4, 0, 6}});
    add(world, def, GUARD);
    def.route = add_route(world, "haul", (wend_stop){.position = {-12, 0, 0}}, (wend_stop){.position = {18, 4, -5}});
    add(world, def, PORTER);
    def = wend_entity_def_default();
    def.flags = 0;
    def.events = WEND_EVENT_TOUCHED;
    def.position = V(6, 0, 8);
    def.facing = V(0, 0, -1);
    add(world, def, PLAYER);

    wend_investigate_def look = wend_investigate_def_default();
    look.point = V(-16, 0, -3);
    look.radius = 2;
    CALL(wend_entity_investigate(world, who(world, GUARD), &look, &error));
    CALL(wend_entity_look_at(world, who(world, LATECOMER), who(world, PLAYER), &error));
    CALL(wend_world_remove_shapes(world, FENCE, &error));
    const wend_event_kinds wanted = WEND_EVENT_DOOR_OPENING | WEND_EVENT_DOOR_SHUTTING | WEND_EVENT_QUEUED;
    REQUIRE((play(world, 22) & wanted) == wanted);
    play_until(world, PORTER, WEND_ACTIVITY_CROSSING);
}

static void check_as_populated(const wend_world* world) {
    REQUIRE(wend_world_get_info(world).entity_count == ROLE_COUNT);
    const wend_entity_state guest = state_of(world, GUEST);
    REQUIRE(guest.activity == WEND_ACTIVITY_SEATED && guest.wait > 0 && is_near(guest.position, guest.goal, 0.01F));
    REQUIRE(guest.gait.id != 0 && guest.priority == 2 && (guest.flags & WEND_ODOMETER) != 0);
    REQUIRE(guest.route.id == wend_world_find_route(world, "evening").id);
    REQUIRE(wend_entity_get_distance(world, who(world, GUEST)) > 9);
    REQUIRE(wend_seats_get_holder(world, (wend_seats){1}, 0).id == who(world, GUEST).id);
    REQUIRE(state_of(world, LATECOMER).activity == WEND_ACTIVITY_QUEUEING &&
            state_of(world, LATECOMER).facing.z > 0.5F);
    REQUIRE(state_of(world, GUARD).activity == WEND_ACTIVITY_INVESTIGATING);
    wend_link_def ride;
    wend_platform lift;
    uint32_t removed = 0;
    CALL(wend_link_get_def(world, state_of(world, PORTER).link, &ride, &error));
    REQUIRE(wend_world_list_platforms(world, &lift, 1) == 1 && lift.id == wend_world_find_platform(world, "lift").id);
    REQUIRE(ride.kind == WEND_LINK_RIDE && ride.platform.id == lift.id && ride.to_stop == 1);
    REQUIRE(!wend_link_is_ledge(state_of(world, PORTER).link));
    wend_platform_info info;
    CALL(wend_platform_get_info(world, lift, &info, &error));
    REQUIRE(info.stop_count == 2 && info.served_stops == 3);
    REQUIRE(wend_world_list_removed_shapes(world, &removed, 1) == 1 && removed == FENCE);
}

static void check_it_goes_on(wend_world* world) {
    play_until(world, PORTER, WEND_ACTIVITY_WALKING);
    REQUIRE(state_of(world, PORTER).position.y > 3.9F);
    play_until(world, LATECOMER, WEND_ACTIVITY_SEATED);
}

static void sense(const wend_world* world) {
    const wend_entity guest = who(world, GUEST);
    const wend_entity player = who(world, PLAYER);
    const wend_selection solid = {.flags = WEND_SOLID};
    const wend_sight_def sight = wend_sight_def_default();
    wend_entity found[ROLE_COUNT];
    wend_hit hit;
    REQUIRE(wend_world_cast_ray(world, V(6, 1, 7), V(6, 1, 0), &solid, &hit, found) && found[0].id == guest.id);
    REQUIRE(wend_world_overlap_capsule(world, (wend_capsule){{6, 1, 5}, {4, 1, 5}, 0.2F}, &solid, found, 5) == 2);
    REQUIRE(wend_entity_sees(world, player, guest, &sight) && !wend_entity_sees(world, guest, player, &sight));
    REQUIRE(wend_entity_find_seen(world, player, &sight, &solid, found, ROLE_COUNT) >= 2);
    REQUIRE(wend_world_find_nearest(world, V(6, 0, 6), 5, found, 1) == 1 && found[0].id == guest.id);
    wend_find find = {.kind = WEND_FIND_IN_SPHERE, .center = {5, 0, 5}, .radius = 2, .capacity = 5, .out = found};
    CALL(wend_world_find_many(world, &find, 1, &error));
    REQUIRE(find.count == 2);
}

static void replicate(wend_world* world) {
    wend_leg legs[2 * ROLE_COUNT];
    wend_vec3 feet[ROLE_COUNT];
    double distances[ROLE_COUNT];
    uint32_t directions[ROLE_COUNT];
    const wend_ticks now = wend_world_get_time(world);
    CALL(wend_world_set_leg_feed(world, true, &error));
    REQUIRE(wend_world_take_legs(world, legs, COUNT(legs)) == ROLE_COUNT);
    REQUIRE(wend_world_read_legs(world, 0, ROLE_COUNT, legs) == ROLE_COUNT);
    REQUIRE(wend_world_read_positions_at(world, now, 0, ROLE_COUNT, feet) == ROLE_COUNT);
    REQUIRE(wend_world_read_distances(world, 0, ROLE_COUNT, distances) == ROLE_COUNT);
    REQUIRE(wend_world_read_directions(world, V(0, 0, 0), 8, 0, ROLE_COUNT, directions) == ROLE_COUNT);
    for (int i = 0; i < ROLE_COUNT; i++) {
        REQUIRE(is_near(wend_leg_get_position(&legs[i], now), feet[i], 0.001F) && directions[i] < 8);
    }
    CALL(wend_entity_get_leg(world, who(world, GUEST), legs, &error));
    REQUIRE(legs[0].user == GUEST && wend_sprite_direction(V(0, 0, 1), V(0, 0, -1), 4) == 2);
}

static void command(wend_world* world) {
    const wend_entity player = who(world, PLAYER);
    const wend_entity guard = who(world, GUARD);
    wend_body crouched = wend_body_default();
    crouched.height = 1.1F;
    CALL(wend_entity_set_body(world, player, &crouched, &error));
    CALL(wend_entity_set_velocity(world, player, V(0, 0, -2), &error));
    while ((play(world, 0.05) & WEND_EVENT_TOUCHED) == 0) {
        REQUIRE(state_of(world, PLAYER).position.z > 5);
    }
    REQUIRE(wend_entity_get_contact(world, player).id == who(world, GUEST).id);
    CALL(wend_entity_set_velocity(world, player, V(0, 0, 0), &error));
    CALL(wend_entity_set_vertical_speed(world, player, 4, &error));
    play(world, 0.3);
    REQUIRE(state_of(world, PLAYER).smooth_y > 0.3F);

    CALL(wend_entity_set_gait(world, guard, (wend_gait){0}, &error));
    CALL(wend_entity_set_priority(world, guard, 9, &error));
    CALL(wend_entity_go_near(world, guard, &(wend_stop){.position = {-30, 0, 0}}, &error));
    play_until(world, GUARD, WEND_ACTIVITY_FINISHED);
    REQUIRE(is_near(state_of(world, GUARD).position, V(-19.5F, 0, 0), 0.6F));
    REQUIRE(wend_entity_find_tight_turns(world, guard, NULL, 0) == 0);
    CALL(wend_entity_set_facing(world, guard, V(0, 0, 1), true, &error));
    CALL(wend_entity_look_at_point(world, guard, V(50, 0, 0), &error));
    play(world, 1);
    REQUIRE(state_of(world, GUARD).facing.x > 0.99F);
    CALL(wend_entity_look_away(world, guard, &error));
    play(world, 1);
    REQUIRE(state_of(world, GUARD).facing.z > 0.99F);
}

static void edit(wend_world* world) {
    const wend_box deck = {.size = {4, 1, 4}};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &deck, .box_count = 1};
    def.position = V(-30, -0.5F, 0);
    wend_obstacle raft;
    CALL(wend_world_extend(world, (wend_bounds){{-40, 0, -9}, {0, 0, 9}}, &error));
    CALL(wend_obstacle_create(world, &def, &raft, &error));
    CALL(wend_entity_teleport(world, who(world, PLAYER), V(-30, 0, 0), &error));
    play(world, 1);
    CALL(wend_obstacle_carry(world, raft, V(-33, -0.5F, 0), V(0, 0, 0), &error));
    REQUIRE(is_near(state_of(world, PLAYER).position, V(-33, 0, 0), 0.05F));
    CALL(wend_world_restore_shapes(world, FENCE, &error));
    REQUIRE(wend_level_cast_ray(wend_world_get_level(world), V(-12, 0.5F, -6), V(-8, 0.5F, -6), NULL));
    CALL(wend_platform_destroy(world, wend_world_find_platform(world, "lift"), &error));
}

static void ask(const wend_navgrid* navgrid) {
    const wend_filter none = {0};
    const wend_vec3 places[] = {{-5, 0, 0}, {17, 4, -5}};
    wend_search* search = NULL;
    float distances[2];
    wend_place place;
    uint64_t seed = 1;
    CALL(wend_search_create(NULL, &search, &error));
    CALL(wend_search_distances(search, navgrid, V(5, 0, 0), places, 2, NULL, distances, &error));
    REQUIRE(distances[0] > 9.9F && distances[0] < 12.1F && isinf(distances[1]));
    CALL(wend_search_distance(search, navgrid, V(5, 0, 0), V(8, 0, 0), NULL, distances, &error));
    REQUIRE(distances[0] > 2.9F && distances[0] < 3.7F);
    CALL(wend_search_random_in_circle(search, navgrid, V(5, 0, 0), 2, none, &seed, &place, &error));
    REQUIRE(is_near(place.position, V(5, 0, 0), 2.01F) && wend_navgrid_random_filtered(navgrid, none, &seed, &place));
    REQUIRE(wend_navgrid_nearest_filtered(navgrid, V(5, 0.5F, 0), 1, none, &place));
    REQUIRE(!wend_navgrid_walk_straight_filtered(navgrid, V(5, 0, 5), V(-5, 0, 5), none, &place));
    wend_search_destroy(search);
    const wend_body body = wend_navgrid_get_info(navgrid).body;
    uint32_t faults = 0;
    REQUIRE(body.stair_slope == 55 && body.drop == 1);
    CALL(wend_audit_curve(wend_navgrid_get_level(navgrid), &body, V(2, 0, 4), V(-4, 0, 5), V(2, 0, 6), NULL, 0, &faults,
                          &error));
    REQUIRE(faults > 0);
}

static void adapt_and_import(const wend_world* world) {
    wend_level* level = build_level(-11);
    wend_navgrid* navgrid = bake(level);
    wend_world* patched = create_world(navgrid);
    wend_adaptations report;
    REQUIRE(wend_world_restore(patched, bytes.data, bytes.size, &error) == WEND_ERROR_MISMATCH);
    CALL(wend_world_adapt(patched, bytes.data, bytes.size, &report, &error));
    for (uint32_t i = 0; i < report.count; i++) {
        REQUIRE(strcmp(wend_adaptation_kind_name(report.items[i].kind), "stranded") != 0);
    }
    check_as_populated(patched);
    check_it_goes_on(patched);

    bytes.size = wend_entity_export(world, who(world, GUARD), bytes.data, sizeof bytes.data);
    swap_for_kept("guard.went");
    wend_import_def def = wend_import_def_default();
    def.moves = true;
    def.position = V(-8, 0, 2);
    wend_imported imported;
    CALL(wend_entity_destroy(patched, who(patched, GUARD), &error));
    CALL(wend_entity_import(patched, bytes.data, bytes.size, &def, &imported, &error));
    play_until(patched, GUARD, WEND_ACTIVITY_WALKING);
    const wend_entity_state guard = state_of(patched, GUARD);
    REQUIRE(!imported.lost_orders && guard.speed == 1 && guard.gait.id != 0 && guard.position.z > 5);
    wend_world_destroy(patched);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
}

static void live(const wend_level* level) {
    wend_navgrid* fresh = bake(level);
    bytes.size = wend_navgrid_save(fresh, bytes.data, sizeof bytes.data);
    swap_for_kept("quay.wnav");
    wend_navgrid* kept = NULL;
    CALL(wend_navgrid_load(bytes.data, bytes.size, NULL, &kept, &error));
    ask(fresh);
    ask(kept);

    wend_world* world = create_world(fresh);
    wend_world* twin = create_world(fresh);
    wend_world* restored = create_world(kept);
    populate(world);
    check_as_populated(world);
    CALL(wend_world_set_user_bytes(world, "quay", 5, &error));
    CALL(wend_world_copy(twin, world, &error));
    REQUIRE(wend_world_get_hash(twin) == wend_world_get_hash(world));
    bytes.size = wend_world_save(world, bytes.data, sizeof bytes.data);
    swap_for_kept("quay.save");
    CALL(wend_world_restore(restored, bytes.data, bytes.size, &error));
    char own[5] = "";
    REQUIRE(wend_world_get_user_bytes(restored, own, sizeof own) == sizeof own && own[3] == 'y');
    check_as_populated(restored);
    check_it_goes_on(restored);
    adapt_and_import(world);
    sense(world);
    replicate(world);
    command(world);
    edit(world);
    wend_world_destroy(restored);
    wend_world_destroy(twin);
    wend_world_destroy(world);
    wend_navgrid_destroy(kept);
    wend_navgrid_destroy(fresh);
}

static void take_sector(wend_world* world, const wend_directory* directory, const wend_level* level, uint32_t index) {
    wend_sector* sector = NULL;
    char name[32];
    CALL(wend_sector_bake(directory, index, level, &sector, &error));
    bytes.size = wend_sector_save(sector, bytes.data, sizeof bytes.data);
    wend_sector_destroy(sector);
    (void)snprintf(name, sizeof name, "quay.%u.wsec", index);
    swap_for_kept(name);
    CALL(wend_sector_load(directory, bytes.data, bytes.size, &sector, &error));
    REQUIRE(wend_sector_get_info(sector).index == index);
    CALL(wend_world_add_sector(world, sector, &error));
    wend_sector_destroy(sector);
}

// An NPC is sent across the level, and waits until the other sectors are loaded.
static void stream(const wend_level* level) {
    wend_directory_def def = wend_directory_def_default();
    def.level = level;
    def.sector_size = 28.8F;
    wend_directory* directory = NULL;
    CALL(wend_directory_create(&def, &directory, &error));
    bytes.size = wend_directory_save(directory, bytes.data, sizeof bytes.data);
    wend_directory_destroy(directory);
    swap_for_kept("quay.wdir");
    CALL(wend_directory_load(bytes.data, bytes.size, NULL, &directory, &error));
    uint32_t first = WEND_NO_SECTOR;
    REQUIRE(wend_directory_find_sectors(directory, V(-10, 0, 3), 0, &first, 1) == 1);
    REQUIRE(wend_directory_get_bounds(directory, first).min.x < -10 && wend_directory_get_info(directory).columns > 1);

    wend_world* world = create_world(wend_directory_get_navgrid(directory, 0));
    take_sector(world, directory, level, first);
    wend_entity_def npc = wend_entity_def_default();
    npc.position = V(-10, 0, 3);
    add(world, npc, PORTER);
    CALL(wend_entity_go_to(world, who(world, PORTER), &(wend_stop){.position = {10, 0, 3}}, &error));
    play_until(world, PORTER, WEND_ACTIVITY_STALLED);
    bytes.size = wend_world_save(world, bytes.data, sizeof bytes.data);
    swap_for_kept("stalled.save");
    CALL(wend_world_restore(world, bytes.data, bytes.size, &error));
    play(world, 1);
    REQUIRE(wend_world_list_wanted_sectors(world, NULL, 0) > 0);
    for (uint32_t i = 0; i < wend_directory_get_info(directory).sector_count; i++) {
        if (i != first) {
            take_sector(world, directory, level, i);
        }
    }
    play_until(world, PORTER, WEND_ACTIVITY_FINISHED);
    REQUIRE(is_near(state_of(world, PORTER).position, V(10, 0, 3), 0.01F));
    CALL(wend_world_remove_sector(world, first, &error));
    REQUIRE(!wend_world_has_sector(world, first) && wend_world_list_sectors(world, NULL, 0) > 0);
    wend_world_destroy(world);
    wend_directory_destroy(directory);
}

static void read_scene(void) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/fair.yaml", folder);
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    wend_scene* scene = NULL;
    CALL(wend_scene_read(&def, &scene, &error));
    CALL(wend_scene_build_world(scene, &error));
    REQUIRE(wend_scene_get_info(scene).platform_count == 1 && wend_scene_get_platform(scene, 0)->def.value == 5);
    REQUIRE(wend_scene_get_gait(scene, 0)->def.margin == 0.5F && wend_scene_get_seats(scene, 0)->def.patience == 25);
    REQUIRE(wend_scene_get_group(scene, 2)->priority == 3 && wend_scene_get_group(scene, 3)->watch == 5);
    bytes.size = wend_world_save(wend_scene_get_world(scene), bytes.data, sizeof bytes.data);
    CALL(wend_scene_adapt(scene, bytes.data, bytes.size, NULL, &error));
    REQUIRE(strcmp(wend_level_feature_name(WEND_WITH_LIFTS), "lifts") == 0);
    wend_scene_destroy(scene);
}

int main(int argc, char** argv) {
    REQUIRE(argc > 1);
    folder = argv[1];
    writes = argc > 2 && strcmp(argv[2], "--write") == 0;
    wend_level* level = build_level(-10);
    live(level);
    stream(level);
    read_scene();
    wend_level_destroy(level);
    return 0;
}
