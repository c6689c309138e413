// Schedules and skips, through the command line.
#include "apps/program.h"

#include <stdlib.h>

// A game minute is a second. The shop is 20 m from the bed.
#define SHOPKEEPER                                                                                                     \
    FLOOR "clock: {day: 1440, start: \"21:00\"}\n"                                                                     \
          "schedules: {keeper: {\"22:00\": [-10, 0, 0], \"06:00\": {at: [10, 0, 0], event: open}}}\n"                  \
          "npcs: [{name: a, schedule: keeper, speed: 1.5}]\n"

// The slot at noon lasts 10 s, and is 20 m away.
#define ROUTINE(speed)                                                                                                 \
    FLOOR "routes: {work: {stops: [{at: [0, 0, 5], wait: 7}, [3, 0, 9]]}}\n"                                           \
          "schedules:\n  day:\n    6: [-10, 0, 0]\n    12: [10, 0, 0]\n    12:10: work\n    22: [0, 0, -10]\n"         \
          "npcs: [{name: a, schedule: day, speed: " speed ", speed_spread: 0.2, count: 3, delay: 30}]\n"

static void a_skip_through_the_night_ends_a_minute_along_the_way_to_the_shop(void** state) {
    (void)state;
    write_file("shop.yaml", SHOPKEEPER);
    assert_exits("wend run shop.yaml --skip 541 --seconds 0 --trace - --json", 0);
    assert_string_equal(last_stdout, "time,npc,x,y,z\n541.000000,a,-8.5000,0.0000,0.0000\n");
    assert_has(last_stderr, "\"time\": 541.000000, \"day\": 1, \"time_of_day\": \"06:01\", \"hash\": \"");
    assert_exits("wend run shop.yaml --seconds 541 --trace - | tail -n 1", 0);
    assert_string_equal(last_stdout, "541.000000,a,-8.5000,0.0000,0.0000\n");
    assert_exits("wend run shop.yaml --skip 541 --seconds 20 --events -", 0);
    assert_string_equal(last_stdout, "time,npc,event\n553.333333,a,open\n");
}

static void thirty_days_are_alike_though_one_slot_is_too_short(void** state) {
    (void)state;
    enum {
        ROWS_A_DAY = 3 * 1440 / 10
    };
    write_file("routine.yaml", ROUTINE("1.25"));
    assert_exits("wend run routine.yaml --seconds 43200 --hz 0.37 --trace trace.csv --trace-every 10", 0);
    char* trace = read_file("trace.csv");
    const char* row = trace + strlen("time,npc,x,y,z\n");
    wend_vec3 first_day[ROWS_A_DAY];
    uint32_t at_work = 0;
    for (uint32_t i = 0; i < 30 * ROWS_A_DAY; i++) {
        double time = 0;
        wend_vec3 position;
        row = read_trace_row(row, &time, &position);
        if (i < ROWS_A_DAY) {
            first_day[i] = position;
        }
        assert_near(position.x, first_day[i % ROWS_A_DAY].x, 1e-3);
        assert_near(position.z, first_day[i % ROWS_A_DAY].z, 1e-3);
        at_work += position.z > 4.9;
    }
    assert_near(at_work, 30.0 * ROWS_A_DAY * 9.5 / 24, ROWS_A_DAY);
    free(trace);
}

static void the_short_slot_is_reported_and_the_remedy_mends_it(void** state) {
    (void)state;
    write_file("routine.yaml", ROUTINE("1.25"));
    assert_exits("wend check routine.yaml", 1);
    assert_has(last_stdout, "routine.yaml:8:5: error: schedule 'day': NPC 'a' is too slow for slot 12:00 at (10.00, "
                            "0.00, 0.00): the way there is up to 20.0 m, which takes 20.0 s at 1.00 m/s, and the slot "
                            "lasts 10.0 s\n");
    assert_has(last_stdout, "routine.yaml:8:5: note: give it a speed of 2.50 m/s, or make the slot longer by 0:10 on");
    assert_has(last_stdout, "1 fault\n");
    write_file("routine.yaml", ROUTINE("2.50"));
    assert_exits("wend check routine.yaml", 0);
}

static void a_scripted_skip_leaves_out_the_rows_that_it_passes_over(void** state) {
    (void)state;
    write_file("nap.yaml", SHOPKEEPER "script: [{at: 1.5, skip: 539.25}]\n");
    assert_exits("wend run nap.yaml --seconds 542 --trace - --trace-every 1 | cut -d, -f1,3", 0);
    assert_string_equal(last_stdout, "time,x\n0.000000,10.0000\n1.000000,10.0000\n540.750000,-8.8750\n"
                                     "541.000000,-8.5000\n542.000000,-7.0000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skip_through_the_night_ends_a_minute_along_the_way_to_the_shop),
        cmocka_unit_test(thirty_days_are_alike_though_one_slot_is_too_short),
        cmocka_unit_test(the_short_slot_is_reported_and_the_remedy_mends_it),
        cmocka_unit_test(a_scripted_skip_leaves_out_the_rows_that_it_passes_over),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
