// cmocka, and assertions that say what the values were.
#ifndef WEND_TESTS_CHECK_H
#define WEND_TESTS_CHECK_H

#include "support/vectors.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

// Pass its address to the call inside assert_ok or assert_refused.
extern wend_error last_error;

#define assert_ok(call) check_status(call, WEND_OK, __FILE__, __LINE__)
// Also requires that the error carries the status and a message.
#define assert_refused(call, status) check_status((last_error = (wend_error){0}, (call)), status, __FILE__, __LINE__)
#define assert_message_has(text) check_message(text, __FILE__, __LINE__)

// These three fail for NaN.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_at(point, expected, tolerance) check_at(point, expected, tolerance, #point, __FILE__, __LINE__)

void check_status(wend_status status, wend_status expected, const char* file, int line);
void check_message(const char* text, const char* file, int line);
void check_between(double value, double low, double high, const char* what, const char* file, int line);
void check_at(wend_vec3 point, wend_vec3 expected, double tolerance, const char* what, const char* file, int line);

#endif
