// Times of day, as people type them.
#include "wend/text.h"

#include "text/words.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

static int two_digits(const char* text) {
    return 10 * (text[0] - '0') + (text[1] - '0');
}

// 6.30 and 6.45 more likely have minutes than hundredths. 6.25 and 6.50 are taken for a quarter and a half.
static bool looks_like_minutes(const char* text, size_t length) {
    if (length < 3 || text[length - 3] != '.' || strspn(text + length - 2, DIGITS) != 2) {
        return false;
    }
    const int hundredths = two_digits(text + length - 2);
    return hundredths < 60 && hundredths % 25 != 0;
}

// Adds the minutes and the seconds, each after a colon. Returns their end, or null if they are malformed.
static const char* add_sixtieths(const char* at, double* hour) {
    for (int parts = 60; parts <= 3600 && *at == ':'; parts *= 60, at += 3) {
        if (strspn(at + 1, DIGITS) != 2 || two_digits(at + 1) >= 60) {
            return NULL;
        }
        *hour += (double)two_digits(at + 1) / parts;
    }
    return at;
}

// "am", "pm" or nothing.
static bool apply_half_day(const char* word, double* hour) {
    const bool pm = wend__io_same_word(word, "pm");
    if (!pm && !wend__io_same_word(word, "am")) {
        return word[0] == '\0' && *hour <= 24;
    }
    if (*hour < 1 || *hour >= 13) {
        return false;
    }
    *hour += (pm ? 12 : 0) - (*hour >= 12 ? 12 : 0);
    return true;
}

bool wend_text_to_hour(const char* text, double* hour) {
    if (text == NULL || hour == NULL) {
        return false;
    }
    const size_t whole = strspn(text, DIGITS);
    const size_t length = text[whole] == '.' ? whole + 1 + strspn(text + whole + 1, DIGITS) : whole;
    double value = 0;
    if (!wend_text_to_number(text, length, &value) || looks_like_minutes(text, length)) {
        return false;
    }
    const char* rest = length == whole ? add_sixtieths(text + length, &value) : text + length;
    if (rest == NULL || !apply_half_day(rest + strspn(rest, " "), &value)) {
        return false;
    }
    *hour = value;
    return true;
}
