// The exceptions on one level, gathered by place, and how they are printed.
#ifndef WEND_BENCH_TALLY_H
#define WEND_BENCH_TALLY_H

#include "connect/probe.h"
#include "peers/peers.h"

// Exceptions with one cause, near one another. CAUSE_NONE is unexplained.
typedef struct Cluster {
    Finding finding; // the first
    Ends example;
    uint32_t pair_count;
} Cluster;

typedef struct Tally {
    const char* level;
    uint32_t pair_count;
    uint32_t exceptions[CAUSE_COUNT];
    uint32_t cluster_count;
    Cluster* clusters; // room for one a pair
} Tally;

void tally_add(Tally* tally, Finding finding, Ends ends);

// The places on each level, and then a Markdown table. The JSON has a line for each level.
void tallies_print(const Tally* tallies, uint32_t count);
void tallies_print_json(const Tally* tallies, uint32_t count);

#endif
