// The roster: the names of a scene's things, each with its handle. The scene keeps it in its world's user bytes, so
// that a snapshot can be matched with a later version of the scene, whose things may be more or in another order.
#ifndef WEND_IO_ROSTER_H
#define WEND_IO_ROSTER_H

#include "support/arena.h"
#include "wend/scene.h"

// Stored: append only.
typedef enum Listed {
    LISTED_NPC = 0,
    LISTED_WALK = 1,
    LISTED_TIMETABLE = 2,
    LISTED_AREA = 3,
    LISTED_FILTER = 4,
    LISTED_GAIT = 5,
    LISTED_ANIMATION = 6,
    LISTED_SEATS = 7,
    LISTED_DOOR = 8,
    LISTED_PLATFORM = 9,
    LISTED_OBSTACLE = 10,
    LISTED_LINK = 11,
    LISTED_KINDS
} Listed;

// What a saved world had of a scene's things.
typedef struct Roster {
    Arena arena;
    bool exists; // False for a snapshot of release 1.0, which has none. The rest is then zero.
    // For each of the scene's things, its handle in that world, or 0 if that lacked it. An area, a door, a platform or
    // an obstacle has its index plus one instead.
    uint64_t* handles[LISTED_KINDS];
    uint32_t area_count; // In that world.
    Buffer dropped;      // Of wend_entity: its NPCs that the scene no longer has.
} Roster;

// How many things of a kind a scene has. Its world must be built.
uint32_t wend__io_listed_count(const wend_scene* scene, Listed kind);

// The name of one of them. That of an NPC is its group's, and that of a walk or a timetable its route's or schedule's.
const char* wend__io_listed_name(const wend_scene* scene, Listed kind, uint32_t index);

// Puts a scene's roster into its own world.
wend_status wend__io_write_roster(const wend_scene* scene, wend_error* error);

// Matches the roster of any world with a scene. False if memory has run out. Release the arena either way.
bool wend__io_read_roster(const wend_scene* scene, const wend_world* world, Roster* roster);

#endif
