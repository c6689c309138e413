#include "kernel/kernel.h"

#ifdef KERNEL_NEON
#include <arm_neon.h>

static void neon_positions(const LegColumns* columns, uint32_t first, uint32_t end, float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const float32x4_t clock = vdupq_n_f32(now);
    uint32_t row = first;
    for (; row + 4 <= end; row += 4, out += 4) {
        const float32x4_t time = vsubq_f32(clock, vld1q_f32(local.end_times + row));
        const float32x4x3_t velocity = vld3q_f32((const float*)(local.velocities + row));
        float32x4x3_t position = vld3q_f32((const float*)(local.ends + row));
        for (uint32_t axis = 0; axis < 3; axis++) {
            position.val[axis] = vaddq_f32(position.val[axis], vmulq_f32(velocity.val[axis], time));
        }
        vst3q_f32((float*)out, position);
    }
    for (; row < end; row++) {
        *out++ = columns_position(&local, row, now);
    }
}

static void neon_eased_positions(const LegColumns* columns, const wend_vec3* halves, uint32_t first, uint32_t end,
                                 float now, wend_vec3* out) {
    const LegColumns local = *columns;
    const float32x4_t clock = vdupq_n_f32(now);
    uint32_t row = first;
    for (; row + 4 <= end; row += 4, out += 4) {
        const float32x4_t time = vsubq_f32(clock, vld1q_f32(local.end_times + row));
        const float32x4x3_t velocity = vld3q_f32((const float*)(local.velocities + row));
        const float32x4x3_t half = vld3q_f32((const float*)(halves + row));
        float32x4x3_t position = vld3q_f32((const float*)(local.ends + row));
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float32x4_t mean = vaddq_f32(velocity.val[axis], vmulq_f32(half.val[axis], time));
            position.val[axis] = vaddq_f32(position.val[axis], vmulq_f32(mean, time));
        }
        vst3q_f32((float*)out, position);
    }
    for (; row < end; row++) {
        *out++ = columns_eased_position(&local, halves, row, now);
    }
}

static uint32_t neon_find_due(const float* end_times, uint32_t first, uint32_t end, float now, uint32_t* rows) {
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    const float32x4_t clock = vdupq_n_f32(now);
    uint32_t* next = rows;
    for (uint32_t block = first; block < end; block += SCAN_BLOCK) {
        uint32x4_t weights = vld1q_u32(lane_bits);
        uint32x4_t bits = vdupq_n_u32(0);
        for (uint32_t i = 0; i < SCAN_BLOCK; i += 4) {
            bits = vorrq_u32(bits, vandq_u32(vcleq_f32(vld1q_f32(end_times + block + i), clock), weights));
            weights = vshlq_n_u32(weights, 4);
        }
        next = rows_append(next, block, vaddvq_u32(bits));
    }
    return (uint32_t)(next - rows);
}

static void neon_relax(Cost* costs, uint32_t width, CostRows rows) {
    for (uint32_t i = 0; i < rows.count; i++) {
        const Cost* row = rows.first + i * rows.stride;
        const uint16x8_t added = vdupq_n_u16(rows.added[i]);
        for (uint32_t k = rows.added[i] != NO_COST ? 0 : width; k < width; k += 8) {
            vst1q_u16(costs + k, vminq_u16(vld1q_u16(costs + k), vqaddq_u16(vld1q_u16(row + k), added)));
        }
    }
}

static uint32_t neon_find_sum(const Cost* a, const Cost* b, uint32_t width, Cost sum) {
    for (uint32_t i = 0; i < width; i += 8) {
        const uint16x8_t equal = vceqq_u16(vqaddq_u16(vld1q_u16(a + i), vld1q_u16(b + i)), vdupq_n_u16(sum));
        const uint64_t bytes = vget_lane_u64(vreinterpret_u64_u8(vmovn_u16(equal)), 0);
        if (bytes != 0) {
            return i + lowest_bit64(bytes) / 8;
        }
    }
    return width;
}

const Kernel* wend__kernel_neon(void) {
    static const Kernel kernel = {WEND_KERNEL_NEON, neon_positions, neon_eased_positions, neon_find_due,
                                  neon_relax,       neon_find_sum,  wend__sift_plain};
    return &kernel;
}

#else

const Kernel* wend__kernel_neon(void) {
    return NULL;
}

#endif
