// Paths: proven polylines between two points of a navgrid.
#ifndef WEND_PATH_H
#define WEND_PATH_H

#include "navgrid.h"

/// The working memory of path searches, on any navgrid. Keep one for each thread: it allocates only to grow.
typedef struct wend_search wend_search;

/// A handle to a filter of one world; see area.h. Zero is null.
typedef struct wend_filter {
    uint64_t id;
} wend_filter;

/// A handle to a link of one world; see link.h. Zero is null.
typedef struct wend_link {
    uint64_t id;
} wend_link;

typedef enum wend_path_status {
    WEND_PATH_OK = 0,
    WEND_PATH_UNREACHABLE = 1,    ///< Both ends are walkable, but nothing connects them.
    WEND_PATH_START_OFF_GRID = 2, ///< No walkable ground is within reach of the start.
    WEND_PATH_GOAL_OFF_GRID = 3,  ///< No walkable ground is within reach of the goal.
    WEND_PATH_PARTIAL = 4,        ///< On request: the path ends at the reachable place that is nearest the goal.
    WEND_PATH_PENDING = 5,        ///< On a world's navgrid: the path leads over a tile that waits for its rebake.
    WEND_PATH_ABSENT = 6,         ///< In a streamed level: the answer depends on a sector that is not there yet.
} wend_path_status;

/// A search's answer. A body that follows the waypoints in straight lines is clear and grounded all the way.
typedef struct wend_path {
    wend_path_status status;
    uint32_t waypoint_count;    ///< 0 where there is no path, and 1 where the start is the goal.
    const wend_vec3* waypoints; ///< From start to goal. The search owns them until its next use.
    double length;              ///< Metres along the waypoints.
    /// For each waypoint, the link that leads to it, or a null handle. The array is NULL if the path uses no link.
    const wend_link* links;
    uint32_t sector; ///< With WEND_PATH_ABSENT, the sector that is wanted.
    uint64_t reserved[3];
} wend_path;

typedef struct wend_path_options {
    float reach;        ///< How far the start and the goal may snap to walkable ground, in metres. Default 1.
    bool partial;       ///< Where the goal is off the navgrid or unreachable, go as near as possible. Default false.
    wend_filter filter; ///< Optional, on a world's navgrid.
    uint64_t reserved[6];
} wend_path_options;

/// The default options, which a null `options` also gives.
WEND_API wend_path_options wend_path_options_default(void);

/// Creates a search. `allocator` may be null.
WEND_API wend_status wend_search_create(const wend_allocator* allocator, wend_search** search, wend_error* error);

/// Frees a search and its last path, or does nothing for null.
WEND_API void wend_search_destroy(wend_search* search);

/// Finds a path, of any length. If there is no path the call still succeeds, and `path->status` says why. `options` may
/// be null. An end that does not stand on walkable ground snaps to ground that connects, if any is within reach. The
/// path goes round a table or a bench where that is about as short.
WEND_API wend_status wend_search_path(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                                      const wend_path_options* options, wend_path* path, wend_error* error);

/// How far it is to walk from one place to another, without the path: metres seen from above, times the filter's costs,
/// with each link at its own cost. It is INFINITY if there is no path. On a navgrid with distance tables a long
/// distance is far quicker to find than its path, but may be up to a fifth more.
/// `options->partial` is ignored. The search's last path is lost. In a streamed level it may give WEND_ERROR_ABSENT.
WEND_API wend_status wend_search_distance(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from,
                                          wend_vec3 to, const wend_path_options* options, float* distance,
                                          wend_error* error);

/// As wend_search_distance, to each of `count` places. With distance tables they share most of the work.
WEND_API wend_status wend_search_distances(wend_search* search, const wend_navgrid* navgrid, wend_vec3 from,
                                           const wend_vec3* to, uint32_t count, const wend_path_options* options,
                                           float* distances, wend_error* error);

/// A status in words: "ok", "unreachable", "start-off-grid", "goal-off-grid", "partial", "pending" or "absent".
WEND_API const char* wend_path_status_name(wend_path_status status);

/// As wend_navgrid_nearest, on ground that a filter does not ban. A filter needs its world's navgrid; with any other,
/// this and the next two functions are false. A null filter bans nothing.
WEND_API bool wend_navgrid_nearest_filtered(const wend_navgrid* navgrid, wend_vec3 point, float reach,
                                            wend_filter filter, wend_place* place);

/// As wend_navgrid_walk_straight, but ground that a filter bans stops the line. A line may leave such ground.
WEND_API bool wend_navgrid_walk_straight_filtered(const wend_navgrid* navgrid, wend_vec3 from, wend_vec3 to,
                                                  wend_filter filter, wend_place* reached);

/// As wend_navgrid_random, on ground that a filter does not ban. If it bans nearly all, the call visits every region.
WEND_API bool wend_navgrid_random_filtered(const wend_navgrid* navgrid, wend_filter filter, uint64_t* seed,
                                           wend_place* place);

/// Picks a random place within `radius` metres of `center`, seen from above, evenly by area, and advances `seed`. The
/// body can walk there from `center` without leaving the circle, and without links, shut doors or ground that `filter`
/// bans. `center` snaps within 1 m. Fails with WEND_ERROR_NO_PATH if there is no such place. The time taken follows the
/// ground in the circle. The search's last path stays valid.
WEND_API wend_status wend_search_random_in_circle(wend_search* search, const wend_navgrid* navgrid, wend_vec3 center,
                                                  float radius, wend_filter filter, uint64_t* seed, wend_place* place,
                                                  wend_error* error);

#endif
