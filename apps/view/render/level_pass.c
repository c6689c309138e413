#include "view/render/level_pass.h"

#include "view/support/hash.h"
#include "view/support/list.h"
#include "view/support/vectors.h"

typedef struct Corner {
    wend_vec3 position;
    wend_color color; // An alpha of 0 leaves the colour to the shader.
    int16_t normal[4];
} Corner;

typedef LIST(Corner) Corners;

typedef struct Gathering {
    const wend_scene* scene;
    bool of_props; // Doors and obstacles go in `surfaces`, in the library's colours unless they have their own.
    Corners solids, surfaces;
    ShapeIds demolished;
} Gathering;

bool level_pass_create(LevelPass* level_pass) {
    static const Attribute corner[] = {
        {3, GL_FLOAT, false, offsetof(Corner, position)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Corner, color)},
        {3, GL_SHORT, true, offsetof(Corner, normal)},
        {0},
    };
    *level_pass = (LevelPass){
        .lit_program = program_create("level"),
        .depth_program = program_create("depth"),
        .backdrop_program = program_create("backdrop"),
        .solids = buffer_create(corner, sizeof(Corner), PER_VERTEX),
        .surfaces = buffer_create(corner, sizeof(Corner), PER_VERTEX),
        .props = buffer_create(corner, sizeof(Corner), PER_VERTEX),
        .screen = buffer_create(&(Attribute){0}, 0, PER_QUAD),
    };
    level_pass->screen.count = 1;
    return level_pass->lit_program != 0 && level_pass->depth_program != 0 && level_pass->backdrop_program != 0;
}

static void gather_triangle(Gathering* gathering, const wend_debug_triangle* triangle) {
    const wend_scene_shape* shape = wend_scene_get_shape(gathering->scene, triangle->id);
    const vec3s a = from_wend(triangle->a);
    const vec3s normal = glms_vec3_scale_as(
        glms_vec3_cross(glms_vec3_sub(from_wend(triangle->b), a), glms_vec3_sub(from_wend(triangle->c), a)), INT16_MAX);
    Corner corner = {.normal = {(int16_t)normal.x, (int16_t)normal.y, (int16_t)normal.z}};
    if (shape != NULL && shape->has_color) {
        corner.color = color_from(shape->color, 255);
    } else if (gathering->of_props) {
        corner.color = triangle->color;
    }
    Corners* corners =
        shape != NULL && shape->mesh == NULL && !gathering->of_props ? &gathering->solids : &gathering->surfaces;
    const wend_vec3 positions[3] = {triangle->a, triangle->b, triangle->c};
    for (int i = 0; i < 3; i++) {
        corner.position = positions[i];
        LIST_PUSH(*corners, corner);
    }
}

static void gather_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Gathering* gathering = context;
    for (uint32_t i = 0; i < count; i++) {
        if (!shape_ids_have(&gathering->demolished, triangles[i].id)) {
            gather_triangle(gathering, &triangles[i]);
        }
    }
}

static void gather_all_but_leaves(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Gathering* gathering = context;
    for (uint32_t i = 0; i < count; i++) {
        if (!leaves_have_shape(gathering->scene, triangles[i].id)) {
            gather_triangle(gathering, &triangles[i]);
        }
    }
}

static wend_debug_draw gatherer(Gathering* gathering, wend_debug_layers layers) {
    wend_debug_draw draw = wend_debug_draw_default();
    draw.layers = layers;
    draw.triangles = gather_triangles;
    draw.context = gathering;
    return draw;
}

static uint64_t hash_ids(ShapeIds ids) {
    return hash_bytes(ids.items, ids.count * sizeof *ids.items);
}

void level_pass_load(LevelPass* level_pass, const Sim* sim) {
    Gathering gathering = {.scene = sim->scene, .demolished = sim_list_demolished(sim)};
    level_pass->demolished_hash = hash_ids(gathering.demolished);
    const wend_debug_draw draw = gatherer(&gathering, WEND_DEBUG_SHAPE_FACES);
    wend_debug_draw_level(&draw, sim->level);
    buffer_fill(&level_pass->solids, gathering.solids.items, gathering.solids.count, GL_STATIC_DRAW);
    buffer_fill(&level_pass->surfaces, gathering.surfaces.items, gathering.surfaces.count, GL_STATIC_DRAW);
    leaves_load(&level_pass->leaves, sim->scene);
    free(gathering.solids.items);
    free(gathering.surfaces.items);
    free(gathering.demolished.items);
}

bool level_pass_follow_edits(LevelPass* level_pass, const Sim* sim) {
    const ShapeIds demolished = sim_list_demolished(sim);
    const bool has_changed = hash_ids(demolished) != level_pass->demolished_hash;
    free(demolished.items);
    if (has_changed) {
        level_pass_load(level_pass, sim);
    }
    return has_changed;
}

bool level_pass_load_props(LevelPass* level_pass, const Sim* sim) {
    Gathering gathering = {.scene = sim->scene, .of_props = true};
    wend_debug_draw draw = gatherer(&gathering, WEND_DEBUG_DOORS | WEND_DEBUG_OBSTACLES);
    leaves_draw(&level_pass->leaves, &draw);
    draw.triangles = gather_all_but_leaves;
    wend_debug_draw_changes(&draw, sim->world);
    buffer_fill(&level_pass->props, gathering.surfaces.items, gathering.surfaces.count, GL_DYNAMIC_DRAW);
    const uint64_t before = level_pass->props_hash;
    level_pass->props_hash = hash_bytes(gathering.surfaces.items, gathering.surfaces.count * sizeof(Corner));
    free(gathering.surfaces.items);
    return level_pass->props_hash != before;
}

void level_pass_draw_depth(const LevelPass* level_pass, const float* matrix, const float* origin) {
    glUseProgram(level_pass->depth_program);
    glUniformMatrix4fv(glGetUniformLocation(level_pass->depth_program, "matrix"), 1, GL_FALSE, matrix);
    glUniform3fv(glGetUniformLocation(level_pass->depth_program, "origin"), 1, origin);
    glEnable(GL_CLIP_DISTANCE0);
    buffer_draw_triangles(&level_pass->solids);
    buffer_draw_triangles(&level_pass->surfaces);
    buffer_draw_triangles(&level_pass->props);
    glDisable(GL_CLIP_DISTANCE0);
}

// A ray that leaves more solids than it enters came in through the cut. The stencil buffer keeps that count.
static void draw_caps(const LevelPass* level_pass) {
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xFF);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    buffer_draw_triangles(&level_pass->solids);

    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_DEPTH_CLAMP);
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    program_set(level_pass->backdrop_program, "is_cap", 1);
    buffer_draw_quads(&level_pass->screen);
    glDisable(GL_STENCIL_TEST);
}

void level_pass_draw(const LevelPass* level_pass, bool capped) {
    glDisable(GL_DEPTH_TEST);
    program_set(level_pass->backdrop_program, "is_cap", 0);
    buffer_draw_quads(&level_pass->screen);
    glEnable(GL_DEPTH_TEST);

    glEnable(GL_CLIP_DISTANCE0);
    glUseProgram(level_pass->lit_program);
    buffer_draw_triangles(&level_pass->props);
    buffer_draw_triangles(&level_pass->surfaces);
    buffer_draw_triangles(&level_pass->solids);
    if (capped) {
        draw_caps(level_pass);
    }
    glDisable(GL_CLIP_DISTANCE0);
}
