// Clocks, statistics and a memory meter.
#ifndef WEND_BENCH_MEASURE_H
#define WEND_BENCH_MEASURE_H

#include "common.h"

#include <stdatomic.h>

// Seconds of CPU time that this thread has had. Work on several threads is timed by stopwatch() instead.
double thread_seconds(void);

// The value that `share` of the samples lie below. Both sort the samples.
double quantile(double* samples, uint32_t count, double share);
double median(double* samples, uint32_t count);

// The bytes that an object has asked its allocator for, from any thread. Start it from zero.
typedef struct Meter {
    atomic_size_t held, peak;
} Meter;

wend_allocator meter_allocator(Meter* meter);

#endif
