// Never stuck in silence. Once nothing changes any more, each entity must show in bounded time that it gets on, or that
// it stands still for a good reason and has said so.
#include "soak/judges/judges.h"

#define SETTLING_STEP 0.1
// Seconds that an entity must stand, in one activity, to count as at rest.
#define REST_SECONDS 2.0
// Seconds that any entity may take, beyond three times its walk.
#define PATIENCE 45.0
// Metres of the walk where its goal is not known.
#define LONGEST_WALK 150.0
// Metres between two bodies within which one may hold the other up, or make it give way.
#define ELBOW_ROOM 2.0

// Seconds of its walk that others keep clear ahead of an NPC of higher priority.
#define KEPT_LANE_SECONDS 1.5
// The gap between followers in single file.
#define SINGLE_FILE_RADII 2.4
// Metres from the start of a link within which an NPC may be in its queue, and seconds that one turn on it may take.
#define QUEUE_LENGTH 5.0
#define TURN_SECONDS 10.0
// Seconds after which an NPC that gets nowhere passes through another.
#define LAST_RESORT_SECONDS 30.0

enum {
    MOST_SERVED = 400 // sectors: several times a neighbourhood
};

static void note_op(Game* game, Actor* actor, const Op* op, uint32_t effects) {
    (void)game;
    (void)op;
    actor->may_repeat = true;
    actor->still_seconds = 0;
    // An order that leaves a pursuit going on changes only the route that the NPC will return to.
    actor->told_blocked &= !(effects & REDIRECTS && effects & FOR_ONE) || is_pursuing(&actor->now);
}

static void judge_step(Game* game, Actor* actor, double seconds) {
    const wend_entity_state* now = &actor->now;
    actor->still_seconds += seconds;
    if (now->activity != actor->before.activity || distance(now->position, actor->anchor) > 0.01) {
        actor->anchor = now->position;
        actor->still_seconds = 0;
    }
    if (actor->heard & (WEND_EVENT_ARRIVED | WEND_EVENT_PASSED_ON)) {
        actor->arrivals++;
        actor->told_blocked = false;
    }
    if (actor->heard & WEND_EVENT_LOST && actor->before.activity == WEND_ACTIVITY_FOLLOWING &&
        game->cast.intents[actor->slot].errand == ERRAND_GO_TO) {
        game->cast.intents[actor->slot].errand = ERRAND_NONE; // it may have taken over its leader's
    }
    const Actor* target = actor_of(game, now->target);
    actor->may_repeat |= actor->heard & ~(WEND_EVENT_BLOCKED | WEND_EVENT_REROUTED) ||
                         distance(now->position, actor->blocked_at) > 0.5 ||
                         (target != NULL && target->still_seconds < REST_SECONDS);
    if (actor->heard & WEND_EVENT_BLOCKED) {
        if (actor->told_blocked && !actor->may_repeat) {
            convict(game, actor, "blocked-twice", "reported it again, though nothing had changed");
        }
        const wend_world_info info = wend_world_get_info(game->cast.world);
        actor->told_blocked = true;
        actor->may_repeat = info.stale_count + info.mending_count > 0;
        actor->blocked_at = now->position;
    }
}

const Judge progress_judge = {note_op, judge_step};

// Why an entity has not settled yet. No kind means that it has.
typedef struct Doubt {
    const char* kind;
    const char* words;
} Doubt;

static const Doubt no_doubt = {0};

static bool has_neighbour(const Game* game, const Actor* actor,
                          bool (*counts)(const Actor* other, const Actor* actor)) {
    for (const Actor* other = game->actors; other < game->actors + ENTITIES && actor->now.flags & WEND_AVOID; other++) {
        const double lane = other->now.priority > actor->now.priority && other->still_seconds == 0
                                ? KEPT_LANE_SECONDS * other->now.speed
                                : 0;
        const double room = actor->now.body.radius + other->now.body.radius + fmax(ELBOW_ROOM, lane);
        if (other != actor && other->entity.id != 0 && counts(other, actor) &&
            distance(other->now.position, actor->now.position) < room) {
            return true;
        }
    }
    return false;
}

static bool is_passing(const Actor* other, const Actor* actor) {
    (void)actor;
    const wend_activity activity = other->now.activity;
    return other->still_seconds < REST_SECONDS &&
           (activity == WEND_ACTIVITY_WALKING || activity == WEND_ACTIVITY_JOINING ||
            activity == WEND_ACTIVITY_PUSHED || is_pursuing(&other->now));
}

