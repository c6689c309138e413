// Messages that say where in a file the trouble is.
#ifndef WEND_IO_FAIL_H
#define WEND_IO_FAIL_H

#include "wend/scene.h"

#include <stdarg.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

// Writes "path:line:column: message", less the parts that are null or zero. An argument may be `error->message`.
void wend__io_report(wend_error* error, wend_status status, const char* path, wend_source source, const char* format,
                     ...) PRINTF_LIKE(5);
void wend__io_report_list(wend_error* error, wend_status status, const char* path, wend_source source,
                          const char* format, va_list arguments);

// Puts a place before the message of a failure that has just been written.
void wend__io_locate(wend_error* error, const char* path, wend_source source);

#define NOWHERE ((wend_source){0, 0})

// Each writes the message, if `error` is not null, and evaluates to the status.
#define FAIL_AT(error, status, path, source, ...)                                                                      \
    (wend__io_report(error, status, path, source, __VA_ARGS__), (wend_status)(status))
#define FAIL_IN(error, status, path, ...) FAIL_AT(error, status, path, NOWHERE, __VA_ARGS__)
#define FAIL_MEMORY(error) FAIL_IN(error, WEND_ERROR_MEMORY, NULL, "out of memory")
#define FAIL_NULL(error) FAIL_IN(error, WEND_ERROR_INVALID, NULL, "%s was given a null pointer", __func__)

#endif
