#include "observe/index.h"

#include "base/hints.h"
#include "level/shape.h"

enum {
    TURN_SHIFT = 26, // a turn of the wheel is 2^26 ticks, about 0.1 s
};

// The width of a cell in metres, at least, at most, and in a world without a level.
#define LEAST_CELL 2.0
#define MOST_CELL 16.0
#define USUAL_CELL 8.0

static void wheel_leave(EntityIndex* index, Filing* filing) {
    if (filing->turn == 0) {
        return;
    }
    Filing* filings = index->filings.items;
    *(filing->previous != 0 ? &filings[filing->previous - 1].next : &index->wheel.items[filing->turn - 1]) =
        filing->next;
    if (filing->next != 0) {
        filings[filing->next - 1].previous = filing->previous;
    }
    filing->turn = 0;
}

// A time that is more than a round of the wheel away comes up early, which does no harm.
static void wheel_join(EntityIndex* index, uint32_t slot, wend_ticks time) {
    Filing* filing = &index->filings.items[slot];
    const uint32_t turn = (uint32_t)((uint64_t)time >> TURN_SHIFT) % WHEEL_TURNS;
    filing->turn = turn + 1;
    filing->previous = 0;
    filing->next = index->wheel.items[turn];
    if (filing->next != 0) {
        index->filings.items[filing->next - 1].previous = slot + 1;
    }
    index->wheel.items[turn] = slot + 1;
}

// One lane of a chunk.
typedef struct IndexEntry {
    wend_vec3 end, velocity;
    float end_time;
    uint32_t slot;
} IndexEntry;

static inline IndexEntry index_get(const EntityIndex* index, uint32_t entry) {
    const LegChunk* chunk = &index->chunks[entry / CHUNK_LANES];
    const uint32_t lane = entry % CHUNK_LANES;
    return (IndexEntry){{chunk->end_x[lane], chunk->end_y[lane], chunk->end_z[lane]},
                        {chunk->velocity_x[lane], chunk->velocity_y[lane], chunk->velocity_z[lane]},
                        chunk->end_time[lane],
                        chunk->slot[lane]};
}

static inline void index_put(const EntityIndex* index, uint32_t entry, IndexEntry value) {
    LegChunk* chunk = &index->chunks[entry / CHUNK_LANES];
    const uint32_t lane = entry % CHUNK_LANES;
    chunk->end_x[lane] = value.end.x;
    chunk->end_y[lane] = value.end.y;
    chunk->end_z[lane] = value.end.z;
    chunk->velocity_x[lane] = value.velocity.x;
    chunk->velocity_y[lane] = value.velocity.y;
    chunk->velocity_z[lane] = value.velocity.z;
    chunk->end_time[lane] = value.end_time;
    chunk->slot[lane] = value.slot;
}

static const IndexEntry no_entry = {.end = {INDEX_NOWHERE, 0, 0}};

// The bucket's newest entry fills the gap.
static void bucket_leave(EntityIndex* index, Filing* filing) {
    uint32_t* top = &index->tops.items[filing->bucket];
    const IndexEntry newest = index_get(index, *top);
    index_put(index, filing->entry, newest);
    index_put(index, *top, no_entry);
    index->filings.items[newest.slot].entry = filing->entry;
    filing->entry = 0;
    if (*top % CHUNK_LANES != 0) {
        (*top)--;
        return;
    }
    const uint32_t chunk = *top / CHUNK_LANES;
    const uint32_t below = index->below.items[chunk];
    *top = below != 0 ? (below + 1) * CHUNK_LANES - 1 : 0;
    index->below.items[chunk] = index->free_chunk;
    index->free_chunk = chunk;
}

static void bucket_join(EntityIndex* index, Filing* filing, uint32_t bucket) {
    uint32_t* top = &index->tops.items[bucket];
    if (*top != 0 && (*top + 1) % CHUNK_LANES != 0) {
        (*top)++;
    } else {
        uint32_t chunk = index->free_chunk;
        if (chunk != 0) {
            index->free_chunk = index->below.items[chunk];
        } else {
            WEND_ASSERT(index->chunk_count < index->below.capacity);
            chunk = index->chunk_count++;
            for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
                index_put(index, chunk * CHUNK_LANES + lane, no_entry);
            }
        }
        index->below.items[chunk] = *top / CHUNK_LANES;
        *top = chunk * CHUNK_LANES;
    }
    filing->entry = *top;
    filing->bucket = bucket;
}

// For how many seconds a coordinate keeps within half the margin of its cell. The other half is for rounding.
static double cell_seconds(const EntityIndex* index, int32_t cell, float metres, float speed) {
    const double room = speed > 0 ? (cell + 1) * index->cell - metres : metres - cell * index->cell;
    return speed != 0 ? (room + INDEX_MARGIN / 2) / fabsf(speed) : INFINITY;
}

