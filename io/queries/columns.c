#include "queries/columns.h"

#include <string.h>

static Word trim(Word word, const char* letters) {
    while (word.length > 0 && strchr(letters, word.text[0]) != NULL) {
        word = (Word){word.text + 1, word.length - 1};
    }
    while (word.length > 0 && strchr(letters, word.text[word.length - 1]) != NULL) {
        word.length--;
    }
    return word;
}

// A cell may be empty, and may have the delimiter within quotes. False after the last.
static bool next_cell(Line* line, char delimiter, Word* cell) {
    if (delimiter == ' ') {
        *cell = wend__io_next_word(line, " \t");
        return cell->length != 0;
    }
    if (line->at == NULL) {
        return false;
    }
    const char* end = line->at;
    for (bool quoted = false; end < line->end && (quoted || *end != delimiter); end++) {
        quoted = quoted != (*end == '"');
    }
    *cell = trim((Word){line->at, (size_t)(end - line->at)}, " \t\"");
    line->at = end < line->end ? end + 1 : NULL;
    return true;
}

// Ranks a column's name, less its axis letter: a start ranks below a goal. Negative if it names neither.
static int rank_of(Word rest) {
    static const char* const starts[] = {"", "0", "a", "s", "start", "from", "src", "source", NULL};
    static const char* const goals[] = {"2", "b", "g", "e", "t", "goal", "to", "end", "dst", "target", NULL};
    rest = trim(rest, " _-.");
    for (int i = 0; starts[i] != NULL; i++) {
        if (wend__io_is_word(rest, starts[i])) {
            return 0;
        }
    }
    for (int i = 0; goals[i] != NULL; i++) {
        if (wend__io_is_word(rest, goals[i])) {
            return 2;
        }
    }
    return wend__io_is_word(rest, "1") ? 1 : -1;
}

static int rank_for_axis(Word name, int axis) {
    static const char* const letters[] = {"xX", "yY", "zZ"};
    if (name.length != 0 && strchr(letters[axis], name.text[0]) != NULL) {
        return rank_of((Word){name.text + 1, name.length - 1});
    }
    const bool ends = name.length != 0 && strchr(letters[axis], name.text[name.length - 1]) != NULL;
    return ends ? rank_of((Word){name.text, name.length - 1}) : -1;
}

// Two columns that are named alike are the start and then the goal.
static bool find_axis(Line header, int axis, Columns* columns) {
    int found = 0;
    int first_rank = 0;
    Word name;
    for (columns->count = 0; next_cell(&header, columns->delimiter, &name); columns->count++) {
        const int rank = rank_for_axis(name, axis);
        if (rank >= 0 && found++ == 0) {
            first_rank = rank;
            columns->indices[axis] = columns->indices[3 + axis] = columns->count;
        } else if (rank >= 0) {
            columns->indices[rank < first_rank ? axis : 3 + axis] = columns->count;
        }
    }
    return found == 2;
}

bool wend__io_find_columns(Line header, Columns* columns) {
    for (const char* delimiter = ",;\t "; *delimiter != '\0'; delimiter++) {
        columns->delimiter = *delimiter;
        if (find_axis(header, 0, columns) && find_axis(header, 1, columns) && find_axis(header, 2, columns)) {
            return true;
        }
    }
    return false;
}

uint32_t wend__io_pick_cells(Line row, const Columns* columns, Word words[QUERY_NUMBERS]) {
    for (int i = 0; i < QUERY_NUMBERS; i++) {
        words[i] = (Word){row.end, 0};
    }
    uint32_t count = 0;
    for (Word cell; next_cell(&row, columns->delimiter, &cell); count++) {
        for (int i = 0; i < QUERY_NUMBERS; i++) {
            words[i] = columns->indices[i] == count ? cell : words[i];
        }
    }
    return count;
}
