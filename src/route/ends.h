// How a span of a gait's route, when it is laid by itself, is to meet the spans on either side.
#ifndef WEND_ROUTE_ENDS_H
#define WEND_ROUTE_ENDS_H

#include "route/refine.h"

// A span that is being laid again.
typedef struct SpanSite {
    const Course* old;
    uint32_t first, last;  // the span's old legs
    const Course* course;  // the new one so far, which ends with the span's plain legs
    uint32_t first_laid;   // the first of those
    const Leg* loop_start; // the new leg that follows, if the span closes a loop that has other spans. Else null
    bool frees_ends;       // it may pass a stop faster than it did, if the span beyond is a detour too
} SpanSite;

// Sets the ends and the bearing of `refining`. Returns whether the span's old legs have the speeds that its neighbours
// demand.
bool wend__span_find_ends(const SpanSite* span, const Layout* layout, Refining* refining);

#endif
