// The order in which requests are served.
#ifndef WEND_REQUEST_TIERS_H
#define WEND_REQUEST_TIERS_H

#include "world/state.h"

// Gives each entity that has asked since the last call a ticket in its tier. False if memory ran out.
bool wend__tiers_file(wend_world* world);

// Makes room for one more ticket in a tier. False if memory ran out.
bool wend__tier_reserve(wend_world* world, Tier tier);

// Adds a ticket, unless its entity has one in that tier. Room must have been made.
void wend__tier_push(Queue* queue, Tier tier, Ticket ticket);

// Takes the first ticket out of a tier.
Ticket wend__tier_pop(Queue* queue, Tier tier);

// The `due` of a ticket for a request that an entity makes now.
wend_ticks wend__ticket_due(wend_world* world, uint32_t slot);

// The tier whose turn it is. False if all are empty.
bool wend__tiers_choose(const wend_world* world, Tier* tier);

// Notes the work of one turn of a tier. If `long_first`, TIER_LONG is to have half of all work.
void wend__tiers_count_turn(Queue* queue, Tier served, int64_t work, bool long_first);

// A tier's bit in Queue.filed. The rest of a join has none, since an old ticket may be due too late for it.
static inline uint8_t tier_bit(Tier tier) {
    return tier != TIER_REST ? (uint8_t)(1U << tier) : 0;
}

// The most that TierQueue.passed_over counts up to.
#define MOST_PASSED_OVER ((int64_t)1 << 40U)

#endif
