// Finding entities by place: through the index if the world has one, and else by one vector pass over the positions.
//
// Queries may run on many threads at once, so their only working memory is the stack and the caller's array.
#include "wend/find.h"

#include "base/error.h"
#include "base/jobs.h"
#include "observe/volume.h"
#include "wend/read.h"

enum {
    FIND_BATCH = 1024,
    FIND_GRAIN = 16, // queries that make a task worth starting
};

_Static_assert(sizeof(wend_entity) == sizeof(Keyed), "the caller's array serves as working memory");

// A pass over the positions, in storage order.
typedef struct Scan {
    uint32_t first, count;
    wend_vec3 positions[FIND_BATCH];
} Scan;

static bool scan_next(const wend_world* world, Scan* scan) {
    scan->first += scan->count;
    scan->count = wend_world_read_positions(world, scan->first, FIND_BATCH, scan->positions);
    return scan->count > 0;
}

// Counts the entities in a volume, up to about `enough`, and writes the first `capacity`.
static uint32_t scan_volume(const wend_world* world, const Volume* volume, wend_entity* out, uint32_t capacity,
                            uint32_t enough) {
    Scan scan;
    scan.first = scan.count = 0;
    uint32_t found = 0;
    while (found < enough && scan_next(world, &scan)) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (volume_holds(volume, scan.positions[i])) {
                if (found < capacity) {
                    wend_world_read_entities(world, scan.first + i, 1, out + found);
                }
                found++;
            }
        }
    }
    return found;
}

// Where each group starts in the storage order.
typedef struct GroupStarts {
    uint32_t of[GROUP_FAST + 1];
} GroupStarts;

static GroupStarts group_starts(const wend_world* world) {
    GroupStarts starts = {{0}};
    for (uint32_t group = 0, start = world->fast.count; group < AGENT_GROUPS; group++) {
        starts.of[group] = start;
        start += world->agents[group].count;
    }
    return starts;
}

static inline uint32_t storage_place(const wend_world* world, const GroupStarts* starts, uint32_t slot) {
    return starts->of[entity_group(world, slot)] + entity_row(world, slot);
}

// The slots that a visit has found, keyed by their places in the storage order.
typedef struct Haul {
    const wend_world* world;
    Keyed* items;
    uint32_t room;
    uint32_t count; // if it is over `room`, the items are incomplete
} Haul;

static void haul_add(void* context, const uint32_t* slots, uint32_t count) {
    Haul* haul = context;
    const GroupStarts starts = group_starts(haul->world);
    if (haul->count + count <= haul->room) {
        Keyed* items = haul->items + haul->count;
        for (uint32_t i = 0; i < count; i++) {
            items[i] = keyed(storage_place(haul->world, &starts, slots[i]), slots[i]);
        }
    }
    haul->count += count;
}

static uint32_t find_in_volume(const wend_world* world, const Volume* volume, wend_entity* out, uint32_t capacity) {
    capacity = out != NULL ? capacity : 0;
    if (world == NULL || !world->observers.indexes) {
        return scan_volume(world, volume, out, capacity, UINT32_MAX);
    }
    Keyed few[FIND_BATCH];
    Keyed scratch[FIND_BATCH];
    Haul haul = capacity > FIND_BATCH ? (Haul){world, (Keyed*)out, capacity, 0}
                                      : (Haul){world, few, capacity > 0 ? FIND_BATCH : 0, 0};
    wend__volume_visit(world, volume, haul_add, &haul);
    if (haul.count > haul.room) { // so many are in the volume that a scan soon meets the first of them
        scan_volume(world, volume, out, capacity, capacity);
        return haul.count;
    }
    wend__sort_keyed(haul.items, haul.count, bit_width(world->entity_pool.used), scratch, FIND_BATCH);
    const Pool pool = world->entity_pool;
    for (uint32_t i = 0; i < haul.count && i < capacity; i++) {
        out[i].id = pool_handle(&pool, keyed_value(haul.items[i]));
    }
    return haul.count;
}

uint32_t wend_world_find_in_box(const wend_world* world, wend_bounds box, wend_entity* out, uint32_t capacity) {
    const bool is_box = box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z;
    return is_box ? find_in_volume(world, &(Volume){.box = box}, out, capacity) : 0;
}

static bool is_sphere(wend_vec3 center, float radius) {
    return vec_within(vec_from(center), 1e9) && radius >= 0;
}

uint32_t wend_world_find_in_sphere(const wend_world* world, wend_vec3 center, float radius, wend_entity* out,
                                   uint32_t capacity) {
    if (!is_sphere(center, radius)) {
        return 0;
    }
    const Volume volume = volume_of_sphere(center, radius);
    return find_in_volume(world, &volume, out, capacity);
}

// The nearest entities so far, as a heap with the furthest on top. An item is a place in the storage order, keyed by
// the bits of its distance, which as numbers are in the same order as the distances.
typedef struct NearestHeap {
    const wend_world* world;
    wend_vec3 center;
    Keyed* items;
    uint32_t count, capacity;
} NearestHeap;

