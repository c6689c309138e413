// Choosing one NPC's velocity.
//
// The NPC starts from the velocity that it would like if it were alone. Links, crowds, fixed bodies and the right of
// way may each change that. It then gets an ORCA half plane for each neighbour that it is to look out for, and takes
// the allowed velocity that is nearest.
#include "avoid/orca.h"
#include "avoid/pass.h"
#include "behaviour/momentum.h"

// The time horizons, in seconds: for neighbours, for neighbours with the same destination, and for walls.
#define NEIGHBOUR_SECONDS 1.2
#define TOGETHER_SECONDS 0.3
#define WALL_SECONDS 0.3

// The seconds of being held up after which an NPC no longer steers round those that stand.
#define APPROACH_SECONDS 0.3

// A neighbour is left out if it cannot come close within this time.
#define HEED_SECONDS (2 * NEIGHBOUR_SECONDS)

// Two bodies within this share of the sum of their radii overlap, and move apart even if both stand.
#define OVERLAP_SHARE 0.95

// Metres a second by which rounding may let a move close on a neighbour.
#define SLIDE_SLACK 1e-3

// An NPC has got somewhere once it is this many radii away or, if that is less, this many seconds' walk.
#define WATCH_RADII 5.0
#define WATCH_SECONDS 2.0

enum {
    MAX_FIRM = MAX_NEIGHBOURS + 4,
    RETURN_EXPANSIONS = 512, // the most that the search for a way back to a post may make
};

// The half planes of one NPC. The firm planes, for walls and for neighbours that it could touch in this step, are
// filled in backward from MAX_FIRM. Standing still meets all of those, so they are never relaxed.
typedef struct Constraints {
    HalfPlane planes[MAX_FIRM + MAX_NEIGHBOURS];
    uint32_t first, end;
    double brake;  // the share of its velocity that an NPC keeps, so as not to run into one of lower priority
    bool crowded;  // as in AvoidState
    bool is_tight; // the NPC could touch a neighbour in this step
    bool opposed;  // a neighbour ahead is coming towards the NPC, or stands
} Constraints;

// The share of the effort of keeping apart that falls to the NPC. At 0 it only takes care not to touch. `together` is
// whether the two have the same place.
static double decision_effort(const Decision* decision, const Neighbour* other, bool looks_ahead, bool together) {
    const Neighbour* self = decision->self;
    const Intent* intent = pass_intent(decision->pass, other);
    const bool yields = other->presence == PRESENCE_YIELDS;
    if (yields && other->priority < self->priority) {
        return 0;
    }
    const bool shares = yields && other->priority == self->priority;
    if (looks_ahead && !other->stands) {
        // Of two NPCs with one destination, the one behind does it all. Otherwise they would wedge in every doorway.
        if (together && shares && decision->intent->to_go > 0 && intent->to_go > 0 &&
            !decision_is_within(decision, other, OVERLAP_SHARE)) {
            return intent->to_go < decision->intent->to_go ? 1 : 0;
        }
        return shares ? 0.5 : 1;
    }
    if (decision_is_within(decision, other, OVERLAP_SHARE)) {
        // An NPC of lower priority that only awaits a path will move away itself in a moment.
        const bool keeps_place =
            self->stands && other->stands && other->presence == PRESENCE_BUSY && other->priority < self->priority;
        const double effort = shares ? 0.5 : 1;
        return keeps_place || intent->quarry == self->slot + 1 ? 0 : effort;
    }
    // Where an NPC has found no way round one that stands, ORCA would only lead it astray. So it walks up to it.
    const bool is_jammed = decision->agent != NULL && decision->agent->avoid.jam_seconds > APPROACH_SECONDS;
    return looks_ahead && !is_jammed && !wend__shares_destination(decision, other) ? 1 : 0;
}

