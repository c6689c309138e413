#include "measure.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

double thread_seconds(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        die(EXIT_TROUBLE, "this system has no clock of a thread's CPU time");
    }
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_samples(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

double quantile(double* samples, uint32_t count, double share) {
    qsort(samples, count, sizeof *samples, compare_samples);
    const double place = share * (count - 1);
    const double below = samples[(uint32_t)floor(place)];
    const double above = samples[(uint32_t)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

double median(double* samples, uint32_t count) {
    return quantile(samples, count, 0.5);
}

static void* metered_allocate(size_t size, void* context) {
    Meter* meter = context;
    void* block = malloc(size);
    if (block) {
        const size_t held = atomic_fetch_add(&meter->held, size) + size;
        size_t peak = meter->peak;
        while (held > peak && !atomic_compare_exchange_weak(&meter->peak, &peak, held)) {
        }
    }
    return block;
}

static void metered_release(void* block, size_t size, void* context) {
    Meter* meter = context;
    meter->held -= size;
    free(block);
}

wend_allocator meter_allocator(Meter* meter) {
    return (wend_allocator){.allocate = metered_allocate, .release = metered_release, .context = meter};
}
