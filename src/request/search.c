// The queue's search in progress, which is sliced over as many steps as it needs.
#include "request/queue.h"

static void queue_begin_request(wend_world* world, const Request* request) {
    Queue* queue = &world->queue;
    Props* props = &world->overlay->props;
    for (uint32_t i = 0; i < props->items.count && queue->has_flips; i++) {
        props->items.items[i].flipped = false;
    }
    queue->has_flips = queue->begun = false;
    queue->request = *request;
}

Answer wend__queue_search(wend_world* world, const Request* request, const PathResult** path) {
    Queue* queue = &world->queue;
    const Request* held = &queue->request;
    if (queue->expansions == 0) {
        queue_begin_request(world, request);
    } else if (held->navgrid != request->navgrid || held->filter != request->filter ||
               held->pursues != request->pursues || held->plug_tag != request->plug_tag ||
               held->goes_near != request->goes_near ||
               (!held->pursues && vec_distance(held->from.position, request->from.position) != 0)) {
        return ANSWER_CHANGED;
    }
    wend_search* search = queue->search;
    if (!queue->begun) {
        const Rules rules = {.filter = held->filter,
                             .doors = held->goes_near ? DOORS_BAR : DOORS_LAST_RESORT,
                             .halts = true,
                             .as_begun = true,
                             .partial = (held->pursues || held->goes_near) && held->plug_tag == 0};
        wend__search_begin(search, world_navgrid(world, held->navgrid), &rules, &held->from, &held->to);
        wend__search_set_fences(search, avoidance_fences(&world->avoidance, held->plug_tag));
    }
    const uint64_t allowed = queue->credit > WORK_EXPANSION ? (uint64_t)queue->credit / WORK_EXPANSION : 1;
    SearchProgress progress;
    queue->begun = wend__search_continue(search, queue->expansions + allowed, &progress);
    if (!queue->begun) {
        return ANSWER_FAILED;
    }
    queue->credit -= progress.expansions > queue->expansions
                         ? (int64_t)(progress.expansions - queue->expansions) * WORK_EXPANSION
                         : 0;
    queue->expansions = progress.path != NULL ? 0 : progress.expansions;
    if (progress.path == NULL) {
        return ANSWER_LATER;
    }
    queue->credit -= progress.path->finishing_work;
    *path = progress.path;
    return ANSWER_READY;
}
