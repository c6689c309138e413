#include "world/events.h"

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
    event.platform = link != NO_INDEX ? world->overlay->links.items[link].platform : event.platform;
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

void wend__output_stop_events(TaskOutput* output, const wend_world* world, const Track* track, const AtStop* at,
                              wend_event_kinds kinds) {
    for (; kinds != 0; kinds &= kinds - 1, output->event_count++) {
        if (output->dry_run) {
            continue;
        }
        WEND_ASSERT(output->event_count < output->event_room);
        static const wend_event blank;
        wend_event* event = &output->events[output->event_count];
        *event = blank;
        event->time = at->time;
        event->entity.id = pool_handle(&world->entity_pool, at->slot);
        event->route = at->route;
        event->kind = (wend_event_kind)(1U << lowest_bit(kinds));
        event->name = wend_event_kind_name(event->kind);
        event->stop = at->stop;
        if (event->kind == WEND_EVENT_NAMED) {
            const CourseStop* kept = &track->course.stops.items[at->stop];
            event->name = track->course.text.items + kept->event;
            event->value = kept->value;
        } else if (event->kind == WEND_EVENT_SCHEDULE) {
            const uint32_t exit = track->course.stops.items[at->stop].exit;
            event->value = world_track(world, world_track(world, exit)->onto)->shift.schedule_slot;
        }
    }
}

void wend__output_events(TaskOutput* output, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                         wend_ticks time) {
    kinds &= output_listens(output, world, progress->slot);
    if (kinds != 0) {
        const Track* track = world_track(world, progress_route_track(world, progress));
        const uint32_t stop = progress_leg(world, progress)->stop;
        wend__output_stop_events(output, world, track, &(AtStop){time, track->route, progress->slot, stop},
                                 stop_events(&track->course, stop, kinds));
    }
}

bool wend__events_reserve(wend_world* world, uint64_t count) {
    return ARRAY_RESERVE(&world->allocator, world->listening.fired, count) &&
           ARRAY_RESERVE(&world->allocator, world->listening.keys, 2 * count) &&
           ARRAY_RESERVE(&world->allocator, world->events, count);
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

DEFINE_SORT(events_shell_sort, wend_event, event_goes_before)

// Sorts events that stand in the order in which they happened.
static void events_sort(wend_event* events, uint32_t count) {
    uint32_t sorted = 1;
    while (sorted < count && !event_goes_before(&events[sorted], &events[sorted - 1])) {
        sorted++;
    }
    if (sorted < count) {
        for (uint32_t i = 0; i < count; i++) {
            events[i].reserved[0] = i;
        }
        events_shell_sort(events, count);
        for (uint32_t i = 0; i < count; i++) {
            events[i].reserved[0] = 0;
        }
    }
}

void wend__events_collect_late(wend_world* world, uint32_t pending_before) {
    if (world->pending_events.count == pending_before ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->events, world->pending_events.count)) {
        return;
    }
    for (uint32_t i = 0; i < world->pending_events.count; i++) {
        world->events.items[world->events.count++] = world->pending_events.items[i];
    }
    world->pending_events.count = 0;
    events_sort(world->events.items, world->events.count);
}

// Sorts the first of `listening.keys`, whose values are places in `listening.fired`, by the leading bits of the time.
static void events_sort_keys(const Listening* listening, uint32_t count) {
    Keyed* keys = listening->keys.items;
    const wend_event* fired = listening->fired.items;
    wend_ticks first = INT64_MAX;
    wend_ticks last = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_ticks time = fired[keys[i]].time;
        first = time < first ? time : first;
        last = time > last ? time : last;
    }
    const uint32_t width = bit_width((uint64_t)(last - first));
    const uint32_t bits = min_u(width, count < 1U << 14U ? 16 : 32);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = keyed((uint32_t)((uint64_t)(fired[keys[i]].time - first) >> (width - bits)), (uint32_t)keys[i]);
    }
    wend__sort_keyed(keys, count, bits, keys + count, count);
}

// An event is large, so it is copied once, to where its key has been sorted. The few with equal keys are then compared.
void wend__events_collect(wend_world* world, const TaskOutput* outputs, uint32_t count) {
    Keyed* keys = world->listening.keys.items;
    wend_event* fired = world->listening.fired.items;
    uint32_t total = 0;
    for (; total < world->pending_events.count; total++) {
        fired[total] = world->pending_events.items[total];
        keys[total] = total;
    }
    for (const TaskOutput* output = outputs; output < outputs + count; output++) {
        for (uint32_t i = 0; i < output->event_count; i++) {
            keys[total++] = (Keyed)(output->events - fired) + i;
        }
    }
    world->pending_events.count = 0;
    world->events.count = total;
    if (total == 0) {
        return;
    }
    events_sort_keys(&world->listening, total);
    for (uint32_t i = 0, run = 0; i < total; i++) {
        world->events.items[i] = fired[keyed_value(keys[i])];
        if (i + 1 == total || keyed_key(keys[i + 1]) != keyed_key(keys[i])) {
            if (i > run) {
                events_sort(world->events.items + run, i + 1 - run);
            }
            run = i + 1;
        }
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
    case WEND_EVENT_DOOR_OPENING:
        return "door-opening";
    case WEND_EVENT_DOOR_SHUTTING:
        return "door-shutting";
    case WEND_EVENT_TOUCHED:
        return "touched";
    case WEND_EVENT_QUEUED:
        return "queued";
    case WEND_EVENT_PASSED_ON:
        return "passed-on";
    }
    return "unknown";
}
