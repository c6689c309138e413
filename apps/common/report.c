#include "common/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void report(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("wend: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

double stopwatch(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
