// Behaviours: what takes an NPC off its route for a time. It remembers its place, and returns by a planned path.
//
// Chasing, fleeing and following need WAYPOINTS and a navgrid, to which the NPC is held. One replaces another, and a
// new route, schedule, stop or wander ends it. Giving the same behaviour again only changes its settings, so it may be
// done every frame. A skip leaves these NPCs where they are.
#ifndef WEND_BEHAVIOUR_H
#define WEND_BEHAVIOUR_H

#include "entity.h"

/// Gives an entity a velocity, in metres a second, on top of any other push. It leaves its legs and moves with
/// collision, even if it is paused, until walls and the world's `friction` have brought it to rest.
WEND_API wend_status wend_entity_push(wend_world* world, wend_entity entity, wend_vec3 velocity, wend_error* error);

typedef struct wend_chase_def {
    wend_entity target; ///< Null means `point`.
    wend_vec3 point;
    float speed;    ///< Metres a second. 0, the default, means the entity's own.
    float distance; ///< Metres from the target at which it stops, with WEND_EVENT_REACHED. Default 1.
    float give_up;  ///< Metres from the target at which it returns, with WEND_EVENT_LOST. 0, the default, means never.
    bool once;      ///< It returns as soon as it has reached the target. Default false.
    uint64_t reserved[6];
} wend_chase_def;

/// Definition of a chase without end.
WEND_API wend_chase_def wend_chase_def_default(void);

/// Goes after a target by whatever way there is. Where there is none it comes as near as it can, and reports
/// WEND_EVENT_BLOCKED. If the target is destroyed it returns, with WEND_EVENT_LOST.
WEND_API wend_status wend_entity_chase(wend_world* world, wend_entity entity, const wend_chase_def* def,
                                       wend_error* error);

typedef struct wend_flee_def {
    wend_entity target; ///< Null means `point`.
    wend_vec3 point;
    float speed;    ///< Metres a second. 0, the default, means the entity's own.
    float distance; ///< Metres from the target at which it is safe and stops, with WEND_EVENT_REACHED. Default 10.
    bool once;      ///< It returns as soon as it is safe. Default false: it keeps its distance.
    uint64_t reserved[6];
} wend_flee_def;

/// Definition of a flight without end.
WEND_API wend_flee_def wend_flee_def_default(void);

/// Keeps away from a target. Cornered, it reports WEND_EVENT_BLOCKED. If the target is destroyed it returns, with
/// WEND_EVENT_LOST.
WEND_API wend_status wend_entity_flee(wend_world* world, wend_entity entity, const wend_flee_def* def,
                                      wend_error* error);

typedef struct wend_follow_def {
    wend_entity leader;
    float behind; ///< Metres back along the way that the leader came, from 0 to 100. Default 1.5.
    float right;  ///< Metres to the leader's right, up to 100; negative is left. Default 0.
    float speed;  ///< The most that it does to keep up, in metres a second. 0, the default, is 1.5 times its own.
    uint64_t reserved[6];
} wend_follow_def;

/// Definition of a place behind a leader who is not yet named.
WEND_API wend_follow_def wend_follow_def_default(void);

/// Keeps a place in a formation, which closes up to a file where there is no room. If the leader is destroyed, the
/// foremost follower takes over its route, schedule or stop, and the rest follow that one. Each of them reports
/// WEND_EVENT_LOST, with the new leader.
WEND_API wend_status wend_entity_follow(wend_world* world, wend_entity entity, const wend_follow_def* def,
                                        wend_error* error);

/// Ends a chase, a flight or following, if there is one. The entity goes back to where it left its route.
WEND_API wend_status wend_entity_return(wend_world* world, wend_entity entity, wend_error* error);

#endif
