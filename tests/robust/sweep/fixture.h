// What the swept calls work on, and put back as it was after each.
#ifndef WEND_TESTS_FIXTURE_H
#define WEND_TESTS_FIXTURE_H

#include "io/files.h"
#include "wend/wend.h"

typedef struct Handles {
    wend_entity entity;
    wend_route route;
    wend_schedule schedule;
    wend_door door;
    wend_obstacle obstacle;
    wend_link link;
    wend_area area;
    wend_filter filter;
    wend_animation animation;
    wend_gait gait;
    wend_seats seats;
    wend_platform platform;
} Handles;

// Where a call puts what it creates. `open_level` is there beforehand, and is empty and not built.
typedef struct Made {
    wend_level* open_level;
    wend_level* level;
    wend_navgrid* navgrid;
    wend_search* search;
    wend_world* world;
    wend_level_file* file;
    wend_queries* queries;
    wend_scene* scene;
    wend_check* check;
    wend_directory* directory;
    wend_sector* sector;
    Handles handles;
} Made;

typedef struct Fixture {
    wend_scene* scene; // EVERYTHING, in the file everything.yaml
    const wend_level* level;
    const wend_navgrid* navgrid;
    wend_world* world;
    wend_search* search;
    Handles live;
    Handles stale;      // filters, animations, gaits and seats cannot be destroyed, so theirs were never given out
    wend_entity player; // it has no flags
    wend_scene* foreign;
    const wend_level* foreign_level; // a square metre
    const wend_navgrid* foreign_navgrid;
    void* snapshot;
    size_t snapshot_size;
    uint64_t hash;
    Made made;
} Fixture;

extern Fixture fixture;

// A group's set-up and tear-down.
int fixture_open(void** state);
int fixture_close(void** state);

// Uses whatever a call has made or changed, and then takes it back. Returns what was wrong with it, or null.
const char* fixture_settle(bool accepted);

#endif
