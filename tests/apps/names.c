// Users' names and files' mistakes, as a terminal and a spreadsheet get them.
#include "apps/program.h"

static void control_characters_reach_no_terminal_and_no_csv(void** state) {
    (void)state;
    write_file("names.yaml",
               FLOOR "links: {\"l\\e[2J\": {from: [0, 0, 0], to: [9, 0, 0], kind: teleport}}\n"
                     "routes: {\"r\\a\": {stops: [{at: [0, 0, 0], event: \"\\e=\\u009b\"}, [3, 0, 0]]},"
                     " \"off\\e\": {stops: [[0, 9, 0]]}}\nnpcs: [{name: \"n\\e]0;\\x7f\", route: \"r\\a\"}]\n");
    assert_exits("{ wend run names.yaml --seconds 5 --events - --trace t.csv --trace-every 5; cat t.csv;"
                 " wend check names.yaml; wend check names.yaml --json; wend path names.yaml --from 0,0,0 --to 12,0,0;"
                 " wend path names.yaml --random 1 --body \"$(printf '\\033')\"; } 2>&1",
                 2);
    assert_has(last_stdout, "\"n ]0; \",' = \n");
    assert_has(last_stdout, "by link l [2J");
    assert_has(last_stdout, "route 'off '");
    assert_null(strpbrk(last_stdout, "\a\033\177\233"));
}

static void a_json_scene_is_called_json(void** state) {
    (void)state;
    write_file("scene.json", "{\n\t\"npcs\": [}\n");
    assert_exits("wend check scene.json", 2);
    assert_has(last_stderr, "not valid JSON");
}

static void features_are_asked_for_by_name(void** state) {
    (void)state;
    assert_exits("wend check '" WEND_EXAMPLES "/village.map' --with lifts,Double-Doors", 0);
    assert_exits("wend check '" WEND_EXAMPLES "/village.glb' --with all", 0);
    assert_exits("wend check '" WEND_EXAMPLES "/village.map' --with lifts,lift", 2);
    assert_has(last_stderr, "--with cannot be 'lift'");
    assert_has(last_stderr, "\nSee 'wend check --help'.\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(control_characters_reach_no_terminal_and_no_csv),
        cmocka_unit_test(a_json_scene_is_called_json),
        cmocka_unit_test(features_are_asked_for_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
