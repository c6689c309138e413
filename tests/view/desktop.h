// The viewer's real window, on an X server of its own, driven by xdotool.
#ifndef WEND_TESTS_DESKTOP_H
#define WEND_TESTS_DESKTOP_H

#include "view/viewer.h"

#include <time.h>

enum {
    SKIPPED = 77 // As CMakeLists.txt tells ctest.
};

// Whether Xvfb and xdotool are installed. If not, it says that the test is skipped.
bool desktop_is_available(void);

// A group's set-up and tear-down: a scratch folder and the server.
int desktop_start(void** state);
int desktop_stop(void** state);

// A test's: the viewer, looking down on YARD in scene.yaml. The small window is half as wide and high, and so
// much quicker. Pixels to point at are those of the large one in both.
int open_viewer(void** state);
int open_small_viewer(void** state);
int close_viewer(void** state);

#define small_window_test(function) cmocka_unit_test_setup_teardown(function, open_small_viewer, close_viewer)
#define window_test(function) cmocka_unit_test_setup_teardown(function, open_viewer, close_viewer)

// Runs xdotool's commands, such as "key space".
void xdotool(const char* commands);
// Changes the keyboard until the test ends. `layout` is for setxkbmap, and `press_i` has xdotool press its I.
void use_layout(const char* layout, const char* press_i);

void point_at(Pixel pixel);
void click_at(Pixel pixel);

// Has the viewer print its state, after all that was sent before. It holds until the next call.
const char* ask_state(void);

// Asks again and again until the state has some text, or until a condition on `now` holds. No test depends on how fast
// the viewer is: the only limit is one that a hung viewer needs.
const char* await_state(const char* text);
#define await_that(now, condition)                                                                                     \
    for (const time_t since = time(NULL); (now) = ask_state(), !(condition);)                                          \
    be_patient(since, #condition)
void be_patient(time_t since, const char* awaited);

// Has the viewer save a picture, and reads it.
const Shot* ask_shot(void);

// Waits for the viewer to end, and gives its exit code.
int await_exit(void);

#endif
