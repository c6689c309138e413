// Checks of what callers give an entity, shared by its creation and its setters.
#ifndef WEND_WORLD_CHECK_H
#define WEND_WORLD_CHECK_H

#include "world/state.h"

enum {
    ALL_FLAGS = WEND_SPRITE | WEND_WAYPOINTS | WEND_NOCLIP | WEND_AVOID | WEND_SOLID | WEND_ODOMETER
};

wend_status wend__check_flags(wend_flags flags, wend_error* error);
wend_status wend__check_events(wend_event_kinds events, wend_error* error);
wend_status wend__check_priority(uint32_t priority, wend_error* error);
wend_status wend__check_speed(float speed, wend_error* error);
wend_status wend__check_position(wend_vec3 position, wend_error* error);
wend_status wend__check_velocity(wend_vec3 velocity, wend_error* error);
wend_status wend__check_animation(const wend_world* world, wend_animation animation, float offset, wend_error* error);

// Checks a body, and finds or adds its entry among the world's `bodies`.
wend_status wend__world_intern_body(wend_world* world, const wend_body* body, uint16_t* index, wend_error* error);

wend_status wend__check_gait(const wend_world* world, wend_gait gait, wend_error* error);
wend_status wend__check_facing(wend_vec3 facing, wend_error* error);

// Checks the stops' animations, and gives the world what the stops need of it.
wend_status wend__world_admit_stops(wend_world* world, const wend_stop* stops, uint32_t count, wend_error* error);

// Checks a route's handle and a stop of it. Sets `*track` to the route's root, or to NO_INDEX for a null route.
wend_status wend__check_route_stop(const wend_world* world, wend_route route, uint32_t stop, uint32_t* track,
                                   wend_error* error);

#endif
