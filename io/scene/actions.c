// What each action of a script does to the world.
#include <math.h>

#include "scene/description.h"
#include "wend/edit.h"

bool wend__io_is_scripted(const wend_scene* scene, uint32_t group) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->npcs.group == group ||
            (action->verb == VERB_UPDATE && action->route == scene->groups[group].route)) {
            return true;
        }
    }
    return false;
}

const Action* wend__io_find_destruction(const wend_scene* scene, uint32_t npc) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        if (scene->actions[i].verb == VERB_DESTROY && wend__io_range_has(scene->actions[i].npcs, npc)) {
            return &scene->actions[i];
        }
    }
    return NULL;
}

uint64_t wend__io_npc_seed(const wend_scene_group* group, uint32_t npc) {
    return (uint64_t)group->seed << 32 | (npc - group->first);
}

// An NPC never targets itself, or an NPC that has been destroyed.
static wend_status start_behaviour(wend_scene* scene, const Action* action, uint32_t npc, wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_entity target = wend_scene_get_entity(scene, action->target);
    if (npc == action->target || (action->target != WEND_NO_INDEX && !wend_entity_is_valid(world, target))) {
        return WEND_OK;
    }
    if (action->verb == VERB_CHASE) {
        wend_chase_def chase = action->chase;
        chase.target = target;
        chase.home = action->has_home ? chase.home : wend_entity_get_position(world, scene->entities[npc]);
        return wend_entity_chase(world, scene->entities[npc], &chase, error);
    }
    if (action->verb == VERB_FLEE) {
        wend_flee_def flee = action->flee;
        flee.target = target;
        return wend_entity_flee(world, scene->entities[npc], &flee, error);
    }
    wend_follow_def follow = wend__io_formation_place(action, npc);
    follow.leader = target;
    return wend_entity_follow(world, scene->entities[npc], &follow, error);
}

static wend_status set_avoiding(wend_world* world, wend_entity entity, bool avoid, wend_error* error) {
    wend_entity_state state;
    const wend_status status = wend_entity_get_state(world, entity, &state, error);
    if (status != WEND_OK) {
        return status;
    }
    return wend_entity_set_flags(world, entity,
                                 avoid ? state.flags | WEND_AVOID : state.flags & ~(wend_flags)WEND_AVOID, error);
}

static wend_status start_look(wend_scene* scene, const Action* action, uint32_t npc, wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_entity target = wend_scene_get_entity(scene, action->target);
    if (action->target == WEND_NO_INDEX) {
        return wend_entity_look_at_point(world, scene->entities[npc], action->place.position, error);
    }
    return npc != action->target && wend_entity_is_valid(world, target)
               ? wend_entity_look_at(world, scene->entities[npc], target, error)
               : WEND_OK;
}

static wend_status order_npc(wend_scene* scene, const Action* action, OrderHandles handles, uint32_t npc,
                             wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_entity entity = scene->entities[npc];
    wend_wander_def wander = action->wander;
    wend_investigate_def investigate = action->investigate;
    switch (action->verb) {
    case VERB_GO_TO:
        return wend_entity_go_to(world, entity, &action->place, error);
    case VERB_GO_NEAR:
        return wend_entity_go_near(world, entity, &action->place, error);
    case VERB_WANDER:
        wander.seed = wend__io_npc_seed(&scene->groups[action->npcs.group], npc);
        return wend_entity_wander(world, entity, &wander, error);
    case VERB_ROUTE:
        return wend_entity_set_route(world, entity, handles.route, action->start_stop, error);
    case VERB_SCHEDULE:
        return wend_entity_set_schedule(world, entity, handles.schedule, error);
    case VERB_TELEPORT:
        return wend_entity_teleport(world, entity, action->place.position, error);
    case VERB_SPEED:
        return wend_entity_set_speed(world, entity, action->speed, error);
    case VERB_AVOID:
        return set_avoiding(world, entity, action->avoid, error);
    case VERB_GAIT:
        return wend_entity_set_gait(world, entity, scene->gaits[action->gait].handle, error);
    case VERB_FACE:
        return wend_entity_set_facing(world, entity, action->place.facing, false, error);
    case VERB_LOOK_AT:
        return start_look(scene, action, npc, error);
    case VERB_LOOK_AWAY:
        return wend_entity_look_away(world, entity, error);
    case VERB_INVESTIGATE:
        investigate.seed = wend__io_npc_seed(&scene->groups[action->npcs.group], npc);
        return wend_entity_investigate(world, entity, &investigate, error);
    case VERB_PUSH:
        return wend_entity_push(world, entity, action->push, error);
    case VERB_CHASE:
    case VERB_FLEE:
    case VERB_FOLLOW:
        return start_behaviour(scene, action, npc, error);
    case VERB_RETURN:
        return wend_entity_return(world, entity, error);
    case VERB_DESTROY:
        return wend_entity_destroy(world, entity, error);
    case VERB_PAUSE:
        return wend_entity_pause(world, entity, error);
    case VERB_RESUME:
        return wend_entity_resume(world, entity, error);
    default:
        return wend_entity_reverse(world, entity, error);
    }
}

// A game may have destroyed some of the action's NPCs, and the script goes on with the rest.
static wend_status order_npcs(wend_scene* scene, const Action* action, wend_error* error) {
    OrderHandles handles = {0};
    wend_status status = wend__io_find_handles(scene, action, &handles, error);
    // The place snaps at once, to ground that may have only just changed.
    if (status == WEND_OK && (action->verb == VERB_GO_TO || action->verb == VERB_GO_NEAR) &&
        wend_world_get_info(scene->compiled.world).stale_count != 0) {
        status = wend_world_catch_up(scene->compiled.world, error);
    }
    for (uint32_t npc = action->npcs.first; wend__io_range_has(action->npcs, npc) && status == WEND_OK; npc++) {
        wend_error cause;
        if (wend_entity_is_valid(scene->compiled.world, scene->entities[npc]) &&
            order_npc(scene, action, handles, npc, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, action->source, "NPC '%s': %s",
                           scene->groups[action->npcs.group].name, cause.message);
        }
    }
    return status;
}