static bool is_doing_laps(const Actor* other, const Actor* actor) {
    (void)actor;
    return other->now.flags & WEND_AVOID && other->now.activity == WEND_ACTIVITY_WALKING && other->still_seconds == 0 &&
           other->arrivals > 4;
}

// Such an NPC may nudge a player on every lap.
static bool has_solid_passer(const Game* game) {
    bool found = false;
    for (const Actor* other = game->actors; other < game->actors + ENTITIES; other++) {
        found |= other->entity.id != 0 && other->now.flags & WEND_SOLID && is_passing(other, NULL);
    }
    return found;
}

static bool takes_room(const Actor* other, const Actor* actor) {
    (void)actor;
    return is_player(&other->now) || other->now.flags & WEND_AVOID;
}

static bool waits_by_choice(const Game* game, const Actor* actor, Goal goal) {
    wend_door_info door;
    return wend_door_get_info(game->cast.world, actor->now.door, &door, NULL) == WEND_OK && !door.open &&
           (door.wait || goal.filter.id == game->cast.filters[FILTER_PATIENT].id);
}

// For an NPC that stands short of its goal.
static Doubt doubt_blockage(Game* game, const Actor* actor, Goal goal) {
    if (!actor->told_blocked) {
        return (Doubt){"silent", "stands short of its goal, and has not reported it"};
    }
    if (waits_by_choice(game, actor, goal) || has_neighbour(game, actor, never_gives_way) ||
        isinf(way_length(game, actor, goal))) {
        return no_doubt;
    }
    return (Doubt){"blocked-with-a-way", "has a way to its goal"};
}

// How far from its target a pursuer may belong. Where it is narrow, followers drop back into single file.
static double range_of(const Game* game, const Actor* actor) {
    double range = game->cast.intents[actor->slot].range;
    double file = 0;
    for (const Actor* other = game->actors; other < game->actors + ENTITIES; other++) {
        const bool is_fellow = other->entity.id != 0 && other->now.target.id == actor->now.target.id;
        file += is_fellow ? SINGLE_FILE_RADII * other->now.body.radius : 0;
    }
    return actor->now.activity == WEND_ACTIVITY_FOLLOWING ? fmax(range, file) : range;
}

static Doubt doubt_pursuit(Game* game, const Actor* actor) {
    const Intent* intent = &game->cast.intents[actor->slot];
    const Actor* target = actor_of(game, actor->now.target);
    if (target != NULL && (target->still_seconds == 0 || has_fallen(game, target))) {
        return no_doubt;
    }
    // Its place may be on another NPC's route, and it must then step aside on every lap.
    if (actor->still_seconds < REST_SECONDS && !has_neighbour(game, actor, is_doing_laps)) {
        return (Doubt){"restless-pursuit", "does not come to rest, though its target stands still"};
    }
    const Goal goal = goal_of(game, actor);
    // A follower's place is on the ground, also under a leader that was paused in the air.
    const bool is_under = actor->now.activity == WEND_ACTIVITY_FOLLOWING && target != NULL &&
                          target->now.activity == WEND_ACTIVITY_PAUSED && !target->now.grounded;
    const double gap = (is_under ? distance_in_plan : distance)(actor->now.position, goal.at);
    if (actor->now.activity == WEND_ACTIVITY_FLEEING) {
        return gap > intent->range - 0.1 ? no_doubt : doubt_blockage(game, actor, (Goal){.is_unknown = true});
    }
    // A pursuer sets out again only when its target is well out of range, and others may stand in its place.
    const double slack = 1 + (has_neighbour(game, actor, takes_room) ? ELBOW_ROOM : 0);
    // A follower's place may be out of reach though its leader is not. The leader is within the range of that place,
    // and so the nearest ground that the follower can get to is too.
    const bool is_near_its_place =
        actor->now.activity == WEND_ACTIVITY_FOLLOWING && actor->told_blocked && gap < 2 * intent->range + slack;
    return gap < range_of(game, actor) + slack || is_near_its_place ? no_doubt : doubt_blockage(game, actor, goal);
}

