#include "common/report.h"

#include "common/format.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void report(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char text[4096];
    (void)vsnprintf(text, sizeof text, format, arguments);
    (void)fputs("wend: ", stderr);
    print_name(stderr, text);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

double stopwatch(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
