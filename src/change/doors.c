// The public calls on doors.
#include "base/error.h"
#include "change/prop.h"
#include "move/doorways.h"
#include "wend/door.h"
#include "world/watch.h"

wend_door_def wend_door_def_default(void) {
    return (wend_door_def){.open = true, .open_time = 0.5F};
}

static wend_status door_take_openers(wend_world* world, const wend_door_def* def, Openers* openers, wend_error* error) {
    if (!(def->open_time >= 0 && def->open_time <= MAX_OPEN_SECONDS) ||
        (def->opens_for == NULL && def->opens_for_count > 0) || def->opens_for_count > WEND_MAX_FILTERS) {
        return FAIL(error, WEND_ERROR_INVALID,
                    "a door needs an open_time from 0 to %d s, and up to %d filters that it opens for",
                    MAX_OPEN_SECONDS, WEND_MAX_FILTERS);
    }
    if (def->opens_for_count == 0 && !def->opens_for_all) {
        return WEND_OK;
    }
    memset(openers->filters, def->opens_for_all ? UINT8_MAX : 0, sizeof openers->filters);
    openers->seconds = def->open_time;
    for (const wend_filter* filter = def->opens_for; filter != NULL && filter < def->opens_for + def->opens_for_count;
         filter++) {
        if (wend__filter_find(world, *filter, error) != WEND_OK) {
            return WEND_ERROR_HANDLE;
        }
        openers->filters[filter->id / 64] |= (uint64_t)1 << filter->id % 64;
    }
    return watch_reserve(world) ? WEND_OK : FAIL_MEMORY(error);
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
    Prop prop = {.kind = PROP_DOOR, .shut = !def->open, .waits = def->wait};
    const wend_status status = door_take_openers(world, def, &prop.openers, error);
    return status == WEND_OK ? wend__prop_create(world, prop, &def->shapes, def->name, &door->id, error) : status;
}

wend_status wend_door_destroy(wend_world* world, wend_door door, wend_error* error) {
    return wend__prop_destroy(world, door.id, PROP_DOOR, error);
}

wend_status wend_door_set_open(wend_world* world, wend_door door, bool open, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__prop_find(world, door.id, PROP_DOOR, &slot, error);
    if (status != WEND_OK || world->overlay->props.items.items[slot].shut != open) {
        return status;
    }
    Props* props = &world->overlay->props;
    Prop* prop = &props->items.items[slot];
    Change change = wend__prop_change(world, slot);
    *(open ? &change.leaving : &change.arriving) = prop->placed;
    change.review = open ? REVIEW_NEAR : REVIEW_NONE;
    if (!wend__change_prepare(world, &change)) {
        return FAIL_MEMORY(error);
    }
    prop->shut = !open;
    prop->swing = (Swing){0};
    prop->flipped = !prop->flipped;
    world->queue.has_flips = true;
    wend__props_show(props, slot, false);
    wend__change_commit(world, &change);
    return WEND_OK;
}

wend_status wend_door_get_info(const wend_world* world, wend_door door, wend_door_info* info, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status =
        info != NULL ? wend__prop_find(world, door.id, PROP_DOOR, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        const Prop* prop = &world->overlay->props.items.items[slot];
        *info = (wend_door_info){.name = prop->name.items,
                                 .bounds = prop->placed->bounds,
                                 .open = !prop->shut,
                                 .wait = prop->waits,
                                 .swing = wend__door_swing(prop, world->time),
                                 .held = prop->swing.held};
    }
    return status;
}

wend_door wend_world_find_door(const wend_world* world, const char* name) {
    uint32_t slot = 0;
    return (wend_door){name != NULL ? wend__prop_next(world, PROP_DOOR, name, &slot) : 0};
}

uint32_t wend_world_list_doors(const wend_world* world, wend_door* out, uint32_t capacity) {
    uint32_t count = 0;
    uint32_t slot = 0;
    for (uint64_t id = 0; (id = wend__prop_next(world, PROP_DOOR, NULL, &slot)) != 0; count++) {
        if (out != NULL && count < capacity) {
            out[count].id = id;
        }
    }
    return count;
}
