// The pass of avoidance: which NPCs must leave their legs or their posts, how they are to move, and which may go back.
//
// An NPC on its legs stays there, and on the fast path, while nothing hinders it. Otherwise it goes into MODE_AVOIDING.
// Modes change only after the pass, so that every NPC decides from the same state.
#include "avoid/ahead.h"
#include "avoid/pass.h"
#include "base/sort.h"
#include "behaviour/momentum.h"
#include "entity/send.h"
#include "world/members.h"

// In seconds: the longest step in which NPCs avoid, and for how long an NPC must be unhindered before it returns to its
// legs.
#define LONGEST_STEP 0.25
#define CLEAR_SECONDS 0.2

// The same for an NPC with a gait. It returns by a join, which blends into its legs, and costs a search.
#define EASED_CLEAR_SECONDS 0.5

// Near its stop such an NPC rather steers on, for at most these seconds of being unhindered.
#define LAST_STRETCH_SECONDS 6.0

// An NPC within these metres of its leg may be put back onto it.
#define RETURN_SNAP 0.005

// Far chasers within a square of this many metres decide in the same steps.
#define COAST_SQUARE 16.0

enum {
    PLUG_REVIEW_TICKS = WEND_TICKS_PER_SECOND / 4,
    COAST_PHASES = 6,
};

// Chooses the velocity of an agent, in a step of some seconds. False if it cannot steer.
static bool pass_steer(Decision* decision, Agent* agent, double seconds) {
    const wend_world* world = decision->pass->world;
    const uint32_t slot = decision->self->slot;
    uint32_t filter = 0;
    if (agent->mode == MODE_PURSUING) {
        decision->navgrid = entity_pursuit(world, slot)->navgrid;
        filter = entity_pursuit(world, slot)->filter;
        decision->preference = wend__pursuer_preference(world, agent, seconds);
    } else if (agent_stands_by(agent)) {
        decision->navgrid = wend__aside_navgrid(world, agent);
        filter = wend__entity_choose_filter(world, slot);
        decision->preference = wend__post_preference(world, agent, vec2_xz(vec_from(agent->avoid.post)), seconds);
    } else {
        decision->navgrid = world_track(world, agent->progress.track)->navgrid;
        filter = world_track(world, agent->progress.track)->filter;
        decision->preference = wend__avoiding_preference(world, agent, seconds);
    }
    decision->agent = agent;
    decision->grid = world_navgrid_if_any(world, decision->navgrid);
    decision->rules = walking_rules(filter);
    decision->located = decision->is_patient = false;
    if (agent->avoid.clear_seconds >= CLEAR_SECONDS) {
        agent->avoid.since = rank_since(world->time);
    }
    const bool steers = wend__decide(decision);
    Avoidance* avoidance = decision->pass->notes;
    const bool keeps =
        decision->located && agent->mode == MODE_AVOIDING && avoidance->locations.count < avoidance->locations.capacity;
    agent->avoid.located = keeps ? avoidance->locations.count + 1 : 0;
    if (keeps) {
        avoidance->locations.items[avoidance->locations.count++] = decision->here;
    }
    return steers;
}

// Has an agent that stands by step aside, if it has ground to do that on.
static void pass_leave_post(Decision* decision, Agent* agent) {
    const wend_world* world = decision->pass->world;
    const wend_navgrid* grid = world_navgrid_if_any(world, wend__aside_navgrid(world, agent));
    Location here;
    agent->avoid = (AvoidState){
        .rooted = grid != NULL ? !agent_locate_on_grid(grid, wend__entity_choose_filter(world, agent->progress.slot),
                                                       agent, &here)
                               : world->level != NULL};
    if (!agent->avoid.rooted) {
        agent_take_post(agent, vec_round(agent->mover.feet));
        pass_steer(decision, agent, decision->pass->seconds);
    }
}

static void pass_leave_legs(Decision* decision) {
    wend_world* world = decision->pass->world;
    Agent agent = wend__entity_copy(world, decision->self->slot);
    const Leg* leg = progress_leg(world, &agent.progress);
    agent.avoid = (AvoidState){.since = rank_since(world->time)};
    if (leg_stands(leg)) {
        agent_take_post(&agent, leg->end);
    }
    // An NPC that is off the navgrid could not steer, and would only ask for the same legs again.
    if (pass_steer(decision, &agent, decision->pass->seconds) &&
        (decision->grid == NULL || decision_locate(decision))) {
        const ModeChange change = {decision->self->slot, true, agent.wanted, agent.avoid};
        decision->pass->ok &= ARRAY_PUSH(&world->allocator, decision->pass->notes->mode_changes, change);
    } else {
        wend__squeeze_on_legs(decision);
    }
}

