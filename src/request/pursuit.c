// Planning a pursuit's trail.
#include "request/queue.h"

// A pursuer that cannot get to its target walks at most this many metres for each metre that it would come nearer.
#define WORTHWHILE_WALK 8.0

// Takes the corners of the search's path, as many as fit. Heights in between are left to the navgrid.
static void trail_take_path(Pursuit* pursuit, const PathResult* path, const wend_navgrid* grid) {
    const wend_vec3* points = path->waypoints.items;
    const uint32_t count = path->waypoints.count;
    const bool halted = path->outcome.door != NO_INDEX || path->outcome.partial;
    pursuit->end = path->outcome.stale ? TRAIL_GOES_ON : TRAIL_GOAL;
    pursuit->end = halted || (count == 0 && path->outcome.sector == 0) ? TRAIL_SHORT : pursuit->end;
    pursuit->trail_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const LinkEdge* edge = path_link_edge_to(path, i + 1);
        TrailCorner corner = trail_corner_at(grid, points[i], edge);
        if (edge == NULL && (i == 0 || path_link_edge_to(path, i) != NULL)) {
            continue;
        }
        if (edge == NULL && i + 1 < count) {
            const Vec2 in = vec2_unit(vec2_xz(vec_sub(vec_from(points[i]), vec_from(points[i - 1]))));
            const Vec2 out = vec2_unit(vec2_xz(vec_sub(vec_from(points[i + 1]), vec_from(points[i]))));
            if (vec2_distance(in, out) < 1e-3) {
                continue;
            }
            const Vec2 aside = trail_corner_room(grid, in, out);
            corner.at = vec_round(vec_add(vec_from(corner.at), (Vec){aside.x, 0, aside.z}));
        }
        if (pursuit->trail_count == TRAIL_CORNERS) {
            pursuit->end = TRAIL_GOES_ON;
            return;
        }
        pursuit->trail[pursuit->trail_count++] = corner;
    }
}

// Finds the ends of the search. A goal that is off the navgrid, or in another part, is replaced by the nearest place in
// the NPC's own part, and `*exact` is then false.
static bool trail_find_ends(const wend_navgrid* grid, const Agent* agent, Vec goal, Request* request, bool* exact) {
    if (!navgrid_locate_feet(grid, request->filter, agent->mover.feet, &request->from)) {
        return false;
    }
    const uint32_t part = region_merged_part(grid, request->from.region);
    *exact = navgrid_locate_feet(grid, request->filter, goal, &request->to) &&
             part_may_lead_to(grid, part, request->to.region);
    return *exact || wend__navgrid_locate_anywhere(grid, goal, part, &request->to);
}

// The nearest place to a target on a rampart may be on its far side. This replaces a trail that falls short with a
// walk straight at the target and along whatever stops that, if it comes nearly as near.
static void trail_keep_to_own_side(Pursuit* pursuit, const PathResult* path, const Location* from) {
    const wend_navgrid* grid = path->grid;
    const Rules rules = {.filter = pursuit->filter, .halts = true};
    const Vec target = vec_from(pursuit->point);
    const Location corner = wend__nav_raycast(grid, &rules, from, vec2_xz(target));
    const Location end = wend__nav_move_along_surface(grid, &rules, &corner, vec2_xz(vec_sub(target, corner.position)));
    const double nearest = vec_distance(path->goal, target);
    const double distance = vec_distance(end.position, target);
    const double further = path_length(path) - vec_distance(from->position, end.position);
    if (nearest <= pursuit->distance || distance > 2 * nearest + RETURN_REACH ||
        further <= WORTHWHILE_WALK * (distance - nearest)) {
        return;
    }
    pursuit->trail_count = 0;
    if (vec_distance(from->position, corner.position) > grid->cell) {
        pursuit->trail[pursuit->trail_count++] = (TrailCorner){vec_round(corner.position), 0};
    }
    if (vec_distance(corner.position, end.position) > grid->cell) {
        pursuit->trail[pursuit->trail_count++] = (TrailCorner){vec_round(end.position), 0};
    }
    pursuit->end = TRAIL_SHORT;
}

static bool trail_make_request(const wend_world* world, const Pursuit* pursuit, Request* request, bool* exact) {
    const Agent* agent = entity_agent(world, pursuit->slot);
    *request = (Request){.navgrid = pursuit->navgrid,
                         .filter = pursuit->filter,
                         .plug_tag = agent_plug_tag(world, agent, pursuit->navgrid),
                         .pursues = true};
    return agent->mode == MODE_PURSUING &&
           trail_find_ends(world_navgrid(world, pursuit->navgrid), agent, vec_from(pursuit->goal), request, exact);
}

bool wend__trail_request(const wend_world* world, const Pursuit* pursuit, Request* request) {
    bool exact = false;
    return trail_make_request(world, pursuit, request, &exact);
}

// For a pursuit whose search has no ends.
static uint32_t trail_awaited_sector(const wend_navgrid* grid, const Agent* agent, const Pursuit* pursuit) {
    uint32_t sector = NO_INDEX;
    for (uint32_t i = 0; i < 4 && sector == NO_INDEX; i++) {
        sector = navgrid_awaited_near(grid, i % 2 == 0 ? agent->mover.feet : vec_from(pursuit->goal),
                                      i < 2 ? 0 : RETURN_REACH + 2 * grid->metrics.radius);
    }
    return sector;
}

Answer wend__trail_answer(wend_world* world, Pursuit* pursuit) {
    const wend_navgrid* grid = world_navgrid(world, pursuit->navgrid);
    Agent* agent = entity_agent(world, pursuit->slot);
    const PathResult* path = NULL;
    Request request;
    bool exact = false;
    const bool found = trail_make_request(world, pursuit, &request, &exact);
    if (found && !queue_resumes(&world->queue)) {
        pursuit->planned_for = pursuit->goal;
    }
    const Answer answer = found ? wend__queue_search(world, &request, &path) : ANSWER_READY;
    if (answer != ANSWER_READY) {
        return answer;
    }
    request_cancel(&world->queue, pursuit);
    pursuit->planned_at = world->time;
    agent->stride = STRIDE_NONE;
    agent->blockage.sector = found ? path->outcome.sector : trail_awaited_sector(grid, agent, pursuit) + 1;
    if (!found) {
        pursuit->trail_count = 0;
        pursuit->planned_for = pursuit->goal;
        pursuit->end = agent->mode != MODE_PURSUING  ? TRAIL_NONE
                       : agent->blockage.sector != 0 ? TRAIL_GOES_ON
                                                     : TRAIL_SHORT;
        return ANSWER_READY;
    }
    trail_take_path(pursuit, path, grid);
    pursuit->end = !exact && pursuit->end == TRAIL_GOAL ? TRAIL_SHORT : pursuit->end;
    if (path->outcome.stale) {
        return ANSWER_READY;
    }
    if ((!exact || path->outcome.partial) && path->outcome.door == NO_INDEX && pursuit->kind == PURSUIT_CHASE) {
        trail_keep_to_own_side(pursuit, path, &request.from);
    }
    if (agent->blockage.reroute_pending && pursuit->end != TRAIL_SHORT) {
        wend__raise_event(world, pursuit->slot,
                          (wend_event){.kind = WEND_EVENT_REROUTED, .door = agent->blockage.door});
    }
    agent->blockage.reroute_pending = false;
    agent->blockage.door = path_door(world, path);
    agent->blockage.waits_for_door = path->outcome.waits && !agent->blockage.plugged;
    return ANSWER_READY;
}
