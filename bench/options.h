// The command line.
#ifndef WEND_BENCH_OPTIONS_H
#define WEND_BENCH_OPTIONS_H

#include "contender.h"

enum {
    MOST_CROWDS = 16
};

typedef struct Options {
    bool rows[CONTENDER_COUNT];
    uint32_t crowds[MOST_CROWDS]; // NPCs in each
    uint32_t crowd_count;
    uint32_t batch_count;
    uint32_t town_size;
    uint32_t seed;
    const char* town_path; // optional
    bool json;
} Options;

// Ends the program for --help, --version and bad usage.
Options options_parse(int argc, char** argv);

#endif
