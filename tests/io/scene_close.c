// A scene's gaits, looks, seats, spreads, doors that NPCs open, and investigations.
#include "io/scenes.h"
#include "wend/check.h"
#include "wend/wend.h"

#define LINE "routes: {line: {mode: once, stops: [[-5, 0, 0], [5, 0, 0]]}}\n"
#define SHUT_POSTERN "postern: {" IN_POSTERN ", open: false}"

static void a_gait_eases_an_npc_in_until_the_script_gives_it_another(void** state) {
    (void)state;
    wend_scene* scene = build_scene(FLOOR LINE "gaits: {slow: {acceleration: 0.1}, usual: }\n"
                                               "npcs: [{name: a, route: line, speed: 1, gait: slow}]\n"
                                               "script: [{at: 3, npc: a, gait: usual}]");
    const wend_scene_gait* slow = wend_scene_get_gait(scene, 0);
    const wend_scene_gait* usual = wend_scene_get_gait(scene, 1);
    assert_string_equal(slow->name, "slow");
    assert_near(usual->def.acceleration, wend_gait_def_default().acceleration, 0);
    assert_null(wend_scene_get_gait(scene, 2));
    play_scene(scene, 2, 0);
    assert_true(npc_state(scene, 0).gait.id == slow->handle.id);
    assert_near(npc_state(scene, 0).velocity.x, 0.2, 0.01);
    play_scene(scene, 5, 0);
    assert_true(npc_state(scene, 0).gait.id == usual->handle.id);
    assert_near(npc_state(scene, 0).velocity.x, 1, 0.01);
    wend_scene_destroy(scene);
}

static void an_npc_faces_and_looks_as_it_is_told(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(FLOOR "npcs: [{name: a, position: [0, 0, 0], facing: 90}, {name: b, position: [0, 0, -4]}]\n"
                          "script:\n  - {at: 1, npc: a, face: -90}\n  - {at: 3, npc: a, look_at: b}\n"
                          "  - {at: 5, npc: a, look_at: [0, 0, 9]}\n  - {at: 7, look_away: a}");
    static const wend_vec3 facings[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}};
    for (uint32_t i = 0; i < COUNT_OF(facings); i++) {
        play_scene(scene, 2 * i + 0.9, 0);
        assert_near(distance(npc_state(scene, 0).facing, facings[i]), 0, 0.01);
    }
    wend_scene_destroy(scene);
}

static void a_guard_watches_a_player_in_range_who_cannot_walk_through_him(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(FLOOR "npcs: [{name: guard, position: [0, 0, 0], facing: 0, watch: 5, solid: true}]");
    wend_world* world = wend_scene_get_world(scene);
    wend_entity_def def = wend_entity_def_default();
    def.flags = 0;
    def.position = (wend_vec3){8, 0, 0};
    wend_entity player;
    assert_ok(wend_entity_create(world, &def, &player, &last_error));
    play_scene(scene, 1, 0);
    assert_near(npc_state(scene, 0).facing.z, 1, 0.01);
    assert_ok(wend_entity_set_velocity(world, player, (wend_vec3){-2, 0, 0}, &last_error));
    play_scene(scene, 4.8, 0);
    assert_true(npc_state(scene, 0).facing.x > 0.95);
    assert_true(wend_entity_get_contact(world, player).id == wend_scene_get_entity(scene, 0).id);
    wend_scene_destroy(scene);
}

static void a_spread_gives_each_npc_its_own_place(void** state) {
    (void)state;
    wend_scene* scene = build_scene(FLOOR "routes: {r: {mode: once, stops: [[-9, 0, 0], {at: [0, 0, 0], spread: 2}]}}\n"
                                          "npcs: [{name: a, route: r, count: 6}]");
    play_scene(scene, 15, 0);
    for (uint32_t i = 0; i < 6; i++) {
        assert_true(length(npc_position(scene, i)) <= 2.01);
        for (uint32_t k = 0; k < i; k++) {
            assert_true(distance(npc_position(scene, i), npc_position(scene, k)) >= 0.6);
        }
    }
    wend_scene_destroy(scene);
}

