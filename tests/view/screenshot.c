// The viewer without a display.
#include "view/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define VIEW "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER '" WEND_VIEWER "' "
#define SHOOT VIEW "--screenshot shot.png "
#define BARE FROM_ABOVE "--no-hud --layers none "

static const Shot* shoot(const char* line) {
    (void)remove("shot.png");
    assert_exits(line, 0);
    return read_shot("shot.png");
}

static int brightness(const Shot* shot, Pixel pixel) {
    return shot->rgb[3 * (pixel.y * shot->width + pixel.x) + 1];
}

static void boxes_have_their_colours_and_cast_shadows(void** state) {
    (void)state;
    const Shot* shot = shoot(SHOOT "yard.yaml" BARE);
    assert_int_equal(shot->width, 640);
    assert_int_equal(shot->height, 480);
    assert_int_equal(count_near(shot, pixel_of(-10, 0, -8), 5, is_grass), 11 * 11);
    assert_int_equal(count_near(shot, pixel_of(8, 1, 6), 5, is_grass), 0);
    assert_int_equal(count_near(shot, pixel_of(-14, 0, 0), 5, is_grass), 0);
    assert_true(brightness(shot, pixel_of(1.5, 0, -2)) < 0.8 * brightness(shot, pixel_of(-1.5, 0, -2)));
}

static void sprites_are_where_the_clock_puts_them(void** state) {
    (void)state;
    // The guards start 5 m apart, at x = 0, 5 and 10, and are between those places after 2.5 s.
    const Pixel chest = pixel_of(2.5, 0, -7.7);
    assert_int_equal(count_near(shoot(SHOOT "yard.yaml" BARE), chest, 12, is_red), 0);
    assert_true(count_near(shoot(SHOOT "yard.yaml --at 2.5" BARE), chest, 12, is_red) > 10);
    assert_has(last_stdout, "time: 2.500000\n");
    assert_has(last_stdout, "sprites: 6\n");
}

// One guard, in no level, who walks between two stops.
static void write_walker(const char* path, const char* stops) {
    char text[256];
    (void)snprintf(
        text, sizeof text,
        "routes: {beat: {plan: false, mode: once, stops: %s}}\nnpcs: [{name: guard, route: beat, speed: 1}]\n", stops);
    write_file(path, text);
}

static void sprites_are_animated_and_turned(void** state) {
    (void)state;
#define CLOSE_UP " --size 160x160 --target 0,1,0 --orbit 0,10,5 --no-hud --layers none "
    // Each is at the origin in its picture, so only the pose and the facing can differ.
    write_walker("east.yaml", "[[-2, 0, 0], [9, 0, 0]]");
    write_walker("west.yaml", "[[2, 0, 0], [-9, 0, 0]]");
    write_walker("later.yaml", "[[-2.25, 0, 0], [9, 0, 0]]");
    assert_exits(VIEW "east.yaml --at 2 --screenshot east.png" CLOSE_UP, 0);
    assert_exits(VIEW "east.yaml --at 2 --screenshot -" CLOSE_UP "| cmp - east.png", 0);
    assert_exits(VIEW "west.yaml --at 2 --screenshot -" CLOSE_UP "| cmp - east.png", 1);
    assert_has(last_stdout, "differ");
    assert_exits(VIEW "later.yaml --at 2.25 --screenshot -" CLOSE_UP "| cmp - east.png", 1);
    assert_has(last_stdout, "differ");
    assert_true(count_all(read_shot("east.png"), is_red) > 100);
}

static void the_light_and_the_script_follow_the_clock(void** state) {
    (void)state;
    write_file("day.yaml", YARD_WITH_A_DAY "script: [{at: 100000, pause: baker}]\n");
    const Pixel lawn = pixel_of(-4, 0, 0);
    const int noon = brightness(shoot(SHOOT "day.yaml --at 2400 --select baker" BARE), lawn);
    assert_has(last_stdout, "clock: Day 2, 12:00\n");
    assert_at(point_in(last_stdout, "npc"), xyz(-8, 0, 5), 0.1);

    // The script stopped the baker on a night, at 04:00. This one is a hundred days on.
    assert_between(brightness(shoot(SHOOT "day.yaml --at 241100 --select baker" BARE), lawn), 0.3 * noon, 0.6 * noon);
    assert_has(last_stdout, "clock: Day 101, 23:00\n");
    assert_has(last_stdout, "detail: paused");
    assert_at(point_in(last_stdout, "npc"), xyz(-8, 0, -5), 0.1);
}

