// What every other header uses: vectors, errors, time, and the hooks for memory and threads.
//
// Y is up, lengths are metres, and an entity's position is its feet.
//
// What later releases keep, and what they may change:
//
// - A struct with a `reserved` member can gain fields there, and zero will keep today's behaviour. Start such a struct
//   from its `_default()` function, or from zero where it has none. A call that returns a status refuses a struct whose
//   `reserved` is not zero. The other structs are plain values and never grow.
// - Enums, which are all 32 bits, may gain values, so give a switch a default. Masks may gain bits. Limits may rise.
// - Messages may be reworded, and paths, bakes and hashes may come out differently. Within one release the same calls
//   give the same bits.
//
// Definitions (the `_def` structs) are copied, but a hook's context must outlive the object that the hook is given to.
// A hook must not call into the object that called it. Text is UTF-8. Two handles are the same if their ids are, and
// wend may not notice that a handle is from another world. A creation that fails gives a null object or handle.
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

/// The version of these headers.
#define WEND_VERSION_MAJOR 1
#define WEND_VERSION_MINOR 1
#define WEND_VERSION_PATCH 0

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
    WEND_MAX_COORDINATE = 16384, ///< Metres from the origin, along each axis.
    WEND_ERROR_CAPACITY = 992,   ///< Bytes of an error's message, its terminator included.
};

/// Simulated time, in units of 1 / WEND_TICKS_PER_SECOND seconds.
typedef int64_t wend_ticks;

/// Chosen so that a frame at any usual rate is a whole number of ticks.
#define WEND_TICKS_PER_SECOND INT64_C(705600000)

/// Seconds as the nearest tick. NaN gives 0, and the result is clamped to a century either side of 0.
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
    WEND_ERROR_VERSION = 8,   ///< Stored data is of a format that this release does not read.
    WEND_ERROR_MISMATCH = 9,  ///< A snapshot is of another level, body or scene.
    WEND_ERROR_NO_ROOM = 10,  ///< A body does not fit where its entity stands.
    WEND_ERROR_ABSENT = 11,   ///< The call needs a sector that the world does not hold yet. See sector.h.
} wend_status;

/// Why a call failed. Every `wend_error*` parameter may be null, and is written only on failure.
typedef struct wend_error {
    wend_status status;
    char message[WEND_ERROR_CAPACITY]; ///< UTF-8, for people.
    uint32_t sector;                   ///< With WEND_ERROR_ABSENT, the sector that is wanted.
    uint32_t reserved[6];
} wend_error;

/// Where an object gets its memory. All zero means malloc and free. A bake calls it from the job hook's threads.
typedef struct wend_allocator {
    /// Returns `size` bytes (never 0) aligned to 16, or null.
    void* (*allocate)(size_t size, void* context);
    /// Frees a block (never null), with the size that it was allocated with.
    void (*release)(void* block, size_t size, void* context);
    void* context;
    uint64_t reserved[2];
} wend_allocator;

/// One piece of parallel work.
typedef void wend_task(uint32_t index, void* data);

/// The engine's threads. All zero means the calling thread alone. Results never depend on the threads.
typedef struct wend_jobs {
    /// Calls `task(i, data)` once for each i below `count`, on any threads, and returns when all have ended. If several
    /// threads make bulk reads of one world, each of those threads calls this hook.
    void (*run)(wend_task* task, void* data, uint32_t count, void* context);
    void* context;
    uint32_t thread_count; ///< How many tasks are worth running at once. `count` never exceeds it.
    uint32_t reserved[5];
} wend_jobs;

#endif
