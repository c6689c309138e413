// wend_world_copy, and restoring over a world that has a past of its own.
#include "support/castle.h"

#include <stdlib.h>
#include <string.h>

enum {
    RING = 3, // worlds that are kept
};

// A scene's world with its handles.
typedef struct Keep {
    Scene scene;
    Castle castle;
} Keep;

static Keep keep_create(const Scene* scene, Ledger* ledger) {
    Keep keep = {.scene = {.pose = scene->pose, .body = scene->body, .level = scene->level, .navgrid = scene->navgrid}};
    wend_world_def def = wend_world_def_default();
    def.navgrid = scene->navgrid;
    def.allocator = ledger_allocator(ledger);
    assert_ok(wend_world_create(&def, &keep.scene.world, &last_error));
    return keep;
}

// The castle as it is first peopled, in a world that no stage watches.
static Keep keep_begin(Scene* scene, uint32_t work_budget) {
    const Castle castle = castle_populate(stage_start_with(scene, add_castle, castle_def(work_budget)));
    Keep keep = keep_create(scene, &scene->ledger);
    keep.castle = castle;
    assert_ok(wend_world_copy(keep.scene.world, scene->world, &last_error));
    return keep;
}

// The snapshot reads everything that the hash takes on trust.
static void assert_same_snapshots(const Scene* a, const Scene* b) {
    const Snapshot snapshots[2] = {take_snapshot(a), take_snapshot(b)};
    assert_int_equal(snapshots[0].size, snapshots[1].size);
    assert_true(memcmp(snapshots[0].bytes, snapshots[1].bytes, snapshots[0].size) == 0);
    assert_int_equal(wend_world_get_hash(a->world), wend_world_get_hash(b->world));
    free(snapshots[0].bytes);
    free(snapshots[1].bytes);
}

static void keep_copy(Keep* to, const Keep* from) {
    assert_ok(wend_world_copy(to->scene.world, from->scene.world, &last_error));
    to->castle = from->castle;
    assert_same_snapshots(&to->scene, &from->scene);
}

static void keep_restore(Keep* to, const Keep* from) {
    const Snapshot snapshot = take_snapshot(&from->scene);
    restore(&to->scene, snapshot);
    free(snapshot.bytes);
    to->castle = from->castle;
    assert_same_snapshots(&to->scene, &from->scene);
}

// The same seed makes the same calls.
static void keep_stir(Keep* keep, uint64_t seed, uint32_t deed_count) {
    for (uint32_t i = 0; i < deed_count; i++) {
        assert_ok(deed_do(&keep->scene, &keep->castle, deed_draw(&seed)));
        step(&keep->scene, 0.05 * (1 + random_below(&seed, 4)), NULL);
    }
}

static uint64_t draw_seed(Scene* scene) {
    return deed_draw(&scene->seed).seed;
}

// Each world of the ring goes its own way, and is then overwritten by another. The last has another allocator.
static void worlds_with_other_pasts_go_on_alike(Scene* scene) {
    Ledger other = {0};
    Keep ring[RING] = {keep_begin(scene, draw_chance(scene, 0.5) ? 4000 : 300), keep_create(scene, &scene->ledger),
                       keep_create(scene, &other)};
    keep_copy(&ring[1], &ring[0]);
    keep_copy(&ring[2], &ring[0]);
    for (uint32_t round = 0; round < 24; round++) {
        const uint32_t first = random_below(&scene->seed, RING);
        Keep* from = &ring[first];
        Keep* to = &ring[(first + 1 + random_below(&scene->seed, RING - 1)) % RING];
        keep_stir(from, draw_seed(scene), 4);
        (round % 3 == 2 ? keep_restore : keep_copy)(to, from);
        assert_int_equal(wend_world_get_events(to->scene.world).count, 0);
        const uint64_t seed = draw_seed(scene);
        keep_stir(from, seed, 3);
        keep_stir(to, seed, 3);
        assert_same_castles(&to->scene, &from->scene);
        assert_same_snapshots(&to->scene, &from->scene);
    }
    for (uint32_t i = 0; i < RING; i++) {
        wend_world_destroy(ring[i].scene.world);
    }
    assert_int_equal(other.bytes + other.misuses, 0);
}

