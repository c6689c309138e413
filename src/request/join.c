// Joins: an entity's own path to the end of the leg that it heads for.
//
// A join that cannot get there yet, because of a shut door or a stale tile, ends in an invalid leg. The entity stops at
// the start of that leg, and asks again.
//
// While the queue is long, an errand's join ends in that way at a horizon too. Its rest is planned as the entity walks,
// and takes the place of the invalid leg.

#include "entity/eject.h"
#include "move/tempo.h"
#include "request/approach.h"
#include "request/errand.h"
#include "request/join_legs.h"
#include "request/tiers.h"
#include "track/derive.h"
#include "world/members.h"
#include "world/track_index.h"
#include "world/tracks.h"

// Joins are cut once the queue needs this many seconds. Their legs then last this many times as long as it needs, and
// are at least this many metres.
#define HORIZON_BACKLOG 1.0
#define HORIZON_FACTOR 2.0
#define LEAST_HORIZON 16.0

// An NPC that is stopped goes less than this many radii only if that brings it nearer to its goal.
#define SHUFFLE_RADII 4.0

// The cosine of the sharpest turn by which an NPC with a gait comes back onto its route between two stops.
#define BLENDING_TURN 0.85

// Metres. An NPC with a gait would have to halt at a stale tile. If that is nearer than this, it waits for the rebake.
#define STALE_WALK 12.0

// If an invalid leg lies between an NPC and its next stop, makes the NPC head straight for that stop.
static void progress_pass_invalid_legs(const wend_world* world, Progress* progress) {
    const Course* course = &world_track(world, progress->track)->course;
    const uint32_t last = course->invalid_end > progress->leg ? course_span_end(course, progress->leg) : progress->leg;
    for (uint32_t i = progress->leg; i < last; i++) {
        if (leg_is_invalid(&course->legs.items[i])) {
            progress->leg = last;
            return;
        }
    }
}

// Whether an NPC with a gait could blend into its route at the end of a leg. Only a person who avoids tries, being
// often off its legs, and never far. Any other heads for its stop.
static bool agent_may_blend(const wend_world* world, const Agent* agent, const Gait* gait, const Leg* leg) {
    const double blend = gait_blending_distance(gait, agent->progress.speed);
    const Vec2 way = vec2_xz(vec_sub(vec_from(leg->end), agent->mover.feet));
    return entity_has_flag(world, agent->progress.slot, WEND_AVOID) && !gait_is_cart(gait) &&
           vec2_length(way) >= blend && leg_faces(leg) &&
           vec2_dot(vec2_unit(way), heading_direction(leg_heading(leg, 0))) > BLENDING_TURN;
}

// A join lays its own halts, so it leads past those of the route, and past their doors.
static void agent_pass_near_legs(const wend_world* world, Agent* agent) {
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const Course* course = &world_track(world, agent->progress.track)->course;
    const uint32_t last =
        gait != NULL || world->overlay->props.opening_count > 0 ? course_span_end(course, agent->progress.leg) : 0;
    for (; agent->progress.leg < last; agent->progress.leg++) {
        const Leg* leg = progress_leg(world, &agent->progress);
        if ((gait == NULL || agent_may_blend(world, agent, gait, leg)) && !leg_is_link(leg) && leg->kind != LEG_HALT &&
            !leg[1].doorway) {
            return;
        }
    }
}

// Makes an NPC that was held up until its shift was over head for the present shift. Returns when its shift ends.
static wend_ticks progress_find_shift(const wend_world* world, Progress* progress) {
    const Routine* routine = entity_routine(world, progress->slot);
    const Track* track = world_track(world, progress->track);
    if (!track_is_timed(track) || routine->shift_end > world->time) {
        return routine != NULL ? routine->shift_end : 0;
    }
    wend_ticks shift_end = 0;
    progress->track =
        wend__track_choose(world, track->root, track->lane, false, world->time - routine->delay, &shift_end);
    const Course* course = &world_track(world, progress->track)->course;
    progress->leg = course->stops.items[wend__course_stop_from(course, 0)].leg;
    progress->wait_end = world->time;
    return shift_end + routine->delay;
}

