// A visit lists the chunks of the volume's cells, fetching each from memory as it goes, and then measures them in a
// vector loop. That loop works in floats, so the few entities that are within rounding of a sphere's surface get
// volume_holds.
#include "observe/volume.h"

#include "base/hints.h"
#include "observe/index.h"

enum {
    VISIT_CHUNKS = 64
};

typedef struct VolumeVisit {
    const wend_world* world;
    Volume volume;
    float inner, outer; // an entity that measures up to `inner` is in the volume, and one over `outer` is not
    VolumeVisitor* visitor;
    void* context;
    uint32_t chunk_count;
    uint32_t chunks[VISIT_CHUNKS];
} VolumeVisit;

// The same operations as columns_position.
static inline wend_vec3 chunk_position(const IndexChunk* chunk, uint32_t lane, float now) {
    const float time = now - chunk->end_time[lane];
    return (wend_vec3){chunk->end_x[lane] + chunk->velocity_x[lane] * time,
                       chunk->end_y[lane] + chunk->velocity_y[lane] * time,
                       chunk->end_z[lane] + chunk->velocity_z[lane] * time};
}

// The squares of the distances from a point.
static inline void chunk_measure_sphere(const IndexChunk* chunk, float now, wend_vec3 center, float* restrict out) {
    for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
        const wend_vec3 feet = chunk_position(chunk, lane, now);
        const wend_vec3 way = {feet.x - center.x, feet.y - center.y, feet.z - center.z};
        out[lane] = way.x * way.x + way.y * way.y + way.z * way.z;
    }
}

// 0 inside a box, and 1 outside.
static inline void chunk_measure_box(const IndexChunk* chunk, float now, wend_bounds box, float* restrict out) {
    for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
        out[lane] = bounds_hold(&box, chunk_position(chunk, lane, now)) ? 0.0F : 1.0F;
    }
}

static void visit_flush(VolumeVisit* visit) {
    const IndexChunk* chunks = visit->world->observers.index.chunks.items;
    const float now = visit->world->epoch_seconds;
    const float inner = visit->inner;
    const float outer = visit->outer;
    const uint32_t lane_count = visit->chunk_count * CHUNK_LANES;
    float measures[VISIT_CHUNKS * CHUNK_LANES];
    uint32_t slots[VISIT_CHUNKS * CHUNK_LANES];
    for (uint32_t i = 0; i < visit->chunk_count; i++) {
        const IndexChunk* chunk = &chunks[visit->chunks[i]];
        if (visit->volume.is_sphere) {
            chunk_measure_sphere(chunk, now, visit->volume.center, measures + (size_t)i * CHUNK_LANES);
        } else {
            chunk_measure_box(chunk, now, visit->volume.box, measures + (size_t)i * CHUNK_LANES);
        }
        memcpy(slots + (size_t)i * CHUNK_LANES, chunk->slot, sizeof chunk->slot);
    }
    uint32_t doubtful = 0;
    for (uint32_t i = 0; i < lane_count; i++) {
        doubtful += (uint32_t)(measures[i] > inner) & (uint32_t)(measures[i] <= outer);
    }
    for (uint32_t i = 0; i < lane_count && doubtful > 0; i++) {
        if (measures[i] > inner && measures[i] <= outer &&
            !volume_holds(&visit->volume, entity_position(visit->world, slots[i]))) {
            measures[i] = INFINITY;
        }
    }
    size_t count = 0;
    for (uint32_t i = 0; i < lane_count; i++) {
        slots[count] = slots[i];
        count += measures[i] <= outer;
    }
    visit->visitor(visit->context, slots, (uint32_t)count);
    visit->chunk_count = 0;
}

static inline void visit_bucket(VolumeVisit* visit, const EntityIndex* index, uint32_t bucket) {
    for (uint32_t chunk = index->tops.items[bucket] / CHUNK_LANES; chunk != 0; chunk = index->below.items[chunk]) {
        if (visit->chunk_count == VISIT_CHUNKS) {
            visit_flush(visit);
        }
        visit->chunks[visit->chunk_count++] = chunk;
        for (size_t offset = 0; offset < sizeof(IndexChunk); offset += 64) {
            PREFETCH((const char*)&index->chunks.items[chunk] + offset);
        }
    }
}

// The part of x that a volume covers in one row of cells, with the margin.
static Range volume_row_range(const Volume* volume, const EntityIndex* index, int32_t row, bool wraps) {
    const double off = fabs(volume->center.z - (row + 0.5) * index->cell) - index->cell / 2 - INDEX_MARGIN;
    if (!volume->is_sphere || wraps || off <= 0) {
        return (Range){volume->box.min.x - INDEX_MARGIN, volume->box.max.x + INDEX_MARGIN};
    }
    const double reach = sqrt(max_d(volume->radius * volume->radius - off * off, 0)) + INDEX_MARGIN;
    return (Range){volume->center.x - reach, volume->center.x + reach};
}

void wend__volume_visit(const wend_world* world, const Volume* volume, VolumeVisitor* visitor, void* context) {
    const EntityIndex* index = &world->observers.index;
    WEND_ASSERT(world->observers.indexes);
    if (index->filings.capacity == 0) {
        return;
    }
    VolumeVisit visit = {.world = world, .volume = *volume, .visitor = visitor, .context = context};
    visit.volume.box.max.x = min_f(volume->box.max.x, INDEX_NOWHERE / 2);
    if (volume->is_sphere) {
        visit.inner = (float)(volume->radius * volume->radius * (1 - 1e-6) - 1e-30);
        visit.outer = (float)(volume->radius * volume->radius * (1 + 1e-6) + 1e-30);
    }
    const int32_t side = (int32_t)(1U << index->side_bits);
    const int32_t first_z = index_cell(index, volume->box.min.z - INDEX_MARGIN);
    const int32_t last_z = index_cell(index, volume->box.max.z + INDEX_MARGIN);
    // Where the rows wrap round, a row of buckets holds several rows of cells, and so must be as wide as any.
    const bool wraps = last_z - first_z >= side;
    for (int32_t z = first_z; z <= last_z && z < first_z + side; z++) {
        const Range range = volume_row_range(volume, index, z, wraps);
        const int32_t first_x = index_cell(index, range.low);
        const int32_t last_x = min_i(index_cell(index, range.high), first_x + side - 1);
        for (int32_t x = first_x; x <= last_x; x++) {
            visit_bucket(&visit, index, index_bucket(index, x, z));
        }
    }
    visit_flush(&visit);
}
