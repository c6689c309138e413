// Lists of path queries, from text files. Part of wend::io.
//
// A line has six numbers, the start and the goal, separated by spaces, tabs, commas or semicolons. Blank lines,
// comments from # on, and a first line that names the columns (x, y, z, x, y, z, with any prefix or suffix) are
// skipped. If that line has such names as x1 and x2, or "start x" and "goal x", the columns may be in any order and
// other columns are ignored.
//
// A file that starts with "version" is a Moving AI scenario, whose queries run between the middles of tiles.
#ifndef WEND_QUERIES_H
#define WEND_QUERIES_H

#include "base.h"

typedef struct wend_queries wend_queries;

typedef struct wend_query {
    wend_vec3 from, to;
    uint32_t line; ///< In the file, from 1.
    uint32_t reserved[5];
} wend_query;

/// Reads a file of queries. `allocator` may be null.
WEND_API wend_status wend_queries_read(const char* path, const wend_allocator* allocator, wend_queries** queries,
                                       wend_error* error);

/// Frees a list, or does nothing for null.
WEND_API void wend_queries_destroy(wend_queries* queries);

/// How many queries a list has.
WEND_API uint32_t wend_queries_get_count(const wend_queries* queries);

/// A query, in the file's order, or null past the last.
WEND_API const wend_query* wend_queries_get(const wend_queries* queries, uint32_t index);

#endif
