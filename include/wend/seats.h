// Seats: places that one NPC holds at a time, and a queue for the others. A stop or a slot's place names them.
//
// An NPC that comes within 6 m of its stop takes the nearest free seat. It walks there, reports WEND_EVENT_ARRIVED,
// sits down, and stays for the stop's wait or until its slot ends. If no seat is free it reports WEND_EVENT_QUEUED,
// takes the next place in the queue, and moves up in order. NPCs for whom the queue has no place stand apart near its
// end.
//
// An NPC that sits gets up if its ground goes. An obstacle that comes onto the seat displaces it only once it is up.
//
// A skip takes no account of the time spent queueing. An NPC that is at the stop when the skip ends is put straight
// into a seat or into the queue. A skip of 0 s does that for NPCs that have just been created. A seat that is held
// throughout stays held.
#ifndef WEND_SEATS_H
#define WEND_SEATS_H

#include "sprite.h"

/// A handle to a group of seats of one world, which lasts as long as the world. Zero is null.
typedef struct wend_seats {
    uint64_t id;
} wend_seats;

enum {
    WEND_MAX_SEATS = 4096, ///< Places in one group of seats, and places in its queue.
};

/// Zero is the default for every field.
typedef struct wend_seat {
    /// Where the feet are. It may be off the navgrid, as on a bench, but within 1.5 m of it. The NPC then glides from
    /// the nearest ground onto the seat, and back. That move is not proven clear.
    wend_vec3 position;
    wend_vec3 facing;         ///< Optional: the way to look. Y is ignored.
    wend_animation animation; ///< Optional: plays in place of the stop's.
    uint64_t reserved[2];
} wend_seat;

typedef struct wend_seats_def {
    const char* name;        ///< Optional, for messages.
    const wend_seat* places; ///< They are copied.
    const wend_vec3* queue;  ///< Optional: where the others wait, the front first. They are copied.
    uint32_t place_count;    ///< At least 1.
    uint32_t queue_count;
    /// Seconds after which an NPC that has no seat reports WEND_EVENT_PASSED_ON, and goes on to its next stop. If there
    /// is no next stop, it stands apart. 0, the default, means never.
    float patience;
    uint64_t reserved[4];
} wend_seats_def;

/// Definition of a group without places.
WEND_API wend_seats_def wend_seats_def_default(void);

/// Adds a group of seats to a world that has a navgrid. A world holds up to 65,535. A place that is too far from the
/// ground of the world's first navgrid gives WEND_ERROR_NO_PATH.
WEND_API wend_status wend_seats_create(wend_world* world, const wend_seats_def* def, wend_seats* seats,
                                       wend_error* error);

#endif
