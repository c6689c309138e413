// Faces of many corners cover just what they outline.
#include "io/files.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_CORNERS = 40000
};

typedef struct Outline {
    double x[MOST_CORNERS], z[MOST_CORNERS];
    uint32_t count;
} Outline;

static Outline outline;

static void add_corner(double x, double z) {
    outline.x[outline.count] = x;
    outline.z[outline.count++] = z;
}

static uint32_t roll(uint64_t* seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33U) % sides;
}

// Writes the outline as one face, turned about Y and sloping along X, and reads it.
static wend_status read_outline(double turn, double slope, wend_level_file** file) {
    FILE* stream = fopen("face.obj", "w");
    assert_non_null(stream);
    for (uint32_t i = 0; i < outline.count; i++) {
        const double x = outline.x[i] * cos(turn) - outline.z[i] * sin(turn);
        (void)fprintf(stream, "v %.9g %.9g %.9g\n", x, slope * x, outline.x[i] * sin(turn) + outline.z[i] * cos(turn));
    }
    for (uint32_t i = 0; i < outline.count; i++) {
        (void)fprintf(stream, "%s %u", i == 0 ? "f" : "", i + 1);
    }
    assert_int_equal(fclose(stream), 0);
    outline.count = 0;
    return read_level("face.obj", AS_IT_IS, file);
}

// Square metres of the outline's triangles, seen from above.
static double covered_area(double turn, double slope) {
    wend_level_file* file = NULL;
    assert_ok(read_outline(turn, slope, &file));
    const wend_mesh* mesh = &wend_level_file_get_mesh(file, 0)->mesh;
    const wend_vec3* points = (const wend_vec3*)mesh->vertices;
    double area = 0;
    for (const uint32_t* i = mesh->indices32; i < mesh->indices32 + mesh->index_count; i += 3) {
        const wend_vec3 a = points[i[0]];
        area += fabs(((double)points[i[1]].x - a.x) * ((double)points[i[2]].z - a.z) -
                     ((double)points[i[1]].z - a.z) * ((double)points[i[2]].x - a.x)) /
                2;
    }
    wend_level_file_destroy(file);
    return area;
}

// Columns of a grid, each of which overlaps the next. Returns the area.
static double draw_on_grid(uint64_t* seed, uint32_t columns) {
    double area = 0;
    for (int side = -1; side <= 1; side += 2) {
        for (uint32_t i = 0; i < columns; i++) {
            const double reach = 1 + roll(seed, 4);
            add_corner(side < 0 ? i : columns - i, side * reach);
            add_corner(side < 0 ? i + 1 : columns - i - 1, side * reach);
            area += reach;
        }
    }
    return area;
}

static void outlines_on_a_grid_keep_their_area(void** state) {
    (void)state;
    for (uint64_t number = 0, seed = 1; number < 400; number++) {
        const double area = draw_on_grid(&seed, number % 100 == 0 ? 500 : 2 + roll(&seed, 9));
        assert_near(covered_area(number % 2 == 0 ? 0 : roll(&seed, 360), roll(&seed, 3) * 0.3), area, 1e-3 * area);
    }
}

static void a_comb_of_many_teeth_keeps_its_area(void** state) {
    (void)state;
    for (int turn = 0; turn < 3; turn++) {
        for (int i = 0; i < 9000; i++) {
            add_corner(i * 0.25, 0);
            add_corner(i * 0.25, 8);
            add_corner(i * 0.25 + 0.125, 8);
            add_corner(i * 0.25 + 0.125, 0);
        }
        add_corner(2250, 0);
        add_corner(2250, -1);
        add_corner(0, -1);
        assert_near(covered_area(turn * M_PI / 4, 0), 9000 + 2250, 2);
    }
}

static void a_face_may_touch_or_cross_itself(void** state) {
    (void)state;
    static const double keyhole[] = {0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3};
    static const double bow_tie[] = {0, 0, 4, 4, 4, 0, 0, 4};
    static const double loop[] = {0, 0, 4, 0, 4, 2, 2, 2, 2, -2, 0, -2};
    static const struct {
        const double* corners;
        size_t count;
        double area;
    } cases[] = {{keyhole, COUNT_OF(keyhole), 72}, {bow_tie, COUNT_OF(bow_tie), 8}, {loop, COUNT_OF(loop), 8}};
    for (uint32_t i = 0; i < 12 * COUNT_OF(cases); i++) {
        for (size_t k = 0; k < cases[i / 12].count; k += 2) {
            add_corner(cases[i / 12].corners[k], cases[i / 12].corners[k + 1]);
        }
        assert_near(covered_area(i % 12 * M_PI / 6, 0), cases[i / 12].area, 1e-3);
    }
    for (int i = 0; i < 2000; i++) {
        add_corner(10 * sin(i * M_PI / 1000 + 0.001), 10 * sin(i * M_PI / 500 + 0.002));
    }
    assert_near(covered_area(0, 0), 800.0 / 3, 0.01);
    for (int i = 0; i < 2001; i++) {
        add_corner(10 * cos(i * 1000 * 2 * M_PI / 2001), 10 * sin(i * 1000 * 2 * M_PI / 2001));
    }
    wend_level_file* file = NULL;
    assert_refused(read_outline(0, 0, &file), WEND_ERROR_LIMIT);
    assert_message_has("crosses itself more than 32 times for each of its 2001 corners");
}

// Whether a ray from a point crosses the outline an odd number of times.
static bool is_inside(double x, double z) {
    bool inside = false;
    for (uint32_t i = 0, k = outline.count - 1; i < outline.count; k = i++) {
        inside ^= (outline.z[i] > z) != (outline.z[k] > z) &&
                  x < outline.x[i] + (z - outline.z[i]) / (outline.z[k] - outline.z[i]) * (outline.x[k] - outline.x[i]);
    }
    return inside;
}

// On so small a grid, corners coincide and edges overlap.
static void scribbles_cover_what_they_enclose(void** state) {
    (void)state;
    for (uint64_t number = 0, seed = 2; number < 100; number++) {
        for (uint32_t count = 12 + roll(&seed, 20); count > 0; count--) {
            const double x = roll(&seed, 6);
            add_corner(x, roll(&seed, 6));
        }
        double area = 0;
        for (uint32_t i = 0; i < 40000; i++) {
            area += is_inside(fmod(i * 0.6180339887, 1) * 5, (i + 0.5) / 8000) * 25.0 / 40000;
        }
        // A face this large is never left to assimp, which may cover twice what an outline goes round twice.
        while (outline.count <= 1024) {
            add_corner(outline.x[0], outline.z[0]);
        }
        assert_near(covered_area(number % 2 == 0 ? 0 : roll(&seed, 360), 0), area, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_on_a_grid_keep_their_area),
        cmocka_unit_test(a_comb_of_many_teeth_keeps_its_area),
        cmocka_unit_test(a_face_may_touch_or_cross_itself),
        cmocka_unit_test(scribbles_cover_what_they_enclose),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
