// The program that wrote the files of states/. See states/README.md.
#include "describe.h"

#include <stdlib.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define MUST(call) require((call) == WEND_OK, #call)

enum {
    PEOPLE = 16,
    ROUTES = 6,
    FAST_PATH = WEND_WAYPOINTS | WEND_NOCLIP,
};

static wend_error error;

static void require(bool holds, const char* what) {
    if (!holds) {
        (void)fprintf(stderr, "%s: %s\n", what, error.message);
        exit(1);
    }
}

static FILE* create_file(const char* name, const char* extension) {
    char path[64];
    (void)snprintf(path, sizeof path, "%s.%s", name, extension);
    FILE* file = fopen(path, "wbx");
    require(file != NULL, path);
    return file;
}

static uint8_t bytes[1 << 20];

static void write_bytes(const char* name, const char* extension, size_t size) {
    FILE* file = create_file(name, extension);
    require(size > 0 && size <= sizeof bytes && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, name);
}

static void keep_navgrid(const char* name, const wend_navgrid* navgrid) {
    write_bytes(name, "wnav", wend_navgrid_save(navgrid, bytes, sizeof bytes));
    FILE* text = create_file(name, "txt");
    describe_navgrid(text, navgrid);
    require(fclose(text) == 0, name);
}

// Destroys the world.
static void keep_world(const char* name, wend_world* world) {
    write_bytes(name, "save", wend_world_save(world, bytes, sizeof bytes));
    FILE* text = create_file(name, "txt");
    describe_world(text, world);
    const wend_ticks saved = wend_world_get_time(world);
    MUST(wend_world_step(world, 0.05, &error));
    describe_displacements(text, world, saved);
    require(fclose(text) == 0, name);
    wend_world_destroy(world);
}

static wend_level* level_of(const wend_box* boxes, uint32_t count) {
    wend_level* level = NULL;
    MUST(wend_level_create(NULL, &level, &error));
    for (uint32_t i = 0; i < count; i++) {
        MUST(wend_level_add_box(level, &boxes[i], &error));
    }
    return level;
}

static wend_navgrid* bake(const wend_level* level, wend_navgrid_def def) {
    wend_navgrid* navgrid = NULL;
    MUST(wend_navgrid_bake(level, &def, &navgrid, &error));
    return navgrid;
}

static const wend_body ogre_body = {
    .radius = 0.6F, .height = 2.6F, .step = 0.6F, .slope = 40, .ground_tolerance = 0.1F};
static const wend_vec3 wedge[] = {{-0.8F, 0, -0.8F}, {0.8F, 0, -0.8F}, {0.8F, 0, 0.8F}, {-0.8F, 0, 0.8F}, {0, 0.6F, 0}};

// Two yards, parted at x = 9 by a wall with doorways at z = 4 and z = 12. A terrace 2 m high has no stairs.
static wend_level* build_court(void) {
    const wend_box boxes[] = {
        {.center = {9.5F, -0.5F, 9.5F}, .size = {18, 1, 18}, .id = 1},
        {.center = {9, 1.5F, 1.75F}, .size = {0.4F, 3, 2.5F}, .id = 2},
        {.center = {9, 1.5F, 8}, .size = {0.4F, 3, 6}, .id = 3},
        {.center = {9, 1.5F, 15.75F}, .size = {0.4F, 3, 5.5F}, .id = 4},
        {.center = {16, 1, 16}, .size = {5, 2, 5}, .id = 5},
    };
    wend_level* level = level_of(boxes, COUNT_OF(boxes));
    MUST(wend_level_build(level, &error));
    return level;
}

