// A step of the fast path. The kernel scans the column of end times for the few rows whose leg has ended. Each of those
// rows goes on to its next leg, and gets new values in the columns. No position is computed here.
#include "move/fast.h"

#include "move/tempo.h"

#include "base/hints.h"
#include "world/watch.h"

enum {
    SCAN_ROWS = 2048, // rows scanned at once; the few that are due are then prefetched together
    FETCH_AHEAD = 12, // changes of leg
};

// An end time within two epochs is a whole number of 2^-17 s, rounded down. A float holds that exactly, and still does
// when the epoch moves, so the columns have the same bits however the time was cut into steps.
static inline float column_end_time(wend_ticks since_epoch) {
    if (since_epoch >= 2 * EPOCH_TICKS) {
        return epoch_clock(since_epoch);
    }
    return since_epoch < 0 ? -1
                           : (float)(int32_t)((uint64_t)since_epoch * 256 / (WEND_TICKS_PER_SECOND / 512)) * 0x1p-17F;
}

static inline void columns_set_leg(wend_world* world, uint32_t row, const Leg* leg, float speed, wend_ticks end) {
    const LegColumns* columns = &world->fast.columns;
    columns->ends[row] = leg->end;
    columns->velocities[row] = leg_velocity(leg, speed);
    columns->end_times[row] = column_end_time(end - world->epoch);
}

// For a row among the world's `eased`.
static inline void columns_set_eased_leg(wend_world* world, uint32_t row, const Leg* leg, float speed, wend_ticks end) {
    if (!leg_is_eased(leg)) {
        columns_set_leg(world, row, leg, speed, end);
        world->eased.items[row] = (wend_vec3){0};
        return;
    }
    const LegColumns* columns = &world->fast.columns;
    const Bezier curve = leg_curve(leg);
    const double per_second = speed / leg_length(leg);
    const Vec velocity = vec_scale(vec_sub(curve.to, curve.control), 2 * per_second);
    const Vec half = vec_scale(bezier_bend(&curve), per_second * per_second);
    columns->ends[row] = leg->end;
    columns->velocities[row] = (wend_vec3){(float)velocity.x, (float)velocity.y, (float)velocity.z};
    columns->end_times[row] = column_end_time(end - world->epoch);
    world->eased.items[row] = (wend_vec3){(float)half.x, (float)half.y, (float)half.z};
}

// The columns take a link's arc one segment at a time.
static void columns_set_link(wend_world* world, uint32_t row, const Leg* leg, wend_ticks end) {
    const LegColumns* columns = &world->fast.columns;
    const uint32_t slot = world->fast.progress[row].slot;
    const Transit transit = leg_transit(leg, entity_routine(world, slot), end);
    Ride ride;
    const LinkArc arc = transit_arc(world, slot, &transit, &ride);
    const wend_ticks duration = transit.duration;
    const ArcSegment segment = wend__link_arc_segment_at(&arc, link_share(end, duration, world->time));
    const double seconds = wend_ticks_to_seconds(duration) * (segment.shares.high - segment.shares.low);
    columns->ends[row] = vec_round(segment.to);
    columns->velocities[row] = vec_round(vec_scale(vec_sub(segment.to, segment.from), seconds > 0 ? 1 / seconds : 0));
    columns->end_times[row] =
        column_end_time(end - (wend_ticks)((1 - segment.shares.high) * (double)duration + 1) - world->epoch);
}

static void columns_refresh(wend_world* world, uint32_t row) {
    WEND_ASSERT(row < world->fast.count);
    const Progress* progress = &world->fast.progress[row];
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (row < world->eased.count) {
        world->eased.items[row] = (wend_vec3){0};
    }
    if (leg_is_held(leg, pace)) {
        const LegColumns* columns = &world->fast.columns;
        columns->ends[row] =
            vec_round(progress_place(world, progress, NULL, (LegState){.remaining = progress->held}, world->time));
        columns->velocities[row] = (wend_vec3){0};
        columns->end_times[row] = leg_is_invalid(leg) ? column_end_time(-1) : NEVER; // due until the NPC is taken off
        return;
    }
    const wend_ticks end = progress->start + leg_time(leg, pace);
    if (leg_is_link(leg)) {
        columns_set_link(world, row, leg, end);
    } else if (row < world->eased.count) {
        columns_set_eased_leg(world, row, leg, end > world->time ? progress->speed : 0, end);
        if (end == world->time) { // a gait has no instant of rest between two legs
            world->fast.columns.velocities[row] =
                vec_round(vec_scale(wend__progress_rate(world, progress, 0), progress->speed));
        }
    } else {
        columns_set_leg(world, row, leg, end > world->time ? progress->speed : 0, end);
    }
}

