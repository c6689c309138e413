// What a step does to the outings.
#include "outing/outing.h"

#include "entity/eject.h"
#include "world/members.h"

// Puts an NPC that has got up back on its feet, where an obstacle may have come meanwhile.
static bool outing_stand_up(wend_world* world, Outing* outing) {
    const uint32_t slot = outing->slot;
    if (!wend__world_reserve_stores(world, 1)) {
        return false;
    }
    Agent agent = wend__agent_load(world, slot);
    const wend_flags flags = world->entities.items[slot].flags;
    const Mover mover = {.feet = vec_from(outing->floor), .footing = FOOTING_GROUND};
    if (outing->kind == OUTING_NONE) {
        wend__entity_end_outing(world, slot);
    }
    agent.velocity = (wend_vec3){0};
    const bool ejected = wend__agent_put(world, &agent, flags, mover);
    // The ground may have gone too.
    agent.mover.footing = navgrid_has_changed(world_navgrid(world, 0)) && !agent.interrupts.trapped
                              ? FOOTING_UNKNOWN
                              : agent.mover.footing;
    RESERVED(wend__agent_store(world, &agent, flags));
    if (ejected) {
        wend__agent_report_ejection(world, &agent, (wend_door){0}, (wend_obstacle){0});
    }
    return true;
}

// Closes the gaps of the outings that have ended, and keeps the order of the rest.
static void outings_compact(wend_world* world) {
    Seating* seating = &world->seating;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seating->outings.count; i++) {
        const uint32_t slot = seating->outings.items[i].slot;
        if (slot != NO_INDEX && kept++ != i) {
            seating->outings.items[kept - 1] = seating->outings.items[i];
            entity_manner(world, slot)->outing = kept;
        }
    }
    seating->outings.count = kept;
}

bool wend__outings_stand_up(wend_world* world) {
    bool ok = true;
    for (uint32_t i = 0; i < world->seating.outings.count && ok; i++) {
        Outing* outing = &world->seating.outings.items[i];
        if (outing->slot != NO_INDEX && !outing_is_seated(outing) &&
            entity_group(world, outing->slot) == GROUP_WALKERS &&
            entity_agent(world, outing->slot)->mode == MODE_SEATED) {
            ok = outing_stand_up(world, outing);
        }
    }
    return ok;
}

// The step in which an NPC is seen to be displaced or trapped must report it, though its events have been collected.
static bool outings_stand_up_in_step(wend_world* world) {
    const uint32_t pending = world->pending_events.count;
    const bool ok = wend__outings_stand_up(world);
    wend__events_collect_late(world, pending);
    return ok;
}

bool wend__outings_update(wend_world* world, bool at_once) {
    bool ok = at_once ? wend__outings_stand_up(world) : outings_stand_up_in_step(world);
    for (uint32_t i = 0; i < world->seating.outings.count && ok; i++) {
        Outing* outing = &world->seating.outings.items[i];
        ok =
            outing->slot == NO_INDEX || outing->kind != OUTING_INVESTIGATE || wend__investigation_update(world, outing);
    }
    ok = ok && (world->seating.groups.count == 0 || wend__seats_update(world, at_once));
    outings_compact(world);
    return ok;
}
