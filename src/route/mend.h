// Mending a course after the world has changed. Only spans with a leg that is invalid or to be rechecked are planned
// again. They are planned just as they first were, so a course goes back to exactly what it was when the world does.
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
    bool rerouted;        // some old legs are gone
    bool unmendable;      // some legs stay invalid for want of a detour, so any opening may help
    bool stale;           // a stale tile kept some span or stop from being mended
    int64_t work;         // in the budget's units
} Mended;

// Builds the mended copy of a course. For a transfer, which has no stops, `ends` is where it is to start and to end;
// otherwise it is null. False if memory ran out. Release the result either way.
bool wend__course_mend(const Course* old, const Layout* layout, const wend_vec3* ends, Mended* mended);

void wend__mended_release(Mended* mended, const wend_allocator* allocator);

#endif
