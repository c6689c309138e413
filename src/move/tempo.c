#include "move/tempo.h"

// A leg whose rate is below this is at rest, where any tempo gives the same velocity.
#define RESTING_RATE 0.005

// The seconds' worth of its acceleration by which an agent's velocity may differ from its leg's.
#define SLACK_SECONDS 0.02

// The share of its acceleration with which a tempo eases on a leg that leaves none over.
#define LEAST_EASING 0.03

// In a step of more than these seconds, what the leg needs at the start says little of the rest. The tempo then eases
// with the whole acceleration.
#define LONG_STEP_SECONDS 0.5

Vec wend__progress_rate(const wend_world* world, const Progress* progress, double remaining) {
    const Course* course = &world_track(world, progress->track)->course;
    const Leg* leg = progress_leg(world, progress);
    if (leg_length(leg) > 0) {
        return leg_rate(leg, remaining);
    }
    const Leg* next = &course->legs.items[course_next_leg(course, progress->leg)];
    return leg_is_eased(next) && leg->kind != LEG_END ? leg_rate(next, leg_length(next)) : (Vec){0};
}

double wend__join_tempo_share(const wend_world* world, const Progress* progress) {
    const Track* join = world_track(world, progress->track);
    const Leg* last = course_last_leg(&join->course);
    if (join->kind != TRACK_JOIN || leg_is_invalid(last) || last->kind == LEG_END) {
        return 1;
    }
    while (last > join->course.legs.items && last->kind == LEG_MOVE && leg_length(last) == 0) {
        last--;
    }
    const Progress onto = {.track = join->onto, .leg = join->onto_leg};
    const double rates[2] = {vec_length(leg_rate(last, 0)), vec_length(wend__progress_rate(world, &onto, 0))};
    return rates[0] < rates[1] - RESTING_RATE / 4 ? rates[0] / rates[1] : 1;
}

bool wend__agent_find_tempo(const wend_world* world, const Agent* agent, double remaining, double* tempo) {
    const Vec rate = wend__progress_rate(world, &agent->progress, remaining);
    const Vec velocity = vec_from(agent->velocity);
    const double speed = agent->progress.speed;
    const double slack = SLACK_SECONDS * entity_gait(world, agent->progress.slot)->acceleration;
    const double most = 1.01 * max_d(speed, world_track(world, agent->progress.track)->gait_speed);
    if (vec_length(rate) < RESTING_RATE) {
        *tempo = speed;
    } else {
        *tempo = clamp_d(vec_dot(velocity, rate) / vec_dot(rate, rate), 0, most);
        *tempo = fabs(*tempo - speed) * vec_length(rate) < 1e-3 * speed ? speed : *tempo;
    }
    return vec2_distance(vec2_xz(velocity), vec2_xz(vec_scale(rate, *tempo))) <= slack;
}

bool wend__agent_is_ready(const wend_world* world, const Agent* agent, double remaining) {
    const Progress* progress = &agent->progress;
    const Course* course = &world_track(world, progress->track)->course;
    const Leg* leg = progress_leg(world, progress);
    const Leg* next = remaining > 0 ? leg : &course->legs.items[course_next_leg(course, progress->leg)];
    const bool waits = !leg_moves(leg) && (leg->kind == LEG_END || progress->wait_end > world->time);
    if (waits || !leg_is_eased(next) || !next->turns || remaining < leg_length(leg) / 2 * (next == leg) ||
        vec_length(wend__progress_rate(world, progress, remaining)) >= RESTING_RATE) {
        return true;
    }
    const uint16_t heading = facing_heading_at(progress->facing, entity_turning(world, progress->slot), world->time);
    return headings_apart(heading, next->heading) <= READY_ANGLE;
}

// The velocity is rate * tempo, so the acceleration is the leg's own times the square of the tempo, plus rate times the
// change of tempo.
double wend__agent_ease_tempo(const wend_world* world, const Agent* agent, double remaining, double tempo,
                              double seconds, double* mean) {
    const Leg* leg = progress_leg(world, &agent->progress);
    const double speed = agent->progress.speed;
    const Vec rate = wend__progress_rate(world, &agent->progress, remaining);
    *mean = speed;
    if (tempo == speed || vec_length(rate) < RESTING_RATE) {
        return speed;
    }
    leg = leg_length(leg) > 0 ? leg : leg + 1;
    const Course* course = &world_track(world, agent->progress.track)->course;
    const Bezier curve = leg <= course_last_leg(course) && leg_is_eased(leg) ? leg_curve(leg) : (Bezier){0};
    const double scale = vec_length(bezier_bend(&curve)) > 0 ? tempo / leg_length(leg) : 0;
    const Vec own = vec_scale(bezier_bend(&curve), 2 * scale * scale);
    const double along = vec_dot(own, vec_unit(rate));
    const double most = USED_ACCELERATION * entity_gait(world, agent->progress.slot)->acceleration;
    const double left = sqrt(max_d(most * most - (vec_dot(own, own) - along * along), 0));
    const double least = seconds > LONG_STEP_SECONDS ? most : LEAST_EASING * most;
    const double change = max_d(left - (speed > tempo ? along : -along), least) / vec_length(rate);
    const double needed = fabs(speed - tempo) / change;
    if (needed <= seconds) {
        *mean = speed - (speed - tempo) / 2 * needed / seconds;
        return speed;
    }
    const double eased = tempo + (speed > tempo ? change : -change) * seconds;
    *mean = (tempo + eased) / 2;
    return eased;
}

double wend__agent_hold_tempo(const wend_world* world, const Agent* agent, Vec rate, double before, double eased,
                              double seconds) {
    const Vec2 way = vec2_xz(rate);
    const double length = vec2_length(way);
    if (before == eased || length < RESTING_RATE) {
        return eased;
    }
    const Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    const double most = entity_gait(world, agent->progress.slot)->acceleration * seconds;
    const double along = vec2_dot(way, velocity) / length;
    const double aside = vec2_cross(way, velocity) / length;
    const double room = sqrt(max_d(most * most - aside * aside, 0));
    const double allowed = clamp_d(eased, (along - room) / length, (along + room) / length);
    return clamp_d(allowed, min_d(before, eased), max_d(before, eased));
}

bool wend__agent_brakes_onto_stale_tile(const wend_world* world, const Agent* agent, const wend_navgrid* grid) {
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const Vec2 velocity = vec2_xz(vec_from(agent->velocity));
    if (gait == NULL || vec2_equal(velocity, (Vec2){0})) {
        return false;
    }
    const Vec2 rest = vec2_add_scaled(vec2_xz(agent->mover.feet), vec2_unit(velocity),
                                      gait_braking_distance(gait, vec2_length(velocity)));
    const double side = grid->cell * TILE_CELLS;
    const uint32_t tile = navgrid_tile_at(grid, floor_i(rest.x / side), floor_i(rest.z / side));
    return tile != NO_INDEX && navgrid_tile_is_stale(grid, tile);
}
