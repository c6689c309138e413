// What the files of the pass of avoidance share. Each NPC decides from the neighbours and the intents that were
// gathered before any NPC decided, so the order in which they decide does not matter.
#ifndef WEND_AVOID_PASS_H
#define WEND_AVOID_PASS_H

#include "avoid/ahead.h"
#include "avoid/avoid.h"
#include "avoid/neighbours.h"
#include "avoid/rank.h"

// Two NPCs within this many times the sum of their radii crowd each other.
#define CROWDED_SHARE 1.4

// The seconds without headway after which an NPC looks for another cause than a passing crowd.
#define STALL_SECONDS 1.0

// The seconds of a jam in a narrow way after which an NPC insists.
#define INSIST_SECONDS 0.7

// The seconds without headway after which an NPC passes through any other that could move.
#define LAST_RESORT_SECONDS 30.0

// The share of its disc that a crowd's bodies cover.
#define CROWD_DENSITY 0.55

// The longest that a far chaser's decision holds.
#define COAST_TICKS (WEND_TICKS_PER_SECOND / 10)

typedef struct Pass {
    wend_world* world;
    Neighbourhood neighbourhood;
    double seconds;
    Avoidance* notes;    // whose `mode_changes`, `locations`, `stalled` and `squeezes` the decisions add to
    wend_search* search; // null on several threads
    bool needs_search;   // the last decision lacked one, and must be made again
    bool ok;             // false once memory has run out
} Pass;

// One NPC, while it decides how to move in this step.
typedef struct Decision {
    Pass* pass;
    const Neighbour* self;
    const Intent* intent;
    Neighbours nearby;
    Agent* agent; // null, and the rest but `rank` unset, while the NPC is only asked whether it is unhindered
    Preference preference;
    Rank rank;        // its own, and not an inherited one
    uint32_t navgrid; // NO_INDEX on a plain polyline
    const wend_navgrid* grid;
    Rules rules;
    Location here; // once `located`
    bool located;
    bool is_patient; // it is near the crowd at its destination, where insisting would gain nothing
} Decision;

static inline const Intent* pass_intent(const Pass* pass, const Neighbour* neighbour) {
    return &pass->world->avoidance.intents.items[neighbour->intent];
}

static inline Vec2 intent_place(const Intent* intent) {
    return (Vec2){intent->place_x, intent->place_z};
}

static inline Vec2 decision_offset(const Decision* decision, const Neighbour* other) {
    return vec2_sub(neighbour_xz(other), neighbour_xz(decision->self));
}

// The distance between the centres at which the NPC touches a neighbour.
static inline double decision_reach(const Decision* decision, const Neighbour* other) {
    return (double)decision->self->radius + other->radius;
}

static inline bool decision_is_within(const Decision* decision, const Neighbour* other, double share_of_reach) {
    const Vec2 offset = decision_offset(decision, other);
    const double limit = share_of_reach * decision_reach(decision, other);
    return vec2_dot(offset, offset) < limit * limit;
}

// Whether one of the two passes through the other.
static inline bool decision_ignores(const Decision* decision, const Neighbour* other) {
    return (decision->self->notable || other->notable) &&
           (passing_has(decision->intent->passing, other->slot) ||
            passing_has(pass_intent(decision->pass, other)->passing, decision->self->slot));
}

// Whether an NPC that steers has the very same place as a neighbour.
static inline bool decision_goes_with(const Decision* decision, const Neighbour* other) {
    return decision->agent != NULL &&
           vec2_equal(intent_place(pass_intent(decision->pass, other)), intent_place(decision->intent));
}

// Whether a neighbour's place is so near to the NPC's that only one of them can have it.
static inline bool decision_has_same_place(const Decision* decision, const Neighbour* other, const Intent* intent) {
    return vec2_distance(intent_place(intent), intent_place(decision->intent)) < decision_reach(decision, other);
}

// Whether the NPC has got nowhere for so long that anything goes.
static inline bool decision_is_overdue(const Decision* decision) {
    return decision->agent != NULL && decision->agent->avoid.watchdog.seconds > LAST_RESORT_SECONDS;
}

// Finds the NPC on its navgrid. False if it has none, or is off it.
static inline bool decision_locate(Decision* decision) {
    if (decision->grid == NULL) {
        return false;
    }
    decision->located = decision->located ||
                        agent_locate_on_grid(decision->grid, decision->rules.filter, decision->agent, &decision->here);
    return decision->located;
}

static inline Destination decision_destination(const Decision* decision) {
    const wend_world* world = decision->pass->world;
    const Agent* agent = decision->agent;
    return agent->mode == MODE_PURSUING ? wend__pursuer_destination(world, agent)
                                        : wend__legs_destination(world, &agent->progress, vec2_xz(agent->mover.feet));
}

