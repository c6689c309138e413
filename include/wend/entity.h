// Entities: players and NPCs, one at a time. For all of them at once see read.h.
//
// An entity that needs a planned path joins the search queue. Each step serves that queue first, within the world's
// `work_budget`: pursuits, then errands, then wanders. The entity stands still until its path is found, and is not
// delayed if that is in the next step. A straight walk is planned at once.
#ifndef WEND_ENTITY_H
#define WEND_ENTITY_H

#include "door.h"
#include "gait.h"
#include "schedule.h"

/// A handle to an entity of one world. Zero is null.
typedef struct wend_entity {
    uint64_t id;
} wend_entity;

/// The systems that an entity opts into.
///
///     none                  moves by its velocity, through move-and-slide: the player
///     WAYPOINTS             steers along its route, through move-and-slide
///     NOCLIP                moves by its velocity, with no tests
///     WAYPOINTS | NOCLIP    follows its route by the clock: the fast path
typedef enum wend_flag {
    WEND_SPRITE = 1 << 0,
    WEND_WAYPOINTS = 1 << 1,
    WEND_NOCLIP = 1 << 2,
    WEND_AVOID = 1 << 3, ///< With WAYPOINTS the entity steers round others; without, they steer round it. See avoid.h.
    WEND_SOLID = 1 << 4, ///< Players slide round the entity, and it nudges them aside. Players have neither
                         ///< WAYPOINTS nor NOCLIP.
    WEND_ODOMETER = 1 << 5, ///< The entity counts the distance that it walks. See wend_world_read_distances.
} wend_flag;

/// Any wend_flag values, joined with |.
typedef uint32_t wend_flags;

/// What an entity can report. Events at the same stop and time come in this order. See event.h.
typedef enum wend_event_kind {
    WEND_EVENT_ARRIVED = 1 << 0,    ///< The entity reached a stop, or was created at one.
    WEND_EVENT_NAMED = 1 << 1,      ///< The stop that the entity reached names an event.
    WEND_EVENT_LAP = 1 << 2,        ///< An arrival ended a lap.
    WEND_EVENT_SCHEDULE = 1 << 3,   ///< The entity set out for another slot of its schedule.
    WEND_EVENT_DEPARTED = 1 << 4,   ///< The entity left a stop.
    WEND_EVENT_FINISHED = 1 << 5,   ///< The route has ended, the last wait included. A schedule never ends.
    WEND_EVENT_BLOCKED = 1 << 6,    ///< The entity cannot continue, or cannot reach its route.
    WEND_EVENT_REROUTED = 1 << 7,   ///< The world changed, and the entity's path changed too.
    WEND_EVENT_DISPLACED = 1 << 8,  ///< The entity was put into a shape, or one appeared on it, and it was moved aside.
    WEND_EVENT_TRAPPED = 1 << 9,    ///< The entity is inside a shape, with no way out.
    WEND_EVENT_LINK_LEFT = 1 << 10, ///< The entity came to the end of a link.
    WEND_EVENT_LINK_ENTERED = 1 << 11, ///< The entity set out on a link.
    WEND_EVENT_REACHED = 1 << 12,      ///< The entity came to what it chases or investigates, or is safe from a threat.
    WEND_EVENT_LOST = 1 << 13,         ///< Its target or leader is gone, or its chase passed `give_up` or `leash`.
    WEND_EVENT_SQUEEZED = 1 << 14,     ///< In a deadlock, the entity began to pass through another NPC. See avoid.h.
    WEND_EVENT_DOOR_OPENING = 1 << 15, ///< The entity began to open a door, which takes the door's `open_time`.
    WEND_EVENT_DOOR_SHUTTING = 1 << 16, ///< The door that the entity was the last to open began to shut.
    WEND_EVENT_TOUCHED = 1 << 17,       ///< The player came into contact with a solid entity.
    WEND_EVENT_QUEUED = 1 << 18,        ///< The entity found no free seat at its stop. See seats.h.
    WEND_EVENT_PASSED_ON = 1 << 19,     ///< The entity gave up waiting for a seat.
} wend_event_kind;

/// Any wend_event_kind values, joined with |.
typedef uint32_t wend_event_kinds;

