// Notices that one of a scene's files has been saved.
#ifndef WEND_VIEW_WATCH_H
#define WEND_VIEW_WATCH_H

#include "wend/scene.h"

// Fingerprints of the files' names, sizes and times.
typedef struct Watch {
    uint64_t loaded; // As the files were when the scene was read.
    uint64_t seen;   // At the last look.
    double next_look;
} Watch;

uint64_t watch_fingerprint(const wend_scene* scene);

// True once for each change, when the files have stopped changing. Cheap enough for every frame.
bool watch_poll(Watch* watch, const wend_scene* scene);

#endif
