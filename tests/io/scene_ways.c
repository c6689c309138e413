// A scene's links, areas and filters.
#include "io/scenes.h"

#include <math.h>

#define OPEN_GROUND "level: {boxes: [{center: [0, -0.5, 0], size: [16, 1, 12]}]}\n"
#define ROUTE "routes: {cross: {mode: once, stops: [[-5, 0, 0], [5, 0, 0]]}}\n"

static void a_link_takes_its_time_and_its_events_carry_its_value(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        BANKS CROSSING "links: {gap: {from: [-2, 0, 0], to: [2, 0, 0], duration: 2, height: 1.5, value: 77}}");
    step_scene(scene, 4);
    assert_near(npc_position(scene, 0).y, 1.5, 0.1);
    const wend_event entered = wend_scene_get_events(scene).items[0];
    assert_int_equal(entered.kind, WEND_EVENT_LINK_ENTERED);
    assert_near(wend_ticks_to_seconds(entered.time), 3, 1e-3);
    assert_int_equal(entered.value, 77);
    assert_true(entered.link.id == wend_scene_get_link(scene, 0)->handle.id);
    assert_int_equal(play_scene(scene, 7, 0), WEND_EVENT_LINK_LEFT);
    assert_near(npc_position(scene, 0).x, 4, 1e-3);
    wend_scene_destroy(scene);
}

static void a_route_is_planned_for_each_filter_that_walks_it(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        OPEN_GROUND ROUTE
        "areas:\n  lawn: {center: [0, 0, -2], size: [2, 0, 8]}\n"
        "  road: [{outline: [[-6, -1], [-4, -1], [-4, -5], [4, -5], [4, -1], [6, -1], [6, -6], [-6, -6]]}]\n"
        "filters: {polite: {ban: lawn}, shod: {costs: {Ground: 20, lawn: 20}}}\n"
        "npcs:\n- {name: a, route: cross, speed: 1}\n- {name: b, route: cross, speed: 1, filter: polite}\n"
        "- {name: c, route: cross, speed: 1.8, filter: shod}\n- {name: d, position: [-5, 0, 0], speed: 1, filter: "
        "polite}\n"
        "script: [{at: 0, npc: d, route: cross}]");
    assert_int_equal(wend_scene_get_info(scene).walk_count, 3);
    assert_int_equal(wend_scene_get_walk(scene, 0)->filter, WEND_NO_INDEX);
    assert_int_equal(wend_scene_get_walk(scene, 2)->filter, 1);
    assert_true(npc_state(scene, 1).filter.id == wend_scene_get_filter(scene, 0)->handle.id);
    assert_true(wend_scene_get_area(scene, 1)->handles[0].id != 0);
    play_scene(scene, 5.4, 0);
    assert_near(npc_position(scene, 0).z, 0, 1e-3);
    assert_near(npc_position(scene, 1).z, 2.2, 0.25);
    assert_near(npc_position(scene, 2).z, -5, 0.3);
    assert_near(npc_position(scene, 3).z, 2.2, 0.25);
    wend_scene_destroy(scene);
}

static void a_schedule_keeps_to_its_npcs_filter(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        OPEN_GROUND "areas: {lawn: {center: [0, 0, -2], size: [2, 0, 8]}}\nfilters: {polite: {ban: [lawn]}}\n"
                    "schedules: {day: {0: [-5, 0, 0], 1: [5, 0, 0]}}\nclock: {start: '0:59'}\n"
                    "npcs: [{name: a, schedule: day, speed: 1}, {name: b, schedule: day, speed: 1, filter: polite}]");
    assert_int_equal(wend_scene_get_timetable(scene, 1)->filter, 0);
    play_scene(scene, 6.4, 0);
    assert_near(npc_position(scene, 0).z, 0, 1e-3);
    assert_near(npc_position(scene, 1).z, 2.2, 0.25);
    wend_scene_destroy(scene);
}