enum {
    WEND_ALL_EVENTS = (1 << 14) - 1,   ///< The kinds of release 1.0, up to WEND_EVENT_LOST. Its value never changes.
    WEND_KNOWN_EVENTS = (1 << 20) - 1, ///< Every wend_event_kind of this release. It grows with later releases.
    WEND_MAX_ENTITIES = 1 << 26,       ///< In one world.
    WEND_MAX_BODIES = 1024,            ///< Different bodies in one world.
    WEND_MAX_PRIORITY = 255,           ///< See wend_entity_set_priority.
    WEND_MAX_SPEED = 10000,            ///< Metres a second.
};

typedef struct wend_entity_def {
    wend_flags flags;              ///< Default WAYPOINTS | NOCLIP.
    wend_event_kinds events;       ///< The events that it reports. Default none, which costs nothing.
    wend_route route;              ///< Optional. Without a route, an entity with WAYPOINTS stands still.
    uint32_t start_stop;           ///< The stop at which it starts on the route.
    float speed;                   ///< Metres a second: along the leg with NOCLIP, else horizontally. Default 1.4.
    double start_distance;         ///< Metres further along the route from that stop, to spread a crowd.
    bool join;                     ///< True starts it at `position`, from where a planned path leads to `start_stop`.
    wend_vec3 position;            ///< Where it starts with `join`, or without a route.
    wend_vec3 velocity;            ///< Metres a second, for an entity without WAYPOINTS.
    wend_body body;                ///< For collision. On a proven route the route's body is used instead.
    float animation_offset;        ///< Seconds of the animation already played, to keep a crowd out of step.
    wend_animation animation;      ///< Optional. It plays with SPRITE.
    wend_animation idle_animation; ///< Optional. It plays instead while the entity stands still.
    uint64_t user;                 ///< Yours.
    /// Optional, in place of a route. Without `join` the entity starts where the schedule puts it at the present time.
    wend_schedule schedule;
    /// Seconds by which the entity runs behind the hours of its schedule or route, up to a day. Use it to spread a
    /// crowd.
    float delay;
    uint32_t lane;      ///< The lane that it walks in, modulo the route's `lane_count`.
    uint64_t seed;      ///< Picks its speed within `speed_spread`.
    float speed_spread; ///< Its speed is `speed` times a factor from 1 - this to 1 + this. Less than 1.
    /// Optional: for wend_entity_go_to, wandering and behaviours. On a route, the route's filter is used.
    wend_filter filter;
    uint32_t priority; ///< Its right of way in avoidance, up to WEND_MAX_PRIORITY. See wend_entity_set_priority.
    wend_gait gait;    ///< Optional. It shapes all of the entity's paths, on its route or schedule too.
    wend_vec3 facing;  ///< Optional: the way that it faces until it moves. Y is ignored.
    uint64_t reserved[4];
} wend_entity_def;

/// Definition of an NPC on the fast path, at walking speed, that reports no events.
WEND_API wend_entity_def wend_entity_def_default(void);

/// Adds an entity. `entity` may be null. An entity that would start inside a wall, a door or an obstacle starts at the
/// nearest free place instead, and reports WEND_EVENT_DISPLACED, or WEND_EVENT_TRAPPED if there is none. That does not
/// apply to an entity with NOCLIP that moves by its velocity or follows a plain polyline.
WEND_API wend_status wend_entity_create(wend_world* world, const wend_entity_def* def, wend_entity* entity,
                                        wend_error* error);

/// Removes an entity. Its handle goes stale.
WEND_API wend_status wend_entity_destroy(wend_world* world, wend_entity entity, wend_error* error);

/// Whether a handle names a living entity.
WEND_API bool wend_entity_is_valid(const wend_world* world, wend_entity entity);

