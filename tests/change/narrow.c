// The narrowest promised ways, where doors and obstacles make them, and for every kind of NPC.
#include "support/play.h"

#define WIDTH 0.7
#define WEST xyz(-8, 0, 2)
#define EAST xyz(8, 0, -2)

// A corridor along X, from -4 to 4. Each of its walls has a doorway in the middle.
static void add_corridor(Scene* scene) {
    add_field(scene);
    for (int side = -1; side <= 1; side += 2) {
        const double inner = side * WIDTH / 2;
        add_block(scene, xyz(-4, 0, fmin(inner, side * 8)), xyz(-0.4, 3, fmax(inner, side * 8)));
        add_block(scene, xyz(0.4, 0, fmin(inner, side * 8)), xyz(4, 3, fmax(inner, side * 8)));
    }
}

static Prop* add_side_door(Stage* stage, uint32_t index, int side) {
    Prop* door = &stage->props[index];
    *door = (Prop){.foot = xyz(0, 0, side * (WIDTH / 2 + 0.03)), .size = xyz(0.8, 2, 0.06), .solid = true};
    assert_ok(prop_make_door(stage->scene, door));
    stage_notice_props(stage);
    return door;
}

static void shut_doors_in_its_walls_leave_a_corridor_open(Scene* scene) {
    Stage* stage = stage_start(scene, add_corridor);
    Prop* door = add_side_door(stage, 0, 1);
    if (draw_chance(scene, 0.5)) {
        add_side_door(stage, 1, -1);
    } else {
        drop_crate(stage, xyz(0, 0, -WIDTH / 2 - 0.5), xyz(0.8, 2, 1));
    }
    catch_up(stage);
    good_live_path(stage, WEST, EAST, (wend_filter){0});
    assert_int_equal(live_path(stage, WEST, xyz(0, 0, 4), (wend_filter){0}).status, WEND_PATH_UNREACHABLE);
    set_open(stage, door, true);
    assert_between(good_live_path(stage, xyz(0, 0, 0), xyz(0, 0, 4), (wend_filter){0}).length, 3.99, 4.8);
}

static void a_gap_between_obstacles_is_found(Scene* scene) {
    Stage* stage = stage_start(scene, add_field);
    const double length = draw(scene, 0.1, 6);
    drop_crate(stage, xyz(0, 0, WIDTH / 2 + 4.5), xyz(length, 2, 9));
    drop_crate(stage, xyz(0, 0, -WIDTH / 2 - 4.5), xyz(length, 2, 9));
    catch_up(stage);
    good_live_path(stage, WEST, EAST, (wend_filter){0});
}

static void every_kind_of_npc_gets_through(Scene* scene) {
    Stage* stage = stage_start(scene, add_corridor);
    add_side_door(stage, 0, 1);
    Prop* door = &stage->props[1];
    *door = (Prop){.foot = xyz(-3, 0, 0), .size = xyz(0.06, 2, WIDTH)};
    assert_ok(prop_make_door(scene, door));
    catch_up(stage);
    const wend_entity chaser = enter_at(stage, WEST, FAST_PATH, 4);
    chase(stage, chaser, enter_at(stage, EAST, FAST_PATH, 0));
    const wend_flags flags[] = {WEND_WAYPOINTS, FAST_PATH | WEND_AVOID, WEND_WAYPOINTS | WEND_AVOID};
    wend_entity npcs[COUNT_OF(flags)];
    for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
        npcs[i] = enter_on(stage, make_line(stage, WEND_ROUTE_ONCE, xyz(-7, 0, 2.0 * i - 3), xyz(7, 0, 2.0 * i)),
                           flags[i], 3);
    }
    play(stage, 12);
    assert_int_equal(heard(stage, chaser, WEND_EVENT_REACHED), 1);
    for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
        assert_int_equal(heard(stage, npcs[i], WEND_EVENT_FINISHED), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(shut_doors_in_its_walls_leave_a_corridor_open, 30),
        trial_test(a_gap_between_obstacles_is_found, 20),
        trial_test(every_kind_of_npc_gets_through, 10),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
