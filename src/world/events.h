// What one task of a step leaves behind: events, and chores that only one thread may do.
//
// A step that fails must move nothing, and must lose no event. So where entities listen it is first rehearsed on
// copies, which only counts, and room is made for that many.
#ifndef WEND_WORLD_EVENTS_H
#define WEND_WORLD_EVENTS_H

#include "world/state.h"

// The fast path and the walkers keep their chores apart, so that their order does not depend on the threads.
typedef enum DeferredList {
    DEFERRED_FAST,
    DEFERRED_WALKERS,
    DEFERRED_LIST_COUNT
} DeferredList;

typedef struct TaskOutput {
    wend_event* events; // not in a rehearsal
    uint32_t event_count, event_room;
    uint32_t deferred[DEFERRED_LIST_COUNT]; // the last of the joins and wanders that have ended, or NO_INDEX
    uint32_t held;                          // the last slot, plus one, that a lost leg has stopped on the fast path
    DeferredList list;                      // in use
    bool dry_run;
    bool silent;       // no entity listens: a skip
    bool needs_update; // some walker has MODE_NEEDS_UPDATE
} TaskOutput;

static inline TaskOutput output_empty(void) {
    return (TaskOutput){.deferred = {NO_INDEX, NO_INDEX}};
}

// A rehearsal stops here: the step will be refused.
static inline bool output_overflows(const TaskOutput* output) {
    return output->event_count > WEND_MAX_EVENTS;
}

static inline wend_event_kinds output_listens(const TaskOutput* output, const wend_world* world, uint32_t slot) {
    return output->silent || world->listener_count == 0 ? 0U : world->entities.items[slot].events;
}

// Reports those of `kinds` that the entity listens for and that its stop has.
void wend__output_events(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                         wend_ticks time);

// Reports one event, if the entity listens for it. The caller gives its time, its kind and what it concerns.
void wend__output_event(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event event);

// The same outside the moving part of a step, at the world's time. Room must have been made among the notices.
void wend__raise_event(wend_world* world, uint32_t slot, wend_event event);

// Sorts the world's events.
void wend__events_sort(wend_world* world);

#endif
