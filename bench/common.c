#include "common.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void die(ExitCode code, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("wend-bench: ", stderr);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in a file that two targets compile
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit((int)code);
}

void require(wend_status status, const wend_error* error) {
    if (status != WEND_OK) {
        die(EXIT_NEGATIVE, "%s", error->message);
    }
}

void* allocate(size_t count, size_t size) {
    void* block = calloc(count > 0 ? count : 1, size);
    if (!block) {
        die(EXIT_TROUBLE, "out of memory");
    }
    return block;
}

// SplitMix64, which gives unrelated numbers even for seeds that count up.
double random_between(uint64_t* seed, double low, double high) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

wend_vec3 xyz(double x, double y, double z) {
    return (wend_vec3){(float)x, (float)y, (float)z};
}

double distance(wend_vec3 a, wend_vec3 b) {
    const double x = (double)a.x - b.x;
    const double y = (double)a.y - b.y;
    const double z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

wend_vec3 lerp(wend_vec3 a, wend_vec3 b, double t) {
    return xyz(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

double distance_in_plan(wend_vec3 a, wend_vec3 b) {
    return distance(a, (wend_vec3){b.x, a.y, b.z});
}

double distance_from_leg(wend_vec3 point, wend_vec3 from, wend_vec3 to) {
    const double length = distance(from, to);
    const double before = distance(point, from);
    const double after = distance(point, to);
    const double t = 0.5 + (before * before - after * after) / (2 * length * length);
    return distance(point, lerp(from, to, fmin(fmax(t, 0), 1)));
}

double length_in_plan(Polyline line) {
    double length = 0;
    for (uint32_t i = 1; i < line.count; i++) {
        length += distance_in_plan(line.points[i - 1], line.points[i]);
    }
    return length;
}

void require_promise(const wend_level* level, wend_body body, Polyline line, const char* what) {
    wend_error error;
    wend_fault fault;
    uint32_t count = 0;
    require(wend_audit_polyline(level, &body, line.points, line.count, &fault, 1, &count, &error), &error);
    if (count > 0) {
        die(EXIT_NEGATIVE, "%s: the audit finds a fault, %s by %g, at (%g, %g, %g)", what,
            wend_fault_kind_name(fault.kind), fault.amount, fault.position.x, fault.position.y, fault.position.z);
    }
}
