// The castle's deeds.
#include "support/castle.h"

static const struct {
    const char* name;
    uint32_t weight;
} kinds[DEED_KIND_COUNT] = {
    {"swing door", 10},
    {"hang or remove door", 1},
    {"drop or remove crate", 8},
    {"move crate", 4},
    {"add or remove link", 4},
    {"add or remove area", 2},
    {"update route", 1},
    {"catch up", 1},
    {"skip", 2},
    {"interest", 1},
    {"spawn or destroy", 2},
    {"push", 6},
    {"chase", 4},
    {"flee", 3},
    {"follow", 4},
    {"return", 8},
    {"go to", 2},
    {"wander", 1},
    {"route", 4},
    {"schedule", 2},
    {"pause", 1},
    {"resume", 5},
    {"reverse", 2},
    {"teleport", 1},
    {"flags", 5},
    {"speed", 2},
    {"filter", 1},
};

const char* deed_name(DeedKind kind) {
    return kinds[kind].name;
}

Deed deed_draw(uint64_t* seed) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < DEED_KIND_COUNT; i++) {
        total += kinds[i].weight;
    }
    uint32_t kind = 0;
    for (uint32_t pick = random_below(seed, total); pick >= kinds[kind].weight; kind++) {
        pick -= kinds[kind].weight;
    }
    const uint32_t person = random_below(seed, CASTLE_PEOPLE);
    return (Deed){(DeedKind)kind, person, ~*seed};
}

static wend_status excusing(wend_status status, wend_status allowed) {
    return status == allowed ? WEND_OK : status;
}

// Walkable while nothing has changed.
static wend_vec3 any_place(const Scene* scene, uint64_t* seed) {
    wend_place place;
    assert_true(wend_navgrid_random_reachable(scene->navgrid, at(scene, 0, 0, 0), seed, &place));
    return place.position;
}

static bool is_near_prop(const Scene* scene, const Castle* castle, wend_vec3 point) {
    bool near = false;
    for (uint32_t i = 0; i < STAGE_PROPS; i++) {
        const Prop* prop = &castle->props[i];
        const double reach = hypotf(prop->size.x, prop->size.z) / 2 + scene->body.radius;
        near |= prop->solid && distance_in_plan(in_scene(scene, point), prop->foot) < reach;
    }
    return near;
}

// Half of the crates land on someone or just ahead, since one in an empty corner tests little.
static wend_vec3 crate_place(const Scene* scene, wend_entity person, uint64_t* seed) {
    if (person.id == 0 || random_below(seed, 2) == 0) {
        return in_scene(scene, any_place(scene, seed));
    }
    const wend_entity_state state = state_of(scene, person);
    wend_vec3 foot = in_scene(scene, add_scaled(state.position, state.facing, random_between(seed, -0.3, 2)));
    foot.y = fminf(foot.y, 1.5F);
    return foot;
}

static wend_status change_crate(const Scene* scene, Castle* castle, Deed deed) {
    static const float heights[] = {0.25F, 0.6F, 1, 1, 2.2F};
    uint64_t* seed = &deed.seed;
    Prop* crate = &castle->props[CASTLE_DOORS + random_below(seed, CASTLE_CRATES)];
    const double yaw = random_between(seed, 0, 90);
    if (!prop_exists(crate)) {
        *crate = (Prop){.foot = crate_place(scene, castle->people[deed.person], seed), .yaw = yaw};
        crate->size = random_point(seed, 0.4, 2.4);
        crate->size.y = heights[random_below(seed, COUNT_OF(heights))];
        crate->form = (PropForm)random_below(seed, 2);
        return prop_make_crate(scene, crate);
    }
    if (deed.kind == DEED_DROP_OR_REMOVE_CRATE) {
        return prop_destroy(scene, crate);
    }
    const wend_vec3 nudge = random_point(seed, -0.7, 0.7);
    return prop_move(scene, crate, plus(crate->foot, xyz(nudge.x, 0, nudge.z)), yaw);
}

static wend_status change_door(const Scene* scene, Castle* castle, Deed deed) {
    const uint32_t index = random_below(&deed.seed, CASTLE_DOORS);
    Prop* door = &castle->props[index];
    if (!prop_exists(door)) {
        *door = castle_door(index);
        door->solid = random_below(&deed.seed, 2);
        return prop_make_door(scene, door);
    }
    return deed.kind == DEED_SWING_DOOR ? prop_set_open(scene, door, door->solid) : prop_destroy(scene, door);
}

