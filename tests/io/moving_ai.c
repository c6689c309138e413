#include "io/files.h"

#include <math.h>

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static const char grid[] = HEADER ".G@T\nSOW.";

static void check_grid(const char* path) {
    static const float tops[2][4] = {{0, 0, 4, 4}, {0, 4, 4, 0}};
    wend_scene* scene = NULL;
    assert_ok(stage_scene(path, wend_scene_build_level, &scene));
    const wend_level* level = wend_scene_get_level(scene);
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 4; column++) {
            assert_near(surface_at(level, (float)column + 0.01F, (float)row + 0.01F), tops[row][column], 1e-4);
            assert_near(surface_at(level, (float)column + 0.99F, (float)row + 0.99F), tops[row][column], 1e-4);
        }
    }
    assert_true(isnan(surface_at(level, -0.01F, 0.5F)));
    assert_string_equal(wend_scene_get_shape(scene, 2)->name, "walls");
    wend_scene_destroy(scene);
}

static void a_tile_is_one_metre_from_its_column_and_row(void** state) {
    (void)state;
    check_grid(write_file("grid.map", grid));
    check_grid(write_file("Gr\u00efd.MAP", "\uFEFF# by hand\r\nTYPE\tOctile\r\nWidth 4\r\nHeight  2 \r\n\r\nMap\r\n"
                                           " .G@T \r\n\r\nSOW.\r\n\r\n"));
    check_every_allocation("grid.map");
}

static void mistakes_are_placed(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {HEADER "....\n...\n", "bad.map:6:1: this row has 3 tiles, but the width is 4"},
        {HEADER "....\n....@\n", "has 5 tiles"},
        {HEADER "....\n..x.\n", "bad.map:6:3: this is no tile"},
        {HEADER "....\n", "ends after 1 rows"},
        {HEADER "....\n....\n....\n", "bad.map:7:1: there are more rows"},
        {"type octile\nheight 2\nmap\n", "gives no width"},
        {"type octile\nheight -2\n", "bad.map:2:8: 'height' needs a whole number"},
        {"type octile\ndepth 2\n", "not 'depth'"},
        {"hello\n", "TrenchBroom map or the 'type octile' of a Moving AI map"},
    };
    wend_level_file* file = NULL;
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_refused(read_level(write_file("bad.map", refusals[i].text), AS_IT_IS, &file), WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
    assert_refused(read_level(write_file("grid.map", grid), (wend_level_options){.up = WEND_UP_Z}, &file),
                   WEND_ERROR_INVALID);
    assert_message_has("no up axis");
    assert_int_equal(count_accepted_cuts("cut.map", grid, sizeof grid - 1), 0);
}

static void a_scenario_is_a_list_of_queries(void** state) {
    (void)state;
    wend_queries* queries = NULL;
    write_file("grid.scen", "version 1\n0\tgrid.map\t4\t2\t0\t1\t3\t0\t3.41\n");
    assert_ok(wend_queries_read("grid.scen", NULL, &queries, &last_error));
    assert_int_equal(wend_queries_get_count(queries), 1);
    assert_at(wend_queries_get(queries, 0)->from, ((wend_vec3){0.5F, 0, 1.5F}), 0);
    assert_at(wend_queries_get(queries, 0)->to, ((wend_vec3){3.5F, 0, 0.5F}), 0);
    wend_queries_destroy(queries);
    write_file("grid.scen", "version 1\n0\tgrid.map\t4\t2\t0\t1\t3\n");
    assert_refused(wend_queries_read("grid.scen", NULL, &queries, &last_error), WEND_ERROR_INVALID);
    assert_message_has("grid.scen:2:1: a row of a Moving AI scenario");
}

static void a_city_takes_few_boxes(void** state) {
    (void)state;
    const wend_level_info city = measure_level(sample_path("tiles/Milan_1_1024.map"), AS_IT_IS);
    assert_at(city.bounds.max, ((wend_vec3){1024, 4, 1024}), 1e-3);
    assert_between(city.solid_count, 100, 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_is_one_metre_from_its_column_and_row),
        cmocka_unit_test(mistakes_are_placed),
        cmocka_unit_test(a_scenario_is_a_list_of_queries),
        cmocka_unit_test(a_city_takes_few_boxes),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