// Far from the origin, at negative X and Z: a floor, stairs up to a deck over it, a tilted slab, a pyramid and a sheet
// of triangles.
static wend_level* build_shapes(void) {
    const float x = -1008;
    const float z = -2016;
    const wend_box boxes[] = {
        {.center = {x + 4.5F, -0.5F, z + 4.5F}, .size = {9, 1, 9}, .id = 1},
        {.center = {x + 7.5F, 2.4F, z + 2}, .size = {3, 0, 4}, .id = 2},
        {.center = {x + 2, 0, z + 7}, .size = {2, 0.4F, 2}, .rotation = {0, 30, 10}, .id = 3},
    };
    wend_level* level = level_of(boxes, COUNT_OF(boxes));
    for (uint32_t i = 1; i <= 8; i++) {
        const float rise = 0.3F * (float)i;
        const wend_box stair = {
            .center = {x + 1.75F + 0.5F * (float)i, rise / 2, z + 1}, .size = {0.5F, rise, 2}, .id = 10 + i};
        MUST(wend_level_add_box(level, &stair, &error));
    }
    wend_vec3 points[COUNT_OF(wedge)];
    for (uint32_t i = 0; i < COUNT_OF(wedge); i++) {
        points[i] = (wend_vec3){x + 7 + wedge[i].x, wedge[i].y, z + 7 + wedge[i].z};
    }
    MUST(wend_level_add_convex(level, &(wend_convex){.points = points, .point_count = 5, .id = 4}, &error));
    const float corners[] = {x + 9, 0, z + 5, x + 13, 1, z + 5, x + 13, 1, z + 9, x + 9, 0, z + 9};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    const wend_mesh sheet = {
        .vertices = corners, .vertex_count = 4, .indices16 = indices, .index_count = 6, .id = UINT32_MAX};
    MUST(wend_level_add_mesh(level, &sheet, &error));
    MUST(wend_level_build(level, &error));
    return level;
}

// A heightmap with sharp creases, and beside it a wall map with a hole.
static wend_level* build_terrain(void) {
    static const uint8_t heights[] = {0, 0, 0, 0,   0,  0,   250, 20, 200, 0, 0, 30, 255,
                                      0, 0, 0, 180, 10, 220, 0,   0,  0,   0, 0, 0};
    static const uint8_t tiles[] = {0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 128, 0, 0, 0, 0, 0};
    const wend_heightmap hills = {
        .image = {.pixels = heights, .width = 5, .height = 5, .channels = 1}, .size = {4.4F, 0.7F, 4.4F}, .id = 1};
    const wend_wall_map maze = {.image = {.pixels = tiles, .width = 4, .height = 4, .channels = 1},
                                .position = {5.15F, 0, 0.75F},
                                .tile_size = {1.5F, 2.5F, 1.5F},
                                .floor_id = 2,
                                .wall_id = 3};
    wend_level* level = level_of(NULL, 0);
    MUST(wend_level_add_heightmap(level, &hills, &error));
    MUST(wend_level_add_wall_map(level, &maze, &error));
    MUST(wend_level_build(level, &error));
    return level;
}

static void keep_other_navgrids(void) {
    const wend_navgrid_def person = wend_navgrid_def_default();
    keep_navgrid("shapes", bake(build_shapes(), person));

    wend_navgrid_def exact = person;
    exact.body.ground_tolerance = 0.01F;
    keep_navgrid("terrain", bake(build_terrain(), exact));

    // A fine cell, and only the tiles that a box touches.
    const wend_navgrid_def mouse = {
        .body = {.radius = 0.15F, .height = 0.5F, .step = 0.15F, .slope = 30, .ground_tolerance = 0.02F},
        .cell = 0.05F,
        .bounds = {{7, -1, 1}, {12, 1, 6}}};
    keep_navgrid("mouse", bake(build_court(), mouse));

    // Nothing is walkable.
    wend_level* pole = level_of(&(wend_box){.size = {0.1F, 3, 0.1F}, .id = 1}, 1);
    MUST(wend_level_build(pole, &error));
    keep_navgrid("barren", bake(pole, person));
}

static const wend_navgrid* court;
static const wend_navgrid* court_for_ogres;

static void bake_court(void) {
    const wend_level* level = build_court();
    court = bake(level, wend_navgrid_def_default());
    court_for_ogres = bake(level, (wend_navgrid_def){.body = ogre_body});
}

