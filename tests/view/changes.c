// A world that the user changes, with real keys and clicks: doors, crates, shoves and chases.
#include "view/desktop.h"

#include <stdlib.h>

// A green yard, parted at x = 0 by a wall that has gaps 2 m wide at z = 0 and z = 6. The first has a gate.
#define WARDS                                                                                                          \
    "level:\n"                                                                                                         \
    "  boxes:\n"                                                                                                       \
    "    - {center: [0, -0.5, 0], size: [24, 1, 20], color: '#308030'}\n"                                              \
    "    - {center: [0, 1, -5.5], size: [1, 2, 9], color: '#e0e0e0'}\n"                                                \
    "    - {center: [0, 1, 3], size: [1, 2, 4], color: '#e0e0e0'}\n"                                                   \
    "    - {center: [0, 1, 8.5], size: [1, 2, 3], color: '#e0e0e0'}\n"                                                 \
    "doors: {gate: {center: [0, 1, 0], size: [0.6, 2, 2], open: true}}\n"

// The guard walks once from (-6, 0, 0) through the gate to (6, 0, 0).
#define ERRAND                                                                                                         \
    WARDS "routes: {errand: {mode: once, stops: [[-6, 0, 0], [6, 0, 0]]}}\n"                                           \
          "npcs: [{name: guard, route: errand, speed: 1}]\n"

// Four presses make time run 16 times as fast.
#define HURRY "key equal equal equal equal "

// Loads a scene of one NPC, paused at time 0. The player is out of the way, and the NPC is selected.
static void begin(const char* scene, wend_vec3 npc) {
    xdotool("key space");
    write_file("scene.yaml", scene);
    await_state("\nnpcs: 1\n");
    point_at(pixel_of(-9, 0, -7));
    xdotool("key t");
    click_at(pixel_of(npc.x, 0, npc.z - 0.8));
    assert_has(ask_state(), "selected: guard\n");
}

static void press_at(Pixel pixel, const char* commands) {
    point_at(pixel);
    xdotool(commands);
}

static void a_shut_door_turns_the_guard_aside_and_two_hold_it(void** state) {
    (void)state;
    begin(ERRAND, xyz(-6, 0, 0));
    assert_has(ask_state(), "open_door: 0.000,1.000,0.000 gate\n");
    click_at(pixel_of(0, 1, 0));
    assert_has(ask_state(), "shut_door: 0.000,1.000,0.000 gate\n");
    xdotool("key F5 " HURRY "space");
    const char* now = await_state(" finished, stop 1\n");
    assert_at(point_in(now, "npc"), xyz(6, 0, 0), 0.1);
    assert_has(now, " rerouted by 'gate'\n");
    assert_has(now, "route 'errand': once, 2 stops, 16.");

    // Put down off the middle of the other gap, a door still fills it.
    xdotool("key space F9");
    press_at(pixel_of(0, 0, 5.5), "key o space");
    await_that(now, number_in(now, "time") > 30);
    assert_has(now, ",6.000 door 1\n");
    assert_has(now, "waiting for 'gate' to open");
    assert_has(now, " blocked by 'gate'\n");
    assert_between(point_in(now, "npc").x, -2, -0.59);

    press_at(pixel_of(0, 1, 0), "key o");
    assert_at(point_in(await_state(" finished, stop 1\n"), "npc"), xyz(6, 0, 0), 0.1);
}

static void a_crate_is_dropped_dragged_and_removed(void** state) {
    (void)state;
    begin(ERRAND, xyz(-6, 0, 0));
    press_at(pixel_of(3, 0, 0), "key k");
    const char* now = ask_state();
    assert_at(point_in(now, "obstacle"), xyz(3, 0.54, 0), 0.1);
    assert_true(number_in(now, "stale_tiles") > 0);

    xdotool(HURRY "space");
    now = await_state(" finished, stop 1\n");
    assert_has(now, "stale_tiles: 0\nmending: 0\n");
    assert_has(now, "route 'errand': once, 2 stops, 12.");
    assert_null(strstr(now, "2 stops, 12.0 m"));

    // On to the guard, who is put aside.
    xdotool("mousedown 1");
    point_at(pixel_of(6, 0, 0));
    xdotool("mouseup 1");
    now = await_state(" displaced by 'crate 1'\n");
    assert_at(point_in(now, "obstacle"), xyz(6, 0.54, 0), 0.1);
    assert_true(distance_in_plan(point_in(now, "npc"), point_in(now, "obstacle")) > 0.83);
    assert_has(now, "orbit: 0.00,90.00,"); // The drag was the crate's alone.

    xdotool("key Delete");
    assert_string_equal(value_in(await_state("2 stops, 12.0 m, proven n"), "obstacle"), "");
}

