// A*'s nodes: the open list, which is a binary heap, and a hash table of all nodes by portal.
#ifndef WEND_SEARCH_NODES_H
#define WEND_SEARCH_NODES_H

#include "search/state.h"

enum {
    FIRST_SLOT_COUNT = 1024
};

static inline void open_push(wend_search* search, OpenNode entry) {
    WEND_ASSERT(search->open.count < search->open.capacity);
    OpenNode* heap = search->open.items;
    uint32_t place = search->open.count++;
    for (; place > 0 && heap[(place - 1) / 2].rank > entry.rank; place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = entry;
}

static inline uint32_t open_pop(wend_search* search) {
    WEND_ASSERT(search->open.count > 0);
    OpenNode* heap = search->open.items;
    const uint32_t best = heap[0].node;
    const uint32_t count = --search->open.count;
    const OpenNode last = heap[count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += heap[child + 1].rank < heap[child].rank; // at worst this reads `last`
        if (heap[child].rank >= last.rank) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = last;
    return best;
}

// The slot of the node for a stretch of a portal, or the free slot where it belongs. The portal's address is only the
// hash key, and cannot affect the path.
static inline NodeSlot* slot_find(const wend_search* search, const Portal* portal, uint8_t stretch) {
    const uint32_t mask = search->slots.capacity - 1;
    for (uint32_t i = (uint32_t)((((uint64_t)(uintptr_t)portal + stretch) * 0x9E3779B97F4A7C15U) >> 32U);; i++) {
        NodeSlot* slot = &search->slots.items[i & mask];
        if (slot->stamp != search->stamp ||
            (search->nodes.items[slot->node].portal == portal && search->nodes.items[slot->node].stretch == stretch)) {
            return slot;
        }
    }
}

// Makes room for more nodes, with the table at most half full.
static inline bool nodes_reserve(wend_search* search, uint32_t more) {
    if (!ARRAY_RESERVE_MORE(&search->allocator, search->nodes, more) ||
        !ARRAY_RESERVE_MORE(&search->allocator, search->open, more)) {
        return false;
    }
    const uint64_t needed = 2 * ((uint64_t)search->nodes.count + more);
    if (needed <= search->slots.capacity && search->stamp != 0) {
        return true;
    }
    uint64_t size = search->slots.capacity > 0 ? search->slots.capacity : FIRST_SLOT_COUNT;
    while (size < needed) {
        size *= 2;
    }
    if (!ARRAY_RESIZE(&search->allocator, search->slots, size)) {
        return false;
    }
    memset(search->slots.items, 0, ARRAY_BYTES(search->slots));
    search->stamp = 1;
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        *slot_find(search, search->nodes.items[i].portal, search->nodes.items[i].stretch) =
            (NodeSlot){search->stamp, i};
    }
    return true;
}

#endif
