// A pursuit: a chase, a flight or following. Its entity keeps its place on its route, and meanwhile walks a trail of
// corners, held to the navgrid. So a trail needs no proof, and may be changed at every step.
#ifndef WEND_WORLD_PURSUIT_H
#define WEND_WORLD_PURSUIT_H

#include "base/pool.h"
#include "wend/entity.h"

// Metres from a leader, back or aside.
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
    uint32_t edge; // that starts there, plus one
} TrailCorner;

// Why a trail ends where it does. Stored in snapshots: append only.
typedef enum TrailEnd {
    TRAIL_NONE = 0, // there is none yet, or it is of no more use
    TRAIL_GOAL = 1, // it has got there
    TRAIL_GOES_ON = 2,
    TRAIL_SHORT = 3, // it can get no nearer
} TrailEnd;

// What a leader was doing, for the follower who takes over.
typedef struct LeaderOrders {
    wend_route route;
    wend_schedule schedule;
    uint32_t stop;
    wend_vec3 errand;
    bool has_errand;
} LeaderOrders;

// Where a leader has been, and what share of its formation's width there was room for, to the left and the right.
typedef struct Crumb {
    wend_vec3 at;
    float room[2];
} Crumb;

typedef struct Pursuit {
    uint32_t slot;
    uint32_t navgrid;
    uint32_t filter;
    PursuitKind kind;
    wend_entity target;
    wend_vec3 point; // where that last was
    float speed, distance, give_up, behind, right;
    bool once;

    wend_vec3 goal;
    TrailCorner trail[TRAIL_CORNERS];
    uint32_t trail_count;
    TrailEnd end;
    wend_vec3 planned_for; // the goal of the trail
    wend_ticks planned_at;
    wend_ticks looked_at; // for a refuge
    bool asking;          // it is in the queue
    bool reached;         // and has said so

    Crumb crumbs[CRUMBS]; // the last first
    uint32_t crumb_count;
    wend_vec3 heading; // that the leader had at the first of all
    LeaderOrders orders;
    float single_file; // metres behind the leader where there is room for only one. It is derived, like the next
    float widths[2];   // metres of the formation, to the left and the right
} Pursuit;

#endif
