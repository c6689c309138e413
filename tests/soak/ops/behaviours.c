// Pushes and pursuits. A pursuit with `mode` ends when it has been reached once.
#include "soak/draw.h"

static void draw_push(Game* game, Op* op) {
    op->who = any_entity(game, NULL);
    op->velocity = any_heading(game, any_between(game, 1, 7));
    op->velocity.y = one_in(game, 3) ? any_between(game, 0, 5) : 0;
}

static wend_status push(Cast* cast, const Op* op) {
    return wend_entity_push(cast->world, cast->entities[op->who], op->velocity, &last_error);
}

static void draw_pursuit(Game* game, Op* op) {
    op->other = one_in(game, 4) ? 0 : any_entity(game, one_in(game, 2) ? is_player : NULL);
    op->at = op->other == 0 ? any_place(game) : op->at;
    op->mode = one_in(game, 4);
    op->metres = any_between(game, 1, 3);
}

static wend_status remember_pursuit(Cast* cast, const Op* op, float range, wend_status status) {
    if (status == WEND_OK) {
        cast->intents[op->who].pursuit_filter = filter_now(cast, op->who);
        cast->intents[op->who].point = op->at;
        cast->intents[op->who].range = range;
    }
    return status;
}

static void draw_chase(Game* game, Op* op) {
    draw_pursuit(game, op);
    op->count = one_in(game, 5) ? 12 : 0;
}

static wend_status chase(Cast* cast, const Op* op) {
    wend_chase_def def = wend_chase_def_default();
    def.target = cast->entities[op->other];
    def.point = op->at;
    def.distance = op->metres;
    def.give_up = (float)op->count;
    def.once = op->mode != 0;
    if (op->other != 0 && def.target.id == 0) {
        return WEND_ERROR_HANDLE;
    }
    return remember_pursuit(cast, op, def.distance,
                            wend_entity_chase(cast->world, cast->entities[op->who], &def, &last_error));
}

static wend_status flee(Cast* cast, const Op* op) {
    wend_flee_def def = wend_flee_def_default();
    def.target = cast->entities[op->other];
    def.point = op->at;
    def.distance = 4 * op->metres;
    def.once = op->mode != 0;
    if (op->other != 0 && def.target.id == 0) {
        return WEND_ERROR_HANDLE;
    }
    return remember_pursuit(cast, op, def.distance,
                            wend_entity_flee(cast->world, cast->entities[op->who], &def, &last_error));
}

static void draw_follow(Game* game, Op* op) {
    op->other = any_entity(game, NULL);
    op->to.x = any_between(game, -2, 2);
    op->to.z = any_between(game, 0, 4);
}

// Its place is `to.x` to the leader's right, and `to.z` behind.
static wend_status follow(Cast* cast, const Op* op) {
    wend_follow_def def = wend_follow_def_default();
    def.leader = cast->entities[op->other];
    def.right = op->to.x;
    def.behind = op->to.z;
    return remember_pursuit(cast, op, fabsf(def.right) + def.behind,
                            wend_entity_follow(cast->world, cast->entities[op->who], &def, &last_error));
}

static void draw_return(Game* game, Op* op) {
    op->who = any_entity(game, is_pursuing);
}

static wend_status go_back(Cast* cast, const Op* op) {
    return wend_entity_return(cast->world, cast->entities[op->who], &last_error);
}

// An entity may not pursue itself or follow its own follower, and needs WAYPOINTS.
const OpKind behaviour_ops[] = {
    {"push", 6, FOR_ONE | SHOVES, draw_push, push, NULL},
    {"chase", 4, FOR_ONE | MAY_REFUSE | DISPLACES, draw_chase, chase, NULL},
    {"flee", 2, FOR_ONE | MAY_REFUSE | DISPLACES, draw_pursuit, flee, NULL},
    {"follow", 3, FOR_ONE | MAY_REFUSE | DISPLACES, draw_follow, follow, NULL},
    {"return", 2, FOR_ONE | DISPLACES, draw_return, go_back, NULL},
    {0},
};
