// Beginning an outing, and coming to its goal.
#include "outing/outing.h"

#include "world/members.h"

Outing* wend__outing_begin(wend_world* world, uint32_t slot, OutingKind kind) {
    Seating* seating = &world->seating;
    if (!wend__entity_need_manner(world, slot) || !ARRAY_RESERVE_MORE(&world->allocator, seating->outings, 1) ||
        !wend__world_reserve_stores(world, OUTING_EVENTS)) {
        return NULL;
    }
    wend__entity_end_outing(world, slot);
    Manner* manner = &world->manners.items[slot];
    if (manner->outing == 0) {
        seating->outings.items[seating->outings.count++] = (Outing){0};
        manner->outing = seating->outings.count;
    }
    Outing* outing = &seating->outings.items[manner->outing - 1];
    *outing = (Outing){.slot = slot,
                       .kind = kind,
                       .since = world->time,
                       .seats = outing->seats,
                       .place = outing->place,
                       .sat = outing->sat,
                       .floor = outing->floor};
    return outing;
}

bool wend__outing_arrives(const wend_world* world, Outing* outing) {
    const Progress* progress = entity_progress(world, outing->slot);
    if (outing->arrived || !outing_join_has_ended(world, outing)) {
        return false;
    }
    // An NPC that avoids may have settled at a distance, and comes nearer when it can.
    const double reach = 4 * progress_metrics(world, progress)->radius;
    outing->arrived = outing->kind != OUTING_SEAT ||
                      vec_distance(vec_from(entity_position(world, outing->slot)), vec_from(outing->goal)) <= reach;
    return outing->arrived;
}
