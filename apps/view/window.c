#include "view/window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>
#include <string.h>

// `driver` is null for the display's.
static bool try_driver(Window* window, const Settings* settings, const char* driver) {
    if (driver != NULL) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
    }
    // An interrupt should end a long bake at once, and SDL would make an event of it.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    char title[512];
    (void)snprintf(title, sizeof title, "%s - wend-view", settings->scene.path);
    const Uint32 flags =
        settings->screenshot != NULL ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, settings->width,
                                      settings->height, SDL_WINDOW_OPENGL | flags);
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->context != NULL;
}

// Without a display SDL settles for a driver that shows nothing, in which the viewer would run unseen for ever.
static bool lacks_display(void) {
    const char* driver = SDL_GetCurrentVideoDriver();
    return driver == NULL || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
}

static bool open_for_screenshot(Window* window, const Settings* settings) {
    if (try_driver(window, settings, "offscreen")) {
        return true;
    }
    char cause[256];
    (void)snprintf(cause, sizeof cause, "%s", SDL_GetError());
    window_close(window); // Which also forgets the driver.
    return try_driver(window, settings, NULL) ||
           REFUSE("cannot start OpenGL 3.3: %s. Without a display it needs Mesa's EGL and software driver", cause);
}

bool window_open(Window* window, const Settings* settings) {
    *window = (Window){0};
    if (settings->screenshot != NULL) {
        return open_for_screenshot(window, settings);
    }
    const bool opened = try_driver(window, settings, NULL);
    if (lacks_display()) {
        return REFUSE("there is no display; --screenshot FILE.png needs none");
    }
    if (!opened) {
        return REFUSE("cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput(); // Or an input method would take the keys.
    return true;
}

void window_close(Window* window) {
    if (window->context != NULL) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
    *window = (Window){0};
}

float window_measure(const Window* window, int* width, int* height) {
    int units = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GL_GetDrawableSize(window->handle, width, height);
    *width = SDL_max(*width, 1);
    *height = SDL_max(*height, 1);
    return (float)*width / (float)SDL_max(units, 1);
}
