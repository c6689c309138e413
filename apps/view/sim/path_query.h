// The path between two clicked places, or why there is none.
#ifndef WEND_VIEW_PATH_QUERY_H
#define WEND_VIEW_PATH_QUERY_H

#include "view/sim/sim.h"
#include "wend/explain.h"
#include "wend/path.h"

typedef struct PathQuery {
    wend_search* search;
    int end_count; // How many of the two places have been given.
    wend_vec3 ends[2];
    uint64_t changes; // The world's, as of the search.
    wend_path_status status;
    wend_path path;       // Where there is none, as much of one as leads toward the goal.
    double seconds;       // That the search took.
    wend_explanation why; // There is none.
    char reason[WEND_ERROR_CAPACITY];
} PathQuery;

// Takes a start, or a goal and then searches. After a goal, the next place is a new start.
void path_query_add_end(PathQuery* path_query, const Sim* sim, wend_vec3 point);

// Searches again, on a stage that has changed.
void path_query_refresh(PathQuery* path_query, const Sim* sim);

void path_query_release(PathQuery* path_query);

#endif
