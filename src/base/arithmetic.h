// Holds a build to IEEE 754's arithmetic. Any other would give other bits, and worse: the checks for NaN would be
// compiled away, or a number would stop being equal to its own copy in memory.
#ifndef WEND_BASE_ARITHMETIC_H
#define WEND_BASE_ARITHMETIC_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||        \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "wend needs exact arithmetic: compile its source with -fno-fast-math, or with /fp:precise"
#endif

#if (defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)) ||                                    \
    (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "wend cannot use excess precision, such as the x87's: compile its source with -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

#include <math.h>

// MinGW's library takes roots on the x87 and so rounds twice, which gets one in 4,000 wrong.
#if defined(__MINGW32__) && defined(__SSE2_MATH__)
static inline double sse2_sqrt(double value) {
    __asm__("sqrtsd %0, %0" : "+x"(value));
    return value;
}
#define sqrt(value) sse2_sqrt(value)
#endif

#endif
