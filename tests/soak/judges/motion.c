// An entity moves no further than its speed allows, and through nothing. Between steps only a shape moves it.
#include "soak/judges/judges.h"

#include <float.h>

// Metres that rounding may move an entity; and that one is moved when it is put back on its leg after avoiding.
#define SLACK 0.002
#define REJOIN_SLACK 0.007

enum {
    MOST_REMOVED = 64 // ids that are told apart
};

// Far from the origin, floats are coarser.
static double rounding(wend_vec3 point) {
    return 3 * FLT_EPSILON * fmaxf(fabsf(point.x), fabsf(point.z));
}

static bool passes_through(const wend_level* level, const Actor* actor) {
    const wend_vec3 chest = xyz(0, actor->now.body.step + actor->now.body.radius, 0);
    return wend_level_cast_ray(level, plus(actor->before.position, chest), plus(actor->now.position, chest), NULL);
}

// Whether the level's shapes with an id are gone, or were until the latest operation.
static bool was_removed(const Cast* cast, uint32_t id) {
    uint32_t ids[MOST_REMOVED];
    const uint32_t count = wend_world_list_removed_shapes(cast->world, ids, MOST_REMOVED);
    bool found = cast->rebuilt == id + 1 || count > MOST_REMOVED;
    for (uint32_t i = 0; i < count && !found; i++) {
        found = ids[i] == id;
    }
    return found;
}

// An entity leaves shapes that come back round it as it leaves a new obstacle: through their faces.
static bool line_meets_old_wall(const Cast* cast, wend_vec3 from, wend_vec3 to) {
    const double metres = distance(from, to);
    wend_hit hit;
    for (double done = 0;
         done < metres && wend_level_cast_ray(cast->site->level, lerp(from, to, done / metres), to, &hit);) {
        if (!was_removed(cast, hit.id)) {
            return true;
        }
        done += (metres - done) * hit.fraction + 0.01;
    }
    return false;
}

// On its way out an entity slides along walls, and so may bend round the end of one by up to its own width.
static bool passes_through_old_wall(const Cast* cast, const Actor* actor) {
    const wend_vec3 chest = xyz(0, actor->now.body.step + actor->now.body.radius, 0);
    const wend_vec3 from = plus(actor->before.position, chest);
    const wend_vec3 to = plus(actor->now.position, chest);
    const double share = 2 * actor->now.body.radius / distance(from, to);
    bool is_walled = true;
    for (int side = -1; side <= 1 && is_walled; side++) {
        const wend_vec3 aside = xyz(side * share * (from.z - to.z), 0, side * share * (to.x - from.x));
        const wend_vec3 bend = plus(lerp(from, to, 0.5), aside);
        is_walled = line_meets_old_wall(cast, from, bend) || line_meets_old_wall(cast, bend, to);
    }
    return is_walled;
}

static void judge_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    actor->shove += effects & SHOVES ? length(op->velocity) : 0;
    const double moved = distance(actor->before.position, actor->now.position);
    if (moved <= (actor->before.avoiding ? REJOIN_SLACK : SLACK) + rounding(actor->now.position) || effects & PLACES ||
        is_seated(actor)) {
        return;
    }
    if (!(effects & DISPLACES)) {
        convict(game, actor, "moved-by-call", "was moved %.3f m by %s", moved, op->kind->name);
    } else if (fabsf(actor->now.position.y - actor->before.position.y) < actor->now.body.step &&
               passes_through_old_wall(&game->cast, actor)) {
        convict(game, actor, "displaced-through-wall", "was moved %.3f m", moved);
    }
}

// An NPC with a gait takes time to slow down.
static double top_speed(const wend_entity_state* state) {
    return fmax(state->speed * (state->target.id != 0 ? 1.5 : 1), state->gait.id != 0 ? length(state->velocity) : 0);
}

static void judge_step(Game* game, Actor* actor, double seconds) {
    const wend_entity_state* before = &actor->before;
    const wend_entity_state* now = &actor->now;
    if (!(fabs(length(now->facing) - 1) < 1e-3) || !isfinite(length(now->position) + length(now->velocity))) {
        convict(game, actor, "not-a-number", "has a facing of length %g", length(now->facing));
    }
    const double speed = fmax(top_speed(before), top_speed(now)) + actor->shove;
    actor->shove = now->activity == WEND_ACTIVITY_PUSHED || !is_npc(now) ? actor->shove : 0;
    const bool crosses = before->link.id != 0 || now->link.id != 0 || actor->heard & WEND_EVENT_LINK_LEFT;
    if (crosses || is_by_platform(game, actor) || actor->trapped || actor->heard & WEND_EVENT_DISPLACED ||
        is_ghost(now) || is_seated(actor)) {
        return;
    }
    const double moved = distance_in_plan(before->position, now->position);
    const double reach = is_npc(now) ? speed * seconds + (before->avoiding ? REJOIN_SLACK : SLACK) : moved;
    // By its weight a body slides down a steep face, and gains a little down a crease.
    const double drop = fmax((double)before->position.y - now->position.y, 0);
    const bool slides = !(before->grounded && now->grounded) && drop > 0;
    if (!slides && moved > reach + rounding(now->position) + (actor->is_fast || before->avoiding ? 0 : drop / 2)) {
        convict(game, actor, "too-fast", "moved %.3f m in %g s", moved, seconds);
    }
    // In a longer step it may have gone round the end of a wall, or fallen and landed.
    const double rise = (double)now->position.y - before->position.y;
    if (reach > 2 * now->body.radius || seconds > 0.1 || (moved == 0 && rise == 0)) {
        return;
    }
    if (passes_through(wend_world_get_level(game->cast.world), actor)) {
        convict(game, actor, "through-wall", "moved %.3f m", moved);
    }
    // On steps as steep as a ladder, a player takes one in each half radius.
    const double steps = is_npc(now) ? 1 : fmax(ceil(2 * moved / now->body.radius), 1);
    if (before->grounded && now->grounded &&
        fabs(rise) > steps * now->body.step + 2 * now->body.ground_tolerance + reach) {
        convict(game, actor, "changed-height", "rose %.3f m in %g s", rise, seconds);
    }
}

const Judge motion_judge = {judge_op, judge_step};
