// Following legs by the clock.
//
// A leg ends at `start + leg_time`, so advancing is a loop over the legs that have ended. Where the entity listens for
// no event of those legs, the loop jumps: over laps and legs by division and binary search (clock_seek), and over the
// days of a timetable by finding its cycle (clock_skip_cycles).
#include "move/cursor.h"

// The kinds of event that following legs can fire.
#define CLOCK_EVENTS (((uint32_t)WEND_EVENT_BLOCKED - 1) | WEND_EVENT_LINK_LEFT | WEND_EVENT_LINK_ENTERED)

// An advance is exactly what short steps would give for at least this many rides.
enum {
    EXACT_RIDES = 1 << 12
};

LegState wend__clock_get_state(const wend_world* world, const Progress* progress, wend_ticks time) {
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)) {
        return (LegState){.remaining = leg_moves(leg) ? progress->held : 0};
    }
    const wend_ticks end = progress->start + leg_time(leg, pace);
    return leg_moves(leg) ? (LegState){.remaining = leg_remaining(leg, end - time, pace)} : (LegState){.wait_end = end};
}

void wend__clock_set_state(const wend_world* world, Progress* progress, LegState state, wend_ticks time) {
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)) {
        progress->held = leg_moves(leg) ? state.remaining : 0;
        return;
    }
    const wend_ticks wait_end = state.wait_end > time ? state.wait_end : time;
    progress->start = (leg_moves(leg) ? time + pace_ticks(state.remaining, pace) : wait_end) - leg_time(leg, pace);
}

// A leg in one particular lap. It ends at `start` plus its leg_time.
typedef struct LapLeg {
    wend_ticks start;
    uint32_t leg;
} LapLeg;

// The leg that an entity is on at `time`, which must not be before the leg `from`.
static LapLeg course_leg_at(const Course* course, double pace, LapLeg from, wend_ticks period, wend_ticks time) {
    const Leg* legs = course->legs.items;
    const wend_ticks past_end = time - from.start - leg_time(&legs[course->legs.count - 1], pace);
    if (course->loop_leg != 0 && past_end >= 0) {
        from = (LapLeg){from.start + (past_end / period + 1) * period, course->loop_leg};
    }
    for (uint32_t count = course->legs.count - from.leg; count > 1; count -= count / 2) {
        from.leg += leg_time(&legs[from.leg + count / 2 - 1], pace) <= time - from.start ? count / 2 : 0;
    }
    return from;
}

static uint64_t legs_odometer(const Leg* legs, uint32_t first, uint32_t end) {
    uint64_t sum = 0;
    for (uint32_t i = first; i < end; i++) {
        sum += leg_odometer_left(&legs[i], leg_length(&legs[i]));
    }
    return sum;
}

// What an odometer counts from the end of one leg to the end of another, some laps later.
static uint64_t course_odometer(const Course* course, uint32_t from, uint32_t to, uint64_t laps) {
    const Leg* legs = course->legs.items;
    if (laps == 0) {
        return legs_odometer(legs, from + 1, to + 1);
    }
    return legs_odometer(legs, from + 1, course->legs.count) + legs_odometer(legs, course->loop_leg, to + 1) +
           (laps > 1 ? (laps - 1) * legs_odometer(legs, course->loop_leg, course->legs.count) : 0);
}

// `period` is the time of a lap, or 0.
static void cursor_jump(const Cursor* cursor, const Course* course, LapLeg place, wend_ticks period) {
    Progress* progress = cursor->progress;
    if (cursor->walked != NULL) {
        const uint64_t laps = period != 0 ? (uint64_t)((place.start - progress->start) / period) : 0;
        *cursor->walked += course_odometer(course, progress->leg, place.leg, laps);
    }
    progress->start = place.start;
    progress->leg = place.leg;
}

