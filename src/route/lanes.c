// Lanes. A lane is planned like any route, through points beside the stops and the corners of the middle path.
#include "route/span.h"

static Location lane_step_aside(const SpanBuilder* builder, const Location* middle, Vec2 left, double metres) {
    return wend__nav_raycast(builder->layout->grid, &builder->aside, middle,
                             vec2_add_scaled(vec2_xz(middle->position), left, metres));
}

// The lanes lie evenly about the middle where they can. At a corner they all move outward, and where there is too
// little room they close up.
Location wend__lane_beside(const SpanBuilder* builder, const Location* middle, Vec2 way) {
    const Course* course = builder->course;
    const double length = vec2_length(way);
    const Vec2 left = length > 0 ? (Vec2){-way.z / length, way.x / length} : (Vec2){1, 0};
    const double wanted = (course->lane_count - 1) * (double)course->lane_spacing;
    const Vec2 at = vec2_xz(middle->position);
    const Range room = {-vec2_distance(at, vec2_xz(lane_step_aside(builder, middle, left, -wanted).position)),
                        vec2_distance(at, vec2_xz(lane_step_aside(builder, middle, left, wanted).position))};
    const double width = min_d(room.high - room.low, wanted);
    const double first = clamp_d(-width / 2, room.low, room.high - width);
    return lane_step_aside(builder, middle, left, first + width * builder->layout->lane / (course->lane_count - 1));
}

// Adds a turn. The turn before is dropped if it lies on the straight line to the new turn.
static bool lane_add_turn(SpanBuilder* builder, const Location* start, Location turn) {
    const uint32_t count = builder->turns.count;
    if (count > 0) {
        const Location* before = count > 1 ? &builder->turns.items[count - 2] : start;
        const Vec2 last = builder->turns.items[count - 1].at;
        const double off = vec2_distance(last, vec2_lerp(before->at, turn.at, vec2_project(before->at, turn.at, last)));
        const Location reached =
            wend__nav_raycast(builder->layout->grid, &builder->aside, before, vec2_xz(turn.position));
        builder->turns.count -=
            off < 0.25 && vec_distance(reached.position, turn.position) < builder->layout->grid->metrics.skin;
    }
    return ARRAY_PUSH(builder->layout->allocator, builder->turns, turn);
}

// Lanes close up and spread out along a straight piece too, so the piece gets a turn every so often. On open ground
// those turns are dropped again.
static bool lane_spread_along(SpanBuilder* builder, const Location* start, const Location* from, Vec2 to, double side) {
    const wend_navgrid* grid = builder->layout->grid;
    const double width = (builder->course->lane_count - 1) * (double)builder->course->lane_spacing;
    const int32_t pieces =
        floor_i(vec2_distance(from->at, to) * grid->cell / max_d(1.25 * width, 4 * grid->metrics.radius));
    const Vec2 way = vec2_scale(vec2_sub(to, from->at), side);
    const Rules along = {.filter = builder->aside.filter, .doors = builder->aside.doors};
    Location middle = *from;
    for (int32_t i = 1; i < pieces; i++) {
        const Vec2 at = vec2_lerp(from->at, to, (double)i / pieces);
        middle = wend__nav_raycast(grid, &along, &middle, vec2_xz(navgrid_position(grid, at, 0)));
        if (vec2_distance(middle.at, at) < 1 &&
            !lane_add_turn(builder, start, wend__lane_beside(builder, &middle, way))) {
            return false;
        }
    }
    return true;
}

bool wend__lane_list_turns(SpanBuilder* builder, const Visit* from, const Visit* to, bool back) {
    WEND_ASSERT(span_has_lane(builder) && builder->path != NULL);
    const wend_search* search = builder->layout->search;
    const uint32_t count = wend__search_corner_count(search);
    const double side = back ? -1 : 1;
    Location middle = from->middle;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const PathCorner corner = wend__search_corner(search, i);
        ok = lane_spread_along(builder, &from->own, &middle, corner.at, side);
        Location turn = to->own;
        if (i + 1 < count) {
            const Vec2 before = vec2_sub(corner.at, middle.at);
            const Vec2 after = vec2_sub(wend__search_corner(search, i + 1).at, corner.at);
            const Vec2 way =
                vec2_add_scaled(vec2_scale(before, side * vec2_length(after)), after, side * vec2_length(before));
            middle = navgrid_locate_in(builder->layout->grid, corner.region, corner.at);
            if (corner.changes_cost) { // each lane finds its own place to cross
                continue;
            }
            turn = wend__lane_beside(builder, &middle, way);
        }
        ok = ok && lane_add_turn(builder, &from->own, turn);
    }
    return ok;
}
