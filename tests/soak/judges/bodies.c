// An NPC that avoids passes through another only after SQUEEZED, and reports that only of an NPC that is in its way.
#include "soak/judges/judges.h"

// In seconds: the longest step in which NPCs avoid.
#define LONGEST_STEP 0.25

// A call may have put the entity anywhere, or changed what it avoids.
static void note_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)game;
    (void)op;
    const bool moved = distance(actor->before.position, actor->now.position) > 0;
    actor->kept_apart = moved || effects & FOR_ONE ? 0 : actor->kept_apart;
}

// Whether an NPC has spent the whole step on the ground, free to steer. A chaser may be told to touch its target.
static bool steers_round(const Actor* actor, const Actor* other) {
    const wend_activity activity = actor->now.activity;
    const bool brakes = actor->now.gait.id != 0 && !actor->now.avoiding && !actor->is_fast;
    return actor->entity.id != 0 && moving_flags(&actor->now) == (WEND_WAYPOINTS | WEND_NOCLIP | WEND_AVOID) &&
           !is_seated(actor) && !brakes && actor->now.grounded && actor->before.grounded &&
           activity == actor->before.activity && activity != WEND_ACTIVITY_PUSHED &&
           activity != WEND_ACTIVITY_CROSSING && actor->now.target.id != other->entity.id &&
           !(actor->heard & (WEND_EVENT_LINK_LEFT | WEND_EVENT_DISPLACED));
}

static void judge_step(Game* game, Actor* actor, double seconds) {
    for (const Actor* other = game->actors + 1; other < game->actors + ENTITIES; other++) {
        const uint32_t bit = 1U << other->slot;
        const double reach = actor->now.body.radius + other->now.body.radius;
        const double apart = distance(actor->now.position, other->now.position);
        // Whoever has reported a squeeze may go on with it until the two are well apart.
        actor->squeezes &= apart > 3 * reach ? ~bit : ~0U;
        if (other == actor || seconds > LONGEST_STEP || game->cast.limits_avoidance || is_by_platform(game, actor) ||
            !cast_sees(&game->cast, actor->now.position) || !cast_sees(&game->cast, other->now.position) ||
            !steers_round(actor, other) || !steers_round(other, actor) || actor->squeezes & bit ||
            other->squeezes & 1U << actor->slot) {
            actor->kept_apart &= ~bit;
        } else if (apart >= reach) {
            actor->kept_apart |= bit;
        } else if (apart < reach / 4 && actor->kept_apart & bit && other->kept_apart & 1U << actor->slot) {
            convict(game, actor, "through-body", "is %.3f m from entity %u, and neither has reported it", apart,
                    other->slot);
        }
    }
}

void bodies_hear_squeeze(Game* game, Actor* actor, const wend_event* event) {
    const Actor* other = actor_of(game, event->other);
    if (other == NULL || other == actor || !is_npc(&other->now) ||
        !(actor->now.flags & other->now.flags & WEND_AVOID)) {
        convict(game, actor, "squeezed-nobody", "names no other NPC that avoids");
    } else if (other->now.priority > actor->now.priority && other->now.activity == WEND_ACTIVITY_FINISHED) {
        convict(game, actor, "squeezed-priority", "passes through entity %u, which stands and outranks it",
                other->slot);
    } else {
        actor->squeezes |= 1U << other->slot;
    }
}

const Judge body_judge = {note_op, judge_step};
