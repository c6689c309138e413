// Doors, kerbs, furniture, steep stairs and ledges, as a user of the wend program meets them.
#include "apps/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A floor, and a stage of 1 m on it from x = 1.
#define STAGE FLOOR "    - {name: stage, center: [3, 0.5, 0], size: [4, 1, 4]}\n"

static int set_up(void** state) {
    const int result = enter_scratch_folder(state);
    write_file("table.yaml", "level:\n  boxes:\n"
                             "    - {center: [0, -0.5, 0], size: [16, 1, 16]}\n"
                             "    - {center: [0, 0.375, 0], size: [1, 0.75, 1.6]}\n"
                             "    - {center: [-0.775, 0.19, 0], size: [0.45, 0.38, 1.6]}\n"
                             "    - {center: [0.775, 0.19, 0], size: [0.45, 0.38, 1.6]}\n"
                             "    - {center: [0, 0.375, 5], size: [1.2, 0.75, 2]}\n");
    return result;
}

static void a_door_of_80_cm_at_an_angle_is_walked_straight_through(void** state) {
    (void)state;
    write_file("door.yaml", "level:\n  boxes:\n"
                            "    - {center: [0, -0.5, 0], size: [8, 1, 8]}\n"
                            "    - {center: [1.1, 1.5, 1.905], size: [0.12, 3, 3.6], rotation: [0, 30, 0]}\n"
                            "    - {center: [-1.1, 1.5, -1.905], size: [0.12, 3, 3.6], rotation: [0, 30, 0]}\n"
                            "    - {center: [2.5, 1.5, 3.7], size: [2, 3, 0.8]}\n"
                            "    - {center: [-2.5, 1.5, -3.7], size: [2, 3, 0.8]}\n");
    assert_exits("wend path door.yaml --from -2,0,1 --to 2,0,-1", 0);
    assert_string_equal(last_stdout, "ok 4.4721 m\n  -2.0000 0.0000 1.0000\n  2.0000 0.0000 -1.0000\n");
}

// The ground measures 6.12 m along the way, and the straight line 6.005 m.
static void a_sloping_kerb_is_crossed_at_any_cell(void** state) {
    (void)state;
    write_file("kerb.obj", "v -5 0 -8\nv -5 0 8\nv 0 0 -8\nv 0 0 8\nv 0.2 0.25 -8\nv 0.2 0.25 8\nv 5 0.25 -8\n"
                           "v 5 0.25 8\nf 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\n");
    static const char* const cells[] = {"", "--cell 0.12", "--cell 0.1", "--cell 0.07", "--cell 0.05", "--cell 0.04"};
    for (uint32_t i = 0; i < COUNT_OF(cells); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "wend path kerb.obj --from -3,0,0 --to 3,0.25,0 %s", cells[i]);
        assert_exits(line, 0);
        assert_between(strtod(last_stdout + strlen("ok"), NULL), 6, 6.13);
        assert_has(last_stdout, "\n  3.0000 0.2500 0.0000\n");
    }
}

static void a_path_goes_round_a_table_with_benches(void** state) {
    (void)state;
    assert_exits("wend path table.yaml --from -3,0,0 --to 3,0,0", 0);
    assert_between(strtod(last_stdout + strlen("ok"), NULL), 6.5, 6.7);
    assert_exits("wend path table.yaml --from -3,0,0 --to 3,0,0 | awk 'NR > 1 {print $2}' | sort -u", 0);
    assert_string_equal(last_stdout, "0.0000\n");
}

static void a_point_beside_a_table_top_snaps_to_the_floor_beneath_it(void** state) {
    (void)state;
    assert_exits("wend path table.yaml --from -4,0,5 --to -1,0.9,5", 0);
    assert_string_equal(last_stdout, "ok 3.0000 m\n  -4.0000 0.0000 5.0000\n  -1.0000 0.0000 5.0000\n");
}

