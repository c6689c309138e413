// The part of a scene's check that asks whether a point is on the ground and a way exists, and why not.
#include "scene/check/checker.h"

#include <stdio.h>

// How far an NPC that starts off the navgrid looks for it: these metres, and its own width.
static const float RETURN_REACH = 3;

// Why two parts of a navgrid do not join. It takes several bakes to find, and holds for every leg between them.
typedef struct Divide {
    uint32_t body, low_part, high_part;
    wend_explanation explanation;
} Divide;

static const wend_navgrid* checker_navgrid(const Checker* checker, uint32_t body) {
    return wend__io_compiled_navgrid(&checker->compiled, body);
}

bool wend__io_check_snap(const Checker* checker, uint32_t body, wend_vec3 point, wend_place* place) {
    return wend_navgrid_nearest(checker_navgrid(checker, body), point, wend_path_options_default().reach, place);
}

static void add_off_ground(Checker* checker, wend_finding finding, wend_vec3 point) {
    const wend_navgrid* navgrid = checker_navgrid(checker, finding.body);
    if (wend__io_check_goes_on(checker, wend_explain_point(navgrid, point, &finding.explanation, checker->error))) {
        wend__io_add_finding(checker, &finding);
    }
}

// Whether a finding's filter bans its `to`. A search may start on banned ground, to walk out, but a route may not. So
// this tries a route of a single stop.
static bool is_banned(Checker* checker, const wend_finding* finding) {
    wend_route_def def = wend_route_def_default();
    def.stops = &(wend_stop){.position = finding->to};
    def.stop_count = 1;
    def.navgrid = checker->scene->bodies[finding->body].navgrid;
    def.filter = wend__io_compiled_filter(&checker->compiled, finding->filter);
    wend_route route;
    wend_error cause;
    const wend_status status = wend_route_create(checker->compiled.world, &def, &route, &cause);
    if (status == WEND_OK) {
        wend__io_check_goes_on(checker, wend_route_destroy(checker->compiled.world, route, checker->error));
    } else if (status != WEND_ERROR_NO_PATH) {
        checker->status = FAIL_IN(checker->error, status, NULL, "%s", cause.message);
    }
    return status == WEND_ERROR_NO_PATH;
}

static void explain_ban(wend_explanation* why, wend_vec3 position, const char* what) {
    why->position = position;
    (void)snprintf(why->problem, sizeof why->problem, "%s an area that the filter bans", what);
    (void)snprintf(why->remedy, sizeof why->remedy, "move it, or give that area a cost in place of the ban");
}

bool wend__io_check_ground(Checker* checker, wend_finding finding) {
    if (!wend__io_check_snap(checker, finding.body, finding.to, NULL)) {
        add_off_ground(checker, finding, finding.to);
        return false;
    }
    if (finding.filter != WEND_NO_INDEX && is_banned(checker, &finding)) {
        explain_ban(&finding.explanation, finding.to, "it is in");
        wend__io_add_finding(checker, &finding);
        return false;
    }
    return true;
}

bool wend__io_check_landing(Checker* checker, wend_finding finding, wend_place* entry) {
    const wend_body* body = &checker->scene->bodies[finding.body].body;
    wend_hit ground;
    const bool lands = wend_level_sample_ground(wend_world_get_level(checker->compiled.world), finding.to, body->step,
                                                2.0F * WEND_MAX_COORDINATE, body->slope, &ground);
    const wend_vec3 feet = lands ? ground.point : finding.to;
    const bool enters =
        wend_navgrid_nearest(checker_navgrid(checker, finding.body), feet, RETURN_REACH + 2 * body->radius, entry);
    if (!enters) {
        add_off_ground(checker, finding, feet);
    }
    return enters;
}

bool wend__io_check_search(Checker* checker, const wend_finding* finding, wend_vec3 from, wend_vec3 to,
                           wend_path* path) {
    wend_path_options options = wend_path_options_default();
    options.filter = wend__io_compiled_filter(&checker->compiled, finding->filter);
    const wend_navgrid* navgrid = checker_navgrid(checker, finding->body);
    return checker->status == WEND_OK &&
           wend__io_check_goes_on(
               checker, wend_search_path(checker->search, navgrid, from, to, &options, path, checker->error)) &&
           path->status == WEND_PATH_OK;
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
    wend__io_check_goes_on(checker, wend_explain_path(checker_navgrid(checker, body), from.position, to.position,
                                                      &options, &divide.explanation, checker->error));
    wend__io_check_keep(checker, &checker->divides, &divide, sizeof divide);
    return divide.explanation;
}

// The first link of a path that goes one way only, or WEND_NO_INDEX.
static uint32_t find_one_way_link(const Checker* checker, const wend_path* path) {
    for (uint32_t i = 0; path->links != NULL && i < path->waypoint_count; i++) {
        for (uint32_t link = 0; path->links[i].id != 0 && link < checker->scene->link_count; link++) {
            if (checker->compiled.links[link].id == path->links[i].id && !checker->scene->links[link].def.both_ways) {
                return link;
            }
        }
    }
    return WEND_NO_INDEX;
}

// Blames the last ledge of the path that leads back, if it has one.
static bool explain_ledge(wend_explanation* why, const wend_path* path) {
    for (uint32_t i = path->waypoint_count; path->links != NULL && i > 0; i--) {
        if (wend_link_is_ledge(path->links[i - 1])) {
            why->position = path->waypoints[i - 1];
            (void)snprintf(why->problem, sizeof why->problem, "a ledge joins them, but leads only the other way");
            (void)snprintf(why->remedy, sizeof why->remedy, "add stairs, or a link that leads up");
            return true;
        }
    }
    return false;
}

// The filter or a link may be to blame, and otherwise the level is.
static void explain_way(Checker* checker, wend_finding* finding, wend_place from, wend_place to) {
    const wend_scene* scene = checker->scene;
    wend_explanation* why = &finding->explanation;
    wend_finding unfiltered = *finding;
    unfiltered.filter = WEND_NO_INDEX;
    wend_path path;
    if (wend__io_check_search(checker, &unfiltered, from.position, to.position, &path)) {
        explain_ban(why, to.position, "every way there leads through");
        return;
    }
    if (wend__io_check_search(checker, &unfiltered, to.position, from.position, &path)) {
        finding->link = find_one_way_link(checker, &path);
        if (finding->link == WEND_NO_INDEX && explain_ledge(why, &path)) {
            return;
        }
    }
    if (finding->link == WEND_NO_INDEX) {
        *why = explain_divide(checker, finding->body, from, to);
        return;
    }
    const wend_scene_link* link = &scene->links[finding->link];
    why->position = link->def.to;
    (void)snprintf(why->problem, sizeof why->problem, "link '%s' joins them, but leads only the other way", link->name);
    (void)snprintf(why->remedy, sizeof why->remedy, "give it 'both_ways: true', or add a link that leads back");
}

bool wend__io_check_way(Checker* checker, wend_finding finding, wend_vec3 start) {
    wend_place from;
    wend_place to;
    if (checker->status != WEND_OK || !wend__io_check_snap(checker, finding.body, start, &from) ||
        !wend__io_check_snap(checker, finding.body, finding.to, &to)) {
        return false;
    }
    wend_path path;
    if (wend__io_check_search(checker, &finding, from.position, to.position, &path)) {
        wend__io_keep_way(checker, (Way){finding, {path.waypoints, path.links, path.waypoint_count}, .planned = true});
        return true;
    }
    explain_way(checker, &finding, from, to);
    wend__io_add_finding(checker, &finding);
    return false;
}
