#include "view/desktop.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 120
};

extern char** environ;

static pid_t server, viewer;
static long window;
static int shrinkage;
static uint32_t states_asked;
static char* printed;

// The line should exec its program, so that the process is that program's.
static pid_t start(const char* line) {
    char* arguments[] = {"sh", "-c", (char*)line, NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, arguments, environ), 0);
    return child;
}

static void stop(pid_t* child) {
    if (*child != 0) {
        kill(*child, SIGTERM);
        waitpid(*child, NULL, 0);
    }
    *child = 0;
}

static void take_a_breath(time_t since, const char* awaited) {
    if (time(NULL) - since > PATIENCE_SECONDS) {
        fail_msg("gave up waiting for %s", awaited);
    }
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

void be_patient(time_t since, const char* awaited) {
    if (viewer != 0 && waitpid(viewer, NULL, WNOHANG) == viewer) {
        viewer = 0;
        shell("cat viewer.err");
        fail_msg("the viewer ended before %s, and said: %s", awaited, last_stdout);
    }
    take_a_breath(since, awaited);
}

// Waits until a file has `part` some number of times, and leaves its text in `printed`.
static void await_file(const char* path, const char* part, uint32_t count) {
    for (const time_t since = time(NULL);; be_patient(since, path)) {
        free(printed);
        printed = read_file(path);
        if (count_of(printed, part) >= count) {
            return;
        }
    }
}

bool desktop_is_available(void) {
    int status = 0;
    waitpid(start("command -v Xvfb >/dev/null && command -v xdotool >/dev/null"), &status, 0);
    if (status != 0) {
        print_message("skipped: this test needs Xvfb and xdotool\n");
    }
    return status == 0;
}

int desktop_start(void** state) {
    const int status = enter_scratch_folder(state);
    // The server picks a free display. Without -r, a key that a busy machine holds too long would repeat.
    write_file("display", "");
    server = start("exec Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset -r 3>>display 2>server.err");
    await_file("display", "\n", 1);
    char display[32];
    (void)snprintf(display, sizeof display, ":%ld", strtol(printed, NULL, 10));
    return status | setenv("DISPLAY", display, 1) | setenv("SDL_VIDEODRIVER", "x11", 1);
}

int desktop_stop(void** state) {
    stop(&viewer);
    stop(&server);
    free(printed);
    return leave_scratch_folder(state);
}

void xdotool(const char* commands) {
    char line[256];
    (void)snprintf(line, sizeof line, "xdotool %s", commands);
    assert_exits(line, 0);
}

// Null on the US layout.
static const char* other_press_i;

void use_layout(const char* layout, const char* press_i) {
    char line[256];
    (void)snprintf(line, sizeof line, "setxkbmap %s", layout);
    assert_exits(line, 0);
    other_press_i = press_i;
}

static int open_window(int shrunk_by) {
    shrinkage = shrunk_by;
    write_file("scene.yaml", YARD);
    write_file("viewer.out", "");
    states_asked = 0;
    char line[1024];
    (void)snprintf(line, sizeof line, "exec '%s' scene.yaml" FROM_ABOVE "--size %dx%d >>viewer.out 2>viewer.err",
                   WEND_VIEWER, 640 / shrinkage, 480 / shrinkage);
    viewer = start(line);
    char commands[128];
    (void)snprintf(commands, sizeof commands, "xdotool search --all --onlyvisible --pid %ld --name wend-view",
                   (long)viewer);
    for (const time_t since = time(NULL); shell(commands) != 0;) {
        be_patient(since, "the window");
    }
    window = strtol(last_stdout, NULL, 10);
    (void)snprintf(commands, sizeof commands, "windowfocus --sync %ld", window);
    xdotool(commands);
    await_state("npcs: 5\n");
    return 0;
}

int open_viewer(void** state) {
    (void)state;
    return open_window(1);
}

int open_small_viewer(void** state) {
    (void)state;
    return open_window(2);
}

int close_viewer(void** state) {
    (void)state;
    if (other_press_i != NULL) {
        use_layout("us -variant ''", NULL);
    }
    stop(&viewer);
    xdotool("keyup w keyup a keyup s keyup d keyup e mouseup 1"); // In case a test failed with one down.
    return 0;
}

void point_at(Pixel pixel) {
    char commands[64];
    (void)snprintf(commands, sizeof commands, "mousemove --window %ld %d %d", window, pixel.x / shrinkage,
                   pixel.y / shrinkage);
    xdotool(commands);
}

void click_at(Pixel pixel) {
    point_at(pixel);
    xdotool("click 1");
}

const char* ask_state(void) {
    xdotool(other_press_i != NULL ? other_press_i : "key i");
    await_file("viewer.out", "\n\n", ++states_asked);
    const char* last = printed;
    for (const char* end; (end = strstr(last, "\n\n")) != NULL && end[2] != '\0';) {
        last = end + 2;
    }
    return last;
}

const char* await_state(const char* text) {
    const char* now = NULL;
    for (const time_t since = time(NULL); now = ask_state(), strstr(now, text) == NULL;) {
        be_patient(since, text);
    }
    return now;
}

const Shot* ask_shot(void) {
    static const char path[] = "wend-view-1.png";
    (void)remove(path);
    xdotool("key F12");
    for (const time_t since = time(NULL); access(path, F_OK) != 0;) {
        be_patient(since, path);
    }
    return read_shot(path);
}

int await_exit(void) {
    int status = 0;
    for (const time_t since = time(NULL); waitpid(viewer, &status, WNOHANG) != viewer;) {
        take_a_breath(since, "the viewer to end");
    }
    viewer = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
