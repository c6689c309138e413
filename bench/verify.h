// Proof that a contender did the work that it was timed on.
#ifndef WEND_BENCH_VERIFY_H
#define WEND_BENCH_VERIFY_H

#include "contender.h"

// Runs some more frames. Dies unless every NPC is on its patrol and the crowd moves at its speed.
void verify_contender(const Contender* contender, void* state, const Workload* workload, uint32_t count);

#endif
