#include "level/props.h"

#include "base/angle.h"
#include "base/error.h"
#include "level/stored.h"

static const Member prop_members[] = {MEMBER(STATE, Prop, name), {0}};

static const Member props_members[] = {
    MEMBER(STATE, Props, pool.slots),
    MEMBER(NESTED, Props, items),
    MEMBER(STATE, Props, door_slots),
    MEMBER(STATE, Props, trees[PROP_OBSTACLE]),
    MEMBER(STATE, Props, trees[PROP_DOOR]),
    MEMBER(STATE, Props, trees[PROP_DECK]),
    MEMBER(STATE, Props, trees[PROP_SHAFT]),
    MEMBER(STATE, Props, removed),
    MEMBER(STATE, Props, sector_slots),
    MEMBER(STATE, Props, sector_levels), // NOLINT(bugprone-sizeof-expression): the items are pointers
    {0},
};

bool wend__props_lay_over(Props* props, const wend_level* level, const wend_allocator* allocator) {
    WEND_ASSERT(props->pool.used == 0);
    if (!ARRAY_RESIZE(allocator, props->sector_slots, (uint64_t)level->sectors.width * level->sectors.depth)) {
        return false;
    }
    while (props->sector_slots.count < props->sector_slots.capacity) {
        props->sector_slots.items[props->sector_slots.count++] = 0;
    }
    props->bare = *level;
    props->bare.props = props;
    props->ground = props->solid = props->bare;
    wend__props_link_views(props);
    return true;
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
    merged.bare = to->bare;
    merged.ground = to->ground;
    merged.solid = to->solid;
    if (copier->commits) {
        *to = merged;
        wend__props_link_views(to);
    }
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

static Transform transform_of(wend_vec3 position, wend_vec3 rotation) {
    return (Transform){{wend__angle_rotate((Vec){1, 0, 0}, rotation), wend__angle_rotate((Vec){0, 1, 0}, rotation),
                        wend__angle_rotate((Vec){0, 0, 1}, rotation)},
                       vec_from(position)};
}

Vec wend__prop_transform(wend_vec3 position, wend_vec3 rotation, Vec point, bool undoes) {
    const Transform transform = transform_of(position, rotation);
    const Vec way = vec_sub(point, transform.origin);
    return undoes ? (Vec){vec_dot(way, transform.axes[0]), vec_dot(way, transform.axes[1]),
                          vec_dot(way, transform.axes[2])}
                  : vec_add(transform.origin, transform_direction(&transform, point));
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

void wend__prop_take_placed(Prop* prop, wend_level* placed) {
    WEND_ASSERT(placed->bvh.count > 0);
    prop->placed = placed;
    wend__prop_set_bounds(prop, placed->bounds);
}

wend_status wend__prop_place(Prop* prop, wend_error* error) {
    prop->placed = NULL;
    if (!vec_in_range(prop->position) || !vec_within(vec_from(prop->rotation), 0x1p100)) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "an obstacle needs a position within %d m of the origin, and a finite rotation",
                    WEND_MAX_COORDINATE);
    }
    const Transform transform = transform_of(prop->position, prop->rotation);
    wend_level* placed = NULL;
    wend_status status = wend_level_create(&(wend_level_def){.allocator = prop->local->allocator}, &placed, error);
    if (status == WEND_OK && !level_copy_transformed(placed, prop->local, &transform)) {
        status = FAIL_MEMORY(error);
    }
    if (status == WEND_OK && !(vec_in_range(placed->bounds.min) && vec_in_range(placed->bounds.max))) {
        status = FAIL(error, WEND_ERROR_LIMIT, "the shapes reach more than %d m from the origin", WEND_MAX_COORDINATE);
    }
    status = status != WEND_OK || wend__level_build_tree(placed) ? status : FAIL_MEMORY(error);
    if (status != WEND_OK) {
        wend_level_destroy(placed);
        return status;
    }
    wend__prop_take_placed(prop, placed);
    return WEND_OK;
}
