#include "apps/program.h"

#include <math.h>
#include <stdlib.h>

static void the_guard_walks_round_the_wall_and_back(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_FIRST "'", 0);
    assert_has(last_stdout, " 0 s: -4.00  0.00  1.00\n");
    assert_has(last_stdout, " 8 s:  4.00  0.00  1.00\n");
    uint32_t passes = 0;
    for (char* at = last_stdout; (at = strchr(at, ':')) != NULL;) {
        const double x = strtod(at + 1, &at);
        assert_near(strtod(at, &at), 0, 0);
        const double z = strtod(at, &at);
        if (fabs(x) < 0.7) {
            assert_between(z, 3, 4);
            passes++;
        }
    }
    assert_int_equal(passes, 2);
}

static void the_merchant_sleeps_unheard_in_a_skip_and_heard_after_a_restore(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_ROUTINE "'", 0);
    assert_has(last_stdout, "day 1, 06:06 at  -1.");
    assert_has(last_stdout, "day 1, 06:14 at  10.0  1.0: opens the stall\n");
    assert_has(last_stdout, "day 0, 21:00 at  10.0  1.0: restored\n");
    assert_has(last_stdout, "day 0, 22:14 at -10.0  1.0: goes to bed\n");
    assert_int_equal(count_of(last_stdout, "goes to bed"), 1);
}

static void the_first_program_fits_on_a_screen(void** state) {
    (void)state;
    char* program = read_file(WEND_EXAMPLES "/first.c");
    assert_in_range(count_of(program, "\n"), 1, 40);
    free(program);
}

static void the_guard_goes_round_and_then_waits_at_the_gate(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_GATE "'", 0);
    const char* crate = strstr(last_stdout, "A crate fills the gap.");
    assert_non_null(crate);
    assert_true(strstr(last_stdout, "rerouted") < crate && strstr(last_stdout, "blocked") > crate);
    assert_has(strstr(crate, "The gate opens."), "st\n");
}

static void the_guest_who_was_stopped_queues_and_is_served_last(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_TAVERN "'", 0);
    const char* queued = strstr(last_stdout, "guest 2: queued");
    assert_non_null(queued);
    assert_has(last_stdout, "guest 0: door-opening");
    assert_has(last_stdout, "guest 1: orders ale");
    assert_has(queued, "guest 2: orders ale");
}

static double printed_after(const char* label) {
    assert_has(last_stdout, label);
    return strtod(strstr(last_stdout, label) + strlen(label), NULL);
}

static void the_client_is_right_to_a_millimetre_from_few_legs(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_REPLICATE "'", 0);
    assert_between(printed_after("worst error in mm:"), 0, 1);
    assert_between(printed_after("legs sent:"), 1000, printed_after("stand for:") / 20);
}

static void the_guard_patrols_on_while_the_player_runs_far_away(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_STREAM "'", 0);
    assert_has(last_stdout, "player at  960 m, guard at 168 m, sectors held: 6\n");
    assert_has(last_stdout, "player at 1920 m, guard at  64 m, sectors held: 4\n");
}

static void a_scene_plays_or_says_why_not(void** state) {
    (void)state;
    assert_exits("'" EXAMPLE_SCENE "' '" WEND_EXAMPLES "/town.yaml'", 0);
    assert_has(last_stdout, " entities\n");
    assert_exits("'" EXAMPLE_SCENE "' missing.yaml", 1);
    assert_has(last_stdout, "missing.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guard_walks_round_the_wall_and_back),
        cmocka_unit_test(the_merchant_sleeps_unheard_in_a_skip_and_heard_after_a_restore),
        cmocka_unit_test(the_first_program_fits_on_a_screen),
        cmocka_unit_test(the_guard_goes_round_and_then_waits_at_the_gate),
        cmocka_unit_test(the_guest_who_was_stopped_queues_and_is_served_last),
        cmocka_unit_test(the_client_is_right_to_a_millimetre_from_few_legs),
        cmocka_unit_test(the_guard_patrols_on_while_the_player_runs_far_away),
        cmocka_unit_test(a_scene_plays_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
