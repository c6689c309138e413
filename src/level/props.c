#include "level/props.h"

#include "base/angle.h"
#include "base/error.h"
#include "level/distance.h"
#include "level/stored.h"

static const Member prop_members[] = {MEMBER(STATE, Prop, name), {0}};

static const Member props_members[] = {
    MEMBER(STATE, Props, pool.slots), MEMBER(NESTED, Props, items), MEMBER(STATE, Props, door_slots),
    MEMBER(STATE, Props, sorting), // a copy needs the room, since a prop's going cannot fail
    MEMBER(STATE, Props, obstacles),  MEMBER(STATE, Props, doors),  {0},
};

void wend__props_lay_over(Props* props, const wend_level* level) {
    WEND_ASSERT(props->pool.used == 0);
    props->ground = *level;
    props->ground.props = props;
    props->solid = props->ground;
}

void wend__prop_release(Prop* prop, const wend_allocator* allocator) {
    wend_level_destroy(prop->local);
    wend_level_destroy(prop->placed);
    wend__release_members(prop, prop_members, allocator);
    *prop = (Prop){0};
}

void wend__props_release(Props* props, const wend_allocator* allocator) {
    for (uint32_t i = 0; i < props->items.count; i++) {
        wend__prop_release(&props->items.items[i], allocator);
    }
    wend__release_members(props, props_members, allocator);
}

static wend_level* level_share(Copier* copier, wend_level* to, wend_level* from) {
    wend_level* level = wend__copy_shared(copier, to, from, wend__level_type());
    if (level != to && level != from) {
        level->allocator = *copier->owner;
    }
    return level;
}

static void prop_copy(Copier* copier, void* target, const void* source) {
    Prop* to = target;
    Prop merged = *(const Prop*)source;
    merged.local = level_share(copier, to->local, merged.local);
    merged.placed = level_share(copier, to->placed, merged.placed);
    wend__copy_members(copier, &merged, to, prop_members);
    COPY_COMMIT(copier, to, merged);
}

void wend__props_copy(Copier* copier, Props* to, const Props* from) {
    wend__copy_items(copier, &to->items, &from->items, &(ItemType){sizeof(Prop), &(Prop){0}, prop_copy});
    Props merged = *from;
    wend__copy_members(copier, &merged, to, props_members);
    merged.ground = to->ground;
    merged.solid = to->solid;
    merged.ground.bvh.next = merged.doors.next = from->doors.next != NULL ? &to->obstacles : NULL;
    merged.solid.bvh.next = from->solid.bvh.next != NULL ? &to->doors : NULL;
    COPY_COMMIT(copier, to, merged);
}

void wend__prop_find_digest(Prop* prop) {
    Writer writer = {0};
    wend__level_write(prop->local, &writer);
    prop->digest = (Digest){writer.hash, writer.size};
}

static wend_status level_add_shapes(wend_level* level, const wend_shapes* shapes, wend_error* error) {
    uint64_t total = (uint64_t)shapes->box_count + shapes->convex_count;
    for (uint32_t i = 0; i < shapes->mesh_count && total <= WEND_MAX_OBSTACLE_SHAPES; i++) {
        const wend_mesh* mesh = &shapes->meshes[i];
        total += (mesh->index_count != 0 ? mesh->index_count : mesh->vertex_count) / 3;
    }
    if (total > WEND_MAX_OBSTACLE_SHAPES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a door or an obstacle has at most %d shapes", WEND_MAX_OBSTACLE_SHAPES);
    }
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < shapes->box_count && status == WEND_OK; i++) {
        status = wend_level_add_box(level, &shapes->boxes[i], error);
    }
    for (uint32_t i = 0; i < shapes->convex_count && status == WEND_OK; i++) {
        status = wend_level_add_convex(level, &shapes->convexes[i], error);
    }
    for (uint32_t i = 0; i < shapes->mesh_count && status == WEND_OK; i++) {
        status = wend_level_add_mesh(level, &shapes->meshes[i], error);
    }
    return status == WEND_OK && level->solids.count + level->triangles.count == 0
               ? FAIL(error, WEND_ERROR_INVALID, "a door or an obstacle needs at least one shape")
               : status;
}

