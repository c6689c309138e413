// Buffered results, written whole or reported as lost.
//
// A regular file is written beside its target and renamed over it at the end, so that a failure or an interrupt
// leaves the old one. Pipes and devices are written directly. The first failure sticks, and later writes do nothing.
#ifndef WEND_APPS_OUTPUT_H
#define WEND_APPS_OUTPUT_H

#include "wend/scene.h"

typedef struct Output Output;

// Makes a closed pipe or a file size limit a failed write, and an interrupt remove unfinished files.
void output_handle_signals(void);

// Opens a path, or standard output for "-". Reports a failure, and gives null.
Output* output_open(const char* path);

// Whether writing to `path` would change the file `other`, by whatever name. Neither need exist yet.
bool output_would_replace(const char* path, const char* other);

// Whether writing to a path, which may be null, leaves a scene's own files alone. If not, reports the clash.
bool output_spares_scene(const wend_scene* scene, const char* path);

// Whether a path leads to standard output.
bool output_is_standard(const char* path);

void output_bytes(Output* out, const char* bytes, size_t size);

// Whether a write has failed, so that a long job can stop early. False for null.
bool output_failed(const Output* out);

// Writes out what is buffered. Reports any failure so far, and returns false. True for null.
bool output_finish(Output* out);

// Frees an output, or does nothing for null. With `keep` it is finished and put in its target's place; a failure of
// that is reported. Returns false if there was one, or without `keep`.
bool output_close(Output* out, bool keep);

#endif