// A world holds no block of another allocator, and sharing saves memory where the allocator is the same.
static void a_copy_outlives_its_original(Scene* scene) {
    Keep first = keep_begin(scene, 4000);
    assert_ok(wend_world_catch_up(first.scene.world, &last_error));
    Ledger ledgers[2] = {{0}, {0}};
    Keep original = keep_create(scene, &ledgers[0]);
    keep_copy(&original, &first);
    const size_t whole = ledgers[0].bytes;
    Keep sharer = keep_create(scene, &ledgers[0]);
    Keep stranger = keep_create(scene, &ledgers[1]);
    keep_copy(&sharer, &original);
    keep_copy(&stranger, &original);
    assert_true(ledgers[0].bytes - whole < ledgers[1].bytes);

    const uint64_t seed = draw_seed(scene);
    wend_world_destroy(original.scene.world);
    keep_stir(&first, seed, 20);
    keep_stir(&sharer, seed, 20);
    assert_same_castles(&sharer.scene, &first.scene);
    wend_world_destroy(sharer.scene.world);
    assert_int_equal(ledgers[0].bytes + ledgers[0].misuses, 0);
    keep_stir(&stranger, seed, 20);
    assert_same_castles(&stranger.scene, &first.scene);
    wend_world_destroy(stranger.scene.world);
    wend_world_destroy(first.scene.world);
    assert_int_equal(ledgers[1].bytes + ledgers[1].misuses, 0);
}

static void copying_an_empty_world_takes_everything_away(Scene* scene) {
    Keep full = keep_begin(scene, 4000);
    keep_stir(&full, draw_seed(scene), 30);
    Keep empty = keep_create(scene, &scene->ledger);
    const wend_world_info before = wend_world_get_info(full.scene.world);
    keep_copy(&full, &empty);
    const wend_world_info after = wend_world_get_info(full.scene.world);
    assert_int_equal(after.entity_count + after.route_count + wend_world_list_obstacles(full.scene.world, NULL, 0), 0);
    assert_true(after.order_version != before.order_version && after.routes_version != before.routes_version &&
                after.changes_version != before.changes_version);
    assert_int_equal(wend_navgrid_get_info(wend_world_get_navgrid(full.scene.world, NULL)).region_count,
                     wend_navgrid_get_info(scene->navgrid).region_count);
    wend_world_destroy(full.scene.world);
    wend_world_destroy(empty.scene.world);
}

// Fails each allocation in turn, from the first to the last.
static void copy_failing(Scene* scene, Ledger* ledger) {
    Keep from = keep_begin(scene, 4000);
    Keep to = keep_create(scene, ledger);
    Keep untouched = keep_create(scene, &scene->ledger);
    keep_copy(&to, &from);
    keep_copy(&untouched, &from);
    keep_stir(&from, draw_seed(scene), 40);
    const uint64_t seed = draw_seed(scene);
    keep_stir(&to, seed, 10);
    keep_stir(&untouched, seed, 10);
    size_t failures = 0;
    for (;; failures++) {
        ledger->fail_at = ledger->calls + failures + 1;
        const wend_status status = wend_world_copy(to.scene.world, from.scene.world, &last_error);
        ledger->fail_at = 0;
        if (status == WEND_OK) {
            break;
        }
        assert_int_equal(status, WEND_ERROR_MEMORY);
        assert_same_castles(&to.scene, &untouched.scene);
        assert_same_snapshots(&to.scene, &untouched.scene);
    }
    assert_true(failures > 5);
    assert_same_snapshots(&to.scene, &from.scene);
    wend_world_destroy(from.scene.world);
    wend_world_destroy(to.scene.world);
    wend_world_destroy(untouched.scene.world);
}

