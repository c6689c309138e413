// Idle agents. An agent that a step would leave exactly as it is falls asleep, and steps then pass over its row.
//
// Sleep is derived, and changes no result. So waking an agent is always safe, and a snapshot does not keep who sleeps.
// Storing an agent wakes it. Whatever changes an agent in place, so that it is no longer idle, must wake it too.
#ifndef WEND_WORLD_SLEEP_H
#define WEND_WORLD_SLEEP_H

#include "world/state.h"

typedef enum Sleep {
    SLEEP_AWAKE = 0,
    SLEEP_IDLE = 1,
    SLEEP_BLOCKED = 2, // idle, and perhaps waiting for a way to open
} Sleep;

// Gives a group's column a row for each agent that the group has room for. False if memory ran out.
static inline bool sleep_reserve(wend_world* world, Group group) {
    SleepColumn* column = &world->sleep[group];
    const uint32_t rows = world->agents[group].capacity;
    if (column->count < rows) {
        if (!ARRAY_RESERVE(&world->allocator, *column, rows)) {
            return false;
        }
        memset(column->items + column->count, SLEEP_AWAKE, rows - column->count);
        column->count = rows;
    }
    return true;
}

// The rows past the end of the column are awake.
static inline Sleep row_sleep(const wend_world* world, Group group, uint32_t row) {
    return row < world->sleep[group].count ? (Sleep)world->sleep[group].items[row] : SLEEP_AWAKE;
}

static inline void row_set_sleep(wend_world* world, Group group, uint32_t row, Sleep sleep) {
    if (row < world->sleep[group].count) {
        world->sleep[group].items[row] = (uint8_t)sleep;
    }
}

static inline void entity_wake(wend_world* world, uint32_t slot) {
    if (entity_group(world, slot) != GROUP_FAST) {
        row_set_sleep(world, entity_group(world, slot), entity_row(world, slot), SLEEP_AWAKE);
    }
}

// The first row from `row` on that is awake, or `end` if there is none before that.
static inline uint32_t group_next_awake(const wend_world* world, Group group, uint32_t row, uint32_t end) {
    if (row >= end || row_sleep(world, group, row) == SLEEP_AWAKE) {
        return row;
    }
    const SleepColumn* column = &world->sleep[group];
    const uint32_t last = min_u(end, column->count);
    const uint8_t* awake = memchr(column->items + row, SLEEP_AWAKE, last - row);
    return awake != NULL ? (uint32_t)(awake - column->items) : last;
}

#endif
