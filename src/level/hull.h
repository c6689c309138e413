// The faces of a convex hull.
#ifndef WEND_LEVEL_HULL_H
#define WEND_LEVEL_HULL_H

#include "level/shape.h"

// Appends the faces and corners of the hull of some points to the level, or on failure nothing.
wend_status wend__hull_add_faces(wend_level* level, const wend_vec3* points, uint32_t count, wend_error* error);

#endif
