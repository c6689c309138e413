// Feels its way over a level's raw shapes with rays, to measure why a body cannot pass. It never reads a navgrid.
#ifndef WEND_BENCH_PROBE_H
#define WEND_BENCH_PROBE_H

#include "common.h"

// Each is outside what the search promises to find.
typedef enum Cause {
    CAUSE_NONE,
    CAUSE_SOLID,    // inside a solid, or through a wall
    CAUSE_STEEP,    // a face steeper than the slope; degrees
    CAUSE_STAIRS,   // steps that together climb faster than the slope
    CAUSE_RISER,    // higher than the step; metres
    CAUSE_GAP,      // no ground for more than a cell
    CAUSE_HEADROOM, // less than two cells to spare; metres from floor to ceiling
    CAUSE_NARROW,   // a way less than 2r + 3 cells wide; metres
    CAUSE_BEVEL,    // a steep face that is lower than the step, but wider than a cell; metres in plan
    CAUSE_COUNT
} Cause;

typedef struct Finding {
    Cause cause;
    double amount; // 0 for a cause without a unit
    wend_vec3 place;
} Finding;

typedef struct Survey {
    const wend_level* level;
    wend_body body;
    double cell;
} Survey;

// The nearest surface straight above or below. Recast's heights can be metres out on rough ground.
wend_vec3 survey_settle(const Survey* survey, wend_vec3 point);

// Follows a line in plan, from the ground at its first point. Gives the first obstacle on it, or else its narrowest
// place if that is too narrow, or else its widest bevel if that is too wide.
Finding survey_line(const Survey* survey, Polyline line);

#endif
