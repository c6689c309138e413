#include "world/report.h"

#include "base/sort.h"
#include "world/tracks.h"

void wend_report_events(Report* report, const wend_world* world, const Progress* progress, wend_event_kinds kinds,
                        wend_ticks time) {
    kinds &= world->entities.items[progress->slot].events;
    if (kinds == 0) {
        return;
    }
    const Track* track = &world->tracks.items[progress_route_track(world, progress)];
    const uint32_t stop = progress_leg(world, progress)->stop;
    const uint32_t name = track->course.stops.items[stop].event;
    for (kinds &= name != NO_INDEX ? ~0U : ~(uint32_t)WEND_EVENT_NAMED; kinds != 0; kinds &= kinds - 1) {
        const wend_event_kind kind = (wend_event_kind)(1U << lowest_bit(kinds));
        if (!report->rehearsal) {
            report->events[report->event_count] = (wend_event){
                .time = time,
                .entity = {pool_handle(&world->entity_pool, progress->slot)},
                .route = track->route,
                .name = kind == WEND_EVENT_NAMED ? track->course.text.items + name : wend_event_kind_name(kind),
                .kind = kind,
                .stop = stop};
        }
        report->event_count++;
    }
}

wend_ticks wend_report_joined(Report* report, wend_world* world, Progress* progress, wend_ticks time) {
    Track* join = &world->tracks.items[progress->track];
    if (!report->rehearsal) {
        join->next_retired = report->retired;
        report->retired = progress->track;
    }
    progress->track = join->onto;
    progress->leg = join->onto_leg;
    return time > join->not_before ? time : join->not_before;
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

void wend_events_sort(wend_world* world) {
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
    case WEND_EVENT_FINISHED:
        return "finished";
    case WEND_EVENT_BLOCKED:
        return "blocked";
    }
    return "unknown";
}
