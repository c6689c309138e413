// Assertions on what the code relies on. They are live where WEND_ASSERTIONS is defined, as it is in the sanitizer and
// fuzz builds. A release does not evaluate them, so a condition must have no effects.
#ifndef WEND_BASE_ASSERT_H
#define WEND_BASE_ASSERT_H

#if defined(WEND_ASSERTIONS)
#include <stdio.h>
#include <stdlib.h>

_Noreturn static inline void assertion_fail(const char* condition, const char* file, int line) {
    (void)fprintf(stderr, "%s:%d: wend relies on %s, which is false\n", file, line, condition);
    abort();
}

#define WEND_ASSERT(condition) ((condition) ? (void)0 : assertion_fail(#condition, __FILE__, __LINE__))
#else
#define WEND_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