// For how long a far chaser's decision is to hold, or 0 for this step alone. Neighbours mostly decide in the same
// steps, and the squares take turns, which spreads the cost.
static double decision_coast_seconds(const Decision* decision, const Agent* agent) {
    const Pass* pass = decision->pass;
    const double longest = wend_ticks_to_seconds(COAST_TICKS);
    const double speed = wend__pursuer_speed(entity_pursuit(pass->world, decision->self->slot), agent);
    const bool coasts = 2 * pass->seconds <= longest && entity_gait(pass->world, decision->self->slot) == NULL &&
                        decision_claim(decision) == NULL && speed * longest < 2 * decision->self->radius;
    const uint32_t phase = ((uint32_t)floor_i(decision->self->x / COAST_SQUARE) +
                            2 * (uint32_t)floor_i(decision->self->z / COAST_SQUARE)) %
                           COAST_PHASES;
    const wend_ticks left = COAST_TICKS - (pass->world->time + phase * (COAST_TICKS / COAST_PHASES)) % COAST_TICKS;
    const double seconds = wend_ticks_to_seconds(left);
    return !coasts ? 0 : seconds > 0.999 * pass->seconds ? seconds : longest;
}

// A pursuer that does not dodge walks on round its corner within the step, but its velocity was chosen only as far as
// the corner. True if that rest of its stride is long, and could take it into a neighbour.
static bool pursuer_turns_blindly(const Decision* decision, const Agent* agent) {
    const Neighbour* self = decision->self;
    const double stride = decision->preference.speed * decision->pass->seconds;
    const Vec2 to_corner = vec2_sub(decision->preference.aim, vec2_xz(agent->mover.feet));
    if (stride <= self->radius / 2 || stride - vec2_length(to_corner) <= self->radius / 2 ||
        entity_pursuit(decision->pass->world, self->slot)->trail_count < 2 ||
        entity_gait(decision->pass->world, self->slot) != NULL) {
        return false;
    }
    bool is_near = false;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        is_near |= vec2_length(decision_offset(decision, other)) < decision_reach(decision, other) + 2 * stride;
    }
    return is_near;
}

static void pass_steer_pursuer(Decision* decision, Agent* agent) {
    Pass* pass = decision->pass;
    const double step_seconds = pass->seconds;
    const double coast = decision->self->is_far ? decision_coast_seconds(decision, agent) : 0;
    pursuer_stop_coasting(agent);
    pass->seconds = max_d(coast, step_seconds);
    const bool steers = pass_steer(decision, agent, step_seconds);
    agent->avoid.coast_seconds = steers ? (float)coast : 0;
    pass->seconds = step_seconds;
    agent->avoid.dodging |= steers && coast == 0 && pursuer_turns_blindly(decision, agent);
}

static void pass_consider(Pass* pass, const Neighbour* self) {
    Decision decision;
    decision.pass = pass;
    decision.self = self;
    decision.agent = NULL;
    decision.intent = pass_intent(pass, self);
    wend__neighbours_find(&pass->neighbourhood, self, &decision.nearby);
    if (self->is_fast && decision.nearby.count + pass->world->avoidance.claims.count == 0) {
        return;
    }
    Agent* agent = !self->is_fast ? entity_agent(pass->world, self->slot) : NULL;
    const bool stands_by = agent != NULL && agent_stands_by(agent);
    const bool steers = agent != NULL && (stands_by ? agent->avoid.posted : agent->mode != MODE_ON_LEGS);
    const Claim* claim = decision_claim(&decision);
    if (!steers && decision.nearby.count == 0 && claim == NULL) {
        return;
    }
    decision.rank = steers && (claim == NULL || !claim->has_turn)
                        ? avoid_state_rank(&agent->avoid, self->priority, self->stands, self->slot)
                        : decision.intent->rank;
    if (steers && agent->mode == MODE_PURSUING) {
        pass_steer_pursuer(&decision, agent);
    } else if (steers) {
        agent->avoid.considered = pass_steer(&decision, agent, pass->seconds) && agent->mode == MODE_AVOIDING;
    } else if (wend__is_unhindered(&decision)) {
        return;
    } else if (stands_by) {
        pass_leave_post(&decision, agent);
    } else {
        pass_leave_legs(&decision);
    }
}

