#include "fuzz/targets.h"

#include "support/check.h"
#include "support/envelope.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE_AT = 8,
    MOST_HELD = 256 << 20
};

const Target targets[] = {
    {"wnav", try_wnav, sow_wnavs},
    {"snapshot", try_snapshot, sow_snapshots},
    {"scene", try_scene, NULL},
    {"quake", try_quake, NULL},
    {"moving-ai", try_moving_ai, NULL},
    {"obj", try_obj, NULL},
    {"gltf", try_gltf, NULL},
    {"png", try_png, NULL},
    {"queries", try_queries, NULL},
    {"text", try_text, NULL},
    {"flags", try_flags, NULL},
    {"adapt", try_adapt, sow_snapshots},
    {"entity", try_entity, sow_entities},
    {"directory", try_directory, sow_directories},
    {"sector", try_sector, sow_sectors},
    {"roster", try_roster, sow_rosters},
    {0},
};

static size_t held;

void require_that(bool holds, const char* what, const char* file, int line) {
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: not so: %s\nthe last error: %s\n", file, line, what, last_error.message);
        abort();
    }
}

bool succeeded(wend_status status) {
    REQUIRE(status == WEND_OK || (last_error.status == status && strlen(last_error.message) > 0));
    return status == WEND_OK;
}

static void* capped_allocate(size_t size, void* context) {
    (void)context;
    REQUIRE(size > 0);
    void* block = size <= MOST_HELD - held ? malloc(size) : NULL;
    held += block != NULL ? size : 0;
    return block;
}

static void capped_release(void* block, size_t size, void* context) {
    (void)context;
    held -= size;
    free(block);
}

wend_allocator capped_allocator(void) {
    return (wend_allocator){.allocate = capped_allocate, .release = capped_release};
}

bool run_target(const Target* target, const uint8_t* data, size_t size) {
    last_error = (wend_error){0};
    const bool accepted = target->run(data, size);
    REQUIRE(held == 0);
    return accepted;
}

Bytes mend_envelope(const uint8_t* data, size_t size) {
    const Bytes copy = {malloc(size + (size == 0)), size};
    REQUIRE(copy.data != NULL);
    memcpy(copy.data, data, size);
    if (size >= ENVELOPE) {
        for (uint32_t i = 0; i < 8; i++) {
            copy.data[SIZE_AT + i] = (uint8_t)((uint64_t)size >> 8 * i);
        }
        forge_checksum(copy.data, size);
    }
    return copy;
}

uint64_t seed_of(const uint8_t* data, size_t size) {
    uint64_t seed = size;
    for (size_t i = 0; i < size; i++) {
        seed = (seed ^ data[i]) * 0x9E3779B97F4A7C15U;
    }
    return seed;
}
