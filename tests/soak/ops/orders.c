// Orders to one NPC.
#include "soak/draw.h"

static wend_status remember_errand(Cast* cast, const Op* op, ErrandKind errand, wend_status status) {
    if (status == WEND_OK) {
        cast->intents[op->who] = (Intent){.errand = errand, .filter = filter_now(cast, op->who), .goal = op->at};
    }
    return status;
}

static void draw_goal(Game* game, Op* op) {
    op->at = one_in(game, 3) ? busy_place(game) : any_place(game);
    op->flags = one_in(game, 3) ? any_stop_flags(game) : 0;
}

// A goal at which the body does not fit is snapped, and stays where it was snapped to when the place is cleared.
static bool body_fits(const Cast* cast, const Op* op) {
    wend_entity_state state;
    uint32_t faults = 1;
    return wend_entity_get_state(cast->world, cast->entities[op->who], &state, NULL) == WEND_OK &&
           wend_audit_polyline(wend_world_get_level(cast->world), &state.body, &op->at, 1, NULL, 0, &faults, NULL) ==
               WEND_OK &&
           faults == 0;
}

static wend_status go_to(Cast* cast, const Op* op) {
    const wend_stop stop = cast_stop(cast, (wend_stop){.position = op->at, .wait = 0.3F}, op->flags);
    return remember_errand(cast, op, op->flags == 0 && body_fits(cast, op) ? ERRAND_GO_TO : ERRAND_NONE,
                           wend_entity_go_to(cast->world, cast->entities[op->who], &stop, &last_error));
}

static void draw_click(Game* game, Op* op) {
    op->at = in_hundredths(plus(any_place(game), random_point(&game->seed, -3, 3)));
}

static wend_status go_near(Cast* cast, const Op* op) {
    return remember_errand(
        cast, op, ERRAND_GO_NEAR,
        wend_entity_go_near(cast->world, cast->entities[op->who], &(wend_stop){.position = op->at}, &last_error));
}

static void draw_wander(Game* game, Op* op) {
    op->at = any_place(game);
    op->metres = any_between(game, 2, 8);
    op->count = any_below(game, 100);
}

static wend_status wander(Cast* cast, const Op* op) {
    wend_wander_def def = wend_wander_def_default();
    def.center = op->at;
    def.radius = op->metres;
    def.max_wait = 2;
    def.seed = op->count;
    return remember_errand(cast, op, ERRAND_WANDER,
                           wend_entity_wander(cast->world, cast->entities[op->who], &def, &last_error));
}

static void draw_route(Game* game, Op* op) {
    op->slot = any_below(game, ROUTES);
    op->count = any_below(game, ROUTE_STOPS);
}

// An empty slot takes the NPC's route away.
static wend_status set_route(Cast* cast, const Op* op) {
    const wend_route route = cast->routes[op->slot];
    return remember_errand(cast, op, ERRAND_NONE,
                           wend_entity_set_route(cast->world, cast->entities[op->who], route, op->count, &last_error));
}

static void draw_schedule(Game* game, Op* op) {
    op->slot = any_below(game, SCHEDULES);
}

static wend_status set_schedule(Cast* cast, const Op* op) {
    const wend_schedule schedule = cast->schedules[op->slot % SCHEDULES].handle;
    return remember_errand(cast, op, ERRAND_NONE,
                           wend_entity_set_schedule(cast->world, cast->entities[op->who], schedule, &last_error));
}

static wend_status pause_npc(Cast* cast, const Op* op) {
    return wend_entity_pause(cast->world, cast->entities[op->who], &last_error);
}

static bool is_paused(const wend_entity_state* state) {
    return state->activity == WEND_ACTIVITY_PAUSED;
}

static void draw_resume(Game* game, Op* op) {
    op->who = any_entity(game, is_paused);
}

static wend_status resume(Cast* cast, const Op* op) {
    return wend_entity_resume(cast->world, cast->entities[op->who], &last_error);
}

static wend_status reverse(Cast* cast, const Op* op) {
    return wend_entity_reverse(cast->world, cast->entities[op->who], &last_error);
}

static void draw_teleport(Game* game, Op* op) {
    op->who = any_entity(game, NULL);
    op->at = any_place(game);
    if (one_in(game, 2)) { // into the air, or into a wall
        op->at = in_hundredths(plus(op->at, any_heading(game, 1)));
        op->at.y += any_between(game, 0, 2);
    }
}

static wend_status teleport(Cast* cast, const Op* op) {
    return wend_entity_teleport(cast->world, cast->entities[op->who], op->at, &last_error);
}

const OpKind order_ops[] = {
    {"go-to", 5, FOR_ONE | DISPLACES | REDIRECTS | MAY_FAIL, draw_goal, go_to, NULL},
    {"go-near", 3, FOR_ONE | REDIRECTS | DISPLACES, draw_click, go_near, NULL},
    {"wander", 3, FOR_ONE | DISPLACES | REDIRECTS | MAY_FAIL, draw_wander, wander, NULL},
    {"set-route", 3, FOR_ONE | REDIRECTS | DISPLACES, draw_route, set_route, NULL},
    {"set-schedule", 2, FOR_ONE | REDIRECTS | DISPLACES, draw_schedule, set_schedule, NULL},
    {"pause", 2, FOR_ONE, NULL, pause_npc, NULL},
    {"resume", 2, FOR_ONE, draw_resume, resume, NULL},
    {"reverse", 2, FOR_ONE | REDIRECTS | MAY_FAIL | MAY_REFUSE, NULL, reverse, NULL},
    {"teleport", 2, FOR_ONE | PLACES, draw_teleport, teleport, NULL},
    {0},
};
