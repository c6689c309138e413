// Doors and crates as the tests know them, so that a test never has to ask a world what stands where. Each is a box in
// scene coordinates. A call that fails leaves the prop as it was.
#ifndef WEND_TESTS_PROPS_H
#define WEND_TESTS_PROPS_H

#include "support/scene.h"

// How the library is told of the box.
typedef enum PropForm {
    PROP_BOX,
    PROP_CONVEX,
    PROP_PANEL, // two triangles across X; its size in X is ignored
} PropForm;

typedef struct Prop {
    wend_vec3 foot; // the middle of its underside
    wend_vec3 size;
    double yaw; // degrees
    PropForm form;
    bool wait;  // of a door
    bool solid; // a crate, or a shut door
    bool held;  // an NPC holds the door open
    bool opens_for_all;
    wend_filter opens_for; // or null
    wend_door door;
    wend_obstacle obstacle;
    wend_platform platform; // the stage keeps `foot` where it is
} Prop;

static inline bool prop_exists(const Prop* prop) {
    return prop->door.id != 0 || prop->obstacle.id != 0 || prop->platform.id != 0;
}

// The door is shut if the prop is solid.
wend_status prop_make_door(const Scene* scene, Prop* prop);
wend_status prop_set_open(const Scene* scene, Prop* prop, bool open);
wend_status prop_make_crate(const Scene* scene, Prop* prop);
// The stops are places of the prop's foot, and the platform waits as long at each.
wend_status prop_make_platform(const Scene* scene, Prop* prop, const wend_vec3* stops, uint32_t count, double speed,
                               double wait);
wend_status prop_move(const Scene* scene, Prop* prop, wend_vec3 foot, double yaw);
wend_status prop_destroy(const Scene* scene, Prop* prop);

// Adds it to a level that is being described, if it is solid.
void add_prop(Scene* scene, const Prop* prop);

#endif