static bool path_arrives(const PathResult* path, const Location* goal, const Leg* leg) {
    return path->waypoints.count > 0 && vec_distance(path->goal, goal->position) == 0 && !path->outcome.stale &&
           path->outcome.door == NO_INDEX && !(leg_is_invalid(leg) && leg_stands(leg)) &&
           (!navgrid_has_changed(path->grid) || wend__location_joins(path->grid, goal, vec_from(leg->end)) ||
            (!leg_is_invalid(leg) && wend__location_abuts(path->grid, goal, vec_from(leg->end))));
}

// Whether a path that does not arrive is worth walking. Where doors overlap, each of two places close by may seem the
// better one to wait at, as seen from the other.
static bool path_gains_ground(const PathResult* path) {
    const double length = path_length(path);
    const Vec start = vec_from(path->waypoints.items[0]);
    const Vec end = vec_from(path->waypoints.items[path->waypoints.count - 1]);
    return path->landings.count > 0 || length > SHUFFLE_RADII * path->grid->metrics.radius ||
           (length > path->grid->cell && vec_distance(end, path->goal) < vec_distance(start, path->goal));
}

// Decides what the path that was found is good for.
static void agent_judge_path(const wend_world* world, Agent* agent, const Location* goal, JoinPlan* plan) {
    const PathResult* path = plan->path;
    Leg leg = progress_goal_leg(world, &agent->progress);
    // The goal of an outing has no proof of its own, so its join ends on the ground that is there now.
    leg.end = outing_has_goal(entity_outing(world, agent->progress.slot)) ? vec_round(goal->position) : leg.end;
    const Outcome* outcome = &path->outcome;
    const bool same_goal = vec_distance(path->goal, goal->position) == 0;
    plan->arrives = path_arrives(path, goal, &leg);
    const bool queued = agent->blockage.queued && outcome->door != NO_INDEX &&
                        (agent->blockage.door.id == 0 || agent->blockage.door.id == path_door(world, path).id);
    const bool moves = path->waypoints.count > 0 && (!plan->on_grid || (!queued && path_gains_ground(path)));
    const bool is_abrupt = entity_gait(world, agent->progress.slot) != NULL && outcome->stale && same_goal &&
                           plan->on_grid && path_length(path) < STALE_WALK;
    if (plan->arrives || (moves && !is_abrupt)) {
        agent->blockage.door.id = 0;
        agent->blockage.queued = false;
    } else if (!same_goal) {
        plan->mode = MODE_NEEDS_UPDATE;
    } else if (outcome->stale) {
        plan->mode = MODE_AWAITING_REPAIR;
        agent->blockage.sector = outcome->sector;
    } else {
        plan->mode = MODE_NO_PATH;
        agent->blockage.door = path_door(world, path);
        agent->blockage.waits_for_door = outcome->waits && !agent->blockage.plugged;
    }
}

// Sets the start of a request whose goal is known. False if the agent is off the navgrid, and no walk would change
// that.
static bool agent_choose_start(const wend_world* world, const Agent* agent, Request* request, JoinPlan* plan) {
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    Location ground;
    if (wend__furniture_find_way_down(grid, agent->mover.feet, plan->on_grid, request, &ground)) {
        request->from = ground;
        plan->on_grid = false;
    }
    if (!plan->on_grid) {
        wend__approach_choose(world, &agent->mover, request);
    }
    return plan->on_grid ||
           vec2_distance(vec2_xz(agent->mover.feet), vec2_xz(request->from.position)) > grid->metrics.skin;
}

// The horizon for an entity that has some metres of legs left. Only an errand has one: a skip and a prediction need
// the whole of a join to a route.
static float progress_horizon(const wend_world* world, const Progress* progress, double left) {
    const double backlog = world->queue.serving.backlog;
    if (backlog < HORIZON_BACKLOG || progress_root(world, progress)->kind != TRACK_ERRAND ||
        entity_gait(world, progress->slot) != NULL || entity_outing(world, progress->slot) != NULL) {
        return 0;
    }
    const double metres = HORIZON_FACTOR * max_d(backlog * progress->speed, left);
    return (float)clamp_d(metres, LEAST_HORIZON, MAX_COURSE_LENGTH);
}

// Gives a request that has its start the end of a leg as its goal. False if that has no ground.
static bool request_locate_goal(Request* request, const wend_navgrid* grid, const Leg* leg) {
    const Vec end = vec_from(leg->end);
    const bool found = wend__navgrid_locate_stop(grid, end, grid->metrics.step + grid->metrics.tolerance, &request->to);
    const uint32_t part = region_merged_part(grid, request->from.region);
    if (leg_is_invalid(leg) || (found && region_merged_part(grid, request->to.region) == part)) {
        return found;
    }
    return wend__navgrid_locate_abutting(grid, end, part, &request->to) || found;
}

