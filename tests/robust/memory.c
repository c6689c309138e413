// Each allocation of a call fails in turn, and the call is made again on the same object until it succeeds. What comes
// of that must be what comes of an undisturbed call, and nothing may leak.
#include "io/files.h"
#include "robust/everything.h"
#include "support/hooks.h"
#include "wend/wend.h"

#include <stdlib.h>

static Ledger ledger;

// False for the undisturbed run.
static bool disturbs;

typedef struct Attempts {
    size_t next;    // of the call's allocations, the one to fail
    size_t held;    // bytes, before the latest attempt
    uint32_t count; // of all the calls that have been refused
} Attempts;
static Attempts attempts;

static void arm(void) {
    attempts.held = ledger.bytes;
    ledger.fail_at = disturbs ? ledger.calls + attempts.next : 0;
}

// A call that fails may keep room that it has made, and then needs fewer allocations, so the count starts again.
static bool must_repeat(wend_status status) {
    const bool failed = ledger.fail_at != 0 && ledger.calls >= ledger.fail_at;
    ledger.fail_at = 0;
    if (status == WEND_OK || !failed) {
        assert_ok(status);
        return false;
    }
    assert_int_equal(status, WEND_ERROR_MEMORY);
    assert_message_has("memory");
    assert_true(++attempts.count < 100000);
    attempts.next = ledger.bytes > attempts.held ? 1 : attempts.next + 1;
    return true;
}

#define INSIST(call)                                                                                                   \
    for (attempts.next = 1; arm(), must_repeat(call);) {                                                               \
    }

// A flow returns a digest of all that it has made.
static void check_flow(uint64_t (*flow)(void), uint32_t least_failures) {
    disturbs = false;
    const uint64_t expected = flow();
    disturbs = true;
    attempts.count = 0;
    assert_int_equal(flow(), expected);
    print_message("%u allocations failed\n", attempts.count);
    assert_true(attempts.count >= least_failures);
    assert_int_equal(ledger.bytes + ledger.misuses, 0);
}

static uint64_t digest(uint64_t sum, const void* bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        sum = sum * 1000003 + ((const uint8_t*)bytes)[i];
    }
    return sum;
}

// A floor with a block on it that is too high to climb, and one of each other kind of shape.
static wend_level* make_level(void) {
    static const wend_vec3 corners[] = {{1, 0, 1}, {1.5F, 0, 1}, {1, 0, 1.5F}, {1, 1, 1}};
    static const uint8_t pixels[] = {0, 255, 0, 0};
    const wend_image image = {.pixels = pixels, .width = 2, .height = 2, .channels = 1};
    wend_level_def def = wend_level_def_default();
    def.allocator = ledger_allocator(&ledger);
    wend_level* level = NULL;
    INSIST(wend_level_create(&def, &level, &last_error))
    INSIST(wend_level_add_box(level, &(wend_box){.center = {2.5F, -0.5F, 2}, .size = {3, 1, 2}}, &last_error))
    INSIST(wend_level_add_box(level, &(wend_box){.center = {3.5F, 0.3F, 2}, .size = {1, 0.6F, 2}}, &last_error))
    INSIST(wend_level_add_convex(level, &(wend_convex){.points = corners, .point_count = 4, .no_ground = true},
                                 &last_error))
    INSIST(wend_level_add_mesh(level, &(wend_mesh){.vertices = &corners[1].x, .vertex_count = 3, .no_ground = true},
                               &last_error))
    INSIST(wend_level_add_heightmap(
        level, &(wend_heightmap){.image = image, .position = {1, -3, 1}, .size = {0.2F, 0.1F, 0.2F}}, &last_error))
    INSIST(wend_level_add_wall_map(
        level, &(wend_wall_map){.image = image, .position = {2, -3, 2}, .tile_size = {0.1F, 1, 0.1F}}, &last_error))
    INSIST(wend_level_build(level, &last_error))
    return level;
}

