// How a level stores its shapes, and a view that makes triangles and solids look alike.
#ifndef WEND_LEVEL_SHAPE_H
#define WEND_LEVEL_SHAPE_H

#include "base/copier.h"
#include "base/sort.h"
#include "base/vec.h"
#include "level/bvh.h"
#include "level/sectors.h"
#include "wend/level.h"

typedef struct Triangle {
    wend_vec3 corners[3];
    uint32_t id;
} Triangle;

// A flat, convex side of a solid. Points inside have dot(normal, point - origin) <= offset.
typedef struct Face {
    Vec normal; // unit, outward
    double offset;
    uint32_t first_corner; // in the level's `corners`, which run anticlockwise seen from outside
    uint32_t corner_count;
} Face;

// A box or a convex hull. Its points are relative to its origin, so that it is as exact far out as near.
typedef struct Solid {
    wend_vec3 origin;
    uint32_t id;
    uint32_t first_point, point_count;
    uint32_t first_face, face_count;
} Solid;

// An index into a level's triangles or, with SHAPE_SOLID set, into its solids. With SHAPE_PROP set, the shape belongs
// to a door or an obstacle (see props.h), whose slot is in the bits above the index. Or else, with SHAPE_SECTOR set, it
// belongs to a sector in the same way.
typedef uint32_t ShapeRef;
#define SHAPE_SOLID 0x80000000U
#define SHAPE_PROP 0x40000000U
#define SHAPE_SECTOR 0x20000000U

// The lowest bit of a slot in a ShapeRef.
enum {
    PROP_SHIFT = 16,
    SECTOR_SHIFT = 17
};

// The indices, in rising order, at which a run of marked shapes starts and then ends. Empty if none is marked.
typedef ARRAY(uint32_t) Marks;

struct wend_level {
    References references; // copies of a world share the levels of its props
    wend_allocator allocator;
    ARRAY(Triangle) triangles;
    ARRAY(Solid) solids;
    ARRAY(wend_vec3) points;
    ARRAY(Face) faces;
    ARRAY(uint8_t) corners; // indices into a solid's points
    Marks no_ground_triangles, no_ground_solids;
    Bvh bvh;              // of ShapeRef
    ARRAY(Keyed) id_runs; // the id and the first ShapeRef of each run of shapes with one id, by id. A prop has none
    const struct wend_directory* directory; // of the `sectors`
    SectorGrid sectors;                     // a level that has any is streamed, and has no shapes of its own
    wend_bounds bounds;
    uint64_t fingerprint; // of the shapes, once it is built
    bool built;
    const Props* props; // null, except in a world's view of a level, which borrows all of the above
};

const SharedType* wend__level_type(void);

static inline bool level_is_streamed(const wend_level* level) {
    return level->sectors.side != 0;
}

static inline uint32_t level_shape_count(const wend_level* level) {
    return level->triangles.count + level->solids.count;
}

// The shapes that a query looks at: all of a level's, or a few that were picked from it.
typedef struct Shapes {
    const wend_level* level;
    const Bvh* bvh;
} Shapes;

static inline Shapes level_shapes(const wend_level* level) {
    return (Shapes){level, &level->bvh};
}

// Any shape, as the hull of some points. A triangle has no faces.
typedef struct Shape {
    Vec origin;
    const wend_vec3* points; // relative to the origin
    const Face* faces;
    const uint8_t* corners; // what the faces' `first_corner` indexes
    uint32_t point_count, face_count;
    uint32_t id;
} Shape;

// The shape must not be a prop's or a sector's.
static inline Shape level_own_shape(const wend_level* level, ShapeRef ref) {
    WEND_ASSERT((ref & (SHAPE_PROP | SHAPE_SECTOR)) == 0);
    if ((ref & SHAPE_SOLID) == 0) {
        WEND_ASSERT(ref < level->triangles.count);
        const Triangle* triangle = &level->triangles.items[ref];
        return (Shape){.points = triangle->corners, .point_count = 3, .id = triangle->id};
    }
    WEND_ASSERT((ref & ~SHAPE_SOLID) < level->solids.count);
    const Solid* solid = &level->solids.items[ref & ~SHAPE_SOLID];
    return (Shape){.origin = vec_from(solid->origin),
                   .points = level->points.items + solid->first_point,
                   .faces = level->faces.items + solid->first_face,
                   .corners = level->corners.items,
                   .point_count = solid->point_count,
                   .face_count = solid->face_count,
                   .id = solid->id};
}

// The level of the prop or the sector that a shape belongs to. `*ref` becomes the shape's reference there.
const wend_level* wend__props_owner(const Props* props, ShapeRef* ref);
Shape wend__props_shape(const Props* props, ShapeRef ref);

static inline Shape level_shape(const wend_level* level, ShapeRef ref) {
    return (ref & (SHAPE_PROP | SHAPE_SECTOR)) == 0 ? level_own_shape(level, ref)
                                                    : wend__props_shape(level->props, ref);
}

static inline Vec shape_point(const Shape* shape, uint32_t index) {
    WEND_ASSERT(index < shape->point_count);
    return vec_add(shape->origin, vec_from(shape->points[index]));
}

static inline Vec shape_corner(const Shape* shape, const Face* face, uint32_t index) {
    WEND_ASSERT(index < face->corner_count);
    return shape_point(shape, shape->corners[face->first_corner + index]);
}

// False for the edges of a box that has no thickness. They bound it, but are no surface to stand on. Such a face is
// a rectangle with a side of no length, so its corners fall together in pairs.
static inline bool shape_face_has_area(const Shape* shape, const Face* face) {
    if (face->corner_count < 3) {
        return false;
    }
    const uint8_t* corners = shape->corners + face->first_corner;
    const wend_vec3 middle = shape->points[corners[1]];
    for (uint32_t i = 0; i <= 2; i += 2) {
        const wend_vec3 end = shape->points[corners[i]];
        if (fabsf(end.x - middle.x) + fabsf(end.y - middle.y) + fabsf(end.z - middle.z) < 1e-9F) {
            return false;
        }
    }
    return true;
}

// Marks the shapes from `first` up to `end`, which follow all that are marked. Room for two items must have been made.
void wend__marks_add(Marks* marks, uint32_t first, uint32_t end);

// Whether a shape, which may be a prop's, is marked as no ground.
bool wend__shape_is_no_ground(const wend_level* level, ShapeRef ref);

wend_bounds wend__shape_bounds(const Shape* shape);

// Takes a shape that has just been added, and counted, into the level's bounds.
void wend__level_grow_bounds(wend_level* level, ShapeRef ref);

// These are false if memory ran out.

// Builds a level that needs neither a fingerprint nor a search by id.
bool wend__level_build_tree(wend_level* level);
bool wend__level_index_ids(wend_level* level);
// Adds a copy of one of another level's own shapes.
bool wend__level_copy_shape(wend_level* level, const wend_level* source, ShapeRef ref);
// Adds copies of all of another level's own shapes that have an id.
bool wend__level_copy_id(wend_level* level, const wend_level* source, uint32_t id);

// The bounds of a level's own shapes that have an id, which are empty if there are none.
wend_bounds wend__level_id_bounds(const wend_level* level, uint32_t id);

// Finds the shapes that had an id and some bounds in an earlier version of a level: those with just these bounds, or
// else those with that id, if they have moved only a little. False if there are none.
bool wend__level_find_id_again(const wend_level* level, wend_bounds bounds, uint32_t* id);

#endif
