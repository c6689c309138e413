// What a script needs before it runs: its routes and schedules, and ground at its places.
#include "scene/description.h"

#include "wend/path.h"

#include <math.h>

wend_status wend__io_find_handles(wend_scene* scene, const Action* action, OrderHandles* handles, wend_error* error) {
    const Walker walker = wend__io_walker_of(scene, action->npcs.group);
    if (action->verb == VERB_ROUTE) {
        return wend__io_compile_route(&scene->compiled, action->route, walker, &handles->route, error);
    }
    if (action->verb == VERB_SCHEDULE) {
        return wend__io_compile_schedule(&scene->compiled, action->schedule, walker, &handles->schedule, error);
    }
    return WEND_OK;
}

static float vector_length(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

// Metres from an obstacle's centre within which all of it lies, however it is turned.
static float obstacle_reach(const wend_shapes* shapes) {
    float reach = 0;
    for (uint32_t i = 0; i < shapes->box_count; i++) {
        const wend_vec3 center = shapes->boxes[i].center;
        const wend_vec3 size = shapes->boxes[i].size;
        reach = fmaxf(reach, vector_length(center.x, center.y, center.z) + vector_length(size.x, size.y, size.z) / 2);
    }
    return reach;
}

// Whether an earlier action puts an obstacle where an action's place is, which cannot then be judged beforehand.
static bool may_gain_ground(const wend_scene* scene, const Action* action) {
    const wend_vec3 point = action->place.position;
    for (const Action* earlier = scene->actions; earlier < action; earlier++) {
        const wend_vec3 center = earlier->place.position;
        if ((earlier->verb == VERB_ADD || earlier->verb == VERB_MOVE) &&
            vector_length(point.x - center.x, point.y - center.y, point.z - center.z) <=
                obstacle_reach(&scene->obstacles[earlier->obstacle].def.shapes)) {
            return true;
        }
    }
    return false;
}

static wend_status prepare_order(wend_scene* scene, const Action* action, wend_error* error) {
    const wend_scene_group* group = &scene->groups[action->npcs.group];
    const wend_navgrid* navgrid = wend__io_compiled_navgrid(&scene->compiled, group->body);
    if (action->verb == VERB_GO_TO && navgrid != NULL &&
        !wend_navgrid_nearest(navgrid, action->place.position, wend_path_options_default().reach, NULL) &&
        !may_gain_ground(scene, action)) {
        return FAIL_AT(error, WEND_ERROR_NO_PATH, scene->def.path, action->source,
                       "NPC '%s' is sent to a place that is off the walkable ground", group->name);
    }
    OrderHandles handles;
    return wend__io_find_handles(scene, action, &handles, error);
}

static wend_status prepare_update(wend_scene* scene, const Action* action, wend_error* error) {
    wend_status status = WEND_OK;
    for (size_t i = 0; i < wend__io_walker_count(scene) && status == WEND_OK; i++) {
        const Walker walker = wend__io_walker_at(scene, i);
        wend_route model;
        if (scene->compiled.routes[wend__io_walker_cell(scene, action->route, walker)].id != 0) {
            status = wend__io_compile_route(&scene->compiled, action->model, walker, &model, error);
        }
    }
    return status;
}

wend_status wend__io_prepare_script(wend_scene* scene, wend_error* error) {
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < scene->action_count && status == WEND_OK; i++) {
        if (scene->actions[i].npcs.count != 0) {
            status = prepare_order(scene, &scene->actions[i], error);
        }
    }
    // Only now is it known who walks each route.
    for (uint32_t i = 0; i < scene->action_count && status == WEND_OK; i++) {
        if (scene->actions[i].verb == VERB_UPDATE) {
            status = prepare_update(scene, &scene->actions[i], error);
        }
    }
    return status;
}
