// One world, its handles, and what its entities have been told. A null handle is a slot that is empty just now.
#ifndef WEND_TESTS_SOAK_CAST_H
#define WEND_TESTS_SOAK_CAST_H

#include "soak/site.h"

enum {
    ENTITIES = 13, // slot 0 stays empty, and means nobody
    EXTRAS = 128,  // that make up a horde, and are not in the cast
    ALL_ENTITIES = ENTITIES + EXTRAS,
    ROUTES = 4,
    ROUTE_STOPS = 3,
    SCHEDULES = 2,
    PROPS = 4, // of each kind: doors, obstacles, links and areas
    GAITS = 4, // slot 0 stays empty
    SEATS = 2,
    BANNED_KIND = 1,
    DEAR_KIND = 2,
};

typedef enum FilterSlot {
    FILTER_NONE,
    FILTER_BAN,
    FILTER_TOLL,
    FILTER_PATIENT, // waits at doors
    FILTERS
} FilterSlot;

typedef enum ErrandKind {
    ERRAND_NONE,
    ERRAND_GO_TO,
    ERRAND_GO_NEAR,
    ERRAND_WANDER,
} ErrandKind;

// What an entity was told that its state does not give back.
typedef struct Intent {
    ErrandKind errand;
    wend_filter filter;         // the entity's own, when it was given the errand
    wend_filter pursuit_filter; // the same for its pursuit
    wend_vec3 goal;             // the errand's stop, or the centre of the wandering
    wend_vec3 point;            // what it chases or flees where it has no target
    float range;                // metres from its target or leader at which it has what it wants
} Intent;

// Slot 0 is a route, and the other two are places.
typedef struct Timetable {
    wend_schedule handle;
    wend_filter filter;
    wend_vec3 stops[ROUTE_STOPS];
    wend_vec3 places[2];
} Timetable;

typedef struct Cast {
    const Site* site;
    wend_world* world;
    uint32_t body_count;
    bool is_streamed;
    bool limits_avoidance; // to a point of interest
    uint32_t rebuilt;      // the id of the shapes that the latest operation brought back, plus one; 0 for none
    wend_entity entities[ENTITIES];
    Intent intents[ENTITIES];
    wend_route routes[ROUTES];
    Timetable schedules[SCHEDULES];
    wend_filter filters[FILTERS];
    wend_door doors[PROPS];
    wend_obstacle obstacles[PROPS];
    wend_link links[PROPS];
    wend_area areas[PROPS];
    wend_gait gaits[GAITS];
    wend_seats seats[SEATS];
    wend_platform platforms[PROPS];
    wend_bounds platform_ways[PROPS]; // from the first stop to the second
} Cast;

static inline const wend_navgrid* cast_navgrid(const Cast* cast, uint32_t body) {
    return cast->is_streamed ? wend_directory_get_navgrid(cast->site->directory, body) : cast->site->navgrids[body];
}

// Makes a streamed world hold the sectors that another holds.
void cast_hold_as(const Cast* cast, const Cast* other);

// Whether the world has all the shapes near a point.
bool cast_sees(const Cast* cast, wend_vec3 point);

// The gait of a slot, which is made when it is first wanted: a walk, a run that keeps right, or a cart's.
wend_gait cast_gait(Cast* cast, uint32_t slot);

// Among the flags of an operation that has stops: what one of them has.
enum {
    STOP_SPREADS = 1 << 4,
    STOP_SEATS = 1 << 5,
};

wend_stop cast_stop(const Cast* cast, wend_stop stop, uint32_t flags);

static inline wend_filter filter_now(const Cast* cast, uint32_t who) {
    wend_entity_state state;
    assert_ok(wend_entity_get_state(cast->world, cast->entities[who], &state, &last_error));
    return state.filter;
}

#endif
