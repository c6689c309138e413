// Events come in order and in pairs, and an entity that a shape has moved aside says so.
#include "soak/judges/judges.h"

static void note_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)op;
    actor->redirected = effects & REDIRECTS ? wend_world_get_time(game->cast.world) : actor->redirected;
    if (effects & PLACES) {
        actor->owed = 0;
    } else if (!is_seated(actor) && distance_in_plan(actor->before.position, actor->now.position) > 0.01) {
        actor->owed |= WEND_EVENT_DISPLACED;
    }
    actor->at_stop = effects & REDIRECTS || (effects != 0 && is_seated(actor)) ? 0 : actor->at_stop;
    actor->on_link = effects & PLACES ? 0 : actor->on_link;
}

// Two kinds that must take turns.
static void alternate(Game* game, const Actor* actor, wend_event_kind* latest, wend_event_kind kind) {
    if (*latest == kind) {
        convict(game, actor, "event-twice", "reported %s twice running", wend_event_kind_name(kind));
    }
    *latest = kind;
}

// A schedule keeps the stops that its route had when it was made.
static bool has_twin_stops(const Cast* cast, wend_schedule schedule) {
    bool found = false;
    for (uint32_t i = 0; i < SCHEDULES * ROUTE_STOPS && schedule.id != 0; i++) {
        const Timetable* table = &cast->schedules[i / ROUTE_STOPS];
        found |= table->handle.id == schedule.id &&
                 distance(table->stops[i % ROUTE_STOPS], table->stops[(i + 1) % ROUTE_STOPS]) < 1e-4;
    }
    return found;
}

static void hear(Game* game, Actor* actor, const wend_event* event) {
    actor->heard |= event->kind;
    // Each stop of a wanderer is an errand of its own, and a new errand reports no departure from the last.
    if (game->cast.intents[actor->slot].errand == ERRAND_WANDER) {
        actor->at_stop = 0;
    }
    // An entity does not depart between two stops on one point.
    wend_route_info route;
    if (event->kind == WEND_EVENT_ARRIVED &&
        wend_route_get_info(game->cast.world, event->route, &route, NULL) == WEND_OK &&
        event->stop < route.stop_count) {
        const bool is_same = actor->last_stop != event->stop && actor->last_stop < route.stop_count &&
                             distance(route.stops[event->stop], route.stops[actor->last_stop]) < 1e-4;
        actor->at_stop = is_same || distance(route.stops[event->stop], actor->stop_place) < 1e-4 ? 0 : actor->at_stop;
        actor->stop_place = route.stops[event->stop];
        actor->last_stop = event->stop;
    }
    actor->at_stop = has_twin_stops(&game->cast, actor->now.schedule) ? 0 : actor->at_stop;
    if (event->kind & (WEND_EVENT_ARRIVED | WEND_EVENT_DEPARTED)) {
        alternate(game, actor, &actor->at_stop, event->kind);
        // An event from just before a skip is reported after it, and the skip passes stops in silence.
        actor->at_stop = event->time < actor->redirected ? 0 : actor->at_stop;
    } else if (event->kind & (WEND_EVENT_LINK_ENTERED | WEND_EVENT_LINK_LEFT)) {
        alternate(game, actor, &actor->on_link, event->kind);
    } else if (event->kind & (WEND_EVENT_SCHEDULE | WEND_EVENT_LOST | WEND_EVENT_PASSED_ON | WEND_EVENT_REACHED)) {
        actor->at_stop = 0;
    } else if (event->kind == WEND_EVENT_SQUEEZED) {
        bodies_hear_squeeze(game, actor, event);
    }
}

void events_hear(Game* game) {
    const wend_events events = wend_world_get_events(game->cast.world);
    for (const wend_event* event = events.items; event != NULL && event < events.items + events.count; event++) {
        Actor* actor = actor_of(game, event->entity);
        if (game->narration > 0) {
            printf("%9.3f   entity %u reports %s, stop %u\n", wend_ticks_to_seconds(event->time),
                   actor != NULL ? actor->slot : 0, event->name, event->stop);
        }
        if (event->time > wend_world_get_time(game->cast.world) ||
            (event > events.items && event->time < event[-1].time)) {
            convict(game, actor, "event-order", "reported %s at %.6f s", event->name,
                    wend_ticks_to_seconds(event->time));
        }
        if (actor != NULL) {
            hear(game, actor, event);
        }
    }
}

static void judge_step(Game* game, Actor* actor, double seconds) {
    (void)seconds;
    if (actor->owed & ~actor->heard) {
        convict(game, actor, "event-missing", "did not report %s", wend_event_kind_name(actor->owed & ~actor->heard));
    }
    actor->owed = 0;
    // A push or a shape may have knocked it off a link, which it then has not left.
    if (actor->on_link == WEND_EVENT_LINK_ENTERED && actor->now.link.id == 0) {
        actor->on_link = 0;
    }
}

const Judge event_judge = {note_op, judge_step};
