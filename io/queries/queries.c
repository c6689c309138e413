#include "wend/queries.h"

#include "queries/columns.h"
#include "support/defs.h"
#include "support/fail.h"
#include "text/file.h"
#include "text/words.h"
#include "wend/text.h"

#include <math.h>
#include <string.h>

enum {
    SCENARIO_COLUMNS = 9
};

struct wend_queries {
    Arena arena;
    Buffer items;
};

// How many words a line has, and the first of them.
typedef struct Row {
    Word words[SCENARIO_COLUMNS];
    size_t count;
} Row;

// Spreadsheets quote their cells.
static Row split_at(Line line, const char* separators) {
    Row row = {0};
    for (Word word; (word = wend__io_next_word(&line, separators)).length != 0; row.count++) {
        if (row.count < SCENARIO_COLUMNS) {
            row.words[row.count] = word;
        }
    }
    return row;
}

// Where semicolons or tabs part a line into just six cells, any commas are decimal ones.
static Row split(Line line) {
    const Row cells = split_at(line, "\t;");
    const Row spaced = split_at(line, " \t;\"");
    return cells.count >= QUERY_NUMBERS && spaced.count == QUERY_NUMBERS &&
                   split_at(line, " \t,;\"").count > QUERY_NUMBERS
               ? spaced
               : split_at(line, " \t,;\"");
}

// A cell may have a decimal comma. But before just three digits that may mark thousands, unless the line has
// semicolons.
static bool read_number(const Line* line, Word word, double* value) {
    char text[64] = "";
    char* comma = word.length < sizeof text ? strchr(memcpy(text, word.text, word.length), ',') : NULL;
    if (comma == NULL || (strlen(comma) == 4 && memchr(line->start, ';', (size_t)(line->end - line->start)) == NULL)) {
        return wend_text_to_number(word.text, word.length, value);
    }
    *comma = '.';
    return wend_text_to_number(text, word.length, value);
}

// Of headers with names that are not known, only one whose axes come in the expected order is skipped, so that other
// columns are not misread.
static bool is_header(const Word words[QUERY_NUMBERS]) {
    static const char* const axes[] = {"xX", "yY", "zZ"};
    for (int i = 0; i < QUERY_NUMBERS; i++) {
        const char* axis = axes[i % 3];
        if (strchr(axis, words[i].text[0]) == NULL && strchr(axis, words[i].text[words[i].length - 1]) == NULL) {
            return false;
        }
    }
    return true;
}

static wend_status read_query(const char* path, const Line* line, const Word words[QUERY_NUMBERS], wend_query* query,
                              wend_error* error) {
    float values[QUERY_NUMBERS];
    for (int i = 0; i < QUERY_NUMBERS; i++) {
        double value = 0;
        const bool is_number = read_number(line, words[i], &value);
        if (!is_number || fabs(value) > WEND_MAX_COORDINATE) {
            return FAIL_AT(error, WEND_ERROR_INVALID, path, wend__io_source(line->start, line->number, words[i].text),
                           "'%.*s' is %s", WORD(words[i]),
                           is_number ? "more than 16384 m from the origin"
                           : memchr(words[i].text, ',', words[i].length) != NULL
                               ? "unclear, as its comma may mark thousands; write decimals with a point"
                               : "not a finite number; the columns are X Y Z X Y Z");
        }
        values[i] = (float)value;
    }
    *query = (wend_query){
        .from = {values[0], values[1], values[2]}, .to = {values[3], values[4], values[5]}, .line = line->number};
    return WEND_OK;
}

static wend_status refuse_count(const char* path, const Line* line, size_t count, wend_error* error) {
    // Commas among other separators may be decimal ones.
    const size_t length = (size_t)(line->end - line->start);
    const bool mixed = strcspn(line->start, ",\n") < length && strcspn(line->start, " \t;\"\n") < length;
    return FAIL_AT(error, WEND_ERROR_INVALID, path, ((wend_source){line->number, 1}),
                   "a query is six numbers, X Y Z X Y Z, but this line has %zu %s%s", count,
                   count == 1 ? "value" : "values",
                   count > QUERY_NUMBERS && mixed ? "; write decimals with a point" : "");
}

// A row of a Moving AI scenario: bucket, map, width, height, the start's column and row, the goal's, and a length.
static wend_status read_scenario_row(const char* path, const Line* line, const Row* row, wend_query* query,
                                     wend_error* error) {
    float middles[4];
    for (int i = 0; i < 4; i++) {
        const Word word = row->words[4 + i];
        double tile = 0;
        if (row->count != SCENARIO_COLUMNS || !wend_text_to_number(word.text, word.length, &tile) || tile < 0 ||
            tile >= WEND_MAX_COORDINATE || tile != floor(tile)) {
            return FAIL_AT(error, WEND_ERROR_INVALID, path, ((wend_source){line->number, 1}),
                           "a row of a Moving AI scenario is a bucket, a map, six whole numbers and a length");
        }
        middles[i] = (float)tile + 0.5F;
    }
    *query = (wend_query){.from = {middles[0], 0, middles[1]}, .to = {middles[2], 0, middles[3]}, .line = line->number};
    return WEND_OK;
}

