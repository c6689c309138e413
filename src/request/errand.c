#include "request/errand.h"

#include "base/random.h"
#include "track/compile.h"

// A wanderer's walks stay within this many radii of its centre, plus its own width twice.
#define WANDER_LEASH 1.25

enum {
    STRAIGHT_TRIES = 8
};

Vec wend__wander_draw_point(Routine* routine) {
    const Vec2 way = wend__angle_direction(360 * random_unit(&routine->seed));
    const double away = routine->radius * sqrt(random_unit(&routine->seed));
    return vec_add(vec_from(routine->center), (Vec){way.x * away, 0, way.z * away});
}

// A wanderer that starts outside its leash may come back by any way.
static bool path_strays(const PathResult* path, const Routine* routine) {
    const double leash = WANDER_LEASH * routine->radius + 4 * path->grid->metrics.radius;
    for (uint32_t i = 0; i < path->waypoints.count; i++) {
        if (vec2_distance(vec2_xz(vec_from(path->waypoints.items[i])), vec2_xz(vec_from(routine->center))) > leash) {
            return i > 0;
        }
    }
    return false;
}

// Draws a stop that a straight walk reaches, so that it cannot fail in its turn. Where no drawn point is in sight, the
// stop lies most of the way towards the nearest.
static Vec wander_draw_straight(const wend_navgrid* grid, uint32_t filter, Routine* routine, const Location* from) {
    const Rules rules = {.filter = filter, .halts = true};
    Vec2 best = vec2_xz(from->position);
    double least = INFINITY;
    for (uint32_t i = 0; i < STRAIGHT_TRIES && least > grid->cell; i++) {
        const Vec2 point = vec2_xz(wend__wander_draw_point(routine));
        const Vec2 end = vec2_xz(wend__nav_raycast(grid, &rules, from, point).position);
        if (vec2_distance(end, point) < least) {
            least = vec2_distance(end, point);
            best = end;
        }
    }
    return wend__nav_raycast(grid, &rules, from, vec2_lerp(vec2_xz(from->position), best, 0.9)).position;
}

// A little before a path's end, so that rounding cannot put the point behind whatever ended the path.
static Vec path_before_end(const PathResult* path) {
    const uint32_t last = path->waypoints.count - 1;
    const Vec end = vec_from(path->waypoints.items[last]);
    if (last == 0 || path_link_edge_to(path, last) != NULL) {
        return end;
    }
    const Vec before = vec_from(path->waypoints.items[last - 1]);
    return vec_lerp(end, before, min_d(path->grid->cell / 4 / vec_distance(end, before), 1));
}

static bool errand_find_nearer(const wend_navgrid* grid, Vec stop, const Location* from, const PathResult* path,
                               Vec* place) {
    if (path != NULL && path->waypoints.count > 0) {
        *place = path_before_end(path);
        return true;
    }
    Location nearest;
    const bool found = wend__navgrid_locate_anywhere(grid, stop, region_merged_part(grid, from->region), &nearest);
    *place = nearest.position;
    return found && !navgrid_tile_is_stale(grid, nearest.region.tile);
}

// An NPC that investigates, or waits apart from a queue, goes as near as it can.
static bool outing_give_way(const wend_navgrid* grid, Outing* outing, const Location* from, const PathResult* path) {
    Vec place = vec_from(outing->goal);
    if (!outing_goes_near(outing) || !errand_find_nearer(grid, place, from, path, &place)) {
        return false;
    }
    outing->goal = vec_round(place);
    return true;
}

bool wend__errand_give_way(wend_world* world, const Progress* progress, const Location* from, const PathResult* path,
                           bool arrives) {
    const Track* root = progress_root(world, progress);
    const wend_navgrid* grid = track_navgrid(world, root);
    Routine* routine = entity_routine(world, progress->slot);
    const bool fails = !arrives && (path == NULL || !path->outcome.stale);
    Outing* outing = entity_outing(world, progress->slot);
    if (outing_has_goal(outing)) {
        return fails && outing_give_way(grid, outing, from, path);
    }
    Vec place = vec_from(root->course.legs.count > 0 ? root->course.legs.items[0].end : (wend_vec3){0});
    if (root->kind == TRACK_WANDER && (fails || path_strays(path, routine))) {
        place = wander_draw_straight(grid, root->filter, routine, from);
    } else if (!root->goes_near || !fails || !errand_find_nearer(grid, place, from, path, &place)) {
        return false;
    }
    wend__errand_move_stop(world, root->root, vec_round(place));
    return true;
}