typedef struct Play {
    wend_world* world;
    uint64_t seed;
    wend_door doors[2];
    wend_obstacle obstacles[3];
    wend_link links[4];
    wend_area area;
    wend_filter filters[3]; // the first is null
    wend_animation animations[2];
    wend_route routes[ROUTES];
    wend_schedule schedule;
    wend_entity people[PEOPLE];
} Play;

static uint32_t draw(Play* play, uint32_t count) {
    play->seed = play->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(play->seed >> 33U) % count;
}

static wend_vec3 draw_place(Play* play) {
    const float x = 1.5F + 0.1F * (float)draw(play, 160);
    const float z = 1.5F + 0.1F * (float)draw(play, 160);
    return (wend_vec3){x, x > 13.5F && z > 13.5F ? 2 : 0, z};
}

static bool out_of_memory;

static void* allocate(size_t size, void* context) {
    (void)context;
    return out_of_memory ? NULL : malloc(size);
}

static void release(void* block, size_t size, void* context) {
    (void)size;
    (void)context;
    free(block);
}

static wend_world* create_world(uint32_t work_budget) {
    wend_world_def def = wend_world_def_default();
    def.allocator = (wend_allocator){.allocate = allocate, .release = release};
    def.navgrid = court;
    def.day_length = 240;
    def.start_hour = 7.5;
    def.work_budget = work_budget;
    wend_world* world = NULL;
    MUST(wend_world_create(&def, &world, &error));
    MUST(wend_world_add_navgrid(world, court_for_ogres, &error));
    return world;
}

static const wend_link_def links[] = {
    {.from = {12.5F, 0, 17}, .to = {14.5F, 2, 17}, .kind = WEND_LINK_JUMP, .both_ways = true, .height = 2, .value = 1},
    {.from = {15, 2, 14.3F}, .to = {15, 0, 12.5F}, .kind = WEND_LINK_DROP, .value = 2},
    {.from = {17.5F, 0, 12.7F}, .to = {17.5F, 2, 14.3F}, .kind = WEND_LINK_LADDER, .both_ways = true, .area_kind = 31},
    {.from = {2, 0, 17}, .to = {17, 2, 17}, .kind = WEND_LINK_TELEPORT, .both_ways = true, .duration = 2, .cost = 3},
};

static void add_area(Play* play) {
    const wend_vec3 outline[] = {{3, 0, 6}, {6, 0, 6}, {6, 0, 9}, {4.5F, 0, 7.5F}, {3, 0, 9}};
    const wend_area_def def = {.points = outline, .point_count = 5, .kind = 3, .min_y = -1, .max_y = 1};
    MUST(wend_area_create(play->world, &def, &play->area, &error));
}

static void add_fittings(Play* play) {
    for (uint32_t i = 0; i < 2; i++) {
        const wend_box leaf = {.center = {9, 1.5F, i == 0 ? 4 : 12}, .size = {0.2F, 3, 2}, .id = 20 + i};
        const wend_door_def def = {.name = i == 0 ? "north"
                                                  : "s\xC3\xBC"
                                                    "d",
                                   .shapes = {.boxes = &leaf, .box_count = 1},
                                   .open = true,
                                   .wait = i == 1};
        MUST(wend_door_create(play->world, &def, &play->doors[i], &error));
        const wend_frame frames[] = {{.image = 3 + i, .duration = 0.2F}, {.image = 7, .duration = 0.5F}};
        const wend_animation_def animation = {.frames = frames, .frame_count = 2, .loop = i == 0};
        MUST(wend_animation_create(play->world, &animation, &play->animations[i], &error));
        wend_filter_def filter = wend_filter_def_default();
        filter.costs[3] = 5;
        filter.banned[31] = filter.wait_at_doors = i == 1;
        MUST(wend_filter_create(play->world, &filter, &play->filters[1 + i], &error));
    }
    for (uint32_t i = 0; i < COUNT_OF(links); i++) {
        MUST(wend_link_create(play->world, &links[i], &play->links[i], &error));
    }
    add_area(play);
}

