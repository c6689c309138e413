// What each action of a script does to the world.
#include "scene/description.h"

#include "wend/path.h"

bool wend_io_is_scripted(const wend_scene* scene, uint32_t group) {
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->group == group || (action->verb == VERB_UPDATE && action->route == scene->groups[group].route)) {
            return true;
        }
    }
    return false;
}

uint64_t wend_io_npc_seed(const wend_scene_group* group, uint32_t npc) {
    return (uint64_t)group->seed << 32 | (npc - group->first);
}

// Compiled for the body of the action's NPCs.
typedef struct Handles {
    wend_route route;
    wend_schedule schedule;
} Handles;

static wend_status find_handles(wend_scene* scene, const Action* action, Handles* handles, wend_error* error) {
    const uint32_t body = scene->groups[action->group].body;
    if (action->verb == VERB_ROUTE) {
        return wend_io_compile_route(&scene->compiled, action->route, body, &handles->route, error);
    }
    if (action->verb == VERB_SCHEDULE) {
        return wend_io_compile_schedule(&scene->compiled, action->schedule, body, &handles->schedule, error);
    }
    return WEND_OK;
}

static wend_status order_npc(wend_scene* scene, const Action* action, Handles handles, uint32_t npc,
                             wend_error* error) {
    wend_world* world = scene->compiled.world;
    const wend_entity entity = scene->entities[npc];
    wend_wander_def wander = action->wander;
    switch (action->verb) {
    case VERB_GO_TO:
        return wend_entity_go_to(world, entity, &action->place, error);
    case VERB_WANDER:
        wander.seed = wend_io_npc_seed(&scene->groups[action->group], npc);
        return wend_entity_wander(world, entity, &wander, error);
    case VERB_ROUTE:
        return wend_entity_set_route(world, entity, handles.route, action->start_stop, error);
    case VERB_SCHEDULE:
        return wend_entity_set_schedule(world, entity, handles.schedule, error);
    case VERB_TELEPORT:
        return wend_entity_teleport(world, entity, action->place.position, error);
    case VERB_SPEED:
        return wend_entity_set_speed(world, entity, action->speed, error);
    case VERB_PAUSE:
        return wend_entity_pause(world, entity, error);
    case VERB_RESUME:
        return wend_entity_resume(world, entity, error);
    default:
        return wend_entity_reverse(world, entity, error);
    }
}

// A game may have destroyed some of them, and the script goes on with the rest.
static wend_status order_npcs(wend_scene* scene, const Action* action, wend_error* error) {
    Handles handles = {0};
    const wend_status status = find_handles(scene, action, &handles, error);
    for (uint32_t npc = action->first; npc < action->first + action->count && status == WEND_OK; npc++) {
        wend_error cause;
        if (wend_entity_is_valid(scene->compiled.world, scene->entities[npc]) &&
            order_npc(scene, action, handles, npc, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, action->source, "NPC '%s': %s",
                           scene->groups[action->group].name, cause.message);
        }
    }
    return status;
}

// The handle of the action's route for a body, which is null if that body does not walk it.
static wend_route updated_handle(const wend_scene* scene, const Action* action, uint32_t body) {
    return scene->compiled.routes[(size_t)action->route * scene->body_count + body];
}

static wend_status update_route(wend_scene* scene, const Action* action, wend_error* error) {
    for (uint32_t body = 0; body < scene->body_count; body++) {
        const wend_route handle = updated_handle(scene, action, body);
        wend_route_def def = wend_io_route_for_body(scene, action->model, body);
        def.name = scene->routes[action->route].def.name;
        wend_error cause;
        if (handle.id != 0 && wend_route_update(scene->compiled.world, handle, &def, &cause) != WEND_OK) {
            return FAIL_AT(error, cause.status, scene->def.path, action->source, "%s", cause.message);
        }
    }
    return WEND_OK;
}

wend_status wend_io_apply_action(wend_scene* scene, const Action* action, wend_error* error) {
    if (action->verb == VERB_UPDATE) {
        return update_route(scene, action, error);
    }
    return action->count != 0 ? order_npcs(scene, action, error) : WEND_OK;
}

static wend_status prepare_order(wend_scene* scene, const Action* action, wend_error* error) {
    const wend_scene_group* group = &scene->groups[action->group];
    const wend_navgrid* navgrid = scene->bodies[group->body].navgrid;
    if (action->verb == VERB_GO_TO && navgrid != NULL &&
        !wend_navgrid_nearest(navgrid, action->place.position, wend_path_options_default().reach, NULL)) {
        return FAIL_AT(error, WEND_ERROR_NO_PATH, scene->def.path, action->source,
                       "NPC '%s' is sent to a place that is off the walkable ground", group->name);
    }
    Handles handles;
    return find_handles(scene, action, &handles, error);
}

static wend_status prepare_update(wend_scene* scene, const Action* action, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t body = 0; body < scene->body_count && status == WEND_OK; body++) {
        wend_route model;
        if (updated_handle(scene, action, body).id != 0) {
            status = wend_io_compile_route(&scene->compiled, action->model, body, &model, error);
        }
    }
    return status;
}

wend_status wend_io_prepare_script(wend_scene* scene, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < scene->action_count && status == WEND_OK; i++) {
        if (scene->actions[i].count != 0) {
            status = prepare_order(scene, &scene->actions[i], error);
        }
    }
    // Only now is it known which bodies walk each route.
    for (uint32_t i = 0; i < scene->action_count && status == WEND_OK; i++) {
        if (scene->actions[i].verb == VERB_UPDATE) {
            status = prepare_update(scene, &scene->actions[i], error);
        }
    }
    return status;
}
