#include "base/copier.h"

// Any ARRAY. One is loaded and stored with memcpy, since its pointer is of another type.
typedef ARRAY(uint8_t) AnyArray;

static AnyArray array_load(const void* owner, size_t offset) {
    AnyArray array;
    memcpy(&array, (const uint8_t*)owner + offset, sizeof array);
    return array;
}

static void array_store(void* owner, size_t offset, AnyArray array) {
    memcpy((uint8_t*)owner + offset, &array, sizeof array);
}

void wend__release_members(void* owner, const Member* members, const wend_allocator* allocator) {
    for (const Member* member = members; member->kind != MEMBER_END; member++) {
        const AnyArray array = array_load(owner, member->offset);
        wend__release(allocator, array.items, array.capacity * member->item_size);
        array_store(owner, member->offset, (AnyArray){0});
    }
}

bool wend__copy(Copier* copier, CopyValue* copy, void* to, const void* from) {
    copier->spares.count = 0;
    copy(copier, to, from);
    if (!copier->failed) {
        copier->commits = true;
        copy(copier, to, from);
        WEND_ASSERT(copier->taken == copier->spares.count);
    }
    for (uint32_t i = copier->taken; i < copier->spares.count; i++) {
        wend__release(copier->owner, copier->spares.items[i].bytes, copier->spares.items[i].size);
    }
    return !copier->failed;
}

void* wend__copy_block(Copier* copier, size_t size) {
    if (copier->commits) {
        WEND_ASSERT(copier->taken < copier->spares.count && copier->spares.items[copier->taken].size == size);
        return copier->spares.items[copier->taken++].bytes;
    }
    void* bytes = !copier->failed && ARRAY_RESERVE_MORE(copier->owner, copier->spares, 1)
                      ? wend__allocate(copier->allocator, size)
                      : NULL;
    if (bytes != NULL) {
        copier->spares.items[copier->spares.count++] = (SpareBlock){bytes, size};
    }
    copier->failed = bytes == NULL;
    return NULL;
}

// Gives an array at least the source's capacity, since code relies on room that it made earlier. It keeps the first
// `kept` items. Where the source has no memory the array has none either, because a free slot must own nothing.
static AnyArray array_make_room(Copier* copier, AnyArray to, AnyArray from, uint32_t kept, size_t item_size) {
    if (from.capacity > 0 ? to.capacity >= from.capacity : to.capacity == 0) {
        return to;
    }
    const AnyArray room = {from.capacity > 0 ? wend__copy_block(copier, from.capacity * item_size) : NULL, kept,
                           from.capacity};
    if (!copier->commits) {
        return to;
    }
    if (room.items != NULL && kept > 0) {
        memcpy(room.items, to.items, kept * item_size);
    }
    wend__release(copier->allocator, to.items, to.capacity * item_size);
    return room;
}

void wend__copy_members(Copier* copier, void* merged, const void* to, const Member* members) {
    for (const Member* member = members; member->kind != MEMBER_END; member++) {
        AnyArray array = array_load(to, member->offset);
        if (member->kind == MEMBER_STATE) {
            const AnyArray from = array_load(merged, member->offset);
            array = array_make_room(copier, array, from, 0, member->item_size);
            array.count = from.count;
            if (copier->commits && from.count > 0) {
                // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a count is never above its capacity
                memcpy(array.items, from.items, from.count * member->item_size);
            }
        }
        array_store(merged, member->offset, array);
    }
}

void wend__keep_members(void* merged, const void* to, const Member* members) {
    for (const Member* member = members; member->kind != MEMBER_END; member++) {
        array_store(merged, member->offset, array_load(to, member->offset));
    }
}

void wend__copy_items(Copier* copier, void* to, const void* from, const ItemType* type) {
    AnyArray target = array_load(to, 0);
    const AnyArray source = array_load(from, 0);
    const size_t size = type->size;
    for (; target.count > source.count; target.count--) {
        type->copy(copier, target.items + (target.count - 1) * size, type->blank);
    }
    target = array_make_room(copier, target, source, target.count, size);
    for (uint32_t i = 0; i < source.count; i++) {
        const bool exists = i < target.count;
        void* item = exists || copier->commits ? target.items + i * size : type->blank;
        if (!exists && copier->commits) {
            // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a count is never above its capacity
            memset(item, 0, size);
        }
        type->copy(copier, item, source.items + i * size);
    }
    if (copier->commits) {
        target.count = source.count;
        array_store(to, 0, target);
    }
}

void wend__shared_release(void* shared, const SharedType* type, const wend_allocator* allocator) {
    if (shared != NULL && references_drop(shared)) {
        wend__release_members(shared, type->members, allocator);
        wend__release(allocator, shared, type->size);
    }
}

static bool shared_are_equal(const void* first, const void* second, const SharedType* type) {
    for (const Member* member = type->members; member->kind != MEMBER_END; member++) {
        const AnyArray a = array_load(first, member->offset);
        const AnyArray b = array_load(second, member->offset);
        if (a.count != b.count || (a.count > 0 && memcmp(a.items, b.items, a.count * member->item_size) != 0)) {
            return false;
        }
    }
    return true;
}

static void* shared_clone(Copier* copier, const void* from, const SharedType* type) {
    uint8_t* clone = wend__copy_block(copier, type->size);
    if (clone != NULL) {
        memset(clone, 0, sizeof(References));
        memcpy(clone + sizeof(References), (const uint8_t*)from + sizeof(References), type->size - sizeof(References));
    }
    for (const Member* member = type->members; member->kind != MEMBER_END; member++) {
        const AnyArray source = array_load(from, member->offset);
        const size_t size = source.count * member->item_size;
        uint8_t* items = size > 0 ? wend__copy_block(copier, size) : NULL;
        if (clone != NULL) {
            array_store(
                clone, member->offset,
                (AnyArray){items != NULL ? memcpy(items, source.items, size) : NULL, source.count, source.count});
        }
    }
    return clone;
}

void* wend__copy_shared(Copier* copier, void* to, void* from, const SharedType* type) {
    if (to == from || (!copier->shares && to != NULL && from != NULL && shared_are_equal(to, from, type))) {
        return to;
    }
    void* result = from != NULL && !copier->shares ? shared_clone(copier, from, type) : from;
    if (!copier->commits) {
        return to;
    }
    if (from != NULL && copier->shares) {
        references_add(from);
    }
    wend__shared_release(to, type, copier->allocator);
    return result;
}
