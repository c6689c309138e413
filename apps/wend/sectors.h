// A scene's level as a directory and its sectors, for a game that streams it.
#ifndef WEND_APPS_SECTORS_H
#define WEND_APPS_SECTORS_H

#include <stdio.h>

#include "common/output.h"
#include "common/stages.h"

typedef struct SectorJob {
    const Stages* stages;
    const char* path; // Of the directory. It ends in .wdir, and sector N goes beside it as NAME.N.wsec.
    const char* body; // Null for all of the scene's.
    float size;       // Metres; 0 for the default.
    bool prints_json;
} SectorJob;

// Bakes and writes them all, and prints a summary. Reports a failure, and returns false.
bool write_sectors(const SectorJob* job);

#endif
