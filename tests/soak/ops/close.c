// What is seen from close by: gaits, seats, looks, temporary orders, and a player's body.
#include "soak/draw.h"

wend_gait cast_gait(Cast* cast, uint32_t slot) {
    static const wend_gait_def gaits[GAITS] = {
        [1] = {.margin = 0.4F, .turn_radius = 0.8F, .acceleration = 2, .turn_rate = 360},
        [2] = {.margin = 0.2F, .turn_radius = 1.5F, .acceleration = 6, .turn_rate = 720, .keep_right = 0.4F},
        [3] = {.margin = 0.3F, .turn_radius = 1, .acceleration = 2, .turn_rate = 180, .least_turn_radius = 1},
    };
    if (slot != 0 && cast->gaits[slot].id == 0) {
        assert_ok(wend_gait_create(cast->world, &gaits[slot], &cast->gaits[slot], &last_error));
    }
    return cast->gaits[slot];
}

wend_stop cast_stop(const Cast* cast, wend_stop stop, uint32_t flags) {
    stop.spread = flags & STOP_SPREADS ? 2 : 0;
    stop.seats =
        flags & STOP_SEATS ? cast->seats[stop.position.x > stop.position.z && cast->seats[1].id != 0] : stop.seats;
    return stop;
}

static void draw_seats(Game* game, Op* op) {
    op->slot = game->cast.seats[0].id != 0;
    op->at = any_place(game);
    op->to = in_hundredths(plus(op->at, any_heading(game, 0.8)));
    op->via = place_near(game, op->at, 3);
    op->count = any_below(game, 2);
    op->seconds = one_in(game, 2) ? 0 : any_between(game, 1, 10);
}

// Two seats, of which the one at `to` may be in a wall, and a queue of `count` at `via`. A slot keeps its first seats.
static wend_status make_seats(Cast* cast, const Op* op) {
    const wend_seat places[] = {{.position = op->at, .facing = {0, 0, 1}}, {.position = op->to}};
    wend_seats_def def = wend_seats_def_default();
    def.places = places;
    def.place_count = COUNT_OF(places);
    def.queue = &op->via;
    def.queue_count = op->count;
    def.patience = op->seconds;
    wend_seats* seats = &cast->seats[op->slot % SEATS];
    return seats->id == 0 ? wend_seats_create(cast->world, &def, seats, &last_error) : WEND_ERROR_HANDLE;
}

static void draw_gait(Game* game, Op* op) {
    op->gait = any_gait(game);
}

static wend_status set_gait(Cast* cast, const Op* op) {
    const wend_gait gait = cast_gait(cast, op->gait);
    wend_entity_state state;
    return wend_entity_get_state(cast->world, cast->entities[op->who], &state, NULL) == WEND_OK &&
                   state.gait.id != gait.id
               ? wend_entity_set_gait(cast->world, cast->entities[op->who], gait, &last_error)
               : WEND_ERROR_HANDLE;
}

static void draw_look(Game* game, Op* op) {
    op->mode = any_below(game, 5);
    op->other = any_entity(game, NULL);
    op->at = any_place(game);
}

// By `mode`: it looks at `other`, at `at`, or away; or it turns along `at`, slowly or at once.
static wend_status look(Cast* cast, const Op* op) {
    const wend_entity entity = cast->entities[op->who];
    switch (op->mode) {
    case 0:
        return wend_entity_look_at(cast->world, entity, cast->entities[op->other], &last_error);
    case 1:
        return wend_entity_look_at_point(cast->world, entity, op->at, &last_error);
    case 2:
        return wend_entity_look_away(cast->world, entity, &last_error);
    default:
        return wend_entity_set_facing(cast->world, entity, op->at, op->mode == 4, &last_error);
    }
}

static void draw_investigation(Game* game, Op* op) {
    op->at = in_hundredths(plus(any_place(game), random_point(&game->seed, -1, 1)));
    op->metres = (float)any_below(game, 3) * 2;
    op->seconds = op->metres > 0 || one_in(game, 2) ? any_between(game, 1, 8) : 0;
}

// It searches within `metres`, and returns after `seconds`. An NPC without a route is given an errand to its post.
static wend_status investigate(Cast* cast, const Op* op) {
    wend_investigate_def def = wend_investigate_def_default();
    def.point = op->at;
    def.radius = op->metres;
    def.duration = op->seconds;
    def.wait = 0.5F;
    return wend_entity_investigate(cast->world, cast->entities[op->who], &def, &last_error);
}

static void draw_posture(Game* game, Op* op) {
    op->who = any_entity(game, is_player);
    op->mode = one_in(game, 2);
    op->speed = any_between(game, -8, 4);
}

static bool names_player(const Cast* cast, const Op* op) {
    wend_entity_state state;
    return wend_entity_get_state(cast->world, cast->entities[op->who], &state, NULL) == WEND_OK && is_player(&state);
}

// A player crouches with `mode`, and else stands up.
static wend_status crouch(Cast* cast, const Op* op) {
    wend_body body = wend_navgrid_get_info(cast->site->navgrids[0]).body;
    body.height *= op->mode != 0 ? 0.6F : 1;
    return names_player(cast, op) ? wend_entity_set_body(cast->world, cast->entities[op->who], &body, &last_error)
                                  : WEND_ERROR_HANDLE;
}

static wend_status dive(Cast* cast, const Op* op) {
    return names_player(cast, op)
               ? wend_entity_set_vertical_speed(cast->world, cast->entities[op->who], op->speed, &last_error)
               : WEND_ERROR_HANDLE;
}

const OpKind close_ops[] = {
    {"seats", 1, CLOSE | MAY_FAIL, draw_seats, make_seats, NULL},
    {"gait", 4, CLOSE | FOR_ONE | REDIRECTS, draw_gait, set_gait, NULL},
    {"look", 4, CLOSE | FOR_ONE | MAY_REFUSE, draw_look, look, NULL},
    {"investigate", 5, CLOSE | FOR_ONE | REDIRECTS | DISPLACES | MAY_REFUSE | MAY_FAIL, draw_investigation, investigate,
     NULL},
    {"crouch", 2, CLOSE | FOR_ONE | MAY_REFUSE, draw_posture, crouch, NULL},
    {"dive", 1, CLOSE | FOR_ONE, draw_posture, dive, NULL},
    {0},
};