static void the_far_and_the_many_become_points(void** state) {
    (void)state;
    write_file("army.yaml", "routes: {beat: {plan: false, stops: [[-9, 0, -9], [9, 0, 9]]}}\n"
                            "npcs: [{name: guard, route: beat, speed: 1, count: 50000}]\n");
    assert_true(count_near(shoot(SHOOT "army.yaml" BARE), pixel_of(4, 0.9, 4), 3, is_red) > 10);
    assert_between(number_in(last_stdout, "sprites"), 0, 25000);
    assert_true(count_all(shoot(SHOOT "yard.yaml" BARE "--orbit 0,90,400"), is_red) > 4);
    assert_has(last_stdout, "sprites: 0\n");
}

static void a_roof_is_cut_away_unless_told_otherwise(void** state) {
    (void)state;
    write_file("hall.yaml", YARD_LEVEL "    - {center: [0, 4, 0], size: [24, 0.2, 20], color: '#e02020'}\n");
    const Shot* shot = shoot(SHOOT "hall.yaml" BARE);
    assert_between(number_in(last_stdout, "cut"), 2, 3.9);
    assert_int_equal(count_near(shot, pixel_of(-6, 0, 0), 5, is_grass), 11 * 11);
    assert_int_equal(count_near(shoot(SHOOT "hall.yaml --cut none" BARE), pixel_of(-6, 0, 0), 5, is_red), 11 * 11);
    // The wall is capped where it is cut.
    assert_int_equal(count_near(shoot(SHOOT "hall.yaml --cut 1.5" BARE), pixel_of(0, 1.5, 2), 2, is_dark), 5 * 5);
}

static void a_path_is_drawn_or_explained(void** state) {
    (void)state;
    const Shot* shot = shoot(SHOOT "yard.yaml --from -4,0,2 --to 4,0,2" BARE);
    assert_has(last_stdout, "selected: Path of 9.");
    assert_true(count_near(shot, pixel_of(-2.3, 0, 3.2), 6, is_blue) > 10);
    shot = shoot(SHOOT "yard.yaml --from 3,0,6 --to 8,1,6" BARE);
    assert_has(last_stdout, "selected: No path: unreachable\ndetail: at 'tower'");
    assert_true(count_near(shot, pixel_of(8, 1, 6), 50, is_red) > 20);
}

static void links_and_areas_are_layers(void** state) {
    (void)state;
    write_file("marked.yaml", YARD_LEVEL "links: {up: {from: [3, 0, 6], to: [8, 1, 6], kind: jump}}\n"
                                         "areas: {road: [{center: [-6, 0, 0], size: [4, 2, 4]}]}\n");
    const Pixel arc = pixel_of(4.5, 1, 6);
    const Pixel road = pixel_of(-6, 0, 0);
    const Shot* shot = shoot(SHOOT "marked.yaml" BARE "--layers links");
    assert_true(count_near(shot, arc, 8, is_blue) > 10);
    assert_int_equal(count_near(shot, road, 5, is_grass), 11 * 11);
    shot = shoot(SHOOT "marked.yaml" BARE "--layers areas");
    assert_int_equal(count_near(shot, arc, 8, is_blue), 0);
    assert_int_equal(count_near(shot, road, 5, is_grass), 0);
    assert_int_equal(count_near(shot, pixel_of(-6, 0, 4), 5, is_grass), 11 * 11);
    shoot(SHOOT "marked.yaml --from 1,0,6 --to 8,1,6" BARE);
    assert_has(last_stdout, "selected: Path of ");
    shoot(SHOOT "marked.yaml --from 8,1,6 --to 1,0,6 --size 64x64");
    assert_has(last_stdout, "selected: No path: unreachable\ndetail: The links between");
}

