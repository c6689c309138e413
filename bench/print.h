// The rows, on stdout.
#ifndef WEND_BENCH_PRINT_H
#define WEND_BENCH_PRINT_H

#include "bench.h"

void print_table(const Bench* bench);

// One row a line, which scripts/performance.sh relies on.
void print_json(const Bench* bench);

#endif
