// The objects of a level file: its nodes or entities, with what the designer has marked them as.
#ifndef WEND_IO_OBJECTS_H
#define WEND_IO_OBJECTS_H

#include "support/arena.h"
#include "wend/level_file.h"

// What starts the name of a property that is meant for wend.
#define PROPERTY_PREFIX "wend_"

// The top three rows of an affine matrix. Doubles keep a far child of a far parent exact.
typedef struct Transform {
    double rows[3][4];
} Transform;

static inline Transform transform_identity(void) {
    return (Transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

// A transform from a translation, a rotation as a quaternion, and a scale.
Transform wend__io_transform_compose(const float translation[3], const float rotation[4], const float scale[3]);

static inline Transform transform_combine(const Transform* parent, const Transform* local) {
    Transform result;
    for (int i = 0; i < 3; i++) {
        const double* row = parent->rows[i];
        for (int j = 0; j < 4; j++) {
            result.rows[i][j] = row[0] * local->rows[0][j] + row[1] * local->rows[1][j] + row[2] * local->rows[2][j];
        }
        result.rows[i][3] += row[3];
    }
    return result;
}

static inline void transform_point(const Transform* transform, const double local[3], double point[3]) {
    for (int i = 0; i < 3; i++) {
        const double* row = transform->rows[i];
        point[i] = row[0] * local[0] + row[1] * local[1] + row[2] * local[2] + row[3];
    }
}

typedef struct Property {
    const char* key; // Without the prefix.
    const char* value;
} Property;

// What an object is marked as. Where it has the properties of several roles the first counts, and the others are keys.
typedef enum Role {
    ROLE_NONE,
    ROLE_SCENE,
    ROLE_DOOR,
    ROLE_OBSTACLE,
    ROLE_PLATFORM,
    ROLE_LINK,
    ROLE_NPC,
    ROLE_SEAT,
    ROLE_STOP,
    ROLE_ROUTE,
    ROLE_AREA,
    ROLE_COUNT
} Role;

// One convex piece of an area.
typedef struct Footprint {
    const wend_vec3* points;
    uint32_t count;
    float min_y, max_y;
} Footprint;

typedef struct LevelObject {
    const char* name;
    uint32_t parent; // It comes before its children. WEND_NO_INDEX at the top.
    wend_source source;
    Buffer properties; // Of Property.
    Transform to_file;
    bool has_mesh, has_children;
    bool is_excluded;   // The file is read as if it were not there.
    bool is_ignored;    // Its shapes are not part of the level.
    bool is_drawn_only; // As is_ignored, but not for its children.
    bool is_optional;   // A liquid's area, which a scene has only on request.
    bool is_map_door;

    // These are set when it is settled.
    Role role;
    uint32_t owner; // The door, obstacle, platform or area that its shapes make: itself, an ancestor or WEND_NO_INDEX.
    bool no_ground;
    bool is_placed; // It lies where a level can, at `position`.
    wend_vec3 position, facing;

    Buffer edges;      // Of wend_vec3, two for each edge that belongs to no face.
    Buffer footprints; // Of Footprint, for an area.
} LevelObject;

// The keys of the roles' properties, by role. The list ends with null.
extern const char* const wend__io_role_keys[];

// The value of an object's property, or null.
const char* wend__io_property(const LevelObject* object, const char* key);

// The name that an object's role gives, as `wend_door: gate` does. Null if it only says yes.
const char* wend__io_role_name(const LevelObject* object);

// An object, or null past the last.
LevelObject* wend__io_object(const wend_level_file* file, uint32_t index);

// The object that a shape is of. Null for a picture's.
const LevelObject* wend__io_shape_object(const wend_level_file* file, uint32_t shape);

#endif
