// The vector passes of the fast path, the distance tables and the index of entities. Every kernel does the same float
// operations in the same order.
#ifndef WEND_KERNEL_KERNEL_H
#define WEND_KERNEL_KERNEL_H

#include "base/bits.h"
#include "wend/world.h"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define KERNEL_X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KERNEL_NEON
#endif

enum {
    SCAN_BLOCK = 32
}; // rows that a scan takes at once

// Each NPC's present leg. Its position is `end + velocity * (now - end_time)`, with times in seconds from the epoch.
typedef struct LegColumns {
    wend_vec3* ends;
    wend_vec3* velocities;
    float* end_times; // padded with NEVER to a whole number of blocks
} LegColumns;

// The end time of a leg that does not end. It is finite, so that a velocity of zero still cancels it.
#define NEVER 1e30F

static inline wend_vec3 columns_position(const LegColumns* columns, uint32_t row, float now) {
    const float time = now - columns->end_times[row];
    const wend_vec3 end = columns->ends[row];
    const wend_vec3 velocity = columns->velocities[row];
    return (wend_vec3){end.x + velocity.x * time, end.y + velocity.y * time, end.z + velocity.z * time};
}

// For a row that accelerates: `end + (velocity + half * time) * time`, where `halves` holds half its acceleration.
static inline wend_vec3 columns_eased_position(const LegColumns* columns, const wend_vec3* halves, uint32_t row,
                                               float now) {
    const float time = now - columns->end_times[row];
    const wend_vec3 end = columns->ends[row];
    const wend_vec3 velocity = columns->velocities[row];
    const wend_vec3 half = halves[row];
    return (wend_vec3){end.x + (velocity.x + half.x * time) * time, end.y + (velocity.y + half.y * time) * time,
                       end.z + (velocity.z + half.z * time) * time};
}

// Appends the rows of a block whose bits are set.
static inline uint32_t* rows_append(uint32_t* rows, uint32_t first, uint32_t bits) {
    for (; bits != 0; bits &= bits - 1) {
        *rows++ = first + lowest_bit(bits);
    }
    return rows;
}

// An entry of a distance table. Sums saturate at NO_COST.
typedef uint16_t Cost;

enum {
    NO_COST = 0xFFFF,
    COST_LANES = 16, // a pass over costs may read, and write, up to the next multiple of this many
};

// Rows of costs, each with a cost to add to it.
typedef struct CostRows {
    const Cost* first;
    size_t stride;
    const Cost* added;
    uint32_t count;
} CostRows;

enum {
    CHUNK_LANES = 8
};

// Copies of the columns of some entities, laid out for a vector loop.
typedef struct LegChunk {
    float end_x[CHUNK_LANES], end_y[CHUNK_LANES], end_z[CHUNK_LANES];
    float velocity_x[CHUNK_LANES], velocity_y[CHUNK_LANES], velocity_z[CHUNK_LANES];
    float end_time[CHUNK_LANES];
    uint32_t slot[CHUNK_LANES];
} LegChunk;

// The same operations as columns_position.
static inline wend_vec3 chunk_position(const LegChunk* chunk, uint32_t lane, float now) {
    const float time = now - chunk->end_time[lane];
    return (wend_vec3){chunk->end_x[lane] + chunk->velocity_x[lane] * time,
                       chunk->end_y[lane] + chunk->velocity_y[lane] * time,
                       chunk->end_z[lane] + chunk->velocity_z[lane] * time};
}

// A sphere at a time, with the squares of radii that rounding puts just inside and just outside it.
typedef struct Sieve {
    wend_vec3 center;
    float now, inner, outer;
} Sieve;

typedef struct Sifted {
    uint32_t count;
    bool doubtful; // some are beyond `inner`
} Sifted;

// Lists the slots of the lanes that are within `outer`. `slots` has room for every lane.
typedef Sifted SiftPass(const LegChunk* const* chunks, uint32_t count, Sieve sieve, uint32_t* slots);

// In plain C, which compilers turn into vectors of four.
SiftPass wend__sift_plain;

typedef struct Kernel {
    wend_kernel kind;
    // Writes the positions of the rows from `first` up to `end`.
    void (*positions)(const LegColumns* columns, uint32_t first, uint32_t end, float now, wend_vec3* out);
    // The same for rows that accelerate.
    void (*eased_positions)(const LegColumns* columns, const wend_vec3* halves, uint32_t first, uint32_t end, float now,
                            wend_vec3* out);
    // Lists the rows from `first` up to `end` whose end time has come, and returns how many. `first` starts a block.
    uint32_t (*find_due)(const float* end_times, uint32_t first, uint32_t end, float now, uint32_t* rows);
    // Lowers each of `width` costs to the least in its column of the rows: a min-plus product.
    void (*relax)(Cost* costs, uint32_t width, CostRows rows);
    // The first index at which two rows add up to `sum`. At least `width` if there is none.
    uint32_t (*find_sum)(const Cost* a, const Cost* b, uint32_t width, Cost sum);
    SiftPass* sift;
} Kernel;

// Each kernel is null where this build or this processor lacks it.
const Kernel* wend__kernel_sse2(void);
const Kernel* wend__kernel_avx2(void);
const Kernel* wend__kernel_neon(void);
const Kernel* wend__kernel_find(wend_kernel kind);

#endif
