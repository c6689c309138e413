// Lanes. A lane is planned like any route, through points beside the stops and the corners of the middle way.
#include "route/course.h"

static Location lane_step_aside(const wend_navgrid* grid, const Location* middle, Plan left, double metres) {
    return wend_navgrid_walk_towards(grid, middle, plan_add_scaled(plan_of(middle->position), left, metres));
}

// The lanes lie evenly about the middle where they can. At a corner they all move outward, and where there is too
// little room they close up.
Location wend_lane_beside(const wend_navgrid* grid, const Course* course, uint32_t lane, const Location* middle,
                          Plan way) {
    const double length = plan_length(way);
    const Plan left = length > 0 ? (Plan){-way.z / length, way.x / length} : (Plan){1, 0};
    const double wanted = (course->lane_count - 1) * (double)course->lane_spacing;
    const Plan at = plan_of(middle->position);
    const Range room = {-plan_distance(at, plan_of(lane_step_aside(grid, middle, left, -wanted).position)),
                        plan_distance(at, plan_of(lane_step_aside(grid, middle, left, wanted).position))};
    const double width = min_d(room.high - room.low, wanted);
    const double first = clamp_d(-width / 2, room.low, room.high - width);
    return lane_step_aside(grid, middle, left, first + width * lane / (course->lane_count - 1));
}
