// The latest events of one NPC.
#ifndef WEND_VIEW_EVENT_LOG_H
#define WEND_VIEW_EVENT_LOG_H

#include "view/sim/sim.h"

enum {
    EVENT_LOG_LENGTH = 5,
};

typedef struct Entry {
    wend_ticks time;
    char text[160];
} Entry;

typedef struct EventLog {
    wend_entity npc;                 // Null for nobody.
    Entry entries[EVENT_LOG_LENGTH]; // From old to new.
    uint32_t count;
} EventLog;

// Starts a new log for an NPC, which reports every event from now on. The NPC that was logged before returns to the
// events that its scene gives it.
void event_log_follow(EventLog* event_log, const Sim* sim, wend_entity npc);

// Adds the NPC's events of the last step.
void event_log_listen(EventLog* event_log, const Sim* sim);

#endif