wend_status wend__prop_take_shapes(Prop* prop, const wend_shapes* shapes, const char* name,
                                   const wend_allocator* allocator, wend_error* error) {
    if (!RESERVED_IS_CLEAR(shapes, wend_shapes, error)) {
        return WEND_ERROR_INVALID;
    }
    if ((shapes->boxes == NULL && shapes->box_count > 0) || (shapes->convexes == NULL && shapes->convex_count > 0) ||
        (shapes->meshes == NULL && shapes->mesh_count > 0)) {
        return FAIL(error, WEND_ERROR_INVALID, "the shapes have a count, but a null pointer");
    }
    name = name != NULL ? name : "";
    if (!ARRAY_RESIZE(allocator, prop->name, strlen(name) + 1)) {
        return FAIL_MEMORY(error);
    }
    prop->name.count = prop->name.capacity;
    memcpy(prop->name.items, name, prop->name.count);
    wend_status status = wend_level_create(&(wend_level_def){.allocator = *allocator}, &prop->local, error);
    status = status == WEND_OK ? level_add_shapes(prop->local, shapes, error) : status;
    if (status == WEND_OK) {
        wend__prop_find_digest(prop);
    }
    return status;
}

typedef struct Transform {
    Vec axes[3];
    Vec origin;
} Transform;

static Vec transform_direction(const Transform* transform, Vec v) {
    return vec_add_scaled(vec_add_scaled(vec_scale(transform->axes[0], v.x), transform->axes[1], v.y),
                          transform->axes[2], v.z);
}

static wend_vec3 transform_point(const Transform* transform, wend_vec3 point) {
    return vec_round(vec_add(transform->origin, transform_direction(transform, vec_from(point))));
}

static bool level_copy_transformed(wend_level* level, const wend_level* source, const Transform* transform) {
    const wend_allocator* allocator = &level->allocator;
    if (!ARRAY_RESIZE(allocator, level->triangles, source->triangles.count) ||
        !ARRAY_RESIZE(allocator, level->solids, source->solids.count) ||
        !ARRAY_COPY(allocator, level->points, source->points) || !ARRAY_COPY(allocator, level->faces, source->faces) ||
        !ARRAY_COPY(allocator, level->corners, source->corners) ||
        !ARRAY_COPY(allocator, level->no_ground_triangles, source->no_ground_triangles) ||
        !ARRAY_COPY(allocator, level->no_ground_solids, source->no_ground_solids)) {
        return false;
    }
    for (uint32_t i = 0; i < level->points.count; i++) {
        level->points.items[i] = vec_round(transform_direction(transform, vec_from(level->points.items[i])));
    }
    for (uint32_t i = 0; i < level->faces.count; i++) {
        level->faces.items[i].normal = transform_direction(transform, level->faces.items[i].normal);
    }
    for (uint32_t i = 0; i < source->triangles.count; i++) {
        const Triangle* triangle = &source->triangles.items[i];
        const wend_vec3* corners = triangle->corners;
        level->triangles.items[level->triangles.count++] =
            (Triangle){{transform_point(transform, corners[0]), transform_point(transform, corners[1]),
                        transform_point(transform, corners[2])},
                       triangle->id};
        wend__level_grow_bounds(level, i);
    }
    for (uint32_t i = 0; i < source->solids.count; i++) {
        Solid* solid = &level->solids.items[level->solids.count++];
        *solid = source->solids.items[i];
        solid->origin = transform_point(transform, solid->origin);
        wend__level_grow_bounds(level, i | SHAPE_SOLID);
    }
    return true;
}

