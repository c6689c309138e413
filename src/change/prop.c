#include "change/prop.h"

#include "base/error.h"
#include "world/rebake.h"

static const char* prop_word(bool is_door) {
    return is_door ? "door" : "obstacle";
}

wend_status wend__prop_find(const wend_world* world, uint64_t handle, bool is_door, uint32_t* slot, wend_error* error) {
    if (world == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    if (props_find(&world->overlay->props, handle, is_door) == NULL) {
        return FAIL(error, WEND_ERROR_HANDLE, "the %s is %s", prop_word(is_door),
                    handle == 0 ? "null" : "not in this world");
    }
    *slot = (uint32_t)handle;
    return WEND_OK;
}

static void change_name_prop(Change* change, uint64_t handle) {
    change->door.id = change->is_door ? handle : 0;
    change->obstacle.id = change->is_door ? 0 : handle;
}

Change wend__prop_change(const wend_world* world, uint32_t slot, bool is_door) {
    Change change = {.prop = slot, .is_door = is_door};
    change_name_prop(&change, pool_handle(&world->overlay->props.pool, slot));
    return change;
}

static wend_status world_add_prop(wend_world* world, const Prop* prop, uint64_t* handle, wend_error* error) {
    Props* props = &world->overlay->props;
    Change change = {.arriving = prop->shut ? prop->placed : NULL,
                     .prop = pool_peek(&props->pool),
                     .is_door = prop->is_door,
                     .rebakes = true,
                     .place = prop->placed->bounds};
    if (!wend__props_reserve(props, prop, &world->allocator) || !wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    *handle = pool_handle(&props->pool, pool_take(&props->pool, change.prop));
    change_name_prop(&change, *handle);
    props->items.count = props->pool.slots.count;
    props->items.items[change.prop] = *prop;
    wend__props_rebuild_bvh(props);
    wend__props_show(props, change.prop, false);
    if (prop->is_door) { // a stale tile may still name its slot
        queue_drop_search(&world->queue);
    }
    wend__change_commit(world, &change);
    return WEND_OK;
}

wend_status wend__prop_create(wend_world* world, Prop prop, const wend_shapes* shapes, const char* name,
                              uint64_t* handle, wend_error* error) {
    wend_status status = wend__world_need_level(world, prop.is_door ? "a door" : "an obstacle", error);
    if (status == WEND_OK && world->overlay->props.pool.used == WEND_MAX_OBSTACLES) {
        return FAIL(error, WEND_ERROR_LIMIT, "a world holds at most %d doors and obstacles", WEND_MAX_OBSTACLES);
    }
    status = status == WEND_OK ? wend__prop_take_shapes(&prop, shapes, name, &world->allocator, error) : status;
    status = status == WEND_OK ? wend__prop_place(&prop, error) : status;
    status = status == WEND_OK ? world_add_prop(world, &prop, handle, error) : status;
    if (status != WEND_OK) {
        wend__prop_release(&prop, &world->allocator);
    }
    return status;
}

wend_status wend__prop_destroy(wend_world* world, uint64_t handle, bool is_door, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__prop_find(world, handle, is_door, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Props* props = &world->overlay->props;
    Prop prop = props->items.items[slot];
    Change change = wend__prop_change(world, slot, is_door);
    change.leaving = prop.placed;
    change.leaving_since = prop.placed_at;
    change.rebakes = true;
    change.review = REVIEW_NEAR;
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    props->items.items[slot] = (Prop){0};
    pool_give_back(&props->pool, slot);
    wend__props_rebuild_bvh(props);
    if (is_door) {
        queue_drop_search(&world->queue);
    }
    wend__change_commit(world, &change);
    wend__prop_release(&prop, &world->allocator);
    return WEND_OK;
}

uint64_t wend__prop_next(const wend_world* world, bool is_door, const char* name, uint32_t* slot) {
    for (; world != NULL && *slot < world->overlay->props.items.count; ++*slot) {
        const Props* props = &world->overlay->props;
        const Prop* prop = &props->items.items[*slot];
        if (pool_in_use(&props->pool, *slot) && prop->is_door == is_door &&
            (name == NULL || strcmp(prop->name.items, name) == 0)) {
            return pool_handle(&props->pool, (*slot)++);
        }
    }
    return 0;
}
