// Clear and grounded, by the audit.
#include "soak/judges/judges.h"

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

static void judge_place(Game* game, Actor* actor, double seconds) {
    (void)seconds;
    const wend_entity_state* now = &actor->now;
    if (actor->is_fast && now->link.id == 0 && !now->grounded) {
        convict(game, actor, "off-ground", "is on the fast path");
    }
    if (!is_due(actor) || is_ghost(now) || has_fallen(game, actor)) {
        actor->trapped |= (actor->heard & WEND_EVENT_TRAPPED) != 0;
        return;
    }
    wend_fault faults[2];
    uint32_t count = 0;
    assert_ok(wend_audit_polyline(wend_world_get_level(game->cast.world), &now->body, &now->position, 1, faults,
                                  COUNT_OF(faults), &count, &last_error));
    game->tally->audits++;
    actor->audited = now->position;
    actor->needs_audit = false;
    bool overlaps = false;
    for (uint32_t i = 0; i < count; i++) {
        overlaps |= faults[i].kind == WEND_FAULT_OVERLAP;
    }
    actor->trapped = overlaps && (actor->trapped || actor->heard & WEND_EVENT_TRAPPED);
    for (uint32_t i = 0; i < count && !actor->trapped; i++) {
        if (faults[i].kind == WEND_FAULT_OVERLAP || (now->grounded && now->link.id == 0)) {
            convict(game, actor, wend_fault_kind_name(faults[i].kind), "by %.3f, at shape %u", faults[i].amount,
                    faults[i].id);
        }
    }
}

const Judge place_judge = {note_change, judge_place};