// Whether no wall is in the next few strides in a direction.
static inline bool decision_has_room(Decision* decision, Vec2 way) {
    const Vec2 ahead = vec2_add_scaled(neighbour_xz(decision->self), way, 4 * decision->self->radius);
    return !decision_locate(decision) ||
           vec2_distance(vec2_xz(wend__nav_raycast(decision->grid, &decision->rules, &decision->here, ahead).position),
                         ahead) < AT_POINT;
}

// A hash of an entity's place.
static inline uint32_t intent_place_key(const Intent* intent) {
    uint32_t bits[2];
    memcpy(&bits[0], &intent->place_x, sizeof *bits);
    memcpy(&bits[1], &intent->place_z, sizeof *bits);
    return (bits[0] ^ bits[0] >> 15U) * 0x9E3779B1U + (bits[1] ^ bits[1] >> 15U) * 0x85EBCA6BU;
}

// The radius of the disc that a crowd fills, in radii of its NPCs.
static inline double crowd_radii(uint32_t count) {
    return sqrt(count / CROWD_DENSITY);
}

// Has one NPC decide: avoid.c.
typedef void Considering(Pass* pass, const Neighbour* self);

// Has every NPC decide, on the job hook's threads if there are enough NPCs: tasks.c.
void wend__pass_consider_all(Pass* pass, Considering* consider);

// Choosing a velocity: decide.c.

// Whether an NPC that is on its legs, or at its post, can go on as it is. It needs no agent.
bool wend__is_unhindered(const Decision* decision);

// Sets the agent's velocity and its AvoidState. False if it is off the navgrid, and so cannot steer.
bool wend__decide(Decision* decision);

// The right of way: give_way.c.

// The neighbour of the highest rank that the NPC is in the way of, or null. `width` widens that neighbour's lane.
const Neighbour* wend__find_pusher(const Decision* decision, double width);

// Gives way if the NPC must, by changing its preferred velocity. True if it does.
bool wend__give_way(Decision* decision);

// Where a straight walk from the NPC ends, at a wall or at a body that will not move.
Vec2 wend__decision_probe(Decision* decision, Vec2 move);

// Being held up: press_on.c.

// Has an NPC that is held up insist on its way and, in a deadlock, pass through the NPC that is in it.
void wend__press_on(Decision* decision);

// Has an NPC that is cut off from its post, by one that stands in a narrow way, pass through that NPC.
void wend__press_home(Decision* decision);

// Lets the NPC pass through a neighbour.
void wend__squeeze_past(Decision* decision, const Neighbour* other);

// Notes the neighbours that an NPC which cannot leave its legs is about to pass through.
void wend__squeeze_on_legs(const Decision* decision);

// Raises an event for each NPC that has begun to pass through another. False if memory ran out.
bool wend__squeezes_report(wend_world* world);

// Crowds that share a destination: crowd.c.

// Lists the NPCs that have settled round each place. False if memory ran out.
bool wend__crowds_count(wend_world* world);

// Whether a neighbour stands where the NPC is going, or in the crowd round that place.
bool wend__shares_destination(const Decision* decision, const Neighbour* other);

// Has an NPC that comes to such a crowd go round it, or settle.
void wend__join_crowd(Decision* decision);

// Many NPCs that come to one place together: throng.c.

// Lists the throngs. False if memory ran out.
bool wend__throngs_find(wend_world* world);

// Has an NPC keep its place in its throng, until that is round the destination. False if it is in no such throng.
bool wend__march(Decision* decision);

// Taking turns on links: turns.c.

// Gives each link to one of the NPCs that claim it, and gathers that NPC's landing. False if memory ran out.
bool wend__turns_deal(wend_world* world);

// The NPC's claim on a link, or null.
static inline const Claim* decision_claim(const Decision* decision) {
    return decision->intent->claim != 0 ? &decision->pass->world->avoidance.claims.items[decision->intent->claim - 1]
                                        : NULL;
}

// The body that is where the NPC would land, or null.
const Neighbour* wend__landing_holder(const Decision* decision);

// Has an NPC that claims a link wait for its turn, and for room to land. True if it gives up waiting for room.
bool wend__take_turn(Decision* decision);

// Bodies that will not move: plugs.c.

// Steers an NPC that goes round such bodies, and notes an NPC that they may be holding up.
void wend__get_past_fixed(Decision* decision);

// Has each NPC that was noted go round the bodies or, where they plug its way, ask for another. False if memory ran
// out.
bool wend__plugs_find(const Pass* pass);

// Drops the plugs that have opened, and has the NPCs that waited for them set out again.
void wend__plugs_review(const Pass* pass);

#endif
