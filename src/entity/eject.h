// Depenetration: moving an agent out of shapes that have appeared where it stands.
#ifndef WEND_ENTITY_EJECT_H
#define WEND_ENTITY_EJECT_H

#include "entity/mode.h"

// Whether a body touches any of some shapes, or one of them buries its feet.
bool wend__body_is_in_way(const BodyMetrics* metrics, Vec feet, Shapes shapes);

// Whether shapes matter to an agent with some flags. An entity with NOCLIP that moves by its velocity, or along a plain
// polyline, passes through them.
bool wend__agent_is_solid(const wend_world* world, const Agent* agent, wend_flags flags);

// Moves an agent that overlaps some shapes to the nearest free place that it can walk to in the world's level. If there
// is no such place, the agent is trapped. False if it did not overlap them.
bool wend__agent_eject(const wend_world* world, Agent* agent, Shapes shapes);

#endif
