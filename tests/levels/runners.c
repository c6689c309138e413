// A running, jumping player on the sample levels, and places on them where a fault was once found.
#include "io/scenes.h"
#include "levels/samples.h"
#include "support/runner.h"

#include <stdio.h>

const char runners_table_head[] = "| Level | Steps | Jumps | Steps held in a crease |\n"
                                  "|---|--:|--:|--:|\n";

static const wend_body runner_bodies[] = {
    {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F},
    {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F},
    {.radius = 0.25F, .height = 0.5F, .step = 0.2F, .slope = 45, .ground_tolerance = 0.05F},
    {.radius = 0.2F, .height = 1.2F, .step = 0.35F, .slope = 60, .ground_tolerance = 0.02F},
    {.radius = 0.55F, .height = 1.4F, .step = 0.3F, .slope = 35, .ground_tolerance = 0.05F},
};

enum {
    STEPS_A_START = 1000
};

// False if the body does not stand at the place that was drawn, or if that is on the very top or far out.
static bool draw_start(const Sample* sample, const wend_navgrid* navgrid, const wend_body* body, uint64_t* seed,
                       wend_vec3* feet) {
    const wend_level* level = wend_navgrid_get_level(navgrid);
    wend_place place;
    assert_true(wend_navgrid_random(navgrid, seed, &place));
    *feet = place.position;
    uint32_t faults = 0;
    assert_ok(wend_audit_polyline(level, body, feet, 1, NULL, 0, &faults, &last_error));
    return faults == 0 && sample_place_is_telling(sample, level, *feet);
}

static void walk_planned_paths(const Sample* sample, const wend_navgrid* navgrid, uint32_t steps) {
    const wend_body body = wend_navgrid_get_info(navgrid).body;
    wend_search* search = NULL;
    assert_ok(wend_search_create(NULL, &search, &last_error));
    uint64_t seed = 2;
    for (uint32_t taken = 0; taken < steps;) {
        wend_vec3 from;
        wend_place to;
        wend_path path;
        if (draw_start(sample, navgrid, &body, &seed, &from)) {
            assert_true(wend_navgrid_random_reachable(navgrid, from, &seed, &to));
            assert_ok(wend_search_path(search, navgrid, from, to.position, NULL, &path, &last_error));
            Runner runner = runner_start(wend_navgrid_get_level(navgrid), body, from);
            runner_follow(&runner, &path, random_between(&seed, 2, 9), 1.0 / 30);
            taken += runner.steps + 1;
            runner_end(&runner);
        }
    }
    wend_search_destroy(search);
}

void a_running_player_keeps_the_rules(void** state) {
    const Sample* sample = *state;
    wend_scene* scene = sample_bake(sample, wend_body_default());
    const wend_navgrid* navgrid = wend_scene_get_body(scene, 0)->navgrid;
    Runner total = {0};
    for (uint64_t seed = 1; total.steps < (full_run ? 750000U : 6000U);) {
        const wend_body* body = &runner_bodies[random_below(&seed, COUNT_OF(runner_bodies))];
        wend_vec3 feet;
        if (draw_start(sample, navgrid, body, &seed, &feet)) {
            Runner runner = runner_start(wend_navgrid_get_level(navgrid), *body, feet);
            runner_play(&runner, &seed, STEPS_A_START);
            total.steps += runner.steps;
            total.jumps += runner.jumps;
            total.held_steps += runner.held_steps;
            runner_end(&runner);
        }
    }
    if (full_run) {
        print_message("| %s | %u | %u | %u |\n", sample->file, total.steps, total.jumps, total.held_steps);
    }
    assert_true(total.jumps > 0);
    walk_planned_paths(sample, navgrid, total.steps / 10);
    wend_scene_destroy(scene);
}

// The wall has ledges, one above another, and a niche over an arch that is too low to stand in.
void a_jump_at_a_wall_of_zdm2_is_a_plain_jump(void** state) {
    (void)state;
    wend_scene* scene = sample_bake(&(Sample){.file = "levels/zdm2.glb"}, wend_body_default());
    const wend_navgrid* navgrid = wend_scene_get_body(scene, 0)->navgrid;
    for (int i = 0; i < 30; i++) {
        wend_place place;
        assert_true(wend_navgrid_ground(navgrid, xyz(11.4 + 0.1 * i, -2, 18.5), 1, &place));
        const int rate = 30 << (i % 3);
        Runner runner = runner_start(wend_navgrid_get_level(navgrid), wend_body_default(), place.position);
        for (int frame = 0; frame < 4 * rate; frame++) {
            runner_step(&runner, xyz(0, 5, 5), 1.0 / rate);
        }
        const wend_vec3 at_wall = runner.state.position;
        double farthest = 0;
        for (int frame = 0; frame < 8 * rate; frame++) {
            runner_step(&runner, yawed(xyz(4, 0, 0), -22.5 * floor(2.0 * frame / rate)), 1.0 / rate);
            farthest = fmax(farthest, distance_in_plan(runner.state.position, at_wall));
        }
        assert_between(farthest, 1, 32);
        runner_end(&runner);
    }
    wend_scene_destroy(scene);
}

