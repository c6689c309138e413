// Entities that come and go, their settings, and what a player does.
#include "soak/draw.h"

static wend_flags any_npc_flags(Game* game) {
    const wend_flags avoid = one_in(game, 5) ? 0 : game->flags & WEND_AVOID;
    const wend_flags collide = one_in(game, 3) ? game->flags & WEND_NOCLIP : 0;
    const wend_flags close = game->is_close ? any_below(game, 4) * WEND_SOLID : 0; // and WEND_ODOMETER
    return WEND_WAYPOINTS | (WEND_NOCLIP ^ collide) | avoid | close;
}

static void draw_newcomer(Game* game, Op* op) {
    for (uint32_t slot = ENTITIES - 1; slot > 0; slot--) {
        op->who = game->cast.entities[slot].id == 0 ? slot : op->who;
    }
    op->flags = any_npc_flags(game);
    op->speed = any_between(game, 1.2, 4);
    op->filter = any_filter(game);
    op->gait = any_gait(game);
}

// Replaces the entity in the slot, if there is one.
static wend_status enter(Cast* cast, const Op* op, wend_entity_def def) {
    wend_entity* entity = &cast->entities[op->who];
    (void)wend_entity_destroy(cast->world, *entity, NULL);
    cast->intents[op->who] = (Intent){0};
    def.flags = op->flags;
    def.events = WEND_KNOWN_EVENTS;
    def.speed = op->speed;
    def.lane = op->who;
    def.gait = cast_gait(cast, op->gait);
    def.position = op->at;
    def.filter = cast->filters[op->filter];
    def.body = wend_navgrid_get_info(cast->site->navgrids[op->body % cast->body_count]).body;
    return wend_entity_create(cast->world, &def, entity, &last_error);
}

static void draw_npc(Game* game, Op* op) {
    draw_newcomer(game, op);
    op->slot = any_below(game, ROUTES - 1);
    op->mode = one_in(game, 6);
    op->at = op->mode != 0 ? any_place(game) : op->at;
    op->metres = op->mode != 0 ? 0 : any_between(game, 0, 30);
}

// It starts `metres` along a route or, with `mode`, joins the route from `at`.
static wend_status make_npc(Cast* cast, const Op* op) {
    wend_entity_def def = wend_entity_def_default();
    def.route = cast->routes[op->slot];
    def.start_distance = op->metres;
    def.join = op->mode != 0;
    return def.route.id == 0 ? WEND_ERROR_HANDLE : enter(cast, op, def);
}

static void draw_resident(Game* game, Op* op) {
    draw_newcomer(game, op);
    op->slot = game->cast.schedules[1].handle.id != 0 ? any_below(game, SCHEDULES) : 0;
    op->seconds = any_between(game, 0, 20);
}

static wend_status make_resident(Cast* cast, const Op* op) {
    wend_entity_def def = wend_entity_def_default();
    def.schedule = cast->schedules[op->slot % SCHEDULES].handle;
    def.delay = op->seconds;
    return def.schedule.id == 0 ? WEND_ERROR_HANDLE : enter(cast, op, def);
}

static void draw_idler(Game* game, Op* op) {
    draw_newcomer(game, op);
    op->at = place_near(game, busy_place(game), 0.5);
    op->body = any_body(game);
}

static void draw_player(Game* game, Op* op) {
    draw_idler(game, op);
    op->flags = op->filter = op->body = op->gait = 0;
}

static wend_status make_bystander(Cast* cast, const Op* op) {
    return enter(cast, op, wend_entity_def_default());
}

static void draw_anyone(Game* game, Op* op) {
    op->who = any_entity(game, NULL);
}

static wend_status destroy(Cast* cast, const Op* op) {
    const wend_status status = wend_entity_destroy(cast->world, cast->entities[op->who], &last_error);
    cast->entities[op->who].id = 0;
    return status;
}

static void draw_run(Game* game, Op* op) {
    op->who = any_entity(game, is_player);
    const wend_vec3 feet = game->actors[op->who].now.position;
    const wend_vec3 way = minus(busy_place(game), feet);
    const double speed = one_in(game, 5) ? 0 : any_between(game, 1, 8);
    op->velocity = in_hundredths(scaled(xyz(way.x, 0, way.z), speed / fmax(hypotf(way.x, way.z), 0.1)));
    op->velocity.y = one_in(game, 2) ? any_between(game, 3, 6) : 0;
}

static wend_status run(Cast* cast, const Op* op) {
    wend_entity_state state;
    const wend_status status = wend_entity_get_state(cast->world, cast->entities[op->who], &state, &last_error);
    if (status != WEND_OK || !is_player(&state)) {
        return WEND_ERROR_HANDLE;
    }
    return wend_entity_set_velocity(cast->world, cast->entities[op->who], op->velocity, &last_error);
}

static void draw_flags(Game* game, Op* op) {
    op->who = any_entity(game, NULL);
    op->flags = any_npc_flags(game);
    if (one_in(game, 6)) {
        op->flags = one_in(game, 2) || list_has(game->without, "player") ? WEND_NOCLIP : 0;
    }
}

// An entity that goes through walls is stopped, so that it stays in the level.
static wend_status set_flags(Cast* cast, const Op* op) {
    const wend_entity entity = cast->entities[op->who];
    const wend_status status = wend_entity_set_flags(cast->world, entity, op->flags, &last_error);
    return status == WEND_OK && op->flags == WEND_NOCLIP
               ? wend_entity_set_velocity(cast->world, entity, xyz(0, 0, 0), &last_error)
               : status;
}

static void draw_speed(Game* game, Op* op) {
    op->speed = one_in(game, 8) ? 0 : any_between(game, 1, 6);
}

static wend_status set_speed(Cast* cast, const Op* op) {
    return wend_entity_set_speed(cast->world, cast->entities[op->who], op->speed, &last_error);
}

static void draw_filter(Game* game, Op* op) {
    op->filter = any_below(game, FILTERS);
}

static wend_status set_filter(Cast* cast, const Op* op) {
    return wend_entity_set_filter(cast->world, cast->entities[op->who], cast->filters[op->filter], &last_error);
}

static void draw_priority(Game* game, Op* op) {
    op->count = one_in(game, 8) ? WEND_MAX_PRIORITY : any_below(game, 3);
}

static wend_status set_priority(Cast* cast, const Op* op) {
    return wend_entity_set_priority(cast->world, cast->entities[op->who], op->count, &last_error);
}

const OpKind entity_ops[] = {
    {"npc", 2, FOR_ONE | PLACES, draw_npc, make_npc, NULL},
    {"resident", 1, FOR_ONE | PLACES, draw_resident, make_resident, NULL},
    {"idler", 1, FOR_ONE | PLACES, draw_idler, make_bystander, NULL},
    {"player", 1, FOR_ONE | PLACES, draw_player, make_bystander, NULL},
    {"destroy", 1, FOR_ALL | REDIRECTS, draw_anyone, destroy, NULL},
    {"run", 10, FOR_ONE, draw_run, run, NULL},
    {"flags", 3, FOR_ONE | DISPLACES, draw_flags, set_flags, NULL},
    {"speed", 2, FOR_ONE, draw_speed, set_speed, NULL},
    {"filter", 1, FOR_ONE, draw_filter, set_filter, NULL},
    {"priority", 3, FOR_ONE, draw_priority, set_priority, NULL},
    {0},
};
