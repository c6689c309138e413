// A scene's level cut into small sectors, and a world that streams them.
#ifndef WEND_TESTS_STREAMED_H
#define WEND_TESTS_STREAMED_H

#include "support/layouts.h"

enum {
    STREAMED_SECTORS = 256
};

typedef struct Streamed {
    Scene* scene; // has the whole level and its navgrid, to compare with; its world is the streamed one
    wend_directory* directory;
    wend_directory_info info;
    wend_sector* sectors[STREAMED_SECTORS];
} Streamed;

// Describes and bakes an empty scene, and gives it a world that holds no sector. Sectors are one tile wide.
Streamed streamed_start(Scene* scene, Layout* layout, wend_world_def def);
void streamed_end(Streamed* streamed);

// Another world on the same directory, for the caller to destroy.
wend_world* streamed_make_world(const Streamed* streamed, wend_world_def def);

// Makes the world hold just the sectors within some metres of a world point.
void streamed_hold(const Streamed* streamed, wend_vec3 point, double radius);
void streamed_hold_all(const Streamed* streamed);
void streamed_drop_all(const Streamed* streamed);

// Adds the sectors that the world wants, and returns how many those were.
uint32_t streamed_serve(const Streamed* streamed);

// A street from -30 to 30 in X and -8 to 8 in Z, with a house every 10 m that a path must go round, and a bridge.
void add_street(Scene* scene);

// The sector's bytes load, and are saved again the same.
void assert_sector_can_be_stored(const wend_directory* directory, const wend_sector* sector);

#endif
