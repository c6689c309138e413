// Pushes, chases, flights, formations and avoidance in a scene.
#include "io/scenes.h"

#include <math.h>

// NPC 0 walks along +X at 1 m/s. The next NPC is on line 7.
#define FIELD                                                                                                          \
    FLOOR "routes: {east: {mode: once, stops: [[-10, 0, 0], [10, 0, 0]]}}\nnpcs:\n- {name: a, route: east, speed: "    \
          "1}\n"

static double apart(wend_scene* scene, uint32_t first, uint32_t second) {
    const wend_vec3 a = npc_position(scene, first);
    const wend_vec3 b = npc_position(scene, second);
    return hypotf(a.x - b.x, a.z - b.z);
}

static void a_pushed_npc_goes_back_to_its_route(void** state) {
    (void)state;
    wend_scene* scene = build_scene(FIELD "script: [{at: 2, npc: a, push: [0, 0, 6]}]");
    play_scene(scene, 2.7, 0);
    assert_true(npc_position(scene, 0).z > 1.5);
    play_scene(scene, 24, 0);
    assert_near(npc_position(scene, 0).x, 10, 1e-3);
    assert_near(npc_position(scene, 0).z, 0, 1e-3);
    wend_scene_destroy(scene);
}

static void a_chaser_may_name_an_npc_that_is_listed_after_it(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(FIELD "- {name: dog, position: [0, 0, 9], chase: {target: cat.1, speed: 5, distance: 2}}\n"
                          "- {name: cat, route: east, speed: 0, count: 2}");
    assert_int_equal(wend_scene_get_info(scene).action_count, 0);
    assert_true(play_scene(scene, 3, 1) & WEND_EVENT_REACHED);
    assert_near(apart(scene, 1, 3), 2, 0.3);
    wend_scene_destroy(scene);
}

static void a_chase_and_a_flight_interrupt_a_route_until_it_returns(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        FIELD "script:\n- {at: 2, npc: a, chase: [-8, 0, 3]}\n"
              "- {at: 6, npc: a, flee: {target: [-8, 0, 3], distance: 6, speed: 4}}\n- {at: 10, return: a}");
    play_scene(scene, 5.5, 0);
    assert_near(npc_position(scene, 0).z, 2, 0.3);
    play_scene(scene, 9.5, 0);
    assert_int_equal(npc_state(scene, 0).activity, WEND_ACTIVITY_FLEEING);
    assert_true(hypotf(npc_position(scene, 0).x + 8, npc_position(scene, 0).z - 3) > 5.9);
    play_scene(scene, 45, 0);
    assert_near(npc_position(scene, 0).x, 10, 1e-3);
    wend_scene_destroy(scene);
}

static void a_leashed_chaser_goes_home(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        FIELD "- {name: dog, position: [8, 0, 0], speed: 4, chase: {target: a, leash: 3}}\n"
              "- {name: cat, position: [8, 0, 2], speed: 4, chase: {target: a, leash: 3, home: [7, 0, 3]}}");
    assert_true(play_scene(scene, 4, 1) & WEND_EVENT_LOST);
    assert_near(npc_position(scene, 1).x, 8, 1e-3);
    assert_near(npc_position(scene, 2).z, 3, 1e-3);
    wend_scene_destroy(scene);
}

// Facing +X, the leader has +Z on its right.
static void a_crowd_follows_in_ranks_and_starts_in_them(void** state) {
    (void)state;
    static const float places[][2] = {{2, -0.5f}, {2, 1}, {2, 2.5f}, {3.5f, 1}};
    wend_scene* scene = build_scene(
        FIELD "- {name: men, count: 4, follow: {leader: a, behind: 2, right: 1, abreast: 3, spacing: 1.5}}");
    for (int seconds = 0; seconds <= 12; seconds += 12) {
        play_scene(scene, seconds, 0);
        for (uint32_t i = 0; i < COUNT_OF(places); i++) {
            assert_near(npc_position(scene, 0).x - npc_position(scene, i + 1).x, places[i][0], 0.3);
            assert_near(npc_position(scene, i + 1).z, places[i][1], 0.3);
        }
    }
    wend_scene_destroy(scene);
}

static void a_crowd_may_follow_one_of_its_own(void** state) {
    (void)state;
    wend_scene* scene = build_scene(
        FIELD "- {name: men, count: 3, route: east, speed: 1, follow: {leader: men.1, abreast: 1, speed: 4}}");
    play_scene(scene, 10, 0);
    assert_int_equal(npc_state(scene, 2).activity, WEND_ACTIVITY_WALKING);
    assert_near(apart(scene, 1, 2), 1.5, 0.3);
    assert_near(apart(scene, 3, 2), 2.7, 0.3);
    wend_scene_destroy(scene);
}

static void a_formation_outlives_its_leader(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(FIELD "- {name: men, count: 2, follow: a}\n"
                          "script: [{at: 4, destroy: a}, {at: 5, npc: a, speed: 2}, {at: 5, npc: men, chase: a}]");
    assert_true(play_scene(scene, 25, 1) & WEND_EVENT_LOST);
    assert_false(wend_entity_is_valid(wend_scene_get_world(scene), wend_scene_get_entity(scene, 0)));
    assert_int_equal(wend_scene_find_npc(scene, wend_scene_get_entity(scene, 0)), 0);
    assert_int_equal(wend_scene_find_npc(scene, (wend_entity){0}), WEND_NO_INDEX);
    assert_near(fmaxf(npc_position(scene, 1).x, npc_position(scene, 2).x), 10, 1e-3);
    wend_scene_destroy(scene);
}

