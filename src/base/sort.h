// An in-place sort. qsort may allocate, and orders equal items differently on each platform.
#ifndef WEND_BASE_SORT_H
#define WEND_BASE_SORT_H

#include <stdint.h>

// Defines `static void name(Type* items, uint32_t count)`, given `bool before(const Type*, const Type*)`.
// Shell's method with gaps that grow 2.25 times (Tokuda, 1992): short, and quick on nearly sorted input.
// NOLINTBEGIN(bugprone-macro-parentheses): Type is a type
#define DEFINE_SORT(name, Type, before)                                                                                \
    static void name(Type* items, uint32_t count) {                                                                    \
        for (uint32_t gap = count; gap > 1;) {                                                                         \
            gap = gap < 8 ? 1 : (uint32_t)((uint64_t)gap * 4 / 9) | 1U;                                                \
            for (uint32_t i = gap; i < count; i++) {                                                                   \
                const Type item = items[i];                                                                            \
                uint32_t place = i;                                                                                    \
                for (; place >= gap && before(&item, &items[place - gap]); place -= gap) {                             \
                    items[place] = items[place - gap];                                                                 \
                }                                                                                                      \
                items[place] = item;                                                                                   \
            }                                                                                                          \
        }                                                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Sorts numbers, and drops the duplicates. Returns how many numbers are left.
uint32_t wend__sort_unique(uint32_t* items, uint32_t count);

// A number to sort by in the high half, and what goes with it in the low half.
typedef uint64_t Keyed;

static inline Keyed keyed(uint32_t key, uint32_t value) {
    return (uint64_t)key << 32U | value;
}

static inline uint32_t keyed_key(Keyed item) {
    return (uint32_t)(item >> 32U);
}

static inline uint32_t keyed_value(Keyed item) {
    return (uint32_t)item;
}

// A radix sort, by keys of `key_bits` bits. It takes any amount of scratch memory from one item up. With as much as
// there are items, equal keys keep their order.
void wend__sort_keyed(Keyed* items, uint32_t count, uint32_t key_bits, Keyed* scratch, uint32_t scratch_count);

#endif