// Adds the firm plane for a neighbour that is close by.
static void constraints_add_contact(Constraints* constraints, const Decision* decision, const Neighbour* other,
                                    Vec2 velocity) {
    const Neighbour* self = decision->self;
    double reach = decision_reach(decision, other);
    if (decision->intent->quarry == other->slot + 1) { // a chaser may have been told to come nearer than that
        reach = min_d(reach, 0.9 * entity_pursuit(decision->pass->world, self->slot)->distance);
    }
    // A far chaser may take its half of the gap over several steps, so the other half must last as long.
    const double seconds =
        max_d(decision->pass->seconds, other->is_far ? (double)COAST_TICKS / WEND_TICKS_PER_SECOND : 0);
    const HalfPlane contact = wend__orca_contact(self, other, reach, seconds);
    constraints->planes[--constraints->first] = contact;
    constraints->is_tight |= decision->agent != NULL && -contact.least < decision->preference.speed;
    constraints->crowded |= decision_is_within(decision, other, CROWDED_SHARE);
    if (other->priority < self->priority && other->presence == PRESENCE_YIELDS &&
        !half_plane_holds(&contact, velocity)) {
        constraints->brake = min_d(constraints->brake, contact.least / vec2_dot(contact.normal, velocity));
    }
}

static void constraints_add_orca(Constraints* constraints, const Decision* decision, const Neighbour* other,
                                 Vec2 velocity, bool looks_ahead) {
    const bool together = decision_goes_with(decision, other);
    const double effort = decision_effort(decision, other, looks_ahead, together);
    if (effort == 0) {
        return;
    }
    // NPCs that press on together for one place would only slow one another by looking far ahead.
    const HalfPlane plane =
        wend__orca_constraint(decision->self, other, effort, together ? TOGETHER_SECONDS : NEIGHBOUR_SECONDS);
    constraints->planes[constraints->end++] = plane;
    // A neighbour that is only held up in the same stream does not oppose the NPC, or a whole crowd would drift to the
    // right of a doorway.
    const Intent* intent = pass_intent(decision->pass, other);
    constraints->opposed |=
        decision->agent != NULL && !together && !half_plane_holds(&plane, velocity) &&
        vec2_dot(decision_offset(decision, other), velocity) > 0 &&
        intent->push_x * velocity.x + intent->push_z * velocity.z < 0.2 * vec2_dot(velocity, velocity);
}

static void constraints_add_neighbours(Constraints* constraints, const Decision* decision, Vec2 velocity,
                                       bool looks_ahead) {
    const double stride = 2 * (fabs(velocity.x) + fabs(velocity.z)) * decision->pass->seconds;
    constraints->first = constraints->end = MAX_FIRM;
    constraints->crowded = constraints->is_tight = constraints->opposed = false;
    constraints->brake = 1;
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        const Vec2 apart = decision_offset(decision, other);
        const double close = CROWDED_SHARE * decision_reach(decision, other) + stride;
        const bool is_close = vec2_dot(apart, apart) < close * close;
        // Most neighbours are far off and closing too slowly to matter, at the velocity that the NPC would like.
        const double closing = vec2_dot(apart, (Vec2){velocity.x - other->velocity_x, velocity.z - other->velocity_z});
        if ((!is_close && 2 * closing * HEED_SECONDS < vec2_dot(apart, apart) - close * close) ||
            other->presence == PRESENCE_CLAIMED || decision_ignores(decision, other)) {
            continue;
        }
        if (is_close) {
            constraints_add_contact(constraints, decision, other, velocity);
        }
        if (decision->intent->quarry != other->slot + 1) {
            constraints_add_orca(constraints, decision, other, velocity, looks_ahead);
        }
    }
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

// Every NPC keeps to the right, which sorts a crowd into streams, and the more so while it is held up.
static Vec2 velocity_keep_right(Vec2 velocity, double jam) {
    const double turn = min_d(0.15 + 0.6 * jam, 0.8);
    return vec2_scale(vec2_add_scaled(velocity, vec2_left(velocity), turn), 1 / sqrt(1 + turn * turn));
}

bool wend__is_unhindered(const Decision* decision) {
    const Neighbour* self = decision->self;
    const Claim* claim = decision_claim(decision);
    if (claim != NULL && (!claim->has_turn || wend__landing_holder(decision) != NULL)) {
        return false;
    }
    const Vec2 velocity = {self->velocity_x, self->velocity_z};
    Constraints constraints;
    constraints_add_neighbours(&constraints, decision, velocity, !self->stands);
    return constraints_allow(&constraints, velocity) && wend__find_pusher(decision, 1) == NULL;
}

