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

// Writes JSON that has been typed with ' for ".
const char* write_json(const char* path, const char* format, ...);

// The contents with a terminator, for the caller to free.
char* read_file(const char* path);

// The path of a sample under WEND_DATA, valid until the next call. Skips the test if it is not there.
const char* sample_path(const char* name);

// Reads a level file, with any error in last_error.
wend_status read_level(const char* path, wend_level_options options, wend_level_file** file);

// What a level made from a file holds.
wend_level_info measure_level(const char* path, wend_level_options options);

// Reads a scene and runs one of its stages, with any error in last_error. The scene is null if it cannot be read.
wend_status stage_scene(const char* path, wend_status (*stage)(wend_scene*, wend_error*), wend_scene** scene);

// Whether one of a scene's notes has a text in it.
bool has_note(const wend_scene* scene, const char* part);

// The height of the first surface under (x, 100, z), or NaN.
float surface_at(const wend_level* level, float x, float z);

// Reads every proper prefix of some bytes as a level file, and returns how many are accepted. The others must be
// refused with a message that names the file.
uint32_t count_accepted_cuts(const char* path, const void* bytes, size_t size);

// Fails each allocation in turn on the way to a scene's level, and requires a clean refusal and no leak.
void check_every_allocation(const char* path);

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
