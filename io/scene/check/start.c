// The part of a scene's check that is about the world as it starts: the audit of the routes in it, and the ways that
// its shut doors and its obstacles bar.
#include "scene/check/checker.h"

#include "scene/populate.h"

#include <stdio.h>

enum {
    MAX_WAY_POINTS = 16,
    MAX_FAULTS = 2 * MAX_WAY_POINTS, // Of a stretch.
};

// What is audited of the way to a waypoint.
typedef struct Stretch {
    wend_vec3 points[MAX_WAY_POINTS];
    uint32_t count;
    bool flies; // The stretch is a link's arc, which must be clear but needs no ground.
} Stretch;

// The first waypoint is a stretch of its own, and so is the end of a teleport.
static Stretch stretch_to(const Checker* checker, uint32_t body, Polyline line, uint32_t end) {
    const wend_vec3 to = line.points[end];
    const wend_vec3 from = line.points[end != 0 ? end - 1 : 0];
    if (line.links != NULL && wend_link_is_ledge(line.links[end])) {
        return (Stretch){.points = {from, {to.x, from.y, to.z}, to}, .count = 3, .flies = true};
    }
    wend_link_def link;
    if (line.links == NULL || wend_link_get_def(checker->compiled.world, line.links[end], &link, NULL) != WEND_OK) {
        return (Stretch){.points = {from, to}, .count = end != 0 ? 2 : 1};
    }
    // The audit sees a deck only where it now is.
    if (link.kind == WEND_LINK_TELEPORT || link.kind == WEND_LINK_RIDE) {
        return (Stretch){.points = {to}, .count = 1};
    }
    Stretch flight = {.flies = true};
    const uint32_t count = wend_link_get_way(checker->compiled.world, line.links[end],
                                             checker->scene->bodies[body].navgrid, flight.points, MAX_WAY_POINTS);
    flight.count = count < MAX_WAY_POINTS ? count : MAX_WAY_POINTS;
    return count > 0 ? flight : (Stretch){.points = {to}, .count = 1};
}

// Returns how many faults it has.
static uint32_t audit_stretch(Checker* checker, uint32_t body, const Stretch* stretch, wend_fault faults[MAX_FAULTS]) {
    uint32_t count = 0;
    wend__io_check_goes_on(checker, wend_audit_polyline(wend_world_get_level(checker->compiled.world),
                                                        &checker->scene->bodies[body].body, stretch->points,
                                                        stretch->count, faults, MAX_FAULTS, &count, checker->error));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!stretch->flies || faults[i].kind == WEND_FAULT_OVERLAP) {
            faults[kept++] = faults[i];
        }
    }
    return kept;
}

static void add_faulty_leg(Checker* checker, const wend_scene_walk* walk, const Stretch* stretch,
                           const wend_fault* fault) {
    const wend_scene_route* route = &checker->scene->routes[walk->route];
    wend_finding finding = wend__io_finding_at(checker, WEND_FINDING_ROUTE_FAULTY, route->source,
                                               (Walker){walk->body, walk->filter}, stretch->points[stretch->count - 1]);
    finding.file = route->path;
    finding.route = walk->route;
    finding.from = stretch->points[0];
    wend_explanation* why = &finding.explanation;
    wend__io_check_goes_on(checker, wend_explain_fault(wend_world_get_level(checker->compiled.world),
                                                       &checker->scene->bodies[walk->body].body, stretch->points,
                                                       stretch->count, fault, why, checker->error));
    (void)snprintf(why->remedy, sizeof why->remedy, "this is a bug in wend; a stop near there may steer round it");
    wend__io_add_finding(checker, &finding);
}

// Reports the first fault, if there is one, and returns whether there is none.
static bool audit_lane(Checker* checker, const wend_scene_walk* walk, const wend_route_info* lane) {
    const Polyline line = {lane->waypoints, lane->links, lane->waypoint_count};
    for (uint32_t end = 0; end < line.count; end++) {
        const Stretch stretch = stretch_to(checker, walk->body, line, end);
        wend_fault faults[MAX_FAULTS];
        if (audit_stretch(checker, walk->body, &stretch, faults) != 0) {
            add_faulty_leg(checker, walk, &stretch, &faults[0]);
            return false;
        }
    }
    return true;
}

// A route that is barred is not audited, since it has legs that no NPC sets foot on.
static void audit_walk(Checker* checker, const wend_scene_walk* walk) {
    const wend_world* world = checker->compiled.world;
    wend_route_info info;
    bool sound = wend__io_check_goes_on(checker, wend_route_get_info(world, walk->handle, &info, checker->error)) &&
                 info.proven && !info.barred && audit_lane(checker, walk, &info);
    for (uint32_t i = 0; sound && info.lane_count > 1 && i < info.lane_count; i++) {
        wend_route_info lane;
        sound = wend__io_check_goes_on(checker, wend_route_get_lane(world, walk->handle, i, &lane, checker->error)) &&
                (lane.barred || audit_lane(checker, walk, &lane));
    }
}

static void compile_routes(Checker* checker) {
    const wend_scene* scene = checker->scene;
    for (uint32_t route = 0; route < scene->route_count; route++) {
        for (size_t i = 0; i < wend__io_walker_count(scene) && checker->status == WEND_OK; i++) {
            const Walker walker = wend__io_walker_at(scene, i);
            wend_route handle;
            wend_error cause;
            if (checker->walked[wend__io_walker_cell(scene, route, walker)]) {
                wend__io_check_compiled(
                    checker, wend__io_compile_route(&checker->compiled, route, walker, &handle, &cause), &cause);
            }
        }
    }
}

