#include "change/prop.h"

#include "base/error.h"
#include "world/rebake.h"

static const char* prop_word(PropKind kind) {
    return kind == PROP_DOOR ? "door" : "obstacle";
}

wend_status wend__prop_find(const wend_world* world, uint64_t handle, PropKind kind, uint32_t* slot,
                            wend_error* error) {
    if (world == NULL) {
        return FAIL(error, WEND_ERROR_INVALID, "the world is null");
    }
    if (props_find(&world->overlay->props, handle, kind) == NULL) {
        return FAIL(error, WEND_ERROR_HANDLE, "the %s is %s", prop_word(kind),
                    handle == 0 ? "null" : "not in this world");
    }
    *slot = (uint32_t)handle;
    return WEND_OK;
}

static void change_name_prop(Change* change, uint64_t handle) {
    change->door.id = change->subject == SUBJECT_DOOR ? handle : 0;
    change->obstacle.id = change->subject == SUBJECT_DOOR ? 0 : handle;
}

static ChangeSubject prop_subject(const Prop* prop) {
    return prop->kind == PROP_DOOR ? SUBJECT_DOOR : SUBJECT_OBSTACLE;
}

Change wend__prop_change(const wend_world* world, uint32_t slot) {
    Change change = {.subject = prop_subject(&world->overlay->props.items.items[slot]), .prop = slot};
    change_name_prop(&change, pool_handle(&world->overlay->props.pool, slot));
    return change;
}

static wend_status world_add_prop(wend_world* world, const Prop* prop, uint64_t* handle, wend_error* error) {
    Props* props = &world->overlay->props;
    Change change = {.subject = prop_subject(prop),
                     .arriving = prop->shut ? prop->placed : NULL,
                     .rebakes = true,
                     .place = prop->placed->bounds};
    if (!wend__props_reserve(props, prop->kind, 1, &world->allocator) || !wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    change.prop = wend__props_add(props, prop);
    *handle = pool_handle(&props->pool, change.prop);
    change_name_prop(&change, *handle);
    wend__props_show(props, change.prop, false);
    if (prop->kind == PROP_DOOR) { // a stale tile may still name its slot
        queue_drop_search(&world->queue);
    }
    wend__change_commit(world, &change);
    return WEND_OK;
}

wend_status wend__prop_create(wend_world* world, Prop prop, const wend_shapes* shapes, const char* name,
                              uint64_t* handle, wend_error* error) {
    wend_status status = wend__world_need_level(world, prop.kind == PROP_DOOR ? "a door" : "an obstacle", error);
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

// Only while some door has openers does a step look at who waits for one to swing.
static void walkers_stop_opening_doors(wend_world* world) {
    Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = 0; row < walkers->count; row++) {
        walkers->items[row].blockage.opens_door = false;
    }
}

wend_status wend__prop_destroy(wend_world* world, uint64_t handle, PropKind kind, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__prop_find(world, handle, kind, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Props* props = &world->overlay->props;
    Prop prop = props->items.items[slot];
    Change change = wend__prop_change(world, slot);
    change.leaving = prop.placed;
    change.leaving_since = prop.placed_at;
    change.rebakes = true;
    change.review = REVIEW_NEAR;
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    wend__props_withdraw(props, slot);
    props->items.items[slot] = (Prop){0};
    pool_give_back(&props->pool, slot);
    if (kind == PROP_DOOR) {
        queue_drop_search(&world->queue);
    }
    if (prop_has_openers(&prop) && props->opening_count == 0) {
        walkers_stop_opening_doors(world);
    }
    wend__change_commit(world, &change);
    wend__prop_release(&prop, &world->allocator);
    return WEND_OK;
}

uint64_t wend__prop_next(const wend_world* world, PropKind kind, const char* name, uint32_t* slot) {
    for (; world != NULL && *slot < world->overlay->props.items.count; ++*slot) {
        const Props* props = &world->overlay->props;
        const Prop* prop = &props->items.items[*slot];
        if (pool_in_use(&props->pool, *slot) && prop->kind == kind &&
            (name == NULL || strcmp(prop->name.items, name) == 0)) {
            return pool_handle(&props->pool, (*slot)++);
        }
    }
    return 0;
}
