#include "apps/program.h"

static void help_and_version_work_everywhere(void** state) {
    (void)state;
    assert_exits("wend --help", 0);
    assert_has(last_stdout, "Usage: wend COMMAND");
    assert_exits("wend path --help", 0);
    assert_has(last_stdout, "--queries FILE");
    assert_exits("wend run --nonsense --help", 0);
    assert_has(last_stdout, "--exclude NAME");
    assert_exits("wend --version && wend path --version && wend run --version", 0);
    assert_int_equal(count_of(last_stdout, wend_version()), 3);
}

static void mistakes_exit_2_with_their_cause(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"wend", "Usage:"},
        {"wend pth", "did you mean 'path'?"},
        {"wend run --seconds 1", "SCENE is missing"},
        {"wend run floor.yaml", "--seconds is missing"},
        {"wend run floor.yaml other.yaml --seconds 1", "unexpected argument 'other.yaml'"},
        {"wend run floor.yaml --second 1", "did you mean --seconds?"},
        {"wend run floor.yaml --seconds --json", "--seconds needs a value"},
        {"wend run floor.yaml --seconds", "--seconds needs a value"},
        {"wend run floor.yaml --seconds=", "--seconds needs a value"},
        {"wend run floor.yaml -seconds 1", "there is no flag -seconds; did you mean --seconds?"},
        {"wend run floor.yaml -- --seconds 1", "unexpected argument '--seconds'"},
        {"wend bake floor.yaml -output floor.wnav", "there is no flag -output; did you mean --output?"},
        {"wend run floor.yaml --seconds nan", "--seconds needs a finite number"},
        {"wend run floor.yaml --seconds -1", "--seconds must be from 0"},
        {"wend run floor.yaml --seconds 1 --hz 0", "--hz must be from"},
        {"wend run floor.yaml --seconds 1 --threads 0", "--threads must be from 1"},
        {"wend run floor.yaml --seconds 1 --json=yes", "--json takes no value"},
        {"wend run floor.yaml --seconds 1 --trace-every 1", "goes with --trace"},
        {"wend run floor.yaml --seconds 1 --up x", "--up needs y or z"},
        {"wend run floor.yaml --seconds 1 --radius 2", "step"},
        {"wend run absent.yaml --seconds 1", "absent.yaml: cannot be read"},
        {"wend path floor.yaml", "give one of"},
        {"wend path floor.yaml --from 0,0,0", "go together"},
        {"wend path floor.yaml --from 0,0 --to 1,0,0", "--from needs three finite numbers"},
        {"wend path floor.yaml --from 0,0,0,0 --to 1,0,0", "--from needs three finite numbers"},
        {"wend path floor.yaml --random -1", "--random needs a whole number"},
        {"wend path floor.yaml --queries floor.yaml", "floor.yaml:1:1: a query is six numbers"},
    };
    write_file("floor.yaml", FLOOR);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_exits(cases[i].text, 2);
        assert_has(last_stderr, cases[i].message);
        assert_string_equal(last_stdout, "");
    }
}

static void a_flag_may_be_spelled_and_placed_in_several_ways(void** state) {
    (void)state;
    write_file("floor.yaml", FLOOR);
    write_file("-floor.yaml", FLOOR);
    assert_exits("wend bake floor.yaml -o a.wnav", 0);
    assert_exits("wend bake -o=b.wnav floor.yaml && cmp a.wnav b.wnav", 0);
    assert_exits("wend bake --output=--c.wnav floor.yaml && cmp a.wnav ./--c.wnav", 0);
    assert_exits("wend bake --output -d.wnav -- -floor.yaml && cmp a.wnav ./-d.wnav", 0);
    assert_exits("export POSIXLY_CORRECT=1; wend bake floor.yaml -o e.wnav && cmp a.wnav e.wnav", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_work_everywhere),
        cmocka_unit_test(mistakes_exit_2_with_their_cause),
        cmocka_unit_test(a_flag_may_be_spelled_and_placed_in_several_ways),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
