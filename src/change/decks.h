// What platforms do at the end of a step: new riders get their places, and the decks move with whoever stands on them.
// Until then the decks are where the step found them, and that is what the entities collide with.
#ifndef WEND_CHANGE_DECKS_H
#define WEND_CHANGE_DECKS_H

#include "move/agents.h"

// Makes room for wend__decks_move. False if memory ran out.
bool wend__decks_reserve(wend_world* world);

// The interval ends at the world's time. If memory runs out, an entity is left where it is until the next step.
void wend__decks_move(wend_world* world, Interval interval);

// Moves the entities out of a deck that has just appeared. They are the world's `members`, and room must have been
// made.
void wend__deck_appear(wend_world* world, uint32_t platform);

// Gives each NPC that has boarded a platform in this step a place on it. The world's `found` must have room for every
// agent and every watched entity.
void wend__riders_take_places(wend_world* world);

// Whether an entity is on a ride whose rest, at the entity's own place, touches some shapes.
bool wend__rider_will_meet(const wend_world* world, uint32_t slot, Shapes shapes);

#endif
