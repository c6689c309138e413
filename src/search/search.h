// Finding a path. The search's working state is private to this folder: others see only a PathResult.
#ifndef WEND_SEARCH_SEARCH_H
#define WEND_SEARCH_SEARCH_H

#include "search/fence.h"

// A waypoint that a link edge leads to.
typedef struct Landing {
    uint32_t waypoint;
    const LinkEdge* edge;
} Landing;

// What holds a path up, if anything does.
typedef struct Outcome {
    uint32_t door; // the prop slot of the first shut door that the path crosses or halts at, or NO_INDEX
    bool waits;    // every shut door on the path is a door that NPCs wait at
    bool stale;    // the path goes over, or halts at, a stale tile
    uint32_t
        sector;   // that the answer depends on, plus one; 0 for none. There is then no path, and it counts as `stale`
    bool partial; // the path ends at the nearest place to a goal that is out of reach
    bool goes_on; // the path is only the start of a whole way to the goal, on which nothing holds it up; see Rules
} Outcome;

// A path, with its heights. It belongs to its search, and lasts until the search is used again.
typedef struct PathResult {
    ARRAY(wend_vec3) waypoints; // empty if the goal cannot be reached
    ARRAY(Landing) landings;
    Outcome outcome;
    Vec goal; // the goal or, for a partial path, the nearest place to it
    const wend_navgrid* grid;
    int64_t work;           // all that the path cost, in the units of a world's budget
    int64_t finishing_work; // the part of `work` that came after A*
} PathResult;

// What searching costs, in the units of a world's budget.
enum {
    WORK_REQUEST = 16,
    WORK_EXPANSION = 2,
    WORK_REGION = 1,
    WORK_WAYPOINT = 2
};

// Finds a path at once. Null if memory ran out.
const PathResult* wend__search_between(wend_search* search, const wend_navgrid* grid, const Rules* rules,
                                       const Location* start, const Location* goal);

// The end of the first proven leg of a straight walk towards a point, in metres. The leg starts on the surface, and
// ends early where the ground bends or something is in the way. False if memory ran out.
bool wend__search_first_leg(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                            Vec2 target, wend_vec3* end);

// Proves a straight walk from `*at` to a point, in metres, and moves `*at` there. The path then holds the walk's
// waypoints, or none if something is in the way. Null if memory ran out.
const PathResult* wend__search_prove_line(wend_search* search, const wend_navgrid* grid, const Rules* rules,
                                          Location* at, Vec2 target);

typedef enum Proof {
    PROOF_HOLDS,
    PROOF_FAILS,
    PROOF_OUT_OF_MEMORY,
} Proof;

// Proves the curve that bezier_over gives from the surface at `*at` to the surface at `target`, and moves `*at` there.
// It fails if something is in the way, or if the ground is too uneven.
Proof wend__search_prove_curve(wend_search* search, const wend_navgrid* grid, const Rules* rules, Location* at,
                               Vec2 control, Vec2 target);

// Begins a sliced search, like Detour's initSlicedFindPath. wend__search_continue carries it on.
void wend__search_begin(wend_search* search, const wend_navgrid* grid, const Rules* rules, const Location* start,
                        const Location* goal);

// Has the search that has just begun keep clear of some fences, which must not change until it ends.
void wend__search_set_fences(wend_search* search, Fences fences);

// Says that the search that has just begun repeats one that made some expansions without ending. It then goes the same
// way, though the distance tables may since have changed.
void wend__search_set_replay(wend_search* search, uint64_t expansions);

typedef struct SearchProgress {
    uint64_t expansions;    // since the search began
    const PathResult* path; // null until the search has ended
} SearchProgress;

// Goes on until the search has ended, or has made `until` expansions in all. False if memory ran out.
bool wend__search_continue(wend_search* search, uint64_t until, SearchProgress* progress);

// A corner of the last path in XZ. Waypoints that only change the path's height are not corners.
typedef struct PathCorner {
    Vec2 at; // in cells from the world's origin
    RegionRef region;
    bool changes_cost; // the path bends here because the cost changes or a hump is near, and not round a wall
} PathCorner;

// These two are only for a path without links. The goal is the last corner.
uint32_t wend__search_corner_count(const wend_search* search);
PathCorner wend__search_corner(const wend_search* search, uint32_t index);

// The link edge that leads to a waypoint, or null.
static inline const LinkEdge* path_link_edge_to(const PathResult* path, uint32_t waypoint) {
    for (uint32_t i = 0; i < path->landings.count; i++) {
        if (path->landings.items[i].waypoint == waypoint) {
            return path->landings.items[i].edge;
        }
    }
    return NULL;
}

// Metres.
static inline double path_length(const PathResult* path) {
    double length = 0;
    for (uint32_t i = 1; i < path->waypoints.count; i++) {
        length += vec_distance(vec_from(path->waypoints.items[i - 1]), vec_from(path->waypoints.items[i]));
    }
    return length;
}

#endif
