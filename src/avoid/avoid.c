// The pass of avoidance: which NPCs must leave their legs, how they are to move, and which may go back.
//
// Each NPC gets an ORCA half plane for each neighbour. An NPC on its legs stays there, and on the fast path, while its
// velocity meets them all. Otherwise it goes into MODE_AVOIDING, and gets the allowed velocity nearest to its preferred
// velocity. Modes change only after the pass, so that every NPC decides from the same state.
#include "avoid/avoid.h"
#include "avoid/neighbours.h"
#include "avoid/orca.h"
#include "base/sort.h"
#include "entity/send.h"
#include "world/members.h"

// In seconds: the longest step in which NPCs avoid; for how long an NPC must be unhindered before it returns to its
// legs; and the time horizon for walls.
#define LONGEST_STEP 0.25
#define CLEAR_SECONDS 0.2
#define WALL_SECONDS 0.3

// The seconds of being held up after which an NPC may back away, and in which the right of way goes once round.
#define BACKING_SECONDS 1.0
#define TURN_SECONDS 24

// Two NPCs that are alone, and still cannot pass after LONE_PATIENCE seconds, have nothing to wait for. Their
// `jam_seconds` then grow faster by LONE_HASTE, so that they soon squeeze past.
#define LONE_PATIENCE 3.0
#define LONE_HASTE 9.0

// An NPC within these metres of its leg may be put back onto it.
#define RETURN_SNAP 0.005

// Two NPCs within this many times the sum of their radii crowd each other.
#define CROWDED_SHARE 1.4

enum {
    MAX_FIRM = MAX_NEIGHBOURS + 4
};

typedef struct Pass {
    wend_world* world;
    Neighbourhood neighbourhood;
    double seconds;
} Pass;

// The half planes of one NPC. The firm planes, for walls and for neighbours that it could touch in this step, are
// filled in backward from MAX_FIRM. Standing still meets all of those, so they are never relaxed.
typedef struct Constraints {
    HalfPlane planes[MAX_FIRM + MAX_NEIGHBOURS];
    uint32_t first, end;
    bool crowded, queues; // as in AvoidState
    bool alone;           // the NPC has just one neighbour, which avoids too
    bool opposed;         // a neighbour ahead is coming towards the NPC, or stands
} Constraints;

static void constraints_add_neighbours(Constraints* constraints, const Pass* pass, const Neighbour* self,
                                       const Preference* given) {
    const Vec2 preference = given->velocity;
    const Neighbour* nearest[MAX_NEIGHBOURS];
    const uint32_t count = wend__neighbours_find(&pass->neighbourhood, self, nearest);
    const Pursuit* pursuit = count > 0 ? entity_pursuit(pass->world, self->slot) : NULL;
    const bool chases = pursuit != NULL && pursuit->kind == PURSUIT_CHASE && pursuit->target.id != 0;
    constraints->first = constraints->end = MAX_FIRM;
    constraints->crowded = constraints->opposed = false;
    const double own_distance = vec2_distance((Vec2){self->x, self->z}, given->place);
    uint32_t in_front = 0; // neighbours that stand nearer to the NPC's place; a neighbour right on it counts twice
    bool behind_one = false;
    const double stride = 2 * (fabs(preference.x) + fabs(preference.z)) * pass->seconds;
    for (uint32_t i = 0; i < count; i++) {
        const Neighbour* other = nearest[i];
        if (chases && other->slot == (uint32_t)pursuit->target.id) {
            continue;
        }
        const Vec2 apart = {(double)other->x - self->x, (double)other->z - self->z};
        const double crowded = CROWDED_SHARE * ((double)self->radius + other->radius);
        const HalfPlane plane = wend__orca_constraint(self, other);
        constraints->planes[constraints->end++] = plane;
        if (vec2_dot(apart, apart) < (crowded + stride) * (crowded + stride)) {
            constraints->planes[--constraints->first] = wend__orca_contact(self, other, pass->seconds);
        }
        const bool beside = vec2_dot(apart, apart) < crowded * crowded;
        constraints->crowded |= beside;
        if (other->stands) {
            const double from_place = vec2_distance((Vec2){other->x, other->z}, given->place);
            in_front += from_place < own_distance ? 1U + (from_place < crowded / CROWDED_SHARE + 0.05) : 0;
            behind_one |= beside && from_place < own_distance;
        }
        constraints->opposed |= !half_plane_holds(&plane, preference) && vec2_dot(apart, preference) > 0 &&
                                other->velocity_x * preference.x + other->velocity_z * preference.z <
                                    0.2 * vec2_dot(preference, preference);
    }
    constraints->alone = count == 1 && nearest[0]->yields;
    constraints->queues = behind_one && in_front >= 2;
}