static void add_routes(Play* play) {
    const wend_stop stops[] = {
        {.position = {3, 0, 3}, .wait = 0.5F, .event = "bell", .value = 9, .facing = {1, 0, 1}},
        {.position = {13, 0, 4}, .wait = 1, .animation = play->animations[1]},
        {.position = {16, 2, 16}},
        {.position = {4, 0, 14}},
        {.position = {7, 0, 10}, .hours = {8, 20}},
    };
    const wend_route_def defs[ROUTES] = {
        {.name = "round", .stops = stops, .stop_count = 4, .plan = true, .lane_count = 1},
        {.name = "lanes",
         .stops = stops,
         .stop_count = 2,
         .mode = WEND_ROUTE_PING_PONG,
         .plan = true,
         .lane_count = 2,
         .lane_spacing = 0.6F,
         .filter = play->filters[1]},
        {.name = "ogre",
         .stops = stops,
         .stop_count = 2,
         .mode = WEND_ROUTE_ONCE,
         .plan = true,
         .navgrid = court_for_ogres,
         .lane_count = 1},
        {.name = "watch", .stops = stops + 3, .stop_count = 2, .plan = true, .hours = {6, 20}, .lane_count = 1},
        {.stops = stops + 1, .stop_count = 3, .loop_from = 1, .plan = true, .lane_count = 1},
        {.name = "plain", .stops = (wend_stop[]){stops[0], stops[3]}, .stop_count = 2, .lane_count = 1},
    };
    for (uint32_t i = 0; i < ROUTES; i++) {
        MUST(wend_route_create(play->world, &defs[i], &play->routes[i], &error));
    }
    const wend_slot slots[] = {{.hour = 8, .place = stops[1]}, {.hour = 9, .place = stops[0]}};
    const wend_schedule_def day = {.name = "day", .slots = slots, .slot_count = 2};
    MUST(wend_schedule_create(play->world, &day, &play->schedule, &error));
}

// The last two people have no route and move by their velocity, the first with collision and the second without.
static void add_person(Play* play, uint32_t index) {
    wend_entity_def def = wend_entity_def_default();
    def.user = index;
    def.events = index % 5 == 4 ? 0 : WEND_ALL_EVENTS;
    def.animation = play->animations[0];
    def.idle_animation = play->animations[index % 2];
    def.animation_offset = 0.1F;
    if (index >= PEOPLE - 2) {
        def.flags = index == PEOPLE - 1 ? WEND_NOCLIP : 0;
        def.position = (wend_vec3){5, 0, 11};
        def.velocity = (wend_vec3){0.01F, 0, -0.02F};
        def.body.radius = 0.25F;
    } else {
        def.flags = WEND_WAYPOINTS | (index % 3 != 0 ? WEND_NOCLIP : 0) | (index % 2 != 0 ? WEND_AVOID : WEND_SPRITE);
        def.speed = 1.5F + 0.1F * (float)index;
        def.lane = index / 7;
        def.filter = play->filters[index % 3];
        if (index % 7 == ROUTES) {
            def.schedule = play->schedule;
            def.delay = 1;
        } else {
            def.route = play->routes[index % 7];
            def.start_distance = draw(play, 30);
        }
    }
    MUST(wend_entity_create(play->world, &def, &play->people[index], &error));
}

static Play begin_play(uint64_t seed) {
    static const uint32_t budgets[] = {20, 300, 4000};
    Play play = {.world = create_world(budgets[seed % 3]), .seed = seed};
    add_fittings(&play);
    add_routes(&play);
    for (uint32_t i = 0; i < PEOPLE; i++) {
        add_person(&play, i);
    }
    return play;
}

