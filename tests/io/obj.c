#include "io/files.h"

#include <math.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 2 3\n"

static void spellings_give_the_same_triangle(void** state) {
    (void)state;
    static const char* const texts[] = {
        CORNERS "f 1 2 3",
        CORNERS "f -3 -2 -1\n",
        "f 1 2 3\n" CORNERS,
        "mtllib absent.mtl\nusemtl stone\n" CORNERS "vt 0 0\nvn nan 0 0\nl 1 2\nf 1/1/1 2//9 3/1\n",
        "\uFEFF# caf\xE9 C:\\\r\n  V\t.0 0. 0 1\r\nv +1e0 0 0 .5 .5 .5\r\nv 0 2 \\\r\n 3 # top\r\n\r\nF 1 2 3\r\n",
    };
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        const wend_level_info info = measure_level(write_file("ch\u00e2teau.OBJ", texts[i]), AS_IT_IS);
        assert_int_equal(info.triangle_count, 1);
        assert_at(info.bounds.max, ((wend_vec3){1, 2, 3}), 1e-4);
    }
}

static void scale_and_up_are_applied(void** state) {
    (void)state;
    const wend_level_options options = {.scale = 0.5, .up = WEND_UP_Z};
    const wend_level_info info = measure_level(write_file("z.obj", CORNERS "f 1 2 3\n"), options);
    assert_at(info.bounds.min, ((wend_vec3){0, 0, -1}), 1e-4);
    assert_at(info.bounds.max, ((wend_vec3){0.5f, 1.5f, 0}), 1e-4);
}

// The nearest float to 1.682942 is 0x1.aed54ap+0. Reading it so would change the fingerprint of an OBJ level, and the
// snapshots that release 1.0 stored on that level would be refused.
static void coordinates_keep_the_bits_of_release_1_0(void** state) {
    (void)state;
    wend_level_file* file = NULL;
    assert_ok(read_level(write_file("bits.obj", "v 1.682942 0 0\nv 0 0 1\nv 0 0 0\nf 1 2 3\n"), AS_IT_IS, &file));
    assert_near(wend_level_file_get_mesh(file, 0)->mesh.vertices[0], 0x1.aed548p+0, 0);
    wend_level_file_destroy(file);
}

static double plan_area(const wend_mesh* mesh) {
    const wend_vec3* points = (const wend_vec3*)mesh->vertices;
    double area = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        const wend_vec3 a = points[mesh->indices32[i]];
        const wend_vec3 b = points[mesh->indices32[i + 1]];
        const wend_vec3 c = points[mesh->indices32[i + 2]];
        area += fabsf((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2;
    }
    return area;
}

// A fan from the first corner would floor over the notch.
static void a_concave_face_keeps_its_shape(void** state) {
    (void)state;
    wend_level_file* file = NULL;
    write_file("u.obj", "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\nf 1 2 3 4 5 6 7 8\n");
    assert_ok(read_level("u.obj", AS_IT_IS, &file));
    assert_string_equal(wend_level_file_get_mesh(file, 0)->name, "u.obj");
    assert_near(plan_area(&wend_level_file_get_mesh(file, 0)->mesh), 7, 1e-6);
    wend_level_file_destroy(file);
}

static void objects_and_groups_are_named_and_excluded(void** state) {
    (void)state;
    const char* path = write_file("named.obj", CORNERS "o old house\nf 1 2 3\ng roof tiles\nf 1 2 3\nf 1 2 3\n"
                                                       "o yard\nf 1 2 3\no old house\nf 1 2 3\n");
    wend_level_file* file = NULL;
    assert_ok(read_level(path, AS_IT_IS, &file));
    static const char* const names[] = {"old house", "roof tiles", "yard", "old house"};
    assert_int_equal(wend_level_file_get_mesh_count(file), COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(wend_level_file_get_mesh(file, i)->name, names[i]);
    }
    wend_level_file_destroy(file);
    assert_int_equal(measure_level(path, WITHOUT("old house")).triangle_count, 1);
    assert_int_equal(measure_level(path, WITHOUT("roof tiles")).triangle_count, 3);
    assert_int_equal(measure_level(path, WITHOUT("roof")).triangle_count, 3);
    assert_refused(read_level(path, WITHOUT("Yard"), &file), WEND_ERROR_INVALID);
    assert_message_has("did you mean 'yard'?");
    assert_refused(read_level(path, WITHOUT("navmesh"), &file), WEND_ERROR_INVALID);
    assert_message_has("the choices are old house, roof tiles");
}

static void broken_lines_are_named(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"v 0 0\n", "bad.obj:1:6: a vertex needs three numbers, not 2"},
        {CORNERS "v 1 nan 0\n", "bad.obj:4:5: 'nan' in a vertex is not a finite number"},
        {"v 1 1e39 0\n", "bad.obj:1:5: '1e39'"},
        {"v 1,5 0 0\n", "write decimals with a point"},
        {"v 0 \\\n 0 0\nv 0 \\\n x 0\n", "bad.obj:4:2: 'x'"},
        {CORNERS "f 1 2 4\n", "bad.obj:4:7: a face uses vertex 4, but the file has only 3"},
        {CORNERS "f 1 2 4294967297\n", "vertex 4294967297"},
        {CORNERS "f 0 1 2\n", "bad.obj:4:3: a face uses vertex 0"},
        {CORNERS "f -4 1 2\n", "only 3 come before it"},
        {CORNERS "f 1 2.5 3\n", "bad.obj:4:5: '2.5' in a face"},
        {CORNERS "f 1 2", "bad.obj:4:6: a face needs three vertices"},
        {"v0 0 0\n", "bad.obj:1:1: 'v0' is not an OBJ statement"},
        {CORNERS, "bad.obj: has no faces"},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_level_file* file = NULL;
        assert_refused(read_level(write_file("bad.obj", cases[i].text), AS_IT_IS, &file), WEND_ERROR_INVALID);
        assert_message_has(cases[i].message);
    }
}