static Doubt doubt_of(Game* game, const Actor* actor, uint32_t arrivals_before) {
    const wend_entity_state* now = &actor->now;
    if (has_fallen(game, actor) || actor->trapped || is_ghost(now) || (is_npc(now) && now->speed == 0)) {
        return no_doubt;
    }
    if (is_by_platform(game, actor) && (!is_npc(now) || now->activity == WEND_ACTIVITY_PUSHED)) {
        return no_doubt; // it may be carried to and fro
    }
    const bool walks = now->activity == WEND_ACTIVITY_WALKING || now->activity == WEND_ACTIVITY_WAITING;
    if (walks && moving_flags(now) == (WEND_WAYPOINTS | WEND_NOCLIP) && !actor->is_fast) {
        return (Doubt){"off-the-fast-path", "does not return to the fast path"};
    }
    switch (now->activity) {
    case WEND_ACTIVITY_CHASING:
    case WEND_ACTIVITY_FLEEING:
    case WEND_ACTIVITY_FOLLOWING:
        return doubt_pursuit(game, actor);
    case WEND_ACTIVITY_SEARCHING:
        // Where a change has left all stops in one place, an NPC may end every step between two of them.
        return actor->arrivals >= arrivals_before + 2 ? no_doubt : (Doubt){"searches-for-ever", "is still searching"};
    case WEND_ACTIVITY_STALLED:
        return (Doubt){"stalled-for-ever", "is given every sector that it wants"};
    case WEND_ACTIVITY_PUSHED:
        return (Doubt){"pushed-for-ever", "does not come to rest"};
    case WEND_ACTIVITY_WALKING:
    case WEND_ACTIVITY_JOINING:
    case WEND_ACTIVITY_CROSSING:
        // Its first arrival may have been moments away, so it takes two to show that it can go from stop to stop.
        return actor->arrivals >= arrivals_before + 2 ? no_doubt : (Doubt){"never-arrives", "does not get to its stop"};
    default:
        break;
    }
    // A wait at a stop of a route is shorter than this, so that wait does not count as rest.
    if (actor->still_seconds < REST_SECONDS + 0.5) {
        const bool gives_way =
            (now->activity != WEND_ACTIVITY_WAITING || now->avoiding) && has_neighbour(game, actor, is_passing);
        return gives_way || (is_player(now) && has_solid_passer(game)) || actor->arrivals >= arrivals_before + 2
                   ? no_doubt
                   : (Doubt){"jitters", "does not stand still"};
    }
    return now->activity == WEND_ACTIVITY_BLOCKED ? doubt_blockage(game, actor, goal_of(game, actor)) : no_doubt;
}

// For the longer of its walks from where it was at the start, and from where it is now.
static double time_for_walk(Game* game, const Actor* actor, wend_vec3 start) {
    Actor earlier = *actor;
    earlier.now.position = start;
    const Goal goal = goal_of(game, actor);
    const double whole = way_length(game, &earlier, goal);
    const double metres = fmax(way_length(game, actor, goal), isinf(whole) ? 0 : whole);
    // An NPC on its legs keeps to a way round a door or an obstacle, even if a shorter one has opened since.
    const bool is_unknown = isinf(metres) || metres == 0 || (!actor->now.avoiding && metres < LONGEST_WALK);
    return 3 * (is_unknown ? LONGEST_WALK : metres) / fmax(actor->now.speed, 1);
}

// What is known of one entity while the world settles.
typedef struct Watch {
    bool settled;
    uint32_t arrivals_before, arrivals;
    double deadline;
    wend_vec3 start;       // where it was when the deadline was set
    uint32_t turns_waited; // one bit for each entity whose crossing of a link it has been given time for
    uint32_t squeezed;     // the same for each entity that it has passed through
    bool has_joined;       // it has come back to its route, whose way to the stop need not be the shortest
    bool has_walk;         // the deadline includes the time for its walk, which takes a search to find
} Watch;

// NPCs that avoid take a link one at a time, so an NPC near its start may have to wait for each of the others once.
static void watch_turns(const Game* game, const Actor* actor, Watch* watch) {
    for (const Actor* other = game->actors; other < game->actors + ENTITIES; other++) {
        const uint32_t bit = 1U << other->slot;
        if (other != actor && other->entity.id != 0 && other->now.flags & actor->now.flags & WEND_AVOID &&
            other->heard & WEND_EVENT_LINK_ENTERED && !(watch->turns_waited & bit) && actor->now.avoiding &&
            distance(other->now.position, actor->now.position) < QUEUE_LENGTH) {
            watch->turns_waited |= bit;
            watch->deadline += TURN_SECONDS;
        }
    }
}

// An NPC passes through another only as a last resort, so it is given the time for that once for each of the others.
static void watch_squeezes(const Actor* actor, Watch* watch) {
    watch->deadline += LAST_RESORT_SECONDS * __builtin_popcount(actor->squeezes & ~watch->squeezed);
    watch->squeezed |= actor->squeezes;
}

static bool is_on_outing(const wend_entity_state* state) {
    return state->activity == WEND_ACTIVITY_INVESTIGATING || state->activity == WEND_ACTIVITY_QUEUEING;
}

