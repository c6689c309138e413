// Listing the entities that take part in a pass of avoidance, and what each of them means to do.
#include "avoid/ahead.h"
#include "avoid/avoid.h"
#include "avoid/neighbours.h"
#include "avoid/rank.h"
#include "world/track_index.h"
#include "world/tracks.h"

// An NPC claims a link from this many radii before its start, and two strides.
#define CLAIM_RADII 8.0

// Metres beyond the range of the points of interest within which an NPC that is held up, or off its post, goes on
// avoiding. At the very rim it would otherwise dodge out of range and walk back in for ever.
#define INTEREST_MARGIN 2.0F

// The shortest wait at a stop for which a crowd gathers round it.
#define STAY_TICKS ((wend_ticks)10 * WEND_TICKS_PER_SECOND)

typedef struct Gathering {
    wend_world* world;
    Avoidance* avoidance;
    double seconds;
    wend_ticks ticks; // the same, rounded up
    uint32_t since;   // the present time, as a rank has it
    bool has_links;
} Gathering;

static bool world_has_links(const wend_world* world) {
    bool any = world->overlay->link_pool.used > 0;
    for (uint32_t i = 0; i < world->navgrids.count; i++) {
        any |= navgrid_has_ledges(world_navgrid(world, i));
    }
    return any;
}

static bool point_is_within(wend_vec3 point, wend_vec3 center, float distance) {
    const Vec away = vec_sub(vec_from(point), vec_from(center));
    return vec_dot(away, away) <= (double)distance * distance;
}

static bool point_is_of_interest(const Avoidance* avoidance, wend_vec3 point, float margin) {
    bool is_near = avoidance->distance == 0;
    for (uint32_t i = 0; i < avoidance->interests.count && !is_near; i++) {
        is_near = point_is_within(point, avoidance->interests.items[i], avoidance->distance + margin);
    }
    return is_near;
}

// Adds an entity that walks at a steady velocity. The caller then says how it differs. Null if memory ran out.
static inline Neighbour* gather_add(const Gathering* gathering, const Progress* progress, wend_vec3 feet,
                                    wend_vec3 velocity) {
    Avoidance* avoidance = gathering->avoidance;
    if (!ARRAY_RESERVE_MORE(&gathering->world->allocator, avoidance->gathered, 1) ||
        !ARRAY_RESERVE_MORE(&gathering->world->allocator, avoidance->intents, 1)) {
        return NULL;
    }
    const BodyMetrics* metrics = progress_metrics(gathering->world, progress);
    const uint8_t priority = entity_priority(gathering->world, progress->slot);
    Neighbour* neighbour = &avoidance->gathered.items[avoidance->gathered.count++];
    *neighbour = (Neighbour){.x = feet.x,
                             .y = feet.y,
                             .z = feet.z,
                             .radius = (float)metrics->radius,
                             .height = (float)metrics->headroom,
                             .velocity_x = velocity.x,
                             .velocity_z = velocity.z,
                             .slot = progress->slot,
                             .intent = avoidance->intents.count,
                             .priority = priority,
                             .notable = priority != 0};
    avoidance->intents.items[avoidance->intents.count++] =
        (Intent){.rank = rank_of(priority, RANK_WALKS, gathering->since, progress->slot),
                 .push_x = velocity.x,
                 .push_z = velocity.z,
                 .place_x = feet.x,
                 .place_z = feet.z};
    return neighbour;
}

static Intent* gathered_intent(const Gathering* gathering, const Neighbour* neighbour) {
    return &gathering->avoidance->intents.items[neighbour->intent];
}

static void intent_set_place(Intent* intent, Vec2 place) {
    intent->place_x = (float)place.x;
    intent->place_z = (float)place.z;
}

// For an NPC with no speed.
static void gather_fix(const Gathering* gathering, Neighbour* neighbour) {
    neighbour->presence = PRESENCE_FIXED;
    neighbour->stands = true;
    intent_set_place(gathered_intent(gathering, neighbour), neighbour_xz(neighbour));
}

// Ledges have no slots, so each is numbered after the links, by the first claim that shares its landing.
static uint32_t ledge_claim_number(const Gathering* gathering, wend_vec3 landing) {
    const Avoidance* avoidance = gathering->avoidance;
    uint32_t first = 0;
    while (first < avoidance->claims.count && !vec3_equal(avoidance->claims.items[first].landing, landing)) {
        first++;
    }
    return gathering->world->overlay->link_pool.slots.count + first;
}