// What the first line says of the others.
typedef enum Layout {
    LAYOUT_UNKNOWN,
    LAYOUT_PLAIN, // Six numbers in order, parted in any way.
    LAYOUT_NAMED, // Columns in another order, or among others.
    LAYOUT_SCENARIO,
} Layout;

typedef struct QueryReader {
    const char* path;
    Layout layout;
    Columns columns;
    wend_error* error;
} QueryReader;

static bool are_plain(const Columns* columns) {
    for (uint32_t i = 0; i < QUERY_NUMBERS; i++) {
        if (columns->indices[i] != i) {
            return false;
        }
    }
    return columns->count == QUERY_NUMBERS;
}

// Looks at a line that comes before any query, and tells whether to skip it. Excel may write "sep=;" above a header.
static bool read_heading(QueryReader* reader, const Line* line, const Row* row) {
    if (row->count == 1 && wend__io_starts_with(row->words[0].text, "sep=")) {
        return true;
    }
    if (row->count == 2 && wend__io_is_word(row->words[0], "version")) {
        reader->layout = LAYOUT_SCENARIO;
        return true;
    }
    const bool named = wend__io_find_columns(*line, &reader->columns);
    reader->layout = named && !are_plain(&reader->columns) ? LAYOUT_NAMED : LAYOUT_PLAIN;
    return named || (row->count == QUERY_NUMBERS && is_header(row->words));
}

static wend_status read_row(const QueryReader* reader, const Line* line, const Row* row, wend_query* query) {
    if (reader->layout == LAYOUT_SCENARIO) {
        return read_scenario_row(reader->path, line, row, query, reader->error);
    }
    if (reader->layout == LAYOUT_PLAIN) {
        return row->count == QUERY_NUMBERS ? read_query(reader->path, line, row->words, query, reader->error)
                                           : refuse_count(reader->path, line, row->count, reader->error);
    }
    Word words[QUERY_NUMBERS];
    const uint32_t count = wend__io_pick_cells(*line, &reader->columns, words);
    if (count > reader->columns.count) {
        return FAIL_AT(reader->error, WEND_ERROR_INVALID, reader->path, ((wend_source){line->number, 1}),
                       "this row has %u cells, but the header has %u", count, reader->columns.count);
    }
    return read_query(reader->path, line, words, query, reader->error);
}

// A formula that failed starts with #, and as the first cell would make its row pass for a comment.
static bool starts_with_failed_cell(const Line* line) {
    static const char* const failures[] = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
    const char* start = line->start + strspn(line->start, " \t\"");
    for (size_t i = 0; i < sizeof failures / sizeof failures[0]; i++) {
        if (strncmp(start, failures[i], strlen(failures[i])) == 0) {
            return true;
        }
    }
    return false;
}

static wend_status read_lines(wend_queries* queries, const char* path, const char* text, wend_error* error) {
    QueryReader reader = {.path = path, .error = error};
    for (Line line = {0}; wend__io_next_line(text, &line);) {
        if (starts_with_failed_cell(&line)) {
            return FAIL_AT(error, WEND_ERROR_INVALID, path, ((wend_source){line.number, 1}),
                           "this row starts with a spreadsheet's error, not a number");
        }
        const Row row = split(line);
        if (row.count == 0 || (reader.layout == LAYOUT_UNKNOWN && read_heading(&reader, &line, &row))) {
            continue;
        }
        wend_query query;
        const wend_status status = read_row(&reader, &line, &row, &query);
        if (status != WEND_OK) {
            return status;
        }
        if (!wend__io_append(&queries->arena, &queries->items, &query, sizeof query)) {
            return FAIL_MEMORY(error);
        }
    }
    return WEND_OK;
}

wend_status wend_queries_read(const char* path, const wend_allocator* allocator, wend_queries** queries,
                              wend_error* error) {
    if (queries != NULL) {
        *queries = NULL;
    }
    if (path == NULL || queries == NULL) {
        return FAIL_NULL(error);
    }
    if (!wend__io_allocator_is_sound(allocator, error)) {
        return WEND_ERROR_INVALID;
    }
    Arena arena = {.allocator = allocator != NULL ? *allocator : (wend_allocator){0}};
    Arena scratch = arena;
    wend_queries* list = wend__io_take(&arena, 1, sizeof *list);
    if (list == NULL) {
        return FAIL_MEMORY(error);
    }
    list->arena = arena;
    char* text = NULL;
    wend_status status = wend__io_read_text(&scratch, path, STRAY_BYTES_LATIN_1, &text, error);
    if (status == WEND_OK) {
        status = read_lines(list, path, text, error);
    }
    wend__io_release(&scratch);
    if (status != WEND_OK) {
        wend_queries_destroy(list);
        return status;
    }
    *queries = list;
    return WEND_OK;
}

void wend_queries_destroy(wend_queries* queries) {
    if (queries != NULL) {
        wend__io_release(&queries->arena);
    }
}

uint32_t wend_queries_get_count(const wend_queries* queries) {
    return queries != NULL ? (uint32_t)(queries->items.size / sizeof(wend_query)) : 0;
}

const wend_query* wend_queries_get(const wend_queries* queries, uint32_t index) {
    return index < wend_queries_get_count(queries) ? (const wend_query*)queries->items.data + index : NULL;
}
