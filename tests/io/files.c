#include "io/files.h"

#include "support/hooks.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char scratch[PATH_MAX];
static char samples[PATH_MAX];

int enter_scratch_folder(void** state) {
    (void)state;
    const char* data = getenv("WEND_DATA");
    if (realpath(data != NULL ? data : "../shared/data", samples) == NULL) {
        samples[0] = '\0';
    }
    const char* parent = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/wend-test-XXXXXX", parent != NULL ? parent : "/tmp");
    return mkdtemp(scratch) != NULL ? chdir(scratch) : -1;
}

static int remove_entry(const char* path, const struct stat* facts, int kind, struct FTW* walk) {
    (void)facts;
    (void)kind;
    (void)walk;
    return remove(path);
}

int leave_scratch_folder(void** state) {
    (void)state;
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char* write_bytes(const char* path, const void* bytes, size_t size) {
    FILE* file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char* write_file(const char* path, const char* text) {
    return write_bytes(path, text, strlen(text));
}

const char* write_json(const char* path, const char* format, ...) {
    static char text[1 << 15];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);
    for (char* quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return write_file(path, text);
}

char* read_file(const char* path) {
    FILE* file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    char* text = calloc(size + 1, 1);
    assert_non_null(text);
    assert_int_equal(fread(text, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return text;
}

const char* sample_path(const char* name) {
    static char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", samples, name);
    if (samples[0] == '\0' || access(path, R_OK) != 0) {
        print_message("skipping: WEND_DATA has no %s\n", name);
        skip();
    }
    return path;
}

wend_status read_level(const char* path, wend_level_options options, wend_level_file** file) {
    wend_level_file_def def = wend_level_file_def_default();
    def.path = path;
    def.options = options;
    return wend_level_file_read(&def, file, &last_error);
}

wend_level_info measure_level(const char* path, wend_level_options options) {
    wend_level_file* file = NULL;
    wend_level* level = NULL;
    assert_ok(read_level(path, options, &file));
    assert_ok(wend_level_create(NULL, &level, &last_error));
    assert_ok(wend_level_add_file(level, file, 1, &last_error));
    assert_ok(wend_level_build(level, &last_error));
    const wend_level_info info = wend_level_get_info(level);
    wend_level_destroy(level);
    wend_level_file_destroy(file);
    return info;
}

wend_status stage_scene(const char* path, wend_status (*stage)(wend_scene*, wend_error*), wend_scene** scene) {
    wend_scene_def def = wend_scene_def_default();
    def.path = path;
    *scene = NULL;
    const wend_status status = wend_scene_read(&def, scene, &last_error);
    return status == WEND_OK ? stage(*scene, &last_error) : status;
}

bool has_note(const wend_scene* scene, const char* part) {
    const char* note = NULL;
    for (uint32_t i = 0; (note = wend_scene_get_note(scene, i)) != NULL; i++) {
        if (strstr(note, part) != NULL) {
            return true;
        }
    }
    return false;
}

float surface_at(const wend_level* level, float x, float z) {
    wend_hit hit;
    return wend_level_cast_ray(level, (wend_vec3){x, 100, z}, (wend_vec3){x, -100, z}, &hit) ? hit.point.y : NAN;
}

uint32_t count_accepted_cuts(const char* path, const void* bytes, size_t size) {
    uint32_t accepted = 0;
    for (size_t length = 0; length < size; length++) {
        wend_level_file* file = NULL;
        if (read_level(write_bytes(path, bytes, length), AS_IT_IS, &file) == WEND_OK) {
            accepted++;
        } else {
            assert_int_equal(last_error.status, WEND_ERROR_INVALID);
            assert_message_has(path);
        }
        wend_level_file_destroy(file);
    }
    return accepted;
}

void check_every_allocation(const char* path) {
    wend_status status = WEND_ERROR_MEMORY;
    for (size_t call = 1; status != WEND_OK; call++) {
        Ledger ledger = {.fail_at = call};
        wend_scene_def def = wend_scene_def_default();
        def.path = path;
        def.allocator = ledger_allocator(&ledger);
        wend_scene* scene = NULL;
        status = wend_scene_read(&def, &scene, &last_error);
        status = status == WEND_OK ? wend_scene_build_level(scene, &last_error) : status;
        assert_int_equal(status, ledger.calls >= call ? WEND_ERROR_MEMORY : WEND_OK);
        wend_scene_destroy(scene);
        assert_int_equal(ledger.bytes + ledger.misuses, 0);
    }
}
