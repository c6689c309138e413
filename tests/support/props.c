#include "support/props.h"

typedef struct PropShapes {
    wend_vec3 corners[8];
    wend_box box;
    wend_convex convex;
    wend_mesh mesh;
} PropShapes;

static wend_vec3 prop_size(const Prop* prop) {
    return xyz(prop->form == PROP_PANEL ? 0 : prop->size.x, prop->size.y, prop->size.z);
}

static wend_vec3 middle_in_scene(const Prop* prop) {
    return plus(prop->foot, xyz(0, prop->size.y / 2, 0));
}

static wend_vec3 middle_in_world(const Scene* scene, const Prop* prop) {
    const wend_vec3 middle = middle_in_scene(prop);
    return at(scene, middle.x, middle.y, middle.z);
}

// The result points into `storage`.
static wend_shapes prop_shapes(const Prop* prop, wend_vec3 center, double yaw, PropShapes* storage) {
    static const uint16_t panel[] = {0, 1, 3, 0, 3, 2};
    const wend_vec3 half = scaled(prop_size(prop), 0.5);
    for (uint32_t i = 0; i < COUNT_OF(storage->corners); i++) {
        const wend_vec3 corner = xyz(i & 4U ? half.x : -half.x, i & 2U ? half.y : -half.y, i & 1U ? half.z : -half.z);
        storage->corners[i] = plus(center, yawed(corner, yaw));
    }
    storage->box = (wend_box){.center = center, .size = prop->size, .rotation = xyz(0, yaw, 0)};
    storage->convex = (wend_convex){.points = storage->corners, .point_count = 8};
    storage->mesh =
        (wend_mesh){.vertices = &storage->corners[0].x, .vertex_count = 4, .indices16 = panel, .index_count = 6};
    return (wend_shapes){.boxes = &storage->box,
                         .convexes = &storage->convex,
                         .meshes = &storage->mesh,
                         .box_count = prop->form == PROP_BOX,
                         .convex_count = prop->form == PROP_CONVEX,
                         .mesh_count = prop->form == PROP_PANEL};
}

wend_status prop_make_door(const Scene* scene, Prop* prop) {
    PropShapes storage;
    wend_door_def def = wend_door_def_default();
    def.name = "door";
    def.shapes = prop_shapes(prop, middle_in_world(scene, prop), scene->pose.yaw + prop->yaw, &storage);
    def.open = !prop->solid;
    def.wait = prop->wait;
    def.opens_for_all = prop->opens_for_all;
    def.opens_for = &prop->opens_for;
    def.opens_for_count = prop->opens_for.id != 0;
    return wend_door_create(scene->world, &def, &prop->door, &last_error);
}

wend_status prop_set_open(const Scene* scene, Prop* prop, bool open) {
    const wend_status status = wend_door_set_open(scene->world, prop->door, open, &last_error);
    if (status == WEND_OK) {
        prop->solid = !open;
    }
    return status;
}

wend_status prop_make_crate(const Scene* scene, Prop* prop) {
    PropShapes storage;
    wend_obstacle_def def = wend_obstacle_def_default();
    def.name = "crate";
    def.shapes = prop_shapes(prop, xyz(0, 0, 0), 0, &storage);
    def.position = middle_in_world(scene, prop);
    def.rotation = xyz(0, scene->pose.yaw + prop->yaw, 0);
    const wend_status status = wend_obstacle_create(scene->world, &def, &prop->obstacle, &last_error);
    prop->solid = status == WEND_OK;
    return status;
}

wend_status prop_make_platform(const Scene* scene, Prop* prop, const wend_vec3* stops, uint32_t count, double speed,
                               double wait) {
    PropShapes storage;
    wend_platform_stop halts[WEND_MAX_PLATFORM_STOPS];
    for (uint32_t i = 0; i < count; i++) {
        halts[i] = (wend_platform_stop){.position = at(scene, stops[i].x, stops[i].y, stops[i].z), .wait = (float)wait};
    }
    wend_platform_def def = wend_platform_def_default();
    def.name = "lift";
    def.shapes = prop_shapes(prop, xyz(0, prop->size.y / 2, 0), scene->pose.yaw + prop->yaw, &storage);
    def.stops = halts;
    def.stop_count = count;
    def.speed = (float)speed;
    const wend_status status = wend_platform_create(scene->world, &def, &prop->platform, &last_error);
    prop->foot = stops[0];
    prop->solid = status == WEND_OK;
    return status;
}

wend_status prop_move(const Scene* scene, Prop* prop, wend_vec3 foot, double yaw) {
    Prop moved = *prop;
    moved.foot = foot;
    moved.yaw = yaw;
    const wend_status status = wend_obstacle_move(scene->world, prop->obstacle, middle_in_world(scene, &moved),
                                                  xyz(0, scene->pose.yaw + yaw, 0), &last_error);
    if (status == WEND_OK) {
        *prop = moved;
    }
    return status;
}

wend_status prop_destroy(const Scene* scene, Prop* prop) {
    const wend_status status = prop->door.id != 0 ? wend_door_destroy(scene->world, prop->door, &last_error)
                               : prop->platform.id != 0
                                   ? wend_platform_destroy(scene->world, prop->platform, &last_error)
                                   : wend_obstacle_destroy(scene->world, prop->obstacle, &last_error);
    if (status == WEND_OK) {
        *prop = (Prop){0};
    }
    return status;
}

void add_prop(Scene* scene, const Prop* prop) {
    if (prop->solid && !prop->held) {
        add_turned_box(scene, middle_in_scene(prop), prop_size(prop), prop->yaw);
    }
}
