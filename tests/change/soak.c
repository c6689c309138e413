// Seeded mixtures of every change and every order, with skips and snapshots between them. The stage audits everyone on
// every step. WEND_SEEDS=FIRST-LAST runs more.
#include "support/castle.h"

#include <stdlib.h>

enum {
    ROUNDS = 250,
    DIARY_LENGTH = 12,
};

// The latest deeds of the trial that is running, for its teardown to print if it fails.
static struct {
    Deed deeds[DIARY_LENGTH];
    double times[DIARY_LENGTH];
    uint32_t deed_count;
    uint32_t step_count;
    uint32_t work_budget; // 0 between trials
} diary;

static int print_diary(void** state) {
    if (diary.work_budget > 0) {
        print_error("step %u, with a work budget of %u, after:\n", diary.step_count, diary.work_budget);
        for (uint32_t i = diary.deed_count > DIARY_LENGTH ? diary.deed_count - DIARY_LENGTH : 0; i < diary.deed_count;
             i++) {
            const Deed deed = diary.deeds[i % DIARY_LENGTH];
            print_error("  %.4f s: %s, user %u\n", diary.times[i % DIARY_LENGTH], deed_name(deed.kind), deed.person);
        }
    }
    diary.work_budget = 0;
    return scene_test_end(state);
}

typedef struct Soak {
    Stage* stage;
    Castle castle;
    Scene twin; // without a world until the first snapshot
    Castle twin_castle;
    uint32_t thread_runs;
} Soak;

static void soak_start(Soak* soak, Scene* scene) {
    static const uint32_t budgets[] = {5, 100, 1000, 4000, 4000, 100000};
    diary.deed_count = diary.step_count = 0;
    diary.work_budget = budgets[random_below(&scene->seed, COUNT_OF(budgets))];
    *soak = (Soak){.stage = stage_start_with(scene, add_castle, castle_def(diary.work_budget))};
    soak->castle = castle_populate(soak->stage);
}

static void soak_end(Soak* soak) {
    wend_world_destroy(soak->twin.world);
    diary.work_budget = 0;
}

static void compare_twin(const Soak* soak) {
    assert_int_equal(wend_world_get_hash(soak->twin.world), wend_world_get_hash(soak->stage->scene->world));
}

// The twin starts again from a snapshot: in the world that it has, or in a new one that may have threads.
static void soak_copy(Soak* soak) {
    Scene* scene = soak->stage->scene;
    if (soak->twin.world == NULL || draw_chance(scene, 0.6)) {
        wend_world_def def = wend_world_def_default();
        def.jobs = draw_chance(scene, 0.5) ? two_thread_jobs(3, &soak->thread_runs) : def.jobs;
        def.kernel = draw_chance(scene, 0.5) ? WEND_KERNEL_SCALAR : WEND_KERNEL_BEST;
        wend_world_destroy(soak->twin.world);
        soak->twin.world = twin_of(scene, def).world;
        soak->twin.pose = scene->pose;
        soak->twin.body = scene->body;
        soak->twin.navgrid = scene->navgrid;
    }
    const Snapshot snapshot = take_snapshot(scene);
    restore(&soak->twin, snapshot);
    free(snapshot.bytes);
    soak->twin_castle = soak->castle;
    compare_twin(soak);
    assert_same_entities(scene, &soak->twin);
}

static void soak_do(Soak* soak, Deed deed) {
    diary.deeds[diary.deed_count % DIARY_LENGTH] = deed;
    diary.times[diary.deed_count++ % DIARY_LENGTH] = seconds_now(soak->stage->scene);
    deed_play(soak->stage, &soak->castle, deed);
    if (soak->twin.world != NULL) {
        assert_ok(deed_do(&soak->twin, &soak->twin_castle, deed));
    }
}

static void soak_step(Soak* soak, double seconds) {
    diary.step_count++;
    stage_step(soak->stage, seconds);
    if (soak->twin.world != NULL) {
        step(&soak->twin, seconds, NULL);
        assert_same_castles(soak->stage->scene, &soak->twin);
    }
}

static void soak_round(Soak* soak, bool with_twin) {
    Scene* scene = soak->stage->scene;
    for (uint32_t deeds = random_below(&scene->seed, 3); deeds > 0; deeds--) {
        soak_do(soak, deed_draw(&scene->seed));
    }
    const uint32_t steps = 1 + random_below(&scene->seed, 8);
    for (uint32_t i = 0; i < steps; i++) {
        const wend_world_info info = world_info(soak->stage);
        const bool busy = info.stale_count + info.mending_count + info.searching_count > 0;
        if (with_twin && draw_chance(scene, busy ? 0.04 : 0.01)) {
            soak_copy(soak);
        }
        const double kind = draw(scene, 0, 1);
        soak_step(soak, kind < 0.03 ? 0 : draw(scene, 0, kind < 0.97 ? 0.1 : 1));
    }
    if (soak->twin.world != NULL) {
        compare_twin(soak);
    }
}

