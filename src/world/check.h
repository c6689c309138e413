// Checks of what callers give an entity, shared by its creation and its setters.
#ifndef WEND_WORLD_CHECK_H
#define WEND_WORLD_CHECK_H

#include "world/state.h"

wend_status wend_check_flags(wend_flags flags, wend_error* error);
wend_status wend_check_events(wend_event_kinds events, wend_error* error);
wend_status wend_check_speed(float speed, wend_error* error);
wend_status wend_check_velocity(wend_vec3 velocity, wend_error* error);
wend_status wend_check_animation(const wend_world* world, wend_animation animation, float offset, wend_error* error);

// Also finds the route's track: NO_INDEX for a null route.
wend_status wend_check_route_stop(const wend_world* world, wend_route route, uint32_t stop, uint32_t* track,
                                  wend_error* error);

#endif