static void stairs_of_54_degrees_need_a_stair_slope(void** state) {
    (void)state;
    write_file("loft.yaml", FLOOR "    - {center: [0.08, 0.11, 0], size: [0.16, 0.22, 0.9]}\n"
                                  "    - {center: [0.24, 0.22, 0], size: [0.16, 0.44, 0.9]}\n"
                                  "    - {center: [0.40, 0.33, 0], size: [0.16, 0.66, 0.9]}\n"
                                  "    - {center: [0.56, 0.44, 0], size: [0.16, 0.88, 0.9]}\n"
                                  "    - {center: [0.72, 0.55, 0], size: [0.16, 1.10, 0.9]}\n"
                                  "    - {center: [2.30, 0.66, 0], size: [3, 1.32, 4]}\n"
                                  "routes: {up: {mode: once, stops: [[-2, 0, 0], [3, 1.32, 0]]}}\n"
                                  "npcs: [{name: cat, route: up, speed: 2}]\n");
    assert_exits("wend path loft.yaml --from -2,0,0 --to 3,1.32,0", 1);
    assert_exits("wend check loft.yaml", 1);
    assert_has(last_stdout, "give the body a stair slope of 54\n");
    assert_exits("wend path loft.yaml --from -2,0,0 --to 3,1.32,0 --stair-slope 54", 0);
    assert_exits("wend check loft.yaml --stair-slope 54", 0);
    assert_exits("wend run loft.yaml --stair-slope 54 --seconds 4 --trace - --trace-every 4", 0);
    assert_has(last_stdout, "4.000000,cat,3.0000,1.3200,0.0000\n");
}

static void a_body_with_a_drop_steps_off_a_stage(void** state) {
    (void)state;
    write_file("down.yaml", STAGE "bodies: {default: {drop: 1.2}}\n"
                                  "routes: {down: {mode: once, stops: [[3, 1, 0], [-2, 0, 0]]}}\n"
                                  "npcs: [{name: cat, route: down, speed: 2}]\n");
    assert_exits("wend path down.yaml --from 3,1,0 --to -2,0,0", 0);
    assert_has(last_stdout, " by link ledge\n");
    assert_exits("wend path down.yaml --from -2,0,0 --to 3,1,0", 1);
    assert_exits("wend check down.yaml", 0);
    assert_exits("wend run down.yaml --seconds 5 --trace - --trace-every 5", 0);
    assert_has(last_stdout, "5.000000,cat,-2.0000,0.0000,0.0000\n");
}

static void the_way_back_up_a_ledge_is_checked(void** state) {
    (void)state;
    write_file("back.yaml", STAGE "bodies: {default: {drop: 1.2}}\n"
                                  "routes: {beat: {mode: ping-pong, stops: [[3, 1, 0], [-2, 0, 0]]}}\n");
    assert_exits("wend check back.yaml", 1);
    assert_has(last_stdout, "stop 0 cannot be reached from stop 1");
    assert_has(last_stdout, "a ledge joins them, but leads only the other way\n");
}

static void a_drop_that_is_too_short_is_named_in_the_remedy(void** state) {
    (void)state;
    write_file("short.yaml", STAGE "bodies: {default: {drop: 0.8}}\n"
                                   "routes: {down: {mode: once, stops: [[3, 1, 0], [-2, 0, 0]]}}\n");
    assert_exits("wend check short.yaml", 1);
    assert_has(last_stdout, "raise the body's drop from 0.8 m to 1.00 m\n");
    assert_exits("sed s/0.8/1.00/ short.yaml >enough.yaml && wend check enough.yaml", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_of_80_cm_at_an_angle_is_walked_straight_through),
        cmocka_unit_test(a_sloping_kerb_is_crossed_at_any_cell),
        cmocka_unit_test(a_path_goes_round_a_table_with_benches),
        cmocka_unit_test(a_point_beside_a_table_top_snaps_to_the_floor_beneath_it),
        cmocka_unit_test(stairs_of_54_degrees_need_a_stair_slope),
        cmocka_unit_test(a_body_with_a_drop_steps_off_a_stage),
        cmocka_unit_test(the_way_back_up_a_ledge_is_checked),
        cmocka_unit_test(a_drop_that_is_too_short_is_named_in_the_remedy),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