// Gives a request that has its start the end of the leg that an agent heads for. False if either end has no ground.
static bool agent_aim_request(const wend_world* world, const Agent* agent, Request* request, JoinPlan* plan) {
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    const Leg goal = progress_goal_leg(world, &agent->progress);
    if (!request_locate_goal(request, grid, &goal) || !agent_choose_start(world, agent, request, plan)) {
        return false;
    }
    request->horizon = plan->on_grid && request->plug_tag == 0 ? progress_horizon(world, &agent->progress, 0) : 0;
    return true;
}

// Has an agent wait if the ground within some metres of a point is not there yet. False if it is.
static bool agent_await_ground(const wend_navgrid* grid, Agent* agent, Vec point, double metres, JoinPlan* plan) {
    agent->blockage.sector = navgrid_awaited_near(grid, point, metres) + 1;
    plan->mode = agent->blockage.sector != 0 ? MODE_AWAITING_REPAIR : plan->mode;
    return agent->blockage.sector != 0;
}

// Searches from a start to the end of the leg that an agent heads for. `plan->path` stays null if that has no ground.
static Answer agent_search(wend_world* world, Agent* agent, Request request, JoinPlan* plan) {
    if (!agent_aim_request(world, agent, &request, plan)) {
        *plan = (JoinPlan){.mode = MODE_NO_PATH, .on_grid = plan->on_grid};
        agent->blockage.door.id = 0;
        agent_await_ground(world_navgrid(world, request.navgrid), agent,
                           vec_from(progress_goal_leg(world, &agent->progress).end), SNAP_REACH, plan);
        return ANSWER_READY;
    }
    const Answer answer = wend__queue_search(world, &request, &plan->path);
    if (answer == ANSWER_READY) {
        agent_judge_path(world, agent, &request.to, plan);
    }
    return answer;
}

// An NPC that has no way to a corner of its route may yet have one to its next stop: the corner may lie on the edge of
// a ban, or behind a one-way link. This makes it ask for that way.
static void progress_pass_lost_corner(const wend_world* world, Progress* progress, JoinPlan* plan) {
    const uint32_t last = course_span_end(&world_track(world, progress->track)->course, progress->leg);
    if (plan->mode == MODE_NO_PATH && last != progress->leg &&
        (plan->path == NULL || plan->path->outcome.door == NO_INDEX)) {
        progress->leg = last;
        plan->mode = MODE_NEEDS_UPDATE;
    }
}

// Whether an entity that heads for a track will make do with the nearest place that it can reach.
static bool entity_goes_near(const wend_world* world, uint32_t slot, const Track* track) {
    const Outing* outing = entity_outing(world, slot);
    return outing_has_goal(outing) ? outing_goes_near(outing) : track->goes_near;
}

// Finds where an agent's search starts. False if it is to make none, and `plan` is then complete.
static bool agent_begin_request(const wend_world* world, Agent* agent, Request* request, JoinPlan* plan) {
    const Track* track = world_track(world, agent->progress.track);
    const wend_navgrid* grid = track_navgrid(world, track);
    static const PathResult straight = {0};
    *plan = (JoinPlan){.mode = MODE_ON_LEGS, .path = &straight, .on_grid = true, .arrives = true};
    agent->blockage.sector = 0;
    if (grid == NULL) {
        agent_pass_near_legs(world, agent);
        return false;
    }
    if (world_track(world, track->root)->pending) {
        plan->mode = MODE_AWAITING_REPAIR;
        return false;
    }
    const Vec feet = agent->mover.feet;
    *request = (Request){.navgrid = track->navgrid,
                         .filter = track->filter,
                         .plug_tag = agent_plug_tag(world, agent, track->navgrid),
                         .goes_near = entity_goes_near(world, agent->progress.slot, track)};
    const bool located = navgrid_locate_feet(grid, track->filter, feet, &request->from);
    const bool is_within = located && feet_are_on_grid(grid, &agent->mover, &request->from);
    plan->abuts =
        located && !is_within && agent->mover.footing == FOOTING_GROUND &&
        wend__location_abuts(grid, &request->from, feet) &&
        !wend__body_is_in_way(&grid->metrics, feet, (Shapes){grid->level, &world->overlay->props.trees[PROP_SHAFT]});
    const bool on_grid = is_within || plan->abuts;
    plan->on_grid = on_grid;
    if (!located && (agent_await_ground(grid, agent, feet, 0, plan) ||
                     agent_await_ground(grid, agent, feet, RETURN_REACH + 2 * grid->metrics.radius, plan))) {
        return false;
    }
    if (located && (navgrid_tile_is_stale(grid, request->from.region.tile) ||
                    wend__agent_brakes_onto_stale_tile(world, agent, grid))) {
        plan->mode = MODE_AWAITING_REPAIR;
        return false;
    }
    if (!on_grid && agent->mover.footing != FOOTING_GROUND) {
        plan->mode = MODE_LANDING;
        return false;
    }
    if (entity_outing(world, agent->progress.slot) == NULL) {
        progress_pass_invalid_legs(world, &agent->progress);
        agent_pass_near_legs(world, agent);
    }
    if (!located) {
        plan->mode = MODE_NO_PATH;
        agent->blockage.door.id = 0;
        return false;
    }
    return true;
}

