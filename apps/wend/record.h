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
    Output* trace;   // Null if it is not wanted.
    Output* events;  // Likewise.
    Output* save;    // Likewise.
    uint64_t* users; // The NPC at each place in storage order.
    uint32_t* slots; // The reverse, so that rows keep the scene's order however the world stores them.
                     // WEND_NO_INDEX for an NPC that has been destroyed.
    uint64_t order;  // That those two were read in.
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