// The half-metre in which a coordinate lies, with a zero between each two of its 16 bits.
static uint32_t coordinate_spread(float metres) {
    uint32_t bits = min_u((uint32_t)(2 * (metres + WEND_MAX_COORDINATE)), UINT16_MAX);
    bits = (bits | bits << 8U) & 0x00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

static uint32_t bounds_z_order(wend_bounds box) {
    return coordinate_spread((box.min.x + box.max.x) / 2) << 1U | coordinate_spread((box.min.z + box.max.z) / 2);
}

void wend__prop_take_placed(Prop* prop, wend_level* placed) {
    WEND_ASSERT(placed->bvh.count > 0);
    prop->placed = placed;
    prop->root = placed->bvh.items[0];
    prop->z_order = bounds_z_order(placed->bounds);
}

wend_status wend__prop_place(Prop* prop, wend_error* error) {
    prop->placed = NULL;
    if (!vec_in_range(prop->position) || !vec_within(vec_from(prop->rotation), 0x1p100)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "an obstacle needs a position within %d m of the origin, and a finite rotation",
                    WEND_MAX_COORDINATE);
    }
    const Transform transform = {{wend__angle_rotate((Vec){1, 0, 0}, prop->rotation),
                                  wend__angle_rotate((Vec){0, 1, 0}, prop->rotation),
                                  wend__angle_rotate((Vec){0, 0, 1}, prop->rotation)},
                                 vec_from(prop->position)};
    wend_level* placed = NULL;
    wend_status status = wend_level_create(&(wend_level_def){.allocator = prop->local->allocator}, &placed, error);
    if (status == WEND_OK && !level_copy_transformed(placed, prop->local, &transform)) {
        status = FAIL_MEMORY(error);
    }
    if (status == WEND_OK && !(vec_in_range(placed->bounds.min) && vec_in_range(placed->bounds.max))) {
        status = FAIL(error, WEND_ERROR_LIMIT, "the shapes reach more than %d m from the origin", WEND_MAX_COORDINATE);
    }
    status = status == WEND_OK ? wend_level_build(placed, error) : status;
    if (status != WEND_OK) {
        wend_level_destroy(placed);
        return status;
    }
    wend__prop_take_placed(prop, placed);
    return WEND_OK;
}

static Bvh* props_bvh(Props* props, const Prop* prop) {
    return prop->is_door ? &props->doors : &props->obstacles;
}

bool wend__props_reserve_trees(Props* props, const Prop* prop, uint32_t slot_count, uint64_t node_count,
                               const wend_allocator* allocator) {
    return ARRAY_RESERVE(allocator, props->sorting, 2 * (uint64_t)slot_count) &&
           (!prop->is_door || ARRAY_RESERVE(allocator, props->door_slots, slot_count)) &&
           ARRAY_RESERVE(allocator, *props_bvh(props, prop), node_count);
}

bool wend__props_reserve(Props* props, const Prop* prop, const wend_allocator* allocator) {
    const uint32_t slot_count = max_u(pool_peek(&props->pool) + 1, props->items.count);
    return pool_reserve(&props->pool, allocator) && ARRAY_RESERVE(allocator, props->items, slot_count) &&
           wend__props_reserve_trees(props, prop, slot_count,
                                     (uint64_t)props_bvh(props, prop)->count + prop_node_count(prop), allocator);
}

void wend__props_show(Props* props, uint32_t slot, bool shows) {
    const Prop* prop = &props->items.items[slot];
    props_bvh(props, prop)->items[prop->first_node].bounds.min.y = shows ? prop->root.bounds.min.y : INFINITY;
}

// How many of some sorted items lack the highest bit in which their keys differ. Half of them, if the keys are equal.
static uint32_t z_order_split(const Keyed* items, uint32_t count) {
    const uint32_t first = keyed_key(items[0]);
    const uint32_t last = keyed_key(items[count - 1]);
    uint32_t low = 0;
    uint32_t high = first != last ? count - 1 : count / 2;
    while (first != last && low + 1 < high) {
        const uint32_t middle = (low + high) / 2;
        *((keyed_key(items[middle]) ^ first) < (keyed_key(items[middle]) ^ last) ? &low : &high) = middle;
    }
    return high;
}

