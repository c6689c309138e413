// Numbers, suggestions, and text as people save it.
#include "io/files.h"

#include <stdio.h>
#include <sys/stat.h>

static void numbers_are_read_exactly(void** state) {
    (void)state;
    static const struct {
        const char* text;
        double value;
    } cases[] = {{"0", 0},      {"-1", -1},      {"+2.", 2},           {".5", 0.5},
                 {"0.1", 0.1},  {"1e3", 1000},   {"12.5E-2", 12.5e-2}, {"007.25", 7.25},
                 {"1e-999", 0}, {"\u22123", -3}, {"5e\u22121", 0.5}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        double value = 99;
        assert_true(wend_text_to_number(cases[i].text, strlen(cases[i].text), &value));
        assert_near(value, cases[i].value, 0);
    }
}

static void other_words_are_not_numbers(void** state) {
    (void)state;
    static const char* const words[] = {"",    "-",    ".",   "1,5", "1 ",  "1e",    "e1",    "0x10",
                                        "nan", ".inf", "inf", "--1", "+-1", "1e999", "1.2.3", "1e99999999999",
                                        " 1",  "1e+",  "1-"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        double value = 0;
        assert_false(wend_text_to_number(words[i], strlen(words[i]), &value));
    }
}

static const char* suggest(const char* word) {
    static const char* const known[] = {"stops", "speed", "start", "center"};
    wend_suggestion suggestion = {.word = word};
    for (uint32_t i = 0; i < COUNT_OF(known); i++) {
        wend_suggestion_offer(&suggestion, known[i]);
    }
    return suggestion.best;
}

static void only_near_words_are_suggested(void** state) {
    (void)state;
    assert_string_equal(suggest("sped"), "speed");
    assert_string_equal(suggest("centre"), "center");
    assert_string_equal(suggest("STOP"), "stops");
    assert_null(suggest("velocity"));
    assert_null(suggest(""));
}

static wend_status read_scene(const void* bytes, size_t size, wend_scene** scene) {
    wend_scene_def def = wend_scene_def_default();
    def.path = write_bytes("sc\u00e8ne.YML", bytes, size);
    return wend_scene_read(&def, scene, &last_error);
}

static void assert_has_giant(const void* bytes, size_t size) {
    wend_scene* scene = NULL;
    assert_ok(read_scene(bytes, size, &scene));
    const wend_scene_body* body = wend_scene_get_body(scene, 1);
    assert_string_equal(body->name, "g\u00e9ant\U0001F9CC");
    assert_near(body->body.height, 3, 0);
    assert_int_equal(body->source.line, 2);
    wend_scene_destroy(scene);
}

static void line_ends_marks_and_case_make_no_difference(void** state) {
    (void)state;
    static const char* const texts[] = {
        "bodies:\n  g\u00e9ant\U0001F9CC: {height: 3}",
        "bodies:\r\n  g\u00e9ant\U0001F9CC: {height: 3}\r\n\r\n\x1A",
        "bodies:\r  g\u00e9ant\U0001F9CC: {height: 3}\r",
        "\uFEFFbodies: # who\n\u00A0\u00A0g\u00e9ant\U0001F9CC:\t{height: 3}\n\t\n---\n",
        "BODIES:\n  g\u00e9ant\U0001F9CC: {Height: \"3\"}\n",
        "{\"bodies\": {\n\t\t\"g\u00e9ant\U0001F9CC\":{\"height\":3}}}",
    };
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        assert_has_giant(texts[i], strlen(texts[i]));
    }
}

static void utf_16_is_read_either_way_round(void** state) {
    (void)state;
    static const uint16_t units[] = u"\uFEFFbodies:\r\n  g\u00e9ant\U0001F9CC: {height: 3}\r\n";
    uint8_t bytes[sizeof units - 2];
    for (uint32_t big = 0; big < 2; big++) {
        for (uint32_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)(units[i / 2] >> (8 * (i % 2 ^ big)));
        }
        assert_has_giant(bytes, sizeof bytes);
        assert_has_giant(bytes + 2, sizeof bytes - 2);
    }
}

static void unreadable_text_names_its_cause(void** state) {
    (void)state;
    static const Refusal cases[] = {
        {"bodies:\n  g\xE9ni: {}\n", ":2:4: this character is not UTF-8"},
        {"bodies:\r\n  \u00e9\xF4\x90\x80\x80: {}\n", ":2:4: this character is not UTF-8"}, // Above U+10FFFF.
        {"bodies:\n  g\xED\xA0\x80: {}\n", ":2:4: this character is not UTF-8"},            // A surrogate.
        {"bodies:\n  g\xE2\x82", ":2:4: this character is not UTF-8"},                      // Cut short.
        {"bodies:\n\tgiant: {}\n", ":2:1: this line is indented with a tab"},
        {"bodies:\n  giant:\n  \theight: 3\n", ":3:3: this line is indented with a tab"},
        {"version https://git-lfs\n", "Git LFS pointer"},
        {"# nothing\n", "empty"},
        {"", "empty"},
    };
    wend_scene* scene = NULL;
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_not_equal(read_scene(cases[i].text, strlen(cases[i].text), &scene), WEND_OK);
        assert_message_has(cases[i].message);
    }
    assert_refused(read_scene("\xFF\xFE\0\0a\0\0\0", 8, &scene), WEND_ERROR_INVALID);
    assert_message_has("UTF-32");
    assert_refused(read_scene("npcs:\0", 6, &scene), WEND_ERROR_INVALID);
    assert_message_has(":1:6: a zero byte");
    assert_refused(read_scene("a\0\n\0b\0\0\xD8z\0", 10, &scene), WEND_ERROR_INVALID);
    assert_message_has(":2:2: this character is not UTF-16");
}

// A file is converted piece by piece. The padding moves a character of four bytes across the end of a piece.
static void a_character_is_read_at_any_offset(void** state) {
    (void)state;
    for (int padding = 0; padding < 1100; padding++) {
        char text[1200];
        const int size = snprintf(text, sizeof text, "bodies: %*s\r\n  g\u00e9ant\U0001F9CC: {height: 3}", padding, "");
        assert_has_giant(text, (size_t)size);
    }
}

static void missing_files_and_folders_are_named(void** state) {
    (void)state;
    wend_queries* queries = NULL;
    assert_refused(wend_queries_read("absent.txt", NULL, &queries, &last_error), WEND_ERROR_FILE);
    assert_message_has("absent.txt: cannot be read: No such file");
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_refused(wend_queries_read("folder", NULL, &queries, &last_error), WEND_ERROR_FILE);
    assert_message_has("directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_exactly),
        cmocka_unit_test(other_words_are_not_numbers),
        cmocka_unit_test(only_near_words_are_suggested),
        cmocka_unit_test(line_ends_marks_and_case_make_no_difference),
        cmocka_unit_test(utf_16_is_read_either_way_round),
        cmocka_unit_test(unreadable_text_names_its_cause),
        cmocka_unit_test(a_character_is_read_at_any_offset),
        cmocka_unit_test(missing_files_and_folders_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
