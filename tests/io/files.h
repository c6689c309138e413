// Files for tests, in a folder of their own.
#ifndef WEND_TESTS_FILES_H
#define WEND_TESTS_FILES_H

#include "support/check.h"
#include "wend/io.h"

// A group's set-up and tear-down: they make a temporary folder the current one, and remove it.
int enter_scratch_folder(void** state);
int leave_scratch_folder(void** state);

// Each returns the path.
const char* write_bytes(const char* path, const void* bytes, size_t size);
const char* write_file(const char* path, const char* text);

// The contents with a terminator, for the caller to free.
char* read_file(const char* path);

// The path of a sample under WEND_DATA, valid until the next call. Skips the test if it is not there.
const char* sample_path(const char* name);

// Reads a level file, with any error in last_error.
wend_status read_level(const char* path, wend_level_options options, wend_level_file** file);

// What a level made from a file holds.
wend_level_info measure_level(const char* path, wend_level_options options);

#define AS_IT_IS ((wend_level_options){0})
#define WITHOUT(name) ((wend_level_options){.exclude = (const char*[]){name}, .exclude_count = 1})

// An input, and part of the message that refuses it.
typedef struct Refusal {
    const char* text;
    const char* message;
} Refusal;

// A floor of 40 m square, for the start of a scene. It takes three lines.
#define FLOOR "level:\n  boxes:\n    - {center: [0, -0.5, 0], size: [40, 1, 40]}\n"

#endif
