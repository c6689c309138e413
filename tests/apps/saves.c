// wend run --save and --load, each in a process of its own.
#include "apps/program.h"

#include <stdio.h>

#define WALLED FLOOR "    - {center: [0, 1, 0], size: [0.3, 2, 20]}\n"
#define BEAT "routes: {beat: {stops: [[-5, 0, 5], {at: [-5, 0, 3], wait: 2, event: halt}, [5, 0, 0]]}}\n"

// The guard walks until 2 s and waits until 4 s. At 5 s the crowd asks for more searches than a step can serve.
static const char BUSY[] = WALLED BEAT "schedules: {day: {0: beat, \"0:06\": [9, 0, 9]}}\n"
                                       "npcs:\n"
                                       "  - {name: guard, route: beat, speed: 1, events: [arrived, named, departed]}\n"
                                       "  - {name: solid, route: beat, noclip: false}\n"
                                       "  - {name: clerk, schedule: day, events: [schedule, arrived]}\n"
                                       "  - {name: idler, wander: {center: [3, 0, 0], radius: 6, wait: 0.5}}\n"
                                       "  - {name: crowd, route: beat, count: 1000, speed: 4, events: arrived}\n"
                                       "script:\n"
                                       "  - {at: 5, npc: crowd, go_to: [6, 0, -6]}\n"
                                       "  - {at: 7, reverse: guard}\n";

static int set_up(void** state) {
    const int result = enter_scratch_folder(state);
    write_file("busy.yaml", BUSY);
    write_file("one.yaml", WALLED BEAT "npcs: [{name: a, route: beat}]\n");
    return result;
}

static void a_run_saved_in_a_leg_a_wait_or_a_search_goes_on_as_an_unbroken_one(void** state) {
    (void)state;
    assert_exits("wend run busy.yaml --seconds 12 --hz 8 --trace whole.csv --trace-every 1 --events all.csv"
                 " --save whole.save",
                 0);
    static const double breaks[] = {0, 1, 3, 5, 5.125};
    for (uint32_t i = 0; i < COUNT_OF(breaks); i++) {
        char line[512];
        (void)snprintf(line, sizeof line,
                       "wend run busy.yaml --seconds %g --hz 8 --events a.csv --save part.save --json", breaks[i]);
        assert_exits(line, 0);
        assert_true(breaks[i] < 5 || count_of(last_stdout, "\"searching\": 0,") == 0);
        (void)snprintf(line, sizeof line,
                       "wend run busy.yaml --load part.save --seconds %g --hz 8 --trace rest.csv --trace-every 1"
                       " --events b.csv --save part.save",
                       12 - breaks[i]);
        assert_exits(line, 0);
        assert_exits("tail -n +2 b.csv | cat a.csv - | cmp - all.csv", 0);
        // Without the header and the rows of the moment of loading.
        assert_exits("tail -n +1006 rest.csv >later.csv && test -s later.csv &&"
                     " tail -n $(wc -l <later.csv) whole.csv | cmp - later.csv",
                     0);
        assert_exits("cmp part.save whole.save", 0);
    }
}

static void the_trace_and_the_summary_go_on_from_the_restored_clock(void** state) {
    (void)state;
    assert_exits("wend run one.yaml --seconds 90 --save - | wend run one.yaml --load - --seconds 1 --trace trace.csv"
                 " --trace-every 7 >loaded.txt && cut -d, -f1 trace.csv && cat loaded.txt",
                 0);
    assert_has(last_stdout, "time\n90.000000\n91.000000\n");
    assert_has(last_stdout, "clock    91 s, day 0 at 01:31\n");
    assert_exits("grep hash loaded.txt >hash.txt && wend run one.yaml --seconds 91 | grep hash | cmp - hash.txt", 0);
    assert_exits("wend run one.yaml --seconds 92 | grep hash | cmp - hash.txt", 1);
}

