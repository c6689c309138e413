// Memory that is freed all at once, so that a reader can give up anywhere without a leak.
#ifndef WEND_IO_ARENA_H
#define WEND_IO_ARENA_H

#include "wend/base.h"

typedef struct ArenaBlock ArenaBlock;

// Set the allocator, and leave the rest zero.
typedef struct Arena {
    wend_allocator allocator;
    ArenaBlock* blocks;
} Arena;

// Zeroed room for `count` items, aligned to 16, or null. A count of 0 succeeds.
void* wend__io_take(Arena* arena, size_t count, size_t size);

// A terminated copy of `length` bytes, or null.
char* wend__io_copy(Arena* arena, const char* text, size_t length);

// Frees everything. The arena may itself lie in one of its blocks.
void wend__io_release(Arena* arena);

// Bytes that grow at the end. Start from zero.
typedef struct Buffer {
    void* data;
    size_t size, capacity;
} Buffer;

#define COUNT_IN(buffer, Type) ((uint32_t)((buffer).size / sizeof(Type)))

// Makes room for `extra` more bytes, which are zero. The data may move. False if memory has run out.
bool wend__io_reserve(Arena* arena, Buffer* buffer, size_t extra);

// Copies bytes to the end of a buffer. False if memory has run out.
bool wend__io_append(Arena* arena, Buffer* buffer, const void* bytes, size_t size);

#endif
