#include "io/files.h"

#include <math.h>
#include <stdio.h>

// One triangle, placed three times: as it is, mirrored, and beneath a parent that is turned and moved.
static const char* write_gltf(float x, const char* required_extension) {
    const float corners[] = {0, 0, 0, x, 0, 0, 0, 2, 3};
    write_bytes("a tile.bin", corners, sizeof corners);
    char text[2048];
    (void)snprintf(text, sizeof text,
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
    for (char* quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return write_file("tiles.gltf", text);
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
    assert_refused(read_level(write_gltf(1, "'EXT_meshopt_compression'"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("meshopt compression");
    assert_refused(read_level(write_gltf(1, "'KHR_mesh_quantization'"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("quantised");
    assert_refused(read_level(write_gltf(1, "'EXT_mesh_gpu_instancing'"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("without GPU instances");
    assert_refused(read_level(write_file("marked.gltf", "\uFEFF{}"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("byte-order mark");
    write_file("draco.gltf", "{\"extensionsRequired\": [\"KHR_draco_mesh_compression\"]}");
    assert_refused(read_level("draco.gltf", AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("Draco compression");
    assert_refused(read_level(write_file("cut.glb", "glTF\2"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("cut short");

    const char* path = write_gltf(1, "");
    assert_int_equal(remove("a tile.bin"), 0);
    assert_refused(read_level(path, AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("tile.bin");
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
    assert_message_has("the children of node 0 are more than 256 deep");
    assert_refused(read_lineage(40, 2), WEND_ERROR_LIMIT);
    assert_message_has("repeats nodes");
    assert_refused(read_lineage(1, 17000), WEND_ERROR_LIMIT);
    assert_message_has("counting every instance");
    static char brackets[300000];
    wend_level_file* file = NULL;
    write_bytes("deep.gltf", memset(brackets, '[', sizeof brackets), sizeof brackets);
    assert_refused(read_level("deep.gltf", AS_IT_IS, &file), WEND_ERROR_LIMIT);
    assert_message_has("brackets more than 256 deep");
}

static void the_samples_are_read(void** state) {
    (void)state;
    const uint32_t whole = measure_level(sample_path("levels/tower-big.glb"), AS_IT_IS).triangle_count;
    assert_between(measure_level(sample_path("levels/tower-big.glb"), WITHOUT("navmesh")).triangle_count, 1, whole - 1);
    const wend_bounds plane = measure_level(sample_path("levels/truck_town/town_model.gltf"), AS_IT_IS).bounds;
    assert_between(plane.max.x - plane.min.x, 1900, 2200);
    wend_level_file* file = NULL;
    assert_refused(read_level(sample_path("levels/tower-big-meshopt.glb"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("meshopt compression");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_placed_by_their_nodes),
        cmocka_unit_test(nodes_and_meshes_are_excluded),
        cmocka_unit_test(troubles_are_named),
        cmocka_unit_test(a_small_file_cannot_take_the_stack_or_the_memory),
        cmocka_unit_test(the_samples_are_read),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
