// The searches of the queue: the one that is sliced over as many steps as it needs, and those that end in one turn.
#include "request/queue.h"
#include "request/share.h"
#include "world/foresight.h"

static void queue_begin_request(wend_world* world, const Request* request) {
    Queue* queue = &world->queue;
    Props* props = &world->overlay->props;
    for (uint32_t i = 0; i < props->items.count && queue->has_flips; i++) {
        props->items.items[i].flipped = false;
    }
    queue->has_flips = queue->begun = false;
    queue->request = *request;
}

static void search_begin_request(wend_search* search, const wend_world* world, const Request* request, bool sliced) {
    const Rules rules = {.filter = request->filter,
                         .doors = request->goes_near ? DOORS_BAR : DOORS_LAST_RESORT,
                         .halts = true,
                         .as_begun = sliced,
                         .partial = (request->pursues || request->goes_near) && request->plug_tag == 0,
                         .horizon = request->horizon};
    wend__search_begin(search, world_navgrid(world, request->navgrid), &rules, &request->from, &request->to);
    wend__search_set_fences(search, avoidance_fences(&world->avoidance, request->plug_tag));
}

static uint64_t queue_slice_expansions(const Queue* queue) {
    return queue->serving.slice > WORK_EXPANSION ? (uint64_t)queue->serving.slice / WORK_EXPANSION : 1;
}

bool wend__request_search(const wend_world* world, wend_search* search, const Request* request,
                          SearchProgress* progress) {
    search_begin_request(search, world, request, false);
    return wend__search_continue(search, queue_slice_expansions(&world->queue), progress);
}

// Takes the sliced search to `until` expansions in all. False if memory ran out.
static bool queue_continue_search(wend_world* world, uint64_t until, SearchProgress* progress) {
    Queue* queue = &world->queue;
    if (!queue->begun) {
        search_begin_request(queue->search, world, &queue->request, true);
        wend__search_set_replay(queue->search, queue->expansions);
    }
    queue->begun = wend__search_continue(queue->search, until, progress);
    return queue->begun;
}

bool wend__queue_replay(wend_world* world) {
    SearchProgress progress;
    return world->queue.expansions == 0 || queue_continue_search(world, world->queue.expansions, &progress);
}

// Whether the search in progress is of no use for a request.
static bool request_has_changed(const Request* held, const Request* request) {
    return held->navgrid != request->navgrid || held->filter != request->filter || held->pursues != request->pursues ||
           held->plug_tag != request->plug_tag || held->goes_near != request->goes_near ||
           (!held->pursues && vec_distance(held->from.position, request->from.position) != 0);
}

static bool locations_equal(const Location* a, const Location* b) {
    return region_ref_equal(a->region, b->region) && vec2_equal(a->at, b->at) &&
           vec_distance(a->position, b->position) == 0;
}

static bool foreseen_serves(const Foreseen* foreseen, const Request* request) {
    return foreseen != NULL && foreseen->known && !request_has_changed(&foreseen->request, request) &&
           foreseen->request.horizon == request->horizon && locations_equal(&foreseen->request.from, &request->from) &&
           locations_equal(&foreseen->request.to, &request->to);
}

static Answer queue_search_alone(wend_world* world, const Request* request, const PathResult** path) {
    Queue* queue = &world->queue;
    const bool sliced =
        queue->serving.is_long_turn || (!queue->serving.at_once && queue_tier_is_empty(queue, TIER_LONG));
    const uint64_t made = sliced ? queue->expansions : 0;
    if (made > 0 && request_has_changed(&queue->request, request)) {
        return ANSWER_CHANGED;
    }
    if (sliced && made == 0) {
        queue_begin_request(world, request);
    }
    const Foreseen* foreseen = queue->serving.foreseen;
    SearchProgress progress;
    if (foreseen_serves(foreseen, request) && (foreseen->ended || !sliced)) {
        progress = (SearchProgress){foreseen->expansions, foreseen->ended ? &foreseen->path : NULL};
    } else if (sliced ? !queue_continue_search(world, made + queue_slice_expansions(queue), &progress)
                      : !wend__request_search(world, world->search, request, &progress)) {
        return ANSWER_FAILED;
    }
    queue->credit -= progress.expansions > made ? (int64_t)(progress.expansions - made) * WORK_EXPANSION : 0;
    if (sliced) {
        queue->expansions = progress.path != NULL ? 0 : progress.expansions;
    }
    if (progress.path == NULL) {
        return ANSWER_LATER;
    }
    queue->credit -= progress.path->finishing_work;
    *path = progress.path;
    return ANSWER_READY;
}

static bool request_is_straight(const wend_world* world, const Request* request) {
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    const Rules rules = {.filter = request->filter, .halts = true};
    const Location end = wend__nav_raycast(grid, &rules, &request->from, vec2_xz(request->to.position));
    return request->plug_tag == 0 && vec_distance(end.position, request->to.position) <= grid->metrics.skin;
}

// Searches only as far as a way that is known to lead to the goal. `*path` stays null if there is none to follow. False
// if memory ran out.
static bool queue_search_to_merge(wend_world* world, const Request* request, const PathResult** path) {
    Merge merge;
    SearchProgress progress;
    *path = NULL;
    if (!wend__sharing_find_merge(world, request, &merge)) {
        return true;
    }
    if (!wend__request_search(world, world->search, &merge.approach, &progress)) {
        return false;
    }
    world->queue.credit -= WORK_REQUEST + (int64_t)progress.expansions * WORK_EXPANSION +
                           (progress.path != NULL ? progress.path->finishing_work : 0);
    if (progress.path == NULL || !path_is_plain(progress.path)) {
        return true;
    }
    *path = wend__sharing_follow(world, &merge, progress.path);
    return *path != NULL;
}

Answer wend__queue_search(wend_world* world, const Request* request, const PathResult** path) {
    Serving* serving = &world->queue.serving;
    if (serving->at_once && !request_is_straight(world, request)) {
        return ANSWER_LATER;
    }
    if (!serving->shares || request->pursues) {
        return queue_search_alone(world, request, path);
    }
    if (!queue_search_to_merge(world, request, path)) {
        return ANSWER_FAILED;
    }
    serving->has_shared = *path != NULL;
    if (serving->has_shared) {
        return ANSWER_READY;
    }
    const Answer answer = queue_search_alone(world, request, path);
    return answer != ANSWER_READY || wend__sharing_offer(world, request, *path) ? answer : ANSWER_FAILED;
}
