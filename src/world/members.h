// The lists that let a change find the entities that it concerns without visiting the rest. The index of tracks by
// place leads to track sets, and each track set lists its members: the entities that are on it. A world gets these
// lists, and its column of EntityLinks, when it first needs them, so a plain crowd does not pay. Functions that return
// bool are false if memory ran out.
#ifndef WEND_WORLD_MEMBERS_H
#define WEND_WORLD_MEMBERS_H

#include "world/state.h"

// Functions that return bool are false if memory ran out.

// Allocates the entity links and the traits, all zero. Reading a snapshot does this early, and fills the lists later.
bool wend__members_reserve(wend_world* world);

// Puts every track into the index, and every entity into the list of its track set.
void wend__members_link(wend_world* world);

// Allocates and fills the lists, unless the world has them.
bool wend__world_need_entity_links(wend_world* world);

// These add an entity to the members of a track's set, or remove it. They do nothing in a world without entity links,
// or for NO_INDEX.
void wend__members_join(wend_world* world, uint32_t slot, uint32_t track);
void wend__members_leave(wend_world* world, uint32_t slot, uint32_t track);

// Adds an entity to the world's avoiders, or removes it. Room must have been made.
void wend__members_set_avoider(wend_world* world, uint32_t slot, bool avoids);

// Takes an entity's pursuit away, if it has one.
void wend__members_end_pursuit(wend_world* world, uint32_t slot);

// Ends an entity's outing, if it has one. A seated NPC keeps it until it has got up. The entity must then be stored
// anew.
void wend__entity_end_outing(wend_world* world, uint32_t slot);

// Appends the slots of a track set's members to the world's `members`.
bool wend__members_list(wend_world* world, uint32_t root);

#endif