static wend_status update_route(wend_scene* scene, const Action* action, wend_error* error) {
    wend_status status = WEND_OK;
    for (size_t i = 0; i < wend__io_walker_count(scene) && status == WEND_OK; i++) {
        const Walker walker = wend__io_walker_at(scene, i);
        const wend_route handle = scene->compiled.routes[wend__io_walker_cell(scene, action->route, walker)];
        wend_route_def def = wend__io_route_for_walker(&scene->compiled, action->model, walker);
        def.name = scene->routes[action->route].def.name;
        status = handle.id != 0 ? wend_route_update(scene->compiled.world, handle, &def, error) : WEND_OK;
    }
    return status;
}

// Does nothing for a door that the game has destroyed.
static wend_status swing_door(wend_scene* scene, const Action* action, wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_door door = wend_world_find_door(world, scene->doors[action->door].def.name);
    return door.id != 0 ? wend_door_set_open(world, door, action->verb == VERB_OPEN, error) : WEND_OK;
}

// The obstacle is found by name, so that the script needs no state. A game may have added or removed it ahead of the
// script.
static wend_status shift_obstacle(const wend_scene* scene, wend_world* world, const Action* action, wend_error* error) {
    wend_obstacle_def def = scene->obstacles[action->obstacle].def;
    wend_obstacle obstacle = wend_world_find_obstacle(world, def.name);
    wend_obstacle_info info;
    if (wend_obstacle_get_info(world, obstacle, &info, NULL) != WEND_OK) {
        def.position = action->place.position;
        def.rotation = action->rotation;
        return action->verb == VERB_ADD ? wend_obstacle_create(world, &def, &obstacle, error) : WEND_OK;
    }
    if (action->verb == VERB_REMOVE) {
        return wend_obstacle_destroy(world, obstacle, error);
    }
    return (action->carries ? wend_obstacle_carry : wend_obstacle_move)(
        world, obstacle, action->place.position, action->turns ? action->rotation : info.rotation, error);
}

// Metres from the level's bounds within which an obstacle adds ground. One that is parked far off adds none.
#define COVERED_METRES 100.0F

wend_status wend__io_cover_obstacle(const wend_scene* scene, wend_world* world, uint32_t obstacle, wend_error* error) {
    const wend_obstacle_def* def = &scene->obstacles[obstacle].def;
    wend_obstacle_info info;
    if (wend_obstacle_get_info(world, wend_world_find_obstacle(world, def->name), &info, NULL) != WEND_OK ||
        (def->shapes.box_count != 0 && def->shapes.boxes[0].no_ground)) {
        return WEND_OK;
    }
    const wend_bounds level = wend_level_get_info(scene->level).bounds;
    wend_bounds own = info.bounds;
    const float overhang = fmaxf(fmaxf(level.min.x - own.min.x, own.max.x - level.max.x),
                                 fmaxf(level.min.z - own.min.z, own.max.z - level.max.z));
    const float gap = fmaxf(fmaxf(level.min.x - own.max.x, own.min.x - level.max.x),
                            fmaxf(level.min.z - own.max.z, own.min.z - level.max.z));
    own.min =
        (wend_vec3){fmaxf(own.min.x, level.min.x - COVERED_METRES), 0, fmaxf(own.min.z, level.min.z - COVERED_METRES)};
    own.max =
        (wend_vec3){fminf(own.max.x, level.max.x + COVERED_METRES), 0, fminf(own.max.z, level.max.z + COVERED_METRES)};
    // Bounds that are too large for a navgrid leave the obstacle without ground there.
    const bool lacks_memory =
        overhang > 0 && gap <= COVERED_METRES && wend_world_extend(world, own, NULL) == WEND_ERROR_MEMORY;
    return lacks_memory ? FAIL_MEMORY(error) : WEND_OK;
}

wend_status wend__io_change_shapes(const wend_scene* scene, wend_world* world, const Action* action,
                                   wend_error* error) {
    if (action->obstacle != WEND_NO_INDEX) {
        const wend_status status = shift_obstacle(scene, world, action, error);
        return status == WEND_OK ? wend__io_cover_obstacle(scene, world, action->obstacle, error) : status;
    }
    const uint32_t* ids = action->shapes.data;
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < COUNT_IN(action->shapes, uint32_t) && status == WEND_OK; i++) {
        status = (action->verb == VERB_DEMOLISH ? wend_world_remove_shapes : wend_world_restore_shapes)(world, ids[i],
                                                                                                        error);
    }
    return status;
}

wend_status wend__io_apply_action(wend_scene* scene, const Action* action, wend_error* error) {
    if (action->npcs.count != 0) {
        return order_npcs(scene, action, error);
    }
    wend_status status = WEND_OK;
    if (action->verb == VERB_UPDATE) {
        status = update_route(scene, action, error);
    } else if (action->door != WEND_NO_INDEX) {
        status = swing_door(scene, action, error);
    } else if (wend__io_changes_shapes(action)) {
        status = wend__io_change_shapes(scene, scene->compiled.world, action, error);
    }
    if (status != WEND_OK) {
        wend__io_locate(error, scene->def.path, action->source);
    }
    return status;
}
