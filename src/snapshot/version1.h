// The limits of version 1 of the snapshot format, which docs/snapshot-format.md describes. They never change, whatever
// becomes of the structs in memory.
#ifndef WEND_SNAPSHOT_VERSION1_H
#define WEND_SNAPSHOT_VERSION1_H

#include "world/state.h"

// The highest value of each stored enum, or all of its bits.
enum {
    V1_LAST_LEG_KIND = 7,
    V1_LEG_FLAGS = 7,
    V1_LAST_TRACK_KIND = 6,
    V1_LAST_ROUTE_MODE = 2,
    V1_LAST_LINK_KIND = 3,
    V1_LAST_FOOTING = 2,
    V1_LAST_MODE = 10,
    V1_LAST_PURSUIT_KIND = 2,
    V1_LAST_TRAIL_END = 3,
    V1_ENTITY_FLAGS = 0xF,
    V1_EVENTS = 0x3FFF,
};

// Counts.
enum {
    V1_AGENT_GROUPS = 3,
    V1_TRAIL_CORNERS = 16,
    V1_CRUMBS = 24,
    V1_ZONE_DOORS = 4,
    V1_AREA_KINDS = 32,
};

_Static_assert((int)AGENT_GROUPS >= V1_AGENT_GROUPS, "a stored group must have its array");
_Static_assert((int)TRAIL_CORNERS >= V1_TRAIL_CORNERS, "a stored trail must fit in memory");
_Static_assert((int)CRUMBS >= V1_CRUMBS, "a follower's stored crumbs must fit in memory");
_Static_assert((int)ZONE_DOORS >= V1_ZONE_DOORS, "a zone's stored doors must fit in memory");
_Static_assert((int)WEND_AREA_KINDS >= V1_AREA_KINDS, "a filter's stored costs must fit in memory");

// The fewest bytes that each record takes. They bound what a forged count can make the reader allocate.
enum {
    V1_INDEX_BYTES = 4,
    V1_POINT_BYTES = 12,
    V1_LEG_BYTES = 55,
    V1_STOP_BYTES = 65,
    V1_BODY_BYTES = 20,
    V1_ANIMATION_BYTES = 9,
    V1_FRAME_BYTES = 12,
    V1_ENTITY_BYTES = 26,
    V1_ROUTINE_BYTES = 56,
    V1_PROGRESS_BYTES = 32,
    V1_AGENT_BYTES = 163,
    V1_PURSUIT_BYTES = 141,
    V1_EVENT_BYTES = 62,
    V1_FILTER_BYTES = 133,
    V1_ZONE_BYTES = 2,
    V1_TILE_PLACE_BYTES = 8,
};

#endif
