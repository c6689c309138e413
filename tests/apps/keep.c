// examples/keep.yaml, which has all that can change in a world.
#include "apps/program.h"
#include "io/scenes.h"

#define KEEP "'" WEND_EXAMPLES "/keep.yaml'"

static void the_keep_has_no_fault(void** state) {
    (void)state;
    assert_exits("wend check " KEEP, 0);
    assert_string_equal(last_stdout, "5 routes checked, 0 faults\n");
}

static void every_npc_keeps_the_promise_at_every_step(void** state) {
    (void)state;
    wend_scene* scene = NULL;
    assert_ok(stage_scene(WEND_EXAMPLES "/keep.yaml", wend_scene_build_world, &scene));
    assert_true(play_scene(scene, 70, 0) & WEND_EVENT_REROUTED);
    wend_scene_destroy(scene);
}

// The saves fall on the very ticks at which the crate comes and the gate shuts, and within a push and the chase.
static void a_run_in_five_processes_equals_an_unbroken_one(void** state) {
    (void)state;
    assert_exits("wend run " KEEP " --seconds 60 --hz 20 --events whole.csv --save whole.save && cat whole.csv", 0);
    static const char* const shown[] = {",sentry,link-entered\n", ",sentry,link-left\n", ",carter,rerouted\n",
                                        ",carter,blocked\n",      ",captain,rerouted\n", ",watchman,reached\n"};
    for (uint32_t i = 0; i < COUNT_OF(shown); i++) {
        assert_has(last_stdout, shown[i]);
    }
    assert_exits("wend run " KEEP
                 " --seconds 3 --hz 20 --events parts.csv --save part.save && for s in 5.25 13.75 12 26; do "
                 "wend run " KEEP " --load part.save --seconds $s --hz 20 --events part.csv --save part.save && tail "
                 "-n +2 part.csv >>parts.csv; done"
                 " && cmp whole.csv parts.csv && cmp whole.save part.save",
                 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keep_has_no_fault),
        cmocka_unit_test(every_npc_keeps_the_promise_at_every_step),
        cmocka_unit_test(a_run_in_five_processes_equals_an_unbroken_one),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
