// The overlay: the doors, obstacles, areas, links and filters that a world adds to its level. All of the world's
// navgrids share it.
#ifndef WEND_NAV_OVERLAY_H
#define WEND_NAV_OVERLAY_H

#include "collide/cast.h"
#include "level/props.h"
#include "nav/platform.h"
#include "wend/area.h"
#include "wend/link.h"
#include "wend/sector.h"

typedef struct Area {
    ARRAY(wend_vec3) points;
    wend_bounds bounds; // with its heights
    uint8_t kind;
} Area;

// Sets an area's horizontal bounds from its points, and keeps its heights.
static inline void area_find_bounds(Area* area) {
    wend_bounds bounds = bounds_none();
    for (uint32_t i = 0; i < area->points.count; i++) {
        bounds = bounds_join(bounds, (wend_bounds){area->points.items[i], area->points.items[i]});
    }
    bounds.min.y = area->bounds.min.y;
    bounds.max.y = area->bounds.max.y;
    area->bounds = bounds;
}

typedef struct Filter {
    float costs[WEND_AREA_KINDS]; // of a metre in each kind of area
    uint32_t banned;              // one bit for each kind of area
    bool waits;                   // NPCs with this filter wait at any shut door
} Filter;

// Each array is indexed by its pool's slots, and is all zero where a slot is free. A slot in use holds its own number.
typedef struct Overlay {
    Props props;
    Pool area_pool;
    ARRAY(Area) areas;
    Pool link_pool;
    ARRAY(wend_link_def) links; // with their costs and durations worked out
    ARRAY(Filter) filters;      // a handle is an index plus one
    Pool platform_pool;
    ARRAY(Platform) platforms;
    ARRAY(wend_sector*) sectors; // by the slots of the props' `sector_levels`
    wend_bounds extent;          // that the navgrids cover besides the level, if `is_extended`
    bool is_extended;
    bool is_edited; // shapes of the level have been removed, now or earlier
    bool is_loaded; // from a snapshot, or has held a loaded sector, so its shapes and tiles need not agree
} Overlay;

enum {
    ZONE_DOORS = 4 // a cell that more doors touch is not walkable
};

// What sets some ground apart: the doors that bar it while they are shut, and its kind of area. A region lies in one
// zone.
typedef struct Zone {
    uint16_t doors[ZONE_DOORS]; // prop slots
    uint8_t door_count;
    uint8_t area;
} Zone;

typedef ARRAY(Zone) Zones;

static inline bool zones_equal(const Zone* a, const Zone* b) {
    return a->area == b->area && a->door_count == b->door_count && memcmp(a->doors, b->doors, sizeof a->doors) == 0;
}

// False if the zone has no room for another door.
static inline bool zone_add_door(Zone* zone, uint32_t door) {
    WEND_ASSERT(door <= UINT16_MAX);
    if (zone->door_count > 0 && zone->doors[zone->door_count - 1] == door) {
        return true;
    }
    if (zone->door_count == ZONE_DOORS) {
        return false;
    }
    zone->doors[zone->door_count++] = (uint16_t)door;
    return true;
}

// Frees an overlay that came from the allocator, or does nothing for null.
void wend__overlay_destroy(Overlay* overlay, const wend_allocator* allocator);

void wend__overlay_copy(Copier* copier, Overlay* to, const Overlay* from);

// Whether anything has ever been added to the overlay.
static inline bool overlay_is_used(const Overlay* overlay) {
    return overlay->props.items.count + overlay->areas.count + overlay->links.count > 0 || overlay->is_extended ||
           overlay->is_edited || level_is_streamed(&overlay->props.bare);
}

static inline const Platform* overlay_platform(const Overlay* overlay, wend_platform platform) {
    WEND_ASSERT(pool_find(&overlay->platform_pool, platform.id) != NO_INDEX);
    return &overlay->platforms.items[(uint32_t)platform.id];
}

// The ride of a link, without its landings.
static inline Ride overlay_ride(const Overlay* overlay, const wend_link_def* link) {
    const Platform* platform = overlay_platform(overlay, link->platform);
    return (Ride){.platform = platform,
                  .deck = overlay->props.items.items[platform->deck].placed,
                  .stops = {link->from_stop, link->to_stop}};
}

// Whether any door or area comes into a box.
bool wend__overlay_has_zones(const Overlay* overlay, wend_bounds box);

#endif