static bool gather_claim(const Gathering* gathering, const Neighbour* neighbour, wend_link link, Claim claim) {
    claim.link = link.id == LEDGE_LINK_ID ? ledge_claim_number(gathering, claim.landing)
                                          : pool_find(&gathering->world->overlay->link_pool, link.id);
    claim.slot = neighbour->slot;
    claim.priority = neighbour->priority;
    if (claim.link == NO_INDEX) {
        return true;
    }
    gathered_intent(gathering, neighbour)->claim = gathering->avoidance->claims.count + 1;
    return ARRAY_PUSH(&gathering->world->allocator, gathering->avoidance->claims, claim);
}

static bool world_link_is_ride(const wend_world* world, wend_link link) {
    const uint32_t slot = pool_find(&world->overlay->link_pool, link.id);
    return slot != NO_INDEX && world->overlay->links.items[slot].kind == WEND_LINK_RIDE;
}

// Whether an NPC on its legs is near a platform that it can board by going there now. It then avoids no more than a
// rider does.
static bool gather_boards(const Gathering* gathering, const Progress* progress, wend_vec3 feet) {
    const wend_world* world = gathering->world;
    if (world->overlay->platform_pool.used == 0 || progress->track == NO_INDEX || progress->speed < LEAST_SPEED) {
        return false;
    }
    const Destination destination = wend__legs_destination(world, progress, vec2_xz(vec_from(feet)));
    if (destination.kind != DESTINATION_LINK || !world_link_is_ride(world, destination.link) ||
        destination.distance > 2 * CLAIM_RADII * progress_metrics(world, progress)->radius) {
        return false;
    }
    const LinkArc arc = {.from = vec_round((Vec){destination.at.x, feet.y, destination.at.z}),
                         .to = destination.landing,
                         .kind = WEND_LINK_RIDE};
    const wend_ticks there = world->time + wend_ticks_from_seconds(destination.distance / progress->speed);
    return link_next_departure(world, arc, destination.link, 0, there).boards <= there + WEND_TICKS_PER_SECOND;
}

// An NPC on a link counts as standing where it will land, so that the others keep that place clear. A platform has
// room for many, so its riders do not count.
static bool gather_on_link(const Gathering* gathering, const Progress* progress, wend_link link, wend_vec3 landing) {
    if (world_link_is_ride(gathering->world, link)) {
        return true;
    }
    Neighbour* neighbour = gather_add(gathering, progress, landing, (wend_vec3){0});
    if (neighbour == NULL) {
        return false;
    }
    neighbour->presence = PRESENCE_BUSY;
    neighbour->notable = true;
    Intent* intent = gathered_intent(gathering, neighbour);
    intent->rank = rank_of(neighbour->priority, RANK_PLAYER, 0, progress->slot);
    intent->insists = true;
    return gather_claim(gathering, neighbour, link, (Claim){.landing = landing, .on_link = true});
}

// Claims the link that an NPC is about to come to. `waited` is 0 for an NPC that has not had to wait.
static bool gather_approach(const Gathering* gathering, const Neighbour* neighbour, const Destination* destination,
                            double speed, float waited) {
    const double spare = CLAIM_RADII * neighbour->radius + 2 * speed * gathering->seconds - destination->distance;
    return destination->kind != DESTINATION_LINK || spare < 0 ||
           gather_claim(gathering, neighbour, destination->link,
                        (Claim){.landing = destination->landing,
                                .seconds = waited > 0 ? waited : (float)(spare / speed),
                                .distance = (float)destination->distance,
                                .awaits_deck = world_link_is_ride(gathering->world, destination->link) &&
                                               entity_pursuit(gathering->world, neighbour->slot) == NULL});
}

// A leg that stands for no time begins an errand, or ends on the hour.
static bool leg_is_stay(const Leg* leg) {
    return leg_stands(leg) &&
           (leg->kind == LEG_END || leg->waited == 0 || leg_duration(leg) == 0 || leg_duration(leg) >= STAY_TICKS);
}

