// Operations: the calls that the soak makes, as plain values that can be drawn, printed, read and played again.
//
// To add one, write a function that draws its fields and one that makes the call, and give them a row in a table of
// ops/. An operation must do the same in any copy of a world, and need no operation before it: the shrinker leaves
// any of them out. A call that is refused for a null handle counts as not made.
#ifndef WEND_TESTS_SOAK_OP_H
#define WEND_TESTS_SOAK_OP_H

#include "soak/cast.h"

typedef struct Game Game;
typedef struct OpKind OpKind;

// Each kind uses the fields that it needs, and leaves the rest zero.
typedef struct Op {
    const OpKind* kind;
    uint32_t who;   // an entity's slot, from 1
    uint32_t other; // a second entity's slot
    uint32_t slot;  // of a route, a schedule, a door, an obstacle, a link or an area
    uint32_t mode;
    uint32_t flags;
    uint32_t count;
    uint32_t body;
    uint32_t filter;
    uint32_t gait;
    float speed, seconds, metres;
    wend_vec3 at, to, via, size, turn, velocity;
} Op;

// What an operation may do, which the judges then allow or expect.
typedef enum OpEffect {
    FOR_ONE = 1 << 0,    // it concerns the entity `who`, which is drawn for it
    FOR_ALL = 1 << 1,    // it concerns every entity
    PLACES = 1 << 2,     // those that it concerns may then be anywhere
    REDIRECTS = 1 << 3,  // those that it concerns may then have another goal
    SHOVES = 1 << 4,     // it pushes those that it concerns by `velocity`
    DISPLACES = 1 << 5,  // any entity may be moved aside, and must then report that
    MAY_FAIL = 1 << 6,   // it may be refused with WEND_ERROR_NO_PATH
    MAY_REFUSE = 1 << 7, // it may be refused with WEND_ERROR_INVALID or WEND_ERROR_NO_ROOM
    CLOSE = 1 << 8,      // it is drawn only in the plays that have the features of close range
    LASTING = 1 << 9,    // the same for platforms, edits and patches
} OpEffect;

struct OpKind {
    const char* name; // null ends a table
    uint32_t weight;  // how often it is drawn, beside the others
    uint32_t effects;
    void (*draw)(Game* game, Op* op); // optional
    // One of these two: a call on a world and on its twin, or something that the game does.
    wend_status (*call)(Cast* cast, const Op* op);
    void (*direct)(Game* game, const Op* op);
};

extern const OpKind time_ops[], route_ops[], entity_ops[], order_ops[], behaviour_ops[], prop_ops[], ground_ops[],
    close_ops[], lasting_ops[];

// Every kind by number, and then null.
const OpKind* op_kind_at(uint32_t index);

// Null for an unknown name.
const OpKind* op_kind_named(const char* name);

#endif