static uint64_t ground_flow(void) {
    wend_level* level = make_level();
    wend_navgrid_def def = wend_navgrid_def_default();
    def.allocator = ledger_allocator(&ledger);
    def.tables = WEND_TABLES_ALWAYS;
    wend_navgrid* baked = NULL;
    wend_navgrid_def part = def;
    part.places = &(wend_vec3){1.5F, 0, 2.5F};
    part.place_count = 1;
    INSIST(wend_navgrid_bake(level, &part, &baked, &last_error))
    assert_int_equal(wend_navgrid_get_info(baked).part_count, 1);
    wend_navgrid_destroy(baked);
    INSIST(wend_navgrid_bake(level, &def, &baked, &last_error))
    const size_t size = wend_navgrid_save(baked, NULL, 0);
    void* bytes = malloc(size);
    uint64_t sum = digest(0, bytes, wend_navgrid_save(baked, bytes, size));
    wend_navgrid* loaded = NULL;
    INSIST(wend_navgrid_load(bytes, size, &def.allocator, &loaded, &last_error))
    free(bytes);

    wend_search* search = NULL;
    wend_path path;
    wend_path_options options = wend_path_options_default();
    options.partial = true;
    INSIST(wend_search_create(&def.allocator, &search, &last_error))
    INSIST(wend_search_path(search, loaded, xyz(1.5, 0, 2.5), xyz(3.5, 0.6, 2), &options, &path, &last_error))
    assert_int_equal(path.status, WEND_PATH_PARTIAL);
    sum = digest(sum, path.waypoints, path.waypoint_count * sizeof *path.waypoints);
    wend_search* flood = NULL;
    wend_place place;
    uint64_t seed = 1;
    INSIST(wend_search_create(&def.allocator, &flood, &last_error))
    INSIST(
        wend_search_random_in_circle(flood, loaded, xyz(1.5, 0, 2.5), 1, (wend_filter){0}, &seed, &place, &last_error))
    sum = digest(sum, &place.position, sizeof place.position);
    wend_search_destroy(flood);
    wend_explanation why;
    INSIST(wend_explain_path(loaded, xyz(1.5, 0, 2.5), xyz(3.5, 0.6, 2),
                             &(wend_explain_options){.allocator = def.allocator}, &why, &last_error))
    assert_int_equal(why.cause, WEND_CAUSE_STEP_TOO_HIGH);
    wend_search_destroy(search);
    wend_navgrid_destroy(loaded);
    wend_navgrid_destroy(baked);
    wend_level_destroy(level);
    return digest(sum, why.problem, strlen(why.problem));
}

static uint64_t queries_flow(void) {
    const wend_allocator allocator = ledger_allocator(&ledger);
    const char* path = write_file("queries.csv", "x1,y1,z1,x2,y2,z2\n1,2,3,4,5,6\n");
    wend_queries* queries = NULL;
    INSIST(wend_queries_read(path, &allocator, &queries, &last_error))
    const uint64_t sum = digest(0, &wend_queries_get(queries, 0)->to, sizeof(wend_vec3));
    wend_queries_destroy(queries);
    return sum;
}

static wend_scene* bake_scene(const char* text) {
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("scene.yaml", text);
    def.allocator = ledger_allocator(&ledger);
    wend_scene* scene = NULL;
    INSIST(wend_scene_read(&def, &scene, &last_error))
    INSIST(wend_scene_build_level(scene, &last_error))
    INSIST(wend_scene_bake(scene, 0, &last_error))
    return scene;
}

// An order succeeds even if memory runs out for its straight walk, which then waits for a step. A world that was built
// in that way is built again.
static wend_scene* insist_on_world(wend_scene* scene) {
    for (attempts.next = 1;;) {
        arm();
        const wend_status status = wend_scene_build_world(scene, &last_error);
        const bool failed = ledger.fail_at != 0 && ledger.calls >= ledger.fail_at;
        if (must_repeat(status)) {
            continue;
        }
        if (!failed) {
            return scene;
        }
        const size_t next = attempts.next + 1;
        wend_scene_destroy(scene);
        disturbs = false;
        scene = bake_scene(EVERYTHING);
        disturbs = true;
        attempts.next = next;
    }
}

static uint64_t scene_flow(void) {
    wend_scene* scene = insist_on_world(bake_scene(EVERYTHING));
    wend_world* world = wend_scene_get_world(scene);
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(0.4), &last_error));
    const size_t size = wend_world_save(world, NULL, 0);
    void* bytes = malloc(size);
    wend_world_save(world, bytes, size);
    assert_ok(wend_scene_step_to(scene, wend_ticks_from_seconds(0.5), &last_error));
    const uint64_t later = wend_world_get_hash(world);
    for (attempts.next = 1; arm(), must_repeat(wend_scene_restore(scene, bytes, size, &last_error));) {
        assert_int_equal(wend_world_get_hash(world), later);
    }
    free(bytes);
    const uint64_t sum = later ^ wend_world_get_hash(world);
    wend_scene_destroy(scene);
    return sum;
}

