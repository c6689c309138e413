#include "view/render/debug_mesh.h"

bool debug_renderer_create(DebugRenderer* debug_renderer) {
    *debug_renderer = (DebugRenderer){
        .line_program = program_create("line"),
        .sphere_program = program_create("sphere"),
        .triangle_program = program_create("tint"),
    };
    return debug_renderer->line_program != 0 && debug_renderer->sphere_program != 0 &&
           debug_renderer->triangle_program != 0;
}

void debug_renderer_release(DebugRenderer* debug_renderer) {
    free(debug_renderer->lines.items);
    free(debug_renderer->spheres.items);
    free(debug_renderer->corners.items);
}

// The shaders read the library's lines and spheres as they are.
DebugMesh debug_mesh_create(void) {
    static const Attribute line[] = {
        {3, GL_FLOAT, false, offsetof(wend_debug_line, a)},
        {3, GL_FLOAT, false, offsetof(wend_debug_line, b)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(wend_debug_line, color)},
        {0},
    };
    static const Attribute sphere[] = {
        {3, GL_FLOAT, false, offsetof(wend_debug_sphere, center)},
        {1, GL_FLOAT, false, offsetof(wend_debug_sphere, radius)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(wend_debug_sphere, color)},
        {0},
    };
    static const Attribute corner[] = {
        {3, GL_FLOAT, false, offsetof(DebugVertex, position)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(DebugVertex, color)},
        {0},
    };
    return (DebugMesh){
        .lines = buffer_create(line, sizeof(wend_debug_line), PER_QUAD),
        .spheres = buffer_create(sphere, sizeof(wend_debug_sphere), PER_QUAD),
        .triangles = buffer_create(corner, sizeof(DebugVertex), PER_VERTEX),
    };
}

static void collect_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    DebugRenderer* debug_renderer = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(debug_renderer->lines, lines[i]);
    }
}

static void collect_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    DebugRenderer* debug_renderer = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(debug_renderer->spheres, spheres[i]);
    }
}

static void collect_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    DebugRenderer* debug_renderer = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(debug_renderer->corners, (DebugVertex){triangles[i].a, triangles[i].color});
        LIST_PUSH(debug_renderer->corners, (DebugVertex){triangles[i].b, triangles[i].color});
        LIST_PUSH(debug_renderer->corners, (DebugVertex){triangles[i].c, triangles[i].color});
    }
}

wend_debug_draw debug_renderer_begin(DebugRenderer* debug_renderer, wend_debug_layers layers, const wend_body* body) {
    debug_renderer->lines.count = debug_renderer->spheres.count = debug_renderer->corners.count = 0;
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = collect_lines;
    draw.spheres = collect_spheres;
    draw.triangles = collect_triangles;
    draw.context = debug_renderer;
    draw.layers = layers;
    draw.lift = body->radius / 4;
    return draw;
}

void debug_renderer_finish(DebugRenderer* debug_renderer, DebugMesh* mesh, GLenum usage) {
    buffer_fill(&mesh->lines, debug_renderer->lines.items, debug_renderer->lines.count, usage);
    buffer_fill(&mesh->spheres, debug_renderer->spheres.items, debug_renderer->spheres.count, usage);
    buffer_fill(&mesh->triangles, debug_renderer->corners.items, debug_renderer->corners.count, usage);
    mesh->drawn = true;
}

static void show_pass(const DebugRenderer* debug_renderer, const DebugMesh* mesh, DebugStyle style, float opacity) {
    program_set(debug_renderer->triangle_program, "opacity", opacity);
    buffer_draw_triangles(&mesh->triangles);
    program_set(debug_renderer->line_program, "opacity", opacity);
    program_set(debug_renderer->line_program, "width", style.line_width);
    buffer_draw_quads(&mesh->lines);
    program_set(debug_renderer->sphere_program, "opacity", opacity);
    program_set(debug_renderer->sphere_program, "least_radius", style.least_radius);
    buffer_draw_quads(&mesh->spheres);
}

void debug_renderer_show(const DebugRenderer* debug_renderer, const DebugMesh* mesh, DebugStyle style) {
    glEnable(GL_CLIP_DISTANCE0);
    glDepthMask(GL_FALSE);
    if (style.hidden_opacity > 0) {
        glDepthFunc(GL_GEQUAL);
        show_pass(debug_renderer, mesh, style, style.hidden_opacity);
        glDepthFunc(GL_LESS);
    }
    show_pass(debug_renderer, mesh, style, style.opacity);
    glDepthMask(GL_TRUE);
    glDisable(GL_CLIP_DISTANCE0);
}