static bool agent_returns_by_join(const wend_world* world, const Agent* agent) {
    return leg_is_eased(progress_leg(world, &agent->progress));
}

static bool agent_may_return_to_legs(const wend_world* world, const Agent* agent, LegState* state) {
    const Leg* leg = progress_leg(world, &agent->progress);
    if (agent->avoid.dodging || agent->avoid.clear_seconds < CLEAR_SECONDS || leg_is_link(leg) || leg_is_invalid(leg) ||
        agent_is_watched(agent) || avoid_state_waits_for_link(&agent->avoid)) {
        return false;
    }
    if (agent_returns_by_join(world, agent)) {
        return agent->avoid.clear_seconds >=
               (wend__agent_is_on_last_stretch(world, agent) ? LAST_STRETCH_SECONDS : EASED_CLEAR_SECONDS);
    }
    wend__agent_is_on_leg(world, agent, true, state);
    const Vec off = vec_sub(leg_point(leg, state->remaining), agent->mover.feet);
    return vec2_length(vec2_xz(off)) <= RETURN_SNAP &&
           fabs(off.y) <= progress_metrics(world, &agent->progress)->tolerance;
}

// For an NPC that takes no part in a pass, such as one far from the points of interest.
static void avoid_state_free(AvoidState* avoid) {
    avoid->dodging = avoid->crowded = avoid->queues = avoid->insists = avoid->awaits_turn = false;
    avoid->yield_seconds = avoid->turn_seconds = 0;
    avoid->watchdog = (Watchdog){0};
    avoid->passing = (Passing){0};
    avoid->inherited = avoid->located = avoid->side = 0;
}

// Notes which avoiding NPCs may return to their legs. An NPC that the pass did not consider keeps its preferred
// velocity. False if memory ran out.
static bool pass_release(const Pass* pass) {
    wend_world* world = pass->world;
    Avoidance* avoidance = &world->avoidance;
    bool ok = true;
    avoidance->avoiding_count = 0;
    for (uint32_t row = 0; row < world->agents[GROUP_WALKERS].count; row++) {
        Agent* agent = &world->agents[GROUP_WALKERS].items[row];
        const bool considered = agent->avoid.considered;
        agent->avoid.considered = false;
        if (agent->mode != MODE_AVOIDING) {
            continue;
        }
        if (!considered) {
            avoid_state_free(&agent->avoid);
            const Preference preference = wend__avoiding_preference(world, agent, pass->seconds);
            const bool sidesteps =
                agent_sidesteps(agent, &preference, progress_metrics(world, &agent->progress)->radius);
            const Vec2 velocity =
                entity_gait(world, agent->progress.slot) != NULL
                    ? wend__agent_ease_velocity(world, agent, preference.velocity, pass->seconds, sidesteps)
                    : preference.velocity;
            agent->wanted = vec_round((Vec){velocity.x, 0, velocity.z});
        }
        LegState state;
        avoidance->avoiding_count++;
        ok = ok && (!agent_may_return_to_legs(world, agent, &state) ||
                    ARRAY_PUSH(&world->allocator, avoidance->mode_changes, (ModeChange){.slot = agent->progress.slot}));
    }
    return ok;
}

static bool mode_change_goes_before(const ModeChange* a, const ModeChange* b) {
    return a->slot < b->slot;
}

DEFINE_SORT(mode_changes_sort, ModeChange, mode_change_goes_before)

static void world_change_mode(wend_world* world, const ModeChange* change) {
    Agent agent = wend__entity_copy(world, change->slot);
    LegState state = {0};
    if (change->leaves) {
        world->avoidance.avoiding_count++;
    } else {
        agent_may_return_to_legs(world, &agent, &state);
        world->avoidance.avoiding_count--;
    }
    if (!change->leaves && agent_returns_by_join(world, &agent)) {
        agent = wend__agent_load(world, change->slot);
        agent.avoid = (AvoidState){0};
        wend__agent_await_path(world, &agent);
        return;
    }
    agent.wanted = change->wanted;
    agent.stuck_ticks = 0;
    agent.avoid = change->avoid;
    wend__agent_store_as(world, &agent, change->leaves ? MODE_AVOIDING : MODE_ON_LEGS, BY_AVOIDANCE,
                         change->leaves ? NULL : &state);
    wend__entity_face_leg(world, change->slot);
}

