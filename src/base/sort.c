#include "base/sort.h"

#include <stdbool.h>

enum {
    DIGIT_BITS = 8,
    FEW_KEYS = 24, // which are quicker to sort by comparing each with each
};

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

static void keyed_sort_few(Keyed* items, uint32_t count) {
    Keyed given[FEW_KEYS];
    uint32_t keys[FEW_KEYS];
    for (uint32_t i = 0; i < count; i++) {
        given[i] = items[i];
        keys[i] = keyed_key(items[i]);
    }
    uint8_t taken[FEW_KEYS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = 0;
        for (uint32_t other = 0; other < count; other++) {
            place += keys[other] < keys[i];
        }
        items[place + taken[place]++] = given[i];
    }
}

// Orders items by two digits of their keys, from a bit up.
static void keyed_sort_digits(Keyed* items, uint32_t count, uint32_t first_bit, Keyed* scratch) {
    const uint32_t shift = 32 + first_bit;
    uint32_t low[1U << DIGIT_BITS] = {0};
    uint32_t high[1U << DIGIT_BITS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        low[(uint8_t)(items[i] >> shift)]++;
        high[(uint8_t)(items[i] >> shift >> DIGIT_BITS)]++;
    }
    for (uint32_t digit = 0, low_start = 0, high_start = 0; digit < 1U << DIGIT_BITS; digit++) {
        const uint32_t low_count = low[digit];
        const uint32_t high_count = high[digit];
        low[digit] = low_start;
        high[digit] = high_start;
        low_start += low_count;
        high_start += high_count;
    }
    for (uint32_t i = 0; i < count; i++) {
        scratch[low[(uint8_t)(items[i] >> shift)]++] = items[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        items[high[(uint8_t)(scratch[i] >> shift >> DIGIT_BITS)]++] = scratch[i];
    }
}

// Puts the items whose key lacks a bit first, and returns how many they are.
static uint32_t keyed_partition(Keyed* items, uint32_t count, uint32_t bit) {
    uint32_t lacking = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Keyed item = items[i];
        items[i] = items[lacking];
        items[lacking] = item;
        lacking += ~keyed_key(item) >> bit & 1U;
    }
    return lacking;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each bit of the keys at most
void wend__sort_keyed(Keyed* items, uint32_t count, uint32_t key_bits, Keyed* scratch, uint32_t scratch_count) {
    if (count <= FEW_KEYS) {
        keyed_sort_few(items, count);
    } else if (count <= scratch_count) {
        for (uint32_t bit = 0; bit < key_bits; bit += 2 * DIGIT_BITS) {
            keyed_sort_digits(items, count, bit, scratch);
        }
    } else if (key_bits > 0) {
        const uint32_t lacking = keyed_partition(items, count, key_bits - 1);
        wend__sort_keyed(items, lacking, key_bits - 1, scratch, scratch_count);
        wend__sort_keyed(items + lacking, count - lacking, key_bits - 1, scratch, scratch_count);
    }
}
