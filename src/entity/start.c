#include "entity/start.h"

#include "move/cursor.h"
#include "move/tempo.h"
#include "world/tracks.h"

// A timetable's past is not known to have had today's shut doors. So while it is followed, the invalid legs of the
// track set are flagged LEG_INVALIDATING instead, which the clock ignores.
static void track_set_hide_invalid_legs(wend_world* world, uint32_t root, bool hides) {
    for (uint32_t i = root; i != NO_INDEX; i = world_track(world, i)->next_in_set) {
        Track* track = world_track(world, i);
        Course* course = &track->course;
        track->mark = hides ? course->invalid_end : track->mark;
        course->invalid_end = hides ? 0 : track->mark;
        for (uint32_t leg = 0; leg < track->mark; leg++) {
            uint8_t* flags = &course->legs.items[leg].flags;
            *flags ^= (*flags & (LEG_INVALID | LEG_INVALIDATING)) != 0 ? LEG_INVALID | LEG_INVALIDATING : 0;
        }
    }
}

// Whether a point is on a navgrid's ground, from which a path may lead to another.
static bool navgrid_holds_with(const wend_navgrid* grid, Vec point, Vec other) {
    Location here;
    Location there;
    return wend__navgrid_locate_past_doors(grid, point, grid->metrics.step, &here) &&
           !navgrid_tile_is_stale(grid, here.region.tile) && wend__location_joins(grid, &here, point) &&
           wend__navgrid_locate_past_doors(grid, other, SNAP_REACH, &there) &&
           part_may_lead_to(grid, region_merged_part(grid, here.region), there.region);
}

// An invalid leg may have lost its ground, or may only hold its course together, straight through walls. So this goes
// back along the course from a point to the first that has ground, with or without the obstacles.
static Vec progress_find_ground(const wend_world* world, const Progress* progress, Vec point) {
    const wend_navgrid* grid = progress_navgrid(world, progress);
    const Leg* first = world_track(world, progress->track)->course.legs.items;
    for (const Leg* leg = first + progress->leg; leg > first && leg_is_invalid(leg); leg--) {
        const Vec start = vec_from(leg_start(leg));
        if (navgrid_holds_with(grid, point, start) || navgrid_holds_with(grid->live->base, point, start)) {
            break;
        }
        point = start;
    }
    return point;
}

// The heading of the first leg that has one, from `leg` on.
static uint16_t course_heading_from(const Course* course, uint32_t leg, uint16_t otherwise) {
    for (uint32_t i = 0; i < course->legs.count; i++, leg++) {
        leg = leg < course->legs.count ? leg : course->loop_leg;
        if (leg_faces(&course->legs.items[leg])) {
            return leg_heading(&course->legs.items[leg], leg_length(&course->legs.items[leg]));
        }
    }
    return otherwise;
}

// Puts an agent where a schedule has it now, by following the schedule for the two days before.
static LegState agent_follow_past(wend_world* world, Agent* agent, Routine* routine) {
    const wend_ticks past = 2 * world->day; // the clock is set on by as much meanwhile, so that no time is negative
    Progress* progress = &agent->progress;
    const wend_ticks begun = routine->shift_end - world_track(world, progress->track)->shift.duration + past;
    routine->shift_end += past;
    TaskOutput output = {.dry_run = true, .silent = true};
    const Cursor cursor = {world, progress, routine, &output, NULL};
    const uint32_t root = world_track(world, progress->track)->root;
    track_set_hide_invalid_legs(world, root, true);
    wend__clock_set_state(world, progress, (LegState){0}, begun);
    wend__clock_advance(&cursor, world->time + 2 * past);
    LegState state = wend__clock_get_state(world, progress, world->time + 2 * past);
    track_set_hide_invalid_legs(world, root, false);
    if (progress_leg(world, progress)->kind == LEG_RIDE || progress_leg(world, progress)->kind == LEG_HALT) {
        // The platforms had another time, so the NPC starts at the landing.
        progress->leg -= progress_leg(world, progress)->kind == LEG_RIDE;
        state.wait_end = progress_leg(world, progress)[1].kind == LEG_RIDE ? world->time + 2 * past : state.wait_end;
    }
    state.wait_end = state.wait_end > 2 * past ? state.wait_end - 2 * past : 0;
    routine->shift_end -= 2 * past;
    routine->arrived = world->time;
    progress->facing = facing_still((uint16_t)progress->facing.bits);
    return state;
}

Vec wend__agent_start(wend_world* world, const wend_entity_def* def, uint32_t root, Agent* agent, Routine* routine) {
    Progress* progress = &agent->progress;
    progress->track =
        wend__track_choose(world, root, def->lane, false, world->time - routine->delay, &routine->shift_end);
    routine->shift_end += routine->delay;
    const Track* track = world_track(world, progress->track);
    const Course* course = &track->course;
    const bool has_past =
        def->schedule.id != 0 && !def->join && track_is_timed(track) && speed_pace(progress->speed) != 0;
    const uint32_t stop = wend__course_stop_from(course, def->schedule.id != 0 ? 0 : def->start_stop);
    const CoursePlace place = wend__course_place_after(course, stop, has_past ? 0 : def->start_distance);
    progress->leg = place.leg;
    progress->facing =
        facing_still(course_heading_from(course, place.leg + (place.remaining == 0), (uint16_t)progress->facing.bits));
    const LegState state =
        has_past ? agent_follow_past(world, agent, routine) : (LegState){place.remaining, world->time};
    const Leg* leg = progress_leg(world, progress);
    progress->wait_end = state.wait_end;
    progress->facing =
        state.remaining > 0 ? leg_settle_facing(leg, progress->facing, state.remaining) : progress->facing;
    if (track->gait != 0 && !def->join && !leg_is_invalid(leg) && (def->flags & WEND_WAYPOINTS) != 0) {
        agent->velocity = vec_round(vec_scale(wend__progress_rate(world, progress, state.remaining), progress->speed));
    }
    return progress_find_ground(world, progress, leg_point(progress_leg(world, progress), state.remaining));
}
