// Bad arguments at every public function of both libraries. See sweep.h.
#include "robust/sweep/sweep.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>

// Returns how many functions a header declares, and adds to `missing_count` those that no sweep has called.
static uint32_t check_header(const char* path, uint32_t* missing_count) {
    char* text = read_file(path);
    uint32_t count = 0;
    for (char* at = text; (at = strstr(at, "\nWEND_API ")) != NULL; count++) {
        at = strchr(at, '(');
        const char* name = at;
        while (isalnum((unsigned char)name[-1]) || name[-1] == '_') {
            name--;
        }
        *at++ = '\0';
        if (!was_swept(name)) {
            print_error("%s of %s is not in tests/robust/sweep\n", name, path);
            ++*missing_count;
        }
    }
    free(text);
    return count;
}

static void no_public_function_is_left_out(void** state) {
    (void)state;
    glob_t headers;
    assert_int_equal(glob(WEND_HEADERS "/*.h", 0, NULL, &headers), 0);
    uint32_t count = 0;
    uint32_t missing_count = 0;
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        count += check_header(headers.gl_pathv[i], &missing_count);
    }
    globfree(&headers);
    print_message("%u public functions\n", count);
    assert_true(count > 150);
    assert_int_equal(missing_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweep_levels),
        cmocka_unit_test(sweep_navgrids),
        cmocka_unit_test(sweep_explanations),
        cmocka_unit_test(sweep_worlds),
        cmocka_unit_test(sweep_routes),
        cmocka_unit_test(sweep_gaits_and_seats),
        cmocka_unit_test(sweep_looks_and_bodies),
        cmocka_unit_test(sweep_senses),
        cmocka_unit_test(sweep_reads),
        cmocka_unit_test(sweep_entities),
        cmocka_unit_test(sweep_orders),
        cmocka_unit_test(sweep_props),
        cmocka_unit_test(sweep_links_and_areas),
        cmocka_unit_test(sweep_platforms_and_edits),
        cmocka_unit_test(sweep_sectors),
        cmocka_unit_test(sweep_adapting),
        cmocka_unit_test(sweep_drawing),
        cmocka_unit_test(sweep_words),
        cmocka_unit_test(sweep_level_files),
        cmocka_unit_test(sweep_scenes),
        cmocka_unit_test(no_public_function_is_left_out),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
