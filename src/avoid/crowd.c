// Many NPCs with one destination. The first takes the place, and the others settle round it.
//
// An NPC that comes up to the crowd settles if it is within the disc that the crowd would fill. Otherwise it goes round
// the crowd to where that is thinner. Walls can keep a crowd from filling its disc, so an NPC that gets no nearer for a
// while settles where it is. At a door or a link there is no disc, and NPCs queue.
#include "avoid/pass.h"
#include "base/sort.h"

// An NPC is up to a crowd within this many times the sum of the radii. Once it has settled, CROWDED_SHARE holds.
#define SETTLE_SHARE 1.15

// The seconds without headway after which an NPC settles even though it can move.
#define CIRCLING_SECONDS 4.0

// The seconds without headway for which an NPC near its crowd waits for it to settle, and does not insist.
#define PATIENT_SECONDS 10.0

// A side of a crowd is full once it has this many times its even share.
#define FAIR_SHARE 1.15

// In radii: from how far outside a crowd an NPC starts to go round it.
#define SWERVE_RADII 50

// After these seconds on its watchdog, an NPC that is within these radii of its stop settles where it is.
#define WALLED_OFF_SECONDS (LAST_RESORT_SECONDS + 5)
#define WALLED_OFF_RADII 8

enum {
    SECTORS = 16,     // into which a crowd is cut, like a pie
    LEAST_CROWD = 12, // that NPCs go round before they come up to it
};

// A hash of an entity's place, with the sector in which the entity is in its low bits.
static uint32_t crowd_key(const Neighbour* neighbour, const Intent* intent) {
    return intent_place_key(intent) / SECTORS * SECTORS +
           heading_of(vec2_sub(neighbour_xz(neighbour), intent_place(intent))) / (2U * HALF_TURN / SECTORS);
}

static bool key_goes_before(const uint32_t* a, const uint32_t* b) {
    return *a < *b;
}

DEFINE_SORT(keys_sort, uint32_t, key_goes_before)

bool wend__crowds_count(wend_world* world) {
    Avoidance* avoidance = &world->avoidance;
    avoidance->settled.count = 0;
    for (uint32_t i = 0; avoidance->has_settled && i < avoidance->gathered.count; i++) {
        const Neighbour* neighbour = &avoidance->gathered.items[i];
        const Intent* intent = &avoidance->intents.items[neighbour->intent];
        if (intent->settled && !ARRAY_PUSH(&world->allocator, avoidance->settled, crowd_key(neighbour, intent))) {
            return false;
        }
    }
    keys_sort(avoidance->settled.items, avoidance->settled.count);
    return true;
}

// How many of some sorted keys are less than a bound.
static uint32_t keys_count_below(const Indices* keys, uint64_t bound) {
    uint32_t low = 0;
    for (uint32_t high = keys->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        low = keys->items[middle] < bound ? middle + 1 : low;
        high = keys->items[middle] < bound ? high : middle;
    }
    return low;
}

// How many have settled round the NPC's destination, in some sectors counted from the NPC's own.
static uint32_t crowd_count(const Indices* keys, uint32_t own_key, uint32_t first, uint32_t sectors) {
    const uint64_t base = own_key / SECTORS * SECTORS;
    const uint32_t from = (own_key + first) % SECTORS;
    const uint32_t unwrapped = min_u(sectors, SECTORS - from);
    return keys_count_below(keys, base + from + unwrapped) - keys_count_below(keys, base + from) +
           keys_count_below(keys, base + sectors - unwrapped) - keys_count_below(keys, base);
}

// The radius of the disc that a crowd would fill, with the first to arrive and one more.
static double crowd_radius(uint32_t count, double radius) {
    return radius * max_d(crowd_radii(count + 2), 2 * SETTLE_SHARE);
}

