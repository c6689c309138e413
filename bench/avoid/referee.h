// Judges a crowd of default bodies by its positions alone, so that every contender is judged alike.
#ifndef WEND_BENCH_REFEREE_H
#define WEND_BENCH_REFEREE_H

#include "move/workload.h"

// Metres by which two bodies may overlap in plan without it counting.
#define OVERLAP_MARGIN 0.03

// Pairs that overlap in plan by more than the margin, and in height at all.
uint64_t count_overlaps(const wend_vec3* feet, uint32_t count);

// How far an NPC has got round a patrol, along the straight lines between the stops. Standing, circling and dodging
// gain nothing.
typedef struct Headway {
    uint32_t stop;  // that it heads for
    double to_stop; // metres from where it started to that stop
    double metres;  // made good
} Headway;

Headway headway_start(const Patrol* patrol, wend_vec3 feet);

// Call it for every step.
void headway_advance(Headway* headway, const Patrol* patrol, wend_vec3 feet);

#endif
