// What the command line asks of the viewer.
#ifndef WEND_VIEW_SETTINGS_H
#define WEND_VIEW_SETTINGS_H

#include "common/level_flags.h"
#include "wend/debug.h"

typedef struct Settings {
    LevelFlags level_flags; // `scene` points into these flags.
    wend_scene_def scene;
    const char* screenshot; // Null for a window.
    double start_time;      // Seconds.
    int width, height;      // Pixels.
    bool has_target, has_orbit, has_cut, has_layers, has_path, has_player;
    wend_vec3 target;
    float yaw, pitch, distance; // Degrees, degrees and metres. A distance of 0 fits the level in.
    float cut;                  // Metres; infinite for none.
    wend_debug_layers layers;
    wend_vec3 from, to;
    wend_vec3 player;
    const char* selected; // An NPC's name, or null.
    bool collide, hide_hud, through_eyes;
} Settings;

// Reads the command line. Where the program should end instead of going on, returns false and sets the code.
bool settings_parse(Settings* settings, int count, char** arguments, ExitCode* code);

#endif
