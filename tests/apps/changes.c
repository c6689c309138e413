// The commands on scenes with doors, obstacles, links and areas.
#include "apps/program.h"
#include "io/scenes.h"

#include <stdio.h>

#define SHUT_DOORS "doors: {gate: {" IN_GATE ", open: false}, postern: {" IN_POSTERN ", open: false}}\n"
#define JUMP "links: {'the \"gap\"': {from: [-2, 0, 0], to: [2, 0, 0]}}\n"
#define ACROSS " --from -5,0,0 --to 5,0,0"

static void a_path_respects_the_doors_as_the_script_has_them(void** state) {
    (void)state;
    write_file("hall.yaml", HALL SHUT_DOORS "script: [{at: 5, open: postern}, {at: 9, open: gate}]");
    assert_exits("wend path hall.yaml" ACROSS, 1);
    assert_string_equal(last_stdout, "unreachable\n");
    assert_exits("wend path hall.yaml --at 5" ACROSS, 0);
    assert_has(last_stdout, "ok 12.");
    assert_exits("wend path hall.yaml --at 9 --json" ACROSS, 0);
    assert_has(last_stdout, "\"length\": 10.0000, \"points\": [[-5.0000, 0.0000, 0.0000], [5.0000, 0.0000, 0.0000]]}");
    assert_exits("wend path hall.yaml --random 40 --json", 0);
    assert_int_equal(count_of(last_stdout, "\"ok\""), 40);
}

static void a_path_goes_round_an_obstacle_and_a_banned_area(void** state) {
    (void)state;
    write_file("plug.yaml", HALL "obstacles: {plug: {" IN_GATE "}}");
    assert_exits("wend path plug.yaml" ACROSS, 0);
    assert_has(last_stdout, "ok 12.");
    write_file("ban.yaml", HALL "areas: {arch: {" IN_GATE "}}\nfilters: {serf: {ban: arch}}");
    assert_exits("wend path ban.yaml" ACROSS " && wend path ban.yaml --filter serf" ACROSS, 0);
    assert_has(last_stdout, "ok 10.0000 m");
    assert_has(last_stdout, "ok 12.");
    assert_exits("wend path ban.yaml --filter surf" ACROSS, 2);
    assert_has(last_stderr, "ban.yaml has no filter 'surf'; did you mean 'serf'?");
}

static void a_path_names_the_links_that_it_takes(void** state) {
    (void)state;
    write_file("banks.yaml", BANKS JUMP);
    assert_exits("wend path banks.yaml" ACROSS, 0);
    assert_has(last_stdout, "  -2.0000 0.0000 0.0000\n");
    assert_has(last_stdout, "  2.0000 0.0000 0.0000 by link the \"gap\"\n");
    assert_exits("wend path banks.yaml --json" ACROSS, 0);
    assert_has(last_stdout, "]], \"links\": [null, null, \"the \\\"gap\\\"\", null]}\n");
    assert_exits("wend path banks.yaml --from 5,0,0 --to -5,0,0", 1);
}

static void a_baked_level_has_no_doors_but_a_scene_can_add_them(void** state) {
    (void)state;
    write_file("hall.yaml", HALL SHUT_DOORS);
    assert_exits("wend bake hall.yaml -o hall.wnav && wend path hall.wnav" ACROSS, 0);
    assert_has(last_stderr, "a .wnav keeps no doors");
    write_file("baked.yaml", "level: {file: hall.wnav}\n" SHUT_DOORS CROSSING);
    assert_exits("wend path baked.yaml" ACROSS, 1);
    assert_exits("wend check baked.yaml", 1);
    assert_has(last_stdout, "door 'gate' starts shut");
}

