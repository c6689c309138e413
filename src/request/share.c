// A request follows another's way only if their starts see each other. Its path is then longer than its own would be by
// at most twice the distance between the starts, and mostly by far less. Ways are kept only while one step serves the
// queue, so no change can outdate them and no snapshot holds them.
#include "request/share.h"

#include "entity/mode.h"

// How far apart two starts may be: in metres, and as a share of the straight line to the goal.
#define MOST_APART 24.0
#define MOST_APART_SHARE 0.05

// A request merges into a way no sooner than after this many times the distance between their starts.
#define MERGE_FACTOR 2.0

static bool way_suits(const wend_navgrid* grid, const SharedWay* way, const Request* request) {
    const Request* held = &way->request;
    const double apart = vec_distance(held->from.position, request->from.position);
    if (held->navgrid != request->navgrid || held->filter != request->filter || held->goes_near != request->goes_near ||
        vec_distance(held->to.position, request->to.position) != 0 || (way->goes_on && request->horizon == 0) ||
        apart > min_d(MOST_APART, MOST_APART_SHARE * vec_distance(request->from.position, request->to.position))) {
        return false;
    }
    const Rules rules = {.filter = request->filter, .halts = true, .keeps_cost = true};
    const Location end = wend__nav_raycast(grid, &rules, &request->from, vec2_xz(held->from.position));
    return vec_distance(end.position, held->from.position) <= grid->metrics.skin;
}

bool wend__sharing_find_merge(const wend_world* world, const Request* request, Merge* merge) {
    const Sharing* sharing = &world->queue.sharing;
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    for (uint32_t i = 0; i < sharing->way_count && request->plug_tag == 0; i++) {
        const SharedWay* way = &sharing->ways[i];
        if (!way_suits(grid, way, request)) {
            continue;
        }
        const wend_vec3* points = sharing->points.items + way->first;
        *merge = (Merge){.way = way, .approach = *request};
        double left = MERGE_FACTOR * vec_distance(way->request.from.position, request->from.position);
        for (; left > 0 && merge->waypoint + 1 < way->count; merge->waypoint++) {
            left -= vec_distance(vec_from(points[merge->waypoint]), vec_from(points[merge->waypoint + 1]));
        }
        const Mover there = {.feet = vec_from(points[merge->waypoint]), .footing = FOOTING_GROUND};
        merge->approach.horizon = 0;
        if ((way->goes_on || merge->waypoint + 1 < way->count) &&
            navgrid_locate_feet(grid, request->filter, there.feet, &merge->approach.to) &&
            feet_are_on_grid(grid, &there, &merge->approach.to)) {
            return true;
        }
    }
    return false;
}

const PathResult* wend__sharing_follow(wend_world* world, const Merge* merge, const PathResult* approach) {
    Sharing* sharing = &world->queue.sharing;
    PathResult* path = &sharing->path;
    const uint32_t own = approach->waypoints.count;
    const uint32_t shared = merge->way->count - merge->waypoint;
    if (!ARRAY_RESERVE(&world->allocator, path->waypoints, (uint64_t)own + shared)) {
        return NULL;
    }
    memcpy(path->waypoints.items, approach->waypoints.items, own * sizeof(wend_vec3));
    memcpy(path->waypoints.items + own, sharing->points.items + merge->way->first + merge->waypoint,
           shared * sizeof(wend_vec3));
    path->waypoints.count = own + shared;
    path->outcome = approach->outcome;
    path->outcome.goes_on = merge->way->goes_on;
    path->goal = merge->way->request.to.position;
    path->grid = approach->grid;
    return path;
}

bool wend__sharing_offer(wend_world* world, const Request* request, const PathResult* path) {
    Sharing* sharing = &world->queue.sharing;
    if (request->plug_tag != 0 || !path_is_plain(path)) {
        return true;
    }
    if (sharing->way_count == SHARED_WAYS) {
        sharing->way_count = sharing->points.count = 0;
    }
    const uint32_t count = path->waypoints.count;
    if (!ARRAY_RESERVE_MORE(&world->allocator, sharing->points, count)) {
        return false;
    }
    memcpy(sharing->points.items + sharing->points.count, path->waypoints.items, count * sizeof(wend_vec3));
    sharing->ways[sharing->way_count++] = (SharedWay){*request, sharing->points.count, count, path->outcome.goes_on};
    sharing->points.count += count;
    return true;
}
