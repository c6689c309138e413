// One thread serves the queue, whatever the job hook offers. Other threads only make the searches that its next tickets
// are likely to ask for. A turn takes such a search only if it asks for exactly that, and pays for it as for its own.
// So neither the answers nor the work depend on the threads.
//
// A step calls the world's allocator only on the caller's thread. So a task cannot allocate: a search that needs more
// memory fails there, and is then made on the caller's thread, which leaves it enough for the next time.
#include "request/foresight.h"

#include "request/queue.h"

// Searches that add up to less work than this are not worth waking threads for.
enum {
    LEAST_BATCH_WORK = 500,
    FIRST_WAYPOINTS = 64, // that each path has room for from the start
};

typedef struct BatchJob {
    const wend_world* world;
    Batch* batch;
    Tickets next;
} BatchJob;

static void* gate_allocate(size_t size, void* context) {
    const Foresight* foresight = context;
    return foresight->shut ? NULL : wend__allocate(&foresight->allocator, size);
}

static void gate_release(void* block, size_t size, void* context) {
    const Foresight* foresight = context;
    WEND_ASSERT(!foresight->shut);
    wend__release(&foresight->allocator, block, size);
}

static bool foresight_reserve(wend_world* world, uint32_t task_count) {
    Foresight* foresight = world->queue.foresight;
    if (foresight == NULL) {
        foresight = world->queue.foresight = wend__allocate_zeroed(&world->allocator, sizeof *foresight);
        if (foresight == NULL) {
            return false;
        }
        foresight->allocator = world->allocator;
        foresight->gate = (wend_allocator){.allocate = gate_allocate, .release = gate_release, .context = foresight};
    }
    for (uint32_t i = 0; i < task_count; i++) {
        if (foresight->searches[i] == NULL &&
            wend_search_create(&foresight->gate, &foresight->searches[i], NULL) != WEND_OK) {
            return false;
        }
    }
    return true;
}

static bool entity_request(const wend_world* world, uint32_t slot, Request* request) {
    if (!pool_in_use(&world->entity_pool, slot)) {
        return false;
    }
    const Pursuit* pursuit = entity_pursuit(world, slot);
    if (pursuit != NULL && pursuit->asking) {
        return wend__trail_request(world, pursuit, request);
    }
    if (entity_awaits_path(world, slot)) {
        return wend__join_request(world, slot, request);
    }
    return entity_awaits_rest(world, slot) && wend__rest_request(world, slot, request);
}

// False if memory ran out.
static bool path_copy(PathResult* to, const PathResult* from, const wend_allocator* allocator) {
    to->waypoints.count = to->landings.count = 0;
    if (!ARRAY_RESERVE(allocator, to->waypoints, from->waypoints.count) ||
        !ARRAY_RESERVE(allocator, to->landings, from->landings.count)) {
        return false;
    }
    const PathResult own = *to;
    *to = *from;
    to->waypoints = own.waypoints;
    to->landings = own.landings;
    for (uint32_t i = 0; i < from->waypoints.count; i++) {
        to->waypoints.items[to->waypoints.count++] = from->waypoints.items[i];
    }
    for (uint32_t i = 0; i < from->landings.count; i++) {
        to->landings.items[to->landings.count++] = from->landings.items[i];
    }
    return true;
}

static void foreseen_search(const wend_world* world, Foreseen* foreseen) {
    const Foresight* foresight = world->queue.foresight;
    SearchProgress progress = {0};
    foreseen->known = wend__request_search(world, foresight->searches[foreseen->task], &foreseen->request, &progress) &&
                      (progress.path == NULL || path_copy(&foreseen->path, progress.path, &foresight->gate));
    foreseen->expansions = progress.expansions;
    foreseen->ended = progress.path != NULL;
}

static void batch_task(uint32_t task, void* data) {
    BatchJob* job = data;
    for (uint32_t i = tickets_take(&job->next); i < job->batch->count; i = tickets_take(&job->next)) {
        Foreseen* foreseen = &job->batch->items[i];
        foreseen->task = task;
        foreseen->known = false;
        foreseen->asks = entity_request(job->world, foreseen->slot, &foreseen->request);
        if (foreseen->asks) {
            foreseen_search(job->world, foreseen);
        }
    }
}

// Gives a batch the slots of the first `count` tickets of a heap, which stays as it is.
static void batch_choose(Batch* batch, const TierQueue* tier, uint32_t count) {
    const Ticket* heap = tier->tickets.items;
    uint32_t open[BATCH_CAPACITY + 1] = {0}; // the places whose parents have been taken
    uint32_t open_count = 1;
    for (batch->count = 0; batch->count < count; batch->count++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < open_count; i++) {
            best = heap[open[i]].due < heap[open[best]].due ? i : best;
        }
        const uint32_t place = open[best];
        open[best] = open[--open_count];
        for (uint32_t child = 2 * place + 1; child <= 2 * place + 2 && child < tier->tickets.count; child++) {
            open[open_count++] = child;
        }
        batch->items[batch->count].slot = heap[place].slot;
    }
}

static void batch_run(wend_world* world, Batch* batch, uint32_t task_count) {
    Foresight* foresight = world->queue.foresight;
    for (uint32_t i = 0; i < batch->count; i++) {
        (void)ARRAY_RESERVE(&foresight->gate, batch->items[i].path.waypoints, FIRST_WAYPOINTS);
    }
    BatchJob job = {.world = world, .batch = batch};
    foresight->shut = true;
    jobs_run(&world->jobs, batch_task, &job, task_count);
    foresight->shut = false;
    int64_t work = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        Foreseen* foreseen = &batch->items[i];
        if (foreseen->asks && !foreseen->known) {
            foreseen_search(world, foreseen);
        }
        work += WORK_REQUEST + (foreseen->known ? (int64_t)foreseen->expansions * WORK_EXPANSION : 0) +
                (foreseen->known && foreseen->ended ? foreseen->path.finishing_work : 0);
    }
    batch->mean_work = work / max_u(batch->count, 1);
}

static const Foreseen* batch_find(const Batch* batch, uint32_t slot) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->items[i].slot == slot) {
            return &batch->items[i];
        }
    }
    return NULL;
}

// A wanderer's search costs little more than finding its ends, which its turn must do anyway.
const Foreseen* wend__foresee(wend_world* world, Tier tier) {
    const TierQueue* own = &world->queue.tiers[tier];
    if (world->jobs.run == NULL || world->jobs.thread_count < 2 || tier == TIER_WANDER ||
        (world->queue.serving.shares && world->queue.serving.has_shared)) {
        return NULL;
    }
    const Batch* last = world->queue.foresight != NULL ? &world->queue.foresight->batches[tier] : NULL;
    const Foreseen* found = last != NULL ? batch_find(last, own->tickets.items[0].slot) : NULL;
    if (found != NULL) {
        return found;
    }
    const int64_t mean = last != NULL && last->mean_work > 0 ? last->mean_work : LEAST_BATCH_WORK / 2;
    const int64_t paid_for = world->queue.credit / mean + 1;
    const uint32_t count = min_u(own->tickets.count, paid_for < BATCH_CAPACITY ? (uint32_t)paid_for : BATCH_CAPACITY);
    const uint32_t task_count = jobs_task_count(&world->jobs, count, 1);
    if (task_count < 2 || count * mean < LEAST_BATCH_WORK || !foresight_reserve(world, task_count)) {
        return NULL;
    }
    Batch* batch = &world->queue.foresight->batches[tier];
    batch_choose(batch, own, count);
    batch_run(world, batch, task_count);
    return &batch->items[0];
}
