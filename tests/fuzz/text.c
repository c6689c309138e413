// Numbers, times of day and mistyped words, as the files and the command line have them.
#include "fuzz/targets.h"

#include "support/check.h"
#include "wend/text.h"

#include <stdlib.h>

bool try_text(const uint8_t* data, size_t size) {
    char* text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    memcpy(text, data, size);
    double number = 0;
    double hour = 0;
    const bool is_number = wend_text_to_number((const char*)data, size, &number);
    const bool is_hour = wend_text_to_hour(text, &hour);
    // The C library is the oracle, but does not know the minus sign U+2212.
    REQUIRE(!is_number || (isfinite(number) && (number == strtod(text, NULL) || strchr(text, '\xE2') != NULL)));
    REQUIRE(!is_hour || (hour >= 0 && hour <= 24));
    wend_suggestion suggestion = {.word = text};
    wend_suggestion_offer(&suggestion, "speed");
    wend_suggestion_offer(&suggestion, text + size / 2);
    REQUIRE(suggestion.best == NULL || suggestion.distance <= size + 5);
    free(text);
    return is_number || is_hour;
}
