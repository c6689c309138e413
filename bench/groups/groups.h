// The groups of rows. Each measures those of its rows that are picked.
#ifndef WEND_BENCH_GROUPS_H
#define WEND_BENCH_GROUPS_H

#include "bench.h"
#include "move/workload.h"

void measure_movement(Bench* bench);
void measure_gaits(Bench* bench);
void measure_avoidance(Bench* bench);
void measure_hordes(Bench* bench);
void measure_changes(Bench* bench);
void measure_levels(Bench* bench);   // both bake and path
void measure_requests(Bench* bench); // rush
void measure_city(Bench* bench);
void measure_streaming(Bench* bench);
void measure_memory(Bench* bench);
void measure_scaling(Bench* bench);
void measure_rollback(Bench* bench);
void measure_routines(Bench* bench); // both skip and snapshot

// The 256 m town, with patrols of the usual legs.
Workload bench_workload(const Bench* bench);

#endif
