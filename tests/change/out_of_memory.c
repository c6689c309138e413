// Fails each allocation of each deed in turn, and of the step after it. The call must say so and leave the world as it
// was, so that trying again gives what an undisturbed run gives, and nothing may leak.
#include "support/castle.h"

#include <stdlib.h>

// So large that what a failed step got done makes no difference to what the next one does.
#define AMPLE_BUDGET 100000000

typedef enum Call {
    CALL_DEED,
    CALL_STEP,
    CALL_RESTORE,
} Call;

typedef struct Trial {
    Snapshot start;
    Castle castle;
    Call call;
    Deed deed;
} Trial;

static wend_status trial_call(const Scene* scene, const Trial* trial) {
    Castle castle = trial->castle;
    switch (trial->call) {
    case CALL_DEED:
        return deed_do(scene, &castle, trial->deed);
    case CALL_STEP:
        return wend_world_step(scene->world, 0.2, &last_error);
    default:
        return wend_world_restore(scene->world, trial->start.bytes, trial->start.size, &last_error);
    }
}

// Such a call keeps the tiles and the paths that it has got, but moves nobody.
static bool may_keep_work(const Trial* trial) {
    return trial->call == CALL_STEP ||
           (trial->call == CALL_DEED && (trial->deed.kind == DEED_CATCH_UP || trial->deed.kind == DEED_SKIP));
}

static void read_places(const Scene* scene, const Castle* castle, wend_vec3 places[CASTLE_PEOPLE]) {
    for (uint32_t i = 0; i < CASTLE_PEOPLE; i++) {
        places[i] = position_of(scene, castle->people[i]);
    }
}

typedef struct Outcome {
    size_t calls; // to the allocator
    bool refused;
} Outcome;

// Leaves `copy` a step after the call.
static Outcome call_failing(Scene* scene, Scene* copy, const Trial* trial, size_t fail_at) {
    wend_world_destroy(copy->world);
    copy->world = twin_of(scene, wend_world_def_default()).world;
    restore(copy, trial->start);
    const uint64_t hash = wend_world_get_hash(copy->world);
    wend_vec3 before[CASTLE_PEOPLE];
    read_places(copy, &trial->castle, before);
    const size_t calls_before = scene->ledger.calls;
    scene->ledger.fail_at = fail_at > 0 ? calls_before + fail_at : 0;
    wend_status status = trial_call(copy, trial);
    scene->ledger.fail_at = 0;
    const Outcome outcome = {scene->ledger.calls - calls_before, status == WEND_ERROR_MEMORY};
    if (outcome.refused) {
        assert_int_equal(last_error.status, WEND_ERROR_MEMORY);
        if (!may_keep_work(trial) && wend_world_get_hash(copy->world) != hash) {
            fail_msg("allocation %zu of \"%s\" failed, and the world has changed", fail_at,
                     deed_name(trial->deed.kind));
        }
        wend_vec3 after[CASTLE_PEOPLE];
        read_places(copy, &trial->castle, after);
        for (uint32_t i = 0; i < CASTLE_PEOPLE; i++) {
            assert_at(after[i], before[i], ROUNDING);
        }
        status = trial_call(copy, trial);
    }
    assert_ok(status);
    step(copy, 0.2, NULL);
    return outcome;
}

// Someone steers or pursues, and so plans on every step.
static bool has_plans_of_a_step(const Scene* scene, const Castle* castle) {
    bool found = false;
    for (uint32_t i = 0; i < CASTLE_PEOPLE; i++) {
        if (wend_entity_is_valid(scene->world, castle->people[i])) {
            const wend_entity_state state = state_of(scene, castle->people[i]);
            found |= state.avoiding || state.activity >= WEND_ACTIVITY_CHASING;
        }
    }
    return found;
}

// Returns how many there were.
static size_t fail_each_allocation(Scene* scene, const Castle* castle, Call call, Deed deed) {
    const Trial trial = {take_snapshot(scene), *castle, call, deed};
    Scene expected = {.pose = scene->pose, .body = scene->body, .navgrid = scene->navgrid};
    Scene copy = {.pose = scene->pose, .body = scene->body, .navgrid = scene->navgrid};
    const size_t calls = call_failing(scene, &expected, &trial, 0).calls;
    // Steps, skips and restores make thousands between them. Those are sampled, unless WEND_SEEDS asks for a long run.
    const bool samples = (call != CALL_DEED || may_keep_work(&trial)) && getenv("WEND_SEEDS") == NULL;
    const uint32_t stride = samples ? 1 + (uint32_t)calls / 24 : 1;
    for (size_t fail_at = 1 + (calls - 1) % stride; fail_at <= calls; fail_at += stride) {
        const bool refused = call_failing(scene, &copy, &trial, fail_at).refused;
        if (!may_keep_work(&trial) || (refused && !has_plans_of_a_step(&expected, castle))) {
            assert_same_castles(&copy, &expected);
        } else {
            // A step keeps the plans that it had made. Once everyone has moved it cannot fail, and puts off what it has
            // no memory for. Either way the world must be sound.
            const Snapshot snapshot = take_snapshot(&copy);
            restore(&copy, snapshot);
            free(snapshot.bytes);
        }
    }
    wend_world_destroy(copy.world);
    wend_world_destroy(expected.world);
    free(trial.start.bytes);
    return calls;
}

static void every_allocation_may_fail(Scene* scene) {
    scene->tables = WEND_TABLES_ALWAYS;
    Stage* stage = stage_start_with(scene, add_castle, castle_def(AMPLE_BUDGET));
    Castle castle = castle_populate(stage);
    size_t calls = 0;
    for (uint32_t kind = 0; kind < DEED_KIND_COUNT; kind++) {
        Deed deed = deed_draw(&scene->seed);
        deed.kind = (DeedKind)kind;
        calls += fail_each_allocation(scene, &castle, CALL_DEED, deed);
        deed_play(stage, &castle, deed);
        calls += fail_each_allocation(scene, &castle, CALL_STEP, deed);
        stage_step(stage, 0.2);
    }
    calls += fail_each_allocation(scene, &castle, CALL_RESTORE, (Deed){0});
    assert_true(calls > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_allocation_may_fail, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
