// A table of names, and the words with which a message offers them.
#ifndef WEND_IO_NAMES_H
#define WEND_IO_NAMES_H

#include "support/arena.h"

typedef struct Name {
    const char* text;
    const void* value;
} Name;

// Start from zero. It keeps the order in which names were added.
typedef struct Names {
    Name* items;
    uint32_t* slots; // Open addressing: an index into `items` plus 1, or 0 for a free slot.
    uint32_t count, slot_count;
} Names;

// The entry for a name, or null.
const Name* wend__io_names_find(const Names* names, const char* text);

// Adds a name, without copying it, or replaces its value. False if memory has run out.
bool wend__io_names_set(Arena* arena, Names* names, const char* text, const void* value);

// Adds a copy of a name, unless it is there already. False if memory has run out.
bool wend__io_names_keep(Arena* arena, Names* names, const char* text);

typedef struct Hint {
    char text[400];
} Hint;

// What to say after a word that is not among the names: "did you mean 'x'?" or "the choices are a, b, c".
Hint wend__io_hint_names(const char* word, const Names* names);

// As wend__io_hint_names, for a list of words that ends with null.
Hint wend__io_hint_words(const char* word, const char* const* words);

#endif
