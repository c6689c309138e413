#include "world/fast.h"

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

enum {
    SCAN_ROWS = 4096
}; // scanned at once; the few that are due are then fetched together

// An end time within two epochs is a whole number of 2^-17 s, rounded down. A float holds that exactly, and still does
// when the epoch moves, so the lanes have the same bits however the time was cut into steps.
static inline float lane_end_time(wend_ticks since_epoch) {
    if (since_epoch >= 2 * EPOCH_TICKS) {
        return lane_clock(since_epoch);
    }
    return since_epoch < 0 ? -1
                           : (float)(int32_t)((uint64_t)since_epoch * 256 / (WEND_TICKS_PER_SECOND / 512)) * 0x1p-17F;
}

static inline bool leg_is_held(const Leg* leg, double pace) {
    return pace == 0 && leg_moves(leg);
}

static inline void lanes_set_leg(const wend_world* world, uint32_t row, const Leg* leg, float speed, wend_ticks end) {
    const Lanes* lanes = &world->fast.lanes;
    lanes->ends[row] = leg->end;
    lanes->velocities[row] = (wend_vec3){leg->direction.x * speed, leg->direction.y * speed, leg->direction.z * speed};
    lanes->end_times[row] = lane_end_time(end - world->epoch);
}

static void lanes_hold(const wend_world* world, uint32_t row, Vec position) {
    const Lanes* lanes = &world->fast.lanes;
    lanes->ends[row] = vec_round(position);
    lanes->velocities[row] = (wend_vec3){0};
    lanes->end_times[row] = NEVER;
}

LegState wend_fast_get_state(const wend_world* world, const Progress* progress) {
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)) {
        return (LegState){.remaining = progress->held};
    }
    const wend_ticks end = progress->start + leg_time(leg, pace);
    return leg_moves(leg) ? (LegState){.remaining = clamp_d((double)(end - world->time) / pace, 0, leg_length(leg))}
                          : (LegState){.wait_end = end};
}

void wend_fast_set_state(wend_world* world, uint32_t row, LegState state) {
    Progress* progress = &world->fast.progress[row];
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)) {
        progress->held = state.remaining;
        lanes_hold(world, row, leg_point(leg, state.remaining));
        return;
    }
    wend_ticks end = state.wait_end > world->time ? state.wait_end : world->time;
    end = leg_moves(leg) ? world->time + pace_ticks(state.remaining, pace) : end;
    progress->start = end - leg_time(leg, pace);
    if (leg->kind == LEG_END) {
        lanes_hold(world, row, vec_from(leg->end));
    } else {
        lanes_set_leg(world, row, leg, end > world->time ? progress->speed : 0, end);
    }
}

void wend_fast_move_epoch(wend_world* world, wend_ticks time) {
    const wend_ticks epoch = time - time % EPOCH_TICKS;
    const float shift = lane_clock(epoch - world->epoch);
    world->epoch = epoch;
    float* end_times = world->fast.lanes.end_times;
    for (uint32_t row = 0; row < world->fast.count; row++) {
        if (end_times[row] < 2 * EPOCH_SECONDS) {
            end_times[row] -= shift;
        } else if (end_times[row] != NEVER) {
            const Progress* progress = &world->fast.progress[row];
            const wend_ticks end =
                progress->start + leg_time(progress_leg(world, progress), speed_pace(progress->speed));
            end_times[row] = lane_end_time(end - epoch);
        }
    }
}

// Moves the course's start on by a lap, and by as many more as can pass unheard before `time`. The last is left to be
// walked, which brings the facing to where ticking would have. Returns when that lap begins.
static wend_ticks progress_next_lap(const wend_world* world, Progress* progress, const Course* course, double pace,
                                    wend_ticks end, wend_ticks time) {
    const wend_ticks lead_in = leg_time(&course->legs.items[course->loop_leg - 1], pace);
    const wend_ticks period = end - progress->start - lead_in;
    progress->start += period;
    if (time - end >= 2 * period && (pace != 0 || course_lap_length(course) == 0) &&
        (world->entities.items[progress->slot].events & course->events) == 0) {
        progress->start += ((time - end) / period - 1) * period;
    }
    return progress->start + lead_in;
}

// Takes an NPC through every leg that has ended by `time`.
static inline void fast_advance(wend_world* world, uint32_t row, Progress* progress, wend_ticks time, Report* report) {
    const double pace = speed_pace(progress->speed);
    const Course* course = &world->tracks.items[progress->track].course;
    const Leg* leg = &course->legs.items[progress->leg];
    wend_ticks end = progress->start + leg_time(leg, pace);
    while (end <= time && !report_overflows(report)) {
        uint32_t next = progress->leg + 1;
        if (next == course->legs.count && course->loop_leg == 0) {
            end = wend_report_joined(report, world, progress, end);
            course = &world->tracks.items[progress->track].course;
            leg = &course->legs.items[progress->leg];
            progress->start = end - leg_time(leg, pace);
            if (leg->kind == LEG_END) {
                break;
            }
            continue;
        }
        const bool laps = next == course->legs.count;
        next = laps ? course->loop_leg : next;
        report_leg_change(report, world, progress, leg, &course->legs.items[next], end);
        if (laps) {
            end = progress_next_lap(world, progress, course, pace, end, time);
        }
        progress->leg = next;
        leg = &course->legs.items[next];
        if (leg->kind == LEG_END || leg_is_held(leg, pace)) {
            break;
        }
        if (leg->turns) {
            progress->facing = facing_turn(progress->facing, world->turning, end, leg->heading);
        }
        end = progress->start + leg_time(leg, pace);
    }
    if (report->rehearsal) {
        return;
    }
    if (leg->kind == LEG_END || leg_is_held(leg, pace)) {
        wend_fast_set_state(world, row, (LegState){.remaining = leg_length(leg)});
    } else {
        lanes_set_leg(world, row, leg, progress->speed, end);
    }
}

// A rehearsal comes before the epoch moves. Rounding may then put a far end time just after the clock, so it looks a
// little further; the ticks decide.
static float fast_scan_time(const wend_world* world, wend_ticks time, const Report* report) {
    return report->rehearsal ? lane_clock(time - world->epoch) * 1.000001F : world->lane_time;
}

void wend_fast_step(wend_world* world, uint32_t first, uint32_t end, wend_ticks time, Report* report) {
    const FastTable* table = &world->fast;
    const float now = fast_scan_time(world, time, report);
    uint32_t rows[SCAN_ROWS + 1];
    for (uint32_t start = first; start < end; start += SCAN_ROWS) {
        const uint32_t count =
            world->kernel->find_due(table->lanes.end_times, start, min_u(start + SCAN_ROWS, end), now, rows);
        for (uint32_t i = 0; i < count; i++) {
            PREFETCH(&table->progress[rows[i]]);
            PREFETCH(&table->lanes.ends[rows[i]]);
            PREFETCH(&table->lanes.velocities[rows[i]]);
        }
        for (uint32_t i = 0; i < count; i++) {
            Progress* progress = &table->progress[rows[i]];
            Progress copy;
            if (report->rehearsal) {
                if (world->entities.items[progress->slot].events == 0) {
                    continue;
                }
                copy = *progress;
                progress = &copy;
            }
            fast_advance(world, rows[i], progress, time, report);
        }
    }
}