static wend_status change_link(const Scene* scene, Castle* castle, uint64_t seed) {
    const wend_link_def defs[CASTLE_LINKS] = {
        link_def(scene, WEND_LINK_DROP, xyz(3, 1.5, 4.2), xyz(3, 0, 2.7), false),
        link_def(scene, WEND_LINK_LADDER, xyz(5, 0, 2.8), xyz(5, 1.5, 4.1), true),
        link_def(scene, WEND_LINK_JUMP, xyz(2.8, 1.5, 5.8), xyz(1.5, 0, 8.3), false),
        link_def(scene, WEND_LINK_JUMP, xyz(-3.5, 0, 4), xyz(-6.5, 0, 4), true),
        link_def(scene, WEND_LINK_TELEPORT, xyz(11, 0, -9), xyz(-10.5, 0, 7), true),
    };
    const uint32_t index = random_below(&seed, CASTLE_LINKS);
    wend_link* link = &castle->links[index];
    if (link->id != 0) {
        const wend_status status = wend_link_destroy(scene->world, *link, &last_error);
        link->id = status == WEND_OK ? 0 : link->id;
        return status;
    }
    wend_link_def def = defs[index];
    def.cost = 1;
    def.area_kind = random_below(&seed, 3);
    return excusing(wend_link_create(scene->world, &def, link, &last_error), WEND_ERROR_NO_PATH);
}

static wend_status change_area(const Scene* scene, Castle* castle, uint64_t seed) {
    wend_area* area = &castle->areas[random_below(&seed, CASTLE_AREAS)];
    if (area->id != 0) {
        const wend_status status = wend_area_destroy(scene->world, *area, &last_error);
        area->id = status == WEND_OK ? 0 : area->id;
        return status;
    }
    const wend_vec3 middle = in_scene(scene, any_place(scene, &seed));
    const wend_vec3 half = random_point(&seed, 0.3, 2.5);
    return area_create(scene, minus(middle, half), plus(middle, half), 1 + random_below(&seed, 2), area);
}

static wend_status update_route(const Scene* scene, const Castle* castle, uint64_t seed) {
    wend_stop stops[3] = {0};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        stops[i].position = any_place(scene, &seed);
        stops[i].wait = (float)random_below(&seed, 2);
    }
    wend_route_def def = route_def(scene, (wend_route_mode)random_below(&seed, 3), stops, COUNT_OF(stops));
    def.lane_count = 1 + random_below(&seed, 2);
    def.filter = castle->filters[random_below(&seed, CASTLE_FILTERS)];
    const wend_route route = castle->routes[random_below(&seed, CASTLE_ROUTES)];
    def.deferred = random_below(&seed, 2);
    return excusing(wend_route_update(scene->world, route, &def, &last_error), WEND_ERROR_NO_PATH);
}

static wend_status behave(const Scene* scene, const Castle* castle, Deed deed) {
    uint64_t* seed = &deed.seed;
    const wend_entity npc = castle->people[deed.person];
    const wend_entity other = castle->people[(deed.person + 1 + random_below(seed, CASTLE_PEOPLE - 1)) % CASTLE_PEOPLE];
    const bool once = random_below(seed, 3) == 0;
    const wend_flags flags = state_of(scene, npc).flags;
    if (!(flags & WEND_WAYPOINTS)) {
        // One that goes through walls stands still, so that it stays in the castle.
        const wend_vec3 velocity = scaled(random_point(seed, -3, 3), flags & WEND_NOCLIP ? 0 : 1);
        return wend_entity_set_velocity(scene->world, npc, xyz(velocity.x, 0, velocity.z), &last_error);
    }
    if (deed.kind == DEED_FLEE) {
        wend_flee_def def = wend_flee_def_default();
        def.target = other;
        def.point = any_place(scene, seed);
        def.once = once;
        return wend_entity_flee(scene->world, npc, &def, &last_error);
    }
    if (deed.kind == DEED_FOLLOW && other.id != 0) {
        wend_follow_def def = wend_follow_def_default();
        def.leader = other;
        def.behind = (float)random_between(seed, 0, 4);
        def.right = (float)random_between(seed, -2, 2);
        // It may have been asked to follow its own follower.
        return excusing(wend_entity_follow(scene->world, npc, &def, &last_error), WEND_ERROR_INVALID);
    }
    wend_chase_def def = wend_chase_def_default();
    def.target = other;
    def.point = any_place(scene, seed);
    def.once = once;
    def.give_up = random_below(seed, 4) == 0 ? 15 : 0;
    return wend_entity_chase(scene->world, npc, &def, &last_error);
}

static wend_status wander(const Scene* scene, wend_entity npc, uint64_t seed) {
    wend_wander_def def = wend_wander_def_default();
    def.center = any_place(scene, &seed);
    def.radius = 5;
    def.max_wait = 1;
    def.seed = seed;
    return excusing(wend_entity_wander(scene->world, npc, &def, &last_error), WEND_ERROR_NO_PATH);
}

static wend_status shove(const Scene* scene, wend_entity npc, uint64_t seed) {
    const wend_vec3 velocity = random_point(&seed, -CASTLE_PUSH, CASTLE_PUSH);
    return wend_entity_push(scene->world, npc, xyz(velocity.x, fmax(0, velocity.y - 3), velocity.z), &last_error);
}

