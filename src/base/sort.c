#include "base/sort.h"

#include <stdbool.h>

static bool number_goes_before(const uint32_t* a, const uint32_t* b) {
    return *a < *b;
}

DEFINE_SORT(numbers_sort, uint32_t, number_goes_before)

uint32_t wend__sort_unique(uint32_t* items, uint32_t count) {
    numbers_sort(items, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || items[i] != items[kept - 1]) {
            items[kept++] = items[i];
        }
    }
    return kept;
}
