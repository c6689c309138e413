// One frame: the passes in their order, and the debug drawing that each keeps.
#ifndef WEND_VIEW_RENDERER_H
#define WEND_VIEW_RENDERER_H

#include "view/render/canvas.h"
#include "view/render/crowd_pass.h"
#include "view/render/debug_mesh.h"
#include "view/render/light.h"
#include "view/render/overlay.h"
#include "view/viewer.h"

typedef enum DebugMeshIndex {
    // Drawn when they are first shown, and kept until what they show changes.
    MESH_AREAS,
    MESH_NAVGRID,
    MESH_EDGES,
    MESH_ROUTES,
    MESH_LINKS,
    MESH_OPEN_DOORS,
    MESH_FAULTS,
    // The clicked path or the selected NPC's route, kept until it changes.
    MESH_MARKS,
    // Drawn in every frame.
    MESH_BODIES,
    MESH_SELECTED,
    MESH_COUNT
} DebugMeshIndex;

typedef struct Renderer {
    Canvas canvas;
    Light light;
    LevelPass level_pass;
    CrowdPass crowd_pass;
    DebugRenderer debug_renderer;
    DebugMesh meshes[MESH_COUNT];
    Overlay overlay;
    uint32_t load_count, restore_count, mark_count; // The viewer's, and its world's, as of the last frame.
    uint64_t routes, changes;
    wend_route marked_route; // The selected NPC's, which its schedule changes.
} Renderer;

// Both need a current OpenGL context. They report a failure, and return false.
bool renderer_create(Renderer* renderer);
bool renderer_draw(Renderer* renderer, Viewer* viewer);

void renderer_release(Renderer* renderer);

#endif