static void a_shoved_guard_slides_and_comes_back(void** state) {
    (void)state;
    const wend_vec3 post = xyz(-3, 0, 3);
    begin(WARDS "routes: {post: {mode: once, stops: [{at: [-3, 0, 3], wait: 9999}]}}\n"
                "npcs: [{name: guard, route: post, speed: 0.01}]\n",
          post);
    // Away from the camera, by one and a half of its heights. It is too slow to get far back unseen.
    xdotool("key Escape m period");
    const char* now = await_state("selected: guard\ndetail: pushed ");
    assert_has(now, "fast_npcs: 0\n");
    xdotool("key space");
    await_that(now, strstr(now, "detail: joining") != NULL);
    assert_at(point_in(now, "npc"), xyz(-3, 0, 0.3), 0.3);

    xdotool(HURRY "equal equal equal equal");
    assert_at(point_in(await_state("detail: waiting at stop 0 "), "npc"), post, 0.01);

    // Toward the pointer, which is behind the wall.
    xdotool("key minus minus minus minus minus minus minus minus");
    press_at(pixel_of(5, 0, 3), "key m");
    assert_at(point_in(await_state("detail: joining"), "npc"), xyz(-0.8, 0, 3), 0.2);
    await_state("fast_npcs: 1\n");
}

static double distance_to_player(const char* state) {
    return distance_in_plan(point_in(state, "npc"), point_in(state, "player"));
}

static void the_guard_chases_flees_follows_and_returns(void** state) {
    (void)state;
    begin(ERRAND, xyz(-6, 0, 0));
    const char* now = NULL;
    xdotool("key F2 equal equal equal space");
    await_that(now, strstr(now, " reached its distance from you\n") != NULL);
    assert_has(now, "detail: chasing you ");
    assert_between(distance_to_player(now), 0.5, 1.2);

    press_at(pixel_of(4, 0, -4), "key t");
    await_that(now, point_in(now, "npc").x > 0 && distance_to_player(now) < 1.2);
    xdotool("key F3");
    await_that(now, distance_to_player(now) > 8 && strstr(now, "detail: fleeing you ") != NULL);
    xdotool("key F4");
    await_that(now, distance_to_player(now) < 2 && strstr(now, "detail: following you ") != NULL);
    xdotool("key z");
    assert_at(point_in(await_state(" finished, stop 1\n"), "npc"), xyz(6, 0, 0), 0.1);
}

static void one_key_has_the_guard_step_round_the_player(void** state) {
    (void)state;
    begin(ERRAND, xyz(-6, 0, 0));
    press_at(pixel_of(-4.5, 0, 0), "key t y n n");
    assert_has(ask_state(), "noclip, avoid, 1.00 m/s");
    const char* now = NULL;
    for (int batch = 0; batch < 20 && (now == NULL || number_in(now, "avoiding") == 0); batch++) {
        xdotool("key period period period period period");
        await_that(now, number_in(now, "time") > (5 * batch + 4.5) / 60);
    }
    assert_has(now, "avoiding: 1\n");
    assert_has(now, "steering round someone");
    xdotool("key y");
    assert_has(ask_state(), "noclip, 1.00 m/s");
}