// The sill is a step high, with too little room above it. Only beside its riser may the feet be under it.
void a_jump_does_not_carry_the_feet_on_under_a_sill_of_zdm2(void** state) {
    (void)state;
    wend_scene* scene = sample_bake(&(Sample){.file = "levels/zdm2.glb"}, wend_body_default());
    const wend_level* level = wend_navgrid_get_level(wend_scene_get_body(scene, 0)->navgrid);
    for (int jump = 10; jump < 30; jump++) {
        Runner runner = runner_start(level, wend_body_default(), xyz(11.5400276, 5.1837921, -1.3932841));
        for (int frame = 0; frame < 60; frame++) {
            const bool jumps = frame >= jump && (frame - jump) % 4 == 0;
            runner_step(&runner, xyz(2.6100252, jumps ? 4 : 0, -5.8296032), 1.0 / 60);
        }
        for (int frame = 0; frame < 60; frame++) {
            runner_step(&runner, xyz(0, 0, 1), 1.0 / 60);
        }
        assert_between(runner.state.position.z, -1.3, 0);
        runner_end(&runner);
    }
    wend_scene_destroy(scene);
}

// The body has a foothold at the foot of a steep face, and the face turns its run aside, to where there is none.
void a_run_at_a_hillside_of_the_heightmap_does_not_hang(void** state) {
    (void)state;
    const Sample sample = {.file = "images/raylib_heightmap.png", .options = {.size = {128, 16, 128}}};
    wend_scene* scene = sample_bake(&sample, wend_body_default());
    const wend_level* level = wend_navgrid_get_level(wend_scene_get_body(scene, 0)->navgrid);
    for (int rate = 10; rate <= 240; rate *= 2) {
        Runner runner = runner_start(level, runner_bodies[2], xyz(18.1712093, 3.42668414, 51.4012222));
        for (int frame = 0; frame < 2 * rate; frame++) {
            runner_step(&runner, xyz(7.21042824, 0, 0.945427954), 1.0 / rate);
        }
        runner_end(&runner);
    }
    wend_scene_destroy(scene);
}

// The face is 0.005 degrees too steep for the cart, which is within what the audit counts as support. A gentler face
// ends beside it.
void a_cart_does_not_hover_over_a_face_at_its_slope(void** state) {
    (void)state;
    wend_scene* scene = sample_bake(&(Sample){.file = "levels/undulating.obj"}, wend_body_default());
    const wend_level* level = wend_navgrid_get_level(wend_scene_get_body(scene, 0)->navgrid);
    for (int i = 0; i < 8; i++) {
        Runner runner = runner_start(level, runner_bodies[4], xyz(5041.227, 2.536, 5065.048));
        for (int frame = 0; frame < 60; frame++) {
            runner_step(&runner, yawed(xyz(1, 0, 0), 45.0 * i), 1.0 / 60);
        }
        runner_end(&runner);
    }
    wend_scene_destroy(scene);
}

// The lower edge of a wall holds the head down, while a sharp crease behind the body is just its radius away.
void a_run_under_a_wall_does_not_sink_into_the_hillside(void** state) {
    (void)state;
    wend_scene* scene = sample_bake(&(Sample){.file = "levels/undulating.obj"}, wend_body_default());
    const wend_level* level = wend_navgrid_get_level(wend_scene_get_body(scene, 0)->navgrid);
    for (int i = 0; i < 400; i++) {
        Runner runner = runner_start(level, runner_bodies[2], xyz(5072.99658, 0.72, 5017.14453));
        for (int frame = 0; frame < 10; frame++) {
            runner_step(&runner, yawed(xyz(-2.2, 0, -2.7), 0.1 * (i - 200)), 0.05 + 0.01 * (i % 7));
        }
        runner_end(&runner);
    }
    wend_scene_destroy(scene);
}

// The area cuts the stairs into many small regions, with corners that the funnel flips the corridor over.
void a_path_past_a_small_area_stays_on_the_stairs_of_e0m1(void** state) {
    (void)state;
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "level: {file: '%s'}\n"
                   "areas: {mud: {outline: [[-32.39, 24.05], [-28.08, 26.65], [-29.44, 28.06]]}}\n"
                   "links: {up: {from: [-28.16, 5.5, 26.49], to: [-33.28, 4.18, 24.79], kind: ladder, cost: 1}}\n"
                   "routes: {stairs: {stops: [[-39.58, 4, 28.51], [-33.29, 5.5, 26.7]], mode: once}}\n"
                   "npcs: [{name: a, route: stairs, speed: 1}]\n",
                   sample_path("quake/lq_e0m1.map"));
    wend_scene* scene = build_scene(text);
    play_scene(scene, 25, 0);
    assert_at(npc_position(scene, 0), xyz(-33.29, 5.5, 26.7), 0.05);
    wend_scene_destroy(scene);
}
