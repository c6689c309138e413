// What the figures were taken on.
#ifndef WEND_BENCH_MACHINE_H
#define WEND_BENCH_MACHINE_H

// The texts need no escaping in JSON.
typedef struct Machine {
    char processor[96];
    char system[96];
    const char* compiler;
    const char* kernel; // the fast path's
    long cores;
} Machine;

Machine machine_describe(void);

#endif