/// What an entity is doing.
typedef enum wend_activity {
    WEND_ACTIVITY_FREE = 0,      ///< It follows no route.
    WEND_ACTIVITY_WALKING = 1,   ///< It is on its route, between stops.
    WEND_ACTIVITY_WAITING = 2,   ///< It waits at a stop.
    WEND_ACTIVITY_JOINING = 3,   ///< It is on its way to its route.
    WEND_ACTIVITY_FINISHED = 4,  ///< Its route has ended.
    WEND_ACTIVITY_BLOCKED = 5,   ///< It cannot continue, or cannot get back to its route.
    WEND_ACTIVITY_SEARCHING = 6, ///< It stands until the search that it asked for is done.
    WEND_ACTIVITY_PAUSED = 7,    ///< See wend_entity_pause.
    WEND_ACTIVITY_CROSSING = 8,  ///< It is on a link.
    WEND_ACTIVITY_PUSHED = 9,    ///< It was pushed, and has not yet come to rest.
    WEND_ACTIVITY_CHASING = 10,  ///< See behaviour.h for chasing, fleeing and following.
    WEND_ACTIVITY_FLEEING = 11,
    WEND_ACTIVITY_FOLLOWING = 12,
    WEND_ACTIVITY_SEATED = 13,        ///< It sits down, sits, or gets up. See seats.h.
    WEND_ACTIVITY_QUEUEING = 14,      ///< It waits for a seat.
    WEND_ACTIVITY_INVESTIGATING = 15, ///< See wend_entity_investigate.
    WEND_ACTIVITY_STALLED = 16,       ///< It waits for a sector. See sector.h.
} wend_activity;

/// Everything about one entity at the world's present time.
typedef struct wend_entity_state {
    wend_vec3 position;
    wend_vec3 velocity; ///< Metres a second.
    wend_vec3 facing;   ///< A horizontal unit vector. It turns smoothly to the direction in which the entity moves.
    float speed;        ///< The speed that was set, in metres a second.
    wend_flags flags;
    wend_event_kinds events;
    wend_activity activity;
    wend_route route; ///< Null without one.
    /// The waypoint of its route that it heads for, or stands at. With a gait or a spread, that of its stop.
    uint32_t waypoint;
    uint32_t stop;            ///< The stop that it heads for, or stands at.
    wend_schedule schedule;   ///< Null without one. With a schedule, `route` is the slot's route, or null for a place.
    wend_animation animation; ///< The animation that is playing.
    uint32_t slot;            ///< The slot of its schedule that it is in, or on its way to.
    uint32_t lane;
    uint32_t frame;      ///< The `image` of its present frame; 0 without SPRITE or an animation.
    bool animation_done; ///< An animation that plays once has ended.
    bool grounded;       ///< It stands on something. Never set for NOCLIP off a proven route.
    bool avoiding;       ///< It has left the legs of its route, or its place, because of another entity.
    wend_body body;
    uint64_t user;
    wend_filter filter; ///< Its own filter, or else its route's.
    wend_entity target; ///< The entity that it chases, flees or follows, or null.
    wend_door door;     ///< The door that it waits at, or null.
    wend_link link;     ///< The link that it is on, or null.
    uint32_t priority;  ///< See wend_entity_set_priority.
    bool too_large; ///< Its own body is wider or taller than that of the navgrid it walks on, which `body` then shows.
    wend_gait gait;
    wend_vec3 goal; ///< The stop, seat or target that it heads for or is at. Its own position if it has none.
    float wait;     ///< Seconds that remain of its wait at a stop or in a seat. Infinite if that does not end.
    /// For a camera: the height of the feet, smoothed over stairs and kerbs. Only a player's differs from `position.y`.
    float smooth_y;
    uint64_t reserved[3];
} wend_entity_state;

/// Reads all of an entity's state.
WEND_API wend_status wend_entity_get_state(const wend_world* world, wend_entity entity, wend_entity_state* state,
                                           wend_error* error);

/// An entity's feet, with the same bits as the bulk read. A stale handle gives the origin.
WEND_API wend_vec3 wend_entity_get_position(const wend_world* world, wend_entity entity);

/// An entity's `user` value. A stale handle gives 0.
WEND_API uint64_t wend_entity_get_user(const wend_world* world, wend_entity entity);

/// Changes an entity's `user` value.
WEND_API wend_status wend_entity_set_user(wend_world* world, wend_entity entity, uint64_t user, wend_error* error);

/// The metres that an entity has walked, as in wend_world_read_distances. A stale handle gives 0.
WEND_API double wend_entity_get_distance(const wend_world* world, wend_entity entity);

/// The solid entity that a player touched in the last step, or null.
WEND_API wend_entity wend_entity_get_contact(const wend_world* world, wend_entity entity);

/// The entity that holds a seat, or null. An NPC holds its seat from when it chooses it until it has got up.
WEND_API wend_entity wend_seats_get_holder(const wend_world* world, wend_seats seats, uint32_t place);

