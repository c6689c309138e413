// Laying a span: the legs from one stop to the next.
#ifndef WEND_ROUTE_SPAN_H
#define WEND_ROUTE_SPAN_H

#include "route/course.h"

// A stop that is on, in the order of the walk.
typedef struct Visit {
    uint32_t stop;
    Location middle, own; // the stop on the route's middle line, and in this lane
    bool is_awaited;      // its sector is not there, so the locations have only their positions
} Visit;

typedef struct SpanBuilder {
    Course* course;
    const Layout* layout;
    const PathResult* path; // the last path that was planned, or null
    ARRAY(Location) turns;  // the lane's corners between two stops; the caller releases them
    Rules aside;            // for raycasts from the middle path to the lane
    bool stale;             // some path led over a stale tile, and so proved nothing
    bool forced;            // some path went through a shut door because there was no other
    wend_error* error;
} SpanBuilder;

static inline bool span_has_lane(const SpanBuilder* builder) {
    return builder->layout->lane != NO_INDEX && builder->course->lane_count > 1;
}

// Searches, and counts the work. A search that is the same as the last is not made again. Null if memory ran out.
const PathResult* wend__layout_search(const Layout* layout, DoorRule doors, const Location* from, const Location* to);

// Appends the legs of a transfer to `end`. A way there and a way back are one path, wherever they may be.
wend_status wend__span_lay_transfer(SpanBuilder* builder, const Visit* from, const Visit* to, wend_vec3 end);

// Plans the middle path, between the middles of two visits.
wend_status wend__span_plan_middle(SpanBuilder* builder, const Visit* from, const Visit* to);

// Appends the legs to `end`, which is at a visit. On the way `back` a lane keeps to its side of the road, which is then
// on the NPC's other side.
wend_status wend__span_lay(SpanBuilder* builder, const Visit* from, const Visit* to, wend_vec3 end, bool back);

// Moves a location to the lane's place beside it. `way` is the direction of travel, in XZ.
Location wend__lane_beside(const SpanBuilder* builder, const Location* middle, Vec2 way);

// Lists where the lane turns: beside each bend of the middle path, which must be the last path planned. False if memory
// ran out.
bool wend__lane_list_turns(SpanBuilder* builder, const Visit* from, const Visit* to, bool back);

#endif