// An NPC that has been pushed out of sight of its post heads for the first corner of the way back.
static void decision_find_way_back(Decision* decision) {
    const Vec post = vec_from(decision->agent->avoid.post);
    Location goal;
    if (!decision_locate(decision) || location_sees(decision->grid, &decision->rules, &decision->here, post) ||
        !wend__navgrid_locate(decision->grid, post, SNAP_REACH, &goal)) {
        return;
    }
    wend_search* search = decision->pass->search;
    if (search == NULL) {
        decision->pass->needs_search = true;
        return;
    }
    SearchProgress progress = {0};
    wend__search_begin(search, decision->grid, &decision->rules, &decision->here, &goal);
    decision->pass->ok &= wend__search_continue(search, RETURN_EXPANSIONS, &progress);
    const PathResult* path = progress.path;
    const double speed = vec2_length(decision->preference.velocity);
    decision->preference.velocity = (Vec2){0};
    for (uint32_t i = 1; path != NULL && path->landings.count == 0 && i < path->waypoints.count; i++) {
        const Vec2 way = vec2_xz(vec_sub(vec_from(path->waypoints.items[i]), decision->here.position));
        if (vec2_length(way) > AT_POINT) {
            decision->preference.velocity =
                vec2_scale(vec2_unit(way), min_d(speed, vec2_length(way) / decision->pass->seconds));
            return;
        }
    }
}

// Runs the watchdog of an NPC that walks among others, and starts it again once the NPC has got somewhere. An NPC that
// one of higher priority drives back has got somewhere only when it is past the place where that began.
static void decision_watch(const Decision* decision, bool walks) {
    AvoidState* avoid = &decision->agent->avoid;
    const Neighbour* self = decision->self;
    const Vec2 moved = {self->x - avoid->watchdog.x, self->z - avoid->watchdog.z};
    const double reach = min_d(WATCH_RADII * self->radius, WATCH_SECONDS * decision->preference.speed);
    if (!walks || avoid->clear_seconds > WATCH_SECONDS) {
        avoid->watchdog = (Watchdog){0};
        return;
    }
    const bool is_behind = vec2_dot(moved, decision->preference.velocity) < 0 && !decision->agent->blockage.plugged;
    const bool is_driven = rank_priority(decision->rank) > self->priority;
    if (avoid->watchdog.seconds > 0 && is_behind && (is_driven || agent_is_watched(decision->agent))) {
        avoid->watchdog.seconds = is_driven ? max_f(avoid->watchdog.seconds, WATCHED_SECONDS) : avoid->watchdog.seconds;
    } else if (avoid->watchdog.seconds == 0 || vec2_dot(moved, moved) >= reach * reach) {
        avoid->watchdog = (Watchdog){self->x, self->z, 0};
    }
    avoid->watchdog.seconds = count_add(avoid->watchdog.seconds, decision->pass->seconds);
}

// Whether an NPC that does not walk is on its way all the same, so that its watchdog keeps its count. A join begins
// with a leg that stands for no time, a halt is only for a door or a turn, and a move that the NPC settles on ends now.
static bool decision_only_halts(const Decision* decision) {
    const wend_world* world = decision->pass->world;
    const Agent* agent = decision->agent;
    if (agent->mode != MODE_AVOIDING) {
        return false;
    }
    const Leg* leg = progress_leg(world, &agent->progress);
    return (agent->progress.leg == 0 && world_track(world, agent->progress.track)->kind == TRACK_JOIN) ||
           leg->kind == LEG_HALT ||
           (agent->avoid.queues && leg_moves(leg) && decision_destination(decision).kind == DESTINATION_STOP);
}

// Changes the preferred velocity for all that ORCA cannot see. True if the NPC is to look ahead for its neighbours.
static bool decision_choose_aim(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    if (wend__take_turn(decision)) {
        return false;
    }
    wend__join_crowd(decision);
    const bool walks = rank_class(decision->rank) == RANK_HAS_TURN ||
                       (!decision->preference.idle && !avoid->queues && !avoid->awaits_turn);
    if (!decision_only_halts(decision)) {
        decision_watch(decision, walks);
    } else if (agent_is_watched(decision->agent) &&
               progress_leg(decision->pass->world, &decision->agent->progress)->doorway) {
        // An NPC that is held up before a door may spend most of its time in opening that door again.
        avoid->watchdog.seconds = count_add(avoid->watchdog.seconds, decision->pass->seconds);
    }
    if (walks) {
        wend__get_past_fixed(decision);
    } else if (avoid->posted && !vec2_equal(decision->preference.velocity, (Vec2){0})) {
        decision_find_way_back(decision);
    }
    if (wend__give_way(decision)) {
        return false;
    }
    if (!walks) {
        wend__press_home(decision);
        return !vec2_equal(decision->preference.velocity, (Vec2){0});
    }
    wend__press_on(decision);
    return avoid->side == SIDE_NONE && rank_class(decision->rank) != RANK_HAS_TURN;
}

