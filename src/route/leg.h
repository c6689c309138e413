// One leg of a course, and its geometry. No other file knows that a leg is a straight line.
//
// A leg stores only its end, and starts where the leg before it in the course ends. A course starts with a leg that
// stands, so every leg that goes anywhere has one before it.
#ifndef WEND_ROUTE_LEG_H
#define WEND_ROUTE_LEG_H

#include "nav/link_arc.h"
#include "route/facing.h"
#include "wend/entity.h"

// The shortest leg, in metres. A shorter leg would take no tick at the highest speed.
#define LEAST_LEG 1e-4

// Metres a second below which an NPC stands still.
#define LEAST_SPEED 1e-3F

// Stored in snapshots: append only.
typedef enum LegKind {
    LEG_MOVE = 0,
    LEG_APPROACH = 1, // a move to the navgrid, which is not proven: only the mover may take it
    LEG_STAND = 2,    // a wait, perhaps of no time
    LEG_END = 3,      // never ends

    // The links. Like a wait, a link takes a time and no distance. A move of no length follows it.
    LEG_JUMP = 4,
    LEG_DROP = 5,
    LEG_LADDER = 6,
    LEG_TELEPORT = 7,
} LegKind;

// What a changing world has done to a leg. Stored in snapshots: append only.
typedef enum LegFlag {
    LEG_INVALID = 1 << 0,      // the leg has no proof. An NPC that comes to it stays at its start
    LEG_RECHECK = 1 << 1,      // there may now be a better path for the leg's span
    LEG_IS_DETOUR = 1 << 2,    // the leg was laid in place of an invalid one
    LEG_INVALIDATING = 1 << 3, // the leg is about to become invalid. This lasts only within one call
} LegFlag;

typedef struct Leg {
    wend_vec3 end;
    wend_vec3 direction; // unit; zero unless the leg moves
    double distance;     // metres from the course's start to the leg's end
    wend_ticks waited;   // the time of all waits and links from the course's start to the leg's end
    wend_link link;
    uint32_t waypoint; // the index of the route's waypoint at the leg's end
    uint32_t stop;     // the stop that the leg leads to, or stands at
    uint16_t heading;  // as in facing.h; only if the leg `turns`
    uint8_t kind;      // LegKind
    uint8_t arc;       // of a link: LinkArc.height
    bool turns;        // the leg moves in XZ, or stands at a stop that has a facing
    bool arrives;      // the leg's end is the arrival at `stop`
    bool animates;     // the leg arrives at a stop that has an animation
    uint8_t flags;     // any LegFlag values
} Leg;

static inline bool leg_moves(const Leg* leg) {
    return leg->kind == LEG_MOVE || leg->kind == LEG_APPROACH;
}

static inline bool leg_stands(const Leg* leg) {
    return leg->kind == LEG_STAND || leg->kind == LEG_END;
}

static inline bool leg_is_link(const Leg* leg) {
    return leg->kind == LEG_JUMP || leg->kind == LEG_DROP || leg->kind == LEG_LADDER || leg->kind == LEG_TELEPORT;
}

static inline bool leg_is_invalid(const Leg* leg) {
    return (leg->flags & LEG_INVALID) != 0;
}

static inline LegKind leg_kind_of_link(wend_link_kind kind) {
    static const LegKind kinds[] = {[WEND_LINK_JUMP] = LEG_JUMP,
                                    [WEND_LINK_DROP] = LEG_DROP,
                                    [WEND_LINK_LADDER] = LEG_LADDER,
                                    [WEND_LINK_TELEPORT] = LEG_TELEPORT};
    return kinds[kind];
}

