// Building a scene stage by stage, with its notes and failures reported as they come.
#ifndef WEND_APPS_STAGES_H
#define WEND_APPS_STAGES_H

#include "common/progress.h"
#include "common/threads.h"
#include "wend/check.h"

// Start from zero, and do not move it.
typedef struct Stages {
    wend_scene* scene;
    ThreadPool* pool;
    Progress progress;
    uint32_t note_count; // How many of the scene's notes have been reported.
    double seconds;      // The real time that the last call took.
} Stages;

// Each reports a failure, and returns false.

// Reads a scene and builds its level.
bool stages_load(Stages* stages, wend_scene_def def, uint32_t thread_count);

// Bakes the body with a name, or the default one for null, and gives its navgrid.
bool stages_bake(Stages* stages, const char* body, const wend_navgrid** navgrid);

// Each gives the index of the one with a name.
bool stages_find_body(const Stages* stages, const char* name, uint32_t* index);
bool stages_find_filter(const Stages* stages, const char* name, uint32_t* index);

// Lists what is wrong with the routes.
bool stages_check(Stages* stages, wend_check** check);

// Runs another of the scene's stages.
bool stages_run(Stages* stages, wend_status (*stage)(wend_scene*, wend_error*));

// Jumps the clock of the scene's world, with the script.
bool stages_skip(Stages* stages, double seconds);

// Reports the scene's notes that have not been yet. Every stage does so.
void stages_report_notes(Stages* stages);

void stages_destroy(Stages* stages);

#endif
