// Checks every route of a scene without running it, and lists what is wrong.
#include "wend/check.h"

#include "scene/check/checker.h"
#include "scene/populate.h"

#include <stdio.h>

// A route as one body walks it, with one filter.
typedef struct Tour {
    uint32_t route;
    Walker walker;
} Tour;

// A finding without its explanation. `from_stop` may be WEND_NO_INDEX.
static wend_finding finding_on_route(const Checker* checker, wend_finding_kind kind, Tour tour, uint32_t from_stop,
                                     uint32_t stop) {
    const wend_scene_route* route = &checker->scene->routes[tour.route];
    wend_finding finding =
        wend__io_finding_at(checker, kind, route->stop_sources[stop], tour.walker, route->def.stops[stop].position);
    finding.file = route->path;
    finding.route = tour.route;
    finding.stop = stop;
    finding.from_stop = from_stop;
    finding.from = route->def.stops[from_stop != WEND_NO_INDEX ? from_stop : stop].position;
    return finding;
}

static bool check_leg(Checker* checker, Tour tour, uint32_t from_stop, uint32_t stop) {
    const wend_finding finding = finding_on_route(checker, WEND_FINDING_STOP_UNREACHABLE, tour, from_stop, stop);
    return wend__io_check_way(checker, finding, finding.from);
}

// A stop that is off the ground is passed over, so that it does not hide a fault between its neighbours.
static void check_planned_route(Checker* checker, Tour tour) {
    const wend_route_def* route = &checker->scene->routes[tour.route].def;
    uint32_t last = WEND_NO_INDEX;
    uint32_t loop_start = WEND_NO_INDEX;
    // Without links or ledges, the way back is the same way.
    const bool differs_back =
        route->mode == WEND_ROUTE_PING_PONG && (checker->scene->link_count + checker->scene->platform_count != 0 ||
                                                checker->scene->bodies[tour.walker.body].body.drop > 0);
    for (uint32_t stop = 0; stop < route->stop_count && checker->status == WEND_OK; stop++) {
        if (!wend__io_check_ground(
                checker, finding_on_route(checker, WEND_FINDING_STOP_OFF_GROUND, tour, WEND_NO_INDEX, stop))) {
            continue;
        }
        if (last != WEND_NO_INDEX && check_leg(checker, tour, last, stop) && differs_back && last >= route->loop_from) {
            check_leg(checker, tour, stop, last);
        }
        last = stop;
        loop_start = loop_start == WEND_NO_INDEX && stop >= route->loop_from ? stop : loop_start;
    }
    if (route->mode == WEND_ROUTE_LOOP && loop_start != WEND_NO_INDEX) {
        check_leg(checker, tour, last, loop_start);
    }
}

// A line may be neither clear nor grounded for one reason, which is then given once.
static void check_line(Checker* checker, wend_finding finding) {
    const wend_level* level = wend_world_get_level(checker->compiled.world);
    const wend_body* body = &checker->scene->bodies[finding.body].body;
    const wend_vec3 ends[] = {finding.from, finding.to};
    wend_fault faults[2];
    uint32_t count = 0;
    wend__io_check_goes_on(checker, wend_audit_polyline(level, body, ends, 2, faults, 2, &count, checker->error));
    if (count == 0) {
        wend__io_keep_way(checker, (Way){.finding = finding, .line = {.points = ends, .count = 2}});
    }
    for (uint32_t i = 0; i < count && checker->status == WEND_OK; i++) {
        const wend_cause before = finding.explanation.cause;
        wend__io_check_goes_on(
            checker, wend_explain_fault(level, body, ends, 2, &faults[i], &finding.explanation, checker->error));
        if (finding.explanation.cause != before) {
            wend__io_add_finding(checker, &finding);
        }
    }
}

// The way back along a line is the same line.
static void check_plain_route(Checker* checker, Tour tour) {
    const wend_route_def* route = &checker->scene->routes[tour.route].def;
    const uint32_t last = route->stop_count - 1;
    for (uint32_t stop = 1; stop <= last; stop++) {
        check_line(checker, finding_on_route(checker, WEND_FINDING_LINE_FAULTY, tour, stop - 1, stop));
    }
    if (last == 0 || (route->mode == WEND_ROUTE_LOOP && route->loop_from + 1 < last)) {
        check_line(checker, finding_on_route(checker, WEND_FINDING_LINE_FAULTY, tour, last, route->loop_from));
    }
}

