// Fails each allocation of the calls that edit, stream, adapt and import, and of those on platforms. A call must say so
// and leave the world as it was, so that trying again gives what an undisturbed run gives, and nothing may leak.
#include <stdlib.h>

#include "support/npcs.h"
#include "support/props.h"
#include "support/routines.h"
#include "support/streamed.h"

enum {
    HOUSE_ID = 2
};

// What the calls work on.
typedef struct Stock {
    Streamed streamed;
    uint32_t sector; // under the patrol
    Prop crate, ferry;
    Snapshot foreign, exported;
} Stock;

typedef wend_status Call(const Scene* scene, const Stock* stock);

static void add_court(Scene* scene) {
    add_floor(scene, 7, 4);
    add_block(scene, xyz(-0.5, 0, -2), xyz(0.5, 3, 1));
}

static wend_status demolish(const Scene* scene, const Stock* stock) {
    (void)stock;
    return wend_world_remove_shapes(scene->world, HOUSE_ID, &last_error);
}

static wend_status rebuild(const Scene* scene, const Stock* stock) {
    (void)stock;
    return wend_world_restore_shapes(scene->world, HOUSE_ID, &last_error);
}

static wend_status extend(const Scene* scene, const Stock* stock) {
    (void)stock;
    const wend_vec3 far = at(scene, 30, 0, 0);
    return wend_world_extend(scene->world, (wend_bounds){far, far}, &last_error);
}

static wend_status carry(const Scene* scene, const Stock* stock) {
    return wend_obstacle_carry(scene->world, stock->crate.obstacle, at(scene, 4, 0.5, 2), xyz(0, 9, 0), &last_error);
}

static wend_status launch(const Scene* scene, const Stock* stock) {
    Prop ferry = stock->ferry;
    return prop_make_platform(scene, &ferry, (wend_vec3[]){xyz(-4, 0, 0), xyz(-4, 0, 2.5)}, 2, 1, 2);
}

static wend_status scrap(const Scene* scene, const Stock* stock) {
    (void)stock;
    return wend_platform_destroy(scene->world, wend_world_find_platform(scene->world, "lift"), &last_error);
}

static wend_status drop_sector(const Scene* scene, const Stock* stock) {
    return wend_world_remove_sector(scene->world, stock->sector, &last_error);
}

static wend_status add_sector(const Scene* scene, const Stock* stock) {
    return wend_world_add_sector(scene->world, stock->streamed.sectors[stock->sector], &last_error);
}

static wend_status adapt(const Scene* scene, const Stock* stock) {
    return wend_world_adapt(scene->world, stock->foreign.bytes, stock->foreign.size, NULL, &last_error);
}

static wend_status import(const Scene* scene, const Stock* stock) {
    wend_imported imported;
    return wend_entity_import(scene->world, stock->exported.bytes, stock->exported.size, NULL, &imported, &last_error);
}

// An import may leave what the entity would have needed, and an adapting restore may put work off.
static bool is_exact(Call* call) {
    return call != import && call != adapt;
}

// Makes the call on a copy of the world, again if it is refused. Returns how many allocations the first try made.
static size_t call_failing(const Stock* stock, Call* call, size_t fail_at, uint64_t* hash) {
    Scene* scene = stock->streamed.scene;
    Scene copy = {.pose = scene->pose, .world = streamed_make_world(&stock->streamed, wend_world_def_default())};
    assert_ok(wend_world_copy(copy.world, scene->world, &last_error));
    const uint32_t entities = wend_world_get_info(copy.world).entity_count;
    const size_t before = scene->ledger.calls;
    scene->ledger.fail_at = fail_at > 0 ? before + fail_at : 0;
    const wend_status status = call(&copy, stock);
    scene->ledger.fail_at = 0;
    const size_t calls = scene->ledger.calls - before;
    if (status != WEND_OK) {
        assert_int_equal(status, WEND_ERROR_MEMORY);
        assert_int_equal(wend_world_get_info(copy.world).entity_count, entities);
        assert_true(call == import || wend_world_get_hash(copy.world) == wend_world_get_hash(scene->world));
        assert_ok(call(&copy, stock));
    }
    assert_ok(wend_world_catch_up(copy.world, &last_error));
    step(&copy, 0.2, NULL);
    *hash = wend_world_get_hash(copy.world);
    wend_world_destroy(copy.world);
    return calls;
}

