#include "support/scene.h"

#include <stdlib.h>

static const Pose poses[] = {
    {0, {0, 0, 0}},
    {17, {3.31F, 1.2F, -7.13F}},
    {45, {-41.07F, -6.5F, 23.9F}},
    {118.3, {230.4F, 30.03F, -180.2F}},
    {269, {-0.52F, -0.07F, 97.77F}},
};

// Static, because a failed assertion jumps out of the test and the teardown must still find it.
static Scene running;

static uint64_t running_seed;

// A third of the poses lie along the grid or nearly so, where a wall meets the same phase of it for a long way.
static Pose pose_draw(uint64_t* seed) {
    const double kind = random_between(seed, 0, 6);
    const double along = 45.0 * random_below(seed, 8);
    const double yaw = kind < 1 ? along : along + random_between(seed, -1, 1) * (kind < 2 ? 3 : 22.5);
    return (Pose){yaw, random_point(seed, -60, 60)};
}

static void scene_begin_trial(Scene* scene, uint64_t number) {
    uint64_t seed = scramble(number);
    scene_begin(scene, pose_draw(&seed));
    scene->seed = seed;
}

void scene_become_trial(Scene* scene, uint64_t number) {
    scene_end(scene);
    scene_begin_trial(scene, number);
}

static void run_trials(const SceneTest* test) {
    uint64_t first = 1;
    uint64_t last = test->trials;
    const char* wanted = getenv("WEND_SEEDS");
    if (wanted != NULL) {
        char* end = NULL;
        first = strtoull(wanted, &end, 10);
        last = *end == '-' ? strtoull(end + 1, NULL, 10) : first;
    }
    for (running_seed = first; running_seed <= last; running_seed++) {
        scene_begin_trial(&running, running_seed);
        test->run(&running);
        scene_end(&running);
    }
}

void scene_test_run(void** state) {
    const SceneTest* test = *state;
    if (test->trials > 0) {
        run_trials(test);
        return;
    }
    for (uint32_t i = 0; i < COUNT_OF(poses); i++) {
        scene_begin(&running, poses[i]);
        running.seed = running_seed = i + 1;
        test->run(&running);
        scene_end(&running);
    }
}

void scene_select_tests(void) {
    cmocka_set_test_filter(getenv("WEND_TEST"));
}

double scene_draw_body(Scene* scene) {
    static const wend_body bodies[] = {
        {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 0.3F, .height = 1.8F, .step = 0.4F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 0.25F, .height = 0.5F, .step = 0.2F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 1, .height = 2.6F, .step = 0.6F, .slope = 45, .ground_tolerance = 0.05F},
        {.radius = 0.2F, .height = 1.2F, .step = 0.35F, .slope = 60, .ground_tolerance = 0.02F},
        {.radius = 0.5F, .height = 1.75F, .step = 0.56F, .slope = 30, .ground_tolerance = 0.05F},
    };
    static const float cells_per_radius[] = {2, 2, 2, 3, 4.5F};
    scene->body = bodies[random_below(&scene->seed, COUNT_OF(bodies))];
    scene->cell = scene->body.radius / cells_per_radius[random_below(&scene->seed, COUNT_OF(cells_per_radius))];
    return scene->cell;
}

static void scene_release(Scene* scene) {
    wend_world_destroy(scene->world);
    wend_search_destroy(scene->search);
    wend_navgrid_destroy(scene->navgrid);
    wend_level_destroy(scene->level);
    scene->level = NULL;
}

int scene_test_end(void** state) {
    (void)state;
    if (running.level) {
        const Pose pose = running.pose;
        const wend_body body = running.body;
        print_error("seed %u: yaw %g, offset (%g, %g, %g); radius %g, height %g, step %g, slope %g, cell %g\n",
                    (unsigned)running_seed, pose.yaw, pose.offset.x, pose.offset.y, pose.offset.z, body.radius,
                    body.height, body.step, body.slope, running.cell);
        scene_release(&running);
    }
    return 0;
}

void scene_begin(Scene* scene, Pose pose) {
    *scene = (Scene){.pose = pose, .body = wend_body_default()};
    wend_level_def def = wend_level_def_default();
    def.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_level_create(&def, &scene->level, &last_error));
}

void scene_end(Scene* scene) {
    scene_release(scene);
    assert_int_equal(scene->ledger.bytes, 0);
    assert_int_equal(scene->ledger.misuses, 0);
}

