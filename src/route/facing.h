// Facing as a function of the clock.
//
// A heading counts 65,536ths of a turn from +X towards +Z. A facing turns to its heading quickly at first and then more
// slowly: what is left of the turn goes with the square of the time left. That makes the whole state one word. The low
// 16 bits are the heading, the next bit is the side from which the turn comes, and the rest is when the turn ends.
#ifndef WEND_ROUTE_FACING_H
#define WEND_ROUTE_FACING_H

#include "base/angle.h"

enum {
    HALF_TURN = 32768,
    FACING_TICK_SHIFT = 16, // a facing's clock counts in 2^16 ticks, about 0.1 ms
};

typedef struct Facing {
    uint64_t bits;
} Facing;

// How fast facings turn. All zero turns at once.
typedef struct Turning {
    float half_turn; // the time for half a turn, on a facing's clock
    float inverse;   // 1 / half_turn
} Turning;

static inline Turning turning_of(float seconds) {
    const float time = seconds * ((float)WEND_TICKS_PER_SECOND / (1U << FACING_TICK_SHIFT));
    return time >= 1 ? (Turning){time, 1 / time} : (Turning){0};
}

static inline uint16_t heading_of(Vec2 direction) {
    return (uint16_t)floor_i(wend__angle_of(direction) * (HALF_TURN / 180.0) + 0.5);
}

static inline Facing facing_still(uint16_t heading) {
    return (Facing){heading};
}

// The angle between two headings, up to HALF_TURN.
static inline uint32_t headings_apart(uint16_t a, uint16_t b) {
    const uint32_t ahead = (uint16_t)(a - b);
    return ahead > HALF_TURN ? 2 * HALF_TURN - ahead : ahead;
}

static inline Vec2 heading_direction(uint16_t heading) {
    return wend__angle_direction(heading * (180.0 / HALF_TURN));
}

// Moves the heading with no turn, as a curve does. What is left of an earlier turn stays as it is.
static inline Facing facing_follow(Facing facing, uint16_t heading) {
    return (Facing){(facing.bits & ~(uint64_t)UINT16_MAX) | heading};
}

static inline uint16_t facing_heading_at(Facing facing, Turning turning, wend_ticks time) {
    const int64_t left = (int64_t)(facing.bits >> 17U) - (int64_t)((uint64_t)time >> FACING_TICK_SHIFT);
    if (left <= 0) {
        return (uint16_t)facing.bits;
    }
    const float share = min_f((float)left * turning.inverse, 1);
    const uint32_t angle = (uint32_t)(share * share * HALF_TURN + 0.5F);
    return (uint16_t)((facing.bits & 0x10000U) != 0 ? facing.bits - angle : facing.bits + angle);
}

// Starts a turn to `heading` at `time`, from wherever the facing then points.
static inline Facing facing_turn(Facing facing, Turning turning, wend_ticks time, uint16_t heading) {
    if (heading == (uint16_t)facing.bits) {
        return facing;
    }
    const uint32_t ahead = (uint16_t)(facing_heading_at(facing, turning, time) - heading);
    const uint32_t behind = ahead >> 15U;
    const uint32_t angle = behind != 0 ? 2 * HALF_TURN - ahead : ahead;
    const uint32_t duration = (uint32_t)(turning.half_turn * sqrtf((float)angle * (1.0F / HALF_TURN)) + 0.5F);
    return (Facing){(((uint64_t)time >> FACING_TICK_SHIFT) + duration) << 17U | behind << 16U | heading};
}

// A facing that has been turning at one rate, and is to go on at another.
static inline Facing facing_convert(Facing facing, Turning from, Turning to, wend_ticks time) {
    return facing_turn(facing_still(facing_heading_at(facing, from, time)), to, time, (uint16_t)facing.bits);
}

static inline wend_vec3 facing_direction(Facing facing, Turning turning, wend_ticks time) {
    const Vec2 direction = heading_direction(facing_heading_at(facing, turning, time));
    return vec_round((Vec){direction.x, 0, direction.z});
}

#endif
