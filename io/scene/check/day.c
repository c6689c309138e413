// The part of a scene's check that is about schedules, wanders and the script.
#include "scene/check/checker.h"

#include "scene/populate.h"

#include <math.h>
#include <stdio.h>

static wend_finding finding_in_slot(const Checker* checker, wend_finding_kind kind, uint32_t schedule, uint32_t slot,
                                    Walker walker) {
    const wend_scene_slot* entry = &checker->scene->schedules[schedule].slots[slot];
    wend_finding finding =
        wend__io_finding_at(checker, kind, entry->source, walker, wend__io_slot_start(checker->scene, entry));
    finding.schedule = schedule;
    finding.slot = slot;
    return finding;
}

// A route's stops are all joined, or have findings of their own, so its first stands for them all.
static void check_transfer(Checker* checker, uint32_t schedule, Walker walker, uint32_t from_slot, uint32_t slot) {
    wend_finding finding = finding_in_slot(checker, WEND_FINDING_SLOT_UNREACHABLE, schedule, slot, walker);
    finding.from = wend__io_slot_start(checker->scene, &checker->scene->schedules[schedule].slots[from_slot]);
    wend__io_check_way(checker, finding, finding.from);
}

// A slot that is off the ground is passed over, so that it does not hide a fault between its neighbours.
static void check_slots(Checker* checker, uint32_t index, Walker walker) {
    const wend_scene_schedule* schedule = &checker->scene->schedules[index];
    uint32_t first = WEND_NO_INDEX;
    uint32_t last = WEND_NO_INDEX;
    for (uint32_t slot = 0; slot < schedule->slot_count && checker->status == WEND_OK; slot++) {
        const wend_finding finding = finding_in_slot(checker, WEND_FINDING_PLACE_OFF_GROUND, index, slot, walker);
        const bool is_place = schedule->slots[slot].route == WEND_NO_INDEX;
        if (is_place ? !wend__io_check_ground(checker, finding)
                     : !wend__io_check_snap(checker, walker.body, finding.to, NULL)) {
            continue;
        }
        if (last != WEND_NO_INDEX) {
            check_transfer(checker, index, walker, last, slot);
        }
        first = first == WEND_NO_INDEX ? slot : first;
        last = slot;
    }
    if (first != last) {
        check_transfer(checker, index, walker, last, first);
    }
}

static wend_explanation explain_lateness(const wend_scene* scene, const wend_scene_group* group, wend_slot_info slot,
                                         double slowest) {
    const double seconds = slot.transfer / slowest;
    const double speed = ceil(100 * slot.transfer / slot.seconds / (1.0 - group->speed_spread)) / 100;
    const double minutes = ceil((seconds - slot.seconds) * 24 * 60 / scene->day_length);
    wend_explanation why = {.measured = (float)seconds, .needed = (float)slot.seconds};
    (void)snprintf(why.problem, sizeof why.problem,
                   "the way there is up to %.1f m, which takes %.1f s at %.2f m/s, and the slot lasts %.1f s",
                   slot.transfer, seconds, slowest, slot.seconds);
    (void)snprintf(why.remedy, sizeof why.remedy,
                   "give it a speed of %.2f m/s, or make the slot longer by %.0f:%02.0f on the clock", speed,
                   floor(minutes / 60), fmod(minutes, 60));
    return why;
}

static void check_pace(Checker* checker, uint32_t index, uint32_t schedule) {
    const wend_scene_group* group = &checker->scene->groups[index];
    const double slowest = group->speed * (1.0 - group->speed_spread);
    const Walker walker = wend__io_walker_of(checker->scene, index);
    Compiled* compiled = &checker->compiled;
    wend_schedule handle;
    wend_error cause;
    // An NPC with a speed of 0 is meant to stand still, and is not late.
    if (slowest == 0 || checker->status != WEND_OK) {
        return;
    }
    if (!wend__io_check_compiled(checker, wend__io_compile_schedule(compiled, schedule, walker, &handle, &cause),
                                 &cause)) {
        return;
    }
    for (uint32_t slot = 0; slot < checker->scene->schedules[schedule].slot_count; slot++) {
        wend_slot_info info;
        if (wend__io_check_goes_on(checker,
                                   wend_schedule_get_slot(compiled->world, handle, slot, &info, checker->error)) &&
            info.transfer / slowest > info.seconds) {
            wend_finding finding = finding_in_slot(checker, WEND_FINDING_SLOT_LATE, schedule, slot, walker);
            finding.group = index;
            finding.explanation = explain_lateness(checker->scene, group, info, slowest);
            finding.explanation.position = finding.to;
            wend__io_add_finding(checker, &finding);
        }
    }
}

