#include "text/words.h"

#include "wend/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Longer words are compared by their starts.
enum {
    MAX_COMPARED = 96
};

static int fold(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A' + 'a';
    }
    return letter == '-' ? '_' : letter;
}

bool wend__io_same_word(const char* a, const char* b) {
    while (*a != '\0' && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool wend__io_starts_with(const char* text, const char* keyword) {
    while (*keyword != '\0' && fold(*text) == fold(*keyword)) {
        text++;
        keyword++;
    }
    return *keyword == '\0';
}

bool wend__io_is_word(Word word, const char* keyword) {
    return word.length == strlen(keyword) && wend__io_starts_with(word.text, keyword);
}

bool wend__io_name_fits(const char* name, const char* pattern) {
    return strcmp(name, pattern) == 0 || (strpbrk(pattern, "*?") != NULL && fnmatch(pattern, name, FNM_NOESCAPE) == 0);
}

NumberedName wend__io_split_number(const char* name) {
    const size_t whole = strlen(name);
    const size_t end = whole - (whole > 0 && name[whole - 1] == ')');
    size_t start = end;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    const uint64_t rank = strtoull(name + start, NULL, 10) + 1;
    if (start == end || start == 0) {
        return (NumberedName){whole, 0, NUMBERING_NONE};
    }
    const char mark = name[start - 1];
    if (end < whole) {
        const size_t stem = start - 1 - (start > 1 && name[start - 2] == ' ');
        return mark == '(' && stem > 0 ? (NumberedName){stem, rank, NUMBERING_BRACKETED}
                                       : (NumberedName){whole, 0, NUMBERING_NONE};
    }
    const bool has_mark = start > 1 && strchr("._ -", mark) != NULL;
    return (NumberedName){start - has_mark, rank,
                          has_mark && (mark == '.' || mark == '_') ? NUMBERING_PARTED : NUMBERING_JOINED};
}

NumberText wend__io_format_number(double value, int digits) {
    NumberText number;
    (void)snprintf(number.text, sizeof number.text, "%.*g", digits, value);
    char* comma = strchr(number.text, ','); // The locale's decimal point.
    if (comma != NULL) {
        *comma = '.';
    }
    return number;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours: the optimal string alignment distance.
static uint32_t edit_distance(const char* a, const char* b) {
    const uint32_t a_length = (uint32_t)strnlen(a, MAX_COMPARED);
    const uint32_t b_length = (uint32_t)strnlen(b, MAX_COMPARED);
    uint32_t rows[3][MAX_COMPARED + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t* row = rows[i % 3];
        const uint32_t* above = rows[(i + 2) % 3];
        const uint32_t* two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void wend_suggestion_offer(wend_suggestion* suggestion, const char* candidate) {
    if (suggestion == NULL || suggestion->word == NULL || candidate == NULL) {
        return;
    }
    const uint32_t distance = edit_distance(suggestion->word, candidate);
    const size_t allowed = (strnlen(suggestion->word, MAX_COMPARED) + 2) / 3;
    if (distance <= allowed && (suggestion->best == NULL || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char* wend__io_base_name(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char* wend__io_extension(const char* path) {
    const char* dot = strrchr(wend__io_base_name(path), '.');
    return dot != NULL ? dot : "";
}

bool wend__io_next_line(const char* text, Line* line) {
    if (line->end != NULL && *line->end == '\0') {
        return false;
    }
    const char* start = line->end != NULL ? line->end + 1 : text;
    *line = (Line){start, start, start + strcspn(start, "\n"), line->number + 1};
    return true;
}

Word wend__io_next_word(Line* line, const char* separators) {
    while (line->at < line->end && strchr(separators, *line->at) != NULL) {
        line->at++;
    }
    const char* start = line->at;
    while (line->at < line->end && *start != '#' && strchr(separators, *line->at) == NULL) {
        line->at++;
    }
    return (Word){start, (size_t)(line->at - start)};
}

wend_source wend__io_source(const char* start, uint32_t number, const char* at) {
    wend_source source = {number, 1};
    for (; start < at; start++) {
        if (*start == '\n') {
            source = (wend_source){source.line + 1, 1};
        } else if (((unsigned char)*start & 0xC0U) != 0x80U) {
            source.column++;
        }
    }
    return source;
}
