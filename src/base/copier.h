// Making one struct equal to another, with all that it owns, either wholly or not at all.
//
// A copy runs the same code twice. The first pass changes nothing, and allocates each block that the target lacks. The
// second pass takes those blocks in the same order, and cannot fail. The target's own memory is used wherever it is
// large enough, so copying again and again soon stops allocating.
//
// A struct is copied whole, and then its arrays are put right:
//
//     Thing merged = *from;
//     wend__copy_members(copier, &merged, to, thing_members);
//     COPY_COMMIT(copier, to, merged);
//
// So a new plain field needs no code. A new array needs a row in the struct's table of members, which also frees it.
#ifndef WEND_BASE_COPIER_H
#define WEND_BASE_COPIER_H

#include "base/references.h"

#include <stddef.h>

typedef enum MemberKind {
    MEMBER_END,     // ends a table
    MEMBER_STATE,   // the items are plain data, and are copied
    MEMBER_WORKING, // working memory, of which a copy keeps its own
    MEMBER_NESTED,  // the items own memory. They are copied beforehand by wend__copy_items, and freed beforehand
} MemberKind;

// An ARRAY that a struct owns.
typedef struct Member {
    MemberKind kind;
    size_t offset, item_size;
} Member;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type
#define MEMBER(kind, Type, array)                                                                                      \
    { MEMBER_##kind, offsetof(Type, array), sizeof *((Type*)NULL)->array.items }

// Frees all the arrays of a struct, and leaves them empty.
void wend__release_members(void* owner, const Member* members, const wend_allocator* allocator);

typedef struct SpareBlock {
    void* bytes;
    size_t size;
} SpareBlock;

typedef ARRAY(SpareBlock) SpareBlocks;

// The caller fills in the first four fields.
typedef struct Copier {
    const wend_allocator* owner;     // the target's allocator
    const wend_allocator* allocator; // the same, or one that keeps some of its blocks for later
    bool shares;                     // the source has the same allocator, so immutable blocks are shared
    SpareBlocks spares;              // working memory, which the caller keeps for the next copy
    bool commits;                    // this is the second pass
    bool failed;                     // memory ran out in the first pass
    uint32_t taken;                  // of the spares
} Copier;

#define COPY_COMMIT(copier, to, merged) ((copier)->commits ? (void)(*(to) = (merged)) : (void)0)

// Copies one value in one pass. In the first pass it must not write to `to`.
typedef void CopyValue(Copier* copier, void* to, const void* from);

// Runs both passes. False if memory ran out, and then nothing has changed.
bool wend__copy(Copier* copier, CopyValue* copy, void* to, const void* from);

// Asks for a new block, of more than 0 bytes, in both passes. The second pass gets it, and the first gets null.
void* wend__copy_block(Copier* copier, size_t size);

// `merged` starts as a copy of the source. Each of its arrays is replaced with the same array of `to`, which is filled
// from the source's if it is state.
void wend__copy_members(Copier* copier, void* merged, const void* to, const Member* members);

// Gives `merged` the arrays of `to` as they are.
void wend__keep_members(void* merged, const void* to, const Member* members);

// How to copy the items of an array that own memory.
typedef struct ItemType {
    size_t size;
    void* blank; // an item that is all zero. It stands for any item that one side lacks, and is never written
    CopyValue* copy;
} ItemType;

// `to` and `from` are the addresses of two ARRAYs. An item that only `to` has is made a copy of the blank one, which
// must free what it holds.
void wend__copy_items(Copier* copier, void* to, const void* from, const ItemType* type);

// An immutable struct that starts with its References, and may be shared.
typedef struct SharedType {
    size_t size;
    const Member* members; // its other fields must follow from the items of these
} SharedType;

// Gives up one reference, or does nothing for null.
void wend__shared_release(void* shared, const SharedType* type, const wend_allocator* allocator);

// In the second pass, gives up `to` and returns what takes its place: `from` itself, or its equal in the target's own
// memory. Either may be null.
void* wend__copy_shared(Copier* copier, void* to, void* from, const SharedType* type);

#endif
