// The rows that are measured once on each level. They share its bakes, since Recast's largest takes half a minute.
#ifndef WEND_BENCH_LEVELS_H
#define WEND_BENCH_LEVELS_H

#include "groups/groups.h"
#include "peers/peers.h"

typedef struct LevelCase {
    const char* name;
    const char* title;
    const char* file;                // in the data folder; null for a town
    uint32_t town_size, quick_size;  // metres
    uint32_t pair_count;             // of ends for paths
    bool tiled;                      // whether Recast needs tiles
    double mean_target, tail_target; // times as fast as Detour's paths
} LevelCase;

typedef struct Baked {
    const LevelCase* level;
    Site site;
    wend_navgrid* navgrid;
    Navmesh* navmesh; // null without Recast
} Baked;

// A row called GROUP.LEVEL.MEASURE, whose work ends with the level's title.
Row level_row(const LevelCase* level, const char* group, const char* measure, const char* work);

// Fills in the navgrid and the navmesh. The first is as quick as it can be, and the second adds the bake rows.
void bake_untimed(const Bench* bench, Baked* baked);
void measure_bakes(Bench* bench, Baked* baked);

void measure_paths(Bench* bench, const Baked* baked);

#endif
