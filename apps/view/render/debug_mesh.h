// The library's debug drawing, kept on the GPU until it changes.
#ifndef WEND_VIEW_DEBUG_MESH_H
#define WEND_VIEW_DEBUG_MESH_H

#include "view/render/gl.h"
#include "view/support/list.h"
#include "wend/debug.h"

typedef struct DebugMesh {
    Buffer lines, spheres, triangles;
    bool drawn; // Clear it to have the mesh built again.
} DebugMesh;

typedef struct DebugVertex {
    wend_vec3 position;
    wend_color color;
} DebugVertex;

// The shaders and the scratch lists that all debug meshes share.
typedef struct DebugRenderer {
    GLuint line_program, sphere_program, triangle_program;
    LIST(wend_debug_line) lines;
    LIST(wend_debug_sphere) spheres;
    LIST(DebugVertex) corners;
} DebugRenderer;

typedef struct DebugStyle {
    float line_width; // Pixels.
    float opacity;
    float hidden_opacity; // Behind the level.
    float least_radius;   // Of a sphere, in pixels.
} DebugStyle;

bool debug_renderer_create(DebugRenderer* debug_renderer);
void debug_renderer_release(DebugRenderer* debug_renderer);

// Callbacks for the library's debug drawing. They collect shapes until debug_renderer_finish moves them into a mesh.
wend_debug_draw debug_renderer_begin(DebugRenderer* debug_renderer, wend_debug_layers layers, const wend_body* body);
void debug_renderer_finish(DebugRenderer* debug_renderer, DebugMesh* mesh, GLenum usage);

void debug_renderer_show(const DebugRenderer* debug_renderer, const DebugMesh* mesh, DebugStyle style);

DebugMesh debug_mesh_create(void);

#endif
