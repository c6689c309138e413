#include "request/errand.h"

#include "base/random.h"
#include "world/track_index.h"
#include "world/tracks.h"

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

// All the legs of an errand stand at its stop.
void wend__errand_move_stop(wend_world* world, uint32_t root, wend_vec3 place) {
    Course* course = &world_track(world, root)->course;
    course_touch(course);
    for (uint32_t i = 0; i < course->legs.count; i++) {
        WEND_ASSERT(leg_length(&course->legs.items[i]) == 0);
        course->legs.items[i].end = place;
        course->legs.items[i].flags = 0;
    }
    course->stop_positions.items[0] = course->waypoints.items[0] = place;
    course->stops.items[0].home = course->stops.items[0].middle = place;
    course->bounds = (wend_bounds){place, place};
    course->invalid_end = 0;
    world_track(world, root)->reach = course->bounds;
    wend__track_index_add(world, root);
}

bool wend__errand_give_way(wend_world* world, const Progress* progress, const Location* from, const PathResult* path,
                           bool arrives) {
    const Track* root = progress_root(world, progress);
    const wend_navgrid* grid = track_navgrid(world, root);
    Routine* routine = entity_routine(world, progress->slot);
    const bool fails = !arrives && (path == NULL || !path->outcome.stale);
    Vec place = vec_from(root->course.legs.count > 0 ? root->course.legs.items[0].end : (wend_vec3){0});
    if (root->kind == TRACK_WANDER && (fails || path_strays(path, routine))) {
        place = wander_draw_straight(grid, root->filter, routine, from);
    } else if (!root->goes_near || !fails || !errand_find_nearer(grid, place, from, path, &place)) {
        return false;
    }
    wend__errand_move_stop(world, root->root, vec_round(place));
    return true;
}