static void one_sits_and_the_other_queues_until_its_patience_ends(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        FLOOR "seats: {stool: {places: [{at: [0, 0, 0], facing: 180}], queue: [[0, 0, 2]], patience: 8}}\n"
              "routes: {r: {mode: once, stops: [[0, 0, 9], {seats: stool, wait: 60}, [9, 0, 9]]}}\n"
              "npcs: [{name: a, route: r, speed: 2}, {name: b, route: r, speed: 1.5, events: [queued, passed-on]}]");
    const wend_scene_seats* stool = wend_scene_get_seats(scene, 0);
    assert_string_equal(stool->def.name, "stool");
    assert_null(wend_scene_get_seats(scene, 1));
    assert_int_equal(play_scene(scene, 8, 1), WEND_EVENT_QUEUED);
    assert_int_equal(npc_state(scene, 0).activity, WEND_ACTIVITY_SEATED);
    assert_near(npc_state(scene, 0).facing.z, -1, 0.01);
    assert_true(wend_seats_get_holder(wend_scene_get_world(scene), stool->handle, 0).id ==
                wend_scene_get_entity(scene, 0).id);
    assert_near(npc_position(scene, 1).z, 2, 0.05);
    assert_int_equal(play_scene(scene, 25, 1), WEND_EVENT_PASSED_ON);
    assert_near(npc_position(scene, 1).x, 9, 0.01);
    wend_scene_destroy(scene);
}

static void a_door_opens_for_the_filters_that_it_names(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        HALL LINE "filters: {owner: {}}\ndoors: {gate: {" IN_GATE ", opens_for: owner, open_time: 2}, " SHUT_POSTERN
                  "}\n"
                  "npcs: [{name: a, route: line, speed: 1, filter: owner}, {name: b, route: line, speed: 1}]");
    const wend_event_kinds both = WEND_EVENT_DOOR_OPENING | WEND_EVENT_DOOR_SHUTTING;
    assert_int_equal(play_scene(scene, 11, 0) & both, both);
    assert_near(npc_position(scene, 0).x, 4, 0.1);
    assert_true(npc_position(scene, 1).x < 0);
    wend_scene_destroy(scene);
}

static void an_npc_investigates_and_then_resumes_its_route(void** state) {
    (void)state;
    wend_scene* scene = build_scene(FLOOR LINE "npcs: [{name: a, route: line, speed: 1}]\n"
                                               "script: [{at: 1, npc: a, investigate: {at: [-4, 0, 3], duration: 4}}]");
    assert_true(play_scene(scene, 6, 0) & WEND_EVENT_REACHED);
    assert_int_equal(npc_state(scene, 0).activity, WEND_ACTIVITY_INVESTIGATING);
    assert_near(npc_position(scene, 0).z, 3, 0.01);
    play_scene(scene, 25, 0);
    assert_near(npc_position(scene, 0).x, 5, 0.01);
    wend_scene_destroy(scene);
}

// Returns how many findings a scene has, and copies the first.
static uint32_t check_text(const char* text, wend_finding* first) {
    wend_scene_def def = wend_scene_def_default();
    def.path = write_file("check.yaml", text);
    wend_scene* scene = NULL;
    wend_check* check = NULL;
    assert_ok(wend_scene_read(&def, &scene, &last_error));
    assert_ok(wend_scene_check(scene, &check, &last_error));
    const uint32_t count = wend_check_get_count(check);
    *first = count > 0 ? *wend_check_get_finding(check, 0) : (wend_finding){0};
    wend_check_destroy(check);
    wend_scene_destroy(scene);
    return count;
}