static void the_panel_names_links_and_forgets_the_destroyed(void** state) {
    (void)state;
    write_file("leap.yaml", YARD_LEVEL "links: {up: {from: [3, 0, 6], to: [8, 1, 6], kind: jump, duration: 2}}\n"
                                       "filters: {nimble: {costs: {ground: 2}}}\n"
                                       "routes: {climb: {mode: once, stops: [[2, 0, 6], [8.5, 1, 6]]}}\n"
                                       "npcs: [{name: thief, route: climb, speed: 1, filter: nimble}]\n"
                                       "script: [{at: 5, destroy: thief}]\n");
    shoot(SHOOT "leap.yaml --size 64x64 --select thief --at 2");
    assert_has(last_stdout, "detail: on the jump 'up' ");
    assert_has(last_stdout, " filter 'nimble' ");
    assert_has(last_stdout, "event: 1.0 s entered the jump 'up'\n");
    shoot(SHOOT "leap.yaml --size 64x64 --select thief --at 6");
    assert_has(last_stdout, "\nnpcs: 0\n");
    assert_string_equal(value_in(last_stdout, "npc"), "");
}

static void faults_are_marked_where_check_finds_them(void** state) {
    (void)state;
    write_file("plain.yaml", YARD_LEVEL "routes: {beat: {plan: false, mode: once, stops: [[-6, 0, 2], [6, 0, 2]]}}\n");
    assert_exits("wend check plain.yaml", 1);
    const uint32_t count = count_of(last_stdout, ": error: ");
    char* at = strstr(last_stdout, " at (");
    assert_non_null(at);
    const double x = strtod(at + strlen(" at ("), &at);
    const Shot* shot = shoot(SHOOT "plain.yaml" BARE "--layers faults");
    assert_near(number_in(last_stdout, "faults"), count, 0);
    assert_true(count_all(shot, is_red) > 10);
    assert_int_equal(count_near(shot, pixel_of(x, 0, 2), 14, is_red), count_all(shot, is_red));
}

static void a_route_that_fails_leaves_the_level_and_the_error(void** state) {
    (void)state;
    write_file("lost.yaml", YARD_LEVEL "routes: {climb: {stops: [[3, 0, 6], [8, 1, 6]]}}\n"
                                       "npcs: [{name: guard, route: climb, speed: 1}]\n"
                                       "obstacles: {crate: {center: [-6, 0.5, 0], size: [1, 1, 1]}}\n");
    (void)remove("shot.png");
    assert_exits(SHOOT "lost.yaml" BARE, 2);
    assert_has(last_stderr, "lost.yaml:6:");
    assert_true(number_in(last_stdout, "faults") >= 1);
    const Shot* shot = read_shot("shot.png");
    assert_int_equal(count_near(shot, pixel_of(-10, 0, -8), 5, is_grass), 11 * 11);
    assert_int_equal(count_near(shot, pixel_of(-6, 1, 0), 3, is_wood), 7 * 7);
    assert_true(count_near(shot, (Pixel){320, 450}, 15, is_red) > 300);
}

static void framing_finds_the_detail_at_any_place_and_scale(void** state) {
    (void)state;
    write_file("far.yaml", "level: {boxes: [{center: [5000, 300, -5000], size: [8, 1, 8], color: '#308030'}]}\n");
    assert_in_range(count_all(shoot(SHOOT "far.yaml --size 200x200 --no-hud --layers none"), is_grass), 8000, 36000);
    write_file("tiny.yaml", "level: {boxes: [{center: [0, 0, 0], size: [0.8, 0.1, 0.8], color: '#308030'}]}\n"
                            "bodies: {default: {radius: 0.02, height: 0.1, step: 0.03, ground_tolerance: 0.005}}\n");
    assert_in_range(count_all(shoot(SHOOT "tiny.yaml --size 200x200 --no-hud --layers none"), is_grass), 8000, 36000);

    char text[8192] = "level:\n  boxes:\n    - {center: [0, -0.5, 0], size: [600, 1, 2]}\n";
    for (int i = 0; i < 80; i++) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "    - {center: [%d, 1, %d], size: [1, 2, 1]}\n", 100 + i % 10 * 2, i / 10 * 2);
    }
    write_file("hamlet.yaml", text);
    shoot(SHOOT "hamlet.yaml --size 200x200");
    assert_at(point_in(last_stdout, "target"), xyz(109, 1, 7), 8);
    assert_between(point_in(last_stdout, "orbit").z, 20, 80);
}

