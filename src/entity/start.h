// Where on its route or schedule a new entity starts.
#ifndef WEND_ENTITY_START_H
#define WEND_ENTITY_START_H

#include "world/state.h"

// Puts an agent's progress on a track set, and fills in the shift of its routine. Returns where its feet then belong.
Vec wend__agent_start(wend_world* world, const wend_entity_def* def, uint32_t root, Agent* agent, Routine* routine);

#endif
