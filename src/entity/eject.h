// Keeping agents out of shapes: putting feet down anywhere, and moving them from where a shape has appeared.
#ifndef WEND_ENTITY_EJECT_H
#define WEND_ENTITY_EJECT_H

#include "entity/mode.h"

// Whether a body touches any of some shapes, or one of them buries its feet.
bool wend__body_is_in_way(const BodyMetrics* metrics, Vec feet, Shapes shapes);

// Whether shapes matter to an agent with some flags. An entity with NOCLIP that moves by its velocity, or along a plain
// polyline, passes through them. So does an NPC on a seat.
bool wend__agent_is_solid(const wend_world* world, const Agent* agent, wend_flags flags);

// Moves an agent that overlaps some shapes to the nearest free place that it can walk to in the world's level. If there
// is no such place, the agent is trapped. False if it did not overlap them.
bool wend__agent_eject(const wend_world* world, Agent* agent, Shapes shapes);

// The one way to put an agent's feet somewhere, for a creation, a teleport, a skip, a restore and a change of flags or
// body. A solid agent that would be in the level, a door or an obstacle goes to the nearest free place instead, or is
// trapped. True if that happened, which the caller reports once it has stored the agent.
bool wend__agent_put(const wend_world* world, Agent* agent, wend_flags flags, Mover mover);

// Puts an agent down anew if a route or a pursuit has given it another body than `before`, which may not fit where it
// stands, or along the link that it is on. Returns as wend__agent_put does.
bool wend__agent_refit(const wend_world* world, Agent* agent, const BodyMetrics* before);

// Raises WEND_EVENT_DISPLACED or WEND_EVENT_TRAPPED for a stored agent. Room must have been made.
void wend__agent_report_ejection(wend_world* world, const Agent* agent, wend_door door, wend_obstacle obstacle);

// Puts down anew an agent that is inside a shape and not known to be trapped. Room must have been made.
void wend__agent_free(wend_world* world, uint32_t slot);

// The same for every agent. False if memory ran out.
bool wend__world_free_agents(wend_world* world);

#endif