static void the_town_and_its_baked_navgrid_open(void** state) {
    (void)state;
    shoot(SHOOT "'" WEND_EXAMPLES "/town.yaml' --at 5 --select captain");
    assert_has(last_stdout, "selected: captain\n");
    assert_has(last_stdout, "faults: 0\n");
    assert_near(number_in(last_stdout, "sprites"), number_in(last_stdout, "npcs") + 1, 0);
    assert_exits("wend bake yard.yaml -o yard.wnav", 0);
    assert_true(count_all(shoot(SHOOT "yard.wnav" FROM_ABOVE), is_blue) > 100);
    assert_has(last_stdout, "layers: navgrid");
}

static void mistakes_exit_2_with_their_cause(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {VIEW, "LEVEL is missing"},
        {VIEW "yard.yaml", "there is no display"},
        {SHOOT "absent.yaml", "absent.yaml: cannot be read"},
        {SHOOT "yard.yaml --at -1", "--at must be from 0"},
        {SHOOT "yard.yaml --size 640", "--size needs WIDTHxHEIGHT"},
        {SHOOT "yard.yaml --size 0x0", "--size needs WIDTHxHEIGHT"},
        {SHOOT "yard.yaml --cut high", "--cut needs a height"},
        {SHOOT "yard.yaml --layers navgrid,roofs", "--layers needs"},
        {SHOOT "yard.yaml --orbit 0,100,5", "--orbit needs a pitch"},
        {SHOOT "yard.yaml --from 0,0,0", "go together"},
        {SHOOT "yard.yaml --select nobody", "no NPC called 'nobody'"},
        {VIEW "yard.yaml --size 64x64 --screenshot absent/shot.png", "absent/shot.png"},
        {VIEW "yard.yaml --size 64x64 --screenshot ./yard.yaml", "will not write over yard.yaml"},
    };
    (void)remove("shot.png");
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_exits(cases[i].text, 2);
        assert_has(last_stderr, cases[i].message);
        assert_int_not_equal(access("shot.png", F_OK), 0);
    }
    assert_exits(VIEW "--help && " VIEW "--version", 0);
    assert_has(last_stdout, "--screenshot FILE.png");
    assert_has(last_stdout, wend_version());
}

static int set_up(void** state) {
    const int status = enter_scratch_folder(state);
    write_file("yard.yaml", YARD);
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_have_their_colours_and_cast_shadows),
        cmocka_unit_test(sprites_are_where_the_clock_puts_them),
        cmocka_unit_test(sprites_are_animated_and_turned),
        cmocka_unit_test(the_light_and_the_script_follow_the_clock),
        cmocka_unit_test(the_far_and_the_many_become_points),
        cmocka_unit_test(a_roof_is_cut_away_unless_told_otherwise),
        cmocka_unit_test(a_path_is_drawn_or_explained),
        cmocka_unit_test(links_and_areas_are_layers),
        cmocka_unit_test(the_panel_names_links_and_forgets_the_destroyed),
        cmocka_unit_test(faults_are_marked_where_check_finds_them),
        cmocka_unit_test(a_route_that_fails_leaves_the_level_and_the_error),
        cmocka_unit_test(framing_finds_the_detail_at_any_place_and_scale),
        cmocka_unit_test(the_town_and_its_baked_navgrid_open),
        cmocka_unit_test(mistakes_exit_2_with_their_cause),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
