// The level: static shapes, and geometric queries against them.
//
// Create a level, add shapes, then build it. A built level never changes, and any number of threads, navgrids and
// worlds may share it. Queries find nothing until it is built, and nothing for arguments that are not finite.
//
// A shape with `no_ground` set, such as a wall's top, a roof or furniture, gives a navgrid no ground. Paths keep the
// body's radius from it, however low it is. Collision and the queries here take no notice of the mark, so a player may
// step or land on the shape and walk about on it.
#ifndef WEND_LEVEL_H
#define WEND_LEVEL_H

#include "base.h"

typedef struct wend_level wend_level;

enum {
    WEND_MAX_SHAPES = 1 << 24,       ///< Triangles in one mesh, or in one file of meshes.
    WEND_MAX_LEVEL_SHAPES = 1 << 26, ///< Boxes, convex solids and triangles in one level, with its heightmaps.
    WEND_MAX_CONVEX_POINTS = 255,    ///< Points of one convex solid.
};

typedef struct wend_level_def {
    wend_allocator allocator;
    uint64_t reserved[4];
} wend_level_def;

/// A solid box. Zero is the default for every field but `size`.
typedef struct wend_box {
    wend_vec3 center;
    wend_vec3 size;     ///< The whole extent along the box's own axes. One of the three may be 0.
    wend_vec3 rotation; ///< Degrees about the world's X, then Y, then Z, by the right-hand rule.
    uint32_t id;        ///< Yours; hits and faults report it.
    bool no_ground;     ///< Paths go round it, and never onto it.
    uint32_t reserved[5];
} wend_box;

/// A solid: the convex hull of some points, which must not all lie in one plane.
typedef struct wend_convex {
    const wend_vec3* points;
    uint32_t point_count; ///< From 4 to WEND_MAX_CONVEX_POINTS.
    uint32_t id;          ///< Yours; hits and faults report it.
    bool no_ground;       ///< Paths go round it, and never onto it.
    uint64_t reserved[1];
} wend_convex;

/// Two-sided triangles, hollow inside. Winding does not matter, and triangles without area are dropped.
typedef struct wend_mesh {
    const float* vertices;     ///< x, y, z of the first vertex.
    uint32_t vertex_count;     ///< Vertices, not floats.
    uint32_t vertex_stride;    ///< Bytes from one vertex to the next; 0 means packed.
    const uint16_t* indices16; ///< Or give `indices32`. With neither, every three vertices are a triangle.
    const uint32_t* indices32;
    uint32_t index_count;   ///< Three for each triangle.
    uint32_t id;            ///< Yours; hits and faults on any of the triangles report it.
    const float* transform; ///< Optional: a 4 x 4 affine matrix, column by column, as in OpenGL and glTF.
    bool no_ground;         ///< Paths go round it, and never onto it.
    uint64_t reserved[1];
} wend_mesh;

/// Definition with malloc and free.
WEND_API wend_level_def wend_level_def_default(void);

/// Creates an empty level. `def` may be null.
WEND_API wend_status wend_level_create(const wend_level_def* def, wend_level** level, wend_error* error);

/// Frees a level, or does nothing for null. Destroy the navgrids and worlds that use it first.
WEND_API void wend_level_destroy(wend_level* level);

/// Adds a box to a level that is not yet built.
WEND_API wend_status wend_level_add_box(wend_level* level, const wend_box* box, wend_error* error);

/// Adds a convex solid to a level that is not yet built. The points are copied.
WEND_API wend_status wend_level_add_convex(wend_level* level, const wend_convex* convex, wend_error* error);

/// Adds triangles to a level that is not yet built. They are copied.
WEND_API wend_status wend_level_add_mesh(wend_level* level, const wend_mesh* mesh, wend_error* error);

/// Indexes the shapes for queries, and closes the level to further shapes.
WEND_API wend_status wend_level_build(wend_level* level, wend_error* error);

typedef struct wend_level_info {
    wend_bounds bounds;      ///< Of all shapes; all zero for an empty level.
    uint32_t solid_count;    ///< Boxes and convex solids.
    uint32_t triangle_count; ///< Triangles of meshes.
    uint64_t bytes;          ///< Memory held.
    uint64_t reserved[4];
} wend_level_info;

/// What a level holds.
WEND_API wend_level_info wend_level_get_info(const wend_level* level);

/// All points within `radius` of the segment from `a` to `b`. With `a` equal to `b` it is a sphere.
typedef struct wend_capsule {
    wend_vec3 a, b;
    float radius;
} wend_capsule;

/// Where a ray or a moving capsule first meets the level.
typedef struct wend_hit {
    wend_vec3 point;  ///< On the shape.
    wend_vec3 normal; ///< A unit vector, out of the shape.
    float fraction;   ///< The share of the distance that was travelled before the hit, from 0 to 1.
    uint32_t id;      ///< The shape's id.
    uint32_t reserved[4];
} wend_hit;

/// How a capsule overlaps one shape.
typedef struct wend_contact {
    wend_vec3 point;  ///< On the shape.
    wend_vec3 normal; ///< A unit vector: the shortest way out for the capsule.
    float depth;      ///< Metres that the capsule must move along the normal.
    uint32_t id;      ///< The shape's id.
    uint32_t reserved[4];
} wend_contact;

/// Finds the first surface between two points. A ray that starts inside a solid does not hit that solid. `hit` may be
/// null.
WEND_API bool wend_level_cast_ray(const wend_level* level, wend_vec3 from, wend_vec3 to, wend_hit* hit);

/// Moves a capsule by `translation` and finds what stops it. A shape that the capsule already overlaps stops it at
/// fraction 0, unless the capsule is moving out of that shape. `hit` may be null.
WEND_API bool wend_level_cast_capsule(const wend_level* level, wend_capsule capsule, wend_vec3 translation,
                                      wend_hit* hit);

/// Returns how many shapes a capsule overlaps, and writes the deepest `capacity` contacts, deepest first.
WEND_API uint32_t wend_level_overlap_capsule(const wend_level* level, wend_capsule capsule, wend_contact* contacts,
                                             uint32_t capacity);

/// Finds the highest surface no steeper than `slope` degrees on the vertical through `point`, from `above` metres over
/// it to `below` metres under it. `hit` may be null.
WEND_API bool wend_level_sample_ground(const wend_level* level, wend_vec3 point, float above, float below, float slope,
                                       wend_hit* hit);

#endif
