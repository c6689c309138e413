// Whether an NPC has a way, by a search of the judge's own on the world's navgrid.
#include "soak/judges/judges.h"

static Goal told_goal(Game* game, const Actor* actor) {
    const wend_entity_state* state = &actor->now;
    const Intent* intent = &game->cast.intents[actor->slot];
    if (is_pursuing(state)) {
        const Actor* target = actor_of(game, state->target);
        return (Goal){target != NULL ? target->now.position : intent->point, intent->pursuit_filter, false};
    }
    for (const Timetable* table = game->cast.schedules; table < game->cast.schedules + SCHEDULES; table++) {
        if (state->schedule.id != 0 && state->schedule.id == table->handle.id) {
            return (Goal){state->slot == 0 ? table->stops[state->stop] : table->places[state->slot - 1], table->filter,
                          false};
        }
    }
    wend_route_info info;
    if (wend_route_get_info(game->cast.world, state->route, &info, NULL) == WEND_OK) {
        // A stop whose ground has been demolished is still listed where it last was.
        const bool may_be_lost = info.barred && wend_world_list_removed_shapes(game->cast.world, NULL, 0) > 0;
        return (Goal){info.stops[state->stop], info.filter, may_be_lost};
    }
    // These two make do with any place that they can get to.
    if (intent->errand == ERRAND_GO_NEAR || intent->errand == ERRAND_WANDER) {
        return (Goal){state->position, intent->filter, false};
    }
    // A follower that has taken over from its leader has an errand that it was never given.
    return (Goal){intent->goal, intent->filter, intent->errand == ERRAND_NONE};
}

// A place of its own, a seat and a place to investigate are the library's to choose.
Goal goal_of(Game* game, const Actor* actor) {
    Goal goal = told_goal(game, actor);
    const wend_entity_state* state = &actor->now;
    const bool is_told =
        state->route.id != 0 || state->schedule.id != 0 || game->cast.intents[actor->slot].errand == ERRAND_GO_TO;
    goal.is_unknown |= is_told && !is_pursuing(state) && distance(goal.at, state->goal) > 0.05;
    return goal;
}

static const wend_navgrid* navgrid_of(const Game* game, const Actor* actor) {
    const wend_navgrid* navgrid = NULL;
    for (uint32_t i = 0; i < game->cast.body_count; i++) {
        if (wend_navgrid_get_info(game->cast.site->navgrids[i]).body.radius == actor->now.body.radius) {
            navgrid = cast_navgrid(&game->cast, i);
        }
    }
    return wend_world_get_navgrid(game->cast.world, navgrid);
}

// Whether the body can go straight to a place beside it, on the level or downward.
static bool can_step_to(const Game* game, const wend_entity_state* state, wend_vec3 place) {
    const wend_body* body = &state->body;
    const wend_vec3 feet = state->position;
    const wend_capsule capsule = {plus(feet, xyz(0, body->step + body->radius, 0)),
                                  plus(feet, xyz(0, headroom(body) - body->radius, 0)), body->radius};
    const wend_vec3 across = xyz(place.x - feet.x, 0, place.z - feet.z);
    return distance(feet, place) < 0.01 ||
           (place.y < feet.y + body->ground_tolerance &&
            !wend_level_cast_capsule(wend_world_get_level(game->cast.world), capsule, across, NULL));
}

bool never_gives_way(const Actor* other, const Actor* actor) {
    const bool outranks = other->now.priority > actor->now.priority && other->still_seconds > 0;
    return is_player(&other->now) ||
           (other->now.flags & WEND_AVOID && (outranks || other->now.speed == 0 || is_seated(other)));
}

static double distance_to_segment(wend_vec3 point, wend_vec3 from, wend_vec3 to) {
    const double length = distance(from, to);
    const double before = distance(point, from);
    const double after = distance(point, to);
    const double along = length > 0 ? (before * before - after * after + length * length) / (2 * length) : 0;
    return along <= 0 ? before : along >= length ? after : sqrt(fmax(before * before - along * along, 0));
}

// Whether such an entity stands on an end of one of a path's links or, once the NPC is blocked, anywhere on the path.
// An NPC that has met such a body may be blocked far from it, as at a shut door on its way round.
static bool may_be_plugged(const Game* game, const Actor* actor, const wend_path* path) {
    for (uint32_t i = 1; i < path->waypoint_count && actor->now.flags & WEND_AVOID; i++) {
        const wend_vec3 from = path->waypoints[i - 1];
        const wend_vec3 to = path->waypoints[i];
        const bool is_link = path->links != NULL && path->links[i].id != 0;
        const bool counts = is_link || actor->now.activity == WEND_ACTIVITY_BLOCKED;
        for (const Actor* other = game->actors; counts && other < game->actors + ENTITIES; other++) {
            const wend_vec3 at = other->now.position;
            const double apart =
                is_link ? fmin(distance(at, from), distance(at, to)) : distance_to_segment(at, from, to);
            if (other != actor && other->entity.id != 0 && never_gives_way(other, actor) &&
                apart < 1.1 * (actor->now.body.radius + other->now.body.radius)) {
                return true;
            }
        }
    }
    return false;
}

double way_length(Game* game, const Actor* actor, Goal goal) {
    if (goal.is_unknown) {
        return INFINITY;
    }
    wend_path_options options = wend_path_options_default();
    options.filter = goal.filter;
    wend_path path;
    assert_ok(wend_search_path(game->search, navgrid_of(game, actor), actor->now.position, goal.at, &options, &path,
                               &last_error));
    // The audit allows a centimetre of overlap, but a shut door that touches the body at its goal covers that goal.
    wend_body body = actor->now.body;
    body.radius += actor->now.door.id != 0 ? 0.01F : 0;
    uint32_t faults = 0;
    assert_ok(
        wend_audit_polyline(wend_world_get_level(game->cast.world), &body, &goal.at, 1, NULL, 0, &faults, &last_error));
    // An end that has snapped far may have snapped to the other side of what bars the way.
    const bool is_certain = path.status == WEND_PATH_OK && faults == 0 && !may_be_plugged(game, actor, &path) &&
                            can_step_to(game, &actor->now, path.waypoints[0]) &&
                            distance(path.waypoints[path.waypoint_count - 1], goal.at) < 0.05;
    return is_certain ? path.length : INFINITY;
}
