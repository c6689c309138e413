// The rows that are measured once on each level. They share its bakes, since Recast's largest takes half a minute.
#ifndef WEND_BENCH_LEVELS_H
#define WEND_BENCH_LEVELS_H

#include "change/clutter.h"
#include "groups/groups.h"
#include "peers/peers.h"

typedef struct LevelCase {
    const char* name;
    const char* title;
    const char* file;                // in the data folder; null for a town
    const char* queries;             // in the data folder; null to draw the paths' ends from the navgrid
    float radius;                    // of the body, in metres; 0 for the default
    float recast_cell;               // metres; 0 for the same as wend's
    uint32_t change_count;           // crates and doors that are added to a town after its bake
    uint32_t town_size, quick_size;  // metres
    uint32_t pair_count;             // of ends for paths
    bool tiled;                      // whether Recast needs tiles
    bool rolling;                    // as in a Town
    bool uneven;                     // Detour's corners are no finished path until they have the ground's heights
    bool paths_only;                 // it has no bake rows
    bool slow;                       // too large for a quick run, unless --only picks rows
    double mean_target, tail_target; // times as fast as Detour's paths
} LevelCase;

typedef struct Baked {
    const LevelCase* level;
    Site site;
    wend_navgrid* navgrid;
    Navmesh* navmesh;      // null without Recast
    Clutter clutter;       // zeroed for a level without changes
    wend_queries* queries; // null for a level without published ones
} Baked;

// A row called GROUP.LEVEL.MEASURE, whose work ends with the level's title.
Row level_row(const LevelCase* level, const char* group, const char* measure, const char* work);

// Both fill in the navgrid and the navmesh. The first is as quick as it can be, and also makes the level's changes.
// The second adds the bake rows.
void bake_untimed(const Bench* bench, Baked* baked);
void measure_bakes(Bench* bench, Baked* baked);

void measure_wnav(Bench* bench, const Baked* baked);
void measure_paths(Bench* bench, const Baked* baked);

#endif