// Steers an NPC round a crowd while its own side has more than its share. Otherwise those behind it would wedge it
// there, and the crowd would grow back along the way that they came.
static void decision_swerve(Decision* decision) {
    const Indices* keys = &decision->pass->world->avoidance.settled;
    const Neighbour* self = decision->self;
    const uint32_t key = crowd_key(self, decision->intent);
    const uint32_t count = crowd_count(keys, key, 0, SECTORS);
    if (count == 0 || !vec2_equal(decision->preference.aim, intent_place(decision->intent))) {
        return;
    }
    const uint32_t own = crowd_count(keys, key, SECTORS - 1, 3);
    const Vec2 inward = vec2_sub(intent_place(decision->intent), neighbour_xz(self));
    const double distance = vec2_length(inward);
    const double rim = crowd_radius(own * SECTORS / 3, self->radius) + 3 * self->radius;
    const double speed = decision->preference.speed;
    const double strain = decision->agent->avoid.strain_seconds;
    const bool is_near = distance < rim + SWERVE_RADII * self->radius;
    decision->is_patient = is_near && strain < PATIENT_SECONDS;
    if (!is_near || count < LEAST_CROWD || own * SECTORS <= 3 * FAIR_SHARE * count ||
        strain > WEDGED_SECONDS + rim / speed) {
        return;
    }
    const Vec2 heading = {decision->agent->avoid.push_x, decision->agent->avoid.push_z};
    const double drift = vec2_cross(vec2_unit(inward), heading);
    const bool left =
        fabs(drift) > 0.2 * speed ? drift > 0 : crowd_count(keys, key, SECTORS - 3, 3) < crowd_count(keys, key, 1, 3);
    const double sine = min_d(rim / distance, 1);
    const Vec2 way = vec2_add_scaled(vec2_scale(vec2_unit(inward), sqrt(1 - sine * sine)), vec2_left(vec2_unit(inward)),
                                     left ? sine : -sine);
    if (decision_has_room(decision, way)) {
        decision->preference.velocity = vec2_scale(way, speed);
    }
}

bool wend__shares_destination(const Decision* decision, const Neighbour* other) {
    const Vec2 apart = vec2_sub(intent_place(pass_intent(decision->pass, other)), intent_place(decision->intent));
    const double reach = decision_reach(decision, other);
    return other->stands && other->presence != PRESENCE_CLAIMED && vec2_dot(apart, apart) < reach * reach;
}

// What stands between an NPC and its destination.
typedef struct Crowd {
    const Neighbour* met; // the nearest NPC that shares the destination, and is nearer to it
    bool adjoins;         // some NPC that shares the destination is beside the NPC, nearer or not
    bool is_fixed;        // a body beside the NPC is about on the destination, and will not move
    bool at_door;         // an NPC that waits at a door is in front
    bool hemmed;          // some entity stands beside the NPC
} Crowd;

static Crowd decision_find_crowd(const Decision* decision) {
    const Vec2 place = intent_place(decision->intent);
    const Vec2 way = vec2_sub(place, neighbour_xz(decision->self));
    const double share = decision->agent->avoid.queues ? CROWDED_SHARE : SETTLE_SHARE;
    const bool is_wedged = decision->agent->avoid.strain_seconds > WEDGED_SECONDS;
    Crowd crowd = {0};
    for (uint32_t i = 0; i < decision->nearby.count; i++) {
        const Neighbour* other = decision->nearby.items[i];
        if (!other->stands || other->presence == PRESENCE_CLAIMED || decision->intent->quarry == other->slot + 1) {
            continue;
        }
        crowd.hemmed |= decision_is_within(decision, other, 2 * CROWDED_SHARE);
        if (decision_is_within(decision, other, CROWDED_SHARE)) {
            crowd.adjoins |= wend__shares_destination(decision, other);
            crowd.is_fixed |=
                neighbour_is_fixed(other, decision->self->priority) &&
                vec2_distance(neighbour_xz(other), place) < CROWDED_SHARE * decision_reach(decision, other);
        }
        const Vec2 from_other = vec2_sub(place, neighbour_xz(other));
        const Intent* intent = pass_intent(decision->pass, other);
        crowd.at_door |= intent->at_door && is_wedged && decision_is_within(decision, other, CROWDED_SHARE);
        if (!decision_is_within(decision, other, share) || vec2_dot(from_other, from_other) >= vec2_dot(way, way)) {
            continue;
        }
        crowd.at_door |= intent->at_door;
        if (crowd.met == NULL && !intent->gives_way && wend__shares_destination(decision, other)) {
            crowd.met = other;
        }
    }
    return crowd;
}