static void a_level_in_millimetres_is_told_to_scale(void** state) {
    (void)state;
    wend_level_file* file = NULL;
    write_file("mm.obj", CORNERS "v 50000 0 0\nf 1 3 4\n");
    assert_refused(read_level("mm.obj", AS_IT_IS, &file), WEND_ERROR_LIMIT);
    assert_message_has("give a scale");
    assert_near(measure_level("mm.obj", (wend_level_options){.scale = 0.001}).bounds.max.x, 50, 1e-3);
}

static void other_formats_go_to_assimp_or_are_refused(void** state) {
    (void)state;
    write_file("one.stl", "solid one\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 3\n"
                          "endloop\nendfacet\nendsolid one\n");
    assert_at(measure_level("one.stl", AS_IT_IS).bounds.max, ((wend_vec3){1, 2, 3}), 1e-4);
    wend_level_file* file = NULL;
    assert_refused(read_level(write_file("level.txt", CORNERS "f 1 2 3\n"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("level.txt: the extension is not that of a level");
    assert_refused(read_level("absent.stl", AS_IT_IS, &file), WEND_ERROR_FILE);
}

// assimp takes a form feed for the end of a line.
static void a_name_cannot_hold_a_statement(void** state) {
    (void)state;
    write_file("named.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 9 0\ng a\ff 1 2 4\nf 1 2 3\n");
    assert_int_equal(measure_level("named.obj", AS_IT_IS).triangle_count, 1);
}

static void the_samples_are_read_whole(void** state) {
    (void)state;
    assert_between(measure_level(sample_path("levels/dungeon.obj"), AS_IT_IS).triangle_count, 10100, 10133);
    assert_between(measure_level(sample_path("levels/nav_test.obj"), AS_IT_IS).triangle_count, 1600, 1612);
    const wend_level_options inches = {.scale = 0.0254, .up = WEND_UP_Z};
    const wend_bounds overpass = measure_level(sample_path("levels/cloverleaf.obj"), inches).bounds;
    assert_between(overpass.max.y - overpass.min.y, 5, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_the_same_triangle),
        cmocka_unit_test(scale_and_up_are_applied),
        cmocka_unit_test(coordinates_keep_the_bits_of_release_1_0),
        cmocka_unit_test(a_concave_face_keeps_its_shape),
        cmocka_unit_test(objects_and_groups_are_named_and_excluded),
        cmocka_unit_test(broken_lines_are_named),
        cmocka_unit_test(a_level_in_millimetres_is_told_to_scale),
        cmocka_unit_test(other_formats_go_to_assimp_or_are_refused),
        cmocka_unit_test(a_name_cannot_hold_a_statement),
        cmocka_unit_test(the_samples_are_read_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
