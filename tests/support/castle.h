// A walled castle with rooms, a corridor, a ramp and stairs, peopled with one of everything, and seeded deeds that
// change it and its people.
#ifndef WEND_TESTS_CASTLE_H
#define WEND_TESTS_CASTLE_H

#include "support/play.h"

// Seconds.
#define CASTLE_DAY 120.0
// Metres a second, along each axis.
#define CASTLE_PUSH 6.0

enum {
    CASTLE_DOORS = 4, // the first props; the crates come next
    CASTLE_CRATES = 5,
    CASTLE_LINKS = 5,
    CASTLE_AREAS = 3,
    CASTLE_FILTERS = 4, // the first is null
    CASTLE_ROUTES = 5,
    CASTLE_SCHEDULES = 2,
    CASTLE_PEOPLE = 14, // the last is a player at first
};

// The handles of one world. Null is what does not exist just now.
typedef struct Castle {
    Prop props[STAGE_PROPS];
    wend_link links[CASTLE_LINKS];
    wend_area areas[CASTLE_AREAS];
    wend_filter filters[CASTLE_FILTERS];
    wend_route routes[CASTLE_ROUTES];
    wend_schedule schedules[CASTLE_SCHEDULES];
    wend_entity people[CASTLE_PEOPLE];
} Castle;

wend_world_def castle_def(uint32_t work_budget);
void add_castle(Scene* scene);

// Fills the empty world of a stage on that layout.
Castle castle_populate(Stage* stage);

// A door's place, and a person as it first was, by number.
Prop castle_door(uint32_t index);
wend_entity_def castle_person(const Scene* scene, const Castle* castle, uint32_t index);

// Those up to DEED_MOVE_CRATE change props. Those that say "or" make the thing if it is not there.
typedef enum DeedKind {
    DEED_SWING_DOOR,
    DEED_HANG_OR_REMOVE_DOOR,
    DEED_DROP_OR_REMOVE_CRATE,
    DEED_MOVE_CRATE,
    DEED_ADD_OR_REMOVE_LINK,
    DEED_ADD_OR_REMOVE_AREA,
    DEED_UPDATE_ROUTE,
    DEED_CATCH_UP,
    DEED_SKIP,
    DEED_INTEREST,
    DEED_SPAWN_OR_DESTROY,
    DEED_PUSH,
    DEED_CHASE,
    DEED_FLEE,
    DEED_FOLLOW,
    DEED_RETURN,
    DEED_GO_TO,
    DEED_WANDER,
    DEED_ROUTE,
    DEED_SCHEDULE,
    DEED_PAUSE,
    DEED_RESUME,
    DEED_REVERSE,
    DEED_TELEPORT,
    DEED_FLAGS,
    DEED_SPEED,
    DEED_PRIORITY,
    DEED_FILTER,
    DEED_KIND_COUNT
} DeedKind;

// The same deed does the same in any copy of a world, with one call that changes it.
typedef struct Deed {
    DeedKind kind;
    uint32_t person;
    uint64_t seed;
} Deed;

Deed deed_draw(uint64_t* seed);
const char* deed_name(DeedKind kind);

// A refusal that the headers allow, as for a stop under a crate, counts as done.
wend_status deed_do(const Scene* scene, Castle* castle, Deed deed);

// Does a deed in the stage's world, and tells the stage what it must know.
void deed_play(Stage* stage, Castle* castle, Deed deed);

// As assert_same_entities and assert_same_last_events, and with all that doors, links and behaviours add.
void assert_same_castles(const Scene* a, const Scene* b);

#endif
