#include "support/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 16,
#ifdef WEND_FUZZING // Each item gets a block that just fits, so that the sanitizer sees whatever strays from it.
    BLOCK_BYTES = 0,
    GRAIN = 1,
#else
    BLOCK_BYTES = 16384,
    GRAIN = ALIGNMENT,
#endif
};

struct ArenaBlock {
    ArenaBlock* next;
    size_t used, capacity;
    alignas(ALIGNMENT) char bytes[];
};

static ArenaBlock* add_block(Arena* arena, size_t wanted) {
    const bool large = wanted > BLOCK_BYTES / 4;
    const size_t capacity = large ? wanted : BLOCK_BYTES;
    const size_t size = sizeof(ArenaBlock) + capacity;
    const wend_allocator* allocator = &arena->allocator;
    ArenaBlock* block = allocator->allocate ? allocator->allocate(size, allocator->context) : malloc(size);
    if (block == NULL) {
        return NULL;
    }
    // A large block is full at once, so it goes behind the one that still has room.
    ArenaBlock** link = large && arena->blocks != NULL ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    block->used = 0;
    block->capacity = capacity;
    *link = block;
    return block;
}

void* wend__io_take(Arena* arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t wanted = (count * size + GRAIN - 1) / GRAIN * GRAIN;
    ArenaBlock* block = arena->blocks;
    if (block == NULL || block->capacity - block->used < wanted) {
        block = add_block(arena, wanted);
    }
    if (block == NULL) {
        return NULL;
    }
    char* bytes = block->bytes + block->used;
    block->used += wanted;
    return memset(bytes, 0, wanted);
}

char* wend__io_copy(Arena* arena, const char* text, size_t length) {
    char* copy = wend__io_take(arena, length + 1, 1);
    return copy != NULL ? memcpy(copy, text, length) : NULL;
}

void wend__io_release(Arena* arena) {
    const wend_allocator allocator = arena->allocator;
    ArenaBlock* block = arena->blocks;
    arena->blocks = NULL;
    while (block != NULL) {
        ArenaBlock* next = block->next;
        if (allocator.allocate == NULL) {
            free(block);
        } else {
            allocator.release(block, sizeof(ArenaBlock) + block->capacity, allocator.context);
        }
        block = next;
    }
}

bool wend__io_reserve(Arena* arena, Buffer* buffer, size_t extra) {
    if (buffer->data != NULL && buffer->capacity - buffer->size >= extra) {
        return true;
    }
    const size_t capacity = buffer->size + (extra > buffer->size ? extra : buffer->size);
    void* data = wend__io_take(arena, capacity, 1);
    if (data == NULL) {
        return false;
    }
    if (buffer->data != NULL) {
        memcpy(data, buffer->data, buffer->size);
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool wend__io_append(Arena* arena, Buffer* buffer, const void* bytes, size_t size) {
    if (!wend__io_reserve(arena, buffer, size)) {
        return false;
    }
    memcpy((char*)buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}
