#include "io/files.h"

#include <math.h>
#include <stdio.h>

// One triangle, placed three times: as it is, mirrored, and beneath a parent that is turned and moved.
static const char* write_gltf(float x, const char* required_extension) {
    const float corners[] = {0, 0, 0, x, 0, 0, 0, 2, 3};
    write_bytes("a tile.bin", corners, sizeof corners);
    return write_json("tiles.gltf",
                      "{'asset': {'version': '2.0'}, 'extensionsRequired': [%s], 'scene': 0,"
                      " 'scenes': [{'nodes': [0, 1, 2]}],"
                      " 'nodes': [{'name': 'plain', 'mesh': 0}, {'name': 'mirrored', 'mesh': 0, 'scale': [-1, 1, 1]},"
                      "   {'name': 'wing', 'children': [3], 'translation': [10, 0, 0],"
                      "    'rotation': [0, 0.70710678, 0, 0.70710678]},"
                      "   {'name': 'room', 'mesh': 0, 'translation': [5, 1, 0]}],"
                      " 'meshes': [{'name': 'tile', 'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
                      " 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
                      " 'textures': [{'source': 0}], 'images': [{'uri': 'absent.png'}],"
                      " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
                      " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
                      " 'buffers': [{'uri': 'a%%20tile.bin', 'byteLength': 36}]}",
                      required_extension);
}

static void instances_are_placed_by_their_nodes(void** state) {
    (void)state;
    static const char* const names[] = {"plain", "mirrored", "room"};
    static const wend_vec3 second_corners[] = {{1, 0, 0}, {-1, 0, 0}, {10, 1, -6}};
    wend_level_file* file = NULL;
    assert_ok(read_level(write_gltf(1, ""), AS_IT_IS, &file));
    assert_int_equal(wend_level_file_get_mesh_count(file), 3);
    for (uint32_t i = 0; i < 3; i++) {
        const wend_named_mesh* mesh = wend_level_file_get_mesh(file, i);
        assert_string_equal(mesh->name, names[i]);
        assert_at(((const wend_vec3*)mesh->mesh.vertices)[1], second_corners[i], 1e-5);
    }
    assert_string_equal(wend_level_file_get_input(file, 0), "tiles.gltf");
    assert_non_null(strstr(wend_level_file_get_input(file, 1), "a tile.bin"));
    assert_null(wend_level_file_get_input(file, 2));
    wend_level_file_destroy(file);
}

static void nodes_and_meshes_are_excluded(void** state) {
    (void)state;
    const char* path = write_gltf(1, "");
    assert_near(measure_level(path, WITHOUT("mirrored")).bounds.min.x, 0, 1e-4);
    assert_near(measure_level(path, WITHOUT("wing")).bounds.max.x, 1, 1e-4);
    const wend_level_options nested = {.exclude = (const char*[]){"wing", "room"}, .exclude_count = 2};
    assert_int_equal(measure_level(path, nested).triangle_count, 2);
    wend_level_file* file = NULL;
    assert_refused(read_level(path, WITHOUT("tile"), &file), WEND_ERROR_INVALID);
    assert_message_has("has no faces but those that are excluded");
}

