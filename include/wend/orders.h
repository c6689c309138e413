// Orders given to one entity on the fly, and asking where it will be.
//
// An order that needs a path is planned on the navgrid of the entity's route, or else on the world's smallest navgrid
// that holds its body. If none does, it is planned on the world's first, and the entity's state says `too_large`.
// Where there is no path the entity stays, and reports WEND_EVENT_BLOCKED.
#ifndef WEND_ORDERS_H
#define WEND_ORDERS_H

#include "entity.h"

/// Replaces an entity's route or schedule with one stop, to which it walks if it has WAYPOINTS. A stop that is more
/// than 1 m from walkable ground gives WEND_ERROR_NO_PATH. In a world without a navgrid it walks straight there. For a
/// goal that moves, wend_entity_chase is smoother and cheaper. A straight walk is planned within the call, unless
/// memory runs out; any other joins the search queue.
WEND_API wend_status wend_entity_go_to(wend_world* world, wend_entity entity, const wend_stop* stop, wend_error* error);

/// Like wend_entity_go_to, but where there is no path to the stop the entity goes as near as it can, and arrives there.
/// The stop may be anywhere, such as on a roof, inside a wall or behind a shut door. This suits a player's click.
WEND_API wend_status wend_entity_go_near(wend_world* world, wend_entity entity, const wend_stop* stop,
                                         wend_error* error);

typedef struct wend_wander_def {
    wend_vec3 center;
    float radius;   ///< Metres from the centre, horizontally and vertically, within which stops lie. Default 10.
    float min_wait; ///< The shortest wait at a stop, in seconds. Default 1.
    float max_wait; ///< The longest wait at a stop, in seconds. Default 5.
    uint64_t seed;
    uint64_t reserved[4];
} wend_wander_def;

/// Definition of a stroll round the origin.
WEND_API wend_wander_def wend_wander_def_default(void);

/// Replaces an entity's route or schedule with one random stop after another, until it is given something else. It
/// keeps only stops that it can reach by a walk that stays within 1.25 times `radius` of the centre.
WEND_API wend_status wend_entity_wander(wend_world* world, wend_entity entity, const wend_wander_def* def,
                                        wend_error* error);

typedef struct wend_investigate_def {
    wend_vec3 point; ///< Where to go. It may be anywhere, as in wend_entity_go_near.
    float radius;    ///< Metres, up to 100, within which the NPC then searches about. 0, the default, has it stand.
    float wait;      ///< Seconds for which it stands at each place of its search. Default 2.
    /// Seconds from reaching the point until the NPC returns by itself. 0, the default, means never.
    float duration;
    uint64_t seed;
    uint64_t reserved[4];
} wend_investigate_def;

/// Definition that goes to the origin, and stays.
WEND_API wend_investigate_def wend_investigate_def_default(void);

/// A temporary order: the NPC goes to look at a place, and reports WEND_EVENT_REACHED. It keeps its route or schedule,
/// which wend_entity_return resumes. An NPC without either returns to where it stood. The order needs WAYPOINTS and a
/// navgrid. It replaces a behaviour, and any other order or behaviour replaces it.
WEND_API wend_status wend_entity_investigate(wend_world* world, wend_entity entity, const wend_investigate_def* def,
                                             wend_error* error);

/// Turns an entity to a horizontal direction, at its rate of turn or `at_once`. It keeps that facing until it moves.
WEND_API wend_status wend_entity_set_facing(wend_world* world, wend_entity entity, wend_vec3 facing, bool at_once,
                                            wend_error* error);

/// Has an entity face a point, whichever way it moves, until wend_entity_look_away. A look that begins during a pause
/// also ends with the pause, so a pause, a look and a resume make a conversation.
WEND_API wend_status wend_entity_look_at_point(wend_world* world, wend_entity entity, wend_vec3 point,
                                               wend_error* error);

/// As wend_entity_look_at_point, for a target that may move. The look also ends when the target is destroyed.
WEND_API wend_status wend_entity_look_at(wend_world* world, wend_entity entity, wend_entity target, wend_error* error);

/// Ends an entity's look, if any. It turns back to the facing that it would have had.
WEND_API wend_status wend_entity_look_away(wend_world* world, wend_entity entity, wend_error* error);

/// Stops an entity where it is, or as soon as its gait allows, and pauses any wait at a stop. Orders that it is given
/// meanwhile take effect when it resumes. With WEND_AVOID it still steps aside for others, and then returns.
WEND_API wend_status wend_entity_pause(wend_world* world, wend_entity entity, wend_error* error);

/// Lets a paused entity go on. On a schedule it may now be late.
WEND_API wend_status wend_entity_resume(wend_world* world, wend_entity entity, wend_error* error);

/// Turns an entity back to the stop that it came from, and on through its route in the other order. The route must have
/// no hours. The first time that an entity reverses on a route, the route is planned backward. That gives
/// WEND_ERROR_NO_PATH if an obstacle or a one-way link leaves no backward path. The call plans only as much as
/// `work_budget` allows, unless the route uses a link. The next steps plan the rest, and there an NPC that has no path
/// reports WEND_EVENT_BLOCKED.
WEND_API wend_status wend_entity_reverse(wend_world* world, wend_entity entity, wend_error* error);

/// Puts an entity somewhere else at once. With WAYPOINTS it returns from there to its route, by a planned path. An
/// entity that would be inside a shape is moved aside, as in wend_entity_create.
WEND_API wend_status wend_entity_teleport(wend_world* world, wend_entity entity, wend_vec3 position, wend_error* error);

/// Where wend_world_skip would leave an entity at a time that is not in the past. An entity that waits for a search, or
/// is steering to avoid another, is predicted to stay where it is. Routes are taken as they are now, without any
/// pending mending.
WEND_API wend_status wend_entity_predict(const wend_world* world, wend_entity entity, wend_ticks time,
                                         wend_vec3* position, wend_error* error);

#endif
