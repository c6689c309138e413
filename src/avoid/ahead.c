#include "avoid/ahead.h"

// Moves a copy of a progress on by one leg. True if the end of the leg that it leaves is the arrival at a stop.
static bool progress_look_on(const wend_world* world, Progress* progress) {
    const Track* track = world_track(world, progress->track);
    const bool arrives = track->course.legs.items[progress->leg].arrives;
    progress->leg = course_next_leg(&track->course, progress->leg);
    if (progress->leg != 0) {
        return arrives;
    }
    const Course* onto = &world_track(world, track->onto)->course;
    const Leg* joined = &onto->legs.items[track->onto_leg];
    progress->track = track->onto;
    progress->leg = leg_moves(joined) ? course_next_leg(onto, track->onto_leg) : track->onto_leg;
    return joined->arrives;
}

const Leg* wend__leg_after(const wend_world* world, const Progress* progress) {
    Progress after = *progress;
    progress_look_on(world, &after);
    return progress_leg(world, &after);
}

// Follows the legs, and appends their ends to a way whose last point is the feet.
static Destination legs_follow(const wend_world* world, Progress progress, Way* way) {
    const Leg* leg = progress_leg(world, &progress);
    Destination destination = {.at = vec2_xz(vec_from(way->points[0]))};
    while (way->count < WAY_POINTS && destination.kind == DESTINATION_FAR) {
        way->points[way->count++] = leg->end;
        destination.distance += vec2_distance(destination.at, vec2_xz(vec_from(leg->end)));
        destination.at = vec2_xz(vec_from(leg->end));
        if (leg->kind == LEG_END || leg_is_invalid(leg)) {
            destination.kind = DESTINATION_STOP;
            break;
        }
        const bool arrives = progress_look_on(world, &progress) || (leg_stands(leg) && way->count > 2);
        leg = progress_leg(world, &progress);
        if (leg_is_invalid(leg)) {
            destination.kind = arrives ? DESTINATION_STOP : DESTINATION_HALT;
        } else if (leg_is_link(leg)) {
            destination.kind = DESTINATION_LINK;
            destination.link = leg_link(leg);
            destination.landing = leg->end;
        } else if (arrives || !(leg_moves(leg) || leg_awaits_ride(leg) || leg_only_turns(leg))) {
            destination.kind = DESTINATION_STOP;
        }
    }
    return destination;
}

Destination wend__legs_destination(const wend_world* world, const Progress* progress, Vec2 feet) {
    Way way;
    way.points[0] = vec_round((Vec){feet.x, 0, feet.z});
    way.count = 1;
    return legs_follow(world, *progress, &way);
}

Way wend__agent_way(const wend_world* world, const Agent* agent) {
    Way way = {.points = {vec_round(agent->mover.feet)}, .count = 1};
    if (agent->mode != MODE_PURSUING) {
        legs_follow(world, agent->progress, &way);
        return way;
    }
    const Pursuit* pursuit = entity_pursuit(world, agent->progress.slot);
    for (uint32_t i = 0; i < pursuit->trail_count && way.count < WAY_POINTS; i++) {
        way.points[way.count++] = pursuit->trail[i].at;
        if (pursuit->trail[i].edge != 0) {
            break;
        }
    }
    return way;
}

bool wend__agent_is_on_last_stretch(const wend_world* world, const Agent* agent) {
    const Gait* gait = entity_gait(world, agent->progress.slot);
    const Course* course = &world_track(world, agent->progress.track)->course;
    const Leg* last = &course->legs.items[course_span_end(course, agent->progress.leg)];
    return gait != NULL &&
           vec_distance(agent->mover.feet, vec_from(last->end)) < gait_blending_distance(gait, agent->progress.speed);
}
