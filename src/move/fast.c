// A step of the fast path. The kernel scans the column of end times for the few rows whose leg has ended. Each of those
// rows goes on to its next leg, and gets new values in the columns. No position is computed here.
#include "move/fast.h"

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

enum {
    SCAN_ROWS = 2048
}; // rows scanned at once; the few that are due are then prefetched together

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

// The columns hold only straight motion, so they take a link's arc one segment at a time.
static void columns_set_link(wend_world* world, uint32_t row, const Leg* leg, wend_ticks end) {
    const LegColumns* columns = &world->fast.columns;
    const LinkArc arc = leg_link_arc(leg);
    const wend_ticks duration = leg_duration(leg);
    const ArcSegment segment = wend__link_arc_segment_at(&arc, link_share(end, duration, world->time));
    const double seconds = wend_ticks_to_seconds(duration) * (segment.shares.high - segment.shares.low);
    columns->ends[row] = vec_round(segment.to);
    columns->velocities[row] = vec_round(vec_scale(vec_sub(segment.to, segment.from), seconds > 0 ? 1 / seconds : 0));
    columns->end_times[row] =
        column_end_time(end - (wend_ticks)((1 - segment.shares.high) * (double)duration + 1) - world->epoch);
}

void wend__fast_refresh(wend_world* world, uint32_t row) {
    WEND_ASSERT(row < world->fast.count);
    const Progress* progress = &world->fast.progress[row];
    const Leg* leg = progress_leg(world, progress);
    const double pace = speed_pace(progress->speed);
    if (leg_is_held(leg, pace)) {
        const LegColumns* columns = &world->fast.columns;
        columns->ends[row] = vec_round(leg_place(leg, (LegState){.remaining = progress->held}, world->time));
        columns->velocities[row] = (wend_vec3){0};
        columns->end_times[row] = leg_is_invalid(leg) ? column_end_time(-1) : NEVER; // due until the NPC is taken off
        return;
    }
    const wend_ticks end = progress->start + leg_time(leg, pace);
    if (leg_is_link(leg)) {
        columns_set_link(world, row, leg, end);
    } else {
        columns_set_leg(world, row, leg, end > world->time ? progress->speed : 0, end);
    }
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

// The time that a scan compares with. A dry run comes before the epoch moves. Rounding may then put a far end time just
// after the clock, so a dry run looks a little further; the ticks decide.
static float fast_scan_time(const wend_world* world, wend_ticks time, const TaskOutput* output) {
    return output->dry_run ? epoch_clock(time - world->epoch) * 1.000001F : world->epoch_seconds;
}

// Whether wend__clock_advance takes a progress to the same leg and facing by `time`.
static inline bool clock_agrees(const wend_world* world, Progress before, const Progress* after, wend_ticks time) {
    TaskOutput output = {.dry_run = true, .silent = true};
    CursorCopy copy;
    const Cursor cursor = cursor_copy(cursor_of(world, &before, &output), &copy);
    wend__clock_advance(&cursor, time);
    return copy.progress.leg == after->leg && copy.progress.start == after->start &&
           copy.progress.facing.bits == after->facing.bits;
}

// A shortcut for wend__clock_advance that covers nearly every change of leg: an NPC that listens for no events moves on
// to the next leg of its lap, and is still on that leg at `time`. False, with nothing changed, in any other case.
static inline bool fast_advance_simply(wend_world* world, uint32_t row, wend_ticks time) {
    Progress* progress = &world->fast.progress[row];
    const Track* track = world_track(world, progress->track);
    const Course* course = &track->course;
    const double pace = speed_pace(progress->speed);
    const Leg* legs = course->legs.items;
    const Leg* ended = &legs[progress->leg];
    const uint32_t next = course_next_leg(course, progress->leg);
    if (next == 0 || !legs[next].turns || legs[next].kind != LEG_MOVE ||
        ((ended->flags | legs[next].flags) & LEG_INVALID) != 0 || pace == 0 || ended->animates ||
        track_is_timed(track)) {
        return false;
    }
    const wend_ticks change = progress->start + leg_time(ended, pace);
    const wend_ticks start = change - leg_start_time(&legs[next], pace);
    const wend_ticks end = start + leg_time(&legs[next], pace);
    if (change > time || end <= time) {
        return false;
    }
    const Progress before = *progress;
    progress->start = start;
    progress->leg = next;
    progress->facing = facing_turn(progress->facing, world->turning, change, legs[next].heading);
    WEND_ASSERT(clock_agrees(world, before, progress, time));
    columns_set_leg(world, row, &legs[next], progress->speed, end);
    return true;
}

// The rows that one scan found due.
typedef struct DueRows {
    uint32_t count;
    uint32_t rows[SCAN_ROWS + 1];
} DueRows;

static void fast_dry_run_rows(wend_world* world, const DueRows* due, wend_ticks time, TaskOutput* output) {
    for (uint32_t i = 0; i < due->count; i++) {
        Progress* progress = &world->fast.progress[due->rows[i]];
        if (output_listens(output, world, progress->slot) != 0) {
            CursorCopy copy;
            const Cursor cursor = cursor_copy(cursor_of(world, progress, output), &copy);
            wend__clock_advance(&cursor, time);
        }
    }
}

static void fast_advance_rows(wend_world* world, const DueRows* due, wend_ticks time, TaskOutput* output) {
    Progress* progress = world->fast.progress;
    for (uint32_t i = 0; i < due->count; i++) {
        const Leg* leg = progress_leg(world, &progress[due->rows[i]]);
        PREFETCH(leg);
        PREFETCH(leg + 1);
    }
    for (uint32_t i = 0; i < due->count; i++) {
        const uint32_t row = due->rows[i];
        if (output_listens(output, world, progress[row].slot) != 0 || !fast_advance_simply(world, row, time)) {
            const Cursor cursor = cursor_of(world, &progress[row], output);
            wend__clock_advance(&cursor, time);
            wend__fast_refresh(world, row);
            if (leg_is_invalid(progress_leg(world, &progress[row]))) {
                world->entity_links.items[progress[row].slot].next_held = output->held;
                output->held = progress[row].slot + 1;
            }
        }
    }
}

// Each scan's rows are fetched from memory while the next scan runs.
void wend__fast_step(wend_world* world, uint32_t first, uint32_t end, wend_ticks time, TaskOutput* output) {
    WEND_ASSERT(first % SCAN_BLOCK == 0);
    const FastTable* table = &world->fast;
    const float now = fast_scan_time(world, time, output);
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
            PREFETCH(&table->columns.ends[found->rows[i]]);
            PREFETCH(&table->columns.velocities[found->rows[i]]);
        }
        if (output->dry_run) {
            fast_dry_run_rows(world, waiting, time, output);
        } else {
            fast_advance_rows(world, waiting, time, output);
        }
        waiting = found;
    }
}
