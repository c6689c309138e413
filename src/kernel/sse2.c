#include "kernel/kernel.h"

#ifdef KERNEL_X86
#include <emmintrin.h>

static inline void sse2_advance(float* out, const float* end, const float* velocity, __m128 time) {
    _mm_storeu_ps(out, _mm_add_ps(_mm_loadu_ps(end), _mm_mul_ps(_mm_loadu_ps(velocity), time)));
}

// Four packed positions are three vectors, so only the times need spreading.
static void sse2_positions(const LegColumns* columns, uint32_t first, uint32_t end, float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const __m128 clock = _mm_set1_ps(now);
    uint32_t row = first;
    for (; row + 4 <= end; row += 4, out += 4) {
        const __m128 time = _mm_sub_ps(clock, _mm_loadu_ps(local.end_times + row));
        const float* ends = (const float*)(local.ends + row);
        const float* velocities = (const float*)(local.velocities + row);
        sse2_advance((float*)out, ends, velocities, _mm_shuffle_ps(time, time, 0x40));             // 0 0 0 1
        sse2_advance((float*)out + 4, ends + 4, velocities + 4, _mm_shuffle_ps(time, time, 0xA5)); // 1 1 2 2
        sse2_advance((float*)out + 8, ends + 8, velocities + 8, _mm_shuffle_ps(time, time, 0xFE)); // 2 3 3 3
    }
    for (; row < end; row++) {
        *out++ = columns_position(&local, row, now);
    }
}

static inline void sse2_ease(float* out, const float* end, const float* velocity, const float* half, __m128 time) {
    const __m128 mean = _mm_add_ps(_mm_loadu_ps(velocity), _mm_mul_ps(_mm_loadu_ps(half), time));
    _mm_storeu_ps(out, _mm_add_ps(_mm_loadu_ps(end), _mm_mul_ps(mean, time)));
}

static void sse2_eased_positions(const LegColumns* columns, const wend_vec3* halves, uint32_t first, uint32_t end,
                                 float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const __m128 clock = _mm_set1_ps(now);
    uint32_t row = first;
    for (; row + 4 <= end; row += 4, out += 4) {
        const __m128 time = _mm_sub_ps(clock, _mm_loadu_ps(local.end_times + row));
        const float* ends = (const float*)(local.ends + row);
        const float* velocities = (const float*)(local.velocities + row);
        const float* half = (const float*)(halves + row);
        sse2_ease((float*)out, ends, velocities, half, _mm_shuffle_ps(time, time, 0x40));
        sse2_ease((float*)out + 4, ends + 4, velocities + 4, half + 4, _mm_shuffle_ps(time, time, 0xA5));
        sse2_ease((float*)out + 8, ends + 8, velocities + 8, half + 8, _mm_shuffle_ps(time, time, 0xFE));
    }
    for (; row < end; row++) {
        *out++ = columns_eased_position(&local, halves, row, now);
    }
}

static uint32_t sse2_find_due(const float* end_times, uint32_t first, uint32_t end, float now, uint32_t* rows) {
    const __m128 clock = _mm_set1_ps(now);
    uint32_t* next = rows;
    for (uint32_t block = first; block < end; block += SCAN_BLOCK) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < SCAN_BLOCK; i += 4) {
            bits |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(_mm_loadu_ps(end_times + block + i), clock)) << i;
        }
        next = rows_append(next, block, bits);
    }
    return (uint32_t)(next - rows);
}

static inline __m128i sse2_load_costs(const Cost* costs) {
    return _mm_loadu_si128((const __m128i*)(const void*)costs);
}

// SSE2 has no unsigned minimum, so each cost loses what it exceeds the sum by.
static void sse2_relax(Cost* costs, uint32_t width, CostRows rows) {
    for (uint32_t i = 0; i < rows.count; i++) {
        const Cost* row = rows.first + i * rows.stride;
        const __m128i added = _mm_set1_epi16((short)rows.added[i]);
        for (uint32_t k = rows.added[i] != NO_COST ? 0 : width; k < width; k += 8) {
            const __m128i old = sse2_load_costs(costs + k);
            const __m128i excess = _mm_subs_epu16(old, _mm_adds_epu16(sse2_load_costs(row + k), added));
            _mm_storeu_si128((__m128i*)(void*)(costs + k), _mm_sub_epi16(old, excess));
        }
    }
}

static uint32_t sse2_find_sum(const Cost* a, const Cost* b, uint32_t width, Cost sum) {
    const __m128i wanted = _mm_set1_epi16((short)sum);
    for (uint32_t i = 0; i < width; i += 8) {
        const __m128i sums = _mm_adds_epu16(sse2_load_costs(a + i), sse2_load_costs(b + i));
        const uint32_t bits = (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi16(sums, wanted));
        if (bits != 0) {
            return i + lowest_bit(bits) / 2;
        }
    }
    return width;
}

const Kernel* wend__kernel_sse2(void) {
    static const Kernel kernel = {WEND_KERNEL_SSE2, sse2_positions, sse2_eased_positions, sse2_find_due,
                                  sse2_relax,       sse2_find_sum,  wend__sift_plain};
    return &kernel;
}

#else

const Kernel* wend__kernel_sse2(void) {
    return NULL;
}

#endif
