#include "fuzz/mutate.h"

#include "support/check.h"

#include <ctype.h>
#include <stdio.h>

// Mostly those at which some limit lies.
static float draw_number(uint64_t* seed) {
    static const float numbers[] = {0,  1e-40F, 1e-20F, 1e-4F, 0.002F, 0.1F,  0.5F, 1,    2,    3,
                                    24, 60,     1000,   10000, 16384,  32768, 1e7F, 1e9F, 1e20F};
    const float number = numbers[random_below(seed, COUNT_OF(numbers))];
    return random_below(seed, 4) == 0 ? -number : number;
}

void mutate_field(Bytes input, size_t width, uint64_t* seed) {
    const uint32_t places = (uint32_t)input.size - 8;
    uint8_t* at = input.data + random_below(seed, places);
    const float narrow = draw_number(seed);
    const double wide = narrow;
    switch (random_below(seed, 6)) {
    case 0:
        *at = (uint8_t)random_below(seed, 8);
        break;
    case 1:
        *at = (uint8_t)(*at + random_below(seed, 3) - 1);
        break;
    case 2:
        memcpy(at, &narrow, sizeof narrow);
        break;
    case 3:
        memcpy(at, &wide, sizeof wide);
        break;
    case 4:
        memmove(at, input.data + random_below(seed, places), width);
        break;
    default:
        memset(at, random_below(seed, 2) == 0 ? 0 : UINT8_MAX, width);
    }
}

static bool is_in_number(uint8_t byte) {
    return isdigit(byte) || byte == '.' || byte == '-';
}

static bool is_in_word(uint8_t byte) {
    return isalpha(byte) || byte == '_';
}

static bool is_in_line(uint8_t byte) {
    return byte != '\n';
}

// The first run of such bytes from a random place on. It may be empty.
static Bytes draw_run(Bytes input, bool (*belongs)(uint8_t), uint64_t* seed) {
    size_t start = random_below(seed, (uint32_t)input.size);
    while (start < input.size && !belongs(input.data[start])) {
        start++;
    }
    size_t end = start;
    while (start > 0 && belongs(input.data[start - 1])) {
        start--;
    }
    while (end < input.size && belongs(input.data[end])) {
        end++;
    }
    return (Bytes){input.data + start, end - start};
}

size_t mutate_text(Bytes input, size_t capacity, uint64_t* seed) {
    static bool (*const kinds[])(uint8_t) = {is_in_number, is_in_number, is_in_number, is_in_word, is_in_line};
    const uint32_t kind = random_below(seed, COUNT_OF(kinds));
    Bytes old = draw_run(input, kinds[kind], seed);
    const Bytes other = draw_run(input, kinds[kind], seed);
    char text[256];
    if (kind < 2) {
        (void)snprintf(text, sizeof text, "%g",
                       kind == 0 ? draw_number(seed) : round(random_between(seed, -20, 60)) / 10);
    } else {
        const bool inserts = kinds[kind] == is_in_line && random_below(seed, 2) == 0;
        (void)snprintf(text, sizeof text, "%.*s%s", (int)other.size, (const char*)other.data, inserts ? "\n" : "");
        old.size = inserts ? 0 : old.size;
    }
    const size_t length = strlen(text);
    if (input.size - old.size + length > capacity) {
        return input.size;
    }
    memmove(old.data + length, old.data + old.size, input.size - (size_t)(old.data - input.data) - old.size);
    memcpy(old.data, text, length);
    return input.size - old.size + length;
}
