// The scalar kernel, and the choice among all of them.
#include "kernel/kernel.h"

static void scalar_positions(const LegColumns* columns, uint32_t first, uint32_t end, float now, wend_vec3* out) {
    for (uint32_t row = first; row < end; row++) {
        *out++ = columns_position(columns, row, now);
    }
}

static void scalar_eased_positions(const LegColumns* columns, const wend_vec3* halves, uint32_t first, uint32_t end,
                                   float now, wend_vec3* out) {
    for (uint32_t row = first; row < end; row++) {
        *out++ = columns_eased_position(columns, halves, row, now);
    }
}

static uint32_t scalar_find_due(const float* end_times, uint32_t first, uint32_t end, float now, uint32_t* rows) {
    uint32_t count = 0;
    for (uint32_t row = first; row < end; row++) {
        if (end_times[row] <= now) {
            rows[count++] = row;
        }
    }
    return count;
}

static void scalar_relax(Cost* costs, uint32_t width, CostRows rows) {
    for (uint32_t i = 0; i < rows.count; i++) {
        const Cost* row = rows.first + i * rows.stride;
        const uint32_t added = rows.added[i];
        for (uint32_t k = 0; k < width && added != NO_COST; k++) {
            costs[k] = added + row[k] < costs[k] ? (Cost)(added + row[k]) : costs[k];
        }
    }
}

static uint32_t scalar_find_sum(const Cost* a, const Cost* b, uint32_t width, Cost sum) {
    uint32_t i = 0;
    while (i < width && a[i] + b[i] != sum) {
        i++;
    }
    return i;
}

const Kernel* wend__kernel_find(wend_kernel kind) {
    static const Kernel scalar = {WEND_KERNEL_SCALAR, scalar_positions, scalar_eased_positions, scalar_find_due,
                                  scalar_relax,       scalar_find_sum,  wend__sift_plain};
    const Kernel* const kernels[] = {wend__kernel_avx2(), wend__kernel_sse2(), wend__kernel_neon(), &scalar};
    for (size_t i = 0; i < sizeof kernels / sizeof(const Kernel*); i++) {
        if (kernels[i] != NULL && (kind == WEND_KERNEL_BEST || kind == kernels[i]->kind)) {
            return kernels[i];
        }
    }
    return NULL;
}

bool wend_kernel_is_available(wend_kernel kernel) {
    return wend__kernel_find(kernel) != NULL;
}

const char* wend_kernel_name(wend_kernel kernel) {
    switch (kernel) {
    case WEND_KERNEL_BEST:
        return "best";
    case WEND_KERNEL_SCALAR:
        return "scalar";
    case WEND_KERNEL_SSE2:
        return "sse2";
    case WEND_KERNEL_AVX2:
        return "avx2";
    case WEND_KERNEL_NEON:
        return "neon";
    }
    return "unknown";
}
