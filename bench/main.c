// wend-bench: wend beside other ways of doing the same work, and beside its targets.
#include "common/options.h"
#include "common/threads.h"
#include "groups/groups.h"
#include "peers/peers.h"
#include "print.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ONLY,
    CONNECTIVITY,
    PAIRS,
    QUICK,
    NO_PEERS,
    ALONE,
    SECONDS,
    GROUPS,
    SEED,
    JSON,
    FLAG_COUNT
};

static const char about[] =
    "Measures wend beside its peers, checks every result, and prints each figure with its target.\n"
    "\n"
    "A row's name is words joined by dots, and its first words name a group:\n"
    "  move.plain          .100, .10k, .1m, .listening, .short-legs\n"
    "  move.memcpy         .frame, .frame-threads, .step, .step-threads\n"
    "  move.crowd          .demo, .tuned\n"
    "  move.gait           .plain, .straight\n"
    "  move                also .listeners, .surface, .collision, .bullet\n"
    "  gait                .plan, .length\n"
    "  avoid.CROWD          .time, .overlaps, .headway; also avoid.interest\n"
    "  avoid.muster        .rest, .time; also avoid.muster-gap\n"
    "  horde.plain         .time, .start, .worst, .closed; horde.avoiding has the same\n"
    "  change.crate        .add, .remove\n"
    "  change.door         .shut, .open\n"
    "  change.town         .later, .first; change.crowd has the same\n"
    "  change.clutter      .later, .ray; also change.voxel\n"
    "  stream              .share, .work, .step, .worst\n"
    "  bake.LEVEL           .time, .monotone, .threads, .bytes, .wnav, .load\n"
    "  path.LEVEL          .mean, .p99, .corners, .length, .partial\n"
    "  rollback.200        .step, .snapshot, .copy; rollback.2000 has the same\n"
    "  rush.10k            .idle, .start, .frame, .worst, .stopped, .bytes, .crowd; rush.100k has four of them\n"
    "  rush.siege          .wait, .worst; also rush.group\n"
    "  rush.zone           .reaction, .step, .worst, .allocations, .queries\n"
    "  city                .setup, .bytes, .first, .call, .tick, .worst, .waiting\n"
    "  city.deferred       .setup, .ready, .worst\n"
    "  skip.patrol         .hours, .month; skip.schedule has the same\n"
    "  snapshot            .save, .restore, .hash, .bytes\n"
    "  memory              .npc, .truck_town\n"
    "  scale               .frame, .create, .flags, .stops, .area\n"
    "CROWD is town100, town1k, town1k-lean, town10k, plaza or plaza-lean.\n"
    "LEVEL is town256, town1024, rolling256, or from the folder WEND_DATA: nav_test, dungeon, undulating.\n"
    "For paths it may also be town256-changed, or from WEND_DATA: maze512-2-5, Milan_1_1024, 8room_000.\n"
    "--alone leaves out the rows in which wend repeats another row's work: move.surface, move.crowd,\n"
    "move.collision, move.gait.straight, move.memcpy.frame, and those that end in -lean, .monotone, .corners or "
    ".partial.\n"
    "With --connectivity a name is a level's, as its table prints them.\n"
    "\n"
    "Exit 0 is success, even with a target missed; 1 a result that is wrong; 2 bad usage.";

static const char* data_folder(void) {
    const char* folder = getenv("WEND_DATA");
    return folder && *folder ? folder : "../shared/data";
}

typedef struct Group {
    const char* names; // as --only takes them
    void (*measure)(Bench* bench);
} Group;

static const Group groups[] = {
    {"move", measure_movement},     {"avoid", measure_avoidance},        {"change", measure_changes},
    {"bake,path", measure_levels},  {"skip,snapshot", measure_routines}, {"memory", measure_memory},
    {"scale", measure_scaling},     {"rush", measure_requests},          {"city", measure_city},
    {"rollback", measure_rollback}, {"horde", measure_hordes},           {"gait", measure_gaits},
    {"stream", measure_streaming},
};

static ExitCode print_groups(void) {
    for (uint32_t i = 0; i < COUNT_OF(groups); i++) {
        puts(groups[i].names);
    }
    return finish_printing();
}

static void measure(Bench* bench, bool json) {
    for (uint32_t i = 0; i < COUNT_OF(groups); i++) {
        groups[i].measure(bench);
    }
    if (bench->row_count > 0) {
        (json ? print_json : print_table)(bench);
    }
#ifndef WEND_BENCH_OLD // an earlier commit may lack a row that was picked
    const char* names[MOST_ROWS];
    for (uint32_t i = 0; i < bench->row_count; i++) {
        names[i] = bench->rows[i].name;
    }
    bench_require_picks(bench, names, bench->row_count);
#endif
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
        [ALONE] = {"--alone", .help = "measure wend alone, to compare two builds of it"},
        [SECONDS] = {"--seconds", "S", "start no further round of a bake or scale row after this long (default: 8)", 0,
                     3600, .kind = OPTION_NUMBER, .number = 8},
        [GROUPS] = {"--groups", .help = "list the groups; those on one line share their set-up"},
        [SEED] = {"--seed", "K", "for the towns, NPCs and pairs (default: 1)", .kind = OPTION_WHOLE, .whole = 1},
        [JSON] = {"--json", .help = "print the results as JSON"},
    };
    CommandLine command = {"wend-bench", "[OPTION]...", about, .tables = {flags}};
    ExitCode code = EXIT_OK;
    if (!parse_command_line(&command, argc - 1, argv + 1, &code)) {
        return (int)code;
    }
    if (flags[GROUPS].given) {
        return (int)print_groups();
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
                   .alone = flags[ALONE].given,
                   .row_seconds = flags[SECONDS].number,
                   .peers = flags[NO_PEERS].given || flags[ALONE].given ? &no_peers : &built_peers,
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