// A box, a pyramid with a triangle, or a block so wide that nobody under it can be put aside.
static void toggle_obstacle(Play* play, uint32_t index, wend_vec3 position) {
    if (wend_obstacle_destroy(play->world, play->obstacles[index], NULL) == WEND_OK) {
        return;
    }
    const wend_box box = {.center = {0, 1, 0}, .size = {index == 2 ? 9 : 1.5F, 2, index == 2 ? 9 : 1}, .id = 30};
    const wend_convex pyramid = {.points = wedge, .point_count = COUNT_OF(wedge), .id = 31};
    const wend_mesh fin = {.vertices = (const float[]){0, 0, 0, 1, 0, 0, 0, 2, 0}, .vertex_count = 3, .id = 32};
    const wend_obstacle_def def = {
        .name = index == 0 ? "crate" : NULL,
        .shapes = index == 1 ? (wend_shapes){.convexes = &pyramid, .convex_count = 1, .meshes = &fin, .mesh_count = 1}
                             : (wend_shapes){.boxes = &box, .box_count = 1},
        .position = position,
        .rotation = {0, index == 0 ? 25 : 0, 0}};
    MUST(wend_obstacle_create(play->world, &def, &play->obstacles[index], &error));
}

static void change_world(Play* play) {
    wend_world* world = play->world;
    const wend_vec3 feet = wend_entity_get_position(world, play->people[draw(play, PEOPLE)]);
    const uint32_t pick = draw(play, 12);
    switch (draw(play, 10)) {
    case 0:
    case 1:
    case 2:
        MUST(wend_door_set_open(world, play->doors[pick % 2], pick >= 8, &error));
        break;
    case 3:
    case 4:
        toggle_obstacle(play, pick % 3, feet);
        break;
    case 5:
        if (wend_link_destroy(world, play->links[pick % 4], NULL) != WEND_OK) {
            wend_link_create(world, &links[pick % 4], &play->links[pick % 4], NULL);
        }
        break;
    case 6:
        if (wend_area_destroy(world, play->area, NULL) != WEND_OK) {
            add_area(play);
        }
        break;
    case 7:
        MUST(wend_world_set_interest(world, &feet, 1, (float)pick, &error));
        break;
    case 8:
        if (pick < ROUTES) {
            wend_route_destroy(world, play->routes[pick], NULL);
        } else if (pick == ROUTES) {
            wend_schedule_destroy(world, play->schedule, NULL);
        }
        break;
    default:
        MUST(pick < 8 ? wend_world_catch_up(world, &error) : wend_world_skip(world, 70, &error));
    }
}

// An order that is refused, as for a stop under a crate, changes nothing.
static void give_order(Play* play) {
    wend_world* world = play->world;
    const uint32_t index = draw(play, PEOPLE - 2);
    const wend_entity npc = play->people[index];
    const wend_entity other = play->people[draw(play, PEOPLE)];
    const wend_vec3 place = draw_place(play);
    const uint32_t pick = draw(play, 12);
    const wend_entity target = pick < 8 ? other : (wend_entity){0};
    switch (draw(play, 15)) {
    case 0:
        wend_entity_push(world, npc, (wend_vec3){place.x / 3 - 3, (float)(pick % 3), place.z / 3 - 3}, NULL);
        break;
    case 1:
        wend_entity_chase(
            world, npc,
            &(wend_chase_def){
                .target = target, .point = place, .speed = 3, .distance = 1, .give_up = 30, .once = pick % 2 != 0},
            NULL);
        break;
    case 2:
        wend_entity_flee(world, npc, &(wend_flee_def){.target = target, .point = place, .distance = 8}, NULL);
        break;
    case 3:
        wend_entity_follow(world, npc, &(wend_follow_def){.leader = other, .behind = 1.5F, .right = -0.8F}, NULL);
        break;
    case 4:
        wend_entity_go_to(world, npc, &(wend_stop){.position = place, .event = "there"}, NULL);
        break;
    case 5:
        wend_entity_wander(
            world, npc, &(wend_wander_def){.center = place, .radius = 4, .min_wait = 0.1F, .max_wait = 1, .seed = pick},
            NULL);
        break;
    case 6:
        wend_entity_pause(world, npc, NULL);
        break;
    case 7:
        wend_entity_resume(world, npc, NULL);
        wend_entity_return(world, npc, NULL);
        break;
    case 8:
        wend_entity_reverse(world, npc, NULL);
        break;
    case 9: {
        // In the air, or too near the rim to be on the navgrid.
        const wend_vec3 spot = pick < 6 ? (wend_vec3){4, 1.5F, place.z} : (wend_vec3){0.6F, 0, place.z};
        wend_entity_teleport(world, npc, spot, NULL);
        break;
    }
    case 10:
        wend_entity_set_speed(world, npc, (float)(pick % 4), NULL);
        break;
    case 11:
        wend_entity_set_flags(world, npc, draw(play, 16), NULL);
        break;
    case 12:
        wend_entity_set_route(world, npc, play->routes[pick % ROUTES], pick % 2, NULL);
        break;
    case 13:
        wend_entity_set_schedule(world, npc, play->schedule, NULL);
        break;
    default:
        wend_entity_destroy(world, npc, NULL);
    }
}

