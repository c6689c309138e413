// Events: what happened during the last step.
#ifndef WEND_EVENT_H
#define WEND_EVENT_H

#include "entity.h"
#include "link.h"

enum {
    WEND_MAX_EVENTS = 1 << 25, ///< In one step. A step that would fire more is refused.
};

typedef struct wend_event {
    wend_ticks time; ///< When it happened, which is usually between two frames.
    wend_entity entity;
    wend_route route;
    const char* name; ///< The stop's event for WEND_EVENT_NAMED, else the kind in words. Never null.
    wend_event_kind kind;
    uint32_t stop; ///< The stop that the entity is at, or heads for.
    /// The stop's `value` for WEND_EVENT_NAMED, the new slot for WEND_EVENT_SCHEDULE, or the link's `value`.
    uint64_t value;
    wend_door door;         ///< The door that blocked, rerouted, displaced or trapped the entity, or that it moved.
    wend_obstacle obstacle; ///< The obstacle that displaced or trapped the entity, or null.
    wend_link link;         ///< The link that the entity entered or left, or null.
    wend_entity other;      ///< The target reached or lost, the new leader, the entity passed or touched, or null.
    wend_platform platform; ///< The platform that displaced or trapped the entity, or that its link rides; or null.
    uint64_t reserved[3];
} wend_event;

typedef struct wend_events {
    const wend_event* items;
    uint32_t count;
} wend_events;

/// The events of the last step, sorted by time, then by entity, then in the order in which they happened. They are
/// valid until the next step. They include what calls caused before that step, such as a door that shut on an entity.
WEND_API wend_events wend_world_get_events(const wend_world* world);

/// A kind in words: "arrived", "named", "lap", "schedule", "departed", "finished", "blocked", "rerouted",
/// "displaced", "trapped", "link-left", "link-entered", "reached", "lost", "squeezed", "door-opening",
/// "door-shutting", "touched", "queued" or "passed-on".
WEND_API const char* wend_event_kind_name(wend_event_kind kind);

#endif
