// What a world keeps for avoidance.
#ifndef WEND_STATE_AVOIDANCE_H
#define WEND_STATE_AVOIDANCE_H

#include "base/pool.h"
#include "search/fence.h"
#include "state/agent.h"

typedef enum Presence {
    PRESENCE_YIELDS,  // an NPC that avoids too
    PRESENCE_BUSY,    // an NPC that cannot steer for the moment, or the place where an NPC on a link will land
    PRESENCE_FIXED,   // a player, or an NPC that cannot be made to move
    PRESENCE_CLAIMED, // no body: the far end of a link that an NPC is about to take
} Presence;

// An entity that takes part in a pass of avoidance. Lengths are metres.
typedef struct Neighbour {
    float x, y, z;
    float radius, height;
    float velocity_x, velocity_z;
    uint32_t slot;
    uint32_t square;  // the square of the spatial hash that holds the entity
    uint32_t intent;  // index in the world's `avoidance.intents`
    uint8_t presence; // a Presence
    uint8_t priority;
    bool is_fast : 1; // the entity is on the fast path
    bool stands : 1;  // the entity does not mean to go anywhere
    bool is_far : 1;  // a far chaser in a world with a horde, which may decide for several steps at once
    bool coasts : 1;  // it has decided for this step already
    bool notable : 1; // its intent concerns NPCs that walk: it insists, has a priority, or passes through an NPC
} Neighbour;

// What a neighbour means to do, as of the last step.
typedef struct Intent {
    Rank rank;
    float push_x, push_z;   // the velocity that it would like
    float place_x, place_z; // where it is going, or where it belongs if it stands
    float to_go;            // metres along its path to that place, or 0 if that was not measured
    Passing passing;        // as in AvoidState
    uint32_t quarry;        // the slot of the entity that it chases, plus one
    uint32_t claim;         // index in the world's `avoidance.claims`, plus one
    bool insists : 1;       // as in AvoidState
    bool wedged : 1;        // it has made no headway for a while
    bool strives : 1;       // its watchdog runs, as it does not for one that reaches stop after stop without a move
    bool gives_way : 1;
    bool settled : 1; // it stands in a crowd, short of its place
    bool to_stay : 1; // it is on its last leg to its place, or is there, and will stay for a while
    bool at_door : 1; // it waits for a door to open
    bool rooted : 1;  // as in AvoidState
} Intent;

// An NPC that is on a link, or about to take it.
typedef struct Claim {
    wend_vec3 landing;
    uint32_t link; // its slot
    uint32_t slot;
    float seconds;  // for which the NPC has been near the link's start
    float distance; // to the link's start
    uint8_t priority;
    bool on_link;
    bool awaits_deck; // the link is a ride, and the NPC stands back until the platform is due
    bool has_turn;
} Claim;

// An NPC that is to stay at a place, or all the NPCs that are about to come there together.
typedef struct Throng {
    uint32_t key; // of the place
    uint32_t count;
    uint32_t slot;
    float x, z;   // of the NPC or of their middle, from the place
    float radius; // of the NPC, or of the disc that they will fill
} Throng;

enum {
    WAY_POINTS = 8
};

// An NPC's feet, and the next points of its path.
typedef struct Way {
    wend_vec3 points[WAY_POINTS];
    uint32_t count;
    bool lists_bodies; // of a plug that no survey found: the points are instead the bodies whose moving opens it
} Way;

// An NPC that is to leave its legs, with a velocity, or return to them.
typedef struct ModeChange {
    uint32_t slot;
    bool leaves;
    wend_vec3 wanted;
    AvoidState avoid;
} ModeChange;

// An NPC that has made no headway for a while, and may be up against a plug.
typedef struct Stall {
    uint32_t slot;
    uint32_t navgrid;
    uint32_t quarry;      // as in Intent
    uint32_t destination; // a DestinationKind
    wend_vec3 landing;    // of its link, if it heads for one
} Stall;

// An NPC that begins to pass through another. Both are slots.
typedef struct Squeeze {
    uint32_t slot, other;
} Squeeze;

typedef struct Avoidance {
    Indices avoiders; // the slots of the entities that have WEND_AVOID
    ARRAY(wend_vec3) interests;
    float distance;          // metres from a point of interest within which NPCs avoid; 0 for everywhere
    uint32_t avoiding_count; // agents in MODE_AVOIDING after the last pass

    // The plugs: where bodies that will not move shut a passage. Each has a fence, and the way that found it.
    ARRAY(Fence) plugs;
    ARRAY(Way) plugged_ways;

    // The rest is working memory.
    ARRAY(Neighbour) gathered, sorted;
    ARRAY(Intent) intents;
    uint32_t staying_count; // of the intents that are `to_stay`
    bool has_settled;       // some intent is `settled`
    Indices starts;         // where each bucket of the spatial hash starts in `sorted`
    ARRAY(Claim) claims;
    Indices turns;             // for each link's slot, the index of the best claim
    Indices settled;           // a key of the place of each settled NPC, in order
    ARRAY(Throng) throngs;     // in the order of their keys
    ARRAY(Location) locations; // of the avoiding NPCs that the pass had to find, which spares the step that work
    ARRAY(ModeChange) mode_changes;
    ARRAY(Stall) stalled;
    ARRAY(Squeeze) squeezes;
    Indices detours; // the slots of the NPCs that are to search for a way round a plug
} Avoidance;

// A plug holds for the NPCs of one navgrid and one priority, which this tag names. It is never 0.
static inline uint32_t plug_tag(uint32_t navgrid, uint8_t priority) {
    return (navgrid + 1) << 8U | priority;
}

static inline uint32_t plug_navgrid(uint32_t tag) {
    return (tag >> 8U) - 1;
}

static inline Fences avoidance_fences(const Avoidance* avoidance, uint32_t tag) {
    return (Fences){avoidance->plugs.items, tag != 0 ? avoidance->plugs.count : 0, tag};
}

#endif
