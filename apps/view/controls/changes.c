#include "view/controls/changes.h"

#include <stdio.h>
#include <stdlib.h>

#include "wend/edit.h"

// In the body's heights.
static const float CRATE_SIDE = 0.6F;
static const float DOOR_HEIGHT = 1.25F;
static const float DOOR_THICKNESS = 0.1F;
static const float FREE_DOOR_WIDTH = 2;
static const float WIDEST_DOOR = 6;

enum {
    GAP_DIRECTIONS = 180,
};

typedef struct Name {
    char text[64];
} Name;

// A line between two walls.
typedef struct Gap {
    vec3s middle;
    float width;
    float yaw; // Degrees, as a box's rotation about Y.
} Gap;

static void conclude(Viewer* viewer, wend_status status, const wend_error* error, const char* deed, const char* name) {
    if (status == WEND_OK) {
        viewer_say(viewer, "%s '%s'", deed, name);
    } else {
        viewer_say(viewer, "%s", error->message);
    }
    viewer_catch_up(viewer);
}

static Name unused_name(const wend_world* world, const char* word) {
    Name name;
    unsigned number = 1;
    do {
        (void)snprintf(name.text, sizeof name.text, "%s %u", word, number++);
    } while (wend_world_find_door(world, name.text).id != 0 || wend_world_find_obstacle(world, name.text).id != 0);
    return name;
}

void change_toggle_door(Viewer* viewer, wend_door door) {
    wend_door_info info = {0};
    wend_error error;
    wend_status status = wend_door_get_info(viewer->sim.world, door, &info, &error);
    if (status == WEND_OK) {
        status = wend_door_set_open(viewer->sim.world, door, !info.open, &error);
    }
    conclude(viewer, status, &error, info.open ? "Shut" : "Opened", info.name);
}

// Replaces `gap` if there is a narrower one through a point.
static void find_narrower_gap(const wend_level* level, vec3s point, Gap* gap) {
    for (int i = 0; i < GAP_DIRECTIONS; i++) {
        const float yaw = 180.0F * (float)i / GAP_DIRECTIONS;
        const vec3s across = xyz(cosf(glm_rad(yaw)), 0, -sinf(glm_rad(yaw)));
        wend_hit left;
        wend_hit right;
        if (wend_level_cast_ray(level, to_wend(point), to_wend(along(point, across, -gap->width)), &left) &&
            wend_level_cast_ray(level, to_wend(point), to_wend(along(point, across, gap->width)), &right)) {
            const float width = glms_vec3_distance(from_wend(left.point), from_wend(right.point));
            if (width < gap->width) {
                *gap = (Gap){glms_vec3_center(from_wend(left.point), from_wend(right.point)), width, yaw};
            }
        }
    }
}

// It reaches a little into the walls and the ground, which are seldom flat.
static wend_box door_at(const Viewer* viewer, wend_vec3 ground) {
    const wend_body* body = &viewer->sim.body;
    const vec3s waist = along(from_wend(ground), WORLD_UP, body->height / 2);
    Gap gap = {waist, WIDEST_DOOR * body->height, viewer->camera.yaw};
    find_narrower_gap(sim_level_now(&viewer->sim), waist, &gap);
    const float width = gap.width < WIDEST_DOOR * body->height ? gap.width : FREE_DOOR_WIDTH * body->height;
    const float thickness = DOOR_THICKNESS * body->height;
    const float height = DOOR_HEIGHT * body->height + thickness;
    return (wend_box){
        .center = {gap.middle.x, ground.y - thickness + height / 2, gap.middle.z},
        .size = {width + thickness, height, thickness},
        .rotation = {0, gap.yaw, 0},
    };
}

void change_put_door(Viewer* viewer, wend_vec3 ground) {
    const Name name = unused_name(viewer->sim.world, "door");
    const wend_box box = door_at(viewer, ground);
    wend_door_def def = wend_door_def_default();
    def.name = name.text;
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    def.open = false;
    wend_door door;
    wend_error error;
    conclude(viewer, wend_door_create(viewer->sim.world, &def, &door, &error), &error, "Put down", name.text);
}

void change_drop_crate(Viewer* viewer, wend_vec3 ground) {
    const wend_body* body = &viewer->sim.body;
    const float side = fmaxf(CRATE_SIDE * body->height, 2 * body->step);
    const Name name = unused_name(viewer->sim.world, "crate");
    const wend_box box = {.size = {side, side, side}};
    wend_obstacle_def def = wend_obstacle_def_default();
    def.name = name.text;
    def.shapes = (wend_shapes){.boxes = &box, .box_count = 1};
    def.position = to_wend(along(from_wend(ground), WORLD_UP, side / 2));
    wend_obstacle crate;
    wend_error error;
    conclude(viewer, wend_obstacle_create(viewer->sim.world, &def, &crate, &error), &error, "Dropped", name.text);
}

void change_move_obstacle(Viewer* viewer, wend_obstacle obstacle, wend_vec3 ground) {
    wend_obstacle_info info = {0};
    wend_error error;
    wend_status status = wend_obstacle_get_info(viewer->sim.world, obstacle, &info, &error);
    if (status == WEND_OK) {
        vec3s base = bounds_center(info.bounds);
        base.y = info.bounds.min.y;
        const vec3s position = glms_vec3_add(from_wend(ground), glms_vec3_sub(from_wend(info.position), base));
        status = wend_obstacle_move(viewer->sim.world, obstacle, to_wend(position), info.rotation, &error);
    }
    conclude(viewer, status, &error, "Moved", info.name);
}

static void demolish(Viewer* viewer, const Pick* pick) {
    const wend_scene_shape* shape = wend_scene_get_shape(viewer->sim.scene, pick->id);
    if (!pick->on_level || (shape != NULL && shape->platform != WEND_NO_INDEX)) {
        viewer_say(viewer, "There is no door, obstacle or wall under the pointer");
        return;
    }
    wend_error error;
    conclude(viewer, wend_world_remove_shapes(viewer->sim.world, pick->id, &error), &error, "Demolished",
             shape != NULL ? shape->name : "a shape");
}

void change_rebuild(Viewer* viewer) {
    const ShapeIds ids = sim_list_demolished(&viewer->sim);
    wend_error error;
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < ids.count && status == WEND_OK; i++) {
        status = wend_world_restore_shapes(viewer->sim.world, ids.items[i], &error);
    }
    viewer_say(viewer, "%s",
               status != WEND_OK ? error.message
               : ids.count > 0   ? "Rebuilt the level"
                                 : "Nothing is demolished");
    free(ids.items);
    viewer_catch_up(viewer);
}

void change_remove(Viewer* viewer, const Pick* pick) {
    const Prop prop = pick->prop;
    wend_world* world = viewer->sim.world;
    PropInfo info;
    if (!prop_get_info(world, prop, &info)) {
        demolish(viewer, pick);
        return;
    }
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%s", info.name);
    wend_error error;
    const wend_status status = prop.door.id != 0 ? wend_door_destroy(world, prop.door, &error)
                                                 : wend_obstacle_destroy(world, prop.obstacle, &error);
    conclude(viewer, status, &error, "Removed", name.text);
}