static wend_status change_flags(const Scene* scene, wend_entity npc, uint64_t seed) {
    static const wend_flags flags[] = {FAST_PATH,      FAST_PATH, FAST_PATH | WEND_AVOID,      FAST_PATH | WEND_AVOID,
                                       WEND_WAYPOINTS, 0,         WEND_WAYPOINTS | WEND_AVOID, WEND_NOCLIP};
    const wend_flags wanted = flags[random_below(&seed, COUNT_OF(flags))];
    // A player would keep its velocity, and leave through the castle's wall.
    if (wanted == WEND_NOCLIP && state_of(scene, npc).flags == 0) {
        return WEND_OK;
    }
    return wend_entity_set_flags(scene->world, npc, wanted, &last_error);
}

static wend_status order(const Scene* scene, const Castle* castle, Deed deed) {
    wend_world* world = scene->world;
    const wend_entity npc = castle->people[deed.person];
    uint64_t* seed = &deed.seed;
    const wend_stop stop = {.position = any_place(scene, seed), .wait = 0.3F};
    const wend_route route = castle->routes[random_below(seed, CASTLE_ROUTES)];
    switch (deed.kind) {
    case DEED_PUSH:
        return shove(scene, npc, *seed);
    case DEED_RETURN:
        return wend_entity_return(world, npc, &last_error);
    case DEED_GO_TO:
        return excusing(wend_entity_go_to(world, npc, &stop, &last_error), WEND_ERROR_NO_PATH);
    case DEED_WANDER:
        return wander(scene, npc, *seed);
    case DEED_ROUTE:
        return wend_entity_set_route(world, npc, route, random_below(seed, 3), &last_error);
    case DEED_SCHEDULE:
        return wend_entity_set_schedule(world, npc, castle->schedules[random_below(seed, CASTLE_SCHEDULES)],
                                        &last_error);
    case DEED_PAUSE:
        return wend_entity_pause(world, npc, &last_error);
    case DEED_RESUME:
        return wend_entity_resume(world, npc, &last_error);
    case DEED_REVERSE:
        return excusing(excusing(wend_entity_reverse(world, npc, &last_error), WEND_ERROR_INVALID), WEND_ERROR_NO_PATH);
    case DEED_TELEPORT:
        return is_near_prop(scene, castle, stop.position)
                   ? WEND_OK
                   : wend_entity_teleport(world, npc, stop.position, &last_error);
    case DEED_FLAGS:
        return change_flags(scene, npc, *seed);
    case DEED_PRIORITY:
        return wend_entity_set_priority(world, npc, random_below(seed, 3), &last_error);
    case DEED_SPEED:
        return wend_entity_set_speed(world, npc, (float)random_below(seed, 9) / 2, &last_error);
    case DEED_FILTER:
        return wend_entity_set_filter(world, npc, castle->filters[random_below(seed, CASTLE_FILTERS)], &last_error);
    default:
        return behave(scene, castle, deed);
    }
}

static wend_status spawn_or_destroy(const Scene* scene, Castle* castle, uint32_t index) {
    wend_entity* person = &castle->people[index];
    if (person->id == 0) {
        const wend_entity_def def = castle_person(scene, castle, index);
        const bool in_crate = def.flags == 0 && is_near_prop(scene, castle, def.position);
        return in_crate ? WEND_OK : wend_entity_create(scene->world, &def, person, &last_error);
    }
    const wend_status status = wend_entity_destroy(scene->world, *person, &last_error);
    person->id = status == WEND_OK ? 0 : person->id;
    return status;
}

wend_status deed_do(const Scene* scene, Castle* castle, Deed deed) {
    switch (deed.kind) {
    case DEED_SWING_DOOR:
    case DEED_HANG_OR_REMOVE_DOOR:
        return change_door(scene, castle, deed);
    case DEED_DROP_OR_REMOVE_CRATE:
    case DEED_MOVE_CRATE:
        return change_crate(scene, castle, deed);
    case DEED_ADD_OR_REMOVE_LINK:
        return change_link(scene, castle, deed.seed);
    case DEED_ADD_OR_REMOVE_AREA:
        return change_area(scene, castle, deed.seed);
    case DEED_UPDATE_ROUTE:
        return update_route(scene, castle, deed.seed);
    case DEED_CATCH_UP:
        return wend_world_catch_up(scene->world, &last_error);
    case DEED_SKIP:
        return wend_world_skip(scene->world, pow(3 * CASTLE_DAY, random_between(&deed.seed, 0, 1)), &last_error);
    case DEED_INTEREST: {
        const wend_vec3 point = any_place(scene, &deed.seed);
        return wend_world_set_interest(scene->world, &point, 1, (float)random_below(&deed.seed, 3) * 6, &last_error);
    }
    case DEED_SPAWN_OR_DESTROY:
        return spawn_or_destroy(scene, castle, deed.person);
    default:
        return castle->people[deed.person].id == 0 ? WEND_OK : order(scene, castle, deed);
    }
}