// Jumps to a leg that ends shortly before `time`. The legs from there are walked, starting with one that is long
// enough to complete any turn, which brings the facing to where walking them all would have.
static void clock_seek(const Cursor* cursor, const Track* track, double pace, wend_ticks time) {
    Progress* progress = cursor->progress;
    const Course* course = &track->course;
    const Leg* legs = course->legs.items;
    const wend_ticks whole = leg_time(&legs[course->legs.count - 1], pace);
    const wend_ticks period = course->loop_leg != 0 ? whole - leg_time(&legs[course->loop_leg - 1], pace) : 0;
    if (track_is_timed(track)) { // the last lap of a shift is not like the others
        const wend_ticks last_lap = cursor->routine->shift_end - (period != 0 ? period : whole) - 1;
        time = time < last_lap ? time : last_lap;
    }
    const LapLeg present = {progress->start, progress->leg};
    if ((pace == 0 && course_length(course) > legs[present.leg].distance) ||
        (pace == 0 && course_lap_length(course) > 0) || time < present.start + leg_time(&legs[present.leg], pace)) {
        return;
    }
    const double turn = (entity_turning(cursor->world, progress->slot).half_turn + 2.0) * (1U << FACING_TICK_SHIFT);
    LapLeg place = course_leg_at(course, pace, present, period, time);
    bool faces = false;
    for (uint32_t back = 0; back < 2 * course->legs.count && !faces; back++) {
        const bool wraps = place.leg == course->loop_leg && place.start != present.start;
        place = wraps ? (LapLeg){place.start - period, course->legs.count - 1} : (LapLeg){place.start, place.leg - 1};
        if (place.start == present.start && place.leg + 1 <= present.leg + 1) {
            return;
        }
        const Leg* leg = &legs[place.leg];
        faces = leg->turns && leg_length(leg) * pace > turn;
        progress->facing = faces ? facing_still(leg->heading) : progress->facing;
    }
    if (faces || present.leg >= course->loop_leg) { // otherwise the lead-in decides the facing, and must be walked
        cursor_jump(cursor, course, place, period);
    }
}

// A transfer that was taken, to tell when a timetable has come round. The mark moves on after ever more days, so
// a cycle of any length is found (Brent, "An improved Monte Carlo factorization algorithm", 1980).
typedef struct DayMark {
    uint32_t track;
    wend_ticks time, shift_end;
    uint64_t walked;
    uint32_t moves;
    bool always_late; // each transfer since has taken longer than the shift that it leads to
} DayMark;

// Leaves out the whole cycles that an entity which has just taken a transfer would go through, but for the last.
// Returns the time at which it takes that transfer instead. A cycle is usually a day, and longer for an NPC that is too
// slow for its timetable.
static wend_ticks clock_skip_cycles(const Cursor* cursor, DayMark* mark, uint32_t rides, wend_ticks now,
                                    wend_ticks time) {
    const wend_world* world = cursor->world;
    const Track* transfer = world_track(world, cursor->progress->track);
    const wend_ticks duration = world_track(world, transfer->onto)->shift.duration;
    wend_ticks* shift_end = &cursor->routine->shift_end;
    // Platforms seldom come round with the day, so with rides there is no true cycle.
    const wend_ticks cycle = rides > 0 ? (now - mark->time) / world->day * world->day : now - mark->time;
    const bool repeats = rides > 0 ? rides > EXACT_RIDES : mark->always_late || *shift_end - mark->shift_end == cycle;
    if (mark->track == cursor->progress->track && repeats && time - now >= 2 * cycle && cycle > 0) {
        const wend_ticks cycles = (time - now) / cycle - 1;
        if (cursor->walked != NULL) {
            *cursor->walked += (uint64_t)cycles * (*cursor->walked - mark->walked);
        }
        now += cycles * cycle;
        *shift_end += (now - (*shift_end - duration)) / world->day * world->day;
    }
    const wend_ticks patience = mark->moves / 3; // the mark stays for the square of this, plus one, in days
    if (mark->track == NO_INDEX || (now - mark->time) / world->day > patience * patience) {
        *mark = (DayMark){cursor->progress->track, now, *shift_end, cursor->walked != NULL ? *cursor->walked : 0,
                          mark->moves + 1,         true};
    }
    mark->always_late &= pace_ticks(course_length(&transfer->course), speed_pace(cursor->progress->speed)) >= duration;
    return now;
}

// A ride that an entity has begun, to tell when its route has come round together with its platforms. The mark moves
// on as a DayMark does.
typedef struct RideMark {
    uint32_t track, leg;
    wend_ticks time;
    wend_ticks period; // the least that is a multiple of those of the platforms since; 0 if that is too long
    uint64_t walked;
    uint32_t rides; // in all
} RideMark;

