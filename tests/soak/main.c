// The soak: seeded random play with every feature at once, judged by the promise. See docs/promise.md.
#include "common/options.h"
#include "soak/draw.h"
#include "soak/trial.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SOAK_CLEAN = 0,
    SOAK_FAULT = 1,
    SOAK_USAGE = 2,
    SOAK_SKIPPED = 77, // as CTest is told
    MOST_SITES = 32,
};

enum {
    LEVELS,
    SEEDS,
    WITHOUT,
    REPLAY,
    SHRINK,
    NARRATE,
    OPTION_COUNT
};

static Option options[OPTION_COUNT + 1] = {
    [LEVELS] = {"--levels", "NAME,...", "The levels; by default all generated levels, meshes and Quake maps",
                .kind = OPTION_TEXT},
    [SEEDS] = {"--seeds", "FIRST-LAST", "The seeds, which are dealt out to the levels in turn; default 1-1000",
               .kind = OPTION_TEXT},
    [WITHOUT] = {"--without", "NAME,...", "Operations to leave out, or the NPCs that \"avoid\" or \"collide\"",
                 .kind = OPTION_TEXT},
    [REPLAY] = {"--replay", "FILE", "Plays a script that an earlier run printed", .kind = OPTION_TEXT},
    [SHRINK] = {"--shrink", "N", "Shrinks and prints the first N faults; default 1, or 0 for a replay",
                .kind = OPTION_WHOLE},
    [NARRATE] = {"--narrate", "N", "1 prints operations, events and activities; 2 also every position",
                 .kind = OPTION_WHOLE},
};

static const char* text_or(const Option* option, const char* otherwise) {
    return option->given ? option->text : otherwise;
}

static void print_shrunk(Trial* trial) {
    trial_shrink(trial);
    printf("# %s: %s\n", trial->verdict.kind, trial->verdict.details);
    script_print(&trial->script, stdout);
}

static int open_site(Site* site, const char* name) {
    const SiteStatus status = site_open(site, name);
    if (status == SITE_UNKNOWN) {
        (void)fprintf(stderr, "\"%s\" is not a level. The usual ones are %s\n", name, usual_sites);
    }
    return (int[]){[SITE_OPEN] = SOAK_CLEAN, [SITE_MISSING] = SOAK_SKIPPED, [SITE_UNKNOWN] = SOAK_USAGE}[status];
}

static int replay(Trial* trial, Site* site) {
    const int code =
        script_read(&trial->script, options[REPLAY].text) ? open_site(site, trial->script.level) : SOAK_USAGE;
    if (code != SOAK_CLEAN) {
        return code;
    }
    const bool has_fault = trial_replay(trial);
    if (has_fault && options[SHRINK].whole > 0) {
        print_shrunk(trial);
    } else if (has_fault) {
        printf("%s: %s\n", trial->verdict.kind, trial->verdict.details);
    }
    site_close(site);
    return has_fault ? SOAK_FAULT : SOAK_CLEAN;
}

typedef struct Run {
    uint64_t first, last; // seeds
    uint64_t played, faults;
} Run;

static void soak_site(Trial* trial, Run* run, uint64_t turn, uint64_t stride) {
    const uint64_t shrinks = options[SHRINK].given ? options[SHRINK].whole : 1;
    run->played += (run->last - run->first - turn) / stride + 1;
    for (trial->seed = run->first + turn; trial_find_fault(trial, run->last, stride); trial->seed += stride) {
        printf("%s, seed %" PRIu64 ": %s: %s\n", trial->site->name, trial->seed, trial->verdict.kind,
               trial->verdict.details);
        if (run->faults++ < shrinks) {
            print_shrunk(trial);
        }
    }
}

static int soak(Trial* trial, Site* site, Run run) {
    char list[MOST_SITES * NAME_CAPACITY];
    (void)snprintf(list, sizeof list, "%s", text_or(&options[LEVELS], usual_sites));
    const char* names[MOST_SITES];
    uint32_t count = 0;
    for (const char* name = strtok(list, ","); name != NULL && count < MOST_SITES; name = strtok(NULL, ",")) {
        names[count++] = name;
    }
    for (uint32_t turn = 0; turn < count && turn <= run.last - run.first; turn++) {
        const int code = open_site(site, names[turn]);
        if (code == SOAK_USAGE) {
            return code;
        }
        if (code == SOAK_CLEAN) {
            soak_site(trial, &run, turn, count);
            site_close(site);
        }
    }
    printf("%" PRIu64 " seeds, %" PRIu64 " operations, %" PRIu64 " steps, %" PRIu64 " audits: %" PRIu64 " faults\n",
           run.played, trial->tally.ops, trial->tally.steps, trial->tally.audits, run.faults);
    if (run.played == 0) {
        return SOAK_SKIPPED;
    }
    return run.faults > 0 ? SOAK_FAULT : SOAK_CLEAN;
}

static bool read_seeds(const CommandLine* command, Run* run) {
    const char* text = text_or(&options[SEEDS], "1-1000");
    char* end = NULL;
    run->first = strtoull(text, &end, 10);
    run->last = *end == '-' && end != text ? strtoull(end + 1, &end, 10) : run->first;
    return (end != text && *end == '\0' && run->first <= run->last && run->last <= INT64_MAX) ||
           refuse_usage(command, "--seeds takes a number or FIRST-LAST, not \"%s\"", text);
}

static bool check_without(const CommandLine* command, const char* list) {
    uint32_t unknown = *list != '\0';
    for (const char* comma = strchr(list, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        unknown++;
    }
    unknown -= list_has(list, "avoid") + list_has(list, "collide");
    for (uint32_t i = 0; op_kind_at(i) != NULL; i++) {
        unknown -= list_has(list, op_kind_at(i)->name);
    }
    return unknown == 0 || refuse_usage(command, "--without \"%s\" has a name that is unknown or repeated", list);
}

int main(int argc, char** argv) {
    CommandLine command = {"test-soak", "[OPTIONS]", "Plays at random, and judges the promise.", .tables = {options}};
    ExitCode exit_code;
    if (!parse_command_line(&command, argc - 1, argv + 1, &exit_code)) {
        return (int)exit_code;
    }
    Run run = {0};
    if (!read_seeds(&command, &run) || !check_without(&command, text_or(&options[WITHOUT], ""))) {
        return SOAK_USAGE;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    Site site;
    Trial* trial = trial_create();
    trial->site = &site;
    trial->without = text_or(&options[WITHOUT], "");
    trial->narration = (uint32_t)options[NARRATE].whole;
    const int code = options[REPLAY].given ? replay(trial, &site) : soak(trial, &site, run);
    trial_destroy(trial);
    return code;
}
