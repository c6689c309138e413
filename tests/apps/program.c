#include "apps/program.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char** environ;

char* last_stdout;
char* last_stderr;

int shell(const char* line) {
    char script[] = "wend() { \"$0\" \"$@\"; }; eval \"$1\" >.stdout 2>.stderr";
    char* arguments[] = {"sh", "-c", script, WEND_PROGRAM, (char*)line, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    free(last_stdout);
    free(last_stderr);
    last_stdout = read_file(".stdout");
    last_stderr = read_file(".stderr");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void check_exit(const char* line, int code, const char* file, int at) {
    const int actual = shell(line);
    if (actual != code) {
        print_error("%s\nexited %d, not %d, and said: %s\n", line, actual, code, last_stderr);
        _fail(file, at);
    }
}

void check_has(const char* text, const char* part, const char* file, int at) {
    if (strstr(text, part) == NULL) {
        print_error("\"%s\" is not in \"%.800s\"\n", part, text);
        _fail(file, at);
    }
}

uint32_t count_of(const char* text, const char* part) {
    const size_t length = strlen(part);
    uint32_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == *part && strncmp(text, part, length) == 0;
    }
    return count;
}

const char* read_trace_row(const char* row, double* time, wend_vec3* position) {
    char* at = NULL;
    *time = strtod(row, &at);
    for (at++; *at != ',' && *at != '\0';) {
        at++;
    }
    assert_int_equal(*at, ',');
    position->x = strtof(at + 1, &at);
    position->y = strtof(at + 1, &at);
    position->z = strtof(at + 1, &at);
    assert_int_equal(*at, '\n');
    return at + 1;
}
