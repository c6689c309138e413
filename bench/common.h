// What every part of the benchmark uses. A benchmark has no use for half a result, so failures end the program.
#ifndef WEND_BENCH_COMMON_H
#define WEND_BENCH_COMMON_H

#include "common/report.h"
#include "wend/wend.h"

#define DEGREE 0.017453292519943295
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

__attribute__((noreturn)) void die(ExitCode code, const char* format, ...) PRINTF_LIKE(2);

// Dies with the error's message unless the status is WEND_OK.
void require(wend_status status, const wend_error* error);

// Zeroed, and never null.
void* allocate(size_t count, size_t size);

// Advances the seed.
double random_between(uint64_t* seed, double low, double high);

wend_vec3 xyz(double x, double y, double z);
wend_vec3 lerp(wend_vec3 a, wend_vec3 b, double t);
double distance(wend_vec3 a, wend_vec3 b);
double distance_in_plan(wend_vec3 a, wend_vec3 b);
double distance_from_leg(wend_vec3 point, wend_vec3 from, wend_vec3 to);

typedef struct Polyline {
    const wend_vec3* points;
    uint32_t count;
} Polyline;

double length_in_plan(Polyline line);

// Dies, naming `what`, unless the body is clear and grounded all along a line.
void require_promise(const wend_level* level, wend_body body, Polyline line, const char* what);

#endif
