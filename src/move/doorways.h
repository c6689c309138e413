// The doors that NPCs hold open. Such a door stays shut for searches, so opening it mends no route. It only stops being
// solid, from when an NPC halts before it until nobody is in it.
#ifndef WEND_MOVE_DOORWAYS_H
#define WEND_MOVE_DOORWAYS_H

#include "move/agents.h"

// The most time that a door takes to open.
#define MAX_OPEN_SECONDS 60
#define LONGEST_SWING (MAX_OPEN_SECONDS * WEND_TICKS_PER_SECOND)

// Opens the doors that an entity's present leg holds, if they are not open. `output` may be null. A door that it opens
// began to swing at `since`.
void wend__entity_hold_doors(wend_world* world, uint32_t slot, wend_ticks since, TaskOutput* output);

// Opens the doors that an NPC off the fast path is at and may open, whatever its legs say. `output` may be null.
void wend__agent_open_doors(wend_world* world, Agent* agent, wend_ticks since, TaskOutput* output);

// Opens and shuts the doors, after the entities have moved. It reports at most two events for each door.
void wend__doors_update(wend_world* world, Interval interval, TaskOutput* output);

// How far open a door is, from 0 to 1.
double wend__door_swing(const Prop* door, wend_ticks time);

#endif
