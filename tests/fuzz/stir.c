// The uses that change a world. They know nothing of it but what it tells them, since it may come from a forged file.
#include "fuzz/uses.h"

#include "support/check.h"

enum {
    MOST_LISTED = 16
};

static wend_vec3 any_place(const wend_world* world, uint64_t* seed) {
    wend_place place = {0};
    wend_navgrid_random(wend_world_get_navgrid(world, NULL), seed, &place);
    return place.position;
}

static wend_entity anyone(const wend_world* world, uint64_t* seed) {
    wend_entity entity = {0};
    wend_world_read_entities(world, random_below(seed, wend_world_get_info(world).entity_count), 1, &entity);
    return entity;
}

// For the handles that it holds.
static wend_entity_state anyones_state(const wend_world* world, uint64_t* seed) {
    wend_entity_state state = {0};
    succeeded(wend_entity_get_state(world, anyone(world, seed), &state, &last_error));
    return state;
}

static bool toss(uint64_t* seed) {
    return random_below(seed, 2) == 0;
}

// Updates the route that `def` names, or else gives it a new one.
static wend_status lay_route(wend_world* world, wend_entity_def* def, uint64_t* seed) {
    wend_stop stops[3] = {{.event = "bell"}, {.wait = 0.2F, .animation = def->animation}, {.facing = {1, 0, 0}}};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i].position = any_place(world, seed);
    }
    stops[1].spread = toss(seed) ? 1 : 0;
    stops[2].seats.id = random_below(seed, 2);
    wend_route_def route = wend_route_def_default();
    route.stops = stops;
    route.stop_count = COUNT_OF(stops);
    route.mode = (wend_route_mode)random_below(seed, 3);
    route.loop_from = route.mode == WEND_ROUTE_LOOP && toss(seed);
    route.plan = random_below(seed, 8) != 0;
    route.lane_count = route.plan && random_below(seed, 4) == 0 ? 2 : 1;
    route.filter = route.plan ? def->filter : (wend_filter){0};
    route.hours = random_below(seed, 5) == 0 ? (wend_hours){1, 13} : route.hours;
    return def->route.id != 0 ? wend_route_update(world, def->route, &route, &last_error)
                              : wend_route_create(world, &route, &def->route, &last_error);
}

static void give_schedule(wend_world* world, wend_entity_def* def, uint64_t* seed) {
    const wend_slot slots[] = {
        {.hour = 0.5F, .route = toss(seed) ? def->route : (wend_route){0}, .place.position = {2, 0, 2}},
        {.hour = 2, .place = {.position = any_place(world, seed)}}};
    wend_schedule_def schedule = wend_schedule_def_default();
    schedule.slots = slots;
    schedule.slot_count = COUNT_OF(slots);
    if (succeeded(wend_schedule_create(world, &schedule, &def->schedule, &last_error))) {
        def->route = (wend_route){0};
    }
}

void populate_world(wend_world* world, uint64_t* seed) {
    wend_entity_def def = wend_entity_def_default();
    wend_filter_def filter = wend_filter_def_default();
    filter.costs[1] = 4;
    filter.banned[2] = true;
    filter.wait_at_doors = toss(seed);
    wend_animation_def animation = wend_animation_def_default();
    animation.frames = (const wend_frame[]){{.image = 1, .duration = 0.1F}, {.image = 2, .duration = 0.3F}};
    animation.frame_count = 2;
    succeeded(wend_filter_create(world, &filter, &def.filter, &last_error));
    succeeded(wend_animation_create(world, &animation, &def.animation, &last_error));
    const wend_gait_def gait = wend_gait_def_default();
    const wend_vec3 queue = any_place(world, seed);
    const wend_seats_def seats = {.places = &(wend_seat){.position = any_place(world, seed)},
                                  .place_count = 1,
                                  .queue = &queue,
                                  .queue_count = 1,
                                  .patience = 1};
    succeeded(wend_gait_create(world, &gait, &def.gait, &last_error));
    succeeded(wend_seats_create(world, &seats, &(wend_seats){0}, &last_error));
    succeeded(lay_route(world, &def, seed));
    def.events = WEND_KNOWN_EVENTS;
    for (uint32_t i = 0; i < 6; i++) {
        static const wend_flags flags[] = {WEND_NOCLIP | WEND_SPRITE, WEND_NOCLIP | WEND_AVOID, WEND_AVOID};
        def.flags = WEND_WAYPOINTS | flags[i % COUNT_OF(flags)];
        def.speed = 1 + (float)i;
        def.lane = i;
        def.gait.id = i % 2 == 0 ? random_below(seed, 2) : 0;
        if (i == 4 && toss(seed)) {
            give_schedule(world, &def, seed);
        }
        succeeded(wend_entity_create(world, &def, NULL, &last_error));
    }
}