static void constraints_add_walls(Constraints* constraints, const wend_navgrid* grid, const Location* here,
                                  double speed) {
    const Tile* tile = &grid->tiles.items[here->region.tile];
    const Region* region = navgrid_region(grid, here->region);
    const Vec2 at = tile_local(tile, here->at);
    const double reach = speed * WALL_SECONDS / grid->cell;
    for (uint32_t i = 0; i < region->corner_count && constraints->first > 0; i++) {
        const Edge edge = region_edge(tile, region, i);
        const Vec2 along = vec2_sub(grid_point_xz(edge.to), grid_point_xz(edge.from));
        const Vec2 offset = vec2_sub(at, grid_point_xz(edge.from));
        const double squared = vec2_dot(along, along);
        const double inside = vec2_cross(along, offset);
        if (edge.across == ACROSS_WALL && inside * inside < reach * reach * squared && vec2_dot(along, offset) > 0 &&
            vec2_dot(along, offset) < squared) {
            const double inverse = 1 / sqrt(squared);
            constraints->planes[--constraints->first] =
                (HalfPlane){vec2_scale(vec2_left(along), inverse), -inside * inverse * grid->cell / WALL_SECONDS};
        }
    }
}

static bool constraints_allow(const Constraints* constraints, Vec2 velocity) {
    bool allows = true;
    for (uint32_t i = constraints->first; i < constraints->end; i++) {
        allows &= half_plane_holds(&constraints->planes[i], velocity);
    }
    return allows;
}

// Every NPC keeps to the right, which sorts a crowd into streams. Where two streams still jam, one stream backs away. A
// direction that turns with the clock decides which, so both agree, and each gets its turn.
static Vec2 preference_give_way(Vec2 preference, double jam, wend_ticks time) {
    const wend_ticks round = (wend_ticks)TURN_SECONDS * WEND_TICKS_PER_SECOND;
    const bool backs = jam > BACKING_SECONDS &&
                       vec2_dot(preference, wend__angle_direction(360 * (double)(time % round) / (double)round)) < 0;
    const double turn = backs ? 1 : min_d(0.15 + 0.6 * jam, 0.8);
    return vec2_scale(vec2_add_scaled(vec2_scale(preference, backs ? -1 : 1), vec2_left(preference), turn),
                      1 / sqrt(1 + turn * turn));
}

// Solves for the velocity with which an NPC dodges. False if it is off the navgrid, and so cannot leave its legs.
static bool pass_dodge(const Pass* pass, const Agent* agent, Constraints* constraints, Preference preference,
                       wend_vec3* wanted) {
    const Pursuit* pursuit = entity_pursuit(pass->world, agent->progress.slot);
    const wend_navgrid* grid = pursuit != NULL ? world_navgrid(pass->world, pursuit->navgrid)
                                               : progress_navgrid(pass->world, &agent->progress);
    Location here;
    if (grid != NULL) {
        if (!agent_locate_on_grid(grid, agent, &here)) {
            return false;
        }
        constraints_add_walls(constraints, grid, &here, preference.speed);
    }
    const Vec2 velocity = wend__orca_solve(
        constraints->planes + constraints->first, constraints->end - constraints->first,
        constraints->opposed ? preference_give_way(preference.velocity, agent->avoid.jam_seconds, pass->world->time)
                             : preference.velocity,
        preference.speed);
    *wanted = vec_round((Vec){velocity.x, 0, velocity.z});
    return true;
}

// Chooses the velocity of an NPC that already avoids, or that pursues.
static void pass_steer(const Pass* pass, const Neighbour* self, Agent* agent) {
    Preference preference = agent->mode == MODE_PURSUING ? wend__pursuer_preference(pass->world, agent, pass->seconds)
                                                         : wend__avoiding_preference(pass->world, agent, pass->seconds);
    Constraints constraints;
    constraints_add_neighbours(&constraints, pass, self, &preference);
    agent->avoid.crowded = constraints.crowded;
    agent->avoid.queues = constraints.queues;
    if (constraints.alone && constraints.crowded && agent->avoid.jam_seconds > LONE_PATIENCE) {
        agent_count_jam(agent, 0, LONE_HASTE * pass->seconds);
    }
    const bool stays = preference.idle && constraints.queues;
    preference.velocity = stays ? (Vec2){0} : preference.velocity;
    constraints.opposed &= !stays;
    agent->wanted = vec_round((Vec){preference.velocity.x, 0, preference.velocity.z});
    agent->avoid.dodging =
        !preference.exact && (constraints_allow(&constraints, preference.velocity)
                                  ? stays
                                  : pass_dodge(pass, agent, &constraints, preference, &agent->wanted));
    agent->avoid.considered = true;
}

