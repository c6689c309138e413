#include "apps/program.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static void the_guard_walks_round_the_wall_and_back(void** state) {
    (void)state;
    assert_exits("'" WEND_FIRST "'", 0);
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
    assert_exits("'" WEND_ROUTINE "'", 0);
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

static void the_readme_quotes_the_first_program(void** state) {
    (void)state;
    static const char fence[] = "```c\n";
    if (access(WEND_EXAMPLES "/../README.md", R_OK) != 0) {
        skip();
    }
    char* readme = read_file(WEND_EXAMPLES "/../README.md");
    char* program = read_file(WEND_EXAMPLES "/first.c");
    const size_t size = strlen(program);
    bool quoted = false;
    for (const char* block = readme; !quoted && (block = strstr(block, fence)) != NULL;) {
        block += strlen(fence);
        quoted = strncmp(block, program, size) == 0 && strncmp(block + size, "```", 3) == 0;
    }
    const bool has_code = strstr(readme, fence) != NULL;
    free(readme);
    free(program);
    if (!has_code) {
        skip();
    }
    assert_true(quoted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guard_walks_round_the_wall_and_back),
        cmocka_unit_test(the_merchant_sleeps_unheard_in_a_skip_and_heard_after_a_restore),
        cmocka_unit_test(the_first_program_fits_on_a_screen),
        cmocka_unit_test(the_readme_quotes_the_first_program),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
