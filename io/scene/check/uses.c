// Which bodies and filters a check tries on each route and schedule.
#include "scene/check/checker.h"

static void mark(const wend_scene* scene, bool* table, uint32_t row, Walker walker) {
    if (row != WEND_NO_INDEX) {
        table[wend__io_walker_cell(scene, row, walker)] = true;
    }
}

// A route or a schedule that no NPC uses is checked for the default body.
static void mark_unused(const wend_scene* scene, bool* table, uint32_t row_count) {
    for (uint32_t row = 0; row < row_count; row++) {
        bool* walkers = &table[row * wend__io_walker_count(scene)];
        bool used = false;
        for (size_t i = 0; i < wend__io_walker_count(scene); i++) {
            used = used || walkers[i];
        }
        walkers[0] = walkers[0] || !used;
    }
}

// The routes that a walker reaches through a schedule or an update.
static void mark_indirect_routes(const Checker* checker, Walker walker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t i = 0; i < scene->schedule_count; i++) {
        const bool followed = checker->followed[wend__io_walker_cell(scene, i, walker)];
        for (uint32_t slot = 0; followed && slot < scene->schedules[i].slot_count; slot++) {
            mark(scene, checker->walked, scene->schedules[i].slots[slot].route, walker);
        }
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->verb == VERB_UPDATE && checker->walked[wend__io_walker_cell(scene, action->route, walker)]) {
            mark(scene, checker->walked, action->model, walker);
        }
    }
}

static bool needs_navgrid(const Checker* checker, Walker walker) {
    const wend_scene* scene = checker->scene;
    bool needs = false;
    for (uint32_t i = 0; i < scene->route_count && !needs; i++) {
        needs = scene->routes[i].def.plan && checker->walked[wend__io_walker_cell(scene, i, walker)];
    }
    for (uint32_t i = 0; i < scene->schedule_count && scene->level != NULL && !needs; i++) {
        needs = checker->followed[wend__io_walker_cell(scene, i, walker)];
    }
    return needs;
}

wend_status wend__io_find_uses(Checker* checker) {
    const wend_scene* scene = checker->scene;
    checker->walked = wend__io_take(&checker->scratch, scene->route_count, wend__io_walker_count(scene) * sizeof(bool));
    checker->followed =
        wend__io_take(&checker->scratch, scene->schedule_count, wend__io_walker_count(scene) * sizeof(bool));
    if (checker->walked == NULL || checker->followed == NULL) {
        return FAIL_MEMORY(checker->error);
    }
    for (uint32_t i = 0; i < scene->group_count; i++) {
        mark(scene, checker->walked, scene->groups[i].route, wend__io_walker_of(scene, i));
        mark(scene, checker->followed, scene->groups[i].schedule, wend__io_walker_of(scene, i));
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        const Action* action = &scene->actions[i];
        if (action->npcs.group != WEND_NO_INDEX) {
            mark(scene, checker->walked, action->route, wend__io_walker_of(scene, action->npcs.group));
            mark(scene, checker->followed, action->schedule, wend__io_walker_of(scene, action->npcs.group));
        }
    }
    mark_unused(scene, checker->followed, scene->schedule_count);
    for (size_t i = 0; i < wend__io_walker_count(scene); i++) {
        mark_indirect_routes(checker, wend__io_walker_at(scene, i));
    }
    mark_unused(scene, checker->walked, scene->route_count);
    wend_status status = WEND_OK;
    for (size_t i = 0; i < wend__io_walker_count(scene) && status == WEND_OK; i++) {
        const Walker walker = wend__io_walker_at(scene, i);
        status =
            needs_navgrid(checker, walker) ? wend_scene_bake(checker->scene, walker.body, checker->error) : WEND_OK;
    }
    return status;
}
