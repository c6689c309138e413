// The viewer as a user meets it: real keys and clicks, in a real window.
#include "view/desktop.h"

#include <stdio.h>

static void the_player_walks_and_the_wall_stops_it(void** state) {
    (void)state;
    point_at(pixel_of(-3, 0, 0));
    xdotool("key t");
    assert_at(point_in(ask_state(), "player"), xyz(-3, 0, 0), 0.1);

    const char* now = NULL;
    xdotool("keydown d");
    await_that(now, point_in(now, "player").x > -0.9);
    const double touched = number_in(now, "time");
    await_that(now, number_in(now, "time") > touched + 0.5);
    xdotool("keyup d");
    assert_at(point_in(now, "player"), xyz(-0.8, 0, 0), 0.1);

    xdotool("keydown w");
    await_that(now, point_in(now, "player").z < -1 && point_in(now, "target").z < -0.5);
    xdotool("keyup w keydown e");
    await_that(now, point_in(now, "player").y > 0.3);
    xdotool("keyup e");
}

static void two_clicks_give_a_path_or_the_reason(void** state) {
    (void)state;
    click_at(pixel_of(-4, 0, 2));
    assert_has(ask_state(), "selected: Click the goal\n");
    click_at(pixel_of(4, 0, 2));
    assert_has(ask_state(), "selected: Path of 9.");
    assert_true(count_near(ask_shot(), pixel_of(-2.3, 0, 3.2), 6, is_blue) > 10);

    click_at(pixel_of(3, 0, 6));
    click_at(pixel_of(8, 1, 6));
    assert_has(ask_state(), "selected: No path: unreachable\ndetail: at 'tower'");
    xdotool("key Escape");
    assert_string_equal(value_in(ask_state(), "selected"), "");
}

static void a_click_on_an_npc_shows_its_state(void** state) {
    (void)state;
    click_at(pixel_of(-8, 0, 4.2));
    const char* now = ask_state();
    assert_has(now, "selected: sentry\ndetail: waiting at stop 0 route 'post'");
    assert_has(now, "noclip");
    xdotool("key f");
    await_that(now, distance_in_plan(point_in(now, "target"), xyz(-8, 0, 5)) < 0.1);
}

static void time_pauses_steps_and_changes_pace(void** state) {
    (void)state;
    const char* now = NULL;
    await_that(now, number_in(now, "time") > 0);
    xdotool("key space");
    const double paused_at = number_in(await_state("pace: 0\n"), "time");
    ask_shot(); // Frames go by.
    assert_near(number_in(ask_state(), "time"), paused_at, 0);

    xdotool("key period period period");
    await_that(now, number_in(now, "time") > paused_at + 2.5 / 60);
    ask_shot();
    assert_near(number_in(ask_state(), "time"), paused_at + 3.0 / 60, 2e-6);

    xdotool("key equal equal equal minus space");
    assert_has(ask_state(), "pace: 4\n");
    await_that(now, number_in(now, "time") > paused_at + 1);
}

static void one_key_switches_everyone_to_collision_and_back(void** state) {
    (void)state;
    assert_has(ask_state(), "fast_npcs: 5\n");
    xdotool("key n");
    assert_has(ask_state(), "fast_npcs: 0\n");
    click_at(pixel_of(-8, 0, 4.2));
    assert_has(ask_state(), "collision, 1.00 m/s");
    xdotool("key n");
    await_state("searching: 0\nnpcs: 5\nfast_npcs: 5\n");
}

static void the_pointer_orbits_pans_and_zooms(void** state) {
    (void)state;
    point_at((Pixel){300, 200});
    xdotool("mousedown 3");
    point_at((Pixel){338, 200});
    xdotool("mouseup 3");
    assert_at(point_in(ask_state(), "target"), xyz(-2, 0, 0), 0.05);

    xdotool("mousedown 1");
    point_at((Pixel){238, 100});
    xdotool("mouseup 1 click 4");
    const char* now = ask_state();
    assert_at(point_in(now, "orbit"), xyz(15, 75, 34.8), 0.1);
    assert_string_equal(value_in(now, "selected"), ""); // A drag is no click.

    xdotool("key r");
    assert_true(point_in(ask_state(), "orbit").z > 40);
}