static void troubles_are_named(void** state) {
    (void)state;
    wend_level_file* file = NULL;
    assert_refused(read_level(write_gltf(NAN, ""), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("'plain' has a vertex that is not finite");
    assert_ok(read_level(write_gltf(1, "'KHR_materials_glow', 'ACME_geometry'"), AS_IT_IS, &file));
    assert_non_null(strstr(wend_level_file_get_note(file, 0), "requires ACME_geometry"));
    assert_null(wend_level_file_get_note(file, 1));
    wend_level_file_destroy(file);
    assert_refused(read_level(write_file("marked.gltf", "\uFEFF{\n\"nodes\": [,]}"), AS_IT_IS, &file),
                   WEND_ERROR_INVALID);
    assert_message_has("marked.gltf:2:11: not valid JSON");
    assert_refused(read_level(write_file("cut.glb", "glTF\2"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("cut short");

    const char* path = write_gltf(1, "");
    assert_int_equal(remove("a tile.bin"), 0);
    assert_refused(read_level(path, AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("tile.bin");
}

// Floats that the accessors below share.
static const float NUMBERS[] = {0, 0, 0, 4, 0, 0, 0, 0, 4,           // a triangle
                                0, 1, 0, 0, 2, 0, 0, 3, 0,           // three offsets
                                1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}; // weights
static const int16_t SHORTS[] = {0, 0, 0, 0, 32767, 0, 0, 0, 0, -32767, 32767, 0, 0, 1, 7, 2};

// Reads a file of one mesh, with these nodes, these keys of its primitive and of its mesh, and these further sections.
static wend_status read_parts(const char* nodes, const char* primitive, const char* mesh, const char* more,
                              wend_level_file** file) {
    write_bytes("numbers.bin", NUMBERS, sizeof NUMBERS);
    write_bytes("shorts.bin", SHORTS, sizeof SHORTS);
    write_json("parts.gltf",
               "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'nodes': [%s], 'meshes': [{'primitives': "
               "[{%s}]%s}],"
               " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
               "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
               "  {'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
               "  {'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
               "  {'bufferView': 1, 'componentType': 5122, 'normalized': true, 'count': 3, 'type': 'VEC3'},"
               "  {'bufferView': 2, 'componentType': 5123, 'count': 3, 'type': 'SCALAR'},"
               "  {'componentType': 5126, 'count': 3, 'type': 'VEC3', 'sparse': {'count': 1, 'values': {'bufferView': "
               "0, 'byteOffset': 60},"
               "   'indices': {'bufferView': 2, 'byteOffset': 6, 'componentType': 5123}}},"
               "  {'bufferView': 0, 'byteOffset': 100, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
               " 'bufferViews': [{'buffer': 0, 'byteLength': 120}, {'buffer': 1, 'byteLength': 24, 'byteStride': 8},"
               "  {'buffer': 1, 'byteOffset': 24, 'byteLength': 8}],"
               " 'buffers': [{'uri': 'numbers.bin', 'byteLength': 120}, {'uri': 'shorts.bin', 'byteLength': 32}]%s}",
               nodes, primitive, mesh, more);
    return read_level("parts.gltf", AS_IT_IS, file);
}

#define PLAIN "'attributes': {'POSITION': 0}"
#define BONE ", {'name': 'bone', 'translation': [0, 2, 0]}"

static void the_pose_is_that_of_the_specification(void** state) {
    (void)state;
    static const struct {
        const char *nodes, *primitive, *mesh, *more;
        uint32_t mesh_count;
        wend_vec3 last;
    } cases[] = {
        {"{'mesh': 0, 'scale': [5, 5, 5]}" BONE, "'attributes': {'POSITION': 4}", "", "", 1, {0, -5, 5}},
        {"{'mesh': 0}" BONE, PLAIN ", 'targets': [{'POSITION': 1}]", ", 'weights': [0.5]", "", 1, {0, 1.5F, 4}},
        {"{'mesh': 0, 'weights': [0, 2]}" BONE,
         PLAIN ", 'targets': [{'POSITION': 1}, {'POSITION': 6}]",
         ", 'weights': [1, 0]",
         "",
         1,
         {0, 6, 4}},
        {"{'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]}" BONE,
         "'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 2}",
         "",
         ", 'skins': [{'joints': [1]}]",
         1,
         {0, 2, 4}},
        {"{'mesh': 0, 'scale': [1, 2, 1], 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': "
         "1}}}}" BONE,
         PLAIN,
         "",
         "",
         3,
         {0, 6, 4}},
        {"{'mesh': 0, 'camera': 7}, {'extensions': {'KHR_lights_punctual': {'light': -1}}}",
         PLAIN ", 'material': 1e30",
         "",
         ", 'materials': 3, 'animations': [null]",
         1,
         {0, 0, 4}},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        wend_level_file* file = NULL;
        assert_ok(read_parts(cases[i].nodes, cases[i].primitive, cases[i].mesh, cases[i].more, &file));
        assert_int_equal(wend_level_file_get_mesh_count(file), cases[i].mesh_count);
        assert_at(((const wend_vec3*)wend_level_file_get_mesh(file, cases[i].mesh_count - 1)->mesh.vertices)[2],
                  cases[i].last, 1e-5);
        wend_level_file_destroy(file);
        check_every_allocation("parts.gltf");
    }
}

static void indices_are_checked(void** state) {
    (void)state;
    static const Refusal refusals[] = {
        {PLAIN ", 'indices': 5", "a face of 'floor' uses vertex 7, but its mesh has only 3"},
        {"'attributes': {'POSITION': 7}", "accessors[7] reaches past the end of its buffer view"},
        {"'attributes': {'POSITION': 2}", "accessors[2] must have 3 numbers an item"},
        {"'attributes': {'POSITION': 8}", "refers to accessors[8], which it does not have"},
        {PLAIN ", 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 0}}",
         "the Draco compression of 'floor' is damaged"},
    };
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        wend_level_file* file = NULL;
        assert_refused(read_parts("{'name': 'floor', 'mesh': 0}, {}", refusals[i].text, "", "", &file),
                       WEND_ERROR_INVALID);
        assert_message_has(refusals[i].message);
    }
}

// A line of nodes, each of which lists the next `repeats` times, and then one with a mesh of 1,000 triangles.
static wend_status read_lineage(uint32_t length, uint32_t repeats) {
    static const float corners[9000];
    write_bytes("flat.bin", corners, sizeof corners);
    FILE* stream = fopen("lineage.gltf", "w");
    assert_non_null(stream);
    (void)fputs("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
                "\"meshes\": [{\"name\": \"a \\\" [\", \"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3000, \"type\": \"VEC3\"}],"
                "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36000}],"
                "\"buffers\": [{\"uri\": \"flat.bin\", \"byteLength\": 36000}], \"nodes\": [",
                stream);
    for (uint32_t i = 0; i < length * repeats; i++) {
        (void)fprintf(stream, "%s%u%s", i % repeats == 0 ? "{\"children\": [" : "", i / repeats + 1,
                      (i + 1) % repeats == 0 ? "]}, " : ", ");
    }
    (void)fputs("{\"mesh\": 0}]}", stream);
    assert_int_equal(fclose(stream), 0);
    wend_level_file* file = NULL;
    const wend_status status = read_level("lineage.gltf", AS_IT_IS, &file);
    wend_level_file_destroy(file);
    return status;
}

static void a_small_file_cannot_take_the_stack_or_the_memory(void** state) {
    (void)state;
    assert_ok(read_lineage(255, 1));
    assert_ok(read_lineage(3, 2));
    assert_refused(read_lineage(256, 1), WEND_ERROR_LIMIT);
    assert_message_has("its nodes are more than 256 deep");
    assert_refused(read_lineage(40, 2), WEND_ERROR_LIMIT);
    assert_message_has("repeats nodes");
    assert_refused(read_lineage(1, 17000), WEND_ERROR_LIMIT);
    assert_message_has("counting every instance");
    static char brackets[300000];
    wend_level_file* file = NULL;
    write_bytes("deep.gltf", memset(brackets, '[', sizeof brackets), sizeof brackets);
    assert_refused(read_level("deep.gltf", AS_IT_IS, &file), WEND_ERROR_LIMIT);
    assert_message_has("maximum parsing depth");
}

static void the_samples_are_read(void** state) {
    (void)state;
    const uint32_t whole = measure_level(sample_path("levels/tower-big.glb"), AS_IT_IS).triangle_count;
    assert_between(measure_level(sample_path("levels/tower-big.glb"), WITHOUT("navmesh")).triangle_count, 1, whole - 1);
    const wend_bounds plane = measure_level(sample_path("levels/truck_town/town_model.gltf"), AS_IT_IS).bounds;
    assert_between(plane.max.x - plane.min.x, 1900, 2200);
    const wend_level_info plain = measure_level(sample_path("levels/tower-big.glb"), AS_IT_IS);
    const wend_level_info packed = measure_level(sample_path("levels/tower-big-meshopt.glb"), AS_IT_IS);
    assert_between(packed.triangle_count, 0.85 * whole, whole); // its packer dropped those that rounding flattened
    assert_at(packed.bounds.min, plain.bounds.min, 0.02);
    assert_at(packed.bounds.max, plain.bounds.max, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_placed_by_their_nodes),
        cmocka_unit_test(nodes_and_meshes_are_excluded),
        cmocka_unit_test(troubles_are_named),
        cmocka_unit_test(the_pose_is_that_of_the_specification),
        cmocka_unit_test(indices_are_checked),
        cmocka_unit_test(a_small_file_cannot_take_the_stack_or_the_memory),
        cmocka_unit_test(the_samples_are_read),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
