// Polling by name works on every file system, and survives editors that save by renaming.
#include "view/sim/watch.h"

#include "common/report.h"
#include "view/support/hash.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define MODIFIED_NANOSECONDS(status) ((status).st_mtimensec)
#else
#define MODIFIED_NANOSECONDS(status) ((status).st_mtim.tv_nsec)
#endif

static const double SECONDS_BETWEEN_LOOKS = 0.15;

uint64_t watch_fingerprint(const wend_scene* scene) {
    uint64_t hash = 0;
    const char* path = NULL;
    for (uint32_t i = 0; (path = wend_scene_get_input(scene, i)) != NULL; i++) {
        struct stat status;
        if (stat(path, &status) == 0) {
            hash = hash_mix(hash_mix(hash, status.st_ino), (uint64_t)status.st_size);
            hash = hash_mix(hash_mix(hash, (uint64_t)status.st_mtime), (uint64_t)MODIFIED_NANOSECONDS(status));
        }
    }
    return hash;
}

bool watch_poll(Watch* watch, const wend_scene* scene) {
    if (stopwatch() < watch->next_look) {
        return false;
    }
    watch->next_look = stopwatch() + SECONDS_BETWEEN_LOOKS;
    const uint64_t before = watch->seen;
    watch->seen = watch_fingerprint(scene);
    if (watch->seen != before || watch->seen == watch->loaded) {
        return false;
    }
    watch->loaded = watch->seen;
    return true;
}
