// The libFuzzer program, for the target that WEND_FUZZ_TARGET names. scripts/fuzz.sh runs it in a scratch folder.
#include "fuzz/mutate.h"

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

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned entropy) {
    uint64_t seed = seed_of((const uint8_t*)&entropy, sizeof entropy);
    const bool is_stored = target->sow != NULL;
    if (size < 32 || random_below(&seed, is_stored ? 10 : 2) == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    if (!is_stored) {
        return mutate_text((Bytes){data, size}, capacity, &seed);
    }
    // A stored format is refused once its fields have shifted, so these changes keep its length.
    for (uint32_t left = 1 + random_below(&seed, 3); left > 0; left--) {
        const size_t width = 1U << random_below(&seed, 4);
        if (random_below(&seed, 3) == 0) {
            LLVMFuzzerMutate(data + random_below(&seed, (uint32_t)size - 8), width, width);
        } else {
            mutate_field((Bytes){data, size}, width, &seed);
        }
    }
    return size;
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