static wend_status pursue(wend_world* world, wend_entity npc, uint64_t* seed) {
    wend_chase_def chase = wend_chase_def_default();
    wend_flee_def flee = wend_flee_def_default();
    wend_follow_def follow = wend_follow_def_default();
    chase.target = flee.target = follow.leader = anyone(world, seed);
    chase.once = flee.once = toss(seed);
    switch (random_below(seed, 3)) {
    case 0:
        return wend_entity_chase(world, npc, &chase, &last_error);
    case 1:
        return wend_entity_flee(world, npc, &flee, &last_error);
    default:
        return wend_entity_follow(world, npc, &follow, &last_error);
    }
}

static wend_status order(wend_world* world, uint64_t* seed) {
    const wend_entity npc = anyone(world, seed);
    const wend_entity_state other = anyones_state(world, seed);
    const wend_stop stop = {.position = any_place(world, seed)};
    wend_wander_def wander = wend_wander_def_default();
    wander.center = stop.position;
    wander.min_wait = wander.max_wait = 0.1F;
    switch (random_below(seed, 21)) {
    case 0:
        return wend_entity_go_to(world, npc, &stop, &last_error);
    case 1:
        return wend_entity_wander(world, npc, &wander, &last_error);
    case 2:
        return wend_entity_pause(world, npc, &last_error);
    case 3:
        return wend_entity_resume(world, npc, &last_error);
    case 4:
        return wend_entity_reverse(world, npc, &last_error);
    case 5:
        return wend_entity_teleport(world, npc, stop.position, &last_error);
    case 6:
        return wend_entity_set_flags(world, npc, random_below(seed, 64), &last_error);
    case 7:
        return wend_entity_set_speed(world, npc, (float)random_below(seed, 6), &last_error);
    case 8:
        return wend_entity_set_route(world, npc, other.route, random_below(seed, 3), &last_error);
    case 9:
        return wend_entity_set_schedule(world, npc, other.schedule, &last_error);
    case 10:
        return wend_entity_push(world, npc, random_point(seed, -3, 3), &last_error);
    case 11:
        return wend_entity_return(world, npc, &last_error);
    case 12:
        return wend_entity_destroy(world, npc, &last_error);
    case 13:
        return wend_world_set_interest(world, &stop.position, 1, (float)random_below(seed, 6), &last_error);
    case 14:
        return wend_entity_set_gait(world, npc, other.gait, &last_error);
    case 15:
        return wend_entity_look_at(world, npc, anyone(world, seed), &last_error);
    case 16:
        return wend_entity_investigate(
            world, npc, &(wend_investigate_def){.point = stop.position, .radius = 2, .duration = 1}, &last_error);
    default:
        return pursue(world, npc, seed);
    }
}

static wend_status change_timetables(wend_world* world, uint64_t* seed) {
    const wend_entity_state other = anyones_state(world, seed);
    wend_entity_def def = wend_entity_def_default();
    def.route = other.schedule.id == 0 ? other.route : def.route;
    def.schedule = other.schedule;
    switch (random_below(seed, 6)) {
    case 0:
        return wend_route_destroy(world, other.route, &last_error);
    case 1:
        return wend_schedule_destroy(world, other.schedule, &last_error);
    case 2:
        return lay_route(world, &def, seed);
    default:
        return wend_entity_create(world, &def, NULL, &last_error);
    }
}

static wend_status change_door(wend_world* world, bool costly, uint64_t* seed) {
    wend_door doors[MOST_LISTED] = {0};
    const uint32_t count = wend_world_list_doors(world, doors, MOST_LISTED);
    const wend_door door = doors[random_below(seed, count) % MOST_LISTED];
    if (!costly || (count > 0 && toss(seed))) {
        return costly && toss(seed) ? wend_door_destroy(world, door, &last_error)
                                    : wend_door_set_open(world, door, toss(seed), &last_error);
    }
    const wend_box box = {.center = plus(any_place(world, seed), xyz(0, 1, 0)), .size = {0.2F, 2, 6}};
    wend_door_def def = wend_door_def_default();
    def.name = "gate";
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    def.wait = toss(seed);
    def.opens_for_all = toss(seed);
    return wend_door_create(world, &def, doors, &last_error);
}

