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
    op->size.x = one_in(game, 5) ? any_between(game, 5, 20) : 0;
    op->via = op->size.x != 0 ? any_place(game) : op->via;
}

// It is leashed within `size.x` of `via`.
static wend_status chase(Cast* cast, const Op* op) {
    wend_chase_def def = wend_chase_def_default();
    def.target = cast->entities[op->other];
    def.point = op->at;
    def.distance = op->metres;
    def.give_up = (float)op->count;
    def.leash = op->size.x;
    def.home = op->via;
    def.once = op->mode != 0;
    if (op->other != 0 && def.target.id == 0) {
        return WEND_ERROR_HANDLE;
    }
    return remember_pursuit(cast, op, def.distance,
                            wend_entity_chase(cast->world, cast->entities[op->who], &def, &last_error));
}

// A chase that is one of a horde. The others are not in the cast, and are paused, so they only make up the numbers.
static wend_status chase_in_horde(Cast* cast, const Op* op) {
    const wend_status status = chase(cast, op);
    if (status != WEND_OK) {
        return status;
    }
    wend_entity_state chaser;
    assert_ok(wend_entity_get_state(cast->world, cast->entities[op->who], &chaser, &last_error));
    wend_entity all[ALL_ENTITIES];
    uint64_t users[COUNT_OF(all)];
    const uint32_t count = wend_world_read_entities(cast->world, 0, COUNT_OF(all), all);
    wend_world_read_users(cast->world, 0, count, users);
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(users[i] == EXTRAS ? wend_entity_destroy(cast->world, all[i], &last_error) : WEND_OK);
    }
    wend_entity_def def = wend_entity_def_default();
    def.position = chaser.position;
    def.body = chaser.body;
    def.filter = chaser.filter;
    def.user = EXTRAS;
    for (uint32_t i = 0; i < EXTRAS && wend_entity_create(cast->world, &def, all, NULL) == WEND_OK; i++) {
        assert_ok(wend_entity_pause(cast->world, all[0], &last_error));
        assert_ok(wend_entity_chase(cast->world, all[0], &(wend_chase_def){.target = chaser.target, .point = op->at},
                                    &last_error));
    }
    return WEND_OK;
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

static bool is_away(const wend_entity_state* state) {
    return is_pursuing(state) || state->activity == WEND_ACTIVITY_INVESTIGATING;
}

static void draw_return(Game* game, Op* op) {
    op->who = any_entity(game, is_away);
}

static wend_status go_back(Cast* cast, const Op* op) {
    return wend_entity_return(cast->world, cast->entities[op->who], &last_error);
}

// An entity may not pursue itself or follow its own follower, and needs WAYPOINTS.
const OpKind behaviour_ops[] = {
    {"push", 6, FOR_ONE | SHOVES, draw_push, push, NULL},
    {"chase", 4, FOR_ONE | MAY_REFUSE | DISPLACES, draw_chase, chase, NULL},
    {"horde", 2, FOR_ONE | MAY_REFUSE | DISPLACES, draw_chase, chase_in_horde, NULL},
    {"flee", 2, FOR_ONE | MAY_REFUSE | DISPLACES, draw_pursuit, flee, NULL},
    {"follow", 3, FOR_ONE | MAY_REFUSE | DISPLACES, draw_follow, follow, NULL},
    {"return", 2, FOR_ONE | DISPLACES, draw_return, go_back, NULL},
    {0},
};