static void a_barred_way_is_a_fault_unless_the_script_clears_it(void** state) {
    (void)state;
    write_file("shut.yaml", HALL CROSSING SHUT_DOORS);
    assert_exits("wend check shut.yaml", 1);
    assert_has(last_stdout,
               "shut.yaml:7:50: error: route 'cross': the way from stop 0 to stop 1 is barred: blocked at (");
    assert_has(last_stdout, "door 'gate' starts shut\n");
    assert_exits("wend check shut.yaml --json", 1);
    assert_has(last_stdout, "\"kind\": \"way-barred\"");
    assert_has(last_stdout, "\"door\": \"gate\", \"obstacle\": null, \"link\": null, \"warning\": false}");
    write_file("later.yaml", HALL CROSSING SHUT_DOORS "script: [{at: 9, open: postern}]");
    assert_exits("wend check later.yaml", 0);
    assert_has(last_stdout, ": warning: route 'cross': ");
    assert_has(last_stdout, "1 route checked, 0 faults, 1 warning\n");
    write_file("second.yaml", HALL CROSSING SHUT_DOORS
               "obstacles: {plug: {center: [3, 1, 0], size: [1, 2, 12]}}\nscript: [{at: 9, open: gate}]");
    assert_exits("wend check second.yaml", 1);
    assert_has(last_stdout, "obstacle 'plug' is there from the start\n");
}

static void a_way_round_is_enough_for_those_who_would_take_it(void** state) {
    (void)state;
    write_file("round.yaml", HALL CROSSING "doors: {gate: {" IN_GATE ", open: false}}");
    assert_exits("wend check round.yaml", 0);
    assert_string_equal(last_stdout, "1 route checked, 0 faults\n");
    write_file("wait.yaml", HALL CROSSING "doors: {gate: {" IN_GATE ", open: false, wait: true}}");
    assert_exits("wend check wait.yaml", 1);
    write_file("plain.yaml", HALL "routes: {r: {plan: false, stops: [[-5, 0, 0], [5, 0, 0]]}}\ndoors: {gate: {" IN_GATE
                                  ", open: false}}");
    assert_exits("wend check plain.yaml", 1);
    assert_has(last_stdout, "door 'gate' starts shut\n");
}

static void check_knows_links_and_filters(void** state) {
    (void)state;
    write_file("over.yaml", BANKS JUMP CROSSING);
    assert_exits("wend check over.yaml", 0);
    write_file("back.yaml", BANKS JUMP "routes: {r: {mode: ping-pong, stops: [[-5, 0, 0], [5, 0, 0]]}}");
    assert_exits("wend check back.yaml", 1);
    assert_has(last_stdout,
               "stop 0 cannot be reached from stop 1 at (2.00, 0.00, 0.00): link 'the \"gap\"' joins them, but");
    write_file("far.yaml", BANKS "links: {far: {from: [-2, 0, 0], to: [20, 0, 0]}}\n" CROSSING);
    assert_exits("wend check far.yaml", 1);
    assert_has(last_stdout, "far.yaml:2:9: error: link 'far' cannot be used");
    assert_has(last_stdout, "stop 1 cannot be reached from stop 0: no ground");
    write_file("ban.yaml", HALL "areas: {line: {center: [0, 0, 0], size: [1, 0, 12]}}\nfilters: {serf: {ban: line}}\n"
                                "routes: {r: {mode: once, stops: [[-5, 0, 0], [5, 0, 0]]}}\nnpcs: [{name: a, route: "
                                "r}, {name: b, route: r, filter: serf}]");
    assert_exits("wend check ban.yaml", 1);
    assert_has(last_stdout, "route 'r', filter 'serf': stop 1 cannot be reached");
    assert_has(last_stdout, "an area that the filter bans\n");
    assert_has(last_stdout, " 1 fault\n");
}

static void check_looks_at_where_the_script_sends_npcs(void** state) {
    (void)state;
    write_file("sent.yaml", HALL CROSSING
               "script:\n- {at: 1, npc: a, teleport: [3, 9, 0]}\n- {at: 2, npc: a, teleport: [30, 0, 0]}\n"
               "- {at: 3, npc: a, chase: {target: [9.5, 0, 0], distance: 3}}\n- {at: 4, npc: a, chase: [9.5, 0, 0]}\n- "
               "{at: 5, npc: a, flee: [30, 0, 0]}");
    assert_exits("wend check sent.yaml", 1);
    assert_has(last_stdout, "sent.yaml:11:3: error: the destination of NPC 'a' is off the walkable ground");
    assert_has(last_stdout, "sent.yaml:13:3: error: ");
    assert_has(last_stdout, " 2 faults\n");
}