static wend_status change_obstacle(wend_world* world, uint64_t* seed) {
    static const float panel[] = {-1, 0, 0, 1, 0, 0, 0, 2, 0};
    const wend_mesh mesh = {.vertices = panel, .vertex_count = 3};
    const wend_box box = {.size = {1, 2, 1}};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes =
        toss(seed) ? (wend_shapes){.boxes = &box, .box_count = 1} : (wend_shapes){.meshes = &mesh, .mesh_count = 1};
    def.position = toss(seed) ? any_place(world, seed) : anyones_state(world, seed).position;
    wend_obstacle obstacle;
    if (wend_world_list_obstacles(world, &obstacle, 1) == 0 || toss(seed)) {
        return wend_obstacle_create(world, &def, &obstacle, &last_error);
    }
    return toss(seed) ? wend_obstacle_move(world, obstacle, def.position, xyz(0, 30, 0), &last_error)
                      : wend_obstacle_destroy(world, obstacle, &last_error);
}

static wend_status change_area(wend_world* world, uint64_t* seed) {
    wend_area area;
    if (wend_world_list_areas(world, &area, 1) > 0 && toss(seed)) {
        return wend_area_destroy(world, area, &last_error);
    }
    const wend_vec3 corner = any_place(world, seed);
    const wend_vec3 points[] = {corner, plus(corner, xyz(3, 0, 0)), plus(corner, xyz(1, 0, 2))};
    wend_area_def def = wend_area_def_default();
    def.points = points;
    def.point_count = COUNT_OF(points);
    def.kind = 1 + random_below(seed, 2);
    return wend_area_create(world, &def, &area, &last_error);
}

static wend_status change_link(wend_world* world, uint64_t* seed) {
    wend_link link;
    if (wend_world_list_links(world, &link, 1) > 0 && random_below(seed, 3) == 0) {
        return wend_link_destroy(world, link, &last_error);
    }
    wend_link_def def = wend_link_def_default();
    def.from = any_place(world, seed);
    def.to = any_place(world, seed);
    def.kind = (wend_link_kind)random_below(seed, 4);
    def.both_ways = toss(seed);
    def.cost = 0.5F;
    return wend_link_create(world, &def, &link, &last_error);
}

static wend_status change_platform(wend_world* world, uint64_t* seed) {
    wend_platform platform;
    if (wend_world_list_platforms(world, &platform, 1) > 0 && toss(seed)) {
        return wend_platform_destroy(world, platform, &last_error);
    }
    wend_platform_stop stops[3] = {0};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i] = (wend_platform_stop){.position = any_place(world, seed), .wait = 1};
    }
    const wend_platform_def def = {
        .size = {1.5F, 0.2F, 1.5F}, .stops = stops, .stop_count = 2 + toss(seed), .speed = 20};
    return wend_platform_create(world, &def, &platform, &last_error);
}

static wend_status edit_level(wend_world* world, uint64_t* seed) {
    const wend_vec3 far = random_point(seed, -40, 40);
    switch (random_below(seed, 4)) {
    case 0:
        return wend_world_extend(world, (wend_bounds){far, far}, &last_error);
    case 1:
        return wend_world_restore_shapes(world, 1, &last_error);
    default:
        return wend_world_remove_shapes(world, 1, &last_error);
    }
}

static wend_status act(wend_world* world, bool costly, uint64_t* seed) {
    switch (random_below(seed, 16)) {
    case 7:
        return costly ? change_platform(world, seed) : WEND_OK;
    case 8:
        return costly ? edit_level(world, seed) : WEND_OK;
    case 0:
    case 1:
        return change_door(world, costly, seed);
    case 2:
        return costly ? change_obstacle(world, seed) : WEND_OK;
    case 3:
        return costly ? change_area(world, seed) : WEND_OK;
    case 4:
        return change_link(world, seed);
    case 5:
        return change_timetables(world, seed);
    case 6:
        return costly || wend_world_get_info(world).stale_count == 0
                   ? wend_world_skip(world, pow(1e5, random_between(seed, 0, 1)), &last_error)
                   : WEND_OK;
    default:
        return order(world, seed);
    }
}

void stir_world(wend_world* world, bool costly, uint64_t* seed) {
    static const double steps[] = {0.02, 0.02, 0.1, 0.1, 0.2, 1};
    succeeded(act(world, costly, seed));
    succeeded(wend_world_step(world, steps[random_below(seed, COUNT_OF(steps))], &last_error));
}
