#include "request/join_legs.h"

#include "route/refine.h"

// The work of laying one leg.
#define WORK_LEG 1

// An NPC counts as being at rest below this many seconds' worth of its acceleration.
#define RESTING_SECONDS 0.02

// A cart that avoids turns tightly on a join of less than this many of its least radii. A loop could lead it into the
// same body again and again.
#define CROWDED_RADII 8.0

// A join to a route that halts at a stale tile is finished once the tile is rebaked, since a skip and a prediction need
// the whole of it.
bool wend__plan_goes_on(const wend_world* world, const Progress* onto, JoinPlan plan) {
    const Outcome* outcome = &plan.path->outcome;
    return plan.arrives ? outcome->goes_on
                        : outcome->stale && outcome->door == NO_INDEX && !track_is_errand(progress_root(world, onto)) &&
                              entity_outing(world, onto->slot) == NULL;
}

// How an NPC with a gait sets out on a join: as it now moves and faces.
static void refining_take_start(Refining* refining, const wend_world* world, const Agent* agent, const Gait* gait) {
    const Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    const uint16_t heading =
        facing_heading_at(agent->progress.facing, entity_turning(world, agent->progress.slot), world->time);
    refining->bearing = (Bearing){heading, 0};
    refining->entry = vec2_length(velocity) > RESTING_SECONDS * gait->acceleration
                          ? (Boundary){BOUNDARY_FIXED, vec2_unit(velocity), vec2_length(velocity), false}
                          : (Boundary){BOUNDARY_REST, heading_direction(heading), 0, false};
    refining->is_join = refining->may_brake = true;
}

// How it must end the join: moving as the route does there. At a stop, a cart must point the way that it leaves.
static Boundary route_entry_boundary(const wend_world* world, const Progress* onto, double speed) {
    const Leg* leg = progress_leg(world, onto);
    const Leg* onward = wend__course_leg_onward(&world_track(world, onto->track)->course, onto->leg);
    const Course* course = &world_track(world, onto->track)->course;
    const Leg* next = &course->legs.items[course_next_leg(course, onto->leg)];
    if (onward == NULL || !leg_is_eased(onward) || leg_is_invalid(onward)) {
        return leg_is_eased(leg) && !leg_is_invalid(leg) && leg_is_eased(next) ? wend__leg_end_boundary(leg, speed)
                                                                               : (Boundary){0};
    }
    Boundary boundary = wend__leg_start_boundary(onward, speed);
    boundary.kind = onward == next ? boundary.kind : BOUNDARY_REST;
    return boundary;
}

// An NPC comes to a stop from anywhere, so it turns there to the way that it will leave.
static bool join_turn_to_route(const wend_world* world, Track* join, const Progress* onto, const Layout* layout,
                               Bearing bearing) {
    const Leg* leg = progress_leg(world, onto);
    const Leg* onward = wend__course_leg_onward(&world_track(world, onto->track)->course, onto->leg);
    if (onward == NULL || !leg_faces(onward) || leg_is_invalid(onward) || progress_stop(world, onto)->faces ||
        (onward->kind == LEG_HALT && !leg->arrives && !leg_stands(leg))) {
        return true;
    }
    for (const Leg* own = join->course.legs.items; own <= course_last_leg(&join->course); own++) {
        bearing = leg_faces(own) ? (Bearing){leg_heading(own, 0), 0} : bearing;
    }
    return wend__course_add_turn(&join->course, layout, bearing, leg_heading(onward, leg_length(onward)), 0, 0);
}

static bool join_refine(wend_world* world, Track* join, const Progress* onto, const Agent* agent, uint32_t first,
                        bool meets_route) {
    Planning planning = {0};
    Layout layout = track_layout(world, join, "", &planning);
    layout.rules.doors = DOORS_BAR;
    Refining refining = {.bearing = NO_BEARING};
    Gait nimble;
    if (layout.gait != NULL && gait_is_cart(layout.gait) && entity_has_flag(world, onto->slot, WEND_AVOID) &&
        course_length(&join->course) < CROWDED_RADII * layout.gait->least_turn_radius) {
        nimble = *layout.gait;
        nimble.turn_radius = max_f(nimble.turn_radius, nimble.least_turn_radius);
        nimble.least_turn_radius = 0;
        layout.gait = &nimble;
    }
    if (layout.gait != NULL && agent != NULL) {
        refining_take_start(&refining, world, agent, layout.gait);
    }
    if (layout.gait != NULL && meets_route) {
        refining.exit = route_entry_boundary(world, onto, layout.gait_speed);
    }
    const bool ok = wend__course_refine(&join->course, &layout, first, &refining) &&
                    (layout.gait == NULL || !meets_route || refining.exit.kind != BOUNDARY_REST ||
                     join_turn_to_route(world, join, onto, &layout, refining.bearing));
    world->queue.credit -= planning.work;
    return ok;
}

// The join of an outing ends in a leg that stands for ever.
static bool join_stand_at_goal(wend_world* world, Track* join, const Leg* goal) {
    Leg leg = wend__course_next_still_leg(&join->course, LEG_END, 0);
    leg.heading = goal->heading;
    leg.turns = goal->turns;
    return ARRAY_PUSH(&world->allocator, join->course.legs, leg);
}

bool wend__join_follow(wend_world* world, Track* join, const Progress* onto, const Agent* agent, JoinPlan plan) {
    Course* course = &join->course;
    const wend_allocator* allocator = &world->allocator;
    const PathResult* path = plan.path;
    const Leg goal = progress_goal_leg(world, onto);
    const bool is_outing = outing_has_goal(entity_outing(world, onto->slot));
    const uint32_t first = course->legs.count;
    join->goes_on = wend__plan_goes_on(world, onto, plan);
    const bool ends = plan.arrives && !join->goes_on;
    world->queue.credit -= (int64_t)path->waypoints.count * WORK_LEG;
    bool ok =
        (path->waypoints.count == 0 || wend__course_move_to(course, allocator, plan.on_grid ? LEG_MOVE : LEG_APPROACH,
                                                            path->waypoints.items[0], 0)) &&
        wend__course_follow(course, allocator, path, NULL, 0) &&
        (!ends || is_outing || wend__course_move_to(course, allocator, LEG_MOVE, goal.end, 0)) &&
        join_refine(world, join, onto, agent, first, ends && !is_outing);
    ok = ok && (ends ? !is_outing || join_stand_at_goal(world, join, &goal)
                     : wend__course_add_empty_move(course, allocator, 0));
    if (!ok) {
        return false;
    }
    if (!ends) {
        course_invalidate_leg(course, course->legs.count - 1);
    }
    if (join->navgrid != NO_INDEX && world->overlay->props.opening_count > 0) {
        wend__course_flag_doorways(course, track_navgrid(world, join), join->filter, first - 1);
    }
    wend__course_lead_onto(course, progress_leg(world, onto));
    return true;
}
