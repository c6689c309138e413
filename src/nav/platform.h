// A platform's timetable, and the way of one rider.
//
// In one period a platform makes a visit to each stop on its way out, and to each but the ends on its way back. So it
// leaves a stop for another exactly once a period.
#ifndef WEND_NAV_PLATFORM_H
#define WEND_NAV_PLATFORM_H

#include "level/props.h"
#include "wend/platform.h"

// Longer than any ride takes, with its wait.
#define MAX_RIDE_SECONDS 1e6F

typedef struct PlatformStop {
    wend_ticks wait;
    wend_vec3 position, landing;
    bool has_landing;
} PlatformStop;

typedef struct Platform {
    PlatformStop stops[WEND_MAX_PLATFORM_STOPS];
    uint32_t stop_count;
    uint32_t deck, shaft; // prop slots. The deck is placed at the first stop
    float speed;
    wend_ticks began;
    // The rest follows from those.
    wend_ticks visits[2 * WEND_MAX_PLATFORM_STOPS - 1]; // when each begins, from the period's start; then the period
    Vec middle;                                         // of the floor that riders stand on, at the first stop
    Vec2 half;                                          // of that floor's extent
} Platform;

// Works out what follows from a platform's stops and the shapes of its deck. False if a time is past its limit.
bool wend__platform_complete(Platform* platform, const wend_level* deck);

static inline uint32_t platform_visit_count(const Platform* platform) {
    return 2 * platform->stop_count - 2;
}

static inline wend_ticks platform_period(const Platform* platform) {
    return platform->visits[platform_visit_count(platform)];
}

// How far the deck is from the first stop when it is at another.
static inline Vec platform_stop_offset(const Platform* platform, uint32_t stop) {
    return vec_sub(vec_from(platform->stops[stop].position), vec_from(platform->stops[0].position));
}

typedef struct DeckState {
    Vec offset, velocity;
    uint32_t stop;   // that it is at, or heads for
    wend_ticks wait; // that is left there; 0 while it moves
} DeckState;

DeckState wend__platform_state(const Platform* platform, wend_ticks time);

// Where a rider stands, in 127ths of the floor's half extent from its middle.
typedef struct DeckPlace {
    int8_t x, z;
} DeckPlace;

static inline Vec platform_place(const Platform* platform, DeckPlace place) {
    return vec_add(platform->middle,
                   (Vec){platform->half.x * place.x / INT8_MAX, 0, platform->half.z * place.z / INT8_MAX});
}

// One trip from a landing to a landing. The rider walks over the deck's rim to its place, stands there until the deck
// has come to the last stop, and walks off in the same way.
typedef struct Ride {
    const Platform* platform;
    const wend_level* deck;
    uint32_t stops[2];
    Vec landings[2];
    DeckPlace place;
    double seconds; // from when the rider sets out. Any that the trip does not need are spent aboard, at the first stop
} Ride;

// The seconds that walking on, or with `end` 1 walking off, would take at the usual pace.
double wend__ride_walk_seconds(const Ride* ride, uint32_t end);

// The least time that a ride takes.
wend_ticks wend__ride_least_duration(const Ride* ride);

typedef struct Departure {
    wend_ticks boards; // when the rider sets out
    wend_ticks lands;
} Departure;

// The first trip of a rider that is at its landing from some time on.
Departure wend__ride_next_departure(const Ride* ride, wend_ticks time);

// Where the walk from a landing comes onto the deck, or with `end` 1 leaves it.
Vec wend__ride_rim(const Ride* ride, uint32_t end);

// A straight piece of a way. `shares` is when the feet are on it, as fractions of the whole duration.
typedef struct ArcSegment {
    Vec from, to;
    Range shares;
} ArcSegment;

static inline uint32_t ride_segment_count(const Ride* ride) {
    return 4 + 2 * (max_u(ride->stops[0], ride->stops[1]) - min_u(ride->stops[0], ride->stops[1]));
}

ArcSegment wend__ride_segment(const Ride* ride, uint32_t index);

#endif