#define HEAD_ON                                                                                                        \
    FLOOR "routes: {r: {mode: ping-pong, stops: [[-3, 0, 0], [3, 0, 0]]}}\nnpcs: [{name: a, route: r, speed: 1, "      \
          "count: 2, avoid: true}]\n"

static void npcs_avoid_one_another_where_and_while_they_are_told_to(void** state) {
    (void)state;
    static const struct {
        const char* text;
        bool avoid;
    } cases[] = {
        {HEAD_ON, true},
        {HEAD_ON "avoid: {distance: 5, points: [[15, 0, 0], [0, 0, 0]]}", true},
        {HEAD_ON "avoid: {distance: 5, points: [[15, 0, 0]]}", false},
        {HEAD_ON "script: [{at: 0.1, npc: a, avoid: false}]", false},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_scene* scene = build_scene(cases[i].text);
        play_scene(scene, 3, 0);
        assert_int_equal(apart(scene, 0, 1) > 0.55, cases[i].avoid);
        wend_scene_destroy(scene);
    }
}

static void an_npc_listens_for_what_can_happen_to_it(void** state) {
    (void)state;
    wend_scene* scene =
        build_scene(FIELD "- {name: b, follow: a}\n- {name: c, route: east, events: [link-left, Trapped]}\n"
                          "- {name: d, route: east, events: all}");
    assert_int_equal(npc_state(scene, 0).events, 0);
    assert_int_equal(npc_state(scene, 1).events,
                     WEND_EVENT_NAMED | WEND_EVENT_BLOCKED | WEND_EVENT_REACHED | WEND_EVENT_LOST);
    assert_int_equal(npc_state(scene, 2).events, WEND_EVENT_LINK_LEFT | WEND_EVENT_TRAPPED);
    assert_int_equal(npc_state(scene, 3).events, WEND_KNOWN_EVENTS);
    wend_scene_destroy(scene);
}

static void an_npc_may_have_a_priority(void** state) {
    (void)state;
    wend_scene* scene = build_scene(FIELD "- {name: cart, route: east, avoid: true, priority: 7}");
    assert_int_equal(npc_state(scene, 0).priority, 0);
    assert_int_equal(npc_state(scene, 1).priority, 7);
    assert_int_equal(npc_state(scene, 1).events, WEND_EVENT_BLOCKED | WEND_EVENT_SQUEEZED);
    wend_scene_destroy(scene);
}

static void mistakes_are_refused_with_their_place(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {FIELD "- {name: b, chase: a}", ":7:3: an NPC needs 'route', 'schedule', 'wander', 'follow', or a 'position'"},
        {FIELD "- {name: b, route: east, chase: a, flee: a}", "only one of 'chase', 'flee' and 'follow'"},
        {FIELD "- {name: b, route: east, flee: b}", ":7:32: NPC 'b' cannot chase, flee, follow or look at itself"},
        {FIELD "- {name: b, route: east, chase: z}", "there is no NPC called 'z'"},
        {FIELD "- {name: b, route: east, chase: {speed: 2}}", "a chase needs 'target'"},
        {FIELD "- {name: b, route: east, chase: {target: a, home: [0, 0, 0]}}", "'home' needs a 'leash'"},
        {FIELD "- {name: b, route: east, chase: {target: a, give_up: 0.5}}", "'give_up' must be further"},
        {FIELD "- {name: b, route: east, count: 2}\nscript: [{at: 1, npc: a, chase: b}]",
         "'b' is a crowd of 2; name one NPC, such as 'b.0'"},
        {FIELD "- {name: b, follow: [0, 0, 0]}", "'follow' needs a word or a name"},
        {FIELD "- {name: b, follow: c}\n- {name: c, route: east}", "list the leader before it"},
        {FIELD "- {name: b, follow: {leader: a, abreast: 0}}", "'abreast' must be 1 or more"},
        {FIELD "- {name: b, count: 500, follow: a}",
         "a formation of 500, 2 abreast and 1.2 m apart, reaches more than 100 m"},
        {FIELD "script: [{at: 1, npc: a, push: 3}]", "'push' needs three numbers"},
        {FIELD "script: [{at: 1, chase: a}]", "this action needs 'npc'"},
        {FIELD "avoid: {distance: 5}", "'avoid' needs 'points'"},
        {"npcs: [{name: a, position: [0, 0, 0], chase: [1, 0, 0]}]", "'chase' needs a 'level'"},
    };
    check_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pushed_npc_goes_back_to_its_route),
        cmocka_unit_test(a_chaser_may_name_an_npc_that_is_listed_after_it),
        cmocka_unit_test(a_chase_and_a_flight_interrupt_a_route_until_it_returns),
        cmocka_unit_test(a_leashed_chaser_goes_home),
        cmocka_unit_test(a_crowd_follows_in_ranks_and_starts_in_them),
        cmocka_unit_test(a_crowd_may_follow_one_of_its_own),
        cmocka_unit_test(a_formation_outlives_its_leader),
        cmocka_unit_test(npcs_avoid_one_another_where_and_while_they_are_told_to),
        cmocka_unit_test(an_npc_listens_for_what_can_happen_to_it),
        cmocka_unit_test(an_npc_may_have_a_priority),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
