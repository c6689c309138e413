// Snapshots and the hash of a world that has changed. The soak shows that a restored world goes on alike.
#include "support/castle.h"
#include "support/envelope.h"

#include <stdlib.h>
#include <string.h>

static void stir(Stage* stage, Castle* castle, uint32_t deed_count) {
    for (uint32_t i = 0; i < deed_count; i++) {
        stage_step(stage, draw(stage->scene, 0, 0.1));
        deed_play(stage, castle, deed_draw(&stage->scene->seed));
    }
}

// Each call is made on its own copy of one world, and no two may end with the same hash.
static void the_hash_notices_each_kind_of_change(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_castle, castle_def(4000));
    const Castle castle = castle_populate(stage);
    play(stage, 1);
    const Snapshot start = take_snapshot(scene);
    static const DeedKind kinds[] = {DEED_SWING_DOOR,
                                     DEED_HANG_OR_REMOVE_DOOR,
                                     DEED_DROP_OR_REMOVE_CRATE,
                                     DEED_ADD_OR_REMOVE_LINK,
                                     DEED_ADD_OR_REMOVE_AREA,
                                     DEED_PUSH,
                                     DEED_CHASE,
                                     DEED_FLEE,
                                     DEED_FOLLOW};
    uint64_t hashes[COUNT_OF(kinds) + 1] = {wend_world_get_hash(scene->world)};
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        Castle copy = castle;
        assert_ok(deed_do(scene, &copy, (Deed){kinds[i], 0, scene->seed}));
        hashes[i + 1] = wend_world_get_hash(scene->world);
        for (uint32_t k = 0; k <= i; k++) {
            assert_int_not_equal(hashes[i + 1], hashes[k]);
        }
        restore(scene, start);
        assert_int_equal(wend_world_get_hash(scene->world), hashes[0]);
    }
    free(start.bytes);
}

static void a_restore_takes_back_a_crate_and_brings_back_a_door(Scene* scene) {
    Stage* stage = stage_start(scene, add_one_doorway);
    Prop* door = add_door(stage, 0, true);
    set_open(stage, door, false);
    const Prop saved_door = *door;
    const Snapshot snapshot = take_snapshot(scene);
    take_away(stage, door);
    drop_crate(stage, xyz(-4, 0, 0), xyz(1, 2, 4));
    catch_up(stage);
    restore(scene, snapshot);
    free(snapshot.bytes);
    *door = saved_door;
    stage_notice_props(stage);
    catch_up(stage);
    assert_int_equal(wend_world_find_door(scene->world, "door").id, door->door.id);
    assert_int_equal(wend_world_list_obstacles(scene->world, NULL, 0), 0);
    assert_int_equal(live_path(stage, xyz(-6, 0, 0), xyz(6, 0, 0), NO_FILTER).status, WEND_PATH_UNREACHABLE);
    set_open(stage, door, true);
    assert_near(good_live_path(stage, xyz(-6, 0, 0), xyz(6, 0, 0), NO_FILTER).length, 12, 0.01);
}

// They store far less than they hold in memory, and come last, which a reader's guard against forged counts must allow.
static void followers_who_have_not_yet_moved_are_read_back(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    wend_follow_def def = wend_follow_def_default();
    def.leader = enter_at(stage, xyz(0, 0, 0), 0, 0);
    for (uint32_t i = 0; i < 40; i++) {
        assert_ok(wend_entity_follow(scene->world, enter_at(stage, xyz(-3, 0, 0), FAST_PATH, 1), &def, &last_error));
    }
    const uint64_t hash = wend_world_get_hash(scene->world);
    const Snapshot snapshot = take_snapshot(scene);
    scene_restart(scene, wend_world_def_default());
    restore(scene, snapshot);
    free(snapshot.bytes);
    assert_int_equal(wend_world_get_hash(scene->world), hash);
}

static wend_navgrid* save_and_load(const wend_navgrid* navgrid) {
    const size_t size = wend_navgrid_save(navgrid, NULL, 0);
    void* bytes = malloc(size);
    wend_navgrid* loaded = NULL;
    assert_ok(wend_navgrid_load(bytes, wend_navgrid_save(navgrid, bytes, size), NULL, &loaded, &last_error));
    free(bytes);
    return loaded;
}

