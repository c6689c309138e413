// Draping: giving the taut line its heights, one straight piece at a time. A piece is sampled wherever it leaves a cell
// (height_samples.c), and then gets the fewest waypoints that stay within the samples (height_fit.c).
#include "search/height_samples.h"

// How far along a line it passes a portal, and no less than `so_far`.
static double line_meets_portal(const Line* line, const CorridorStep* step, double so_far) {
    const Vec2 left = vec2_sub(step->left, line->from);
    const Vec2 right = vec2_sub(step->right, line->from);
    const double left_side = vec2_cross(line->direction, left);
    const double spread = left_side - vec2_cross(line->direction, right);
    const double distance = fabs(spread) > 1e-9
                                ? vec2_dot(line->direction, vec2_lerp(left, right, clamp_d(left_side / spread, 0, 1)))
                                : min_d(vec2_dot(line->direction, left), vec2_dot(line->direction, right)); // parallel
    return clamp_d(distance, so_far, line->length);
}

static bool corridor_is_level(const wend_navgrid* grid, const CorridorStep* steps, uint32_t first, uint32_t last) {
    const float height = navgrid_region(grid, steps[first].region)->low;
    for (uint32_t i = first; i <= last; i++) {
        const Region* region = navgrid_region(grid, steps[i].region);
        if (region->low != height || region->high != height) {
            return false;
        }
    }
    return true;
}

// A goal on the side of a cell may have the height of the next cell, which the line never enters. The two differ where
// one is rough, and the last leg must be fitted to the height at which it will end.
static void drape_end_at(HeightRange* end, double height, double tolerance) {
    if (fabs(height - end->surface) > tolerance / 16) {
        *end = (HeightRange){height, height, height};
    }
}

// Adds the waypoints within the line from `from` to a bend. `*height` comes in as the height at `from`, and goes out as
// the height at the bend. `goal` is null unless the bend is the last.
static bool drape_line(wend_search* search, const wend_navgrid* grid, Vec2 from, uint32_t first, const Bend* bend,
                       const Location* goal, double* height) {
    const CorridorStep* steps = search->corridor.items;
    if (corridor_is_level(grid, steps, first, bend->step)) {
        *height = navgrid_region(grid, steps[first].region)->low;
        return true;
    }
    const double length = vec2_distance(from, bend->at);
    const Vec2 direction =
        length > 0 ? (Vec2){(bend->at.x - from.x) / length, (bend->at.z - from.z) / length} : (Vec2){0};
    const Line line = {from, direction, length};
    search->samples.count = 0;
    if (!ARRAY_PUSH(&search->allocator, search->samples, (HeightSample){0, {*height, -INFINITY, INFINITY}})) {
        return false;
    }
    Range distances = {0, 0};
    for (uint32_t i = first; i <= bend->step; i++) {
        distances.low = distances.high;
        distances.high = i < bend->step ? line_meets_portal(&line, &steps[i], distances.low) : length;
        if (!wend__height_samples_cross_region(search, grid, steps[i].region, &line, distances)) {
            return false;
        }
    }
    HeightRange* end = &search->samples.items[search->samples.count - 1].range;
    if (goal != NULL) {
        drape_end_at(end, goal->position.y, grid->metrics.tolerance);
    }
    *height = end->surface;
    return wend__height_samples_fit(search, grid, &line);
}

bool wend__search_drape(wend_search* search, const wend_navgrid* grid, const Location* start, const Location* goal) {
    Vec2 from = start->at;
    double height = start->position.y;
    uint32_t first = 0;
    for (uint32_t i = 0; i < search->bends.count; i++) {
        const Bend* bend = &search->bends.items[i];
        const bool is_last = i + 1 == search->bends.count;
        if (!drape_line(search, grid, from, first, bend, is_last ? goal : NULL, &height)) {
            return false;
        }
        const wend_vec3 waypoint = vec_round(is_last ? goal->position : navgrid_position(grid, bend->at, height));
        const wend_vec3 previous = search->path.waypoints.items[search->path.waypoints.count - 1];
        if ((waypoint.x != previous.x || waypoint.z != previous.z) &&
            !ARRAY_PUSH(&search->allocator, search->path.waypoints, waypoint)) {
            return false;
        }
        from = bend->at;
        first = bend->step + 1;
    }
    return true;
}
