// Props: the doors, obstacles and platforms that a world lays over its level, which itself stays as it is.
//
// Each prop is a small level of its own. Each kind of prop has a tree, whose leaves lead into the props' BVHs. A view
// is a shallow copy of the level whose BVH goes on into some of those trees, so every query takes a view as it would a
// level. A view also leaves out the shapes that the world has removed, and takes in those of its sectors.
//
// The order in which a query meets shapes decides its ties. So a tree depends only on the props that there are, and
// not on the order of the changes: it is the radix tree of their places along a Z-order curve.
#ifndef WEND_LEVEL_PROPS_H
#define WEND_LEVEL_PROPS_H

#include "base/digest.h"
#include "base/pool.h"
#include "base/sort.h"
#include "level/body_metrics.h"
#include "level/shape.h"
#include "wend/obstacle.h"

// Stored in snapshots: append only.
typedef enum PropKind {
    PROP_OBSTACLE = 0,
    PROP_DOOR = 1,
    PROP_DECK = 2,  // the shapes of a platform. They are collided with, and not baked
    PROP_SHAFT = 3, // the space that a deck moves through. It is baked as no ground, and not collided with
    PROP_KINDS
} PropKind;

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
    wend_bounds bounds; // of `placed`, or of all the places that a deck goes to
    Vec offset;         // by which a deck's shapes are away from `placed`
    uint32_t z_order;   // of the middle of `bounds`
    PropKind kind;
    bool shut;            // always, for anything but a door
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
    Bvh trees[PROP_KINDS];  // each goes on into the next that its view has
    Indices removed;        // the ids of the level's shapes that are gone, in rising order
    // In a streamed level. The overlay holds the sectors that these levels belong to.
    ARRAY(uint16_t) sector_slots;           // for each sector: its slot plus one, or 0 if it is absent
    ARRAY(const wend_level*) sector_levels; // by slot; null where that is free
    wend_level bare;                        // the view without props
    wend_level ground;                      // the view with the obstacles and the shafts: what is baked
    wend_level solid; // the view with the obstacles, the shut doors and the decks: what is collided with
};

static inline ShapeRef prop_tag(uint32_t slot) {
    return SHAPE_PROP | slot << PROP_SHIFT;
}

static inline ShapeRef sector_tag(uint32_t slot) {
    return SHAPE_SECTOR | slot << SECTOR_SHIFT;
}

// The slot of the prop that a shape, or a leaf of one of the trees, belongs to.
static inline uint32_t shape_prop_slot(ShapeRef ref) {
    return (ref & (SHAPE_PROP - 1)) >> PROP_SHIFT;
}

// NO_INDEX for a sector that is absent.
static inline uint32_t props_sector_slot(const Props* props, uint32_t sector) {
    WEND_ASSERT(sector < props->sector_slots.count);
    return props->sector_slots.items[sector] - 1U;
}

// The first absent sector that a box touches in XZ, or NO_INDEX. The level may be any.
static inline uint32_t level_absent_sector(const wend_level* level, wend_bounds box) {
    const SectorSpan span = level_is_streamed(level) ? sectors_near(&level->sectors, box, 0) : (SectorSpan){0};
    for (uint32_t i = 0; i < span.width * span.depth; i++) {
        const uint32_t sector = sector_in_span(&level->sectors, span, i);
        if (level->props == NULL || props_sector_slot(level->props, sector) == NO_INDEX) {
            return sector;
        }
    }
    return NO_INDEX;
}

static inline bool props_has_removed(const Props* props, uint32_t id) {
    const uint32_t place = indices_place(&props->removed, id);
    return place < props->removed.count && props->removed.items[place] == id;
}

// Makes the views show a level. Until then there must be no props. False if memory ran out.
bool wend__props_lay_over(Props* props, const wend_level* level, const wend_allocator* allocator);
// Makes the views right again, after a change to `removed`.
void wend__props_link_views(Props* props);
void wend__props_release(Props* props, const wend_allocator* allocator);

typedef struct DoorlessView {
    wend_level level;
    Bvh decks;
} DoorlessView;

// The view with the obstacles and the decks: what would be collided with if every door were open. It points into
// `room`.
const wend_level* wend__props_without_doors(const Props* props, DoorlessView* room);

void wend__props_copy(Copier* copier, Props* to, const Props* from);

// Sets a prop's `digest` from its `local`.
void wend__prop_find_digest(Prop* prop);

// Copies the caller's shapes to a prop's `local`, and its name.
wend_status wend__prop_take_shapes(Prop* prop, const wend_shapes* shapes, const char* name,
                                   const wend_allocator* allocator, wend_error* error);

// Where a point is after a rotation and a move, as a prop's are, or with `undoes` where it was before them.
Vec wend__prop_transform(wend_vec3 position, wend_vec3 rotation, Vec point, bool undoes);

// Makes a new `placed` from `local`, `position` and `rotation`. It does not free the old one.
wend_status wend__prop_place(Prop* prop, wend_error* error);

// Gives a prop a `placed` that has been built already.
void wend__prop_take_placed(Prop* prop, wend_level* placed);
void wend__prop_set_bounds(Prop* prop, wend_bounds bounds);
void wend__prop_release(Prop* prop, const wend_allocator* allocator);

// Makes room for `count` more props of a kind, so that neither taking their slots nor entering them can fail.
bool wend__props_reserve(Props* props, PropKind kind, uint32_t count, const wend_allocator* allocator);
// Gives a prop a slot, which it returns, and enters it.
uint32_t wend__props_add(Props* props, const Prop* prop);
// Enters a prop in its tree and among the doors, or takes it out. Its `bounds` must not change in between.
void wend__props_enter(Props* props, uint32_t slot);
void wend__props_withdraw(Props* props, uint32_t slot);
// Enters all the props at once, with the same result. False if memory ran out.
bool wend__props_enter_all(Props* props, const wend_allocator* allocator);

// While `shows` is false, no query finds the prop.
void wend__props_show(Props* props, uint32_t slot, bool shows);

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

// The obstacles, the shut doors and the decks.
static inline Shapes props_shapes(const Props* props) {
    return (Shapes){&props->solid, &props->trees[PROP_DECK]};
}

// The obstacles and the shut doors.
static inline Shapes props_still_shapes(const Props* props) {
    return (Shapes){&props->solid, &props->trees[PROP_DOOR]};
}

// The obstacles and the shafts.
static inline Shapes props_baked_shapes(const Props* props) {
    return (Shapes){&props->ground, &props->trees[PROP_SHAFT]};
}

static inline const Prop* props_find(const Props* props, uint64_t handle, PropKind kind) {
    const uint32_t slot = pool_find(&props->pool, handle);
    return slot != NO_INDEX && props->items.items[slot].kind == kind ? &props->items.items[slot] : NULL;
}

// The door with an index among the `door_slots`.
static inline const Prop* props_door(const Props* props, uint32_t index) {
    WEND_ASSERT(index < props->door_slots.count);
    return &props->items.items[props->door_slots.items[index]];
}

#endif
