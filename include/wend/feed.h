// The leg feed: each entity's motion as a formula, and which formulas have changed.
//
// An NPC on the fast path keeps one leg for seconds. So a server need send, and a renderer need upload, only the legs
// that change, and the far side works out positions for itself. examples/replicate.c does that.
#ifndef WEND_FEED_H
#define WEND_FEED_H

#include "entity.h"

/// The `end_time` of a leg that does not end.
#define WEND_FOREVER INT64_MAX

typedef enum wend_leg_kind {
    /// The entity is on the fast path. Its leg tells where it will be until `end_time`, unless something intervenes.
    WEND_LEG_CLOCKED = 0,
    /// The entity is moved step by step. Its leg is its last step, and ends where it is now.
    WEND_LEG_STEPPED = 1,
    /// The entity no longer exists. Only `entity` and `index` are set.
    WEND_LEG_GONE = 2,
} wend_leg_kind;

/// A stretch of an entity's motion. At `t` seconds after `end_time`, where `t` is 0 or negative, the feet are at
/// `end + velocity * t + acceleration * t * t / 2`. A link comes as a few legs, one after the other.
typedef struct wend_leg {
    wend_entity entity;
    wend_ticks end_time;
    wend_vec3 end;
    wend_vec3 velocity;     ///< At the end, in metres a second.
    wend_vec3 acceleration; ///< Metres a second squared. It is zero for an NPC without a gait.
    wend_leg_kind kind;
    uint64_t user; ///< The entity's `user` value.
    /// A place for the entity in an array of your own. It is the entity's for life, and is then used again. It is less
    /// than the most entities that the world has held at once.
    uint32_t index;
    uint32_t padding;
    uint64_t reserved[3];
} wend_leg;

/// Where a leg has the feet at a time. After `end_time` that is the leg's end. It needs no world. For an entity's
/// present leg and the world's time, it differs from wend_entity_get_position only by rounding. Null gives the origin.
WEND_API wend_vec3 wend_leg_get_position(const wend_leg* leg, wend_ticks time);

/// Reads an entity's present leg. It works with the feed off.
WEND_API wend_status wend_entity_get_leg(const wend_world* world, wend_entity entity, wend_leg* leg, wend_error* error);

/// The present legs, as a bulk read in storage order; see read.h. It works with the feed off.
WEND_API uint32_t wend_world_read_legs(const wend_world* world, uint32_t first, uint32_t count, wend_leg* out);

/// Starts or stops noting whose leg changes. The feed is off in a new world, and then costs nothing. When it starts,
/// every entity counts as changed. It is not part of a snapshot or of the hash, and goes on through a restore or a
/// copy.
WEND_API wend_status wend_world_set_leg_feed(wend_world* world, bool on, wend_error* error);

/// Takes up to `capacity` changes off the feed, in the order of `index`, and returns how many it wrote. Fewer than
/// `capacity` means that none is left. Emptied after each step, the feed gives the changes of that step and of the
/// calls before it. It may also be left for any number of steps.
///
/// A change is the present leg of an entity that is new, or whose leg has changed since it was last taken, by a step, a
/// call, a skip or a restore. A leg that was laid again as it had been may come too. An entity that has been taken and
/// no longer exists comes once as WEND_LEG_GONE, before any other that has its `index`.
WEND_API uint32_t wend_world_take_legs(wend_world* world, wend_leg* out, uint32_t capacity);

#endif
