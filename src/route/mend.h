// Mending a course after the world has changed. Only the spans that are in doubt are planned again, in the way that
// they first were, so a course goes back to exactly what it was when the world does.
#ifndef WEND_ROUTE_MEND_H
#define WEND_ROUTE_MEND_H

#include "route/course.h"

// What has become of a leg.
typedef struct LegFate {
    uint32_t leg; // the same in the new course or, if it is `gone`, the one to head for instead
    bool gone;
} LegFate;

typedef struct Mended {
    Course course;
    ARRAY(LegFate) fates; // of the old legs
    bool rerouted;        // some are gone
    bool unmendable;      // some are lost for want of another way, so that any opening may help
    int64_t work;         // in the budget's units
} Mended;

// `ends` is null, or for a course without stops where it is to start and end. False if memory ran out. Release the
// result either way.
bool wend__course_mend(const Course* old, const Layout* layout, const wend_vec3* ends, Mended* mended);

void wend__mended_release(Mended* mended, const wend_allocator* allocator);

#endif