// For an NPC that is on its legs, and at a stop whose wait ends at `wait_end` if it stands.
static bool gather_legs(const Gathering* gathering, Neighbour* neighbour, const Progress* progress, wend_ticks wait_end,
                        const AvoidState* avoid) {
    const wend_world* world = gathering->world;
    const Leg* leg = progress_leg(world, progress);
    Intent* intent = gathered_intent(gathering, neighbour);
    intent_set_place(intent, vec2_xz(vec_from(leg->end)));
    neighbour->stands = leg_stands(leg);
    if (speed_pace(progress->speed) == 0) {
        gather_fix(gathering, neighbour);
        return true;
    }
    if (leg_is_invalid(leg) || progress_is_off_grid(world, progress)) {
        neighbour->presence = PRESENCE_BUSY;
        return true;
    }
    const bool waits = leg->kind == LEG_END || (neighbour->stands && wait_end > world->time + gathering->ticks);
    intent->to_stay = leg_stands(leg) ? leg_is_stay(leg)
                                      : (leg->arrives || track_leads_on(world_track(world, progress->track))) &&
                                            leg_is_stay(wend__leg_after(world, progress));
    gathering->avoidance->staying_count += intent->to_stay;
    // An NPC on its legs moves by their velocity, even if it has just been standing.
    const Leg* moving = neighbour->stands && !waits ? wend__leg_after(world, progress) : leg;
    if (avoid == NULL && leg_is_eased(moving) && !leg_is_invalid(moving)) {
        neighbour->stands = false;
    } else if (avoid == NULL && leg_moves(moving) && !leg_is_invalid(moving)) {
        const wend_vec3 velocity = leg_velocity(moving, progress->speed);
        neighbour->velocity_x = intent->push_x = velocity.x;
        neighbour->velocity_z = intent->push_z = velocity.z;
        neighbour->stands = false;
    }
    if (waits ||
        !(gathering->has_links || (avoid != NULL && (avoid->crowded || avoid->insists || avoid->jam_seconds > 0)))) {
        return true;
    }
    const Destination destination = wend__legs_destination(world, progress, neighbour_xz(neighbour));
    if (!neighbour->stands) {
        intent_set_place(intent, destination.at);
        intent->to_go = (float)destination.distance;
    }
    return gather_approach(gathering, neighbour, &destination, progress->speed,
                           avoid != NULL ? avoid->turn_seconds : 0);
}

static void gather_rank(const Gathering* gathering, const Neighbour* neighbour) {
    gathered_intent(gathering, neighbour)->rank =
        rank_of(neighbour->priority, neighbour->stands ? RANK_STANDS : RANK_WALKS, gathering->since, neighbour->slot);
}

// NPCs in an absent sector keep to their legs.
static bool ground_is_absent(const wend_world* world, wend_vec3 feet) {
    return world->level != NULL && level_absent_sector(world->level, (wend_bounds){feet, feet}) != NO_INDEX;
}

static bool gather_fast(const Gathering* gathering, uint32_t slot, wend_vec3 feet) {
    const wend_world* world = gathering->world;
    if (ground_is_absent(world, feet)) {
        return true;
    }
    const uint32_t row = entity_row(world, slot);
    const Progress* progress = &world->fast.progress[row];
    const wend_vec3 velocity = row_velocity(world, row);
    // The columns say all that matters of an NPC that walks in a world without links, and spare a look at its leg.
    const Leg* leg =
        gathering->has_links || (velocity.x == 0 && velocity.z == 0) ? progress_leg(world, progress) : NULL;
    if (leg != NULL && leg_is_link(leg) && !leg_is_invalid(leg)) {
        return gather_on_link(gathering, progress, leg_link(leg), leg->end);
    }
    if (gather_boards(gathering, progress, feet)) {
        return true;
    }
    Neighbour* neighbour = gather_add(gathering, progress, feet, velocity);
    if (neighbour == NULL) {
        return false;
    }
    neighbour->is_fast = true;
    if (leg == NULL) {
        intent_set_place(gathered_intent(gathering, neighbour), vec2_xz(vec_from(world->fast.columns.ends[row])));
        return true;
    }
    const wend_ticks wait_end =
        leg->kind == LEG_STAND ? wend__clock_get_state(world, progress, world->time).wait_end : 0;
    if (!gather_legs(gathering, neighbour, progress, wait_end, NULL)) {
        return false;
    }
    if (neighbour->stands) {
        gather_rank(gathering, neighbour);
    }
    return true;
}

static wend_vec3 fast_position(const wend_world* world, uint32_t slot) {
    return row_position_at(world, entity_row(world, slot), world->epoch_seconds);
}

static bool gather_track_set_near(const Gathering* gathering, uint32_t root, wend_vec3 interest) {
    wend_world* world = gathering->world;
    for (uint32_t i = world_track(world, root)->first_member; i != 0; i = world->entity_links.items[i - 1].next) {
        EntityLinks* links = &world->entity_links.items[i - 1];
        if (links->avoider == 0 || links->gathered || entity_group(world, i - 1) != GROUP_FAST) {
            continue;
        }
        const wend_vec3 feet = fast_position(world, i - 1);
        const uint32_t before = world->avoidance.gathered.count;
        if (point_is_within(feet, interest, world->avoidance.distance) && !gather_fast(gathering, i - 1, feet)) {
            return false;
        }
        links->gathered = world->avoidance.gathered.count > before;
    }
    return true;
}

