// A scene's world to and from a snapshot file. Each reports a failure, and returns false.
#ifndef WEND_APPS_SAVES_H
#define WEND_APPS_SAVES_H

#include "common/output.h"
#include "wend/scene.h"

bool save_scene(wend_scene* scene, Output* out);

// The world must be built. The path may be a pipe's, or "-" for standard input. If it `adapts`, it notes what that
// changed.
bool load_scene(wend_scene* scene, const char* path, bool adapts);

#endif
