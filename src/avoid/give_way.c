// The right of way. ORCA alone leaves two NPCs face to face wherever they have no room to pass, so one must give way.
//
// An NPC is in the way of a neighbour if it is in that neighbour's lane: the strip that the neighbour would like to
// walk next. An NPC that stands gives way to any neighbour that walks. One that walks gives way to a neighbour of
// higher priority, or to one of higher rank that has been held up and so insists. It steps out of the lane where there
// is room, and otherwise retreats until there is.
#include "avoid/pass.h"
#include "base/sort.h"
#include "world/events.h"

// How far ahead a lane reaches, in seconds of the neighbour's walk: for a neighbour that steers round the NPC if it
// can, and for one that keeps its line.
#define LANE_SECONDS 0.35
#define KEPT_LANE_SECONDS 1.5

// In sums of the two radii: how far an NPC steps to the side of a lane's middle, and within what distance it then stays
// where it is. Without that margin it would step in and out.
#define LANE_CLEARANCE 1.1
#define LANE_MARGIN 1.5

// In seconds: for how long an NPC stays aside once the lane is clear; after how long a jam it insists, in a narrow way
// and in the open; after how long a deadlock it passes through the NPC that cannot give way; and after how long without
// headway it passes through any.
#define LINGER_SECONDS 0.3F
#define INSIST_SECONDS 0.7
#define OPEN_INSIST_SECONDS 8.0
#define DEADLOCK_SECONDS 4.0
#define LAST_RESORT_SECONDS 30.0

// The cosine of the angle within which two NPCs go the same way: if they merge, and otherwise.
#define MERGE_ALIGNMENT 0.7
#define ALIGNMENT 0.3

// A way is narrow if the feet have less than this many radii from side to side.
#define NARROW_RADII 4.0

// Two bodies within this many times the sum of their radii touch.
#define TOUCH_SHARE 1.2

// Two bodies within this share of the sum of their radii pass through each other.
#define SQUEEZE_SHARE 0.8

// The direction of a neighbour's lane. A place where an NPC is to land has none, so NPCs get straight away from it.
static Vec2 lane_direction(const Decision* decision, const Neighbour* other, const Intent* intent) {
    const Vec2 push = {intent->push_x, intent->push_z};
    const Vec2 away = vec2_scale(decision_offset(decision, other), -1);
    const Vec2 way = vec2_equal(push, (Vec2){0}) ? away : push;
    return vec2_equal(way, (Vec2){0}) ? (Vec2){1, 0} : vec2_unit(way);
}

