// What the directory's and the sectors' files share.
#ifndef WEND_STREAM_STREAM_H
#define WEND_STREAM_STREAM_H

#include "base/bytes.h"
#include "nav/sector.h"

// Makes a level, not yet built, of the shapes of another that a sector holds. They keep their order, so that the
// sector's tiles are those of a whole bake. Destroy the level whether or not this succeeds.
wend_status wend__sector_gather(const wend_directory* directory, uint32_t index, const wend_level* whole,
                                wend_level** level, wend_error* error);

// Makes a directory without its list of sectors. Destroy it whether or not this succeeds.
wend_status wend__directory_begin(const wend_directory_def* def, wend_directory** made, wend_error* error);

// Makes a sector that has its level, and navgrids without tiles. It takes over the level. Destroy the sector whether or
// not this succeeds.
wend_status wend__sector_begin(const wend_directory* directory, uint32_t index, wend_level* level, wend_sector** made,
                               wend_error* error);

#endif
