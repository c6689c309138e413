// Numbers and names as people type them, so that a program's flags can read like the files do. Part of wend::io.
#ifndef WEND_TEXT_H
#define WEND_TEXT_H

#include "base.h"

/// Reads `length` bytes as one finite decimal number, such as -1, .5 or 2e3. The locale makes no difference.
WEND_API bool wend_text_to_number(const char* text, size_t length, double* number);

/// Reads a time of day as hours from 0 to 24: 6, 6.5, 6:30, 06:30:15, 24:00 or 6:30 pm. Refuses the likes of 6.30,
/// which some write for 6:30.
WEND_API bool wend_text_to_hour(const char* text, double* hour);

/// The search for what a mistyped word was meant to be. Set `word`, and leave the rest zero.
typedef struct wend_suggestion {
    const char* word;  ///< What was typed.
    const char* best;  ///< The nearest candidate so far, or null while none is near enough.
    uint32_t distance; ///< The edit distance between `word` and `best`, ignoring case.
    uint32_t reserved[3];
} wend_suggestion;

/// Keeps `candidate`, without copying it, if it is a likely meaning of the word and nearer than earlier candidates.
WEND_API void wend_suggestion_offer(wend_suggestion* suggestion, const char* candidate);

#endif
