// The public calls on doors.
#include "base/error.h"
#include "change/prop.h"
#include "wend/door.h"

wend_door_def wend_door_def_default(void) {
    return (wend_door_def){.open = true};
}

wend_status wend_door_create(wend_world* world, const wend_door_def* def, wend_door* door, wend_error* error) {
    if (door != NULL) {
        *door = (wend_door){0};
    }
    if (world == NULL || def == NULL || door == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_door_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Prop prop = {.is_door = true, .shut = !def->open, .waits = def->wait};
    return wend__prop_create(world, prop, &def->shapes, def->name, &door->id, error);
}

wend_status wend_door_destroy(wend_world* world, wend_door door, wend_error* error) {
    return wend__prop_destroy(world, door.id, true, error);
}

wend_status wend_door_set_open(wend_world* world, wend_door door, bool open, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__prop_find(world, door.id, true, &slot, error);
    if (status != WEND_OK || world->overlay->props.items.items[slot].shut != open) {
        return status;
    }
    Props* props = &world->overlay->props;
    Prop* prop = &props->items.items[slot];
    Change change = wend__prop_change(world, slot, true);
    *(open ? &change.leaving : &change.arriving) = prop->placed;
    change.review = open ? REVIEW_NEAR : REVIEW_NONE;
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    prop->shut = !open;
    prop->flipped = !prop->flipped;
    world->queue.has_flips = true;
    wend__props_update_bvh(props, slot, false);
    wend__change_commit(world, &change);
    return WEND_OK;
}

wend_status wend_door_get_info(const wend_world* world, wend_door door, wend_door_info* info, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = info != NULL ? wend__prop_find(world, door.id, true, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        const Prop* prop = &world->overlay->props.items.items[slot];
        *info = (wend_door_info){
            .name = prop->name.items, .bounds = prop->placed->bounds, .open = !prop->shut, .wait = prop->waits};
    }
    return status;
}

wend_door wend_world_find_door(const wend_world* world, const char* name) {
    uint32_t slot = 0;
    return (wend_door){name != NULL ? wend__prop_next(world, true, name, &slot) : 0};
}

uint32_t wend_world_list_doors(const wend_world* world, wend_door* out, uint32_t capacity) {
    uint32_t count = 0;
    uint32_t slot = 0;
    for (uint64_t id = 0; (id = wend__prop_next(world, true, NULL, &slot)) != 0; count++) {
        if (out != NULL && count < capacity) {
            out[count].id = id;
        }
    }
    return count;
}
