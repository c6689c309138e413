// strtod rounds correctly, but takes its decimal point from the locale. So a number is checked here and handed to it
// without one: 12.5e3 becomes 125e2.
#include "wend/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LENGTH = 400,
    MAX_EXPONENT = 100000
};

typedef struct Cursor {
    const char* at;
    const char* end;
} Cursor;

static bool accept(Cursor* text, const char* expected) {
    const size_t length = strlen(expected);
    if ((size_t)(text->end - text->at) < length || memcmp(text->at, expected, length) != 0) {
        return false;
    }
    text->at += length;
    return true;
}

// Takes an optional sign. Word processors write U+2212 for a minus.
static bool accept_minus(Cursor* text) {
    return !accept(text, "+") && (accept(text, "-") || accept(text, "\xE2\x88\x92"));
}

static bool at_digit(const Cursor* text) {
    return text->at < text->end && *text->at >= '0' && *text->at <= '9';
}

static int copy_digits(Cursor* text, char* digits) {
    int count = 0;
    while (at_digit(text)) {
        digits[count++] = *text->at++;
    }
    return count;
}

static bool read_exponent(Cursor* text, int* exponent) {
    if (!accept(text, "e") && !accept(text, "E")) {
        return true;
    }
    const int sign = accept_minus(text) ? -1 : 1;
    const bool has_digits = at_digit(text);
    for (; at_digit(text); text->at++) {
        if (abs(*exponent) < MAX_EXPONENT) {
            *exponent = *exponent * 10 + sign * (*text->at - '0');
        }
    }
    return has_digits;
}

bool wend_text_to_number(const char* text, size_t length, double* number) {
    if (text == NULL || number == NULL || length > MAX_LENGTH) {
        return false;
    }
    Cursor rest = {text, text + length};
    char plain[MAX_LENGTH + 16];
    const bool negative = accept_minus(&rest);
    const int whole = copy_digits(&rest, plain);
    const int decimals = accept(&rest, ".") ? copy_digits(&rest, plain + whole) : 0;
    int exponent = 0;
    if (whole + decimals == 0 || !read_exponent(&rest, &exponent) || rest.at != rest.end) {
        return false;
    }
    (void)snprintf(plain + whole + decimals, sizeof plain - MAX_LENGTH, "e%d", exponent - decimals);
    const double value = strtod(plain, NULL);
    if (!isfinite(value)) {
        return false;
    }
    *number = negative ? -value : value;
    return true;
}
