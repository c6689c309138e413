// Clear and grounded, by the audit.
#include "soak/judges/judges.h"
#include "support/stance.h"

static void note_change(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)game;
    (void)op;
    actor->needs_audit |= effects != 0;
}

// The audit is most of the cost of a step. Legs, which other tests audit whole, are sampled more thinly.
static bool is_due(const Actor* actor) {
    const double moved = distance(actor->now.position, actor->audited);
    const bool has_stopped = moved > 0 && distance(actor->now.position, actor->before.position) == 0;
    return actor->needs_audit || actor->heard != 0 || actor->now.activity != actor->before.activity || has_stopped ||
           moved > (actor->is_fast ? 0.6 : 0.1);
}

// Whether a shape lies over the feet, though it may be too low to touch the capsule.
static bool feet_are_buried(Stance stance) {
    const wend_vec3 top = plus(stance.feet, xyz(0, stance.body.step + stance.body.radius, 0));
    return wend_level_cast_ray(stance.level, top, plus(stance.feet, xyz(0, STANCE_MARGIN, 0)), NULL);
}

static void judge_place(Game* game, Actor* actor, double seconds) {
    (void)seconds;
    const wend_entity_state* now = &actor->now;
    if (actor->is_fast && now->link.id == 0 && !now->grounded) {
        convict(game, actor, "off-ground", "is on the fast path");
    }
    if (!is_due(actor) || is_ghost(now) || has_fallen(game, actor) || !cast_sees(&game->cast, now->position) ||
        now->activity == WEND_ACTIVITY_SEATED) {
        actor->trapped |= (actor->heard & WEND_EVENT_TRAPPED) != 0;
        return;
    }
    const Stance stance = {wend_world_get_level(game->cast.world), now->body, now->position};
    const StanceFaults faults = stance_audit(stance);
    game->tally->audits++;
    actor->audited = now->position;
    actor->needs_audit = false;
    // A platform traps an entity just before it overlaps it.
    const bool is_caught = is_by_platform(game, actor) && now->activity == WEND_ACTIVITY_BLOCKED && !now->grounded;
    actor->trapped = (actor->trapped || actor->heard & WEND_EVENT_TRAPPED) &&
                     (faults.overlap.amount > 0 || feet_are_buried(stance) || is_caught);
    if (actor->trapped) {
        return;
    }
    if (faults.overlap.amount > 0) {
        convict(game, actor, wend_fault_kind_name(WEND_FAULT_OVERLAP), "by %.3f, at shape %u", faults.overlap.amount,
                faults.overlap.id);
    }
    // A proven leg never leads through a crease.
    if (now->grounded && now->link.id == 0 && !faults.grounded && (actor->is_fast || !stance_is_held(stance))) {
        convict(game, actor, wend_fault_kind_name(faults.ground.kind), "by %.3f, at shape %u", faults.ground.amount,
                faults.ground.id);
    }
}

const Judge place_judge = {note_change, judge_place};
