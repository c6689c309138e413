// Filling in the caller's wend_error.
#ifndef WEND_BASE_ERROR_H
#define WEND_BASE_ERROR_H

#include "wend/base.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

void wend__error_write(wend_error* error, wend_status status, const char* format, ...) PRINTF_LIKE(3);

// Writes the message, if `error` is not null, and evaluates to the status.
#define FAIL(error, status, ...) (wend__error_write(error, status, __VA_ARGS__), (wend_status)(status))
#define FAIL_MEMORY(error) FAIL(error, WEND_ERROR_MEMORY, "out of memory")
#define FAIL_NULL(error) FAIL(error, WEND_ERROR_INVALID, "%s was given a null pointer", __func__)

// Writes that something needs a sector, and returns WEND_ERROR_ABSENT.
wend_status wend__fail_absent(wend_error* error, const char* what, uint32_t sector);

// Whether a caller left a struct's `reserved` member zero, as a later release needs. If not, it writes the error.
bool wend__reserved_is_clear(const void* reserved, size_t size, const char* type, wend_error* error);
#define RESERVED_IS_CLEAR(item, type, error)                                                                           \
    wend__reserved_is_clear((item)->reserved, sizeof(item)->reserved, #type, error)

// The three arguments for a "(%g, %g, %g)".
#define XYZ(v) (double)(v).x, (double)(v).y, (double)(v).z

#endif
