// Errands that have one goal, and start near each other, share most of one path.
#ifndef WEND_REQUEST_SHARE_H
#define WEND_REQUEST_SHARE_H

#include "world/state.h"

// Where a request can merge into a way that was found earlier in this step.
typedef struct Merge {
    const SharedWay* way;
    uint32_t waypoint;
    Request approach; // from the request's start to that waypoint
} Merge;

// False if no way suits the request.
bool wend__sharing_find_merge(const wend_world* world, const Request* request, Merge* merge);

// The path of a merge's `approach`, and then the rest of its way. Null if memory ran out.
const PathResult* wend__sharing_follow(wend_world* world, const Merge* merge, const PathResult* approach);

// Keeps a request's path for others, if it is plain. False if memory ran out.
bool wend__sharing_offer(wend_world* world, const Request* request, const PathResult* path);

// Whether a path has no links, and nothing holds it up.
static inline bool path_is_plain(const PathResult* path) {
    return path->waypoints.count > 0 && path->landings.count == 0 && path->outcome.door == NO_INDEX &&
           !path->outcome.stale && !path->outcome.partial;
}

#endif