// The leg that moves on from `last` to `end`, which must be at least LEAST_LEG away.
static inline Leg leg_moving_to(const Leg* last, LegKind kind, wend_vec3 end, uint32_t stop) {
    const Vec way = vec_sub(vec_from(end), vec_from(last->end));
    const double length = vec_length(way);
    WEND_ASSERT(length >= LEAST_LEG);
    return (Leg){.end = end,
                 .direction = vec_round(vec_scale(way, 1 / length)),
                 .distance = last->distance + length,
                 .waited = last->waited,
                 .waypoint = last->waypoint + 1,
                 .stop = stop,
                 .heading = heading_of(vec2_xz(way)),
                 .kind = (uint8_t)kind,
                 .turns = vec2_length(vec2_xz(way)) > max_d(LEAST_LEG, length / 50)};
}

static inline wend_vec3 leg_start(const Leg* leg) {
    return leg_stands(leg) ? leg->end : leg[-1].end;
}

// Metres from the start of `first` to the end of `last`. `first` must not be the first of its course.
static inline double legs_length(const Leg* first, const Leg* last) {
    return last->distance - first[-1].distance;
}

// The time that waits and links take from the start of `first` to the end of `last`. `first` must not be the first of
// its course.
static inline wend_ticks legs_duration(const Leg* first, const Leg* last) {
    return last->waited - first[-1].waited;
}

static inline double leg_length(const Leg* leg) {
    return leg_moves(leg) ? legs_length(leg, leg) : 0;
}

// The time that a wait or a link takes. 0 for a leg that moves.
static inline wend_ticks leg_duration(const Leg* leg) {
    return legs_duration(leg, leg);
}

// The unit direction of travel. Zero unless the leg moves.
static inline Vec leg_tangent(const Leg* leg) {
    return vec_from(leg->direction);
}

static inline wend_vec3 leg_velocity(const Leg* leg, float speed) {
    return (wend_vec3){leg->direction.x * speed, leg->direction.y * speed, leg->direction.z * speed};
}

// The point that is `remaining` metres before the leg's end.
static inline Vec leg_point(const Leg* leg, double remaining) {
    return vec_add_scaled(vec_from(leg->end), leg_tangent(leg), -remaining);
}

// The metres that remain of a leg where it comes nearest to a point: in space, or `horizontally`.
static inline double leg_nearest(const Leg* leg, Vec point, bool horizontally) {
    const Vec direction = {leg->direction.x, horizontally ? 0 : leg->direction.y, leg->direction.z};
    const double squared = vec_dot(direction, direction);
    const double remaining = squared > 0 ? vec_dot(vec_sub(vec_from(leg->end), point), direction) / squared : 0;
    return clamp_d(remaining, 0, leg_length(leg));
}

static inline LinkArc leg_link_arc(const Leg* leg) {
    static const wend_link_kind kinds[] = {[LEG_JUMP] = WEND_LINK_JUMP,
                                           [LEG_DROP] = WEND_LINK_DROP,
                                           [LEG_LADDER] = WEND_LINK_LADDER,
                                           [LEG_TELEPORT] = WEND_LINK_TELEPORT};
    WEND_ASSERT(leg_is_link(leg));
    return (LinkArc){leg_start(leg), leg->end, kinds[leg->kind], leg->arc};
}

// A pace is ticks a metre. It is 0 for a speed that stands still.
static inline double speed_pace(float speed) {
    return speed >= LEAST_SPEED ? WEND_TICKS_PER_SECOND / (double)speed : 0;
}

static inline wend_ticks pace_ticks(double metres, double pace) {
    return (wend_ticks)(metres * pace + 0.5);
}

// The time from the course's start to the leg's end.
static inline wend_ticks leg_time(const Leg* leg, double pace) {
    return pace_ticks(leg->distance, pace) + leg->waited;
}

// The time from the course's start to the leg's start. The leg must not be the first.
static inline wend_ticks leg_start_time(const Leg* leg, double pace) {
    return leg_time(leg - 1, pace);
}

// The metres that remain of a leg that moves, some ticks before its end.
static inline double leg_remaining(const Leg* leg, wend_ticks before_end, double pace) {
    return clamp_d((double)before_end / pace, 0, leg_length(leg));
}

#endif
