// Decimal numbers, read the same way in every locale.
#include "wend/text.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LENGTH = 400
};

// Copies `length` bytes as a terminated string, with a hyphen for U+2212, which word processors write for a minus.
// Returns the length of the copy.
static size_t copy_with_ascii_minus(const char* text, size_t length, char* copy) {
    static const char minus[] = "\xE2\x88\x92";
    const size_t minus_size = sizeof minus - 1;
    size_t size = 0;
    for (size_t at = 0; at < length;) {
        const bool is_minus = length - at >= minus_size && memcmp(text + at, minus, minus_size) == 0;
        copy[size++] = (char)(is_minus ? '-' : text[at]);
        at += is_minus ? minus_size : 1;
    }
    copy[size] = '\0';
    return size;
}

bool wend_text_to_number(const char* text, size_t length, double* number) {
    if (text == NULL || number == NULL || length == 0 || length > MAX_LENGTH) {
        return false;
    }
    char copy[MAX_LENGTH + 1];
    const size_t size = copy_with_ascii_minus(text, length, copy);
    // strtod alone would also take leading spaces, hexadecimal numbers, "inf" and "nan".
    if (strspn(copy, "0123456789+-.eE") != size) {
        return false;
    }
    // strtod takes its decimal point from the thread's locale, which is the calling program's choice.
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (c_locale == (locale_t)0) {
        return false;
    }
    locale_t callers_locale = uselocale(c_locale);
    char* end = NULL;
    const double value = strtod(copy, &end);
    uselocale(callers_locale);
    freelocale(c_locale);
    if (end != copy + size || !isfinite(value)) {
        return false;
    }
    *number = value;
    return true;
}