// Checks an NPC that is on its legs, and notes a change of mode if it must leave them. False if memory ran out.
static bool pass_watch(const Pass* pass, const Neighbour* self) {
    const Vec2 velocity = {self->velocity_x, self->velocity_z};
    Constraints constraints;
    constraints_add_neighbours(&constraints, pass, self,
                               &(Preference){.velocity = velocity, .place = {self->x, self->z}});
    if (constraints_allow(&constraints, velocity)) {
        return true;
    }
    wend_world* world = pass->world;
    const Agent agent = wend__entity_copy(world, self->slot);
    ModeChange change = {.slot = self->slot, .leaves = true, .crowded = constraints.crowded};
    return wend__avoiding_preference(world, &agent, pass->seconds).exact ||
           !pass_dodge(pass, &agent, &constraints, (Preference){.velocity = velocity, .speed = agent.progress.speed},
                       &change.wanted) ||
           ARRAY_PUSH(&world->allocator, world->avoidance.mode_changes, change);
}

static bool agent_may_return_to_legs(const wend_world* world, const Agent* agent, LegState* state) {
    const Leg* leg = progress_leg(world, &agent->progress);
    if (agent->avoid.dodging || agent->avoid.clear_seconds < CLEAR_SECONDS || leg_is_link(leg) || leg_is_invalid(leg)) {
        return false;
    }
    wend__agent_is_on_leg(world, agent, true, state);
    const Vec off = vec_sub(leg_point(leg, state->remaining), agent->mover.feet);
    return vec2_length(vec2_xz(off)) <= RETURN_SNAP &&
           fabs(off.y) <= progress_metrics(world, &agent->progress)->tolerance;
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
            const Vec2 preference = wend__avoiding_preference(world, agent, pass->seconds).velocity;
            agent->wanted = vec_round((Vec){preference.x, 0, preference.z});
            agent->avoid.dodging = agent->avoid.crowded = agent->avoid.queues = false;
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
    agent.wanted = change->wanted;
    agent.stuck_ticks = 0;
    agent.avoid = (AvoidState){.nearest = agent.avoid.nearest, .dodging = change->leaves, .crowded = change->crowded};
    wend__agent_store_as(world, &agent, change->leaves ? MODE_AVOIDING : MODE_ON_LEGS, BY_AVOIDANCE,
                         change->leaves ? NULL : &state);
    wend__entity_face_leg(world, change->slot);
}

bool wend__avoid_stop(wend_world* world) {
    const Agents* walkers = &world->agents[GROUP_WALKERS];
    for (uint32_t row = walkers->count; row > 0 && world->avoidance.avoiding_count > 0; row--) {
        const Agent* agent = &walkers->items[row - 1];
        if (agent->mode == MODE_AVOIDING && !wend__agent_update_mode(world, agent->progress.slot)) {
            return false;
        }
    }
    world->avoidance.avoiding_count = 0;
    return true;
}

bool wend__avoid(wend_world* world, Interval interval) {
    Avoidance* avoidance = &world->avoidance;
    Pass pass = {.world = world, .seconds = wend_ticks_to_seconds(interval.to - interval.from)};
    if (pass.seconds == 0 || !wend__step_avoids(interval) ||
        avoidance->avoiders.count + avoidance->avoiding_count == 0) {
        return true;
    }
    avoidance->mode_changes.count = 0;
    bool ok = wend__neighbours_gather(world, &pass.neighbourhood);
    for (uint32_t i = 0; ok && i < pass.neighbourhood.count; i++) {
        const Neighbour* self = &pass.neighbourhood.all[i];
        if (!self->yields) {
            continue;
        }
        if (entity_group(world, self->slot) == GROUP_FAST || entity_agent(world, self->slot)->mode == MODE_ON_LEGS) {
            ok = pass_watch(&pass, self);
        } else {
            pass_steer(&pass, self, entity_agent(world, self->slot));
        }
    }
    const uint32_t leaving = avoidance->mode_changes.count;
    if (!pass_release(&pass) || !ok || !wend__group_reserve(world, GROUP_WALKERS, leaving) ||
        !wend__group_reserve(world, GROUP_FAST, avoidance->mode_changes.count - leaving)) {
        return false;
    }
    mode_changes_sort(avoidance->mode_changes.items, avoidance->mode_changes.count);
    for (uint32_t i = 0; i < avoidance->mode_changes.count; i++) {
        world_change_mode(world, &avoidance->mode_changes.items[i]);
    }
    return true;
}

bool wend__step_avoids(Interval interval) {
    return wend_ticks_to_seconds(interval.to - interval.from) <= LONGEST_STEP;
}
