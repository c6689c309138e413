// What an NPC does when others hold it up. It first insists on its way, so that those of lower rank give way to it. If
// they cannot, or nothing else has helped for long, it passes through them and reports that.
#include "avoid/pass.h"
#include "base/sort.h"
#include "world/events.h"

// In seconds: after how long without headway an NPC insists even in the open, and after how long a deadlock it passes
// through the NPC that cannot give way.
#define OPEN_INSIST_SECONDS 8.0
#define DEADLOCK_SECONDS 4.0

// A way is narrow if the feet have less than this many radii from side to side.
#define NARROW_RADII 4.0

// Two bodies within this many times the sum of their radii touch.
#define TOUCH_SHARE 1.2

// Two bodies within this share of the sum of their radii pass through each other.
#define SQUEEZE_SHARE 0.8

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
    bool is_stranger = false; // the NPC that it touches comes towards it, or stands, and has another place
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
                is_stranger = other->stands ? !wend__shares_destination(decision, other)
                                            : vec2_dot(push, way) < 0 && !decision_goes_with(decision, other);
            }
        }
    }
    // Waiting behind a crowd would never end if what holds the NPC up is bound for somewhere else.
    front.is_queue &= !is_stranger || decision->agent->avoid.strain_seconds < OPEN_INSIST_SECONDS;
    front.is_queue &= rank_class(decision->rank) != RANK_HAS_TURN;
    return front;
}

// Whether the walls on either side of the NPC leave two bodies little or no room to pass.
static bool decision_is_in_narrow_way(Decision* decision, Vec2 way) {
    const double width = NARROW_RADII * decision->self->radius;
    return vec2_distance(wend__decision_probe(decision, vec2_scale(vec2_left(way), 2 * width)),
                         wend__decision_probe(decision, vec2_scale(vec2_left(way), -2 * width))) < width;
}

// Whether a pursuer is within its own radius of its place, and so has no way to insist on.
static bool decision_is_about_there(const Decision* decision) {
    if (decision->agent->mode != MODE_PURSUING) {
        return false;
    }
    const Destination destination = decision_destination(decision);
    return destination.kind == DESTINATION_STOP && destination.distance < decision->self->radius;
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
            !decision_is_about_there(decision) && (avoid->crowded || front.touched != NULL || front.is_giving_way) &&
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
