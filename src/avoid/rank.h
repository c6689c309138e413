// The right of way, as one number: the higher rank goes first.
//
// From the top, its bits are the entity's priority, its RankClass, how long it has been among others, its slot, and a
// count of hops. An NPC that gives way takes on the rank of the NPC that it gives way to, less one hop, so that the
// NPCs behind it give way too. That is the priority inheritance of PIBT (Okumura, Machida, Défago and Tamura, "Priority
// inheritance with backtracking for iterative multi-agent path finding", 2019).
#ifndef WEND_AVOID_RANK_H
#define WEND_AVOID_RANK_H

#include "state/agent.h"

typedef enum RankClass {
    RANK_STANDS,
    RANK_WALKS,
    RANK_INSISTS,
    RANK_HAS_TURN, // it is the NPC's turn on a link
    RANK_PLAYER,
} RankClass;

enum {
    RANK_HOPS = 31,
    RANK_SINCE_MASK = (1 << 22) - 1,
};

// A time as AvoidState's `since` keeps it: in quarters of a second, which wrap round after 12 days.
static inline uint32_t rank_since(wend_ticks time) {
    return (uint32_t)(time / (WEND_TICKS_PER_SECOND / 4)) & RANK_SINCE_MASK;
}

static inline Rank rank_of(uint8_t priority, RankClass kind, uint32_t since, uint32_t slot) {
    return (Rank)priority << 56U | (Rank)kind << 53U | (Rank)(~since & RANK_SINCE_MASK) << 31U |
           (Rank)(WEND_MAX_ENTITIES - 1 - slot) << 5U | RANK_HOPS;
}

// The rank of an agent that steers, before it inherits any.
static inline Rank avoid_state_rank(const AvoidState* avoid, uint8_t priority, bool stands, uint32_t slot) {
    const RankClass walks = avoid->insists && avoid->inherited == 0 ? RANK_INSISTS : RANK_WALKS;
    return rank_of(priority, stands ? RANK_STANDS : walks, avoid->since, slot);
}

static inline bool rank_is_inherited(Rank rank) {
    return (rank & RANK_HOPS) != RANK_HOPS;
}

static inline uint8_t rank_priority(Rank rank) {
    return (uint8_t)(rank >> 56U);
}

static inline RankClass rank_class(Rank rank) {
    return (RankClass)(rank >> 53U & 7U);
}

// The rank that an NPC inherits, or 0 at the end of a long chain.
static inline Rank rank_inherit(Rank rank) {
    return (rank & RANK_HOPS) != 0 ? rank - 1 : 0;
}

#endif