static void check_tour(Checker* checker, Tour tour) {
    if (checker->scene->routes[tour.route].def.plan) {
        check_planned_route(checker, tour);
    } else if (checker->scene->level != NULL) {
        check_plain_route(checker, tour);
    }
}

static void check_routes(Checker* checker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t route = 0; route < scene->route_count; route++) {
        for (size_t i = 0; i < wend__io_walker_count(scene) && checker->status == WEND_OK; i++) {
            const Walker walker = wend__io_walker_at(scene, i);
            if (checker->walked[wend__io_walker_cell(scene, route, walker)]) {
                check_tour(checker, (Tour){route, walker});
            }
        }
    }
}

// The slot that a schedule is in at time 0.
static uint32_t opening_slot(const wend_scene* scene, const wend_scene_schedule* schedule) {
    uint32_t begun = 0;
    while (begun < schedule->slot_count && schedule->slots[begun].hour <= scene->start_hour) {
        begun++;
    }
    return (begun != 0 ? begun : schedule->slot_count) - 1;
}

// A finding whose `to` is where an NPC first heads for.
static wend_finding finding_for_join(const Checker* checker, uint32_t index) {
    const wend_scene_group* group = &checker->scene->groups[index];
    const Walker walker = wend__io_walker_of(checker->scene, index);
    const wend_finding_kind kind = WEND_FINDING_ROUTE_UNREACHABLE;
    if (group->route != WEND_NO_INDEX) {
        return finding_on_route(checker, kind, (Tour){group->route, walker}, WEND_NO_INDEX, group->start_stop);
    }
    wend_finding finding = wend__io_finding_at(checker, kind, group->source, walker,
                                               group->wanders ? group->wander.center : group->position);
    if (group->schedule != WEND_NO_INDEX) {
        const wend_scene_schedule* schedule = &checker->scene->schedules[group->schedule];
        finding.schedule = group->schedule;
        finding.slot = opening_slot(checker->scene, schedule);
        finding.to = wend__io_slot_start(checker->scene, &schedule->slots[finding.slot]);
    }
    return finding;
}

// A plain route is joined in a straight line.
static void check_join(Checker* checker, uint32_t index) {
    const wend_scene_group* group = &checker->scene->groups[index];
    wend_finding finding = finding_for_join(checker, index);
    finding.file = group->path;
    finding.source = group->source;
    finding.group = index;
    finding.from = group->position;
    wend_finding stranded = finding;
    stranded.kind = WEND_FINDING_START_OFF_GROUND;
    stranded.to = stranded.from;
    const bool has_goal = group->route != WEND_NO_INDEX || group->schedule != WEND_NO_INDEX || group->wanders;
    wend_place entry;
    if (group->route != WEND_NO_INDEX && !checker->scene->routes[group->route].def.plan) {
        check_line(checker, finding);
    } else if (wend__io_check_landing(checker, stranded, &entry) && has_goal) {
        wend__io_check_way(checker, finding, entry.position);
    }
}

static void check_link(Checker* checker, uint32_t index) {
    const wend_scene_link* link = &checker->scene->links[index];
    wend_error cause;
    const wend_status status = wend__io_add_link(&checker->compiled, index, &cause);
    if (status == WEND_ERROR_NO_PATH) {
        wend_finding finding = wend__io_finding_at(checker, WEND_FINDING_LINK_UNUSABLE, link->source,
                                                   wend__io_walker_at(checker->scene, 0), link->def.to);
        finding.from = link->def.from;
        finding.link = index;
        wend_explanation* why = &finding.explanation;
        why->position = link->def.from;
        (void)snprintf(why->problem, sizeof why->problem, "%.*s", WEND_SENTENCE_CAPACITY - 1, cause.message);
        (void)snprintf(why->remedy, sizeof why->remedy,
                       "put both ends on walkable ground, and clear the way between them%s",
                       link->def.kind == WEND_LINK_JUMP ? " or give it another 'height'" : "");
        wend__io_add_finding(checker, &finding);
    } else if (status != WEND_OK) {
        checker->status = FAIL_AT(checker->error, status, checker->scene->def.path, link->source, "link '%s': %s",
                                  link->name, cause.message);
    }
}

