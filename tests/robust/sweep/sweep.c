#include "robust/sweep/sweep.h"

#include <float.h>

enum {
    MAX_FUNCTIONS = 512
};

static const char* swept[MAX_FUNCTIONS];
static uint32_t swept_count;
static uint32_t fault_count;

// Where the sweep of one call has got to. Arguments count from 1, in the order that they are evaluated in.
static struct Turn {
    const char* function;
    uint32_t argument_count, arguments_seen;
    uint32_t argument; // that is spoilt; 0 for none
    uint32_t value, value_count;
    void* out; // that was scribbled on
    size_t out_size;
    bool started;
    bool must_refuse;
    bool refused;
    bool silent; // a refused call is made again without a wend_error
} turn;

bool was_swept(const char* function) {
    for (uint32_t i = 0; i < swept_count; i++) {
        if (strcmp(swept[i], function) == 0) {
            return true;
        }
    }
    return false;
}

void sweep_note(const char* function) {
    if (!was_swept(function)) {
        assert_true(swept_count < MAX_FUNCTIONS);
        swept[swept_count++] = function;
    }
}

void sweep_begin(const char* function) {
    sweep_note(function);
    turn = (struct Turn){.function = function};
}

bool sweep_next(void) {
    turn.argument_count = turn.argument == 0 ? turn.arguments_seen : turn.argument_count;
    turn.silent = turn.refused && !turn.silent;
    if (turn.started && !turn.silent && ++turn.value >= turn.value_count) {
        turn.argument++;
        turn.value = 0;
    }
    turn.started = true;
    turn.arguments_seen = 0;
    turn.out = NULL;
    turn.must_refuse = turn.refused = false;
    last_error = (wend_error){0};
    return turn.argument <= turn.argument_count;
}

wend_error* sweep_error(void) {
    return turn.silent ? NULL : &last_error;
}

static void complain(const char* fault) {
    if (fault != NULL) {
        print_error("%s, with bad value %u of argument %u: %s. %s\n", turn.function, turn.value, turn.argument, fault,
                    last_error.message);
        fault_count++;
    }
}

void judge_answer(bool answered) {
    if (turn.argument == 0 && !answered) {
        complain("it refuses good arguments");
    }
    if (turn.must_refuse && answered) {
        complain("it is accepted");
    }
    complain(fixture_settle(answered));
}

void judge_status(wend_status status) {
    turn.refused = status != WEND_OK;
    if (turn.refused && !turn.silent && (last_error.status != status || last_error.message[0] == '\0')) {
        complain("the error does not say why");
    }
    if (status == WEND_ERROR_MEMORY) {
        complain("it asks for more memory than there is");
    }
    if (turn.refused && turn.out != NULL && memcmp(turn.out, &(uint64_t){0}, turn.out_size) != 0) {
        complain("it is refused, and does not give null");
        memset(turn.out, 0, turn.out_size);
    }
    judge_answer(status == WEND_OK);
}

void assert_swept_clean(void) {
    const uint32_t count = fault_count;
    fault_count = 0;
    assert_int_equal(count, 0);
}

// Whether it is this argument's turn. The first `refused_count` of its bad values must be refused.
static bool spoils(uint32_t value_count, uint32_t refused_count) {
    if (++turn.arguments_seen != turn.argument) {
        return false;
    }
    turn.value_count = value_count;
    turn.must_refuse = turn.value < refused_count;
    return true;
}

enum {
    NOT_FINITE = 3,
    NOT_FINITE_OR_HUGE = 5,
};
static const float bad_numbers[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, -1, 0, FLT_TRUE_MIN};

static float spoil_number(float good, uint32_t value_count, uint32_t refused_count) {
    return spoils(value_count, refused_count) ? bad_numbers[turn.value] : good;
}

float number(float good) {
    return spoil_number(good, COUNT_OF(bad_numbers), NOT_FINITE);
}

double seconds(double good) {
    return spoils(COUNT_OF(bad_numbers), NOT_FINITE) ? bad_numbers[turn.value] : good;
}

float any_number(float good) {
    return spoil_number(good, COUNT_OF(bad_numbers), 0);
}

float unbounded(float good) {
    return spoil_number(good, COUNT_OF(bad_numbers), 1);
}

static wend_vec3 spoil_vector(wend_vec3 vector, uint32_t value_count, uint32_t refused_count) {
    vector.x = spoil_number(vector.x, value_count, refused_count);
    vector.y = spoil_number(vector.y, value_count, refused_count);
    vector.z = spoil_number(vector.z, value_count, refused_count);
    return vector;
}

wend_vec3 point(float x, float y, float z) {
    return spoil_vector((wend_vec3){x, y, z}, NOT_FINITE_OR_HUGE, NOT_FINITE);
}

wend_vec3 any_point(float x, float y, float z) {
    return spoil_vector((wend_vec3){x, y, z}, NOT_FINITE_OR_HUGE, 0);
}

wend_vec3 extent(float x, float y, float z) {
    return spoil_vector((wend_vec3){x, y, z}, COUNT_OF(bad_numbers), NOT_FINITE);
}

wend_ticks ticks(wend_ticks good) {
    static const wend_ticks bad[] = {-1, INT64_MIN, INT64_MAX};
    return spoils(COUNT_OF(bad), COUNT_OF(bad)) ? bad[turn.value] : good;
}

static const uint32_t bad_wholes[] = {UINT32_MAX, 1U << 31U, 0};

uint32_t whole(uint32_t good) {
    return spoils(COUNT_OF(bad_wholes), 2) ? bad_wholes[turn.value] : good;
}

uint32_t any_whole(uint32_t good) {
    return spoils(COUNT_OF(bad_wholes), 0) ? bad_wholes[turn.value] : good;
}

bool is_spoilt_now(bool needed) {
    return spoils(1, needed);
}

void* scribble(void* out, size_t size) {
    turn.out = out;
    turn.out_size = size;
    return out != NULL ? memset(out, 0xA5, size) : NULL;
}

uint64_t handle_id(uint64_t good, uint64_t stale, bool needed) {
    const uint64_t bad[] = {stale, good + 1000, good + (UINT64_C(1000) << 32U), UINT64_MAX, 0};
    return spoils(COUNT_OF(bad), COUNT_OF(bad) - !needed) ? bad[turn.value] : good;
}

const wend_navgrid* own_navgrid(void) {
    if (spoils(2, 1)) {
        return turn.value == 0 ? fixture.foreign_navgrid : NULL;
    }
    return fixture.navgrid;
}
