// What one task of a step leaves behind: events, and work that only one thread may do.
//
// A step that fails must change nothing, and must lose no event. So where entities listen it is first rehearsed on
// copies, which only counts, and room is made for that many.
#ifndef WEND_WORLD_REPORT_H
#define WEND_WORLD_REPORT_H

#include "world/state.h"

typedef struct Report {
    bool rehearsal;
    bool replan;        // some walker has ERRAND_REPLAN
    wend_event* events; // not in a rehearsal
    uint32_t event_count;
    uint32_t retired; // the first of the joins that have ended, or NO_INDEX
} Report;

// A rehearsal stops here: the step will be refused.
static inline bool report_overflows(const Report* report) {
    return report->event_count > WEND_MAX_EVENTS;
}

// Reports those of `kinds` that the entity listens for and that its stop has.
void wend_report_events(Report* report, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                        wend_ticks time);

// Takes an entity from the end of its join to the leg of its route that this leads to. Returns when that leg ends.
wend_ticks wend_report_joined(Report* report, wend_world* world, Progress* progress, wend_ticks time);

// Sorts the world's events.
void wend_events_sort(wend_world* world);

// Reports the end of a leg, and the start of the one after it.
static inline void report_leg_change(Report* report, const wend_world* world, const Progress* progress,
                                     const Leg* ended, const Leg* next, wend_ticks time) {
    if (world->listener_count != 0) {
        const wend_event_kinds kinds = (ended->arrives ? WEND_EVENT_ARRIVED | WEND_EVENT_NAMED : 0U) |
                                       (next->kind == LEG_END ? WEND_EVENT_FINISHED : 0U);
        if (kinds != 0) {
            wend_report_events(report, world, progress, kinds, time);
        }
    }
}

#endif
