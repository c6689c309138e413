// Events: what happened during the last step.
#ifndef WEND_EVENT_H
#define WEND_EVENT_H

#include "entity.h"

enum {
    WEND_MAX_EVENTS = 1 << 25, ///< In one step. A step that would fire more is refused.
};

typedef struct wend_event {
    wend_ticks time; ///< When it happened, which is usually between two frames.
    wend_entity entity;
    wend_route route;
    const char* name; ///< The stop's event for WEND_EVENT_NAMED, else the kind in words. Never null.
    wend_event_kind kind;
    uint32_t stop;  ///< The stop that the entity is at, or heads for.
    uint64_t value; ///< The stop's, for WEND_EVENT_NAMED. The new slot, for WEND_EVENT_SCHEDULE.
    uint64_t reserved[2];
} wend_event;

typedef struct wend_events {
    const wend_event* items;
    uint32_t count;
} wend_events;

/// The events of the last step: by time, then by entity, then as they happened. They hold until the next step.
WEND_API wend_events wend_world_get_events(const wend_world* world);

/// A kind in words: "arrived", "named", "lap", "schedule", "departed", "finished" or "blocked".
WEND_API const char* wend_event_kind_name(wend_event_kind kind);

#endif
