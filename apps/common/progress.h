// A bake's progress on stderr. A short bake shows none.
#ifndef WEND_APPS_PROGRESS_H
#define WEND_APPS_PROGRESS_H

#include "wend/scene.h"

typedef struct Progress {
    double next_time; // When to report next, as a reading of stopwatch().
    bool shown;       // Whether the current bake has shown any progress.
    bool on_terminal;
} Progress;

// Makes a scene's bakes report to `progress`, which must outlive them.
void progress_attach(Progress* progress, wend_scene_def* def);

#endif
