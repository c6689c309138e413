// The right of way. ORCA alone leaves two NPCs face to face wherever they have no room to pass, so one must give way.
//
// An NPC is in the way of a neighbour if it is in that neighbour's lane: the strip that the neighbour would like to
// walk next. An NPC that stands gives way to any neighbour that walks. One that walks gives way to a neighbour of
// higher priority, or to one of higher rank that has been held up and so insists. It steps out of the lane where there
// is room, and otherwise retreats until there is.
#include "avoid/pass.h"

// How far ahead a lane reaches, in seconds of the neighbour's walk: for a neighbour that steers round the NPC if it
// can, and for one that keeps its line.
#define LANE_SECONDS 0.35
#define KEPT_LANE_SECONDS 1.5

// In sums of the two radii: how far an NPC steps to the side of a lane's middle, and within what distance it then stays
// where it is. Without that margin it would step in and out.
#define LANE_CLEARANCE 1.1
#define LANE_MARGIN 1.5

// The seconds for which an NPC stays aside once the lane is clear.
#define LINGER_SECONDS 0.3F

// The cosine of the angle within which two NPCs go the same way: if they merge, and otherwise.
#define MERGE_ALIGNMENT 0.7
#define ALIGNMENT 0.3

// The direction of a neighbour's lane. A place where an NPC is to land has none, so NPCs get straight away from it.
static Vec2 lane_direction(const Decision* decision, const Neighbour* other, const Intent* intent) {
    const Vec2 push = {intent->push_x, intent->push_z};
    const Vec2 away = vec2_scale(decision_offset(decision, other), -1);
    const Vec2 way = vec2_equal(push, (Vec2){0}) ? away : push;
    return vec2_equal(way, (Vec2){0}) ? (Vec2){1, 0} : vec2_unit(way);
}

// Whether two equals only get in each other's way as they merge, such as at a doorway. One then lets the other go
// first. It inherits no rank, or a wave of NPCs giving way would run through the whole crowd. That is left for when the
// other is wedged.
static bool decision_merges_with(const Decision* decision, const Neighbour* other, const Intent* intent) {
    return !rank_is_inherited(intent->rank) && rank_class(intent->rank) == RANK_INSISTS && !intent->wedged &&
           !decision->self->stands && other->priority == decision->self->priority &&
           (decision_has_same_place(decision, other, intent) ||
            (decision->agent != NULL &&
             vec2_dot(decision->preference.velocity, vec2_unit((Vec2){intent->push_x, intent->push_z})) >
                 -0.5 * decision->preference.speed));
}

// Whether a neighbour follows or chases an entity, itself or through others.
static bool neighbour_follows(const wend_world* world, const Neighbour* follower, const Neighbour* leader) {
    const Pursuit* pursuit = entity_pursuit(world, follower->slot);
    for (uint32_t hops = 0; hops < RANK_HOPS && pursuit != NULL && pursuit->kind != PURSUIT_FLEE; hops++) {
        const uint32_t slot = pool_find(&world->entity_pool, pursuit->target.id);
        if (slot == NO_INDEX || slot == leader->slot) {
            return slot == leader->slot;
        }
        pursuit = entity_pursuit(world, slot);
    }
    return false;
}

// Whether the NPC has given way to a neighbour for long enough. One of higher priority that goes to and fro would
// otherwise keep the way for ever. Two pursuers may drive each other from their places in turn, which only their strain
// shows.
static bool decision_has_yielded_enough(const Decision* decision, const Neighbour* other, const Intent* intent) {
    const Agent* agent = decision->agent;
    if (agent == NULL || other->presence != PRESENCE_YIELDS) {
        return false;
    }
    if (rank_priority(intent->rank) > decision->self->priority) {
        return decision_is_overdue(decision);
    }
    return agent->mode == MODE_PURSUING && agent->avoid.strain_seconds > LAST_RESORT_SECONDS &&
           !decision->self->stands && rank_class(intent->rank) < RANK_HAS_TURN;
}

static bool decision_must_yield_to(const Decision* decision, const Neighbour* other, const Intent* intent) {
    const Neighbour* self = decision->self;
    // Of two that walk to one place, the nearer goes first.
    if (rank_class(intent->rank) == RANK_INSISTS && !rank_is_inherited(intent->rank) &&
        other->priority == self->priority && !self->stands && rank_class(decision->rank) < RANK_HAS_TURN &&
        decision->intent->to_go > 0 && decision_goes_with(decision, other)) {
        return intent->to_go < decision->intent->to_go && !decision_ignores(decision, other);
    }
    if (intent->rank <= decision->rank || intent->quarry == self->slot + 1 || decision_ignores(decision, other) ||
        decision_has_yielded_enough(decision, other, intent)) {
        return false;
    }
    // A leader that made way for its follower would move that follower's place, and so be driven on for ever.
    if (rank_priority(intent->rank) > self->priority && other->presence != PRESENCE_FIXED &&
        !neighbour_follows(decision->pass->world, other, self)) {
        return true;
    }
    if (!self->stands) {
        return intent->insists;
    }
    // An NPC that is in a crowd round a place stays there when others come for the same place.
    return rank_class(intent->rank) >= RANK_HAS_TURN || (intent->gives_way && other->stands) ||
           (!other->stands && !decision_has_same_place(decision, other, intent));
}

