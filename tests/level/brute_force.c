// Every query against slow, obvious geometry, on random boxes given to the level in each of the ways it takes them.
#include "support/scene.h"

enum {
    BOX_COUNT = 15,
    TRIALS = 150
};

typedef enum Form {
    FORM_BOX,
    FORM_CONVEX,
    FORM_MESH16,
    FORM_MESH32,
    FORM_SOUP,
    FORM_COUNT
} Form;

typedef struct Crate {
    wend_vec3 center;
    wend_vec3 axes[3];
    double half[3];
} Crate;

static wend_vec3 rotated(wend_vec3 v, wend_vec3 degrees) {
    const double x = degrees.x * DEGREE;
    const double z = degrees.z * DEGREE;
    v = yawed(xyz(v.x, v.y * cos(x) - v.z * sin(x), v.y * sin(x) + v.z * cos(x)), degrees.y);
    return xyz(v.x * cos(z) - v.y * sin(z), v.x * sin(z) + v.y * cos(z), v.z);
}

static void add_crate_mesh(Scene* scene, const wend_vec3 corners[8], Form form, uint32_t id) {
    static const uint16_t indices[36] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    uint32_t long_indices[36];
    wend_vec3 soup[36];
    for (int i = 0; i < 36; i++) {
        long_indices[i] = indices[i];
        soup[i] = corners[indices[i]];
    }
    wend_mesh mesh = {.vertices = &soup->x, .vertex_count = 36, .id = id};
    if (form != FORM_SOUP) {
        mesh = (wend_mesh){.vertices = &corners->x, .vertex_count = 8, .index_count = 36, .id = id};
        mesh.indices16 = form == FORM_MESH16 ? indices : NULL;
        mesh.indices32 = form == FORM_MESH32 ? long_indices : NULL;
    }
    assert_ok(wend_level_add_mesh(scene->level, &mesh, &last_error));
}

static Crate add_crate(Scene* scene, uint32_t id) {
    wend_box box = {.center = plus(scene->pose.offset, random_point(&scene->seed, -4, 4)), .id = id};
    box.size = random_point(&scene->seed, 0.3, 3);
    box.rotation = random_point(&scene->seed, -180, 180);
    Crate crate = {.center = box.center, .half = {box.size.x / 2, box.size.y / 2, box.size.z / 2}};
    wend_vec3 corners[8] = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        crate.axes[axis] = rotated(xyz(axis == 0, axis == 1, axis == 2), box.rotation);
        for (int i = 0; i < 8; i++) {
            const wend_vec3 before = axis == 0 ? box.center : corners[i];
            corners[i] = add_scaled(before, crate.axes[axis], i >> axis & 1 ? crate.half[axis] : -crate.half[axis]);
        }
    }
    const Form form = (Form)(id % FORM_COUNT);
    if (form == FORM_BOX) {
        assert_ok(wend_level_add_box(scene->level, &box, &last_error));
    } else if (form == FORM_CONVEX) {
        const wend_convex convex = {.points = corners, .point_count = 8, .id = id};
        assert_ok(wend_level_add_convex(scene->level, &convex, &last_error));
    } else {
        add_crate_mesh(scene, corners, form, id);
    }
    return crate;
}

static void add_crates(Scene* scene, Crate crates[BOX_COUNT]) {
    for (uint32_t id = 0; id < BOX_COUNT; id++) {
        crates[id] = add_crate(scene, id);
    }
    scene_build(scene);
}

// Zero inside.
static double point_distance(const Crate* crate, wend_vec3 point) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double outside = fabs(dot(minus(point, crate->center), crate->axes[axis])) - crate->half[axis];
        squared += outside > 0 ? outside * outside : 0;
    }
    return sqrt(squared);
}

