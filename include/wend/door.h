// Doors: shapes that open and shut at once and without a rebake, for paths and for collision.
//
// An open door has no shape. A shut door is a wall, and paths never use it as ground. Routes are planned as if every
// door were open. An NPC whose path a shut door bars goes round and reports WEND_EVENT_REROUTED, or else walks up to
// the door, waits, and reports WEND_EVENT_BLOCKED.
//
// A shut door may open for some NPCs. Such an NPC halts before it for `open_time`, walks through, and the door shuts
// behind the last one. To every other NPC it is a wall all the while, but a player may slip through.
#ifndef WEND_DOOR_H
#define WEND_DOOR_H

#include "obstacle.h"

/// A handle to a door of one world. Zero is null.
typedef struct wend_door {
    uint64_t id;
} wend_door;

typedef struct wend_door_def {
    const char* name;   ///< Optional. It is copied.
    wend_shapes shapes; ///< The door's shapes, placed as they are while it is shut.
    bool open;          ///< Default true.
    bool wait;          ///< NPCs wait for it even where they could go round. Default false. See also wend_filter_def.
    const wend_filter* opens_for; ///< The filters of the NPCs that open the door while it is shut. They are copied.
    uint32_t opens_for_count;     ///< A null filter among them stands for the NPCs that have none.
    bool opens_for_all;           ///< Every NPC opens the door, with any filter or none.
    /// Seconds, up to 60, that an NPC takes to open the door. A search counts them as a walk at 1.4 m/s. Default 0.5.
    float open_time;
    uint64_t reserved[3];
} wend_door_def;

/// Definition of an open door without shapes.
WEND_API wend_door_def wend_door_def_default(void);

/// Adds a door to a world that has a level. The tiles that it touches are rebaked once, as for an obstacle.
WEND_API wend_status wend_door_create(wend_world* world, const wend_door_def* def, wend_door* door, wend_error* error);

/// Takes a door away. Its handle goes stale.
WEND_API wend_status wend_door_destroy(wend_world* world, wend_door door, wend_error* error);

/// Opens or shuts a door. A door shuts even on an entity in the doorway, which is moved aside at once, as by an
/// obstacle.
WEND_API wend_status wend_door_set_open(wend_world* world, wend_door door, bool open, wend_error* error);

typedef struct wend_door_info {
    const char* name; ///< Never null. Valid until the door is destroyed, or the world restored.
    wend_bounds bounds;
    bool open; ///< It was opened with wend_door_set_open, or created so.
    bool wait;
    /// How far open to draw it, from 0 to 1. It takes `open_time` to swing for an NPC, and to swing back.
    double swing;
    bool held; ///< An NPC holds the door open, so nothing collides with it.
    uint64_t reserved[2];
} wend_door_info;

/// Describes a door.
WEND_API wend_status wend_door_get_info(const wend_world* world, wend_door door, wend_door_info* info,
                                        wend_error* error);

/// The first door with this name, or null.
WEND_API wend_door wend_world_find_door(const wend_world* world, const char* name);

/// Returns how many doors a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_doors(const wend_world* world, wend_door* out, uint32_t capacity);

#endif
