// What one task of a step leaves behind: events, and deferred work that only one thread may do.
//
// A step that fails must move nothing, and must lose no event. So if any entity listens, the step first counts the
// events, and makes room for them. On the fast path that is the first half of the work: the changes of leg are found
// and worked out, and later only stored. Any other listener is counted by a dry run on a copy.
#ifndef WEND_WORLD_EVENTS_H
#define WEND_WORLD_EVENTS_H

#include "world/state.h"

// The fast path and the walkers keep their deferred work apart, so that its order does not depend on the threads.
typedef enum DeferredList {
    DEFERRED_FAST,
    DEFERRED_WALKERS,
    DEFERRED_LIST_COUNT
} DeferredList;

typedef struct TaskOutput {
    wend_event* events; // null in a dry run
    uint32_t event_count, event_room;
    LegChange* changes;                     // of the task's rows; null unless the step counts its events first
    uint32_t change_count, change_room;     // a count above the room says how much is needed
    uint32_t deferred[DEFERRED_LIST_COUNT]; // lists of ended joins and wanders, by Track.next_deferred
    uint32_t held;                          // list of fast NPCs at an invalid or a watched leg, by `next_held`
    uint32_t moved;                         // list of the entities that the observers must hear of, by `next_moved`
    DeferredList list;                      // the list that deferred work is added to
    bool dry_run;                           // events are only counted, and nothing moves
    bool silent;                            // no events are reported, as in a skip
    bool needs_update;                      // some walker has MODE_NEEDS_UPDATE
} TaskOutput;

static inline TaskOutput output_empty(void) {
    return (TaskOutput){.deferred = {NO_INDEX, NO_INDEX}};
}

// Whether there are too many events. A dry run then stops, and the step is refused.
static inline bool output_overflows(const TaskOutput* output) {
    return output->event_count > WEND_MAX_EVENTS;
}

static inline wend_event_kinds output_listens(const TaskOutput* output, const wend_world* world, uint32_t slot) {
    return output->silent || world->listener_count == 0 ? 0U : entity_events(world, slot);
}

// Those of `kinds` that a stop can report.
static inline wend_event_kinds stop_events(const Course* course, uint32_t stop, wend_event_kinds kinds) {
    const bool lacks_name = (kinds & WEND_EVENT_NAMED) != 0 && course->stops.items[stop].event == NO_INDEX;
    return lacks_name ? kinds & ~(uint32_t)WEND_EVENT_NAMED : kinds;
}

// An entity at a stop.
typedef struct AtStop {
    wend_ticks time;
    wend_route route;
    uint32_t slot, stop;
} AtStop;

// Reports each of `kinds`, which the entity must listen for, and that stop of `track` must have.
void wend__output_stop_events(TaskOutput* output, const wend_world* world, const Track* track, const AtStop* at,
                              wend_event_kinds kinds);

// Reports each of `kinds` that the entity listens for and that its stop has.
void wend__output_events(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                         wend_ticks time);

// Reports one event, if the entity listens for it. The caller gives its time, its kind and what it concerns.
void wend__output_event(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event event);

// Reports one event outside the moving part of a step, at the world's time, if the entity listens for it. Room must
// have been made in `pending_events`.
void wend__raise_event(wend_world* world, uint32_t slot, wend_event event);

// Makes room for a step's events, the pending ones included. False if memory ran out.
bool wend__events_reserve(wend_world* world, uint64_t count);

// Replaces the world's events with the pending events and those of the tasks, sorted by time and then by entity.
void wend__events_collect(wend_world* world, const TaskOutput* outputs, uint32_t count);

// If more events are pending than before, adds them to those that the step has collected. For lack of memory they wait.
void wend__events_collect_late(wend_world* world, uint32_t pending_before);

// Makes room for an entity to report some events. False if memory ran out.
bool wend__events_reserve_mask(wend_world* world, uint32_t slot, wend_event_kinds events);

// Chooses the events that an entity reports. Room must have been made.
void wend__events_set_mask(wend_world* world, uint32_t slot, wend_event_kinds events);

#endif
