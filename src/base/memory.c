#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

wend_status wend__allocator_take(const wend_allocator* given, wend_allocator* allocator, wend_error* error) {
    *allocator = given != NULL ? *given : (wend_allocator){0};
    if (!RESERVED_IS_CLEAR(allocator, wend_allocator, error)) {
        return WEND_ERROR_INVALID;
    }
    if ((allocator->allocate == NULL) != (allocator->release == NULL)) {
        return FAIL(error, WEND_ERROR_INVALID, "an allocator needs both allocate and release, or neither");
    }
    return WEND_OK;
}

void* wend__allocate(const wend_allocator* allocator, size_t size) {
    WEND_ASSERT(size > 0);
    return allocator->allocate != NULL ? allocator->allocate(size, allocator->context) : malloc(size);
}

void* wend__allocate_zeroed(const wend_allocator* allocator, size_t size) {
    void* block = wend__allocate(allocator, size);
    return block != NULL ? memset(block, 0, size) : NULL;
}

void wend__release(const wend_allocator* allocator, void* block, size_t size) {
    if (block == NULL) {
        return;
    }
    if (allocator->release != NULL) {
        allocator->release(block, size, allocator->context);
    } else {
        free(block);
    }
}

bool wend__array_resize(const wend_allocator* allocator, void* items, uint32_t* capacity, uint32_t count,
                        uint64_t wanted, size_t item_size) {
    WEND_ASSERT(count <= *capacity && count <= wanted);
    if (wanted == *capacity) {
        return true;
    }
    if (wanted >= UINT32_MAX || wanted > SIZE_MAX / item_size) {
        return false;
    }
    void* old_block = NULL;
    memcpy(&old_block, items, sizeof old_block);
    void* new_block = NULL;
    if (wanted > 0 && allocator->allocate == NULL) {
        // The C library can grow a large block by mapping its pages anew, with no copy and no page touched twice.
        new_block = realloc(old_block, (size_t)wanted * item_size);
        if (new_block == NULL) {
            return false;
        }
    } else {
        new_block = wanted > 0 ? wend__allocate(allocator, (size_t)wanted * item_size) : NULL;
        if (wanted > 0 && new_block == NULL) {
            return false;
        }
        if (new_block != NULL && count > 0) {
            memcpy(new_block, old_block, count * item_size);
        }
        wend__release(allocator, old_block, *capacity * item_size);
    }
    memcpy(items, &new_block, sizeof new_block);
    *capacity = (uint32_t)wanted;
    return true;
}
