// Links and areas. A new one replaces the one in its slot.
#include "soak/draw.h"

static void pick_slot(Game* game, Op* op) {
    op->slot = any_below(game, 2);
}

static void draw_link(Game* game, Op* op) {
    op->slot = any_below(game, PROPS);
    op->at = place_near(game, busy_place(game), 1);
    op->to = place_near(game, op->at, 6);
    op->mode = any_below(game, WEND_LINK_TELEPORT + 1);
    op->flags = one_in(game, 2);
    op->count = one_in(game, 3) ? any_below(game, DEAR_KIND + 1) : 0;
}

static wend_status remove_link(Cast* cast, const Op* op) {
    const wend_status status = wend_link_destroy(cast->world, cast->links[op->slot], &last_error);
    cast->links[op->slot].id = 0;
    return status;
}

// Of the kind `mode`, both ways with `flags`, and in the kind of area `count`. It is cheap, so that paths take it.
static wend_status make_link(Cast* cast, const Op* op) {
    (void)remove_link(cast, op);
    wend_link_def def = wend_link_def_default();
    def.from = op->at;
    def.to = op->to;
    def.kind = (wend_link_kind)op->mode;
    def.both_ways = op->flags != 0;
    def.area_kind = op->count;
    def.cost = 1;
    return wend_link_create(cast->world, &def, &cast->links[op->slot], &last_error);
}

static void draw_area(Game* game, Op* op) {
    pick_slot(game, op);
    op->mode = one_in(game, 3) ? DEAR_KIND : BANNED_KIND;
    const wend_vec3 middle = busy_place(game);
    op->at = in_hundredths(plus(middle, any_heading(game, 3)));
    op->via = in_hundredths(plus(middle, any_heading(game, 3)));
    op->to = in_hundredths(plus(middle, any_heading(game, 1.5)));
}

static wend_status remove_area(Cast* cast, const Op* op) {
    const wend_status status = wend_area_destroy(cast->world, cast->areas[op->slot], &last_error);
    cast->areas[op->slot].id = 0;
    return status;
}

// A triangle of the kind `mode`.
static wend_status make_area(Cast* cast, const Op* op) {
    (void)remove_area(cast, op);
    const wend_vec3 points[] = {op->at, op->via, op->to};
    wend_area_def def = wend_area_def_default();
    def.points = points;
    def.point_count = COUNT_OF(points);
    def.kind = op->mode;
    return wend_area_create(cast->world, &def, &cast->areas[op->slot], &last_error);
}

const OpKind ground_ops[] = {
    {"link", 4, MAY_FAIL | MAY_REFUSE, draw_link, make_link, NULL},
    {"remove-link", 1, 0, pick_slot, remove_link, NULL},
    {"area", 2, MAY_REFUSE, draw_area, make_area, NULL},
    {"remove-area", 1, 0, pick_slot, remove_area, NULL},
    {0},
};
