// The command line of release 1.0 works on the files of that release.
#include "apps/program.h"

#include <stdlib.h>

#define YARD "'" KEPT "yard.yaml'"
#define WNAV "'" KEPT "yard.wnav'"
#define PLAY "'" KEPT "play.yaml'"

static void help_and_version(void** state) {
    (void)state;
    assert_exits("wend --help && wend path --help && wend bake --help && wend check --help && wend run --help", 0);
    assert_has(last_stdout, "--seconds");
    assert_exits("wend --version", 0);
    assert_has(last_stdout, wend_version());
    assert_exits("wend path", 2);
}

static void path(void** state) {
    (void)state;
    assert_exits("wend path " WNAV " --from -3,0,0 --to 3,0,0 --json", 0);
    assert_has(last_stdout, "{\"status\": \"ok\", \"length\": 6.0000, "
                            "\"points\": [[-3.0000, 0.0000, 0.0000], [3.0000, 0.0000, 0.0000]]");
    assert_exits("wend path " WNAV " --from -3,0,0 --to -9,3,-9", 1);

    write_file("queries.txt", "-3 0 0 -9 3 -9\n50 0 0 3 0 0\n3 0 0 50 0 0\n");
    assert_exits("wend path " WNAV " --queries queries.txt --json", 0);
    assert_int_equal(count_of(last_stdout, "\n"), 3);
    assert_has(last_stdout, "\"unreachable\"");
    assert_has(last_stdout, "\"start-off-grid\"");
    assert_has(last_stdout, "\"goal-off-grid\"");
    assert_exits("wend path " YARD " --random 5 --seed 2 --json", 0);
    assert_int_equal(count_of(last_stdout, "\"status\": \"ok\""), 5);
}

static void bake_with_level_flags(void** state) {
    (void)state;
    assert_exits("wend bake " YARD " -o wide.wnav --radius 1.6 --height 4 --step 1 --slope 30 --cell 0.5 "
                 "--scale 0.5 --up z --exclude Scaffold",
                 0);
    assert_exits("wend path wide.wnav --from 4,0,0 --to 8,0,0", 0);
    assert_exits("wend path wide.wnav --from 4,0,0 --to -5,0,0", 1); // It is wider than the gate.
}

static void check(void** state) {
    (void)state;
    assert_exits("wend check " PLAY, 0);
    assert_exits("wend check '" KEPT "hall.yaml' --json", 1);
    assert_has(last_stdout, "\"kind\": \"way-barred\"");
}

static void run(void** state) {
    (void)state;
    assert_exits("wend run " PLAY " --load '" KEPT "play.save' --seconds 3 --hz 30 --trace trace.csv --trace-every 1 "
                 "--events events.csv --save next.save --threads 2 --json",
                 0);
    assert_has(last_stdout, "\"steps\": 90,");
    char* trace = read_file("trace.csv");
    assert_has(trace, "time,npc,x,y,z\n10.000000,guard,4.0000,0.0000,0.0000\n");
    assert_int_equal(count_of(trace, ",mob.39,"), 4);
    free(trace);
    char* events = read_file("events.csv");
    assert_has(events, "time,npc,event\n");
    assert_has(events, "\n12.000000,guard,salute\n");
    free(events);
    assert_exits("wend run " PLAY " --load next.save --seconds 0 --trace -", 0);
    assert_has(last_stdout, "13.000000,guard,6.0000,0.0000,0.0000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version),
        cmocka_unit_test(path),
        cmocka_unit_test(bake_with_level_flags),
        cmocka_unit_test(check),
        cmocka_unit_test(run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
