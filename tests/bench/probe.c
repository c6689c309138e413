// The connectivity check excuses a missing path by what its probe measures, so the probe must name each obstacle, and
// must find none on a way that the search promises.
#include "connect/probe.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Course {
    const char* name;
    wend_box boxes[5]; // beside a floor whose top is at 0, up to x = 0
    Cause cause;
    double amount;
} Course;

// The floor from x = `from` on, with its top at `top`.
#define ONWARD(from, top)                                                                                              \
    {                                                                                                                  \
        .center = {(from) + 5, (top)-1, 0}, .size = { 10, 2, 10 }                                                      \
    }
#define WALL(z)                                                                                                        \
    {                                                                                                                  \
        .center = {1, 1, z}, .size = { 0.2F, 2, 2 }                                                                    \
    }
#define LINTEL(y)                                                                                                      \
    {                                                                                                                  \
        .center = {1, (y) + 0.5F, 0}, .size = { 0.2F, 1, 10 }                                                          \
    }
#define WIDE_BEVEL(z)                                                                                                  \
    {                                                                                                                  \
        .center = {0, 0, z}, .size = {0.78F, 0, 6}, .rotation = { 0, 0, 50 }                                           \
    }
#define FACE(degrees)                                                                                                  \
    {                                                                                                                  \
        .size = {10, 0, 10}, .rotation = { 0, 0, degrees }                                                             \
    }

static const Course courses[] = {
    {"a full step", {ONWARD(0, 0.4F)}, .cause = CAUSE_NONE},
    {"a high riser", {ONWARD(0, 0.45F)}, CAUSE_RISER, 0.45},
    {"a deep riser", {ONWARD(0, -0.45F)}, CAUSE_RISER, 0.45},
    {"a crack", {ONWARD(0.12F, 0)}, .cause = CAUSE_NONE},
    {"a gap", {ONWARD(0.2F, 0)}, .cause = CAUSE_GAP},
    {"a ramp", {FACE(44)}, .cause = CAUSE_NONE},
    {"a steep face", {FACE(50)}, CAUSE_STEEP, 50},
    {"a bevel", {{.size = {0.64F, 0, 10}, .rotation = {0, 0, 70}}, ONWARD(0.11F, 0.3F)}, .cause = CAUSE_NONE},
    {"a wide bevel", {{.size = {0.78F, 0, 10}, .rotation = {0, 0, 50}}, ONWARD(0.25F, 0.3F)}, CAUSE_BEVEL, 0.25},
    {"a notch in a wide bevel",
     {ONWARD(0.25F, 0.3F),
      WIDE_BEVEL(-3.35F),
      WIDE_BEVEL(3.35F),
      {.center = {0.2F, 0, 0}, .size = {0.4F, 0, 1}, .rotation = {0, 0, 70}}},
     CAUSE_NARROW,
     0.7},
    {"stairs", {ONWARD(0, 0.3F), ONWARD(0.32F, 0.6F), ONWARD(0.64F, 0.9F)}, .cause = CAUSE_NONE},
    {"steep stairs", {ONWARD(0, 0.3F), ONWARD(0.2F, 0.6F), ONWARD(0.4F, 0.9F)}, .cause = CAUSE_STAIRS},
    {"a wall", {ONWARD(0, 0), WALL(0)}, .cause = CAUSE_SOLID},
    {"a doorway", {ONWARD(0, 0), WALL(-1.55F), WALL(1.55F), LINTEL(2.15F)}, .cause = CAUSE_NONE},
    {"a narrow doorway", {ONWARD(0, 0), WALL(-1.45F), WALL(1.45F)}, CAUSE_NARROW, 0.9},
    {"a low doorway", {ONWARD(0, 0), LINTEL(1.9F)}, CAUSE_HEADROOM, 1.9},
    {"a deck", {{.center = {2, -1, 0}, .size = {4, 2, 1.1F}}}, .cause = CAUSE_NONE},
    {"a plank", {{.center = {2, -1, 0}, .size = {4, 2, 0.8F}}}, CAUSE_NARROW, 0.8},
};

static void cross(void** state) {
    const Course* course = *state;
    wend_level* level = NULL;
    assert_int_equal(wend_level_create(NULL, &level, NULL), WEND_OK);
    assert_int_equal(wend_level_add_box(level, &(wend_box)ONWARD(-10, 0), NULL), WEND_OK);
    for (uint32_t i = 0; i < COUNT_OF(course->boxes) && course->boxes[i].size.x > 0; i++) {
        assert_int_equal(wend_level_add_box(level, &course->boxes[i], NULL), WEND_OK);
    }
    assert_int_equal(wend_level_build(level, NULL), WEND_OK);

    const Survey survey = {level, wend_body_default(), 0.15};
    const wend_vec3 line[] = {{-1.003F, 0.1F, 0}, {2, 0.1F, 0}};
    const Finding finding = survey_line(&survey, (Polyline){line, COUNT_OF(line)});
    wend_level_destroy(level);
    assert_int_equal(finding.cause, course->cause);
    assert_true(course->amount == 0 || fabs(finding.amount - course->amount) < 0.025);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(courses)];
    for (uint32_t i = 0; i < COUNT_OF(courses); i++) {
        tests[i] = (struct CMUnitTest){courses[i].name, cross, .initial_state = (void*)&courses[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
