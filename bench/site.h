// A level to measure on: a seeded town, or a file of the public data.
#ifndef WEND_BENCH_SITE_H
#define WEND_BENCH_SITE_H

#include "town.h"
#include "wend/queries.h"
#include "wend/scene.h"

typedef struct Triangle {
    wend_vec3 a, b, c;
} Triangle;

// A level for libraries that take only meshes. A solid's faces wind anticlockwise seen from outside.
typedef struct Soup {
    Triangle* triangles;
    uint32_t count;
    wend_bounds bounds;
} Soup;

// Free its triangles when done.
Soup soup_of_level(const wend_level* level);

typedef struct Site {
    Town town;              // empty for a file
    wend_level* town_level; // null for a file
    wend_scene* scene;      // null for a town
    const wend_level* level;
    Soup soup;
} Site;

// The site takes over the town.
Site site_of_town(Town town);

// Reads `file` in the folder `data`. Says so, and returns false, if it is not there. `options` may be null.
bool site_read(const char* data, const char* file, const wend_level_options* options, Site* site);

// Reads a list of path queries in the same way, for the caller to destroy.
bool site_read_queries(const char* data, const char* file, wend_queries** queries);

void site_free(Site* site);

// Builds the level once more, from the town's boxes or the file's triangles, for the caller to destroy.
wend_level* site_rebuild_level(const Site* site);

#endif
