// What every part of the benchmark uses. A benchmark has no use for half a result, so failures end the program.
#ifndef WEND_BENCH_COMMON_H
#define WEND_BENCH_COMMON_H

#include "wend/wend.h"

#define DEGREE 0.017453292519943295

enum {
    EXIT_FAULT = 1,
    EXIT_USAGE = 2
};

_Noreturn void die(int status, const char* format, ...) __attribute__((format(printf, 2, 3)));

// Dies with the error's message unless the status is WEND_OK.
void require(wend_status status, const wend_error* error);

// Zeroed, and never null.
void* allocate(size_t count, size_t size);

// Advances the seed.
double random_between(uint64_t* seed, double low, double high);

static inline wend_vec3 xyz(double x, double y, double z) {
    return (wend_vec3){(float)x, (float)y, (float)z};
}

double distance(wend_vec3 a, wend_vec3 b);
wend_vec3 lerp(wend_vec3 a, wend_vec3 b, double t);

#endif
