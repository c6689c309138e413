// One run of the benchmark: what was asked for, and the rows measured so far.
#ifndef WEND_BENCH_BENCH_H
#define WEND_BENCH_BENCH_H

#include "common.h"

typedef enum Unit {
    UNIT_SECONDS,
    UNIT_BYTES,
    UNIT_METRES,
    UNIT_SHARE,
    UNIT_COUNT,
} Unit;

// How a row's two figures make its ratio, and what its target means.
typedef enum Goal {
    GOAL_FASTER,  // peer / wend is at least the target
    GOAL_WITHIN,  // wend / peer is at most the target
    GOAL_AS_MUCH, // wend / peer is at least the target
    GOAL_UNDER,   // wend is at most the target, in the row's unit
} Goal;

enum {
    NAME_CAPACITY = 48,
    WORK_CAPACITY = 96,
    MOST_ROWS = 256,
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows are few, and their fields are in reading order
typedef struct Row {
    char name[NAME_CAPACITY]; // words joined by dots, the group's first
    char work[WORK_CAPACITY];
    const char* against; // what `peer` is a figure of
    Unit unit;
    double wend, peer; // `peer` is NaN where it did not run
    Goal goal;
    double target; // 0 for a row that only informs
} Row;

typedef struct Bench {
    const char* only; // names or their first words, joined by commas; null picks all
    const char* data; // the folder of public levels
    uint64_t seed;
    bool quick; // small sizes, which check the results and say nothing of speed
    bool alone; // only wend's figures are wanted: no yardstick runs, nor a row that repeats another's work for a peer
    double row_seconds; // after which a slow row starts no further round
    const struct Peers* peers;
    wend_jobs two_threads;
    Row rows[MOST_ROWS];
    uint32_t row_count;
} Bench;

// Whether any row is picked that has this name, or a name that starts with these words.
bool bench_wants(const Bench* bench, const char* format, ...) PRINTF_LIKE(2);

// Dies, with bad usage, if a pick is none of these names and starts none of them.
void bench_require_picks(const Bench* bench, const char* const* names, uint32_t count);

// Keeps a row if it is picked.
void bench_add(Bench* bench, const Row* row);

// Says on stderr what is being worked on.
void progress(const char* format, ...) PRINTF_LIKE(1);

// `size`, or in a quick run `quick_size`.
uint32_t bench_size(const Bench* bench, uint32_t size, uint32_t quick_size);

// Whether a row that began at `start` by the stopwatch, and has had `done` of at most `most` rounds, gets another.
bool bench_has_time(const Bench* bench, double start, uint32_t done, uint32_t most);

// The other mode, in connect/. Prints its results, and returns whether every exception is explained.
bool check_connectivity(const Bench* bench, uint32_t pair_count, bool json);

#endif