// Even moments follow an order or a change, and odd ones a step.
static void play_moment(Play* play, uint32_t moment) {
    if (moment % 2 != 0) {
        MUST(wend_world_step(play->world, 0.1, &error));
        return;
    }
    const uint32_t dice = draw(play, 10);
    if (dice == 0) {
        change_world(play);
    } else if (dice < 4) {
        give_order(play);
    }
}

static wend_world* play_to(uint64_t seed, uint32_t last_moment) {
    Play play = begin_play(seed);
    for (uint32_t moment = 0; moment <= last_moment; moment++) {
        play_moment(&play, moment);
    }
    return play.world;
}

// Fifty chasers and a follower, after a runner. No chaser has a route, so the snapshot is mostly pursuits.
static wend_world* play_pack(void) {
    wend_world* world = create_world(4000);
    const wend_stop stops[] = {{.position = {3, 0, 3}}, {.position = {16, 0, 8}}, {.position = {3, 0, 16}}};
    const wend_route_def lap = {.stops = stops, .stop_count = 3, .plan = true, .lane_count = 1};
    wend_entity_def def = wend_entity_def_default();
    def.speed = 4;
    MUST(wend_route_create(world, &lap, &def.route, &error));
    wend_entity runner;
    MUST(wend_entity_create(world, &def, &runner, &error));
    def = wend_entity_def_default();
    wend_entity npc;
    def.user = 1;
    def.position = (wend_vec3){2, 0, 2};
    MUST(wend_entity_create(world, &def, &npc, &error));
    MUST(wend_entity_follow(world, npc, &(wend_follow_def){.leader = runner, .behind = 30, .right = 1}, &error));
    for (uint32_t i = 0; i < 200; i++) {
        MUST(wend_world_step(world, 0.1, &error));
    }
    for (uint32_t i = 0; i < 50; i++) {
        const uint32_t row = i / 5;
        def.user = 2 + i;
        def.position = (wend_vec3){2 + (float)(i % 5), 0, 2 + (float)row};
        MUST(wend_entity_create(world, &def, &npc, &error));
        MUST(wend_entity_chase(world, npc, &(wend_chase_def){.target = runner, .distance = 1}, &error));
    }
    MUST(wend_world_step(world, 0.1, &error));
    return world;
}

// A crowd that avoids, all sent to one place.
static wend_world* play_throng(void) {
    wend_world* world = create_world(4000);
    wend_entity_def def = wend_entity_def_default();
    def.flags = FAST_PATH | WEND_AVOID;
    for (uint32_t i = 0; i < 20; i++) {
        const uint32_t row = i / 5;
        def.user = i;
        def.position = (wend_vec3){2 + (float)(i % 5), 0, 2 + (float)row};
        wend_entity npc;
        MUST(wend_entity_create(world, &def, &npc, &error));
        MUST(wend_entity_go_to(world, npc, &(wend_stop){.position = {5, 0, 9}}, &error));
    }
    for (uint32_t i = 0; i < 80; i++) {
        MUST(wend_world_step(world, 0.1, &error));
    }
    return world;
}