static wend_ticks ticks_common_multiple(wend_ticks a, wend_ticks b) {
    wend_ticks divisor = a;
    for (wend_ticks rest = b; rest != 0;) {
        const wend_ticks next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return b != 0 && a / divisor <= LAST_TICK / b ? a / divisor * b : 0;
}

// Leaves out the whole cycles that an entity which has just boarded would go through, but for the last. Returns how
// much later it boards instead. Platforms that do not come round together for very long count as if they did.
static wend_ticks clock_skip_rides(const Cursor* cursor, RideMark* mark, wend_ticks now, wend_ticks time) {
    const wend_world* world = cursor->world;
    const Progress* progress = cursor->progress;
    const Leg* leg = progress_leg(world, progress);
    Ride ride;
    if (wend__link_arc_complete(leg_link_arc(leg), leg_link(leg), world->overlay, &ride).ride == NULL) {
        return 0;
    }
    const wend_ticks period = platform_period(ride.platform);
    const wend_ticks cycle = now - mark->time;
    const bool is_timed = track_is_timed(world_track(world, progress->track));
    const wend_ticks left = (is_timed && cursor->routine->shift_end < time ? cursor->routine->shift_end : time) - now;
    const bool has_come_round = mark->period != 0 ? cycle % mark->period == 0 : false;
    wend_ticks later = 0;
    if (mark->track == progress->track && mark->leg == progress->leg && left >= 2 * cycle &&
        (has_come_round || mark->rides > EXACT_RIDES)) {
        const wend_ticks cycles = left / cycle - 1;
        later = has_come_round ? cycles * cycle : cycles * cycle / period * period;
        if (cursor->walked != NULL) {
            *cursor->walked += (uint64_t)cycles * (*cursor->walked - mark->walked);
        }
        cursor->routine->arrived += later;
    }
    mark->rides++;
    mark->period = mark->period != 0 ? ticks_common_multiple(mark->period, period) : 0;
    if (later > 0 || mark->track != progress->track || (mark->rides & (mark->rides - 1)) == 0) {
        *mark = (RideMark){
            progress->track, progress->leg, now + later, period, cursor->walked != NULL ? *cursor->walked : 0,
            mark->rides};
    }
    return later;
}

// A timetable may lengthen a wait, so there a jump starts only from a leg that moves.
static bool clock_may_seek(const Cursor* cursor, const Track* track, wend_event_kinds listens) {
    const Course* course = &track->course;
    const uint32_t leg = cursor->progress->leg;
    const wend_event_kinds fires =
        course->loop_leg != 0 && leg >= course->loop_leg ? course->lap_events : course->events;
    const uint32_t first_ahead = course->loop_leg != 0 ? min_u(leg, course->loop_leg) : leg;
    return !track_leads_on(track) && !course->has_rides && (listens & fires) == 0 &&
           course->invalid_end <= first_ahead &&
           (!track_is_timed(track) || leg_moves(&course->legs.items[leg]) || course_length(course) == 0) &&
           (track->shift.grace == 0 || leg > 1);
}

// Ends the present leg by the clock.
static NextLeg clock_next_leg(const Cursor* cursor, wend_ticks time) {
    Progress* progress = cursor->progress;
    const Progress before = *progress;
    const Leg* ended = progress_leg(cursor->world, progress);
    progress->facing = leg_settle_facing(ended, progress->facing, 0);
    const NextLeg next = wend__cursor_next_leg(cursor, time);
    const Leg* leg = progress_leg(cursor->world, progress);
    if (progress->track == before.track && legs_meet_at_tangent(ended, leg)) {
        progress->facing = leg_take_tangent(leg, before.facing);
    }
    if (cursor->walked != NULL && next.begins) {
        *cursor->walked += legs_odometer(leg, 0, 1);
    }
    return next;
}

void wend__clock_advance(const Cursor* cursor, wend_ticks time) {
    const wend_world* world = cursor->world;
    Progress* progress = cursor->progress;
    const double pace = speed_pace(progress->speed);
    const wend_event_kinds listens = output_listens(cursor->output, world, progress->slot);
    DayMark mark = {.track = NO_INDEX};
    RideMark ride_mark = {.track = NO_INDEX};
    uint32_t sought = NO_INDEX; // the track on which the entity last jumped
    while (!leg_is_held(progress_leg(world, progress), pace) && !output_overflows(cursor->output)) {
        wend_ticks end = progress->start + leg_time(progress_leg(world, progress), pace);
        if (end > time) {
            return;
        }
        const Track* track = world_track(world, progress->track);
        if (sought != progress->track && clock_may_seek(cursor, track, listens)) {
            sought = progress->track;
            clock_seek(cursor, track, pace, time);
            continue;
        }
        sought = progress->leg + 1 == track->course.loop_leg ? NO_INDEX : sought;
        const NextLeg next = clock_next_leg(cursor, end);
        const Leg* leg = progress_leg(world, progress);
        if (next.begins && leg_is_held(leg, pace)) {
            progress->held = leg_length(leg);
        } else if (leg_is_held(leg, pace)) {
            progress->held = 0;
        } else if (next.begins && leg_moves(leg)) {
            progress->start = end - leg_start_time(leg, pace);
        } else {
            const bool boards = next.begins && leg->kind == LEG_RIDE && (listens & CLOCK_EVENTS) == 0;
            end = next.end + (boards ? clock_skip_rides(cursor, &ride_mark, end, time) : 0);
            if (next.begins && progress->leg == 0 && (listens & CLOCK_EVENTS) == 0) {
                end = clock_skip_cycles(cursor, &mark, ride_mark.rides, end, time);
                sought = NO_INDEX;
            }
            progress->start = end - leg_time(leg, pace);
        }
    }
}