static void a_foreign_or_damaged_snapshot_is_refused(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"wend run open.yaml --seconds 1 --load one.save", "level"},
        {"wend run two.yaml --seconds 1 --load one.save", "one.save: the snapshot lacks some NPCs"},
        {"wend run one.yaml --seconds 1 --load two.save", "the snapshot has 2 NPCs, and one.yaml has 1"},
        {"head -c 200 one.save >cut.save; wend run one.yaml --seconds 1 --load cut.save", "cut.save: "},
        {"tr '\\001' '\\002' <one.save >bad.save; wend run one.yaml --seconds 1 --load bad.save", "bad.save: "},
        {": >empty.save; wend run one.yaml --seconds 1 --load empty.save", "empty.save: "},
        {"wend run one.yaml --seconds 1 --load one.yaml", "one.yaml: "},
        {"wend run one.yaml --seconds 1 --load absent.save", "absent.save: cannot be read"},
        {"wend run one.yaml --seconds 1 --load .", ".: cannot be read"},
    };
    write_file("open.yaml", FLOOR BEAT "npcs: [{name: a, route: beat}]\n");
    write_file("two.yaml", WALLED BEAT "npcs: [{name: a, route: beat, count: 2}]\n");
    assert_exits("wend run one.yaml --seconds 1 --save one.save && wend run two.yaml --seconds 1 --save two.save", 0);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_exits(cases[i].text, 2);
        assert_has(last_stderr, cases[i].message);
        assert_string_equal(last_stdout, "");
    }
}

static void a_save_adapts_to_a_patch_and_to_more_npcs(void** state) {
    (void)state;
    write_file("patched.yaml", WALLED "    - {center: [-5, 1, 4], size: [1, 2, 0.4]}\n" BEAT
                                      "bodies: {ogre: {radius: 0.5, step: 0.5}}\n"
                                      "npcs: [{name: a, route: beat}, {name: b, route: beat, body: ogre}]\n");
    assert_exits("wend run one.yaml --seconds 0.7 --save one.save", 0);
    assert_exits("wend run patched.yaml --seconds 1 --load one.save", 2);
    assert_has(last_stderr, "--adapt");
    assert_exits("wend run patched.yaml --seconds 60 --load one.save --adapt --events -", 0);
    assert_has(last_stderr, "adapted: route 'beat': replanned, from (-5.00, 0.00, 5.00)");
    assert_has(last_stderr, "adapted: NPC 'a': displaced, from (-5.00, 0.00, 4.02)");
    assert_has(last_stderr, "clock    60.7 s");
    assert_true(count_of(last_stdout, ",a,halt") >= 2 && count_of(last_stdout, ",b,halt") >= 2);
    assert_exits("wend run patched.yaml --seconds 1 --adapt", 2);
}

#define TWO_WALLS                                                                                                      \
    "    - {name: west, center: [-5, 1, 0], size: [0.5, 2, 8]}\n"                                                      \
    "    - {name: east, center: [5, 1, 0], size: [0.5, 2, 8]}\n"                                                       \
    "routes: {line: {stops: [[-8, 0, 0], [0, 0, 0]]}}\n"                                                               \
    "npcs: [{name: a, route: line, speed: 1}]\n"                                                                       \
    "script: [{at: 1, demolish: west}]\n"

// The patch gives each wall the id of the next shape.
static void a_demolished_wall_stays_down_when_shapes_come_before_it(void** state) {
    (void)state;
    write_file("walls.yaml", FLOOR TWO_WALLS);
    write_file("barrel.yaml", FLOOR "    - {center: [0, 0.5, 8], size: [1, 1, 1]}\n" TWO_WALLS);
    assert_exits("wend run walls.yaml --seconds 30 --save walls.save", 0);
    assert_exits("wend run walls.yaml --load walls.save --seconds 40 --trace same.csv", 0);
    assert_exits("wend run barrel.yaml --load walls.save --adapt --seconds 40 --trace patched.csv", 0);
    assert_int_equal(count_of(last_stderr, "adapted"), 0);
    assert_exits("cmp same.csv patched.csv", 0);
    assert_exits("sed 's/-5, 1, 0/-5, 1, 9/' walls.yaml >moved.yaml && wend run moved.yaml --load walls.save --adapt "
                 "--seconds 0",
                 0);
    assert_has(last_stderr, "adapted: the level: lost-edit, from (-5.25, 0.00, -4.00) to (-4.75, 2.00, 4.00)");
}