// A chaser at the mouth of a slalom with more corners than a trail holds; an NPC on a schedule of routes alone; and a
// follower whose leader has just been destroyed.
static wend_world* play_slalom(void) {
    wend_world* world = create_world(4000);
    wend_box fences[10];
    for (uint32_t i = 0; i < COUNT_OF(fences); i++) {
        fences[i] = (wend_box){.center = {i % 2 == 0 ? 3.5F : 6, 1, 2 + 1.7F * (float)i}, .size = {6, 2, 0.4F}};
    }
    const wend_box plugs[] = {{.center = {9, 1, 4}, .size = {0.4F, 2, 2}},
                              {.center = {9, 1, 12}, .size = {0.4F, 2, 2}}};
    wend_obstacle obstacle;
    MUST(wend_obstacle_create(world, &(wend_obstacle_def){.shapes = {.boxes = fences, .box_count = COUNT_OF(fences)}},
                              &obstacle, &error));
    MUST(wend_obstacle_create(world, &(wend_obstacle_def){.shapes = {.boxes = plugs, .box_count = 2}}, &obstacle,
                              &error));

    const wend_stop stops[] = {{.position = {11, 0, 2}}, {.position = {17, 0, 2}}, {.position = {17, 0, 10}}};
    wend_slot slots[] = {{.hour = 6}, {.hour = 18}};
    for (uint32_t i = 0; i < 2; i++) {
        const wend_route_def beat = {.stops = stops + i, .stop_count = 2, .plan = true, .lane_count = 1};
        MUST(wend_route_create(world, &beat, &slots[i].route, &error));
    }
    wend_entity npcs[4];
    for (uint32_t i = 0; i < COUNT_OF(npcs); i++) {
        wend_entity_def def = wend_entity_def_default();
        def.user = i;
        def.events = WEND_ALL_EVENTS;
        def.position = (wend_vec3){i == 0 ? 2 : 11 + (float)i, 0, 1.2F};
        if (i == 1) {
            MUST(wend_schedule_create(world, &(wend_schedule_def){.slots = slots, .slot_count = 2}, &def.schedule,
                                      &error));
        }
        MUST(wend_entity_create(world, &def, &npcs[i], &error));
        if (i > 1) {
            MUST(wend_entity_follow(world, npcs[i], &(wend_follow_def){.leader = npcs[1], .behind = (float)i}, &error));
        }
    }
    MUST(wend_entity_chase(world, npcs[0], &(wend_chase_def){.point = {2, 0, 18}, .distance = 1}, &error));
    MUST(wend_world_step(world, 0.1, &error));
    MUST(wend_world_catch_up(world, &error));
    MUST(wend_entity_destroy(world, npcs[1], &error));
    return world;
}

// Memory runs out while a wanderer needs its next stop, and while a pushed NPC comes to rest and needs a way back.
static wend_world* play_starved(void) {
    wend_world* world = create_world(4000);
    const wend_stop stops[] = {{.position = {3, 0, 3}}, {.position = {3, 0, 16}}};
    const wend_route_def line = {.stops = stops, .stop_count = 2, .plan = true, .lane_count = 1};
    wend_entity_def def = wend_entity_def_default();
    def.position = (wend_vec3){14, 0, 6};
    wend_entity npc;
    MUST(wend_entity_create(world, &def, &npc, &error));
    MUST(
        wend_entity_wander(world, npc, &(wend_wander_def){.center = def.position, .radius = 2, .max_wait = 1}, &error));
    MUST(wend_world_step(world, 0.1, &error));
    MUST(wend_route_create(world, &line, &def.route, &error));
    for (uint32_t i = 1; i <= 20; i++) {
        def.user = i;
        MUST(wend_entity_create(world, &def, &npc, &error));
        MUST(wend_entity_push(world, npc, (wend_vec3){3, 0, 0}, &error));
    }
    out_of_memory = true;
    MUST(wend_world_step(world, 10, &error));
    out_of_memory = false;
    return world;
}

