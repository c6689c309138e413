// Hordes: where many NPCs chase one target on one navgrid and with one filter, they share a tree of ways to it.
#ifndef WEND_STATE_HORDE_H
#define WEND_STATE_HORDE_H

#include "base/copier.h"
#include "search/goal_tree.h"
#include "wend/entity.h"

enum {
    MAX_HORDES = 64
};

typedef struct Horde {
    uint32_t navgrid, filter;
    wend_entity target;
    wend_vec3 point;       // where the target is, or the fixed point if there is no target
    wend_vec3 planted_for; // the point, when the tree's present generation began
    uint32_t member;       // the slot of a chaser whose point the horde takes over; the game may move a fixed point
    uint32_t part;         // the largest merged part that a chaser has been in, or NO_INDEX
    float reach;           // the cost, in metres, out to which the tree is grown
    bool falls_short;      // a chaser is beyond that reach
    bool is_outdated;      // the navgrid has changed since the present generation began
    GoalTree tree;
} Horde;

typedef struct Hordes {
    ARRAY(Horde) all;
    wend_ticks counted_at; // when the chasers of each target were last counted
    uint32_t counted;      // how many pursuits there were then
    uint32_t turn;         // the pursuits before this index let the others think first
} Hordes;

static inline void hordes_note_change(Hordes* hordes) {
    for (uint32_t i = 0; i < hordes->all.count; i++) {
        hordes->all.items[i].is_outdated = true;
    }
}

static inline const Member* horde_members(void) {
    static const Member members[] = {
        MEMBER(STATE, Horde, tree.tiles), MEMBER(STATE, Horde, tree.nodes), MEMBER(STATE, Horde, tree.open), {0}};
    return members;
}

// The chasers form their hordes again when they are next counted.
static inline void hordes_forget(Hordes* hordes, const wend_allocator* allocator) {
    while (hordes->all.count > 0) {
        wend__release_members(&hordes->all.items[--hordes->all.count], horde_members(), allocator);
    }
}

#endif
