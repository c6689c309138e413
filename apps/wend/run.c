// wend run: steps a scene's world, records it, and sums it up.
#include "commands.h"
#include "record.h"
#include "saves.h"

#include "common/format.h"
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
    LOAD,
    ADAPT,
    SKIP,
    SAVE,
    THREADS,
    JSON,
    FLAG_COUNT
};

// Seconds: short of the century at which ticks from seconds stop growing.
static const double LATEST_END = 3e9;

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

// Moves on to the first time after `now`, which after a skip or a load may be far off.
static void beat_pass(Beat* rate, wend_ticks now) {
    const uint64_t near = (uint64_t)(wend_ticks_to_seconds(now) * rate->count / rate->seconds);
    if (near > rate->next + 1) {
        rate->next = near - 1;
    }
    while (beat_time(rate) <= now) {
        rate->next++;
    }
}

static wend_ticks job_time(const RunJob* job) {
    return wend_world_get_time(wend_scene_get_world(job->stages.scene));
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
    const Option* flags = job->flags;
    const RunFiles files = {flags[TRACE].text, flags[EVENTS].text, flags[SAVE].text, flags[LOAD].text};
    // The files are opened before the bake, so that a bad path does not wait for it.
    if (!recorder_open(&job->record, job->stages.scene, files) ||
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
    const bool advances = time > job_time(job);
    const double start = stopwatch();
    wend_error error;
    if (wend_scene_step_to(job->stages.scene, time, &error) != WEND_OK) {
        return REFUSE("at %g s: %s", wend_ticks_to_seconds(time), error.message);
    }
    wend_world_read_positions(world, 0, npc_count, job->positions);
    if (advances) {
        job->step_time += stopwatch() - start;
        job->step_count++;
    }
    job->event_count += wend_scene_get_events(job->stages.scene).count;
    record_events(&job->record);
    return true;
}

static wend_ticks earlier(wend_ticks a, wend_ticks b) {
    return a < b ? a : b;
}

// Brings the world to where the run starts. A step of no length brings out a new world's first events. A loaded one
// has had it, and another would give its searches more work than an unbroken run does.
static bool begin(RunJob* job) {
    const Option* flags = job->flags;
    wend_scene* scene = job->stages.scene;
    const bool is_loaded = !flags[LOAD].given || load_scene(scene, flags[LOAD].text, flags[ADAPT].given);
    stages_report_notes(&job->stages);
    if (!is_loaded || (flags[SKIP].given && !stages_skip(&job->stages, flags[SKIP].number)) ||
        (!flags[LOAD].given && !step(job, job_time(job)))) {
        return false;
    }
    if (flags[TRACE].given) {
        wend_world_read_positions(wend_scene_get_world(scene), 0, wend_scene_get_info(scene).npc_count, job->positions);
        record_positions(&job->record, job->positions);
    }
    return true;
}

// Stops at every frame, at every row of the trace that falls between two, and at the end. Frames and rows count from
// time 0, so that a run that is saved and loaded takes the same steps as one that is not.
static bool simulate(RunJob* job) {
    const Option* flags = job->flags;
    if (wend_ticks_to_seconds(job_time(job)) + flags[SECONDS].number > LATEST_END) {
        return REFUSE("a run must end by %g s", LATEST_END);
    }
    const wend_ticks end = job_time(job) + wend_ticks_from_seconds(flags[SECONDS].number);
    Beat frames = {1, flags[HZ].number, 0};
    Beat rows = flags[TRACE_EVERY].given ? (Beat){flags[TRACE_EVERY].number, 1, 0} : frames;
    while (job_time(job) < end && !recorder_failed(&job->record)) {
        beat_pass(&frames, job_time(job));
        beat_pass(&rows, job_time(job));
        if (!step(job, earlier(end, earlier(beat_time(&frames), beat_time(&rows))))) {
            return false;
        }
        if (flags[TRACE].given && (!flags[TRACE_EVERY].given || job_time(job) >= beat_time(&rows))) {
            record_positions(&job->record, job->positions);
        }
    }
    return true;
}

static void print_summary(const RunJob* job, FILE* stream) {
    const wend_scene_info scene = wend_scene_get_info(job->stages.scene);
    const wend_world_info world = wend_world_get_info(wend_scene_get_world(job->stages.scene));
    const wend_day_time clock = wend_world_get_day_time(wend_scene_get_world(job->stages.scene));
    const uint64_t hash = wend_world_get_hash(wend_scene_get_world(job->stages.scene));
    const double time = wend_ticks_to_seconds(job_time(job));
    const double seconds = job->flags[SECONDS].number;
    const double step_us = job->step_count != 0 ? 1e6 * job->step_time / (double)job->step_count : 0;
    if (job->flags[JSON].given) {
        (void)fprintf(stream,
                      "{\"npcs\": %u, \"fast_npcs\": %u, \"routes\": %u, \"seconds\": %.15g, \"steps\": %" PRIu64
                      ", \"events\": %" PRIu64 ", \"kernel\": \"%s\", \"load_ms\": %.3f, \"bake_ms\": %.3f"
                      ", \"plan_ms\": %.3f, \"step_us\": %.3f, \"searching\": %u, \"time\": %.6f, \"day\": %" PRId64
                      ", \"time_of_day\": \"%s\", \"hash\": \"%016" PRIx64 "\"}\n",
                      scene.npc_count, world.fast_count, scene.walk_count, seconds, job->step_count, job->event_count,
                      wend_kernel_name(world.kernel), 1e3 * job->load_time, 1e3 * job->bake_time, 1e3 * job->plan_time,
                      step_us, world.searching_count, time, clock.day, format_hour(clock.hour).text, hash);
        return;
    }
    (void)fprintf(stream, "NPCs     %u, of which %u on the fast path (%s)\n", scene.npc_count, world.fast_count,
                  wend_kernel_name(world.kernel));
    (void)fprintf(stream, "routes   %u, planned and peopled in %.1f ms\n", scene.walk_count, 1e3 * job->plan_time);
    (void)fprintf(stream, "level    loaded in %.1f ms, baked in %.1f ms\n", 1e3 * job->load_time, 1e3 * job->bake_time);
    (void)fprintf(stream, "steps    %" PRIu64 " over %.15g s, %.2f us each\n", job->step_count, seconds, step_us);
    (void)fprintf(stream, "events   %" PRIu64 "\n", job->event_count);
    (void)fprintf(stream, "clock    %.15g s, day %" PRId64 " at %s\n", time, clock.day, format_hour(clock.hour).text);
    (void)fprintf(stream, "hash     %016" PRIx64 "\n", hash);
}

static bool takes_standard_output(const Option* flag) {
    return flag->given && output_is_standard(flag->text);
}

static ExitCode run_scene(const Option* flags, const wend_scene_def* def) {
    RunJob job = {.flags = flags};
    const bool simulated = prepare(&job, *def) && begin(&job) && simulate(&job) &&
                           (!flags[SAVE].given || save_scene(job.stages.scene, job.record.save));
    ExitCode code = EXIT_TROUBLE;
    if (recorder_close(&job.record, simulated)) {
        const bool taken = takes_standard_output(&flags[TRACE]) || takes_standard_output(&flags[EVENTS]) ||
                           takes_standard_output(&flags[SAVE]);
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
    if (flags[ADAPT].given && !flags[LOAD].given) {
        return refuse_usage(command, "--adapt goes with --load");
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
        [LOAD] = {"--load", "FILE", "start from a snapshot of this scene", .kind = OPTION_TEXT},
        [ADAPT] = {"--adapt", NULL, "open it though the level has changed, and list what that moves",
                   .kind = OPTION_SWITCH},
        [SKIP] = {"--skip", "S", "jump the clock first, without the events passed over", 0, 1e9, .kind = OPTION_NUMBER},
        [SAVE] = {"--save", "FILE", "write a snapshot at the end", .kind = OPTION_TEXT},
        [THREADS] = threads_flag("threads to work on (1); the results are the same"),
        [JSON] = {"--json", NULL, "print the summary as JSON", .kind = OPTION_SWITCH},
    };
    CommandLine command = {
        .name = "wend run",
        .usage = "SCENE --seconds S [--hz 60] [--trace FILE] [--trace-every S] [--events FILE]\n"
                 "                [--load FILE] [--adapt] [--skip S] [--save FILE] [--threads 1] [--json]",
        .about = "Steps a scene's world, works out every position at every step, and prints a summary.",
        .operand_name = "SCENE",
        .tables = {flags},
    };
    LevelFlags level;
    wend_scene_def def;
    ExitCode code;
    if (!parse_level_command(&command, &level, count, arguments, &def, &code) || !check_flags(&command, flags)) {
        return code;
    }
    return run_scene(flags, &def);
}