static void populate(Scene* scene, Stock* stock) {
    const wend_stop stops[] = {stop_at(scene, -4, 0, 0), stop_at(scene, 4, 0, 0)};
    const wend_route route = make_route(scene, WEND_ROUTE_PING_PONG, stops, 2);
    spawn_npc(scene, route, FAST_PATH, 1);
    spawn_npc(scene, route, WEND_WAYPOINTS, 1);
    stock->crate = (Prop){.foot = {4, 0, 2.5F}, .size = {1.5F, 1, 1.5F}};
    assert_ok(prop_make_crate(scene, &stock->crate));
    spawn_free(scene, 0, at(scene, 4, 1, 2.5), xyz(0, 0, 0));
    run(scene, 0.1, NULL);
}

// A save of the court without its house, and an NPC of that with a schedule.
static void stock_fill(Stock* stock, Pose pose) {
    static Scene other;
    scene_begin(&other, pose);
    add_floor(&other, 7, 4);
    scene_start(&other);
    populate(&other, stock);
    stock->foreign = take_snapshot(&other);
    const wend_slot slots[] = {place_at(&other, 0, -5, 0, -3), place_at(&other, 12, 5, 0, -3)};
    wend_entity_def def = resident_def(&other, make_schedule(&other, slots, 2), FAST_PATH, 1);
    def.animation = make_flicker(&other, 0);
    stock->exported.bytes = malloc(1024);
    stock->exported.size = wend_entity_export(other.world, spawn(&other, &def), stock->exported.bytes, 1024);
    scene_end(&other);
}

static void every_allocation_may_fail(Scene* scene) {
    Stock stock = {streamed_start(scene, add_court, wend_world_def_default()), .ferry.size = {2, 0.2F, 2}};
    stock_fill(&stock, scene->pose);
    wend_directory_find_sectors(stock.streamed.directory, at(scene, -4, 0, 0), 0, &stock.sector, 1);
    streamed_hold_all(&stock.streamed);
    populate(scene, &stock);
    Call* const calls[] = {demolish, launch, carry, drop_sector, add_sector, rebuild, extend, scrap, import, adapt};
    size_t total = 0;
    for (uint32_t i = 0; i < COUNT_OF(calls); i++) {
        uint64_t expected = 0;
        const size_t count = call_failing(&stock, calls[i], 0, &expected);
        total += count;
        for (size_t fail_at = 1; fail_at <= count; fail_at += getenv("WEND_SEEDS") != NULL ? 1 : 1 + count / 40) {
            uint64_t hash = 0;
            call_failing(&stock, calls[i], fail_at, &hash);
            assert_true(hash == expected || !is_exact(calls[i]));
        }
        assert_ok(calls[i](scene, &stock));
        assert_ok(wend_world_catch_up(scene->world, &last_error));
    }
    assert_true(total > 200);
    free(stock.foreign.bytes);
    free(stock.exported.bytes);
    streamed_end(&stock.streamed);
}

// Tries a call with its first allocation failing, then its second, and so on, until it succeeds.
#define INSIST(scene, call)                                                                                            \
    for (size_t next = 1; (scene)->ledger.fail_at = (scene)->ledger.calls + next, (call) != WEND_OK; next++) {         \
        assert_int_equal(last_error.status, WEND_ERROR_MEMORY);                                                        \
    }                                                                                                                  \
    (scene)->ledger.fail_at = 0

static void so_may_those_of_directories_and_sectors(Scene* scene) {
    add_court(scene);
    scene_build(scene);
    wend_directory_def def = wend_directory_def_default();
    def.level = scene->level;
    def.allocator = ledger_allocator(&scene->ledger);
    wend_directory* directories[2];
    wend_sector* sectors[2];
    static uint8_t bytes[2][1 << 14];
    INSIST(scene, wend_directory_create(&def, &directories[0], &last_error));
    size_t size = wend_directory_save(directories[0], bytes[0], sizeof bytes[0]);
    INSIST(scene, wend_directory_load(bytes[0], size, &def.allocator, &directories[1], &last_error));
    uint32_t index = 0;
    wend_directory_find_sectors(directories[0], at(scene, 0, 0, 0), 0, &index, 1);
    INSIST(scene, wend_sector_bake(directories[0], index, scene->level, &sectors[0], &last_error));
    size = wend_sector_save(sectors[0], bytes[0], sizeof bytes[0]);
    INSIST(scene, wend_sector_load(directories[1], bytes[0], size, &sectors[1], &last_error));
    assert_int_equal(wend_sector_save(sectors[1], bytes[1], sizeof bytes[1]), size);
    assert_memory_equal(bytes[0], bytes[1], size);
    for (uint32_t i = 0; i < 2; i++) {
        wend_sector_destroy(sectors[i]);
        wend_directory_destroy(directories[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(every_allocation_may_fail, 1),
        trial_test(so_may_those_of_directories_and_sectors, 1),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