const Neighbour* wend__find_pusher(const Decision* decision, double width) {
    const Neighbour* pusher = NULL;
    Rank best = 0;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        if (!other->notable && !decision->self->stands) {
            continue;
        }
        const Intent* intent = pass_intent(decision->pass, other);
        if (intent->rank <= best || !decision_must_yield_to(decision, other, intent)) {
            continue;
        }
        const double speed = vec2_length((Vec2){intent->push_x, intent->push_z});
        const bool is_landing = other->presence == PRESENCE_BUSY || other->presence == PRESENCE_CLAIMED;
        const bool keeps_line = other->presence == PRESENCE_FIXED || other->priority > decision->self->priority;
        const double reach = decision_reach(decision, other);
        const Vec2 way = lane_direction(decision, other, intent);
        const Vec2 offset = vec2_scale(decision_offset(decision, other), -1);
        const double along = vec2_dot(offset, way);
        const double length = width * LANE_CLEARANCE * reach + speed * (keeps_line ? KEPT_LANE_SECONDS : LANE_SECONDS);
        if ((speed > 0 || is_landing) && along >= (1 - width) * reach && along < length &&
            fabs(vec2_cross(way, offset)) < width * (keeps_line ? LANE_CLEARANCE : 1) * reach) {
            pusher = other;
            best = intent->rank;
        }
    }
    return pusher;
}

Vec2 wend__decision_probe(Decision* decision, Vec2 move) {
    const Vec2 from = neighbour_xz(decision->self);
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        const Vec2 offset = decision_offset(decision, other);
        const double along = vec2_dot(offset, move) / vec2_dot(move, move);
        if (neighbour_is_fixed(other, decision->self->priority) && along > 0 &&
            vec2_distance(offset, vec2_scale(move, min_d(along, 1))) < 0.9 * decision_reach(decision, other)) {
            return from;
        }
    }
    const Vec2 to = vec2_add_scaled(from, move, 1);
    return decision_locate(decision)
               ? vec2_xz(wend__nav_raycast(decision->grid, &decision->rules, &decision->here, to).position)
               : to;
}

// The direction in which the NPC gets out of a lane.
static Vec2 decision_find_escape(Decision* decision, const Neighbour* pusher, Vec2 way) {
    const Vec2 from = neighbour_xz(pusher);
    const double reach = decision_reach(decision, pusher);
    const double aside = vec2_cross(way, vec2_sub(neighbour_xz(decision->self), from));
    const double nearer = aside > 0.01 * reach ? 1 : -1;
    const double slant = pusher->priority > decision->self->priority || pusher->presence == PRESENCE_FIXED ? 0.1 : 0.5;
    for (uint32_t i = 0; i < 2; i++) {
        const double side = i == 0 ? nearer : -nearer;
        const Vec2 out = vec2_add_scaled(vec2_scale(vec2_left(way), side), way, slant);
        const Vec2 end = wend__decision_probe(decision, vec2_scale(out, 1.2 * reach - side * aside));
        if (side * vec2_cross(way, vec2_sub(end, from)) >= reach) {
            return vec2_unit(out);
        }
    }
    // With no room on either side, it retreats the way that leads furthest, which also takes it round a bend.
    static const Vec2 turns[] = {{1, 0}, {0.866, 0.5}, {0.866, -0.5}, {0.5, 0.866}, {0.5, -0.866}, {0, 1}, {0, -1}};
    Vec2 best = way;
    double furthest = 0;
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        const Vec2 out = vec2_add_scaled(vec2_scale(way, turns[i].x), vec2_left(way), turns[i].z * nearer);
        const double distance = vec2_distance(wend__decision_probe(decision, vec2_scale(out, 2 * reach)), from);
        if (distance > furthest + 0.01 * reach) {
            furthest = distance;
            best = out;
        }
    }
    return best;
}

bool wend__give_way(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    Preference* preference = &decision->preference;
    const Neighbour* pusher = wend__find_pusher(decision, 1);
    if (pusher == NULL) {
        if (avoid->yield_seconds == 0) {
            return false;
        }
        const bool is_near = wend__find_pusher(decision, LANE_MARGIN) != NULL;
        const double spent = decision->pass->seconds * (!is_near ? 1 : decision->self->stands ? 0.1 : 0.3);
        avoid->yield_seconds = max_f(avoid->yield_seconds - (float)spent, 0);
        avoid->insists = false;
        preference->velocity = (Vec2){0};
        return true;
    }
    const Intent* intent = pass_intent(decision->pass, pusher);
    const Vec2 way = lane_direction(decision, pusher, intent);
    const bool merges = decision_merges_with(decision, pusher, intent);
    avoid->inherited = merges ? 0 : rank_inherit(intent->rank);
    avoid->insists = intent->insists && !merges;
    // NPCs that press in side by side lock like the stones of an arch, until one backs out.
    const Vec2 away = vec2_unit(vec2_scale(decision_offset(decision, pusher), -1));
    if (intent->wedged && !rank_is_inherited(intent->rank) && avoid->jam_seconds > INSIST_SECONDS &&
        vec2_dot(away, way) < 0.7) {
        avoid->yield_seconds = LINGER_SECONDS;
        preference->velocity =
            vec2_scale(vec2_unit(vec2_sub(away, vec2_scale(vec2_unit(preference->velocity), 2))), preference->speed);
        return true;
    }
    // An NPC that is going the same way, and has no call to let the other by, only passes the rank on.
    if (!decision->self->stands && pusher->priority <= decision->self->priority &&
        rank_class(intent->rank) < RANK_HAS_TURN &&
        vec2_dot(preference->velocity, way) > (merges ? MERGE_ALIGNMENT : ALIGNMENT) * preference->speed) {
        avoid->yield_seconds = 0;
        return false;
    }
    avoid->yield_seconds = merges ? (float)(0.1 * decision->pass->seconds) : LINGER_SECONDS;
    avoid->side = SIDE_NONE;
    preference->velocity = vec2_scale(decision_find_escape(decision, pusher, way), preference->speed);
    return true;
}
