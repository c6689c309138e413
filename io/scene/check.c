// Walks every route of a scene on paper, and lists what is wrong.
#include "wend/check.h"

#include "scene/checker.h"
#include "wend/path.h"

// How far an NPC that starts off the navgrid looks for it: these metres, and its own width.
static const float RETURN_REACH = 3;

struct wend_check {
    Arena arena;
    Buffer findings;
};

// Why two parts of a navgrid do not join. It takes several bakes to find, and holds for every leg between them.
typedef struct Divide {
    uint32_t body, low_part, high_part;
    wend_explanation explanation;
} Divide;

bool wend_io_check_goes_on(Checker* checker, wend_status status) {
    checker->status = checker->status == WEND_OK ? status : checker->status;
    return checker->status == WEND_OK;
}

static void checker_append(Checker* checker, Arena* arena, Buffer* buffer, const void* item, size_t size) {
    if (checker->status == WEND_OK && !wend_io_append(arena, buffer, item, size)) {
        checker->status = FAIL_MEMORY(checker->error);
    }
}

void wend_io_add_finding(Checker* checker, const wend_finding* finding) {
    checker_append(checker, &checker->check->arena, &checker->check->findings, finding, sizeof *finding);
}

static const wend_navgrid* checker_navgrid(const Checker* checker, uint32_t body) {
    return checker->scene->bodies[body].navgrid;
}

bool wend_io_check_snap(const Checker* checker, uint32_t body, wend_vec3 point, wend_place* place) {
    return wend_navgrid_nearest(checker_navgrid(checker, body), point, wend_path_options_default().reach, place);
}

// A route as one body walks it.
typedef struct Tour {
    uint32_t route, body;
} Tour;

wend_finding wend_io_finding_at(const Checker* checker, wend_finding_kind kind, wend_source source, uint32_t body,
                                wend_vec3 point) {
    return (wend_finding){.kind = kind,
                          .file = checker->scene->def.path,
                          .source = source,
                          .route = WEND_NO_INDEX,
                          .body = body,
                          .group = WEND_NO_INDEX,
                          .stop = WEND_NO_INDEX,
                          .from_stop = WEND_NO_INDEX,
                          .from = point,
                          .to = point,
                          .schedule = WEND_NO_INDEX,
                          .slot = WEND_NO_INDEX};
}

// A finding without its explanation. `from_stop` may be WEND_NO_INDEX.
static wend_finding finding_on_route(const Checker* checker, wend_finding_kind kind, Tour tour, uint32_t from_stop,
                                     uint32_t stop) {
    const wend_scene_route* route = &checker->scene->routes[tour.route];
    wend_finding finding =
        wend_io_finding_at(checker, kind, route->stop_sources[stop], tour.body, route->def.stops[stop].position);
    finding.file = route->path;
    finding.route = tour.route;
    finding.stop = stop;
    finding.from_stop = from_stop;
    finding.from = route->def.stops[from_stop != WEND_NO_INDEX ? from_stop : stop].position;
    return finding;
}

static void add_off_ground(Checker* checker, wend_finding finding, wend_vec3 point) {
    const wend_navgrid* navgrid = checker_navgrid(checker, finding.body);
    if (wend_io_check_goes_on(checker, wend_explain_point(navgrid, point, &finding.explanation, checker->error))) {
        wend_io_add_finding(checker, &finding);
    }
}

bool wend_io_check_ground(Checker* checker, wend_finding finding) {
    const bool grounded = wend_io_check_snap(checker, finding.body, finding.to, NULL);
    if (!grounded) {
        add_off_ground(checker, finding, finding.to);
    }
    return grounded;
}

static wend_explanation explain_divide(Checker* checker, uint32_t body, wend_place from, wend_place to) {
    Divide divide = {.body = body,
                     .low_part = from.part < to.part ? from.part : to.part,
                     .high_part = from.part < to.part ? to.part : from.part};
    const Divide* known = checker->divides.data;
    for (uint32_t i = 0; i < COUNT_IN(checker->divides, Divide); i++) {
        if (known[i].body == body && known[i].low_part == divide.low_part && known[i].high_part == divide.high_part) {
            return known[i].explanation;
        }
    }
    const wend_explain_options options = {.allocator = checker->scene->def.allocator, .jobs = checker->scene->def.jobs};
    wend_io_check_goes_on(checker, wend_explain_path(checker_navgrid(checker, body), from.position, to.position,
                                                     &options, &divide.explanation, checker->error));
    checker_append(checker, &checker->scratch, &checker->divides, &divide, sizeof divide);
    return divide.explanation;
}

void wend_io_check_way(Checker* checker, wend_finding finding, wend_vec3 start) {
    wend_place from;
    wend_place to;
    if (checker->status == WEND_OK && wend_io_check_snap(checker, finding.body, start, &from) &&
        wend_io_check_snap(checker, finding.body, finding.to, &to) && from.part != to.part) {
        finding.explanation = explain_divide(checker, finding.body, from, to);
        wend_io_add_finding(checker, &finding);
    }
}

static void check_leg(Checker* checker, Tour tour, uint32_t from_stop, uint32_t stop) {
    const wend_finding finding = finding_on_route(checker, WEND_FINDING_STOP_UNREACHABLE, tour, from_stop, stop);
    wend_io_check_way(checker, finding, finding.from);
}

