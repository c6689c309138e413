// Areas and filters: what kind of ground is where, and what each kind costs an NPC to cross.
//
// Routes, schedules, entities and searches each take a filter. Without a filter, all ground costs the same.
#ifndef WEND_AREA_H
#define WEND_AREA_H

#include "world.h"

/// A handle to an area of one world. Zero is null.
typedef struct wend_area {
    uint64_t id;
} wend_area;

enum {
    WEND_AREA_KINDS = 32,        ///< Kind 0 is the ground outside every area. The others mean what you like.
    WEND_MAX_AREAS = 1 << 14,    ///< In one world.
    WEND_MAX_AREA_POINTS = 4096, ///< Corners of one area's outline.
    WEND_MAX_FILTERS = 255,      ///< In one world.
    WEND_MAX_COST = 1000,        ///< The highest cost of a metre.
};

/// The ground within an outline and between two heights. An area includes every cell that it touches.
typedef struct wend_area_def {
    const wend_vec3* points; ///< The outline, convex or not. Y is ignored. The points are copied.
    uint32_t point_count;    ///< At least 3.
    uint32_t kind;           ///< From 1 to 31. Where areas overlap, the highest kind applies. Default 1.
    float min_y, max_y;      ///< The range of heights. By default it is unlimited.
    uint64_t reserved[6];
} wend_area_def;

/// Definition of an area of kind 1, without an outline.
WEND_API wend_area_def wend_area_def_default(void);

/// Adds an area. The tiles that it touches are rebaked, and routes that have a filter are planned anew. An NPC that is
/// then in an area that its filter bans walks out. `area` may be null.
WEND_API wend_status wend_area_create(wend_world* world, const wend_area_def* def, wend_area* area, wend_error* error);

/// Takes an area away. Its handle goes stale.
WEND_API wend_status wend_area_destroy(wend_world* world, wend_area area, wend_error* error);

/// Returns how many areas a world has, and writes the first `capacity`.
WEND_API uint32_t wend_world_list_areas(const wend_world* world, wend_area* out, uint32_t capacity);

typedef struct wend_filter_def {
    float costs[WEND_AREA_KINDS]; ///< The cost of a metre in each kind of area, from 1 to WEND_MAX_COST. Default 1.
    bool banned[WEND_AREA_KINDS]; ///< The feet never enter these kinds.
    bool wait_at_doors;           ///< The NPC waits at any shut door even where it could go round. Default false.
    uint64_t reserved[6];
} wend_filter_def;

/// Definition of a filter that changes nothing.
WEND_API wend_filter_def wend_filter_def_default(void);

/// Adds a filter, which lasts as long as the world.
WEND_API wend_status wend_filter_create(wend_world* world, const wend_filter_def* def, wend_filter* filter,
                                        wend_error* error);

#endif