// Whatever still loads must be safe to use, which the sanitizers and the ledger judge. A forged door may stand across
// its tile's paths, so the world is on a loaded navgrid, whose paths the assertions do not audit.
static void a_forged_checksum_does_no_harm(Scene* scene) {
    Stage* stage = stage_start_with(scene, add_castle, castle_def(4000));
    Castle castle = castle_populate(stage);
    stir(stage, &castle, 60);
    const Snapshot snapshot = take_snapshot(scene);
    Scene loaded = {.navgrid = save_and_load(scene->navgrid)};
    wend_world_def def = wend_world_def_default();
    def.navgrid = loaded.navgrid;
    def.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_world_create(&def, &loaded.world, &last_error));
    restore(&loaded, snapshot);
    uint32_t refused = 0;
    for (int trial = 0; trial < 100; trial++) {
        const size_t i = ENVELOPE + random_below(&scene->seed, (uint32_t)snapshot.size - ENVELOPE);
        const uint8_t original = snapshot.bytes[i];
        snapshot.bytes[i] = (uint8_t)(trial % 3 == 0 ? 0xFF : original + 1);
        forge_checksum(snapshot.bytes, snapshot.size);
        const uint64_t hash = wend_world_get_hash(loaded.world);
        if (wend_world_restore(loaded.world, snapshot.bytes, snapshot.size, NULL) == WEND_OK) {
            for (uint32_t k = 0; k < CASTLE_DOORS; k++) {
                wend_door_set_open(loaded.world, castle.props[k].door, (k + i) % 2, NULL);
                wend_world_step(loaded.world, 0.1, NULL);
            }
        } else {
            assert_int_equal(wend_world_get_hash(loaded.world), hash);
            refused++;
        }
        snapshot.bytes[i] = original;
    }
    assert_true(refused > 0);
    free(snapshot.bytes);
    wend_world_destroy(loaded.world);
    wend_navgrid_destroy(loaded.navgrid);
}

// A tile that was refused has the place (0, 0), which a level far from the origin has no room for.
static void a_rebaked_tile_outside_a_far_level_is_refused(void** state) {
    (void)state;
    const wend_box ground = {.center = {500, -0.5F, 500}, .size = {10, 1, 10}};
    const wend_vec3 outline[] = {{499, 0, 499}, {501, 0, 499}, {500, 0, 501}};
    wend_level* level = NULL;
    wend_navgrid* navgrid = NULL;
    wend_world* world = NULL;
    assert_ok(wend_level_create(NULL, &level, &last_error));
    assert_ok(wend_level_add_box(level, &ground, &last_error));
    assert_ok(wend_level_build(level, &last_error));
    assert_ok(wend_navgrid_bake(level, NULL, &navgrid, &last_error));
    wend_world_def def = wend_world_def_default();
    def.navgrid = navgrid;
    assert_ok(wend_world_create(&def, &world, &last_error));
    wend_area_def area = wend_area_def_default();
    area.points = outline;
    area.point_count = COUNT_OF(outline);
    assert_ok(wend_area_create(world, &area, NULL, &last_error));
    assert_ok(wend_world_catch_up(world, &last_error));
    const uint64_t hash = wend_world_get_hash(world);
    const size_t size = wend_world_save(world, NULL, 0);
    uint8_t* bytes = malloc(size);
    wend_world_save(world, bytes, size);

    // The sizes of the sections of docs/snapshot-format.md that come before the first tile's column and row.
    enum {
        LEVEL = 36,
        CLOCK = 50,
        PROPS = 8,
        DOORS_PLATFORMS_AND_EDITS = 18,
        AREAS = 61,
        LINKS = 8,
        FILTERS = 4,
        SECTORS = 9,
        TILE_COUNT = 4
    };
    memset(bytes + ENVELOPE + LEVEL + CLOCK + PROPS + DOORS_PLATFORMS_AND_EDITS + AREAS + LINKS + FILTERS + SECTORS +
               TILE_COUNT,
           0, 8);
    forge_checksum(bytes, size);
    assert_refused(wend_world_restore(world, bytes, size, &last_error), WEND_ERROR_INVALID);
    assert_message_has("a tile is outside the level");
    assert_int_equal(wend_world_get_hash(world), hash);

    free(bytes);
    wend_world_destroy(world);
    wend_navgrid_destroy(navgrid);
    wend_level_destroy(level);
}

// A pool without slots must have no first free slot either.
static void a_forged_empty_world_gives_sound_handles(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const Snapshot saved = take_snapshot(scene);
    const wend_link_def jump = link_def(scene, WEND_LINK_JUMP, xyz(0, 0, 0), xyz(2, 0, 0), false);
    uint32_t made = 0;
    for (uint8_t* byte = (uint8_t*)saved.bytes + ENVELOPE; byte < (uint8_t*)saved.bytes + saved.size; byte++) {
        *byte ^= 2U;
        forge_checksum(saved.bytes, saved.size);
        wend_link link;
        if (wend_world_restore(stage->scene->world, saved.bytes, saved.size, NULL) == WEND_OK &&
            wend_link_create(scene->world, &jump, &link, NULL) == WEND_OK) {
            assert_ok(wend_link_destroy(scene->world, link, &last_error));
            made++;
        }
        *byte ^= 2U;
    }
    assert_true(made > 0);
    free(saved.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(the_hash_notices_each_kind_of_change, 2),
        trial_test(a_restore_takes_back_a_crate_and_brings_back_a_door, 2),
        trial_test(followers_who_have_not_yet_moved_are_read_back, 1),
        trial_test(a_forged_checksum_does_no_harm, 1),
        trial_test(a_forged_empty_world_gives_sound_handles, 1),
        cmocka_unit_test(a_rebaked_tile_outside_a_far_level_is_refused),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
