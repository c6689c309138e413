#include "support/scene.h"

static const Pose poses[] = {
    {0, {0, 0, 0}},
    {17, {3.31F, 1.2F, -7.13F}},
    {45, {-41.07F, -6.5F, 23.9F}},
    {118.3, {230.4F, 30.03F, -180.2F}},
    {269, {-0.52F, -0.07F, 97.77F}},
};

// Static, because a failed assertion jumps out of the test and the teardown must still find it.
static Scene running;

void scene_test_run(void** state) {
    const SceneTest* test = *state;
    for (uint32_t i = 0; i < COUNT_OF(poses); i++) {
        scene_begin(&running, poses[i]);
        running.seed = i + 1;
        test->run(&running);
        scene_end(&running);
    }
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
        print_error("at yaw %g, offset (%g, %g, %g)\n", pose.yaw, pose.offset.x, pose.offset.y, pose.offset.z);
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
