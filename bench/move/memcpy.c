// The speed of memory. A frame of the fast path reads 28 bytes an NPC and writes 12, as much traffic as copying 20.
#include "move/contender.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_NPC = 20
};

typedef struct Copy {
    unsigned char *from, *to;
    size_t size;
} Copy;

static void* create(const Workload* workload, uint32_t count) {
    (void)workload;
    Copy* copy = allocate(1, sizeof *copy);
    *copy = (Copy){allocate(count, BYTES_PER_NPC), allocate(count, BYTES_PER_NPC), (size_t)count * BYTES_PER_NPC};
    memset(copy->from, 1, copy->size); // pages that were never written are all one page of zeros
    return copy;
}

static void frame(void* state) {
    const Copy* copy = state;
    memcpy(copy->to, copy->from, copy->size);
}

static bool self_check(void* state) {
    const Copy* copy = state;
    memset(copy->to, 0, copy->size);
    frame(state);
    return memcmp(copy->to, copy->from, copy->size) == 0;
}

static void destroy(void* state) {
    Copy* copy = state;
    free(copy->from);
    free(copy->to);
    free(copy);
}

const Contender memcpy_contender = {
    .name = "memcpy of 20 bytes an NPC",
    .create = create,
    .frame = frame,
    .self_check = self_check,
    .destroy = destroy,
};
