// The latest events of one NPC.
#ifndef WEND_VIEW_JOURNAL_H
#define WEND_VIEW_JOURNAL_H

#include "view/sim/sim.h"

enum {
    JOURNAL_LENGTH = 5,
};

typedef struct Entry {
    wend_ticks time;
    char text[160];
} Entry;

typedef struct Journal {
    wend_entity npc;               // Null for nobody.
    Entry entries[JOURNAL_LENGTH]; // From old to new.
    uint32_t count;
} Journal;

// Starts afresh with an NPC, which reports every event from now on. The one before returns to what its scene says.
void journal_follow(Journal* journal, const Stage* stage, wend_entity npc);

// Adds those of the last step.
void journal_listen(Journal* journal, const Stage* stage);

#endif
