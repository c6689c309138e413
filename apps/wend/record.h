// The files that a run writes: the trace, the events and the snapshot.
#ifndef WEND_APPS_RECORD_H
#define WEND_APPS_RECORD_H

#include "common/output.h"
#include "wend/scene.h"

// Paths, each null if it is not wanted.
typedef struct RunFiles {
    const char *trace, *events, *save, *load;
} RunFiles;

typedef struct Recorder {
    wend_scene* scene;
    Output* trace; // Each of the three outputs is null if it is not wanted.
    Output* events;
    Output* save;
    uint64_t* users; // The NPC's number at each index of the world's storage order.
    uint32_t* slots; // Each NPC's storage index, or WEND_NO_INDEX once it is destroyed. Rows keep the scene's order.
    uint64_t order;  // The world's `order_version` when `users` and `slots` were read.
    bool has_order;
} Recorder;

// Opens the files whose paths are not null, and writes their headers. Refuses to replace an input of the scene, whose
// level must be built. Reports a failure, and returns false.
bool recorder_open(Recorder* record, wend_scene* scene, RunFiles files);

// Writes a row for each NPC that is left, from positions in storage order.
void record_positions(Recorder* record, const wend_vec3* positions);

// Writes the events of the last step.
void record_events(const Recorder* record);

bool recorder_failed(const Recorder* record);

// Frees a recorder, which may be all zero. With `keep` it puts the files in place, and returns whether it could.
bool recorder_close(Recorder* record, bool keep);

#endif
