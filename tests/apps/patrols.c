// Whole scenes through `wend run`, judged by the audit.
#include "apps/program.h"
#include "wend/wend.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static wend_scene* read_scene(const char* path) {
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    wend_scene* scene = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    return scene;
}

static void assert_no_fault(const wend_scene* scene, uint32_t body, const wend_vec3* points, uint32_t count,
                            const char* what) {
    wend_fault fault;
    uint32_t fault_count = 0;
    assert_ok(wend_audit_polyline(wend_scene_get_level(scene), &wend_scene_get_body(scene, body)->body, points, count,
                                  &fault, 1, &fault_count, &last_error));
    if (fault_count != 0) {
        const wend_scene_shape* shape = wend_scene_get_shape(scene, fault.id);
        fail_msg("%s: %s by %g at (%.4f, %.4f, %.4f), on %s", what, wend_fault_kind_name(fault.kind), fault.amount,
                 fault.position.x, fault.position.y, fault.position.z, shape != NULL ? shape->name : "no shape");
    }
}

static void audit_routes(wend_scene* scene) {
    assert_ok(wend_scene_build_world(scene, &last_error));
    const wend_scene_walk* walk = NULL;
    for (uint32_t i = 0; (walk = wend_scene_get_walk(scene, i)) != NULL; i++) {
        wend_route_info route;
        assert_ok(wend_route_get_info(wend_scene_get_world(scene), walk->handle, &route, &last_error));
        assert_true(route.proven);
        assert_no_fault(scene, walk->body, route.waypoints, route.waypoint_count, route.name);
    }
}

// Between a seat and the ground beside it, where the promise does not apply.
static bool is_at_a_seat(const wend_scene* scene, wend_vec3 position) {
    const wend_scene_seats* seats = NULL;
    for (uint32_t i = 0; (seats = wend_scene_get_seats(scene, i)) != NULL; i++) {
        for (uint32_t k = 0; k < seats->def.place_count; k++) {
            if (distance(position, seats->def.places[k].position) < 0.6) {
                return true;
            }
        }
    }
    return false;
}

// Audits every noclip NPC at each of the trace's times, and requires that nearly all have moved.
static void audit_trace(const wend_scene* scene, const char* path, uint32_t time_count) {
    const uint32_t npc_count = wend_scene_get_info(scene).npc_count;
    wend_vec3* starts = calloc(npc_count, sizeof *starts);
    char* trace = read_file(path);
    const char* row = trace + strlen("time,npc,x,y,z\n");
    uint32_t moved = 0;
    for (uint32_t i = 0; i < time_count * npc_count; i++) {
        const wend_scene_group* group = wend_scene_find_group(scene, i % npc_count);
        wend_vec3* start = &starts[i % npc_count];
        double time = 0;
        wend_vec3 position;
        row = read_trace_row(row, &time, &position);
        if ((group->flags & WEND_NOCLIP) != 0 && !is_at_a_seat(scene, position)) {
            assert_no_fault(scene, group->body, &position, 1, group->name);
        }
        if (i < npc_count) {
            *start = position;
        }
        moved += hypotf(position.x - start->x, position.z - start->z) > 1;
    }
    assert_string_equal(row, "");
    assert_true(moved > 0.8 * (time_count - 1) * npc_count);
    free(trace);
    free(starts);
}

// Fifty patrols of four random stops, that loop, go to and fro or have a lead-in, with 200 NPCs on each.
static void write_patrols(const char* level_path, const char* path) {
    static const char* const modes[] = {"loop", "ping-pong", "loop, loop_from: 1"};
    wend_scene* level = read_scene(level_path);
    assert_ok(wend_scene_bake(level, 0, &last_error));
    FILE* file = fopen(path, "w");
    assert_non_null(file);
    (void)fprintf(file, "level: {file: \"%s\"}\nroutes:\n", level_path);
    uint64_t seed = 1;
    for (int route = 0; route < 50; route++) {
        (void)fprintf(file, "  r%d: {mode: %s, stops: [", route, modes[route % 3]);
        for (int stop = 0; stop < 4;) {
            wend_place place;
            assert_true(wend_navgrid_random(wend_scene_get_body(level, 0)->navgrid, &seed, &place));
            if (place.part == 0) {
                const wend_vec3 at = place.position;
                (void)fprintf(file, "{at: [%.4f, %.4f, %.4f], wait: %d},", at.x, at.y, at.z, stop++ % 2);
            }
        }
        (void)fprintf(file, "]}\n");
    }
    (void)fprintf(file, "npcs:\n");
    for (int route = 0; route < 50; route++) {
        (void)fprintf(file, "  - {name: p%d, route: r%d, speed: %g, count: 200}\n", route, route, 1 + route / 50.0);
    }
    assert_int_equal(fclose(file), 0);
    wend_scene_destroy(level);
}

