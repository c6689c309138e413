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
    uint64_t changes; // The world's count of changes, as of the search.
    wend_path_status status;
    wend_path path;       // A partial path toward the goal, where there is no whole one.
    double seconds;       // The real time that the search took.
    wend_explanation why; // Why there is no path, where there is none.
    char reason[WEND_ERROR_CAPACITY];
} PathQuery;

// Takes a start, or a goal and then searches. After a goal, the next place is a new start.
void path_query_add_end(PathQuery* path_query, const Sim* sim, wend_vec3 point);

// Searches again, after the world has changed.
void path_query_refresh(PathQuery* path_query, const Sim* sim);

void path_query_release(PathQuery* path_query);

#endif
