#include "support/defs.h"

#include "support/fail.h"

bool wend__io_is_unreserved(const void* reserved, size_t size, const char* type, wend_error* error) {
    for (size_t i = 0; i < size; i++) {
        if (((const uint8_t*)reserved)[i] != 0) {
            wend__io_report(
                error, WEND_ERROR_INVALID, NULL, NOWHERE,
                "a %s has a `reserved` that is not zero; start it from its default or from zero, or else it "
                "is for a later release than wend %s",
                type, wend_version());
            return false;
        }
    }
    return true;
}

bool wend__io_allocator_is_sound(const wend_allocator* allocator, wend_error* error) {
    if (allocator != NULL && (allocator->allocate == NULL) != (allocator->release == NULL)) {
        wend__io_report(error, WEND_ERROR_INVALID, NULL, NOWHERE,
                        "an allocator needs both allocate and release, or neither");
        return false;
    }
    return allocator == NULL || IS_UNRESERVED(allocator, wend_allocator, error);
}
