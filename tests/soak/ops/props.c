// Doors and obstacles. A new one replaces the one in its slot.
#include "soak/draw.h"

enum {
    DOOR_OPEN = 1, // among an operation's flags
    DOOR_WAITS = 2,
    DOOR_OPENS = 4, // for the operation's filter, or for all if that is none
};

// An upright slab across someone's way, from wall to wall where there are walls near.
static void draw_barrier(Game* game, Op* op) {
    const wend_vec3 middle = plus(place_near(game, busy_place(game), 0.5), xyz(0, 1.1, 0));
    op->size.x = INFINITY;
    for (uint32_t tries = 0; tries < 4; tries++) {
        const float yaw = (float)(one_in(game, 2) ? 90 * any_below(game, 2) : any_below(game, 180));
        wend_vec3 ends[2];
        for (uint32_t side = 0; side < 2; side++) {
            wend_hit hit;
            ends[side] = plus(middle, yawed(xyz(side == 0 ? -3 : 3, 0, 0), yaw));
            ends[side] = wend_level_cast_ray(game->cast.site->level, middle, ends[side], &hit) ? hit.point : ends[side];
        }
        if (distance(ends[0], ends[1]) + 0.1 < op->size.x) {
            op->at = in_hundredths(lerp(ends[0], ends[1], 0.5));
            op->size = in_hundredths(xyz(distance(ends[0], ends[1]) + 0.1, 2.6, 0.15));
            op->turn.y = yaw;
        }
    }
}

static void draw_door(Game* game, Op* op) {
    op->slot = any_below(game, 2);
    draw_barrier(game, op);
    op->flags = (one_in(game, 2) ? DOOR_OPEN : 0) | (one_in(game, 4) ? DOOR_WAITS : 0);
    if (game->is_close && !one_in(game, 4) && !list_has(game->without, "opener")) {
        op->flags = (op->flags & DOOR_WAITS) | DOOR_OPENS;
        op->filter = any_filter(game);
        op->seconds = (float)any_below(game, 3) / 2;
    }
}

static wend_status remove_door(Cast* cast, const Op* op) {
    const wend_status status = wend_door_destroy(cast->world, cast->doors[op->slot], &last_error);
    cast->doors[op->slot].id = 0;
    return status;
}

static wend_status make_door(Cast* cast, const Op* op) {
    (void)remove_door(cast, op);
    const wend_box box = {.center = op->at, .size = op->size, .rotation = op->turn};
    wend_door_def def = wend_door_def_default();
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    def.open = op->flags & DOOR_OPEN;
    def.wait = op->flags & DOOR_WAITS;
    def.opens_for_all = op->flags & DOOR_OPENS && op->filter == FILTER_NONE;
    def.opens_for = &cast->filters[op->filter];
    def.opens_for_count = op->filter != FILTER_NONE;
    def.open_time = op->seconds;
    return wend_door_create(cast->world, &def, &cast->doors[op->slot], &last_error);
}

static void pick_door(Game* game, Op* op) {
    op->slot = any_below(game, 2);
    op->slot ^= game->cast.doors[op->slot].id == 0;
}

static wend_status open_door(Cast* cast, const Op* op) {
    return wend_door_set_open(cast->world, cast->doors[op->slot], true, &last_error);
}

static wend_status shut_door(Cast* cast, const Op* op) {
    return wend_door_set_open(cast->world, cast->doors[op->slot], false, &last_error);
}

// A barrier, or a crate: low or high, mostly upright, and mostly on the ground.
static void draw_obstacle(Game* game, Op* op) {
    op->slot = any_below(game, PROPS);
    if (one_in(game, 4)) {
        draw_barrier(game, op);
        return;
    }
    op->size.x = any_between(game, 0.2, 3);
    op->size.y = any_between(game, 0.1, one_in(game, 2) ? 0.6 : 2.5);
    op->size.z = any_between(game, 0.2, 3);
    const double lift = one_in(game, 6) ? any_between(game, 0, 2) : 0;
    op->at = in_hundredths(plus(busy_place(game), xyz(0, op->size.y / 2 + lift, 0)));
    op->turn.y = (float)any_below(game, 180);
    if (one_in(game, 4)) {
        op->turn.x = any_between(game, -30, 30);
        op->turn.z = any_between(game, -30, 30);
    }
}

static wend_status remove_obstacle(Cast* cast, const Op* op) {
    const wend_status status = wend_obstacle_destroy(cast->world, cast->obstacles[op->slot], &last_error);
    cast->obstacles[op->slot].id = 0;
    return status;
}

static wend_status make_obstacle(Cast* cast, const Op* op) {
    (void)remove_obstacle(cast, op);
    const wend_box box = {.size = op->size};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    def.position = op->at;
    def.rotation = op->turn;
    return wend_obstacle_create(cast->world, &def, &cast->obstacles[op->slot], &last_error);
}

static void pick_obstacle(Game* game, Op* op) {
    for (uint32_t tries = 0; tries == 0 || (tries < 8 && game->cast.obstacles[op->slot].id == 0); tries++) {
        op->slot = any_below(game, PROPS);
    }
}

static void draw_move(Game* game, Op* op) {
    pick_obstacle(game, op);
    wend_obstacle_info info = {0};
    (void)wend_obstacle_get_info(game->cast.world, game->cast.obstacles[op->slot], &info, NULL);
    const wend_vec3 nudge = random_point(&game->seed, -0.6, 0.6);
    op->at = one_in(game, 3) ? plus(busy_place(game), xyz(0, 0.3, 0))
                             : plus(info.position, xyz(nudge.x, nudge.y / 4, nudge.z));
    op->at = in_hundredths(op->at);
    op->turn = info.rotation;
}

static wend_status move_obstacle(Cast* cast, const Op* op) {
    return wend_obstacle_move(cast->world, cast->obstacles[op->slot], op->at, op->turn, &last_error);
}

static wend_status carry(Cast* cast, const Op* op) {
    return wend_obstacle_carry(cast->world, cast->obstacles[op->slot], op->at, op->turn, &last_error);
}

const OpKind prop_ops[] = {
    {"door", 2, DISPLACES, draw_door, make_door, NULL},
    {"open", 3, DISPLACES, pick_door, open_door, NULL},
    {"shut", 4, DISPLACES, pick_door, shut_door, NULL},
    {"remove-door", 1, DISPLACES, pick_door, remove_door, NULL},
    {"obstacle", 6, DISPLACES, draw_obstacle, make_obstacle, NULL},
    {"move-obstacle", 3, DISPLACES, draw_move, move_obstacle, NULL},
    {"carry", 3, LASTING | FOR_ALL | PLACES, draw_move, carry, NULL},
    {"remove-obstacle", 2, DISPLACES, pick_obstacle, remove_obstacle, NULL},
    {0},
};
