// Mending a course after the world has changed. Only spans with a leg that is invalid or to be rechecked are planned
// again. They are planned just as they first were, so a course goes back to exactly what it was when the world does.
// A gait's course goes back to the same way, but is shaped span by span, and may pass a stop a little differently.
#ifndef WEND_ROUTE_MEND_H
#define WEND_ROUTE_MEND_H

#include "route/course.h"

// What has become of a leg.
typedef struct LegFate {
    uint32_t leg; // the leg's index in the new course or, if it is `gone`, the leg to head for instead
    bool gone;
} LegFate;

typedef struct Mended {
    Course course;
    ARRAY(LegFate) fates; // one for each old leg
    bool rerouted;        // some old legs are gone, other than unplanned ones
    bool planned;         // some unplanned legs are gone
    bool meets_door;      // a span that was planned for the first time is barred, and may have another way
    bool unmendable;      // some legs stay invalid for want of a detour, so any opening may help
    bool stale;           // a stale tile kept some span or stop from being mended
} Mended;

// What mending costs besides its searches, in the budget's units.
enum {
    WORK_COURSE = 12,
    LEGS_PER_WORK = 2,
    WORK_STOP = 20, // to find on the navgrid
};

// Builds the mended copy of a course. It plans the spans that have moved, or have any of the flags `due`. Those that
// are beyond the limit of work get LEG_POSTPONED. For a transfer, which has no stops, `ends` is where it is to start
// and to end; otherwise it is null. False if memory ran out. Release the result either way.
bool wend__course_mend(const Course* old, const Layout* layout, const wend_vec3* ends, uint32_t due, Mended* mended);

void wend__mended_release(Mended* mended, const wend_allocator* allocator);

#endif
