// wend-bench: how long a frame of NPC movement takes, beside other ways of doing it.
#include "options.h"
#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void run_races(const Options* options, const Town* town) {
    (void)fputs("Baking the town and planning its patrols\n", stderr);
    Workload workload = workload_create(town, options->seed);
    Race races[MOST_CROWDS];
    for (uint32_t i = 0; i < options->crowd_count; i++) {
        (void)fprintf(stderr, "Timing %u NPCs\n", options->crowds[i]);
        races[i] = race_run(&workload, options->crowds[i], options->rows, options->batch_count);
    }
    const Report report = {&workload, races, options->crowd_count, options->batch_count};
    if (options->json) {
        report_print_json(&report);
    } else {
        report_print_table(&report);
    }
    workload_free(&workload);
}

int main(int argc, char** argv) {
    const Options options = options_parse(argc, argv);
    Town town = town_generate(options.town_size, options.seed);
    if (!options.town_path) {
        run_races(&options, &town);
    } else if (!town_write_obj(&town, options.town_path)) {
        die(EXIT_USAGE, "cannot write %s: %s", options.town_path, strerror(errno));
    }
    town_free(&town);
    if (fflush(stdout) != 0) {
        die(EXIT_USAGE, "cannot write the results: %s", strerror(errno));
    }
    return 0;
}