static void keys_switch_layers_the_cut_and_the_help(void** state) {
    (void)state;
    const Pixel lawn = pixel_of(-4, 0, 0);
    xdotool("key 2 3 7 c bracketleft");
    const char* now = ask_state();
    assert_has(now, "layers: bodies,faults,areas\n");
    assert_near(number_in(now, "cut"), 1.71, 0.06);
    assert_true(count_near(ask_shot(), lawn, 20, is_grass) > 1000);
    xdotool("key 1");
    assert_true(count_near(ask_shot(), lawn, 20, is_grass) < 200);
    xdotool("key h");
    assert_true(count_near(ask_shot(), lawn, 20, is_dark) > 1000);
    xdotool("key ctrl+q");
    assert_int_equal(await_exit(), 0);
}

static void a_saved_scene_reloads_and_a_broken_one_does_not(void** state) {
    (void)state;
    write_file("scene.yaml", YARD "  - {name: baker, route: beat, speed: 1}\n");
    await_state("npcs: 6\n");

    write_file("scene.yaml", YARD "  - {name: baker, route: nowhere, speed: 1}\n");
    assert_has(await_state("error: scene.yaml:12:"), "npcs: 6\n");
    const Shot* shot = ask_shot();
    assert_true(count_all(shot, is_red) > 5000);
    assert_true(count_near(shot, pixel_of(-4, 0, 0), 20, is_grass) > 1000);

    write_file("scene.yaml", YARD_LEVEL "routes: {climb: {stops: [[3, 0, 6], [8, 1, 6]]}}\n"
                                        "npcs: [{name: guard, route: climb, speed: 1}]\n");
    assert_has(await_state("error: scene.yaml:6:"), "npcs: 6\n");

    // As many editors save.
    assert_int_equal(rename(write_file("draft.yaml", YARD), "scene.yaml"), 0);
    assert_string_equal(value_in(await_state("\nnpcs: 5\n"), "error"), "");
}

static const char* hold_slider_at(double hour) {
    // In the small window its track runs from 36 to 284, at a height of 206.
    point_at((Pixel){2 * (36 + (int)(248 * hour / 24)), 2 * 206});
    return ask_state();
}

static void the_slider_and_keys_move_through_the_day(void** state) {
    (void)state;
    write_file("scene.yaml", YARD_WITH_A_DAY);
    await_state("\nnpcs: 1\n");
    xdotool("key space");
    click_at(pixel_of(-8, 0, 4.2));
    const wend_vec3 player = point_in(hold_slider_at(15), "player");
    xdotool("mousedown 1");
    assert_has(ask_state(), "clock: Day 1, 15:00\n");

    const char* now = hold_slider_at(21);
    assert_has(now, "clock: Day 1, 21:00\n");
    assert_has(now, "schedule 'work': slot 1, of 2 since 20:00");
    assert_at(point_in(now, "npc"), xyz(-8, 0, -5), 0.1);
    assert_has(hold_slider_at(27), "clock: Day 2, 03:00\n");

    now = hold_slider_at(18);
    assert_near(number_in(now, "time"), 600, 0.001);
    assert_at(point_in(now, "npc"), xyz(-8, 0, 5), 0.1);
    assert_at(point_in(now, "player"), player, 0.1);
    assert_has(now, "orbit: 0.00,90.00,"); // The drag was the slider's alone.
    assert_has(hold_slider_at(3), "time: 0.000000\n");

    xdotool("mouseup 1 key l l l j");
    assert_has(hold_slider_at(21), "clock: Day 1, 14:00\n");
    xdotool("key l l l l l equal equal equal equal equal equal equal space");
    await_state("event: 20:00 set out for slot 1\n");
}

