// The libFuzzer program, for the target that WEND_FUZZ_TARGET names. scripts/fuzz.sh runs it in a scratch folder.
#include "fuzz/targets.h"

#include "io/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

// libFuzzer and the linker choose these names.
// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int LLVMFuzzerInitialize(const int* count, char*** arguments);
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned entropy);
FILE* __real_fopen(const char* path, const char* mode);
FILE* __wrap_fopen(const char* path, const char* mode);
int __real_stat(const char* path, struct stat* facts);
int __wrap_stat(const char* path, struct stat* facts);

static const Target* target = targets;
static _Thread_local bool confined;

// While a target runs, whatever its input refers to outside the current folder is not there.
static bool is_out_of_bounds(const char* path) {
    const bool outside = confined && (path[0] == '/' || strstr(path, "..") != NULL);
    errno = outside ? ENOENT : errno;
    return outside;
}

FILE* __wrap_fopen(const char* path, const char* mode) {
    return is_out_of_bounds(path) ? NULL : __real_fopen(path, mode);
}

int __wrap_stat(const char* path, struct stat* facts) {
    return is_out_of_bounds(path) ? -1 : __real_stat(path, facts);
}

static void write_seed(Bytes seed, void* context) {
    uint32_t* count = context;
    char path[32];
    (void)snprintf(path, sizeof path, "corpus/seed-%u", ++*count);
    write_bytes(path, seed.data, seed.size);
    free(seed.data);
}

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    (void)count;
    (void)arguments;
    const char* name = getenv("WEND_FUZZ_TARGET");
    while (target->name != NULL && (name == NULL || strcmp(name, target->name) != 0)) {
        target++;
    }
    if (target->name == NULL) {
        (void)fputs("WEND_FUZZ_TARGET must name a target in tests/fuzz/targets.c\n", stderr);
        _Exit(2);
    }
    struct stat facts;
    if (target->sow != NULL && stat("corpus", &facts) == 0) {
        target->sow(write_seed, &(uint32_t){0});
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    confined = true;
    run_target(target, data, size);
    confined = false;
    return 0;
}

// A stored format is refused once its fields have shifted, so most changes to one keep its length.
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned entropy) {
    static const float floats[] = {0, 1e-40F, 1e-20F, 1e-4F, 0.002F, 1, 24, 60, 1000, 10000, 16384, 32768, 1e9F, 1e20F};
    uint64_t seed = seed_of((const uint8_t*)&entropy, sizeof entropy);
    const uint32_t kind = random_below(&seed, 10);
    if (target->sow == NULL || size < 64 || kind == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    for (uint32_t left = 1 + random_below(&seed, 3); left > 0; left--) {
        uint8_t* at = data + random_below(&seed, (uint32_t)size - 8);
        const size_t width = 1U << random_below(&seed, 4);
        const float narrow = floats[random_below(&seed, COUNT_OF(floats))] * (random_below(&seed, 4) == 0 ? -1.0F : 1);
        const double wide = narrow;
        if (kind <= 2) {
            *at = (uint8_t)(kind == 1 ? random_below(&seed, 8) : *at + random_below(&seed, 3) - 1);
        } else if (kind == 3) {
            memcpy(at, &narrow, sizeof narrow);
        } else if (kind == 4) {
            memcpy(at, &wide, sizeof wide);
        } else if (kind == 5) {
            memmove(at, data + random_below(&seed, (uint32_t)size - 8), width);
        } else if (kind == 6) {
            memset(at, random_below(&seed, 2) == 0 ? 0 : UINT8_MAX, width);
        } else {
            LLVMFuzzerMutate(at, width, width);
        }
    }
    return size;
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
