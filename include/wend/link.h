// Links are off-mesh connections: jumps, drops, ladders and teleports between two walkable places.
//
// A link is proven like a leg: a body uses it only while both ends are on its navgrid and its capsule is clear all the
// way. An NPC on a link finishes the link before obeying a new order, unless the NPC is pushed or teleported, or a
// shape appears in its way.
#ifndef WEND_LINK_H
#define WEND_LINK_H

#include "world.h"

enum {
    WEND_MAX_LINKS = 1 << 14,   ///< In one world.
    WEND_MAX_LINK_SECONDS = 60, ///< The longest duration of a link.
};

/// A handle to a platform of one world; see platform.h. Zero is null.
typedef struct wend_platform {
    uint64_t id;
} wend_platform;

/// How the feet move along a link.
typedef enum wend_link_kind {
    WEND_LINK_JUMP = 0,     ///< An arc.
    WEND_LINK_DROP = 1,     ///< Horizontally at the upper end's height, and vertically above the lower end.
    WEND_LINK_LADDER = 2,   ///< As for a drop, but at a climber's pace.
    WEND_LINK_TELEPORT = 3, ///< The NPC stands at one end for the duration, and is then at the other.
    WEND_LINK_RIDE = 4,     ///< On a platform. Only wend_platform_create makes such a link.
} wend_link_kind;

typedef struct wend_link_def {
    wend_vec3 from, to; ///< Each snaps to walkable ground within 1 m.
    wend_link_kind kind;
    bool both_ways; ///< Default false.
    float cost;     ///< What it costs a search, in metres of walking. 0 means its length, or 1 for a teleport.
    float duration; ///< Seconds, whatever the NPC's speed. 0 picks a time from the link's kind and length.
    /// The height of a jump's arc above the straight line, in metres up to 30, rounded up to eighths of a metre. 0
    /// picks a low arc that is clear.
    float height;
    uint32_t area_kind;     ///< The kind of area that it counts as, so that a filter can ban it or weigh its cost.
    uint64_t value;         ///< Yours; its events carry it.
    wend_platform platform; ///< Of a ride, as wend_link_get_def gives it. Leave this and the next two zero.
    uint32_t from_stop, to_stop;
    uint64_t reserved[4];
} wend_link_def;

/// Definition of a one-way jump.
WEND_API wend_link_def wend_link_def_default(void);

/// Adds a link, and has every route searched again for a better path. If none of the world's bodies can use the link,
/// even with every door open, the call gives WEND_ERROR_NO_PATH and says why. Tiles at its ends that wait for a rebake
/// are rebaked first.
WEND_API wend_status wend_link_create(wend_world* world, const wend_link_def* def, wend_link* link, wend_error* error);

/// Takes a link away. Its handle goes stale. A ride goes only with its platform.
WEND_API wend_status wend_link_destroy(wend_world* world, wend_link link, wend_error* error);

/// A link's definition, with its cost and duration worked out.
WEND_API wend_status wend_link_get_def(const wend_world* world, wend_link link, wend_link_def* def, wend_error* error);

/// Returns how many points the feet's path along a link has, from `from` to `to`, and writes the first `capacity`. The
/// path is for the body of `navgrid`, which is one of the world's navgrids, or null for its first. Returns 0 if that
/// body cannot use the link now.
WEND_API uint32_t wend_link_get_way(const wend_world* world, wend_link link, const wend_navgrid* navgrid,
                                    wend_vec3* out, uint32_t capacity);

/// Returns how many links a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_links(const wend_world* world, wend_link* out, uint32_t capacity);

/// Whether the link of a path, an entity or an event is a ledge: a way down that the bake found for a body with a
/// `drop`. The feet move as on WEND_LINK_DROP. All ledges share one handle, which the other functions here refuse.
WEND_API bool wend_link_is_ledge(wend_link link);

/// A kind in words: "jump", "drop", "ladder", "teleport" or "ride".
WEND_API const char* wend_link_kind_name(wend_link_kind kind);

#endif
