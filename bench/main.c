// wend-bench: wend beside other ways of doing the same work, and beside its targets.
#include "common/options.h"
#include "common/threads.h"
#include "groups/groups.h"
#include "peers/peers.h"
#include "print.h"

#include <stdlib.h>

enum {
    ONLY,
    CONNECTIVITY,
    PAIRS,
    QUICK,
    NO_PEERS,
    SEED,
    JSON,
    FLAG_COUNT
};

static const char about[] =
    "Measures wend beside its peers, checks every result, and prints each figure with its target.\n"
    "\n"
    "A row's name is words joined by dots, and its first words name a group:\n"
    "  move.plain          .100, .10k, .1m, .short-legs\n"
    "  move.memcpy         .frame, .frame-threads, .step, .step-threads\n"
    "  move.crowd          .demo, .tuned\n"
    "  move                also .surface, .collision, .bullet\n"
    "  avoid.CROWD         .time, .overlaps, .headway; also avoid.interest\n"
    "  change.crate        .add, .remove\n"
    "  change.door         .shut, .open\n"
    "  change.town         .later, .first; change.crowd has the same\n"
    "  bake.LEVEL          .time, .threads, .bytes\n"
    "  path.LEVEL          .mean, .p99, .corners, .length, .partial\n"
    "  skip.patrol         .hours, .month; skip.schedule has the same\n"
    "  snapshot            .save, .restore, .hash, .bytes\n"
    "  memory              .npc, .truck_town\n"
    "  scale               .frame, .create, .flags, .stops, .area\n"
    "CROWD is town100, town1k, town1k-lean, town10k, plaza or plaza-lean.\n"
    "LEVEL is town256, town1024, or from the folder WEND_DATA: nav_test, dungeon, undulating.\n"
    "With --connectivity a name is a level's, as its table prints them.\n"
    "\n"
    "Exit 0 is success, even with a target missed; 1 a result that is wrong; 2 bad usage.";

static const char* data_folder(void) {
    const char* folder = getenv("WEND_DATA");
    return folder && *folder ? folder : "../shared/data";
}

static void measure(Bench* bench, bool json) {
    measure_movement(bench);
    measure_avoidance(bench);
    measure_changes(bench);
    measure_levels(bench);
    measure_routines(bench);
    measure_memory(bench);
    measure_scaling(bench);
    if (bench->row_count > 0) {
        (json ? print_json : print_table)(bench);
    }
    const char* names[MOST_ROWS];
    for (uint32_t i = 0; i < bench->row_count; i++) {
        names[i] = bench->rows[i].name;
    }
    bench_require_picks(bench, names, bench->row_count);
}

int main(int argc, char** argv) {
    Option flags[FLAG_COUNT + 1] = {
        [ONLY] = {"--only", "NAME,...", "the rows or groups to measure (default: all)", .kind = OPTION_TEXT},
        [CONNECTIVITY] = {"--connectivity",
                          .help = "check that wend connects what Recast does; --only then names levels"},
        [PAIRS] = {"--pairs", "N", "on each level, for --connectivity (default: 2000)", 1, 1e7, .kind = OPTION_WHOLE,
                   .whole = 2000},
        [QUICK] = {"--quick", .help = "use small sizes, to check the results in seconds"},
        [NO_PEERS] = {"--no-peers", .help = "leave out Recast, Detour and Bullet"},
        [SEED] = {"--seed", "K", "for the towns, NPCs and pairs (default: 1)", .kind = OPTION_WHOLE, .whole = 1},
        [JSON] = {"--json", .help = "print the results as JSON"},
    };
    CommandLine command = {"wend-bench", "[OPTION]...", about, .tables = {flags}};
    ExitCode code = EXIT_OK;
    if (!parse_command_line(&command, argc - 1, argv + 1, &code)) {
        return (int)code;
    }
    ThreadPool* pool = pool_create(2);
    if (!pool) {
        die(EXIT_TROUBLE, "cannot start a second thread");
    }
    const Peers no_peers = {0};
    Bench bench = {.only = flags[ONLY].text,
                   .data = data_folder(),
                   .seed = flags[SEED].whole,
                   .quick = flags[QUICK].given,
                   .peers = flags[NO_PEERS].given ? &no_peers : &built_peers,
                   .two_threads = pool_jobs(pool)};
    code = EXIT_OK;
    if (!flags[CONNECTIVITY].given) {
        measure(&bench, flags[JSON].given);
    } else if (!check_connectivity(&bench, (uint32_t)flags[PAIRS].whole, flags[JSON].given)) {
        code = EXIT_NEGATIVE;
    }
    pool_destroy(pool);
    return (int)(finish_printing() == EXIT_OK ? code : EXIT_TROUBLE);
}
