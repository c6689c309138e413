// Behaviours: a behaviour takes an NPC off its route for a time. The NPC remembers where it left the route, and
// afterwards returns there by a planned path.
//
// Chasing, fleeing and following need WAYPOINTS and a navgrid, and the NPC stays on that navgrid. Each of the three
// replaces the others, and is ended by a new route, schedule, stop or wander. Giving the same behaviour again only
// changes its settings, so it may be done every frame. A skip leaves these NPCs where they are.
#ifndef WEND_BEHAVIOUR_H
#define WEND_BEHAVIOUR_H

#include "entity.h"

/// Gives an entity a velocity, in metres a second, on top of any other push. The entity leaves its route and moves with
/// collision, even if it is paused, until walls and the world's `friction` have brought it to rest. A seated NPC
/// takes no notice.
WEND_API wend_status wend_entity_push(wend_world* world, wend_entity entity, wend_vec3 velocity, wend_error* error);

typedef struct wend_chase_def {
    wend_entity target; ///< Null means `point`.
    wend_vec3 point;
    float speed;    ///< Metres a second. 0, the default, means the entity's own.
    float distance; ///< Metres from the target at which the NPC stops and reports WEND_EVENT_REACHED. Default 1.
    /// Metres from the target at which the NPC reports WEND_EVENT_LOST and returns to its route. 0, the default, means
    /// never.
    float give_up;
    bool once; ///< The NPC returns to its route as soon as it has reached the target. Default false.
    uint64_t reserved[4];
    wend_vec3 home; ///< The place that `leash` is measured from. It is ignored without a leash.
    /// Metres from `home` beyond which the NPC reports WEND_EVENT_LOST and returns to its route. An NPC without a route
    /// walks to `home`. 0, the default, means no leash.
    float leash;
} wend_chase_def;

/// Definition of a chase without end.
WEND_API wend_chase_def wend_chase_def_default(void);

/// Makes an NPC go after a target. A target that is within `distance` and in sight is reached, whatever it stands on.
/// Where there is no path, the NPC waits at the nearest place on its own side, and reports WEND_EVENT_BLOCKED once.
/// If the target is destroyed, the NPC reports WEND_EVENT_LOST and returns to its route.
///
/// An NPC that is far from its target looks at it less often. Where 128 or more have the same target, or the very
/// same point, they share one search.
WEND_API wend_status wend_entity_chase(wend_world* world, wend_entity entity, const wend_chase_def* def,
                                       wend_error* error);

typedef struct wend_flee_def {
    wend_entity target; ///< Null means `point`.
    wend_vec3 point;
    float speed; ///< Metres a second. 0, the default, means the entity's own.
    /// Metres from the target at which the NPC is safe, stops, and reports WEND_EVENT_REACHED. Default 10.
    float distance;
    bool once; ///< The NPC returns to its route as soon as it is safe. Default false: it keeps its distance.
    uint64_t reserved[6];
} wend_flee_def;

/// Definition that flees without end.
WEND_API wend_flee_def wend_flee_def_default(void);

/// Makes an NPC keep away from a target. A cornered NPC reports WEND_EVENT_BLOCKED. If the target is destroyed, the NPC
/// reports WEND_EVENT_LOST and returns to its route.
WEND_API wend_status wend_entity_flee(wend_world* world, wend_entity entity, const wend_flee_def* def,
                                      wend_error* error);

typedef struct wend_follow_def {
    wend_entity leader;
    float behind; ///< Metres back along the way that the leader came, from 0 to 100. Default 1.5.
    float right;  ///< Metres to the leader's right, up to 100; negative is left. Default 0.
    float speed;  ///< The follower's top speed, in metres a second. 0, the default, is 1.5 times its own speed.
    uint64_t reserved[6];
} wend_follow_def;

/// Definition of a place right behind the leader. Set `leader` before use.
WEND_API wend_follow_def wend_follow_def_default(void);

/// Makes an NPC keep a place in a formation, which narrows to a single file where there is no room. If the leader is
/// destroyed, the foremost follower takes over its route, schedule or stop, and becomes the leader of the rest. Each
/// follower then reports WEND_EVENT_LOST, with the new leader in `other`.
WEND_API wend_status wend_entity_follow(wend_world* world, wend_entity entity, const wend_follow_def* def,
                                        wend_error* error);

/// Ends an entity's chasing, fleeing, following or investigating, if any. The entity goes back to where it left its
/// route.
WEND_API wend_status wend_entity_return(wend_world* world, wend_entity entity, wend_error* error);

#endif
