#include "snapshot/fields.h"

void wend__archive_length(Archive* archive, void* items, uint32_t* count, uint32_t* capacity, size_t item_size,
                          uint32_t least_bytes) {
    if (archive->writer != NULL) {
        write_unsigned(archive->writer, *count, 4);
        return;
    }
    const uint32_t wanted = wend__read_count(archive->reader, least_bytes, 1U << 30U);
    if (archive_allocated(archive, wend__array_resize(archive->allocator, items, capacity, 0, wanted, item_size)) &&
        wanted > 0) {
        void* block = NULL;
        memcpy(&block, items, sizeof block);
        memset(block, 0, wanted * item_size);
        *count = wanted;
    }
}

void wend__archive_pool(Archive* archive, Pool* pool, bool keeps_values) {
    INDEX(pool->first_free);
    EACH(pool->slots, V1_INDEX_BYTES) {
        Slot* slot = &pool->slots.items[i];
        INDEX(slot->generation);
        if (keeps_values || !pool_in_use(pool, i)) {
            INDEX(slot->value);
        }
    }
}
