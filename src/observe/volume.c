// A visit lists the chunks of the volume's cells, fetching each from memory as it goes, and then sifts them in a vector
// loop. That loop works in floats, so if an entity is within rounding of a sphere's surface, volume_holds decides.
#include "observe/volume.h"

#include "base/hints.h"
#include "observe/index.h"

enum {
    VISIT_CHUNKS = 128
};

typedef struct VolumeVisit {
    const wend_world* world;
    const Volume* volume;
    Sieve sieve;
    VolumeVisitor* visitor;
    void* context;
    uint32_t chunk_count;
    const LegChunk** chunks; // room for VISIT_CHUNKS
} VolumeVisit;

// The metres by which the index's copies may be from the entities.
static double index_drift(const wend_world* world) {
    return world->eased.count > 0 ? INDEX_DRIFT : 0;
}

// Keeps the slots of the entities that are truly in the volume, and returns how many.
static uint32_t visit_confirm(const VolumeVisit* visit, uint32_t* slots, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        slots[kept] = slots[i];
        kept += volume_holds(visit->volume, entity_position(visit->world, slots[i]));
    }
    return kept;
}

static uint32_t visit_sift_box(const VolumeVisit* visit, uint32_t* slots) {
    const double drift = index_drift(visit->world);
    wend_bounds box = drift > 0 ? bounds_grow(visit->volume->box, drift) : visit->volume->box;
    box.max.x = min_f(box.max.x, INDEX_NOWHERE / 2);
    uint32_t count = 0;
    for (uint32_t i = 0; i < visit->chunk_count; i++) {
        for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
            slots[count] = visit->chunks[i]->slot[lane];
            count += bounds_hold(&box, chunk_position(visit->chunks[i], lane, visit->sieve.now));
        }
    }
    return drift > 0 ? visit_confirm(visit, slots, count) : count;
}

static uint32_t visit_sift_sphere(const VolumeVisit* visit, uint32_t* slots) {
    const Sifted sifted = visit->world->kernel->sift(visit->chunks, visit->chunk_count, visit->sieve, slots);
    return sifted.doubtful ? visit_confirm(visit, slots, sifted.count) : sifted.count;
}

static void visit_flush(VolumeVisit* visit) {
    uint32_t slots[VISIT_CHUNKS * CHUNK_LANES];
    visit->visitor(visit->context, slots,
                   (visit->volume->is_sphere ? visit_sift_sphere : visit_sift_box)(visit, slots));
    visit->chunk_count = 0;
}

static inline void visit_bucket(VolumeVisit* visit, const EntityIndex* index, uint32_t bucket) {
    for (uint32_t chunk = index->tops.items[bucket] / CHUNK_LANES; chunk != 0; chunk = index->below.items[chunk]) {
        if (visit->chunk_count == VISIT_CHUNKS) {
            visit_flush(visit);
        }
        visit->chunks[visit->chunk_count++] = &index->chunks[chunk];
        for (size_t offset = 0; offset < sizeof(LegChunk); offset += CACHE_LINE) {
            PREFETCH((const char*)&index->chunks[chunk] + offset);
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
    const Range radii = {max_d(volume->radius - index_drift(world), 0), volume->radius + index_drift(world)};
    const Sieve sieve = {volume->center, world->epoch_seconds, (float)(radii.low * radii.low * (1 - 1e-6) - 1e-30),
                         (float)(radii.high * radii.high * (1 + 1e-6) + 1e-30)};
    const LegChunk* chunks[VISIT_CHUNKS];
    VolumeVisit visit = {world, volume, sieve, visitor, context, 0, chunks};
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
