// The avoidance rows compare crowds by the referee's counts, so it must miss no overlap, and reward only getting on.
#include "avoid/referee.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static uint64_t overlaps_with_origin(wend_vec3 other) {
    return count_overlaps((wend_vec3[]){{0, 0, 0}, other}, 2);
}

static void bodies_overlap_beyond_the_margin_and_on_one_storey(void** state) {
    (void)state;
    assert_int_equal(overlaps_with_origin(xyz(0, 0, 0)), 1);
    assert_int_equal(overlaps_with_origin(xyz(-0.56, 1.7, 0)), 1);
    assert_int_equal(overlaps_with_origin(xyz(0, 0, 0.58)), 0);
    assert_int_equal(overlaps_with_origin(xyz(0.41, 0, 0.41)), 0);
    assert_int_equal(overlaps_with_origin(xyz(0, -1.9, 0)), 0);
}

static void every_pair_of_a_crowd_counts_once(void** state) {
    (void)state;
    wend_vec3 feet[300];
    uint64_t seed = 1;
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < COUNT_OF(feet); i++) {
        const double x = random_between(&seed, -4, 4);
        feet[i] = xyz(x, 0, random_between(&seed, -4, 4));
        for (uint32_t j = 0; j < i; j++) {
            pairs += distance(feet[i], feet[j]) < 0.57;
        }
    }
    assert_true(pairs > COUNT_OF(feet));
    assert_int_equal(count_overlaps(feet, COUNT_OF(feet)), pairs);
}

// After walking some turns of a circle about the middle of a patrol whose stops are 10 m from there.
static double laps_made_good(double radius, double turns) {
    Patrol patrol = {0};
    for (int i = 0; i < PATROL_STOPS; i++) {
        const double angle = 360.0 * i / PATROL_STOPS * DEGREE;
        patrol.stops[i].position = xyz(10 * cos(angle), 0, 10 * sin(angle));
    }
    Headway headway = {0};
    for (int step = 0; step <= 1000; step++) {
        const double angle = (100 + 360 * turns * step / 1000) * DEGREE;
        const wend_vec3 feet = xyz(radius * cos(angle), 0, radius * sin(angle));
        if (step == 0) {
            headway = headway_start(&patrol, feet);
        }
        headway_advance(&headway, &patrol, feet);
    }
    return headway.metres / (PATROL_STOPS * distance(patrol.stops[0].position, patrol.stops[1].position));
}

static void a_lap_is_a_lap_however_wide_of_the_stops(void** state) {
    (void)state;
    assert_true(fabs(laps_made_good(10, 3) - 3) < 1e-4);
    assert_true(fabs(laps_made_good(13, 3) - 3) < 1e-4);
    assert_true(fabs(laps_made_good(8, 3) - 3) < 1e-4);
}

static void standing_gains_nothing_and_going_back_loses(void** state) {
    (void)state;
    assert_true(fabs(laps_made_good(10, 0)) < 1e-9);
    assert_true(laps_made_good(10, -0.1) < -0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_overlap_beyond_the_margin_and_on_one_storey),
        cmocka_unit_test(every_pair_of_a_crowd_counts_once),
        cmocka_unit_test(a_lap_is_a_lap_however_wide_of_the_stops),
        cmocka_unit_test(standing_gains_nothing_and_going_back_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