static void watch_actor(Game* game, const Actor* actor, Watch* watch) {
    const double now = game_seconds(game);
    if (actor->arrivals != watch->arrivals || actor->heard & (WEND_EVENT_SCHEDULE | WEND_EVENT_DEPARTED) ||
        is_pursuing(&actor->now) != is_pursuing(&actor->before) ||
        is_on_outing(&actor->now) != is_on_outing(&actor->before)) {
        *watch = (Watch){.arrivals_before = watch->arrivals_before,
                         .arrivals = actor->arrivals,
                         .deadline = now + PATIENCE,
                         .start = actor->now.position};
    }
    if (!watch->has_joined && actor->before.activity == WEND_ACTIVITY_JOINING &&
        actor->now.activity == WEND_ACTIVITY_WALKING) {
        watch->has_joined = true;
        watch->has_walk = false;
        watch->start = actor->now.position;
        watch->deadline = now + PATIENCE;
    }
    watch_turns(game, actor, watch);
    watch_squeezes(actor, watch);
    const Doubt doubt = doubt_of(game, actor, watch->arrivals_before);
    watch->settled = doubt.kind == NULL;
    if (watch->settled || now < watch->deadline) {
        return;
    }
    if (watch->has_walk) {
        convict(game, actor, doubt.kind, "%s", doubt.words);
    }
    watch->deadline +=
        time_for_walk(game, actor, watch->start) + REST_SECONDS + 0.5; // rest shows only some time after the walk
    watch->has_walk = true;
}

// A small work budget would take minutes for what the default does in a step, so there the work is done at once.
static void settling_step(Game* game) {
    if (wend_world_list_wanted_sectors(game->cast.world, NULL, 0) > 0) {
        game_play(game, &(Op){.kind = op_kind_named("serve")});
    }
    const wend_world_info info = wend_world_get_info(game->cast.world);
    if (game->work_budget < wend_world_def_default().work_budget &&
        info.stale_count + info.mending_count + info.searching_count > 0) {
        twin_end(game);
        assert_ok(wend_world_catch_up(game->cast.world, &last_error));
    }
    game_step(game, SETTLING_STEP);
}

// Once no work is left no route is pending, and a route without a path is barred.
static void judge_routes(Game* game) {
    for (uint32_t i = 0; i < ROUTES; i++) {
        wend_route_info info;
        if (wend_route_get_info(game->cast.world, game->cast.routes[i], &info, NULL) == WEND_OK &&
            (info.pending || (info.no_path && !info.barred))) {
            convict(game, NULL, "unplanned", "has left route %u half planned", i);
        }
    }
}

// To tell that a place is unreachable, a search may need every sector of a vast level, and it asks for one at a time.
// Each sector is a change, so until then no time limit holds.
static bool is_surveying_level(const Game* game) {
    return wend_world_list_sectors(game->cast.world, NULL, 0) > MOST_SERVED &&
           wend_world_list_wanted_sectors(game->cast.world, NULL, 0) > 0;
}

static void finish_work(Game* game) {
    for (uint32_t steps = 0; !game_is_over(game) && !is_surveying_level(game); steps++) {
        settling_step(game);
        const wend_world_info info = wend_world_get_info(game->cast.world);
        if (info.stale_count + info.mending_count + wend_world_list_wanted_sectors(game->cast.world, NULL, 0) == 0) {
            judge_routes(game);
            return;
        }
        if (steps == 5000) {
            convict(game, NULL, "work-left", "has %u stale tiles and %u routes to mend", info.stale_count,
                    info.mending_count);
        }
    }
}

void await_settling(Game* game) {
    for (uint32_t who = 1; who < ENTITIES; who++) {
        if (game->actors[who].entity.id != 0 && is_player(&game->actors[who].now)) {
            game_play(game, &(Op){.kind = op_kind_named("run"), .who = who});
        }
    }
    finish_work(game);
    const double start = game_seconds(game);
    Watch watches[ENTITIES];
    for (uint32_t who = 0; who < ENTITIES; who++) {
        const Actor* actor = &game->actors[who];
        watches[who] = (Watch){.settled = actor->entity.id == 0,
                               .arrivals_before = actor->arrivals,
                               .arrivals = actor->arrivals,
                               .deadline = start + PATIENCE,
                               .start = actor->now.position};
    }
    for (bool is_open = true; is_open && !game_is_over(game) && !is_surveying_level(game);) {
        settling_step(game);
        is_open = game_seconds(game) < start + REST_SECONDS;
        for (uint32_t who = 0; who < ENTITIES && game_seconds(game) >= start + REST_SECONDS; who++) {
            if (!watches[who].settled) {
                watch_actor(game, &game->actors[who], &watches[who]);
            }
            is_open |= !watches[who].settled;
        }
    }
}
