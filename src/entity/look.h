// Looks. An entity that looks at something shows a gaze in place of its facing, which goes on as it would have.
#ifndef WEND_ENTITY_LOOK_H
#define WEND_ENTITY_LOOK_H

#include "move/cursor.h"

// The heading that an entity shows.
uint16_t wend__entity_heading(const wend_world* world, uint32_t slot);

// The same as a unit vector.
wend_vec3 wend__entity_facing(const wend_world* world, uint32_t slot);

// Ends an entity's look, if it has one. Its facing then turns back from its gaze.
void wend__entity_end_look(wend_world* world, uint32_t slot);

// Turns each gaze to where its target now is.
void wend__looks_update(wend_world* world);

#endif
