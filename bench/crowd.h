// The workload in a wend world, as a game would drive it. The functions are a Contender's.
#ifndef WEND_BENCH_CROWD_H
#define WEND_BENCH_CROWD_H

#include "workload.h"

void* crowd_create(const Workload* workload, uint32_t count, wend_flags flags);
void crowd_frame(void* state);
void crowd_locate(const void* state, wend_vec3* positions);
void crowd_destroy(void* state);

#endif