// A stop that is off the ground is passed over, so that it does not hide a fault between its neighbours.
static void check_planned_route(Checker* checker, Tour tour) {
    const wend_route_def* route = &checker->scene->routes[tour.route].def;
    uint32_t last = WEND_NO_INDEX;
    uint32_t loop_start = WEND_NO_INDEX;
    wend_io_check_goes_on(checker, wend_scene_bake(checker->scene, tour.body, checker->error));
    for (uint32_t stop = 0; stop < route->stop_count && checker->status == WEND_OK; stop++) {
        if (!wend_io_check_ground(checker,
                                  finding_on_route(checker, WEND_FINDING_STOP_OFF_GROUND, tour, WEND_NO_INDEX, stop))) {
            continue;
        }
        if (last != WEND_NO_INDEX) {
            check_leg(checker, tour, last, stop);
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
    const wend_level* level = checker->scene->level;
    const wend_body* body = &checker->scene->bodies[finding.body].body;
    const wend_vec3 ends[] = {finding.from, finding.to};
    wend_fault faults[2];
    uint32_t count = 0;
    wend_io_check_goes_on(checker, wend_audit_polyline(level, body, ends, 2, faults, 2, &count, checker->error));
    for (uint32_t i = 0; i < count && checker->status == WEND_OK; i++) {
        const wend_cause before = finding.explanation.cause;
        wend_io_check_goes_on(
            checker, wend_explain_fault(level, body, ends, 2, &faults[i], &finding.explanation, checker->error));
        if (finding.explanation.cause != before) {
            wend_io_add_finding(checker, &finding);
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
        for (uint32_t body = 0; body < scene->body_count && checker->status == WEND_OK; body++) {
            if (checker->walked[(size_t)route * scene->body_count + body]) {
                check_tour(checker, (Tour){route, body});
            }
        }
    }
}

// Where an NPC comes onto the navgrid: it first falls to the ground, and then walks to what is near.
static bool find_entry(const Checker* checker, const wend_scene_group* group, wend_vec3* feet, wend_place* entry) {
    const wend_body* body = &checker->scene->bodies[group->body].body;
    wend_hit ground;
    const bool lands = wend_level_sample_ground(checker->scene->level, group->position, body->step,
                                                2.0F * WEND_MAX_COORDINATE, body->slope, &ground);
    *feet = lands ? ground.point : group->position;
    return wend_navgrid_nearest(checker_navgrid(checker, group->body), *feet, RETURN_REACH + 2 * body->radius, entry);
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
static wend_finding finding_for_join(const Checker* checker, const wend_scene_group* group) {
    const wend_finding_kind kind = WEND_FINDING_ROUTE_UNREACHABLE;
    if (group->route != WEND_NO_INDEX) {
        return finding_on_route(checker, kind, (Tour){group->route, group->body}, WEND_NO_INDEX, group->start_stop);
    }
    wend_finding finding = wend_io_finding_at(checker, kind, group->source, group->body,
                                              group->wanders ? group->wander.center : group->position);
    if (group->schedule != WEND_NO_INDEX) {
        const wend_scene_schedule* schedule = &checker->scene->schedules[group->schedule];
        finding.schedule = group->schedule;
        finding.slot = opening_slot(checker->scene, schedule);
        finding.to = wend_io_slot_start(checker->scene, &schedule->slots[finding.slot]);
    }
    return finding;
}

// A plain route is joined in a straight line.
static void check_join(Checker* checker, uint32_t index) {
    const wend_scene_group* group = &checker->scene->groups[index];
    wend_finding finding = finding_for_join(checker, group);
    finding.file = group->path;
    finding.source = group->source;
    finding.group = index;
    finding.from = group->position;
    wend_vec3 feet;
    wend_place entry;
    if (group->route != WEND_NO_INDEX && !checker->scene->routes[group->route].def.plan) {
        check_line(checker, finding);
    } else if (find_entry(checker, group, &feet, &entry)) {
        wend_io_check_way(checker, finding, entry.position);
    } else {
        finding.kind = WEND_FINDING_START_OFF_GROUND;
        finding.to = finding.from;
        add_off_ground(checker, finding, feet);
    }
}

wend_status wend_scene_check(wend_scene* scene, wend_check** check, wend_error* error) {
    if (scene == NULL || check == NULL) {
        return FAIL_NULL(error);
    }
    *check = NULL;
    Arena arena = {.allocator = scene->def.allocator};
    Checker checker = {.scene = scene, .scratch = arena, .error = error};
    checker.check = wend_io_take(&arena, 1, sizeof *checker.check);
    if (checker.check == NULL) {
        return FAIL_MEMORY(error);
    }
    checker.check->arena = arena;
    if (wend_io_check_goes_on(&checker, wend_scene_bake_used(scene, error)) &&
        wend_io_check_goes_on(&checker, wend_io_find_uses(&checker))) {
        check_routes(&checker);
        wend_io_check_schedules(&checker);
    }
    for (uint32_t i = 0; i < scene->group_count && checker.status == WEND_OK; i++) {
        if (scene->groups[i].join && scene->groups[i].count != 0 && scene->level != NULL) {
            check_join(&checker, i);
        }
    }
    if (scene->level != NULL) {
        wend_io_check_orders(&checker);
    }
    wend_io_release(&checker.scratch);
    if (checker.status != WEND_OK) {
        wend_check_destroy(checker.check);
        return checker.status;
    }
    *check = checker.check;
    return WEND_OK;
}

void wend_check_destroy(wend_check* check) {
    if (check != NULL) {
        wend_io_release(&check->arena);
    }
}

uint32_t wend_check_get_count(const wend_check* check) {
    return check != NULL ? COUNT_IN(check->findings, wend_finding) : 0;
}

const wend_finding* wend_check_get_finding(const wend_check* check, uint32_t index) {
    return index < wend_check_get_count(check) ? (const wend_finding*)check->findings.data + index : NULL;
}

const char* wend_finding_kind_name(wend_finding_kind kind) {
    static const char* const names[] = {"stop-off-ground",   "stop-unreachable", "line-faulty",      "start-off-ground",
                                        "route-unreachable", "place-off-ground", "slot-unreachable", "slot-late"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "unknown";
}
