// Updating the outings; state/outing.h says what they are. The functions that return bool are false if memory ran out,
// and the next update then does the rest.
#ifndef WEND_OUTING_OUTING_H
#define WEND_OUTING_OUTING_H

#include "entity/send.h"
#include "move/agents.h"

// The most events that one change to an outing raises.
enum {
    OUTING_EVENTS = 4
};

// Begins, moves on and ends outings, after the entities have moved. With `at_once`, as after a skip, an NPC that is at
// its seats is put where it would walk to.
bool wend__outings_update(wend_world* world, bool at_once);

// Puts each NPC that has got up from its seat back on its feet.
bool wend__outings_stand_up(wend_world* world);

// Puts each NPC whose stay at its seats ends before a time back onto its route, so that the clock can take it on.
bool wend__seats_prepare_skip(wend_world* world, wend_ticks time);

// Finds the walkable place from which an NPC gets onto a seat, in a merged part or, with NO_INDEX, in any.
bool wend__seat_find_floor(const wend_navgrid* grid, const Seat* seat, uint32_t part, wend_vec3* floor);

// Gives an entity an outing without a goal, in place of any that it has. Null if memory ran out.
Outing* wend__outing_begin(wend_world* world, uint32_t slot, OutingKind kind);

// Notices that an NPC has come to its goal. True only the first time.
bool wend__outing_arrives(const wend_world* world, Outing* outing);

// The parts of wend__outings_update.
bool wend__investigation_update(wend_world* world, Outing* outing);
bool wend__seats_update(wend_world* world, bool at_once);

static inline bool outing_join_has_ended(const wend_world* world, const Outing* outing) {
    const Progress* progress = entity_progress(world, outing->slot);
    return world_track(world, progress->track)->kind == TRACK_JOIN && progress_leg(world, progress)->kind == LEG_END;
}

#endif