// A step is refused for its number of events, and so leaves pending what three chasers have to report: the first is
// blocked under the terrace, the second has reached its target, and the third has lost it.
static wend_world* play_refused(void) {
    wend_world* world = create_world(4000);
    wend_entity_def def = wend_entity_def_default();
    def.events = WEND_ALL_EVENTS;
    def.position = (wend_vec3){12, 0, 16};
    wend_entity blocked;
    MUST(wend_entity_create(world, &def, &blocked, &error));
    MUST(wend_entity_chase(world, blocked, &(wend_chase_def){.point = {16, 2, 16}, .distance = 1}, &error));
    MUST(wend_world_step(world, 20, &error));
    wend_entity npc;
    for (uint32_t i = 1; i <= 2; i++) {
        def.user = i;
        def.position = i == 1 ? wend_entity_get_position(world, blocked) : (wend_vec3){2, 0, 2};
        MUST(wend_entity_create(world, &def, &npc, &error));
        MUST(wend_entity_chase(world, npc, &(wend_chase_def){.target = blocked, .distance = 4, .give_up = 8}, &error));
    }
    const wend_stop stops[] = {{.position = {3, 0, 3}}, {.position = {3, 0, 9}}};
    const wend_route_def line = {.stops = stops, .stop_count = 2, .plan = true, .lane_count = 1};
    def.user = 3;
    MUST(wend_route_create(world, &line, &def.route, &error));
    MUST(wend_entity_create(world, &def, &npc, &error));
    require(wend_world_step(world, 1e9, &error) == WEND_ERROR_LIMIT, "the step is refused");
    return world;
}

// No level and no navgrid: an NPC on a plain polyline and two entities that move by their velocity, or no entity.
static wend_world* play_void(bool peopled) {
    wend_world* world = NULL;
    MUST(wend_world_create(NULL, &world, &error));
    if (!peopled) {
        return world;
    }
    const wend_stop stops[] = {{.position = {-5, 1, 0}}, {.position = {5, 1, 0}, .wait = 1}};
    const wend_route_def line = {.stops = stops, .stop_count = 2, .lane_count = 1};
    wend_entity_def def = wend_entity_def_default();
    MUST(wend_route_create(world, &line, &def.route, &error));
    MUST(wend_entity_create(world, &def, NULL, &error));
    for (uint32_t i = 1; i <= 2; i++) {
        def = wend_entity_def_default();
        def.user = i;
        def.flags = i == 1 ? WEND_NOCLIP : 0;
        def.velocity = (wend_vec3){1, 0, -2};
        MUST(wend_entity_create(world, &def, NULL, &error));
    }
    MUST(wend_world_step(world, 0.5, &error));
    return world;
}

int main(void) {
    bake_court();
    keep_navgrid("court", court);
    keep_navgrid("court-ogre", court_for_ogres);
    keep_other_navgrids();
    keep_world("empty", play_void(false));
    keep_world("void", play_void(true));
    keep_world("pack", play_pack());
    keep_world("throng", play_throng());
    keep_world("slalom", play_slalom());
    keep_world("starved", play_starved());
    keep_world("refused", play_refused());
    keep_world("searching", play_to(33, 361));
    keep_world("pushed", play_to(82, 240));
    keep_world("stranded", play_to(108, 102));
    keep_world("deferred", play_to(12, 147));
    keep_world("teleporting", play_to(22, 53));
    keep_world("landing", play_to(2, 281));
    keep_world("ogre-search", play_to(93, 29));
    keep_world("transfer", play_to(40, 127));
    keep_world("trapped", play_to(79, 14));
    keep_world("dropping", play_to(36, 19));
    keep_world("colliding-jump", play_to(54, 127));
    keep_world("jumping", play_to(89, 144));
    keep_world("colliding-drop", play_to(64, 171));
    return 0;
}
