// Which bodies a check tries on each route and schedule.
#include "scene/checker.h"

static void mark(const wend_scene* scene, bool* table, uint32_t row, uint32_t body) {
    if (row != WEND_NO_INDEX) {
        table[(size_t)row * scene->body_count + body] = true;
    }
}

// What nobody follows is checked for the default body.
static void mark_unused(const wend_scene* scene, bool* table, uint32_t row_count) {
    for (uint32_t row = 0; row < row_count; row++) {
        bool* bodies = &table[(size_t)row * scene->body_count];
        bool used = false;
        for (uint32_t body = 0; body < scene->body_count; body++) {
            used = used || bodies[body];
        }
        bodies[0] = bodies[0] || !used;
    }
}

// The routes that a body reaches through a schedule or an update.
static void mark_indirect_routes(const Checker* checker, uint32_t body) {
    const wend_scene* scene = checker->scene;
    for (uint32_t i = 0; i < scene->schedule_count; i++) {
        const bool followed = checker->followed[(size_t)i * scene->body_count + body];
        for (uint32_t slot = 0; followed && slot < scene->schedules[i].slot_count; slot++) {
            mark(scene, checker->walked, scene->schedules[i].slots[slot].route, body);
        }
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->verb == VERB_UPDATE && checker->walked[(size_t)action->route * scene->body_count + body]) {
            mark(scene, checker->walked, action->model, body);
        }
    }
}

wend_status wend_io_find_uses(Checker* checker) {
    const wend_scene* scene = checker->scene;
    checker->walked = wend_io_take(&checker->scratch, scene->route_count, scene->body_count * sizeof(bool));
    checker->followed = wend_io_take(&checker->scratch, scene->schedule_count, scene->body_count * sizeof(bool));
    if (checker->walked == NULL || checker->followed == NULL) {
        return FAIL_MEMORY(checker->error);
    }
    for (uint32_t i = 0; i < scene->group_count; i++) {
        mark(scene, checker->walked, scene->groups[i].route, scene->groups[i].body);
        mark(scene, checker->followed, scene->groups[i].schedule, scene->groups[i].body);
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->group != WEND_NO_INDEX) {
            mark(scene, checker->walked, action->route, scene->groups[action->group].body);
            mark(scene, checker->followed, action->schedule, scene->groups[action->group].body);
        }
    }
    mark_unused(scene, checker->followed, scene->schedule_count);
    for (uint32_t body = 0; body < scene->body_count; body++) {
        mark_indirect_routes(checker, body);
    }
    mark_unused(scene, checker->walked, scene->route_count);
    return WEND_OK;
}