static uint32_t distance_key(float metres) {
    uint32_t bits = 0;
    memcpy(&bits, &metres, sizeof bits);
    return bits;
}

static void nearest_replace_top(const NearestHeap* heap, Keyed item) {
    uint32_t place = 0;
    for (uint32_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] > heap->items[child];
        if (heap->items[child] < item) {
            break;
        }
        heap->items[place] = heap->items[child];
    }
    heap->items[place] = item;
}

static void nearest_keep(NearestHeap* heap, uint32_t stored, wend_vec3 feet) {
    const Keyed item = keyed(distance_key((float)vec_distance(vec_from(feet), vec_from(heap->center))), stored);
    if (heap->count < heap->capacity) {
        uint32_t place = heap->count++;
        for (; place > 0 && heap->items[(place - 1) / 2] < item; place = (place - 1) / 2) {
            heap->items[place] = heap->items[(place - 1) / 2];
        }
        heap->items[place] = item;
    } else if (item < heap->items[0]) {
        nearest_replace_top(heap, item);
    }
}

static void nearest_add(void* context, const uint32_t* slots, uint32_t count) {
    NearestHeap* heap = context;
    const GroupStarts starts = group_starts(heap->world);
    for (uint32_t i = 0; i < count; i++) {
        nearest_keep(heap, storage_place(heap->world, &starts, slots[i]), entity_position(heap->world, slots[i]));
    }
}

// Looks in ever larger spheres, until one holds enough or spans the whole index.
static void nearest_by_index(NearestHeap* heap, float radius) {
    const EntityIndex* index = &heap->world->observers.index;
    for (uint32_t half_cells = 1;; half_cells *= 2) {
        const float reach = (float)(index->cell / 2 * half_cells);
        const bool is_last = reach >= radius || half_cells >= 1U << index->side_bits;
        const Volume volume = volume_of_sphere(heap->center, is_last ? radius : reach);
        heap->count = 0;
        wend__volume_visit(heap->world, &volume, nearest_add, heap);
        if (is_last || (heap->count == heap->capacity && keyed_key(heap->items[0]) < distance_key(reach))) {
            return;
        }
    }
}

static void nearest_by_scan(NearestHeap* heap, float radius) {
    const Volume volume = volume_of_sphere(heap->center, radius);
    Scan scan;
    scan.first = scan.count = 0;
    while (scan_next(heap->world, &scan)) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (volume_holds(&volume, scan.positions[i])) {
                nearest_keep(heap, scan.first + i, scan.positions[i]);
            }
        }
    }
}

uint32_t wend_world_find_nearest(const wend_world* world, wend_vec3 center, float radius, wend_entity* out,
                                 uint32_t capacity) {
    if (world == NULL || out == NULL || capacity == 0 || !is_sphere(center, radius)) {
        return 0;
    }
    NearestHeap heap = {world, center, (Keyed*)out, 0, capacity};
    (world->observers.indexes ? nearest_by_index : nearest_by_scan)(&heap, radius);
    const uint32_t found = heap.count;
    while (heap.count > 0) {
        const uint32_t furthest = keyed_value(heap.items[0]);
        heap.count--;
        nearest_replace_top(&heap, heap.items[heap.count]);
        wend_world_read_entities(world, furthest, 1, out + heap.count);
    }
    return found;
}

typedef struct FindBatch {
    const wend_world* world;
    wend_find* finds;
    uint32_t count, task_count;
} FindBatch;

static void find_batch_task(uint32_t task, void* data) {
    const FindBatch* batch = data;
    const uint32_t end = jobs_task_start(batch->count, task + 1, batch->task_count);
    for (uint32_t i = jobs_task_start(batch->count, task, batch->task_count); i < end; i++) {
        wend_find* find = &batch->finds[i];
        if (find->kind == WEND_FIND_IN_BOX) {
            find->count = wend_world_find_in_box(batch->world, find->box, find->out, find->capacity);
        } else {
            find->count = (find->kind == WEND_FIND_NEAREST ? wend_world_find_nearest : wend_world_find_in_sphere)(
                batch->world, find->center, find->radius, find->out, find->capacity);
        }
    }
}

wend_status wend_world_find_many(const wend_world* world, wend_find* finds, uint32_t count, wend_error* error) {
    if (world == NULL || (finds == NULL && count > 0)) {
        return FAIL_NULL(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!RESERVED_IS_CLEAR(&finds[i], wend_find, error)) {
            return WEND_ERROR_INVALID;
        }
        if ((uint32_t)finds[i].kind > WEND_FIND_NEAREST) {
            return FAIL(error, WEND_ERROR_INVALID, "query %u has the kind %u, which is no wend_find_kind", i,
                        (uint32_t)finds[i].kind);
        }
    }
    FindBatch batch = {world, finds, count, jobs_task_count(&world->jobs, count, FIND_GRAIN)};
    jobs_run(&world->jobs, find_batch_task, &batch, batch.task_count);
    return WEND_OK;
}