void wend__fast_refresh(wend_world* world, uint32_t row) {
    columns_refresh(world, row);
    observe_entity(world, world->fast.progress[row].slot);
}

void wend__fast_move_epoch(wend_world* world, wend_ticks time) {
    const wend_ticks epoch = time - time % EPOCH_TICKS;
    const float shift = epoch_clock(epoch - world->epoch);
    world->epoch = epoch;
    float* end_times = world->fast.columns.end_times;
    for (uint32_t row = 0; row < world->fast.count; row++) {
        if (end_times[row] < 2 * EPOCH_SECONDS) {
            end_times[row] -= shift;
        } else if (end_times[row] != NEVER) {
            const Progress* progress = &world->fast.progress[row];
            const wend_ticks end =
                progress->start + leg_time(progress_leg(world, progress), speed_pace(progress->speed));
            end_times[row] = column_end_time(end - epoch);
        }
    }
}

// The time that a scan compares with. Counting events comes before the epoch moves. Rounding may then put a far end
// time just after the clock, so the scan looks a little further; the ticks decide.
static float fast_scan_time(const wend_world* world, wend_ticks time) {
    const wend_ticks since_epoch = time - world->epoch;
    return epoch_clock(since_epoch) * (since_epoch < EPOCH_TICKS ? 1 : 1.000001F);
}

// Whether wend__clock_advance, by the world's time, comes to the same leg and facing as a change that is yet to be
// made.
static inline bool clock_agrees(const wend_world* world, const LegChange* change, Facing facing) {
    Progress before = world->fast.progress[change->row];
    TaskOutput output = {.dry_run = true, .silent = true};
    CursorCopy copy;
    const Cursor cursor = cursor_copy(cursor_of(world, &before, &output), &copy);
    wend__clock_advance(&cursor, world->time);
    return copy.progress.leg == change->next && copy.progress.start == change->start &&
           copy.progress.facing.bits == facing.bits;
}

// A shortcut for wend__clock_advance that covers nearly every change of leg: an NPC moves on to the next leg of its
// lap, and is still on that leg at `time`. This half changes nothing. In any other case the result has no `leg`.
static ALWAYS_INLINE LegChange fast_plan_change(const wend_world* world, uint32_t row, wend_ticks time) {
    const Progress* progress = &world->fast.progress[row];
    const Track* track = world_track(world, progress->track);
    const Course* course = &track->course;
    const double pace = speed_pace(progress->speed);
    const Leg* legs = course->legs.items;
    const Leg* ended = &legs[progress->leg];
    const uint32_t next = course_next_leg(course, progress->leg);
    if (next == 0 || ((!legs[next].turns || legs[next].kind != LEG_MOVE) && legs[next].kind != LEG_CURVE) ||
        legs[next].doorway || course_has_seats(course) || ((ended->flags | legs[next].flags) & LEG_INVALID) != 0 ||
        pace == 0 || ended->animates || track_is_timed(track)) {
        return (LegChange){.row = row, .slot = progress->slot};
    }
    LegChange change = {
        .time = progress->start + leg_time(ended, pace), .row = row, .slot = progress->slot, .next = next};
    change.start = change.time - leg_start_time(&legs[next], pace);
    change.end = change.start + leg_time(&legs[next], pace);
    change.leg = change.time <= time && time < change.end ? &legs[next] : NULL;
    return change;
}