// Heads round the crowd, on the side to which the NPC is already moving. False if a wall is in the way.
static bool decision_circle(Decision* decision, const Neighbour* met) {
    const Neighbour* self = decision->self;
    const Vec2 inward = vec2_unit(vec2_sub(intent_place(decision->intent), neighbour_xz(self)));
    const double drift = vec2_cross(inward, (Vec2){self->velocity_x, self->velocity_z});
    const double lean =
        fabs(drift) > 0.05 * decision->preference.speed ? drift : -vec2_cross(inward, decision_offset(decision, met));
    const Vec2 way = vec2_scale(vec2_left(inward), lean > 0 ? 1 : -1);
    decision->preference.velocity = vec2_scale(way, decision->preference.speed);
    return decision_has_room(decision, way);
}

// Whether an NPC that walks, and has come up to a crowd, is to settle.
static bool decision_settles(Decision* decision, const Crowd* crowd) {
    const Neighbour* self = decision->self;
    const AvoidState* avoid = &decision->agent->avoid;
    const Destination destination = decision_destination(decision);
    // The NPC's place is the end of its leg until it is in a crowd, and that may be only a corner.
    const bool is_known =
        destination.kind != DESTINATION_FAR && vec2_distance(destination.at, intent_place(decision->intent)) < AT_POINT;
    const bool is_beside_place = destination.distance < SETTLE_SHARE * 2 * self->radius;
    const bool stays = avoid->queues && (crowd->is_fixed || (crowd->adjoins && is_beside_place));
    if ((destination.kind == DESTINATION_HALT && (crowd->at_door || (is_known && crowd->met != NULL))) ||
        (is_known && destination.kind != DESTINATION_LINK &&
         (stays || (crowd->adjoins && avoid->strain_seconds > 2 * CIRCLING_SECONDS)))) {
        return true;
    }
    if (crowd->met == NULL || !is_known ||
        (decision_locate(decision) && crowd->met->presence == PRESENCE_YIELDS &&
         !location_sees(decision->grid, &decision->rules, &decision->here,
                        (Vec){crowd->met->x, crowd->met->y, crowd->met->z}))) {
        return false;
    }
    if (destination.kind == DESTINATION_LINK) {
        return crowd->met->presence == PRESENCE_YIELDS && decision_goes_with(decision, crowd->met);
    }
    const bool wedged = fabsf(self->velocity_x) + fabsf(self->velocity_z) < 0.1 * decision->preference.speed;
    const uint32_t count =
        crowd_count(&decision->pass->world->avoidance.settled, crowd_key(self, decision->intent), 0, SECTORS);
    // The disc is measured in the NPC's own radii, and a single larger body may be wider than that.
    const double rim = max_d(crowd_radius(count, self->radius), SETTLE_SHARE * decision_reach(decision, crowd->met));
    if (avoid->queues || avoid->strain_seconds > (wedged ? WEDGED_SECONDS : CIRCLING_SECONDS) ||
        destination.distance + destination.short_by <= rim) {
        return true;
    }
    return !decision_circle(decision, crowd->met);
}

// Whether an NPC is near its stop, and not even the last resort has brought it there. Where there is no room, others
// may keep arriving and setting out before it, or more may stand on one spot than it can pass through at once.
static bool decision_is_walled_off(const Decision* decision) {
    if (decision->agent->avoid.watchdog.seconds < WALLED_OFF_SECONDS) {
        return false;
    }
    const Destination destination = decision_destination(decision);
    return destination.kind == DESTINATION_STOP && destination.distance < WALLED_OFF_RADII * decision->self->radius;
}

void wend__join_crowd(Decision* decision) {
    AvoidState* avoid = &decision->agent->avoid;
    if (!decision->preference.idle && wend__march(decision)) {
        avoid->queues = false;
        return;
    }
    const Crowd crowd = decision_find_crowd(decision);
    if (decision_claim(decision) != NULL) {
        avoid->queues = false;
    } else if (decision->preference.idle) {
        avoid->queues =
            avoid->posted && (crowd.met != NULL || (crowd.hemmed && avoid->strain_seconds > WEDGED_SECONDS));
    } else {
        avoid->queues = ((crowd.adjoins || crowd.at_door || crowd.is_fixed) && decision_settles(decision, &crowd)) ||
                        decision_is_walled_off(decision);
    }
    if (avoid->queues) {
        decision->preference.velocity = (Vec2){0};
    } else if (!decision->preference.idle && decision->pass->world->avoidance.settled.count > 0 &&
               decision_claim(decision) == NULL) {
        decision_swerve(decision);
    }
}
