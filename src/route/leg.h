// One leg of a course, and its geometry.
//
// A plain leg is a straight line at a steady speed. A gait's legs are eased: each has a constant acceleration, and so
// is a quadratic curve. An eased leg counts as long as the NPC would go in its time at full speed, and so do the metres
// that remain of it. So one table of legs serves every speed.
//
// A leg stores only its end, and starts where the leg before it in the course ends. A course starts with a leg that
// stands, so every leg that goes anywhere has one before it.
#ifndef WEND_ROUTE_LEG_H
#define WEND_ROUTE_LEG_H

#include "base/bezier.h"
#include "nav/live.h"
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

    LEG_CURVE = 8, // an eased move that bends
    LEG_HALT = 9,  // a wait between stops, for a door or to turn on the spot
    LEG_RIDE = 10, // a link on a platform. The halt before it lasts until the NPC can board, and its own time varies
} LegKind;

// What a changing world has done to a leg. Stored in snapshots: append only.
typedef enum LegFlag {
    LEG_INVALID = 1 << 0,      // the leg has no proof. An NPC that comes to it stays at its start
    LEG_RECHECK = 1 << 1,      // there may now be a better path for the leg's span
    LEG_IS_DETOUR = 1 << 2,    // the leg was laid in place of an invalid one
    LEG_INVALIDATING = 1 << 3, // the leg is about to become invalid. This lasts only within one call
    LEG_UNPLANNED = 1 << 4,    // the leg is invalid, and stands in for a span that has never had a path
    LEG_POSTPONED = 1 << 5,    // the mending that has begun is yet to come to the leg's span
} LegFlag;

enum {
    LEG_STOP_MASK = (1 << 20) - 1,
    LEG_KIND_MASK = 15,
    LEG_EASE_STEPS = 4094,  // into which the chord is cut, for the place of the control point along it
    LEG_BEND_STEPS = 16384, // the same across it
};

// A city's schedules hold millions of legs, so a leg keeps nothing that its neighbours give. A link's handle lies in
// fields that the link and the move after it have no other use for; see leg_link.
typedef struct Leg {
    wend_vec3 end;
    uint32_t tally;        // see leg_waypoint and leg_link
    double distance;       // metres from the course's start to the leg's end
    wend_ticks waited;     // the time of all waits and links from the course's start to the leg's end
    unsigned stop : 20;    // the stop that the leg leads to, or stands at
    unsigned kind : 4;     // LegKind
    unsigned turns : 1;    // the leg is straight and moves in XZ, or stands with a facing
    unsigned arrives : 1;  // the leg's end is the arrival at `stop`
    unsigned animates : 1; // the leg arrives at a stop that has an animation
    unsigned doorway : 1;  // an NPC on the leg holds open a door that it is about to pass, or is in
    unsigned ease : 4;     // see leg_ease
    uint16_t heading;      // as in facing.h, if the leg `turns`. Of a curve: how far its control point lies aside
    uint8_t arc;           // of a link: LinkArc.height. Of a move: see leg_ease
    uint8_t flags;         // any LegFlag values
} Leg;

static inline bool leg_moves(const Leg* leg) {
    return leg->kind == LEG_MOVE || leg->kind == LEG_APPROACH || leg->kind == LEG_CURVE;
}

// For a leg that moves: 0 if it is plain, or else one more than the steps along its chord at which its control point
// is.
static inline uint32_t leg_ease(const Leg* leg) {
    return (uint32_t)leg->ease << 8U | leg->arc;
}

static inline void leg_set_ease(Leg* leg, uint32_t ease) {
    WEND_ASSERT(leg_moves(leg) && ease <= LEG_EASE_STEPS + 1);
    leg->ease = ease >> 8U & 0xFU;
    leg->arc = (uint8_t)ease;
}

static inline bool leg_is_eased(const Leg* leg) {
    return leg_ease(leg) != 0 && leg_moves(leg);
}

static inline bool leg_stands(const Leg* leg) {
    return leg->kind == LEG_STAND || leg->kind == LEG_END;
}

static inline bool leg_is_link(const Leg* leg) {
    return leg->kind == LEG_JUMP || leg->kind == LEG_DROP || leg->kind == LEG_LADDER || leg->kind == LEG_TELEPORT ||
           leg->kind == LEG_RIDE;
}

