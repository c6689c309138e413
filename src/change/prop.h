// What doors and obstacles have in common.
#ifndef WEND_CHANGE_PROP_H
#define WEND_CHANGE_PROP_H

#include "change/change.h"

// Adds a door or an obstacle. `prop` has all but its shapes and its name. The world must not be null.
wend_status wend__prop_create(wend_world* world, Prop prop, const wend_shapes* shapes, const char* name,
                              uint64_t* handle, wend_error* error);

wend_status wend__prop_destroy(wend_world* world, uint64_t handle, PropKind kind, wend_error* error);

// Finds a prop's slot, or says why there is none.
wend_status wend__prop_find(const wend_world* world, uint64_t handle, PropKind kind, uint32_t* slot, wend_error* error);

// A change to the prop in a slot, which has yet to say what arrives and leaves.
Change wend__prop_change(const wend_world* world, uint32_t slot);

// The handle of the first door or obstacle from `*slot` on, or 0. Unless `name` is null, the prop must have that name.
// Moves `*slot` past the prop.
uint64_t wend__prop_next(const wend_world* world, PropKind kind, const char* name, uint32_t* slot);

#endif
