// Growable arrays. All zero is an empty one, and free(list.items) ends it.
#ifndef WEND_VIEW_LIST_H
#define WEND_VIEW_LIST_H

#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

#define LIST(Item)                                                                                                     \
    struct {                                                                                                           \
        Item* items; /* NOLINT(bugprone-macro-parentheses): a type */                                                  \
        uint32_t count, capacity;                                                                                      \
    }

#define LIST_RESERVE(list, wanted)                                                                                     \
    ((list).items = list_reserve((list).items, &(list).capacity, wanted, sizeof *(list).items))
#define LIST_RESIZE(list, wanted) (LIST_RESERVE(list, wanted), (list).count = (wanted))
#define LIST_PUSH(list, ...) (LIST_RESERVE(list, (size_t)(list).count + 1), (list).items[(list).count++] = __VA_ARGS__)

// Both end the program when memory runs out: a viewer has no work to lose.
void* list_reserve(void* items, uint32_t* capacity, size_t wanted, size_t item_size);
void* allocate_zeroed(size_t count, size_t item_size);

#endif