static void check_seat(Checker* checker, const wend_scene_seats* seats, wend_seat seat, bool is_in_queue) {
    const wend_seats_def alone = {.places = &seat, .place_count = 1};
    const wend_status status = wend_seats_create(checker->compiled.world, &alone, &(wend_seats){0}, NULL);
    if (status == WEND_ERROR_NO_PATH) {
        wend_finding finding = wend__io_finding_at(checker, WEND_FINDING_SEAT_OFF_GROUND, seats->source,
                                                   wend__io_walker_at(checker->scene, 0), seat.position);
        wend_explanation* why = &finding.explanation;
        why->position = seat.position;
        (void)snprintf(why->problem, sizeof why->problem, "no NPC can get onto this %s of '%.100s'",
                       is_in_queue ? "place in the queue" : "seat", seats->def.name);
        (void)snprintf(why->remedy, sizeof why->remedy, "put it within 1.5 m of walkable ground, and in sight of it");
        wend__io_add_finding(checker, &finding);
    } else if (status == WEND_ERROR_MEMORY) {
        checker->status = FAIL_MEMORY(checker->error);
    }
}

// For a world that has refused some seats. False if no place is to blame.
static bool check_seats(Checker* checker) {
    for (uint32_t i = 0; i < checker->scene->seats_count; i++) {
        const wend_scene_seats* seats = &checker->scene->seats[i];
        for (uint32_t k = 0; k < seats->def.place_count; k++) {
            check_seat(checker, seats, seats->def.places[k], false);
        }
        for (uint32_t k = 0; k < seats->def.queue_count; k++) {
            check_seat(checker, seats, (wend_seat){.position = seats->def.queue[k]}, true);
        }
    }
    return wend_check_get_count(checker->check) > 0;
}

// Builds the check's world in the state that routes are planned in: see populate.h.
static wend_status open_checker(Checker* checker) {
    wend_scene* scene = checker->scene;
    wend_status status = wend_scene_bake_used(scene, checker->error);
    status = status == WEND_OK ? wend__io_find_uses(checker) : status;
    status = status == WEND_OK ? wend_search_create(&scene->def.allocator, &checker->search, checker->error) : status;
    status = status == WEND_OK ? wend__io_open_compiled(scene, 0, &checker->compiled, checker->error) : status;
    status = status == WEND_OK ? wend__io_populate(&checker->compiled, checker->error) : status;
    return status != WEND_OK || wend__io_note_unserved_stops(scene, checker->compiled.world)
               ? status
               : FAIL_MEMORY(checker->error);
}

static void check_all(Checker* checker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t i = 0; i < scene->link_count && checker->status == WEND_OK; i++) {
        check_link(checker, i);
    }
    check_routes(checker);
    wend__io_check_schedules(checker);
    if (scene->level == NULL) {
        return;
    }
    for (uint32_t i = 0; i < scene->group_count && checker->status == WEND_OK; i++) {
        if (scene->groups[i].join && scene->groups[i].count != 0) {
            check_join(checker, i);
        }
    }
    wend__io_check_carts(checker);
    wend__io_check_start(checker);
    wend__io_check_orders(checker);
}

wend_status wend_scene_check(wend_scene* scene, wend_check** check, wend_error* error) {
    if (check != NULL) {
        *check = NULL;
    }
    if (scene == NULL || check == NULL) {
        return FAIL_NULL(error);
    }
    Arena arena = {.allocator = scene->def.allocator};
    Checker checker = {.scene = scene, .scratch = arena, .error = error};
    checker.check = wend__io_take(&arena, 1, sizeof *checker.check);
    if (checker.check == NULL) {
        return FAIL_MEMORY(error);
    }
    checker.check->arena = arena;
    const wend_status opened = open_checker(&checker);
    const bool has_bad_seats = opened == WEND_ERROR_NO_PATH && checker.compiled.world != NULL && check_seats(&checker);
    if (!has_bad_seats && wend__io_check_goes_on(&checker, opened)) {
        check_all(&checker);
    }
    wend__io_close_compiled(&checker.compiled);
    wend_search_destroy(checker.search);
    wend__io_release(&checker.scratch);
    if (checker.status != WEND_OK) {
        wend_check_destroy(checker.check);
        return checker.status;
    }
    *check = checker.check;
    return WEND_OK;
}
