#include "move/cursor.h"

#include "world/tracks.h"

static void cursor_defer(const Cursor* cursor, uint32_t track) {
    TaskOutput* output = cursor->output;
    if (!output->dry_run) {
        world_track(cursor->world, track)->next_deferred = output->deferred[output->list];
        output->deferred[output->list] = track;
    }
}

// Sets out for the next shift. Whole days that were missed, by a pause say, are not made up for.
static NextLeg cursor_change_shift(const Cursor* cursor, const Track* track, const Leg* ended, wend_ticks time) {
    const wend_world* world = cursor->world;
    const uint32_t exit = track->course.stops.items[ended->stop].exit;
    const Track* transfer = world_track(world, exit);
    const Shift* next = &world_track(world, transfer->onto)->shift;
    const wend_event_kinds changes =
        shift_change_is_reported(world, track, next->schedule_slot) ? WEND_EVENT_SCHEDULE : 0U;
    wend__output_events(cursor->output, world, cursor->progress,
                        changes | (transfer->course.legs.count > 1 ? WEND_EVENT_DEPARTED : 0U), time);
    Routine* routine = cursor->routine;
    routine->shift_end += (time - routine->shift_end) / world->day * world->day + next->duration;
    cursor->progress->track = exit;
    cursor->progress->leg = 0;
    return (NextLeg){time, true};
}

// When a wait on a timetable ends: on the hour if the next stop could not be reached before that.
static wend_ticks cursor_timed_wait_end(const Cursor* cursor, const Track* track, const Leg* wait, wend_ticks time) {
    const wend_ticks shift_end = cursor->routine->shift_end;
    const double pace = speed_pace(cursor->progress->speed);
    const wend_ticks earliest = shift_end - track->shift.duration + pace_ticks(track->shift.grace, pace);
    const wend_ticks end = (time > earliest ? time : earliest) + leg_duration(wait);
    const Leg* last = &track->course.legs.items[track->course.legs.count - 1];
    const Leg* arrival = wait;
    while (!arrival->arrives && arrival < last) {
        arrival++;
    }
    if (arrival->arrives && end + (leg_time(arrival, pace) - leg_time(wait, pace)) < shift_end) {
        return end;
    }
    return time > shift_end ? time : shift_end;
}

static void cursor_report_leg_change(const Cursor* cursor, const Track* track, uint32_t next, wend_ticks time) {
    if (track_leads_on(track)) {
        const Outing* outing = entity_outing(cursor->world, cursor->progress->slot);
        if (track->course.legs.items[next].kind == LEG_END && outing != NULL && outing->kind == OUTING_SEAT &&
            !outing->announced) {
            wend__output_events(cursor->output, cursor->world, cursor->progress, WEND_EVENT_ARRIVED | WEND_EVENT_NAMED,
                                time);
        }
        return;
    }
    const bool finishes = track->course.legs.items[next].kind == LEG_END && track->kind != TRACK_WANDER &&
                          world_track(cursor->world, track->root)->kind != TRACK_SCHEDULE;
    const wend_event_kinds kinds = leg_change_events(&track->course, cursor->progress->leg, next);
    wend__output_events(cursor->output, cursor->world, cursor->progress, kinds | (finishes ? WEND_EVENT_FINISHED : 0U),
                        time);
}

static void cursor_report_link(const Cursor* cursor, const Leg* leg, wend_event_kind kind, wend_ticks time) {
    if (leg_is_link(leg) && !leg_is_invalid(leg)) {
        wend__output_event(cursor->output, cursor->world, cursor->progress,
                           (wend_event){.time = time, .kind = kind, .link = leg_link(leg)});
    }
}

// Turns an NPC to a leg that it begins, and notes what that leg asks of the world.
static void cursor_begin_leg(const Cursor* cursor, const Track* track, const Leg* leg, wend_ticks time) {
    Progress* progress = cursor->progress;
    if (leg->kind == LEG_END && track->kind == TRACK_WANDER) {
        cursor_defer(cursor, progress->track);
    }
    if (leg_faces(leg) && !leg_is_invalid(leg) && (!leg_moves(leg) || speed_pace(progress->speed) != 0)) {
        progress_turn(cursor->world, progress, time, leg_heading(leg, leg_length(leg)));
    }
}

NextLeg wend__cursor_next_leg(const Cursor* cursor, wend_ticks time) {
    const wend_world* world = cursor->world;
    Progress* progress = cursor->progress;
    const Track* track = world_track(world, progress->track);
    if (course_next_leg(&track->course, progress->leg) == 0) {
        if (track->kind == TRACK_JOIN) {
            cursor_defer(cursor, progress->track);
        }
        progress->track = track->onto;
        progress->leg = track->onto_leg;
        // An NPC whose join has brought it to the end of an invalid move goes straight on to the next leg.
        if (!leg_is_invalid(progress_leg(world, progress)) || !leg_moves(progress_leg(world, progress))) {
            const Leg* joined = progress_leg(world, progress);
            if (leg_stands(joined) && joined->turns) {
                progress_turn(world, progress, time, joined->heading);
            }
            return (NextLeg){time > track->not_before ? time : track->not_before, false};
        }
        track = world_track(world, progress->track);
    }
    const Leg* ended = &track->course.legs.items[progress->leg];
    const uint32_t next = course_next_leg(&track->course, progress->leg);
    const bool timed = track_is_timed(track);
    if (timed && leg_stands(ended) && !ended->arrives && time >= cursor->routine->shift_end) {
        return cursor_change_shift(cursor, track, ended, time);
    }
    const Leg* leg = &track->course.legs.items[next];
    const bool rides = leg->kind == LEG_RIDE && !leg_is_invalid(leg);
    const Departure departure =
        rides ? link_next_departure(world, leg_link_arc(leg), leg_link(leg), leg_duration(leg), time)
              : (Departure){time, time + leg_duration(leg)};
    if (departure.boards > time) {
        return (NextLeg){departure.boards, false};
    }
    if (output_listens(cursor->output, world, progress->slot) != 0) {
        cursor_report_link(cursor, ended, WEND_EVENT_LINK_LEFT, time);
        cursor_report_leg_change(cursor, track, next, time);
    }
    if (ended->animates || rides) {
        cursor->routine->arrived = time;
    }
    if (rides && !cursor->output->dry_run) {
        rider_forget_place(world, progress->slot);
    }
    cursor_begin_leg(cursor, track, leg, time);
    progress->leg = next;
    cursor_report_link(cursor, leg, WEND_EVENT_LINK_ENTERED, time);
    const bool timed_wait = timed && leg->kind == LEG_STAND && !leg->arrives;
    return (NextLeg){timed_wait ? cursor_timed_wait_end(cursor, track, leg, time) : departure.lands, true};
}
