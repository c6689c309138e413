// One entry of a scene's script.
#ifndef WEND_IO_ACTION_H
#define WEND_IO_ACTION_H

#include "support/arena.h"

#include "wend/behaviour.h"
#include "wend/scene.h"

typedef enum Verb {
    VERB_GO_TO,
    VERB_GO_NEAR,
    VERB_WANDER,
    VERB_ROUTE,
    VERB_SCHEDULE,
    VERB_TELEPORT,
    VERB_SPEED,
    VERB_AVOID,
    VERB_GAIT,
    VERB_FACE,
    VERB_LOOK_AT,
    VERB_INVESTIGATE,
    VERB_PUSH,
    VERB_CHASE,
    VERB_FLEE,
    VERB_FOLLOW,
    VERB_RETURN,
    VERB_LOOK_AWAY,
    VERB_DESTROY,
    VERB_PAUSE,
    VERB_RESUME,
    VERB_REVERSE,
    VERB_UPDATE,
    VERB_SKIP,
    VERB_OPEN,
    VERB_SHUT,
    VERB_ADD,
    VERB_MOVE,
    VERB_REMOVE,
    VERB_DEMOLISH,
    VERB_REBUILD,
    VERB_COUNT
} Verb;

typedef struct NpcRange {
    uint32_t group;        // WEND_NO_INDEX for none.
    uint32_t first, count; // The NPCs' numbers in the scene.
} NpcRange;

static inline bool wend__io_range_has(NpcRange range, uint32_t npc) {
    return npc >= range.first && npc - range.first < range.count;
}

// Followers in ranks behind a leader. The middle of the first rank is at `front`.
typedef struct Formation {
    wend_follow_def front;
    uint32_t abreast;
    float spacing; // Metres between two ranks, and between neighbours in a rank.
} Formation;

// A verb reads only the fields that it needs.
typedef struct Action {
    wend_ticks time;
    wend_source source;
    Verb verb;
    NpcRange npcs;     // The NPCs that the action applies to.
    uint32_t route;    // The route to take or to update, or WEND_NO_INDEX.
    uint32_t schedule; // The schedule to take, or WEND_NO_INDEX.
    uint32_t start_stop;
    uint32_t model; // The route whose stops and settings an update copies.
    float speed;
    wend_ticks skip;
    wend_stop
        place; // A destination, the centre of a wander, a facing, or a point to chase, flee, look at or investigate.
    uint32_t gait;
    wend_wander_def wander;
    bool avoid;
    bool has_home; // The chase names its home. Otherwise that is where the NPC is.
    wend_vec3 push;
    uint32_t target; // The NPC to chase, flee, follow or look at, or WEND_NO_INDEX for the place.
    union {
        wend_chase_def chase;
        wend_flee_def flee;
        Formation formation;
        wend_investigate_def investigate;
    };
    uint32_t door, obstacle; // Indices in the scene, or WEND_NO_INDEX.
    wend_vec3 rotation;
    bool turns; // Whether `rotation` is given. If not, the obstacle keeps its own.
    bool carries;
    Buffer shapes; // Of uint32_t: the ids to demolish or to rebuild.
} Action;

static inline bool wend__io_changes_shapes(const Action* action) {
    return action->obstacle != WEND_NO_INDEX || action->shapes.size != 0;
}

#endif
