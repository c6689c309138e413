// Props: the doors and obstacles that a world lays over its level, which itself stays as it is.
//
// Each prop is a small level of its own. The props' BVHs are copied into two trees, one for doors and one for
// obstacles. A view is a shallow copy of the level whose BVH goes on into those trees, so every query takes a view as
// it would a level.
//
// The order in which a query meets shapes decides its ties. So the trees depend only on the props that there are, and
// not on the order of the changes: they are built anew each time, over the props sorted along a Z-order curve.
#ifndef WEND_LEVEL_PROPS_H
#define WEND_LEVEL_PROPS_H

#include "base/digest.h"
#include "base/pool.h"
#include "base/sort.h"
#include "level/body_metrics.h"
#include "level/cast.h"
#include "wend/obstacle.h"

enum {
    PROP_SHIFT = 16 // the lowest bit of a prop's slot in a ShapeRef
};

// Who opens a shut door.
typedef struct Openers {
    uint64_t filters[4]; // a bit for no filter, and then one for each filter
    float seconds;       // that opening takes
} Openers;

// A shut door that NPCs hold open. It stays `shut` for searches, so opening it mends no route.
typedef struct Swing {
    wend_ticks began;    // when the door began to open or to shut, had it started from the far end
    wend_ticks check_at; // the door stays open at least until then
    uint64_t opener;     // the handle of the last entity that held it
    bool held;
} Swing;

typedef struct Prop {
    wend_level* local;  // the shapes as the caller gave them
    wend_level* placed; // the shapes after `rotation` and `position`
    Digest digest;      // of `local` as it is stored
    ARRAY(char) name;
    wend_vec3 position, rotation;
    BvhNode root;        // of the BVH of `placed`. With `z_order`, it spares building the trees a visit there
    uint32_t z_order;    // of its middle
    uint32_t first_node; // of the copy of its BVH, in the props' `doors` or `obstacles`
    bool is_door;
    bool shut;            // always, for an obstacle
    bool waits;           // NPCs wait at this door
    bool flipped;         // it has opened or shut since the running sliced search began
    wend_ticks placed_at; // of an obstacle: when it came to where it is
    Openers openers;
    Swing swing;
} Prop;

static inline bool prop_has_openers(const Prop* prop) {
    const uint64_t* filters = prop->openers.filters;
    return (filters[0] | filters[1] | filters[2] | filters[3]) != 0;
}

// `filter` is as in Rules.
static inline bool prop_opens_for(const Prop* prop, uint32_t filter) {
    WEND_ASSERT(filter < 256);
    return (prop->openers.filters[filter / 64] >> filter % 64 & 1U) != 0;
}

// Whether bodies collide with a prop.
static inline bool prop_is_solid(const Prop* prop) {
    return prop->shut && !prop->swing.held;
}

// A world's props. The struct points into itself, so it must not move.
struct Props {
    Pool pool;
    ARRAY(Prop) items;
    uint32_t opening_count; // doors that have openers
    Indices door_slots;     // in rising order
    ARRAY(Keyed) sorting;   // working memory, with two items for each slot
    Bvh obstacles, doors;   // `doors` goes on into `obstacles`
    wend_level ground;      // the view with the obstacles: what is baked
    wend_level solid;       // the view with the obstacles and the shut doors: what is collided with
};

// Makes the views show a level. Until then there must be no props.
void wend__props_lay_over(Props* props, const wend_level* level);
void wend__props_release(Props* props, const wend_allocator* allocator);

void wend__props_copy(Copier* copier, Props* to, const Props* from);

// Sets a prop's `digest` from its `local`.
void wend__prop_find_digest(Prop* prop);

// Copies the caller's shapes to a prop's `local`, and its name.
wend_status wend__prop_take_shapes(Prop* prop, const wend_shapes* shapes, const char* name,
                                   const wend_allocator* allocator, wend_error* error);

// Makes a new `placed` from `local`, `position` and `rotation`. It does not free the old one.
wend_status wend__prop_place(Prop* prop, wend_error* error);

// Gives a prop a `placed` that has been built already.
void wend__prop_take_placed(Prop* prop, wend_level* placed);
void wend__prop_release(Prop* prop, const wend_allocator* allocator);

// The nodes that a prop adds to its tree: its own, and one that joins it to the others.
static inline uint32_t prop_node_count(const Prop* prop) {
    return prop->placed->bvh.count + 1;
}

// Makes room for the trees of some slots, with `node_count` nodes in the one that holds a prop.
bool wend__props_reserve_trees(Props* props, const Prop* prop, uint32_t slot_count, uint64_t node_count,
                               const wend_allocator* allocator);

// Makes room for one more prop, so that neither taking a slot nor wend__props_rebuild_bvh can fail.
bool wend__props_reserve(Props* props, const Prop* prop, const wend_allocator* allocator);

// Fills `doors` and `obstacles` anew, after a prop has come, moved or gone.
void wend__props_rebuild_bvh(Props* props);

// While `shows` is false, no query finds the prop.
void wend__props_show(Props* props, uint32_t slot, bool shows);

// Whether any shape is within `radius` of the axis of an upright capsule whose feet go straight from one place to
// another. `axis` is the heights of the axis's ends above the feet.
bool wend__shapes_near_way(Shapes shapes, Vec from, Vec to, Range axis, double radius);

// The capsule's axis for tests against doors. It reaches down to the feet, so that even a low door bars the way and is
// never stepped on.
static inline Range metrics_door_axis(const BodyMetrics* metrics) {
    return (Range){min_d(metrics->axis_low, metrics->radius + metrics->tolerance), metrics->axis_high};
}

// The radius for testing a leg or a link against shapes. It is a little less than the bake's, so that whatever the bake
// proved passes.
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

// The door with an index among the `door_slots`.
static inline const Prop* props_door(const Props* props, uint32_t index) {
    WEND_ASSERT(index < props->door_slots.count);
    return &props->items.items[props->door_slots.items[index]];
}

static inline bool props_has_door(const Props* props, uint32_t slot) {
    return pool_in_use(&props->pool, slot) && props->items.items[slot].is_door;
}

#endif