// Gathers the fast path's avoiders near the points of interest. It visits only the track sets that come near a point.
static bool gather_near_interests(const Gathering* gathering) {
    wend_world* world = gathering->world;
    Avoidance* avoidance = &world->avoidance;
    bool ok = true;
    for (uint32_t i = 0; i < avoidance->interests.count && ok; i++) {
        const wend_vec3 interest = avoidance->interests.items[i];
        const Indices* found = &world->found;
        ok = wend__track_index_find_sets(world, vec_from(interest), avoidance->distance);
        for (uint32_t k = 0; k < found->count && ok; k++) {
            ok = gather_track_set_near(gathering, found->items[k], interest);
        }
    }
    for (uint32_t i = 0; i < avoidance->gathered.count; i++) {
        world->entity_links.items[avoidance->gathered.items[i].slot].gathered = false;
    }
    return ok;
}

static bool gather_pursuer(const Gathering* gathering, Neighbour* neighbour, const Agent* agent) {
    const Pursuit* pursuit = entity_pursuit(gathering->world, neighbour->slot);
    pursuits_prefetch(gathering->world, pursuit);
    const Destination destination = wend__pursuer_destination(gathering->world, agent);
    Intent* intent = gathered_intent(gathering, neighbour);
    // Chasers of one target go together, even if their trails end short of it, at different corners.
    const bool goes_on = pursuit->kind == PURSUIT_CHASE && destination.kind == DESTINATION_FAR;
    intent_set_place(intent, goes_on ? vec2_xz(vec_from(pursuit->point)) : destination.at);
    intent->quarry = pursuit->kind == PURSUIT_CHASE && pursuit->target.id != 0 ? (uint32_t)pursuit->target.id + 1 : 0;
    neighbour->stands = pursuit->trail_count == 0;
    neighbour->coasts = agent_coasts_through(agent, gathering->seconds);
    // An NPC that is wedged needs every step, and every gap, to work itself free.
    neighbour->is_far = neighbour->coasts || (agent->stride != STRIDE_NONE && gathering->world->hordes.all.count > 0 &&
                                              agent->avoid.strain_seconds < 2 * WEDGED_SECONDS);
    const double speed = wend__pursuer_speed(pursuit, agent);
    if (speed < LEAST_SPEED) {
        gather_fix(gathering, neighbour);
        return true;
    }
    return gather_approach(gathering, neighbour, &destination, speed, agent->avoid.turn_seconds);
}

// Adds what the last step has left in the AvoidState of an agent that steers.
static void gather_memory(const Gathering* gathering, Neighbour* neighbour, const AvoidState* avoid) {
    Intent* intent = gathered_intent(gathering, neighbour);
    neighbour->stands |= avoid->queues || (avoid->awaits_turn && avoid->push_x == 0 && avoid->push_z == 0);
    intent->rank = avoid_state_rank(avoid, neighbour->priority, neighbour->stands, neighbour->slot);
    intent->rank = avoid->inherited > intent->rank ? avoid->inherited : intent->rank;
    // An NPC whose wait at the start of a link is over may have to get back to that very point.
    const bool pushes = !neighbour->stands || avoid->inherited != 0 || (intent->claim != 0 && !avoid->awaits_turn);
    intent->push_x = pushes ? avoid->push_x : 0;
    intent->push_z = pushes ? avoid->push_z : 0;
    intent->passing = avoid->passing;
    intent->insists = avoid->insists;
    intent->wedged = avoid->strain_seconds > 2 * WEDGED_SECONDS;
    intent->strives = avoid->watchdog.seconds > 0;
    intent->gives_way = avoid->yield_seconds > 0;
    intent->settled = avoid->queues;
    intent->rooted = avoid->rooted;
    gathering->avoidance->has_settled |= avoid->queues;
    neighbour->notable = avoid->insists || !passing_is_empty(avoid->passing) || rank_priority(intent->rank) != 0;
}

