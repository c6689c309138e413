// wend run: steps a scene's world, records it, and sums it up.
#include "commands.h"
#include "record.h"

#include "common/level_flags.h"
#include "common/stages.h"
#include "wend/wend.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SECONDS,
    HZ,
    TRACE,
    TRACE_EVERY,
    EVENTS,
    THREADS,
    JSON,
    FLAG_COUNT
};

typedef struct RunJob {
    const Option* flags;
    Stages stages;
    Recorder record;
    wend_vec3* positions;
    uint64_t step_count, event_count;
    double load_time, bake_time, plan_time, step_time; // Seconds of real time.
} RunJob;

// Times at a steady rate. Each is worked out from its number, so rounding never adds up.
typedef struct Beat {
    double seconds, count; // `count` of them in every `seconds`.
    uint64_t next;
} Beat;

static wend_ticks beat_time(const Beat* rate) {
    return wend_ticks_from_seconds((double)rate->next * rate->seconds / rate->count);
}

static bool run_stage(RunJob* job, wend_status (*stage)(wend_scene*, wend_error*), double* time) {
    const bool done = stages_run(&job->stages, stage);
    *time = job->stages.seconds;
    return done;
}

static bool prepare(RunJob* job, wend_scene_def def) {
    if (!stages_load(&job->stages, def, (uint32_t)job->flags[THREADS].whole)) {
        return false;
    }
    job->load_time = job->stages.seconds;
    // The files are opened before the bake, so that a bad path does not wait for it.
    if (!recorder_open(&job->record, job->stages.scene, job->flags[TRACE].text, job->flags[EVENTS].text) ||
        !run_stage(job, wend_scene_bake_used, &job->bake_time) ||
        !run_stage(job, wend_scene_build_world, &job->plan_time)) {
        return false;
    }
    const size_t npc_count = wend_scene_get_info(job->stages.scene).npc_count;
    if (npc_count == 0) {
        report("note: %s has no NPCs", def.path);
    }
    job->positions = calloc(npc_count + 1, sizeof *job->positions);
    return job->positions != NULL || REFUSE("out of memory");
}

// Moves to a time, and works out every position. The timing leaves the recording out.
static bool step(RunJob* job, wend_ticks time) {
    wend_world* world = wend_scene_get_world(job->stages.scene);
    const uint32_t npc_count = wend_scene_get_info(job->stages.scene).npc_count;
    const double start = stopwatch();
    wend_error error;
    if (wend_world_step_to(world, time, &error) != WEND_OK) {
        return REFUSE("at %g s: %s", wend_ticks_to_seconds(time), error.message);
    }
    wend_world_read_positions(world, 0, npc_count, job->positions);
    // The step to time 0 only brings out the events of the start.
    if (time > 0) {
        job->step_time += stopwatch() - start;
        job->step_count++;
    }
    job->event_count += wend_world_get_events(world).count;
    record_events(&job->record);
    return true;
}

static wend_ticks earlier(wend_ticks a, wend_ticks b) {
    return a < b ? a : b;
}

// Stops at every frame, at every row of the trace that falls between two, and at the end.
static bool simulate(RunJob* job) {
    const Option* flags = job->flags;
    const wend_ticks end = wend_ticks_from_seconds(flags[SECONDS].number);
    Beat frames = {1, flags[HZ].number, 0};
    Beat rows = flags[TRACE_EVERY].given ? (Beat){flags[TRACE_EVERY].number, 1, 0} : frames;
    for (wend_ticks now = -1; now < end && !recorder_failed(&job->record);) {
        now = earlier(end, earlier(beat_time(&frames), beat_time(&rows)));
        if (!step(job, now)) {
            return false;
        }
        const bool on_row = now == beat_time(&rows);
        if (flags[TRACE].given && (on_row || (now == end && !flags[TRACE_EVERY].given))) {
            record_positions(&job->record, job->positions);
        }
        frames.next += now == beat_time(&frames);
        rows.next += on_row;
    }
    return true;
}

