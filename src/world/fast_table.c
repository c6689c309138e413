// The memory of the fast path: one block, cut into columns that each start on a cache line.
#include "world/fast_table.h"

#include "base/hints.h"

static size_t fast_block_size(uint32_t capacity) {
    return capacity * (2 * sizeof(wend_vec3) + sizeof(float) + sizeof(Progress)) + CACHE_LINE;
}

void wend__fast_release(FastTable* table, const wend_allocator* allocator) {
    wend__release(allocator, table->block, fast_block_size(table->capacity));
}

// An empty table in a block, whose end times are yet to be set.
static FastTable fast_in_block(uint8_t* block, uint32_t capacity) {
    FastTable table = {.block = block, .capacity = capacity};
    table.progress = (Progress*)(block + CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    table.columns.ends = (wend_vec3*)(table.progress + capacity);
    table.columns.velocities = table.columns.ends + capacity;
    table.columns.end_times = (float*)(table.columns.velocities + capacity);
    return table;
}

// Gives a table the rows of another. Its own rows from there up to `end` are made empty.
static void fast_take_rows(FastTable* table, const FastTable* from, uint32_t end) {
    table->count = from->count;
    if (from->count > 0) {
        memcpy(table->progress, from->progress, from->count * sizeof(Progress));
        memcpy(table->columns.ends, from->columns.ends, from->count * sizeof(wend_vec3));
        memcpy(table->columns.velocities, from->columns.velocities, from->count * sizeof(wend_vec3));
        memcpy(table->columns.end_times, from->columns.end_times, from->count * sizeof(float));
    }
    for (uint32_t row = from->count; row < end; row++) {
        table->columns.end_times[row] = NEVER;
    }
}

bool wend__fast_reserve(FastTable* table, const wend_allocator* allocator, uint32_t capacity) {
    if (capacity <= table->capacity) {
        return true;
    }
    capacity = (min_u(capacity, WEND_MAX_ENTITIES) + SCAN_BLOCK - 1) / SCAN_BLOCK * SCAN_BLOCK;
    uint8_t* block = wend__allocate(allocator, fast_block_size(capacity));
    if (block == NULL) {
        return false;
    }
    FastTable grown = fast_in_block(block, capacity);
    fast_take_rows(&grown, table, capacity);
    wend__fast_release(table, allocator);
    *table = grown;
    return true;
}

void wend__fast_copy(Copier* copier, FastTable* to, const FastTable* from) {
    uint8_t* block = to->capacity < from->capacity ? wend__copy_block(copier, fast_block_size(from->capacity)) : NULL;
    if (block != NULL) {
        wend__fast_release(to, copier->allocator);
        *to = fast_in_block(block, from->capacity);
    }
    if (copier->commits) {
        fast_take_rows(to, from, block != NULL ? to->capacity : to->count);
    }
}

static void fast_move_row(wend_world* world, uint32_t from, uint32_t to) {
    FastTable* table = &world->fast;
    if (from != to) {
        table->progress[to] = table->progress[from];
        table->columns.ends[to] = table->columns.ends[from];
        table->columns.velocities[to] = table->columns.velocities[from];
        table->columns.end_times[to] = table->columns.end_times[from];
        entity_set_row(world, table->progress[to].slot, GROUP_FAST, to);
    }
}

uint32_t wend__fast_add(wend_world* world, const Progress* progress) {
    WEND_ASSERT(world->fast.count < world->fast.capacity);
    uint32_t row = world->fast.count++;
    if (entity_is_eased(world, progress->slot)) {
        WEND_ASSERT(world->eased.count < world->eased.capacity);
        fast_move_row(world, world->eased.count, row);
        row = world->eased.count++;
    }
    world->fast.progress[row] = *progress;
    entity_set_row(world, progress->slot, GROUP_FAST, row);
    return row;
}

void wend__fast_remove(wend_world* world, uint32_t row) {
    FastTable* table = &world->fast;
    WEND_ASSERT(row < table->count);
    if (row < world->eased.count) {
        world->eased.items[row] = world->eased.items[--world->eased.count];
        fast_move_row(world, world->eased.count, row);
        row = world->eased.count;
    }
    const uint32_t last = --table->count;
    fast_move_row(world, last, row);
    table->columns.end_times[last] = NEVER;
}
