#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wend__error_write(wend_error* error, wend_status status, const char* format, ...) {
    if (error == NULL) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool wend__reserved_is_clear(const void* reserved, size_t size, const char* type, wend_error* error) {
    uint8_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits |= ((const uint8_t*)reserved)[i];
    }
    if (bits != 0) {
        wend__error_write(error, WEND_ERROR_INVALID,
                          "a %s has a `reserved` that is not zero; start it from its default or from zero, or else it "
                          "is for a later release than wend %s",
                          type, wend_version());
    }
    return bits == 0;
}

wend_status wend__fail_absent(wend_error* error, const char* what, uint32_t sector) {
    wend__error_write(error, WEND_ERROR_ABSENT, "%s needs sector %u; add it to the world, and let the world catch up",
                      what, sector);
    if (error != NULL) {
        error->sector = sector;
    }
    return WEND_ERROR_ABSENT;
}
