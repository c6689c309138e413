#include "avoid/referee.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Metres. A stop counts as passed from this near, or from anywhere beyond it.
static const double stop_reach = 1;

static int compare_x(const void* a, const void* b) {
    const wend_vec3* first = a;
    const wend_vec3* second = b;
    return (first->x > second->x) - (first->x < second->x);
}

uint64_t count_overlaps(const wend_vec3* feet, uint32_t count) {
    const wend_body body = wend_body_default();
    const double least = 2 * body.radius - OVERLAP_MARGIN;
    wend_vec3* sorted = allocate(count, sizeof *sorted);
    memcpy(sorted, feet, count * sizeof *feet);
    qsort(sorted, count, sizeof *sorted, compare_x);
    uint64_t pairs = 0;
    for (const wend_vec3* a = sorted; a < sorted + count; a++) {
        for (const wend_vec3* b = a + 1; b < sorted + count && b->x - a->x < least; b++) {
            pairs += distance_in_plan(*a, *b) < least && fabsf(a->y - b->y) < body.height;
        }
    }
    free(sorted);
    return pairs;
}

static wend_vec3 stop_before(const Patrol* patrol, uint32_t stop) {
    return patrol->stops[(stop + PATROL_STOPS - 1) % PATROL_STOPS].position;
}

Headway headway_start(const Patrol* patrol, wend_vec3 feet) {
    Headway headway = {0};
    double nearest = INFINITY;
    for (uint32_t stop = 0; stop < PATROL_STOPS; stop++) {
        const wend_vec3 to = patrol->stops[stop].position;
        const double away = distance_from_leg(feet, stop_before(patrol, stop), to);
        if (away < nearest) {
            nearest = away;
            headway = (Headway){stop, .to_stop = distance_in_plan(feet, to)};
        }
    }
    return headway;
}

void headway_advance(Headway* headway, const Patrol* patrol, wend_vec3 feet) {
    const wend_vec3 from = stop_before(patrol, headway->stop);
    const wend_vec3 to = patrol->stops[headway->stop].position;
    const bool beyond = (feet.x - to.x) * (to.x - from.x) + (feet.z - to.z) * (to.z - from.z) > 0;
    if (beyond || distance_in_plan(feet, to) < stop_reach) {
        headway->stop = (headway->stop + 1) % PATROL_STOPS;
        headway->to_stop += distance_in_plan(to, patrol->stops[headway->stop].position);
    }
    headway->metres = headway->to_stop - distance_in_plan(feet, patrol->stops[headway->stop].position);
}
