// One frame: the passes in their order, and the debug drawing that each keeps.
#ifndef WEND_VIEW_PICTURE_H
#define WEND_VIEW_PICTURE_H

#include "view/render/canvas.h"
#include "view/render/crowd_pass.h"
#include "view/render/debug_mesh.h"
#include "view/render/light.h"
#include "view/render/overlay.h"
#include "view/viewer.h"

typedef enum SketchIndex {
    // Drawn when they are first shown, and kept until what they show changes.
    SKETCH_AREAS,
    SKETCH_NAVGRID,
    SKETCH_EDGES,
    SKETCH_ROUTES,
    SKETCH_LINKS,
    SKETCH_OPEN_DOORS,
    SKETCH_FAULTS,
    // The clicked path or the selected NPC's route, kept until it changes.
    SKETCH_MARKS,
    // Drawn in every frame.
    SKETCH_BODIES,
    SKETCH_SELECTED,
    SKETCH_COUNT
} SketchIndex;

typedef struct Picture {
    Canvas canvas;
    Light light;
    Scenery scenery;
    People people;
    Easel easel;
    Sketch sketches[SKETCH_COUNT];
    Overlay overlay;
    uint32_t load_count, restore_count, mark_count; // The viewer's, and its world's, as of the last frame.
    uint64_t routes, changes;
    wend_route marked_route; // The selected NPC's, which its schedule changes.
} Picture;

// Both need a current OpenGL context. They report a failure, and return false.
bool picture_create(Picture* picture);
bool picture_draw(Picture* picture, Viewer* viewer);

void picture_release(Picture* picture);

#endif
