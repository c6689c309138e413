// The part of a scene's check that is about gaits with a least turning radius.
#include "scene/check/checker.h"

#include <stdio.h>

enum {
    MOST_TURNS = 32 // Of one lane. More would only bury the other findings.
};

static void add_tight_turn(Checker* checker, uint32_t index, const wend_tight_turn* turn) {
    const wend_scene_group* group = &checker->scene->groups[index];
    const wend_scene_route* route = wend_scene_get_route(checker->scene, group->route);
    wend_finding finding = wend__io_finding_at(checker, WEND_FINDING_TURN_TIGHT,
                                               route != NULL ? route->stop_sources[turn->stop] : group->source,
                                               wend__io_walker_of(checker->scene, index), turn->position);
    finding.file = route != NULL ? route->path : group->path;
    finding.group = index;
    finding.route = group->route;
    finding.schedule = group->schedule;
    finding.stop = route != NULL ? turn->stop : WEND_NO_INDEX;
    finding.warning = true;
    wend_explanation* why = &finding.explanation;
    *why = (wend_explanation){.position = turn->position,
                              .measured = turn->radius,
                              .needed = checker->scene->gaits[group->gait].def.least_turn_radius};
    (void)snprintf(why->problem, sizeof why->problem, "it turns at a radius of %.2f m, and its gait's least is %g m",
                   why->measured, why->needed);
    (void)snprintf(why->remedy, sizeof why->remedy,
                   "make room there, move the stops further apart, or lower the gait's 'least_turn_radius'");
    wend__io_add_finding(checker, &finding);
}

// Whether an earlier lane or shift has the same turn.
static bool is_known(const Checker* checker, uint32_t index, const wend_tight_turn* turn, float within) {
    for (uint32_t i = 0; i < wend_check_get_count(checker->check); i++) {
        const wend_finding* known = wend_check_get_finding(checker->check, i);
        const wend_vec3 apart = {known->to.x - turn->position.x, known->to.y - turn->position.y,
                                 known->to.z - turn->position.z};
        if (known->kind == WEND_FINDING_TURN_TIGHT && known->group == index &&
            apart.x * apart.x + apart.y * apart.y + apart.z * apart.z < within * within) {
            return true;
        }
    }
    return false;
}

// The legs of a gait belong to an NPC, so the check makes one.
static void check_lane(Checker* checker, uint32_t index, const wend_entity_def* def, float least) {
    wend_world* world = checker->compiled.world;
    wend_entity cart;
    if (!wend__io_check_goes_on(checker, wend_entity_create(world, def, &cart, checker->error))) {
        return;
    }
    wend_tight_turn turns[MOST_TURNS];
    const uint32_t count = wend_entity_find_tight_turns(world, cart, turns, MOST_TURNS);
    for (uint32_t i = 0; i < count && i < MOST_TURNS; i++) {
        if (!is_known(checker, index, &turns[i], least)) {
            add_tight_turn(checker, index, &turns[i]);
        }
    }
    wend__io_check_goes_on(checker, wend_entity_destroy(world, cart, checker->error));
}

static void check_cart(Checker* checker, uint32_t index, const wend_scene_gait* gait) {
    const wend_scene_group* group = &checker->scene->groups[index];
    const Walker walker = wend__io_walker_of(checker->scene, index);
    wend_entity_def def = wend_entity_def_default();
    def.gait = gait->handle;
    def.speed = group->speed;
    def.body = checker->scene->bodies[group->body].body;
    wend_error cause;
    const wend_status status =
        group->route != WEND_NO_INDEX
            ? wend__io_compile_route(&checker->compiled, group->route, walker, &def.route, &cause)
            : wend__io_compile_schedule(&checker->compiled, group->schedule, walker, &def.schedule, &cause);
    const bool compiled = wend__io_check_compiled(checker, status, &cause);
    for (uint32_t i = 0; compiled && i < group->count && i < WEND_MAX_LANES && checker->status == WEND_OK; i++) {
        def.lane = group->lane + i;
        check_lane(checker, index, &def, gait->def.least_turn_radius);
    }
}

void wend__io_check_carts(Checker* checker) {
    for (uint32_t i = 0; i < checker->scene->group_count && checker->status == WEND_OK; i++) {
        const wend_scene_group* group = &checker->scene->groups[i];
        const wend_scene_gait* gait = wend_scene_get_gait(checker->scene, group->gait);
        if (gait != NULL && gait->def.least_turn_radius > 0 && group->count != 0 &&
            (group->route != WEND_NO_INDEX || group->schedule != WEND_NO_INDEX)) {
            check_cart(checker, i, gait);
        }
    }
}