static bool decision_has_same_place(const Decision* decision, const Neighbour* other, const Intent* intent) {
    return vec2_distance(intent_place(intent), intent_place(decision->intent)) < decision_reach(decision, other);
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

// Whether the NPC has got nowhere for so long that anything goes.
static bool decision_is_overdue(const Decision* decision) {
    return decision->agent != NULL && decision->agent->avoid.watchdog.seconds > LAST_RESORT_SECONDS;
}

static bool decision_must_yield_to(const Decision* decision, const Neighbour* other, const Intent* intent) {
    const Neighbour* self = decision->self;
    // Of two that walk to one place, the nearer goes first.
    if (rank_class(intent->rank) == RANK_INSISTS && !rank_is_inherited(intent->rank) &&
        other->priority == self->priority && !self->stands && rank_class(decision->rank) < RANK_HAS_TURN &&
        decision->intent->to_go > 0 && decision_goes_with(decision, other)) {
        return intent->to_go < decision->intent->to_go && !decision_ignores(decision, other);
    }
    if (intent->rank <= decision->rank || intent->quarry == self->slot + 1 || decision_ignores(decision, other)) {
        return false;
    }
    // An NPC of higher priority that goes to and fro would otherwise keep the way for ever.
    if (rank_priority(intent->rank) > self->priority && other->presence == PRESENCE_YIELDS &&
        decision_is_overdue(decision)) {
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

// Where a straight walk from the NPC ends, at a wall or at a body that will not move.
static Vec2 decision_probe(Decision* decision, Vec2 move) {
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
        const Vec2 end = decision_probe(decision, vec2_scale(out, 1.2 * reach - side * aside));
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
        const double distance = vec2_distance(decision_probe(decision, vec2_scale(out, 2 * reach)), from);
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

// A task has room for one squeeze of each NPC, so the last counts.
static void decision_note_squeeze(const Decision* decision, const Neighbour* other) {
    Pass* pass = decision->pass;
    const uint32_t count = pass->notes->squeezes.count;
    pass->notes->squeezes.count -= count > 0 && pass->notes->squeezes.items[count - 1].slot == decision->self->slot;
    pass->ok &=
        ARRAY_PUSH(&pass->world->allocator, pass->notes->squeezes, ((Squeeze){decision->self->slot, other->slot}));
}

void wend__squeeze_past(Decision* decision, const Neighbour* other) {
    Passing* passing = &decision->agent->avoid.passing;
    *passing = (Passing){other->slot + 1, passing->newest};
    decision->agent->avoid.deadlock_seconds = 0;
    decision_note_squeeze(decision, other);
}

void wend__squeeze_on_legs(const Decision* decision) {
    const Neighbour* self = decision->self;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        const Vec2 closing = {other->velocity_x - self->velocity_x, other->velocity_z - self->velocity_z};
        const Vec2 after = vec2_add_scaled(decision_offset(decision, other), closing, decision->pass->seconds);
        if (!self->stands && other->presence == PRESENCE_YIELDS && !neighbour_is_fixed(other, self->priority) &&
            !decision_is_within(decision, other, SQUEEZE_SHARE) &&
            vec2_length(after) < SQUEEZE_SHARE * decision_reach(decision, other)) {
            decision_note_squeeze(decision, other);
        }
    }
}

static bool squeeze_goes_before(const Squeeze* a, const Squeeze* b) {
    return a->slot < b->slot;
}

DEFINE_SORT(squeezes_sort, Squeeze, squeeze_goes_before)

bool wend__squeezes_report(wend_world* world) {
    Squeeze* squeezes = world->avoidance.squeezes.items;
    const uint32_t count = world->avoidance.squeezes.count;
    if (!ARRAY_RESERVE_MORE(&world->allocator, world->pending_events, count)) {
        return false;
    }
    squeezes_sort(squeezes, count);
    for (uint32_t i = 0; i < count; i++) {
        const wend_entity other = {pool_handle(&world->entity_pool, squeezes[i].other)};
        wend__raise_event(world, squeezes[i].slot, (wend_event){.kind = WEND_EVENT_SQUEEZED, .other = other});
    }
    return true;
}

// What is in front of an NPC that walks.
typedef struct Front {
    const Neighbour* touched; // the nearest NPC that it touches, and could pass through
    bool opposes;             // that NPC is not merely ahead in the same queue
    bool is_giving_way;       // some NPC is
    bool is_queue;   // the NPC is behind one that goes the same way, or has come up to the crowd at its destination
    Passing passing; // those that the NPC passes through, and is not yet past
} Front;

// Whether a neighbour is ahead in the same queue, or stands in the crowd at the NPC's destination. An NPC that is
// overdue goes on waiting only behind one that is itself trying to get on.
static bool decision_queues_behind(const Decision* decision, const Neighbour* other, Vec2 way) {
    const Intent* intent = pass_intent(decision->pass, other);
    const Vec2 offset = decision_offset(decision, other);
    const Vec2 push = {intent->push_x, intent->push_z};
    const bool is_ahead = other->presence == PRESENCE_YIELDS && !intent->gives_way &&
                          decision_is_within(decision, other, 2) && vec2_dot(offset, way) > 0.7 * vec2_length(offset) &&
                          vec2_dot(push, way) > 0.7 * vec2_length(push);
    return decision_is_overdue(decision) ? is_ahead && intent->strives
                                         : is_ahead || wend__shares_destination(decision, other);
}

// Adds a slot of `before` to those that are kept of it, in the same order.
static Passing passing_keep(Passing kept, uint32_t slot, Passing before) {
    return before.newest == slot + 1 || passing_is_empty(kept) ? (Passing){slot + 1, kept.newest}
                                                               : (Passing){kept.newest, slot + 1};
}

static Front decision_front(const Decision* decision, Vec2 way, double touch_share) {
    Front front = {0};
    bool is_head_on = false;
    // Beside a wall, even a neighbour at its side may hold the NPC. So may one a little behind, if the wall turns it
    // back.
    const double widest = decision->agent->avoid.strain_seconds > LAST_RESORT_SECONDS ? -0.5 : -0.1;
    const double least_cosine = decision_is_overdue(decision) ? widest : 0.3;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        const Intent* intent = pass_intent(decision->pass, other);
        const Vec2 offset = decision_offset(decision, other);
        const bool ahead = vec2_dot(offset, way) > least_cosine * vec2_length(offset);
        const Vec2 push = {intent->push_x, intent->push_z};
        front.is_queue |= decision_queues_behind(decision, other, way);
        if (passing_has(decision->agent->avoid.passing, other->slot)) {
            if (decision_is_within(decision, other, ahead ? 3 : 1)) {
                front.passing = passing_keep(front.passing, other->slot, decision->agent->avoid.passing);
            }
        } else if (ahead && other->presence == PRESENCE_YIELDS &&
                   !neighbour_is_fixed(other, decision->self->priority)) {
            front.is_giving_way |= intent->gives_way && decision_is_within(decision, other, 3);
            if (front.touched == NULL && decision_is_within(decision, other, touch_share) &&
                !decision_ignores(decision, other)) {
                front.touched = other;
                front.opposes = intent->gives_way;
                is_head_on = !other->stands && vec2_dot(push, way) < 0 && !decision_goes_with(decision, other);
            }
        }
    }
    // Waiting behind a crowd would never end if what holds the NPC up is bound for somewhere else.
    front.is_queue &= !is_head_on || decision->agent->avoid.strain_seconds < OPEN_INSIST_SECONDS;
    front.is_queue &= rank_class(decision->rank) != RANK_HAS_TURN;
    return front;
}

// Whether the walls on either side of the NPC leave two bodies little or no room to pass.
static bool decision_is_in_narrow_way(Decision* decision, Vec2 way) {
    const double width = NARROW_RADII * decision->self->radius;
    return vec2_distance(decision_probe(decision, vec2_scale(vec2_left(way), 2 * width)),
                         decision_probe(decision, vec2_scale(vec2_left(way), -2 * width))) < width;
}

void wend__press_on(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    const bool is_jammed = avoid->jam_seconds > INSIST_SECONDS;
    const bool is_overdue = decision_is_overdue(decision);
    const bool is_stalled = is_overdue || avoid->strain_seconds > OPEN_INSIST_SECONDS;
    if (!is_jammed && !is_stalled && !avoid->insists && passing_is_empty(avoid->passing)) {
        return;
    }
    const Vec2 way = vec2_unit(decision->preference.velocity);
    const Front front = decision_front(decision, way, TOUCH_SHARE);
    // In the open a jam sorts itself out, and an NPC that went on insisting would plough through the crowd.
    if (avoid->inherited == 0) {
        avoid->insists =
            !front.is_queue && !decision->is_patient && avoid->clear_seconds == 0 &&
            (avoid->crowded || front.touched != NULL || front.is_giving_way) &&
            (is_stalled || (is_jammed && front.touched != NULL && decision_goes_with(decision, front.touched)) ||
             ((is_jammed || (avoid->insists && front.is_giving_way)) && decision_is_in_narrow_way(decision, way)));
    }
    avoid->passing = front.passing;
    if (front.touched == NULL || (avoid->strain_seconds < STALL_SECONDS && !is_overdue)) {
        avoid->deadlock_seconds = max_f(avoid->deadlock_seconds - (float)decision->pass->seconds, 0);
        return;
    }
    const bool is_last_resort =
        (is_overdue || avoid->strain_seconds > LAST_RESORT_SECONDS) && !front.is_queue &&
        (rank_class(decision->rank) == RANK_HAS_TURN ||
         !decision_has_same_place(decision, front.touched, pass_intent(decision->pass, front.touched)));
    const bool cannot_yield = front.opposes && avoid->inherited == 0 && !front.is_queue &&
                              rank_is_inherited(pass_intent(decision->pass, front.touched)->rank);
    if (cannot_yield || is_last_resort || pass_intent(decision->pass, front.touched)->rooted) {
        avoid->deadlock_seconds += (float)decision->pass->seconds;
    }
    // With two in hand it waits, or three in front would each be reported again in every step.
    if (avoid->deadlock_seconds > DEADLOCK_SECONDS || (is_last_resort && avoid->passing.older == 0)) {
        wend__squeeze_past(decision, front.touched);
    }
}

void wend__press_home(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    const Vec2 home = vec2_sub(vec2_xz(vec_from(avoid->post)), neighbour_xz(decision->self));
    const double radius = decision->self->radius;
    avoid->insists = false;
    if (!avoid->posted || decision->agent->mode == MODE_NO_PATH ||
        (passing_is_empty(avoid->passing) &&
         (avoid->strain_seconds < DEADLOCK_SECONDS || !avoid->queues || vec2_length(home) < 4 * radius))) {
        avoid->passing = (Passing){0};
        return;
    }
    const Vec2 way = vec2_unit(home);
    const Front front = decision_front(decision, way, 2 * CROWDED_SHARE);
    avoid->passing = front.passing;
    if (passing_is_empty(avoid->passing) && front.touched != NULL && front.touched->stands && !front.is_queue &&
        decision_is_in_narrow_way(decision, way)) {
        wend__squeeze_past(decision, front.touched);
    }
    avoid->strain_seconds = passing_is_empty(avoid->passing) ? avoid->strain_seconds : 0;
}
