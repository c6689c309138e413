// Platforms: lifts and ferries, which go to and fro between their stops by the clock.
//
// A platform needs no rebake as it moves. Paths keep out of the space that it moves through, and use it by links from
// each stop to every other, whose cost counts the wait. An NPC waits at the landing, walks aboard, rides at a place of
// its own and walks off. It is on the link from when it boards.
//
// Players, and NPCs that were pushed aboard, are carried. An entity that the platform runs into is moved aside and
// reports WEND_EVENT_DISPLACED, or else reports WEND_EVENT_TRAPPED until the platform has passed. Nothing stops a
// platform, and NPCs take no ride that crosses another platform's way.
#ifndef WEND_PLATFORM_H
#define WEND_PLATFORM_H

#include "link.h"
#include "obstacle.h"

enum {
    WEND_MAX_PLATFORMS = 1 << 12,     ///< In one world. Each also counts as two obstacles, and has its links.
    WEND_MAX_PLATFORM_STOPS = 16,     ///< Of one platform.
    WEND_MAX_PLATFORM_SECONDS = 3600, ///< Of one wait, and of the way from one stop to the next.
};

/// A place at which a platform halts. Zero is the default for every field.
typedef struct wend_platform_stop {
    wend_vec3 position;
    /// Seconds. NPCs use the stop only if that is time enough to hurry aboard, at up to 3 m a second.
    float wait;
    /// True has NPCs get on and off at `landing`. Otherwise the landing is the largest ground beside the deck.
    bool has_landing;
    wend_vec3 landing;
    uint32_t reserved[4];
} wend_platform_stop;

typedef struct wend_platform_def {
    const char* name; ///< Optional. It is copied.
    wend_vec3 size;   ///< Of a box with its centre at the platform's position, if there are no `shapes`.
    /// Relative to the platform's position. Riders stand at the height that has the most level ground.
    wend_shapes shapes;
    const wend_platform_stop* stops; ///< It starts at the first, goes to the last, and comes back by the others.
    uint32_t stop_count;             ///< From 2 to WEND_MAX_PLATFORM_STOPS.
    float speed;                     ///< Metres a second. Default 1.
    uint32_t area_kind;              ///< The kind of area that its links count as, for filters.
    uint64_t value;                  ///< Yours; the events of its links carry it.
    uint64_t reserved[6];
} wend_platform_def;

/// Definition of a platform without shapes or stops.
WEND_API wend_platform_def wend_platform_def_default(void);

/// Adds a platform to a world that has a level, and has every route searched again for a better path. It begins its
/// wait at the first stop now.
WEND_API wend_status wend_platform_create(wend_world* world, const wend_platform_def* def, wend_platform* platform,
                                          wend_error* error);

/// Takes a platform away with its links. Its riders fall, and its handle goes stale.
WEND_API wend_status wend_platform_destroy(wend_world* world, wend_platform platform, wend_error* error);

typedef struct wend_platform_info {
    const char* name; ///< Never null. Valid until the platform is destroyed, or the world restored.
    wend_vec3 position;
    wend_vec3 velocity; ///< Metres a second.
    wend_bounds bounds; ///< Of its shapes, where they are now.
    uint32_t stop;      ///< The stop that it is at, or heads for.
    uint32_t stop_count;
    float wait;   ///< Seconds until it leaves the stop; 0 while it moves.
    float period; ///< Seconds in which it goes there and back.
    /// A bit for each stop at which some body of the world can get on or off, as the navgrids now are.
    uint32_t served_stops;
    uint64_t reserved[4];
} wend_platform_info;

/// Describes a platform at the world's time.
WEND_API wend_status wend_platform_get_info(const wend_world* world, wend_platform platform, wend_platform_info* info,
                                            wend_error* error);

/// The first platform with this name, or null.
WEND_API wend_platform wend_world_find_platform(const wend_world* world, const char* name);

/// Returns how many platforms a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_platforms(const wend_world* world, wend_platform* out, uint32_t capacity);

#endif