bool wend__join_request(const wend_world* world, uint32_t slot, Request* request) {
    Agent agent = *entity_agent(world, slot);
    JoinPlan plan;
    progress_find_shift(world, &agent.progress);
    return agent_begin_request(world, &agent, request, &plan) && agent_aim_request(world, &agent, request, &plan);
}

// Has an agent that goes as near as it can wait, if the nearest place may be in a sector that is not there yet.
static void agent_await_nearest(const wend_world* world, Agent* agent, const Request* request, JoinPlan* plan) {
    const wend_navgrid* grid = world_navgrid(world, request->navgrid);
    const Vec goal = vec_from(progress_goal_leg(world, &agent->progress).end);
    agent->blockage.sector =
        wend__navgrid_sector_before_nearest(grid, goal, region_merged_part(grid, request->from.region), 0) + 1;
    plan->mode = agent->blockage.sector != 0 ? MODE_AWAITING_REPAIR : plan->mode;
}

// Finds a path, or the mode of an agent that has none.
static Answer agent_plan(wend_world* world, Agent* agent, JoinPlan* plan) {
    Request request;
    if (!agent_begin_request(world, agent, &request, plan)) {
        return ANSWER_READY;
    }
    const BodyMetrics* metrics = &world_navgrid(world, request.navgrid)->metrics;
    const JoinPlan begun = *plan;
    const bool resumes = queue_resumes(&world->queue);
    Answer answer = agent_search(world, agent, request, plan);
    // A search that began with another goal says nothing about this stop.
    const bool is_current =
        !resumes || plan->path == NULL ||
        vec_distance(world->queue.request.to.position, vec_from(progress_goal_leg(world, &agent->progress).end)) <=
            metrics->step + metrics->tolerance;
    if (answer == ANSWER_READY && is_current && agent->blockage.sector == 0 &&
        wend__errand_give_way(world, &agent->progress, &request.from, plan->path, plan->arrives)) {
        if (resumes) {
            queue_drop_search(&world->queue);
        }
        *plan = (JoinPlan){.mode = MODE_ON_LEGS, .on_grid = begun.on_grid, .abuts = begun.abuts};
        answer = agent_search(world, agent, request, plan);
    } else if (answer == ANSWER_READY && request.goes_near && plan->mode == MODE_NO_PATH) {
        agent_await_nearest(world, agent, &request, plan);
    }
    if (answer == ANSWER_READY) {
        progress_pass_lost_corner(world, &agent->progress, plan);
    }
    return answer;
}

// The metres that an entity on a join has yet to walk, leaving out its present leg.
static double join_length_left(const wend_world* world, const Progress* progress) {
    return course_length(&world_track(world, progress->track)->course) - progress_leg(world, progress)->distance;
}

// Asks for the rest of an entity's join if it `goes_on`, by the time that its legs run out. Room must have been made.
static void join_ask_rest(wend_world* world, const Progress* progress) {
    if (world_track(world, progress->track)->goes_on) {
        const double seconds = join_length_left(world, progress) / max_d(progress->speed, LEAST_SPEED);
        const wend_ticks due = world->time + wend_ticks_from_seconds(min_d(seconds, MAX_DAY_SECONDS));
        wend__tier_push(&world->queue, TIER_REST, (Ticket){due, progress->slot, 0});
    }
}