static bool is_awaited(const wend_scene* scene, uint32_t door, uint32_t filter) {
    return door != WEND_NO_INDEX &&
           (scene->doors[door].def.wait || (filter != WEND_NO_INDEX && scene->filters[filter].def.wait_at_doors));
}

static bool opens_for(const Checker* checker, uint32_t door, const Way* way) {
    const wend_scene_door* found = wend_scene_get_door(checker->scene, door);
    bool opens = found != NULL && found->def.opens_for_all;
    for (uint32_t i = 0; found != NULL && i < found->def.opens_for_count; i++) {
        opens |= found->def.opens_for[i].id == wend__io_compiled_filter(&checker->compiled, way->finding.filter).id;
    }
    return opens && way->planned;
}

// Whether a way is barred in the world as it stands. If so, its finding says where and by what. What narrows a gap
// without touching the way itself goes unnamed.
static bool find_bar(Checker* checker, Way* way) {
    const Polyline line = way->line;
    wend_finding* finding = &way->finding;
    wend_path path;
    const bool has_other =
        way->planned && wend__io_check_search(checker, finding, line.points[0], line.points[line.count - 1], &path);
    for (uint32_t end = 0; end < line.count; end++) {
        const Stretch stretch = stretch_to(checker, finding->body, line, end);
        wend_fault faults[MAX_FAULTS];
        const uint32_t count = audit_stretch(checker, finding->body, &stretch, faults);
        for (uint32_t i = 0; i < count; i++) {
            const wend_scene_shape* shape = wend_scene_get_shape(checker->scene, faults[i].id);
            if (shape != NULL && (shape->door != WEND_NO_INDEX || shape->obstacle != WEND_NO_INDEX) &&
                !opens_for(checker, shape->door, way) &&
                (!has_other || is_awaited(checker->scene, shape->door, finding->filter))) {
                finding->door = shape->door;
                finding->obstacle = shape->obstacle;
                finding->explanation = (wend_explanation){.position = faults[i].position, .id = faults[i].id};
                return true;
            }
        }
    }
    if (way->planned && !has_other) {
        finding->door = finding->obstacle = WEND_NO_INDEX;
        finding->explanation = (wend_explanation){.position = finding->to};
    }
    return way->planned && !has_other;
}

// Opens every door that the script ever opens, and removes every obstacle that it ever moves or removes.
static void relent(Checker* checker) {
    const wend_scene* scene = checker->scene;
    wend_world* world = checker->compiled.world;
    for (uint32_t i = 0; i < scene->action_count && checker->status == WEND_OK; i++) {
        const Action* action = &scene->actions[i];
        if (action->verb == VERB_OPEN) {
            const wend_door door = wend_world_find_door(world, scene->doors[action->door].def.name);
            checker->status = wend_door_set_open(world, door, true, checker->error);
        } else if (action->obstacle != WEND_NO_INDEX && !checker->compiled.ground[action->obstacle]) {
            const wend_obstacle obstacle = wend_world_find_obstacle(world, scene->obstacles[action->obstacle].def.name);
            checker->status = obstacle.id != 0 ? wend_obstacle_destroy(world, obstacle, checker->error) : WEND_OK;
        }
    }
    if (checker->status == WEND_OK) {
        checker->status = wend_world_catch_up(world, checker->error);
    }
}

static void explain_bar(const wend_scene* scene, wend_finding* finding) {
    wend_explanation* why = &finding->explanation;
    why->cause = WEND_CAUSE_BLOCKED;
    const char* remedy = "make another way, or let the script clear this one";
    if (finding->door != WEND_NO_INDEX) {
        (void)snprintf(why->problem, sizeof why->problem, "door '%s' starts shut",
                       scene->doors[finding->door].def.name);
        remedy = "give it 'open: true' or 'opens_for', or 'open' it in the script";
    } else if (finding->obstacle != WEND_NO_INDEX) {
        (void)snprintf(why->problem, sizeof why->problem, "obstacle '%s' is there from the start",
                       scene->obstacles[finding->obstacle].def.name);
        remedy = "put it somewhere else, or 'move' or 'remove' it in the script";
    } else {
        (void)snprintf(why->problem, sizeof why->problem, "a shut door or an obstacle leaves too little room");
    }
    (void)snprintf(why->remedy, sizeof why->remedy, "%s",
                   finding->warning ? "NPCs wait there until the script clears the way" : remedy);
}

static void check_bars(Checker* checker) {
    Way* ways = checker->ways.data;
    uint32_t barred = 0;
    for (uint32_t i = 0; i < COUNT_IN(checker->ways, Way) && checker->status == WEND_OK; i++) {
        if (find_bar(checker, &ways[i])) {
            ways[barred++] = ways[i];
        }
    }
    if (barred != 0) {
        relent(checker);
    }
    for (uint32_t i = 0; i < barred && checker->status == WEND_OK; i++) {
        wend_finding* finding = &ways[i].finding;
        finding->kind = WEND_FINDING_WAY_BARRED;
        finding->warning = !find_bar(checker, &ways[i]);
        explain_bar(checker->scene, finding);
        wend__io_add_finding(checker, finding);
    }
}

void wend__io_check_start(Checker* checker) {
    Compiled* compiled = &checker->compiled;
    compile_routes(checker);
    if (checker->status == WEND_OK) {
        checker->status = wend__io_add_obstacles(compiled, checker->error);
    }
    for (uint32_t i = 0; i < COUNT_IN(compiled->walks, wend_scene_walk) && checker->status == WEND_OK; i++) {
        audit_walk(checker, (const wend_scene_walk*)compiled->walks.data + i);
    }
    if (checker->status == WEND_OK && wend__io_check_goes_on(checker, wend__io_shut_doors(compiled, checker->error))) {
        check_bars(checker);
    }
}
