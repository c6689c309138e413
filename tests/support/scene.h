// Small levels, described in a frame of their own and then turned and moved, so that no test passes only because its
// walls happen to follow the grid. Builders take scene coordinates; the library sees world coordinates.
#ifndef WEND_TESTS_SCENE_H
#define WEND_TESTS_SCENE_H

#include "support/check.h"
#include "support/hooks.h"

typedef struct Pose {
    double yaw; // degrees
    wend_vec3 offset;
} Pose;

typedef struct Scene {
    Pose pose;
    uint64_t seed; // differs between poses
    wend_body body;
    float cell; // 0 for the default
    wend_tables tables;
    Ledger ledger; // of the level, the navgrid, the search and the world
    uint32_t shape_count;
    wend_level* level;
    wend_navgrid* navgrid;
    wend_search* search;
    wend_world* world;
} Scene;

// Metres that rounding to floats may move a point, at any of the poses.
#define ROUNDING 2e-4

// An entry for cmocka's list that calls `void function(Scene*)` with an empty scene in each pose, and checks for leaks.
typedef struct SceneTest {
    void (*run)(Scene* scene);
    uint32_t trials; // 0 for the fixed poses
} SceneTest;
#define scene_test(function) trial_test(function, 0)

// The same in a number of random poses, each drawn from its seed. WEND_SEEDS=FIRST-LAST in the environment runs those
// seeds instead, and WEND_TEST=PATTERN only the tests of that name.
#define trial_test(function, trials)                                                                                   \
    {                                                                                                                  \
#function, scene_test_run, NULL, scene_test_end, &(SceneTest) {                                                \
            function, trials                                                                                           \
        }                                                                                                              \
    }
void scene_test_run(void** state);
int scene_test_end(void** state);

// Starts the scene afresh as the trial of that number, for a case too rare to be left to chance.
void scene_become_trial(Scene* scene, uint64_t number);

// Calls `void function(Scene*)` in each of several such trials.
#define in_trials(scene, function, ...)                                                                                \
    for (const uint64_t* trial = (const uint64_t[]){__VA_ARGS__, 0}; *trial != 0; trial++) {                           \
        scene_become_trial(scene, *trial);                                                                             \
        function(scene);                                                                                               \
    }

// Applies WEND_TEST. Call it before running a list.
void scene_select_tests(void);

// Gives the scene one of several bodies, from a cat to an ogre, and one of several cells. Returns the cell.
double scene_draw_body(Scene* scene);

// From the scene's seed.
static inline double draw(Scene* scene, double low, double high) {
    return random_between(&scene->seed, low, high);
}

static inline bool draw_chance(Scene* scene, double chance) {
    return draw(scene, 0, 1) < chance;
}

// What the body needs above its feet.
static inline double headroom(const wend_body* body) {
    return fmax(body->height, body->step + 2.0 * body->radius);
}

void scene_begin(Scene* scene, Pose pose);
void scene_end(Scene* scene);

// From scene coordinates to the world's, for a point and for a direction, and back for a point.
wend_vec3 at(const Scene* scene, double x, double y, double z);
wend_vec3 toward(const Scene* scene, double x, double y, double z);
wend_vec3 in_scene(const Scene* scene, wend_vec3 point);

// Builders of one shape return its id. Ramps and stairs rise along +X from the middle of their lowest edge.
uint32_t add_block(Scene* scene, wend_vec3 min, wend_vec3 max);
uint32_t add_turned_box(Scene* scene, wend_vec3 center, wend_vec3 size, double yaw);
uint32_t add_convex(Scene* scene, const wend_vec3* points, uint32_t count);      // at most 16
uint32_t add_floor(Scene* scene, double half_x, double half_z);                  // its top is at 0
uint32_t add_wall(Scene* scene, wend_vec3 from, wend_vec3 to, double thickness); // 3 m high
uint32_t add_ramp(Scene* scene, wend_vec3 foot, double run, double rise, double width);
uint32_t add_quad(Scene* scene, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d);
uint32_t add_terrain(Scene* scene, double half_x, double half_z, double spacing, double (*height)(double x, double z));
void add_stairs(Scene* scene, wend_vec3 foot, int count, double tread, double riser, double width);

// A 24 m floor with a house of 4 m by 4 m in the middle.
void add_yard(Scene* scene);

// That yard, with a deck 1.5 m up at x from -2 to 2 and z from 6 to 9, between a ramp and stairs, and some clutter.
void add_village(Scene* scene);

// Each ends the scene's description, and includes the one before it.
void scene_build(Scene* scene);
void scene_bake(Scene* scene);
void scene_start(Scene* scene);

// Replaces the world with a new one, on the scene's level, navgrid and allocator.
void scene_restart(Scene* scene, wend_world_def def);

// A path between two world points. It holds until the next.
wend_path scene_path(Scene* scene, wend_vec3 from, wend_vec3 to);

// Requires a path that ends where it was asked to, is as long as it says, and passes the audit.
wend_path good_path(Scene* scene, wend_vec3 from, wend_vec3 to);

// Requires good paths between random places that can be reached from `home`.
void check_random_paths(Scene* scene, wend_vec3 home, int count);

void assert_no_path(Scene* scene, wend_vec3 from, wend_vec3 to, const char* status);

// The box round a path, in scene coordinates.
wend_bounds path_extent(const Scene* scene, const wend_path* path);

// The audit finds no fault along a polyline; or, for `assert_clear`, no overlap at one place.
#define assert_walkable(scene, points, count) check_audit(scene, points, count, true, __FILE__, __LINE__)
#define assert_standing(scene, feet) assert_walkable(scene, (wend_vec3[]){feet}, 1)
#define assert_clear(scene, feet) check_audit(scene, (wend_vec3[]){feet}, 1, false, __FILE__, __LINE__)
void check_audit(const Scene* scene, const wend_vec3* points, uint32_t count, bool grounded, const char* file,
                 int line);

#endif
