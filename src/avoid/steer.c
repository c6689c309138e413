// Following legs loosely, held to the navgrid, for an NPC that has left them to avoid someone.
//
// The NPC keeps its progress along the legs, and so fires its events. It moves by the velocity that the pass of
// avoidance chose, and counts a leg as ended once it is near the leg's end or sees past the corner. When no NPC is in
// its way, it closes on its leg at a slant.
#include "avoid/avoid.h"
#include "world/tracks.h"

// The share of its speed at which an NPC closes on its leg, once no other NPC is in its way.
#define RETURN_SHARE 0.45

// Metres within which an NPC is at a point.
#define AT_POINT 0.01

// In radii: how wide an NPC takes a corner, and from how far it looks round a corner.
#define CORNER_OFFSET 0.5
#define CORNER_LOOK 5.0

enum {
    MAX_LEGS_A_STEP = 8
};

// The leg after an agent's present leg. It may be on the track that the agent's track leads onto.
static const Leg* progress_leg_after(const wend_world* world, const Progress* progress) {
    const Track* track = world_track(world, progress->track);
    uint32_t next = course_next_leg(&track->course, progress->leg);
    if (next == 0) {
        const uint32_t onto_leg = track->onto_leg;
        track = world_track(world, track->onto);
        next = leg_moves(&track->course.legs.items[onto_leg]) ? course_next_leg(&track->course, onto_leg) : onto_leg;
    }
    return &track->course.legs.items[next];
}

static bool leg_goes_on(const Leg* next) {
    return leg_moves(next) && !leg_is_invalid(next) && leg_length(next) > 0;
}

static Vec2 leg_way(const Leg* leg) {
    return vec2_unit(vec2_xz(leg_tangent(leg)));
}

// The end of a leg or, at a corner, a little outside that.
static Vec2 leg_aim(const Leg* leg, const Leg* next, double radius) {
    const Vec2 end = vec2_xz(vec_from(leg->end));
    return leg->arrives || !leg_goes_on(next)
               ? end
               : vec2_add_scaled(end, vec2_sub(leg_way(leg), leg_way(next)), CORNER_OFFSET * radius);
}

Preference wend__avoiding_preference(const wend_world* world, const Agent* agent, double seconds) {
    const Progress* progress = &agent->progress;
    const Leg* leg = progress_leg(world, progress);
    const double radius = progress_metrics(world, progress)->radius;
    const Vec2 feet = vec2_xz(agent->mover.feet);
    Preference preference = {.speed = progress->speed, .place = vec2_xz(vec_from(leg->end)), .idle = !leg_moves(leg)};
    Vec2 aim = preference.place;
    if (leg_moves(leg)) {
        const Leg* next = progress_leg_after(world, progress);
        const Vec2 way = leg_way(leg);
        const double ahead = vec2_dot(vec2_sub(aim, feet), way);
        const double aside = vec2_cross(way, vec2_sub(aim, feet));
        const double stride = preference.speed * seconds;
        preference.exact = leg_is_link(next) && vec2_distance(aim, feet) < 2 * radius;
        if (agent->avoid.clear_seconds > 0 && ahead < leg_length(leg) &&
            fabs(aside) < RETURN_SHARE * (ahead - stride)) {
            const double closing = clamp_d(aside, -RETURN_SHARE * stride, RETURN_SHARE * stride);
            aim = vec2_add_scaled(vec2_add_scaled(feet, vec2_left(way), closing), way,
                                  sqrt(stride * stride - closing * closing));
        } else {
            aim = leg_aim(leg, next, radius);
        }
    }
    const double distance = vec2_distance(aim, feet);
    const double speed = min_d(preference.speed * (preference.idle ? 0.5 : 1), distance / seconds);
    preference.velocity = distance > 0 ? vec2_scale(vec2_sub(aim, feet), speed / distance) : (Vec2){0};
    return preference;
}

typedef struct Steer {
    const wend_navgrid* grid; // null on a plain polyline
    Rules rules;
    Agent* agent;
    Cursor cursor;
    Location here;
    double radius;
} Steer;

static bool steer_sees(const Steer* steer, wend_vec3 point) {
    return steer->grid == NULL || location_sees(steer->grid, &steer->rules, &steer->here, vec_from(point));
}

static bool steer_has_reached(const Steer* steer, const Leg* leg) {
    const Agent* agent = steer->agent;
    const Leg* next = progress_leg_after(steer->cursor.world, &agent->progress);
    const Vec2 feet = vec2_xz(agent->mover.feet);
    const Vec2 to_end = vec2_sub(vec2_xz(vec_from(leg->end)), feet);
    const double distance = vec2_length(to_end);
    if (distance <= AT_POINT || leg_is_link(next)) {
        return distance <= AT_POINT;
    }
    // An NPC reaches a stop that others stand on by coming as near as they let it.
    if (leg->arrives || !leg_goes_on(next)) {
        return agent->avoid.clear_seconds == 0 && distance <= steer->radius * agent_near_enough(agent) &&
               steer_sees(steer, leg->end);
    }
    return vec2_distance(feet, leg_aim(leg, next, steer->radius)) <= AT_POINT ||
           ((distance <= CORNER_LOOK * steer->radius || vec2_dot(to_end, leg_way(leg)) < 0) &&
            steer_sees(steer, next->end));
}

