#include "kernel/kernel.h"

Sifted wend__sift_plain(const LegChunk* const* chunks, uint32_t count, Sieve sieve, uint32_t* slots) {
    size_t kept = 0;
    uint32_t doubts[CHUNK_LANES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const LegChunk* chunk = chunks[i];
        uint32_t within[CHUNK_LANES];
        for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
            const wend_vec3 feet = chunk_position(chunk, lane, sieve.now);
            const wend_vec3 way = {feet.x - sieve.center.x, feet.y - sieve.center.y, feet.z - sieve.center.z};
            const float squared = way.x * way.x + way.y * way.y + way.z * way.z;
            within[lane] = squared <= sieve.outer;
            doubts[lane] |= within[lane] & (uint32_t)(squared > sieve.inner);
        }
        for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
            slots[kept] = chunk->slot[lane];
            kept += within[lane];
        }
    }
    Sifted sifted = {.count = (uint32_t)kept};
    for (uint32_t lane = 0; lane < CHUNK_LANES; lane++) {
        sifted.doubtful |= doubts[lane] != 0;
    }
    return sifted;
}
