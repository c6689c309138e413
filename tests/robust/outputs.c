// A full disk or a closed pipe is an error for every output of the programs, and an old file stays as it was.
#include "apps/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Far smaller than any of the files, and enough for a message.
#define SMALL_DISK "ulimit -f 1 && "

enum {
    CLOSED_PIPE = 9 // the descriptor, which the programs inherit
};

static int set_up(void** state) {
    int ends[2];
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], CLOSED_PIPE) < 0 || enter_scratch_folder(state) != 0) {
        return -1;
    }
    write_file("yard.yaml", FLOOR "routes: {beat: {stops: [[0, 0, 0], [1, 0, 0]]}}\n"
                                  "npcs: [{name: guard, route: beat, events: all, count: 50}]\n");
    write_file("queries.txt", "0 0 0 1 0 1\n");
    return 0;
}

static void assert_cannot_write(const char* before, const char* command, const char* after, const char* cause) {
    char line[1024];
    (void)snprintf(line, sizeof line, "%s%s %s", before, command, after);
    assert_exits(line, 2);
    assert_has(last_stderr, "cannot write to ");
    assert_has(last_stderr, cause);
}

static void check_standard_output(const char* command) {
    assert_cannot_write("", command, ">/dev/full", "No space left");
    assert_cannot_write("", command, ">&9", "Broken pipe");
}

// The command ends with a flag that takes a file.
static void check_file(const char* command) {
    assert_exits("rm -rf disk && mkdir disk && echo precious >disk/old", 0);
    assert_cannot_write("", command, "/dev/full", "No space left");
    assert_cannot_write("", command, "- >&9", "Broken pipe");
    assert_cannot_write(SMALL_DISK, command, "disk/old", "File too large");
    assert_exits("ls -A disk && cat disk/old", 0);
    assert_string_equal(last_stdout, "old\nprecious\n");
}

static void all_that_wend_prints_is_checked(void** state) {
    (void)state;
    static const char* const commands[] = {
        "wend --help",
        "wend --version",
        "wend run --help",
        "wend path yard.yaml --from 0,0,0 --to 1,0,1",
        "wend path yard.yaml --queries queries.txt --json",
        "wend path yard.yaml --random 1000000000",
        "wend bake yard.yaml -o yard.wnav",
        "wend check yard.yaml --json",
        "wend run yard.yaml --seconds 0",
    };
    for (uint32_t i = 0; i < COUNT_OF(commands); i++) {
        check_standard_output(commands[i]);
    }
}

// The long runs must end at the failure.
static void every_file_of_wend_is_whole_or_untouched(void** state) {
    (void)state;
    check_file("wend bake yard.yaml -o");
    check_file("wend run yard.yaml --seconds 1e8 --trace");
    check_file("wend run yard.yaml --seconds 1e8 --events");
    check_file("wend run yard.yaml --seconds 1 --save");
}

static void one_result_that_fails_keeps_the_others_back(void** state) {
    (void)state;
    write_file("old.csv", "precious\n");
    assert_cannot_write("", "wend run yard.yaml --seconds 0.1 --trace old.csv --save", "/dev/full", "No space left");
    char* text = read_file("old.csv");
    assert_string_equal(text, "precious\n");
    free(text);
}

#ifdef WEND_VIEWER
// Mesa leaks at exit.
#define VIEW "ASAN_OPTIONS=detect_leaks=0 '" WEND_VIEWER "' "

static void the_viewer_checks_what_it_writes(void** state) {
    (void)state;
    check_standard_output(VIEW "--help");
    if (shell(VIEW "yard.yaml --size 96x96 --screenshot shot.png >/dev/full") == 2 &&
        strstr(last_stderr, "OpenGL") != NULL) {
        skip();
    }
    assert_has(last_stderr, "cannot write to standard output");
    check_file(VIEW "yard.yaml --size 96x96 --screenshot");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_wend_prints_is_checked),
        cmocka_unit_test(every_file_of_wend_is_whole_or_untouched),
        cmocka_unit_test(one_result_that_fails_keeps_the_others_back),
#ifdef WEND_VIEWER
        cmocka_unit_test(the_viewer_checks_what_it_writes),
#endif
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
