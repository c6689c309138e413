// Links: jumps, drops, ladders and teleports between two walkable places.
//
// A link is proven like a leg: a body uses it only while both ends are on its navgrid and its capsule is clear all the
// way. Whoever is on a link finishes it before obeying a new order, unless it is pushed or teleported, or a shape comes
// in its way.
#ifndef WEND_LINK_H
#define WEND_LINK_H

#include "world.h"

enum {
    WEND_MAX_LINKS = 1 << 14,   ///< In one world.
    WEND_MAX_LINK_SECONDS = 60, ///< That one takes.
};

/// The way that the feet take.
typedef enum wend_link_kind {
    WEND_LINK_JUMP = 0,     ///< An arc.
    WEND_LINK_DROP = 1,     ///< Level at the upper end's height, and upright over the lower end.
    WEND_LINK_LADDER = 2,   ///< The same way, at a climber's pace.
    WEND_LINK_TELEPORT = 3, ///< It stands at the one end for the duration, and is then at the other.
} wend_link_kind;

typedef struct wend_link_def {
    wend_vec3 from, to; ///< Each snaps to walkable ground within 1 m.
    wend_link_kind kind;
    bool both_ways; ///< Default false.
    float cost;     ///< The metres of walking that it is worth to a search. 0 means its length, or 1 for a teleport.
    float duration; ///< Seconds, whatever the NPC's speed. 0 means what suits its kind and length.
    float height; ///< Of a jump's arc over the straight line, in metres up to 30, rounded up to eighths. 0 means a low
                  ///< one that is clear.
    uint32_t area_kind; ///< The kind of area that it counts as, so that a filter can ban it or weigh its cost.
    uint64_t value;     ///< Yours; its events carry it.
    uint64_t reserved[6];
} wend_link_def;

/// Definition of a one-way jump.
WEND_API wend_link_def wend_link_def_default(void);

/// Adds a link, and has every route look for a better way. One that none of the world's bodies can use, even with every
/// door open, gives WEND_ERROR_NO_PATH and says why. Tiles that wait for a rebake get it first.
WEND_API wend_status wend_link_create(wend_world* world, const wend_link_def* def, wend_link* link, wend_error* error);

/// Takes a link away. Its handle goes stale.
WEND_API wend_status wend_link_destroy(wend_world* world, wend_link link, wend_error* error);

/// A link's definition, with its cost and duration worked out.
WEND_API wend_status wend_link_get_def(const wend_world* world, wend_link link, wend_link_def* def, wend_error* error);

/// Returns how many points the way of a link has, from `from` to `to`, and writes the first `capacity`. The way is that
/// of a body on one of the world's navgrids, or for null its first. 0 if that body cannot use the link now.
WEND_API uint32_t wend_link_get_way(const wend_world* world, wend_link link, const wend_navgrid* navgrid,
                                    wend_vec3* out, uint32_t capacity);

/// Returns how many links a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_links(const wend_world* world, wend_link* out, uint32_t capacity);

/// A kind in words: "jump", "drop", "ladder" or "teleport".
WEND_API const char* wend_link_kind_name(wend_link_kind kind);

#endif