// Puts an agent at the start of a new join along the path that was found. False if memory ran out.
static bool agent_take_join(wend_world* world, Agent* agent, JoinPlan plan) {
    Progress* progress = &agent->progress;
    // A stop at an invalid leg needs the entity links.
    if (((!plan.arrives || plan.path->outcome.goes_on) && !wend__world_need_entity_links(world)) ||
        (wend__plan_goes_on(world, progress, plan) && !wend__tier_reserve(world, TIER_REST))) {
        return false;
    }
    const uint32_t index = wend__track_add(world, TRACK_JOIN, world_track(world, progress->track)->root,
                                           world_track(world, progress->track)->navgrid);
    if (index == NO_INDEX) {
        return false;
    }
    const Leg* onto = progress_leg(world, progress);
    Track* join = world_track(world, index);
    join->gait = (uint8_t)entity_gait_id(world, progress->slot);
    join->gait_speed =
        join->gait != 0 ? gait_speed_for(max_d(progress->speed, vec2_length(vec2_xz(vec_from(agent->velocity))))) : 0;
    const uint32_t most = (path_most_legs(plan.path) + 1) * (join->gait != 0 ? 3 : 1);
    const bool has_room = world_track(world, join->root)->kind == TRACK_WANDER
                              ? spare_legs_take(&world->spare_legs, &world->allocator, &join->course, most)
                              : ARRAY_RESIZE(&world->allocator, join->course.legs, most);
    if (!has_room || !wend__course_begin(&join->course, &world->allocator, vec_round(agent->mover.feet)) ||
        !wend__join_follow(world, join, progress, agent, plan)) {
        wend__track_free(world, index);
        return false;
    }
    wend__track_index_add(world, index);
    join->owner = progress->slot;
    join->onto = progress->track;
    join->onto_leg = progress->leg;
    join->not_before = leg_moves(onto) ? 0 : progress->wait_end;
    progress->track = index;
    progress->leg = 0;
    progress->wait_end = world->time;
    double tempo = 0;
    if (join->gait != 0 && !wend__agent_find_tempo(world, agent, 0, &tempo)) { // there was no room to turn or to stop
        agent->velocity = vec_round(vec_scale(wend__progress_rate(world, progress, 0), tempo));
    }
    join_ask_rest(world, progress);
    return true;
}

Answer wend__join_answer(wend_world* world, uint32_t slot) {
    Agent agent = *entity_agent(world, slot);
    const uint32_t track_before = agent.progress.track;
    const wend_ticks shift_end = progress_find_shift(world, &agent.progress);
    const uint32_t slot_after = world_track(world, agent.progress.track)->shift.schedule_slot;
    const bool is_new_shift = agent.progress.track != track_before &&
                              shift_change_is_reported(world, world_track(world, track_before), slot_after);
    JoinPlan plan;
    const Answer answer = agent_plan(world, &agent, &plan);
    if (answer != ANSWER_READY) {
        return answer;
    }
    if (world->queue.serving.at_once && !(plan.mode == MODE_ON_LEGS && plan.on_grid && plan.arrives)) {
        return ANSWER_LATER;
    }
    // While the agent's route waits for mending there may yet be a path.
    const Track* root = progress_root(world, &agent.progress);
    if (plan.mode == MODE_NO_PATH && agent.blockage.door.id == 0 && root->to_mend &&
        (!root->unmendable || root->sector != 0)) {
        plan.mode = MODE_AWAITING_REPAIR;
    }
    const bool joins = plan.mode == MODE_ON_LEGS;
    const bool rerouted = agent.blockage.reroute_pending && joins && plan.arrives;
    const wend_door cause = entity_agent(world, slot)->blockage.door;
    if (joins && (!wend__group_reserve(world, GROUP_FAST, 1) || !agent_take_join(world, &agent, plan))) {
        return ANSWER_FAILED;
    }
    agent.blockage.reroute_pending &= !joins && plan.mode != MODE_NO_PATH;
    const LegState at_start = {.wait_end = world->time};
    // An NPC that others hold up goes on avoiding them, and so keeps its rank and its count of the time lost.
    const bool is_held_up = agent.avoid.jam_seconds > 0 || agent_is_watched(&agent) ||
                            avoid_state_waits_for_link(&agent.avoid) ||
                            (agent.blockage.plugged && agent.avoid.watchdog.seconds > 0);
    const bool avoids = joins && plan.on_grid && !plan.abuts && is_held_up && entity_has_flag(world, slot, WEND_AVOID);
    agent.avoid.posted &= !joins;
    agent.avoid.turn_seconds = avoids ? agent.avoid.turn_seconds : 0;
    world->avoidance.avoiding_count += avoids;
    wend__agent_store_as(world, &agent, avoids ? MODE_AVOIDING : plan.mode, BY_ANSWER,
                         joins && plan.on_grid && !avoids ? &at_start : NULL);
    if (world->has_routines) {
        entity_routine(world, slot)->shift_end = shift_end;
    }
    if (is_new_shift) {
        wend__raise_event(world, slot, (wend_event){.kind = WEND_EVENT_SCHEDULE, .value = slot_after});
    }
    if (rerouted) {
        wend__raise_event(world, slot, (wend_event){.kind = WEND_EVENT_REROUTED, .door = cause});
    }
    return ANSWER_READY;
}