// Takes away all that could hold anyone up, but gives nobody a new route.
static void calm_down(Soak* soak) {
    Stage* stage = soak->stage;
    wend_world* world = stage->scene->world;
    memcpy(stage->props, soak->castle.props, sizeof stage->props);
    for (Prop* prop = stage->props; prop < stage->props + STAGE_PROPS; prop++) {
        if (prop->door.id != 0) {
            set_open(stage, prop, true);
        } else if (prop_exists(prop)) {
            take_away(stage, prop);
        }
    }
    for (uint32_t i = 0; i < CASTLE_AREAS; i++) {
        if (soak->castle.areas[i].id != 0) {
            assert_ok(wend_area_destroy(world, soak->castle.areas[i], &last_error));
        }
    }
    for (uint32_t i = 0; i < CASTLE_PEOPLE; i++) {
        const wend_entity npc = soak->castle.people[i];
        if (npc.id != 0) {
            assert_ok(wend_entity_return(world, npc, &last_error));
            assert_ok(wend_entity_resume(world, npc, &last_error));
            assert_ok(wend_entity_set_speed(world, npc, 4, &last_error));
            assert_ok(wend_entity_set_flags(world, npc, FAST_PATH, &last_error));
        }
    }
    stage_forget(stage);
}

static bool is_on_fast_path(const Stage* stage, wend_entity npc) {
    wend_entity fast[CASTLE_PEOPLE];
    bool found = false;
    for (uint32_t i = wend_world_read_entities(stage->scene->world, 0, world_info(stage).fast_count, fast); i-- > 0;) {
        found |= fast[i].id == npc.id;
    }
    return found;
}

// It is on its legs and on the fast path, unless it has nowhere to go.
static bool is_settled(const Stage* stage, wend_entity npc) {
    const wend_entity_state state = state_of(stage->scene, npc);
    if (state.activity == WEND_ACTIVITY_FREE) {
        return state.route.id == 0 && state.schedule.id == 0;
    }
    const bool on_legs = state.activity == WEND_ACTIVITY_WALKING || state.activity == WEND_ACTIVITY_WAITING ||
                         state.activity == WEND_ACTIVITY_FINISHED;
    return on_legs && state.grounded && is_on_fast_path(stage, npc);
}

static void await_settling(Soak* soak, wend_entity npc) {
    for (uint32_t steps = 0; !is_settled(soak->stage, npc); steps++) {
        if (steps == 3000) {
            const wend_vec3 feet = place_of(soak->stage, npc);
            const wend_entity_state state = state_of(soak->stage->scene, npc);
            fail_msg("user %u is still at (%.3f, %.3f, %.3f), with activity %d", (unsigned)state.user, feet.x, feet.y,
                     feet.z, state.activity);
        }
        soak_step(soak, 0.1);
    }
}

static void the_promise_holds_and_everyone_returns(Scene* scene) {
    Soak soak;
    soak_start(&soak, scene);
    Stage* stage = soak.stage;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        soak_round(&soak, false);
    }
    assert_between(stage->grounded_count, 0.9 * stage->walking_count, stage->walking_count);

    calm_down(&soak);
    // The smallest budget takes thousands of steps to pay for the last rebakes.
    catch_up(stage);
    // By then whoever was walking up to something that has gone would have stopped there.
    for (uint32_t i = 0; i < 100; i++) {
        soak_step(&soak, 0.1);
    }
    for (uint32_t i = 0; i < stage->record_count; i++) {
        await_settling(&soak, stage->records[i].entity);
    }
    assert_int_equal(world_info(stage).stale_count + world_info(stage).mending_count, 0);
    soak_end(&soak);
}

static void a_restored_twin_goes_on_alike(Scene* scene) {
    Soak soak;
    scene->seed = ~scene->seed;
    soak_start(&soak, scene);
    soak_copy(&soak);
    for (uint32_t round = 0; round < ROUNDS / 2; round++) {
        soak_round(&soak, true);
    }
    soak_end(&soak);
}

int main(void) {
    struct CMUnitTest tests[] = {
        trial_test(the_promise_holds_and_everyone_returns, 4),
        trial_test(a_restored_twin_goes_on_alike, 3),
    };
    for (uint32_t i = 0; i < COUNT_OF(tests); i++) {
        tests[i].teardown_func = print_diary;
    }
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
