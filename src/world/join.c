// Planning an entity's way to the end of the leg that it heads for.
#include "world/place.h"

// How far an entity looks for the navgrid: these metres, and its own width.
#define RETURN_REACH 3.0

// Starts a join at the agent's feet.
static bool join_begin(const wend_world* world, Placement* placement) {
    const Progress* progress = &placement->agent.progress;
    placement->join = (Track){.navgrid = world->tracks.items[progress->track].navgrid,
                              .onto = progress->track,
                              .onto_leg = progress->leg,
                              .not_before = leg_moves(progress_leg(world, progress)) ? 0 : progress->wait_end};
    return wend_course_begin(&placement->join.course, &world->allocator, vec_round(placement->agent.mover.feet));
}

// A join's legs all count as heading for the waypoint and the stop of the leg that it leads to.
static void join_label(Course* join, const Leg* onto) {
    for (uint32_t i = 0; i < join->legs.count; i++) {
        join->legs.items[i].waypoint = onto->waypoint;
        join->legs.items[i].stop = onto->stop;
    }
}

// Whether the feet can reach a location's surface by a vertical line that keeps the promise. Both ends of that line
// are clear and grounded if the band holds them, or if the mover has stood them there.
static bool feet_are_on_grid(const wend_navgrid* grid, const Mover* mover, const Location* location) {
    const Vec feet = mover->feet;
    const double near = grid->gauge.skin + vec_rounding(feet);
    const Station station = location->station;
    const bool in_band = feet.y >= station.low - near && feet.y <= station.high + near;
    const bool stood = mover->footing == FOOTING_GROUND && fabs(feet.y - station.surface) <= grid->gauge.step + near;
    return plan_distance(plan_of(feet), plan_of(location->position)) <= near && (in_band || stood);
}

static bool join_plan_on_grid(wend_world* world, const wend_navgrid* grid, Placement* placement, bool* proven) {
    Agent* agent = &placement->agent;
    const Leg* onto = progress_leg(world, &agent->progress);
    const Gauge* gauge = &grid->gauge;
    Location start;
    Location goal;
    const bool near = wend_navgrid_locate(grid, agent->mover.feet, RETURN_REACH + 2 * gauge->radius, &start);
    *proven = near && feet_are_on_grid(grid, &agent->mover, &start);
    if (!*proven && agent->mover.footing != FOOTING_GROUND) {
        agent->errand = ERRAND_SETTLE;
        return true;
    }
    world->search.waypoints.count = 0;
    if (near && wend_navgrid_locate(grid, vec_from(onto->end), gauge->step + gauge->tolerance, &goal) &&
        !wend_search_between(&world->search, grid, &start, &goal)) {
        return false;
    }
    const bool no_approach =
        near && !*proven && plan_distance(plan_of(agent->mover.feet), plan_of(start.position)) <= gauge->skin;
    if (world->search.waypoints.count == 0 || no_approach) {
        agent->errand = ERRAND_STRANDED;
        *proven = false;
        return true;
    }
    Course* join = &placement->join.course;
    bool fits = join_begin(world, placement);
    for (uint32_t i = 0; i < world->search.waypoints.count && fits; i++) {
        const LegKind kind = i == 0 && !*proven ? LEG_APPROACH : LEG_MOVE;
        fits = wend_course_move_to(join, &world->allocator, kind, world->search.waypoints.items[i], 0);
    }
    return fits;
}

bool wend_placement_plan_join(wend_world* world, Placement* placement, bool* proven) {
    const wend_navgrid* grid = progress_navgrid(world, &placement->agent.progress);
    const Leg* onto = progress_leg(world, &placement->agent.progress);
    Course* join = &placement->join.course;
    *proven = true;
    if (!(grid != NULL ? join_plan_on_grid(world, grid, placement, proven) : join_begin(world, placement))) {
        return false;
    }
    // The leg may end off the surface, within its band.
    if (join->legs.count > 0 && !wend_course_move_to(join, &world->allocator, LEG_MOVE, onto->end, 0)) {
        return false;
    }
    join_label(join, onto);
    return true;
}
