// The results, on stdout.
#ifndef WEND_BENCH_REPORT_H
#define WEND_BENCH_REPORT_H

#include "race.h"

typedef struct Report {
    const Workload* workload;
    const Race* races;
    uint32_t race_count;
    uint32_t batch_count;
} Report;

void report_print_table(const Report* report);
void report_print_json(const Report* report);

#endif
