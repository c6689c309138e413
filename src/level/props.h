// Props: the doors and obstacles that a world lays over its level, which itself stays as it is.
//
// Each is a small level of its own. Their trees are copied into two forests, and a view of the level walks on from its
// own tree into those. So every query takes a view as it would a level.
#ifndef WEND_LEVEL_PROPS_H
#define WEND_LEVEL_PROPS_H

#include "base/pool.h"
#include "level/body_metrics.h"
#include "level/cast.h"
#include "wend/obstacle.h"

enum {
    PROP_SHIFT = 16 // of a prop's number in a ShapeRef
};

typedef struct Prop {
    wend_level* local;  // as it was given
    wend_level* placed; // the same, turned and moved
    ARRAY(char) name;
    wend_vec3 position, rotation;
    uint32_t first_node; // in its forest
    bool is_door;
    bool shut;    // always, for an obstacle
    bool waits;   // NPCs wait at this door
    bool flipped; // it has opened or shut since the search in hand began
} Prop;

// It points into itself, so it must not move.
struct Props {
    Pool pool;
    ARRAY(Prop) items;
    Bvh obstacles, doors; // `doors` goes on into `obstacles`
    wend_level ground;    // with the obstacles: what is baked
    wend_level solid;     // with the shut doors too: what is collided with
};

// Makes the views show a level. Until then there must be no props.
void wend__props_lay_over(Props* props, const wend_level* level);
void wend__props_release(Props* props, const wend_allocator* allocator);

// Copies the caller's shapes to a prop's `local`, and its name.
wend_status wend__prop_take_shapes(Prop* prop, const wend_shapes* shapes, const char* name,
                                   const wend_allocator* allocator, wend_error* error);

// Makes a new `placed` from `local`, `position` and `rotation`. It does not free the old one.
wend_status wend__prop_place(Prop* prop, wend_error* error);
void wend__prop_release(Prop* prop, const wend_allocator* allocator);

// Makes room for one more, so that neither taking a slot nor planting can fail.
bool wend__props_reserve(Props* props, const Prop* prop, const wend_allocator* allocator);

// Fills the forests anew, after one has come or gone.
void wend__props_rebuild_bvh(Props* props);

// Writes one prop's tree over its old one. Unless it `shows`, no walk finds it.
void wend__props_update_bvh(Props* props, uint32_t slot, bool shows);

// Whether any shape is within `radius` of an upright axis that goes with the feet from one place to another. `axis` is
// its heights above the feet.
bool wend__shapes_near_way(Shapes shapes, Vec from, Vec to, Range axis, double radius);

// A door bars whatever is above the feet, however low, so that nobody has to step on one.
static inline Range metrics_door_axis(const BodyMetrics* metrics) {
    return (Range){min_d(metrics->axis_low, metrics->radius + metrics->tolerance), metrics->axis_high};
}

// The radius with which a way is tested. What the bake proved passes.
static inline double metrics_way_radius(const BodyMetrics* metrics) {
    return metrics->radius - 3 * metrics->skin;
}

// The obstacles and the shut doors.
static inline Shapes props_shapes(const Props* props) {
    return (Shapes){&props->solid, &props->doors};
}

static inline const Prop* props_find(const Props* props, uint64_t handle, bool is_door) {
    const uint32_t slot = pool_find(&props->pool, handle);
    return slot != NO_INDEX && props->items.items[slot].is_door == is_door ? &props->items.items[slot] : NULL;
}

static inline bool props_has_door(const Props* props, uint32_t slot) {
    return pool_in_use(&props->pool, slot) && props->items.items[slot].is_door;
}

#endif