wend_vec3 toward(const Scene* scene, double x, double y, double z) {
    return yawed(xyz(x, y, z), scene->pose.yaw);
}

wend_vec3 at(const Scene* scene, double x, double y, double z) {
    return plus(scene->pose.offset, toward(scene, x, y, z));
}

wend_vec3 in_scene(const Scene* scene, wend_vec3 point) {
    return yawed(minus(point, scene->pose.offset), -scene->pose.yaw);
}

void scene_build(Scene* scene) {
    assert_ok(wend_level_build(scene->level, &last_error));
}

void scene_bake(Scene* scene) {
    scene_build(scene);
    wend_navgrid_def def = wend_navgrid_def_default();
    def.body = scene->body;
    def.cell = scene->cell;
    def.tables = scene->tables;
    def.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_navgrid_bake(scene->level, &def, &scene->navgrid, &last_error));
    assert_ok(wend_search_create(&def.allocator, &scene->search, &last_error));
}

void scene_start(Scene* scene) {
    scene_bake(scene);
    scene_restart(scene, wend_world_def_default());
}

void scene_restart(Scene* scene, wend_world_def def) {
    wend_world_destroy(scene->world);
    scene->world = NULL;
    def.navgrid = scene->navgrid;
    def.level = scene->shape_count > 0 ? scene->level : NULL;
    def.allocator = ledger_allocator(&scene->ledger);
    assert_ok(wend_world_create(&def, &scene->world, &last_error));
}

wend_path scene_path(Scene* scene, wend_vec3 from, wend_vec3 to) {
    wend_path path;
    assert_ok(wend_search_path(scene->search, scene->navgrid, from, to, NULL, &path, &last_error));
    return path;
}

wend_path good_path(Scene* scene, wend_vec3 from, wend_vec3 to) {
    const wend_path path = scene_path(scene, from, to);
    assert_string_equal(wend_path_status_name(path.status), "ok");
    assert_walkable(scene, path.waypoints, path.waypoint_count);
    assert_at(path.waypoints[0], from, 0.06);
    assert_at(path.waypoints[path.waypoint_count - 1], to, 0.06);
    double total = 0;
    for (uint32_t i = 1; i < path.waypoint_count; i++) {
        total += distance(path.waypoints[i - 1], path.waypoints[i]);
    }
    assert_near(path.length, total, 0.001);
    return path;
}

void assert_no_path(Scene* scene, wend_vec3 from, wend_vec3 to, const char* status) {
    const wend_path path = scene_path(scene, from, to);
    assert_string_equal(wend_path_status_name(path.status), status);
    assert_int_equal(path.waypoint_count, 0);
}

wend_bounds path_extent(const Scene* scene, const wend_path* path) {
    wend_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < path->waypoint_count; i++) {
        const wend_vec3 p = in_scene(scene, path->waypoints[i]);
        box.min = xyz(fminf(box.min.x, p.x), fminf(box.min.y, p.y), fminf(box.min.z, p.z));
        box.max = xyz(fmaxf(box.max.x, p.x), fmaxf(box.max.y, p.y), fmaxf(box.max.z, p.z));
    }
    return box;
}

void check_random_paths(Scene* scene, wend_vec3 home, int count) {
    for (int trial = 0; trial < count; trial++) {
        wend_place from;
        wend_place to;
        assert_true(wend_navgrid_random_reachable(scene->navgrid, home, &scene->seed, &from));
        assert_true(wend_navgrid_random_reachable(scene->navgrid, home, &scene->seed, &to));
        good_path(scene, from.position, to.position);
    }
}

void check_audit(const Scene* scene, const wend_vec3* points, uint32_t count, bool grounded, const char* file,
                 int line) {
    wend_fault faults[2];
    uint32_t found = 0;
    assert_true(count > 0);
    assert_ok(wend_audit_polyline(scene->level, &scene->body, points, count, faults, 2, &found, &last_error));
    for (uint32_t i = 0; i < found && i < 2; i++) {
        if (grounded || faults[i].kind == WEND_FAULT_OVERLAP) {
            const wend_vec3 feet = in_scene(scene, faults[i].position);
            print_error("%s by %g on segment %u at (%.3f, %.3f, %.3f) in the scene, shape %u\n",
                        wend_fault_kind_name(faults[i].kind), faults[i].amount, faults[i].segment, feet.x, feet.y,
                        feet.z, faults[i].id);
            _fail(file, line);
        }
    }
}