static void print_summary(const RunJob* job, FILE* stream) {
    const wend_scene_info scene = wend_scene_get_info(job->stages.scene);
    const wend_world_info world = wend_world_get_info(wend_scene_get_world(job->stages.scene));
    const double seconds = job->flags[SECONDS].number;
    const double step_us = job->step_count != 0 ? 1e6 * job->step_time / (double)job->step_count : 0;
    if (job->flags[JSON].given) {
        (void)fprintf(stream,
                      "{\"npcs\": %u, \"fast_npcs\": %u, \"routes\": %u, \"seconds\": %.15g, \"steps\": %" PRIu64
                      ", \"events\": %" PRIu64 ", \"kernel\": \"%s\", \"load_ms\": %.3f, \"bake_ms\": %.3f"
                      ", \"plan_ms\": %.3f, \"step_us\": %.3f}\n",
                      scene.npc_count, world.fast_count, scene.walk_count, seconds, job->step_count, job->event_count,
                      wend_kernel_name(world.kernel), 1e3 * job->load_time, 1e3 * job->bake_time, 1e3 * job->plan_time,
                      step_us);
        return;
    }
    (void)fprintf(stream, "NPCs     %u, of which %u on the fast path (%s)\n", scene.npc_count, world.fast_count,
                  wend_kernel_name(world.kernel));
    (void)fprintf(stream, "routes   %u, planned and peopled in %.1f ms\n", scene.walk_count, 1e3 * job->plan_time);
    (void)fprintf(stream, "level    loaded in %.1f ms, baked in %.1f ms\n", 1e3 * job->load_time, 1e3 * job->bake_time);
    (void)fprintf(stream, "steps    %" PRIu64 " over %.15g s, %.2f us each\n", job->step_count, seconds, step_us);
    (void)fprintf(stream, "events   %" PRIu64 "\n", job->event_count);
}

static bool takes_standard_output(const Option* flag) {
    return flag->given && output_is_standard(flag->text);
}

static ExitCode run_scene(const Option* flags, const wend_scene_def* def) {
    RunJob job = {.flags = flags};
    const bool simulated = prepare(&job, *def) && simulate(&job);
    ExitCode code = EXIT_TROUBLE;
    if (recorder_close(&job.record, simulated)) {
        const bool taken = takes_standard_output(&flags[TRACE]) || takes_standard_output(&flags[EVENTS]);
        print_summary(&job, taken ? stderr : stdout);
        code = finish_printing();
    }
    free(job.positions);
    stages_destroy(&job.stages);
    return code;
}

static bool check_flags(const CommandLine* command, const Option* flags) {
    if (!flags[SECONDS].given) {
        return refuse_usage(command, "--seconds is missing");
    }
    return !flags[TRACE_EVERY].given || flags[TRACE].given || refuse_usage(command, "--trace-every goes with --trace");
}

ExitCode run_command(int count, char** arguments) {
    Option flags[FLAG_COUNT + 1] = {
        [SECONDS] = {"--seconds", "S", "how long to simulate", 0, 1e9, .kind = OPTION_NUMBER},
        [HZ] = {"--hz", "RATE", "steps in a simulated second (60)", 1e-9, 1e6, .kind = OPTION_NUMBER, .number = 60},
        [TRACE] = {"--trace", "FILE", "write positions as CSV: time,npc,x,y,z; - is standard output",
                   .kind = OPTION_TEXT},
        [TRACE_EVERY] = {"--trace-every", "S", "seconds between the trace's times (every step)", 1e-6, 1e9,
                         .kind = OPTION_NUMBER},
        [EVENTS] = {"--events", "FILE", "write events as CSV: time,npc,event", .kind = OPTION_TEXT},
        [THREADS] = {"--threads", "N", "threads to work on (1); the results are the same", 1, MAX_THREADS,
                     .kind = OPTION_WHOLE, .whole = 1},
        [JSON] = {"--json", NULL, "print the summary as JSON", .kind = OPTION_SWITCH},
    };
    LevelFlags level;
    CommandLine command = {
        .name = "wend run",
        .usage = "SCENE --seconds S [--hz 60] [--trace FILE] [--trace-every S] [--events FILE] [--threads 1] [--json]",
        .about = "Steps a scene's world, works out every position at every step, and prints a summary.",
        .operand_name = "SCENE",
        .tables = {flags, level_flags_table(&level)},
    };
    wend_scene_def def = wend_scene_def_default();
    ExitCode code = EXIT_TROUBLE;
    if (!parse_command_line(&command, count, arguments, &code) || !check_flags(&command, flags) ||
        !level_flags_apply(&level, &command, &def)) {
        return code;
    }
    return run_scene(flags, &def);
}
