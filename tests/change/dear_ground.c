// Paths over dear ground, against the cheapest that there is.
#include "support/play.h"

enum {
    RIM_POINTS = 100, // on each side of an area
    AREAS = 2,
    POINTS = AREAS * 4 * RIM_POINTS + 2,
};

// Rectangles of one kind of area, which do not meet, and what a metre costs in them and outside.
typedef struct Ground {
    wend_bounds areas[AREAS];
    double inside, outside;
} Ground;

// A line along a rim counts as on its cheaper side. A cheap area counts as `margin` wider, since an area takes in every
// cell that it touches.
static double line_cost(const Ground* ground, wend_vec3 a, wend_vec3 b, double margin) {
    const double hair = ground->inside > ground->outside ? 1e-3 : -margin;
    double within = 0;
    for (uint32_t i = 0; i < AREAS; i++) {
        const wend_bounds* box = &ground->areas[i];
        const double x[] = {(box->min.x + hair - a.x) / (b.x - a.x + 1e-12),
                            (box->max.x - hair - a.x) / (b.x - a.x + 1e-12)};
        const double z[] = {(box->min.z + hair - a.z) / (b.z - a.z + 1e-12),
                            (box->max.z - hair - a.z) / (b.z - a.z + 1e-12)};
        within += fmax(0, fmin(1, fmin(fmax(x[0], x[1]), fmax(z[0], z[1]))) -
                              fmax(0, fmax(fmin(x[0], x[1]), fmin(z[0], z[1]))));
    }
    return distance(a, b) * (within * ground->inside + (1 - within) * ground->outside);
}

// Dijkstra's algorithm over points on the rims.
static double cheapest_cost(const Ground* ground, wend_vec3 from, wend_vec3 to) {
    wend_vec3 points[POINTS] = {from, to};
    double costs[POINTS];
    bool done[POINTS] = {false};
    for (uint32_t i = 0; i < POINTS - 2; i++) {
        const wend_bounds* box = &ground->areas[i / (4 * RIM_POINTS)];
        const double share = (double)(i % RIM_POINTS) / RIM_POINTS;
        const uint32_t side = i / RIM_POINTS % 4;
        const double x[] = {share, 1, 1 - share, 0};
        points[i + 2] = xyz(box->min.x + (box->max.x - box->min.x) * x[side], 0,
                            box->min.z + (box->max.z - box->min.z) * x[(side + 3) % 4]);
        costs[i + 2] = INFINITY;
    }
    costs[0] = 0;
    costs[1] = INFINITY;
    for (uint32_t next = 0; next != 1;) {
        const uint32_t here = next;
        done[here] = true;
        next = 1;
        for (uint32_t i = 1; i < POINTS; i++) {
            costs[i] =
                done[i] ? costs[i] : fmin(costs[i], costs[here] + line_cost(ground, points[here], points[i], 1e-3));
            next = !done[i] && costs[i] < costs[next] ? i : next;
        }
    }
    return costs[1];
}

static void add_meadow(Scene* scene) {
    add_floor(scene, 40, 40);
}

static void check_against_cheapest(Scene* scene, bool is_road) {
    scene->tables = draw_chance(scene, 0.5) ? WEND_TABLES_ALWAYS : WEND_TABLES_NEVER;
    Stage* stage = stage_start(scene, add_meadow);
    const double cost = draw(scene, 1.5, 8);
    const Ground ground = {{{xyz(draw(scene, -30, -6), 0, draw(scene, -30, -3)), xyz(-2, 0, draw(scene, 3, 30))},
                            {xyz(2, 0, draw(scene, -30, -3)), xyz(draw(scene, 6, 30), 0, draw(scene, 3, 30))}},
                           is_road ? 1 : cost,
                           is_road ? cost : 1};
    for (uint32_t i = 0; i < AREAS; i++) {
        make_area(stage, ground.areas[i].min, ground.areas[i].max, 1);
    }
    const wend_filter filter = make_toll(stage, is_road ? 0 : 1, cost);
    catch_up(stage);
    for (int trip = 0; trip < 6; trip++) {
        const wend_vec3 from = xyz(draw(scene, -35, 35), 0, draw(scene, -35, 35));
        const wend_vec3 to = xyz(draw(scene, -35, 35), 0, draw(scene, -35, 35));
        const wend_path path = good_live_path(stage, from, to, filter);
        double paid = 0;
        for (uint32_t i = 1; i < path.waypoint_count; i++) {
            paid +=
                line_cost(&ground, in_scene(scene, path.waypoints[i - 1]), in_scene(scene, path.waypoints[i]), 0.22);
        }
        const double cheapest = cheapest_cost(&ground, from, to);
        assert_between(paid, 0.8 * cheapest, 1.05 * cheapest);
    }
}

static void a_path_over_dear_areas_is_within_a_twentieth_of_the_cheapest(Scene* scene) {
    check_against_cheapest(scene, false);
}

static void so_is_a_path_between_cheap_areas(Scene* scene) {
    check_against_cheapest(scene, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        trial_test(a_path_over_dear_areas_is_within_a_twentieth_of_the_cheapest, 10),
        trial_test(so_is_a_path_between_cheap_areas, 10),
    };
    scene_select_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