static bool ever_follows(const wend_scene* scene, uint32_t group, uint32_t schedule) {
    bool follows = scene->groups[group].schedule == schedule;
    for (uint32_t i = 0; i < scene->action_count && !follows; i++) {
        follows = scene->actions[i].npcs.group == group && scene->actions[i].schedule == schedule;
    }
    return follows;
}

static void check_paces(Checker* checker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t schedule = 0; schedule < scene->schedule_count; schedule++) {
        for (uint32_t group = 0; group < scene->group_count; group++) {
            if (scene->groups[group].count != 0 && ever_follows(scene, group, schedule)) {
                check_pace(checker, group, schedule);
            }
        }
    }
}

void wend__io_check_schedules(Checker* checker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t schedule = 0; schedule < scene->schedule_count && scene->level != NULL; schedule++) {
        for (size_t i = 0; i < wend__io_walker_count(scene) && checker->status == WEND_OK; i++) {
            const Walker walker = wend__io_walker_at(scene, i);
            if (checker->followed[wend__io_walker_cell(scene, schedule, walker)]) {
                check_slots(checker, schedule, walker);
            }
        }
    }
    check_paces(checker);
}

static wend_finding finding_for_group(const Checker* checker, uint32_t group, wend_source source, wend_vec3 point) {
    wend_finding finding = wend__io_finding_at(checker, WEND_FINDING_PLACE_OFF_GROUND, source,
                                               wend__io_walker_of(checker->scene, group), point);
    finding.group = group;
    return finding;
}

// The point may be in a well or a tree, so long as there is ground round it.
static void check_round(Checker* checker, wend_finding finding, float radius) {
    if (!wend_navgrid_nearest(wend__io_compiled_navgrid(&checker->compiled, finding.body), finding.to, radius, NULL)) {
        wend__io_check_ground(checker, finding);
    }
}

static void check_order(Checker* checker, const Action* action) {
    const wend_finding finding = finding_for_group(checker, action->npcs.group, action->source, action->place.position);
    wend_place entry;
    if (action->verb == VERB_WANDER) {
        check_round(checker, finding, action->wander.radius);
    } else if (action->verb == VERB_GO_TO) {
        wend__io_check_ground(checker, finding);
    } else if (action->verb == VERB_TELEPORT) {
        wend__io_check_landing(checker, finding, &entry);
    } else if (action->verb == VERB_CHASE && action->target == WEND_NO_INDEX) {
        check_round(checker, finding, action->chase.distance);
    }
}

static void open_doors_and_restore_obstacles(Checker* checker) {
    const wend_scene* scene = checker->scene;
    wend_world* world = checker->compiled.world;
    for (uint32_t i = 0; i < scene->door_count && checker->status == WEND_OK; i++) {
        checker->status =
            wend_door_set_open(world, wend_world_find_door(world, scene->doors[i].def.name), true, checker->error);
    }
    if (checker->status == WEND_OK) {
        checker->status = wend__io_add_obstacles(&checker->compiled, checker->error);
    }
}

void wend__io_check_orders(Checker* checker) {
    const wend_scene* scene = checker->scene;
    wend_world* world = checker->compiled.world;
    open_doors_and_restore_obstacles(checker);
    for (uint32_t i = 0; i < scene->group_count && checker->status == WEND_OK; i++) {
        const wend_scene_group* group = &scene->groups[i];
        if (group->wanders && group->count != 0) {
            check_round(checker, finding_for_group(checker, i, group->source, group->wander.center),
                        group->wander.radius);
        }
    }
    for (uint32_t i = 0; i < scene->action_count && checker->status == WEND_OK; i++) {
        const Action* action = &scene->actions[i];
        if (wend__io_changes_shapes(action)) {
            checker->status = wend__io_change_shapes(scene, world, action, checker->error);
        } else if (action->npcs.count != 0 &&
                   wend__io_check_goes_on(checker, wend_world_catch_up(world, checker->error))) {
            check_order(checker, action);
        }
    }
}
