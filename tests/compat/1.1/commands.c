// The scenes, flags and snapshots of release 1.1, through the command line.
#include "apps/program.h"

#include <stdio.h>

#define FOLDER KEPT "1.1/"
#define FAIR "'" FOLDER "fair.yaml'"

static void each_snapshot_has_everyone_where_they_were_and_plays_on(void** state) {
    (void)state;
    const int moments[] = {4, 8, 15, 30};
    for (size_t i = 0; i < sizeof moments / sizeof moments[0]; i++) {
        char command[4096];
        (void)snprintf(command, sizeof command,
                       "s='%sfair-%d'; wend run %s --load \"$s.save\" --seconds 0 --trace now.csv &&"
                       " cmp now.csv \"$s.csv\" && wend run %s --load \"$s.save\" --adapt --seconds 120 --events -",
                       FOLDER, moments[i], FAIR, FAIR);
        assert_exits(command, 0);
        assert_has(last_stdout, "door-opening");
        assert_has(last_stdout, "link-entered");
        assert_has(last_stdout, "queued");
        assert_null(strstr(last_stdout, "trapped"));
    }
}

static void levels_that_are_their_own_scenes_still_live(void** state) {
    (void)state;
    assert_exits("wend run '" FOLDER "village.glb' --with engine-names --seconds 120 --events -", 0);
    assert_has(last_stdout, "door-opening");
    assert_exits("wend run '" FOLDER "village.map' --with all --stair-slope 50 --seconds 120 --events -", 0);
    assert_has(last_stdout, "door-opening");
}

static void a_level_is_baked_in_sectors(void** state) {
    (void)state;
    assert_exits("wend bake " FAIR " -o fair.wdir --sector-size 20 --max-tiles 500 --json && test -s fair.0.wsec", 0);
    assert_exits("wend bake '" FOLDER "quay.wnav' -o quay.wnav --reachable-from 5,0,0", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_snapshot_has_everyone_where_they_were_and_plays_on),
        cmocka_unit_test(levels_that_are_their_own_scenes_still_live),
        cmocka_unit_test(a_level_is_baked_in_sectors),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
