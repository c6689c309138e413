// What every other header uses: vectors, errors, time, and the hooks for memory and threads.
//
// Y is up, lengths are metres, and an entity's position is its feet.
//
// A struct with a `reserved` member can gain fields in later releases. Start it from its `_default()` function, or
// from zero where it has none, and leave `reserved` alone.
#ifndef WEND_BASE_H
#define WEND_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define WEND_LINKAGE extern "C"
#else
#define WEND_LINKAGE extern
#endif

#if defined(_WIN32) && defined(WEND_BUILD_SHARED)
#define WEND_API WEND_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WEND_API WEND_LINKAGE __attribute__((visibility("default")))
#else
#define WEND_API WEND_LINKAGE
#endif

/// The library's version, as "major.minor.patch".
WEND_API const char* wend_version(void);

/// A point or a direction: three packed floats, laid out like raylib's Vector3 and cglm's vec3.
typedef struct wend_vec3 {
    float x, y, z;
} wend_vec3;

/// An axis-aligned box.
typedef struct wend_bounds {
    wend_vec3 min, max;
} wend_bounds;

enum {
    WEND_MAX_COORDINATE = 16384,       ///< Metres from the origin, along each axis.
    WEND_TICKS_PER_SECOND = 705600000, ///< Every usual frame rate divides it.
    WEND_ERROR_CAPACITY = 1020,        ///< Bytes of an error's message, its terminator included.
};

/// Simulated time, in units of 1 / WEND_TICKS_PER_SECOND seconds.
typedef int64_t wend_ticks;

/// The nearest tick. NaN gives 0, and more than a century either way gives a century.
WEND_API wend_ticks wend_ticks_from_seconds(double seconds);

/// Ticks as seconds.
WEND_API double wend_ticks_to_seconds(wend_ticks ticks);

/// How a call ended. A call that fails leaves its object as it was.
typedef enum wend_status {
    WEND_OK = 0,
    WEND_ERROR_INVALID = 1,   ///< An argument, or the data behind it, makes no sense.
    WEND_ERROR_MEMORY = 2,    ///< The allocator returned null.
    WEND_ERROR_LIMIT = 3,     ///< The input is past a stated limit.
    WEND_ERROR_HANDLE = 4,    ///< The handle is null, or what it named has been destroyed.
    WEND_ERROR_NO_PATH = 5,   ///< A stop is off the navgrid, or cannot be reached.
    WEND_ERROR_FILE = 6,      ///< A file cannot be read or written.
    WEND_ERROR_CANCELLED = 7, ///< A progress hook asked to stop.
} wend_status;

/// Why a call failed. Every `wend_error*` parameter may be null, and is written only on failure.
typedef struct wend_error {
    wend_status status;
    char message[WEND_ERROR_CAPACITY]; ///< UTF-8, for people.
} wend_error;

/// Where an object gets its memory. All zero means malloc and free. A bake calls it from the job hook's threads.
typedef struct wend_allocator {
    /// Returns `size` bytes (never 0) aligned to 16, or null.
    void* (*allocate)(size_t size, void* context);
    /// Takes back a block (never null), with the size that it was allocated with.
    void (*release)(void* block, size_t size, void* context);
    void* context;
} wend_allocator;

/// One piece of parallel work.
typedef void wend_task(uint32_t index, void* data);

/// The engine's threads. All zero means the calling thread alone. Results never depend on the threads.
typedef struct wend_jobs {
    /// Calls `task(i, data)` once for each i below `count`, on any threads, and returns when all have ended.
    void (*run)(wend_task* task, void* data, uint32_t count, void* context);
    void* context;
    uint32_t thread_count; ///< How many tasks are worth running at once. `count` never exceeds it.
} wend_jobs;

#endif
