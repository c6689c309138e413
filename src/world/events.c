#include "world/events.h"

#include "base/sort.h"
#include "world/tracks.h"

bool wend__events_reserve_mask(wend_world* world, uint32_t slot, wend_event_kinds events) {
    return events == 0 || ARRAY_RESERVE(&world->allocator, world->event_masks, (uint64_t)slot + 1);
}

void wend__events_set_mask(wend_world* world, uint32_t slot, wend_event_kinds events) {
    world->listener_count -= entity_events(world, slot) != 0;
    world->listener_count += events != 0;
    while (events != 0 && world->event_masks.count <= slot) {
        WEND_ASSERT(world->event_masks.count < world->event_masks.capacity);
        world->event_masks.items[world->event_masks.count++] = 0;
    }
    if (slot < world->event_masks.count) {
        world->event_masks.items[slot] = events;
    }
}

static wend_event event_complete(const wend_world* world, const Progress* progress, wend_event event) {
    event.entity.id = pool_handle(&world->entity_pool, progress->slot);
    event.name = event.name != NULL ? event.name : wend_event_kind_name(event.kind);
    if (progress->track != NO_INDEX) {
        event.route = world_track(world, progress_route_track(world, progress))->route;
        event.stop = progress_leg(world, progress)->stop;
    }
    const uint32_t link = event.link.id != 0 ? pool_find(&world->overlay->link_pool, event.link.id) : NO_INDEX;
    event.value = link != NO_INDEX ? world->overlay->links.items[link].value : event.value;
    return event;
}

void wend__output_event(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event event) {
    if ((output_listens(output, world, progress->slot) & (uint32_t)event.kind) == 0) {
        return;
    }
    if (!output->dry_run) {
        WEND_ASSERT(output->event_count < output->event_room);
        output->events[output->event_count] = event_complete(world, progress, event);
    }
    output->event_count++;
}

void wend__raise_event(wend_world* world, uint32_t slot, wend_event event) {
    if ((entity_events(world, slot) & (uint32_t)event.kind) != 0) {
        WEND_ASSERT(world->pending_events.count < world->pending_events.capacity);
        event.time = world->time;
        world->pending_events.items[world->pending_events.count++] =
            event_complete(world, entity_progress(world, slot), event);
    }
}

void wend__output_events(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                         wend_ticks time) {
    kinds &= output_listens(output, world, progress->slot);
    if (kinds == 0) {
        return;
    }
    const Track* track = world_track(world, progress_route_track(world, progress));
    const CourseStop* kept = &track->course.stops.items[progress_leg(world, progress)->stop];
    for (kinds &= kept->event != NO_INDEX ? ~0U : ~(uint32_t)WEND_EVENT_NAMED; kinds != 0; kinds &= kinds - 1) {
        wend_event event = {.time = time, .kind = (wend_event_kind)(1U << lowest_bit(kinds))};
        if (event.kind == WEND_EVENT_NAMED) {
            event.name = track->course.text.items + kept->event;
            event.value = kept->value;
        } else if (event.kind == WEND_EVENT_SCHEDULE) {
            event.value = world_track(world, world_track(world, kept->exit)->onto)->shift.schedule_slot;
        }
        wend__output_event(output, world, progress, event);
    }
}

// While they are sorted, the first reserved word is an event's place in the order in which they happened.
static bool event_goes_before(const wend_event* a, const wend_event* b) {
    if (a->time != b->time) {
        return a->time < b->time;
    }
    const uint32_t a_slot = (uint32_t)a->entity.id;
    const uint32_t b_slot = (uint32_t)b->entity.id;
    return a_slot != b_slot ? a_slot < b_slot : a->reserved[0] < b->reserved[0];
}

DEFINE_SORT(events_sort, wend_event, event_goes_before)

void wend__events_sort(wend_world* world) {
    for (uint32_t i = 0; i < world->events.count; i++) {
        world->events.items[i].reserved[0] = i;
    }
    events_sort(world->events.items, world->events.count);
    for (uint32_t i = 0; i < world->events.count; i++) {
        world->events.items[i].reserved[0] = 0;
    }
}

wend_events wend_world_get_events(const wend_world* world) {
    return world != NULL ? (wend_events){world->events.items, world->events.count} : (wend_events){0};
}

const char* wend_event_kind_name(wend_event_kind kind) {
    switch (kind) {
    case WEND_EVENT_ARRIVED:
        return "arrived";
    case WEND_EVENT_NAMED:
        return "named";
    case WEND_EVENT_LAP:
        return "lap";
    case WEND_EVENT_SCHEDULE:
        return "schedule";
    case WEND_EVENT_DEPARTED:
        return "departed";
    case WEND_EVENT_FINISHED:
        return "finished";
    case WEND_EVENT_BLOCKED:
        return "blocked";
    case WEND_EVENT_REROUTED:
        return "rerouted";
    case WEND_EVENT_DISPLACED:
        return "displaced";
    case WEND_EVENT_TRAPPED:
        return "trapped";
    case WEND_EVENT_LINK_LEFT:
        return "link-left";
    case WEND_EVENT_LINK_ENTERED:
        return "link-entered";
    case WEND_EVENT_REACHED:
        return "reached";
    case WEND_EVENT_LOST:
        return "lost";
    case WEND_EVENT_SQUEEZED:
        return "squeezed";
    }
    return "unknown";
}