// For an agent that follows neither its legs nor a trail.
static void gather_bystander(const Gathering* gathering, Neighbour* neighbour, const Agent* agent) {
    const wend_world* world = gathering->world;
    Intent* intent = gathered_intent(gathering, neighbour);
    neighbour->stands = fabsf(neighbour->velocity_x) + fabsf(neighbour->velocity_z) < LEAST_SPEED;
    if (!entity_has_flag(world, neighbour->slot, WEND_WAYPOINTS)) {
        neighbour->presence = PRESENCE_FIXED;
        intent->rank = neighbour->stands ? 0 : rank_of(neighbour->priority, RANK_PLAYER, 0, neighbour->slot);
    } else if (agent_stands_by(agent)) {
        // One that is rooted cannot step aside, but it is no plug: others pass through it as a last resort.
        neighbour->presence = speed_pace(agent->progress.speed) != 0 ? PRESENCE_YIELDS : PRESENCE_FIXED;
        neighbour->stands = true;
        intent_set_place(intent, vec2_xz(agent->avoid.posted ? vec_from(agent->avoid.post) : agent->mover.feet));
        intent->at_door = agent->mode == MODE_NO_PATH && agent->blockage.door.id != 0;
        gather_memory(gathering, neighbour, &agent->avoid);
    } else {
        neighbour->presence =
            agent->mode == MODE_TRAPPED || agent->mode == MODE_SEATED ? PRESENCE_FIXED : PRESENCE_BUSY;
        intent->rank = 0;
    }
}

static bool gather_agent(const Gathering* gathering, const Agent* agent) {
    const wend_world* world = gathering->world;
    const Progress* progress = &agent->progress;
    const wend_flags flags = world->entities.items[progress->slot].flags;
    const wend_vec3 feet = vec_round(agent->mover.feet);
    const float margin = agent->avoid.posted || agent->avoid.jam_seconds > 0 ? INTEREST_MARGIN : 0;
    if (((flags & WEND_AVOID) == 0 && (flags & (WEND_WAYPOINTS | WEND_NOCLIP)) != 0) ||
        !point_is_of_interest(gathering->avoidance, feet, margin) || ground_is_absent(world, feet)) {
        return true;
    }
    const Transit* transit = &agent->interrupts.transit;
    const Leg* link = agent_link_leg(world, agent);
    if (link != NULL || transit->link.id != 0) {
        return gather_on_link(gathering, progress, link != NULL ? leg_link(link) : transit->link,
                              link != NULL ? link->end : transit->arc.to);
    }
    const bool on_its_way = agent_is_on_its_way(world, agent);
    if (on_its_way && agent->mode != MODE_PURSUING && gather_boards(gathering, progress, feet)) {
        return true;
    }
    // An NPC that has just come off a link has a velocity that it cannot keep up.
    const double speed = vec2_length(vec2_xz(vec_from(agent->velocity)));
    const double share = on_its_way && speed > progress->speed ? progress->speed / speed : 1;
    Neighbour* neighbour =
        gather_add(gathering, progress, feet, vec_round(vec_scale(vec_from(agent->velocity), share)));
    if (neighbour == NULL) {
        return false;
    }
    bool ok = true;
    if (agent->mode == MODE_PURSUING) {
        ok = gather_pursuer(gathering, neighbour, agent);
    } else if (on_its_way) {
        ok = gather_legs(gathering, neighbour, progress, progress->wait_end,
                         agent->mode == MODE_AVOIDING ? &agent->avoid : NULL);
    } else {
        gather_bystander(gathering, neighbour, agent);
        return true;
    }
    if (agent->mode == MODE_ON_LEGS) {
        gather_rank(gathering, neighbour);
    } else {
        gather_memory(gathering, neighbour, &agent->avoid);
    }
    return ok;
}

bool wend__neighbours_gather(wend_world* world, double seconds) {
    Avoidance* avoidance = &world->avoidance;
    const Gathering gathering = {world,
                                 avoidance,
                                 seconds,
                                 wend_ticks_from_seconds(seconds) + 1,
                                 rank_since(world->time),
                                 world_has_links(world)};
    avoidance->gathered.count = avoidance->intents.count = avoidance->claims.count = avoidance->staying_count = 0;
    avoidance->has_settled = false;
    bool ok = avoidance->distance == 0 || gather_near_interests(&gathering);
    for (uint32_t i = 0; avoidance->distance == 0 && i < avoidance->avoiders.count && ok; i++) {
        const uint32_t slot = avoidance->avoiders.items[i];
        ok = entity_group(world, slot) != GROUP_FAST || gather_fast(&gathering, slot, fast_position(world, slot));
    }
    for (uint32_t i = world->fast.count; i < world->entity_pool.used && ok; i++) {
        ok = gather_agent(&gathering, stored_agent(world, i));
    }
    return ok;
}