static void check_judges_a_place_as_it_is_at_its_time(void** state) {
    (void)state;
    write_file("timed.yaml", HALL "obstacles: {rock: {center: [4, 1, 0], size: [4, 2, 4]}}\n"
                                  "areas: {lawn: {center: [-5, 0, 0], size: [2, 0, 2]}}\nfilters: {f: {ban: "
                                  "lawn}}\nnpcs: [{name: a, position: [-2, 0, 0], filter: f}]\n"
                                  "script:\n- {at: 1, npc: a, go_to: [4, 0, 0]}\n- {at: 2, remove: rock}\n- {at: 3, "
                                  "npc: a, go_to: [4, 0, 0]}\n- {at: 4, npc: a, go_to: [-5, 0, 0]}");
    assert_exits("wend check timed.yaml", 1);
    assert_has(last_stdout,
               "timed.yaml:12:3: error: filter 'f': the destination of NPC 'a' is off the walkable ground");
    assert_has(last_stdout, "timed.yaml:15:3: error: ");
    assert_has(last_stdout, "at (-5.00, 0.00, 0.00): it is in an area that the filter bans\n");
    assert_has(last_stdout, " 2 faults\n");
}

static void a_patrol_of_a_real_map_stops_at_a_door_that_the_scene_shuts(void** state) {
    (void)state;
    char text[4096];
    (void)snprintf(text, sizeof text, "level: {file: '%s', doors: shut}", sample_path("quake/lq_e0m2.map"));
    write_file("shut.yaml", text);
    assert_exits("wend run shut.yaml --seconds 60 --hz 10 --events -", 0);
    assert_int_equal(count_of(last_stdout, ",blocked\n"), 1);
}

// Its last event and its end fall in one step.
static void a_destroyed_npc_leaves_the_trace_and_stays_gone_after_a_load(void** state) {
    (void)state;
    write_file("end.yaml", HALL
               "routes: {r: {stops: [[2, 0, 0], {at: [3, 0, 0], event: last}]}}\n"
               "npcs: [{name: a, route: r, speed: 0}, {name: b, route: r, speed: 1}]\nscript: [{at: 1.5, destroy: b}]");
    assert_exits("wend run end.yaml --seconds 2 --hz 0.5 --events - --trace t.csv --save end.save && cat t.csv", 0);
    assert_has(last_stdout, "1.000000,b,last\n");
    assert_has(last_stdout, "2.000000,a,2.0000,");
    assert_int_equal(count_of(last_stdout, "2.000000,b"), 0);
    assert_exits("wend run end.yaml --load end.save --seconds 1 --hz 1 --trace -", 0);
    assert_int_equal(count_of(last_stdout, ",a,"), 2);
    assert_int_equal(count_of(last_stdout, ",b,"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_respects_the_doors_as_the_script_has_them),
        cmocka_unit_test(a_path_goes_round_an_obstacle_and_a_banned_area),
        cmocka_unit_test(a_path_names_the_links_that_it_takes),
        cmocka_unit_test(a_baked_level_has_no_doors_but_a_scene_can_add_them),
        cmocka_unit_test(a_barred_way_is_a_fault_unless_the_script_clears_it),
        cmocka_unit_test(a_way_round_is_enough_for_those_who_would_take_it),
        cmocka_unit_test(check_knows_links_and_filters),
        cmocka_unit_test(check_looks_at_where_the_script_sends_npcs),
        cmocka_unit_test(check_judges_a_place_as_it_is_at_its_time),
        cmocka_unit_test(a_patrol_of_a_real_map_stops_at_a_door_that_the_scene_shuts),
        cmocka_unit_test(a_destroyed_npc_leaves_the_trace_and_stays_gone_after_a_load),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
