// Proof that a contender did the work that it was timed on.
#ifndef WEND_BENCH_VERIFY_H
#define WEND_BENCH_VERIFY_H

#include "move/contender.h"

// Runs some more frames. Dies unless the crowd keeps to its patrols and its speed, within the leeway.
void verify_contender(const Contender* contender, void* state, const Workload* workload, uint32_t count);

#endif
