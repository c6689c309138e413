#include "entity/look.h"

#include "base/error.h"
#include "entity/send.h"
#include "wend/orders.h"
#include "world/check.h"

// Metres in XZ within which a target gives no direction.
#define LEAST_LOOK 1e-3

// The facing that an entity shows: its gaze while it looks, and else its body's.
static Facing entity_shown_facing(const wend_world* world, uint32_t slot) {
    const Manner* manner = entity_manner(world, slot);
    return manner != NULL && manner->look != LOOK_NONE ? manner->gaze : entity_body_facing(world, slot);
}

uint16_t wend__entity_heading(const wend_world* world, uint32_t slot) {
    return facing_heading_at(entity_shown_facing(world, slot), entity_turning(world, slot), world->time);
}

wend_vec3 wend__entity_facing(const wend_world* world, uint32_t slot) {
    return facing_direction(entity_shown_facing(world, slot), entity_turning(world, slot), world->time);
}

void wend__entity_end_look(wend_world* world, uint32_t slot) {
    Manner* manner = entity_manner(world, slot);
    if (manner == NULL || manner->look == LOOK_NONE) {
        return;
    }
    Progress* progress = entity_progress(world, slot);
    const uint16_t heading = (uint16_t)entity_body_facing(world, slot).bits;
    progress->facing = facing_still(wend__entity_heading(world, slot));
    progress_turn(world, progress, world->time, heading);
    *manner = (Manner){.walked = manner->walked, .outing = manner->outing, .gait = manner->gait};
    uint32_t* looker = world->lookers.items;
    while (*looker != slot) {
        looker++;
    }
    *looker = world->lookers.items[--world->lookers.count];
}

static void entity_aim_gaze(wend_world* world, uint32_t slot) {
    Manner* manner = entity_manner(world, slot);
    const uint32_t target = pool_find(&world->entity_pool, manner->target.id);
    manner->point = target != NO_INDEX ? entity_position(world, target) : manner->point;
    const Vec2 way = vec2_xz(vec_sub(vec_from(manner->point), vec_from(entity_position(world, slot))));
    if (vec2_length(way) > LEAST_LOOK) {
        manner->gaze = facing_turn(manner->gaze, entity_turning(world, slot), world->time, heading_of(way));
    }
}

void wend__looks_update(wend_world* world) {
    for (uint32_t i = world->lookers.count; i-- > 0;) {
        const uint32_t slot = world->lookers.items[i];
        const wend_entity target = entity_manner(world, slot)->target;
        if (target.id != 0 && pool_find(&world->entity_pool, target.id) == NO_INDEX) {
            wend__entity_end_look(world, slot);
        } else {
            entity_aim_gaze(world, slot);
        }
    }
}

static wend_status entity_look(wend_world* world, uint32_t slot, wend_entity target, wend_vec3 point,
                               wend_error* error) {
    if (!wend__entity_need_manner(world, slot) || !ARRAY_RESERVE_MORE(&world->allocator, world->lookers, 1)) {
        return FAIL_MEMORY(error);
    }
    Manner* manner = entity_manner(world, slot);
    if (manner->look == LOOK_NONE) {
        manner->gaze = entity_body_facing(world, slot);
        manner->look = entity_is_paused(world, slot) ? LOOK_IN_PAUSE : LOOK_HELD;
        world->lookers.items[world->lookers.count++] = slot;
    }
    manner->target = target;
    manner->point = point;
    entity_aim_gaze(world, slot);
    return WEND_OK;
}

wend_status wend_entity_look_at_point(wend_world* world, wend_entity entity, wend_vec3 point, wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    status = status == WEND_OK ? wend__check_position(point, error) : status;
    return status == WEND_OK ? entity_look(world, slot, (wend_entity){0}, point, error) : status;
}

wend_status wend_entity_look_at(wend_world* world, wend_entity entity, wend_entity target, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK) {
        return status;
    }
    if (pool_find(&world->entity_pool, target.id) == NO_INDEX) {
        return FAIL(error, WEND_ERROR_HANDLE, "the target is not in this world");
    }
    return target.id != entity.id ? entity_look(world, slot, target, (wend_vec3){0}, error)
                                  : FAIL(error, WEND_ERROR_INVALID, "an entity cannot look at itself");
}

wend_status wend_entity_look_away(wend_world* world, wend_entity entity, wend_error* error) {
    uint32_t slot = 0;
    const wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status == WEND_OK) {
        wend__entity_end_look(world, slot);
    }
    return status;
}

wend_status wend_entity_set_facing(wend_world* world, wend_entity entity, wend_vec3 facing, bool at_once,
                                   wend_error* error) {
    uint32_t slot = 0;
    wend_status status = wend__entity_find(world, entity, &slot, error);
    if (status != WEND_OK || (status = wend__check_facing(facing, error)) != WEND_OK) {
        return status;
    }
    if (facing.x == 0 && facing.z == 0) {
        return FAIL(error, WEND_ERROR_INVALID, "a facing needs a horizontal direction");
    }
    Progress* progress = entity_progress(world, slot);
    const uint16_t heading = heading_of(vec2_xz(vec_from(facing)));
    progress->facing = at_once ? facing_still(heading) : entity_body_facing(world, slot);
    progress_turn(world, progress, world->time, heading);
    if (entity_group(world, slot) != GROUP_FAST && entity_agent(world, slot)->avoid.posted) {
        entity_agent(world, slot)->avoid.heading = heading;
    }
    wend__entity_face_leg(world, slot);
    return WEND_OK;
}
