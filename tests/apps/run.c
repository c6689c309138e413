#include "apps/program.h"

#define LINE "routes: {line: {plan: false, mode: once, stops: [[0, 0, 0], {at: [-10, 0, 0], event: done}]}}\n"

static int set_up(void** state) {
    const int result = enter_scratch_folder(state);
    write_file("line.yaml", LINE "npcs: [{name: a, route: line, speed: 3, events: [named, finished]}]");
    return result;
}

static void rows_land_on_their_times_between_frames(void** state) {
    (void)state;
    assert_exits("wend run line.yaml --seconds 1.1 --hz 7.3 --trace - --trace-every 0.5", 0);
    assert_string_equal(last_stdout, "time,npc,x,y,z\n0.000000,a,0.0000,0.0000,0.0000\n"
                                     "0.500000,a,-1.5000,0.0000,0.0000\n1.000000,a,-3.0000,0.0000,0.0000\n");
    assert_has(last_stderr, "NPCs");
}

static void the_trace_has_every_step_and_the_end(void** state) {
    (void)state;
    assert_exits("wend run line.yaml --seconds 1.05 --hz 10 --trace -", 0);
    assert_int_equal(count_of(last_stdout, ",a,"), 12);
    assert_has(last_stdout, "\n1.050000,a,-3.1500,");
}

static void events_have_exact_times_at_any_rate(void** state) {
    (void)state;
    assert_exits("for hz in 0.1 59.94 1000; do wend run line.yaml --seconds 4 --hz $hz --events -; done", 0);
    assert_int_equal(count_of(last_stdout, "time,npc,event\n3.333333,a,done\n3.333333,a,finished\n"), 3);
}

static void an_odd_rate_does_not_drift(void** state) {
    (void)state;
    assert_exits("wend run line.yaml --seconds 10000 --hz 11 --json", 0);
    assert_has(last_stdout, "{\"npcs\": 1, ");
    assert_has(last_stdout, "\"routes\": 1, \"seconds\": 10000, \"steps\": 110000, \"events\": 2, ");
}

static void names_stay_text(void** state) {
    (void)state;
    write_file("names.yaml", "routes: {r: {plan: false, stops: [{at: [0, 0, 0], event: '@cell'}]}}\n"
                             "npcs: [{name: '=1+1', route: r}, {name: 'Zo\u00eb, \"Z\"', route: r, count: 1}]");
    assert_exits("wend run names.yaml --seconds 0 --events -", 0);
    assert_string_equal(last_stdout,
                        "time,npc,event\n0.000000,'=1+1,'@cell\n0.000000,\"Zo\u00eb, \"\"Z\"\".0\",'@cell\n");
}

static void rows_keep_the_order_of_the_scene_and_threads_change_nothing(void** state) {
    (void)state;
    write_file("mixed.yaml", FLOOR "routes: {r: {stops: [[1, 0, 0], [9, 0, 0]]}}\n"
                                   "npcs: [{name: solid, route: r, noclip: false, start: 1},"
                                   " {name: crowd, route: r, count: 50000}]");
    assert_exits("wend run mixed.yaml --seconds 1 --trace one.csv --trace-every 1", 0);
    assert_exits("wend run mixed.yaml --seconds 1 --trace three.csv --trace-every 1 --threads 3", 0);
    assert_exits("cmp one.csv three.csv && head -n 3 one.csv", 0);
    assert_has(last_stdout, "0.000000,solid,9.0000,0.0000,0.0000\n0.000000,crowd.0,1.0000,");
}

static void an_output_never_replaces_an_input_or_the_other_output(void** state) {
    (void)state;
    write_file("floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n");
    write_file("floor.yaml", "level: {file: floor.obj}");
    assert_exits("wend run floor.yaml --seconds 1 --trace ./floor.yaml", 2);
    assert_has(last_stderr, "will not write over floor.yaml");
    assert_exits("ln -s floor.obj link.csv && wend run floor.yaml --seconds 1 --events link.csv", 2);
    assert_has(last_stderr, "will not write over floor.obj");
    assert_exits("wend run floor.yaml --seconds 1 --trace new.csv --events ./new.csv", 2);
    assert_has(last_stderr, "cannot both go to");
    assert_exits("test ! -e new.csv && cat floor.yaml floor.obj", 0);
    assert_has(last_stdout, "floor.obj}v 0 0 0");
}

static void a_failed_write_is_an_error_and_leaves_the_old_file(void** state) {
    (void)state;
    assert_exits("mkdir full && echo old >full/trace.csv", 0);
    assert_exits("ulimit -f 4 && wend run line.yaml --seconds 1e6 --trace full/trace.csv --events full/events.csv", 2);
    assert_has(last_stderr, "cannot write to full/trace.csv: File too large");
    assert_exits("ls -A full && cat full/trace.csv", 0);
    assert_string_equal(last_stdout, "trace.csv\nold\n");
    assert_exits("wend run line.yaml --seconds 1 --trace absent/trace.csv", 2);
    assert_has(last_stderr, "cannot write to absent/trace.csv");
}

static void links_permissions_and_pipes_survive(void** state) {
    (void)state;
    assert_exits("echo old >real.csv && chmod 640 real.csv && ln -s real.csv alias.csv && mkfifo pipe", 0);
    assert_exits("cat pipe >piped.csv & wend run line.yaml --seconds 0 --events alias.csv --trace pipe; wait", 0);
    assert_exits("test -L alias.csv && test -p pipe && ls -l real.csv && cat real.csv piped.csv", 0);
    assert_has(last_stdout, "-rw-r-----");
    assert_has(last_stdout, "time,npc,event\ntime,npc,x,y,z\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_land_on_their_times_between_frames),
        cmocka_unit_test(the_trace_has_every_step_and_the_end),
        cmocka_unit_test(events_have_exact_times_at_any_rate),
        cmocka_unit_test(an_odd_rate_does_not_drift),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(rows_keep_the_order_of_the_scene_and_threads_change_nothing),
        cmocka_unit_test(an_output_never_replaces_an_input_or_the_other_output),
        cmocka_unit_test(a_failed_write_is_an_error_and_leaves_the_old_file),
        cmocka_unit_test(links_permissions_and_pipes_survive),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
