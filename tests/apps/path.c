#include "apps/program.h"

static int set_up(void** state) {
    const int result = enter_scratch_folder(state);
    write_file("yard.yaml", FLOOR "    - {center: [10, 2, 0], size: [4, 4, 4]}\n");
    return result;
}

static void one_path_is_printed_plainly_or_as_json(void** state) {
    (void)state;
    assert_exits("wend path yard.yaml --from -3,0.5,0 --to='0, 0, 4' --json", 0);
    assert_string_equal(last_stdout, "{\"status\": \"ok\", \"length\": 5.0000, "
                                     "\"points\": [[-3.0000, 0.0000, 0.0000], [0.0000, 0.0000, 4.0000]]}\n");
    assert_exits("wend path --from -3,0,0 --to 0,0,4 -- yard.yaml", 0);
    assert_string_equal(last_stdout, "ok 5.0000 m\n  -3.0000 0.0000 0.0000\n  0.0000 0.0000 4.0000\n");
}

static void a_single_path_that_is_not_found_exits_1(void** state) {
    (void)state;
    assert_exits("wend path yard.yaml --from 0,0,0 --to 10,4,0", 1);
    assert_string_equal(last_stdout, "unreachable\n");
    assert_exits("wend path yard.yaml --from 0,5,0 --to 1,0,0", 1);
    assert_string_equal(last_stdout, "start-off-grid\n");
    assert_has(last_stderr, "--from is not within 1 m");
}

static void a_path_takes_a_lift_and_passes_a_demolished_wall(void** state) {
    (void)state;
    assert_exits("cp yard.yaml lift.yaml && echo 'platforms: {lift: {size: [2, 0.2, 2], stops: "
                 "[{at: [6.95, 0.1, 0], wait: 4}, {at: [6.95, 3.9, 0], wait: 4}]}}' >>lift.yaml",
                 0);
    assert_exits("wend path lift.yaml --from 0,0,0 --to 10,4,0", 0);
    assert_has(last_stdout, " by link lift\n");
    write_file("ruin.yaml", FLOOR "    - {name: wall, center: [0, 1, 0], size: [1, 2, 8]}\n"
                                  "script: [{at: 5, demolish: wall}]\n");
    assert_exits("wend path ruin.yaml --from -3,0,0 --to 3,0,0 --at 6", 0);
    assert_has(last_stdout, "ok 6.0000 m");
}

static void a_list_exits_0_whatever_its_answers(void** state) {
    (void)state;
    write_file("queries.txt", "0 0 0 10 4 0\n0 0 0 0 9 0\n0 0 0 1 0 0\n");
    assert_exits("wend path yard.yaml --queries queries.txt --json", 0);
    assert_has(last_stdout, "{\"status\": \"unreachable\", \"length\": 0.0000, \"points\": []}\n"
                            "{\"status\": \"goal-off-grid\", \"length\": 0.0000, \"points\": []}\n{\"status\": \"ok\"");
    assert_exits("wend path yard.yaml --queries /dev/null", 0);
    assert_has(last_stderr, "has no queries");
}

static void random_pairs_are_connected_and_follow_the_seed(void** state) {
    (void)state;
    assert_exits("wend path yard.yaml --random 200 --seed 7 --json | tee seven", 0);
    assert_int_equal(count_of(last_stdout, "\"ok\""), 200);
    assert_exits("wend path yard.yaml --random 200 --seed 7 --json | cmp - seven", 0);
    assert_exits("wend path yard.yaml --random 200 --seed 8 --json | cmp - seven", 1);
}

static void flags_override_the_scene(void** state) {
    (void)state;
    write_file("plan.obj", "v 0 0 0\nv 100 0 0\nv 100 100 0\nv 0 100 0\nf 1 2 3 4\n");
    write_file("plan.yaml", "level: {file: plan.obj, scale: 0.001, up: y}");
    assert_exits("wend path plan.yaml --random 1", 2);
    assert_has(last_stderr, "nothing is walkable");
    assert_exits("wend path plan.yaml --scale 0.1 --up Z --from 1,0,-1 --to 9,0,-1 --cell 1", 0);
    assert_has(last_stdout, "ok 8.0000 m");
    assert_has(last_stderr, "more than half the radius of body 'default', so 0.15 m is used");
}

static void a_closed_pipe_is_an_error(void** state) {
    (void)state;
    assert_exits("{ wend path yard.yaml --random 1000000000; echo \"exit $?\" >&2; } | true", 0);
    assert_has(last_stderr, "cannot write to standard output: Broken pipe\nexit 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_path_is_printed_plainly_or_as_json),
        cmocka_unit_test(a_single_path_that_is_not_found_exits_1),
        cmocka_unit_test(a_path_takes_a_lift_and_passes_a_demolished_wall),
        cmocka_unit_test(a_list_exits_0_whatever_its_answers),
        cmocka_unit_test(random_pairs_are_connected_and_follow_the_seed),
        cmocka_unit_test(flags_override_the_scene),
        cmocka_unit_test(a_closed_pipe_is_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
