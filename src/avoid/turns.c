// Taking turns on a link. A link holds one NPC at a time, whichever way that goes.
//
// Each NPC near the start of a link claims it. The turn goes to the highest priority, and then to the NPC that has been
// near for longest. The others stand back. The NPC whose turn it is has the right of way, both where it is and where
// it will land, and sets out once that place is clear. NPCs that wait for a platform all stand back, and board
// together.
#include "avoid/pass.h"

// The seconds after which an NPC sets out although another NPC, which cannot give way, is where it will land.
#define LANDING_SECONDS 6.0

// The seconds of waiting after which priority no longer counts, or one NPC that goes to and fro could keep the link.
#define OVERDUE_SECONDS 15.0F

// An NPC that is pushed away from a link keeps its place in the queue. It has left the queue if it is not near the link
// when nobody has hindered it for this many seconds.
#define LEFT_QUEUE_SECONDS 2.0F

static bool claim_goes_before(const Claim* a, const Claim* b) {
    if (a->on_link != b->on_link) {
        return a->on_link;
    }
    if (a->awaits_deck != b->awaits_deck) {
        return b->awaits_deck;
    }
    if (a->priority != b->priority && max_f(a->seconds, b->seconds) < OVERDUE_SECONDS) {
        return a->priority > b->priority;
    }
    return a->seconds != b->seconds ? a->seconds > b->seconds : a->slot < b->slot;
}

// Raises the rank of an NPC whose turn it is, and gathers its landing. False if memory ran out.
static bool turn_give(wend_world* world, uint32_t index, wend_vec3 landing) {
    Avoidance* avoidance = &world->avoidance;
    Neighbour* holder = &avoidance->gathered.items[index];
    Intent* intent = &avoidance->intents.items[holder->intent];
    intent->rank = rank_of(holder->priority, RANK_HAS_TURN, 0, holder->slot);
    intent->insists = holder->notable = true;
    const Intent claimed = {.rank = intent->rank, .place_x = landing.x, .place_z = landing.z, .insists = true};
    const Neighbour place = {.x = landing.x,
                             .y = landing.y,
                             .z = landing.z,
                             .radius = holder->radius,
                             .height = holder->height,
                             .slot = holder->slot,
                             .intent = avoidance->intents.count,
                             .presence = PRESENCE_CLAIMED,
                             .priority = holder->priority,
                             .notable = true};
    return ARRAY_PUSH(&world->allocator, avoidance->intents, claimed) &&
           ARRAY_PUSH(&world->allocator, avoidance->gathered, place);
}

bool wend__turns_deal(wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    Claim* claims = avoidance->claims.items;
    if (avoidance->claims.count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&world->allocator, avoidance->turns,
                       (uint64_t)world->overlay->link_pool.slots.count + avoidance->claims.count)) {
        return false;
    }
    uint32_t* turns = avoidance->turns.items;
    for (uint32_t i = 0; i < avoidance->claims.count; i++) {
        turns[claims[i].link] = i;
    }
    for (uint32_t i = 0; i < avoidance->claims.count; i++) {
        turns[claims[i].link] =
            claim_goes_before(&claims[i], &claims[turns[claims[i].link]]) ? i : turns[claims[i].link];
    }
    const uint32_t count = avoidance->gathered.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t claim = avoidance->intents.items[avoidance->gathered.items[i].intent].claim;
        if (claim != 0 && turns[claims[claim - 1].link] == claim - 1 && !claims[claim - 1].on_link &&
            !claims[claim - 1].awaits_deck) {
            claims[claim - 1].has_turn = true;
            if (!turn_give(world, i, claims[claim - 1].landing)) {
                return false;
            }
        }
    }
    return true;
}

const Neighbour* wend__landing_holder(const Decision* decision) {
    const wend_vec3 landing = decision_claim(decision)->landing;
    Neighbours nearby;
    wend__neighbours_find_at(&decision->pass->neighbourhood, decision->self, landing, &nearby);
    for (uint32_t i = 0; i < nearby.count; i++) {
        const Neighbour* other = nearby.items[i];
        if (other->presence != PRESENCE_CLAIMED && !decision_ignores(decision, other) &&
            vec2_distance(neighbour_xz(other), vec2_xz(vec_from(landing))) < decision_reach(decision, other)) {
            return other;
        }
    }
    return NULL;
}

bool wend__take_turn(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    const Claim* claim = decision_claim(decision);
    avoid->awaits_turn = false;
    if (claim == NULL) {
        avoid->turn_seconds = avoid->clear_seconds > LEFT_QUEUE_SECONDS ? 0 : avoid->turn_seconds;
        return false;
    }
    avoid->turn_seconds = min_f(claim->seconds + (float)decision->pass->seconds, AVOID_MOST_SECONDS);
    if (!claim->has_turn) {
        avoid->awaits_turn = true;
        avoid->strain_seconds = avoid->jam_seconds = 0;
        decision->preference.velocity = (Vec2){0};
        return false;
    }
    const Neighbour* holder = wend__landing_holder(decision);
    avoid->awaits_turn = holder != NULL;
    if (holder != NULL && holder->presence == PRESENCE_YIELDS &&
        !neighbour_is_fixed(holder, decision->self->priority) && claim->distance <= AT_POINT &&
        avoid->strain_seconds > LANDING_SECONDS) {
        wend__squeeze_past(decision, holder);
        avoid->awaits_turn = false;
        return true;
    }
    return false;
}
