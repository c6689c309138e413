#include "kernel/kernel.h"

// On Windows gcc does not align the stack for these vectors, and keeps them there when it does not optimise.
#if defined(KERNEL_X86) && !(defined(__MINGW32__) && !defined(__clang__) && !defined(__OPTIMIZE__))
#include <immintrin.h>

// Posing as MSVC, clang leaves these out unless the whole file is built for AVX2. Each needs the one before.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <bmiintrin.h>
// clang-format on
#endif

#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>
#define AVX2 __attribute__((target("avx2,bmi,popcnt")))
#else
#include <intrin.h>
#define AVX2
#endif

AVX2 static inline void avx2_advance(float* out, const float* end, const float* velocity, __m256 time) {
    _mm256_storeu_ps(out, _mm256_add_ps(_mm256_loadu_ps(end), _mm256_mul_ps(_mm256_loadu_ps(velocity), time)));
}

AVX2 static inline void avx2_ease(float* out, const float* end, const float* velocity, const float* half, __m256 time) {
    const __m256 mean = _mm256_add_ps(_mm256_loadu_ps(velocity), _mm256_mul_ps(_mm256_loadu_ps(half), time));
    _mm256_storeu_ps(out, _mm256_add_ps(_mm256_loadu_ps(end), _mm256_mul_ps(mean, time)));
}

// Eight packed positions are three vectors, so only the times need spreading.
AVX2 static void avx2_positions(const LegColumns* columns, uint32_t first, uint32_t end, float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const __m256 clock = _mm256_set1_ps(now);
    const __m256i spread[3] = {_mm256_setr_epi32(0, 0, 0, 1, 1, 1, 2, 2), _mm256_setr_epi32(2, 3, 3, 3, 4, 4, 4, 5),
                               _mm256_setr_epi32(5, 5, 6, 6, 6, 7, 7, 7)};
    size_t row = first;
    for (; row + 8 <= end; row += 8, out += 8) {
        const __m256 time = _mm256_sub_ps(clock, _mm256_loadu_ps(local.end_times + row));
        const float* ends = (const float*)(local.ends + row);
        const float* velocities = (const float*)(local.velocities + row);
        avx2_advance((float*)out, ends, velocities, _mm256_permutevar8x32_ps(time, spread[0]));
        avx2_advance((float*)out + 8, ends + 8, velocities + 8, _mm256_permutevar8x32_ps(time, spread[1]));
        avx2_advance((float*)out + 16, ends + 16, velocities + 16, _mm256_permutevar8x32_ps(time, spread[2]));
    }
    for (; row < end; row++) {
        *out++ = columns_position(&local, (uint32_t)row, now);
    }
}

AVX2 static void avx2_eased_positions(const LegColumns* columns, const wend_vec3* halves, uint32_t first, uint32_t end,
                                      float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const __m256 clock = _mm256_set1_ps(now);
    const __m256i spread[3] = {_mm256_setr_epi32(0, 0, 0, 1, 1, 1, 2, 2), _mm256_setr_epi32(2, 3, 3, 3, 4, 4, 4, 5),
                               _mm256_setr_epi32(5, 5, 6, 6, 6, 7, 7, 7)};
    size_t row = first;
    for (; row + 8 <= end; row += 8, out += 8) {
        const __m256 times = _mm256_sub_ps(clock, _mm256_loadu_ps(local.end_times + row));
        const float* ends = (const float*)(local.ends + row);
        const float* velocities = (const float*)(local.velocities + row);
        const float* half = (const float*)(halves + row);
        avx2_ease((float*)out, ends, velocities, half, _mm256_permutevar8x32_ps(times, spread[0]));
        avx2_ease((float*)out + 8, ends + 8, velocities + 8, half + 8, _mm256_permutevar8x32_ps(times, spread[1]));
        avx2_ease((float*)out + 16, ends + 16, velocities + 16, half + 16, _mm256_permutevar8x32_ps(times, spread[2]));
    }
    for (; row < end; row++) {
        *out++ = columns_eased_position(&local, halves, (uint32_t)row, now);
    }
}

AVX2 static inline uint32_t avx2_due_bits(const float* end_times, __m256 clock) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(end_times), clock, _CMP_LE_OQ));
}

AVX2 static uint32_t avx2_find_due(const float* end_times, uint32_t first, uint32_t end, float now, uint32_t* rows) {
    const __m256 clock = _mm256_set1_ps(now);
    uint32_t* next = rows;
    for (uint32_t block = first; block < end; block += SCAN_BLOCK) {
        const float* times = end_times + block;
        const uint32_t bits = avx2_due_bits(times, clock) | avx2_due_bits(times + 8, clock) << 8U |
                              avx2_due_bits(times + 16, clock) << 16U | avx2_due_bits(times + 24, clock) << 24U;
        // One block in six has a row that is due, which no branch predictor can foresee. So the first due row is
        // written whether there is one or not, and only a rare second row costs a branch.
        *next = block + _tzcnt_u32(bits);
        next = rows_append(next + (bits != 0), block, bits & (bits - 1));
    }
    return (uint32_t)(next - rows);
}

AVX2 static inline __m256i avx2_load_costs(const Cost* costs) {
    return _mm256_loadu_si256((const __m256i*)(const void*)costs);
}

AVX2 static inline __m256i avx2_lower(__m256i least, const Cost* row, __m256i added) {
    return _mm256_min_epu16(least, _mm256_adds_epu16(avx2_load_costs(row), added));
}

