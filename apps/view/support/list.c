#include "view/support/list.h"

#include "common/report.h"

static void* require(void* block) {
    if (block == NULL) {
        report("out of memory");
        exit(EXIT_TROUBLE);
    }
    return block;
}

void* list_reserve(void* items, uint32_t* capacity, size_t wanted, size_t item_size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    const size_t roomy = wanted + wanted / 2 + 16;
    void* grown = require(roomy <= UINT32_MAX ? realloc(items, roomy * item_size) : NULL);
    *capacity = (uint32_t)roomy;
    return grown;
}

void* allocate_zeroed(size_t count, size_t item_size) {
    return require(calloc(count, item_size));
}
