// The memory of the fast path: one block, cut into columns that each start on a cache line.
#include "world/fast_table.h"

enum {
    CACHE_LINE = 64
};

static size_t fast_block_size(uint32_t capacity) {
    return capacity * (2 * sizeof(wend_vec3) + sizeof(float) + sizeof(Progress)) + CACHE_LINE;
}

void wend__fast_release(FastTable* table, const wend_allocator* allocator) {
    wend__release(allocator, table->block, fast_block_size(table->capacity));
}

bool wend__fast_reserve(FastTable* table, const wend_allocator* allocator, uint32_t capacity) {
    if (capacity <= table->capacity) {
        return true;
    }
    FastTable grown = {.count = table->count};
    grown.capacity = (min_u(capacity, WEND_MAX_ENTITIES) + SCAN_BLOCK - 1) / SCAN_BLOCK * SCAN_BLOCK;
    grown.block = wend__allocate(allocator, fast_block_size(grown.capacity));
    if (grown.block == NULL) {
        return false;
    }
    grown.progress = (Progress*)(grown.block + CACHE_LINE - (uintptr_t)grown.block % CACHE_LINE);
    grown.columns.ends = (wend_vec3*)(grown.progress + grown.capacity);
    grown.columns.velocities = grown.columns.ends + grown.capacity;
    grown.columns.end_times = (float*)(grown.columns.velocities + grown.capacity);
    if (table->count > 0) {
        memcpy(grown.progress, table->progress, table->count * sizeof(Progress));
        memcpy(grown.columns.ends, table->columns.ends, table->count * sizeof(wend_vec3));
        memcpy(grown.columns.velocities, table->columns.velocities, table->count * sizeof(wend_vec3));
        memcpy(grown.columns.end_times, table->columns.end_times, table->count * sizeof(float));
    }
    for (uint32_t row = table->count; row < grown.capacity; row++) {
        grown.columns.end_times[row] = NEVER;
    }
    wend__fast_release(table, allocator);
    *table = grown;
    return true;
}

void wend__fast_remove(wend_world* world, uint32_t row) {
    FastTable* table = &world->fast;
    WEND_ASSERT(row < table->count);
    const uint32_t last = --table->count;
    if (row != last) {
        table->progress[row] = table->progress[last];
        table->columns.ends[row] = table->columns.ends[last];
        table->columns.velocities[row] = table->columns.velocities[last];
        table->columns.end_times[row] = table->columns.end_times[last];
        entity_set_row(world, table->progress[row].slot, GROUP_FAST, row);
    }
    table->columns.end_times[last] = NEVER;
}