/// Switches systems on and off. The entity stays where it is. An entity that loses WAYPOINTS stops until it is given a
/// velocity, and remembers its place on its route. An entity that regains WAYPOINTS, or regains NOCLIP while it has
/// WAYPOINTS, returns to that place by a planned path. If it stands off the navgrid, it first walks back to the navgrid
/// with collision. An entity that had NOCLIP alone and is inside a shape is moved aside, as in wend_entity_create.
WEND_API wend_status wend_entity_set_flags(wend_world* world, wend_entity entity, wend_flags flags, wend_error* error);

/// Changes an entity's own body, as for a crouch. If a shape would be in the way of the new body, it gives
/// WEND_ERROR_NO_ROOM.
WEND_API wend_status wend_entity_set_body(wend_world* world, wend_entity entity, const wend_body* body,
                                          wend_error* error);

/// Gives an entity another gait, or none. It goes on to the same stop.
WEND_API wend_status wend_entity_set_gait(wend_world* world, wend_entity entity, wend_gait gait, wend_error* error);

/// A place where a cart turns more tightly than its gait's `least_turn_radius`.
typedef struct wend_tight_turn {
    wend_vec3 position;
    float radius;  ///< Metres. 0 is a turn on the spot.
    uint32_t stop; ///< The stop that the cart heads for.
    uint32_t reserved[3];
} wend_tight_turn;

/// Returns how many tight turns an entity's route or schedule has, and writes the first `capacity`.
WEND_API uint32_t wend_entity_find_tight_turns(const wend_world* world, wend_entity entity, wend_tight_turn* out,
                                               uint32_t capacity);

/// Changes the speed along a route, from now on. Below 1 mm a second the entity stands still. An NPC with a gait eases
/// to the new speed. If that is higher than its legs were shaped for, or much lower, they are shaped again.
WEND_API wend_status wend_entity_set_speed(wend_world* world, wend_entity entity, float speed, wend_error* error);

/// Sets the velocity of an entity without WAYPOINTS, in metres a second. Without NOCLIP, gravity controls the vertical
/// speed, and an upward value is a jump.
WEND_API wend_status wend_entity_set_velocity(wend_world* world, wend_entity entity, wend_vec3 velocity,
                                              wend_error* error);

/// Sets the vertical speed of a player that is in the air, in metres a second, up or down. Use it to cut a jump short,
/// or to dive. On the ground, an upward speed is a jump and a downward speed does nothing.
WEND_API wend_status wend_entity_set_vertical_speed(wend_world* world, wend_entity entity, float speed,
                                                    wend_error* error);

/// Sends an entity from where it stands, by a planned path, to a stop of a route. A null route takes its route away.
WEND_API wend_status wend_entity_set_route(wend_world* world, wend_entity entity, wend_route route, uint32_t stop,
                                           wend_error* error);

/// Sends an entity from where it stands, by a planned path, to the present slot of a schedule.
WEND_API wend_status wend_entity_set_schedule(wend_world* world, wend_entity entity, wend_schedule schedule,
                                              wend_error* error);

/// Sets the filter, or none, for an entity's later wend_entity_go_to orders, wandering and behaviours.
WEND_API wend_status wend_entity_set_filter(wend_world* world, wend_entity entity, wend_filter filter,
                                            wend_error* error);

/// Sets an entity's right of way in avoidance, from 0, the default, to WEND_MAX_PRIORITY. An NPC keeps its line among
/// NPCs of lower priority, which get out of its way. While it stands, it gives way to no entity of lower priority.
/// In the search queue, each point of priority counts for its later requests as having waited for 10 s.
WEND_API wend_status wend_entity_set_priority(wend_world* world, wend_entity entity, uint32_t priority,
                                              wend_error* error);

/// Chooses what an entity reports from now on.
WEND_API wend_status wend_entity_set_events(wend_world* world, wend_entity entity, wend_event_kinds events,
                                            wend_error* error);

/// Plays an animation, or none, from `offset` seconds into it.
WEND_API wend_status wend_entity_set_animation(wend_world* world, wend_entity entity, wend_animation animation,
                                               float offset, wend_error* error);

/// Sets what plays while the entity stands still, or none.
WEND_API wend_status wend_entity_set_idle_animation(wend_world* world, wend_entity entity, wend_animation animation,
                                                    wend_error* error);

#endif