// Negative where they overlap. The distance is convex along the axis, so a ternary search finds its least.
static double capsule_gap(const Crate* crate, wend_capsule capsule) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-5) {
        const double third = (high - low) / 3;
        if (point_distance(crate, lerp(capsule.a, capsule.b, low + third)) <
            point_distance(crate, lerp(capsule.a, capsule.b, high - third))) {
            high -= third;
        } else {
            low += third;
        }
    }
    return point_distance(crate, lerp(capsule.a, capsule.b, low)) - capsule.radius;
}

static double least_gap(const Crate crates[BOX_COUNT], wend_capsule capsule) {
    double least = INFINITY;
    for (int i = 0; i < BOX_COUNT; i++) {
        least = fmin(least, capsule_gap(&crates[i], capsule));
    }
    return least;
}

static wend_capsule moved(wend_capsule capsule, wend_vec3 translation, double fraction) {
    return (wend_capsule){add_scaled(capsule.a, translation, fraction), add_scaled(capsule.b, translation, fraction),
                          capsule.radius};
}

// Its axis is outside every crate, where solid and hollow ones agree, and its surface at least `gap` away.
static wend_capsule random_capsule(Scene* scene, const Crate crates[BOX_COUNT], bool sphere, double gap) {
    for (;;) {
        wend_capsule capsule = {.a = plus(scene->pose.offset, random_point(&scene->seed, -5, 5))};
        capsule.b = add_scaled(capsule.a, random_point(&scene->seed, -1, 1), !sphere);
        capsule.radius = (float)random_between(&scene->seed, 0.1, 1);
        if (least_gap(crates, capsule) > fmax(gap, 0.01 - capsule.radius)) {
            return capsule;
        }
    }
}

// The slab test. The fraction is above 1 for a miss.
static wend_hit enter_crate(const Crate* crate, wend_vec3 from, wend_vec3 to) {
    wend_hit hit = {.fraction = 0};
    double leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        const double start = dot(minus(from, crate->center), crate->axes[axis]);
        const double rate = dot(minus(to, from), crate->axes[axis]);
        const double side = rate > 0 ? -1 : 1;
        const double enter = (side * crate->half[axis] - start) / rate;
        if (enter > hit.fraction) {
            hit = (wend_hit){.fraction = (float)enter, .normal = scaled(crate->axes[axis], side)};
        }
        leave = fmin(leave, (-side * crate->half[axis] - start) / rate);
    }
    return hit.fraction <= leave ? hit : (wend_hit){.fraction = 2};
}

static wend_hit first_crate(const Crate crates[BOX_COUNT], wend_vec3 from, wend_vec3 to) {
    wend_hit first = {.fraction = 2};
    for (uint32_t id = 0; id < BOX_COUNT; id++) {
        const wend_hit hit = enter_crate(&crates[id], from, to);
        if (hit.fraction < first.fraction) {
            first = (wend_hit){
                .point = lerp(from, to, hit.fraction), .normal = hit.normal, .fraction = hit.fraction, .id = id};
        }
    }
    return first;
}

// Compares across the surface, since along it a glancing ray magnifies rounding.
static void assert_same_hit(const wend_hit* hit, const wend_hit* expected) {
    assert_int_equal(hit->id, expected->id);
    assert_near(dot(minus(hit->point, expected->point), expected->normal), 0, ROUNDING);
    assert_at(hit->point, expected->point, 0.01);
    assert_at(hit->normal, expected->normal, 0.001);
    assert_near(hit->fraction, expected->fraction, 0.001);
}

static void rays_match(Scene* scene) {
    Crate crates[BOX_COUNT];
    add_crates(scene, crates);
    uint32_t hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const wend_vec3 from = random_capsule(scene, crates, true, -1).a;
        const wend_vec3 to = plus(scene->pose.offset, random_point(&scene->seed, -5, 5));
        const wend_hit expected = first_crate(crates, from, to);
        wend_hit hit;
        assert_int_equal(wend_level_cast_ray(scene->level, from, to, &hit), expected.fraction <= 1);
        if (expected.fraction <= 1) {
            assert_same_hit(&hit, &expected);
            hits++;
        }
    }
    assert_in_range(hits, 15, TRIALS - 15);
}