static void the_picture_and_the_path_follow_changes_and_restores(void** state) {
    (void)state;
    const Pixel gate = pixel_of(0, 2, 0);
    const Pixel crate = pixel_of(-4, 1, -4);
    const Pixel detour = pixel_of(-2.25, 0, 2.6);
    begin(ERRAND, xyz(-6, 0, 0));
    click_at(pixel_of(-4, 0, 0));
    click_at(pixel_of(4, 0, 0));
    xdotool("key u period");
    assert_has(await_state("time: 0.016"), "selected: Path of ");
    assert_near(strtod(value_in(ask_state(), "selected") + strlen("Path of "), NULL), 8, 0.1);
    assert_int_equal(count_near(ask_shot(), gate, 3, is_wood), 0);

    press_at(gate, "key o");
    press_at(crate, "key k F5 space");
    await_state("stale_tiles: 0\nmending: 0\n");
    xdotool("key space");
    assert_has(ask_state(), "selected: Path of 1");
    const Shot* shot = ask_shot();
    assert_int_equal(count_near(shot, gate, 3, is_wood), 7 * 7);
    assert_int_equal(count_near(shot, crate, 3, is_wood), 7 * 7);
    assert_true(count_near(shot, detour, 6, is_blue) > 10);

    xdotool("key j");
    assert_has(ask_state(), "open_door: ");
    shot = ask_shot();
    assert_int_equal(count_near(shot, gate, 3, is_wood), 0);
    assert_int_equal(count_near(shot, crate, 3, is_grass), 7 * 7);
    assert_int_equal(count_near(shot, detour, 6, is_blue), 0);

    xdotool("key F9");
    assert_int_equal(count_near(ask_shot(), crate, 3, is_wood), 7 * 7);
    press_at(pixel_of(0, 0, 6), "key o space");
    assert_has(await_state("stale_tiles: 0\n"), "selected: No path: unreachable\n");
    assert_has(value_in(ask_state(), "detail"), "a shut door is in the way");
}

static void a_wall_is_demolished_and_a_lift_is_ridden(void** state) {
    (void)state;
    const Pixel wall = pixel_of(0, 2, -5);
    begin(ERRAND
          "platforms: {lift: {size: [3, 0.2, 3], stops: [{at: [6, 0, -6], wait: 3}, {at: [6, 4, -6], wait: 99}]}}",
          xyz(-6, 0, 0));
    press_at(wall, "key u Delete");
    assert_int_equal(count_near(ask_shot(), wall, 3, is_grass), 7 * 7);
    xdotool("key 0");
    assert_int_equal(count_near(ask_shot(), wall, 3, is_grass), 0);
    press_at(pixel_of(6, 0.1, -6), "key t " HURRY "space");
    const char* now = NULL;
    await_that(now, number_in(now, "time") > 8);
    assert_at(point_in(now, "player"), xyz(6, 4.1, -6), 0.1);
}

static void the_keep_goes_on_and_back_through_its_script(void** state) {
    (void)state;
    xdotool("key space");
    assert_exits("cp '" WEND_EXAMPLES "/keep.yaml' scene.yaml", 0);
    assert_has(await_state("open_door: 0.000,1.450,-4.000 gate\n"), "shut_door: 12.000,1.200,-10.000 postern\n");
    xdotool("key l");
    assert_has(ask_state(), "open_door: 12.000,1.200,-10.000 postern\n");
    xdotool("key j");
    const char* now = ask_state();
    assert_string_equal(value_in(now, "error"), "");
    assert_has(now, "shut_door: 12.000,1.200,-10.000 postern\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_window_test(a_shut_door_turns_the_guard_aside_and_two_hold_it),
        small_window_test(a_crate_is_dropped_dragged_and_removed),
        small_window_test(a_shoved_guard_slides_and_comes_back),
        small_window_test(the_guard_chases_flees_follows_and_returns),
        small_window_test(one_key_has_the_guard_step_round_the_player),
        small_window_test(the_keep_goes_on_and_back_through_its_script),
        window_test(a_wall_is_demolished_and_a_lift_is_ridden),
        window_test(the_picture_and_the_path_follow_changes_and_restores),
    };
    return desktop_is_available() ? cmocka_run_group_tests(tests, desktop_start, desktop_stop) : SKIPPED;
}