static wend_bounds props_emit_one(Props* props, Bvh* bvh, uint32_t slot) {
    Prop* prop = &props->items.items[slot];
    const uint32_t count = prop->root.end;
    const BvhNode* own = count == 1 ? &prop->root : prop->placed->bvh.items;
    WEND_ASSERT(slot < SHAPE_PROP >> PROP_SHIFT && count == prop->placed->bvh.count &&
                bvh->count + count <= bvh->capacity);
    prop->first_node = bvh->count;
    for (const BvhNode* node = own; node < own + count; node++) {
        bvh->items[bvh->count++] =
            (BvhNode){node->bounds, node->end + prop->first_node, node->item | SHAPE_PROP | slot << PROP_SHIFT};
    }
    if (prop->is_door) {
        wend__props_show(props, slot, prop_is_solid(prop));
    }
    return prop->root.bounds;
}

// Appends a tree over some sorted slots, and returns its box.
// NOLINTNEXTLINE(misc-no-recursion): once for each bit of a key, and then it halves
static wend_bounds props_emit(Props* props, Bvh* bvh, const Keyed* slots, uint32_t count) {
    if (count == 1) {
        return props_emit_one(props, bvh, keyed_value(slots[0]));
    }
    WEND_ASSERT(bvh->count < bvh->capacity);
    BvhNode* node = &bvh->items[bvh->count++];
    const uint32_t split = z_order_split(slots, count);
    const wend_bounds first = props_emit(props, bvh, slots, split);
    const wend_bounds second = props_emit(props, bvh, slots + split, count - split);
    *node = (BvhNode){bounds_join(first, second), bvh->count, 0};
    return node->bounds;
}

// Builds over the first `count` items of `sorting`.
static void props_build_tree(Props* props, Bvh* bvh, uint32_t count) {
    Keyed* slots = props->sorting.items;
    bvh->count = 0;
    if (count > 0) {
        wend__sort_keyed(slots, count, 32, slots + count, count);
        props_emit(props, bvh, slots, count);
    }
}

void wend__props_rebuild_bvh(Props* props) {
    WEND_ASSERT(2 * props->items.count <= props->sorting.capacity);
    props->sorting.count = 2 * props->items.count;
    props->door_slots.count = props->opening_count = 0;
    uint32_t obstacle_count = 0;
    for (uint32_t slot = 0; slot < props->items.count; slot++) {
        const Prop* prop = &props->items.items[slot];
        if (props_has_door(props, slot)) {
            props->door_slots.items[props->door_slots.count++] = slot;
            props->opening_count += prop_has_openers(prop);
        } else if (pool_in_use(&props->pool, slot)) {
            props->sorting.items[obstacle_count++] = keyed(prop->z_order, slot);
        }
    }
    props_build_tree(props, &props->obstacles, obstacle_count);
    for (uint32_t i = 0; i < props->door_slots.count; i++) {
        props->sorting.items[i] = keyed(props_door(props, i)->z_order, props->door_slots.items[i]);
    }
    props_build_tree(props, &props->doors, props->door_slots.count);
    props->ground.bvh.next = props->doors.next = &props->obstacles;
    props->solid.bvh.next = &props->doors;
}

bool wend__shapes_near_way(Shapes shapes, Vec from, Vec to, Range axis, double radius) {
    const Vec ends[4] = {vec_raise(from, axis.low), vec_raise(from, axis.high), vec_raise(to, axis.low),
                         vec_raise(to, axis.high)};
    const wend_bounds bounds = bounds_of_segment(vec_min(ends[0], ends[2]), vec_max(ends[1], ends[3]), radius);
    for (BvhWalk walk = bvh_walk(shapes.bvh, bounds); bvh_next(&walk);) {
        const Shape shape = level_shape(shapes.level, walk.item);
        if (wend__shape_separation(&shape, ends, 4, radius).gap < radius) {
            return true;
        }
    }
    return false;
}
