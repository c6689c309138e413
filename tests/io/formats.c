// Declared units, RAW heightmaps, and several threads that read at once.
#include "io/files.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

// A triangle that reaches 100, 200 and 300 along the axes.
static const char* write_fbx(double centimetres, int up, int front, int front_sign) {
    return write_json(
        "unit.fbx",
        "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nVersion: 1000\nProperties70: {\n"
        "P: 'UpAxis', 'int', 'Integer', '',%d\nP: 'FrontAxis', 'int', 'Integer', '',%d\n"
        "P: 'FrontAxisSign', 'int', 'Integer', '',%d\nP: 'UnitScaleFactor', 'double', 'Number', '',%g\n}\n}\n"
        "Objects: {\nGeometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 100,0,0,0,200,0,0,0,300\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::Sail', 'Mesh' {\nVersion: 232\n"
        "Properties70: {\nP: 'wend_no_ground', 'int', 'Integer', 'U',1\n}\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n",
        up, front, front_sign, centimetres);
}

static void an_fbx_has_its_own_unit_and_axes_unless_either_is_given(void** state) {
    (void)state;
    assert_at(measure_level(write_fbx(1, 1, 2, 1), AS_IT_IS).bounds.max, xyz(1, 2, 3), 1e-4);
    assert_at(measure_level(write_fbx(2.54, 2, 1, -1), AS_IT_IS).bounds.max, xyz(2.54, 7.62, 0), 1e-4);
    assert_at(measure_level("unit.fbx", (wend_level_options){.scale = 0.01}).bounds.max, xyz(1, 2, 3), 1e-4);
    assert_at(measure_level("unit.fbx", (wend_level_options){.up = WEND_UP_Y}).bounds.max, xyz(100, 200, 300), 1e-3);
    wend_level_file* file = NULL;
    assert_ok(read_level("unit.fbx", AS_IT_IS, &file));
    assert_true(wend_level_file_get_mesh(file, 0)->mesh.no_ground);
    wend_level_file_destroy(file);
    check_every_allocation("unit.fbx");
}

static void a_raw_heightmap_may_have_either_byte_order(void** state) {
    (void)state;
    static const wend_level_options sized = {.size = {16, 6.5535F, 16}};
    for (uint32_t high = 0; high < 2; high++) {
        uint8_t bytes[17 * 17][2];
        for (uint32_t i = 0; i < 17 * 17; i++) {
            const uint32_t height = 1000 + 137 * (i % 17) + 1100 * (i / 17);
            bytes[i][high] = (uint8_t)(height >> 8U);
            bytes[i][1 - high] = (uint8_t)height;
        }
        const wend_bounds bounds =
            measure_level(write_bytes(high ? "hill.r16" : "hill.RAW", bytes, sizeof bytes), sized).bounds;
        assert_at(bounds.min, xyz(0, 0.1, 0), 1e-4);
        assert_at(bounds.max, xyz(16, 2.0792, 16), 1e-4);
    }
    check_every_allocation("hill.r16");
    wend_level_file* file = NULL;
    assert_refused(read_level(write_bytes("odd.r16", (uint8_t[24]){0}, 24), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("must be a square heightmap");
    assert_int_equal(measure_level(write_file("one.raw", "0 0 0 1 0 0 0 0 1\n"), AS_IT_IS).triangle_count, 1);
    assert_refused(read_level(write_file("new.blend", "\x28\xB5\x2F\xFD"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("export it from Blender as glTF");
    assert_refused(read_level(write_file("far.wdir", "WDIR"), AS_IT_IS, &file), WEND_ERROR_INVALID);
    assert_message_has("streamed level");
}

// Each thread's file is refused for a cause of its own. Returns null unless it is given another's.
static void* read_again_and_again(void* context) {
    const Refusal* refusal = context;
    for (int i = 0; i < 60; i++) {
        wend_level_file* file = NULL;
        wend_error error;
        wend_level_file_read(&(wend_level_file_def){.path = refusal->text}, &file, &error);
        if (file != NULL || strstr(error.message, refusal->message) == NULL) {
            return context;
        }
    }
    return NULL;
}

static void two_threads_keep_their_own_errors(void** state) {
    (void)state;
    Refusal refusals[] = {{write_file("a.stl", "nonsense"), "STL"}, {write_file("b.fbx", "nonsense"), "FBX"}};
    pthread_t thread;
    void* failure = NULL;
    assert_int_equal(pthread_create(&thread, NULL, read_again_and_again, &refusals[0]), 0);
    assert_null(read_again_and_again(&refusals[1]));
    assert_int_equal(pthread_join(thread, &failure), 0);
    assert_null(failure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_fbx_has_its_own_unit_and_axes_unless_either_is_given),
        cmocka_unit_test(a_raw_heightmap_may_have_either_byte_order),
        cmocka_unit_test(two_threads_keep_their_own_errors),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
