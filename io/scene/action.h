// One entry of a scene's script.
#ifndef WEND_IO_ACTION_H
#define WEND_IO_ACTION_H

#include "wend/scene.h"

typedef enum Verb {
    VERB_GO_TO,
    VERB_WANDER,
    VERB_ROUTE,
    VERB_SCHEDULE,
    VERB_TELEPORT,
    VERB_SPEED,
    VERB_PAUSE,
    VERB_RESUME,
    VERB_REVERSE,
    VERB_UPDATE,
    VERB_SKIP,
    VERB_COUNT
} Verb;

// A verb reads only the fields that it needs.
typedef struct Action {
    wend_ticks time;
    wend_source source;
    Verb verb;
    uint32_t group;        // Of the NPCs that it is for, or WEND_NO_INDEX.
    uint32_t first, count; // Their numbers.
    uint32_t route;        // To take or to update, or WEND_NO_INDEX.
    uint32_t schedule;     // To take, or WEND_NO_INDEX.
    uint32_t start_stop;
    uint32_t model; // The route whose stops and settings an update copies.
    float speed;
    wend_ticks skip;
    wend_stop place; // To go or be teleported to, or the centre of a wander.
    wend_wander_def wander;
} Action;

#endif
