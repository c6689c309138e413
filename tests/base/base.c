// Time, bodies and errors.
#include "support/check.h"

#include <stdlib.h>

static void usual_frames_are_whole_ticks(void** state) {
    (void)state;
    static const int rates[] = {10, 15, 24, 25, 30, 50, 60, 72, 90, 120, 144, 240};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        assert_int_equal(wend_ticks_from_seconds(1.0 / rates[i]) * rates[i], WEND_TICKS_PER_SECOND);
    }
}

static void seconds_round_to_the_nearest_tick(void** state) {
    (void)state;
    assert_int_equal(wend_ticks_from_seconds(10.4 / WEND_TICKS_PER_SECOND), 10);
    assert_int_equal(wend_ticks_from_seconds(10.6 / WEND_TICKS_PER_SECOND), 11);
    assert_int_equal(wend_ticks_from_seconds(-10.6 / WEND_TICKS_PER_SECOND), -11);
    assert_near(wend_ticks_to_seconds(wend_ticks_from_seconds(86400.25)), 86400.25, 0);
}

static void absurd_times_are_clamped(void** state) {
    (void)state;
    const double year = 365.25 * 86400;
    assert_int_equal(wend_ticks_from_seconds(NAN), 0);
    assert_near(wend_ticks_to_seconds(wend_ticks_from_seconds(INFINITY)) / year, 100, 0.5);
    assert_near(wend_ticks_to_seconds(wend_ticks_from_seconds(-1e300)) / year, -100, 0.5);
}

static void the_default_body_is_a_person(void** state) {
    (void)state;
    const wend_body body = wend_body_default();
    const wend_body expected = {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F};
    assert_memory_equal(&body, &expected, sizeof body);
    assert_ok(wend_body_check(&body, &last_error));
}

static void a_body_that_could_touch_its_slope_is_refused(void** state) {
    (void)state;
    for (int slope = 10; slope <= 70; slope += 15) {
        wend_body body = wend_body_default();
        const double needed = body.radius * (1 / cos(slope * DEGREE) - 1) + body.ground_tolerance;
        body.slope = (float)slope;
        body.step = (float)(needed + 1e-4);
        assert_ok(wend_body_check(&body, &last_error));
        body.step = (float)(needed - 1e-4);
        assert_refused(wend_body_check(&body, &last_error), WEND_ERROR_INVALID);
        assert_message_has("step");
    }
}

static void a_body_out_of_range_is_refused(void** state) {
    (void)state;
    wend_body body;
    float* const fields[] = {&body.radius, &body.height, &body.step, &body.slope, &body.ground_tolerance};
    const float bad[] = {-1, NAN, INFINITY, 1e6F};
    for (uint32_t i = 0; i < COUNT_OF(fields) * COUNT_OF(bad); i++) {
        body = wend_body_default();
        *fields[i / COUNT_OF(bad)] = bad[i % COUNT_OF(bad)];
        assert_refused(wend_body_check(&body, &last_error), WEND_ERROR_INVALID);
    }
}

static void an_error_is_optional_and_written_only_on_failure(void** state) {
    (void)state;
    const wend_body body = wend_body_default();
    wend_error error = {.status = WEND_ERROR_FILE, .message = "untouched"};
    assert_int_equal(wend_body_check(&body, &error), WEND_OK);
    assert_string_equal(error.message, "untouched");
    assert_int_equal(wend_body_check(NULL, NULL), WEND_ERROR_INVALID);
}

static void the_version_has_three_numbers(void** state) {
    (void)state;
    const char* text = wend_version();
    for (int i = 0; i < 3; i++) {
        char* end = NULL;
        assert_true(strtol(text, &end, 10) >= 0 && end > text);
        assert_int_equal(*end, i < 2 ? '.' : '\0');
        text = end + 1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_frames_are_whole_ticks),
        cmocka_unit_test(seconds_round_to_the_nearest_tick),
        cmocka_unit_test(absurd_times_are_clamped),
        cmocka_unit_test(the_default_body_is_a_person),
        cmocka_unit_test(a_body_that_could_touch_its_slope_is_refused),
        cmocka_unit_test(a_body_out_of_range_is_refused),
        cmocka_unit_test(an_error_is_optional_and_written_only_on_failure),
        cmocka_unit_test(the_version_has_three_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