// A scene that has gained things since the save.
static uint64_t grown_scene_flow(void) {
    const bool disturbed = disturbs;
    disturbs = false;
    wend_scene* old = bake_scene("level: {boxes: [{center: [0, -0.5, 0], size: [9, 1, 9]}]}\n"
                                 "npcs: [{name: gone, position: [0, 0, 0]}, {name: kept, position: [1, 0, 1]}]\n");
    wend_scene* grown = bake_scene("level: {boxes: [{center: [0, -0.5, 0], size: [9, 1, 9]}]}\n"
                                   "doors: {gate: {center: [3, 1, 3], size: [0.2, 2, 1], open: false}}\n"
                                   "gaits: {walk: {}}\n"
                                   "routes: {beat: {stops: [[-3, 0, 0], [0, 0, -3]]}}\n"
                                   "npcs: [{name: new, route: beat, gait: walk}, {name: kept, position: [0, 0, 0]}]\n");
    ledger.fail_at = 0;
    assert_ok(wend_scene_build_world(old, &last_error));
    assert_ok(wend_scene_build_world(grown, &last_error));
    static uint8_t bytes[1 << 12];
    const size_t size = wend_world_save(wend_scene_get_world(old), bytes, sizeof bytes);
    disturbs = disturbed;
    const wend_world* world = wend_scene_get_world(grown);
    const uint64_t hash = wend_world_get_hash(world);
    // A world that has been put back may hold more memory or less, so the count never starts again.
    for (size_t next = attempts.next = 1;
         arm(), must_repeat(wend_scene_adapt(grown, bytes, size, NULL, &last_error));) {
        assert_int_equal(wend_world_get_hash(world), hash);
        attempts.next = ++next;
    }
    assert_int_equal(wend_world_get_info(world).entity_count, 2);
    assert_true(wend_entity_get_position(world, wend_scene_get_entity(grown, 1)).x == 1);
    const uint64_t doors = wend_world_list_doors(world, NULL, 0);
    wend_scene_destroy(old);
    wend_scene_destroy(grown);
    return doors;
}

static uint64_t check_of_faults_flow(void) {
    wend_scene* scene = bake_scene("level: {boxes: [{center: [4, -0.5, 2], size: [6, 1, 2]}]}\n"
                                   "bodies: {default: {radius: 0.5, step: 0.5}}\n"
                                   "doors: {gate: {center: [4, 1, 2], size: [0.2, 2, 2], open: false}}\n"
                                   "links: {leap: {from: [2, 0, 2], to: [2, 9, 2]}}\n"
                                   "routes: {beat: {stops: [[2, 0, 2], [6, 0, 2]]}, high: {stops: [[2, 9, 2]]}}\n"
                                   "schedules: {day: {0: beat, 12: [3, 9, 2]}}\n"
                                   "npcs: [{name: guard, route: beat}]\n");
    wend_check* check = NULL;
    INSIST(wend_scene_check(scene, &check, &last_error))
    assert_true(wend_check_get_count(check) >= 4);
    uint64_t sum = 0;
    const wend_finding* finding = NULL;
    for (uint32_t i = 0; (finding = wend_check_get_finding(check, i)) != NULL; i++) {
        sum = digest(sum + finding->kind, finding->explanation.problem, strlen(finding->explanation.problem));
    }
    wend_check_destroy(check);
    wend_scene_destroy(scene);
    return sum;
}

static void levels_navgrids_searches_and_explanations(void** state) {
    (void)state;
    check_flow(ground_flow, 100);
}

static void lists_of_queries(void** state) {
    (void)state;
    check_flow(queries_flow, 1);
}

static void scenes_their_worlds_and_snapshots(void** state) {
    (void)state;
    check_flow(scene_flow, 100);
    check_flow(grown_scene_flow, 100);
}

static void checks(void** state) {
    (void)state;
    check_flow(check_of_faults_flow, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_navgrids_searches_and_explanations),
        cmocka_unit_test(lists_of_queries),
        cmocka_unit_test(scenes_their_worlds_and_snapshots),
        cmocka_unit_test(checks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