static void npcs_are_matched_by_name(void** state) {
    (void)state;
    write_file("cast.yaml", FLOOR "routes: {x: {stops: [[-5, 0, 0], [5, 0, 0]]}}\n"
                                  "npcs: [{name: a, route: x, speed: 1}, {name: gone, position: [0, 0, 8]},\n"
                                  "       {name: b, position: [0, 0, 5]}]\n");
    write_file("recast.yaml",
               FLOOR "routes: {z: {stops: [[7, 0, -5], [7, 0, 5]]}, x: {stops: [[-5, 0, 0], [5, 0, 0]]}}\n"
                     "npcs: [{name: new, route: z, speed: 1}, {name: b, position: [1, 0, 1]},\n"
                     "       {name: a, route: x, speed: 1}]\n"
                     "script: [{at: 4, npc: b, teleport: [-5, 0, 0]}, {at: 4, npc: b, speed: 2},\n"
                     "         {at: 4, npc: b, route: x}]\n");
    assert_exits("wend run cast.yaml --seconds 2 --save cast.save", 0);
    assert_exits("wend run recast.yaml --seconds 0 --load cast.save", 2);
    assert_has(last_stderr, "--adapt");
    assert_exits("wend run recast.yaml --seconds 1 --load cast.save --adapt --save recast.save --trace -", 0);
    assert_has(last_stdout, "3.000000,new,7.0000,0.0000,-4.0000");
    assert_has(last_stdout, "3.000000,b,0.0000,0.0000,5.0000");
    assert_has(last_stdout, "3.000000,a,-2.0000,0.0000,0.0000");
    assert_int_equal(count_of(last_stdout, "gone"), 0);
    assert_exits("wend run recast.yaml --seconds 2 --load recast.save --trace -", 0);
    assert_has(last_stdout, "5.000000,a,0.0000,0.0000,0.0000");
    assert_has(last_stdout, "5.000000,b,-3.0000,0.0000,0.0000");
}

static void what_a_patch_adds_to_the_scene_reaches_the_loaded_world(void** state) {
    (void)state;
    write_file("grown.yaml", WALLED "    - {center: [8, 2, 0], size: [4, 4, 6]}\n"
                                    "platforms: {lift: {size: [2, 0.2, 2], stops: [{at: [4.95, 0.1, -2], wait: 4}, "
                                    "{at: [4.95, 3.9, -2], wait: 4}]}}\n"
                                    "doors: {hatch: {center: [-9, 1, -9], size: [1, 2, 0.2], open: false}}\n"
                                    "gaits: {walk: {}}\n"
                                    "seats: {bench: {places: [[8, 4, 2]]}}\n"
                                    "routes: {beat: {stops: [[-5, 0, 5], [5, 0, 0]]},\n"
                                    "         roof: {stops: [[2, 0, 0], {seats: bench, wait: 9, event: sat}]}}\n"
                                    "npcs: [{name: dog, position: [3, 0, 3], follow: porter}, {name: porter, route: "
                                    "roof, gait: walk}, {name: a, route: beat}]\n");
    assert_exits("wend run one.yaml --seconds 1 --save one.save", 0);
    assert_exits("wend run grown.yaml --seconds 60 --load one.save --adapt --save grown.save --events -", 0);
    assert_has(last_stdout, ",porter,sat");
    assert_int_equal(count_of(last_stderr, "cannot follow"), 0);
    assert_exits("wend run grown.yaml --seconds 120 --load grown.save --events -", 0);
    assert_has(last_stdout, ",porter,sat");
}

static void a_save_is_whole_or_absent_and_replaces_no_input(void** state) {
    (void)state;
    assert_exits("mkdir full && echo old >full/game.save", 0);
    assert_exits("ulimit -f 4 && wend run busy.yaml --seconds 0 --save full/game.save", 2);
    assert_exits("wend run one.yaml --seconds 0 --load absent.save --save full/game.save", 2);
    assert_exits("wend run one.yaml --seconds 0 --load full/game.save --trace full/game.save", 2);
    assert_has(last_stderr, "which the snapshot is read from");
    assert_exits("ls -A full && cat full/game.save", 0);
    assert_string_equal(last_stdout, "game.save\nold\n");
    assert_exits("wend run one.yaml --seconds 0 --save one.yaml", 2);
    assert_has(last_stderr, "will not write over one.yaml");
    assert_exits("wend run one.yaml --seconds 0 --save both --events both", 2);
    assert_has(last_stderr, "cannot both go to");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_saved_in_a_leg_a_wait_or_a_search_goes_on_as_an_unbroken_one),
        cmocka_unit_test(the_trace_and_the_summary_go_on_from_the_restored_clock),
        cmocka_unit_test(a_foreign_or_damaged_snapshot_is_refused),
        cmocka_unit_test(a_save_adapts_to_a_patch_and_to_more_npcs),
        cmocka_unit_test(a_demolished_wall_stays_down_when_shapes_come_before_it),
        cmocka_unit_test(npcs_are_matched_by_name),
        cmocka_unit_test(what_a_patch_adds_to_the_scene_reaches_the_loaded_world),
        cmocka_unit_test(a_save_is_whole_or_absent_and_replaces_no_input),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
