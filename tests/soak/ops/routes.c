// Routes and schedules.
#include "soak/draw.h"

enum {
    WITH_HOURS = 1, // among an operation's flags: the last stop is left out at night
    DEFERRED = 2,   // the planning is left to the steps
};

static void draw_route(Game* game, Op* op) {
    while (op->slot + 1 < ROUTES && game->cast.routes[op->slot].id != 0) {
        op->slot++;
    }
    op->slot = game->cast.routes[op->slot].id != 0 ? any_below(game, ROUTES) : op->slot;
    op->at = any_place(game);
    op->via = any_place(game);
    op->to = any_place(game);
    op->mode = one_in(game, 5) ? WEND_ROUTE_ONCE : any_below(game, 2);
    op->count = one_in(game, 2) ? 0 : 2;
    op->seconds = (float)any_below(game, 3);
    op->flags = one_in(game, 8) ? WITH_HOURS : 0;
    op->filter = any_filter(game);
    op->body = any_body(game);
    op->flags |= one_in(game, 3) ? DEFERRED : 0;
    op->flags |= any_stop_flags(game);
}

// Creates the route, or replaces the one in the slot. It has `count` lanes beside the first.
static wend_status make_route(Cast* cast, const Op* op) {
    const wend_stop stops[ROUTE_STOPS] = {
        {.position = op->at, .wait = op->seconds, .facing = {1, 0, 0}},
        {.position = op->via, .event = "via"},
        cast_stop(cast,
                  (wend_stop){.position = op->to, .wait = op->seconds, .hours = {op->flags & WITH_HOURS ? 9 : 0, 0}},
                  op->flags),
    };
    wend_route_def def = wend_route_def_default();
    def.stops = stops;
    def.stop_count = ROUTE_STOPS;
    def.mode = (wend_route_mode)op->mode;
    def.lane_count = 1 + op->count;
    def.filter = cast->filters[op->filter];
    def.navgrid = cast_navgrid(cast, op->body % cast->body_count);
    def.deferred = (op->flags & DEFERRED) != 0;
    wend_route* route = &cast->routes[op->slot];
    return route->id == 0 ? wend_route_create(cast->world, &def, route, &last_error)
                          : wend_route_update(cast->world, *route, &def, &last_error);
}

static void draw_schedule(Game* game, Op* op) {
    op->slot = game->cast.schedules[0].handle.id != 0;
    op->mode = any_below(game, ROUTES - 1);
    op->at = any_place(game);
    op->to = any_place(game);
    op->filter = any_filter(game);
    op->flags = one_in(game, 3) ? DEFERRED : 0;
    op->flags |= any_stop_flags(game);
}

// The route `mode` from midnight, and then two places. A slot keeps its first schedule.
static wend_status make_schedule(Cast* cast, const Op* op) {
    Timetable* timetable = &cast->schedules[op->slot % SCHEDULES];
    const wend_route route = timetable->handle.id == 0 ? cast->routes[op->mode % ROUTES] : (wend_route){0};
    wend_route_info info;
    const wend_status status = wend_route_get_info(cast->world, route, &info, &last_error);
    if (status != WEND_OK) {
        return status;
    }
    *timetable = (Timetable){.places = {op->at, op->to}};
    memcpy(timetable->stops, info.stops, sizeof timetable->stops);
    const wend_slot slots[] = {{.route = route},
                               {.hour = 8.5F, .place = cast_stop(cast, (wend_stop){.position = op->at}, op->flags)},
                               {.hour = 16, .place.position = op->to}};
    wend_schedule_def def = wend_schedule_def_default();
    def.slots = slots;
    def.slot_count = COUNT_OF(slots);
    def.navgrid = info.navgrid;
    def.deferred = (op->flags & DEFERRED) != 0;
    def.filter = timetable->filter = cast->filters[op->filter];
    return wend_schedule_create(cast->world, &def, &timetable->handle, &last_error);
}

const OpKind route_ops[] = {
    {"route", 2, FOR_ALL | REDIRECTS | MAY_FAIL | DISPLACES, draw_route, make_route, NULL},
    {"schedule", 1, MAY_FAIL, draw_schedule, make_schedule, NULL},
    {0},
};
