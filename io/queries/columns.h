// The columns of a table of queries, found by the names in its header.
#ifndef WEND_IO_COLUMNS_H
#define WEND_IO_COLUMNS_H

#include "text/words.h"

enum {
    QUERY_NUMBERS = 6, // X, Y and Z of the start, and then of the goal.
};

typedef struct Columns {
    char delimiter;                  // A space stands for any run of spaces.
    uint32_t count;                  // Of the header's cells.
    uint32_t indices[QUERY_NUMBERS]; // Which cell has each number.
} Columns;

// False unless the line names each axis twice, as "x1" and "x2" or "start x" and "goal x" do.
bool wend__io_find_columns(Line header, Columns* columns);

// Picks a row's six numbers, and returns how many cells the row has. A missing number is an empty word.
uint32_t wend__io_pick_cells(Line row, const Columns* columns, Word words[QUERY_NUMBERS]);

#endif
