// Lanes. A lane is planned like any route, through points beside the stops and the corners of the middle way.
#include "route/span.h"

static Location lane_step_aside(const Paving* paving, const Location* middle, Plan left, double metres) {
    return wend__nav_raycast(paving->layout->grid, &paving->aside, middle,
                             plan_add_scaled(plan_of(middle->position), left, metres));
}

// The lanes lie evenly about the middle where they can. At a corner they all move outward, and where there is too
// little room they close up.
Location wend__lane_beside(const Paving* paving, const Location* middle, Plan way) {
    const Course* course = paving->course;
    const double length = plan_length(way);
    const Plan left = length > 0 ? (Plan){-way.z / length, way.x / length} : (Plan){1, 0};
    const double wanted = (course->lane_count - 1) * (double)course->lane_spacing;
    const Plan at = plan_of(middle->position);
    const Range room = {-plan_distance(at, plan_of(lane_step_aside(paving, middle, left, -wanted).position)),
                        plan_distance(at, plan_of(lane_step_aside(paving, middle, left, wanted).position))};
    const double width = min_d(room.high - room.low, wanted);
    const double first = clamp_d(-width / 2, room.low, room.high - width);
    return lane_step_aside(paving, middle, left, first + width * paving->layout->lane / (course->lane_count - 1));
}

// Adds a turn, after taking back the one before if the lane passes that straight on its way there.
static bool lane_add_turn(Paving* paving, const Location* start, Location turn) {
    const uint32_t count = paving->turns.count;
    if (count > 0) {
        const Location* before = count > 1 ? &paving->turns.items[count - 2] : start;
        const Plan last = paving->turns.items[count - 1].at;
        const double off = plan_distance(last, plan_lerp(before->at, turn.at, plan_project(before->at, turn.at, last)));
        const Location reached =
            wend__nav_raycast(paving->layout->grid, &paving->aside, before, plan_of(turn.position));
        paving->turns.count -=
            off < 0.25 && vec_distance(reached.position, turn.position) < paving->layout->grid->gauge.skin;
    }
    return ARRAY_PUSH(&paving->search->allocator, paving->turns, turn);
}

// Lanes close up and spread out along a straight piece too, so it gets turns every so often. In the open they drop out.
static bool lane_spread_along(Paving* paving, const Location* start, const Location* from, Plan to, double side) {
    const wend_navgrid* grid = paving->layout->grid;
    const double width = (paving->course->lane_count - 1) * (double)paving->course->lane_spacing;
    const int32_t pieces =
        floor_i(plan_distance(from->at, to) * grid->cell / max_d(1.25 * width, 4 * grid->gauge.radius));
    const Plan way = plan_scale(plan_sub(to, from->at), side);
    const Rules along = {.filter = paving->aside.filter, .doors = paving->aside.doors};
    Location middle = *from;
    for (int32_t i = 1; i < pieces; i++) {
        const Plan at = plan_lerp(from->at, to, (double)i / pieces);
        middle = wend__nav_raycast(grid, &along, &middle, plan_of(navgrid_position(grid, at, 0)));
        if (plan_distance(middle.at, at) < 1 &&
            !lane_add_turn(paving, start, wend__lane_beside(paving, &middle, way))) {
            return false;
        }
    }
    return true;
}

bool wend__lane_list_turns(Paving* paving, const Visit* from, const Visit* to, bool back) {
    const wend_search* search = paving->search;
    const double side = back ? -1 : 1;
    Location middle = from->middle;
    bool fits = true;
    for (uint32_t i = 0; fits && i < search->bends.count; i++) {
        const Bend* bend = &search->bends.items[i];
        fits = lane_spread_along(paving, &from->own, &middle, bend->at, side);
        Location turn = to->own;
        if (i + 1 < search->bends.count) {
            const Plan before = plan_sub(bend->at, middle.at);
            const Plan after = plan_sub(bend[1].at, bend->at);
            const Plan way =
                plan_add_scaled(plan_scale(before, side * plan_length(after)), after, side * plan_length(before));
            const CorridorStep* step = &search->corridor.items[bend->step];
            // Where the cost changes, each lane finds its own place to cross.
            const bool crosses = plan_equal(step->left, step->right);
            middle = navgrid_locate_in(paving->layout->grid, step[crosses].region, bend->at);
            if (crosses) {
                continue;
            }
            turn = wend__lane_beside(paving, &middle, way);
        }
        fits = fits && lane_add_turn(paving, &from->own, turn);
    }
    return fits;
}
