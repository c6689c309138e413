// Debug drawing: lines, spheres and triangles for any renderer, in batches.
//
// Levels, navgrids and routes seldom change, so draw them once into a buffer of your own and keep it. Only entities
// need drawing every frame. Each call costs in proportion to what is in the culling box, and allocates nothing.
#ifndef WEND_DEBUG_H
#define WEND_DEBUG_H

#include "audit.h"
#include "entity.h"
#include "path.h"

/// sRGB with straight alpha, laid out like raylib's Color.
typedef struct wend_color {
    uint8_t r, g, b, a;
} wend_color;

typedef struct wend_debug_line {
    wend_vec3 a, b;
    wend_color color;
} wend_debug_line;

typedef struct wend_debug_sphere {
    wend_vec3 center;
    float radius; ///< Metres.
    wend_color color;
} wend_debug_sphere;

typedef struct wend_debug_triangle {
    wend_vec3 a, b, c; ///< Anticlockwise seen from outside or, on a navgrid, from above. A mesh keeps its winding.
    wend_color color;
    uint32_t id; ///< The shape's id, the connected part's number on a navgrid, or an area's kind.
} wend_debug_triangle;

/// What to draw.
typedef enum wend_debug_layer {
    WEND_DEBUG_SHAPE_EDGES = 1 << 0,   ///< Level: grey lines.
    WEND_DEBUG_SHAPE_FACES = 1 << 1,   ///< Level: grey triangles.
    WEND_DEBUG_NAVGRID_EDGES = 1 << 2, ///< Navgrid: lines where it ends, coloured by connected part.
    WEND_DEBUG_NAVGRID_FACES = 1 << 3, ///< Navgrid: see-through triangles, coloured by connected part.
    WEND_DEBUG_WAYPOINTS = 1 << 4,     ///< Routes and paths: small yellow spheres, and larger orange ones at stops.
    WEND_DEBUG_LEGS = 1 << 5,          ///< Routes and paths: blue lines, or magenta where unproven or barred.
    WEND_DEBUG_BODIES = 1 << 6,        ///< Entities: green wireframe capsules.
    WEND_DEBUG_FACING = 1 << 7,        ///< Entities: white arrows.
    WEND_DEBUG_FAULTS = 1 << 8,        ///< Audit faults: the body in red, on a red sphere.
    WEND_DEBUG_DOORS = 1 << 9,         ///< Changes: a shut door's brown triangles, and an open one's green lines.
    WEND_DEBUG_OBSTACLES = 1 << 10,    ///< Changes: tan triangles.
    WEND_DEBUG_LINKS = 1 << 11,        ///< Changes: cyan lines with an arrow, or red where no body can use the link.
    WEND_DEBUG_AREAS = 1 << 12,        ///< Changes: see-through triangles on the first navgrid, coloured by kind.
} wend_debug_layer;

/// Any wend_debug_layer values, joined with |.
typedef uint32_t wend_debug_layers;

/// Your renderer. Each hook is called with some hundreds of items at a time, which are valid only during the call.
/// Leave a hook null to skip that kind of item.
typedef struct wend_debug_draw {
    void (*lines)(const wend_debug_line* lines, uint32_t count, void* context);
    void (*spheres)(const wend_debug_sphere* spheres, uint32_t count, void* context);
    void (*triangles)(const wend_debug_triangle* triangles, uint32_t count, void* context);
    void* context;
    wend_bounds cull;         ///< What lies wholly outside this box is left out. Default everywhere.
    wend_debug_layers layers; ///< Default all but WEND_DEBUG_SHAPE_FACES.
    float lift;               ///< Metres by which navgrids and legs are raised off the ground. Default 0.05.
    uint64_t reserved[8];
} wend_debug_draw;

/// A renderer with no hooks yet.
WEND_API wend_debug_draw wend_debug_draw_default(void);

/// Draws a built level's shapes.
WEND_API void wend_debug_draw_level(const wend_debug_draw* draw, const wend_level* level);

/// Draws a navgrid's walkable ground.
WEND_API void wend_debug_draw_navgrid(const wend_debug_draw* draw, const wend_navgrid* navgrid);

/// Draws a search's answer.
WEND_API void wend_debug_draw_path(const wend_debug_draw* draw, const wend_path* path);

/// Draws one route. A stale handle draws nothing.
WEND_API void wend_debug_draw_route(const wend_debug_draw* draw, const wend_world* world, wend_route route);

/// Draws every route, and the places of schedules. The drawing stays correct until `routes_version` changes (see
/// wend_world_info).
WEND_API void wend_debug_draw_routes(const wend_debug_draw* draw, const wend_world* world);

/// Draws the doors, obstacles, links and areas. The drawing stays correct until `changes_version` changes (see
/// wend_world_info).
WEND_API void wend_debug_draw_changes(const wend_debug_draw* draw, const wend_world* world);

/// Draws one entity, and the way that it takes to its route if it is not on it yet.
WEND_API void wend_debug_draw_entity(const wend_debug_draw* draw, const wend_world* world, wend_entity entity);

/// Draws every entity's body and facing. An entity outside the culling box costs no more than reading its position.
WEND_API void wend_debug_draw_entities(const wend_debug_draw* draw, const wend_world* world);

/// Draws what the audit found for a body.
WEND_API void wend_debug_draw_faults(const wend_debug_draw* draw, const wend_body* body, const wend_fault* faults,
                                     uint32_t count);

#endif
