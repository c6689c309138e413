// The two CSV files of a run: the trace, and the events.
#ifndef WEND_APPS_RECORD_H
#define WEND_APPS_RECORD_H

#include "common/output.h"
#include "wend/scene.h"

typedef struct Recorder {
    wend_scene* scene;
    Output* trace;   // Null if it is not wanted.
    Output* events;  // Likewise.
    uint64_t* users; // The NPC at each place in storage order.
    uint32_t* slots; // The reverse, so that rows keep the scene's order however the world stores them.
    uint64_t order;  // That those two were read in.
    bool has_order;
} Recorder;

// Opens the files whose paths are not null, and writes their headers. Refuses to replace an input of the scene, whose
// level must be built. Reports a failure, and returns false.
bool recorder_open(Recorder* record, wend_scene* scene, const char* trace_path, const char* events_path);

// Writes a row for each NPC, from positions in storage order.
void record_positions(Recorder* record, const wend_vec3* positions);

// Writes the events of the last step.
void record_events(const Recorder* record);

bool recorder_failed(const Recorder* record);

// Frees a recorder, which may be all zero. With `keep` it puts the files in place, and returns whether it could.
bool recorder_close(Recorder* record, bool keep);

#endif