static void ground_samples_match(Scene* scene) {
    Crate crates[BOX_COUNT];
    add_crates(scene, crates);
    uint32_t hits = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        const wend_vec3 point = plus(scene->pose.offset, random_point(&scene->seed, -4, 4));
        const wend_hit expected = first_crate(crates, plus(point, xyz(0, 12, 0)), plus(point, xyz(0, -12, 0)));
        wend_hit hit;
        const bool found = wend_level_sample_ground(scene->level, point, 12, 12, 60, &hit);
        if (expected.fraction > 1) {
            assert_false(found);
        } else if (expected.normal.y > 0.501) {
            assert_true(found);
            assert_same_hit(&hit, &expected);
            hits++;
        } else if (found && expected.normal.y < 0.499) {
            assert_true(hit.point.y < expected.point.y && hit.normal.y > 0.499);
        }
    }
    assert_true(hits > 15);
}

// A mesh gives a contact for each triangle, of which the deepest is the crate's.
static bool check_contact(const Crate* crate, uint32_t id, wend_capsule capsule, const wend_contact* contacts,
                          uint32_t count) {
    uint32_t i = 0;
    while (i < count && contacts[i].id != id) {
        i++;
    }
    assert_near(i < count ? contacts[i].depth : 0, fmax(-capsule_gap(crate, capsule), 0), ROUNDING);
    if (i < count) {
        assert_near(length(contacts[i].normal), 1, 1e-5);
        assert_near(point_distance(crate, contacts[i].point), 0, ROUNDING);
        assert_near(capsule_gap(crate, moved(capsule, contacts[i].normal, contacts[i].depth)), 0, 0.001);
    }
    return i < count;
}

static void sphere_and_capsule_overlaps_match(Scene* scene) {
    Crate crates[BOX_COUNT];
    add_crates(scene, crates);
    uint32_t overlaps = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const wend_capsule capsule = random_capsule(scene, crates, trial % 2, -1);
        wend_contact contacts[12 * BOX_COUNT];
        const uint32_t count = wend_level_overlap_capsule(scene->level, capsule, contacts, COUNT_OF(contacts));
        for (uint32_t i = 1; i < count; i++) {
            assert_true(contacts[i].depth <= contacts[i - 1].depth);
        }
        for (uint32_t id = 0; id < BOX_COUNT; id++) {
            overlaps += check_contact(&crates[id], id, capsule, contacts, count);
        }
    }
    assert_true(overlaps > 15);
}

static void sphere_and_capsule_sweeps_match(Scene* scene) {
    Crate crates[BOX_COUNT];
    add_crates(scene, crates);
    uint32_t hits = 0;
    for (int trial = 0; trial < TRIALS / 2; trial++) {
        const wend_capsule capsule = random_capsule(scene, crates, trial % 2, 0.01);
        const wend_vec3 translation = random_point(&scene->seed, -5, 5);
        wend_hit hit;
        const bool found = wend_level_cast_capsule(scene->level, capsule, translation, &hit);
        const double end = found ? hit.fraction : 1;
        // The gap cannot shrink faster than the capsule moves, so striding by it misses nothing.
        for (double done = 0; done < end;) {
            const double gap = least_gap(crates, moved(capsule, translation, done));
            assert_true(gap > -0.001);
            done += fmax(gap, 0.005) / length(translation);
        }
        if (found) {
            const wend_capsule stopped = moved(capsule, translation, end);
            assert_near(capsule_gap(&crates[hit.id], stopped), 0, 0.001);
            assert_near(capsule_gap(&crates[hit.id], moved(stopped, hit.normal, 0.1)), 0.1, 0.002);
            assert_near(point_distance(&crates[hit.id], hit.point), 0, 0.001);
            hits++;
        }
    }
    assert_in_range(hits, 8, TRIALS / 2 - 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(rays_match),
        scene_test(ground_samples_match),
        scene_test(sphere_and_capsule_overlaps_match),
        scene_test(sphere_and_capsule_sweeps_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