// An obstacle with the same keys shows where a box lies.
static void an_area_turns_as_a_box_does(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        OPEN_GROUND
        "obstacles: {o: &box {center: [1, 0.5, 1], size: [8, 1, 1], rotation: [0, 30, 0]}}\nareas: {a: *box}");
    const wend_area_def* part = wend_scene_get_area(scene, 0)->parts;
    assert_int_equal(part->point_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        const float x = 1 + 0.98f * (part->points[i].x - 1);
        const float z = 1 + 0.98f * (part->points[i].z - 1);
        assert_near(hypotf(x - 1, z - 1), 0.98 * hypot(4, 0.5), 1e-3);
        assert_near(surface_at(wend_world_get_level(wend_scene_get_world(scene)), x, z), 1, 1e-3);
    }
    wend_scene_destroy(scene);
}

static void without_npcs_a_world_needs_no_route(void** state) {
    (void)state;
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("play.yaml",
                          BANKS CROSSING "links: {far: {from: [-2, 0, 0], to: [20, 0, 0]}}\n"
                                         "doors: {d: {" IN_GATE "}}\nscript: [{at: 0, shut: d}, {at: 1, pause: a}]");
    def.without_npcs = true;
    wend_scene* scene = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    assert_ok(wend_scene_build_world(scene, &last_error));
    assert_true(has_note(scene, "play.yaml:4:9: link 'far' is left out"));
    assert_int_equal(wend_scene_get_info(scene).action_count, 1);
    assert_near(surface_at(wend_world_get_level(wend_scene_get_world(scene)), 0, 0), 3, 1e-3);
    wend_scene_destroy(scene);
}

#define GAP "from: [-2, 0, 0], to: [2, 0, 0]"

static void mistakes_are_refused_with_their_place(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {BANKS "links: {gap: {from: [-2, 0, 0]}}", ":2:14: a link needs 'to'"},
        {BANKS "links: {gap: {" GAP ", kind: lader}}", "did you mean 'ladder'?"},
        {BANKS "links: {gap: {" GAP ", kind: drop, height: 1}}", "this link is a drop"},
        {BANKS "links: {gap: {" GAP ", duration: 61}}", "'duration' must be from 0 to 60"},
        {BANKS "links: {gap: {" GAP ", area: air}}", "there is no area called 'air'"},
        {BANKS "links: {gap: {from: [-2, 0, 0], to: [20, 0, 0]}}", ":2:9: link 'gap': "},
        {BANKS "links: {gap: {from: [2, 0, 0], to: [-2, 0, 0]}}\n" CROSSING, "route \"cross\", stop 1"},
        {BANKS "areas: {air: }\nfilters: {old: {ban: air}}\nlinks: {gap: {" GAP ", area: air}}\n" ROUTE
               "npcs: [{name: a, route: cross, filter: old}]",
         "for body 'default' and filter 'old', route \"cross\", stop 1"},
        {BANKS "areas: {Ground: []}", "'ground' is what lies outside every area"},
        {BANKS "areas: {a: {outline: [[0, 0], [1, 1]]}}", "an 'outline' needs from 3 to 4096 corners"},
        {BANKS "areas: {a: {outline: [[0, 0], [1, 1], 2]}}", ":2:39: a corner of an 'outline' is [x, z]"},
        {BANKS "areas: {a: {outline: [[0, 0], [1, 1], [1, 0]], min_y: 2, max_y: 1}}", "'min_y' is above 'max_y'"},
        {BANKS "areas: {a: {center: [0, 0, 0], size: [1, 1, 1], rotation: [9, 0, 0]}}", "turns only about Y"},
        {BANKS "areas: {a: {center: [0, 0, 0], size: [1, 1, 0]}}", "whose x and z are more than 0"},
        {BANKS "areas: {a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z,A,B,C,D,E,F}", "at most 31 kinds of area"},
        {BANKS "filters: {f: {costs: {ground: 0.5}}}", "'ground' must be from 1 to 1000"},
        {BANKS "areas: {road: }\nfilters: {f: {costs: {raod: 2}}}",
         ":3:23: there is no area called 'raod'; did you mean 'road'?"},
        {BANKS ROUTE "npcs: [{name: a, route: cross, filter: f}]", "there is no filter called 'f'"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_takes_its_time_and_its_events_carry_its_value),
        cmocka_unit_test(a_route_is_planned_for_each_filter_that_walks_it),
        cmocka_unit_test(a_schedule_keeps_to_its_npcs_filter),
        cmocka_unit_test(an_area_turns_as_a_box_does),
        cmocka_unit_test(without_npcs_a_world_needs_no_route),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
