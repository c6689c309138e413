// Which agents a step would leave exactly as they are.
#include "move/agents.h"
#include "world/watch.h"

// A step turns a negative zero into a positive one, which a snapshot can tell apart.
static bool vec3_is_plain_zero(wend_vec3 value) {
    uint32_t bits[3];
    memcpy(bits, &value, sizeof bits);
    return (bits[0] | bits[1] | bits[2]) == 0;
}

static Sleep walker_sleep(const wend_world* world, const Agent* agent) {
    if (agent->mode == MODE_SEATED) {
        const Outing* outing = entity_outing(world, agent->progress.slot);
        return outing_sits(outing) && outing->sat == 1 ? SLEEP_IDLE : SLEEP_AWAKE;
    }
    if (entity_pursuit(world, agent->progress.slot) != NULL || agent_only_eases(world, agent)) {
        return SLEEP_AWAKE;
    }
    if (agent->mode == MODE_AWAITING_PATH || (agent->mode == MODE_ON_LEGS && agent->interrupts.paused)) {
        return SLEEP_IDLE;
    }
    if ((world->level != NULL && agent->mover.footing != FOOTING_GROUND) || agent->stuck_ticks >= BLOCKED_TICKS) {
        return SLEEP_AWAKE;
    }
    if (agent->mode == MODE_AWAITING_REPAIR || (agent->mode == MODE_NO_PATH && agent->blockage.reported)) {
        return SLEEP_BLOCKED;
    }
    const bool is_unnoticed = world_watches(world) && progress_is_watched(world, &agent->progress) &&
                              !world->entity_links.items[agent->progress.slot].watched;
    if (agent->mode != MODE_ON_LEGS || is_unnoticed) {
        return SLEEP_AWAKE;
    }
    const Leg* leg = agent->progress.track != NO_INDEX ? progress_leg(world, &agent->progress) : NULL;
    const bool rests = leg == NULL || (leg->kind == LEG_END && !leg_is_invalid(leg) && !agent->blockage.reported);
    return rests ? SLEEP_IDLE : SLEEP_AWAKE;
}

// Avoidance changes agents in place, so none that avoids ever sleeps.
Sleep wend__agent_sleep(const wend_world* world, const Agent* agent, Group group) {
    if (!vec3_is_plain_zero(agent->velocity) || !vec3_is_plain_zero(agent->wanted) || agent->avoid.posted ||
        agent->smoothing != 0 || agent->touching != 0 || entity_has_flag(world, agent->progress.slot, WEND_AVOID) ||
        agent_is_near_deck(world, agent)) {
        return SLEEP_AWAKE;
    }
    if (group == GROUP_WALKERS) {
        return walker_sleep(world, agent);
    }
    const bool falls = group == GROUP_SLIDERS && world->level != NULL && agent->mover.footing != FOOTING_GROUND;
    return falls ? SLEEP_AWAKE : SLEEP_IDLE;
}
