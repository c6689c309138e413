// The public calls on obstacles.
#include "base/error.h"
#include "change/prop.h"

wend_obstacle_def wend_obstacle_def_default(void) {
    return (wend_obstacle_def){0};
}

wend_status wend_obstacle_create(wend_world* world, const wend_obstacle_def* def, wend_obstacle* obstacle,
                                 wend_error* error) {
    if (obstacle != NULL) {
        *obstacle = (wend_obstacle){0};
    }
    if (world == NULL || def == NULL || obstacle == NULL) {
        return FAIL_NULL(error);
    }
    if (!RESERVED_IS_CLEAR(def, wend_obstacle_def, error)) {
        return WEND_ERROR_INVALID;
    }
    const Prop prop = {.position = def->position, .rotation = def->rotation, .shut = true, .placed_at = world->time};
    return wend__prop_create(world, prop, &def->shapes, def->name, &obstacle->id, error);
}

static wend_status obstacle_move(wend_world* world, wend_obstacle obstacle, wend_vec3 position, wend_vec3 rotation,
                                 bool carries, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__prop_find(world, obstacle.id, PROP_OBSTACLE, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    Props* props = &world->overlay->props;
    const Prop before = props->items.items[slot];
    Prop moved = before;
    moved.position = position;
    moved.rotation = rotation;
    moved.placed_at = world->time;
    if ((vec3_equal(position, before.position) && vec3_equal(rotation, before.rotation)) ||
        (status = wend__prop_place(&moved, error)) != WEND_OK) {
        return status;
    }
    Change change = wend__prop_change(world, slot);
    change.arriving = moved.placed;
    change.leaving = before.placed;
    change.leaving_since = before.placed_at;
    change.carrier = carries ? &before : NULL;
    change.rebakes = true;
    change.review = REVIEW_NEAR;
    if (!wend__change_prepare(world, &change)) {
        wend_level_destroy(moved.placed);
        return FAIL_MEMORY(error);
    }
    wend__props_withdraw(props, slot);
    props->items.items[slot] = moved;
    wend__props_enter(props, slot);
    wend__props_show(props, slot, false);
    wend__change_commit(world, &change);
    wend_level_destroy(before.placed);
    return WEND_OK;
}

wend_status wend_obstacle_move(wend_world* world, wend_obstacle obstacle, wend_vec3 position, wend_vec3 rotation,
                               wend_error* error) {
    return obstacle_move(world, obstacle, position, rotation, false, error);
}

wend_status wend_obstacle_carry(wend_world* world, wend_obstacle obstacle, wend_vec3 position, wend_vec3 rotation,
                                wend_error* error) {
    return obstacle_move(world, obstacle, position, rotation, true, error);
}

wend_status wend_obstacle_destroy(wend_world* world, wend_obstacle obstacle, wend_error* error) {
    return wend__prop_destroy(world, obstacle.id, PROP_OBSTACLE, error);
}

wend_status wend_obstacle_get_info(const wend_world* world, wend_obstacle obstacle, wend_obstacle_info* info,
                                   wend_error* error) {
    uint32_t slot = 0;
    const wend_status status =
        info != NULL ? wend__prop_find(world, obstacle.id, PROP_OBSTACLE, &slot, error) : FAIL_NULL(error);
    if (status == WEND_OK) {
        const Prop* prop = &world->overlay->props.items.items[slot];
        *info = (wend_obstacle_info){.name = prop->name.items,
                                     .position = prop->position,
                                     .rotation = prop->rotation,
                                     .bounds = prop->placed->bounds};
    }
    return status;
}

wend_obstacle wend_world_find_obstacle(const wend_world* world, const char* name) {
    uint32_t slot = 0;
    return (wend_obstacle){name != NULL ? wend__prop_next(world, PROP_OBSTACLE, name, &slot) : 0};
}

uint32_t wend_world_list_obstacles(const wend_world* world, wend_obstacle* out, uint32_t capacity) {
    uint32_t count = 0;
    uint32_t slot = 0;
    for (uint64_t id = 0; (id = wend__prop_next(world, PROP_OBSTACLE, NULL, &slot)) != 0; count++) {
        if (out != NULL && count < capacity) {
            out[count].id = id;
        }
    }
    return count;
}
