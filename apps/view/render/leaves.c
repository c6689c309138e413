#include "view/render/leaves.h"

#include "view/support/vectors.h"

static const wend_color LEAF_COLOR = {125, 80, 45, 255};

static bool has_openers(const wend_scene_door* door) {
    return door != NULL && (door->def.opens_for_all || door->def.opens_for_count > 0);
}

static void add_triangles(const wend_debug_triangle* triangles, uint32_t count, void* context) {
    Leaf* leaf = context;
    for (uint32_t i = 0; i < count; i++) {
        LIST_PUSH(leaf->triangles, triangles[i]);
        leaf->triangles.items[leaf->triangles.count - 1].color = LEAF_COLOR;
    }
}

// A level of the door's own turns any kind of shape into triangles.
static void gather_triangles(Leaf* leaf, const wend_shapes* shapes) {
    wend_level* level = NULL;
    wend_level_create(NULL, &level, NULL);
    for (uint32_t i = 0; i < shapes->box_count; i++) {
        wend_level_add_box(level, &shapes->boxes[i], NULL);
    }
    for (uint32_t i = 0; i < shapes->convex_count; i++) {
        wend_level_add_convex(level, &shapes->convexes[i], NULL);
    }
    for (uint32_t i = 0; i < shapes->mesh_count; i++) {
        wend_level_add_mesh(level, &shapes->meshes[i], NULL);
    }
    wend_level_build(level, NULL);
    wend_debug_draw draw = wend_debug_draw_default();
    draw.layers = WEND_DEBUG_SHAPE_FACES;
    draw.triangles = add_triangles;
    draw.context = leaf;
    wend_debug_draw_level(&draw, level);
    wend_level_destroy(level);
}

// The corner that is furthest in plan from the first.
static wend_vec3 find_hinge(const Leaf* leaf) {
    wend_vec3 hinge = {0};
    float most = -1;
    for (uint32_t i = 0; i < leaf->triangles.count; i++) {
        const wend_vec3 corner = leaf->triangles.items[i].a;
        const float metres = hypotf(corner.x - leaf->triangles.items->a.x, corner.z - leaf->triangles.items->a.z);
        hinge = metres > most ? corner : hinge;
        most = fmaxf(most, metres);
    }
    return hinge;
}

void leaves_load(Leaves* leaves, const wend_scene* scene) {
    for (uint32_t i = 0; i < leaves->count; i++) {
        free(leaves->items[i].triangles.items);
    }
    free(leaves->items);
    *leaves = (Leaves){0};
    const wend_scene_door* door = NULL;
    for (uint32_t i = 0; (door = wend_scene_get_door(scene, i)) != NULL; i++) {
        if (has_openers(door)) {
            Leaf leaf = {.door = i};
            gather_triangles(&leaf, &door->def.shapes);
            leaf.hinge = find_hinge(&leaf);
            LIST_PUSH(*leaves, leaf);
        }
    }
}

bool leaves_update(Leaves* leaves, const Sim* sim) {
    bool moved = false;
    for (uint32_t i = 0; i < leaves->count; i++) {
        Leaf* leaf = &leaves->items[i];
        const wend_door door = wend_world_find_door(sim->world, wend_scene_get_door(sim->scene, leaf->door)->def.name);
        wend_door_info info;
        const double swing =
            wend_door_get_info(sim->world, door, &info, NULL) == WEND_OK && !info.open ? info.swing : -1;
        moved |= swing != leaf->swing;
        leaf->swing = swing;
    }
    return moved;
}

bool leaves_have_shape(const wend_scene* scene, uint32_t id) {
    const wend_scene_shape* shape = wend_scene_get_shape(scene, id);
    return shape != NULL && has_openers(wend_scene_get_door(scene, shape->door));
}

static wend_vec3 turn_about_hinge(const Leaf* leaf, wend_vec3 point) {
    const float angle = GLM_PI_2f * glm_smoothstep(0, 1, (float)leaf->swing);
    const vec3s hinge = from_wend(leaf->hinge);
    return to_wend(glms_vec3_add(hinge, glms_vec3_rotate(glms_vec3_sub(from_wend(point), hinge), angle, WORLD_UP)));
}

void leaves_draw(const Leaves* leaves, const wend_debug_draw* draw) {
    for (uint32_t i = 0; i < leaves->count; i++) {
        const Leaf* leaf = &leaves->items[i];
        for (uint32_t k = 0; k < leaf->triangles.count && leaf->swing >= 0; k++) {
            wend_debug_triangle triangle = leaf->triangles.items[k];
            triangle.a = turn_about_hinge(leaf, triangle.a);
            triangle.b = turn_about_hinge(leaf, triangle.b);
            triangle.c = turn_about_hinge(leaf, triangle.c);
            draw->triangles(&triangle, 1, draw->context);
        }
    }
}
