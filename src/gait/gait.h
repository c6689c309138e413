// A gait's figures, and the motion at either end of a path that is shaped by it.
#ifndef WEND_GAIT_GAIT_H
#define WEND_GAIT_GAIT_H

#include "base/vec.h"

// The limits of wend_gait_def.
#define MAX_GAIT_MARGIN 10.0F
#define MAX_TURN_RADIUS 50.0F
#define LEAST_ACCELERATION 0.01F
#define MAX_ACCELERATION 1000.0F
#define LEAST_TURN_RATE 6.0F
#define MAX_TURN_RATE 36000.0F

// Paths use this share of a gait's acceleration. The rest covers the rounding of their legs.
#define USED_ACCELERATION 0.97

// An NPC halts at a stop that it could pass only below this share of its speed, since it would creep round the curve.
#define LEAST_PASSING_SHARE 0.15

// As in wend_gait_def.
typedef struct Gait {
    float margin, turn_radius, acceleration, turn_rate, least_turn_radius, keep_right;
} Gait;

static inline bool gait_is_sound(const Gait* gait) {
    return gait->margin >= 0 && gait->margin <= MAX_GAIT_MARGIN && gait->keep_right >= 0 &&
           gait->keep_right <= MAX_GAIT_MARGIN && gait->turn_radius >= 0 && gait->turn_radius <= MAX_TURN_RADIUS &&
           gait->least_turn_radius >= 0 && gait->least_turn_radius <= MAX_TURN_RADIUS &&
           gait->acceleration >= LEAST_ACCELERATION && gait->acceleration <= MAX_ACCELERATION &&
           gait->turn_rate >= LEAST_TURN_RATE && gait->turn_rate <= MAX_TURN_RATE;
}

static inline bool gait_is_cart(const Gait* gait) {
    return gait->least_turn_radius > 0;
}

static inline double gait_turn_radians(const Gait* gait) {
    return gait->turn_rate * 0.017453292519943295;
}

// The seconds of an about-turn on the spot. A facing starts such a turn at twice its mean rate; see route/facing.h.
static inline float gait_half_turn_seconds(const Gait* gait) {
    return 360 / gait->turn_rate;
}

// The metres in which the gait stops from a speed.
static inline double gait_braking_distance(const Gait* gait, double speed) {
    return speed * speed / (2 * USED_ACCELERATION * gait->acceleration);
}

// The metres that a path needs in order to leave one motion and blend into another.
static inline double gait_blending_distance(const Gait* gait, double speed) {
    return 2 * gait_braking_distance(gait, speed) + 2 * gait->turn_radius;
}

// How a path begins or ends.
typedef enum BoundaryKind {
    BOUNDARY_REST,    // at rest. Only a cart keeps to `way`
    BOUNDARY_PASSING, // along `way`, at whatever speed suits. At an end of all the strokes, that is at most `speed`
    BOUNDARY_FIXED,   // along `way` at `speed`, as other legs or a moving NPC demand
} BoundaryKind;

typedef struct Boundary {
    BoundaryKind kind;
    Vec2 way;     // a unit vector, or zero for any
    double speed; // metres a second
    bool brakes;  // of a fixed start: the path first comes to rest along `way`
} Boundary;

#endif