// Moves the NPC by its chosen velocity. False if it is not on the navgrid.
static bool steer_move(Steer* steer, const Leg* leg, double seconds) {
    Agent* agent = steer->agent;
    const wend_world* world = steer->cursor.world;
    const Vec2 move = vec2_scale(vec2_xz(vec_from(agent->wanted)), seconds);
    if (steer->grid != NULL) {
        if (!agent_locate_on_grid(steer->grid, agent, &steer->here)) {
            return false;
        }
        if (!navgrid_tile_is_stale(steer->grid, steer->here.region.tile) && vec2_dot(move, move) > 0) {
            steer->here = wend__nav_move_along_surface(steer->grid, &steer->rules, &steer->here, move);
            agent_stand_at(agent, steer->grid, &steer->here);
        }
    } else if (world->level != NULL && !entity_has_flag(world, agent->progress.slot, WEND_NOCLIP)) {
        wend__mover_move(&agent->mover, world->level, progress_metrics(world, &agent->progress), move, seconds,
                         world->gravity);
    } else {
        LegState state;
        agent->mover.feet = vec_add(agent->mover.feet, (Vec){move.x, 0, move.z});
        wend__agent_is_on_leg(world, agent, true, &state);
        agent->mover.feet.y = leg_point(leg, state.remaining).y;
    }
    return true;
}

// Moves the NPC, and counts its headway. False if it needs a new path to its leg.
static bool steer_along(Steer* steer, const Leg* leg, double seconds) {
    Agent* agent = steer->agent;
    const Vec2 end = vec2_xz(vec_from(leg->end));
    const Vec2 before = vec2_xz(agent->mover.feet);
    if (!steer_move(steer, leg, seconds)) {
        return false;
    }
    const double stride = agent->progress.speed * seconds;
    const double made = vec2_distance(before, end) - vec2_distance(vec2_xz(agent->mover.feet), end);
    const double jam = agent->avoid.jam_seconds;
    const double distance = vec2_distance(vec2_xz(agent->mover.feet), end);
    const bool content = !leg_moves(leg) && (agent->avoid.queues || distance < steer->radius);
    agent_count_jam(agent, !content && stride > 0 ? made / stride : 1, seconds);
    // Going to and fro is no headway either.
    if (content || agent->avoid.strain_seconds == 0 || distance < agent->avoid.nearest - steer->radius) {
        agent->avoid.nearest = (float)distance;
        agent->avoid.strain_seconds = 0;
    }
    agent->avoid.strain_seconds = min_f(agent->avoid.strain_seconds + (float)seconds, 60);
    agent->avoid.clear_seconds = agent->avoid.dodging ? 0 : min_f(agent->avoid.clear_seconds + (float)seconds, 60);
    // Twice a second, an NPC that is held up makes sure that the cause is other NPCs and not a wall.
    return floor_i(2 * agent->avoid.jam_seconds) <= floor_i(2 * jam) ||
           (agent->avoid.dodging && steer_sees(steer, leg->end));
}

// Takes the NPC through one step, and past the legs that end. False if it needs a new path to its leg.
static bool steer_through(Steer* steer, Interval interval) {
    const wend_world* world = steer->cursor.world;
    Agent* agent = steer->agent;
    const Leg* leg = progress_leg(world, &agent->progress);
    if (leg_is_link(leg)) {
        const LinkArc arc = leg_link_arc(leg);
        agent_place_on_arc(agent, &arc, link_share(agent->progress.wait_end, leg_duration(leg), interval.to));
    } else if (!steer_along(steer, leg, wend_ticks_to_seconds(interval.to - interval.from))) {
        return false;
    }
    const bool was_on_link = leg_is_link(leg);
    for (uint32_t i = 0; i < MAX_LEGS_A_STEP && !leg_is_invalid(leg); i++) {
        const bool ended = leg_moves(leg) ? !was_on_link && steer_has_reached(steer, leg)
                                          : leg->kind != LEG_END && agent->progress.wait_end <= interval.to;
        const bool misses_link = leg_stands(leg) && ended && leg_is_link(progress_leg_after(world, &agent->progress)) &&
                                 vec_distance(agent->mover.feet, vec_from(leg->end)) > AT_POINT;
        if (!ended || misses_link || (leg_is_link(leg) && !was_on_link)) {
            return true;
        }
        agent->progress.wait_end = wend__cursor_next_leg(&steer->cursor, interval.to).end;
        agent->avoid.strain_seconds = 0;
        leg = progress_leg(world, &agent->progress);
    }
    return !leg_is_invalid(leg);
}

void wend__avoiding_step(const wend_world* world, Agent* agent, Interval interval, TaskOutput* output) {
    WEND_ASSERT(agent->mode == MODE_AVOIDING);
    if (interval.to == interval.from) {
        return;
    }
    const Track* track = world_track(world, agent->progress.track);
    Agent copy;
    CursorCopy cursor_room;
    Steer steer = {.grid = track_navgrid(world, track),
                   .rules = walking_rules(track->filter),
                   .agent = agent,
                   .cursor = cursor_of(world, &agent->progress, output),
                   .radius = progress_metrics(world, &agent->progress)->radius};
    if (output->dry_run) {
        steer.agent = agent = cursor_dry_run_agent(&steer.cursor, agent, &copy, &cursor_room);
    }
    const Vec before = agent->mover.feet;
    if (!steer_through(&steer, interval)) {
        agent_defer_update(agent, output);
    }
    agent_measure_travel(world, agent, before, interval);
}
