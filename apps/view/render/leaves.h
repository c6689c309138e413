// The leaves of the doors that NPCs open. A scene gives no hinge, so a leaf turns about one of its two far ends.
#ifndef WEND_VIEW_LEAVES_H
#define WEND_VIEW_LEAVES_H

#include "view/sim/sim.h"
#include "view/support/list.h"
#include "wend/debug.h"

typedef struct Leaf {
    uint32_t door; // Index among the scene's doors.
    wend_vec3 hinge;
    LIST(wend_debug_triangle) triangles; // As the door is while it is shut.
    double swing;                        // As it was last drawn. Negative for a door that is open or gone.
} Leaf;

typedef LIST(Leaf) Leaves;

// Replaces the leaves with those of a scene. Without a scene, it frees them.
void leaves_load(Leaves* leaves, const wend_scene* scene);

// Reads how far each door has swung. Returns whether any has moved.
bool leaves_update(Leaves* leaves, const Sim* sim);

// Whether a shape of the scene is part of a leaf.
bool leaves_have_shape(const wend_scene* scene, uint32_t id);

void leaves_draw(const Leaves* leaves, const wend_debug_draw* draw);

#endif