void wend__index_file(wend_world* world, uint32_t slot) {
    EntityIndex* index = &world->observers.index;
    WEND_ASSERT(slot < index->filings.capacity);
    Filing* filing = &index->filings.items[slot];
    wheel_leave(index, filing);
    if (!pool_in_use(&world->entity_pool, slot)) {
        if (filing->entry != 0) {
            bucket_leave(index, filing);
        }
        return;
    }
    const wend_vec3 feet = entity_position(world, slot);
    const int32_t x = index_cell(index, feet.x);
    const int32_t z = index_cell(index, feet.z);
    const uint32_t bucket = index_bucket(index, x, z);
    if (filing->entry != 0 && filing->bucket != bucket) {
        bucket_leave(index, filing);
    }
    if (filing->entry == 0) {
        bucket_join(index, filing, bucket);
    }
    if (entity_group(world, slot) != GROUP_FAST) {
        index_put(index, filing->entry, (IndexEntry){.end = feet, .slot = slot});
        return;
    }
    const LegColumns* columns = &world->fast.columns;
    const uint32_t row = entity_row(world, slot);
    IndexEntry entry = {columns->ends[row], row_velocity(world, row), columns->end_times[row], slot};
    double seconds =
        min_d(cell_seconds(index, x, feet.x, entry.velocity.x), cell_seconds(index, z, feet.z, entry.velocity.z));
    const double half = row < world->eased.count ? vec_length(vec_from(world->eased.items[row])) : 0;
    if (half > 0) {
        entry.end = vec_round(
            vec_add_scaled(vec_from(feet), vec_from(entry.velocity), (double)entry.end_time - world->epoch_seconds));
        seconds = min_d(seconds, sqrt(0.8 * INDEX_DRIFT / half));
    }
    index_put(index, filing->entry, entry);
    if (seconds < (double)entry.end_time - world->epoch_seconds) {
        wheel_join(index, slot, world->time + (wend_ticks)(clamp_d(seconds, 0, 1e6) * WEND_TICKS_PER_SECOND));
    }
}

void wend__index_follow_clock(wend_world* world) {
    EntityIndex* index = &world->observers.index;
    if (index->filings.capacity == 0) {
        return;
    }
    if (index->epoch != world->epoch) { // which has changed every end time in the columns
        for (uint32_t row = 0; row < world->fast.count; row++) {
            const uint32_t entry = index->filings.items[world->fast.progress[row].slot].entry;
            index->chunks[entry / CHUNK_LANES].end_time[entry % CHUNK_LANES] = world->fast.columns.end_times[row];
        }
    }
    const uint64_t first = (uint64_t)index->time >> TURN_SHIFT;
    for (uint64_t turn = first; turn <= (uint64_t)world->time >> TURN_SHIFT && turn < first + WHEEL_TURNS; turn++) {
        for (uint32_t due = index->wheel.items[turn % WHEEL_TURNS]; due != 0;) {
            const uint32_t slot = due - 1;
            due = index->filings.items[slot].next;
            wend__index_file(world, slot);
        }
    }
    index->time = world->time;
    index->epoch = world->epoch;
}

void wend__index_rebuild(wend_world* world) {
    EntityIndex* index = &world->observers.index;
    if (index->filings.capacity == 0) {
        return;
    }
    memset(index->filings.items, 0, ARRAY_BYTES(index->filings));
    memset(index->tops.items, 0, ARRAY_BYTES(index->tops));
    memset(index->wheel.items, 0, ARRAY_BYTES(index->wheel));
    index->chunk_count = 1;
    index->free_chunk = 0;
    index->time = world->time;
    index->epoch = world->epoch;
    index->cell = USUAL_CELL;
    if (world->base_level != NULL) {
        const wend_bounds bounds = world->base_level->bounds;
        const double width = max_d(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
        index->cell = clamp_d(width / (1U << index->side_bits), LEAST_CELL, MOST_CELL);
    }
    index->cells_a_metre = 1 / index->cell;
    for (uint32_t slot = 0; slot < world->entity_pool.slots.count; slot++) {
        wend__index_file(world, slot);
    }
}

// A bucket has one chunk that is not full at most, so no placing of the entities can run out of chunks.
bool wend__index_reserve(wend_world* world, uint32_t slot_count) {
    EntityIndex* index = &world->observers.index;
    if (slot_count <= index->filings.capacity) {
        return true;
    }
    const uint32_t capacity = slot_count > world->entities.capacity ? slot_count : world->entities.capacity;
    EntityIndex grown = {.side_bits = bit_width(capacity / (2 * CHUNK_LANES)) / 2};
    const uint32_t bucket_count = 1U << 2 * grown.side_bits;
    const uint32_t chunk_count = 1 + capacity / CHUNK_LANES + bucket_count;
    const wend_allocator* allocator = &world->allocator;
    if (!ARRAY_RESIZE(allocator, grown.filings, capacity) || !ARRAY_RESIZE(allocator, grown.block, chunk_count + 1) ||
        !ARRAY_RESIZE(allocator, grown.below, chunk_count) || !ARRAY_RESIZE(allocator, grown.tops, bucket_count) ||
        !ARRAY_RESIZE(allocator, grown.wheel, WHEEL_TURNS)) {
        entity_index_release(&grown, allocator);
        return false;
    }
    grown.chunks = (LegChunk*)((uint8_t*)grown.block.items + CACHE_LINE - (uintptr_t)grown.block.items % CACHE_LINE);
    entity_index_release(index, allocator);
    *index = grown;
    wend__index_rebuild(world);
    return true;
}
