// What a renderer reads besides positions: facing and sprite frames.
#include "support/npcs.h"

static void start_turning_world(Scene* scene, float turn_time) {
    wend_world_def def = wend_world_def_default();
    def.turn_time = turn_time;
    scene_restart(scene, def);
}

static void facing_makes_a_half_turn_in_the_turn_time(Scene* scene) {
    add_floor(scene, 8, 8);
    scene_bake(scene);
    const wend_stop stops[] = {stop_at(scene, 0, 0, 0), stop_at(scene, 4, 0, 0)};
    for (int noclip = 0; noclip < 2; noclip++) {
        start_turning_world(scene, 1);
        const wend_route route = make_route(scene, WEND_ROUTE_PING_PONG, stops, 2);
        const wend_entity npc = spawn_npc(scene, route, noclip ? FAST_PATH : WEND_WAYPOINTS, 2);
        run(scene, 1.9, NULL);
        assert_at(state_of(scene, npc).facing, toward(scene, 1, 0, 0), 0.02);
        for (int frame = 0; frame < 72; frame++) {
            const wend_vec3 before = state_of(scene, npc).facing;
            step(scene, FRAME, NULL);
            const wend_vec3 facing = state_of(scene, npc).facing;
            assert_true(fabs(length(facing) - 1) < 1e-4 && facing.y == 0);
            // Twice the even rate, which leaves room to ease in and out.
            assert_between(degrees_between(before, facing), 0, 2 * 180 * FRAME);
        }
        assert_at(state_of(scene, npc).facing, toward(scene, -1, 0, 0), 0.02);
    }
}

static void facing_stays_smooth_when_corners_come_faster_than_turns(Scene* scene) {
    start_turning_world(scene, 0.6F);
    wend_stop stops[20];
    for (int i = 0; i < 20; i++) {
        stops[i] = (wend_stop){.position = plus(scene->pose.offset, random_point(&scene->seed, -0.4, 0.4))};
    }
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_LOOP, stops, 20), FAST_PATH, 3);
    for (int frame = 0; frame < 600; frame++) {
        const wend_vec3 before = state_of(scene, npc).facing;
        step(scene, FRAME, NULL);
        assert_between(degrees_between(before, state_of(scene, npc).facing), 0, 2 * 180 * FRAME / 0.6);
    }
}

static void facing_can_turn_at_once_and_holds_in_a_wait(Scene* scene) {
    start_turning_world(scene, 0);
    const wend_stop stops[] = {
        stop_at(scene, 0, 0, 0), {.position = at(scene, 3, 4, 0), .wait = 2}, stop_at(scene, 3, 4, 5)};
    const wend_entity npc = spawn_npc(scene, make_route(scene, WEND_ROUTE_ONCE, stops, 3), FAST_PATH, 5);
    step(scene, 2, NULL);
    assert_at(state_of(scene, npc).facing, toward(scene, 1, 0, 0), 0.02);
    step(scene, 1.01, NULL);
    assert_at(state_of(scene, npc).facing, toward(scene, 0, 0, 1), 0.02);
    step(scene, 500, NULL);
    assert_at(state_of(scene, npc).facing, toward(scene, 0, 0, 1), 0.02);
}

// Images 7, 8 and 9 change at 0.125, 0.375 and 1 s.
static wend_animation make_animation(Scene* scene, bool loop) {
    wend_frame frames[] = {
        {.image = 7, .duration = 0.125F}, {.image = 8, .duration = 0.25F}, {.image = 9, .duration = 0.625F}};
    wend_animation_def def = wend_animation_def_default();
    def.frames = frames;
    def.frame_count = COUNT_OF(frames);
    def.loop = loop;
    wend_animation animation;
    assert_ok(wend_animation_create(scene->world, &def, &animation, &last_error));
    return animation;
}

static uint32_t image_at(double seconds) {
    return seconds < 0.125 ? 7 : seconds < 0.375 ? 8 : 9;
}

static wend_entity spawn_sprite(Scene* scene, wend_flags flags, wend_animation animation, float offset) {
    wend_entity_def def = npc_def(scene, make_square_route(scene), flags, 1);
    def.events = 0;
    def.animation = animation;
    def.animation_offset = offset;
    return spawn(scene, &def);
}

static void frames_follow_the_clock(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    step(scene, 12.3, NULL);
    const wend_entity looping = spawn_sprite(scene, FAST_PATH | WEND_SPRITE, make_animation(scene, true), 0);
    const wend_entity ahead = spawn_sprite(scene, WEND_NOCLIP | WEND_SPRITE, make_animation(scene, true), 2.25F);
    const wend_entity once = spawn_sprite(scene, FAST_PATH | WEND_SPRITE, make_animation(scene, false), 0);
    for (int frame = 0; frame < 100; frame++) {
        const double time = frame / 32.0;
        assert_int_equal(state_of(scene, looping).frame, image_at(fmod(time, 1)));
        assert_int_equal(state_of(scene, ahead).frame, image_at(fmod(time + 0.25, 1)));
        assert_int_equal(state_of(scene, once).frame, image_at(time));
        assert_int_equal(state_of(scene, once).animation_done, time >= 1);
        assert_false(state_of(scene, looping).animation_done);
        step(scene, 1.0 / 32, NULL);
    }
    step(scene, 400 * 86400.0 + 0.125, NULL);
    assert_int_equal(state_of(scene, looping).frame, 8);
    assert_int_equal(state_of(scene, once).frame, 9);
}

static void a_frame_needs_the_flag_and_an_animation(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_animation animation = make_animation(scene, true);
    const wend_entity npc = spawn_sprite(scene, FAST_PATH, animation, 0);
    assert_int_equal(state_of(scene, npc).frame, 0);
    assert_ok(wend_entity_set_flags(scene->world, npc, FAST_PATH | WEND_SPRITE, &last_error));
    assert_int_equal(state_of(scene, npc).frame, 7);

    step(scene, 0.5, NULL);
    assert_ok(wend_entity_set_animation(scene->world, npc, animation, 0.2F, &last_error));
    assert_ok(wend_entity_set_flags(scene->world, npc, WEND_NOCLIP | WEND_SPRITE, &last_error));
    assert_int_equal(state_of(scene, npc).frame, 8);
    assert_int_equal(state_of(scene, npc).animation.id, animation.id);
    assert_ok(wend_entity_set_animation(scene->world, npc, (wend_animation){0}, 0, &last_error));
    assert_int_equal(state_of(scene, npc).frame, 0);
    assert_refused(wend_entity_set_animation(scene->world, npc, (wend_animation){animation.id + 9}, 0, &last_error),
                   WEND_ERROR_HANDLE);
}

static void bad_animations_are_refused(Scene* scene) {
    scene_restart(scene, wend_world_def_default());
    const wend_frame frames[] = {{.image = 1, .duration = 1},
                                 {.image = 1, .duration = 0},
                                 {.image = 1, .duration = -1},
                                 {.image = 1, .duration = NAN},
                                 {.image = 1, .duration = INFINITY}};
    wend_animation_def def = wend_animation_def_default();
    for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
        def.frames = frames + i;
        def.frame_count = i > 0;
        assert_refused(wend_animation_create(scene->world, &def, &(wend_animation){0}, &last_error),
                       WEND_ERROR_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(facing_makes_a_half_turn_in_the_turn_time),
        scene_test(facing_stays_smooth_when_corners_come_faster_than_turns),
        scene_test(facing_can_turn_at_once_and_holds_in_a_wait),
        scene_test(frames_follow_the_clock),
        scene_test(a_frame_needs_the_flag_and_an_animation),
        scene_test(bad_animations_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