// Four rows at a time share each load and store of the costs.
AVX2 static void avx2_relax(Cost* costs, uint32_t width, CostRows rows) {
    uint32_t i = 0;
    for (; i + 4 <= rows.count; i += 4) {
        const Cost* row = rows.first + i * rows.stride;
        const Cost* four = rows.added + i;
        const __m256i added[4] = {_mm256_set1_epi16((short)four[0]), _mm256_set1_epi16((short)four[1]),
                                  _mm256_set1_epi16((short)four[2]), _mm256_set1_epi16((short)four[3])};
        for (size_t k = (four[0] & four[1] & four[2] & four[3]) != NO_COST ? 0 : width; k < width; k += COST_LANES) {
            __m256i least = avx2_lower(avx2_load_costs(costs + k), row + k, added[0]);
            least = avx2_lower(least, row + rows.stride + k, added[1]);
            least = avx2_lower(least, row + 2 * rows.stride + k, added[2]);
            least = avx2_lower(least, row + 3 * rows.stride + k, added[3]);
            _mm256_storeu_si256((__m256i*)(void*)(costs + k), least);
        }
    }
    for (; i < rows.count; i++) {
        const __m256i added = _mm256_set1_epi16((short)rows.added[i]);
        for (size_t k = 0; k < width; k += COST_LANES) {
            _mm256_storeu_si256((__m256i*)(void*)(costs + k),
                                avx2_lower(avx2_load_costs(costs + k), rows.first + i * rows.stride + k, added));
        }
    }
}

AVX2 static uint32_t avx2_find_sum(const Cost* a, const Cost* b, uint32_t width, Cost sum) {
    const __m256i wanted = _mm256_set1_epi16((short)sum);
    for (uint32_t i = 0; i < width; i += COST_LANES) {
        const __m256i sums = _mm256_adds_epu16(avx2_load_costs(a + i), avx2_load_costs(b + i));
        const uint32_t bits = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi16(sums, wanted));
        if (bits != 0) {
            return i + _tzcnt_u32(bits) / 2;
        }
    }
    return width;
}

AVX2 static inline __m256 avx2_squared_way(const float* end, const float* velocity, __m256 time, float center) {
    const __m256 feet = _mm256_add_ps(_mm256_loadu_ps(end), _mm256_mul_ps(_mm256_loadu_ps(velocity), time));
    const __m256 way = _mm256_sub_ps(feet, _mm256_set1_ps(center));
    return _mm256_mul_ps(way, way);
}

// Appends those of four slots whose bits are set. It writes four whatever the bits.
AVX2 static inline uint32_t* avx2_append(uint32_t* out, const uint32_t* slots, uint32_t bits) {
    static const int32_t lanes[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                         {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const __m128 four = _mm_castsi128_ps(_mm_loadu_si128((const __m128i*)slots));
    _mm_storeu_si128((__m128i*)out,
                     _mm_castps_si128(_mm_permutevar_ps(four, _mm_loadu_si128((const __m128i*)lanes[bits]))));
    return out + counts[bits];
}

AVX2 static Sifted avx2_sift(const LegChunk* const* chunks, uint32_t count, Sieve sieve, uint32_t* slots) {
    uint32_t* next = slots;
    uint32_t doubts = 0;
    for (uint32_t i = 0; i < count; i++) {
        const LegChunk* chunk = chunks[i];
        const __m256 time = _mm256_sub_ps(_mm256_set1_ps(sieve.now), _mm256_loadu_ps(chunk->end_time));
        const __m256 x = avx2_squared_way(chunk->end_x, chunk->velocity_x, time, sieve.center.x);
        const __m256 y = avx2_squared_way(chunk->end_y, chunk->velocity_y, time, sieve.center.y);
        const __m256 z = avx2_squared_way(chunk->end_z, chunk->velocity_z, time, sieve.center.z);
        const __m256 squared = _mm256_add_ps(_mm256_add_ps(x, y), z);
        const uint32_t bits =
            (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(squared, _mm256_set1_ps(sieve.outer), _CMP_LE_OQ));
        doubts |= bits & (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(squared, _mm256_set1_ps(sieve.inner), _CMP_GT_OQ));
        next = avx2_append(avx2_append(next, chunk->slot, bits & 15U), chunk->slot + 4, bits >> 4U);
    }
    return (Sifted){(uint32_t)(next - slots), doubts != 0};
}

typedef struct CpuId {
    uint32_t eax, ebx, ecx, edx;
} CpuId;

static CpuId cpu_id(uint32_t leaf) {
#if defined(__GNUC__) || defined(__clang__)
    CpuId id = {0};
    __cpuid_count(leaf, 0, id.eax, id.ebx, id.ecx, id.edx);
    return id;
#else
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    return (CpuId){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2], (uint32_t)words[3]};
#endif
}

// Which registers the operating system saves.
static uint32_t cpu_saved_state(void) {
#if defined(__GNUC__) || defined(__clang__)
    uint32_t low = 0;
    uint32_t high = 0;
    __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#else
    return (uint32_t)_xgetbv(0);
#endif
}

const Kernel* wend__kernel_avx2(void) {
    static const Kernel kernel = {WEND_KERNEL_AVX2, avx2_positions, avx2_eased_positions, avx2_find_due, avx2_relax,
                                  avx2_find_sum,    avx2_sift};
    const uint32_t xsave_and_avx = 3U << 27U;
    const uint32_t vector_registers = 6;
    const uint32_t bmi_and_avx2 = 5U << 3U;
    return cpu_id(0).eax >= 7 && (cpu_id(1).ecx & xsave_and_avx) == xsave_and_avx &&
                   (cpu_saved_state() & vector_registers) == vector_registers &&
                   (cpu_id(7).ebx & bmi_and_avx2) == bmi_and_avx2
               ? &kernel
               : NULL;
}

#else

const Kernel* wend__kernel_avx2(void) {
    return NULL;
}

#endif
