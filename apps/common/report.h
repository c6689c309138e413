// How a program ends, and what it says on stderr.
#ifndef WEND_APPS_REPORT_H
#define WEND_APPS_REPORT_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum ExitCode {
    EXIT_OK = 0,
    EXIT_NEGATIVE = 1, // A check found a fault, or a single query found no path.
    EXIT_TROUBLE = 2,  // Bad usage, bad input, or a result that could not be written.
} ExitCode;

// Writes "wend: ", the message and a line end.
void report(const char* format, ...) PRINTF_LIKE(1);

// Reports, and evaluates to false.
#define REFUSE(...) (report(__VA_ARGS__), false)

// Seconds on a steady clock, for timings.
double stopwatch(void);

#endif
