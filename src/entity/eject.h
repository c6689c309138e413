// Putting an agent out of the way of shapes that have come where it stands.
#ifndef WEND_ENTITY_EJECT_H
#define WEND_ENTITY_EJECT_H

#include "entity/mode.h"

// Whether a body touches any of some shapes, or has one under its feet and above them.
bool wend__body_is_in_way(const BodyMetrics* metrics, Vec feet, Shapes shapes);

// Whether shapes matter to an agent with some flags. Noclip that nothing has proven goes through whatever comes.
bool wend__agent_is_solid(const wend_world* world, const Agent* agent, wend_flags flags);

// Moves an agent that is in their way to the nearest free place that it can walk to, in the world's level. Where there
// is none it is trapped. False if it was not in their way.
bool wend__agent_eject(const wend_world* world, Agent* agent, Shapes shapes);

#endif
