// A world of blocks, in which each chunk is an obstacle that an edit replaces.
#ifndef WEND_BENCH_VOXELS_H
#define WEND_BENCH_VOXELS_H

#include <stdint.h>

// The mean seconds of raising one block, with the steps until its tiles are rebaked. Dies unless the ground follows.
double time_voxel_edits(uint32_t chunks_a_side, uint32_t count);

#endif