static void a_failed_copy_changes_nothing(Scene* scene) {
    copy_failing(scene, &scene->ledger);
}

static void a_failed_copy_to_another_allocator_changes_nothing(Scene* scene) {
    Ledger other = {0};
    copy_failing(scene, &other);
    assert_int_equal(other.bytes + other.misuses, 0);
}

// Wanderers make and end joins all the time, beside a door and a crate.
static void copies_stop_allocating(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    add_door(stage, 0, false);
    drop_crate(stage, xyz(-4, 0, 2), xyz(1, 1, 1));
    catch_up(stage);
    for (uint32_t i = 0; i < 20; i++) {
        wend_wander_def def = wend_wander_def_default();
        def.center = at(scene, -3, 0, 0);
        def.radius = 3;
        def.seed = i;
        assert_ok(wend_entity_wander(scene->world, enter_at(stage, xyz(-3, 0, 0), FAST_PATH, 2), &def, &last_error));
    }
    Ledger other = {0};
    Keep keeps[2] = {keep_create(scene, &scene->ledger), keep_create(scene, &other)};
    play(stage, 10);
    Keep start = keep_create(scene, &scene->ledger);
    assert_ok(wend_world_copy(start.scene.world, scene->world, &last_error));

    // The same minute is played again and again, so that no later lap has more joins at once than the first had.
    size_t calls[4] = {0};
    for (uint32_t lap = 0; lap < COUNT_OF(calls); lap++) {
        assert_ok(wend_world_copy(scene->world, start.scene.world, &last_error));
        for (uint32_t frame = 0; frame < 240; frame++) {
            step(scene, 0.25, NULL);
            const size_t before = scene->ledger.calls + other.calls;
            assert_ok(wend_world_copy(keeps[0].scene.world, scene->world, &last_error));
            assert_ok(wend_world_copy(keeps[1].scene.world, scene->world, &last_error));
            calls[lap] += scene->ledger.calls + other.calls - before;
        }
    }
    assert_true(calls[0] > 0);
    assert_int_equal(calls[COUNT_OF(calls) - 1], 0);
    wend_world_destroy(start.scene.world);
    wend_world_destroy(keeps[0].scene.world);
    wend_world_destroy(keeps[1].scene.world);
}

static void a_world_on_other_ground_is_refused(Scene* scene) {
    stage_start(scene, add_one_doorway);
    const uint64_t hash = wend_world_get_hash(scene->world);
    assert_ok(wend_world_copy(scene->world, scene->world, &last_error));
    wend_navgrid* again = NULL;
    assert_ok(wend_navgrid_bake(scene->level, NULL, &again, &last_error));
    const struct {
        const wend_level* level;
        const wend_navgrid* navgrid;
        const char* words;
    } grounds[] = {{NULL, NULL, "another level"}, {scene->level, NULL, "0 navgrids"}, {NULL, again, "not the same"}};
    for (uint32_t i = 0; i < COUNT_OF(grounds); i++) {
        wend_world_def def = wend_world_def_default();
        def.level = grounds[i].level;
        def.navgrid = grounds[i].navgrid;
        wend_world* other = NULL;
        assert_ok(wend_world_create(&def, &other, &last_error));
        assert_refused(wend_world_copy(scene->world, other, &last_error), WEND_ERROR_MISMATCH);
        assert_message_has(grounds[i].words);
        wend_world_destroy(other);
    }
    wend_navgrid_destroy(again);
    assert_int_equal(wend_world_get_hash(scene->world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(worlds_with_other_pasts_go_on_alike, 3),
        trial_test(a_copy_outlives_its_original, 1),
        trial_test(copying_an_empty_world_takes_everything_away, 1),
        trial_test(a_failed_copy_changes_nothing, 1),
        trial_test(a_failed_copy_to_another_allocator_changes_nothing, 1),
        trial_test(copies_stop_allocating, 1),
        trial_test(a_world_on_other_ground_is_refused, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
