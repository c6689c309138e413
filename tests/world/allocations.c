// Every order, and the step, skip and restore, with each of their allocations failing in turn.
#include "support/hamlet.h"

#include <stdlib.h>

// Each call is made on a fresh copy of a world, once for each allocation that it makes.
typedef struct Trial {
    Snapshot start;
    const Hamlet* hamlet;
    Order order;
} Trial;

typedef wend_status Call(Scene* scene, const Trial* trial);

static wend_status call_order(Scene* scene, const Trial* trial) {
    return order_give(scene, trial->hamlet, trial->order);
}

static wend_status call_step(Scene* scene, const Trial* trial) {
    (void)trial;
    return wend_world_step(scene->world, 1.5, &last_error);
}

static wend_status call_skip(Scene* scene, const Trial* trial) {
    (void)trial;
    return wend_world_skip(scene->world, 50, &last_error);
}

static wend_status call_restore(Scene* scene, const Trial* trial) {
    return wend_world_restore(scene->world, trial->start.bytes, trial->start.size, &last_error);
}

static wend_status call_schedule(Scene* scene, const Trial* trial) {
    const wend_slot slots[] = {{.hour = 4, .route = trial->hamlet->routes[4]}, place_at(scene, 20, 8, 0, 0)};
    wend_schedule_def def = wend_schedule_def_default();
    def.name = "watch";
    def.slots = slots;
    def.slot_count = COUNT_OF(slots);
    wend_schedule schedule;
    return wend_schedule_create(scene->world, &def, &schedule, &last_error);
}

static wend_status call_spawn(Scene* scene, const Trial* trial) {
    wend_entity_def def = resident_def(scene, trial->hamlet->schedules[1], FAST_PATH, 1.7);
    def.join = trial->order.npc % 2;
    def.position = at(scene, 0, 0, -4);
    return wend_entity_create(scene->world, &def, NULL, &last_error);
}

// Returns how many allocations the call asked for.
static size_t call_failing(Scene* scene, Call* call, const Trial* trial, size_t fail_at) {
    scene_restart(scene, hamlet_def());
    restore(scene, trial->start);
    const uint64_t before = wend_world_get_hash(scene->world);
    const size_t calls_before = scene->ledger.calls;
    scene->ledger.fail_at = fail_at > 0 ? calls_before + fail_at : 0;
    wend_status status = call(scene, trial);
    scene->ledger.fail_at = 0;
    if (status == WEND_ERROR_MEMORY) {
        // A step or a skip may have served some of the queue, which shows only if the second try ends differently.
        assert_true(call == call_step || call == call_skip || wend_world_get_hash(scene->world) == before);
        status = call(scene, trial);
    }
    assert_ok(status);
    return scene->ledger.calls - calls_before;
}

static void fail_each_allocation(Scene* scene, Call* call, const Hamlet* hamlet, Order order) {
    const Trial trial = {take_snapshot(scene), hamlet, order};
    const size_t calls = call_failing(scene, call, &trial, 0);
    const Scene expected = twin_of(scene, hamlet_def());
    const Snapshot result = take_snapshot(scene);
    assert_ok(wend_world_restore(expected.world, result.bytes, result.size, &last_error));
    // A straight walk for which memory ran out is left to the next step.
    assert_ok(wend_world_catch_up(expected.world, &last_error));
    for (size_t fail_at = 1; fail_at <= calls; fail_at++) {
        call_failing(scene, call, &trial, fail_at);
        assert_ok(wend_world_catch_up(scene->world, &last_error));
        assert_same_entities(scene, &expected);
    }
    wend_world_destroy(expected.world);
    free(result.bytes);
    free(trial.start.bytes);
}

static void every_allocation_may_fail(Scene* scene) {
    const Hamlet hamlet = hamlet_start(scene, hamlet_def());
    Order order = {0};
    for (uint32_t kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        order = order_draw(&scene->seed);
        order.kind = (OrderKind)kind;
        fail_each_allocation(scene, call_order, &hamlet, order);
        fail_each_allocation(scene, call_step, &hamlet, order);
    }
    Call* const others[] = {call_spawn, call_restore, call_skip, call_schedule};
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        fail_each_allocation(scene, others[i], &hamlet, order);
    }
}

static void a_steady_day_allocates_nothing(Scene* scene) {
    hamlet_start(scene, hamlet_def());
    step(scene, 10, NULL);
    const size_t calls = scene->ledger.calls;
    run(scene, HAMLET_DAY, NULL);
    assert_int_equal(scene->ledger.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_allocation_may_fail, 2),
        trial_test(a_steady_day_allocates_nothing, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