static inline bool leg_is_invalid(const Leg* leg) {
    return (leg->flags & LEG_INVALID) != 0;
}

// The index of the route's waypoint at the leg's end. A link shares it with the move after it.
static inline uint32_t leg_waypoint(const Leg* leg) {
    return leg[leg_is_link(leg)].tally;
}

// The link that a leg takes, or null.
static inline wend_link leg_link(const Leg* leg) {
    if (!leg_is_link(leg)) {
        return (wend_link){0};
    }
    return (wend_link){leg[1].heading == UINT16_MAX ? LEDGE_LINK_ID : (uint64_t)leg->tally << 32U | leg[1].heading};
}

// The move that follows the link must be there already.
static inline void leg_set_link(Leg* leg, wend_link link) {
    WEND_ASSERT(leg_is_link(leg) && !leg[1].turns);
    leg->tally = (uint32_t)(link.id >> 32U);
    leg[1].heading = (uint16_t)link.id;
}

static inline LegKind leg_kind_of_link(wend_link_kind kind) {
    static const LegKind kinds[] = {[WEND_LINK_JUMP] = LEG_JUMP,
                                    [WEND_LINK_DROP] = LEG_DROP,
                                    [WEND_LINK_LADDER] = LEG_LADDER,
                                    [WEND_LINK_TELEPORT] = LEG_TELEPORT,
                                    [WEND_LINK_RIDE] = LEG_RIDE};
    return kinds[kind];
}