static void orders_are_followed_and_a_save_undoes_them(void** state) {
    (void)state;
    click_at(pixel_of(-8, 0, 4.2));
    xdotool("key space F5 g");
    const double saved_at = number_in(ask_state(), "time");
    click_at(pixel_of(4, 0, 2));
    xdotool("key x equal equal equal equal space");
    const char* now = NULL;
    await_that(now, number_in(now, "time") > saved_at + 2);
    assert_has(now, "detail: paused");
    assert_at(point_in(now, "npc"), xyz(-8, 0, 5), 0.1);

    xdotool("key x");
    assert_at(point_in(await_state(" finished, stop 0\n"), "npc"), xyz(4, 0, 2), 0.2);
    xdotool("key v");
    await_that(now, distance_in_plan(point_in(now, "npc"), xyz(4, 0, 2)) > 1);

    xdotool("key space F9");
    now = ask_state();
    assert_near(number_in(now, "time"), saved_at, 0);
    assert_has(now, "detail: waiting at stop 0 route 'post'");
    assert_at(point_in(now, "npc"), xyz(-8, 0, 5), 0.1);
}

static void an_npc_turns_back(void** state) {
    (void)state;
    xdotool("key space");
    write_file("scene.yaml", YARD_LEVEL "routes: {beat: {stops: [[-8, 0, 5], [-8, 0, -5], [-3, 0, -5]]}}\n"
                                        "npcs: [{name: guard, route: beat, speed: 1}]\n");
    await_state("\nnpcs: 1\n");
    click_at(pixel_of(-8, 0, 4.2));
    xdotool("key period");
    await_state("detail: walking to stop 1 ");
    xdotool("key b period period period period");
    await_state("detail: walking to stop 2 ");
}

static void a_point_follows_its_legs(void** state) {
    (void)state;
    // The guard is too small for a sprite. It turns a corner after its first leg has gone to the GPU.
    write_file("scene.yaml",
               YARD_LEVEL "bodies: {mouse: {radius: 0.05, height: 0.3, step: 0.1}}\n"
                          "routes: {dash: {plan: false, mode: once, stops: [[-9, 0, -4], [-5, 0, -4], [-5, 0, 4]]}}\n"
                          "npcs: [{name: guard, body: mouse, route: dash, speed: 8}]\n");
    await_state("\nnpcs: 1\n");
    xdotool("key 2 key u");
    const char* now = NULL;
    await_that(now, number_in(now, "time") > 1.6);
    const Shot* shot = ask_shot();
    assert_true(count_near(shot, pixel_of(-5, 0.15, 4), 3, is_red) > 0);
    assert_int_equal(count_near(shot, pixel_of(-5, 0.15, -4), 3, is_red), 0);
}

// The numbers are X's codes for places on the keyboard: on a US layout 28 is T, 31 I, 40 D, 42 G and 45 K.
static void place_the_player_and_walk(const char* key_t) {
    point_at(pixel_of(-3, 0, 0));
    xdotool(key_t);
    const char* now = NULL;
    await_that(now, distance_in_plan(point_in(now, "player"), xyz(-3, 0, 0)) < 0.1);
    xdotool("keydown 40");
    await_that(now, point_in(now, "player").x > -2);
    xdotool("keyup 40");
}

static void keys_go_by_their_place_on_a_cyrillic_layout(void** state) {
    (void)state;
    use_layout("ru", "key 31");
    place_the_player_and_walk("key 28");
}

static void only_the_keys_that_walk_go_by_their_place_on_dvorak(void** state) {
    (void)state;
    use_layout("us -variant dvorak", "key 42");
    place_the_player_and_walk("key 45");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_window_test(the_player_walks_and_the_wall_stops_it),
        window_test(two_clicks_give_a_path_or_the_reason),
        small_window_test(a_click_on_an_npc_shows_its_state),
        small_window_test(time_pauses_steps_and_changes_pace),
        small_window_test(one_key_switches_everyone_to_collision_and_back),
        small_window_test(the_pointer_orbits_pans_and_zooms),
        small_window_test(the_slider_and_keys_move_through_the_day),
        small_window_test(orders_are_followed_and_a_save_undoes_them),
        small_window_test(an_npc_turns_back),
        window_test(keys_switch_layers_the_cut_and_the_help),
        window_test(a_point_follows_its_legs),
        window_test(a_saved_scene_reloads_and_a_broken_one_does_not),
        small_window_test(keys_go_by_their_place_on_a_cyrillic_layout),
        small_window_test(only_the_keys_that_walk_go_by_their_place_on_dvorak),
    };
    return desktop_is_available() ? cmocka_run_group_tests(tests, desktop_start, desktop_stop) : SKIPPED;
}