static void fast_make_eased_change(wend_world* world, const LegChange* change) {
    Progress* progress = &world->fast.progress[change->row];
    const Leg* leg = change->leg;
    const Leg* ended = progress_leg(world, progress);
    const Facing facing =
        legs_meet_at_tangent(ended, leg)
            ? leg_take_tangent(leg, progress->facing)
            : facing_turn(leg_settle_facing(ended, progress->facing, 0), entity_turning(world, change->slot),
                          change->time, leg_heading(leg, leg_length(leg)));
    WEND_ASSERT(clock_agrees(world, change, facing));
    progress->start = change->start;
    progress->leg = change->next;
    progress->facing = facing;
    columns_set_eased_leg(world, change->row, leg, progress->speed, change->end);
    uint64_t* walked = entity_odometer(world, change->slot);
    if (walked != NULL) {
        *walked += leg_odometer_left(leg, leg_length(leg));
    }
}

static ALWAYS_INLINE void fast_make_change(wend_world* world, const LegChange* change) {
    if (change->row < world->eased.count) {
        fast_make_eased_change(world, change);
        return;
    }
    Progress* progress = &world->fast.progress[change->row];
    const Leg* leg = change->leg;
    const Facing facing = facing_turn(progress->facing, world->turning, change->time, leg->heading);
    WEND_ASSERT(clock_agrees(world, change, facing));
    progress->start = change->start;
    progress->leg = change->next;
    progress->facing = facing;
    columns_set_leg(world, change->row, leg, progress->speed, change->end);
}

// Takes a row through any number of legs of any kind.
static void fast_advance(wend_world* world, uint32_t row, TaskOutput* output) {
    Progress* progress = &world->fast.progress[row];
    const Cursor cursor = cursor_of(world, progress, output);
    wend__clock_advance(&cursor, world->time);
    columns_refresh(world, row);
    if (leg_is_invalid(progress_leg(world, progress)) ||
        (world_watches(world) && progress_is_watched(world, progress))) {
        world->entity_links.items[progress->slot].next_held = output->held;
        output->held = progress->slot + 1;
    }
}

// Works out what becomes of a row by `time`, and counts its events.
static inline LegChange fast_count_events(wend_world* world, uint32_t row, wend_ticks time, TaskOutput* output) {
    Progress* progress = &world->fast.progress[row];
    const wend_event_kinds listens = entity_events(world, progress->slot);
    LegChange change = fast_plan_change(world, row, time);
    if (listens == 0) {
        return change;
    }
    const Track* track = world_track(world, progress->track);
    const Leg* ended = progress_leg(world, progress);
    if (change.leg == NULL || leg_is_link(ended)) {
        CursorCopy copy;
        const Cursor cursor = cursor_copy(cursor_of(world, progress, output), &copy);
        wend__clock_advance(&cursor, time);
        change.leg = NULL;
    } else if (!track_leads_on(track)) {
        change.kinds = stop_events(&track->course, ended->stop,
                                   listens & leg_change_events(&track->course, progress->leg, change.next));
        change.route = track->route;
        change.stop = ended->stop;
        for (wend_event_kinds kinds = change.kinds; kinds != 0; kinds &= kinds - 1) {
            output->event_count++;
        }
    }
    return change;
}

// The rows that one scan found due.
typedef struct DueRows {
    uint32_t count;
    uint32_t rows[SCAN_ROWS + 1];
} DueRows;

static inline void fast_fetch_legs(const wend_world* world, const Progress* progress) {
    const Leg* leg = progress_leg(world, progress);
    PREFETCH(leg);
    PREFETCH(leg + 1);
    PREFETCH(&leg[1].flags);
}

static void fast_count_rows(wend_world* world, const DueRows* due, wend_ticks time, TaskOutput* output) {
    const uint32_t first = output->change_count;
    output->change_count += due->count;
    if (output->change_count > output->change_room) {
        return;
    }
    for (uint32_t i = 0; i < due->count; i++) {
        const Progress* progress = &world->fast.progress[due->rows[i]];
        fast_fetch_legs(world, progress);
        if (progress->slot < world->event_masks.count) {
            PREFETCH(&world->event_masks.items[progress->slot]);
        }
    }
    for (uint32_t i = 0; i < due->count; i++) {
        output->changes[first + i] = fast_count_events(world, due->rows[i], time, output);
    }
}

