// Hints to the compiler and the processor, which change no result.
#ifndef WEND_BASE_HINTS_H
#define WEND_BASE_HINTS_H

enum {
    CACHE_LINE = 64 // bytes
};

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define PREFETCH(address) ((void)(address))
#define ALWAYS_INLINE inline
#endif

#endif