static void ten_thousand_patrol_the_dungeon_without_a_fault(void** state) {
    (void)state;
    write_patrols(sample_path("levels/dungeon.obj"), "dungeon.yaml");
    assert_exits("wend run dungeon.yaml --seconds 120 --trace trace.csv --trace-every 30 --threads 2 --json", 0);
    assert_has(last_stdout, "\"npcs\": 10000, \"fast_npcs\": 10000, \"routes\": 50,");
    wend_scene* scene = read_scene("dungeon.yaml");
    audit_routes(scene);
    audit_trace(scene, "trace.csv", 5);
    wend_scene_destroy(scene);
}

static void the_town_runs_without_a_fault(void** state) {
    (void)state;
    assert_exits("wend run '" WEND_EXAMPLES "/town.yaml' --seconds 600 --trace trace.csv --trace-every 20"
                 " --events events.csv && cat events.csv",
                 0);
    assert_has(last_stdout, ",messenger,finished\n");
    assert_has(last_stdout, ",latecomer,pray\n");
    assert_true(count_of(last_stdout, ",captain,report\n") >= 3);
    assert_int_equal(count_of(last_stdout, "blocked"), 0);
    wend_scene* scene = read_scene(WEND_EXAMPLES "/town.yaml");
    assert_true(wend_scene_get_info(scene).npc_count > 300);
    audit_routes(scene);
    audit_trace(scene, "trace.csv", 31);
    wend_scene_destroy(scene);
}

// The times drift round the clock, so that no two days are sampled alike.
static void a_week_of_the_town_passes_the_audit(void** state) {
    (void)state;
    assert_exits("wend run '" WEND_EXAMPLES "/town.yaml' --seconds 10080 --hz 2 --trace trace.csv --trace-every 101"
                 " --events events.csv && grep -e open-stall -e blocked events.csv",
                 0);
    assert_has(last_stdout, "day 7 at 09:30");
    assert_true(count_of(last_stdout, ",bread-merchant,open-stall\n") >= 7);
    assert_int_equal(count_of(last_stdout, "blocked"), 0);
    wend_scene* scene = read_scene(WEND_EXAMPLES "/town.yaml");
    assert_ok(wend_scene_build_level(scene, &last_error));
    audit_trace(scene, "trace.csv", 100);
    wend_scene_destroy(scene);
}

static void the_villagers_are_at_home_in_the_dead_of_night(void** state) {
    (void)state;
    assert_exits("wend run '" WEND_EXAMPLES "/town.yaml' --skip 1080 --seconds 0 --trace trace.csv", 0);
    assert_has(last_stdout, "day 1 at 03:30");
    assert_exits("grep ',weaver[.]' trace.csv", 0);
    wend_vec3 places[22];
    const char* row = last_stdout;
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        double time = 0;
        row = read_trace_row(row, &time, &places[i]);
        assert_true(distance(places[i], xyz(9.8, 0, 12.96)) < 3.2);
        for (uint32_t k = 0; k < i; k++) {
            assert_true(distance(places[i], places[k]) > 0.5);
        }
    }
}

// Requires that an NPC's events go round the stops in order from the third, and returns how many there were.
static uint32_t count_stops_in_order(const char* events, const char* npc) {
    uint32_t count = 0;
    for (const char* at = strstr(events, npc); at != NULL; at = strstr(at + 1, npc)) {
        assert_int_equal(at[strlen(npc)], '0' + (2 + count++) % 5);
    }
    return count;
}

// The fourth stop is half a metre above the ground, which traps steering that judges arrival in 3D.
static void five_stops_are_cycled_for_ten_minutes_with_noclip_and_without(void** state) {
    (void)state;
    write_file("five.yaml", FLOOR "bodies: {default: {radius: 0.25, height: 0.5, step: 0.2}}\n"
                                  "routes:\n  five:\n    stops:\n"
                                  "      - {at: [-2, 0, 8], event: 0}\n      - {at: [0, 0, 12], event: 1}\n"
                                  "      - {at: [3, 0, 11], event: 2}\n      - {at: [3, 0.5, 8], event: 3}\n"
                                  "      - {at: [4, 0, 11], event: 4}\n"
                                  "npcs:\n  - {name: ghost, route: five, speed: 6, start: 2}\n"
                                  "  - {name: solid, route: five, speed: 6, start: 2, noclip: false}\n");
    assert_exits("wend run five.yaml --seconds 600 --events -", 0);
    const double lap = sqrt(20) + sqrt(10) + 3 + sqrt(10) + sqrt(45);
    const double stops = 5 * 600 * 6 / lap;
    assert_near(count_stops_in_order(last_stdout, ",ghost,"), stops, 2);
    assert_near(count_stops_in_order(last_stdout, ",solid,"), stops, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_patrol_the_dungeon_without_a_fault),
        cmocka_unit_test(the_town_runs_without_a_fault),
        cmocka_unit_test(a_week_of_the_town_passes_the_audit),
        cmocka_unit_test(the_villagers_are_at_home_in_the_dead_of_night),
        cmocka_unit_test(five_stops_are_cycled_for_ten_minutes_with_noclip_and_without),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