// The leg that moves on from `last` to `end`, which must be at least LEAST_LEG away.
static inline Leg leg_moving_to(const Leg* last, LegKind kind, wend_vec3 end, uint32_t stop) {
    const Vec way = vec_sub(vec_from(end), vec_from(last->end));
    const double length = vec_length(way);
    WEND_ASSERT(length >= LEAST_LEG);
    return (Leg){.end = end,
                 .distance = last->distance + length,
                 .waited = last->waited,
                 .tally = last->tally + 1,
                 .stop = stop & LEG_STOP_MASK,
                 .heading = heading_of(vec2_xz(way)),
                 .kind = kind & LEG_KIND_MASK,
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

// The halt before a ride is the only one that has no time of its own.
static inline bool leg_awaits_ride(const Leg* leg) {
    return leg->kind == LEG_HALT && leg_duration(leg) == 0;
}

// Whether a leg is a halt in which an NPC only turns. An NPC that steers turns as it goes, and has no use for it.
static inline bool leg_only_turns(const Leg* leg) {
    return leg->kind == LEG_HALT && !leg->doorway && !leg_awaits_ride(leg);
}

// The share of its chord at which the control point of a leg that moves lies.
static inline double leg_control_share(const Leg* leg) {
    return leg_ease(leg) != 0 ? (leg_ease(leg) - 1) * (1.0 / LEG_EASE_STEPS) : 0.5;
}

// The share of its chord by which a leg's control point lies towards vec2_left.
static inline double leg_bend(const Leg* leg) {
    return leg->kind == LEG_CURVE ? ((int32_t)leg->heading - 2 * LEG_BEND_STEPS) * (1.0 / LEG_BEND_STEPS) : 0;
}

// For a leg that moves.
static inline Bezier leg_curve(const Leg* leg) {
    const Vec from = vec_from(leg[-1].end);
    const Vec chord = vec_sub(vec_from(leg->end), from);
    const Vec control =
        vec_add_scaled(vec_add_scaled(from, chord, leg_control_share(leg)), (Vec){-chord.z, 0, chord.x}, leg_bend(leg));
    return (Bezier){from, control, vec_from(leg->end)};
}

// The parameter of a leg's curve at which some metres remain.
static inline double leg_parameter(const Leg* leg, double remaining) {
    return remaining > 0 ? 1 - remaining / leg_length(leg) : 1;
}

// The most metres by which a leg strays from its chord.
static inline float leg_bulge(const Leg* leg) {
    return leg->kind == LEG_CURVE
               ? (float)(fabs(leg_bend(leg)) / 2 * vec_distance(vec_from(leg->end), vec_from(leg[-1].end)))
               : 0;
}

// The metres over the ground from where some remain of a leg to its end.
static inline double leg_ground_left(const Leg* leg, double remaining) {
    if (!leg_is_eased(leg)) {
        return leg_moves(leg) ? remaining : 0;
    }
    const Bezier curve = leg_curve(leg);
    return bezier_length_from(&curve, leg_parameter(leg, remaining));
}

// The unit direction from a leg's start to its end. Zero unless the leg moves.
static inline wend_vec3 leg_direction(const Leg* leg) {
    if (!leg_moves(leg)) {
        return (wend_vec3){0};
    }
    const Vec way = vec_sub(vec_from(leg->end), vec_from(leg[-1].end));
    const double length = vec_length(way);
    return vec_round(vec_scale(way, length > 0 ? 1 / length : 0));
}

static inline Vec leg_tangent(const Leg* leg) {
    return vec_from(leg_direction(leg));
}

// The velocity at a speed of 1, where some metres remain of a leg.
static inline Vec leg_rate(const Leg* leg, double remaining) {
    if (!leg_is_eased(leg)) {
        return leg_tangent(leg);
    }
    const Bezier curve = leg_curve(leg);
    return vec_scale(bezier_rate(&curve, leg_parameter(leg, remaining)), 1 / leg_length(leg));
}

// For a plain leg.
static inline wend_vec3 leg_velocity(const Leg* leg, float speed) {
    const wend_vec3 direction = leg_direction(leg);
    return (wend_vec3){direction.x * speed, direction.y * speed, direction.z * speed};
}

// Whether a leg gives an NPC a heading.
static inline bool leg_faces(const Leg* leg) {
    return leg->turns || leg->kind == LEG_CURVE;
}

// The heading where some metres remain of a leg that faces.
static inline uint16_t leg_heading(const Leg* leg, double remaining) {
    return leg->kind == LEG_CURVE ? heading_of(vec2_xz(leg_rate(leg, remaining))) : leg->heading;
}

// The point that is `remaining` metres before the leg's end.
static inline Vec leg_point(const Leg* leg, double remaining) {
    if (leg_is_eased(leg)) {
        const Bezier curve = leg_curve(leg);
        return bezier_point(&curve, leg_parameter(leg, remaining));
    }
    return vec_add_scaled(vec_from(leg->end), leg_tangent(leg), -remaining);
}

double wend__eased_leg_nearest(const Leg* leg, Vec point, bool horizontally);

// The metres that remain of a leg where it comes nearest to a point: in space, or `horizontally`.
static inline double leg_nearest(const Leg* leg, Vec point, bool horizontally) {
    if (leg_is_eased(leg)) {
        return wend__eased_leg_nearest(leg, point, horizontally);
    }
    Vec direction = leg_tangent(leg);
    direction.y = horizontally ? 0 : direction.y;
    const double squared = vec_dot(direction, direction);
    const double remaining = squared > 0 ? vec_dot(vec_sub(vec_from(leg->end), point), direction) / squared : 0;
    return clamp_d(remaining, 0, leg_length(leg));
}

// False if a leg surely stays more than `margin` metres from a box in XZ. It is far cheaper than a test of shapes.
static inline bool leg_may_touch(const Leg* leg, const wend_bounds* box, float margin) {
    const wend_vec3 start = leg_start(leg);
    margin += leg_bulge(leg);
    if (leg->kind == LEG_RIDE) {
        return true;
    }
    return min_f(start.x, leg->end.x) - margin <= box->max.x && max_f(start.x, leg->end.x) + margin >= box->min.x &&
           min_f(start.z, leg->end.z) - margin <= box->max.z && max_f(start.z, leg->end.z) + margin >= box->min.z;
}

// Whether a body on a leg comes within `radius` of any shape, with its axis at some heights above the feet.
bool wend__leg_is_near(const Leg* leg, const Overlay* overlay, Shapes shapes, Range axis, double radius);

static inline LinkArc leg_link_arc(const Leg* leg) {
    static const wend_link_kind kinds[] = {[LEG_JUMP] = WEND_LINK_JUMP,
                                           [LEG_DROP] = WEND_LINK_DROP,
                                           [LEG_LADDER] = WEND_LINK_LADDER,
                                           [LEG_TELEPORT] = WEND_LINK_TELEPORT,
                                           [LEG_RIDE] = WEND_LINK_RIDE};
    WEND_ASSERT(leg_is_link(leg));
    return (LinkArc){leg_start(leg), leg->end, kinds[leg->kind], leg->arc, NULL};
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
