// A pursuit: chasing, fleeing or following. The NPC remembers its place on its route, and meanwhile walks a trail of
// corners, like Detour's straight path. Each move is held to the navgrid's surface, so a trail needs no proof, and may
// be changed at every step. A chaser that is far from its target proves one leg at a time instead; see Stride.
#ifndef WEND_STATE_PURSUIT_H
#define WEND_STATE_PURSUIT_H

#include "nav/ledges.h"
#include "wend/entity.h"

// The most metres that a follower's place may be from its leader, back or aside.
#define MAX_FORMATION 100.0F

enum {
    TRAIL_CORNERS = 16,
    CRUMBS = 24,
};

// Stored in snapshots: append only.
typedef enum PursuitKind {
    PURSUIT_CHASE = 0,
    PURSUIT_FLEE = 1,
    PURSUIT_FOLLOW = 2,
} PursuitKind;

typedef struct TrailCorner {
    wend_vec3 at;
    uint32_t edge; // the link edge that starts at the corner, plus one; 0 for none; or TRAIL_LEDGE
} TrailCorner;

#define TRAIL_LEDGE UINT32_MAX

static inline TrailCorner trail_corner_at(const wend_navgrid* grid, wend_vec3 at, const LinkEdge* edge) {
    if (edge == NULL || edge->link.id == LEDGE_LINK_ID) {
        return (TrailCorner){at, edge != NULL ? TRAIL_LEDGE : 0};
    }
    return (TrailCorner){at, (uint32_t)(edge - grid->live->link_edges.items) + 1};
}

// The metres by which a corner is moved out from its wall, so that rounding cannot catch the feet on it. `in` and `out`
// are the trail's unit directions there.
static inline Vec2 trail_corner_room(const wend_navgrid* grid, Vec2 in, Vec2 out) {
    return vec2_scale(vec2_unit(vec2_sub(in, out)), 0.25 * grid->cell);
}

// The link edge that starts at a corner. Null if there is none, or if it has gone since the trail was planned.
static inline const LinkEdge* trail_corner_edge(const wend_navgrid* grid, const TrailCorner* corner) {
    if (corner->edge == TRAIL_LEDGE) {
        return wend__navgrid_ledge_at(grid, vec_from(corner->at));
    }
    const bool exists = corner->edge != 0 && corner->edge <= grid->live->link_edges.count;
    return exists && grid->live->link_edges.items[corner->edge - 1].usable
               ? &grid->live->link_edges.items[corner->edge - 1]
               : NULL;
}

// Why a trail ends where it does. Stored in snapshots: append only.
typedef enum TrailEnd {
    TRAIL_NONE = 0,    // there is no trail yet, or it is of no more use
    TRAIL_GOAL = 1,    // the trail ends at the goal
    TRAIL_GOES_ON = 2, // the trail is only the start of the path
    TRAIL_SHORT = 3,   // the goal is out of reach, and the trail ends as near as it can
} TrailEnd;

// What a leader was doing, for the follower who takes over.
typedef struct LeaderOrders {
    wend_route route;
    wend_schedule schedule;
    uint32_t stop;
    wend_vec3 errand;
    bool has_errand;
} LeaderOrders;

// A point that a leader has passed. `room` is the share of the formation's width that fits there, to the left and to
// the right.
typedef struct Crumb {
    wend_vec3 at;
    float room[2];
} Crumb;

typedef struct Pursuit {
    // All that a step reads of a far chaser comes first.
    uint32_t slot;
    PursuitKind kind;
    wend_entity target;
    wend_vec3 point; // where the target last was, or the fixed point if there is no target
    float speed, distance, give_up;
    float leash;          // metres from `home`, or 0
    wend_vec3 thought_of; // `point`, when a far chaser last thought
    wend_ticks thinks_at; // when it does so again at the latest
    wend_vec3 leg_end;    // in STRIDE_RUNS
    uint32_t trail_count;
    uint32_t navgrid;
    TrailEnd end;
    TrailCorner trail[TRAIL_CORNERS];

    uint32_t filter;
    wend_vec3 home;
    float behind, right;
    bool once;

    float goal_speed;      // with a gait: the target's speed, at which the NPC may come to its goal
    wend_vec3 goal;        // where the NPC is heading
    wend_vec3 planned_for; // the goal that the trail was planned for
    wend_ticks planned_at;
    wend_ticks looked_at; // when a fleeing NPC last looked for a refuge
    bool asking;          // the NPC is in the queue of requests
    bool reached;         // WEND_EVENT_REACHED has been raised, and the NPC is still at its goal

    Crumb crumbs[CRUMBS]; // the newest first
    uint32_t crumb_count;
    wend_vec3 heading; // the leader's facing at the first crumb; extends the line of crumbs backward
    LeaderOrders orders;
    float single_file; // metres behind the leader when the formation is in single file; derived
    float widths[2];   // metres that the formation reaches to the left and to the right; derived
} Pursuit;

#endif