bool wend__avoid_stop(wend_world* world) {
    const Agents* walkers = &world->agents[GROUP_WALKERS];
    const bool any = world->avoidance.avoiding_count + world->avoidance.avoiders.count > 0;
    for (uint32_t row = any ? walkers->count : 0; row > 0; row--) {
        Agent* agent = &walkers->items[row - 1];
        agent->avoid.jam_seconds = agent->avoid.turn_seconds = 0;
        if (agent->mode == MODE_AVOIDING && !wend__agent_update_mode(world, agent->progress.slot)) {
            return false;
        }
    }
    world->avoidance.avoiding_count = 0;
    return true;
}

// Has an NPC search for a way to its next stop, or its goal, that keeps clear of the plugs. Room must have been made.
static void world_start_detour(wend_world* world, uint32_t slot) {
    Agent agent = wend__agent_load(world, slot);
    agent.blockage.plugged = agent.blockage.reroute_pending = true;
    agent.blockage.door.id = 0;
    agent.avoid = (AvoidState){.turn_seconds = agent.avoid.turn_seconds, .watchdog = agent.avoid.watchdog};
    if (agent.mode == MODE_PURSUING) {
        entity_pursuit(world, slot)->trail_count = 0;
        entity_pursuit(world, slot)->end = TRAIL_NONE;
        agent.stride = STRIDE_NONE;
        *entity_agent(world, slot) = agent;
        return;
    }
    agent.progress.leg = course_span_end(&world_track(world, agent.progress.track)->course, agent.progress.leg);
    world->avoidance.avoiding_count--;
    wend__agent_await_path(world, &agent);
}

static bool pass_apply(const Pass* pass) {
    wend_world* world = pass->world;
    Avoidance* avoidance = &world->avoidance;
    const uint32_t leaving = avoidance->mode_changes.count;
    if (!pass_release(pass) || !pass->ok || !wend__group_reserve(world, GROUP_WALKERS, leaving + 1) ||
        !wend__group_reserve(world, GROUP_FAST, avoidance->mode_changes.count - leaving) ||
        !ARRAY_RESERVE_MORE(&world->allocator, world->queue.slots,
                            avoidance->detours.count + (world->gaits.count > 0 ? avoidance->mode_changes.count : 0))) {
        return false;
    }
    mode_changes_sort(avoidance->mode_changes.items, avoidance->mode_changes.count);
    for (uint32_t i = 0; i < avoidance->mode_changes.count; i++) {
        world_change_mode(world, &avoidance->mode_changes.items[i]);
    }
    avoidance->detours.count = wend__sort_unique(avoidance->detours.items, avoidance->detours.count);
    for (uint32_t i = 0; i < avoidance->detours.count; i++) {
        world_start_detour(world, avoidance->detours.items[i]);
    }
    return true;
}

bool wend__avoid(wend_world* world, Interval interval) {
    Avoidance* avoidance = &world->avoidance;
    Pass pass = {.world = world,
                 .seconds = wend_ticks_to_seconds(interval.to - interval.from),
                 .notes = avoidance,
                 .search = world->search,
                 .ok = true};
    const bool steers =
        pass.seconds > 0 && wend__step_avoids(interval) && avoidance->avoiders.count + avoidance->avoiding_count > 0;
    const bool reviews =
        avoidance->plugs.count > 0 && interval.from / PLUG_REVIEW_TICKS != interval.to / PLUG_REVIEW_TICKS;
    if (!steers && !reviews) {
        return true;
    }
    if (!wend__neighbours_gather(world, min_d(pass.seconds, LONGEST_STEP)) || !wend__turns_deal(world) ||
        !wend__crowds_count(world) || !wend__throngs_find(world) ||
        !wend__neighbours_sort(world, &pass.neighbourhood)) {
        return false;
    }
    if (reviews) {
        wend__plugs_review(&pass);
    }
    if (!steers) {
        return true;
    }
    pass.ok = ARRAY_RESERVE(&world->allocator, avoidance->locations, avoidance->avoiding_count);
    avoidance->locations.count = 0;
    avoidance->mode_changes.count = avoidance->detours.count = avoidance->stalled.count = avoidance->squeezes.count = 0;
    wend__pass_consider_all(&pass, pass_consider);
    pass.ok = pass.ok && wend__plugs_find(&pass) && wend__squeezes_report(world);
    return pass_apply(&pass);
}

bool wend__step_avoids(Interval interval) {
    return wend_ticks_to_seconds(interval.to - interval.from) <= LONGEST_STEP;
}
