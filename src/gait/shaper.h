// Shaping a taut path by a gait.
//
// The walls near the path are gathered first (walls.c). The path's corners are then moved and added to as the knots of
// a control polygon, in plain 2D geometry against those walls (margin.c and corners.c). Nothing depends on that being
// right: each straight and each curve of the result is proven on the navgrid (strokes.c), and if one fails the taut
// path itself is walked. Last, the strokes get their speeds (speeds.c).
#ifndef WEND_GAIT_SHAPER_H
#define WEND_GAIT_SHAPER_H

#include "base/bezier.h"
#include "gait/gait.h"
#include "search/search.h"

// A point of a proven path.
typedef struct TautPoint {
    wend_vec3 at;
    wend_ticks wait; // for a door to open; 0 for none
    Vec2 front;      // with a wait: the place before the door at which to stand, if there is room
} TautPoint;

// A piece of the rim of the walkable ground, in metres.
typedef struct Wall {
    Vec2 from, to;
    bool tried; // the path has been moved away from it, or cannot be
} Wall;

// A corner of the control polygon.
typedef struct Knot {
    Vec2 at;
    double y;
    double slack;                  // metres inside the knot at which its curve may pass
    double cut;                    // metres before and after the knot at which its curve begins and ends
    wend_ticks wait;               // as in TautPoint
    uint32_t first_wall, end_wall; // the walls that may be near it
    bool pinned;                   // it is an end, or gives an end its direction, and so does not move
    bool halts;                    // the NPC comes to rest here, and turns on the spot
    bool needed;                   // it leads round something other than a wall, such as dear ground
} Knot;

// A straight or a curve of a shaped path. It starts where the stroke before it ends.
typedef struct Stroke {
    wend_vec3 end;
    Vec2 control; // if it `curves`
    double length;
    double limits[2]; // the highest speeds at its start and its end, in metres a second
    double speeds[2]; // once they are worked out
    wend_ticks wait;  // for a door, before it starts
    uint32_t tag;     // the caller's
    bool curves;
} Stroke;

// Working memory. All zero is a new one.
typedef struct ShaperMemory {
    ARRAY(TautPoint) points;
    ARRAY(Wall) walls;
    ARRAY(Knot) knots;
    ARRAY(Stroke) strokes;
    ARRAY(RegionRef) regions;
    ARRAY(uint64_t) seen; // a hash set of `regions`
} ShaperMemory;

typedef struct Shaper {
    ShaperMemory* memory;
    const wend_allocator* allocator;
    wend_search* search;
    const wend_navgrid* grid; // null for a plain polyline, which has no walls and needs no proof
    Rules rules;
    const Gait* gait;
    double speed; // the highest, in metres a second
    int64_t work; // so far, in the budget's units
} Shaper;

// The functions that return bool are false if memory ran out.

// Appends the strokes of the path in `points`, which has at least two. They have their limits, but no speeds yet.
bool wend__shaper_shape(Shaper* shaper, Boundary entry, Boundary exit);

// The speeds at the two ends of some strokes, in metres a second.
typedef struct EndSpeeds {
    double entry, exit;
} EndSpeeds;

// Gives the strokes their speeds. If the last stroke leads on to the stroke `loop`, their speeds agree there; else
// `loop` is NO_INDEX. A boundary that is fixed is met even where that takes more than the gait's acceleration, but with
// `may_lag` the strokes rather end more slowly. Returns the speeds that the acceleration allows at the ends.
EndSpeeds wend__shaper_time(const Shaper* shaper, Boundary entry, Boundary exit, uint32_t loop, bool may_lag);

// A part of a straight stroke with one acceleration.
typedef struct Ramp {
    double until;     // the share of the stroke's length at which it ends
    double speeds[2]; // at its start and its end
} Ramp;

// Cuts a straight stroke into at most three ramps: speeding up, cruising and slowing down. Returns how many.
uint32_t wend__stroke_ramps(const Shaper* shaper, const Stroke* stroke, Ramp ramps[3]);

#endif
