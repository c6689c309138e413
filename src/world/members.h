// What lets a change find the entities that it concerns without a look at the rest: an index of tracks by place, and a
// list of each family's members. A world gets them when it first needs them, so a plain crowd does not pay.
#ifndef WEND_WORLD_MEMBERS_H
#define WEND_WORLD_MEMBERS_H

#include "world/state.h"

// Functions that return bool are false if memory ran out.

// Gives the world its column of ties, all zero. It is for a snapshot, which links them later.
bool wend__members_reserve(wend_world* world);
void wend__members_link(wend_world* world);

// Both of those, unless it has them.
bool wend__world_need_entity_links(wend_world* world);

// These do nothing in a world without ties, or for NO_INDEX.
void wend__members_join(wend_world* world, uint32_t slot, uint32_t track);
void wend__members_leave(wend_world* world, uint32_t slot, uint32_t track);

// Keeps an entity among the avoiders, or not. Room must have been made.
void wend__members_set_avoider(wend_world* world, uint32_t slot, bool avoids);

// Takes an entity's pursuit away, if it has one.
void wend__members_end_pursuit(wend_world* world, uint32_t slot);

// Appends the slots of a family's members to the world's `members`.
bool wend__members_list(wend_world* world, uint32_t root);

#endif
