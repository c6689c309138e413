// Checks of the structs that callers fill. Each writes the error, and returns false, if the struct is refused.
#ifndef WEND_IO_DEFS_H
#define WEND_IO_DEFS_H

#include "wend/base.h"

// A `reserved` member must be zero, as a later release needs.
bool wend__io_is_unreserved(const void* reserved, size_t size, const char* type, wend_error* error);
#define IS_UNRESERVED(item, type, error) wend__io_is_unreserved((item)->reserved, sizeof(item)->reserved, #type, error)

// Checks a caller's allocator. Null is accepted, and stands for malloc.
bool wend__io_allocator_is_sound(const wend_allocator* allocator, wend_error* error);

#endif