static void the_check_says_where_a_cart_cannot_turn(void** state) {
    (void)state;
#define CART                                                                                                           \
    "gaits: {cart: {least_turn_radius: 2}}\nroutes: {r: {mode: ping-pong, stops: [[-8, 0, 0], [8, 0, 0]]}}\n"          \
    "npcs: [{name: a, route: r, gait: cart}]"
    wend_finding finding;
    assert_int_equal(check_text(FLOOR CART, &finding), 0);
    assert_true(check_text("level: {boxes: [{center: [0, -0.5, 0], size: [20, 1, 2]}]}\n" CART, &finding) >= 2);
    assert_int_equal(finding.kind, WEND_FINDING_TURN_TIGHT);
    assert_true(finding.warning);
    assert_true(fabsf(finding.explanation.position.x) > 6 && finding.explanation.measured < 2);
    assert_near(finding.explanation.needed, 2, 0);
}

static void the_check_knows_for_whom_a_door_opens(void** state) {
    (void)state;
    wend_finding finding;
    assert_int_equal(
        check_text(HALL CROSSING "doors: {gate: {" IN_GATE ", opens_for: all}, " SHUT_POSTERN "}", &finding), 0);
    assert_int_equal(check_text(HALL CROSSING "filters: {owner: {}}\ndoors: {gate: {" IN_GATE
                                              ", opens_for: [owner]}, " SHUT_POSTERN "}",
                                &finding),
                     1);
}

static void mistakes_are_named_with_their_place(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {FLOOR "gaits: {walk: {acceleration: 0}}", ":4:30: 'acceleration'"},
        {FLOOR "gaits: {walk: {radius: 1}}", "a gait has no key 'radius'"},
        {FLOOR "gaits: {walk: }\nnpcs: [{name: a, position: [0, 0, 0], gait: wlak}]", "'walk'"},
        {FLOOR "npcs: [{name: a, position: [0, 0, 0], facing: [0, 1, 0]}]", "'facing' needs a direction"},
        {FLOOR "seats: {bar: {queue: [[0, 0, 0]]}}", ":4:9: a group of seats needs 'places'"},
        {FLOOR "seats: {bar: {places: [[0, 9, 0]]}}\n" CROSSING, ":4:9: "},
        {"seats: {bar: {places: [[0, 0, 0]]}}", "'seats' need a 'level'"},
        {FLOOR "routes: {r: {stops: [[0, 0, 0], {seats: bar}]}}", "'bar'"},
        {FLOOR "seats: {bar: {places: [[0, 0, 0]]}}\nroutes: {r: {stops: [[0, 0, 0], {seats: bar, spread: 1}]}}",
         "a stop with 'seats' has no 'at' and no 'spread'"},
        {HALL "doors: {gate: {" IN_GATE ", opens_for: [baker]}}", "'baker'"},
        {FLOOR "npcs: [{name: a, position: [0, 0, 0]}]\nscript: [{at: 1, npc: a, look_at: a}]", "look at itself"},
        {FLOOR "npcs: [{name: a, position: [0, 0, 0]}]\nscript: [{at: 1, npc: a, investigate: {radius: 1}}]",
         "an investigation needs 'at'"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gait_eases_an_npc_in_until_the_script_gives_it_another),
        cmocka_unit_test(an_npc_faces_and_looks_as_it_is_told),
        cmocka_unit_test(a_guard_watches_a_player_in_range_who_cannot_walk_through_him),
        cmocka_unit_test(a_spread_gives_each_npc_its_own_place),
        cmocka_unit_test(one_sits_and_the_other_queues_until_its_patience_ends),
        cmocka_unit_test(a_door_opens_for_the_filters_that_it_names),
        cmocka_unit_test(an_npc_investigates_and_then_resumes_its_route),
        cmocka_unit_test(the_check_says_where_a_cart_cannot_turn),
        cmocka_unit_test(the_check_knows_for_whom_a_door_opens),
        cmocka_unit_test(mistakes_are_named_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