// For a row whose leg is about to change.
static void fast_observe(const wend_world* world, uint32_t row, TaskOutput* output) {
    const uint32_t slot = world->fast.progress[row].slot;
    observe_in_task(world, slot, output);
    if (world->observers.interpolates) {
        observe_before(world, slot,
                       row_position_at(world, row, epoch_clock(world->observers.last_step.from - world->epoch)));
    }
}

static void fast_advance_rows(wend_world* world, const DueRows* due, TaskOutput* output) {
    const wend_ticks time = world->time;
    for (uint32_t i = 0; i < due->count; i++) {
        fast_fetch_legs(world, &world->fast.progress[due->rows[i]]);
    }
    for (uint32_t i = 0; world->observers.any && i < due->count; i++) {
        fast_observe(world, due->rows[i], output);
    }
    for (uint32_t i = 0; i < due->count; i++) {
        const LegChange change = fast_plan_change(world, due->rows[i], time);
        if (change.leg != NULL) {
            fast_make_change(world, &change);
        } else {
            fast_advance(world, change.row, output);
        }
    }
}

// The second half of a step that has counted its events.
static void fast_finish_changes(wend_world* world, TaskOutput* output) {
    const FastTable* table = &world->fast;
    for (uint32_t i = 0; i < output->change_count; i++) {
        const LegChange* ahead = &output->changes[min_u(i + FETCH_AHEAD, output->change_count - 1)];
        PREFETCH(&table->progress[ahead->row]);
        PREFETCH(&table->columns.ends[ahead->row]);
        PREFETCH(&table->columns.velocities[ahead->row]);
        PREFETCH(&table->columns.end_times[ahead->row]);
        PREFETCH(&world->entity_pool.slots.items[ahead->slot]);
        PREFETCH(ahead->leg);
        const LegChange* change = &output->changes[i];
        if (world->observers.any) {
            fast_observe(world, change->row, output);
        }
        if (change->leg == NULL) {
            fast_advance(world, change->row, output);
            continue;
        }
        if (change->kinds != 0) {
            const AtStop at = {change->time, change->route, change->slot, change->stop};
            wend__output_stop_events(output, world, world_track(world, table->progress[change->row].track), &at,
                                     change->kinds);
        }
        fast_make_change(world, change);
    }
}

// Each scan's rows are fetched from memory while the next scan runs.
void wend__fast_step(wend_world* world, uint32_t first, uint32_t end, wend_ticks time, TaskOutput* output) {
    WEND_ASSERT(first % SCAN_BLOCK == 0 && (output->dry_run ? output->changes != NULL : time == world->time));
    if (output->changes != NULL && !output->dry_run) {
        fast_finish_changes(world, output);
        return;
    }
    WEND_ASSERT(output->dry_run || output->silent || world->listener_count == 0);
    const FastTable* table = &world->fast;
    const float now = output->dry_run ? fast_scan_time(world, time) : world->epoch_seconds;
    DueRows scans[2];
    DueRows* waiting = &scans[0];
    waiting->count = 0;
    for (uint32_t start = first; start < end || waiting->count > 0; start += SCAN_ROWS) {
        DueRows* found = &scans[waiting == scans];
        found->count = start < end ? world->kernel->find_due(table->columns.end_times, start,
                                                             min_u(start + SCAN_ROWS, end), now, found->rows)
                                   : 0;
        for (uint32_t i = 0; i < found->count; i++) {
            PREFETCH(&table->progress[found->rows[i]]);
            if (!output->dry_run) {
                PREFETCH(&table->columns.ends[found->rows[i]]);
                PREFETCH(&table->columns.velocities[found->rows[i]]);
            }
            if (found->rows[i] < world->eased.count) {
                PREFETCH(&world->eased.items[found->rows[i]]);
            }
        }
        if (output->changes != NULL) {
            fast_count_rows(world, waiting, time, output);
        } else {
            fast_advance_rows(world, waiting, output);
        }
        waiting = found;
    }
}
