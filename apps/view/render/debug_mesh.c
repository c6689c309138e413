#include "view/render/debug_mesh.h"

bool easel_create(Easel* easel) {
    *easel = (Easel){
        .line_program = program_create("line"),
        .sphere_program = program_create("sphere"),
        .triangle_program = program_create("tint"),
    };
    return easel->line_program != 0 && easel->sphere_program != 0 && easel->triangle_program != 0;
}

void easel_release(Easel* easel) {
    free(easel->lines.items);
    free(easel->spheres.items);
    free(easel->corners.items);
}

// The shaders read the library's lines and spheres as they are.
Sketch sketch_create(void) {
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
        {3, GL_FLOAT, false, offsetof(SketchCorner, position)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(SketchCorner, color)},
        {0},
    };
    return (Sketch){
        .lines = buffer_create(line, sizeof(wend_debug_line), PER_QUAD),
        .spheres = buffer_create(sphere, sizeof(wend_debug_sphere), PER_QUAD),
        .triangles = buffer_create(corner, sizeof(SketchCorner), PER_VERTEX),
    };
}

static void collect_lines(const wend_debug_line* lines, uint32_t count, void* context) {
    Easel* easel = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(easel->lines, lines[i]);
    }
}

static void collect_spheres(const wend_debug_sphere* spheres, uint32_t count, void* context) {
    Easel* easel = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(easel->spheres, spheres[i]);
    }
}

static void collect_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Easel* easel = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(easel->corners, (SketchCorner){triangles[i].a, triangles[i].color});
        LIST_PUSH(easel->corners, (SketchCorner){triangles[i].b, triangles[i].color});
        LIST_PUSH(easel->corners, (SketchCorner){triangles[i].c, triangles[i].color});
    }
}

wend_debug_draw easel_begin(Easel* easel, wend_debug_layers layers, const wend_body* body) {
    easel->lines.count = easel->spheres.count = easel->corners.count = 0;
    wend_debug_draw draw = wend_debug_draw_default();
    draw.lines = collect_lines;
    draw.spheres = collect_spheres;
    draw.triangles = collect_triangles;
    draw.context = easel;
    draw.layers = layers;
    draw.lift = body->radius / 4;
    return draw;
}

void easel_finish(Easel* easel, Sketch* sketch, GLenum usage) {
    buffer_fill(&sketch->lines, easel->lines.items, easel->lines.count, usage);
    buffer_fill(&sketch->spheres, easel->spheres.items, easel->spheres.count, usage);
    buffer_fill(&sketch->triangles, easel->corners.items, easel->corners.count, usage);
    sketch->drawn = true;
}

static void show_pass(const Easel* easel, const Sketch* sketch, SketchStyle style, float opacity) {
    program_set(easel->triangle_program, "opacity", opacity);
    buffer_draw_triangles(&sketch->triangles);
    program_set(easel->line_program, "opacity", opacity);
    program_set(easel->line_program, "width", style.line_width);
    buffer_draw_quads(&sketch->lines);
    program_set(easel->sphere_program, "opacity", opacity);
    program_set(easel->sphere_program, "least_radius", style.least_radius);
    buffer_draw_quads(&sketch->spheres);
}

void easel_show(const Easel* easel, const Sketch* sketch, SketchStyle style) {
    glEnable(GL_CLIP_DISTANCE0);
    glDepthMask(GL_FALSE);
    if (style.hidden_opacity > 0) {
        glDepthFunc(GL_GEQUAL);
        show_pass(easel, sketch, style, style.hidden_opacity);
        glDepthFunc(GL_LESS);
    }
    show_pass(easel, sketch, style, style.opacity);
    glDepthMask(GL_TRUE);
    glDisable(GL_CLIP_DISTANCE0);
}
