// Comparing words and cutting lines, the same way in any locale.
#ifndef WEND_IO_WORDS_H
#define WEND_IO_WORDS_H

#include "wend/scene.h"

// Whether two keywords are equal but for ASCII case, and for - against _.
bool wend__io_same_word(const char* a, const char* b);

// Whether a name is a pattern itself, or fits it. In a pattern `*` stands for any text, and `?` for one byte.
bool wend__io_name_fits(const char* name, const char* pattern);

// How an editor has numbered a copy.
typedef enum Numbering {
    NUMBERING_NONE,
    NUMBERING_PARTED,    // Beat.001 or Beat_1, as in Blender and Unreal.
    NUMBERING_BRACKETED, // Beat (1), as in Unity.
    NUMBERING_JOINED,    // Beat2, as in Godot; or with a space or a hyphen before the number.
} Numbering;

typedef struct NumberedName {
    size_t stem_length;
    uint64_t rank; // The number plus 1. A name without one has 0, and so goes before its copies.
    Numbering numbering;
} NumberedName;

NumberedName wend__io_split_number(const char* name);

// A number to some significant digits, with a decimal point in every locale.
typedef struct NumberText {
    char text[32];
} NumberText;
NumberText wend__io_format_number(double value, int digits);

// What follows the last slash of a path.
const char* wend__io_base_name(const char* path);

// The extension of a path with its dot, or "".
const char* wend__io_extension(const char* path);

// One line of a text, and how far it has been read.
typedef struct Line {
    const char* start;
    const char* at;
    const char* end;
    uint32_t number; // From 1.
} Line;

// Part of a line.
typedef struct Word {
    const char* text;
    size_t length; // 0 at the end of the line.
} Word;

// wend__io_same_word for part of a line.
bool wend__io_is_word(Word word, const char* keyword);

// Whether a text starts with a keyword, compared as by wend__io_same_word.
bool wend__io_starts_with(const char* text, const char* keyword);

// Moves `line` to the next line of a text, or to the first if it is all zero. False after the last line.
bool wend__io_next_line(const char* text, Line* line);

// The next word between `separators`. A word that starts with # ends the line.
Word wend__io_next_word(Line* line, const char* separators);

// The line and column of a byte, counted from `start`, which is the start of line `number`.
wend_source wend__io_source(const char* start, uint32_t number, const char* at);

// The two arguments for a "%.*s" that quotes a word, or the start of a long one.
#define WORD(word) (int)((word).length < 60 ? (word).length : 60), (word).text

#endif