static const Leg* join_onto_leg(const wend_world* world, const Track* join) {
    return &world_track(world, join->onto)->course.legs.items[join->onto_leg];
}

bool wend__rest_request(const wend_world* world, uint32_t slot, Request* request) {
    const Progress* progress = entity_progress(world, slot);
    const Track* join = world_track(world, progress->track);
    const wend_navgrid* grid = track_navgrid(world, join);
    const Mover at_end = {.feet = vec_from(join->course.legs.items[join->course.legs.count - 1].end),
                          .footing = FOOTING_GROUND};
    *request = (Request){.navgrid = join->navgrid,
                         .filter = join->filter,
                         .goes_near = entity_goes_near(world, join->owner, world_track(world, join->onto)),
                         .horizon = progress_horizon(world, progress, join_length_left(world, progress))};
    return navgrid_locate_feet(grid, join->filter, at_end.feet, &request->from) &&
           feet_are_on_grid(grid, &at_end, &request->from) && !navgrid_tile_is_stale(grid, request->from.region.tile) &&
           request_locate_goal(request, grid, join_onto_leg(world, join));
}

// If the way on has gone since the join was cut, the join stays as it is. The entity then asks again at its end.
Answer wend__rest_answer(wend_world* world, uint32_t slot) {
    const Progress* progress = entity_progress(world, slot);
    Track* join = world_track(world, progress->track);
    Request request;
    const PathResult* path = NULL;
    const Answer answer =
        wend__rest_request(world, slot, &request) ? wend__queue_search(world, &request, &path) : ANSWER_READY;
    if (answer != ANSWER_READY) {
        return answer;
    }
    if (path == NULL || path->waypoints.count == 0 || path->outcome.stale ||
        vec_distance(path->goal, request.to.position) != 0) {
        join->goes_on = false;
        return ANSWER_READY;
    }
    // The new legs are laid on a copy, so that the join stays as it is if memory runs out.
    Track longer = *join;
    Course* course = &longer.course;
    *course = (Course){.bounds = join->course.bounds};
    const uint32_t kept = join->course.legs.count - 1;
    const Progress onto = {.track = join->onto, .leg = join->onto_leg, .slot = slot};
    const JoinPlan plan = {.mode = MODE_ON_LEGS,
                           .path = path,
                           .on_grid = true,
                           .arrives = path_arrives(path, &request.to, join_onto_leg(world, join))};
    bool ok = wend__tier_reserve(world, TIER_REST) &&
              ARRAY_RESIZE(&world->allocator, course->legs, (uint64_t)kept + 1 + path_most_legs(path));
    for (uint32_t i = 0; i < kept && ok; i++) {
        course->legs.items[course->legs.count++] = join->course.legs.items[i];
        course->invalid_end = leg_is_invalid(&course->legs.items[i]) ? i + 1 : course->invalid_end;
    }
    ok = ok && wend__join_follow(world, &longer, &onto, NULL, plan);
    wend__course_release(ok ? &join->course : course, &world->allocator);
    if (!ok) {
        return ANSWER_FAILED;
    }
    *join = longer;
    wend__track_index_add(world, progress->track);
    join_ask_rest(world, progress);
    return ANSWER_READY;
}
