// The levels that the soak plays on, each baked once for a person and for a cart.
#ifndef WEND_TESTS_SOAK_SITE_H
#define WEND_TESTS_SOAK_SITE_H

#include "support/layouts.h"
#include "wend/level_file.h"

enum {
    BODIES = 2,
    NAME_CAPACITY = 40,
};

typedef struct Site {
    char name[NAME_CAPACITY];
    wend_level* level;
    wend_navgrid* navgrids[BODIES];
    wend_bounds bounds;
    Scene scene; // which describes a generated level
    Layout* layout;
    wend_level_file* file; // of a sample
    wend_directory* directory;
    wend_sector** sectors; // each is baked when it is first wanted
} Site;

typedef enum SiteStatus {
    SITE_OPEN,
    SITE_MISSING, // a sample that WEND_DATA does not have
    SITE_UNKNOWN,
} SiteStatus;

// The names of the generated levels, the sample meshes and the Quake maps, parted by commas.
extern const char usual_sites[];

// A sample's name is that of its file, without folder or extension.
SiteStatus site_open(Site* site, const char* name);
// A level with one more box, baked only within some metres of a point.
void site_patch(Site* site, const Site* original, const wend_box* box, wend_vec3 centre, float metres);
wend_sector* site_sector(const Site* site, uint32_t index);
void site_close(Site* site);

#endif