// A wall may turn a move aside, and into a neighbour. This gives the velocity that the walls leave, slowed until it
// touches none.
static Vec2 decision_slide(Decision* decision, const Constraints* constraints, uint32_t first_contact, Vec2 velocity) {
    const double seconds = decision->pass->seconds;
    if (!constraints->is_tight || vec2_equal(velocity, (Vec2){0}) || !decision_locate(decision)) {
        return velocity;
    }
    const Location end =
        wend__nav_move_along_surface(decision->grid, &decision->rules, &decision->here, vec2_scale(velocity, seconds));
    const Vec2 slid = vec2_scale(vec2_sub(end.at, decision->here.at), decision->grid->cell / seconds);
    double share = 1;
    for (uint32_t i = first_contact; i < MAX_FIRM; i++) {
        const HalfPlane* contact = &constraints->planes[i];
        if (vec2_dot(contact->normal, slid) < contact->least - SLIDE_SLACK) {
            share = min_d(share, contact->least / vec2_dot(contact->normal, slid));
        }
    }
    return share < 1 ? vec2_scale(slid, share) : velocity;
}

// Holds a change of velocity to the NPC's gait, but for as much as it takes not to touch anyone. An NPC that is wedged
// needs every gap, and barely moves, so it is not held.
static Vec2 decision_ease(Decision* decision, const Constraints* constraints, uint32_t first_contact, Vec2 wanted) {
    Agent* agent = decision->agent;
    if (agent->avoid.strain_seconds > WEDGED_SECONDS && agent->avoid.dodging) {
        return wanted;
    }
    const Vec2 eased = wend__agent_ease_velocity(decision->pass->world, agent, wanted, decision->pass->seconds,
                                                 agent_sidesteps(agent, &decision->preference, decision->self->radius));
    double share = 0;
    for (uint32_t i = first_contact; i < MAX_FIRM; i++) {
        const HalfPlane* contact = &constraints->planes[i];
        const double short_by = contact->least - vec2_dot(contact->normal, eased);
        share = short_by > 0
                    ? max_d(share, short_by / max_d(vec2_dot(contact->normal, vec2_sub(wanted, eased)), short_by))
                    : share;
    }
    agent->avoid.dodging |= share > 0;
    return vec2_lerp(eased, wanted, share);
}

bool wend__decide(Decision* decision) {
    Agent* agent = decision->agent;
    AvoidState* avoid = &agent->avoid;
    const Vec2 alone = decision->preference.velocity;
    avoid->inherited = 0;
    const bool looks_ahead = decision_choose_aim(decision);
    Vec2 velocity = decision->preference.velocity;
    avoid->push_x = (float)velocity.x;
    avoid->push_z = (float)velocity.z;

    Constraints constraints;
    constraints_add_neighbours(&constraints, decision, velocity, looks_ahead);
    velocity = vec2_scale(velocity, constraints.brake);
    avoid->crowded = constraints.crowded;
    const uint32_t first_contact = constraints.first;
    if (!constraints_allow(&constraints, velocity)) {
        if (decision->grid != NULL) {
            if (!decision_locate(decision)) {
                return false;
            }
            constraints_add_walls(&constraints, decision->grid, &decision->here, decision->preference.speed);
        }
        velocity = wend__orca_solve(constraints.planes + constraints.first, constraints.end - constraints.first,
                                    constraints.opposed ? velocity_keep_right(velocity, avoid->jam_seconds) : velocity,
                                    decision->preference.speed);
    }
    velocity = decision_slide(decision, &constraints, first_contact, velocity);
    avoid->dodging = !vec2_equal(velocity, alone) || avoid->insists || avoid->awaits_turn ||
                     !passing_is_empty(avoid->passing) || avoid->yield_seconds > 0;
    if (entity_gait(decision->pass->world, decision->self->slot) != NULL) {
        const Vec2 eased = decision_ease(decision, &constraints, first_contact, velocity);
        velocity = decision_slide(decision, &constraints, first_contact, eased);
        avoid->dodging |= !vec2_equal(velocity, eased);
    }
    agent->wanted = vec_round((Vec){velocity.x, 0, velocity.z});
    return true;
}
