// The promise on other people's levels: test-levels [--full | --runners | --patches] [PATTERN]
//
// With --full it takes every level and every query, and prints the tables that docs/promise.md summarises.
// --runners is the part of that in which a player runs and jumps, and --patches the part that adapts saves.
#include "levels/samples.h"

#include <stdio.h>

bool full_run;

static const Sample grids[] = {
    {.file = "tiles/Berlin_0_256.map", .quick = true},
    {.file = "tiles/8room_000.map"},
    {.file = "tiles/maze512-2-5.map"},
    {.file = "tiles/Milan_1_1024.map"},
};

wend_scene* sample_bake(const Sample* sample, wend_body body) {
    wend_scene_def def = wend_scene_def_default();
    def.path = sample_path(sample->file);
    def.level = sample->options;
    def.body.radius = body.radius;
    def.body.height = body.height;
    def.body.step = body.step;
    def.body.slope = body.slope;
    wend_scene* scene = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    assert_ok(wend_scene_bake(scene, 0, &last_error));
    return scene;
}

typedef struct TestList {
    struct CMUnitTest items[SAMPLE_LEVELS + COUNT_OF(grids)];
    size_t count;
} TestList;

static void list_add(TestList* list, CMUnitTestFunction test, const Sample* samples, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (full_run || samples[i].quick) {
            list->items[list->count++] =
                (struct CMUnitTest){.name = samples[i].file, .test_func = test, .initial_state = (void*)&samples[i]};
        }
    }
}

static int list_run(const TestList* list, const char* name, const char* table_head) {
    if (full_run) {
        (void)fputs(table_head, stdout);
    }
    return _cmocka_run_group_tests(name, list->items, list->count, NULL, NULL);
}

int main(int argc, char** argv) {
    const bool only_runners = argc > 1 && strcmp(argv[1], "--runners") == 0;
    const bool only_patches = argc > 1 && strcmp(argv[1], "--patches") == 0;
    full_run = only_runners || only_patches || (argc > 1 && strcmp(argv[1], "--full") == 0);
    cmocka_set_test_filter(argc > 1 + full_run ? argv[1 + full_run] : NULL);
    TestList promise = {0};
    TestList queries = {0};
    list_add(&promise, random_paths_keep_the_promise, sample_levels, SAMPLE_LEVELS);
    list_add(&promise, random_paths_keep_the_promise, grids, COUNT_OF(grids));
    list_add(&queries, published_queries_are_found_and_short, grids, COUNT_OF(grids));
    TestList patches = {0};
    list_add(&patches, a_save_adapts_to_random_patches, sample_levels, SAMPLE_LEVELS);
    TestList runners = {0};
    list_add(&runners, a_running_player_keeps_the_rules, sample_levels, SAMPLE_LEVELS);
    const struct CMUnitTest places[] = {cmocka_unit_test(a_jump_at_a_wall_of_zdm2_is_a_plain_jump),
                                        cmocka_unit_test(a_run_at_a_hillside_of_the_heightmap_does_not_hang),
                                        cmocka_unit_test(a_cart_does_not_hover_over_a_face_at_its_slope),
                                        cmocka_unit_test(a_jump_does_not_carry_the_feet_on_under_a_sill_of_zdm2),
                                        cmocka_unit_test(a_run_under_a_wall_does_not_sink_into_the_hillside),
                                        cmocka_unit_test(a_path_past_a_small_area_stays_on_the_stairs_of_e0m1)};
    int failures = enter_scratch_folder(NULL) != 0; // which also finds the samples
    failures += only_runners ? 0 : list_run(&patches, "patches", "");
    if (!only_runners && !only_patches) {
        failures += list_run(&promise, "promise", promise_table_head);
        failures += list_run(&queries, "queries", queries_table_head);
        failures += cmocka_run_group_tests(places, NULL, NULL);
    }
    failures += only_patches ? 0 : list_run(&runners, "runners", runners_table_head);
    return leave_scratch_folder(NULL) != 0 || failures != 0;
}
